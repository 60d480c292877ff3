/* Where each uniform, varying and attribute goes. */
#include "src/glsl/link/link.h"

/* ---- Uniforms ---- */

static void place_uniform(linker *k, variable *v)
{
    v->offset = k->defaults.count;
    if (v->offset + v->type->size > RST_GLSL_MAX_COMPONENTS)
        rst_glsl_limit(k->compiler, v->at, RST_GLSL_MAX_COMPONENTS, "components in the uniforms");
    for (uint32_t i = 0; i < v->type->size; i++)
        PUSH(k->compiler, k->defaults, v->words ? v->words[i] : 0);
    const uint32_t *slots = rst_link_list_uniform(k, v);
    if (v->type->has_sampler)
        v->words = slots; /* a sampler's value is a constant: its slot */
}

void rst_link_place_uniforms(linker *k)
{
    for (stage s = STAGE_VERTEX; s < STAGE_COUNT && k->units[s]; s++)
        for (uint32_t i = 0; i < k->units[s]->globals.count; i++) {
            variable *v = k->units[s]->globals.items[i];
            if (!is_wanted_uniform(k->units[s], v))
                continue;
            if (v->twin) {
                v->offset = v->twin->offset;
                v->words = v->twin->words;
            } else {
                place_uniform(k, v);
            }
        }
    if (k->defaults.count == 0) /* the API promises a size above 0 */
        PUSH(k->compiler, k->defaults, 0);
}

/* ---- Varyings ---- */

typedef enum interpolation { SMOOTH, FLAT } interpolation;

/* How many of an input's components it takes to include all that are read. */
static uint32_t live_components(ir *const *values, uint32_t count)
{
    while (count > 0 && !(values[count - 1]->live && values[count - 1]->op == OP_INPUT))
        count--;
    return count;
}

static void place_varying(linker *k, variable *output)
{
    output->linked = true;
    output->offset = varying_components(k);
    if (output->flat)
        k->flat_components += output->type->size;
    else
        k->smooth_components += output->type->size;
    if (varying_components(k) > RST_MAX_VARYINGS)
        rst_glsl_limit(k->compiler, output->at, RST_MAX_VARYINGS,
                       "components (16 vec4) in the varyings");
}

/* With no fragment stage, every output of the vertex stage is wanted. */
static void place_varyings(linker *k, interpolation wanted)
{
    unit *vertex = k->units[STAGE_VERTEX], *fragment = k->units[STAGE_FRAGMENT];
    for (uint32_t i = 0; i < vertex->globals.count; i++) {
        variable *output = vertex->globals.items[i];
        if (output->storage != STORAGE_OUTPUT || output->is_builtin || is_hidden(vertex, output))
            continue;
        const variable *input =
            fragment ? rst_glsl_find_global(fragment, output->name->text) : NULL;
        const bool is_read = input && input->storage == STORAGE_INPUT &&
                             live_components(input->place->values, input->type->size) > 0;
        output->flat |= is_read && input->flat;
        if ((output->flat ? FLAT : SMOOTH) != wanted || (fragment && !is_read))
            continue;
        place_varying(k, output);
        for (uint32_t c = 0; is_read && c < input->type->size; c++)
            input->place->values[c]->address = address_in(BANK_IN + output->offset + c, 0);
    }
}

/* The rasterizer wants the smooth ones first. */
void rst_link_place_varyings(linker *k)
{
    place_varyings(k, SMOOTH);
    place_varyings(k, FLAT);
}

/* ---- Attributes ---- */

/* Each column of a matrix is an input of its own. */
bool rst_link_place_attribute(linker *k, const variable *v, stage_code *code)
{
    static const float missing[4] = {0, 0, 0, 1};
    static const int32_t missing_integers[4] = {0, 0, 0, 1};
    compiler *c = k->compiler;
    const uint32_t before = k->inputs.count;
    for (uint32_t column = 0; column < v->type->columns; column++) {
        ir *const *values = v->place->values + column * v->type->rows;
        const uint32_t count = live_components(values, v->type->rows);
        if (count == 0)
            continue;
        if (k->inputs.count == RST_MAX_INPUTS)
            rst_glsl_limit(c, v->at, RST_MAX_INPUTS, "attributes");
        const char *name =
            rst_glsl_format(c, is_matrix(v->type) ? "%s[%u]" : "%s", v->name->text, column);
        const void *fallback = is_integer(v->type) ? (const void *)missing_integers : missing;
        PUSH(c, k->inputs, (rst_input){rst_glsl_keep_text(c, name), count, fallback});
        for (uint32_t i = 0; i < count; i++)
            values[i]->address = address_in(BANK_IN + code->inputs++, 0);
    }
    return k->inputs.count > before;
}
