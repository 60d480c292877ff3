/* Matching arguments against the built-in functions. builtins.h explains the letters. */
#include "src/glsl/syntax/parser.h"

typedef struct arguments {
    const data_type *const *types;
    uint32_t count;
    matching how;
} arguments;

static bool is_offered(const parser *p, const builtin *row)
{
    const uint32_t other_stage = p->unit->stage == STAGE_VERTEX ? RULE_FRAGMENT : RULE_VERTEX;
    const bool extended = p->dialect == DIALECT_100 && row->extension & p->extensions;
    return is_relaxed(p) ||
           ((row->dialects & p->dialect || extended) && !(row->rules & other_stage));
}

static bool fits(const parser *p, const signature *wanted, arguments given)
{
    bool fit = wanted->result && wanted->count == given.count;
    for (uint32_t i = 0; fit && i < given.count; i++)
        fit = wanted->parameters[i] == given.types[i] ||
              (wanted->parameters[i] && given.how == MATCH_CONVERTED &&
               rst_check_converts(p, given.types[i], wanted->parameters[i]));
    return fit;
}

/* ---- Ordinary functions ---- */

/* `rows` is the call's size of vector. NULL if the letter can stand for nothing in this call. */
static const data_type *letter_type(char letter, uint32_t rows, arguments given)
{
    static const char scalars[] = "fiub", any_size[] = "FIUB", vectors[] = "VJWC";
    for (base_type base = BASE_FLOAT; base <= BASE_BOOL; base++) {
        if (letter == scalars[base])
            return scalar_type(base);
        if (letter == any_size[base] || (letter == vectors[base] && rows > 1))
            return rst_glsl_vector(base, rows);
    }
    const data_type *first = given.types[0];
    const uint32_t last_rows = given.types[given.count - 1]->rows;
    switch (letter) {
    case '2':
    case '3': return rst_glsl_vector(BASE_FLOAT, (uint32_t)(letter - '0'));
    case 'P': return rst_glsl_vector(BASE_FLOAT, rows);
    case 'X': return last_rows > 1 ? rst_glsl_vector(BASE_FLOAT, last_rows) : NULL;
    case 'O': return last_rows > 1 && rows > 1 ? rst_glsl_matrix(last_rows, rows) : NULL;
    case 'M': return is_matrix(first) ? first : NULL;
    case 'Q': return is_matrix(first) && first->rows == first->columns ? first : NULL;
    case 'T': return is_matrix(first) ? rst_glsl_matrix(first->rows, first->columns) : NULL;
    default: return NULL;
    }
}

static bool match_ordinary(const parser *p, arguments given, signature *found)
{
    uint32_t rows = 1;
    for (uint32_t i = 0; i < given.count; i++)
        rows = larger(rows, given.types[i]->rows);
    for (const char *letters = found->builtin->signatures; *letters;) {
        found->count = (uint32_t)strcspn(letters, " ") - 1;
        const uint32_t size = letters[0] == 'O' ? larger(given.types[0]->rows, 1) : rows;
        found->result = letter_type(letters[0], size, given);
        for (uint32_t i = 0; i < found->count; i++)
            found->parameters[i] = letter_type(letters[i + 1], size, given);
        if (fits(p, found, given))
            return true;
        letters += found->count + 1;
        letters += *letters == ' ';
    }
    return false;
}

/* ---- Texture functions ---- */

static bool sampler_allows(const data_type *sampler, uint32_t form)
{
    const bool cube = sampler->shape == SHAPE_CUBE, layered = sampler->shape == SHAPE_2D_ARRAY;
    if (form & (TEXTURE_ONLY_2D | TEXTURE_ONLY_CUBE))
        return sampler == &rst_glsl_samplers[form & TEXTURE_ONLY_CUBE ? SAMPLER_CUBE : SAMPLER_2D];
    if (form & TEXTURE_FETCH)
        return !cube && !sampler->shadow;
    if ((form & TEXTURE_PROJECTED && (cube || layered)) || (form & TEXTURE_OFFSET && cube))
        return false;
    return !(sampler->shadow && (cube || layered)) || form & TEXTURE_GRADIENT ||
           !(form & (TEXTURE_LOD | TEXTURE_OFFSET));
}

static uint32_t coordinate_count(const data_type *sampler, uint32_t form, arguments given)
{
    const uint32_t plain = (sampler->shape == SHAPE_2D ? 2 : 3) + sampler->shadow;
    if (!(form & TEXTURE_PROJECTED))
        return plain;
    return plain == 2 && given.count > 1 && given.types[1]->rows == 3 ? 3 : 4;
}

static void add_parameter(signature *found, base_type base, uint32_t rows)
{
    found->parameters[found->count++] = rst_glsl_vector(base, rows);
}

static void describe_lookup(const parser *p, arguments given, signature *found)
{
    const data_type *sampler = given.types[0];
    const uint32_t form = found->builtin->texture;
    const base_type base = form & TEXTURE_FETCH ? BASE_INT : BASE_FLOAT;
    const uint32_t axes = sampler->shape == SHAPE_3D || sampler->shape == SHAPE_CUBE ? 3 : 2;
    found->result = rst_glsl_vector(sampler->sampled, sampler->shadow ? 1 : 4);
    add_parameter(found, base, coordinate_count(sampler, form, given));
    if (form & (TEXTURE_LOD | TEXTURE_FETCH))
        add_parameter(found, base, 1);
    for (int i = 0; form & TEXTURE_GRADIENT && i < 2; i++)
        add_parameter(found, BASE_FLOAT, axes);
    if (form & TEXTURE_OFFSET)
        add_parameter(found, BASE_INT, axes);

    const bool takes_bias = !(form & (TEXTURE_LOD | TEXTURE_FETCH | TEXTURE_GRADIENT)) &&
                            !(sampler->shadow && sampler->shape == SHAPE_2D_ARRAY) &&
                            (p->unit->stage == STAGE_FRAGMENT || is_relaxed(p));
    if (takes_bias && given.count > found->count)
        add_parameter(found, BASE_FLOAT, 1);
}

static bool match_texture(const parser *p, arguments given, signature *found)
{
    const data_type *sampler = given.types[0];
    if (sampler->base != BASE_SAMPLER || !sampler_allows(sampler, found->builtin->texture))
        return false;
    found->parameters[found->count++] = sampler;
    if (found->builtin->texture & TEXTURE_SIZE) {
        const bool flat = sampler->shape == SHAPE_2D || sampler->shape == SHAPE_CUBE;
        found->result = rst_glsl_vector(BASE_INT, flat ? 2 : 3);
        add_parameter(found, BASE_INT, 1);
    } else {
        describe_lookup(p, given, found);
    }
    return fits(p, found, given);
}

bool rst_check_find_builtin(const parser *p, const atom *name, const data_type *const *types,
                            uint32_t count, matching how, signature *found)
{
    const arguments given = {types, count, how};
    for (const builtin *row = name->builtin; row; row = next_overload(row)) {
        *found = (signature){.builtin = row};
        if (!is_offered(p, row))
            continue;
        if (row->texture ? match_texture(p, given, found) : match_ordinary(p, given, found))
            return true;
    }
    return false;
}
