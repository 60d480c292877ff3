/* Faults that other rasterizers have shipped. textures.c has those of sampling. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tests/raster/rig.h"

/* Each layer adds this. One sample too many or too few then survives the resolve. */
#define LAYER UINT32_C(0x04040404)
static const rst_draw_desc adding = {.blend = {RST_BLEND_ADD, RST_FACTOR_ONE, RST_FACTOR_ONE}};

static const uint32_t sample_counts[] = {1, 4};

/* The tests run once for each sample count, which they find by `_i`. */
static rig open_rig(int index, uint32_t width, uint32_t height)
{
    return rig_open((rst_context_desc){.threads = 2}, width, height, sample_counts[index]);
}

static void draw_layer(const rig *r, const clip_point *points, uint32_t count,
                       rst_topology topology)
{
    rst_draw_desc state = adding;
    state.topology = topology;
    rig_begin(r);
    rig_draw(r, points, count, LAYER, state);
    rig_end(r);
}

enum { WHEEL_SIDE = 128, SPOKES = 48 };

/* The hub lies on the samples' grid, and so do the spokes unless the wheel is twisted. */
static void check_wheel(const rig *r, uint64_t *dice, float radius, float direction, bool twisted)
{
    clip_point fan[SPOKES + 2] = {{.w = 1}};
    fan[0].x = (float)(test_random(dice) % 64) / (4 * WHEEL_SIDE);
    fan[0].y = (float)(test_random(dice) % 64) / (4 * WHEEL_SIDE);
    const float twist = twisted ? test_random_between(dice, 0, 1) : 0;
    const float steps = twisted ? 1 << 18 : 64; /* from the hub to the rim */
    for (int i = 0; i <= SPOKES; i++) {
        const float angle = ((float)(i % SPOKES) + twist) * direction * 2 * (float)M_PI / SPOKES;
        fan[i + 1] = (clip_point){fan[0].x + rintf(steps * cosf(angle)) / steps * radius,
                                  fan[0].y + rintf(steps * sinf(angle)) / steps * radius, 0, 1};
    }
    draw_layer(r, fan, COUNT_OF(fan), RST_TRIANGLE_FAN);
    rig_check_all(r, LAYER);
}

START_TEST(triangles_that_share_edges_blend_each_sample_once)
{
    static const float radii[] = {4, 64, 5000, 1e7F}; /* the last two are clipped */
    rig r = open_rig(_i, WHEEL_SIDE, WHEEL_SIDE);
    uint64_t dice = 1;
    for (int round = 0; round < 8; round++) {
        const float direction = round % 2 ? -1 : 1;
        for (size_t i = 0; i < COUNT_OF(radii); i++) {
            check_wheel(&r, &dice, radii[i], direction, false);
            check_wheel(&r, &dice, radii[i], direction, true);
        }
    }
    rig_close(&r);
}
END_TEST

/* The eye is one unit above the floor, and the near plane 0.1 in front of it. */
static clip_point on_floor(float x, float z, float heading)
{
    const float depth = x * sinf(heading) + z * cosf(heading);
    return (clip_point){x * cosf(heading) - z * sinf(heading), -1, depth - 0.2F, depth};
}

enum { MOST_CELLS = 40 };

static void check_floor(const rig *r, int cells, float heading)
{
    const float reach = 2000;
    const float cell = 2 * reach / (float)cells;
    const rst_rect below_horizon = {0, 0, r->width, r->height / 2 - 1};
    rst_draw_desc state = adding;
    state.topology = RST_TRIANGLE_STRIP;
    state.scissor = &below_horizon;
    rig_begin(r);
    for (int row = 0; row < cells; row++) {
        clip_point strip[2 * (MOST_CELLS + 1)];
        uint32_t count = 0;
        for (int x = 0; x <= cells; x++)
            for (int z = row; z <= row + 1; z++)
                strip[count++] =
                    on_floor((float)x * cell - reach, (float)z * cell - reach, heading);
        rig_draw(r, strip, count, LAYER, state);
    }
    rig_end(r);
    rig_check_box(r, below_horizon, LAYER, 0);
}

START_TEST(a_floor_that_passes_behind_the_camera_has_no_holes)
{
    static const int cell_counts[] = {1, 2, 7, MOST_CELLS};
    rig r = open_rig(_i, 160, 100);
    for (int turn = 0; turn < 8; turn++)
        for (size_t i = 0; i < COUNT_OF(cell_counts); i++)
            check_floor(&r, cell_counts[i], (float)turn * 0.4F);
    rig_close(&r);
}
END_TEST

START_TEST(nothing_is_drawn_where_every_w_is_negative_or_zero)
{
    rig r = open_rig(_i, 70, 70);
    uint64_t dice = 2;
    clip_point points[300];
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        points[i].w = i % 7 == 0 ? 0 : -test_random_between(&dice, 1e-3F, 3);
        points[i].x = test_random_between(&dice, -1, 1) * points[i].w;
        points[i].y = test_random_between(&dice, -1, 1) * points[i].w;
        points[i].z = i % 2 ? 0 : test_random_between(&dice, -1, 1) * points[i].w;
    }
    rig_begin(&r);
    for (rst_topology topology = RST_TRIANGLES; topology <= RST_POINTS; topology++)
        rig_draw(&r, points, COUNT_OF(points), WHITE, (rst_draw_desc){.topology = topology});
    rig_end(&r);
    rig_check_all(&r, 0);
    rig_close(&r);
}
END_TEST

START_TEST(a_quad_on_the_border_fills_every_row_and_column)
{
    static const uint32_t sizes[][2] = {{1, 1},
                                        {2, 3},
                                        {63, 65},
                                        {64, 64},
                                        {333, 211},
                                        {4097, 3},
                                        {RST_MAX_IMAGE_SIZE, 2},
                                        {1, RST_MAX_IMAGE_SIZE}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        rig r = open_rig(_i, sizes[i][0], sizes[i][1]);
        rig_begin(&r);
        rig_fill(&r, LAYER, (rst_draw_desc){0});
        rig_fill(&r, LAYER, adding);
        rig_end(&r);
        rig_check_all(&r, 2 * LAYER);
        rig_close(&r);
    }
}
END_TEST

static void check_fill(const rig *r, rst_draw_desc state, rst_rect expected)
{
    rig_begin(r);
    rig_fill(r, RED, state);
    rig_end(r);
    rig_check_box(r, expected, RED, 0);
}

START_TEST(scissor_and_viewport_count_from_the_bottom_left)
{
    enum { FAR = RST_MAX_IMAGE_SIZE };
    static const rst_rect boxes[] = {
        {0, 0, 1, 1},        {3, 5, 70, 21},  {-7, -2, 30, 67},
        {129, 60, 500, 500}, {64, 64, 64, 4}, {10, 10, 0, 9},
        {150, 0, 9, 9},      {-9, 0, 9, 9},   {5 - FAR, 7 - FAR, FAR, FAR},
        {FAR, FAR, FAR, FAR}};
    static const rst_rect too_large_for_a_viewport[] = {{INT32_MIN, 9, UINT32_MAX, UINT32_MAX},
                                                        {INT32_MAX, 0, UINT32_MAX, 9},
                                                        {INT32_MIN, INT32_MIN, 9, 9}};
    rig r = open_rig(_i, 150, 90);
    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        check_fill(&r, (rst_draw_desc){.scissor = &boxes[i]}, boxes[i]);
        check_fill(&r, (rst_draw_desc){.viewport = &boxes[i]}, boxes[i]);
    }
    for (size_t i = 0; i < COUNT_OF(too_large_for_a_viewport); i++) {
        const rst_rect box = too_large_for_a_viewport[i];
        check_fill(&r, (rst_draw_desc){.scissor = &box}, box);
    }
    rig_close(&r);
}
END_TEST

enum { UNTOUCHED = 0xa5 };

static void check_rows(const uint8_t *memory, const rst_target_desc *desc, const void *pixel,
                       size_t pixel_size)
{
    for (size_t i = 0; i < desc->stride * (desc->height + 2); i++) {
        const size_t row = i / desc->stride;
        const size_t column = i % desc->stride;
        const bool inside = row >= 1 && row <= desc->height && column < desc->width * pixel_size;
        if (memory[i] != (inside ? ((const uint8_t *)pixel)[column % pixel_size] : UNTOUCHED))
            ck_abort_msg("%ux%u, format %d: byte %zu of row %zu is %02x", desc->width, desc->height,
                         desc->format, column, row, memory[i]);
    }
}

/* The stride is odd, so most rows are not even aligned. A spare row lies at either end. */
static void check_padded_target(const rig *r, rst_target_desc desc)
{
    static const float red_floats[4] = {1, 0, 0, 1};
    const uint32_t red_bytes = desc.format == RST_FORMAT_BGRA8 ? BLUE : RED;
    const bool floats = desc.format == RST_FORMAT_RGBA32F;
    const size_t pixel_size = floats ? sizeof red_floats : sizeof red_bytes;
    desc.stride = desc.width * pixel_size + 13;
    const size_t size = desc.stride * (desc.height + 2);
    uint8_t *drawn = memset(must_allocate(1, size), UNTOUCHED, size);
    uint8_t *copied = memset(must_allocate(1, size), UNTOUCHED, size);
    desc.pixels = drawn + desc.stride;
    rst_target *target = NULL;
    CHECK_OK(r->context, rst_target_create(r->context, &desc, &target));
    CHECK_OK(r->context, rst_pass_begin(r->context, &(rst_pass_desc){.target = target,
                                                                     .color_load = RST_LOAD_KEEP}));
    rig_fill(r, RED, (rst_draw_desc){.viewport = &(rst_rect){-99, -99, 5000, 5000}});
    CHECK_OK(r->context, rst_pass_end(r->context));
    CHECK_OK(r->context, rst_target_read_color(target, copied + desc.stride, desc.stride));
    check_rows(drawn, &desc, floats ? (const void *)red_floats : &red_bytes, pixel_size);
    ck_assert(memcmp(drawn, copied, size) == 0);
    rst_target_destroy(target);
    free(drawn);
    free(copied);
}

START_TEST(nothing_is_written_outside_a_targets_rows)
{
    static const uint32_t sizes[][2] = {{1, 1}, {333, 211}, {4097, 3}, {64, 65}};
    rig r = open_rig(_i, 1, 1);
    for (rst_format format = RST_FORMAT_RGBA8; format <= RST_FORMAT_RGBA32F; format++)
        for (size_t i = 0; i < COUNT_OF(sizes); i++)
            check_padded_target(&r, (rst_target_desc){.width = sizes[i][0],
                                                      .height = sizes[i][1],
                                                      .format = format,
                                                      .samples = sample_counts[_i]});
    rig_close(&r);
}
END_TEST

static uint64_t hash_of_list(const rig *r, const clip_point *points, uint32_t primitives,
                             uint32_t corners)
{
    static const rst_topology lists[] = {[1] = RST_POINTS, [2] = RST_LINES, [3] = RST_TRIANGLES};
    draw_layer(r, points, primitives * corners, lists[corners]);
    return test_hash(TEST_HASH_START, r->pixels, sizeof *r->pixels * r->width * r->height);
}

/* Two primitives must look the same with a broken one between them. */
static void check_dropped(const rig *r, uint64_t *dice, uint32_t corners, uint32_t axis,
                          float value)
{
    clip_point all[3 * 3];
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        all[i] = (clip_point){.x = test_random_between(dice, -1, 1), .w = 1};
        all[i].y = test_random_between(dice, -1, 1);
    }
    const uint64_t expected = hash_of_list(r, all, 2, corners);
    memmove(all + 2 * corners, all + corners, corners * sizeof *all);
    clip_point *victim = &all[corners + axis % corners];
    float *const coordinates[] = {&victim->x, &victim->y, &victim->z, &victim->w};
    *coordinates[axis] = value;
    ck_assert(hash_of_list(r, all, 3, corners) == expected);
}

START_TEST(a_position_that_is_not_finite_drops_its_primitive_only)
{
    static const float broken[] = {NAN, -NAN, INFINITY, -INFINITY};
    rig r = open_rig(_i, 40, 40);
    uint64_t dice = 3;
    for (uint32_t corners = 1; corners <= 3; corners++)
        for (size_t i = 0; i < COUNT_OF(broken); i++)
            for (uint32_t axis = 0; axis < 4; axis++)
                check_dropped(&r, &dice, corners, axis, broken[i]);
    rig_close(&r);
}
END_TEST

START_TEST(homogeneous_positions_may_have_any_scale)
{
    static const float scales[] = {1e-29F, 1e-10F, 1e10F, 1e31F, 1e37F};
    rig r = open_rig(_i, 64, 32);
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        const float s = scales[i];
        const clip_point left_half[] = {{-s, -s, 0, s}, {0, -s, 0, s}, {-s, s, 0, s}, {0, s, 0, s}};
        rig_begin(&r);
        rig_draw(&r, left_half, 4, GREEN, (rst_draw_desc){.topology = RST_TRIANGLE_STRIP});
        rig_end(&r);
        rig_check_box(&r, (rst_rect){0, 0, 32, 32}, GREEN, 0);
    }
    rig_close(&r);
}
END_TEST

START_TEST(an_index_past_the_mesh_is_an_error)
{
    rig r = open_rig(0, 8, 8);
    const rst_attribute position = {"position", 4, whole_viewport};
    rst_mesh_desc meshes[] = {{.indices = (const uint32_t[]){0, 1, 4}},
                              {.indices = (const uint32_t[]){0, 1, UINT16_MAX}},
                              {.indices = (const uint32_t[]){0, 1, UINT32_MAX - 1}},
                              {.indices = (const uint32_t[]){0, 1, 0x80000000}},
                              {.indices16 = (const uint16_t[]){0, 1, 4}},
                              {.indices16 = (const uint16_t[]){0, 1, UINT16_MAX - 1}}};
    rst_mesh *kept = rig_mesh(&r, whole_viewport, 4);
    for (size_t i = 0; i < COUNT_OF(meshes); i++) {
        meshes[i].vertex_count = COUNT_OF(whole_viewport);
        meshes[i].attributes = &position;
        meshes[i].attribute_count = 1;
        meshes[i].index_count = 3;
        rst_mesh *mesh = kept;
        CHECK_REFUSED(r.context, rst_mesh_create(r.context, &meshes[i], &mesh), RST_ERROR_ARGUMENT,
                      "indices[2]");
        ck_assert_ptr_null(mesh);
        CHECK_REFUSED(r.context, rst_mesh_update(kept, &meshes[i]), RST_ERROR_ARGUMENT,
                      "only 4 vertices");
    }
    const rst_material_uniforms red = plain_uniforms(RED);
    rig_begin(&r);
    CHECK_OK(r.context, rst_draw(r.context, &(rst_draw_desc){.program = r.flat,
                                                             .uniforms = &red,
                                                             .topology = RST_TRIANGLE_STRIP,
                                                             .mesh = kept}));
    rig_end(&r);
    rig_check_all(&r, RED);
    rig_close(&r);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("classic faults");
    TCase *tests = test_case(suite, "faults");
    const TTest *const per_sample_count[] = {triangles_that_share_edges_blend_each_sample_once,
                                             a_floor_that_passes_behind_the_camera_has_no_holes,
                                             nothing_is_drawn_where_every_w_is_negative_or_zero,
                                             a_quad_on_the_border_fills_every_row_and_column,
                                             scissor_and_viewport_count_from_the_bottom_left,
                                             nothing_is_written_outside_a_targets_rows,
                                             a_position_that_is_not_finite_drops_its_primitive_only,
                                             homogeneous_positions_may_have_any_scale};
    for (size_t i = 0; i < COUNT_OF(per_sample_count); i++)
        tcase_add_loop_test(tests, per_sample_count[i], 0, COUNT_OF(sample_counts));
    tcase_add_test(tests, an_index_past_the_mesh_is_an_error);
    return suite;
}
