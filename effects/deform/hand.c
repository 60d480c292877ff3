#include "effects/deform/hand.h"

#include "effects/random.h"
#include "simd/maths64.h"

/* Seconds. A tug is a pull and then the spring, whose last swings overlap the move to the next. */
static const double pull_time = 1.05, spring_time = 1.45, move_time = 0.4;

double rst_deform_spring(double seconds)
{
    const double swings_per_second = 2.6;
    const double left = 1 - seconds / spring_time;
    if (seconds < 0 || left <= 0)
        return 0;
    return left * left * left * rst_cos(TURN * swings_per_second * seconds);
}

static vec3 polar(double radius, double angle)
{
    return (vec3){radius * rst_cos(angle), radius * rst_sin(angle), 0};
}

/* Steps of the golden angle keep grabs well apart. */
static double bearing(uint32_t seed, uint32_t grab)
{
    return TURN * (0.1 + 0.381966 * grab + 0.15 * random_unit(seed, grab, 0));
}

static vec3 spot(uint32_t seed, uint32_t grab)
{
    return polar(0.25 + 0.5 * random_unit(seed, grab, 1), bearing(seed, grab));
}

tug rst_deform_tug(uint32_t seed, double time)
{
    const double tugs = real_clamp(time / TUG_SECONDS, 0, UINT32_MAX - 1);
    const uint32_t grab = (uint32_t)tugs;
    const double age = (tugs - grab) * TUG_SECONDS;

    /* The hand pulls outwards along an arc. */
    const double pulled = real_smooth_step(0, pull_time, age), sweep = grab % 2 ? 1.3 : -1.3;
    const double strength = age < pull_time ? pulled : rst_deform_spring(age - pull_time);
    const double moved = real_smooth_step(0, 1, 1 - (TUG_SECONDS - age) / move_time);
    return (tug){
        .center = vec3_mix(spot(seed, grab), spot(seed, grab + 1), moved),
        .force = polar(strength, bearing(seed, grab) + sweep * (pulled - 0.7)),
    };
}
