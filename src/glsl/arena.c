/* The compiler's memory: chunks that are carved up in order and released together. */
#include "src/glsl/compiler.h"

#include <stdarg.h>
#include <stdio.h>

enum { ALIGNMENT = 16, SMALLEST_CHUNK = 16 << 10, LARGEST_CHUNK = 4 << 20, MAX_MEGABYTES = 1024 };

typedef struct arena_chunk {
    struct arena_chunk *previous;
    _Alignas(ALIGNMENT) char bytes[];
} arena_chunk;

static void add_chunk(compiler *c, arena *memory, size_t needed)
{
    const size_t usual =
        memory->total < LARGEST_CHUNK ? SMALLEST_CHUNK + memory->total : LARGEST_CHUNK;
    const size_t size = needed > usual ? needed : usual;
    if ((memory->total + size) >> 20 >= MAX_MEGABYTES)
        rst_glsl_limit(c, 0, MAX_MEGABYTES, "MB of memory for compiling");
    arena_chunk *chunk = rst_allocate(c->context, 1, sizeof *chunk + size);
    if (!chunk)
        rst_glsl_abandon(c, RST_ERROR_MEMORY);
    chunk->previous = memory->chunks;
    *memory = (arena){chunk, chunk->bytes, size, memory->total + size};
}

static void *carve(compiler *c, arena *memory, size_t size)
{
    size = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (size >= memory->left)
        add_chunk(c, memory, size);
    char *bytes = memory->next;
    memory->next += size;
    memory->left -= size;
    return bytes;
}

void *rst_glsl_new(compiler *c, size_t count, size_t size)
{
    return memset(carve(c, &c->scratch, count * size), 0, count * size);
}

void *rst_glsl_keep(compiler *c, const void *initial, size_t count, size_t size)
{
    void *bytes = carve(c, &c->kept, count * size);
    return initial ? memcpy(bytes, initial, count * size) : memset(bytes, 0, count * size);
}

const char *rst_glsl_keep_text(compiler *c, const char *text)
{
    return rst_glsl_keep(c, text, strlen(text) + 1, 1);
}

const char *rst_glsl_format(compiler *c, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *text = carve(c, &c->scratch, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void *rst_glsl_grow(compiler *c, const void *items, uint32_t *capacity, size_t size)
{
    const uint32_t count = *capacity;
    *capacity = larger(2 * count, 8);
    void *grown = carve(c, &c->scratch, *capacity * size);
    return count ? memcpy(grown, items, count * size) : grown;
}

void rst_glsl_release(rst_context *context, arena *memory)
{
    for (arena_chunk *chunk = memory->chunks, *previous; chunk; chunk = previous) {
        previous = chunk->previous;
        rst_release(context, chunk);
    }
}
