/* What stb_image does not check in a JPEG. */
#ifndef RASTRUM_IO_JPEG_CHECK_H
#define RASTRUM_IO_JPEG_CHECK_H

#include "src/io/span.h"

/* Whether the coded data ends before it has covered the size in the header, where stb_image would
 * make up the rest. Any bytes are safe, and other damage is left for the decoder to find. */
bool io_jpeg_is_cut_short(io_span file);

#endif
