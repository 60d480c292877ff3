/* A scan does not state its length, so this steps over its Huffman codes (ITU T.81, annexes F and
 * G) to see whether they reach the last block. */
#include "src/io/jpeg_check.h"

enum { SOF0 = 0xc0, SOF2 = 0xc2, DHT = 0xc4, RST0 = 0xd0, EOI = 0xd9, SOS = 0xda, DRI = 0xdd };
enum { COMPONENTS = 4, TABLES = 4, LONGEST_CODE = 16, QUICK_BITS = 10, LAST_COEFFICIENT = 63 };

typedef struct code {
    uint8_t length, symbol;
} code;

typedef struct huffman_table {
    io_span counts, symbols;     /* how many codes have each length; their meanings, in order */
    code quick[1 << QUICK_BITS]; /* by the next bits; length 0 if the code is longer */
} huffman_table;

typedef struct component {
    uint32_t id, across, down; /* its blocks in one unit of an interleaved scan */
    const huffman_table *dc, *ac;
    bool begun;
} component;

typedef struct decoder {
    io_span file;
    size_t at;
    uint64_t bits; /* the next ones, from the top */
    int bit_count; /* below 0 once a scan has wanted more than it has */

    uint32_t width, height, restart_interval, component_count, most_across, most_down;
    bool progressive;
    component components[COMPONENTS];
    huffman_table dc[TABLES], ac[TABLES];
} decoder;

typedef struct scan {
    component *components[COMPONENTS];
    uint32_t component_count, first, last; /* of each block's coefficients */
    bool refines;
    uint32_t empty_blocks; /* still to come, in a progressive scan */
} scan;

static uint32_t byte_at(io_span span, size_t at) { return at < span.size ? span.data[at] : 0; }
static uint32_t word_at(io_span span, size_t at)
{
    return io_span_number(span, at, 2, IO_BIG_ENDIAN);
}
static uint32_t divide_up(uint32_t a, uint32_t b) { return (a + b - 1) / b; }

/* Passes over coded data and padding. The end of the file reads as EOI. */
static uint32_t next_marker(decoder *d)
{
    for (; d->at + 1 < d->file.size; d->at++) {
        const uint32_t marker = d->file.data[d->at + 1];
        if (d->file.data[d->at] == 0xff && marker != 0 && marker != 0xff) {
            d->at += 2;
            return marker;
        }
    }
    return EOI;
}

static bool is_restart(uint32_t marker) { return marker - RST0 < 8; }

/* ---- Codes ---- */

/* It stops at a marker. In the data, 0xff has a zero after it. */
static void refill(decoder *d)
{
    for (; d->bit_count >= 0 && d->bit_count <= 56 && d->at < d->file.size; d->bit_count += 8) {
        const uint64_t byte = d->file.data[d->at];
        if (byte == 0xff && byte_at(d->file, d->at + 1) != 0)
            return;
        d->at += byte == 0xff ? 2 : 1;
        d->bits |= byte << (56 - d->bit_count);
    }
}

static uint32_t take_bits(decoder *d, uint32_t count)
{
    const uint32_t value = (uint32_t)(d->bits >> 32 >> (32 - count));
    d->bits <<= count;
    d->bit_count -= (int)count;
    return value;
}

/* The code that these 16 bits start with. If there is none, they all count as symbol 0. */
static code find_code(const huffman_table *table, uint32_t bits)
{
    uint32_t first = 0;
    size_t index = 0;
    for (uint32_t length = 1; length <= LONGEST_CODE; length++) {
        const uint32_t count = byte_at(table->counts, length - 1);
        const uint32_t offset = (bits >> (LONGEST_CODE - length)) - first;
        if (offset < count)
            return (code){(uint8_t)length, (uint8_t)byte_at(table->symbols, index + offset)};
        first = 2 * (first + count);
        index += count;
    }
    return (code){LONGEST_CODE, 0};
}

/* Also skips the value that follows, whose size is in the symbol's low four bits. */
static uint32_t take_symbol(decoder *d, const huffman_table *table)
{
    if (d->bit_count < 2 * LONGEST_CODE)
        refill(d);
    code found = table->quick[d->bits >> (64 - QUICK_BITS)];
    if (found.length == 0)
        found = find_code(table, (uint32_t)(d->bits >> (64 - LONGEST_CODE)));
    take_bits(d, found.length + found.symbol % 16U);
    return found.symbol;
}

/* ---- Scans ---- */

static void skip_block(decoder *d, scan *s, const component *c)
{
    if (s->refines) {
        refill(d);
        take_bits(d, 1);
    } else if (s->first == 0) {
        take_symbol(d, c->dc);
    }
    for (uint32_t k = s->first ? s->first : 1; k <= s->last;) {
        const uint32_t symbol = take_symbol(d, c->ac), zeros = symbol / 16;
        if (symbol % 16 == 0 && zeros < 15) {
            s->empty_blocks = d->progressive ? (1U << zeros) - 1 + take_bits(d, zeros) : 0;
            return;
        }
        k += zeros + 1;
    }
}

/* A scan of one component goes block by block; one of several takes turns among them. */
static void skip_unit(decoder *d, scan *s)
{
    for (uint32_t i = 0; i < s->component_count; i++) {
        const component *c = s->components[i];
        for (uint32_t n = s->component_count == 1 ? 1 : c->across * c->down; n > 0; n--)
            skip_block(d, s, c);
    }
}

static uint32_t count_units(const decoder *d, const scan *s)
{
    const component whole = {.across = 1, .down = 1};
    const component *c = s->component_count == 1 ? s->components[0] : &whole;
    return divide_up(d->width * c->across, 8 * d->most_across) *
           divide_up(d->height * c->down, 8 * d->most_down);
}

static bool has_units(decoder *d, scan *s, uint32_t count)
{
    d->bits = 0;
    d->bit_count = 0;
    for (uint32_t done = 0; done < count && d->bit_count >= 0; done += 1 + s->empty_blocks) {
        s->empty_blocks = 0;
        skip_unit(d, s);
    }
    return d->bit_count >= 0;
}

static bool is_whole(decoder *d, scan *s)
{
    uint32_t left = count_units(d, s);
    for (; d->restart_interval > 0 && left > d->restart_interval; left -= d->restart_interval)
        if (!has_units(d, s, d->restart_interval) || !is_restart(next_marker(d)))
            return false;
    return has_units(d, s, left);
}

/* ---- Headers ---- */

static void read_frame(decoder *d, io_span header)
{
    d->height = word_at(header, 1);
    d->width = word_at(header, 3);
    d->component_count = byte_at(header, 5) <= COMPONENTS ? byte_at(header, 5) : 0;
    for (size_t i = 0; i < d->component_count; i++) {
        const uint32_t sampling = byte_at(header, 7 + 3 * i);
        component *c = &d->components[i];
        *c = (component){byte_at(header, 6 + 3 * i), sampling / 16, sampling % 16};
        d->most_across = c->across > d->most_across ? c->across : d->most_across;
        d->most_down = c->down > d->most_down ? c->down : d->most_down;
    }
}

static void read_tables(decoder *d, io_span header)
{
    for (size_t at = 0; at < header.size;) {
        const uint32_t name = header.data[at];
        huffman_table *table = &(name < 16 ? d->dc : d->ac)[name % TABLES];
        table->counts = io_span_part(header, at + 1, LONGEST_CODE);
        at += 1 + LONGEST_CODE;
        table->symbols = io_span_part(header, at, header.size);
        for (size_t i = 0; i < table->counts.size; i++)
            at += table->counts.data[i];
        for (uint32_t bits = 0; bits < 1 << QUICK_BITS; bits++) {
            const code found = find_code(table, bits << (LONGEST_CODE - QUICK_BITS));
            table->quick[bits] = found.length <= QUICK_BITS ? found : (code){0};
        }
    }
}

static component *find_component(decoder *d, uint32_t id)
{
    for (component *c = d->components; c < d->components + d->component_count; c++)
        if (c->id == id && c->across > 0 && c->down > 0)
            return c;
    return NULL;
}

/* False for a scan that cannot be followed. That includes those that refine AC coefficients,
 * which only add a bit to a picture that is all there. */
static bool read_scan(decoder *d, io_span header, scan *s)
{
    const uint32_t count = byte_at(header, 0);
    const io_span band = io_span_part(header, 1 + 2 * (size_t)count, 3);
    *s = (scan){.component_count = count, .last = LAST_COEFFICIENT};
    if (d->progressive)
        *s = (scan){{0}, count, byte_at(band, 0), byte_at(band, 1), byte_at(band, 2) >= 16};
    if (count == 0 || count > COMPONENTS || s->first > s->last || (s->refines && s->last > 0))
        return false;
    for (size_t i = 0; i < count; i++) {
        component *c = s->components[i] = find_component(d, byte_at(header, 1 + 2 * i));
        if (!c)
            return false;
        c->dc = &d->dc[byte_at(header, 2 + 2 * i) / 16 % TABLES];
        c->ac = &d->ac[byte_at(header, 2 + 2 * i) % TABLES];
        c->begun |= s->first == 0;
    }
    return true;
}

bool io_jpeg_is_cut_short(io_span file)
{
    decoder d = {.file = file, .at = 2};
    for (uint32_t marker = next_marker(&d); marker != EOI; marker = next_marker(&d)) {
        const size_t length = is_restart(marker) ? 0 : word_at(file, d.at);
        const io_span header = io_span_part(io_span_part(file, d.at, length), 2, length);
        d.at += length;
        scan s;
        if (marker >= SOF0 && marker <= SOF2) {
            d.progressive = marker == SOF2;
            read_frame(&d, header);
        } else if (marker == DHT) {
            read_tables(&d, header);
        } else if (marker == DRI) {
            d.restart_interval = word_at(header, 0);
        } else if (marker == SOS && read_scan(&d, header, &s) && !is_whole(&d, &s)) {
            return true;
        }
    }
    for (uint32_t i = 0; i < d.component_count; i++)
        if (!d.components[i].begun)
            return true;
    return false;
}
