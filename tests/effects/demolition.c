/* Demolition's motion against its formulas in double precision, worked values and invariants. */
#include <stdlib.h>

#include "effects/demolition/flight.h"
#include "tests/effects/rig.h"
#include "tests/effects/rotation.h"

enum { BRICKS = 192, BOX_VERTICES = 24 };

static blast_cone cone_of(vec3 source, double dx, double dz, double degrees, double magnitude)
{
    return (blast_cone){source,
                        vec3_normalize((vec3){dx, 1, dz}),
                        cos(degrees * DEGREE),
                        magnitude,
                        .falloff = 1,
                        .spin = 0.5,
                        .core = 0.5};
}

static blast_cone usual_cone(void) { return cone_of((vec3){0, 0.5, -1.5}, 0, 1, 40, 50); }

static vec3 wall_center(uint32_t brick)
{
    const uint32_t row = brick / 12;
    return (vec3){0.5 * (brick % 12 - 5.75 + 0.5 * (row % 2)), 0.125 + 0.25 * row, 0};
}

static vec3 reference(const blast_cone *cone, vec3 center, vec3 corner, double t)
{
    const vec3 away = vec3_sub(center, cone->source);
    const vec3 n = vec3_length(away) > 0 ? vec3_normalize(away) : cone->axis;
    const double rho = fmax(vec3_length(away), cone->core), c = vec3_dot(n, cone->axis);
    if (c <= cone->cos_angle)
        return vec3_add(center, corner);
    const double share = pow((c - cone->cos_angle) / (1 - cone->cos_angle), cone->falloff);
    vec3 at = vec3_add(center, vec3_scale(n, t * cone->magnitude * share / (rho * rho)));
    at.y -= 9.81 * t * t / 2;
    const vec3 turn = vec3_scale(vec3_cross(cone->axis, n), t * cone->spin * cone->magnitude / rho);
    return vec3_add(at, rotate(turn, corner));
}

static vec3 run_kernel(const rig *bench, const flight *path, vec3 corner, double time)
{
    float position[3], center[3], velocity[3], spin[3];
    const float gravity = path->launched ? 9.81F : 0;
    vec3_store(position, corner);
    vec3_store(center, path->start);
    vec3_store(velocity, path->velocity);
    vec3_store(spin, path->spin);
    const rst_attribute attributes[] = {{"position", 3, position},
                                        {"center", 3, center},
                                        {"velocity", 3, velocity},
                                        {"spin", 3, spin},
                                        {"gravity", 1, &gravity}};
    vec3 out;
    rig_run(bench, time, &(rst_mesh_desc){1, attributes, COUNT_OF(attributes)}, &out);
    return out;
}

START_TEST(worked_values_hold)
{
    static const struct {
        vec3 center;
        double dx, dz;
        vec3 velocity, spin;
        double entry;
        vec3 corner;
    } rows[] = {
        {{0, 2, 0}, 0, 0, {0, 10, 0}, {0, 0, 0}, 2.222222, {0.25, 5.898750, 0.125}},
        {{1, 2, 0},
         0,
         0,
         {2.288130, 4.576261, 0},
         {0, 0, -4},
         1.257286,
         {2.153691, 2.782538, 0.125}},
        {{1, 3, 2},
         0.5,
         1,
         {0.711352, 2.134055, 1.422703},
         {-0.952381, 0, 0.476190},
         1.029292,
         {1.563459, 3.061979, 2.751919}},
        {{3, 2, 0}, 0, 0, {0, 0, 0}, {0, 0, 0}, 0, {3.25, 2.125, 0.125}},
    };
    rig bench = rig_open("demolition", (rst_context_desc){_i, 1});
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const blast_cone cone = cone_of((vec3){0, 0, 0}, rows[i].dx, rows[i].dz, 45, 40);
        const flight path = rst_flight_launch(&cone, rows[i].center);
        assert_close(path.velocity, rows[i].velocity, 1);
        assert_close(path.spin, rows[i].spin, 1);
        ck_assert_double_eq_tol(rst_flight_splash(&path).time, rows[i].entry, 1e-6);
        assert_close(run_kernel(&bench, &path, (vec3){0.25, 0.125, 0.125}, 0.5), rows[i].corner, 1);
    }
    const flight droplet = rst_splash_droplet(&(splash){.speed = 10}, 1, 0, 0);
    assert_close(droplet.velocity, (vec3){0.294425, 3.449776, -0.480914}, 1);
    rig_close(&bench);
}
END_TEST

static void assert_wall(const rig *bench, const blast_cone *cone, double time)
{
    const rig_mesh wall = rig_export(bench, time);
    const model_vertex *box = wall.draw->mesh->desc.attributes[0].data;
    ck_assert_uint_eq(wall.count, BRICKS * BOX_VERTICES);
    for (uint32_t i = 0; i < wall.count; i++) {
        const float *own = box[i % BOX_VERTICES].position;
        const vec3 corner = {copysign(0.24, own[0]), copysign(0.118, own[1]),
                             copysign(0.125, own[2])};
        assert_close(wall.positions[i],
                     reference(cone, wall_center(i / BOX_VERTICES), corner, fmax(time, 0)), 4);
    }
    free(wall.positions);
}

START_TEST(the_wall_follows_the_reference)
{
    const struct {
        const char *settings;
        blast_cone cone;
    } cases[] = {
        {"", usual_cone()},
        {"source=1,-1,2 direction=-0.5,-2 angle=75 magnitude=90",
         cone_of((vec3){1, -1, 2}, -0.5, -2, 75, 90)},
        {"source=0.125,0.125,0 direction=0,0 angle=180 magnitude=3",
         cone_of((vec3){0.125, 0.125, 0}, 0, 0, 180, 3)},
        {"source=0,0,-1 magnitude=0 angle=30", cone_of((vec3){0, 0, -1}, 0, 0, 30, 0)},
        {"magnitude=20 falloff=0 spin=2 core=3",
         {{0, 0, -1}, {0, 1, 0}, cos(30 * DEGREE), 20, 0, 2, 3}},
        {"falloff=2.5", {{0, 0, -1}, {0, 1, 0}, cos(30 * DEGREE), 20, 2.5, 2, 3}},
    };
    static const double times[] = {1.3, 0, 3.5, -1, 0.4};
    rig bench = rig_open("demolition", (rst_context_desc){_i, 1});
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_set(&bench, cases[i].settings);
        for (size_t k = 0; k < COUNT_OF(times); k++)
            assert_wall(&bench, &cases[i].cone, times[k]);
    }
    rig_close(&bench);
}
END_TEST

/* The field whose curl is the spin: the blast without its cone or its fall with distance. */
static vec3 simple_field(const blast_cone *cone, vec3 at)
{
    const vec3 n = vec3_normalize(vec3_sub(at, cone->source));
    return vec3_scale(n, cone->magnitude * vec3_dot(n, cone->axis));
}

static vec3 curl_by_differences(const blast_cone *cone, vec3 at)
{
    const double step = 1e-5;
    vec3 curl = {0, 0, 0};
    for (int i = 0; i < 3; i++) {
        const vec3 axis = {i == 0, i == 1, i == 2}, nudge = vec3_scale(axis, step);
        const vec3 change = vec3_sub(simple_field(cone, vec3_add(at, nudge)),
                                     simple_field(cone, vec3_sub(at, nudge)));
        curl = vec3_add(curl, vec3_cross(axis, vec3_scale(change, 0.5 / step)));
    }
    return curl;
}

START_TEST(launches_keep_their_invariants)
{
    const blast_cone cone = usual_cone();
    int launched = 0;
    for (uint32_t i = 0; i < BRICKS; i++) {
        const flight path = rst_flight_launch(&cone, wall_center(i));
        if (!path.launched)
            continue;
        launched++;
        const vec3 away = vec3_sub(path.start, cone.source);
        assert_close(vec3_normalize(path.velocity), vec3_normalize(away), 1);
        assert_close(path.spin, vec3_scale(curl_by_differences(&cone, path.start), 0.5), 1);
        ck_assert_double_eq_tol(vec3_dot(path.spin, cone.axis), 0, 1e-12);
        ck_assert_double_eq_tol(vec3_dot(path.spin, away), 0, 1e-12);
        const flight farther = rst_flight_launch(&cone, vec3_add(path.start, away));
        assert_close(farther.velocity, vec3_scale(path.velocity, 0.25), 0);
        assert_close(farther.spin, vec3_scale(path.spin, 0.5), 0);
    }
    ck_assert_int_eq(launched, 96);
}
END_TEST

START_TEST(a_splash_comes_when_the_center_goes_down_through_the_water)
{
    static const struct {
        double height, rise;
        bool splashes;
    } cases[] = {{2, 5, true},      {2, -5, true},  {2, 0, true},    {-1, 6, true}, {0, 3, true},
                 {1e-6, -90, true}, {-1, 4, false}, {-1, -6, false}, {0, 0, false}, {0, -1, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const flight path = {{1, cases[i].height, 2}, {3, cases[i].rise, -1}, .launched = true};
        const splash entry = rst_flight_splash(&path);
        ck_assert_int_eq(entry.speed > 0, cases[i].splashes);
        if (!cases[i].splashes)
            continue;
        assert_close(rst_flight_position(&path, entry.time), entry.place, 0);
        ck_assert_double_eq(entry.place.y, 0);
        ck_assert_double_eq_tol(path.velocity.y - 9.81 * entry.time, -entry.speed, 1e-9);
        const double energy = path.velocity.y * path.velocity.y / 2 + 9.81 * path.start.y;
        ck_assert_double_eq_tol(entry.speed * entry.speed / 2, energy, 1e-9);
    }
}
END_TEST

static const scene_draw *find_droplets(const rig *bench, double time)
{
    const scene *frame = NULL;
    RIG_OK(bench, rst_effect_describe(bench->effect, &(effect_view){time, 16, 9, 1, EFFECT_EXPORT},
                                      &frame));
    const scene_pass *pass = &frame->passes[frame->pass_count - 1];
    for (uint32_t i = 0; i < pass->draw_count; i++)
        if (pass->draws[i].object && !pass->draws[i].main)
            return &pass->draws[i];
    return NULL;
}

START_TEST(droplets_exist_while_they_are_above_the_water)
{
    rig bench = rig_open("demolition", (rst_context_desc){.threads = 1});
    rig_set(&bench, "seed=9");
    ck_assert_ptr_null(find_droplets(&bench, 0));
    ck_assert_ptr_null(find_droplets(&bench, 4));
    const double time = 1.4;
    const rst_mesh_desc *spray = &find_droplets(&bench, time)->instances->desc;
    const blast_cone cone = usual_cone();
    uint32_t aloft = 0;
    for (uint32_t i = 0; i < BRICKS * DROPLETS_PER_SPLASH; i++) {
        const flight path = rst_flight_launch(&cone, wall_center(i / DROPLETS_PER_SPLASH));
        const splash entry = rst_flight_splash(&path);
        const flight droplet =
            rst_splash_droplet(&entry, 9, i / DROPLETS_PER_SPLASH, i % DROPLETS_PER_SPLASH);
        const vec3 expected = rst_flight_position(&droplet, time - entry.time);
        if (expected.y <= 0)
            continue;
        ck_assert_uint_lt(aloft, spray->vertex_count);
        const char *centers = spray->attributes[0].data;
        assert_close(vec3_load((const void *)(centers + spray->attributes[0].stride * aloft++)),
                     expected, 1);
    }
    ck_assert_uint_eq(spray->vertex_count, aloft);
    rig_close(&bench);
}
END_TEST

START_TEST(a_model_takes_the_place_of_each_brick)
{
    rig bench = rig_open("demolition", (rst_context_desc){0});
    rig_give_torus(&bench);
    const rig_mesh intact = rig_export(&bench, 0), flying = rig_export(&bench, 0.8);
    const uint32_t each = intact.count / BRICKS;
    const blast_cone cone = usual_cone();
    double top = 0;
    ck_assert_uint_eq(each, 24 * 8);
    for (uint32_t i = 0; i < intact.count; i++) {
        const vec3 center = wall_center(i / each), corner = vec3_sub(intact.positions[i], center);
        assert_close(flying.positions[i], reference(&cone, center, corner, 0.8), 4);
        top = fmax(top, corner.y);
    }
    ck_assert_double_eq_tol(top, 0.118, 1e-5);
    free(intact.positions);
    free(flying.positions);
    rig_close(&bench);
}
END_TEST

START_TEST(bad_parameters_are_refused)
{
    static const char *const cases[][2] = {{"angle", "0"},    {"angle", "181"}, {"magnitude", "-1"},
                                           {"falloff", "-1"}, {"core", "0"},    {"grid", "129,1"}};
    rig bench = rig_open("demolition", (rst_context_desc){.threads = 1});
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_int_ne(rst_effect_set_text(bench.effect, cases[i][0], cases[i][1]), RST_OK);
    rig_close(&bench);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("demolition");
    TCase *tests = test_case(suite, "demolition");
    test_add_per_isa(tests, worked_values_hold);
    test_add_per_isa(tests, the_wall_follows_the_reference);
    tcase_add_test(tests, launches_keep_their_invariants);
    tcase_add_test(tests, a_splash_comes_when_the_center_goes_down_through_the_water);
    tcase_add_test(tests, droplets_exist_while_they_are_above_the_water);
    tcase_add_test(tests, a_model_takes_the_place_of_each_brick);
    tcase_add_test(tests, bad_parameters_are_refused);
    return suite;
}
