#include "effects/decimal.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>

enum {
    DIGITS = 15,
    MAX_DECIMALS = 18,  /* 10 to this power fits 64 bits */
    EXPONENT_CAP = 1000 /* beyond it, any double is zero or infinite */
};

/* Powers of ten up to 1e22 are exact, so for those this rounds once. */
static double times_ten_to(double number, int exponent)
{
    for (; exponent > 22; exponent -= 22)
        number *= 1e22;
    for (; exponent < -22; exponent += 22)
        number /= 1e22;
    double power = 1;
    for (int i = 0; i < exponent || i < -exponent; i++)
        power *= 10;
    return exponent < 0 ? number / power : number * power;
}

static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static const char *skip_sign(const char *text) { return text + (*text == '-' || *text == '+'); }

static const char *read_exponent(const char *text, int *exponent)
{
    if ((*text != 'e' && *text != 'E') || !is_digit(*skip_sign(text + 1)))
        return text;
    const char *at = skip_sign(text + 1);
    int size = 0;
    for (; is_digit(*at); at++)
        size = size < EXPONENT_CAP ? 10 * size + (*at - '0') : size;
    *exponent += text[1] == '-' ? -size : size;
    return at;
}

const char *rst_decimal_read(const char *text, double *number)
{
    const char *at = skip_sign(text);
    if (!is_digit(at[*at == '.']))
        return NULL;
    uint64_t digits = 0;
    int exponent = 0;
    for (bool fraction = false; is_digit(*at) || (*at == '.' && !fraction); at++) {
        if (*at == '.') {
            fraction = true;
        } else if (digits < UINT64_MAX / 10) {
            digits = 10 * digits + (uint64_t)(*at - '0');
            exponent -= fraction && exponent > -EXPONENT_CAP;
        } else {
            exponent += !fraction && exponent < EXPONENT_CAP;
        }
    }
    at = read_exponent(at, &exponent);
    const double size = times_ten_to((double)digits, exponent);
    *number = *text == '-' ? -size : size;
    return at;
}

/* The digits of a positive number, less trailing zeros, and the power of ten that they count. */
static uint64_t significand(double size, int *exponent)
{
    *exponent = 0;
    while (times_ten_to(size, -*exponent) >= times_ten_to(1, DIGITS))
        ++*exponent;
    while (times_ten_to(size, -*exponent) < times_ten_to(1, DIGITS - 1))
        --*exponent;
    uint64_t digits = (uint64_t)(times_ten_to(size, -*exponent) + 0.5);
    for (; digits % 10 == 0; digits /= 10)
        ++*exponent;
    return digits;
}

decimal rst_decimal_write(double number)
{
    if (number == 0)
        return (decimal){"0"};
    if (!__builtin_isfinite(number))
        return number > 0 ? (decimal){"inf"} : number < 0 ? (decimal){"-inf"} : (decimal){"nan"};

    int exponent = 0;
    const uint64_t digits = significand(__builtin_fabs(number), &exponent);
    const char *sign = number < 0 ? "-" : "";
    decimal out;
    if (exponent < -MAX_DECIMALS || __builtin_fabs(number) >= 1e15) {
        snprintf(out.text, sizeof out.text, "%s%" PRIu64 "e%d", sign, digits, exponent);
    } else if (exponent >= 0) {
        const uint64_t whole = digits * (uint64_t)times_ten_to(1, exponent);
        snprintf(out.text, sizeof out.text, "%s%" PRIu64, sign, whole);
    } else {
        const uint64_t one = (uint64_t)times_ten_to(1, -exponent);
        snprintf(out.text, sizeof out.text, "%s%" PRIu64 ".%0*" PRIu64, sign, digits / one,
                 -exponent, digits % one);
    }
    return out;
}
