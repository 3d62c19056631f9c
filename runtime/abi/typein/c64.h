/* The statements and variables that only Commodore BASIC has. A number left out is -1, and a string left out is 0. */
#pragma once

#include "microsoft.h"

#ifdef __cplusplus
extern "C" {
#endif

void tp_c64_open(int32_t file, int32_t device, int32_t secondary, int32_t name);
void tp_c64_close(int32_t file);
void tp_c64_load(int32_t name, int32_t device, int32_t secondary);
void tp_c64_verify(int32_t name, int32_t device, int32_t secondary);
void tp_c64_save(int32_t name, int32_t device, int32_t secondary);

/* CMD selects; PRINT#, INPUT# and GET# select, do the plain statement, and restore. */
void tp_c64_select_output(int32_t file);
void tp_c64_select_input(int32_t file);
void tp_c64_restore_channels(void);

double tp_c64_status(void);
double tp_c64_time(void);
int32_t tp_c64_time_string(void);

#ifdef __cplusplus
}
#endif
