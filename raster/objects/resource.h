/* The objects behind the API's handles. */
#ifndef RASTRUM_RASTER_OBJECTS_RESOURCE_H
#define RASTRUM_RASTER_OBJECTS_RESOURCE_H

#include <rastrum/rastrum.h>

/* The head of every object. An object is at most two allocations: itself and its storage. */
typedef struct resource {
    rst_context *context;
    struct resource *previous, *next;
    uint64_t last_pass; /* the serial number of the last pass that used it */
    void *storage;
    size_t storage_size;
} resource;

/* Returns a zeroed object of `size` bytes, or NULL with the message set. */
void *rst_resource_create(rst_context *context, size_t size);
/* Makes the storage at least `size` bytes. Its contents are lost if it grows, and kept if that
 * fails. */
bool rst_resource_reserve(resource *r, size_t size);
bool rst_resource_in_use(const resource *r);
/* Accepts NULL. Draws that still need the object are finished first. */
void rst_resource_destroy(resource *r);

/* Rows of pixels, bottom row first. */
typedef struct surface {
    uint8_t *bottom;
    ptrdiff_t stride; /* bytes to the row above */
    uint32_t width, height;
    rst_format format;
} surface;

static inline uint32_t words_per_pixel(rst_format format)
{
    return format == RST_FORMAT_RGBA32F ? 4 : 1;
}

/* Whether colours are stored as the very bytes that the integer filter and blender work on. */
static inline bool is_linear8(rst_format format)
{
    return format == RST_FORMAT_RGBA8 || format == RST_FORMAT_BGRA8;
}

static inline uint8_t *surface_row(const surface *s, uint32_t y)
{
    return s->bottom + (ptrdiff_t)y * s->stride;
}

/* Checks the size and format of a texture or target, which is called `name` in messages. */
rst_status rst_surface_check(rst_context *context, const char *name, const surface *s);
/* Points `s`, whose size and format are set, at an image of the caller's. */
rst_status rst_surface_wrap(rst_context *context, const char *name, surface *s, const void *pixels,
                            size_t stride);
/* Between surfaces of one size, whose formats differ at most in the order of red and blue. */
void rst_surface_copy(const surface *to, const surface *from);

enum { MAX_LEVELS = 15 };

/* A level has a border of one texel, copied from its far side, so that the two texels of a
 * bilinear pair are always neighbours in memory. Four words, to be gathered as one. */
typedef struct texture_level {
    float width, height;
    uint32_t origin; /* of texel (0, 0), in texels from the start of the storage */
    uint32_t pitch;  /* texels from row to row */
} texture_level;

struct rst_texture {
    resource base;
    rst_format format; /* as the caller sees it; BGRA is stored as RGBA */
    uint32_t holders;  /* the caller, and each target that draws into it */
    /* The target that drew the texels, if one did. Any other's retained samples are out of date. */
    const rst_target *painter;
    uint32_t level_count;
    texture_level levels[MAX_LEVELS];
};

surface rst_texture_surface(const rst_texture *texture, uint32_t level);
/* Rebuilds the borders and the mipmaps after level 0 has changed. */
void rst_texture_refresh(rst_texture *texture);

/* Its storage, allocated on first need, holds what does not fit in finished pixels: for each
 * tile the depth of every sample and, with MSAA, their colours. */
struct rst_target {
    resource base;
    surface pixels;
    rst_format format; /* as the caller sees it */
    rst_texture *texture;
    bool retained;  /* the storage is up to date */
    bool has_depth; /* in the storage; otherwise it is clear_depth everywhere */
    float clear_depth;
    uint32_t samples;
    uint32_t tiles_across, tiles_up;
};

static inline bool is_multisampled(const rst_target *target) { return target->samples > 1; }

size_t rst_target_retained_size(const rst_target *target);
/* A tile's share of the storage: its depth plane, then its colour plane. */
uint32_t *rst_target_retained_tile(const rst_target *target, uint32_t tile_index);

typedef struct mesh_attribute {
    const char *name;
    uint32_t components;
    const float *arrays[4]; /* aligned and padded */
} mesh_attribute;

struct rst_mesh {
    resource base;
    uint32_t vertex_count;
    uint32_t attribute_count;
    mesh_attribute attributes[RST_MAX_INPUTS];

    bool indexed;
    bool scattered; /* neighbouring indices mostly name vertices that lie far apart */
    uint32_t index_count;
    const uint32_t *indices; /* followed by INDEX_SLACK readable words */
    uint32_t restart_count;
    const uint32_t *restarts; /* the positions of restart indices, rising */
};

enum { INDEX_SLACK = 64 };

typedef struct program_input {
    const char *name;
    uint32_t components;
    bool optional;
    float fallback[4];
} program_input;

struct rst_program {
    resource base;
    rst_program_desc desc; /* its `inputs` are the caller's, and gone */
    program_input inputs[RST_MAX_INPUTS];
    uint32_t input_components;
};

static inline bool program_has(const rst_program *program, uint32_t flags)
{
    return (program->desc.flags & flags) != 0;
}

#endif
