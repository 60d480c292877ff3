#include "src/model/read/scan.h"

#include <math.h>

static char *put_utf8(char *to, uint32_t code)
{
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    const int trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *to++ = (char)(leads[trailing] | code >> 6 * trailing);
    for (int i = trailing - 1; i >= 0; i--)
        *to++ = (char)(0x80 | (code >> 6 * i & 0x3f));
    return to;
}

static bool decode_utf16(span *text, bool big_endian, char **copy)
{
    const uint8_t *bytes = (const uint8_t *)text->at;
    const size_t units = span_size(*text) / 2;
    char *to = *copy = array_create(units, 3);
    if (!to)
        return false;
    uint32_t high = 0; /* what the first half of a surrogate pair contributes */
    for (size_t i = 1; i < units; i++) {
        const uint32_t unit = bytes[2 * i + big_endian] | (uint32_t)bytes[2 * i + !big_endian] << 8;
        const bool leads = (unit & 0xfc00) == 0xd800;
        if (!leads)
            to = put_utf8(to, high ? high | (unit & 0x3ff) : unit);
        high = leads ? 0x10000 + ((unit & 0x3ff) << 10) : 0;
    }
    *text = (span){*copy, to};
    return true;
}

static bool starts_with(span text, const char *prefix)
{
    return span_size(text) >= strlen(prefix) && memcmp(text.at, prefix, strlen(prefix)) == 0;
}

bool decode_text(span *text, char **copy)
{
    *copy = NULL;
    if (starts_with(*text, "\xff\xfe") || starts_with(*text, "\xfe\xff"))
        return decode_utf16(text, *text->at == '\xfe', copy);
    if (starts_with(*text, "\xef\xbb\xbf"))
        text->at += 3;
    return true;
}

bool take_line(text_lines *lines, span *line)
{
    span *rest = &lines->rest;
    if (rest->at == rest->end)
        return false;
    const char *end = rest->at;
    while (end < rest->end && *end != '\n' && *end != '\r')
        end++;
    *line = (span){rest->at, end};
    lines->number++;
    lines->unfinished = end == rest->end;
    rest->at = end;
    take_char(rest, '\r');
    take_char(rest, '\n');
    return true;
}

span take_word(span *text)
{
    has_more(text);
    const char *start = text->at;
    while (text->at < text->end && !is_blank(*text->at))
        text->at++;
    return (span){start, text->at};
}

span trimmed(span text)
{
    has_more(&text);
    while (text.end > text.at && is_blank(text.end[-1]))
        text.end--;
    if (span_size(text) >= 2 && *text.at == '"' && text.end[-1] == '"')
        return (span){text.at + 1, text.end - 1};
    return text;
}

bool word_is(span word, const char *keyword)
{
    for (; word.at < word.end && *keyword; word.at++, keyword++)
        if ((*word.at >= 'A' && *word.at <= 'Z' ? *word.at + ('a' - 'A') : *word.at) != *keyword)
            return false;
    return word.at == word.end && !*keyword;
}

bool take_keyword(span *text, const char *keyword)
{
    span rest = *text;
    if (!word_is(take_word(&rest), keyword))
        return false;
    *text = rest;
    return true;
}

static bool take_minus(span *text) { return !take_char(text, '+') && take_char(text, '-'); }

bool take_integer(span *text, int64_t *integer)
{
    const int64_t most = INT64_C(1) << 40;
    span rest = *text;
    const bool negative = take_minus(&rest);
    const char *digits = rest.at;
    int64_t value = 0;
    for (; rest.at < rest.end && is_digit(*rest.at); rest.at++)
        value = value < most ? 10 * value + (*rest.at - '0') : most;
    if (rest.at == digits)
        return false;
    *integer = negative ? -value : value;
    *text = rest;
    return true;
}

/* Correctly rounded for a mantissa below 2^53 and an exponent within 22, as both are then exact
 * doubles. Beyond that the error is a few units in the last place. */
static double scale_by_ten(double mantissa, int64_t exponent)
{
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    exponent = exponent < -400 ? -400 : exponent > 400 ? 400 : exponent;
    for (; exponent > 22; exponent -= 22)
        mantissa *= powers[22];
    for (; exponent < -22; exponent += 22)
        mantissa /= powers[22];
    return exponent < 0 ? mantissa / powers[-exponent] : mantissa * powers[exponent];
}

/* Returns how many digits there were. Those that would overflow the mantissa are only counted. */
static int64_t take_digits(span *text, uint64_t *mantissa, int64_t *dropped)
{
    const char *start = text->at, *at = start;
    uint64_t value = *mantissa;
    for (; at < text->end && is_digit(*at); at++)
        if (value < UINT64_C(1000000000000000000))
            value = 10 * value + (uint64_t)(*at - '0');
        else
            ++*dropped;
    text->at = at;
    *mantissa = value;
    return at - start;
}

static bool take_decimal(span *text, double *number)
{
    const bool negative = take_minus(text);
    uint64_t mantissa = 0;
    int64_t dropped = 0, exponent = 0;
    const int64_t whole = take_digits(text, &mantissa, &dropped);
    const bool has_point = take_char(text, '.') || take_char(text, ',');
    const int64_t fraction = has_point ? take_digits(text, &mantissa, &dropped) : 0;
    if (whole + fraction == 0 ||
        ((take_char(text, 'e') || take_char(text, 'E')) && !take_integer(text, &exponent)))
        return false;
    const double size = scale_by_ten((double)mantissa, exponent + dropped - fraction);
    *number = negative ? -size : size;
    return text->at == text->end || is_blank(*text->at);
}

/* nan, -inf, Infinity, and Microsoft's -nan(ind) and 1.#QNAN. */
static bool take_non_finite(span *text)
{
    span word = take_word(text);
    take_minus(&word);
    if (span_size(word) < 3)
        return false;
    const span head = {word.at, word.at + 3};
    return word_is(head, "nan") || word_is(head, "inf") || word_is(head, "1.#");
}

bool take_number(span *text, double *number)
{
    has_more(text);
    span rest = *text;
    if (!take_decimal(&rest, number)) {
        rest = *text;
        *number = NAN;
        if (!take_non_finite(&rest))
            return false;
    }
    *text = rest;
    return true;
}

size_t take_numbers(span *text, double *numbers, size_t capacity)
{
    size_t count = 0;
    for (double number; count < capacity && has_more(text) && take_number(text, &number); count++)
        numbers[count] = number;
    return count;
}
