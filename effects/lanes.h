/* What the effects' kernels share: rotations and outputs, a vector of lanes at a time. */
#ifndef RASTRUM_EFFECTS_LANES_H
#define RASTRUM_EFFECTS_LANES_H

#include <rastrum/rastrum.h>

#include "effects/space.h"
#include "simd/maths.h"
#include "simd/vec3.h"

/* ---- Rotations ---- */

typedef struct rotation {
    v3 axis;
    vf32 sine, cosine;
} rotation;

/* Rot(w): a turn by |w| radians about w. Rot(0) changes nothing. */
SIMD_INLINE rotation rotation_from_vector(v3 w)
{
    const vf32 angle = v3_length(w);
    rotation turn = {.axis = v3_direction(w, angle)};
    vf_sincos(angle, &turn.sine, &turn.cosine);
    return turn;
}

/* Rodrigues' formula. */
SIMD_INLINE v3 v3_rotate(rotation turn, v3 a)
{
    const vf32 along = vf_mul(v3_dot(turn.axis, a), vf_sub(vf_splat(1), turn.cosine));
    const v3 around = v3_scale_add(v3_cross(turn.axis, a), turn.sine, v3_scale(a, turn.cosine));
    return v3_scale_add(turn.axis, along, around);
}

/* ---- Outputs ---- */

/* One row of matrix * (point, 1). */
SIMD_INLINE vf32 v3_transform_row(const mat4 *matrix, int row, v3 point)
{
    const float *m = matrix->m + row;
    return vf_add(v3_dot(v3_of(m[0], m[4], m[8]), point), vf_splat(m[12]));
}

SIMD_INLINE void store_position(const rst_batch *batch, size_t i, const mat4 *matrix, v3 point)
{
    vf_store(batch->position[0] + i, v3_transform_row(matrix, 0, point));
    vf_store(batch->position[1] + i, v3_transform_row(matrix, 1, point));
    vf_store(batch->position[2] + i, v3_transform_row(matrix, 2, point));
    vf_store(batch->position[3] + i, v3_transform_row(matrix, 3, point));
}

SIMD_INLINE void store_color(const rst_batch *batch, size_t i, v3 color, vf32 alpha)
{
    v3_store(batch->out, i, color);
    vf_store(batch->out[3] + i, alpha);
}

/* Marks the holes of a texture that was sampled into the batch's output. Only a scene_program that
 * `cuts_out` drops them: the others keep the renderer's faster path for opaque draws. */
SIMD_INLINE void mark_holes(const rst_batch *batch, size_t i)
{
    vi_store(batch->discard + i, vi_from_mask(vf_lt(vf_load(batch->out[3] + i), vf_splat(0.5F))));
}

/* Hands `count` input arrays on as varyings. */
SIMD_INLINE void pass_on(float *const *to, const float *const *from, int count, size_t i)
{
    for (int k = 0; k < count; k++)
        vf_store(to[k] + i, vf_load(from[k] + i));
}

#endif
