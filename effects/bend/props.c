#include "effects/bend/props.h"

#include "simd/maths64.h"

/* A point on a blade that arches towards +y. It is darker near the root, in the shade. */
static prop_point blade_point(double height, double across)
{
    const double length = 0.48, arch = 0.19;
    return (prop_point){.position = {across, arch * height * height * height, length * height},
                        .normal = {12 * across, -1, 0.3 + 1.4 * height},
                        .color = vec3_mix((vec3){0.14, 0.24, 0.24}, (vec3){1, 1, 1}, height),
                        .u = 0.5 + 20 * across,
                        .v = height};
}

/* One strip from the root to the tip. Its corners alternate between the edges, which bends both
 * edges with few triangles. */
void rst_add_blade(prop *shape)
{
    static const double strip[][2] = {{0, 0}, {0.5, 0.024}, {0.68, -0.02}, {1, 0}};
    for (uint32_t i = 0; i < COUNT_OF(strip); i++) {
        const uint32_t last = rst_prop_add_vertex(shape, blade_point(strip[i][0], strip[i][1]));
        if (i >= 2)
            rst_prop_add_triangle(shape, last - 2 + i % 2, last - 1 - i % 2, last);
    }
}

/* Only the head: among the grass, a stem would not be seen. */
void rst_add_flower(prop *shape)
{
    enum { CORNERS = 12 };
    const vec3 heart = {0, 0.04, 0.5}, facing = {0, 0.4, 1};
    const uint32_t middle =
        rst_prop_add_vertex(shape, (prop_point){heart, facing, {1, 0.72, 0.1}, 0, 0});
    for (uint32_t i = 0; i < CORNERS; i++) {
        const double reach = i % 2 ? 0.028 : 0.048, bearing = TURN * i / CORNERS;
        const vec3 out = {rst_cos(bearing), rst_sin(bearing), 0.3 - 0.4 * rst_sin(bearing)};
        rst_prop_add_vertex(
            shape, (prop_point){vec3_add(heart, vec3_scale(out, reach)), facing, {1, 1, 1}, 0, 0});
        rst_prop_add_triangle(shape, middle, middle + 1 + i, middle + 1 + (i + 1) % CORNERS);
    }
}

enum { BALL_PANELS = 6 };

static prop_point panel_point(const void *user, double s, double t)
{
    static const vec3 colors[BALL_PANELS] = {{0.95, 0.16, 0.14}, {0.98, 0.96, 0.92},
                                             {0.1, 0.42, 0.92},  {0.98, 0.96, 0.92},
                                             {1, 0.7, 0.08},     {0.98, 0.96, 0.92}};
    const int panel = *(const int *)user;
    const double around = TURN * (panel + s) / BALL_PANELS, width = rst_sin(RST_PI * t);
    const vec3 out = {width * rst_cos(around), width * rst_sin(around), -rst_cos(RST_PI * t)};
    return (prop_point){out, out, colors[panel], 0, 0};
}

void rst_add_ball(prop *shape)
{
    for (int panel = 0; panel < BALL_PANELS; panel++)
        rst_prop_add_surface(shape, 10, 30, panel_point, &panel);
}
