/* A batch's float colours go back to their blocks, for float targets and for blending in sRGB. */
#include "raster/tile/blend.h"

typedef struct operands {
    vf32 src[4], dst[4], constant[4];
} operands;

static vf32 plain_factor(rst_blend_factor factor, const operands *o, int channel)
{
    switch (factor) {
    case RST_FACTOR_SRC_COLOR: return o->src[channel];
    case RST_FACTOR_DST_COLOR: return o->dst[channel];
    case RST_FACTOR_CONSTANT_COLOR: return o->constant[channel];
    case RST_FACTOR_SRC_ALPHA: return o->src[3];
    case RST_FACTOR_DST_ALPHA: return o->dst[3];
    case RST_FACTOR_CONSTANT_ALPHA: return o->constant[3];
    case RST_FACTOR_SRC_ALPHA_SATURATE:
        return channel == 3 ? vf_splat(1) : vf_min(o->src[3], vf_sub(vf_splat(1), o->dst[3]));
    default: return vf_zero();
    }
}

static vf32 term(vf32 value, rst_blend_factor factor, const operands *o, int channel)
{
    const vf32 plain = plain_factor(uninverted(factor), o, channel);
    return vf_mul(value, is_inverted(factor) ? vf_sub(vf_splat(1), plain) : plain);
}

static vf32 blend_channel(const blend_state *state, const operands *o, int channel)
{
    const rst_blend blend = channel == 3 ? state->alpha : state->color;
    const vf32 src_term = term(o->src[channel], blend.src, o, channel);
    const vf32 dst_term = term(o->dst[channel], blend.dst, o, channel);
    switch (blend.op) {
    case RST_BLEND_ADD: return vf_add(src_term, dst_term);
    case RST_BLEND_SUBTRACT: return vf_sub(src_term, dst_term);
    case RST_BLEND_REVERSE_SUBTRACT: return vf_sub(dst_term, src_term);
    case RST_BLEND_MIN: return vf_min(o->src[channel], o->dst[channel]);
    case RST_BLEND_MAX: return vf_max(o->src[channel], o->dst[channel]);
    case RST_BLEND_OFF: break;
    }
    return o->src[channel];
}

static void write_float_sample(const blend_state *state, operands *o, vmask covered, uint32_t *to)
{
    for (int c = 0; c < 4; c++)
        o->dst[c] = vi_as_float(vi_load(to + c * BLOCK_PIXELS));
    for (int c = 0; c < 4; c++) {
        const vf32 result = vf_select(covered, without_nan(blend_channel(state, o, c)), o->dst[c]);
        if (!(state->masked_channels >> c & 1))
            vi_store(to + c * BLOCK_PIXELS, vf_as_int(result));
    }
}

static void write_srgb_sample(const blend_state *state, operands *o, vmask covered, uint32_t *to,
                              const float srgb_to_linear[256])
{
    const vi32 before = vi_load(to);
    const vf32x4 dst = unpack_srgba8(before, srgb_to_linear);
    memcpy(o->dst, &dst, sizeof o->dst);
    const vi32 result =
        pack_srgba8((vf32x4){blend_channel(state, o, 0), blend_channel(state, o, 1),
                             blend_channel(state, o, 2), blend_channel(state, o, 3)});
    vi_store(to,
             vi_select(covered, merge_bytes(masked_bytes(state->masked_channels), before, result),
                       before));
}

static void write_span(tile *t, const fragment_batch *f, const span *s, uint32_t lane)
{
    const blend_state *state = &f->call.draw->blend;
    const bool srgb = t->format == RST_FORMAT_SRGBA8;
    for (uint32_t pixel = 0; pixel < BLOCK_PIXELS; pixel += LANES) {
        operands o;
        for (int c = 0; c < 4; c++) {
            const vf32 src = vi_as_float(span_values(f->color[c], lane, s->lanes, pixel));
            o.src[c] = srgb ? vf_saturate(src) : src;
            o.constant[c] = vf_saturate(vf_splat(state->constant[c]));
        }
        for (uint32_t sample = 0; sample < t->samples; sample++) {
            const uint32_t covered = lanes_from(s->covered, sample * BLOCK_PIXELS + pixel);
            uint32_t *to = color_of(t, s->block, sample) + pixel;
            if (covered && srgb)
                write_srgb_sample(state, &o, vm_from_bits(covered), to,
                                  f->call.context->srgb_to_linear);
            else if (covered)
                write_float_sample(state, &o, vm_from_bits(covered), to);
        }
    }
}

void rst_blend_floats(tile *t, const fragment_batch *f)
{
    uint32_t lane = 0;
    for (const span *s = f->spans; s < f->spans + f->span_count; lane += count_lanes(s->lanes), s++)
        write_span(t, f, s, lane);
}
