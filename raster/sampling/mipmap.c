/* A level is the one above it, sampled bilinearly at its own texels' centres: a box filter for
 * even sizes. Floats keep the rounding from drifting over many levels. */
#include "raster/sampling/sampling.h"

static void store_texels(const surface *s, uint32_t x, uint32_t y, uint32_t count,
                         batch_array rgba[4])
{
    ALIGNED uint32_t words[4 * RST_BATCH_LANES];
    for (uint32_t i = 0; i < count; i += LANES) {
        const vf32x4 c = load_rows(rgba, i);
        if (s->format == RST_FORMAT_RGBA32F)
            vf_store4(words + 4 * i, 4, c);
        else
            vi_store(words + i, s->format == RST_FORMAT_SRGBA8 ? pack_srgba8(c) : pack_rgba8(c));
    }
    const size_t size = words_per_pixel(s->format) * sizeof *words;
    memcpy(surface_row(s, y) + x * size, words, count * size);
}

void rst_shrink_row(const rst_texture *texture, uint32_t level, uint32_t y)
{
    const surface s = rst_texture_surface(texture, level);
    ALIGNED batch_array u, v, rgba[4];
    for (uint32_t x = 0; x < s.width; x += RST_BATCH_LANES) {
        const uint32_t count = min_u32(s.width - x, RST_BATCH_LANES);
        for (uint32_t i = 0; i < padded(count); i += LANES) {
            const vf32 column = vi_to_float(vi_add(vi_lane_index(), vi_splat_bits(x + i)));
            vf_store(u + i, vf_div(vf_add(column, vf_splat(0.5F)), vf_splat((float)s.width)));
            vf_store(v + i, vf_splat(((float)y + 0.5F) / (float)s.height));
        }
        rst_filter_floats(
            &(taps){.texture = texture, .count = padded(count), .u = u, .v = v, .level = level - 1},
            rgba);
        store_texels(&s, x, y, count, rgba);
    }
}
