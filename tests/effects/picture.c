/* Reducing a picture, against the mean over each new pixel's area in double precision. */
#include <math.h>
#include <stdlib.h>

#include "tests/effects/rig.h"

/* The length that old pixel `i` shares with the span from `start` to `start + length`. */
static double overlap(uint32_t i, double start, double length)
{
    return fmax(fmin(i + 1, start + length) - fmax(i, start), 0);
}

static double mean_over(const effect_picture *picture, const rst_texture_desc *reduced, uint32_t x,
                        uint32_t y, int channel)
{
    const double width = (double)picture->width / reduced->width;
    const double height = (double)picture->height / reduced->height;
    double sum = 0;
    for (uint32_t v = (uint32_t)(y * height); v < fmin((y + 1) * height, picture->height); v++)
        for (uint32_t u = (uint32_t)(x * width); u < fmin((x + 1) * width, picture->width); u++)
            sum += overlap(u, x * width, width) * overlap(v, y * height, height) *
                   picture->pixels[4 * ((size_t)v * picture->width + u) + channel];
    return sum / (width * height);
}

static double worst_error(const effect_picture *picture, const rst_texture_desc *reduced)
{
    const uint8_t *byte = reduced->pixels;
    double worst = 0;
    for (uint32_t y = 0; y < reduced->height; y++)
        for (uint32_t x = 0; x < reduced->width; x++)
            for (int channel = 0; channel < 4; channel++)
                worst = fmax(worst, fabs(*byte++ - mean_over(picture, reduced, x, y, channel)));
    return worst;
}

static const struct {
    uint32_t width, height;
    double shown; /* pixels along the longer side */
} cases[] = {
    {64, 48, 30}, {1031, 17, 300}, {17, 1031, 100}, {700, 700, 1}, {16384, 1, 2}, {1, 16384, 5000},
};

START_TEST(a_reduced_pixel_is_the_rounded_mean_of_its_area)
{
    const size_t size = 4 * (size_t)cases[_i].width * cases[_i].height;
    uint8_t *noise = malloc(size);
    uint64_t state = 3;
    for (size_t i = 0; i < size; i++)
        noise[i] = (uint8_t)test_random(&state);
    rig bench = rig_open("foam", (rst_context_desc){0});
    const rst_picture_desc desc = {cases[_i].width, cases[_i].height, noise};
    effect_picture picture = {0};
    scene_texture texture = {0};
    RIG_OK(&bench, rst_picture_copy(bench.context, &desc, &picture));
    RIG_OK(&bench, rst_picture_fit(bench.context, &picture, cases[_i].shown, &texture));

    const double side = fmax(texture.desc.width, texture.desc.height);
    ck_assert(side >= cases[_i].shown && side < 2 * cases[_i].shown);
    ck_assert_double_le(worst_error(&picture, &texture.desc), 0.5 + 1e-6);
    rst_picture_release(bench.context, &picture);
    rig_close(&bench);
    free(noise);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("picture");
    TCase *tests = test_case(suite, "picture");
    tcase_add_loop_test(tests, a_reduced_pixel_is_the_rounded_mean_of_its_area, 0, COUNT_OF(cases));
    return suite;
}
