/* What the C that typein writes asks of a compiler. It comes before the other headers. */
#pragma once

#include <float.h>

/* The ROMs' arithmetic is worked out from doubles that were rounded once after each operation. */
#if defined(__FAST_MATH__) || FLT_EVAL_METHOD == 2
#error "typein's numbers need plain IEEE doubles: leave out -ffast-math, and on 32-bit x86 give -msse2 -mfpmath=sse"
#endif
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__) && defined(__FP_FAST_FMA)
#pragma GCC optimize("fp-contract=off")
#endif

#ifdef __GNUC__
#define TP_UNUSED __attribute__((unused))
#define TP_RARELY(condition) __builtin_expect(!!(condition), 0)
/* One statement runs on into the next. A listing may well compare a variable with itself, or name an element that a
 * guard keeps it from reaching. */
#pragma GCC diagnostic ignored "-Wimplicit-fallthrough"
#pragma GCC diagnostic ignored "-Wtautological-compare"
#pragma GCC diagnostic ignored "-Warray-bounds"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wbool-compare"
#elif __has_warning("-Wbitwise-instead-of-logical")
#pragma GCC diagnostic ignored "-Wbitwise-instead-of-logical" /* BASIC's AND and OR work out both sides. */
#endif
#else
#define TP_UNUSED
#define TP_RARELY(condition) (condition)
#endif
