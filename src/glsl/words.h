/* Every scalar of a shader is a 32-bit word, in the compiler and in the interpreter. */
#ifndef RASTRUM_GLSL_WORDS_H
#define RASTRUM_GLSL_WORDS_H

#include <stdint.h>
#include <string.h>

/* A true bool has every bit set, so that it serves as a mask. A false one is 0. */
#define TRUE_BITS UINT32_MAX

static inline uint32_t float_bits(float number)
{
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static inline float bits_float(uint32_t bits)
{
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static inline uint32_t smaller(uint32_t a, uint32_t b) { return a < b ? a : b; }
static inline uint32_t larger(uint32_t a, uint32_t b) { return a > b ? a : b; }

#endif
