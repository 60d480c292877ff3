/* Cutting faces into triangles, so that a concave face keeps its notches. */
#ifndef RASTRUM_MODEL_ASSEMBLE_POLYGON_H
#define RASTRUM_MODEL_ASSEMBLE_POLYGON_H

#include "src/model/draft.h"

/* Rewrites the fan of each polygon that is not convex. `points` are the draft's positions. A face
 * that crosses itself has no right answer, and gets as many triangles as any other. */
bool triangulate_polygons(draft *d, const float3 *points);

#endif
