/* A draw as the stages see it: checked, copied, and with everything looked up. */
#ifndef RASTRUM_RASTER_DRAW_H
#define RASTRUM_RASTER_DRAW_H

#include "raster/grid.h"
#include "raster/objects/resource.h"

/* The value is the number of corners. */
typedef enum primitive_kind { POINT = 1, LINE = 2, TRIANGLE = 3 } primitive_kind;

typedef enum input_rate { CONSTANT, PER_VERTEX, PER_INSTANCE } input_rate;

/* Where one component of a program's inputs comes from. */
typedef struct input_source {
    const float *array;
    input_rate rate;
    float constant;
} input_source;

/* A shaded vertex is a record of 32-bit words, and is known by the offset of its first. */
enum {
    VERTEX_X, /* window coordinates, in whole subpixels */
    VERTEX_Y,
    VERTEX_DEPTH,
    VERTEX_INVERSE_W,
    VERTEX_VARYINGS /* and after them, for a point, half its size in whole subpixels */
};

/* Vertices that have been through the vertex stage. */
typedef struct shaded_vertices {
    uint32_t count;
    uint32_t records;        /* the offset of the first one's record */
    float *clip_position[4]; /* for the clipper; aligned and padded */
} shaded_vertices;

typedef struct viewport {
    float scale[2], center[2]; /* from -1..1 to subpixels */
    float guard[2];            /* the guard band, on that -1..1 scale */
} viewport;

typedef struct blend_state {
    rst_blend color, alpha;
    float constant[4];
    uint32_t masked_channels;
} blend_state;

typedef struct draw {
    const rst_program *program;
    const void *uniforms;
    const rst_sampler *samplers;
    uint32_t sampler_count;
    const char *label;

    /* An element is one index (or one vertex, without indices) of one instance. */
    const input_source *inputs;
    const rst_mesh *indexed; /* the mesh, if its indices are used */
    uint32_t first, count, instance_count;
    uint64_t start; /* the number of elements before this draw, among those pending */
    rst_topology topology;
    primitive_kind kind;
    uint32_t vertex_words;
    /* Scattered indices would have each piece shade its vertices anew, so while the bins have
     * room the whole mesh is shaded once, ahead of the pieces. Otherwise the count is 0. */
    shaded_vertices shared;

    viewport viewport;
    pixel_box bounds; /* the target, the viewport and the scissor box, intersected */
    rst_cull cull;
    bool clockwise;

    bool quads;   /* fragments are shaded in whole 2x2 quads */
    bool ordered; /* a pixel depends on more than the last fragment to pass the depth test */
    bool depth_write;
    rst_depth_test depth_test;
    float depth_bias_slope, depth_bias;
    blend_state blend;
} draw;

static inline uint64_t element_count(const draw *d)
{
    return (uint64_t)d->count * d->instance_count;
}

static inline uint32_t varying_count(const draw *d)
{
    return d->program->desc.varyings + d->program->desc.flat_varyings;
}

/* Whether depth is written only after the fragment kernel has had its say. */
static inline bool tests_late(const draw *d)
{
    return program_has(d->program, RST_PROGRAM_DISCARD | RST_PROGRAM_DEPTH);
}

static inline uint32_t mesh_elements(const rst_mesh *mesh, bool use_indices)
{
    return use_indices && mesh->indexed ? mesh->index_count : mesh->vertex_count;
}

enum { LABEL_LENGTH = 200 }; /* a longer one is cut */

/* As rst_fail, with the draw's label in front if it has one. */
__attribute__((format(printf, 4, 5))) rst_status rst_refuse_draw(rst_context *context,
                                                                 rst_status status,
                                                                 const char *label,
                                                                 const char *format, ...);
rst_status rst_check_vertex_state(rst_context *context, const rst_draw_desc *desc,
                                  bool use_indices);
rst_status rst_check_raster_state(rst_context *context, const rst_draw_desc *desc);

/* Fills in as much of `d` as the vertex stage needs, from a descriptor that has been checked. */
rst_status rst_record_vertex_state(rst_context *context, const rst_draw_desc *desc,
                                   bool use_indices, draw *d);

/* Whether a lookup's result depends on the level of detail. */
static inline bool needs_lod(const rst_sampler *sampler)
{
    return sampler->min_filter != sampler->mag_filter ||
           (sampler->texture->level_count > 1 && sampler->mip_filter != RST_MIP_NONE);
}

#endif
