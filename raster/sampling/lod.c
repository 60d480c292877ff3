/* The level of detail: how many texels a pixel spans, as a power of two. */
#include "raster/sampling/sampling.h"

SIMD_INLINE vf32 length_squared(const texture_level *base, vf32 du, vf32 dv)
{
    const vf32 x = vf_mul(du, vf_splat(base->width));
    const vf32 y = vf_mul(dv, vf_splat(base->height));
    return vf_mul_add(x, x, vf_mul(y, y));
}

/* A float's bits are its logarithm, but for a bulge within each octave that a cubic gives to
 * 0.001. Exact at powers of two. */
SIMD_INLINE vf32 rough_log2(vf32 x)
{
    const vi32 bits = vf_as_int(vf_max(x, vf_zero()));
    const vf32 linear = vf_mul(vi_to_float(vi_sub(bits, vi_splat(127 << 23))), vf_splat(0x1p-23F));
    const vf32 t = vf_mul(vi_to_float(vi_and(bits, vi_splat(0x7fffff))), vf_splat(0x1p-23F));
    const vf32 arch = vf_mul(t, vf_sub(vf_splat(1), t));
    return vf_mul_add(arch, vf_mul_add(t, vf_splat(-0.15639F), vf_splat(0.42286F)), linear);
}

/* log2 of the longer of the steps that a pixel makes in texels, along x and along y. */
SIMD_INLINE vf32 lod_of(const texture_level *base, vf32 du_dx, vf32 dv_dx, vf32 du_dy, vf32 dv_dy)
{
    const vf32 longer =
        vf_max(length_squared(base, du_dx, dv_dx), length_squared(base, du_dy, dv_dy));
    return vf_mul(rough_log2(longer), vf_splat(0.5F));
}

/* One quad a lane. */
SIMD_INLINE vf32 lod_of_quads(const taps *t, uint32_t i)
{
    const vf32x4 u = vf_load4(t->u + i, 4);
    const vf32x4 v = vf_load4(t->v + i, 4);
    return lod_of(t->texture->levels, vf_sub(u.y, u.x), vf_sub(v.y, v.x), vf_sub(u.z, u.x),
                  vf_sub(v.z, v.x));
}

SIMD_INLINE vi32 quantise(vf32 lod)
{
    return vf_round_to_int(
        vf_mul(vf_clamp(lod, vf_zero(), vf_splat(MAX_LEVELS)), vf_splat(PER_LEVEL)));
}

SIMD_INLINE void store_for_quads(void *to, vf32 value)
{
    vf_store4(to, 4, (vf32x4){value, value, value, value});
}

/* The usual case, at a quarter of the cost. */
static void find_quad_lods(const taps *t, lods *l)
{
    vi32 least = vi_splat(INT32_MAX);
    vi32 greatest = vi_zero();
    for (uint32_t i = 0; i < t->count; i += 4 * LANES) {
        const vi32 lod = quantise(lod_of_quads(t, i));
        store_for_quads(l->of_lane + i, vi_as_float(lod));
        const vmask in_use = vi_lt(vi_lane_index(), vi_splat_bits((t->count - i) / 4));
        least = vi_select(in_use, vi_min(least, lod), least);
        greatest = vi_select(in_use, vi_max(greatest, lod), greatest);
    }
    l->least = (uint32_t)vi_lowest(least);
    l->greatest = (uint32_t)vi_highest(greatest);
}

static void find_lane_lods(const rst_lookup *lookup, bool from_quads, const taps *t, lods *l)
{
    ALIGNED float of_quads[RST_BATCH_LANES];
    for (uint32_t i = 0; from_quads && i < t->count; i += 4 * LANES)
        store_for_quads(of_quads + i, lod_of_quads(t, i));

    const float *const *g = lookup->gradient;
    vi32 least = vi_splat(INT32_MAX);
    vi32 greatest = vi_zero();
    for (uint32_t i = 0; i < t->count; i += LANES) {
        vf32 level = from_quads ? vf_load(of_quads + i) : vf_zero();
        if (lookup->mode == RST_LOOKUP_GRADIENT)
            level = lod_of(t->texture->levels, vf_load(g[0] + i), vf_load(g[1] + i),
                           vf_load(g[2] + i), vf_load(g[3] + i));
        else if (lookup->lod)
            level = vf_add(level, vf_load(lookup->lod + i));
        const vi32 lod = quantise(level);
        vi_store(l->of_lane + i, lod);
        least = vi_min(least, lod);
        greatest = vi_max(greatest, lod);
    }
    l->least = (uint32_t)vi_lowest(least);
    l->greatest = (uint32_t)vi_highest(greatest);
}

void rst_find_lods(const rst_batch *batch, const rst_lookup *lookup, const taps *t, lods *l)
{
    const bool from_quads = lookup->mode == RST_LOOKUP_AUTO && call_of(batch)->quads;
    l->by_quads = from_quads && !lookup->lod;
    if (l->by_quads)
        find_quad_lods(t, l);
    else
        find_lane_lods(lookup, from_quads, t, l);
}
