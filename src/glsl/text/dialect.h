/* Which GLSL a stage is written in, as its #version and #extension lines say. */
#ifndef RASTRUM_GLSL_DIALECT_H
#define RASTRUM_GLSL_DIALECT_H

/* Bits, so that tables can say where a word belongs. */
typedef enum dialect {
    DIALECT_100 = 1,
    DIALECT_300 = 2,
    DIALECT_RELAXED = 4 /* no #version, or a desktop one: both of the others, and more */
} dialect;

enum { BOTH_DIALECTS = DIALECT_100 | DIALECT_300 };

typedef enum extension {
    EXTENSION_DERIVATIVES = 1,
    EXTENSION_TEXTURE_LOD = 2,
    EXTENSION_FRAG_DEPTH = 4
} extension;

#endif
