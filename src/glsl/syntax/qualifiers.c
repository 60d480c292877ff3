/* The words before a type in a declaration. Each kind of declaration checks which it may have. */
#include "src/glsl/syntax/parser.h"

/* Qualifiers come in the order of their ranks, with one of each rank at most. */
typedef struct ranked_word {
    token_kind kind;
    int rank;
    qualifier meaning;
} ranked_word;

static const ranked_word words[] = {{TOKEN_INVARIANT, 0, QUALIFIER_INVARIANT},
                                    {TOKEN_FLAT, 1, QUALIFIER_FLAT},
                                    {TOKEN_SMOOTH, 1, QUALIFIER_SMOOTH},
                                    {TOKEN_LAYOUT, 2},
                                    {TOKEN_CENTROID, 3, QUALIFIER_SMOOTH},
                                    {TOKEN_CONST, 4, QUALIFIER_CONST},
                                    {TOKEN_UNIFORM, 4, QUALIFIER_UNIFORM},
                                    {TOKEN_ATTRIBUTE, 4, QUALIFIER_ATTRIBUTE},
                                    {TOKEN_VARYING, 4, QUALIFIER_VARYING},
                                    {TOKEN_IN, 5, QUALIFIER_IN},
                                    {TOKEN_OUT, 5, QUALIFIER_OUT},
                                    {TOKEN_INOUT, 5, QUALIFIER_INOUT},
                                    {TOKEN_PRECISION_LEVEL, 6, QUALIFIER_PRECISION}};

static void parse_layout_item(parser *p, qualifiers *q)
{
    const token name = rst_parse_name(p);
    if (spells(name, "location")) {
        rst_parse_expect(p, '=');
        const literal number = rst_glsl_read_literal(p->next->atom->text);
        if (!is_integer_literal(number) || !take(p, TOKEN_NUMBER))
            rst_parse_unexpected(p, "an integer");
        q->given |= QUALIFIER_LOCATION;
        q->output_index = number.bits;
    } else if (spells(name, "std140") || spells(name, "shared") || spells(name, "packed")) {
        q->given |= QUALIFIER_PACKING;
    } else if (spells(name, "row_major") || spells(name, "column_major")) {
        q->given |= QUALIFIER_ORDER;
    } else {
        parse_error(p, name.at, "there is no layout qualifier '%s'", name.atom->text);
    }
}

/* layout = "(" item { "," item } ")" */
static void parse_layout(parser *p, qualifiers *q)
{
    rst_parse_expect(p, '(');
    do
        parse_layout_item(p, q);
    while (take(p, ','));
    rst_parse_expect(p, ')');
}

static const ranked_word *peek_qualifier(const parser *p)
{
    const token_kind kind = next_kind(p);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (words[i].kind == kind)
            return &words[i];
    return NULL;
}

qualifiers rst_parse_qualifiers(parser *p)
{
    qualifiers q = {.at = p->next->at};
    uint32_t ranks_seen = 0;
    for (const ranked_word *word = peek_qualifier(p); word; word = peek_qualifier(p)) {
        const uint32_t rank = 1U << word->rank;
        if (is_relaxed(p) ? ranks_seen & rank : ranks_seen >= rank)
            parse_error(p, p->next->at, "'%s' is out of place among these qualifiers",
                        p->next->atom->text);
        ranks_seen |= rank;
        q.given |= word->meaning;
        p->next++;
        if (word->kind == TOKEN_LAYOUT)
            parse_layout(p, &q);
    }
    return q;
}

/* ---- Precision, which is checked and then changes nothing ---- */

/* A bit for float and one for each type of sampler. Nothing else needs a precision. */
static uint32_t precision_bit(const data_type *type)
{
    return type->base == BASE_SAMPLER ? 2U << (type - rst_glsl_samplers) : type->base == BASE_FLOAT;
}

static uint32_t predeclared_precisions(stage which)
{
    return precision_bit(&rst_glsl_samplers[SAMPLER_2D]) |
           precision_bit(&rst_glsl_samplers[SAMPLER_CUBE]) |
           (which == STAGE_VERTEX ? precision_bit(scalar_type(BASE_FLOAT)) : 0);
}

/* default_precision = "precision" level type ";" */
void rst_parse_default_precision(parser *p)
{
    if (!take(p, TOKEN_PRECISION_LEVEL))
        rst_parse_unexpected(p, "'lowp', 'mediump' or 'highp'");
    const data_type *type = rst_parse_peek_type(p);
    if (!type || (type != scalar_type(BASE_FLOAT) && type != scalar_type(BASE_INT) &&
                  type->base != BASE_SAMPLER))
        rst_parse_unexpected(p, "float, int or a sampler type");
    p->next++;
    p->scope.precisions |= precision_bit(type);
    rst_parse_expect(p, ';');
}

void rst_check_precision(parser *p, const qualifiers *q, const data_type *type, location at)
{
    type = without_array(type);
    if (is_relaxed(p))
        return;
    const bool is_stated = has_any(q, QUALIFIER_PRECISION);
    if (is_stated && !is_numeric(type) && type->base != BASE_SAMPLER)
        parse_error(p, at, "%s cannot have a precision", type->name);
    const uint32_t defaults = p->scope.precisions | predeclared_precisions(p->unit->stage);
    if (!is_stated && precision_bit(type) & ~defaults)
        parse_error(p, at, "%s needs a precision here, as from 'precision highp %s;'", type->name,
                    is_basic(type) ? "float" : type->name);
}
