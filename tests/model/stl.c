#include "tests/model/rig.h"

#include <sys/stat.h>

#define FACET(a, b, c)                                                                             \
    "facet normal 0 0 0\nouter loop\nvertex " a "\nvertex " b "\nvertex " c "\nendloop\nendfacet"  \
    "\n"
#define FACETS FACET("0 0 0", "1.5 0 0", "0 2 0") FACET("1.5 0 0", "1.5 2 0", "0 2 0")

static const char clean[] = "solid part\n" FACETS "endsolid part\n";

static void save_binary(const char *header, uint32_t claimed, uint16_t color, size_t spare)
{
    buffer file = {0};
    put_text(&file, "%-80s", header);
    PUT(&file, uint32_t, claimed);
    PUT(&file, float, NAN, 0, 0, 0, 0, 0, 1.5F, 0, 0, 0, 2, 0);
    PUT(&file, uint16_t, color);
    PUT(&file, float, 0, 0, -1, 1.5F, -0.0F, 0, 1.5F, 2, 0, 0, 2, 0);
    PUT(&file, uint16_t, 0x8000);
    put_text(&file, "%*s", (int)spare, "");
    save(&file, "binary.stl");
}

START_TEST(text_gives_its_triangles_welded_with_z_up)
{
    const model *m = load_text("clean.stl", clean);
    ck_assert_uint_eq(m->index_count, 6);
    ck_assert_uint_eq(m->vertex_count, 4);
    ck_assert(m->z_up);
    assert_bounds(m, (vec3){0, 0, 0}, (vec3){1.5, 2, 0});
    assert_near(widen(m->normals[0]), (vec3){0, 0, 1});
}
END_TEST

static const char *const rewrites[] = {
    COMMON_REWRITES,
    "tr '\\n' ' '",
    "tr . ,",
    "sed '1s/^/\\n\\n  /; G'",
    "sed '1s/^/# by hand\\n/; s/endloop/& # a vertex or three/'",
    "sed 's/part/my facet \\xc3\\xa4 vertex/'",
    "sed 's/1[.]5/+.15E+001/'",
    "sed 's/normal 0 0 0/normal -nan 1.#QNAN inf/'",
    "sed '8s/$/\\nendsolid\\nsolid/'",
};

START_TEST(ordinary_text_gives_the_same)
{
    load_text("clean.stl", clean);
    assert_same_after(rewrites[_i], "clean.stl", "Gr\xc3\xbcn 1.STL");
}
END_TEST

START_TEST(binary_gives_the_same_whatever_its_header_and_spare_bytes)
{
    const uint64_t expected = model_hash(load_text("clean.stl", clean));
    const char *const headers[] = {"", "solid part", "solid a\nfacet normal 0 0 1\n", "\xff\xfe"};
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        for (size_t spare = 0; spare < 120; spare += 17) {
            save_binary(headers[i], 2, 0x1234, spare);
            ck_assert_uint_eq(model_hash(load("binary.stl")), expected);
        }
}
END_TEST

START_TEST(colours_count_when_the_header_announces_them)
{
    save_binary("COLOR=\x01\x02\xf0\xff", 2, 31, 0);
    const model *m = load("binary.stl");
    assert_color(m->colors[m->indices[0]], (color8){255, 0, 0, 255});
    assert_color(m->colors[m->indices[3]], (color8){1, 2, 0xf0, 255});
}
END_TEST

START_TEST(every_cut_is_refused)
{
    load_text("clean.stl", clean);
    assert_cuts_refused("clean.stl", 1, strlen("d part\n"));
    save_binary("solid part", 2, 0, 0);
    assert_cuts_refused("binary.stl", 1, 1);
}
END_TEST

START_TEST(lies_and_junk_are_refused)
{
    save_binary("", UINT32_MAX, 0, 0);
    assert_refused("binary.stl", "claims 4294967295 triangles and holds 2; the limit is 100000000");
    save_binary("", 0, 0, 0);
    assert_refused("binary.stl", "claims no triangles");
    assert_text_refused("a.stl", "", "empty");
    assert_text_refused("a.stl", "<html>Not found</html>", "not a text STL");
    assert_text_refused("a.stl", "solid\nendsolid\n", "nothing to draw");
    assert_text_refused("a.stl", "solid\n" FACET("0 0 0", "1 x 0", "0 1 0") "endsolid", "line 5");
    assert_text_refused("a.stl", "solid\n" FACET("1 1 1", "1 1 1", "1 1 1") "endsolid", "no size");
    assert_text_refused("a.stl", "solid\n" FACET("nan 0 0", "1 0 0", "0 1 0") "endsolid", "NaN");
    assert_text_refused("a.stl", "version https://git-lfs.github.com/spec/v1\n", "Git LFS");
    ck_assert_int_eq(mkfifo("pipe.stl", 0600), 0);
    assert_refused("pipe.stl", "regular");
}
END_TEST

START_TEST(a_nan_loses_only_its_own_triangle)
{
    const model *m =
        load_text("a.stl", "solid\n" FACETS FACET("9 9 9", "inf 0 0", "0 2 0") "endsolid");
    ck_assert_uint_eq(m->index_count, 6);
    assert_bounds(m, (vec3){0, 0, 0}, (vec3){1.5, 2, 0});
    assert_contains(m->warnings, "NaN");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("STL");
    TCase *tests = sandbox_case(suite, "reading");
    tcase_add_test(tests, text_gives_its_triangles_welded_with_z_up);
    tcase_add_loop_test(tests, ordinary_text_gives_the_same, 0, COUNT_OF(rewrites));
    tcase_add_test(tests, binary_gives_the_same_whatever_its_header_and_spare_bytes);
    tcase_add_test(tests, colours_count_when_the_header_announces_them);
    tcase_add_test(tests, every_cut_is_refused);
    tcase_add_test(tests, lies_and_junk_are_refused);
    tcase_add_test(tests, a_nan_loses_only_its_own_triangle);
    return suite;
}
