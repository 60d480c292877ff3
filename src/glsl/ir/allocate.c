/* Registers, by a linear scan. The list's order is the order of execution, both sides of a branch
 * included, so a value needs its register from its first write to its last use, and through any
 * loop that uses it from outside.
 *
 * Few rows keep the working set in the first-level cache. Moves are saved by computing a value
 * straight into the PHI or OUTPUT that it is bound for, and by letting a variable take over the
 * register of the value that it starts from. */
#include "src/glsl/ir/ir.h"

enum { MAX_ROWS = RST_GLSL_MAX_COMPONENTS };

typedef struct reg {
    address address;
    uint32_t vacant_at; /* the end of its latest tenant */
    const ir *owner;    /* a PHI in its loop, or an OUTPUT: it is lent only to values bound there */
    bool is_free;
    struct reg *next_free;
} reg;

typedef struct allocator {
    builder *builder;
    stage_code *stage;
    reg *free_rows, *free_scalars;
    ir **ending; /* for each position, a list of the values whose lives end there */
} allocator;

/* ---- Lifetimes ---- */

/* A value from outside a loop must last to the end of that loop. */
static void use(ir *value, const ir *user, frame *const *loops)
{
    const bool from_outside = value->level < user->level;
    value->end =
        larger(value->end, from_outside ? loops[value->level]->closer->start : user->start);
}

/* Numbers the list from 1, and returns its length. */
static uint32_t find_lifetimes(builder *b)
{
    uint32_t position = 0;
    FOR_EACH_VALUE (v, b->code)
        v->end = v->start = ++position;
    frame **loops = NEW_ARRAY(b->compiler, frame *, b->frames + 1);
    FOR_EACH_VALUE (v, b->code) {
        if (v->op == OP_LOOP)
            loops[v->level] = v->frame;
        for (uint32_t k = 0; k < v->count; k++)
            use(v->operands[k], v, loops);
        if (v->target && !v->target->start)
            v->target->start = v->start;
        if (v->target && v->target->op == OP_JOIN)
            use(v->target, v, loops);
    }
    return position;
}

static bool is_first_write(const ir *write) { return write->target->start == write->start; }

/* Walks backwards, so that a hint passes through a JOIN to the value that the JOIN starts from. */
static void find_hints(builder *b)
{
    for (ir *v = b->code->previous; v != b->code; v = v->previous) {
        if (v->op != OP_ASSIGN)
            continue;
        ir *target = v->target, *value = v->operands[0];
        const bool delivers =
            target->op == OP_OUTPUT || (target->op == OP_PHI && !is_first_write(v));
        const bool passes = target->op == OP_JOIN && is_first_write(v);
        if (!value->hint && value->rate == target->rate)
            value->hint = delivers ? target : passes ? target->hint : NULL;
    }
}

/* ---- Registers ---- */

static reg *fresh_register(allocator *a, rate kind)
{
    reg **pool = kind == RATE_LANE ? &a->free_rows : &a->free_scalars;
    reg *r = *pool;
    if (r) {
        *pool = r->next_free;
        r->is_free = false;
        return r;
    }
    if (a->stage->rows == MAX_ROWS)
        rst_glsl_limit(a->builder->compiler, a->builder->at, MAX_ROWS, "components in use at once");
    r = NEW(a->builder->compiler, reg);
    r->address = kind == RATE_LANE ? address_in(BANK_ROWS, a->stage->rows++ * ROW_WORDS)
                                   : address_in(BANK_SCALARS, a->stage->scalars++);
    return r;
}

static void release(allocator *a, reg *r, uint32_t position)
{
    if (r->is_free || r->owner || r->vacant_at > position)
        return;
    reg **pool = bank_of(r->address) == BANK_ROWS ? &a->free_rows : &a->free_scalars;
    r->is_free = true;
    r->next_free = *pool;
    *pool = r;
}

static void release_ended(allocator *a, uint32_t position)
{
    for (const ir *v = a->ending[position]; v; v = v->next_ending)
        release(a, v->reg, position);
    a->ending[position] = NULL;
}

static void occupy(allocator *a, ir *v, reg *r)
{
    v->reg = r;
    v->address = r->address;
    r->vacant_at = v->end = larger(v->end, v->start + 1);
    v->next_ending = a->ending[v->end];
    a->ending[v->end] = v;
}

/* The register of the PHI or OUTPUT that `v` is bound for, or NULL unless `v` can have it from
 * `needed_at` on. The moves that end a trip or the shader overwrite that register, so `v` must be
 * the value that they would put there, or be dead by then. */
static reg *hinted_register(const allocator *a, const ir *v, uint32_t needed_at)
{
    const ir *owner = v->hint;
    if (!owner || !owner->reg || owner->reg->owner != owner || owner->reg->vacant_at > needed_at)
        return NULL;
    const ir *moves = owner->op == OP_PHI ? owner->frame->first_carry : a->builder->first_output;
    return owner->writes->operands[0] == v || v->end < moves->start ? owner->reg : NULL;
}

static void place_value(allocator *a, ir *v)
{
    reg *hinted = hinted_register(a, v, v->start);
    occupy(a, v, hinted ? hinted : fresh_register(a, v->rate));
}

/* A JOIN that starts as a copy can share its source's register until it is next written. */
static uint32_t parting_position(const ir *first_write)
{
    const ir *variable = first_write->target, *second = variable->writes;
    if (variable->op != OP_JOIN || variable->frame->holds_loop || second == first_write)
        return first_write->start;
    while (second->writes != first_write)
        second = second->writes;
    return second->start;
}

/* In the register that it is bound for, or else in that of its first value, or in a fresh one. */
static void place_variable(allocator *a, const ir *first_write)
{
    ir *variable = first_write->target;
    const ir *origin = first_write->count ? first_write->operands[0] : NULL;
    reg *shared = origin && origin->rate == variable->rate ? origin->reg : NULL;
    const uint32_t parting = parting_position(first_write);
    const bool is_hinted = shared && variable->hint && shared == variable->hint->reg;
    reg *r = variable->op == OP_PHI
                 ? NULL
                 : hinted_register(a, variable, is_hinted ? parting : variable->start);
    if (!r && shared && !shared->owner && shared->vacant_at <= parting)
        r = shared;
    occupy(a, variable, r ? r : fresh_register(a, variable->rate));
    if (variable->op == OP_PHI)
        variable->reg->owner = variable;
}

static void release_phis(allocator *a, const frame *loop)
{
    for (uint32_t i = 0; i < loop->phis.count; i++) {
        reg *r = loop->phis.items[i].value->reg;
        if (r) {
            r->owner = NULL;
            release(a, r, loop->closer->start);
        }
    }
}

static bool has_result(opcode op)
{
    return is_arithmetic(op) || op == OP_TABLE || op == OP_PICK || op == OP_LOAD ||
           op == OP_RESULT || op == OP_TEXTURE_SIZE || is_derivative(op) || op == OP_FILL;
}

/* An output's register is its array in the batch. */
static void own_outputs(builder *b)
{
    for (const ir *v = b->code->previous; v->target && v->target->op == OP_OUTPUT;
         v = v->previous) {
        v->target->reg = NEW(b->compiler, reg);
        *v->target->reg = (reg){.address = v->target->address, .owner = v->target};
    }
}

void rst_ir_allocate(builder *b, stage_code *stage)
{
    allocator a = {.builder = b, .stage = stage};
    a.ending = NEW_ARRAY(b->compiler, ir *, find_lifetimes(b) + 2);
    find_hints(b);
    own_outputs(b);
    stage->rows = 1; /* row 0 takes the channels of a texture that nothing reads */
    FOR_EACH_VALUE (v, b->code) {
        if (v->target && !v->target->reg)
            place_variable(&a, v);
        release_ended(&a, v->start);
        if (has_result(v->op))
            place_value(&a, v);
        if (v->op == OP_REPEAT)
            release_phis(&a, v->frame);
    }
}
