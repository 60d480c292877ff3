/* Drawing a scene with Rastrum and with llvmpipe, for the tests that compare them. */
#ifndef RASTRUM_TESTS_SUPPORT_PEER_H
#define RASTRUM_TESTS_SUPPORT_PEER_H

#include "bench/renderer.h"
#include "tests/support/test.h"

/* Where there is no llvmpipe, it ends the program as skipped. */
void open_peer_or_skip(void);

/* The caller frees the picture, and closes the renderer. */
io_picture draw_with_peer(const workload *load);
void draw_with_rastrum(renderer *ours, rst_context *context, const workload *load,
                       program_kind program);

/* The share of the pixels in which a channel differs by more than `tolerance`, of 255. */
double share_off(const io_picture *a, const io_picture *b, uint32_t tolerance);

#endif
