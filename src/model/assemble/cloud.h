/* Normals for a bare point cloud, which would otherwise be drawn as a flat silhouette. */
#ifndef RASTRUM_MODEL_ASSEMBLE_CLOUD_H
#define RASTRUM_MODEL_ASSEMBLE_CLOUD_H

#include "src/model/draft.h"

/* Does nothing unless the draft is many points, with neither normals nor colours. A normal may
 * point either way. `points` are the draft's positions. */
bool estimate_cloud_normals(draft *d, const float3 *points);

#endif
