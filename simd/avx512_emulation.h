/* For tests only: AVX-512's intrinsics on AVX2, from SIMDe, so that avx512.h and the kernels
 * built on it run on any machine. What SIMDe 0.7 lacks is added below. */
#ifndef RASTRUM_SIMD_AVX512_EMULATION_H
#define RASTRUM_SIMD_AVX512_EMULATION_H

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#undef I /* from <complex.h> */

typedef union emulated_vector {
    __m512 floats;
    __m512i integers;
    __m256 float_halves[2];
    __m256i integer_halves[2];
    uint32_t lanes[16];
} emulated_vector;

/* Defines a function that applies an AVX2 intrinsic to both halves of its operands. */
#define EMULATE_UNARY(name, result_type, to, operand_type, from)                                   \
    static inline result_type emulated_##name(operand_type operand)                                \
    {                                                                                              \
        emulated_vector v = {.from##s = operand};                                                  \
        for (int i = 0; i < 2; i++)                                                                \
            v.to##_halves[i] = _mm256_##name(v.from##_halves[i]);                                  \
        return v.to##s;                                                                            \
    }

#define EMULATE_BINARY(name)                                                                       \
    static inline __m512i emulated_##name(__m512i left, __m512i right)                             \
    {                                                                                              \
        emulated_vector a = {.integers = left}, b = {.integers = right};                           \
        for (int i = 0; i < 2; i++)                                                                \
            a.integer_halves[i] = _mm256_##name(a.integer_halves[i], b.integer_halves[i]);         \
        return a.integers;                                                                         \
    }

EMULATE_UNARY(cvtepi32_ps, __m512, float, __m512i, integer)
EMULATE_UNARY(cvtps_epi32, __m512i, integer, __m512, float)
EMULATE_UNARY(cvttps_epi32, __m512i, integer, __m512, float)
EMULATE_BINARY(mulhi_epu16)
EMULATE_BINARY(srav_epi32)

static inline __m512i emulated_mask_expand_epi32(__m512i others, __mmask16 mask, __m512i packed)
{
    emulated_vector result = {.integers = others}, from = {.integers = packed};
    for (int lane = 0, next = 0; lane < 16; lane++)
        if (mask >> lane & 1)
            result.lanes[lane] = from.lanes[next++];
    return result.integers;
}

/* The real loads and stores fault at an address that AVX2's would accept. */
static inline void *emulated_aligned(const void *address)
{
    if ((uintptr_t)address % 64 != 0)
        __builtin_trap();
    return (void *)address;
}

#undef _mm512_load_ps
#undef _mm512_load_si512
#undef _mm512_store_ps
#undef _mm512_store_si512
#define _mm512_load_ps(from) _mm512_loadu_ps(emulated_aligned(from))
#define _mm512_load_si512(from) _mm512_loadu_si512(emulated_aligned(from))
#define _mm512_store_ps(to, a) _mm512_storeu_ps(emulated_aligned(to), a)
#define _mm512_store_si512(to, a) _mm512_storeu_si512(emulated_aligned(to), a)

#undef _mm512_srli_epi16 /* SIMDe wants a literal count */
#define _mm512_srli_epi16(a, count) _mm512_srl_epi16(a, _mm_cvtsi32_si128(count))
#define _mm512_cvtepi32_ps emulated_cvtepi32_ps
#define _mm512_cvtps_epi32 emulated_cvtps_epi32
#define _mm512_cvttps_epi32 emulated_cvttps_epi32
#define _mm512_mask_expand_epi32 emulated_mask_expand_epi32
#define _mm512_mulhi_epu16 emulated_mulhi_epu16
#define _mm512_srav_epi32 emulated_srav_epi32
#define _mm512_srai_epi32(a, count) emulated_srav_epi32(a, _mm512_set1_epi32((int32_t)(count)))

#endif
