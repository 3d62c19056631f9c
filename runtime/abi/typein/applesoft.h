/* The statements and functions that only Applesoft has. Each checks the ranges that its conversion has not. */
#pragma once

#include "microsoft.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Text */
void tp_apple_text(void);
void tp_apple_home(void);
void tp_apple_normal(void);
void tp_apple_inverse(void);
void tp_apple_flash(void);
void tp_apple_htab(int32_t column);
void tp_apple_vtab(int32_t row);
void tp_apple_speed(int32_t speed);
void tp_apple_pr(int32_t slot);
void tp_apple_in(int32_t slot);
void tp_apple_trace(void);
void tp_apple_notrace(void);

/* Lo-res */
void tp_apple_gr(void);
void tp_apple_color(int32_t colour);
void tp_apple_plot(int32_t x, int32_t y);
void tp_apple_hlin(int32_t left, int32_t right, int32_t y);
void tp_apple_vlin(int32_t top, int32_t bottom, int32_t x);
double tp_apple_scrn(int32_t x, int32_t y);

/* Hi-res. DRAW n AT x,y is tp_apple_shape, tp_apple_position, tp_apple_draw. */
void tp_apple_hgr(void);
void tp_apple_hgr2(void);
void tp_apple_hcolor(int32_t colour);
void tp_apple_hplot(int32_t x, int32_t y);
void tp_apple_hplot_to(int32_t x, int32_t y);
void tp_apple_rot(int32_t rotation);
void tp_apple_scale(int32_t scale);
void tp_apple_shape(int32_t number);
void tp_apple_position(int32_t x, int32_t y);
void tp_apple_draw(void);
void tp_apple_xdraw(void);

/* The rest */
void tp_apple_himem(int32_t address);
void tp_apple_lomem(int32_t address);
double tp_apple_pdl(int32_t paddle);
void tp_apple_ampersand(int32_t offset); /* as tp_sys */
void tp_apple_del(int32_t first, int32_t last);
void tp_apple_cassette(void); /* LOAD, SAVE, SHLOAD, STORE and RECALL */

#ifdef __cplusplus
}
#endif
