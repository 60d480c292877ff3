/* A PLY file's header: which elements follow it, and what their properties mean to us. */
#ifndef RASTRUM_MODEL_READ_PLY_HEADER_H
#define RASTRUM_MODEL_READ_PLY_HEADER_H

#include "src/model/read/scan.h"

typedef enum ply_format { PLY_ASCII, PLY_LITTLE_ENDIAN, PLY_BIG_ENDIAN } ply_format;

typedef enum ply_type {
    PLY_INT8,
    PLY_UINT8,
    PLY_INT16,
    PLY_UINT16,
    PLY_INT32,
    PLY_UINT32,
    PLY_INT64,
    PLY_UINT64,
    PLY_FLOAT32,
    PLY_FLOAT64
} ply_type;

static inline size_t ply_type_size(ply_type type)
{
    static const uint8_t sizes[] = {1, 1, 2, 2, 4, 4, 8, 8, 4, 8};
    return sizes[type];
}

/* clang-format off */
typedef enum ply_role {
    PLY_UNUSED,
    PLY_X, PLY_Y, PLY_Z,
    PLY_NX, PLY_NY, PLY_NZ,
    PLY_U, PLY_V,
    PLY_RED, PLY_GREEN, PLY_BLUE,
    PLY_SPLAT_RED, PLY_SPLAT_GREEN, PLY_SPLAT_BLUE, /* a Gaussian splat's constant harmonic */
    PLY_FROM, PLY_TO,                               /* an edge's vertices */
    PLY_TEXTURE,                                    /* which one a face has */
    PLY_INDICES, PLY_CORNER_UVS,                    /* lists */
    PLY_ROLE_COUNT
} ply_role;
/* clang-format on */

typedef struct ply_property {
    ply_role role;
    ply_type type;
    bool is_list;
    ply_type length_type;
} ply_property;

typedef struct ply_element {
    span name;
    size_t count;
    size_t first_property, property_count;
    uint32_t roles;      /* a bit for each ply_role among its properties */
    ply_type color_type; /* of its red */
} ply_element;

typedef struct ply_header {
    ply_format format;
    LIST(ply_element) elements;
    LIST(ply_property) properties;
    LIST(span) textures;
} ply_header;

/* Leaves `lines` at the first byte of the body, having checked that the counts fit in it. */
bool ply_read_header(draft *d, text_lines *lines, ply_header *header);
void ply_free_header(ply_header *header);

#endif
