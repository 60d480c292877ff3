/* Types as a shader writes them: names, arrays and structs. */
#include "src/glsl/syntax/parser.h"

enum { MAX_MEMBERS = 1024 };

void rst_check_complete(parser *p, const data_type *type, location at)
{
    if (type->size == 0)
        parse_error(p, at, is_array(type) ? "this array needs a size" : "this cannot be void");
}

/* array_suffix = { "[" [ constant ] "]" } */
const data_type *rst_parse_array_suffix(parser *p, const data_type *type)
{
    while (next_kind(p) == '[') {
        const location at = p->next++->at;
        int64_t length = 0;
        rst_parse_descend(p, &p->bracket_depth);
        if (next_kind(p) != ']') {
            length = rst_check_integer(p, rst_parse_assignment(p));
            if (length <= 0)
                parse_error(p, at, "the size of an array must be positive");
        }
        p->bracket_depth--;
        rst_parse_expect(p, ']');
        type = rst_glsl_array(p->compiler, at, type, (uint32_t)length);
    }
    return type;
}

typedef VECTOR(field) field_list;

static void add_member(parser *p, data_type *whole, field_list *fields, token name,
                       const data_type *type)
{
    rst_check_complete(p, type, name.at);
    for (uint32_t i = 0; i < fields->count; i++)
        if (fields->items[i].name == name.atom)
            parse_error(p, name.at, "two members are named '%s'", name.atom->text);
    if (fields->count == MAX_MEMBERS)
        rst_glsl_limit(p->compiler, name.at, MAX_MEMBERS, "members in a struct or block");
    PUSH(p->compiler, *fields, (field){name.atom, type, whole->size});
    whole->size += type->size;
    whole->has_sampler |= type->has_sampler;
    whole->has_array |= type->has_array;
    whole->depth = larger(whole->depth, type->depth + 1);
    if (whole->size > RST_GLSL_MAX_COMPONENTS)
        rst_glsl_limit(p->compiler, name.at, RST_GLSL_MAX_COMPONENTS, "components in a struct");
    if (whole->depth > RST_GLSL_MAX_NESTING)
        rst_glsl_limit(p->compiler, name.at, RST_GLSL_MAX_NESTING, "levels of struct nesting");
}

static const data_type *parse_member_type(parser *p, aggregate kind)
{
    const qualifiers q = rst_parse_qualifiers(p);
    const uint32_t for_blocks = kind == AGGREGATE_BLOCK ? QUALIFIER_UNIFORM | QUALIFIER_ORDER : 0;
    if (!has_only(&q, QUALIFIER_PRECISION | for_blocks))
        parse_error(p, q.at, "a member cannot have this qualifier");
    if (next_kind(p) == TOKEN_STRUCT && !is_relaxed(p))
        parse_error(p, p->next->at, "a struct cannot be defined inside another type");
    const data_type *type = rst_parse_type(p);
    rst_check_precision(p, &q, type, q.at);
    if (kind == AGGREGATE_BLOCK && type->has_sampler)
        parse_error(p, q.at, "a uniform block cannot hold samplers");
    return type;
}

/* members = "{" { qualifiers type name array_suffix { "," name array_suffix } ";" } "}" */
const data_type *rst_parse_members(parser *p, const char *name, aggregate kind)
{
    data_type *whole = NEW(p->compiler, data_type);
    *whole = (data_type){.name = name, .base = BASE_STRUCT};
    field_list fields = {0};
    rst_parse_expect(p, '{');
    rst_parse_descend(p, &p->bracket_depth);
    do {
        const data_type *type = parse_member_type(p, kind);
        do {
            const token member = rst_parse_name(p);
            add_member(p, whole, &fields, member, rst_parse_array_suffix(p, type));
        } while (take(p, ','));
        rst_parse_expect(p, ';');
    } while (!take(p, '}'));
    p->bracket_depth--;
    whole->fields = fields.items;
    whole->length = fields.count;
    return whole;
}

/* struct = "struct" [ name ] members */
static const data_type *parse_struct(parser *p)
{
    if (next_kind(p) == '{')
        return rst_parse_members(p, "struct", AGGREGATE_STRUCT);
    const token name = rst_parse_name(p);
    const data_type *type = rst_parse_members(p, name.atom->text, AGGREGATE_STRUCT);
    return rst_parse_declare(p, name)->type = type;
}

/* type = ( struct | type_name ) array_suffix */
const data_type *rst_parse_type(parser *p)
{
    const data_type *type = rst_parse_peek_type(p);
    if (type)
        p->next++;
    else if (take(p, TOKEN_STRUCT))
        type = parse_struct(p);
    else
        rst_parse_unexpected(p, "a type");
    if (next_kind(p) == '[')
        rst_parse_need_300(p, p->next->at, "an array type");
    return rst_parse_array_suffix(p, type);
}
