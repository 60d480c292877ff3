/* What deform and explode share: showing their subject, which is a picture face on, or a model
 * lit and in perspective. */
#ifndef RASTRUM_EFFECTS_STAGE_STAGE_H
#define RASTRUM_EFFECTS_STAGE_STAGE_H

#include "effects/effect.h"
#include "effects/space.h"

/* The first member of an effect's uniforms, where the shared kernels look for it. */
typedef struct stage_uniforms {
    mat4 modelViewProjection;
    float eye[3], light[3]; /* models only; `light` is a unit vector towards it */
    int32_t textured;
} stage_uniforms;

#define STAGE_UNIFORMS                                                                             \
    SCENE_UNIFORM(stage_uniforms, modelViewProjection, SCENE_MAT4),                                \
        SCENE_UNIFORM(stage_uniforms, eye, SCENE_VEC3),                                            \
        SCENE_UNIFORM(stage_uniforms, light, SCENE_VEC3),                                          \
        SCENE_UNIFORM(stage_uniforms, textured, SCENE_INT)

/* An effect has three programs: for a picture, for a model, and for a model whose texture has
 * holes. It brings their vertex shaders, and these are the remaining fields of each. */
enum { STAGE_PICTURE_PROGRAM, STAGE_MODEL_PROGRAM, STAGE_CUT_OUT_PROGRAM, STAGE_PROGRAMS };

extern const char rst_stage_picture_frag[], rst_stage_model_frag[], rst_stage_cut_out_frag[];
extern const char *const rst_stage_samplers[1];

#define STAGE_SHOWS_PICTURE rst_stage_picture_frag, SCENE_SAMPLER_TABLE(rst_stage_samplers)
#define STAGE_SHOWS_MODEL rst_stage_model_frag, SCENE_SAMPLER_TABLE(rst_stage_samplers)
#define STAGE_SHOWS_CUT_OUT                                                                        \
    rst_stage_cut_out_frag, SCENE_SAMPLER_TABLE(rst_stage_samplers), .cuts_out = true

static inline int stage_program(const effect_frame *frame)
{
    if (!frame->model)
        return STAGE_PICTURE_PROGRAM;
    return frame->model->cut_out ? STAGE_CUT_OUT_PROGRAM : STAGE_MODEL_PROGRAM;
}

enum { STAGE_PICTURE_TEXTURE, STAGE_MODEL_TEXTURE, STAGE_TEXTURES };

/* How an effect frames its subject, in its own units. */
typedef struct stage_framing {
    double scale;  /* half the subject's longest side */
    vec3 in_view;  /* with a picture: how far the view must reach from the origin in x and y */
    double margin; /* with a model: the space to leave around it */
    double azimuth, elevation, zoom; /* the parameters */
} stage_framing;

typedef struct stage {
    stage_uniforms uniforms;
    scene_sampler sampler;
    rst_draw_desc state; /* depth test for a model, blending for a picture that needs it */
    vec3 in_view;        /* a picture's view, widened to the target's shape */
    camera lens;         /* a model's */
} stage;

/* Half the subject's size when its longest side runs from -1 to 1. */
vec3 rst_stage_half_size(const effect_frame *frame);

/* Sets up the view, and the subject's texture among the first STAGE_TEXTURES of `textures`. */
rst_status rst_stage_set(stage *view, const effect_frame *frame, const stage_framing *framing,
                         scene_texture *textures);

/* The point of the plane z = 0 that lies under the pointer; false if there is none. */
bool rst_stage_pick(const stage *view, const effect_frame *frame, const effect_pointer *pointer,
                    vec3 *hit);
/* That point, moved onto the subject, which reaches `half_size` from the origin. A press beside a
 * model is not a touch: it is left for turning the view. */
bool rst_stage_touch(const stage *view, const effect_frame *frame, const effect_pointer *pointer,
                     vec3 half_size, vec3 *touch);

/* Refuses a grid of more than `limit` cells. */
rst_status rst_stage_check_grid(const effect_frame *frame, const effect_value *grid,
                                uint32_t limit);

/* Writes a quad as two anticlockwise triangles. `corner` is its lower left vertex, in a grid that
 * has `row` vertices to a row. */
static inline void index_quad(uint32_t indices[6], uint32_t corner, uint32_t row)
{
    indices[0] = indices[3] = corner;
    indices[1] = corner + 1;
    indices[2] = indices[4] = corner + row + 1;
    indices[5] = corner + row;
}

#endif
