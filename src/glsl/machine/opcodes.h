/* Every operation, once. These tables make the opcodes, the interpreter's loops for each
 * instruction set, the scalar code that folds constants, and the listing's names.
 *
 * A row is X(name, operands, forms, cost, value). Operands are A to H. All of them travel as
 * floats: INT gives an operand's bits, and a truth has all bits set or none. The cost is in passes
 * over a row. A fused operation rounds exactly as its parts do. */
#ifndef RASTRUM_GLSL_OPCODES_H
#define RASTRUM_GLSL_OPCODES_H

#include <stdbool.h>
#include <stdint.h>

/* clang-format off */

/* A form says which operands are one scalar for the whole batch, and not a row: bit 0 is A. Each
 * form is a loop of its own, which keeps its scalars in registers. These list the forms of an
 * operation with n operands as Y(op, n, index, form). ANY_B: B may be a row or a scalar. */
#define ROWS(Y, op, n)    Y(op, n, 0, 0)
#define ANY_A(Y, op, n)   ROWS(Y, op, n) Y(op, n, 1, 1)
#define ANY_B(Y, op, n)   ROWS(Y, op, n) Y(op, n, 1, 2)
#define ANY_C(Y, op, n)   ROWS(Y, op, n) Y(op, n, 1, 4)
#define ANY_D(Y, op, n)   ROWS(Y, op, n) Y(op, n, 1, 8)
#define BOTH_BC(Y, op, n) ROWS(Y, op, n) Y(op, n, 1, 6)
#define ANY_AB(Y, op, n)  ANY_B(Y, op, n) Y(op, n, 2, 1)
#define ANY_AC(Y, op, n)  ANY_A(Y, op, n) Y(op, n, 2, 4) Y(op, n, 3, 5)
#define ANY_BC(Y, op, n)  ANY_B(Y, op, n) Y(op, n, 2, 4) Y(op, n, 3, 6)
#define ANY_BD(Y, op, n)  ANY_B(Y, op, n) Y(op, n, 2, 8) Y(op, n, 3, 10)
#define ANY_ABC(Y, op, n) ANY_BC(Y, op, n) Y(op, n, 4, 1) Y(op, n, 5, 3) Y(op, n, 6, 5)
#define ANY_BCD(Y, op, n) ANY_BC(Y, op, n) Y(op, n, 4, 8) Y(op, n, 5, 10) Y(op, n, 6, 12) Y(op, n, 7, 14)
/* The second factor of every product is a scalar, or none is; a last addend may be either. */
#define ODD_BITS(n)       (0xaa & ((1 << (n)) - 1))
#define LAST_BIT(n)       (1 << ((n) - 1))
#define FACTORS(Y, op, n) ROWS(Y, op, n) Y(op, n, 1, ODD_BITS(n))
#define AFFINE(Y, op, n)  FACTORS(Y, op, n) Y(op, n, 2, LAST_BIT(n)) Y(op, n, 3, ODD_BITS(n) | LAST_BIT(n))

#define FLOAT_OPERATIONS(X) \
    X(MOVE,      1, ANY_A,   1, A) \
    X(NEG,       1, ROWS,    1, vf_neg(A)) \
    X(ABS,       1, ROWS,    1, vf_abs(A)) \
    X(SIGN,      1, ROWS,    1, sign(A)) \
    X(FLOOR,     1, ROWS,    1, vf_floor(A)) \
    X(CEIL,      1, ROWS,    1, vf_ceil(A)) \
    X(TRUNC,     1, ROWS,    1, vf_trunc(A)) \
    X(ROUND,     1, ROWS,    1, vf_round(A)) \
    X(FRACT,     1, ROWS,    1, fract(A)) \
    X(SQUARE,    1, ROWS,    1, vf_mul(A, A)) \
    X(SATURATE,  1, ROWS,    1, vf_saturate(A)) \
    X(SMOOTH,    1, ROWS,    2, smooth(A)) \
    X(SQRT,      1, ROWS,    4, vf_sqrt(A)) \
    X(RSQRT,     1, ROWS,    7, vf_div(vf_splat(1), vf_sqrt(A))) \
    X(SIN_ANGLE, 1, ROWS,    6, maths_sin_angle(A)) \
    X(COS_ANGLE, 1, ROWS,    6, maths_cos_angle(A)) \
    X(SINE,      1, ROWS,    2, maths_sin_near_zero(A)) /* of either; two passes beat one long chain */ \
    X(TAN,       1, ROWS,   16, vf_tan(A)) \
    X(ASIN,      1, ROWS,   10, vf_asin(A)) \
    X(ACOS,      1, ROWS,   10, vf_acos(A)) \
    X(ATAN,      1, ROWS,   10, vf_atan(A)) \
    X(EXP,       1, ROWS,    8, vf_exp(A)) \
    X(EXP2,      1, ROWS,    6, vf_exp2(A)) \
    X(LOG2,      1, ROWS,    8, vf_log2(A)) \
    X(LOG2_POW,  2, ANY_B,   8, maths_log2_of_pow(A, B)) \
    X(ATAN2,     2, ROWS,   12, vf_atan2(A, B)) \
    X(ADD,       2, ANY_B,   1, vf_add(A, B)) \
    X(SUB,       2, ANY_AB,  1, vf_sub(A, B)) \
    X(MUL,       2, ANY_B,   1, vf_mul(A, B)) \
    X(DIV,       2, ANY_AB,  3, vf_div(A, B)) \
    X(MIN,       2, ANY_AB,  1, minimum(A, B)) \
    X(MAX,       2, ANY_AB,  1, maximum(A, B)) \
    X(MOD,       2, ANY_AB,  3, less_multiple(A, B, vf_div(A, B))) \
    X(STEP,      2, ANY_AB,  1, vf_select(vf_le(A, B), vf_splat(1), vf_zero())) \
    X(MOD_EXACT, 3, BOTH_BC, 1, less_multiple(A, B, vf_mul(A, C))) /* C is exactly 1 / B */ \
    X(CLAMP,     3, ANY_BC,  1, vf_clamp(A, B, C)) \
    X(MIX,       3, ANY_ABC, 1, mix(A, B, C)) \
    X(SELECT,    3, ANY_ABC, 1, vf_select(MASK(A), B, C)) \
    X(LT,        2, ANY_B,   1, TRUTH(vf_lt(A, B))) \
    X(LE,        2, ANY_B,   1, TRUTH(vf_le(A, B))) \
    X(GT,        2, ANY_B,   1, TRUTH(vf_gt(A, B))) \
    X(GE,        2, ANY_B,   1, TRUTH(vf_ge(A, B))) \
    X(EQ,        2, ANY_B,   1, TRUTH(vf_eq(A, B))) \
    X(NE,        2, ANY_B,   1, TRUTH(vf_ne(A, B)))

#define INTEGER_OPERATIONS(X) \
    X(BITS,       1, ROWS,    1, vf_select(vf_eq(A, A), A, BITS(vi_splat(0x7fc00000)))) \
    X(TO_INT,     1, ROWS,    1, BITS(to_int(A))) \
    X(TO_UINT,    1, ROWS,    2, BITS(to_uint(A))) \
    X(FROM_INT,   1, ROWS,    1, vi_to_float(INT(A))) \
    X(FROM_UINT,  1, ROWS,    1, from_uint(INT(A))) \
    X(NOT,        1, ROWS,    1, BITS(vi_not(INT(A)))) \
    X(IADD,       2, ANY_B,   1, BITS(vi_add(INT(A), INT(B)))) \
    X(ISUB,       2, ANY_AB,  1, BITS(vi_sub(INT(A), INT(B)))) \
    X(IMUL,       2, ANY_B,   1, BITS(vi_mul(INT(A), INT(B)))) \
    X(IDIV,       2, ANY_B,  12, BITS(divide(INT(A), INT(B), true))) \
    X(UDIV,       2, ANY_B,  12, BITS(divide(INT(A), INT(B), false))) \
    X(IMIN,       2, ANY_B,   1, BITS(vi_min(INT(A), INT(B)))) \
    X(IMAX,       2, ANY_B,   1, BITS(vi_max(INT(A), INT(B)))) \
    X(UMIN,       2, ANY_B,   1, vf_select(below(INT(A), INT(B)), A, B)) \
    X(UMAX,       2, ANY_B,   1, vf_select(below(INT(A), INT(B)), B, A)) \
    X(AND,        2, ANY_B,   1, BITS(vi_and(INT(A), INT(B)))) \
    X(OR,         2, ANY_B,   1, BITS(vi_or(INT(A), INT(B)))) \
    X(XOR,        2, ANY_B,   1, BITS(vi_xor(INT(A), INT(B)))) \
    X(SHL,        2, ANY_B,   1, BITS(vi_shl_each(INT(A), SHIFT(B)))) \
    X(SHR,        2, ANY_B,   1, BITS(vi_shr_each(INT(A), SHIFT(B)))) \
    X(SAR,        2, ANY_B,   1, BITS(vi_sar_each(INT(A), SHIFT(B)))) \
    X(ILT,        2, ANY_AB,  1, TRUTH(vi_lt(INT(A), INT(B)))) \
    X(ULT,        2, ANY_AB,  1, TRUTH(below(INT(A), INT(B)))) \
    X(IEQ,        2, ANY_B,   1, TRUTH(vi_eq(INT(A), INT(B))))

/* Only ir/fuse.c makes these. Names list the parts in the order in which they run. */
#define FUSED_OPERATIONS(X) \
    X(MUL_ADD,       3, ANY_BC,  1, vf_mul_add(A, B, C)) \
    X(MUL_SUB,       3, ANY_BC,  1, vf_sub(vf_mul(A, B), C)) \
    X(MINUS_PRODUCT, 3, ANY_AC,  1, vf_sub(A, vf_mul(B, C))) \
    X(MUL_MUL,       3, ANY_BC,  1, vf_mul(vf_mul(A, B), C)) \
    X(ADD_MUL,       3, ANY_BC,  1, vf_mul(vf_add(A, B), C)) \
    X(ADD_ADD,       3, ANY_BC,  1, vf_add(vf_add(A, B), C)) \
    X(SUB_MUL,       3, ANY_AC,  1, vf_mul(vf_sub(A, B), C)) \
    X(SUB_ADD,       3, ANY_AC,  1, vf_add(vf_sub(A, B), C)) \
    X(ADD_DIV,       3, ANY_BC,  3, vf_div(vf_add(A, B), C)) \
    X(DIV_ADD,       3, ANY_ABC, 3, vf_add(vf_div(A, B), C)) \
    X(ADD_MIN,       3, ANY_BC,  1, minimum(vf_add(A, B), C)) \
    X(ADD_MAX,       3, ANY_BC,  1, maximum(vf_add(A, B), C)) \
    X(MIN_OF_SUM,    3, ANY_C,   1, minimum(A, vf_add(B, C))) \
    X(MAX_MAX,       3, ANY_C,   1, maximum(maximum(A, B), C)) \
    X(MAX_OF_MAX,    3, ANY_C,   1, maximum(A, maximum(B, C))) \
    X(ABS_ADD,       2, ANY_B,   1, vf_add(vf_abs(A), B)) \
    X(ABS_MUL,       2, ANY_B,   1, vf_mul(vf_abs(A), B)) \
    X(ADD_ABS,       2, ANY_B,   1, vf_abs(vf_add(A, B))) \
    X(SUB_ABS,       2, ROWS,    1, vf_abs(vf_sub(A, B))) \
    X(ADD_ABS_ADD,   3, ANY_BC,  1, vf_add(vf_abs(vf_add(A, B)), C)) \
    X(MUL_FRACT,     2, ANY_B,   1, fract(vf_mul(A, B))) \
    X(MUL_FLOOR,     2, ANY_B,   1, vf_floor(vf_mul(A, B))) \
    X(FRACT_ADD,     2, ANY_B,   1, vf_add(fract(A), B)) \
    X(MOD_EXACT_ADD, 4, ANY_BCD, 1, vf_add(less_multiple(A, B, vf_mul(A, C)), D)) \
    X(ADD_DIV_SMOOTH, 3, ANY_BC, 3, smooth(vf_div(vf_add(A, B), C))) \
    X(MUL_ADD_SATURATE, 3, ANY_BC, 1, vf_saturate(vf_mul_add(A, B, C))) \
    X(MUL_ADD_MUL,   4, ANY_BCD, 2, vf_mul(vf_mul_add(A, B, C), D)) \
    X(MUL_ADD_ADD,   4, ANY_BCD, 2, vf_add(vf_mul_add(A, B, C), D)) \
    X(MUL_MUL_ADD,   4, ANY_BCD, 2, vf_mul_add(vf_mul(A, B), C, D)) \
    X(ADD_MUL_ADD,   4, ANY_BCD, 2, vf_mul_add(vf_add(A, B), C, D)) \
    X(SQUARE_ADD,    2, ANY_B,   1, vf_mul_add(A, A, B)) \
    X(SQUARE_MUL,    2, ANY_B,   1, vf_mul(vf_mul(A, A), B)) \
    X(SQUARE_SUB,    2, ROWS,    1, vf_sub(vf_mul(A, A), B)) \
    X(MINUS_SQUARE,  2, ANY_A,   1, vf_sub(A, vf_mul(B, B))) \
    X(SQUARES_SUB,   2, ROWS,    1, vf_sub(vf_mul(A, A), vf_mul(B, B))) \
    X(SQUARES_SUB_ADD, 3, ANY_C, 1, vf_add(vf_sub(vf_mul(A, A), vf_mul(B, B)), C)) \
    X(HERMITE,       4, FACTORS, 2, vf_mul(vf_mul(A, A), vf_sub(B, vf_mul(C, D)))) \
    X(ADD_MUL_FRACT, 3, ANY_BC,  1, fract(vf_mul(vf_add(A, B), C))) \
    X(MUL_MUL_FRACT, 3, ANY_BC,  1, fract(vf_mul(vf_mul(A, B), C))) \
    X(MAX_OF_MAX_MIN, 4, ANY_D,  2, minimum(maximum(A, maximum(B, C)), D)) \
    X(DIV_SATURATE,  2, ANY_B,   3, vf_saturate(vf_div(A, B))) \
    X(MUL_SIN_ANGLE, 2, ANY_B,   6, maths_sin_angle(vf_mul(A, B))) \
    X(MUL_ADD_SIN_ANGLE, 3, ANY_BC, 6, maths_sin_angle(vf_mul_add(A, B, C))) \
    X(MUL_ADD_COS_ANGLE, 3, ANY_BC, 6, maths_cos_angle(vf_mul_add(A, B, C))) \
    X(SINE_MUL,      2, ANY_B,   3, vf_mul(maths_sin_near_zero(A), B)) \
    X(SINE_MUL_FRACT, 2, ANY_B,  3, fract(vf_mul(maths_sin_near_zero(A), B))) \
    X(NORM2,         2, ROWS,    1, norm2(A, B)) \
    X(NORM3,         3, ROWS,    1, norm3(A, B, C)) \
    X(LENGTH2,       2, ROWS,    4, vf_sqrt(norm2(A, B))) \
    X(LENGTH3,       3, ROWS,    4, vf_sqrt(norm3(A, B, C))) \
    X(LENGTH2_ADD,   3, ANY_C,   4, vf_add(vf_sqrt(norm2(A, B)), C)) \
    X(LENGTH3_ADD,   4, ANY_D,   4, vf_add(vf_sqrt(norm3(A, B, C)), D)) \
    X(NORM3_RSQRT,   3, ROWS,    7, vf_div(vf_splat(1), vf_sqrt(norm3(A, B, C)))) \
    X(CROSS,         4, ANY_BD,  2, vf_sub(vf_mul(A, B), vf_mul(C, D))) \
    X(DOT2,          4, ANY_BD,  2, dot2(A, B, C, D)) \
    X(DOT3,          6, FACTORS, 2, dot3(A, B, C, D, E, F)) \
    X(DOT4,          8, FACTORS, 3, vf_mul_add(A, B, dot3(C, D, E, F, G, H))) \
    X(DOT2_ADD,      5, AFFINE,  2, vf_add(dot2(A, B, C, D), E)) \
    X(DOT3_ADD,      7, AFFINE,  2, vf_add(dot3(A, B, C, D, E, F), G)) \
    X(LT_SELECT,     4, ANY_BCD, 1, vf_select(vf_lt(A, B), C, D)) \
    X(GT_SELECT,     4, ANY_BCD, 1, vf_select(vf_gt(A, B), C, D)) \
    X(LT_AND,        3, ANY_B,   1, TRUTH(vm_and(vf_lt(A, B), MASK(C)))) \
    X(GT_AND,        3, ANY_B,   1, TRUTH(vm_and(vf_gt(A, B), MASK(C)))) \
    X(IMUL_IADD,     3, ANY_BC,  1, BITS(vi_add(vi_mul(INT(A), INT(B)), INT(C)))) \
    X(SHR_XOR,       3, ANY_B,   1, BITS(vi_xor(vi_shr_each(INT(A), SHIFT(B)), INT(C))))

/* These send the lanes for which their value, a mask, holds into the code that follows. */
#define BRANCHES(X) \
    X(IF,       1, ROWS,    1, MASK(A)) \
    X(IF_LT,    2, ANY_B,   1, vf_lt(A, B)) \
    X(IF_GT,    2, ANY_B,   1, vf_gt(A, B)) \
    X(IF_ILT,   2, ANY_AB,  1, vi_lt(INT(A), INT(B))) \
    X(IF_IEQ,   2, ANY_B,   1, vi_eq(INT(A), INT(B))) \
    X(IF_AND,   2, ANY_B,   1, vm_and(MASK(A), MASK(B))) \
    X(IF_OR,    2, ANY_B,   1, vm_or(MASK(A), MASK(B))) \
    X(IF_LT_OR, 3, ANY_B,   1, vm_or(vf_lt(A, B), MASK(C))) \
    X(IF_GT_OR, 3, ANY_B,   1, vm_or(vf_gt(A, B), MASK(C)))

/* X(name, cost). ir/ir.h says what these mean. */
#define OTHER_OPERATIONS(X) \
    X(KEEP, 1) X(TABLE, 6) X(PICK, 12) X(LOAD, 6) X(STORE, 6) X(CLEAR, 4) \
    X(SAMPLE, 32) X(TEXTURE_SIZE, 1) X(DDX, 2) X(DDY, 2) X(FILL, 2) \
    X(EXIT, 0) X(END, 0) X(REPEAT, 0) X(TICK, 0) X(DISCARD, 0) X(HALT, 0) \
    X(CONSTANT, 0) X(DATA, 0) X(UNIFORM, 0) X(INPUT, 0) X(OUTPUT, 0) X(PHI, 0) X(JOIN, 0) \
    X(RESULT, 0) X(ASSIGN, 1) X(DEFINE, 0) X(BEGIN, 0) X(LOOP, 0)

/* clang-format on */

#define ARITHMETIC(X) FLOAT_OPERATIONS(X) INTEGER_OPERATIONS(X) FUSED_OPERATIONS(X)

#define OPCODE_NAME(name, ...) OP_##name,
typedef enum opcode {
    OP_NONE,
    ARITHMETIC(OPCODE_NAME) BRANCHES(OPCODE_NAME) OTHER_OPERATIONS(OPCODE_NAME) OPCODE_COUNT
} opcode;

enum {
    MAX_OPERANDS = 8,
    MAX_FORMS = 8,
    GENERATED_COUNT = OP_KEEP /* the opcodes before it have generated handlers */
};

typedef struct operation {
    const char *name;
    uint8_t operands, cost;
    uint8_t forms[MAX_FORMS]; /* the first has rows only; later zeros are padding */
} operation;

extern const operation rst_glsl_operations[OPCODE_COUNT];

static inline bool is_arithmetic(opcode op) { return op < OP_IF; }
static inline bool is_branch(opcode op) { return op >= OP_IF && op < OP_KEEP; }
static inline bool is_derivative(opcode op) { return op == OP_DDX || op == OP_DDY; }
static inline bool is_array_access(opcode op) { return op >= OP_TABLE && op <= OP_STORE; }
static inline bool is_generated(opcode op) { return op < OP_KEEP; }
/* The opcodes after HALT exist only in the intermediate form. */
static inline bool is_instruction(opcode op) { return op <= OP_HALT; }

/* The form's place among the operation's, or -1. */
static inline int form_index(opcode op, uint32_t form)
{
    for (int i = 0; i < MAX_FORMS; i++)
        if (rst_glsl_operations[op].forms[i] == form)
            return i;
    return -1;
}

#endif
