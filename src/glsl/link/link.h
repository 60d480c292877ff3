/* From two parsed stages to one program. */
#ifndef RASTRUM_GLSL_LINK_H
#define RASTRUM_GLSL_LINK_H

#include "src/glsl/lower/lower.h"

typedef VECTOR(rst_glsl_variable) variable_list;

typedef struct linker {
    compiler *compiler;
    unit *units[STAGE_COUNT]; /* a lone vertex shader has no fragment stage */
    bool allow_unlinked;

    variable_list uniforms, attributes, varyings;
    VECTOR(rst_glsl_sampler) samplers;
    word_list defaults; /* a word for each scalar of the uniforms */
    VECTOR(rst_input) inputs;
    uint32_t smooth_components, flat_components; /* of the varyings */
    assembly assembly;
} linker;

/* stages.c: runs all of the steps below, and compiles each stage. */
void rst_link(linker *k, program_code *code);

/* match.c: gives the fragment stage's uniforms and inputs their twins. */
void rst_link_match(linker *k);

/* layout.c. Varyings and attributes wait until their reader is known to need them. */
void rst_link_place_uniforms(linker *k);
void rst_link_place_varyings(linker *k);
/* Returns whether any of it is read. */
bool rst_link_place_attribute(linker *k, const variable *v, stage_code *code);

/* reflect.c. This one returns the slots of the uniform's samplers, each at its own offset. */
const uint32_t *rst_link_list_uniform(linker *k, const variable *v);
void rst_link_list_varying(linker *k, const variable *v);
void rst_link_list_attribute(linker *k, const variable *v, bool used);
/* Marks the uniforms and samplers that a stage's code reads. */
void rst_link_note_uses(linker *k, const builder *b);

static inline uint32_t varying_components(const linker *k)
{
    return k->smooth_components + k->flat_components;
}

static inline const char *public_name(const variable *v)
{
    return v->block_name ? v->block_name : v->name->text;
}

/* Of a vertex stage's input: whether it is the vertex's id, and so needs no mesh. */
static inline bool is_vertex_id(const variable *v)
{
    return is_scalar(v->type) && strcmp(v->name->text, "vertexId") == 0;
}

/* A convention's declaration is hidden if the user has another of that name. */
static inline bool is_hidden(unit *u, const variable *v)
{
    return rst_glsl_find_global(u, v->name->text) != v;
}

/* A hidden sampler keeps its slot, so that the convention's pictures stay where they are. */
static inline bool is_wanted_uniform(unit *u, const variable *v)
{
    return v->storage == STORAGE_UNIFORM &&
           (v->mentioned || v->type->has_sampler || !is_hidden(u, v));
}

#endif
