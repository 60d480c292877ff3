/* A whole stage: the built-in variables, a convention's text and the user's, parsed in order. */
#include "src/glsl/syntax/parser.h"

#include "src/glsl/text/preprocessor.h"

/* Their declarations, for this stage and dialect. */
static const char *builtin_variables(const parser *p)
{
    enum { VERTEX = 1 << STAGE_VERTEX, FRAGMENT = 1 << STAGE_FRAGMENT };
    static const struct {
        uint32_t stages, dialects, extension;
        const char *text;
    } parts[] = {
        {VERTEX | FRAGMENT, BOTH_DIALECTS, 0,
         "const int gl_MaxVertexAttribs = 16, gl_MaxVertexUniformVectors = 4096,"
         " gl_MaxFragmentUniformVectors = 4096, gl_MaxVertexTextureImageUnits = 16,"
         " gl_MaxTextureImageUnits = 16, gl_MaxCombinedTextureImageUnits = 16,"
         " gl_MaxDrawBuffers = 4;"
         "struct gl_DepthRangeParameters { float near, far, diff; };"
         "const gl_DepthRangeParameters gl_DepthRange = gl_DepthRangeParameters(0., 1., 1.);"},
        {VERTEX | FRAGMENT, DIALECT_100, 0, "const int gl_MaxVaryingVectors = 16;"},
        {VERTEX | FRAGMENT, DIALECT_300, 0,
         "const int gl_MaxVertexOutputVectors = 16, gl_MaxFragmentInputVectors = 16,"
         " gl_MinProgramTexelOffset = -8, gl_MaxProgramTexelOffset = 7;"},
        {VERTEX, BOTH_DIALECTS, 0, "out vec4 gl_Position; out float gl_PointSize;"},
        {VERTEX, DIALECT_300, 0, "in int gl_VertexID, gl_InstanceID;"},
        {FRAGMENT, BOTH_DIALECTS, 0,
         "in vec4 gl_FragCoord; in bool gl_FrontFacing; in vec2 gl_PointCoord;"},
        {FRAGMENT, DIALECT_100, 0, "out vec4 gl_FragColor, gl_FragData[gl_MaxDrawBuffers];"},
        {FRAGMENT, DIALECT_300, 0, "out float gl_FragDepth;"},
        {FRAGMENT, 0, EXTENSION_FRAG_DEPTH, "out float gl_FragDepthEXT;"}};

    const unit *u = p->unit;
    const char *text = "";
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const bool offered = u->dialect == DIALECT_RELAXED || parts[i].dialects & u->dialect ||
                             parts[i].extension & p->extensions;
        if (offered && parts[i].stages & 1U << u->stage)
            text = rst_glsl_format(p->compiler, "%s%s", text, parts[i].text);
    }
    return text;
}

static void parse_text(parser *p, const token *tokens, dialect rules, ast_list *initializers)
{
    p->next = tokens;
    p->dialect = rules;
    while (next_kind(p) != TOKEN_END)
        if (!take(p, ';'))
            rst_parse_declaration(p, initializers);
}

static function *find_main(unit *u, const source *file)
{
    const symbol *found = atom_of(&u->atoms, "main")->symbol;
    if (!found || !found->overloads || !found->overloads->body)
        rst_glsl_error(u->compiler, file->start, "the shader has no function main");
    return found->overloads;
}

/* The text before the user's is out of reach of the user's macros; the text after it is not,
 * since some shaders define mainImage as one. */
unit *rst_glsl_parse(compiler *c, stage which, const source *file, const wrapper *around)
{
    unit *u = NEW(c, unit);
    *u = (unit){.compiler = c, .name = file->name, .stage = which, .atoms.compiler = c};
    preprocessor pp = {.compiler = c, .atoms = &u->atoms};
    rst_glsl_start_preprocessor(&pp, file, around->usual_version);
    u->dialect = pp.dialect;
    rst_parse_install_words(u);

    const token *before =
        rst_glsl_preprocess(&pp, rst_glsl_add_wrapper(c, around->before, around->blame));
    const token *own = rst_glsl_preprocess(&pp, file);
    const token *after =
        rst_glsl_preprocess(&pp, rst_glsl_add_wrapper(c, around->after, around->blame));

    parser p = {.compiler = c,
                .unit = u,
                .extensions = pp.extensions,

                .optional_last_semicolon = around->optional_last_semicolon,
                .folder = rst_lower_new_folder(u)};
    ast_list initializers = {0};
    lexer environment = {.atoms = &u->atoms,
                         .file = rst_glsl_add_wrapper(c, builtin_variables(&p), around->blame)};
    parse_text(&p, rst_glsl_lex_all(&environment), DIALECT_RELAXED, &initializers);
    parse_text(&p, before, DIALECT_RELAXED, &initializers);
    rst_parse_open_scope(&p);
    parse_text(&p, own, u->dialect, &initializers);
    rst_check_interface(&p);
    parse_text(&p, after, DIALECT_RELAXED, &initializers);

    u->initializers = initializers.first;
    u->main = find_main(u, file);
    rst_check_survey(u);
    return u;
}
