/* A recursive-descent parser that checks types as it goes. The rst_parse_ functions read tokens,
 * and the rst_check_ ones make nodes of what was read, if the rules allow it. */
#ifndef RASTRUM_GLSL_PARSER_H
#define RASTRUM_GLSL_PARSER_H

#include "src/glsl/lower/constants.h"
#include "src/glsl/syntax/builtins.h"

enum {
    TOKEN_TYPE = TOKEN_FIRST_KEYWORD, /* one of the language's own */
    TOKEN_RESERVED,
    TOKEN_TRUE,
    TOKEN_FALSE,
    TOKEN_IF,
    TOKEN_ELSE,
    TOKEN_FOR,
    TOKEN_WHILE,
    TOKEN_DO,
    TOKEN_SWITCH,
    TOKEN_CASE,
    TOKEN_DEFAULT,
    TOKEN_BREAK,
    TOKEN_CONTINUE,
    TOKEN_RETURN,
    TOKEN_DISCARD,
    /* Those from here on can only start a declaration. */
    TOKEN_STRUCT,
    TOKEN_PRECISION,
    TOKEN_INVARIANT,
    TOKEN_FLAT,
    TOKEN_SMOOTH,
    TOKEN_LAYOUT,
    TOKEN_CENTROID,
    TOKEN_CONST,
    TOKEN_UNIFORM,
    TOKEN_ATTRIBUTE,
    TOKEN_VARYING,
    TOKEN_IN,
    TOKEN_OUT,
    TOKEN_INOUT,
    TOKEN_PRECISION_LEVEL /* lowp, mediump or highp */
};

typedef struct keyword {
    token_kind kind;
    uint32_t dialects, reserved_in;
    const data_type *type;
} keyword;

/* At most one of the three is set; the name of a uniform block has none. */
typedef struct symbol {
    atom *name;
    uint32_t level;
    struct symbol *shadowed; /* what the name meant before */
    struct symbol *older;    /* the one declared before it */
    variable *variable;
    const data_type *type;
    function *overloads;
} symbol;

/* Built-in variables and a convention's names lie outside the user's, which may hide them. */
enum { LEVEL_PROVIDED, LEVEL_GLOBAL };

typedef struct scope {
    symbol *newest;
    uint32_t precisions; /* a bit for each type that has a default precision */
} scope;

typedef struct parser {
    compiler *compiler;
    unit *unit;
    const token *next;
    dialect dialect;
    uint32_t extensions;
    bool optional_last_semicolon;
    struct lowering *folder; /* works out constant expressions */

    scope scope;
    uint32_t level;     /* of the scope */
    function *function; /* the one being defined */
    uint32_t open_loops, open_switches;
    uint32_t bracket_depth, operator_depth, statement_depth, node_count;
} parser;

/* A list under construction. */
typedef struct ast_list {
    ast *first, *last;
    uint32_t count;
} ast_list;

typedef enum qualifier {
    QUALIFIER_INVARIANT = 1 << 0,
    QUALIFIER_FLAT = 1 << 1,
    QUALIFIER_SMOOTH = 1 << 2, /* or centroid */
    QUALIFIER_LOCATION = 1 << 3,
    QUALIFIER_PACKING = 1 << 4, /* std140, shared or packed */
    QUALIFIER_ORDER = 1 << 5,   /* row_major or column_major */
    QUALIFIER_CONST = 1 << 6,
    QUALIFIER_UNIFORM = 1 << 7,
    QUALIFIER_ATTRIBUTE = 1 << 8,
    QUALIFIER_VARYING = 1 << 9,
    QUALIFIER_IN = 1 << 10,
    QUALIFIER_OUT = 1 << 11,
    QUALIFIER_INOUT = 1 << 12,
    QUALIFIER_PRECISION = 1 << 13,

    ANY_INTERPOLATION = QUALIFIER_FLAT | QUALIFIER_SMOOTH,
    ANY_BLOCK_LAYOUT = QUALIFIER_PACKING | QUALIFIER_ORDER,
    ANY_STORAGE = QUALIFIER_CONST | QUALIFIER_UNIFORM | QUALIFIER_ATTRIBUTE | QUALIFIER_VARYING,
    ANY_DIRECTION = QUALIFIER_IN | QUALIFIER_OUT | QUALIFIER_INOUT
} qualifier;

typedef struct qualifiers {
    location at;
    uint32_t given;        /* of qualifier */
    uint32_t output_index; /* from layout(location) */
} qualifiers;

#define parse_error(p, ...) rst_glsl_error((p)->compiler, __VA_ARGS__)

/* parser.c */
token_kind rst_parse_kind(const parser *p, const token *t);
_Noreturn void rst_parse_unexpected(parser *p, const char *wanted);
void rst_parse_expect(parser *p, token_kind punctuation);
/* A name that is being declared, or a field's. */
token rst_parse_name(parser *p);
/* The type that the next token names, or NULL. */
const data_type *rst_parse_peek_type(const parser *p);
/* Adds a level to one of the depths, within the limit. The caller takes it off again. */
void rst_parse_descend(parser *p, uint32_t *depth);
void rst_parse_need_300(parser *p, location at, const char *feature);
ast *rst_parse_node(parser *p, ast_kind kind, location at, const data_type *type);
scope rst_parse_open_scope(parser *p);
void rst_parse_close_scope(parser *p, scope outer);
symbol *rst_parse_declare(parser *p, token name);
variable *rst_parse_declare_variable(parser *p, token name, const data_type *type);

/* keywords.c */
void rst_parse_install_words(unit *u);

/* expressions.c */
ast *rst_parse_expression(parser *p);
ast *rst_parse_assignment(parser *p);

/* operators.c */
ast *rst_check_literal(parser *p, location at, base_type base, uint32_t bits);
/* The value of a constant int or uint. The expression is replaced by that literal. */
int64_t rst_check_integer(parser *p, ast *expression);
bool rst_check_converts(const parser *p, const data_type *from, const data_type *to);
/* `use` is what the value serves as, for the message: "a condition". */
ast *rst_check_convert(parser *p, ast *value, const data_type *to, const char *use);
/* Also notes that its variable is written. */
void rst_check_writable(parser *p, const ast *target);
ast *rst_check_unary(parser *p, token op, ast *operand);
ast *rst_check_increment(parser *p, token op, ast *target, ast_kind kind);
ast *rst_check_binary(parser *p, token op, ast *left, ast *right);
ast *rst_check_assignment(parser *p, token op, ast *target, ast *value);
ast *rst_check_conditional(parser *p, location at, ast *condition, ast *yes, ast *no);

/* parts.c */
ast *rst_check_index(parser *p, ast *whole, ast *index);
ast *rst_check_member(parser *p, ast *whole, token name);
ast *rst_check_method(parser *p, ast *whole, token name, ast_list arguments);

/* calls.c */
ast *rst_check_constructor(parser *p, location at, const data_type *type, ast_list arguments);
ast *rst_check_call(parser *p, token name, ast_list arguments);

/* signatures.c */
typedef struct signature {
    const builtin *builtin;
    const data_type *result, *parameters[MAX_BUILTIN_ARGUMENTS];
    uint32_t count;
} signature;
typedef enum matching { MATCH_EXACT, MATCH_CONVERTED } matching;
bool rst_check_find_builtin(const parser *p, const atom *name, const data_type *const *types,
                            uint32_t count, matching how, signature *found);

/* qualifiers.c */
qualifiers rst_parse_qualifiers(parser *p);
void rst_parse_default_precision(parser *p);
void rst_check_precision(parser *p, const qualifiers *q, const data_type *type, location at);

/* specifiers.c */
typedef enum aggregate { AGGREGATE_STRUCT, AGGREGATE_BLOCK } aggregate;
const data_type *rst_parse_type(parser *p);
/* Makes an array of `type` if brackets follow. */
const data_type *rst_parse_array_suffix(parser *p, const data_type *type);
const data_type *rst_parse_members(parser *p, const char *name, aggregate kind);
/* Refuses void and arrays of unknown size. */
void rst_check_complete(parser *p, const data_type *type, location at);

/* declarations.c */
bool rst_parse_at_declaration(const parser *p);
/* Appends the code that it needs, if any. */
void rst_parse_declaration(parser *p, ast_list *code);
ast *rst_parse_condition(parser *p);

/* interface.c */
void rst_check_global(parser *p, const qualifiers *q, variable *declared);
void rst_check_interface(parser *p);
void rst_parse_block(parser *p, const qualifiers *q);
void rst_parse_invariant(parser *p);

/* defaults.c: reads a uniform's default from a comment that follows the token, if there is one. */
void rst_parse_commented_default(parser *p, variable *uniform, token before);

/* functions.c */
void rst_parse_function(parser *p, const qualifiers *q, const data_type *result);

/* statements.c */
ast *rst_parse_body(parser *p);

/* survey.c: refuses recursion and excessive nesting, and fills in weights and escapes. */
void rst_check_survey(unit *u);

static inline token_kind next_kind(const parser *p) { return rst_parse_kind(p, p->next); }
static inline bool is_relaxed(const parser *p) { return p->dialect == DIALECT_RELAXED; }

static inline bool has_any(const qualifiers *q, uint32_t wanted) { return q->given & wanted; }
static inline bool has_only(const qualifiers *q, uint32_t allowed)
{
    return !(q->given & ~allowed);
}

static inline bool take(parser *p, token_kind kind)
{
    const bool found = next_kind(p) == kind;
    p->next += found;
    return found;
}

/* f(void) means f(). */
static inline void skip_lone_void(parser *p)
{
    p->next += spells(p->next[0], "void") && p->next[1].atom->kind == ')';
}

static inline void append_node(ast_list *list, ast *node)
{
    if (list->last)
        list->last->next = node;
    else
        list->first = node;
    list->last = node;
    list->count++;
}

#endif
