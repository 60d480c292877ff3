#include "tests/support/peer.h"

#include "src/io/compare.h"

#include <stdlib.h>

enum { EXIT_SKIP = 77 }; /* as Meson reads it */

void open_peer_or_skip(void)
{
    io_error error;
    if (peer_open(1, false, &error))
        return;
    io_print_error("skipped", &error);
    exit(EXIT_SKIP);
}

io_picture draw_with_peer(const workload *load)
{
    io_picture picture;
    io_error error;
    peer_player *peer = NULL;
    ck_assert_msg(peer_player_create(load->frame, load->size, &peer, &error) &&
                      peer_draw(peer, &error) && peer_read(peer, &picture, &error),
                  "%s", error.message);
    peer_player_destroy(peer);
    return picture;
}

void draw_with_rastrum(renderer *ours, rst_context *context, const workload *load,
                       program_kind program)
{
    io_error error;
    ck_assert_msg(renderer_open(ours, context, load, program, &error) &&
                      renderer_add_target(ours, load->size, &error) && renderer_draw(ours, &error),
                  "%s", error.message);
}

double share_off(const io_picture *a, const io_picture *b, uint32_t tolerance)
{
    return (double)io_picture_compare(a, b, tolerance, NULL).count / (double)io_picture_area(a);
}
