#include "effects/bend/programs.h"

static const scene_uniform uniforms[] = {
    SCENE_UNIFORM(bend_uniforms, modelViewProjection, SCENE_MAT4),
    DAYLIGHT_UNIFORMS(bend_uniforms),
    SCENE_UNIFORM(bend_uniforms, eye, SCENE_VEC3),
    SCENE_UNIFORM(bend_uniforms, haze_color, SCENE_VEC3),
    SCENE_UNIFORM(bend_uniforms, object, SCENE_VEC3),
    SCENE_UNIFORM(bend_uniforms, amount, SCENE_FLOAT),
    SCENE_UNIFORM(bend_uniforms, wiggle, SCENE_FLOAT),
    SCENE_UNIFORM(bend_uniforms, reach, SCENE_FLOAT),
    SCENE_UNIFORM(bend_uniforms, sheen, SCENE_FLOAT),
    SCENE_UNIFORM(bend_uniforms, ball_center, SCENE_VEC3),
    SCENE_UNIFORM(bend_uniforms, ball_radius, SCENE_FLOAT),
    SCENE_UNIFORM(bend_uniforms, ball_axes, SCENE_MAT3),
};

/* NOLINTBEGIN(readability-duplicate-include) */
static const char item_vert[] =
#include "outdoors.glsl.inc"

#include "bend_item.vert.inc"
    ;

static const char item_frag[] =
#include "outdoors.glsl.inc"

#include "bend_item.frag.inc"
    ;

static const char ball_vert[] =
#include "outdoors.glsl.inc"

#include "bend_ball.vert.inc"
    ;

static const char ball_frag[] =
#include "outdoors.glsl.inc"

#include "bend_ball.frag.inc"
    ;
/* NOLINTEND(readability-duplicate-include) */

SCENE_NATIVE(item_native, rst_bend_item_kernels)
SCENE_NATIVE(textured_native, rst_bend_textured_kernels)
SCENE_NATIVE(ball_native, rst_bend_ball_kernels)

/* clang-format off */
const scene_program *const rst_bend_programs[BEND_PROGRAMS] = {
    [BEND_ITEM_PROGRAM] = &(const scene_program){
        "bend item", item_native, item_vert, item_frag,
        SCENE_UNIFORM_TABLE(uniforms)},
    [BEND_TEXTURED_PROGRAM] = &(const scene_program){
        "bend textured item", textured_native, item_vert, OUTDOORS_TEXTURED,
        SCENE_UNIFORM_TABLE(uniforms)},
    [BEND_CUT_OUT_PROGRAM] = &(const scene_program){
        "bend cut-out item", textured_native, item_vert, OUTDOORS_CUT_OUT,
        SCENE_UNIFORM_TABLE(uniforms)},
    [BEND_BALL_PROGRAM] = &(const scene_program){
        "bend ball", ball_native, ball_vert, ball_frag,
        SCENE_UNIFORM_TABLE(uniforms)},
    [BEND_BACKDROP_PROGRAM] = &rst_backdrop_program,
};
/* clang-format on */
