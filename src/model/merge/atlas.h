/* Many materials' textures as one picture, whose alpha is all or nothing. */
#ifndef RASTRUM_MODEL_MERGE_ATLAS_H
#define RASTRUM_MODEL_MERGE_ATLAS_H

#include "src/model/list.h"
#include "src/model/model.h"

/* An atlas cannot repeat a texture, so a cell holds all that its parts show of one: every repeat
 * between their least and greatest uvs. A cell with no texture is white. */
typedef struct atlas_cell {
    const model_material *look;
    float2 low, high;
} atlas_cell;

typedef struct atlas {
    const io_picture *textures; /* those that the materials refer to */
    LIST(atlas_cell) cells;
    uint32_t columns, rows, side; /* cells along the picture, and texels along a cell */
    io_picture picture;           /* empty if no material has a texture */
} atlas;

/* First, find each material's cell, adding one if need be, and name the uvs that it must cover. */
bool atlas_find_cell(atlas *self, const model_material *look, uint32_t *cell);
void atlas_cover(atlas *self, uint32_t cell, float2 uv);
/* Then paint, and move each of those uvs to its place in the picture. */
bool atlas_paint(rst_context *context, atlas *self, io_error *error);
float2 atlas_place(const atlas *self, uint32_t cell, float2 uv);

void atlas_free(atlas *self);

#endif
