#include "effects/demolition/flight.h"

#include "effects/random.h"
#include "simd/maths64.h"

flight rst_flight_launch(const blast_cone *cone, vec3 center)
{
    const vec3 offset = vec3_sub(center, cone->source);
    const double distance = vec3_length(offset);
    const vec3 outward = distance > 1e-100 ? vec3_normalize(offset) : cone->axis;
    const double cosine = real_min(vec3_dot(outward, cone->axis), 1);
    if (cosine <= cone->cos_angle)
        return (flight){.start = center};

    const double reach = real_max(distance, cone->core);
    const double share = rst_pow((cosine - cone->cos_angle) / (1 - cone->cos_angle), cone->falloff);
    /* The curl of the simpler field magnitude * cosine * outward. */
    const vec3 curl = vec3_scale(vec3_cross(cone->axis, outward), cone->magnitude / reach);
    return (flight){.start = center,
                    .velocity = vec3_scale(outward, cone->magnitude * share / (reach * reach)),
                    .spin = vec3_scale(curl, cone->spin),
                    .launched = true};
}

vec3 rst_flight_position(const flight *path, double time)
{
    const vec3 drop = {0, GRAVITY * time * time / 2, 0};
    return vec3_sub(vec3_add(path->start, vec3_scale(path->velocity, time)), drop);
}

splash rst_flight_splash(const flight *path)
{
    const double rise = path->velocity.y, height = path->start.y;
    const double square = rise * rise + 2 * GRAVITY * height;
    if (!path->launched || square <= 0)
        return (splash){0};

    /* The later root, in whichever form does not cancel. */
    const double speed = rst_sqrt(square);
    const double time = rise >= 0 ? (rise + speed) / GRAVITY : 2 * height / (speed - rise);
    if (time <= 0)
        return (splash){0};
    const vec3 place = rst_flight_position(path, time);
    return (splash){{place.x, 0, place.z}, time, speed};
}

flight rst_splash_droplet(const splash *entry, uint32_t seed, uint32_t brick, uint32_t droplet)
{
    const double bearing = TURN * random_unit(seed, brick, 3 * droplet);
    const double spread = 0.15 * random_unit(seed, brick, 3 * droplet + 1);
    const double rise = 0.2 + 0.3 * random_unit(seed, brick, 3 * droplet + 2);
    const vec3 toss = {spread * rst_cos(bearing), rise, spread * rst_sin(bearing)};
    return (flight){
        .start = entry->place, .velocity = vec3_scale(toss, entry->speed), .launched = true};
}
