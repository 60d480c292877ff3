/* A texture lookup: which levels to read, with which filters, and how to mix them. */
#include "raster/sampling/sampling.h"

/* A lookup's result, in the form that its filter gives. */
typedef struct colors {
    uint32_t *packed; /* for an 8-bit linear texture, or else NULL */
    batch_array *rgba;
} colors;

typedef struct color_storage {
    ALIGNED uint32_t packed[RST_BATCH_LANES];
    batch_array rgba[4];
} color_storage;

static colors colors_like(colors model, color_storage *storage)
{
    return (colors){model.packed ? storage->packed : NULL, storage->rgba};
}

/* ---- Levels ---- */

static void filter_level(const taps *t, colors to)
{
    if (to.packed)
        rst_filter_bytes(t, to.packed);
    else
        rst_filter_floats(t, to.rgba);
}

/* Reads the level that each lane's level of detail falls in, once `shift` is added. */
static void filter_at(taps t, const lods *l, uint32_t shift, colors to)
{
    const uint32_t last = t.texture->level_count - 1;
    ALIGNED uint32_t levels[RST_BATCH_LANES];
    t.level = min_u32((l->least + shift) / PER_LEVEL, last);
    if (t.level != min_u32((l->greatest + shift) / PER_LEVEL, last)) {
        for (uint32_t i = 0; i < t.count; i += LANES) {
            const vi32 level =
                vi_shr(vi_add(vi_load(l->of_lane + i), vi_splat_bits(shift)), LOD_BITS);
            vi_store(levels + i,
                     vi_mul16(vi_min(level, vi_splat_bits(last)), vi_splat(LEVEL_WORDS)));
        }
        t.levels = levels;
        t.by_quads = l->by_quads;
    }
    filter_level(&t, to);
}

static void mix_levels(uint32_t count, const lods *l, colors finer, colors coarser)
{
    for (uint32_t i = 0; finer.packed && i < count; i += LANES) {
        const vi32 weight = spread_weight(vi_and(vi_load(l->of_lane + i), vi_splat(PER_LEVEL - 1)));
        vi_store(finer.packed + i, narrow(lerp_bytes(widen(vi_load(finer.packed + i)),
                                                     widen(vi_load(coarser.packed + i)), weight)));
    }
    for (uint32_t i = 0; !finer.packed && i < count; i += LANES) {
        const vi32 weight = vi_and(vi_load(l->of_lane + i), vi_splat(PER_LEVEL - 1));
        const vf32 share = vf_mul(vi_to_float(weight), vf_splat(1.0F / PER_LEVEL));
        for (int c = 0; c < 4; c++)
            vf_store(finer.rgba[c] + i,
                     lerp_floats(vf_load(finer.rgba[c] + i), vf_load(coarser.rgba[c] + i), share));
    }
}

static void filter_two_levels(const taps *t, const lods *l, colors to)
{
    color_storage storage;
    const colors coarser = colors_like(to, &storage);
    /* First, as the result may overwrite the coordinates. */
    filter_at(*t, l, PER_LEVEL, coarser);
    filter_at(*t, l, 0, to);
    mix_levels(t->count, l, to, coarser);
}

static void minify(const taps *t, rst_mip_filter mip_filter, const lods *l, colors to)
{
    const bool on_a_level = l->least == l->greatest && l->least % PER_LEVEL == 0;
    const bool past_the_last = l->least / PER_LEVEL + 1 >= t->texture->level_count;
    if (mip_filter == RST_MIP_NONE)
        filter_level(t, to);
    else if (mip_filter == RST_MIP_NEAREST || on_a_level || past_the_last)
        filter_at(*t, l, PER_LEVEL / 2 - 1, to);
    else
        filter_two_levels(t, l, to);
}

static void keep_where_minified(uint32_t count, const lods *l, void *minified,
                                const void *magnified)
{
    for (uint32_t i = 0; i < count; i += LANES) {
        uint32_t *to = (uint32_t *)minified + i;
        vi_store(to, vi_select(vi_gt(vi_load(l->of_lane + i), vi_zero()), vi_load(to),
                               vi_load((const uint32_t *)magnified + i)));
    }
}

static void filter_with_lods(const rst_sampler *sampler, taps t, const lods *l, colors to)
{
    color_storage storage;
    const colors magnified = colors_like(to, &storage);
    const bool two_filters = sampler->min_filter != sampler->mag_filter && l->least == 0;
    if (two_filters)
        filter_level(&t, magnified);
    t.filter = sampler->min_filter;
    minify(&t, sampler->mip_filter, l, to);
    if (two_filters && to.packed)
        keep_where_minified(t.count, l, to.packed, magnified.packed);
    for (int c = 0; two_filters && !to.packed && c < 4; c++)
        keep_where_minified(t.count, l, to.rgba[c], magnified.rgba[c]);
}

/* ---- Whole lookups ---- */

static void fetch(const rst_lookup *lookup, taps t, batch_array rgba[4])
{
    ALIGNED uint32_t levels[RST_BATCH_LANES];
    ALIGNED float columns[RST_BATCH_LANES];
    if (lookup->lod) {
        for (uint32_t i = 0; i < t.count; i += LANES) {
            const vi32 asked = vi_load(lookup->lod + i);
            const vi32 level =
                vi_clamp(asked, vi_zero(), vi_splat_bits(t.texture->level_count - 1));
            vi_store(levels + i, vi_mul16(level, vi_splat(LEVEL_WORDS)));
            /* A level that does not exist reads as a column that does not. */
            vi_store(columns + i,
                     vi_select(vi_eq(asked, level), vi_load(t.u + i), vi_splat(INT32_MIN / 2)));
        }
        t.levels = levels;
        t.u = columns;
    }
    rst_fetch_texels(&t, rgba);
}

/* Fills one of the two arrays, and returns whether it is `packed`. */
static bool look_up(const rst_batch *batch, const rst_lookup *lookup, uint32_t *packed,
                    batch_array rgba[4])
{
    const rst_sampler *sampler = sampler_of(batch, lookup->slot);
    if (!sampler) {
        for (uint32_t i = 0; i < padded(batch->count); i += LANES)
            vi_store(packed + i, vi_splat_bits(0xff000000));
        return true;
    }
    const taps t = {.texture = sampler->texture,
                    .count = padded(batch->count),
                    .u = lookup->u,
                    .v = lookup->v,
                    .offset = {lookup->offset[0], lookup->offset[1]},
                    .wrap = {sampler->wrap_u, sampler->wrap_v},
                    .filter = sampler->mag_filter};
    if (lookup->mode == RST_LOOKUP_TEXEL) {
        fetch(lookup, t, rgba);
        return false;
    }
    const colors to = {is_linear8(t.texture->format) ? packed : NULL, rgba};
    if (needs_lod(sampler)) {
        lods l;
        rst_find_lods(batch, lookup, &t, &l);
        filter_with_lods(sampler, t, &l, to);
    } else {
        filter_level(&t, to);
    }
    return to.packed != NULL;
}

void rst_sample(const rst_batch *batch, const rst_lookup *lookup, float *const rgba[4])
{
    color_storage result;
    const bool packed = look_up(batch, lookup, result.packed, result.rgba);
    float *const to[4] = {rgba[0], rgba[1], rgba[2], rgba[3]};
    const uint32_t count = padded(batch->count);
    for (uint32_t i = 0; i < count; i += LANES) {
        const vf32x4 c =
            packed ? unpack_rgba8(vi_load(result.packed + i)) : load_rows(result.rgba, i);
        vf_store(to[0] + i, c.x);
        vf_store(to[1] + i, c.y);
        vf_store(to[2] + i, c.z);
        vf_store(to[3] + i, c.w);
    }
}

void rst_sample_rgba8(const rst_batch *batch, const rst_lookup *lookup, uint32_t *rgba8)
{
    ALIGNED batch_array rgba[4];
    if (look_up(batch, lookup, rgba8, rgba))
        return;
    for (uint32_t i = 0; i < padded(batch->count); i += LANES)
        vi_store(rgba8 + i, pack_rgba8(load_rows(rgba, i)));
}
