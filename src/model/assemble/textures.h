/* Decoding the images that a model's parts use, and settling what their alpha means. */
#ifndef RASTRUM_MODEL_ASSEMBLE_TEXTURES_H
#define RASTRUM_MODEL_ASSEMBLE_TEXTURES_H

#include "src/model/draft.h"

/* `materials` has one for each part. An image that cannot be read is only a warning. */
bool load_textures(draft *d, const draft_material *materials, model *out);

#endif
