/* Compiling a stage: its globals are tied to the batch's arrays, main is lowered, and the passes
 * run. Attributes and varyings get their places last, so that unused ones cost nothing. */
#include "src/glsl/link/link.h"

/* ---- Globals ---- */

static uint32_t builtin_bank(const variable *v)
{
    static const struct {
        const char *name;
        bank first;
    } inputs[] = {{"gl_VertexID", BANK_VERTEX_ID},
                  {"gl_InstanceID", BANK_INSTANCE_ID},
                  {"gl_FrontFacing", BANK_FRONT_FACING},
                  {"gl_FragCoord", BANK_FRAG_COORD},
                  {"gl_PointCoord", BANK_POINT_COORD}};
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        if (strcmp(v->name->text, inputs[i].name) == 0)
            return inputs[i].first;
    return BANK_IN;
}

static ir **input_values(lowering *l, const variable *v)
{
    builder *b = &l->builder;
    ir **values = new_values(l, v->type->size);
    const bool is_vertex = l->unit->stage == STAGE_VERTEX;
    const bool reads_zero = !is_vertex && !v->is_builtin && !v->twin;
    for (uint32_t i = 0; i < v->type->size; i++)
        values[i] = reads_zero
                        ? rst_ir_constant(b, 0)
                        : rst_ir_leaf(b, OP_INPUT, v->is_builtin ? builtin_bank(v) + i : BANK_IN);
    if (is_vertex && is_vertex_id(v)) {
        (*values)->address = BANK_VERTEX_ID;
        *values = rst_lower_convert(b, *values, BASE_INT, v->type->base);
    }
    return values;
}

static void bind_global(lowering *l, variable *v)
{
    l->builder.at = v->at;
    if (v->storage == STORAGE_UNIFORM)
        rst_lower_bind(l, v, (place){PLACE_UNIFORM, .values = new_values(l, v->type->size)});
    else if (v->storage == STORAGE_INPUT)
        rst_lower_bind(l, v, (place){PLACE_VALUES, .values = input_values(l, v)});
    else if (!v->is_constant)
        rst_lower_declare(l, v);
}

/* A built-in output that the text writes, or NULL. */
static const variable *written_output(unit *u, const char *name)
{
    const variable *v = rst_glsl_find_global(u, name);
    return v && v->written ? v : NULL;
}

static const variable *depth_output(unit *u)
{
    const variable *depth = written_output(u, "gl_FragDepth");
    return depth ? depth : written_output(u, "gl_FragDepthEXT");
}

/* Where the text does not write them, a point has size 1 and a fragment keeps its depth. */
static void start_outputs(lowering *l)
{
    const variable *size = written_output(l->unit, "gl_PointSize"), *depth = depth_output(l->unit);
    if (size)
        rst_lower_store(l, size->place, (ir *[]){ir_float(&l->builder, 1)});
    if (depth)
        rst_lower_store(l, depth->place,
                        &rst_glsl_find_global(l->unit, "gl_FragCoord")->place->values[2]);
}

static lowering *lower_main(linker *k, unit *u)
{
    lowering *l = rst_lower_start(u, &k->assembly.constants);
    l->sampler_count = k->samplers.count;
    for (uint32_t i = 0; i < u->globals.count; i++)
        bind_global(l, u->globals.items[i]);
    start_outputs(l);
    for (const ast *node = u->initializers; node; node = node->next)
        rst_lower_statement(l, node);
    rst_lower_call(l, u->main, NULL);
    l->builder.at = u->main->at;
    return l;
}

/* ---- Outputs. All are read before any is written, so that the writes end the list. ---- */

typedef VECTOR(slot_value) output_list; /* a value for each bank */

/* `v` may be NULL. */
static void add_outputs(lowering *l, output_list *outputs, const variable *v, uint32_t first_bank)
{
    ir **values = v ? rst_lower_load(l, v->place) : NULL;
    for (uint32_t i = 0; v && i < v->type->size; i++)
        PUSH(l->builder.compiler, *outputs, (slot_value){first_bank + i, values[i]});
}

/* Writes the outputs, and finds out what they need. */
static void analyse(linker *k, builder *b, const output_list *outputs)
{
    for (uint32_t i = 0; i < outputs->count; i++) {
        ir *output = rst_ir_leaf(b, OP_OUTPUT, address_in(outputs->items[i].slot, 0));
        ir *write = rst_ir_write(b, OP_ASSIGN, output, outputs->items[i].value, b->code);
        if (i == 0)
            b->first_output = write;
    }
    rst_ir_analyse(b);
    rst_link_note_uses(k, b);
}

static void generate_code(linker *k, lowering *l, stage_code *code)
{
    builder *b = &l->builder;
    rst_ir_fuse(b);
    if (k->compiler->optimize)
        rst_ir_schedule(b);
    rst_ir_allocate(b, code);
    rst_ir_assemble(b, &k->assembly, code);
    code->name = rst_glsl_keep_text(k->compiler, l->unit->name);
}

/* ---- The fragment stage ---- */

/* The first that is written at location 0, or NULL. */
static const variable *color_output(const unit *u)
{
    for (uint32_t i = 0; i < u->globals.count; i++) {
        const variable *v = u->globals.items[i];
        const bool is_depth = v->is_builtin && is_scalar(v->type);
        if (v->storage == STORAGE_OUTPUT && v->written && v->output_index == 0 && !is_depth)
            return v;
    }
    return NULL;
}

/* Channels that the output lacks are (0, 0, 0, 1). With no output, all are 0. */
static void add_color(lowering *l, output_list *outputs)
{
    builder *b = &l->builder;
    const variable *color = color_output(l->unit);
    const data_type *type = color ? without_array(color->type) : NULL;
    ir **values = color ? rst_lower_load(l, color->place) : NULL;
    for (uint32_t i = 0; i < 4; i++) {
        ir *channel = color && i < type->size
                          ? rst_lower_convert(b, values[i], type->base, BASE_FLOAT)
                          : ir_float(b, color && i == 3);
        PUSH(b->compiler, *outputs, (slot_value){BANK_OUT + i, channel});
    }
}

static void compile_fragment(linker *k, stage_code *code)
{
    lowering *l = lower_main(k, k->units[STAGE_FRAGMENT]);
    output_list outputs = {0};
    add_outputs(l, &outputs, depth_output(l->unit), BANK_DEPTH);
    add_color(l, &outputs);
    analyse(k, &l->builder, &outputs);
    rst_link_place_varyings(k);
    code->inputs = varying_components(k);
    code->outputs = 4;
    generate_code(k, l, code);
}

/* ---- The vertex stage ---- */

static void add_attribute(linker *k, const variable *v, stage_code *code)
{
    const bool used =
        is_vertex_id(v) ? v->place->values[0]->live : rst_link_place_attribute(k, v, code);
    rst_link_list_attribute(k, v, used);
}

static void compile_vertex(linker *k, stage_code *code)
{
    unit *u = k->units[STAGE_VERTEX];
    lowering *l = lower_main(k, u);
    if (!k->units[STAGE_FRAGMENT])
        rst_link_place_varyings(k);
    output_list outputs = {0};
    add_outputs(l, &outputs, rst_glsl_find_global(u, "gl_Position"), BANK_POSITION);
    add_outputs(l, &outputs, written_output(u, "gl_PointSize"), BANK_POINT_SIZE);
    for (uint32_t i = 0; i < u->globals.count; i++)
        if (u->globals.items[i]->linked)
            add_outputs(l, &outputs, u->globals.items[i], BANK_OUT + u->globals.items[i]->offset);
    analyse(k, &l->builder, &outputs);

    for (uint32_t i = 0; i < u->globals.count; i++) {
        const variable *v = u->globals.items[i];
        if (v->storage == STORAGE_INPUT && !v->is_builtin)
            add_attribute(k, v, code);
        else if (v->storage == STORAGE_OUTPUT && !v->is_builtin)
            rst_link_list_varying(k, v);
    }
    code->outputs = varying_components(k);
    generate_code(k, l, code);
}

/* ---- The program ---- */

/* The fragment stage is first, since it decides which varyings the vertex stage must write. */
void rst_link(linker *k, program_code *code)
{
    compiler *c = k->compiler;
    assembly *out = &k->assembly;
    if (k->units[STAGE_FRAGMENT])
        rst_link_match(k);
    rst_link_place_uniforms(k);
    out->program = code;
    out->prepared_words = k->defaults.count;
    if (k->units[STAGE_FRAGMENT])
        compile_fragment(k, &code->fragment);
    compile_vertex(k, &code->vertex);

    if (out->prepare.count > 0)
        PUSH(c, out->prepare, (instruction){.run = rst_glsl_run_halt, .opcode = OP_HALT});
    code->prepare = (stage_code){KEEP_ITEMS(c, out->prepare), out->prepare.count};
    code->constants = KEEP_ITEMS(c, out->constants);
    code->lists = KEEP_ITEMS(c, out->lists);
    code->uniform_size = sizeof(uint32_t) * k->defaults.count;
}
