/* Submits a sketch to Rastrum. */
#include <stdlib.h>

#include "raster/host.h"
#include "tests/raster/sketch.h"

/* The objects of one stroke. */
typedef struct props {
    rst_program *program;
    rst_mesh *mesh, *instances;
} props;

static void destroy_props(props *p)
{
    rst_mesh_destroy(p->instances);
    rst_program_destroy(p->program);
    rst_mesh_destroy(p->mesh);
    *p = (props){0};
}

static rst_status create_mesh(rst_context *context, const stroke *s, rst_mesh **mesh)
{
    const sketch_vertex *v = s->vertices;
    const rst_attribute attributes[] = {{"tag", 1, &v->tag, sizeof *v, RST_COMPONENT_INT32},
                                        {"position", 4, v->position, sizeof *v},
                                        {"size", 1, &v->size, sizeof *v},
                                        {"values", 4, v->values, sizeof *v}};
    uint16_t *narrow = must_allocate(s->index_count, sizeof *narrow);
    for (uint32_t i = 0; i < s->index_count; i++)
        narrow[i] = (uint16_t)s->indices[i];
    const rst_mesh_desc desc = {
        .vertex_count = s->vertex_count,
        .attributes = attributes,
        .attribute_count = COUNT_OF(attributes),
        .indices = s->short_indices ? NULL : s->indices,
        .indices16 = s->short_indices ? narrow : NULL,
        .index_count = s->index_count,
    };
    const rst_status status = rst_mesh_create(context, &desc, mesh);
    free(narrow);
    return status;
}

static rst_status submit(rst_context *context, const stroke *s, manner how, props *p)
{
    shading uniforms = s->shading;
    uniforms.flags |= how == IN_ORDER ? RST_PROGRAM_DISCARD : 0;
    const rst_program_desc program = sketch_program(&uniforms);
    const rst_attribute shift = {"shift", 2, s->shifts};
    const rst_mesh_desc instances = {
        .vertex_count = s->state.instance_count, .attributes = &shift, .attribute_count = 1};
    RETURN_ON_ERROR(rst_program_create(context, &program, &p->program));
    RETURN_ON_ERROR(create_mesh(context, s, &p->mesh));
    RETURN_ON_ERROR(rst_mesh_create(context, &instances, &p->instances));
    rst_draw_desc draw = s->state;
    draw.program = p->program;
    draw.uniforms = &uniforms;
    draw.mesh = p->mesh;
    draw.instances = p->instances;
    draw.viewport = &s->viewport;
    draw.scissor = &s->scissor;
    return rst_draw(context, &draw);
}

static rst_status submit_all(rst_context *context, const sketch *s, manner how, rst_target *target,
                             props *all)
{
    rst_pass_desc pass = s->pass;
    pass.target = target;
    pass.retain = true;
    RETURN_ON_ERROR(rst_pass_begin(context, &pass));
    pass.color_load = pass.depth_load = RST_LOAD_KEEP;
    for (uint32_t i = 0; i < s->stroke_count; i++) {
        const bool pauses = i % (s->stroke_count / 5 + 1) == 0;
        if (pauses && how == IN_SEVERAL_PASSES) {
            RETURN_ON_ERROR(rst_pass_end(context));
            RETURN_ON_ERROR(rst_pass_begin(context, &pass));
        }
        RETURN_ON_ERROR(submit(context, &s->strokes[i], how, &all[i]));
        if (pauses && how == DESTROYING_EARLY)
            destroy_props(&all[i]);
    }
    return rst_pass_end(context);
}

static picture blank_picture(const rst_target_desc *target)
{
    const size_t words = (size_t)target->width * target->height * sizeof(uint32_t);
    const size_t color_size = words * (target->format == RST_FORMAT_RGBA32F ? 4 : 1);
    return (picture){must_allocate(1, color_size), must_allocate(1, words), color_size, words};
}

rst_status sketch_play(rst_context *context, const sketch *s, manner how, picture *result)
{
    *result = blank_picture(&s->target);
    rst_target_desc desc = s->target;
    desc.pixels = result->color;
    rst_target *target = NULL;
    RETURN_ON_ERROR(rst_target_create(context, &desc, &target));
    props *all = must_allocate(s->stroke_count, sizeof *all);
    rst_status status = submit_all(context, s, how, target, all);
    if (status == RST_OK)
        status = rst_target_read_depth(target, result->depth, 0);
    rst_target_destroy(target);
    for (uint32_t i = 0; i < s->stroke_count; i++)
        destroy_props(&all[i]);
    free(all);
    return status;
}

void picture_free(picture *p)
{
    free(p->color);
    free(p->depth);
}

uint64_t picture_hash(const picture *p)
{
    return test_hash(test_hash(TEST_HASH_START, p->color, p->color_size), p->depth, p->depth_size);
}

uint64_t sketch_hash(const sketch *s, rst_context_desc desc, manner how)
{
    rst_context *context = NULL;
    picture drawn;
    ck_assert_int_eq(rst_context_create(&desc, &context), RST_OK);
    CHECK_OK(context, sketch_play(context, s, how, &drawn));
    const uint64_t hash = picture_hash(&drawn);
    picture_free(&drawn);
    rst_context_destroy(context);
    return hash;
}
