/* Giving every triangle normals that agree with its winding. */
#ifndef RASTRUM_MODEL_ASSEMBLE_NORMALS_H
#define RASTRUM_MODEL_ASSEMBLE_NORMALS_H

#include "src/model/draft.h"

/* Keeps the file's normals where they are usable, and makes the rest: smooth, except across a
 * crease. `points` are the draft's positions, no two of them equal. */
bool complete_normals(draft *d, const float3 *points, size_t point_count);

#endif
