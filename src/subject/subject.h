/* A subject is what the inputs describe: an effect, a model or shaders. `render`, `list` and the
 * viewer know it only through this interface. */
#ifndef RASTRUM_SUBJECT_SUBJECT_H
#define RASTRUM_SUBJECT_SUBJECT_H

#include "src/io/picture.h"
#include "src/subject/request.h"

#include <rastrum/effects.h>
#include <stdio.h>

typedef struct subject subject;
typedef struct subject_class subject_class; /* see kind.h */

typedef enum subject_role { SUBJECT_ATTRIBUTE, SUBJECT_UNIFORM, SUBJECT_SAMPLER } subject_role;

/* Something that shaders read. The strings need only last for the call that passes it. */
typedef struct subject_variable {
    subject_role role;
    const char *name;
    const char *type; /* as GLSL spells it: "vec3", "float[4]" */
} subject_variable;

typedef void subject_visitor(void *user, const subject_variable *variable);

/* The first member of each kind's own struct. Outsiders read it and change nothing. */
struct subject {
    const subject_class *class;
    rst_context *context;
    subject_request request;

    char name[256];      /* for NAME.png and a window's title */
    const char *summary; /* one line */
    const rst_parameter *parameters;
    uint32_t parameter_count;
    rst_parameter *added_parameters; /* the same, if they came from subject_add_parameter */

    /* A kind sets its own defaults; subject_open then puts the request's values over them. */
    uint32_t width, height, samples;
    double duration;
    double background[4]; /* straight alpha; it shows through in a JPEG or a video */

    double still_time;
    bool endless;       /* nothing happens at `duration`, so a viewer plays on */
    bool premultiplied; /* whether drawn pixels are; if not, they are written as computed */
    bool orbits;        /* the parameters azimuth, elevation and zoom move a camera */
};

/* Checks the request, opens the kind that it calls for, and applies the background and the
 * settings. NULL on failure. Close a subject before its context; NULL is accepted. */
subject *subject_open(rst_context *context, const subject_request *request, io_error *error);
void subject_close(subject *self);

/* Into an RGBA8 or BGRA8 target of any size. */
bool subject_draw(subject *self, double time, rst_target *target, io_error *error);
/* Turns drawn RGBA8 pixels into those of a file: straight alpha, or else laid over the
 * background. */
void subject_develop(const subject *self, io_picture *picture, bool keep_alpha);

/* Whether any effect, or a model, has a parameter of that name. */
bool subject_is_known_parameter(const char *name);
/* The index among `parameters`, or -1. */
int subject_find_parameter(const subject *self, const char *name);
/* Returns whether the parameter has been set. */
bool subject_get(const subject *self, uint32_t index, double values[4]);
bool subject_set(subject *self, uint32_t index, const double values[4], io_error *error);
/* Carries over those that have been set and still fit, to a subject opened anew. */
void subject_copy_parameters(subject *to, const subject *from);
/* Values in the form that --set reads back exactly. */
void subject_format(const rst_parameter *parameter, const double values[4],
                    char text[RST_PARAMETER_TEXT_SIZE]);

/* x and y run from -1 to 1, y up. False if the subject has no use for the event. */
bool subject_point(subject *self, rst_pointer_action action, double x, double y, double *time);
/* Turns the camera by degrees and multiplies its zoom. False if nothing moved. */
bool subject_orbit(subject *self, double azimuth, double elevation, double zoom);

bool subject_list_variables(subject *self, subject_visitor *visit, void *user, io_error *error);
/* The positions that the vertex stage computes at that time, as an OBJ file. */
bool subject_export(subject *self, double time, FILE *stream, io_error *error);
/* One line for a POSIX shell: the `rastrum render` command that draws this frame. */
void subject_print_command(const subject *self, double time, uint32_t width, uint32_t height,
                           FILE *stream);

#endif
