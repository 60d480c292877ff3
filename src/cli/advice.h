/* Command lines of `render` that are well formed, but hardly what the user meant. */
#ifndef RASTRUM_CLI_ADVICE_H
#define RASTRUM_CLI_ADVICE_H

#include "src/cli/destination.h"

/* Fails for a line like `render explode boom.mp4`, whose last input is not there. */
bool cli_check_forgotten_output(const cli_arguments *arguments, io_error *error);

/* Warns of options that mean nothing for these inputs and this output. */
void cli_warn_of_idle_options(const cli_arguments *arguments, const cli_destination *destination);

#endif
