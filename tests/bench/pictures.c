/* Every scene and every demo, drawn small by our kernels, by our GLSL and by llvmpipe. */
#include "tests/support/peer.h"

#include <stdlib.h>
#include <string.h>

static const options chosen = {COMMAND_FRAMES, .programs = {true, true}, .width = 400,
                               .height = 225, .detail = 0.02};
static job_list list;

/* Two blank pictures would agree too. */
static bool shows_something(const io_picture *picture)
{
    size_t edges = 0;
    for (size_t i = 1; i < io_picture_area(picture); i++)
        edges += memcmp(picture->pixels + 4 * i, picture->pixels + 4 * (i - 1), 4) != 0;
    return edges > io_picture_area(picture) / 50;
}

static void check_workload(rst_context *context, const workload *load, const char *name)
{
    io_picture expected = draw_with_peer(load);
    renderer ours[PROGRAM_KINDS] = {0};

    ck_assert_msg(shows_something(&expected), "%s is nearly blank", name);
    for (program_kind program = 0; program < PROGRAM_KINDS; program++) {
        if (!workload_wants(load, &chosen, program))
            continue;
        draw_with_rastrum(&ours[program], context, load, program);
        const double off = share_off(&ours[program].picture, &expected, PEER_TOLERANCE);
        ck_assert_msg(off < PEER_MAX_SHARE_OFF, "%s (%s): %.2f%% of the pixels are not llvmpipe's",
                      name, program_names[program], 100 * off);
    }
    if (scene_has_kernels(load->frame)) {
        const double off = share_off(&ours[PROGRAM_NATIVE].picture, &ours[PROGRAM_GLSL].picture, 2);
        ck_assert_msg(off < 0.001, "%s: kernels and GLSL differ in %.2f%% of the pixels", name,
                      100 * off);
    }
    for (program_kind program = 0; program < PROGRAM_KINDS; program++)
        renderer_close(&ours[program]);
    io_picture_free(&expected);
}

START_TEST(all_three_draw_the_same_picture)
{
    const job *task = &list.jobs[_i];
    io_error error;
    rst_context *context = NULL;
    workload load;
    ck_assert_int_eq(rst_context_create(&(rst_context_desc){0}, &context), RST_OK);
    ck_assert_msg(workload_open(&load, context, task, &chosen, &error), "%s", error.message);
    check_workload(context, &load, task->name);
    workload_close(&load);
    rst_context_destroy(context);
}
END_TEST

Suite *test_suite(void)
{
    open_peer_or_skip();
    io_error error;
    if (!jobs_choose(&chosen, &list, &error))
        exit(EXIT_FAILURE);
    Suite *suite = suite_create("pictures beside llvmpipe");
    TCase *tests = test_case(suite, "pictures");
    for (int i = 0; i < (int)list.count; i++)
        if (list.jobs[i].measure == measure_frames)
            tcase_add_loop_test(tests, all_three_draw_the_same_picture, i, i + 1);
    return suite;
}
