/* The words that have a meaning before a shader starts, dialect by dialect. */
#include "src/glsl/syntax/parser.h"

static const struct {
    const char *words;
    keyword meaning;
} keywords[] = {
    {"true", {TOKEN_TRUE, BOTH_DIALECTS}},
    {"false", {TOKEN_FALSE, BOTH_DIALECTS}},
    {"if", {TOKEN_IF, BOTH_DIALECTS}},
    {"else", {TOKEN_ELSE, BOTH_DIALECTS}},
    {"for", {TOKEN_FOR, BOTH_DIALECTS}},
    {"while", {TOKEN_WHILE, BOTH_DIALECTS}},
    {"do", {TOKEN_DO, BOTH_DIALECTS}},
    {"switch", {TOKEN_SWITCH, DIALECT_300, DIALECT_100}},
    {"case", {TOKEN_CASE, DIALECT_300}},
    {"default", {TOKEN_DEFAULT, DIALECT_300, DIALECT_100}},
    {"break", {TOKEN_BREAK, BOTH_DIALECTS}},
    {"continue", {TOKEN_CONTINUE, BOTH_DIALECTS}},
    {"return", {TOKEN_RETURN, BOTH_DIALECTS}},
    {"discard", {TOKEN_DISCARD, BOTH_DIALECTS}},
    {"struct", {TOKEN_STRUCT, BOTH_DIALECTS}},
    {"precision", {TOKEN_PRECISION, BOTH_DIALECTS}},
    {"invariant", {TOKEN_INVARIANT, BOTH_DIALECTS}},
    {"flat", {TOKEN_FLAT, DIALECT_300, DIALECT_100}},
    {"smooth", {TOKEN_SMOOTH, DIALECT_300}},
    {"layout", {TOKEN_LAYOUT, DIALECT_300}},
    {"centroid", {TOKEN_CENTROID, DIALECT_300}},
    {"const", {TOKEN_CONST, BOTH_DIALECTS}},
    {"uniform", {TOKEN_UNIFORM, BOTH_DIALECTS}},
    {"attribute", {TOKEN_ATTRIBUTE, DIALECT_100, DIALECT_300}},
    {"varying", {TOKEN_VARYING, DIALECT_100, DIALECT_300}},
    {"in", {TOKEN_IN, BOTH_DIALECTS}},
    {"out", {TOKEN_OUT, BOTH_DIALECTS}},
    {"inout", {TOKEN_INOUT, BOTH_DIALECTS}},
    {"lowp mediump highp", {TOKEN_PRECISION_LEVEL, BOTH_DIALECTS}},
    {"void", {TOKEN_TYPE, BOTH_DIALECTS, 0, &rst_glsl_void}},
    {"packed", {.reserved_in = DIALECT_100}},
    {"asm class union enum typedef template this goto inline noinline volatile public static "
     "extern external interface long short double half fixed unsigned superp input output hvec2 "
     "hvec3 hvec4 dvec2 dvec3 dvec4 fvec2 fvec3 fvec4 sampler1D sampler1DShadow sampler2DRect "
     "sampler3DRect sampler2DRectShadow sizeof cast namespace using",
     {.reserved_in = BOTH_DIALECTS}},
    {"coherent restrict readonly writeonly resource atomic_uint noperspective patch sample "
     "subroutine common partition active filter image1D image2D image3D imageCube iimage1D "
     "iimage2D iimage3D iimageCube uimage1D uimage2D uimage3D uimageCube image1DArray image2DArray "
     "iimage1DArray iimage2DArray uimage1DArray uimage2DArray imageBuffer iimageBuffer "
     "uimageBuffer sampler1DArray sampler1DArrayShadow isampler1D isampler1DArray usampler1D "
     "usampler1DArray isampler2DRect usampler2DRect samplerBuffer isamplerBuffer usamplerBuffer "
     "sampler2DMS isampler2DMS usampler2DMS sampler2DMSArray isampler2DMSArray usampler2DMSArray",
     {.reserved_in = DIALECT_300}}};

/* `words` has spaces between them. */
static void install(unit *u, const char *words, const keyword *meaning)
{
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        rst_glsl_intern(&u->atoms, words, length)->keyword = meaning;
    }
}

static keyword *install_type(unit *u, const char *name, const data_type *type, uint32_t dialects)
{
    keyword *meaning = NEW(u->compiler, keyword);
    *meaning = (keyword){TOKEN_TYPE, dialects, 0, type};
    install(u, name, meaning);
    return meaning;
}

static void install_types(unit *u)
{
    for (base_type base = BASE_FLOAT; base <= BASE_BOOL; base++)
        for (uint32_t rows = 1; rows <= 4; rows++) {
            const data_type *type = rst_glsl_vector(base, rows);
            install_type(u, type->name, type, base == BASE_UINT ? DIALECT_300 : BOTH_DIALECTS);
        }
    for (uint32_t columns = 2; columns <= 4; columns++)
        for (uint32_t rows = 2; rows <= 4; rows++) {
            const data_type *type = rst_glsl_matrix(columns, rows);
            const char name[] = {'m', 'a', 't', (char)('0' + columns), 'x', (char)('0' + rows), 0};
            install_type(u, name, type, DIALECT_300);
            if (columns == rows)
                install_type(u, type->name, type, BOTH_DIALECTS);
        }
    for (size_t i = 0; i < SAMPLER_TYPE_COUNT; i++) {
        const data_type *type = &rst_glsl_samplers[i];
        keyword *meaning =
            install_type(u, type->name, type, i <= SAMPLER_CUBE ? BOTH_DIALECTS : DIALECT_300);
        if (strcmp(type->name, "sampler3D") == 0 || strcmp(type->name, "sampler2DShadow") == 0)
            meaning->reserved_in = DIALECT_100;
    }
}

/* A name leads to the first of its rows. */
static void install_builtins(unit *u, const builtin *table)
{
    for (const builtin *row = table; row->name; row++) {
        atom *name = atom_of(&u->atoms, row->name);
        if (!name->builtin)
            name->builtin = row;
    }
}

void rst_parse_install_words(unit *u)
{
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (keywords[i].meaning.dialects || keywords[i].meaning.reserved_in & u->dialect)
            install(u, keywords[i].words, &keywords[i].meaning);
    install_types(u);
    for (const builtin *const *table = rst_glsl_builtins; *table; table++)
        install_builtins(u, *table);
}
