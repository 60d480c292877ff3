/* The inputs on show. Keys and dropped files make new lineups from the current one. */
#ifndef RASTRUM_VIEWER_LINEUP_H
#define RASTRUM_VIEWER_LINEUP_H

#include "src/subject/request.h"

#include <rastrum/effects.h>

typedef struct lineup {
    /* The inputs that are in use. The request's arrays and names are the lineup's own. */
    subject_request request;
    /* All of them: a picture waits here while an effect that takes none is on. */
    subject_input *inputs;
    size_t input_count;
    /* The memory behind the request. */
    subject_input *used;
    subject_setting *settings;
} lineup;

/* Each returns NULL if memory runs out. `command` is what the command line asked for, and must
 * outlive the lineup; other inputs get its options, and the settings that suit them. */
lineup *lineup_from(const subject_request *command);
lineup *lineup_with(const lineup *current, const subject_request *command, subject_input added);
void lineup_free(lineup *self);

/* NULL if there is no effect among the inputs. */
const rst_effect_info *lineup_effect(const lineup *self);
/* A number that changes whenever one of the shaders' files does. */
uint64_t lineup_stamp(const lineup *self);

#endif
