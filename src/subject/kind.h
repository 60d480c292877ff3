/* What the kinds of subject implement and share. Only this folder includes it.
 *
 *   effect.c     one of the library's effects
 *   model.c      a model in the studio
 *   restyle.c    either of those, drawn from GLSL
 *   shader.c     shaders alone
 *   slideshow.c  transitions between many pictures */
#ifndef RASTRUM_SUBJECT_KIND_H
#define RASTRUM_SUBJECT_KIND_H

#include "effects/player.h"
#include "src/subject/subject.h"

/* The frame as plain data, valid until the next call on the subject. */
typedef struct subject_geometry {
    const scene *frame;
    scene_player *player;
    /* An exported position is origin + scale * the vertex stage's. */
    double origin[3], scale;
} subject_geometry;

/* What each kind of subject implements. The optional functions may be NULL. */
struct subject_class {
    bool (*draw)(subject *self, double time, rst_target *target, io_error *error);
    /* Applies one --set, to a parameter or anything else that has a name. For an unknown name,
     * return subject_fail_unknown; a bad value is a usage error too. */
    bool (*set)(subject *self, const char *name, const char *text, io_error *error);
    /* Reads parameters[index], and tells whether it has been set, by `set` or by the pointer. */
    bool (*get)(const subject *self, uint32_t index, double values[4]);
    /* Optional. See rst_effect_point. */
    bool (*point)(subject *self, rst_pointer_action action, double x, double y, double *time);
    /* Optional. For the OBJ export, for `list`, and for putting other shaders on the scene. */
    bool (*describe)(subject *self, double time, subject_geometry *geometry, io_error *error);
    /* Optional. Without it, the variables are those of the described scene's main draw. */
    void (*list_variables)(const subject *self, subject_visitor *visit, void *user);
    /* Optional. Drops what earlier frames left behind, such as trails, for when the shaders or
     * their uniforms have changed. */
    void (*forget)(subject *self);
    /* Frees what it holds, but not itself. It also follows an open that failed half way. */
    void (*release)(subject *self);
};

/* `size` zeroed bytes that start with a subject: 1280x720, 4 samples, over opaque black. */
void *subject_create(size_t size, const subject_class *class, rst_context *context,
                     const subject_request *request, io_error *error);
/* For a kind with no fixed table. Of several with one name, the first stays. */
bool subject_add_parameter(subject *self, const rst_parameter *parameter, io_error *error);
/* A usage error that suggests the nearest parameter, uniform or sampler. */
bool subject_fail_unknown(subject *self, const char *name, io_error *error);

/* Each returns NULL on failure. subject_open chooses among them. */
subject *effect_subject_open(rst_context *context, const subject_request *request, io_error *error);
subject *model_subject_open(rst_context *context, const subject_request *request, io_error *error);
subject *shader_subject_open(rst_context *context, const subject_request *request, io_error *error);
subject *slideshow_open(rst_context *context, const subject_request *request, io_error *error);
/* Takes over an effect or a model, even if it fails. */
subject *restyle_open(subject *inner, io_error *error);

/* For a request with no effect or model: whether it asks for a slideshow. */
bool slideshow_is_wanted(rst_context *context, const subject_request *request);

#endif
