/* Defaults of uniforms in comments, as gl-transitions has them:
 *     uniform vec2 size; // = vec2(1, 2)
 * A comment that does not read as a value is only a comment. */
#include "src/glsl/syntax/parser.h"

enum { MAX_DEFAULT_VALUES = 64 };

typedef struct scanner {
    const char *next, *end;
} scanner;

static bool skip(scanner *s, const char *text)
{
    while (s->next < s->end && (*s->next == ' ' || *s->next == '\t'))
        s->next++;
    const size_t length = strlen(text);
    const bool found = (size_t)(s->end - s->next) >= length && memcmp(s->next, text, length) == 0;
    s->next += found ? length : 0;
    return found;
}

static bool scan_number(scanner *s, double *value)
{
    const bool is_true = skip(s, "true");
    *value = is_true;
    if (is_true || skip(s, "false"))
        return true;
    const bool negative = !skip(s, "+") && skip(s, "-");
    if (s->next == s->end || (!is_digit(*s->next) && *s->next != '.'))
        return false;
    float number;
    s->next = rst_glsl_read_float(s->next, s->end, &number);
    skip(s, "f");
    *value = negative ? -number : number;
    return true;
}

/* value = number | name "(" number { "," number } ")" */
static uint32_t scan_value(scanner *s, double values[MAX_DEFAULT_VALUES])
{
    if (scan_number(s, values))
        return 1;
    while (s->next < s->end && is_name_byte(*s->next))
        s->next++;
    uint32_t count = 0;
    if (skip(s, "("))
        while (count < MAX_DEFAULT_VALUES && scan_number(s, &values[count])) {
            count++;
            skip(s, ",");
        }
    return count;
}

void rst_parse_commented_default(parser *p, variable *uniform, token before)
{
    const source *file = rst_glsl_source_at(p->compiler, before.at);
    scanner s = {file->text + (before.at - file->start), file->text + file->length};
    const data_type *element = without_array(uniform->type);
    if (uniform->words || !is_basic(element) || !skip(&s, before.atom->text) ||
        !(skip(&s, "//") || skip(&s, "/*")) || !skip(&s, "="))
        return;
    double values[MAX_DEFAULT_VALUES];
    const uint32_t count = smaller(scan_value(&s, values), uniform->type->size);
    if (count == 0)
        return;
    uint32_t *words = NEW_ARRAY(p->compiler, uint32_t, uniform->type->size);
    rst_glsl_store_numbers(words, (rst_glsl_scalar)element->base, element->rows, element->columns,
                           values, count);
    uniform->words = words;
}
