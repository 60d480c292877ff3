/* From a draft to a model. */
#ifndef RASTRUM_MODEL_ASSEMBLE_ASSEMBLE_H
#define RASTRUM_MODEL_ASSEMBLE_ASSEMBLE_H

#include "src/model/draft.h"

/* Checks the draft and uses it up. `out` starts as zeros, and needs freeing even on failure. */
bool assemble(draft *d, model *out);

#endif
