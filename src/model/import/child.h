/* Running a reader that relies on other projects' code in a child process. */
#ifndef RASTRUM_MODEL_IMPORT_CHILD_H
#define RASTRUM_MODEL_IMPORT_CHILD_H

#include "src/model/read/readers.h"

/* The child's memory and time are capped, in proportion to the file. A crash, an abort or a hang
 * there is an ordinary failure here. */
bool read_in_child(model_reader *reader, draft *d, span file);

/* In the child: raises the caps for a further file of this many bytes. */
void child_allow(size_t bytes);

#endif
