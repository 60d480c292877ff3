/* The state of a run of API calls. Each call takes its arguments from `source`: pointers are
 * valid and buffers as large as claimed, but any number may be wild. */
#ifndef RASTRUM_TESTS_FUZZ_API_H
#define RASTRUM_TESTS_FUZZ_API_H

#include "tests/fuzz/wild.h"

enum { SLOTS = 2, ATTRIBUTE_NAMES = 4 };

typedef struct target_slot {
    rst_target *handle;
    rst_target_desc desc;
} target_slot;

typedef struct texture_slot {
    rst_texture *handle;
    rst_texture_desc desc;
} texture_slot;

typedef struct session {
    wild source;
    rst_context *context;
    target_slot targets[SLOTS];
    texture_slot textures[SLOTS];
    rst_program *programs[SLOTS];
    rst_mesh *meshes[SLOTS];
    bool drew;       /* a draw was accepted */
    uint64_t digest; /* of the targets at the end */
} session;

extern const char *const attribute_names[ATTRIBUTE_NAMES];

static inline uint32_t pick_slot(session *s) { return wild_byte(&s->source) % SLOTS; }

/* These replace what a slot holds. */
void make_texture(session *s);
void make_target(session *s);
void make_mesh(session *s);
void make_program(session *s);

void update_texture(session *s);
void read_target(session *s);
void digest_targets(session *s);

#endif
