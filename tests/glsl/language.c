/* What the language means, with values worked out from the specifications. Each case runs with its
 * inputs, V(x), known to the compiler, uniform, and varying: three ways through the optimiser. */
#include "tests/glsl/harness.h"

#include "src/glsl/text/token.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const struct {
    const char *globals, *body; /* the body returns a vec4 */
    double expected[4];
} cases[] = {
    /* Operators */
    {"", "return vec4(V(7) / 2, V(-7) / 2, V(7) % 4, V(7u) / 3u);", {3, -3, 3, 2}},
    {"",
     "return vec4(V(2000000001) / V(1000), V(5) / V(0), V(-8) >> 1, V(0xf0000000u) >> 28);",
     {2000000, -1, -4, 15}},
    {"", "return vec4(V(6) & 3, V(6) | 3, V(6) ^ 3, ~V(6));", {2, 7, 5, -7}},
    {"", "int a = V(1), b = a++, c = ++a; a *= 2; return vec4(a, b, c, (a--, a));", {6, 1, 3, 5}},
    {"",
     "return vec4(V(1u) < 0x80000000u, V(-1) < 1, V(2.) >= 2., true ^^ V(1) == 1);",
     {1, 1, 1, 0}},
    {"",
     "return vec4(int(V(-2.7)), uint(V(3e9)), float(V(4000000000u)), bool(V(.5)));",
     {-2, 3e9, 4e9, 1}},
    {"int n; bool hit() { n++; return true; }",
     "bool a = V(1) == 0 && hit(), b = V(1) == 1 || hit(), c = V(1) == 1 && hit();"
     "return vec4(a, b, c, n);",
     {0, 1, 1, 1}},

    /* Vectors and matrices */
    {"", "vec4 v = V(vec4(1, 2, 3, 4)); v.wx = v.xw; v.zy[V(1)] = 9.; return v;", {4, 9, 3, 1}},
    {"",
     "mat2 m = V(mat2(1, 2, 3, 4)); return vec4(m * vec2(1, 10), vec2(1, 10) * m);",
     {31, 42, 21, 43}},
    {"", "return vec4(V(mat3x2(1, 2, 3, 4, 5, 6)) * mat2x3(1, 0, 1, 0, 1, 0));", {6, 8, 3, 4}},
    {"",
     "mat3 m = mat3(mat2(V(5.))); return vec4(m[0][0], m[1][0], m[V(2)][V(2)], m[2][0]);",
     {5, 0, 1, 0}},
    {"", "return vec4(inverse(V(mat2(1, 2, 3, 4))));", {-2, 1, 1.5, -0.5}},
    {"",
     "mat4 m = V(mat4(2, 0, 1, 0, 1, 3, 0, 0, 0, 0, 1, 5, 4, 0, 0, 1));"
     "return vec4(determinant(m), (inverse(m) * m)[2].yzw);",
     {66, 0, 1, 0}},
    {"", "return vec4(transpose(outerProduct(V(vec3(1, 2, 3)), vec2(1, 10))));", {1, 10, 2, 20}},

    /* Built-in functions */
    {"",
     "return vec4(sin(V(1.)), cos(V(1.)), tan(V(1.)), atan(V(1.), V(-1.)));",
     {0.84147098, 0.54030231, 1.55740772, 2.35619449}},
    {"",
     "return vec4(asin(V(.5)), acos(V(.5)), atan(V(2.)), degrees(radians(V(90.))));",
     {0.52359878, 1.04719755, 1.10714872, 90}},
    {"",
     "return vec4(sinh(V(1.)), cosh(V(1.)), tanh(V(100.)), atanh(V(.5)));",
     {1.17520119, 1.54308063, 1, 0.54930614}},
    {"",
     "return vec4(asinh(V(-2.)), acosh(V(2.)), exp(V(1.)), log(V(10.)));",
     {-1.44363548, 1.3169579, 2.71828183, 2.30258509}},
    {"",
     "return vec4(pow(V(2.), V(.5)), exp2(V(3.)), log2(V(8.)), inversesqrt(V(4.)));",
     {1.41421356, 8, 3, 0.5}},
    {"",
     "return vec4(floor(V(-1.5)), ceil(V(-1.5)), roundEven(V(2.5)), fract(V(-1.25)));",
     {-2, -1, 2, 0.75}},
    {"",
     "float w, f = modf(V(-2.5), w); return vec4(f, w, mod(V(-1.), 4.), mod(V(7.), V(3.)));",
     {-0.5, -2, 3, 1}},
    {"",
     "return vec4(clamp(V(5), 1, 3), abs(V(-4)), sign(V(-4)), max(V(1u), 0x80000000u));",
     {3, 4, -1, 2147483648.}},
    {"",
     "return vec4(mix(V(2.), 4., .25), mix(V(2.), 4., true), step(1., V(1.)), smoothstep(0., 4., "
     "V(1.)));",
     {2.5, 4, 1, 0.15625}},
    {"",
     "return vec4(cross(V(vec3(1, 2, 3)), vec3(4, 5, 6)), distance(V(vec2(4, 6)), vec2(1, 2)));",
     {-3, 6, -3, 5}},
    {"",
     "vec2 i = normalize(V(vec2(3, -4))), n = vec2(0, 1); return vec4(reflect(i, n), refract(i, n, "
     "4. / 3.));",
     {0.6, 0.8, 0.8, -0.6}},
    {"",
     "vec2 n = vec2(0, 1); return vec4(faceforward(n, V(n), n), refract(V(vec2(1, 0)), n, 2.));",
     {0, -1, 0, 0}},
    {"",
     "bvec2 b = lessThan(V(ivec2(1, 5)), ivec2(3)); return vec4(not(b), any(b), all(b));",
     {0, 1, 1, 0}},
    {"",
     "uint h = packHalf2x16(V(vec2(1, -2))); return vec4(h & 0xffffu, h >> 16, "
     "unpackHalf2x16(V(0x7bff0400u)));",
     {0x3c00, 0xc000, 0x1p-14, 65504}},
    {"",
     "return vec4(unpackSnorm2x16(packSnorm2x16(V(vec2(-2, 1)))), packUnorm2x16(V(vec2(1, 0))), "
     "intBitsToFloat(V(0x40400000)));",
     {-1, 1, 65535, 3}},
    {"",
     "return vec4(dFdx(gl_FragCoord.x * V(3.)), dFdy(gl_FragCoord.yx), fwidth(gl_FragCoord.x - "
     "gl_FragCoord.y));",
     {3, 1, 0, 2}},

    /* What the specification leaves open */
    {"void f(out float x, out float y) { y = x; }",
     "float a = 1., b = 1., c; vec2 d[40]; f(a, b); return vec4(a, b, c, d[V(7)].y);",
     {0, 0, 0, 0}},
    {"lowp vec2 f(lowp int n); highp vec2 f(highp int n) { if (n > 0) return vec2(n); }",
     "return vec4(f(V(3)), f(V(0)));",
     {3, 3, 0, 0}},
    {"",
     "float nan = sqrt(-gl_FragCoord.x);"
     "return vec4(mix(V(2.), nan, 0.), mix(nan, V(3.), 1.), isnan(mix(1., nan, .5)), nan * 0.);",
     {2, 3, 1, 0}},
    {"",
     "float n = sqrt(V(-1.));"
     "return vec4(step(0., n), step(n, 0.), step(2., V(2.)), step(2., V(1.)));",
     {0, 0, 1, 0}},
    {"",
     "return vec4(pow(V(-3.), 2.), pow(V(-2.), 4.), isnan(pow(V(-2.), 3.)), smoothstep(4., 0., "
     "V(1.)));",
     {9, 16, 1, 0.84375}},
    {"",
     "float n = sqrt(V(-1.)); return vec4(max(n, 2.), min(2., n), clamp(n, 0., 1.), "
     "floatBitsToUint(n) >> 22);",
     {2, 2, 0, 0x1ff}},
    {"const int t[6] = int[](1, 2, 3, 4, 5, 6);",
     "int a[8]; int far = V(99); a[far] = 7; return vec4(t[-far], t[uint(far)], a[7], a.length());",
     {1, 6, 7, 8}},

    /* Structs, arrays and functions */
    {"struct P { vec2 at; int n[2]; };",
     "P p[3]; p[V(1)].n[V(1)] = 4; p[2] = p[V(1)]; p[V(2)].at.y = 8.;"
     "return vec4(p[2].n[1], p[2].at.y, p[1] == p[2], p[0] != p[1]);",
     {4, 8, 0, 1}},
    {"",
     "int a[9], n = V(9); for (int i = 0; i < n; i++) a[i] = i * 5 % 9;"
     "for (int i = 1; i < n; i++) for (int j = i; j > 0 && a[j - 1] > a[j]; j--)"
     "{ int t = a[j]; a[j] = a[j - 1]; a[j - 1] = t; } return vec4(a[0], a[3], a[V(5)], a[8]);",
     {0, 3, 5, 8}},
    {"float f(int x) { return 1.; } float f(float x) { return 2.; } void g(inout int a, int b) { a "
     "+= b; b = 0; }",
     "int a = V(3); g(a, a); return vec4(f(a), f(1.), a, float[](1., 7.)[V(1)]);",
     {1, 2, 6, 7}},

    /* Control flow */
    {"",
     "int a = 1, b = 2, n = 0; do { int t = a; a = b; b = t; } while (++n < V(3)); return vec4(a, "
     "b, n, 0);",
     {2, 1, 3, 0}},
    {"int f(int n) { for (int i = 0;; i++) for (int j = 0; j < i; j++) { if (j == 1) continue; if "
     "(i * j >= n) return i * 10 + j; } }",
     "return vec4(f(V(0)), f(V(5)), f(V(12)), f(V(13)));",
     {10, 32, 43, 53}},
    {"int f(int x) { int r = 0; switch (x) { case 0: r++; default: r += 10; case 2: r += 100; "
     "break; case 3: return 7; } return r; }",
     "return vec4(f(V(0)), f(V(1)), f(V(2)), f(V(3)));",
     {111, 110, 100, 7}},
    {"",
     "float s = 0.; for (int i = 0; i < 5; i++) { if (i == V(2)) continue; s += float(i); }"
     "int n = V(3); while (bool more = n > 0) n--; return vec4(s, n, 0, 0);",
     {8, 0, 0, 0}},
    {"", "if (V(1) == 1) discard; return vec4(1);", {0, 0, 0, 0}},

    /* The preprocessor */
    {"#define ID(x) x\n#define JOIN(a, b) a##b\n#define SELF SELF\n#define A ID\n"
     "#if defined(ID) && 2 + 3 * 4 == 14 || MISSING\n#define N 1\n#elif 1\n#define N 2\n#endif\n",
     "int SELF = A(ID(4)); return vec4(N, JOIN(1, 2), SELF, __VERSION__);",
     {1, 12, 4, 300}},
    {"#line 40 2\nconst int a = __LI\\\nNE__;\nconst int b = __LINE__;",
     "return vec4(a, b, __FILE__, 010 + 0x10);",
     {40, 42, 2, 24}}};

static void check_color(rst_context *context, const rst_shader_desc *desc, const double expected[4])
{
    rst_shader *shader = must_compile(context, desc);
    float pixels[2][2][4];
    ck_assert_int_eq(draw_shot(context, shader, &(shot){2, 2, RST_FORMAT_RGBA32F}, pixels), RST_OK);
    for (int k = 0; k < 4; k++)
        ck_assert_msg(fabs(pixels[0][0][k] - expected[k]) <= 2e-6 * fmax(1, fabs(expected[k])),
                      "component %d is %.9g, not %.9g, in\n%s", k, pixels[0][0][k], expected[k],
                      desc->fragment.text);
    rst_shader_destroy(shader);
}

START_TEST(has_its_meaning)
{
    static const char *const conditions[] = {"true", "!off", "gl_FragCoord.x > 0."};
    FOR_EACH_ISA (isa) {
        rst_context *context = open_context(isa);
        for (size_t way = 0; way < 2 * COUNT_OF(conditions); way++) {
            text_buffer program = {0};
            append(&program,
                   "#version 300 es\nprecision highp float; uniform bool off; out vec4 color;\n"
                   "#define V(X) (%s ? (X) : (X) + (X))\n%s\n"
                   "vec4 run() { %s }\nvoid main() { color = run(); }",
                   conditions[way / 2], cases[_i].globals, cases[_i].body);
            check_color(context,
                        &(rst_shader_desc){.fragment.text = program.bytes, .unoptimized = way % 2},
                        cases[_i].expected);
            free(program.bytes);
        }
        rst_context_destroy(context);
    }
}
END_TEST

/* Each gives (1, 2, 3, 4). */
static const char *const relaxed[] = {
    "\xef\xbb\xbf// caf\xe9 \x01\r\nvoid main() {\r\n gl_FragColor = vec4(1.0f, 2, 3, 4);\r\n}",
    "float f(float x) { return x; } void main() { float a = 1; vec2 b = ivec2(1, 2) * 1.;"
    " gl_FragColor = vec4(a, f(2), b.y + 1, pow(2, 2)); }",
    "void main() { gl_FragColor = vec4(4294967297, 0x300000002, -4294967293 + 4294967296, 4); }",
    "uniform vec2 u_resolution; float w = u_resolution.x; const float h = w + 1.;"
    " void main() { gl_FragColor = vec4(1, w, h, 4); }",
    "float round(float x) { return 1.; } float inverse(float x) { return 2.; } float flat = 3.;"
    " void main() { float sample = flat, uint = 4.; gl_FragColor = vec4(round(9.), inverse(9.), "
    "sample, uint); }",
    "uniform sampler2D texture; void main() { gl_FragColor = vec4(texture2D(texture, vec2(0)).a, "
    "2, 3,"
    " 4. * texture(texture, vec2(0)).a); }",
    "#version 330 core\nuniform float a = 3.; out vec4 c;\n#if UNKNOWN\n#endif UNKNOWN\nvoid "
    "main() { c = vec4(1, 2, a, 4); };",
    "#version 100\nprecision mediump float; void main() { int n = 0; vec4 c; while (n < 4) c[n] = "
    "float(++n); gl_FragData[0] = c; }"};

START_TEST(accepts_what_people_write)
{
    rst_context *context = open_context(RST_ISA_BEST);
    check_color(context, &(rst_shader_desc){.fragment.text = relaxed[_i]}, (double[]){1, 2, 3, 4});
    rst_context_destroy(context);
}
END_TEST

static void check_decimal(const char *digits)
{
    const literal ours = rst_glsl_read_literal(digits);
    if (ours.kind != LITERAL_FLOAT || ours.bits != float_bits(strtof(digits, NULL)))
        ck_abort_msg("%s is read as %a", digits, bits_float(ours.bits));
}

/* Ties between two floats, written out in full, and their nearest neighbours. */
START_TEST(rounds_decimals_correctly)
{
    uint64_t state = 1;
    for (int i = 0; i < 3000; i++) {
        const uint32_t bits = i < 3 ? (uint32_t)i : test_random(&state) % 0x7f7fffff;
        const double tie = ((double)bits_float(bits) + bits_float(bits + 1)) / 2;
        const double near[] = {tie, nextafter(tie, 0), nextafter(tie, INFINITY)};
        for (int k = 0; k < 6; k++) {
            char digits[256];
            snprintf(digits, sizeof digits, "%.*e", k < 3 ? 160 : 7, near[k % 3]);
            check_decimal(digits);
        }
    }
    static const char *const extremes[] = {"1e39",  "3.4028235e38", "3.4028236e38",
                                           "1e-46", "0.",           ".0e99999999999"};
    for (size_t i = 0; i < COUNT_OF(extremes); i++)
        check_decimal(extremes[i]);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("glsl language");
    TCase *tests = test_case(suite, "language");
    tcase_add_loop_test(tests, has_its_meaning, 0, COUNT_OF(cases));
    tcase_add_loop_test(tests, accepts_what_people_write, 0, COUNT_OF(relaxed));
    tcase_add_test(tests, rounds_decimals_correctly);
    return suite;
}
