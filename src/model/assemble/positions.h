/* A draft's positions: from doubles anywhere to distinct floats that lose nothing. */
#ifndef RASTRUM_MODEL_ASSEMBLE_POSITIONS_H
#define RASTRUM_MODEL_ASSEMBLE_POSITIONS_H

#include "src/model/draft.h"

typedef struct settled_points {
    float3 *items; /* NaN where a position is not finite */
    size_t count;
    bool all_finite;
} settled_points;

static inline vec3 corner_point(const draft *d, const float3 *points, size_t at)
{
    return widen(points[d->corners[POSITION].items[at]]);
}

/* Chooses the model's origin and unit, and makes the draft's corners index `points`, which take
 * the place of its positions. They need freeing even on failure. */
bool settle_positions(draft *d, model *out, settled_points *points);

#endif
