/* The path for draws that blend, mask channels, discard or write depth. Every fragment that may
 * count is queued, and reaches its pixel in the order of the queue. */
#include "raster/tile/depth.h"
#include "raster/tile/queue.h"

/* A draw that tests late still tests early where it can: queued fragments have yet to write
 * their depth, but no write turns a failure into a pass, except under NOT_EQUAL. */
static bool can_test_early(const draw *d)
{
    if (d->depth_test == RST_DEPTH_OFF || program_has(d->program, RST_PROGRAM_DEPTH))
        return false;
    return !tests_late(d) || d->depth_test != RST_DEPTH_NOT_EQUAL;
}

/* Narrows the list to what passes, without a branch that would be hard to predict. */
SIMD_INLINE void test_early(uint32_t samples, rst_depth_test test, bool write, tile *t,
                            uint32_t first_id, coverage *list)
{
    const uint32_t count = list->count;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const sample_mask passed =
            test_block_as(samples, test, write, t, first_id + hit_primitive(list, i),
                          hit_block(list, i), hit_samples(list, i, samples), NULL);
        list->hits[kept] = list->hits[i];
        list->masks[0][kept] = (uint32_t)passed;
        list->masks[1][kept] = (uint32_t)(passed >> 32);
        kept += passed != 0;
    }
    list->count = kept;
    list->whole_count = 0;
}

void rst_shade_in_order(worker *w, const group *g, coverage *list)
{
    tile *t = &w->tile;
    const draw *d = g->draw;
    const bool write = d->depth_write && !tests_late(d);
    queue_draw(w, d);
    if (can_test_early(d)) {
        if (t->samples > 1)
            test_early(MAX_SAMPLES, d->depth_test, write, t, g->first_id, list);
        else if (d->depth_test == RST_DEPTH_LESS)
            test_early(1, RST_DEPTH_LESS, write, t, g->first_id, list);
        else
            test_early(1, d->depth_test, write, t, g->first_id, list);
    }
    for (uint32_t i = 0; i < list->whole_count; i++)
        queue_whole_block(w, hit_block(list, i), g->first_id + hit_primitive(list, i));
    for (uint32_t i = list->whole_count; i < list->count; i++)
        if (hit_samples(list, i, t->samples))
            queue_block(w, hit_block(list, i), hit_samples(list, i, t->samples), NULL,
                        g->first_id + hit_primitive(list, i));
}
