/* Derivatives and maths over whole arrays, for kernels in plain C. */
#include "raster/pipeline.h"
#include "simd/maths.h"

/* One quad a lane. Each row of a quad has its own x derivative, and each column its own y. */
void rst_derivatives(uint32_t count, const float *value, float *ddx, float *ddy)
{
    for (uint32_t i = 0; i < padded(count); i += 4 * LANES) {
        const vf32x4 quad = vf_load4(value + i, 4);
        const vf32 bottom = vf_sub(quad.y, quad.x);
        const vf32 top = vf_sub(quad.w, quad.z);
        const vf32 left = vf_sub(quad.z, quad.x);
        const vf32 right = vf_sub(quad.w, quad.y);
        vf_store4(ddx + i, 4, (vf32x4){bottom, bottom, top, top});
        vf_store4(ddy + i, 4, (vf32x4){left, right, left, right});
    }
}

void rst_apply_math(uint32_t count, rst_math function, const float *a, const float *b,
                    float *result)
{
    for (uint32_t i = 0; i < padded(count); i += LANES) {
        const vf32 x = vf_load(a + i);
        switch (function) {
        case RST_MATH_SIN: vf_store(result + i, vf_sin(x)); break;
        case RST_MATH_COS: vf_store(result + i, vf_cos(x)); break;
        case RST_MATH_EXP: vf_store(result + i, vf_exp(x)); break;
        case RST_MATH_LOG: vf_store(result + i, vf_log(x)); break;
        case RST_MATH_POW: vf_store(result + i, vf_pow(x, vf_load(b + i))); break;
        case RST_MATH_ATAN2: vf_store(result + i, vf_atan2(x, vf_load(b + i))); break;
        }
    }
}
