/* A scene's meshes, textures, targets and programs, as OpenGL objects. Releasing a zeroed or
 * half-made one is harmless. */
#ifndef RASTRUM_BENCH_PEER_RESOURCES_H
#define RASTRUM_BENCH_PEER_RESOURCES_H

#include "bench/peer/gl.h"
#include "bench/peer/peer.h"

/* The attributes are interleaved in one buffer. */
typedef struct gl_mesh {
    GLuint vertices, indices;
    size_t offsets[RST_MAX_INPUTS], stride;
    bool restarts; /* looking for restarts costs llvmpipe time, so it is asked to only if needed */
} gl_mesh;

bool gl_mesh_upload(gl_mesh *mesh, const rst_mesh_desc *desc, io_error *error);
/* Points the bound vertex array at those attributes that the program reads. */
void gl_mesh_attach(const gl_mesh *mesh, const rst_mesh_desc *desc, GLuint program, GLuint divisor);
void gl_mesh_release(gl_mesh *mesh);

bool gl_texture_upload(GLuint *texture, const rst_texture_desc *desc, io_error *error);

typedef struct gl_target {
    canvas size;
    GLuint drawn, resolved;       /* framebuffers; the same one unless there are several samples */
    GLuint color, samples, depth; /* renderbuffers; 0: none */
} gl_target;

/* The picture ends up in `texture`, or if that is 0 in a buffer of the target's own. */
bool gl_target_create(gl_target *target, canvas size, rst_format format, GLuint texture, bool depth,
                      io_error *error);
void gl_target_resolve(const gl_target *target);
void gl_target_release(gl_target *target);

typedef struct gl_uniform {
    GLint location, type, length;
    size_t offset, size; /* bytes, in the draw's uniforms */
} gl_uniform;

typedef struct gl_program {
    GLuint id;
    gl_uniform *uniforms;
    uint32_t uniform_count;
    const void *current; /* the values that the driver has */
} gl_program;

bool gl_program_link(gl_program *program, const scene_program *source, io_error *error);
/* Sends those that differ from the last call's, as an application would. */
void gl_program_set_uniforms(gl_program *program, const void *values);
void gl_program_release(gl_program *program);

#endif
