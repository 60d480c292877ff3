/* Four of a batch's arrays at once. */
#ifndef RASTRUM_RASTER_ROWS_H
#define RASTRUM_RASTER_ROWS_H

#include "raster/call.h"
#include "simd/simd.h"

SIMD_INLINE vf32x4 load_rows(batch_array *rows, uint32_t i)
{
    return (vf32x4){vf_load(rows[0] + i), vf_load(rows[1] + i), vf_load(rows[2] + i),
                    vf_load(rows[3] + i)};
}

SIMD_INLINE void store_rows(batch_array *rows, uint32_t i, vf32x4 value)
{
    vf_store(rows[0] + i, value.x);
    vf_store(rows[1] + i, value.y);
    vf_store(rows[2] + i, value.z);
    vf_store(rows[3] + i, value.w);
}

#endif
