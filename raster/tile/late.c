/* After a kernel that discards or writes depth: which of its fragments' samples still count. */
#include "raster/pipeline.h"
#include "raster/tile/depth.h"

SIMD_INLINE sample_mask test_block(rst_depth_test test, bool write, tile *t, uint32_t id,
                                   uint32_t block, sample_mask covered, const float *given)
{
    if (t->samples > 1)
        return test_block_as(MAX_SAMPLES, test, write, t, id, block, covered, given);
    if (test == RST_DEPTH_LESS && !given)
        return test_block_as(1, RST_DEPTH_LESS, write, t, id, block, covered, NULL);
    return test_block_as(1, test, write, t, id, block, covered, given);
}

static pixel_mask kept_pixels(const fragment_batch *f, uint32_t lane, pixel_mask lanes)
{
    pixel_mask kept = 0;
    UNROLL
    for (uint32_t pixel = 0; pixel < BLOCK_PIXELS; pixel += LANES)
        kept |= vm_bits(vi_eq(span_values(f->discard, lane, lanes, pixel), vi_zero())) << pixel;
    return kept;
}

static const float *written_depths(const fragment_batch *f, uint32_t lane, pixel_mask lanes,
                                   float depths[BLOCK_PIXELS])
{
    for (uint32_t pixel = 0; pixel < BLOCK_PIXELS; pixel += LANES)
        vf_store(depths + pixel, vi_as_float(span_values(f->depth, lane, lanes, pixel)));
    return depths;
}

void rst_test_late(tile *t, fragment_batch *f)
{
    const draw *d = f->call.draw;
    uint32_t lane = 0;
    for (span *s = f->spans; s < f->spans + f->span_count; lane += count_lanes(s->lanes), s++) {
        if (program_has(d->program, RST_PROGRAM_DISCARD))
            s->covered &= samples_of_pixels(kept_pixels(f, lane, s->lanes));
        if (d->depth_test == RST_DEPTH_OFF)
            continue;
        ALIGNED float depths[BLOCK_PIXELS];
        const float *given = program_has(d->program, RST_PROGRAM_DEPTH)
                                 ? written_depths(f, lane, s->lanes, depths)
                                 : NULL;
        s->covered =
            test_block(d->depth_test, d->depth_write, t, f->fragments[lane] >> FRAGMENT_ID_SHIFT,
                       s->block, s->covered, given);
    }
}
