/* A batch of fragments, from the queue to the tile's colours. */
#include "raster/color.h"
#include "raster/pipeline.h"

static void run_kernel(worker *w)
{
    fragment_batch *f = &w->fragment_batch;
    const draw *d = f->call.draw;
    /* Spare lanes repeat a real fragment, so they cost a kernel no more than that one does. */
    const vi32 last = vi_splat_bits(f->fragments[f->count - 1]);
    for (uint32_t i = 0; i < PADDING; i += LANES)
        vi_storeu(f->fragments + f->count + i, last);
    rst_interpolate(f, &w->tile, w->context->pass.memory.words);

    const bool packs = program_has(d->program, RST_PROGRAM_RGBA8) && is_linear8(w->tile.format);
    f->call.batch.count = f->count;
    f->call.batch.rgba8 = packs ? f->rgba8 : NULL;
    d->program->desc.fragment(&f->call.batch);
    w->stats.fragments += f->count;
}

static void pack_colors(fragment_batch *f, bool srgb)
{
    const uint32_t count = f->count;
    for (uint32_t i = 0; i < count; i += LANES) {
        const vf32x4 c = {vf_load(f->color[0] + i), vf_load(f->color[1] + i),
                          vf_load(f->color[2] + i), vf_load(f->color[3] + i)};
        vi_store(f->rgba8 + i, srgb ? pack_srgba8(c) : pack_rgba8(c));
    }
}

static void blend(tile *t, fragment_batch *f)
{
    const bool srgb = t->format == RST_FORMAT_SRGBA8;
    if (t->format == RST_FORMAT_RGBA32F ||
        (srgb && f->call.draw->blend.color.op != RST_BLEND_OFF)) {
        rst_blend_floats(t, f);
        return;
    }
    if (!f->call.batch.rgba8)
        pack_colors(f, srgb);
    rst_blend_bytes(t, f);
}

void rst_shade_batch(worker *w)
{
    fragment_batch *f = &w->fragment_batch;
    if (f->count > 0 && !has_kernel_failed(w->context)) {
        run_kernel(w);
        if (tests_late(f->call.draw))
            rst_test_late(&w->tile, f);
        blend(&w->tile, f);
    }
    f->count = f->span_count = 0;
}
