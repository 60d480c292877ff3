/* Literals. strtof follows the locale, so decimals are rounded here: in double precision when that
 * is clearly enough, and otherwise by an exact comparison with the tie. */
#include "src/glsl/text/token.h"

enum {
    MAX_DIGITS = 120, /* a tie between two floats has at most 113 significant ones */
    LIMBS = 32,       /* the products of compare_with_tie stay under 2^800 */
    HUGE_EXPONENT = 10000000,
    ZERO_BELOW = -46, /* in digits before the point: below it a number rounds to 0 */
    INFINITE_ABOVE = 39,
    TIE_BIAS = 127 + 23 + 1 /* a float's, with the mantissa counted in halves of its last place */
};

typedef struct big {
    uint32_t limbs[LIMBS];
} big;

/* digits * 10^exponent, and a little more if `inexact`. */
typedef struct decimal {
    uint8_t digits[MAX_DIGITS];
    int count, exponent;
    bool inexact;
} decimal;

static void multiply_add(big *number, uint32_t factor, uint32_t addend)
{
    uint64_t carry = addend;
    for (int i = 0; i < LIMBS; i++) {
        carry += (uint64_t)number->limbs[i] * factor;
        number->limbs[i] = (uint32_t)carry;
        carry >>= 32;
    }
}

/* Multiplies the fraction above / below by base^power. */
static void scale(big *above, big *below, uint32_t base, int power)
{
    for (int i = 0; i < (power < 0 ? -power : power); i++)
        multiply_add(power < 0 ? below : above, base, 0);
}

/* The sign of the difference from the point half way between the float `low` and the next. */
static int compare_with_tie(const decimal *number, uint32_t low)
{
    const uint32_t biased = low >> 23, mantissa = (low & 0x7fffff) | (biased ? 0x800000 : 0);
    big ours = {{0}}, tie = {{2 * mantissa + 1}};
    for (int i = 0; i < number->count; i++)
        multiply_add(&ours, 10, number->digits[i]);
    scale(&ours, &tie, 10, number->exponent);
    scale(&tie, &ours, 2, (int)larger(biased, 1) - TIE_BIAS);
    for (int i = LIMBS - 1; i >= 0; i--)
        if (ours.limbs[i] != tie.limbs[i])
            return ours.limbs[i] > tie.limbs[i] ? 1 : -1;
    return number->inexact;
}

static float round_decimal(const decimal *number)
{
    if (number->count == 0 || number->count + number->exponent < ZERO_BELOW)
        return 0;
    if (number->count + number->exponent > INFINITE_ABOVE)
        return __builtin_inff();
    double estimate = 0;
    for (int i = 0; i < number->count; i++)
        estimate = estimate * 10 + number->digits[i];
    for (int power = number->exponent; power != 0; power += power < 0 ? 1 : -1)
        estimate *= power < 0 ? 0.1 : 10;

    const double error = 1e-12;
    const uint32_t low = float_bits((float)(estimate * (1 - error)));
    if (low == float_bits((float)(estimate * (1 + error))))
        return bits_float(low);
    const int side = compare_with_tie(number, low);
    return bits_float(low + (side == 0 ? low & 1 : side > 0));
}

static const char *read_digits(const char *text, const char *end, decimal *number, bool fraction)
{
    for (; text < end && is_digit(*text); text++) {
        number->exponent -= fraction;
        if (number->count == MAX_DIGITS) {
            number->exponent++;
            number->inexact |= *text != '0';
        } else if (number->count > 0 || *text != '0') {
            number->digits[number->count++] = (uint8_t)(*text - '0');
        }
    }
    return text;
}

static const char *read_exponent(const char *text, const char *end, decimal *number)
{
    if (end - text < 2 || to_lower(*text) != 'e')
        return text;
    const char *digit = text + (text[1] == '+' || text[1] == '-' ? 2 : 1);
    if (digit == end || !is_digit(*digit))
        return text;
    int power = 0;
    for (; digit < end && is_digit(*digit); digit++)
        if (power < HUGE_EXPONENT)
            power = power * 10 + (*digit - '0');
    number->exponent += text[1] == '-' ? -power : power;
    return digit;
}

const char *rst_glsl_read_float(const char *text, const char *end, float *number)
{
    decimal read = {.count = 0};
    text = read_digits(text, end, &read, false);
    if (text < end && *text == '.')
        text = read_digits(text + 1, end, &read, true);
    text = read_exponent(text, end, &read);
    *number = round_decimal(&read);
    return text;
}

/* Nothing may follow a number but its suffix. */
static literal finish(literal_kind kind, uint32_t bits, const char *rest, char suffix)
{
    const bool has_suffix = to_lower(*rest) == suffix;
    return (literal){rest[has_suffix] ? LITERAL_MALFORMED : kind, bits, has_suffix};
}

static uint32_t digit_value(char byte)
{
    if (!is_name_byte(byte))
        return UINT32_MAX;
    return (uint32_t)(is_digit(byte) ? byte - '0' : to_lower(byte) - 'a' + 10);
}

static literal read_integer(const char *text, uint32_t base)
{
    if (digit_value(*text) >= base)
        return (literal){.kind = LITERAL_MALFORMED};
    uint64_t value = 0;
    bool fits = true;
    for (; digit_value(*text) < base; text++) {
        value = value * base + digit_value(*text);
        fits &= value <= UINT32_MAX;
    }
    const literal_kind kind = *text ? LITERAL_UINT : LITERAL_INT;
    return finish(fits ? kind : LITERAL_TOO_LARGE, (uint32_t)value, text, 'u');
}

literal rst_glsl_read_literal(const char *text)
{
    if (text[0] == '0' && to_lower(text[1]) == 'x')
        return read_integer(text + 2, 16);
    if (!strpbrk(text, ".eE"))
        return read_integer(text, text[0] == '0' ? 8 : 10);
    float number;
    const char *rest = rst_glsl_read_float(text, text + strlen(text), &number);
    return finish(LITERAL_FLOAT, float_bits(number), rest, 'f');
}
