/* A model as effects take it: triangles with y up, and one material for all of them. */
#ifndef RASTRUM_MODEL_MERGE_MERGE_H
#define RASTRUM_MODEL_MERGE_MERGE_H

#include "src/model/model.h"

#include <rastrum/effects.h>

/* The materials' colours move into the vertices and their textures into an atlas. Lines and
 * points are left behind, and of transparency only the holes in textures are kept. */
bool model_give_to_effect(rst_context *context, const model *source, rst_effect *effect,
                          io_error *error);

#endif
