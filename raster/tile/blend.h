/* What the two blenders share. */
#ifndef RASTRUM_RASTER_TILE_BLEND_H
#define RASTRUM_RASTER_TILE_BLEND_H

#include "raster/color.h"
#include "raster/pipeline.h"
#include "raster/tile/lanes.h"

/* Factors come in pairs, and the second of each is one minus the first. */
static inline bool is_inverted(rst_blend_factor factor) { return factor % 2 != 0; }
static inline rst_blend_factor uninverted(rst_blend_factor factor) { return factor & ~1U; }

static inline uint32_t masked_bytes(uint32_t masked_channels)
{
    uint32_t bytes = 0;
    for (int channel = 0; channel < 4; channel++)
        bytes |= (masked_channels >> channel & 1) * 0xffU << 8 * channel;
    return bytes;
}

SIMD_INLINE vi32 merge_bytes(uint32_t which, vi32 these, vi32 others)
{
    return vi_or(vi_and(these, vi_splat_bits(which)), vi_and_not(others, vi_splat_bits(which)));
}

#endif
