/* What is needed at all, and what is the same in every lane of a batch. */
#include "src/glsl/ir/ir.h"

/* A rate climbs through one more variable with each pass. Past this, all is taken to vary. */
enum { MAX_RATE_PASSES = 16 };

/* ---- Dead code ---- */

typedef VECTOR(ir *) value_list;

static void mark(builder *b, value_list *pending, ir *v)
{
    if (!v->live)
        PUSH(b->compiler, *pending, v);
    v->live = true;
}

/* Loops stay even if nothing comes of them, since an endless one is an error. */
static bool has_effect(const ir *v, bool counts_trips)
{
    switch (v->op) {
    case OP_IF:
    case OP_END:
    case OP_LOOP:
    case OP_REPEAT:
    case OP_DISCARD:
    case OP_STORE:
    case OP_CLEAR: return true;
    case OP_BEGIN: return v->frame->first_carry == v;
    case OP_EXIT: return v->exit_to != NULL;
    case OP_TICK: return counts_trips;
    default: return v->target && v->target->op == OP_OUTPUT;
    }
}

/* If not, unrolled loops need not count their trips. */
static bool can_exceed_trips(const builder *b)
{
    uint64_t trips = 0;
    FOR_EACH_VALUE (v, b->code)
        trips += v->op == OP_LOOP ? UINT32_MAX : v->op == OP_TICK ? v->detail.trips : 0;
    return trips > b->compiler->max_iterations;
}

static void mark_live(builder *b)
{
    value_list pending = {0};
    const bool counts_trips = can_exceed_trips(b);
    FOR_EACH_VALUE (v, b->code)
        if (has_effect(v, counts_trips))
            mark(b, &pending, v);
    while (pending.count > 0) {
        ir *v = pending.items[--pending.count];
        if (v->writes)
            mark(b, &pending, v->writes);
        for (uint32_t k = 0; k < v->count; k++) {
            v->operands[k] = resolved(v->operands[k]);
            v->operands[k]->uses++;
            mark(b, &pending, v->operands[k]);
        }
    }
}

/* Returns the number of operations left. */
static uint32_t sweep(ir *head)
{
    uint32_t count = 0;
    FOR_EACH_VALUE (v, head) {
        if (!v->live)
            unlink_value(v);
        count += v->live && rst_glsl_operations[v->op].cost > 0;
    }
    return count;
}

/* ---- Rates. Everything starts as a scalar, and only lanes that part ways make it a row. So the
 * counter of a loop is a scalar even if lanes leave that loop one by one. ---- */

static bool make_row(ir *v)
{
    const bool changed = v->rate != RATE_LANE;
    v->rate = RATE_LANE;
    return changed;
}

/* An exit from a divergent frame parts the lanes of its block. Returns whether that is news. */
static bool spread_divergence(const ir *exit)
{
    for (const frame *f = exit->frame; f != exit->exit_to && !exit->exit_to->divergent;
         f = f->parent)
        if (f->divergent) {
            exit->exit_to->divergent = true;
            return true;
        }
    return false;
}

static bool varies(const ir *v)
{
    bool found = v->op == OP_LOAD || v->op == OP_SAMPLE || is_derivative(v->op) || v->op == OP_FILL;
    for (uint32_t k = 0; k < v->count; k++)
        found |= v->operands[k]->rate == RATE_LANE;
    const ir *target = v->target;
    return found || (target && (target->rate == RATE_LANE ||
                                (target->op == OP_JOIN && target->frame->divergent)));
}

/* One pass. Returns whether another is needed. */
static bool spread_rates(builder *b, bool everywhere)
{
    bool changed = false;
    FOR_EACH_VALUE (v, b->code) {
        if (v->op == OP_EXIT)
            changed |= spread_divergence(v);
        if (v->op == OP_TEXTURE_SIZE || !(everywhere || varies(v)))
            continue;
        make_row(v);
        if (v->target)
            changed |= make_row(v->target);
        if (v->op == OP_IF)
            v->frame->divergent = true;
    }
    return changed;
}

void rst_ir_analyse(builder *b)
{
    mark_live(b);
    if (sweep(b->code) + sweep(b->hoisted) > RST_GLSL_MAX_OPERATIONS)
        rst_glsl_limit(b->compiler, b->at, RST_GLSL_MAX_OPERATIONS, "operations after inlining");
    bool changed = true;
    for (int pass = 0; changed; pass++)
        changed = spread_rates(b, pass >= MAX_RATE_PASSES || !b->compiler->optimize);
    FOR_EACH_VALUE (v, b->code)
        if (v->op == OP_KEEP && !v->target->frame->divergent)
            v->op = OP_ASSIGN;
}
