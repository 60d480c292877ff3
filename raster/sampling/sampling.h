/* Texture lookups: sample.c chooses levels by what lod.c finds, and filter.c reads one level for
 * each lane. */
#ifndef RASTRUM_RASTER_SAMPLING_SAMPLING_H
#define RASTRUM_RASTER_SAMPLING_SAMPLING_H

#include "raster/color.h"
#include "raster/per_isa.h"
#include "raster/rows.h"

void rst_sample(const rst_batch *batch, const rst_lookup *lookup, float *const rgba[4]);
void rst_sample_rgba8(const rst_batch *batch, const rst_lookup *lookup, uint32_t *rgba8);
void rst_shrink_row(const rst_texture *texture, uint32_t level, uint32_t y);

enum { LEVEL_WORDS = sizeof(texture_level) / sizeof(uint32_t) };

/* A lookup whose levels are chosen. */
typedef struct taps {
    const rst_texture *texture;
    uint32_t count; /* lanes, a multiple of PADDING */
    const float *u, *v;
    int32_t offset[2];
    rst_wrap wrap[2];
    rst_filter filter;
    uint32_t level;         /* for all lanes, */
    const uint32_t *levels; /* unless each has its own here, times LEVEL_WORDS */
    bool by_quads;          /* those are the same within each quad */
} taps;

enum { LOD_BITS = 8, PER_LEVEL = 1 << LOD_BITS };

/* In 256ths of a level, and never negative: 0 is magnification. */
typedef struct lods {
    ALIGNED uint32_t of_lane[RST_BATCH_LANES];
    uint32_t least, greatest;
    bool by_quads;
} lods;

void rst_find_lods(const rst_batch *batch, const rst_lookup *lookup, const taps *t, lods *l);

/* Filters an 8-bit linear texture in integers, with weights in 256ths. */
void rst_filter_bytes(const taps *t, uint32_t *rgba8);
/* Filters any texture in floats. */
void rst_filter_floats(const taps *t, batch_array rgba[4]);
/* Reads the texels that u and v number; zero outside the level. */
void rst_fetch_texels(const taps *t, batch_array rgba[4]);

/* A weight of 0 to 255 in the form that lerp_halves takes. */
SIMD_INLINE vi32 spread_weight(vi32 weight)
{
    /* SSE2 has no 32-bit multiplication. */
    return LANES > 4 ? vi_mul(weight, vi_splat(1 << 7 | 1 << 23))
                     : vi_or(vi_shl(weight, 7), vi_shl(weight, 23));
}

/* a + ((b - a) * weight + 128 >> 8) in each 16-bit half. */
SIMD_INLINE vi32 lerp_halves(vi32 a, vi32 b, vi32 weight)
{
    return vi_add16(a, vi_scale16(vi_sub16(b, a), weight));
}

SIMD_INLINE wide_color lerp_bytes(wide_color a, wide_color b, vi32 weight)
{
    return (wide_color){lerp_halves(a.red_blue, b.red_blue, weight),
                        lerp_halves(a.green_alpha, b.green_alpha, weight)};
}

/* A weight of zero, or two equal values, give `a` even where infinities are involved. */
SIMD_INLINE vf32 lerp_floats(vf32 a, vf32 b, vf32 weight)
{
    return vf_select(vm_or(vf_eq(weight, vf_zero()), vf_eq(a, b)), a, vf_mix(a, b, weight));
}

#endif
