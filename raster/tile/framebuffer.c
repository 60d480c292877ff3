/* Between a tile's planes and the target's memory. A cleared tile is never read from memory, and
 * unless the pass retains its samples, finished pixels are all that is written. */
#include "raster/color.h"
#include "raster/pipeline.h"

static size_t depth_words(const tile *t) { return (size_t)TILE_PIXELS * t->samples; }
static size_t color_words(const tile *t) { return depth_words(t) * words_per_pixel(t->format); }

/* The part of the target under a tile. */
static surface pixels_under(const tile *t, const rst_target *target)
{
    surface s = target->pixels;
    s.bottom = surface_row(&s, (uint32_t)t->y) +
               (size_t)t->x * words_per_pixel(s.format) * sizeof(uint32_t);
    s.width = min_u32(s.width - (uint32_t)t->x, TILE_SIZE);
    s.height = min_u32(s.height - (uint32_t)t->y, TILE_SIZE);
    return s;
}

static void swap_red_and_blue(uint32_t *colors, size_t count)
{
    for (size_t i = 0; i < count; i += LANES) {
        wide_color c = widen(vi_load(colors + i));
        c.red_blue = vi_or(vi_shl(c.red_blue, 16), vi_shr(c.red_blue, 16));
        vi_store(colors + i, narrow(c));
    }
}

typedef enum direction { TO_TILE, TO_MEMORY } direction;

static inline void copy_either_way(direction way, uint8_t *memory, uint32_t *plane, size_t words)
{
    if (way == TO_MEMORY)
        memcpy(memory, plane, words * sizeof *plane);
    else
        memcpy(plane, memory, words * sizeof *plane);
}

/* A tile's whole row of one-word pixels. In a block, only pairs of them lie side by side. */
SIMD_INLINE void copy_full_row(direction way, uint8_t *row, uint32_t *first)
{
    for (size_t x = 0; x < TILE_SIZE; x += BLOCK_SIZE, first += BLOCK_PIXELS) {
        copy_either_way(way, row + x * sizeof *first, first, 2);
        copy_either_way(way, row + (x + 2) * sizeof *first, first + pixel_at(2, 0), 2);
    }
}

SIMD_INLINE void copy_any_row(direction way, const surface *s, uint8_t *row, uint32_t *first)
{
    const size_t words = words_per_pixel(s->format);
    for (uint32_t x = 0; x < s->width; x++) {
        uint32_t *pixel =
            first + x / BLOCK_SIZE * words * BLOCK_PIXELS + pixel_at(x % BLOCK_SIZE, 0);
        for (size_t c = 0; c < words; c++)
            copy_either_way(way, row + (x * words + c) * sizeof *pixel, pixel + c * BLOCK_PIXELS,
                            1);
    }
}

/* Between rows in memory and blocks of one sample. */
SIMD_INLINE void copy_rows(direction way, const surface *s, uint32_t *blocks)
{
    enum { ROWS_AHEAD = 8, CACHE_LINE = 64 };
    const size_t words = words_per_pixel(s->format);
    for (uint32_t y = 0; y < s->height; y++) {
        /* Rows this short and far apart defeat the hardware's prefetcher. */
        const uint8_t *later = surface_row(s, min_u32(y + ROWS_AHEAD, s->height - 1));
        for (size_t offset = 0; offset < s->width * sizeof(uint32_t); offset += CACHE_LINE)
            __builtin_prefetch(later + offset);
        uint32_t *first = blocks + y / BLOCK_SIZE * BLOCKS_ACROSS * BLOCK_PIXELS * words +
                          pixel_at(0, y % BLOCK_SIZE);
        if (words == 1 && s->width == TILE_SIZE)
            copy_full_row(way, surface_row(s, y), first);
        else
            copy_any_row(way, s, surface_row(s, y), first);
    }
}

/* ---- Loading ---- */

static void fill(void *plane, size_t count, vi32 value)
{
    for (size_t i = 0; i < count; i += LANES)
        vi_store((uint32_t *)plane + i, value);
}

static void clear_color(tile *t, const float color[4])
{
    if (t->format == RST_FORMAT_RGBA32F) {
        for (size_t row = 0; row < color_words(t) / BLOCK_PIXELS; row++)
            fill(t->color + row * BLOCK_PIXELS, BLOCK_PIXELS,
                 vf_as_int(without_nan(vf_splat(color[row % 4]))));
    } else {
        const vf32x4 c = splat_color(color);
        fill(t->color, color_words(t),
             t->format == RST_FORMAT_SRGBA8 ? pack_srgba8(c) : pack_rgba8(c));
    }
}

/* Every sample of a pixel starts from that pixel's colour. */
static void load_pixels(tile *t, const rst_target *target)
{
    const surface s = pixels_under(t, target);
    const size_t block_words = (size_t)BLOCK_PIXELS * words_per_pixel(t->format);
    copy_rows(TO_TILE, &s, t->color);
    if (t->format == RST_FORMAT_BGRA8)
        swap_red_and_blue(t->color, TILE_PIXELS);
    for (size_t row = t->samples > 1 ? TILE_BLOCKS * MAX_SAMPLES - 1 : 0; row > 0; row--)
        memcpy(t->color + row * block_words, t->color + row / MAX_SAMPLES * block_words,
               block_words * sizeof *t->color);
}

void rst_load_tile(tile *t, const pass *p)
{
    const tile_policy *policy = &p->policy;
    if (policy->keep_depth)
        memcpy(t->depth, rst_target_retained_tile(p->target, t->index),
               depth_words(t) * sizeof *t->depth);
    else if (policy->has_depth)
        fill(t->depth, depth_words(t), vf_as_int(vf_splat(policy->clear_depth)));

    if (!policy->keep_color)
        clear_color(t, policy->clear_color);
    else if (t->samples > 1 && policy->keep_samples)
        memcpy(t->color, rst_target_retained_tile(p->target, t->index) + depth_words(t),
               color_words(t) * sizeof *t->color);
    else
        load_pixels(t, p->target);
}

/* ---- Storing ---- */

SIMD_INLINE vi32 mean_of_halves(vi32 a, vi32 b, vi32 c, vi32 d)
{
    return vi_shr16(vi_add16(vi_add16(vi_add16(a, b), vi_add16(c, d)), vi_splat(0x00020002)), 2);
}

SIMD_INLINE vi32 mean_of_bytes(const vi32 s[MAX_SAMPLES])
{
    const wide_color a = widen(s[0]), b = widen(s[1]), c = widen(s[2]), d = widen(s[3]);
    return narrow(
        (wide_color){mean_of_halves(a.red_blue, b.red_blue, c.red_blue, d.red_blue),
                     mean_of_halves(a.green_alpha, b.green_alpha, c.green_alpha, d.green_alpha)});
}

SIMD_INLINE vf32 mean(vf32 a, vf32 b, vf32 c, vf32 d)
{
    return vf_mul(vf_add(vf_add(a, b), vf_add(c, d)), vf_splat(0.25F));
}

SIMD_INLINE vi32 mean_of_floats(const vi32 s[MAX_SAMPLES])
{
    return vf_as_int(without_nan(
        mean(vi_as_float(s[0]), vi_as_float(s[1]), vi_as_float(s[2]), vi_as_float(s[3]))));
}

/* In linear light. Equal samples would come back unchanged, and are the rule. */
SIMD_INLINE vi32 mean_of_srgb(const vi32 s[MAX_SAMPLES], const float srgb_to_linear[256])
{
    if (vm_all(vm_and(vm_and(vi_eq(s[0], s[1]), vi_eq(s[2], s[3])), vi_eq(s[0], s[2]))))
        return s[0];
    vf32x4 c[MAX_SAMPLES];
    for (int i = 0; i < MAX_SAMPLES; i++)
        c[i] = unpack_srgba8(s[i], srgb_to_linear);
    return pack_srgba8(
        (vf32x4){mean(c[0].x, c[1].x, c[2].x, c[3].x), mean(c[0].y, c[1].y, c[2].y, c[3].y),
                 mean(c[0].z, c[1].z, c[2].z, c[3].z), mean(c[0].w, c[1].w, c[2].w, c[3].w)});
}

/* In place: the colour plane becomes that of one sample. */
SIMD_INLINE void resolve_as(rst_format format, uint32_t *plane, const float srgb_to_linear[256])
{
    const size_t block_words = (size_t)BLOCK_PIXELS * words_per_pixel(format);
    for (size_t start = 0; start < TILE_BLOCKS * block_words; start += block_words) {
        for (size_t i = 0; i < block_words; i += LANES) {
            const uint32_t *from = plane + start * MAX_SAMPLES + i;
            const vi32 s[MAX_SAMPLES] = {vi_load(from), vi_load(from + block_words),
                                         vi_load(from + 2 * block_words),
                                         vi_load(from + 3 * block_words)};
            vi_store(plane + start + i, format == RST_FORMAT_RGBA32F ? mean_of_floats(s)
                                        : format == RST_FORMAT_SRGBA8
                                            ? mean_of_srgb(s, srgb_to_linear)
                                            : mean_of_bytes(s));
        }
    }
}

static void resolve(tile *t, const float srgb_to_linear[256])
{
    if (is_linear8(t->format))
        resolve_as(RST_FORMAT_RGBA8, t->color, srgb_to_linear);
    else
        resolve_as(t->format, t->color, srgb_to_linear);
}

void rst_store_tile(tile *t, const pass *p, const float srgb_to_linear[256])
{
    if (p->policy.retain && p->policy.has_depth)
        memcpy(rst_target_retained_tile(p->target, t->index), t->depth,
               depth_words(t) * sizeof *t->depth);
    if (p->policy.retain && t->samples > 1)
        memcpy(rst_target_retained_tile(p->target, t->index) + depth_words(t), t->color,
               color_words(t) * sizeof *t->color);
    if (t->samples > 1)
        resolve(t, srgb_to_linear);
    if (t->format == RST_FORMAT_BGRA8)
        swap_red_and_blue(t->color, TILE_PIXELS);
    const surface s = pixels_under(t, p->target);
    copy_rows(TO_MEMORY, &s, t->color);
}
