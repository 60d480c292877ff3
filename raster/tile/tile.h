/* What the tile stages work on. grid.h has the tile's division into blocks, quads and pixels.
 *
 * - An id numbers a primitive within the tile, in the order of submission.
 * - A group is up to 64 primitives of one draw, set up together.
 * - A hit is a block that one primitive of the group touches, with the samples that it covers.
 * - A patch is what is visible of one draw in one block, once the depth tests are over.
 * - A span is the fragments that one block gives to a batch. */
#ifndef RASTRUM_RASTER_TILE_TILE_H
#define RASTRUM_RASTER_TILE_TILE_H

#include "raster/bins.h"
#include "raster/call.h"

enum {
    GROUP_SIZE = 64,
    MAX_EDGES = 4,
    FIRST_ID = 1,   /* 0 stands for no primitive */
    MAX_IDS = 4096, /* primitives that a tile holds before it must shade */
    COVER_CAPACITY = 3 * TILE_BLOCKS
};

/* a * x + b * y + c is not negative at the pixels (x, y) of the tile whose centre is inside. */
typedef struct edge {
    int32_t a, b, c;
    int32_t fraction; /* the 8 bits below c, which only samples off the centre need */
} edge;

enum { EDGE_WORDS = sizeof(edge) / sizeof(uint32_t) };

typedef struct group {
    const draw *draw;
    uint32_t count;
    uint32_t first_id;
    /* The next group's entries are read ahead, to prefetch their vertices. */
    uint32_t next_count;
    ALIGNED bin_entry next_entries[GROUP_SIZE + PADDING];
    uint32_t corners[3][GROUP_SIZE];
    edge edges[GROUP_SIZE][MAX_EDGES];
    /* Each one's bounding box, in blocks. */
    uint32_t first_hit[GROUP_SIZE]; /* as in `coverage` */
    uint32_t blocks_across[GROUP_SIZE];
    uint32_t block_count[GROUP_SIZE];
} group;

/* What a primitive gives a pixel that lies (dx, dy) from its origin. With w = 1 + w_x dx + w_y dy,
 * corner 1 has the weight (b1_x dx + b1_y dy) / w and corner 2 likewise. */
typedef struct planes {
    float x, y; /* the origin is corner 0, in pixels from the centre of the tile's first */
    float b1_x, b1_y;
    float b2_x, b2_y, w_x, w_y;
    bin_entry entry;
    float depth, depth_x, depth_y, inverse_w;
} planes;

enum { PLANES_WORDS = sizeof(planes) / sizeof(uint32_t) };

/* The blocks that a group's primitives touch. Each block meets its primitives in their order. */
typedef struct coverage {
    uint32_t count;
    uint32_t whole_count; /* so many at the start are known to have every sample */
    ALIGNED uint32_t hits[COVER_CAPACITY + PADDING]; /* primitive of the group << 8 | block */
    uint32_t masks[2][COVER_CAPACITY + PADDING];     /* the halves of a sample_mask */
} coverage;

enum { HIT_PRIMITIVE_SHIFT = 8 };

static inline uint32_t hit_block(const coverage *c, uint32_t i) { return c->hits[i] % TILE_BLOCKS; }

static inline uint32_t hit_primitive(const coverage *c, uint32_t i)
{
    return c->hits[i] >> HIT_PRIMITIVE_SHIFT;
}

static inline sample_mask hit_samples(const coverage *c, uint32_t i, uint32_t samples)
{
    return c->masks[0][i] | (samples > 1 ? (sample_mask)c->masks[1][i] << 32 : 0);
}

typedef struct patch {
    sample_mask samples;
    uint16_t block;
    uint16_t solid_id; /* of the primitive that has every sample, or 0 */
    uint16_t next;     /* of the same draw; 0 ends the list */
} patch;

/* A draw whose ids wait in the tile to be shaded. */
typedef struct waiting_draw {
    const draw *draw;
    uint32_t first_id;
    uint16_t patches;
} waiting_draw;

typedef struct occlusion {
    bool usable;
    uint32_t unmeasured_hits;
    int32_t farthest[TILE_BLOCKS]; /* the bits of a depth that no sample of the block exceeds */
} occlusion;

/* Each plane holds block after block, and in a block sample after sample. */
typedef struct tile {
    uint32_t index;
    int32_t x, y; /* of its first pixel */
    uint32_t samples;
    rst_format format;
    uint32_t next_id;
    uint32_t waiting_count;
    occlusion occlusion;

    ALIGNED uint8_t has_ids[TILE_BLOCKS];
    uint8_t z_order[TILE_BLOCKS];                          /* the blocks, along a Z-shaped curve */
    float depth[TILE_PIXELS * MAX_SAMPLES + 32 * PADDING]; /* staggered against 4 KB aliasing */
    uint32_t ids[TILE_PIXELS * MAX_SAMPLES];
    uint32_t color[TILE_PIXELS * MAX_SAMPLES * 4]; /* floats have 16 words for each channel */
    planes planes[MAX_IDS + PADDING];              /* by id */
    uint16_t waiting_of_id[MAX_IDS];
    waiting_draw waiting[MAX_IDS + 1];
    patch patches[TILE_PIXELS * MAX_SAMPLES + 1];
} tile;

static inline uint32_t *color_of(tile *t, uint32_t block, uint32_t sample)
{
    return t->color +
           (size_t)(block * t->samples + sample) * BLOCK_PIXELS * words_per_pixel(t->format);
}

static inline pixel_box bounds_in_tile(const draw *d, const tile *t)
{
    const pixel_box b = d->bounds;
    return intersect((pixel_box){b.left - t->x, b.bottom - t->y, b.right - t->x, b.top - t->y},
                     (pixel_box){0, 0, TILE_SIZE - 1, TILE_SIZE - 1});
}

typedef struct span {
    uint32_t block;
    pixel_mask lanes; /* the pixels that are shaded, helpers included */
    sample_mask covered;
} span;

/* Fragments of one draw, from any primitives and blocks, packed into a batch. */
typedef struct fragment_batch {
    kernel_call call;
    uint32_t count, span_count;
    span spans[RST_BATCH_LANES];
    const float *in[RST_MAX_VARYINGS];
    float *out[4];

    /* The arrays that are read back by vi_expand have a vector to spare. */
    ALIGNED uint32_t fragments[RST_BATCH_LANES + PADDING]; /* id << 12 | y << 6 | x */
    uint32_t rgba8[RST_BATCH_LANES + PADDING];
    uint32_t discard[RST_BATCH_LANES + PADDING];
    float depth[RST_BATCH_LANES + PADDING];
    float color[4][RST_BATCH_LANES + PADDING];

    uint32_t plane_offsets[RST_BATCH_LANES];
    uint32_t corners[3][RST_BATCH_LANES];
    uint32_t front_facing[RST_BATCH_LANES];
    batch_array weights[2];
    batch_array frag_coord[4];
    batch_array point_coord[2];
    batch_array varyings[RST_MAX_VARYINGS + 3];
} fragment_batch;

enum { FRAGMENT_ID_SHIFT = 2 * TILE_BITS };

#endif
