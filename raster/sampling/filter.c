/* Reading one level of a texture, in two loops: where each lane's texels are, then what they
 * hold. The offsets pass through memory, which is where gathers want them. */
#include "raster/context.h"
#include "raster/sampling/sampling.h"

enum { WEIGHT_BITS = 8 };

/* Each lane's 2x2 texels. */
typedef struct footprints {
    ALIGNED uint32_t lower[RST_BATCH_LANES]; /* the offset of its bottom left texel, in words */
    uint32_t upper[RST_BATCH_LANES];         /* of the one above */
    uint32_t weights[2][RST_BATCH_LANES];    /* of those to the right, and of those above */
} footprints;

typedef struct vlevel {
    vf32 size[2];
    vi32 origin, pitch;
} vlevel;

SIMD_INLINE vlevel shared_level(const taps *t)
{
    const texture_level *l = &t->texture->levels[t->level];
    return (vlevel){{vf_splat(l->width), vf_splat(l->height)},
                    vi_splat_bits(l->origin),
                    vi_splat_bits(l->pitch)};
}

SIMD_INLINE vlevel own_levels(const taps *t, uint32_t i)
{
    const vf32x4 l = t->by_quads ? vf_gather4_quads(t->texture->levels, t->levels + i)
                                 : vf_gather4(t->texture->levels, t->levels + i);
    return (vlevel){{l.x, l.y}, vf_as_int(l.z), vf_as_int(l.w)};
}

SIMD_INLINE vi32 texel_index(const vlevel *l, vi32 x, vi32 y)
{
    return vi_add(vi_add(l->origin, x), vi_mul(y, l->pitch));
}

SIMD_INLINE vf32 fraction(vf32 a) { return vf_sub(a, vf_floor(a)); }

/* A coordinate in units of `unit` texels, counted from the first texel's centre (its edge, for
 * NEAREST). It stays within the level or, when repeating, its border. A NaN gives the lowest. */
SIMD_INLINE vf32 wrap_coordinate(rst_wrap wrap, rst_filter filter, vf32 at, vf32 size,
                                 float per_texel)
{
    if (wrap == RST_WRAP_REPEAT) {
        at = fraction(at);
    } else if (wrap == RST_WRAP_MIRROR) {
        const vf32 twice = vf_mul(fraction(vf_mul(at, vf_splat(0.5F))), vf_splat(2));
        at = vf_min(twice, vf_sub(vf_splat(2), twice));
    }
    const vf32 scale = vf_mul(size, vf_splat(per_texel));
    const vf32 last = vf_sub(scale, vf_splat(per_texel));
    if (filter == RST_FILTER_NEAREST)
        return vf_clamp(vf_mul(vf_floor(vf_mul(at, size)), vf_splat(per_texel)), vf_zero(), last);
    const vf32 centered = vf_sub(vf_mul(at, scale), vf_splat(per_texel / 2));
    return wrap == RST_WRAP_REPEAT ? vf_max(centered, vf_splat(-per_texel / 2))
                                   : vf_clamp(centered, vf_zero(), last);
}

/* What a locating loop is specialised for. */
typedef struct mode {
    bool bytes; /* integer weights */
    bool plain; /* bilinear, with no offset */
    bool own_levels;
    rst_wrap wrap[2];
} mode;

/* Returns the lower texel along one axis, and stores the weight of the next. */
SIMD_INLINE vi32 locate_axis(mode m, const taps *t, int axis, vf32 at, vf32 size, uint32_t *weight)
{
    if (!m.plain && t->offset[axis] != 0)
        at = vf_add(at, vf_div(vf_splat((float)t->offset[axis]), size));
    const rst_filter filter = m.plain ? RST_FILTER_LINEAR : t->filter;
    const vf32 place =
        wrap_coordinate(m.wrap[axis], filter, at, size, m.bytes ? 1 << WEIGHT_BITS : 1);
    if (m.bytes) {
        const vi32 fixed = vf_round_to_int(place);
        vi_store(weight, spread_weight(vi_and(fixed, vi_splat((1 << WEIGHT_BITS) - 1))));
        return vi_sar(fixed, WEIGHT_BITS);
    }
    vi_store(weight, vf_as_int(fraction(place)));
    return vf_trunc_to_int(vf_floor(place));
}

SIMD_INLINE void locate(mode m, const taps *lookup, footprints *f)
{
    const taps t = *lookup;
    const int to_words = !m.bytes && t.texture->format == RST_FORMAT_RGBA32F ? 2 : 0;
    vlevel l = shared_level(&t);
    for (uint32_t i = 0; i < t.count; i += LANES) {
        if (m.own_levels)
            l = own_levels(&t, i);
        const vi32 x = locate_axis(m, &t, 0, vf_load(t.u + i), l.size[0], f->weights[0] + i);
        const vi32 y = locate_axis(m, &t, 1, vf_load(t.v + i), l.size[1], f->weights[1] + i);
        const vi32 lower = texel_index(&l, x, y);
        vi_store(f->lower + i, vi_shl(lower, to_words));
        if (m.own_levels || !m.plain)
            vi_store(f->upper + i, vi_shl(vi_add(lower, l.pitch), to_words));
    }
}

/* ---- In integers ---- */

SIMD_INLINE void blend_texels(const uint32_t *lower, const uint32_t *upper,
                              const uint32_t *upper_offsets, const footprints *f, uint32_t count,
                              uint32_t *rgba8)
{
    for (uint32_t i = 0; i < count; i += LANES) {
        const vi32x2 below = vi_gather2(lower, f->lower + i);
        const vi32x2 above = vi_gather2(upper, upper_offsets + i);
        const vi32 across = vi_load(f->weights[0] + i);
        vi_store(rgba8 + i, narrow(lerp_bytes(lerp_bytes(widen(below.x), widen(below.y), across),
                                              lerp_bytes(widen(above.x), widen(above.y), across),
                                              vi_load(f->weights[1] + i))));
    }
}

SIMD_INLINE mode plain_mode(bool own_levels, rst_wrap wrap_u, rst_wrap wrap_v)
{
    return (mode){.bytes = true, .plain = true, .own_levels = own_levels, .wrap = {wrap_u, wrap_v}};
}

/* The usual wrappings get loops of their own. */
SIMD_INLINE void locate_plainly(bool own_levels, const taps *t, footprints *f)
{
    if (t->wrap[0] == RST_WRAP_CLAMP && t->wrap[1] == RST_WRAP_CLAMP)
        locate(plain_mode(own_levels, RST_WRAP_CLAMP, RST_WRAP_CLAMP), t, f);
    else if (t->wrap[0] == RST_WRAP_REPEAT && t->wrap[1] == RST_WRAP_REPEAT)
        locate(plain_mode(own_levels, RST_WRAP_REPEAT, RST_WRAP_REPEAT), t, f);
    else
        locate(plain_mode(own_levels, t->wrap[0], t->wrap[1]), t, f);
}

/* A tile reads short stretches of many rows, which the hardware's prefetcher cannot follow. */
SIMD_INLINE void prefetch_texels(const taps *t, const uint32_t *lower, const uint32_t *upper,
                                 const footprints *f)
{
    enum { TEXELS_AHEAD = 24 };
    const texture_level *level = &t->texture->levels[t->level];
    const float texels = level->width * level->height;
    /* From memory: asking for each quad's lines first overlaps the waits. */
    for (uint32_t i = 0; texels > 0x1p21F && i < t->count; i += 4) {
        __builtin_prefetch(lower + f->lower[i]);
        __builtin_prefetch(upper + f->lower[i + 3]);
    }
    /* A picture without mipmaps is mostly shown upright, so later batches read to the right. */
    for (uint32_t i = 0; texels > 0x1p18F && t->texture->level_count == 1 && i < t->count; i += 8) {
        __builtin_prefetch(lower + f->lower[i] + TEXELS_AHEAD);
        __builtin_prefetch(upper + f->lower[i] + TEXELS_AHEAD);
    }
}

static void filter_one_level(const taps *t, uint32_t *rgba8)
{
    const texture_level *level = &t->texture->levels[t->level];
    const uint32_t *lower = t->texture->base.storage;
    const uint32_t *upper = lower + level->pitch;
    footprints f;
    locate_plainly(false, t, &f);
    prefetch_texels(t, lower, upper, &f);
    blend_texels(lower, upper, f.lower, &f, t->count, rgba8);
}

void rst_filter_bytes(const taps *t, uint32_t *rgba8)
{
    const bool plain = t->filter == RST_FILTER_LINEAR && !t->offset[0] && !t->offset[1];
    if (plain && !t->levels) {
        filter_one_level(t, rgba8);
        return;
    }
    const uint32_t *texels = t->texture->base.storage;
    footprints f;
    if (plain)
        locate_plainly(true, t, &f);
    else
        locate((mode){.bytes = true, .own_levels = t->levels, .wrap = {t->wrap[0], t->wrap[1]}}, t,
               &f);
    if (t->filter == RST_FILTER_LINEAR)
        blend_texels(texels, texels, f.upper, &f, t->count, rgba8);
    else
        for (uint32_t i = 0; i < t->count; i += LANES)
            vi_store(rgba8 + i, vi_gather(texels, f.lower + i));
}

/* ---- In floats ---- */

SIMD_INLINE vf32x4 read_texels(const rst_texture *texture, const uint32_t *offsets,
                               uint32_t to_the_right)
{
    const uint32_t *texels = texture->base.storage;
    if (texture->format == RST_FORMAT_RGBA32F)
        return vf_gather4(texels + 4 * to_the_right, offsets);
    const vi32 packed = vi_gather(texels + to_the_right, offsets);
    return texture->format == RST_FORMAT_SRGBA8
               ? unpack_srgba8(packed, texture->base.context->srgb_to_linear)
               : unpack_rgba8(packed);
}

SIMD_INLINE vf32x4 lerp_colors(vf32x4 a, vf32x4 b, const uint32_t *weights)
{
    const vf32 weight = vi_as_float(vi_load(weights));
    return (vf32x4){lerp_floats(a.x, b.x, weight), lerp_floats(a.y, b.y, weight),
                    lerp_floats(a.z, b.z, weight), lerp_floats(a.w, b.w, weight)};
}

SIMD_INLINE vf32x4 read_pair(const rst_texture *texture, const uint32_t *offsets,
                             const uint32_t *weights)
{
    return lerp_colors(read_texels(texture, offsets, 0), read_texels(texture, offsets, 1), weights);
}

void rst_filter_floats(const taps *t, batch_array rgba[4])
{
    footprints f;
    locate((mode){.own_levels = t->levels, .wrap = {t->wrap[0], t->wrap[1]}}, t, &f);
    for (uint32_t i = 0; i < t->count; i += LANES) {
        if (t->filter == RST_FILTER_NEAREST)
            store_rows(rgba, i, read_texels(t->texture, f.lower + i, 0));
        else
            store_rows(rgba, i,
                       lerp_colors(read_pair(t->texture, f.lower + i, f.weights[0] + i),
                                   read_pair(t->texture, f.upper + i, f.weights[0] + i),
                                   f.weights[1] + i));
    }
}

SIMD_INLINE vmask is_within(vi32 at, vf32 size)
{
    return vm_and_not(vi_lt(at, vf_trunc_to_int(size)), vi_negative(at));
}

void rst_fetch_texels(const taps *t, batch_array rgba[4])
{
    const int to_words = t->texture->format == RST_FORMAT_RGBA32F ? 2 : 0;
    for (uint32_t i = 0; i < t->count; i += LANES) {
        const vlevel l = t->levels ? own_levels(t, i) : shared_level(t);
        const vi32 x = vi_add(vi_load(t->u + i), vi_splat(t->offset[0]));
        const vi32 y = vi_add(vi_load(t->v + i), vi_splat(t->offset[1]));
        const vmask inside = vm_and(is_within(x, l.size[0]), is_within(y, l.size[1]));
        ALIGNED uint32_t offsets[LANES];
        vi_store(offsets, vi_select(inside, vi_shl(texel_index(&l, x, y), to_words), vi_zero()));
        const vf32x4 c = read_texels(t->texture, offsets, 0);
        store_rows(rgba, i,
                   (vf32x4){vf_select(inside, c.x, vf_zero()), vf_select(inside, c.y, vf_zero()),
                            vf_select(inside, c.z, vf_zero()), vf_select(inside, c.w, vf_zero())});
    }
}
