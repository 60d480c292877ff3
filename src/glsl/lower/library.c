/* Calls of the built-in functions. */
#include "src/glsl/lower/library.h"

enum { ROOM_FOR_MODF = 8 }; /* its result and its out parameter; no lookup gives more either */

const builtin *const rst_glsl_builtins[] = {rst_lower_componentwise, rst_lower_vectors,
                                            rst_lower_packing, rst_lower_textures, NULL};

/* A scalar argument serves every component. */
static void lower_each(const builtin *row, const builtin_call *call, uint32_t size)
{
    for (uint32_t k = 0; k < size; k++) {
        ir *x[MAX_BUILTIN_ARGUMENTS] = {NULL};
        for (uint32_t i = 0; i < call->count; i++)
            x[i] = call->arguments[i][call->types[i]->size > 1 ? k : 0];
        call->result[k] = row->each ? row->each(call->builder, x)
                                    : rst_ir_operate(call->builder, row->opcode, x[0], x[1], x[2]);
    }
}

ir **rst_lower_builtin(lowering *l, const ast *node)
{
    const builtin *row = node->builtin;
    builtin_call call = {&l->builder,
                         .result = new_values(l, larger(node->type->size, ROOM_FOR_MODF))};
    place last = {0};
    for (const ast *argument = node->arguments; argument; argument = argument->next) {
        last = rst_lower_place(l, argument);
        call.types[call.count] = argument->type;
        call.arguments[call.count++] = rst_lower_load(l, &last);
    }
    if (row->texture)
        rst_lower_texture(l, row->texture, &call);
    else if (row->whole)
        row->whole(&call);
    else
        lower_each(row, &call, node->type->size);
    if (writes_last_argument(row))
        rst_lower_store(l, &last, call.result + node->type->size);
    return call.result;
}
