#include "src/io/deflate.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    END_OF_BLOCK = 256,
    SYMBOLS = 286,
    MIN_MATCH = 3,
    MAX_MATCH = 258,
    MAX_CODE_BITS = 14, /* so that four codes and a part of a byte fit in 64 bits */
    WORD = 8            /* bytes; a run is a whole number of words of zeros */
};

typedef struct code {
    uint16_t bits, length;
} code;

/* ---- Huffman codes ---- */

typedef struct tree_node {
    uint32_t weight;
    uint16_t symbol, parent;
} tree_node;

static int lighter_first(const void *left, const void *right)
{
    const tree_node *a = left;
    const tree_node *b = right;
    if (a->weight != b->weight)
        return a->weight < b->weight ? -1 : 1;
    return a->symbol - b->symbol;
}

/* Sorted leaves and new branches form two queues, each with its lightest node in front. Returns
 * the longest code's length. */
static uint32_t grow_tree(tree_node *nodes, size_t leaves, code *codes)
{
    size_t leaf = 0;
    size_t branch = leaves;
    const size_t root = 2 * leaves - 2;
    for (size_t parent = leaves; parent <= root; parent++) {
        nodes[parent].weight = 0;
        for (int side = 0; side < 2; side++) {
            const bool take_leaf =
                leaf < leaves && (branch == parent || nodes[leaf].weight <= nodes[branch].weight);
            tree_node *child = &nodes[take_leaf ? leaf++ : branch++];
            child->parent = (uint16_t)parent;
            nodes[parent].weight += child->weight;
        }
    }
    uint16_t depth[2 * SYMBOLS] = {0};
    for (size_t i = root; i-- > 0;)
        depth[i] = depth[nodes[i].parent] + 1;
    for (size_t i = 0; i < leaves; i++)
        codes[nodes[i].symbol].length = depth[i];
    return depth[0];
}

static uint16_t reverse_bits(uint32_t bits, uint32_t length)
{
    uint32_t reversed = 0;
    for (uint32_t i = 0; i < length; i++)
        reversed = reversed << 1 | (bits >> i & 1);
    return (uint16_t)reversed;
}

/* At least two symbols must occur. */
static void make_codes(const uint32_t *counts, code *codes)
{
    tree_node nodes[2 * SYMBOLS] = {0};
    size_t leaves = 0;
    for (size_t symbol = 0; symbol < SYMBOLS; symbol++)
        if (counts[symbol] > 0)
            nodes[leaves++] = (tree_node){counts[symbol], (uint16_t)symbol};
    qsort(nodes, leaves, sizeof *nodes, lighter_first);

    /* The rarest symbols are made to seem commoner until their codes are short enough. */
    for (uint32_t least = 2; grow_tree(nodes, leaves, codes) > MAX_CODE_BITS; least *= 2)
        for (size_t i = 0; i < leaves && nodes[i].weight < least; i++)
            nodes[i].weight = least;

    uint32_t next = 0;
    for (uint32_t length = 1; length <= MAX_CODE_BITS; length++, next *= 2)
        for (size_t symbol = 0; symbol < SYMBOLS; symbol++)
            if (codes[symbol].length == length)
                codes[symbol].bits = reverse_bits(next++, length);
}

/* ---- Runs: a zero, and then matches that repeat the byte before ---- */

typedef struct match {
    uint32_t length, symbol, extra, extra_bits;
} match;

/* The next match of a run with `left` bytes to go, which leaves none or enough for another. */
static match next_match(size_t left)
{
    if (left == MAX_MATCH || left >= MAX_MATCH + MIN_MATCH)
        return (match){MAX_MATCH, SYMBOLS - 1};
    const uint32_t length = (uint32_t)(left > MAX_MATCH ? left - MIN_MATCH : left);
    const uint32_t excess = length - MIN_MATCH;
    /* Each doubling of the length has four symbols, and one more extra bit (section 3.2.5). */
    const uint32_t extra_bits = excess < 8 ? 0 : 29 - (uint32_t)__builtin_clz(excess);
    return (match){length, END_OF_BLOCK + 1 + 4 * extra_bits + (excess >> extra_bits),
                   excess & ((1U << extra_bits) - 1), extra_bits};
}

static inline size_t run_length(const uint8_t *data, const uint8_t *end)
{
    static const uint8_t zeros[4 * WORD];
    if (memcmp(data, zeros, WORD) != 0)
        return 0;
    const uint8_t *at = data + WORD;
    while ((size_t)(end - at) >= sizeof zeros && memcmp(at, zeros, sizeof zeros) == 0)
        at += sizeof zeros;
    while (end - at >= WORD && memcmp(at, zeros, WORD) == 0)
        at += WORD;
    return (size_t)(at - data);
}

static void count_symbols(const uint8_t *data, const uint8_t *end, uint32_t *counts)
{
    uint32_t lanes[WORD][256] = {0}; /* so that equal neighbours do not wait for one counter */
    while (end - data >= WORD) {
        const size_t run = run_length(data, end);
        if (run == 0) {
            for (size_t i = 0; i < WORD; i++)
                lanes[i][*data++]++;
            continue;
        }
        counts[0]++;
        for (size_t left = run - 1; left > 0; left -= next_match(left).length)
            counts[next_match(left).symbol]++;
        data += run;
    }
    while (data < end)
        counts[*data++]++;
    for (size_t i = 0; i < WORD; i++)
        for (size_t symbol = 0; symbol < 256; symbol++)
            counts[symbol] += lanes[i][symbol];
    counts[END_OF_BLOCK] = 1;
}

/* ---- Writing ---- */

typedef struct bit_writer {
    uint8_t *next;
    uint64_t bits;
    uint32_t count; /* under 8 between calls */
} bit_writer;

/* Up to 56 bits. It stores eight bytes, however many are complete. */
static inline void put_bits(bit_writer *out, uint64_t bits, uint32_t count)
{
    out->bits |= bits << out->count;
    out->count += count;
    const uint64_t little_endian =
        __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(out->bits) : out->bits;
    memcpy(out->next, &little_endian, sizeof little_endian);
    out->next += out->count / 8;
    out->bits >>= out->count & ~7U;
    out->count %= 8;
}

static inline void put_code(bit_writer *out, code c) { put_bits(out, c.bits, c.length); }

static inline void put_four(bit_writer *out, const code *codes, const uint8_t *data)
{
    uint64_t bits = 0;
    uint32_t count = 0;
    for (int i = 0; i < 4; i++) {
        bits |= (uint64_t)codes[data[i]].bits << count;
        count += codes[data[i]].length;
    }
    put_bits(out, bits, count);
}

static inline void put_run(bit_writer *out, const code *codes, size_t run)
{
    put_code(out, codes[0]);
    for (size_t left = run - 1; left > 0;) {
        const match m = next_match(left);
        put_code(out, codes[m.symbol]);
        put_bits(out, m.extra, m.extra_bits + 1); /* and a 0, for a distance of 1 */
        left -= m.length;
    }
}

/* A dynamic block's header (section 3.2.7). The code lengths are not compressed: each is spelt in a
 * plain four bits. */
static inline void put_header(bit_writer *out, const code *codes)
{
    enum { DYNAMIC_BLOCK = 2 << 1, DISTANCES = 2, LENGTH_SYMBOLS = 19, REPEAT_SYMBOLS = 3 };
    put_bits(out, DYNAMIC_BLOCK, 3);
    put_bits(out, SYMBOLS - 257, 5);
    put_bits(out, DISTANCES - 1, 5);
    put_bits(out, LENGTH_SYMBOLS - 4, 4);
    for (int i = 0; i < LENGTH_SYMBOLS; i++)
        put_bits(out, i < REPEAT_SYMBOLS ? 0 : 4, 3);
    for (int i = 0; i < SYMBOLS + DISTANCES; i++)
        put_bits(out, reverse_bits(i < SYMBOLS ? codes[i].length : 1, 4), 4);
}

/* An empty stored block ends on a byte. */
static inline void put_padding(bit_writer *out)
{
    put_bits(out, 0, 3);
    put_bits(out, 0, (8 - out->count) % 8);
    put_bits(out, 0xffff0000, 32);
}

size_t io_deflate_piece(const uint8_t *data, size_t size, uint8_t *piece)
{
    const uint8_t *end = data + size;
    uint32_t counts[SYMBOLS] = {0};
    code codes[SYMBOLS] = {0};
    count_symbols(data, end, counts);
    make_codes(counts, codes);

    bit_writer out = {0};
    out.next = piece;
    put_header(&out, codes);
    while (end - data >= WORD) {
        const size_t run = run_length(data, end);
        if (run > 0) {
            put_run(&out, codes, run);
        } else {
            put_four(&out, codes, data);
            put_four(&out, codes, data + 4);
        }
        data += run > 0 ? run : WORD;
    }
    while (data < end)
        put_code(&out, codes[*data++]);
    put_code(&out, codes[END_OF_BLOCK]);
    put_padding(&out);
    return (size_t)(out.next - piece);
}
