/* Demolition's water, in pixels: the reflection, and the fading of what has sunk. */
#include <math.h>

#include "effects/demolition/flight.h"
#include "effects/demolition/programs.h"
#include "tests/effects/rig.h"

enum { WIDTH = 320, HEIGHT = 180 };

static const vec3 water = {0.1, 0.3, 0.45};

/* Normalised device coordinates. */
static vec3 project(const mat4 *matrix, vec3 point)
{
    double clip[4];
    for (int row = 0; row < 4; row++) {
        const float *m = matrix->m + row;
        clip[row] = vec3_dot((vec3){m[0], m[4], m[8]}, point) + m[12];
    }
    return vec3_scale((vec3){clip[0], clip[1], clip[2]}, 1 / clip[3]);
}

START_TEST(the_mirror_image_lands_where_the_water_shows_it)
{
    const orbit path = {
        .elevation = atan2(4, 10), .distance = sqrt(116), .slope_y = 0.5, .near = 1, .far = 99};
    const camera lens = rst_camera_orbit(&path, 1.5);
    const mat4 mirror = rst_camera_mirror(&lens);
    assert_close(lens.eye, (vec3){0, 4, 10}, 1);
    const vec3 image = project(&mirror, (vec3){1, 2, 0});
    const vec3 on_water = project(&lens.view_projection, (vec3){0.666667, 0, 3.333333});
    assert_close(image, (vec3){on_water.x, on_water.y, image.z}, 1);

    ck_assert(fabs(image.z) < 1);
    ck_assert(project(&mirror, (vec3){1.5, 5, -5}).z > image.z); /* behind it, on the same ray */
    ck_assert_double_eq_tol(project(&mirror, (vec3){3, 0, -2}).z, -1, 1e-6);
    ck_assert(project(&mirror, (vec3){3, -0.01, -2}).z < -1);
}
END_TEST

/* Still water under no sky, seen steeply enough that it reflects no more than it should. */
static rig open_lake(const char *settings)
{
    rig bench = rig_open("demolition", (rst_context_desc){0});
    rig_resize(&bench, WIDTH, HEIGHT, 4);
    rig_set(&bench, "ripple=0 background=transparent azimuth=0 elevation=20");
    rig_set(&bench, settings);
    static const float square[] = {-2, -1, 0, 2, -1, 0, 2, 1, 0, -2, -1, 0, 2, 1, 0, -2, 1, 0};
    const rst_model_desc plain_brick = {6, square};
    RIG_OK(&bench, rst_effect_set_model(bench.effect, &plain_brick));
    return bench;
}

static vec3 color_at(const rig *bench, double time, vec3 point)
{
    rig_draw(bench, time);
    const demolition_uniforms *view =
        rst_scene_main_draw(rst_effect_scene(bench->effect))->uniforms;
    const vec3 at = project(&view->modelViewProjection, point);
    ck_assert(fabs(at.x) < 1 && fabs(at.y) < 1);
    const uint8_t *pixel =
        rig_pixel(bench, (uint32_t)((1 + at.x) * WIDTH / 2), (uint32_t)((1 - at.y) * HEIGHT / 2));
    return vec3_scale((vec3){pixel[0], pixel[1], pixel[2]}, 1.0 / 255);
}

static void assert_color(vec3 found, vec3 expected)
{
    ck_assert_msg(vec3_length(vec3_sub(found, expected)) < 3.0 / 255,
                  "found (%g, %g, %g), expected (%g, %g, %g)", found.x, found.y, found.z,
                  expected.x, expected.y, expected.z);
}

START_TEST(the_reflection_is_blended_once_and_lit_like_the_original)
{
    rig bench = open_lake("");
    const vec3 brick = color_at(&bench, 0, (vec3){0.125, 1.125, 0});
    ck_assert(vec3_length(vec3_sub(brick, water)) > 0.3);
    assert_color(color_at(&bench, 0, (vec3){0.125, -1.125, 0}), vec3_mix(water, brick, 0.35));
    assert_color(color_at(&bench, 0, (vec3){4, 0, 3}), water);
    rig_close(&bench);
}
END_TEST

/* One brick, which drops straight down. */
START_TEST(a_sunken_brick_fades_with_depth_and_has_no_reflection)
{
    rig bench = open_lake("grid=1,1 magnitude=0 angle=180");
    const vec3 start = {-0.125, 0.125, 0}, dry = color_at(&bench, 0, start);
    static const double depths[] = {0.7, 1.4, 2.5};
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        const double depth = depths[i], time = sqrt(2 * (start.y + depth) / GRAVITY);
        assert_color(color_at(&bench, time, (vec3){start.x, -depth, 0}),
                     vec3_mix(dry, water, fmin(1, 0.4 + 0.3 * depth)));
        assert_color(color_at(&bench, time, (vec3){start.x, 0.7, 0}), water);
    }
    rig_close(&bench);
}
END_TEST

START_TEST(an_eye_under_water_sees_no_reflection)
{
    rig bench = open_lake("elevation=-10 zoom=1");
    assert_color(color_at(&bench, 0, (vec3){0.125, -3.125, 0}), water);
    rig_close(&bench);
}
END_TEST

START_TEST(scrubbing_equals_playing)
{
    rig bench = rig_open("demolition", (rst_context_desc){0});
    uint64_t played[8];
    for (int i = 0; i < 8; i++) {
        played[i] = rig_draw(&bench, 0.4 * i);
        ck_assert(i == 0 || played[i] != played[i - 1]);
    }
    rig_draw(&bench, 1e300);
    for (int i = 7; i >= 0; i--)
        ck_assert(rig_draw(&bench, 0.4 * i) == played[i]);
    rig_close(&bench);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("lake");
    TCase *tests = test_case(suite, "lake");
    tcase_add_test(tests, the_mirror_image_lands_where_the_water_shows_it);
    tcase_add_test(tests, the_reflection_is_blended_once_and_lit_like_the_original);
    tcase_add_test(tests, a_sunken_brick_fades_with_depth_and_has_no_reflection);
    tcase_add_test(tests, an_eye_under_water_sees_no_reflection);
    tcase_add_test(tests, scrubbing_equals_playing);
    return suite;
}
