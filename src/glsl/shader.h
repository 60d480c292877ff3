/* A compiled program, and the conventions that can supply half of one. */
#ifndef RASTRUM_GLSL_SHADER_H
#define RASTRUM_GLSL_SHADER_H

#include "src/glsl/machine/machine.h"
#include "src/glsl/syntax/ast.h"

struct rst_shader {
    rst_context *context;
    arena memory; /* holds this struct too */
    rst_shader_info info;
    program_code code;
};

typedef struct convention {
    rst_convention kind;
    wrapper around;
    const char *partner; /* the text of the other stage, if it supplies one */
    uint32_t vertex_count;
    rst_depth_test depth_test;
    rst_blend blend;
    rst_wrap wrap;
    bool mipmaps;
} convention;

/* conventions.c. A stage that is not given is NULL. *entry is where the telling name appears. */
const convention *rst_glsl_recognize(compiler *c, const source *const files[STAGE_COUNT],
                                     location *entry);

/* standards.c: whether rst_shader_set_frame fills it. */
bool rst_glsl_is_standard(const rst_shader_info *info, const rst_glsl_variable *uniform);

static inline uint32_t component_count(const rst_glsl_variable *v)
{
    return v->rows * v->columns * larger(v->array_length, 1);
}

#endif
