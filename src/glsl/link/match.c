/* What both stages declare must agree. */
#include "src/glsl/link/link.h"

static void check_same_type(linker *k, const variable *ours, const variable *vertex)
{
    if (!rst_glsl_types_link(ours->type, vertex->type))
        rst_glsl_error(k->compiler, ours->at, "'%s' is %s here, but %s%s in the vertex shader",
                       public_name(ours), ours->type->name,
                       strcmp(ours->type->name, vertex->type->name) ? "" : "another ",
                       vertex->type->name);
}

/* ---- Uniforms ---- */

static variable *find_block(const unit *u, const char *name)
{
    for (uint32_t i = 0; i < u->globals.count; i++)
        if (u->globals.items[i]->block_name && strcmp(u->globals.items[i]->block_name, name) == 0)
            return u->globals.items[i];
    return NULL;
}

static void match_uniform(linker *k, variable *v)
{
    unit *vertex = k->units[STAGE_VERTEX];
    variable *twin = v->block_name ? find_block(vertex, v->block_name)
                                   : rst_glsl_find_global(vertex, v->name->text);
    if (!twin || twin->storage != STORAGE_UNIFORM || !twin->block_name != !v->block_name)
        return;
    check_same_type(k, v, twin);
    v->twin = twin;
    if (!twin->words) /* either stage may give the default */
        twin->words = v->words;
}

/* ---- Varyings ---- */

static bool are_both_strict(const linker *k)
{
    return k->units[STAGE_VERTEX]->dialect != DIALECT_RELAXED &&
           k->units[STAGE_FRAGMENT]->dialect != DIALECT_RELAXED;
}

static void match_varying(linker *k, variable *input)
{
    variable *output = rst_glsl_find_global(k->units[STAGE_VERTEX], input->name->text);
    if (!output || output->storage != STORAGE_OUTPUT) {
        if (input->mentioned && !k->allow_unlinked)
            rst_glsl_error(k->compiler, input->at, "the vertex shader has no output '%s'",
                           input->name->text);
        return;
    }
    check_same_type(k, input, output);
    input->twin = output;
    if (are_both_strict(k) && input->flat != output->flat)
        rst_glsl_error(k->compiler, input->at, "'%s' is flat in only one of the stages",
                       input->name->text);
}

void rst_link_match(linker *k)
{
    unit *fragment = k->units[STAGE_FRAGMENT];
    if (are_both_strict(k) && k->units[STAGE_VERTEX]->dialect != fragment->dialect)
        rst_glsl_error(k->compiler, fragment->main->at, "the vertex shader has another #version");
    for (uint32_t i = 0; i < fragment->globals.count; i++) {
        variable *v = fragment->globals.items[i];
        if (v->storage == STORAGE_INPUT && !v->is_builtin)
            match_varying(k, v);
        else if (is_wanted_uniform(fragment, v))
            match_uniform(k, v);
    }
}
