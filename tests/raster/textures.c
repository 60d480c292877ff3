/* Every kind of lookup in every kind of texture, against the reference sampler. */
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tests/raster/probe.h"
#include "tests/raster/reference/reference.h"
#include "tests/raster/reference/sampler.h"

enum { QUERIES = 180, FORMATS = RST_FORMAT_RGBA32F + 1 };

static const int32_t sizes[][2] = {{16, 8}, {1, 1}, {7, 5}, {1, 9}, {33, 2}, {150, 37}};
enum { SPECIMENS = FORMATS * COUNT_OF(sizes) };

/* A texture of noise, and the same for the reference. */
typedef struct specimen {
    rst_context *context;
    rst_format format;
    rst_texture *texture;
    pyramid pyramid;
} specimen;

static void check_answer(answer got, texel expected, double slack, const char *what,
                         uint32_t number)
{
    for (int c = 0; c < 4; c++)
        if (!(fabs(got.rgba[c] - expected.rgba[c]) <= slack))
            ck_abort_msg("%s %u: channel %d is %.7f; expected %.7f", what, number, c, got.rgba[c],
                         expected.rgba[c]);
}

/* Stores one channel of a pixel, and returns what it stands for. */
static double store_channel(void *pixels, rst_format format, size_t pixel, int c, uint8_t byte)
{
    if (format == RST_FORMAT_RGBA32F)
        return ((float *)pixels)[4 * pixel + c] = (float)byte / 128 - 0.5F;
    ((uint8_t *)pixels)[4 * pixel + (format == RST_FORMAT_BGRA8 && c < 3 ? 2 - c : c)] = byte;
    return format == RST_FORMAT_SRGBA8 && c < 3 ? srgb_to_linear(byte / 255.0) : byte / 255.0;
}

/* The pixels start with their top row, and the level's texels with the bottom one. */
static void *make_noise(rst_format format, const level *l, uint64_t *dice)
{
    const size_t width = (size_t)l->size[0];
    const size_t height = (size_t)l->size[1];
    void *pixels = must_allocate(width * height, sizeof(float[4]));
    for (size_t row = 0; row < height; row++) {
        texel *texels = &l->texels[(height - 1 - row) * width];
        for (size_t x = 0; x < width; x++)
            for (int c = 0; c < 4; c++)
                texels[x].rgba[c] =
                    store_channel(pixels, format, row * width + x, c, (uint8_t)test_random(dice));
    }
    return pixels;
}

/* A level must be the one above, filtered at its own texels' centres, to within the format's
 * rounding. The reference then adopts it as fetched, so that lookups can be compared exactly. */
static void check_level(specimen *s, int32_t number)
{
    const level *l = &s->pyramid.levels[number];
    const uint32_t count = (uint32_t)(l->size[0] * l->size[1]);
    query *queries = must_allocate(count, sizeof *queries);
    for (int32_t y = 0; y < l->size[1]; y++)
        for (int32_t x = 0; x < l->size[0]; x++)
            queries[y * l->size[0] + x] = (query){{(float)x, (float)y}, (float)number};
    const probe fetch = {.sampler.texture = s->texture, .mode = RST_LOOKUP_TEXEL};
    answer *got = probe_vertices(s->context, &fetch, queries, count);
    const double rounding = s->pyramid.in_bytes              ? 0.5 / 255
                            : s->format == RST_FORMAT_SRGBA8 ? 1.15 / 255
                                                             : 0;
    for (uint32_t i = 0; i < count; i++) {
        const double at[2] = {(queries[i].at[0] + 0.5) / l->size[0],
                              (queries[i].at[1] + 0.5) / l->size[1]};
        if (number == 0)
            check_answer(got[i], l->texels[i], FLT_EPSILON, "texel", i);
        else
            check_answer(
                got[i],
                reference_filter(l - 1, false, RST_FILTER_LINEAR, &fetch.sampler, at, fetch.offset),
                rounding + 5e-5, "mipmap texel", i);
        for (int c = 0; c < 4; c++)
            l->texels[i].rgba[c] = got[i].rgba[c];
    }
    free(queries);
    free(got);
}

static specimen open_specimen(rst_isa isa, uint32_t number, bool mipmaps)
{
    specimen s = {.format = number % FORMATS};
    pyramid *p = &s.pyramid;
    p->in_bytes = s.format == RST_FORMAT_RGBA8 || s.format == RST_FORMAT_BGRA8;
    const int32_t *size = sizes[number / FORMATS];
    for (int32_t i = 0; i == 0 || (mipmaps && (size[0] | size[1]) >> i); i++) {
        level *l = &p->levels[p->level_count++];
        *l = (level){{size[0] >> i ? size[0] >> i : 1, size[1] >> i ? size[1] >> i : 1}};
        l->texels = must_allocate((size_t)l->size[0] * l->size[1], sizeof(texel));
    }
    void *pixels = make_noise(s.format, p->levels, &(uint64_t){number});
    ck_assert_int_eq(rst_context_create(&(rst_context_desc){.isa = isa, .threads = 1}, &s.context),
                     RST_OK);
    const rst_texture_desc desc = {.width = size[0],
                                   .height = size[1],
                                   .format = s.format,
                                   .mipmaps = mipmaps,
                                   .pixels = pixels};
    CHECK_OK(s.context, rst_texture_create(s.context, &desc, &s.texture));
    free(pixels);
    for (int32_t i = 0; i < p->level_count; i++)
        check_level(&s, i);
    return s;
}

static void close_specimen(specimen *s)
{
    for (int32_t i = 0; i < s->pyramid.level_count; i++)
        free(s->pyramid.levels[i].texels);
    rst_context_destroy(s->context);
}

/* ---- Filtered lookups ---- */

static probe random_probe(const specimen *s, uint64_t *dice)
{
    probe p = {.sampler.texture = s->texture};
    p.sampler.min_filter = test_random(dice) % 2;
    p.sampler.mag_filter = test_random(dice) % 2;
    p.sampler.mip_filter = test_random(dice) % 3;
    p.sampler.wrap_u = test_random(dice) % 3;
    p.sampler.wrap_v = test_random(dice) % 3;
    p.mode = test_random(dice) % RST_LOOKUP_TEXEL;
    p.without_lod = p.mode != RST_LOOKUP_LOD && test_random(dice) % 2;
    p.packed = test_random(dice) % 4 == 0;
    for (int axis = 0; axis < 2; axis++)
        p.offset[axis] = test_random(dice) % 4 ? 0 : (int32_t)(test_random(dice) % 16) - 8;
    return p;
}

/* With `spread` 0, all quads are at one level of detail, which has short cuts. */
static void random_queries(uint64_t *dice, const level *base, float spread, query queries[QUERIES])
{
    const float middle = (float)(test_random(dice) % 14) / 2 - 2;
    for (query *quad = queries; quad < queries + QUERIES; quad += 4) {
        const float step = exp2f(middle + test_random_between(dice, -spread, spread));
        const float bias = rintf(256 * test_random_between(dice, -spread, spread)) / 256;
        const float turn = spread * test_random_between(dice, 0, 3);
        const float across = step / (float)base->size[0];
        const float up = step / (float)base->size[1];
        query q = {{test_random_between(dice, -2.5F, 2.5F)},
                   bias + 1,
                   {across * cosf(turn), up * sinf(turn), across * sinf(2 * turn),
                    up * cosf(2 * turn) / 2}};
        q.at[1] = test_random_between(dice, -2.5F, 2.5F);
        for (int i = 0; i < 4; i++) {
            quad[i] = q;
            for (int axis = 0; axis < 2; axis++)
                quad[i].at[axis] +=
                    (i & 1 ? q.gradient[axis] : 0) + (i & 2 ? q.gradient[2 + axis] : 0);
        }
    }
}

static double true_lod(const probe *p, const level *base, const query *quad, bool has_quads)
{
    const double bias = p->without_lod || p->mode == RST_LOOKUP_GRADIENT ? 0 : quad->lod;
    if (p->mode == RST_LOOKUP_LOD || (p->mode == RST_LOOKUP_AUTO && !has_quads))
        return bias;
    double longer = 0;
    for (int direction = 0; direction < 2; direction++) {
        double texels[2];
        for (int axis = 0; axis < 2; axis++)
            texels[axis] =
                (double)base->size[axis] * (p->mode == RST_LOOKUP_GRADIENT
                                                ? quad->gradient[2 * direction + axis]
                                                : quad[1 + direction].at[axis] - quad->at[axis]);
        longer = fmax(longer, hypot(texels[0], texels[1]));
    }
    return log2(longer) + bias;
}

static bool matches(const specimen *s, const probe *p, answer got, texel expected)
{
    const double slack = s->pyramid.in_bytes ? FLT_EPSILON : 2e-4 + (p->packed ? 0.5 / 255 : 0);
    bool same = true;
    for (int c = 0; c < 4; c++) {
        const double value = p->packed ? fmin(fmax(expected.rgba[c], 0), 1) : expected.rgba[c];
        same &= fabs(got.rgba[c] - value) <= slack;
    }
    return same;
}

/* Rastrum holds the level of detail in 256ths, after an error of up to 0.001. Its coordinates may
 * be a few roundings off, which matters where one falls between two texels or two weights. An
 * answer must be the reference's for one of those neighbouring inputs. */
static bool is_explained(const specimen *s, const probe *p, const query *q, double lod, answer got)
{
    static const double nudges[] = {0, -1, 1};
    for (size_t l = 0; l < COUNT_OF(nudges); l++) {
        const double held_lod = rint(256 * (lod + nudges[l] * 1e-3)) / 256;
        for (size_t v = 0; v < COUNT_OF(nudges); v++) {
            for (size_t u = 0; u < COUNT_OF(nudges); u++) {
                const double at[2] = {q->at[0] + nudges[u] * 1e-6, q->at[1] + nudges[v] * 1e-6};
                if (matches(s, p, got,
                            reference_sample(&s->pyramid, &p->sampler, at, p->offset, held_lod)))
                    return true;
            }
        }
    }
    return false;
}

/* Returns a hash of the answers. */
static uint64_t check_random_lookups(const specimen *s, uint64_t *dice)
{
    const probe p = random_probe(s, dice);
    const bool has_quads = test_random(dice) % 3;
    query queries[QUERIES];
    random_queries(dice, s->pyramid.levels, test_random(dice) % 3 ? 3 : 0, queries);
    answer *got = (has_quads ? probe_fragments : probe_vertices)(s->context, &p, queries, QUERIES);
    uint32_t misses = 0;
    for (uint32_t i = 0; i < QUERIES; i++)
        misses +=
            !is_explained(s, &p, &queries[i],
                          true_lod(&p, s->pyramid.levels, &queries[i & ~3U], has_quads), got[i]);
    ck_assert_msg(
        misses == 0,
        "format %d, %dx%d, filters %d %d %d, wraps %d %d, mode %d, offset %d %d: %u are wrong",
        s->format, s->pyramid.levels->size[0], s->pyramid.levels->size[1], p.sampler.min_filter,
        p.sampler.mag_filter, p.sampler.mip_filter, p.sampler.wrap_u, p.sampler.wrap_v, p.mode,
        p.offset[0], p.offset[1], misses);
    const uint64_t hash = test_hash(TEST_HASH_START, got, QUERIES * sizeof *got);
    free(got);
    return hash;
}

START_TEST(lookups_follow_the_reference_with_the_same_bits_everywhere)
{
    uint64_t expected = 0;
    FOR_EACH_ISA (isa) {
        uint64_t dice = (uint64_t)_i;
        uint64_t hash = 0;
        for (int mipmaps = 0; mipmaps < 2; mipmaps++) {
            specimen s = open_specimen(isa, (uint32_t)_i, mipmaps);
            for (int round = 0; round < (mipmaps ? 50 : 15); round++)
                hash += check_random_lookups(&s, &dice);
            close_specimen(&s);
        }
        expected = isa == RST_ISA_SCALAR ? hash : expected;
        ck_assert_msg(hash == expected, "%s differs from scalar", rst_isa_name(isa));
    }
}
END_TEST

/* ---- Edges ---- */

START_TEST(wild_coordinates_read_within_the_texture_and_alike_everywhere)
{
    static const float wild[] = {NAN,   INFINITY,        -INFINITY, FLT_MAX, -FLT_MAX, 3e9F,
                                 -3e9F, 16777217.0F / 3, -1e-30F,   1e-40F,  -0.0F,    1,
                                 0.3F};
    uint64_t expected = 0;
    FOR_EACH_ISA (isa) {
        specimen s = open_specimen(isa, (uint32_t)_i, true);
        uint64_t dice = 7;
        uint64_t hash = TEST_HASH_START;
        for (int round = 0; round < 30; round++) {
            probe p = random_probe(&s, &dice);
            if (round % 5 == 0)
                p.offset[round % 2] = round % 3 ? INT32_MAX : INT32_MIN;
            query queries[QUERIES];
            for (size_t i = 0; i < sizeof queries; i += sizeof(float))
                memcpy((char *)queries + i, &wild[test_random(&dice) % COUNT_OF(wild)],
                       sizeof(float));
            answer *got = probe_fragments(s.context, &p, queries, QUERIES);
            for (uint32_t i = 0; i < QUERIES; i++)
                check_answer(got[i], (texel){{0.5, 0.5, 0.5, 0.5}},
                             s.format == RST_FORMAT_RGBA32F ? 1 : 0.5, "wild lookup", i);
            hash = test_hash(hash, got, QUERIES * sizeof *got);
            free(got);
        }
        close_specimen(&s);
        expected = isa == RST_ISA_SCALAR ? hash : expected;
        ck_assert_msg(hash == expected, "%s differs from scalar", rst_isa_name(isa));
    }
}
END_TEST

static void check_corner(const specimen *s, int32_t number, bool right, bool top)
{
    static const float beyond[] = {0, 1e-7F, 0.01F, 1, 1e9F, INFINITY};
    query queries[COUNT_OF(beyond)];
    for (size_t i = 0; i < COUNT_OF(beyond); i++)
        queries[i] = (query){{right ? 1 + beyond[i] : -beyond[i], top ? 1 + beyond[i] : -beyond[i]},
                             (float)number};
    const probe clamped = {.sampler.texture = s->texture, .mode = RST_LOOKUP_LOD};
    answer *got = probe_vertices(s->context, &clamped, queries, COUNT_OF(queries));
    const level *l = &s->pyramid.levels[number];
    const int32_t x = right ? l->size[0] - 1 : 0;
    const int32_t y = top ? l->size[1] - 1 : 0;
    for (uint32_t i = 0; i < COUNT_OF(queries); i++)
        check_answer(got[i], l->texels[y * l->size[0] + x], 0, "corner", i);
    free(got);
}

START_TEST(clamping_never_bleeds_in_the_far_edge)
{
    specimen s = open_specimen(RST_ISA_BEST, (uint32_t)_i, true);
    for (int32_t number = 0; number < s.pyramid.level_count; number++)
        for (int top = 0; top < 2; top++)
            for (int right = 0; right < 2; right++)
                check_corner(&s, number, right, top);
    close_specimen(&s);
}
END_TEST

START_TEST(a_fetch_outside_reads_zero_and_an_empty_slot_opaque_black)
{
    specimen s = open_specimen(RST_ISA_BEST, (uint32_t)_i, true);
    const level *base = s.pyramid.levels;
    /* The offset takes the first to texel (0, 0). */
    const query queries[] = {{{2, -1}},
                             {{1, -1}},
                             {{2, -2}},
                             {{2 + (float)base->size[0], -1}},
                             {{2, (float)base->size[1] - 1}},
                             {{2, -1}, -1},
                             {{2, -1}, (float)s.pyramid.level_count},
                             {{2e9F, 2e9F}},
                             {{-2e9F, -1}},
                             {{2, -1}, 2e9F}};
    /* All but the first read an empty slot. */
    const probe probes[] = {
        {.sampler.texture = s.texture, .mode = RST_LOOKUP_TEXEL, .offset = {-2, 1}},
        {.sampler.texture = s.texture, .slot = 1},
        {.sampler.texture = s.texture, .slot = UINT32_MAX, .mode = RST_LOOKUP_LOD, .packed = true},
        {.sampler.texture = NULL}};
    for (size_t k = 0; k < COUNT_OF(probes); k++) {
        answer *got = probe_vertices(s.context, &probes[k], queries, COUNT_OF(queries));
        for (uint32_t i = 0; i < COUNT_OF(queries); i++)
            check_answer(got[i], k == 0 && i == 0 ? base->texels[0] : (texel){{0, 0, 0, k > 0}}, 0,
                         "query", i);
        free(got);
    }
    close_specimen(&s);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("textures");
    TCase *tests = test_case(suite, "textures");
    tcase_add_loop_test(tests, lookups_follow_the_reference_with_the_same_bits_everywhere, 0,
                        SPECIMENS);
    tcase_add_loop_test(tests, wild_coordinates_read_within_the_texture_and_alike_everywhere, 0,
                        3 * FORMATS);
    tcase_add_loop_test(tests, clamping_never_bleeds_in_the_far_edge, 0, SPECIMENS);
    tcase_add_loop_test(tests, a_fetch_outside_reads_zero_and_an_empty_slot_opaque_black, 0,
                        3 * FORMATS);
    return suite;
}
