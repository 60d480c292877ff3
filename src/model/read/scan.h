/* Taking text files apart, whichever program and platform wrote them. Each take_ function removes
 * what it returns from the front of its span. None depends on the locale. */
#ifndef RASTRUM_MODEL_READ_SCAN_H
#define RASTRUM_MODEL_READ_SCAN_H

#include "src/model/draft.h"

/* A file that is read line by line. LF, CRLF and CR all end a line. */
typedef struct text_lines {
    span rest;
    size_t number;   /* of the last line taken, from 1 */
    bool unfinished; /* that line runs into the end of the file */
} text_lines;

/* Control characters count, and so do the zeros and the Ctrl-Z that pad some old files. */
static inline bool is_blank(char c) { return (unsigned char)c <= ' '; }
static inline bool is_ascii(char c) { return (unsigned char)c < 0x80; }
static inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

/* Skips blanks, and tells whether anything follows them. */
static inline bool has_more(span *text)
{
    while (text->at < text->end && is_blank(*text->at))
        text->at++;
    return text->at < text->end;
}

static inline bool take_char(span *text, char c)
{
    const bool found = text->at < text->end && *text->at == c;
    text->at += found;
    return found;
}

/* Removes a byte-order mark. UTF-16 is turned into UTF-8, in `*copy`, which the caller frees even
 * on failure. */
bool decode_text(span *text, char **copy, io_error *error);

/* False at the end of the file. */
bool take_line(text_lines *lines, span *line);
/* Empty at the end of the text. */
span take_word(span *text);
/* Without blanks at either end, or the quotation marks around it. */
span trimmed(span text);
/* These ignore the letter case of `word`. The second argument is in lower case. */
bool word_is(span word, const char *keyword);
bool word_starts_with(span word, const char *prefix);
/* Takes the next word only if it is this one. */
bool take_keyword(span *text, const char *keyword);

/* Takes the next word only if all of it is a number: 1, -.5, 2.e+3, 1,5 with a decimal comma, or
 * one of the ways to print NaN and infinity, which all give NaN. */
bool take_number(span *text, double *number);
/* Takes up to `capacity` numbers, and returns their count. */
size_t take_numbers(span *text, double *numbers, size_t capacity);
/* Takes a sign and digits, with no blank before them. The result saturates at 2^40. */
bool take_integer(span *text, int64_t *integer);
/* Takes two hexadecimal digits for each byte, or nothing if there are fewer. */
bool take_hex_bytes(span *text, uint8_t *bytes, size_t count);

/* For "%.*s" in a message: enough of a word to recognise it. */
#define QUOTED(word) (int)(span_size(word) < 60 ? span_size(word) : 60), (word).at

#endif
