/* 3-vectors, a vector of lanes at a time. */
#ifndef RASTRUM_SIMD_VEC3_H
#define RASTRUM_SIMD_VEC3_H

#include "simd.h"

typedef struct v3 {
    vf32 x, y, z;
} v3;

SIMD_INLINE v3 v3_of(float x, float y, float z)
{
    return (v3){vf_splat(x), vf_splat(y), vf_splat(z)};
}

SIMD_INLINE v3 v3_splat(const float a[3]) { return v3_of(a[0], a[1], a[2]); }

/* From lane i on, of three arrays such as `batch->in + NORMAL`. */
SIMD_INLINE v3 v3_load(const float *const *arrays, size_t i)
{
    return (v3){vf_load(arrays[0] + i), vf_load(arrays[1] + i), vf_load(arrays[2] + i)};
}

SIMD_INLINE void v3_store(float *const *arrays, size_t i, v3 a)
{
    vf_store(arrays[0] + i, a.x);
    vf_store(arrays[1] + i, a.y);
    vf_store(arrays[2] + i, a.z);
}

SIMD_INLINE v3 v3_add(v3 a, v3 b)
{
    return (v3){vf_add(a.x, b.x), vf_add(a.y, b.y), vf_add(a.z, b.z)};
}

SIMD_INLINE v3 v3_sub(v3 a, v3 b)
{
    return (v3){vf_sub(a.x, b.x), vf_sub(a.y, b.y), vf_sub(a.z, b.z)};
}

SIMD_INLINE v3 v3_mul(v3 a, v3 b)
{
    return (v3){vf_mul(a.x, b.x), vf_mul(a.y, b.y), vf_mul(a.z, b.z)};
}

SIMD_INLINE v3 v3_scale(v3 a, vf32 s) { return v3_mul(a, (v3){s, s, s}); }
/* a * s + b */
SIMD_INLINE v3 v3_scale_add(v3 a, vf32 s, v3 b) { return v3_add(v3_scale(a, s), b); }
SIMD_INLINE v3 v3_mix(v3 a, v3 b, vf32 t) { return v3_scale_add(v3_sub(b, a), t, a); }

SIMD_INLINE v3 v3_select(vmask m, v3 yes, v3 no)
{
    return (v3){vf_select(m, yes.x, no.x), vf_select(m, yes.y, no.y), vf_select(m, yes.z, no.z)};
}

SIMD_INLINE vf32 v3_dot(v3 a, v3 b)
{
    return vf_mul_add(a.z, b.z, vf_mul_add(a.y, b.y, vf_mul(a.x, b.x)));
}

SIMD_INLINE v3 v3_cross(v3 a, v3 b)
{
    return v3_sub(v3_mul((v3){a.y, a.z, a.x}, (v3){b.z, b.x, b.y}),
                  v3_mul((v3){a.z, a.x, a.y}, (v3){b.y, b.z, b.x}));
}

SIMD_INLINE vf32 v3_length(v3 a) { return vf_sqrt(v3_dot(a, a)); }

/* a / length, where a length of zero gives the zero vector. */
SIMD_INLINE v3 v3_direction(v3 a, vf32 length)
{
    return v3_scale(a, vf_div(vf_splat(1), vf_max(length, vf_splat(1e-18F))));
}

SIMD_INLINE v3 v3_normalize(v3 a) { return v3_direction(a, v3_length(a)); }

#endif
