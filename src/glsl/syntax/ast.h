/* One stage of a program after parsing: a tree in which every name is resolved, every expression
 * has its type, and every conversion is spelled out. */
#ifndef RASTRUM_GLSL_AST_H
#define RASTRUM_GLSL_AST_H

#include "src/glsl/syntax/types.h"
#include "src/glsl/text/dialect.h"

typedef enum storage {
    STORAGE_LOCAL,
    STORAGE_GLOBAL,
    STORAGE_UNIFORM,
    STORAGE_INPUT,
    STORAGE_OUTPUT
} storage;

typedef enum direction { DIRECTION_IN = 1, DIRECTION_OUT = 2 } direction; /* inout has both */

typedef struct variable {
    atom *name; /* NULL: a parameter that has none */
    const data_type *type;
    location at;
    storage storage;
    uint32_t direction;     /* of a parameter */
    uint32_t output_index;  /* of a fragment output: its layout(location) */
    const char *block_name; /* of a uniform block's instance */
    const uint32_t *words;  /* a constant's value, or a uniform's default */
    bool is_constant, read_only, is_builtin, flat, has_output_index;
    bool is_counter; /* declared in the head of a `for` */

    /* What the text does with it, whether or not that code ever runs. */
    bool mentioned, written;
    bool scattered; /* written at indices that unrolling is unlikely to resolve */

    /* Set by linking. */
    struct variable
        *twin;       /* of a fragment stage's uniform or input: the same in the vertex stage */
    uint32_t offset; /* a uniform's first word, or a varying's first component */
    bool linked;     /* a varying that the fragment stage needs */

    /* Set by lowering. */
    const struct place *place; /* where it is kept while it is in scope */
    uint32_t visit;            /* the latest walk that found it written */
} variable;

/* Beside each kind are the fields that it uses. Those with dots are lists. */
typedef enum ast_kind {
    AST_LITERAL,     /* words */
    AST_VARIABLE,    /* variable */
    AST_FIELD,       /* whole, offset */
    AST_SWIZZLE,     /* whole.swizzle */
    AST_INDEX,       /* whole[index] */
    AST_UNARY,       /* op operand */
    AST_CHAIN,       /* operand steps...: a list, so that a long sum is not a deep tree */
    AST_STEP,        /* op operand, applied to what came before */
    AST_ASSIGN,      /* target op= value, where op is '=' for a plain assignment */
    AST_POSTFIX,     /* the same, giving the target's old value */
    AST_CONDITIONAL, /* condition ? yes : no */
    AST_CONSTRUCT,   /* type(arguments...) */
    AST_CALL,        /* function(arguments...) */
    AST_BUILTIN,     /* builtin(arguments...) */

    AST_BLOCK,   /* { body... } */
    AST_DECLARE, /* variable = value */
    AST_IF,      /* the first of the arms... whose condition holds, or else otherwise */
    AST_ARM,     /* if (condition) body */
    AST_LOOP,    /* for (; condition; increment) body, or do body while (end_condition) */
    AST_SWITCH,  /* switch (selector) { cases... } */
    AST_CASE,    /* case label: body...; the default has no label */
    AST_BREAK,
    AST_CONTINUE,
    AST_RETURN, /* return value */
    AST_DISCARD
} ast_kind;

typedef enum escape { ESCAPE_BREAK = 1, ESCAPE_CONTINUE = 2, ESCAPE_RETURN = 4 } escape;

typedef struct ast {
    ast_kind kind;
    token_kind op;
    location at;
    bool is_constant; /* a constant expression, as the specification defines it */
    uint8_t escapes;  /* the jumps in it that leave it; set by the survey */
    uint32_t weight;  /* roughly its operations, with calls inlined; set by the survey */
    const data_type *type;
    union {
        struct ast *children[4]; /* for walks that treat all kinds alike; each may be a list */
        struct {
            union {
                struct ast *whole, *operand, *target, *condition, *arguments, *arms, *selector,
                    *label;
            };
            union {
                struct ast *index, *steps, *value, *yes, *body, *otherwise, *cases;
            };
            union {
                struct ast *no, *increment;
            };
            struct ast *end_condition;
        };
    };
    struct ast *next;
    union {
        const uint32_t *words;
        variable *variable;
        struct function *function;
        const struct builtin *builtin;
        struct ast *last_step;
        uint32_t offset;
        uint8_t swizzle[4];
    };
} ast;

typedef struct function {
    atom *name;
    location at;
    const data_type *result;
    VECTOR(variable *) parameters;
    ast *body;
    bool has_prototype, has_return;
    struct function *next_overload;

    enum { SURVEY_PENDING, SURVEY_RUNNING, SURVEY_DONE } survey;
    uint32_t height, call_depth; /* of its tree, and of the calls in it, with all of them inlined */
    uint32_t visit;              /* the latest walk that came through here */
} function;

typedef enum stage { STAGE_VERTEX, STAGE_FRAGMENT, STAGE_COUNT } stage;

/* A parsed stage. */
typedef struct unit {
    compiler *compiler;
    const char *name; /* of its source */
    stage stage;
    dialect dialect;
    atom_table atoms;
    VECTOR(variable *) globals;
    VECTOR(function *) functions;
    ast *initializers; /* the declarations of plain globals */
    function *main;
} unit;

/* What a convention puts around the user's text. Both halves are in the relaxed dialect. */
typedef struct wrapper {
    const char *before, *after;
    location blame;         /* where in the user's text its errors are shown */
    uint32_t usual_version; /* __VERSION__, if the text states none */
    bool optional_last_semicolon;
} wrapper;

unit *rst_glsl_parse(compiler *c, stage which, const source *file, const wrapper *around);

/* The global of that name, or NULL. */
variable *rst_glsl_find_global(unit *u, const char *name);

/* A uniform, an input or an output. */
static inline bool faces_outwards(const variable *v) { return v->storage >= STORAGE_UNIFORM; }

static inline bool is_access(const ast *node)
{
    return node->kind == AST_FIELD || node->kind == AST_SWIZZLE || node->kind == AST_INDEX;
}

#endif
