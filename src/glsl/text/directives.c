/* The lines that start with #. A handler gets the rest of its line; rest[-1] is its name. */
#include "src/glsl/text/preprocessor.h"

static const struct {
    const char *name;
    extension flag;
} extensions[] = {{"GL_OES_standard_derivatives", EXTENSION_DERIVATIVES},
                  {"GL_EXT_shader_texture_lod", EXTENSION_TEXTURE_LOD},
                  {"GL_EXT_frag_depth", EXTENSION_FRAG_DEPTH}};

/* ---- Conditionals ---- */

static bool is_true(preprocessor *pp, const token *rest)
{
    rest = rst_glsl_expand_directive(pp, rest);
    const bool value = rst_glsl_evaluate(pp, &rest) != 0;
    expect_end(pp, rest);
    return value;
}

static bool is_defined(preprocessor *pp, const token *rest)
{
    expect_end_if_strict(pp, expect(pp, rest, TOKEN_NAME, "the name of a macro"));
    return rest->atom->macro != NULL;
}

static void do_if(preprocessor *pp, const token *rest)
{
    const token directive = rest[-1];
    conditional opened = {.at = directive.at, .decided = true};
    if (!is_skipping(pp))
        opened.active = opened.decided = spells(directive, "if")
                                             ? is_true(pp, rest)
                                             : is_defined(pp, rest) == spells(directive, "ifdef");
    PUSH(pp->compiler, pp->conditionals, opened);
}

static conditional *open_conditional(preprocessor *pp, token directive)
{
    if (pp->conditionals.count == 0)
        rst_glsl_error(pp->compiler, directive.at, "#%s without #if", directive.atom->text);
    conditional *open = &pp->conditionals.items[pp->conditionals.count - 1];
    if (open->seen_else && !spells(directive, "endif"))
        rst_glsl_error(pp->compiler, directive.at, "#%s after #else", directive.atom->text);
    return open;
}

static void do_elif(preprocessor *pp, const token *rest)
{
    conditional *open = open_conditional(pp, rest[-1]);
    open->active = !open->decided && is_true(pp, rest);
    open->decided |= open->active;
}

static void do_else(preprocessor *pp, const token *rest)
{
    conditional *open = open_conditional(pp, rest[-1]);
    open->active = !open->decided;
    open->seen_else = true;
    expect_end_if_strict(pp, rest);
}

static void do_endif(preprocessor *pp, const token *rest)
{
    open_conditional(pp, rest[-1]);
    pp->conditionals.count--;
    expect_end_if_strict(pp, rest);
}

/* ---- The others ---- */

static void do_error(preprocessor *pp, const token *rest)
{
    const char *text = "#error";
    for (const token *next = rest; next->atom->kind != TOKEN_END && strlen(text) < MAX_QUOTED;
         next++)
        text = rst_glsl_format(pp->compiler, "%s%s%s", text, next->after_space ? " " : "",
                               next->atom->text);
    rst_glsl_error(pp->compiler, rest[-1].at, "%s", text);
}

static uint32_t extension_flags(token name)
{
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (spells(name, extensions[i].name))
            return extensions[i].flag;
    return spells(name, "all") ? UINT32_MAX : 0;
}

static void do_extension(preprocessor *pp, const token *rest)
{
    const token *colon = expect(pp, rest, TOKEN_NAME, "the name of an extension");
    const token *behaviour = expect(pp, colon, ':', "':'");
    const bool required = spells(*behaviour, "require"), disabled = spells(*behaviour, "disable");
    const bool enabled = !spells(*rest, "all") && (required || spells(*behaviour, "enable"));
    if (!enabled && !disabled && !spells(*behaviour, "warn"))
        rst_glsl_error(pp->compiler, behaviour->at, "expected %s'warn' or 'disable'",
                       spells(*rest, "all") ? "" : "'require', 'enable', ");
    expect_end(pp, behaviour + 1);
    if (pp->seen_code && is_strict(pp))
        rst_glsl_error(pp->compiler, rest[-1].at, "#extension must come before any code");
    const uint32_t flags = extension_flags(*rest);
    if (required && !flags)
        rst_glsl_error(pp->compiler, rest->at, "the extension %s is not supported",
                       rest->atom->text);
    pp->extensions = disabled ? pp->extensions & ~flags : pp->extensions | flags;
}

/* This changes __LINE__ and __FILE__. Messages keep to the lines that the user's editor shows. */
static void do_line(preprocessor *pp, const token *rest)
{
    rest = rst_glsl_expand_directive(pp, rest);
    const uint32_t line = (uint32_t)rst_glsl_evaluate(pp, &rest);
    if (rest->atom->kind != TOKEN_END)
        pp->file_number = (uint32_t)rst_glsl_evaluate(pp, &rest);
    expect_end(pp, rest);
    pp->line_shift += line - (rest->line + 1U);
}

/* No pragma changes anything here. Every output is invariant as it is. */
static void do_pragma(preprocessor *pp, const token *rest)
{
    (void)pp;
    (void)rest;
}

static void do_version(preprocessor *pp, const token *rest)
{
    rst_glsl_error(pp->compiler, rest[-1].at, "#version must come before anything else");
}

void rst_glsl_run_directive(preprocessor *pp, const token *name)
{
    static const struct {
        const char *name;
        void (*run)(preprocessor *pp, const token *rest);
        bool while_skipping;
    } directives[] = {{"if", do_if, true},         {"ifdef", do_if, true},
                      {"ifndef", do_if, true},     {"elif", do_elif, true},
                      {"else", do_else, true},     {"endif", do_endif, true},
                      {"define", rst_glsl_define}, {"undef", rst_glsl_undefine},
                      {"error", do_error},         {"extension", do_extension},
                      {"line", do_line},           {"pragma", do_pragma},
                      {"version", do_version}};
    for (size_t i = 0; i < COUNT_OF(directives); i++)
        if (spells(*name, directives[i].name) &&
            (directives[i].while_skipping || !is_skipping(pp))) {
            directives[i].run(pp, name + 1);
            return;
        }
    if (name->atom->kind != TOKEN_END && !is_skipping(pp))
        rst_glsl_error(pp->compiler, name->at, "there is no directive #%s", name->atom->text);
}

/* ---- #version, and the macros that follow from it ---- */

static uint32_t read_version(preprocessor *pp, const token *rest)
{
    const token *profile = expect(pp, rest, TOKEN_NUMBER, "a version number");
    const literal number = rst_glsl_read_literal(rest->atom->text);
    const uint32_t version = number.kind == LITERAL_INT ? number.bits : 0;
    const bool desktop = version == 330 || (version >= 110 && version <= 150 && version % 10 == 0);
    if (version == 100)
        pp->dialect = DIALECT_100;
    else if (version == 300 && spells(*profile++, "es"))
        pp->dialect = DIALECT_300;
    else if (desktop)
        profile += spells(*profile, "core") || spells(*profile, "compatibility");
    else
        rst_glsl_error(pp->compiler, rest->at,
                       "this version is not supported; use 100, 300 es, or 110 to 330");
    expect_end(pp, profile);
    return version;
}

void rst_glsl_set_version(preprocessor *pp, const token *rest, uint32_t usual_version)
{
    pp->dialect = DIALECT_RELAXED;
    const uint32_t version = rest ? read_version(pp, rest) : usual_version;
    rst_glsl_predefine(pp, "__VERSION__", MACRO_OBJECT, version);
    rst_glsl_predefine(pp, "__LINE__", MACRO_LINE, 0);
    rst_glsl_predefine(pp, "__FILE__", MACRO_FILE, 0);
    rst_glsl_predefine(pp, "GL_FRAGMENT_PRECISION_HIGH", MACRO_OBJECT, 1);
    if (!rest || is_strict(pp))
        rst_glsl_predefine(pp, "GL_ES", MACRO_OBJECT, 1);
    for (size_t i = 0; pp->dialect != DIALECT_300 && i < COUNT_OF(extensions); i++)
        rst_glsl_predefine(pp, extensions[i].name, MACRO_OBJECT, 1);
}
