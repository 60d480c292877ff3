/* Images in memory, as textures and targets share them. */
#include "raster/host.h"
#include "raster/objects/resource.h"

#include <string.h>

static size_t row_size(const surface *s)
{
    return (size_t)s->width * words_per_pixel(s->format) * sizeof(uint32_t);
}

rst_status rst_surface_check(rst_context *context, const char *name, const surface *s)
{
    if (s->width == 0 || s->height == 0)
        return rst_fail(context, RST_ERROR_ARGUMENT,
                        "%s.width and height are %ux%u; expected at least 1x1", name, s->width,
                        s->height);
    if (s->width > RST_MAX_IMAGE_SIZE || s->height > RST_MAX_IMAGE_SIZE)
        return rst_fail(context, RST_ERROR_LIMIT,
                        "%s.width and height are %ux%u; the limit is %d pixels a side", name,
                        s->width, s->height, RST_MAX_IMAGE_SIZE);
    if ((uint32_t)s->format > RST_FORMAT_RGBA32F)
        return rst_fail(context, RST_ERROR_ARGUMENT, "%s.format is %u; expected an rst_format",
                        name, (uint32_t)s->format);
    return RST_OK;
}

rst_status rst_surface_wrap(rst_context *context, const char *name, surface *s, const void *pixels,
                            size_t stride)
{
    if (!pixels)
        return rst_fail(context, RST_ERROR_ARGUMENT, "%s.pixels is NULL", name);
    if (stride == 0)
        stride = row_size(s);
    if (stride < row_size(s) || stride > (size_t)PTRDIFF_MAX / 2 / s->height)
        return rst_fail(context, RST_ERROR_ARGUMENT, "%s.stride is %zu, but a row has %zu bytes",
                        name, stride, row_size(s));
    /* A surface that was made from const pixels is only ever copied from. */
    memcpy(&s->bottom, &pixels, sizeof s->bottom);
    s->bottom += stride * (s->height - 1);
    s->stride = -(ptrdiff_t)stride;
    return RST_OK;
}

static void swap_red_and_blue(uint8_t *row, uint32_t width)
{
    for (uint8_t *pixel = row; pixel < row + (size_t)width * 4; pixel += 4) {
        const uint8_t first = pixel[0];
        pixel[0] = pixel[2];
        pixel[2] = first;
    }
}

void rst_surface_copy(const surface *to, const surface *from)
{
    for (uint32_t y = 0; y < to->height; y++) {
        memmove(surface_row(to, y), surface_row(from, y), row_size(to));
        if (to->format != from->format)
            swap_red_and_blue(surface_row(to, y), to->width);
    }
}
