/* From corners that index four pools, to vertices, one list of indices, and parts. */
#ifndef RASTRUM_MODEL_ASSEMBLE_INDEXING_H
#define RASTRUM_MODEL_ASSEMBLE_INDEXING_H

#include "src/model/assemble/positions.h"

typedef LIST(draft_material) material_list;

/* Fills in the vertices, indices and parts of `out`, and gives each part's material. Whatever has a
 * corner that is not finite is left out. Both need freeing even on failure. */
bool index_vertices(draft *d, settled_points points, model *out, material_list *materials);

#endif
