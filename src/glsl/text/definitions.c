/* #define and #undef. */
#include "src/glsl/text/preprocessor.h"

static atom *macro_name(preprocessor *pp, const token *name)
{
    expect(pp, name, TOKEN_NAME, "the name of a macro");
    const macro *old = name->atom->macro;
    const bool reserved = (old && old->predefined) || strncmp(name->atom->text, "GL_", 3) == 0;
    if (spells(*name, "defined") || (reserved && is_strict(pp)))
        rst_glsl_error(pp->compiler, name->at, "the name '%s' is reserved", name->atom->text);
    return name->atom;
}

static const token *read_parameters(preprocessor *pp, macro *defined, const token *next)
{
    while (next->atom->kind != ')') {
        if (defined->parameters.count > 0)
            next = expect(pp, next, ',', "',' or ')'");
        expect(pp, next, TOKEN_NAME, "the name of a parameter");
        if (next->atom->parameter)
            rst_glsl_error(pp->compiler, next->at, "two parameters are named '%s'",
                           next->atom->text);
        PUSH(pp->compiler, defined->parameters, next->atom);
        next->atom->parameter = defined->parameters.count;
        next++;
    }
    return next + 1;
}

static void read_body(preprocessor *pp, macro *defined, const token *first)
{
    for (const token *next = first; next->atom->kind != TOKEN_END; next++) {
        if (next->atom->kind == TOKEN_PASTE && (next == first || next[1].atom->kind == TOKEN_END))
            rst_glsl_error(pp->compiler, next->at, "## needs a token on each side");
        PUSH(pp->compiler, defined->body, (macro_token){*next, next->atom->parameter});
    }
    for (uint32_t i = 0; i < defined->parameters.count; i++)
        defined->parameters.items[i]->parameter = 0;
}

static bool same_macro(const macro *a, const macro *b)
{
    bool same = a->kind == b->kind && a->parameters.count == b->parameters.count &&
                a->body.count == b->body.count;
    for (uint32_t i = 0; same && i < a->parameters.count; i++)
        same = a->parameters.items[i] == b->parameters.items[i];
    for (uint32_t i = 0; same && i < a->body.count; i++) {
        const token x = a->body.items[i].token, y = b->body.items[i].token;
        same = x.atom == y.atom && (i == 0 || x.after_space == y.after_space);
    }
    return same;
}

void rst_glsl_define(preprocessor *pp, const token *rest)
{
    atom *name = macro_name(pp, rest);
    macro *defined = NEW(pp->compiler, macro);
    const token *body = rest + 1;
    if (body->atom->kind == '(' && !body->after_space) {
        defined->kind = MACRO_FUNCTION;
        body = read_parameters(pp, defined, body + 1);
    }
    read_body(pp, defined, body);
    if (name->macro && is_strict(pp) && !same_macro(name->macro, defined))
        rst_glsl_error(pp->compiler, rest->at, "the macro '%s' is already defined differently",
                       name->text);
    name->macro = defined;
}

void rst_glsl_undefine(preprocessor *pp, const token *rest)
{
    macro_name(pp, rest)->macro = NULL;
    expect_end_if_strict(pp, rest + 1);
}

void rst_glsl_predefine(preprocessor *pp, const char *name, macro_kind kind, uint32_t value)
{
    macro *defined = NEW(pp->compiler, macro);
    *defined = (macro){.kind = kind, .predefined = true};
    atom *digits = atom_of(pp->atoms, rst_glsl_format(pp->compiler, "%u", value));
    PUSH(pp->compiler, defined->body, (macro_token){.token.atom = digits});
    atom_of(pp->atoms, name)->macro = defined;
}
