/* Control flow, and the source's variables as SSA values.
 *
 * Each scalar of a variable is a slot that holds its current value. Writes to slots are logged on a
 * trail, so that leaving a frame can tell what changed in it, and closing it can undo that. */
#include "src/glsl/ir/ir.h"

/* Conditions are kept only for the simple shapes that flattening may want. */
enum { MAX_CONDITION_TERMS = 6 };

/* ---- Slots ---- */

uint32_t rst_flow_add_slots(builder *b, uint32_t count)
{
    rst_ir_spend(b, count);
    const slot zero = {.value = rst_ir_constant(b, 0)};
    for (uint32_t i = 0; i < count; i++)
        PUSH(b->compiler, b->slots, zero);
    return b->slots.count - count;
}

void rst_flow_set(builder *b, uint32_t index, ir *value)
{
    slot *written = &b->slots.items[index];
    if (index < b->frame->slot_count && written->logged_in != b->frame) {
        PUSH(b->compiler, b->trail, (trail_entry){index, *written});
        written->logged_in = b->frame;
    }
    written->value = value;
}

/* ---- Frames ---- */

static frame *push_frame(builder *b, frame_kind kind, opcode op, ir *operand)
{
    frame *opened = NEW(b->compiler, frame);
    *opened = (frame){.kind = kind,
                      .parent = b->frame,
                      .depth = b->frame->depth + 1,
                      .slot_count = b->slots.count,
                      .trail_length = b->trail.count,
                      .marker_count = b->markers.count,
                      .cost = b->cost,
                      .barriers = b->barriers};
    b->frame = opened;
    b->frames = larger(b->frames, opened->depth + 1);
    b->narrowings += kind != FRAME_BLOCK;
    opened->opener = rst_ir_append(b, op, operand != NULL, &operand);
    b->cost = opened->cost;
    return opened;
}

void rst_flow_pop(builder *b)
{
    frame *closed = b->frame;
    while (b->trail.count > closed->trail_length) {
        const trail_entry *entry = &b->trail.items[--b->trail.count];
        b->slots.items[entry->slot] = entry->old;
    }
    b->narrowings -= is_narrowing(closed);
    b->frame = closed->parent;
    closed->closed = true;
}

frame *rst_flow_open_block(builder *b) { return push_frame(b, FRAME_BLOCK, OP_BEGIN, NULL); }

/* ---- Leaving a block ---- */

/* Lists the slots from outside the block that have been written in it, each once. */
static void note_changes(builder *b, const frame *block, edge *way)
{
    rst_ir_spend(b, b->trail.count - block->trail_length);
    for (uint32_t i = block->trail_length; i < b->trail.count; i++) {
        const uint32_t index = b->trail.items[i].slot;
        if (index < block->slot_count && !b->slots.items[index].mark++)
            PUSH(b->compiler, way->changes, (slot_value){index, b->slots.items[index].value});
    }
    for (uint32_t i = 0; i < way->changes.count; i++)
        b->slots.items[way->changes.items[i].slot].mark = 0;
}

/* True for the lanes that are here: they took each branch, and left no inner block early. */
static ir *path_condition(builder *b, const frame *block)
{
    ir *condition = ir_truth(b, true);
    uint32_t terms = 0;
    for (const frame *f = b->frame; f != block; f = f->parent) {
        terms += 1 + f->edges.count;
        if (f->kind == FRAME_LOOP || terms > MAX_CONDITION_TERMS)
            return NULL;
        if (f->kind == FRAME_IF)
            condition = op2(b, OP_AND, condition, f->condition);
        for (uint32_t i = 0; i < f->edges.count; i++) {
            if (!f->edges.items[i].condition)
                return NULL;
            condition = op2(b, OP_AND, condition, op1(b, OP_NOT, f->edges.items[i].condition));
        }
    }
    return condition;
}

/* Notes the frames that an exit passes on its way out. If no lane waits in any of them, nothing
 * runs before the block's end, and the exit needs no jump. */
static void cross_frames(builder *b, frame *block, ir *exit)
{
    rst_ir_spend(b, b->frame->depth - block->depth);
    for (frame *f = b->frame; f != block; f = f->parent) {
        f->crossed = true;
        block->holds_loop |= f->kind == FRAME_LOOP;
        if (is_narrowing(f))
            exit->exit_to = block;
        if (f->kind == FRAME_IF && block->edges.count == 0)
            block->cost = f->cost; /* what came before runs in any case */
    }
}

void rst_flow_exit(builder *b, frame *block)
{
    if (!b->reachable)
        return;
    edge way = {.condition = path_condition(b, block)};
    note_changes(b, block, &way);
    way.exit = rst_ir_append(b, OP_EXIT, 0, NULL);
    PUSH(b->compiler, b->markers, way.exit);
    cross_frames(b, block, way.exit);
    b->narrowings += block->edges.count == 0;
    PUSH(b->compiler, block->edges, way);
    b->reachable = false;
}

void rst_flow_discard(builder *b)
{
    rst_ir_append(b, OP_DISCARD, 0, NULL);
    b->narrowings++;
    b->reachable = false;
}

/* ---- Branches ---- */

frame *rst_flow_open_if(builder *b, ir *condition)
{
    if (is_bits(condition, 0) || !b->reachable)
        return NULL;
    if (is_constant(condition))
        return NEW(b->compiler, frame); /* every lane enters, so there is nothing to open */
    const bool inverted = condition->op == OP_NOT;
    frame *opened = push_frame(b, FRAME_IF, OP_IF, inverted ? condition->operands[0] : condition);
    opened->opener->inverted = inverted;
    opened->condition = condition;
    PUSH(b->compiler, b->markers, opened->opener);
    return opened;
}

void rst_flow_close_if(builder *b, frame *opened, frame *block)
{
    rst_flow_exit(b, block);
    if (opened != b->frame)
        return;
    opened->closer = rst_ir_append(b, OP_END, 0, NULL);
    PUSH(b->compiler, b->markers, opened->closer);
    rst_flow_pop(b);
    b->reachable = true;
}

/* ---- Loops. A PHI needs no mask: lanes that have left took their values with them. ---- */

frame *rst_flow_open_loop(builder *b, const word_list *written_slots)
{
    frame *loop = push_frame(b, FRAME_LOOP, OP_LOOP, NULL);
    PUSH(b->compiler, b->loops, loop);
    for (uint32_t i = 0; i < written_slots->count; i++) {
        const uint32_t index = written_slots->items[i];
        ir *phi = rst_ir_new(b, OP_PHI, 0, NULL);
        phi->partial = true;
        rst_ir_write(b, OP_ASSIGN, phi, b->slots.items[index].value, loop->opener);
        rst_flow_set(b, index, phi);
        PUSH(b->compiler, loop->phis, (slot_value){index, phi});
    }
    return loop;
}

/* Hands the values at the end of a trip to the PHIs, for the next. */
static void carry_values(builder *b, frame *loop)
{
    ir **carried = NEW_ARRAY(b->compiler, ir *, loop->phis.count);
    for (uint32_t i = 0; i < loop->phis.count; i++) {
        carried[i] = resolved(b->slots.items[loop->phis.items[i].slot].value);
        /* Another PHI of this loop may be overwritten before it is read. */
        if (carried[i]->op == OP_PHI && carried[i]->frame == loop)
            carried[i] = rst_ir_append(b, OP_MOVE, 1, &carried[i]);
    }
    loop->first_carry = rst_ir_append(b, OP_BEGIN, 0, NULL);
    for (uint32_t i = 0; i < loop->phis.count; i++)
        if (!loop->phis.items[i].value->forward)
            rst_ir_write(b, OP_ASSIGN, loop->phis.items[i].value, carried[i], b->code);
}

void rst_flow_close_loop(builder *b, frame *loop)
{
    for (uint32_t i = 0; i < loop->phis.count; i++) {
        ir *phi = loop->phis.items[i].value;
        if (!b->reachable || resolved(b->slots.items[loop->phis.items[i].slot].value) == phi)
            phi->forward = phi->writes->operands[0];
    }
    if (b->reachable)
        carry_values(b, loop);
    loop->closer = rst_ir_append(b, OP_REPEAT, 0, NULL);
    b->loops.count--;
    rst_flow_pop(b);
    b->reachable = false;
}
