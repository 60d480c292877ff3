/* The files that a model names: materials, buffers and textures. */
#ifndef RASTRUM_MODEL_READ_SIDE_FILE_H
#define RASTRUM_MODEL_READ_SIDE_FILE_H

#include "src/model/draft.h"

enum { SIDE_PATH_SIZE = 4096 };

/* Finds the regular file that `name` means, as seen from the file `beside`. Names come from other
 * machines, so this forgives backslashes, the wrong letter case, %20 for a space, and leading
 * folders that are not here. */
bool find_side_file(const char *beside, span name, char path[SIDE_PATH_SIZE]);

/* Drops "file://" and decodes %20 and the like, in place. Returns whether anything changed. */
bool decode_url(char *name);

/* Adds the file beside the model to the draft's images. A missing one is only a warning. */
bool add_texture_file(draft *d, span name, uint32_t *image);

#endif
