/* Most points repeat one that came shortly before. So chunks are first welded by themselves, on all
 * threads and within the cache, and only what is left of each meets the one large table. */
#include "src/model/weld.h"

enum {
    BATCH = 48, /* points whose slots are all fetched before any is read */
    CHUNK_BITS = 16,
    CHUNK = 3 * 8192, /* points */
    MAX_CHUNKS = 16   /* at a time */
};

typedef struct point_bits {
    uint32_t x, y, z;
} point_bits;

/* Open addressing, at most half full. A slot is 0 if it is free. Otherwise its low bits are 1 + an
 * index into the points, and the rest are bits of the hash, which spare most looks at a point that
 * turns out to differ. */
typedef struct point_table {
    uint32_t *slots;
    int bits; /* of a slot's number */
    uint32_t index_mask;
    point_list points;
    size_t room; /* for points */
} point_table;

typedef struct chunk {
    point_source source;
    uint32_t *indices;
    size_t count; /* of `points` */
    float3 points[CHUNK];
    uint32_t slots[1 << CHUNK_BITS]; /* and afterwards, where each point went in the large table */
} chunk;

static point_bits load_point(const void *from)
{
    const uint32_t minus_zero = 0x80000000U;
    point_bits p;
    memcpy(&p, from, sizeof p);
    return (point_bits){p.x == minus_zero ? 0 : p.x, p.y == minus_zero ? 0 : p.y,
                        p.z == minus_zero ? 0 : p.z};
}

static bool is_at(point_bits p, const void *stored) { return memcmp(&p, stored, sizeof p) == 0; }

static uint64_t hash_of(point_bits p)
{
    const uint64_t hash = (p.x | (uint64_t)p.y << 32) * 0x9e3779b97f4a7c15U;
    return (hash ^ hash >> 32 ^ p.z) * 0xd6e8feb86659fd93U;
}

static point_source part_of(point_source all, size_t first, size_t most)
{
    const size_t left = all.count - first;
    return (point_source){all.data + first / 3 * all.stride, all.stride, left < most ? left : most};
}

static inline uint32_t find_or_add(point_table *table, point_bits p, uint64_t hash)
{
    const size_t last = ((size_t)1 << table->bits) - 1;
    const uint32_t tag = (uint32_t)hash & ~table->index_mask;
    size_t at = hash >> (64 - table->bits);
    for (; table->slots[at] != 0; at = (at + 1) & last) {
        const uint32_t index = (table->slots[at] ^ tag) - 1;
        if (index < table->index_mask && is_at(p, &table->points.items[index]))
            return index;
    }
    memcpy(&table->points.items[table->points.count], &p, sizeof p);
    table->slots[at] = tag | (uint32_t)++table->points.count;
    return (uint32_t)table->points.count - 1;
}

/* The table must have room for them all. `indices` may be NULL. */
static void add_points(point_table *shared, point_source points, uint32_t *indices)
{
    point_table table = *shared; /* a copy stays in registers */
    for (size_t first = 0; first < points.count; first += BATCH) {
        const point_source batch = part_of(points, first, BATCH);
        point_bits bits[BATCH];
        uint64_t hashes[BATCH];
        for (size_t i = 0; i < batch.count; i++) {
            bits[i] = load_point(batch.data + i / 3 * batch.stride + i % 3 * sizeof(float3));
            hashes[i] = hash_of(bits[i]);
            __builtin_prefetch(&table.slots[hashes[i] >> (64 - table.bits)]);
        }
        for (size_t i = 0; i < batch.count; i++) {
            const uint32_t index = find_or_add(&table, bits[i], hashes[i]);
            if (indices)
                indices[first + i] = index;
        }
    }
    *shared = table;
}

static bool make_room(point_table *table, size_t count)
{
    const size_t present = table->points.count;
    table->room = count;
    while (2 * count > (size_t)1 << table->bits)
        table->bits++;
    free(table->slots);
    table->slots = array_create((size_t)1 << table->bits, sizeof *table->slots);
    if (!table->slots || !list_reserve(&table->points, count - present))
        return false;
    table->points.count = 0; /* each is added again, and lands where it is */
    add_points(table, source_of(table->points.items, present), NULL);
    return true;
}

static void weld_chunk(void *chunks, uint32_t index, uint32_t thread)
{
    (void)thread;
    chunk *c = (chunk *)chunks + index;
    point_table table = {c->slots, CHUNK_BITS, (1 << CHUNK_BITS) - 1, {c->points}};
    memset(c->slots, 0, sizeof c->slots);
    add_points(&table, c->source, c->indices);
    c->count = table.points.count;
}

/* `later` bounds the points still to come, this chunk's included. */
static bool merge_chunk(point_table *table, chunk *c, size_t later)
{
    if (table->points.count + c->count > table->room &&
        !make_room(table, table->points.count + later))
        return false;
    add_points(table, source_of(c->points, c->count), c->slots);
    for (size_t i = 0; i < c->source.count; i++)
        c->indices[i] = c->slots[c->indices[i]];
    return true;
}

bool weld(rst_context *context, point_source points, uint32_t *indices, point_list *distinct)
{
    point_table table = {0};
    while (table.index_mask < points.count)
        table.index_mask = 2 * table.index_mask + 1;
    chunk *chunks = array_create(points.count < CHUNK ? 1 : MAX_CHUNKS, sizeof *chunks);
    /* A closed surface has a sixth as many points as corners. If there turn out to be more, the
     * table grows once, to hold any number. */
    bool ok = chunks && make_room(&table, points.count / 5 + 1);
    for (size_t first = 0; ok && first < points.count;) {
        uint32_t count = 0;
        for (; count < MAX_CHUNKS && first < points.count; count++, first += CHUNK) {
            chunks[count].source = part_of(points, first, CHUNK);
            chunks[count].indices = indices + first;
        }
        rst_parallel_for(context, count, weld_chunk, chunks);
        for (chunk *c = chunks; ok && c < chunks + count; c++)
            ok = merge_chunk(&table, c, points.count - (size_t)(c->indices - indices));
    }
    free(chunks);
    free(table.slots);
    *distinct = table.points;
    return ok;
}
