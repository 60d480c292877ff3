/* The globals that face outwards: uniforms and their blocks, inputs and outputs. */
#include "src/glsl/syntax/parser.h"

enum { MAX_DRAW_BUFFERS = 4 };

static bool is_vertex(const parser *p) { return p->unit->stage == STAGE_VERTEX; }

static bool is_varying(const parser *p, const variable *v)
{
    return v->storage == (is_vertex(p) ? STORAGE_OUTPUT : STORAGE_INPUT);
}

static storage global_storage(parser *p, const qualifiers *q)
{
    if (has_any(q, ANY_DIRECTION))
        rst_parse_need_300(p, q->at, "'in' or 'out' on a global");
    if (has_any(q, QUALIFIER_INOUT) || (has_any(q, ANY_DIRECTION) && has_any(q, ANY_STORAGE)))
        parse_error(p, q->at, "a global cannot have these qualifiers");
    if (has_any(q, QUALIFIER_ATTRIBUTE) && !is_vertex(p))
        parse_error(p, q->at, "a fragment shader has no attributes");
    switch (q->given & (ANY_STORAGE | ANY_DIRECTION)) {
    case QUALIFIER_UNIFORM: return STORAGE_UNIFORM;
    case QUALIFIER_VARYING: return is_vertex(p) ? STORAGE_OUTPUT : STORAGE_INPUT;
    case QUALIFIER_ATTRIBUTE:
    case QUALIFIER_IN: return STORAGE_INPUT;
    case QUALIFIER_OUT: return STORAGE_OUTPUT;
    default: return STORAGE_GLOBAL;
    }
}

/* Whether any part of the type has that base. */
static bool holds(const data_type *type, base_type base)
{
    type = without_array(type);
    for (uint32_t i = 0; i < type->length; i++)
        if (holds(type->fields[i].type, base))
            return true;
    return type->base == base;
}

/* Whether an attribute, a varying or a colour output can have this type. */
static bool can_cross(const parser *p, const variable *v)
{
    const data_type *type = v->type, *element = without_array(type);
    if (holds(type, BASE_BOOL) || (p->dialect == DIALECT_100 && element->base != BASE_FLOAT))
        return false;
    if (is_varying(p, v))
        return is_basic(element) || (type == element && type->depth == 1 && !type->has_array);
    return is_vertex(p) ? is_basic(type) : is_basic(element) && !is_matrix(element);
}

static void check_crossing(parser *p, variable *v)
{
    if (!can_cross(p, v))
        parse_error(p, v->at, "this %s cannot be of type %s",
                    v->storage == STORAGE_INPUT ? "input" : "output", v->type->name);
    if (!is_varying(p, v) || (!holds(v->type, BASE_INT) && !holds(v->type, BASE_UINT)))
        return;
    if (!v->flat && !is_relaxed(p))
        parse_error(p, v->at, "'%s' holds integers, so it must be flat", v->name->text);
    v->flat = true;
}

/* Only checked, since equal expressions give equal bits in any case. */
static void check_invariant(parser *p, const variable *v, location at)
{
    if (v->storage != STORAGE_OUTPUT && (!is_varying(p, v) || p->dialect == DIALECT_300))
        parse_error(p, at, "'%s' cannot be invariant", v->name->text);
}

void rst_check_global(parser *p, const qualifiers *q, variable *declared)
{
    declared->storage = global_storage(p, q);
    declared->read_only =
        declared->storage == STORAGE_UNIFORM || declared->storage == STORAGE_INPUT;
    declared->is_builtin = strncmp(declared->name->text, "gl_", 3) == 0;
    declared->flat = has_any(q, QUALIFIER_FLAT);
    declared->has_output_index = has_any(q, QUALIFIER_LOCATION);
    declared->output_index = q->output_index;
    PUSH(p->compiler, p->unit->globals, declared);

    const bool crosses = declared->storage >= STORAGE_INPUT, varies = is_varying(p, declared);
    const bool misplaced = declared->has_output_index && (!crosses || varies) && !is_relaxed(p);
    if ((has_any(q, ANY_INTERPOLATION) && !varies) || misplaced || has_any(q, ANY_BLOCK_LAYOUT))
        parse_error(p, q->at, "'%s' cannot have this qualifier", declared->name->text);
    if (has_any(q, QUALIFIER_INVARIANT))
        check_invariant(p, declared, q->at);
    if (crosses && !declared->is_builtin)
        check_crossing(p, declared);
}

/* invariant = "invariant" name { "," name } ";" */
void rst_parse_invariant(parser *p)
{
    do {
        const token name = rst_parse_name(p);
        const variable *named = rst_glsl_find_global(p->unit, name.atom->text);
        if (!named)
            parse_error(p, name.at, "'%s' is not declared", name.atom->text);
        if (named->mentioned && !is_relaxed(p))
            parse_error(p, name.at, "'%s' has been used already", name.atom->text);
        check_invariant(p, named, name.at);
    } while (take(p, ','));
    rst_parse_expect(p, ';');
}

/* block = "uniform" name members [ name array_suffix ] ";"
 * Blocks have no memory of their own here, so their members are uniforms like any other. */
void rst_parse_block(parser *p, const qualifiers *q)
{
    rst_parse_need_300(p, q->at, "a block");
    if (!has_any(q, QUALIFIER_UNIFORM) || !has_only(q, QUALIFIER_UNIFORM | ANY_BLOCK_LAYOUT))
        parse_error(p, q->at, "a block must be 'uniform', with a layout at most");
    const qualifiers uniform = {.at = q->at, .given = QUALIFIER_UNIFORM};
    const token block = rst_parse_name(p);
    rst_parse_declare(p, block);
    const data_type *type = rst_parse_members(p, block.atom->text, AGGREGATE_BLOCK);
    if (take(p, ';')) {
        for (uint32_t i = 0; i < type->length; i++) {
            const token name = {.atom = type->fields[i].name, .at = block.at};
            rst_check_global(p, &uniform,
                             rst_parse_declare_variable(p, name, type->fields[i].type));
        }
        return;
    }
    const token name = rst_parse_name(p);
    variable *instance = rst_parse_declare_variable(p, name, rst_parse_array_suffix(p, type));
    rst_check_complete(p, instance->type, name.at);
    rst_check_global(p, &uniform, instance);
    instance->block_name = block.atom->text;
    rst_parse_expect(p, ';');
}

/* ---- Rules about a stage's outputs as a whole ---- */

static void check_color_outputs(parser *p)
{
    uint32_t taken = 0;
    bool all_placed = true;
    for (uint32_t i = 0; i < p->unit->globals.count; i++) {
        const variable *v = p->unit->globals.items[i];
        if (v->storage != STORAGE_OUTPUT || v->is_builtin)
            continue;
        const uint32_t count = is_array(v->type) ? v->type->length : 1;
        if ((uint64_t)v->output_index + count > MAX_DRAW_BUFFERS)
            rst_glsl_limit(p->compiler, v->at, MAX_DRAW_BUFFERS, "colour outputs");
        const uint32_t wanted = ((1U << count) - 1) << v->output_index;
        all_placed &= v->has_output_index;
        if (taken && (!all_placed || taken & wanted))
            parse_error(p, v->at, "each of several outputs needs its own layout(location)");
        taken |= wanted;
    }
}

void rst_check_interface(parser *p)
{
    if (is_vertex(p) || is_relaxed(p))
        return;
    check_color_outputs(p);
    const variable *color = rst_glsl_find_global(p->unit, "gl_FragColor");
    if (color && color->written && rst_glsl_find_global(p->unit, "gl_FragData")->written)
        parse_error(p, color->at, "a shader cannot write both gl_FragColor and gl_FragData");
}
