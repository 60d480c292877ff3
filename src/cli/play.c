#include "src/cli/cli.h"
#include "src/viewer/viewer.h"

static cli_status play(rst_context *context, const cli_arguments *arguments)
{
    const viewer_options options = {.isa = rst_context_isa(context),
                                    .threads = rst_context_threads(context),
                                    .time = arguments->time,
                                    .paused = arguments->paused,
                                    .fullscreen = arguments->fullscreen};
    io_error error;
    return viewer_run(&arguments->request, &options, &error) ? CLI_DONE : cli_report(&error);
}

const cli_command cli_play = {
    .name = "play",
    .group = FOR_PLAY,
    .run = play,
    .operands = "[INPUT...] ",
    .summary = "Shows the inputs in a window, or with none, a tour of the effects",
    .details = "Keys:\n"
               "  Space        pause                   S       save a screenshot\n"
               "  Left, Right  step (Shift: a second)  C       print the render command\n"
               "  Home         rewind                  R       reset the sliders\n"
               "  1-5, Tab     change the effect       L       loop, or play on\n"
               "  0            back to these inputs    F       full screen\n"
               "  I            next instruction set    H       hide the interface\n"
               "  T            next thread count       Q, Esc  quit\n"
               "Drag to touch an effect or orbit a model; the right button always orbits, and the\n"
               "wheel zooms. Drop a picture, a model or a shader on the window to see it.\n"
               "Shaders reload when they are saved.\n"
               "\n"
               "Examples:\n"
               "  rastrum play --fullscreen\n"
               "  rastrum play deform photo.jpg\n"
               "  rastrum play part.stl\n"
               "  rastrum play sea.frag\n",
};
