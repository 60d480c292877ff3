/* A twin is a compiled shader that takes the place of one of a scene's programs: that program's own
 * GLSL, or the user's. This file needs only the library, so tests and benchmarks share it. */
#ifndef RASTRUM_SUBJECT_TWIN_H
#define RASTRUM_SUBJECT_TWIN_H

#include <rastrum/glsl.h>

#include "effects/player.h"

typedef struct twin {
    rst_shader *shader;
    void *block;
    scene_uniform *uniforms;
    const char *samplers[RST_MAX_TEXTURES];
} twin;

/* Compiles `source`, or if that is NULL the program's own GLSL, and puts it in the program's
 * place. With a source, a NULL program stands for the main mesh's. Release the twin even if this
 * fails. */
rst_status twin_install(twin *self, rst_context *context, scene_player *player,
                        const scene_program *program, const rst_shader_desc *source);
void twin_release(twin *self);

/* twin_install in two steps, for a `shader` that is compiled. False if memory is refused. */
bool twin_prepare(twin *self);
scene_replacement twin_replacement(const twin *self);
/* From the next replacement on, no scene overwrites the uniform of this index. */
void twin_detach(twin *self, uint32_t uniform);

/* The shader's uniforms as a scene names them, to be freed; NULL if memory is refused. A type that
 * scenes lack, such as ivec2, is listed as a float type of the same size. */
scene_uniform *twin_list_uniforms(const rst_shader_info *info);

#endif
