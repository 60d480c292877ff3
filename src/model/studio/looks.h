/* How a part looks in the studio: its material and the user's settings, as uniforms. */
#ifndef RASTRUM_MODEL_STUDIO_LOOKS_H
#define RASTRUM_MODEL_STUDIO_LOOKS_H

#include "src/model/model.h"
#include "src/model/studio/kernels.h"
#include "src/model/studio/parameters.h"

studio_uniforms part_uniforms(const effect_value values[STUDIO_PARAMETERS], const model_part *part,
                              const studio_view *view);
/* For the edges of a part that has these uniforms. */
studio_uniforms edge_uniforms(const effect_value values[STUDIO_PARAMETERS], studio_uniforms u);

#endif
