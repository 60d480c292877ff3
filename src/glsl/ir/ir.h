/* The intermediate form: one list of operations on 32-bit scalars, each defined once, with
 * structured control flow marked out in the list.
 *
 *   CONSTANT, UNIFORM, INPUT   leaves, which are in no list; DATA is a run of constants
 *   JOIN, PHI, OUTPUT          variables: the only values that are written more than once
 *   ASSIGN, KEEP, DEFINE       write `target`: in all lanes, in the active ones, or not yet
 *   TABLE, PICK                an element of constants or uniforms; one of the other operands
 *   LOAD, STORE, CLEAR         arrays in memory
 *   SAMPLE, RESULT             a texture lookup, then its four channels
 *   FILL                       copies active lanes to their quads' inactive ones
 *   BEGIN ... END              a block, which EXIT leaves
 *   IF ... END                 its lanes never reach the END: they leave by an EXIT
 *   LOOP ... REPEAT            likewise left only by an EXIT
 *   TICK                       counts the trips of a loop that was unrolled */
#ifndef RASTRUM_GLSL_IR_H
#define RASTRUM_GLSL_IR_H

#include "src/glsl/compiler.h"
#include "src/glsl/machine/machine.h"

/* How often a value must be computed: never, once a draw, once a batch, or for each lane. */
typedef enum rate { RATE_CONSTANT, RATE_DRAW, RATE_BATCH, RATE_LANE } rate;

/* The part of an operation that is no value. It is compared as `words`, so all of them are set. */
typedef union detail {
    uint32_t words[3];
    struct {
        uint32_t bits;      /* CONSTANT */
        uint32_t component; /* RESULT's channel, TEXTURE_SIZE's axis */
        uint32_t texture;   /* TEXTURE_SIZE */
    };
    uint32_t trips; /* TICK */
    struct {        /* arrays */
        address first;
        uint32_t stride, length;
    };
    struct { /* SAMPLE */
        uint16_t slot, mode;
        int32_t offset[2];
    };
} detail;

/* An operation, and the value that it gives. */
typedef struct ir {
    opcode op;
    rate rate;      /* RATE_BATCH stands for "at least that" until the analysis */
    uint32_t count; /* of operands */
    uint32_t level; /* how many loops are around it */
    struct ir **operands;
    detail detail;
    bool inverted; /* a branch takes the lanes that fail */
    bool partial;  /* lanes that were inactive at some point before may hold anything */
    bool live;     /* the outputs depend on it, or it has an effect */
    bool pending;  /* the scheduler has not come to it yet */
    struct ir *previous, *next, *same_hash;
    struct frame *frame;   /* the one that it is in, or that it opens or closes */
    struct frame *exit_to; /* EXIT's block; NULL if its lanes get there with no jump */
    struct ir *target;     /* of a write */
    struct ir *writes;     /* a variable's latest write; a write's predecessor */
    struct ir *forward;    /* what replaces it */

    /* Set by the passes. */
    uint32_t uses;
    uint32_t start, end;    /* the positions between which it needs its register */
    uint32_t instruction;   /* the index of its instruction, or of the next if it has none */
    struct ir *hint;        /* the PHI or OUTPUT whose register would save a move */
    struct ir *next_ending; /* with the same `end` */
    struct reg *reg;
    address address;
} ir;

typedef struct slot_value {
    uint32_t slot;
    ir *value;
} slot_value;

/* One way out of a block, with the slots that differ from the block's start. */
typedef struct edge {
    ir *exit;
    ir *condition; /* under which lanes take it, if earlier edges do not; NULL: too involved */
    VECTOR(slot_value) changes;
} edge;

typedef enum frame_kind { FRAME_BLOCK, FRAME_IF, FRAME_LOOP } frame_kind;

/* A block, branch or loop of the list. */
typedef struct frame {
    frame_kind kind;
    struct frame *parent;
    uint32_t depth;
    ir *opener, *closer; /* a block that no lane waits for has no closer */
    bool closed;
    bool divergent; /* some of its lanes may wait while others run */

    /* The builder's state when it was opened. */
    uint32_t slot_count, trail_length, marker_count, cost, barriers;

    ir *condition;      /* of an IF */
    VECTOR(edge) edges; /* of a block */
    bool crossed;       /* by an edge of an outer block */
    bool holds_loop;    /* one of its edges leaves a loop */

    VECTOR(slot_value) phis; /* of a loop */
    ir *first_carry;         /* marks the start of the writes that hand values to the next trip */
} frame;

/* A scalar of a source variable, and the value that it has at the point being built. */
typedef struct slot {
    ir *value;
    const frame *logged_in; /* the innermost one for which the trail has its old value */
    uint32_t mark;          /* 0, except while the changes of a block are listed */
} slot;

typedef struct trail_entry {
    uint32_t slot;
    slot old;
} trail_entry;

typedef struct builder {
    compiler *compiler;
    location at; /* what is being lowered, for messages */
    word_list *constants;
    ir *code, *hoisted; /* the heads of two circular lists: the kernel, and what is once a draw */
    ir **buckets;       /* a hash table of the pure values */
    uint32_t bucket_count, hashed;
    uint32_t created, steps; /* the values made and the work done, for the limits */

    frame *frame;          /* the innermost */
    VECTOR(frame *) loops; /* those that are open, from the outermost */
    VECTOR(slot) slots;
    VECTOR(trail_entry) trail; /* how to undo the writes to slots, frame by frame */
    VECTOR(ir *) markers;      /* control flow that flattening may remove */
    bool reachable;            /* some lane can come to the end of the list */
    uint32_t cost;             /* of the operations so far */
    uint32_t barriers;         /* counts the operations that depend on which lanes are active */
    uint32_t narrowings;       /* reasons why a lane may be inactive */
    uint32_t frames, memory_rows;
    ir *first_output; /* the writes to outputs end the list, and start here */
} builder;

/* build.c */
void rst_ir_start(builder *b, compiler *c, word_list *constants);
/* Counts the compiler's own work, so that no shader can make it run away. */
void rst_ir_spend(builder *b, uint32_t steps);
/* A value in no list. */
ir *rst_ir_new(builder *b, opcode op, uint32_t count, ir *const *operands);
/* Adds an operation with an effect, or one that must stay where it is. */
ir *rst_ir_append(builder *b, opcode op, uint32_t count, ir *const *operands);
/* A pure operation. It is shared with its equals, and placed as far out of loops as it can be. */
ir *rst_ir_pure(builder *b, opcode op, detail extra, uint32_t count, ir *const *operands);
ir *rst_ir_constant(builder *b, uint32_t bits);
ir *rst_ir_leaf(builder *b, opcode op, address where);
/* Element `index` of these. */
ir *rst_ir_pick(builder *b, ir *index, uint32_t count, ir *const *elements);
/* Adds a write to a variable, before `place`. */
ir *rst_ir_write(builder *b, opcode op, ir *target, ir *value, ir *place);

/* simplify.c: arithmetic, folded and simplified. Unused operands are NULL. */
ir *rst_ir_operate(builder *b, opcode op, ir *x, ir *y, ir *z);

/* flow.c */
uint32_t rst_flow_add_slots(builder *b, uint32_t count);
void rst_flow_set(builder *b, uint32_t index, ir *value);
frame *rst_flow_open_block(builder *b);
void rst_flow_exit(builder *b, frame *block);
/* NULL if no lane can enter. Otherwise the caller builds the branch and closes it. */
frame *rst_flow_open_if(builder *b, ir *condition);
/* Lanes that are still in the branch leave `block`. */
void rst_flow_close_if(builder *b, frame *opened, frame *block);
frame *rst_flow_open_loop(builder *b, const word_list *written_slots);
void rst_flow_close_loop(builder *b, frame *loop);
void rst_flow_discard(builder *b);
/* Undoes the innermost frame's writes to slots, and returns to its parent. */
void rst_flow_pop(builder *b);
/* join.c */
void rst_flow_close_block(builder *b, frame *block);

/* The passes, in order. */
void rst_ir_analyse(builder *b);
void rst_ir_fuse(builder *b);
void rst_ir_schedule(builder *b);
void rst_ir_allocate(builder *b, stage_code *stage);

/* What the stages of a program add to, as each is assembled. */
typedef struct assembly {
    program_code *program;
    VECTOR(instruction) prepare;
    VECTOR(address) lists;
    word_list constants;
    uint32_t prepared_words; /* the uniforms, and the values hoisted so far */
} assembly;

void rst_ir_assemble(builder *b, assembly *out, stage_code *stage);
/* loops.c: all of it but the jumps. */
loop_code *rst_ir_describe_loop(compiler *c, const frame *loop);

static inline ir *op1(builder *b, opcode op, ir *x) { return rst_ir_operate(b, op, x, NULL, NULL); }
static inline ir *op2(builder *b, opcode op, ir *x, ir *y)
{
    return rst_ir_operate(b, op, x, y, NULL);
}
static inline ir *ir_float(builder *b, float number)
{
    return rst_ir_constant(b, float_bits(number));
}
static inline ir *ir_truth(builder *b, bool holds)
{
    return rst_ir_constant(b, holds ? TRUE_BITS : 0);
}
static inline bool is_constant(const ir *v) { return v->op == OP_CONSTANT; }
static inline bool is_bits(const ir *v, uint32_t bits)
{
    return is_constant(v) && v->detail.bits == bits;
}

static inline ir *ir_select(builder *b, ir *condition, ir *yes, ir *no)
{
    return rst_ir_operate(b, OP_SELECT, condition, yes, no);
}

/* What stands for `v` now: a PHI that turned out never to change is replaced by its first value. */
static inline ir *resolved(ir *v)
{
    while (v->forward)
        v = v->forward;
    return v;
}

/* Whether lanes may be waiting for its end. None wait for a block until some leave it. */
static inline bool is_narrowing(const frame *f)
{
    return f->kind != FRAME_BLOCK || f->edges.count > 0;
}

/* A bit for each operand that is a scalar. */
static inline uint32_t form_of(ir *const *operands, uint32_t count)
{
    uint32_t form = 0;
    for (uint32_t k = 0; k < count && k < MAX_OPERANDS; k++)
        form |= (uint32_t)(operands[k]->rate != RATE_LANE) << k;
    return form;
}

static inline void insert_before(ir *place, ir *v)
{
    v->previous = place->previous;
    v->next = place;
    v->previous->next = v;
    place->previous = v;
}

/* `next` stays, so that a walk can go on. */
static inline void unlink_value(ir *v)
{
    v->previous->next = v->next;
    v->next->previous = v->previous;
}

#define FOR_EACH_VALUE(v, head)                                                                    \
    for (ir *v = (head)->next; v != (head); v = v->next) /* NOLINT(bugprone-macro-parentheses) */

#endif
