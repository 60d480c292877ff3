/* Tidying up when a signal ends the program: child processes are killed and temporary files
 * removed. Everything here belongs to the main thread. */
#ifndef RASTRUM_IO_INTERRUPT_H
#define RASTRUM_IO_INTERRUPT_H

#include <stdbool.h>
#include <sys/types.h>

/* Call it first in main. After tidying up, the program says so and dies of the same signal. A
 * closed pipe or a limit on file size becomes a failed write instead of a signal. */
void io_handle_signals(const char *program);

/* Signals wait between these two, so that making a thing and tracking it are one step. */
void io_hold_signals(void);
void io_release_signals(void);

/* A fork still runs this program, and can tidy up after itself. */
typedef enum io_child_kind { IO_OTHER_PROGRAM, IO_FORK } io_child_kind;

/* The path must last until it is untracked; it may be a folder that holds only tracked files.
 * Both return false when too many are tracked. */
bool io_track_file(const char *path);
bool io_track_child(pid_t child, io_child_kind kind);
void io_untrack_file(const char *path);
void io_untrack_child(pid_t child);

/* For a forked child, which must not tidy up what is its parent's. */
void io_untrack_all(void);

#endif
