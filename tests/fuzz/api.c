/* Calls the renderer in any order, with wild numbers. Afterwards the context must still work,
 * and the same calls must draw the same pixels on another instruction set. */
#include "tests/fuzz/api.h"

#include <stdlib.h>

enum { MAX_CALLS = 24, USUAL_COUNT = 40, USUAL_INSTANCES = 4 };

/* A draw, and all that it points to. */
typedef struct draw_call {
    rst_draw_desc desc;
    rst_material_uniforms uniforms;
    rst_sampler samplers[SLOTS];
    rst_rect viewport, scissor;
} draw_call;

static void begin_pass(session *s)
{
    rst_pass_desc desc = {.target = s->targets[pick_slot(s)].handle};
    desc.color_load = wild_number(&s->source, RST_LOAD_KEEP + 1);
    desc.depth_load = wild_number(&s->source, RST_LOAD_KEEP + 1);
    wild_floats(&s->source, desc.clear_color, 4);
    desc.clear_depth = wild_float(&s->source);
    desc.retain = wild_bool(&s->source);
    fuzz_succeeded(s->context, rst_pass_begin(s->context, &desc));
}

static void end_pass(session *s) { fuzz_succeeded(s->context, rst_pass_end(s->context)); }

static const rst_rect *pick_rect(wild *source, rst_rect *rect)
{
    if (!wild_bool(source))
        return NULL;
    rect->x = (int32_t)(wild_number(source, 60) - 20);
    rect->y = (int32_t)(wild_number(source, 60) - 20);
    rect->width = wild_number(source, 120);
    rect->height = wild_number(source, 120);
    return rect;
}

static rst_blend pick_blend(wild *source)
{
    rst_blend blend = {wild_number(source, RST_BLEND_MAX + 1)};
    blend.src = wild_number(source, RST_FACTOR_SRC_ALPHA_SATURATE + 1);
    blend.dst = wild_number(source, RST_FACTOR_SRC_ALPHA_SATURATE + 1);
    return blend;
}

static rst_sampler pick_sampler(session *s)
{
    rst_sampler sampler = {.texture = s->textures[pick_slot(s)].handle};
    sampler.min_filter = wild_number(&s->source, RST_FILTER_NEAREST + 1);
    sampler.mag_filter = wild_number(&s->source, RST_FILTER_NEAREST + 1);
    sampler.mip_filter = wild_number(&s->source, RST_MIP_NONE + 1);
    sampler.wrap_u = wild_number(&s->source, RST_WRAP_MIRROR + 1);
    sampler.wrap_v = wild_number(&s->source, RST_WRAP_MIRROR + 1);
    return sampler;
}

static void pick_uniforms(wild *source, rst_material_uniforms *uniforms)
{
    *uniforms = (rst_material_uniforms){.light = {0, 0, 1}, .ambient = 0.2F, .specular = 1};
    for (int i = 0; i < 16; i += 5)
        uniforms->transform[i] = 1 + wild_float(source);
    uniforms->transform[wild_byte(source) % 16] += 1;
    wild_floats(source, uniforms->color, 4);
}

static void pick_geometry(session *s, draw_call *call)
{
    rst_draw_desc *desc = &call->desc;
    *desc = (rst_draw_desc){.label = "fuzz",
                            .program = s->programs[pick_slot(s)],
                            .uniforms = &call->uniforms,
                            .textures = call->samplers};
    pick_uniforms(&s->source, &call->uniforms);
    desc->texture_count = wild_amount(&s->source, SLOTS + 1, RST_MAX_TEXTURES);
    for (uint32_t i = 0; i < SLOTS; i++)
        call->samplers[i] = pick_sampler(s);
    desc->topology = wild_number(&s->source, RST_POINTS + 1);
    desc->mesh = wild_byte(&s->source) % 8 == 7 ? NULL : s->meshes[pick_slot(s)];
    desc->first = wild_number(&s->source, 4);
    desc->count = wild_amount(&s->source, USUAL_COUNT, desc->mesh ? 0 : RST_MAX_ELEMENTS);
    desc->instances = wild_bool(&s->source) ? s->meshes[pick_slot(s)] : NULL;
    desc->instance_count = wild_amount(&s->source, USUAL_INSTANCES, RST_MAX_ELEMENTS);
}

static void draw(session *s)
{
    draw_call call;
    pick_geometry(s, &call);
    wild *source = &s->source;
    rst_draw_desc *desc = &call.desc;
    desc->viewport = pick_rect(source, &call.viewport);
    desc->scissor = pick_rect(source, &call.scissor);
    desc->cull = wild_number(source, RST_CULL_FRONT + 1);
    desc->clockwise = wild_bool(source);
    desc->depth_test = wild_number(source, RST_DEPTH_NEVER + 1);
    desc->depth_read_only = wild_bool(source);
    desc->depth_bias_slope = wild_float(source);
    desc->depth_bias_units = wild_float(source);
    desc->blend = pick_blend(source);
    desc->blend_alpha = pick_blend(source);
    wild_floats(source, desc->blend_constant, 4);
    desc->masked_channels = wild_number(source, 2 * RST_CHANNEL_ALPHA);
    s->drew |= fuzz_succeeded(s->context, rst_draw(s->context, desc));
}

static void run_vertices(session *s)
{
    draw_call call;
    pick_geometry(s, &call);
    const size_t count = call.desc.count - 1 < USUAL_COUNT ? call.desc.count : USUAL_COUNT;
    const size_t instances =
        call.desc.instances ? USUAL_COUNT : call.desc.instance_count % USUAL_INSTANCES;
    float *x = wild_block(&s->source, count * (instances ? instances : 1) * sizeof(float));
    fuzz_succeeded(s->context,
                   rst_run_vertices(s->context, &call.desc, &(rst_vertex_arrays){.position = {x}}));
    free(x);
}

static void require_a_working_context(rst_context *context)
{
    uint32_t pixel = 0;
    rst_pass_desc pass = {.clear_color = {1, 1, 1, 1}};
    const rst_target_desc desc = {.width = 1, .height = 1, .pixels = &pixel};
    REQUIRE(rst_target_create(context, &desc, &pass.target) == RST_OK);
    REQUIRE(rst_pass_begin(context, &pass) == RST_OK && rst_pass_end(context) == RST_OK);
    REQUIRE(pixel == UINT32_MAX);
}

static session run_session(rst_isa isa, const uint8_t *data, size_t size)
{
    static void (*const calls[])(session *) = {
        make_target, make_texture, make_mesh,   make_program,   begin_pass,
        draw,        end_pass,     read_target, update_texture, run_vertices};
    enum { CALL_COUNT = sizeof calls / sizeof calls[0], OPENING_CALLS = 6 };

    session s = {.source = {data, data + size}};
    s.context = fuzz_context(isa, (size_t)wild_number(&s.source, 4) * 700);
    /* The first calls are those of a frame, so that most inputs reach the pixels. */
    for (int i = 0; i < MAX_CALLS && s.source.at < s.source.end; i++)
        calls[i < OPENING_CALLS ? i : wild_byte(&s.source) % CALL_COUNT](&s);
    end_pass(&s);
    digest_targets(&s);
    require_a_working_context(s.context);
    rst_context_destroy(s.context);
    for (int i = 0; i < SLOTS; i++)
        free(s.targets[i].desc.pixels);
    return s;
}

bool fuzz_one(const uint8_t *data, size_t size)
{
    const session best = run_session(RST_ISA_BEST, data, size);
    if (best.drew)
        REQUIRE(run_session(fuzz_other_isa(size), data, size).digest == best.digest);
    return best.drew;
}
