#include "tests/fuzz/api.h"

#include <stdlib.h>

enum { USUAL_SIDE = 80, LARGEST_AREA = 1 << 16, USUAL_VERTICES = 40, USUAL_INDICES = 60 };

const char *const attribute_names[ATTRIBUTE_NAMES] = {"position", "color", "uv", "normal"};

/* ---- Images ---- */

/* A wild side comes with a short one, unless the size is past the limit. */
static void pick_size(wild *source, uint32_t *width, uint32_t *height)
{
    *width = wild_number(source, USUAL_SIDE) + 1;
    *height = wild_number(source, USUAL_SIDE) + 1;
    if (*width <= RST_MAX_IMAGE_SIZE && *height <= RST_MAX_IMAGE_SIZE &&
        *width * *height > LARGEST_AREA)
        *(*width < *height ? width : height) = 2;
}

/* The stride may be too short or misaligned. Sizes past the limit get a single byte. */
static void *make_image(wild *source, uint32_t width, uint32_t height, rst_format format,
                        size_t *stride)
{
    const size_t row = (size_t)width * (format == RST_FORMAT_RGBA32F ? 16 : 4);
    const uint8_t padding = wild_byte(source) % 32;
    *stride = padding ? row + padding - 4 : 0;
    const bool legal = width - 1 < RST_MAX_IMAGE_SIZE && height - 1 < RST_MAX_IMAGE_SIZE;
    return wild_block(source, legal ? (height - 1) * (*stride ? *stride : row) + row : 1);
}

void make_texture(session *s)
{
    texture_slot *slot = &s->textures[pick_slot(s)];
    rst_texture_destroy(slot->handle);
    *slot = (texture_slot){0};
    rst_texture_desc *desc = &slot->desc;
    pick_size(&s->source, &desc->width, &desc->height);
    desc->format = wild_number(&s->source, RST_FORMAT_RGBA32F + 1);
    desc->mipmaps = wild_bool(&s->source);
    void *pixels = make_image(&s->source, desc->width, desc->height, desc->format, &desc->stride);
    desc->pixels = wild_bool(&s->source) ? NULL : pixels;
    fuzz_succeeded(s->context, rst_texture_create(s->context, desc, &slot->handle));
    free(pixels);
}

void update_texture(session *s)
{
    const texture_slot *slot = &s->textures[pick_slot(s)];
    if (!slot->handle)
        return;
    size_t stride = 0;
    void *pixels =
        make_image(&s->source, slot->desc.width, slot->desc.height, slot->desc.format, &stride);
    fuzz_succeeded(s->context, rst_texture_update(slot->handle, pixels, stride));
    free(pixels);
}

void make_target(session *s)
{
    target_slot *slot = &s->targets[pick_slot(s)];
    rst_target_destroy(slot->handle);
    free(slot->desc.pixels);
    *slot = (target_slot){0};

    rst_target_desc *desc = &slot->desc;
    pick_size(&s->source, &desc->width, &desc->height);
    desc->format = wild_number(&s->source, RST_FORMAT_RGBA32F + 1);
    desc->samples = 4 * wild_number(&s->source, 2);
    const texture_slot *texture = &s->textures[pick_slot(s)];
    enum { OWN_PIXELS, OUR_PIXELS, TEXTURE, STORAGES };
    const uint8_t storage = wild_byte(&s->source) % STORAGES;
    if (storage == OUR_PIXELS)
        desc->pixels =
            make_image(&s->source, desc->width, desc->height, desc->format, &desc->stride);
    else if (storage == TEXTURE && texture->handle)
        *desc = (rst_target_desc){
            .width = texture->desc.width,
            .height = texture->desc.height,
            .format = texture->desc.format,
            .samples = desc->samples,
            .texture = texture->handle,
        };
    fuzz_succeeded(s->context, rst_target_create(s->context, desc, &slot->handle));
}

void read_target(session *s)
{
    const target_slot *slot = &s->targets[pick_slot(s)];
    if (!slot->handle)
        return;
    const bool depth = wild_bool(&s->source);
    size_t stride = 0;
    void *image = make_image(&s->source, slot->desc.width, slot->desc.height,
                             depth ? RST_FORMAT_RGBA8 : slot->desc.format, &stride);
    fuzz_succeeded(s->context, depth ? rst_target_read_depth(slot->handle, image, stride)
                                     : rst_target_read_color(slot->handle, image, stride));
    free(image);
}

/* FNV-1a, a word at a time. */
static void digest_words(session *s, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        s->digest = (s->digest ^ words[i]) * UINT64_C(0x100000001b3);
}

void digest_targets(session *s)
{
    for (const target_slot *slot = s->targets; slot < s->targets + SLOTS; slot++) {
        if (!slot->handle)
            continue;
        const size_t pixels = (size_t)slot->desc.width * slot->desc.height;
        const size_t words = pixels * (slot->desc.format == RST_FORMAT_RGBA32F ? 4 : 1);
        void *image = malloc(words * sizeof(uint32_t));
        REQUIRE(image && rst_target_read_color(slot->handle, image, 0) == RST_OK);
        digest_words(s, image, words);
        if (rst_target_read_depth(slot->handle, image, 0) == RST_OK)
            digest_words(s, image, pixels);
        free(image);
    }
}

/* ---- Meshes ---- */

static rst_attribute make_attribute(wild *source, const char *name, uint32_t vertices)
{
    static const size_t sizes[] = {[RST_COMPONENT_FLOAT32] = 4,
                                   [RST_COMPONENT_UNORM8] = 1,
                                   [RST_COMPONENT_UNORM16] = 2,
                                   [RST_COMPONENT_SNORM16] = 2,
                                   [RST_COMPONENT_INT32] = 4};
    rst_attribute attribute = {name, wild_number(source, 4) + 1};
    attribute.type = wild_number(source, RST_COMPONENT_INT32 + 1);
    attribute.stride = wild_byte(source) % 40;
    size_t bytes = 0;
    if (attribute.type <= RST_COMPONENT_INT32 && attribute.components <= 4 &&
        vertices - 1 < RST_MAX_ELEMENTS) {
        const size_t size = attribute.components * sizes[attribute.type];
        bytes = (vertices - 1) * (attribute.stride ? attribute.stride : size) + size;
    }
    attribute.data = wild_block(source, bytes);
    return attribute;
}

static void *make_indices(wild *source, rst_mesh_desc *desc)
{
    const bool is_short = wild_bool(source);
    desc->index_count = wild_amount(source, USUAL_INDICES, RST_MAX_ELEMENTS);
    const size_t count = desc->index_count < USUAL_INDICES ? desc->index_count : 1;
    if (count == 0)
        return NULL;
    void *indices = calloc(count, is_short ? sizeof(uint16_t) : sizeof(uint32_t));
    REQUIRE(indices);
    for (size_t i = 0; i < count; i++) {
        const uint32_t index = wild_number(source, desc->vertex_count ? desc->vertex_count : 1);
        if (is_short)
            ((uint16_t *)indices)[i] = (uint16_t)index;
        else
            ((uint32_t *)indices)[i] = index;
    }
    desc->indices16 = is_short ? indices : NULL;
    desc->indices = is_short ? NULL : indices;
    return indices;
}

void make_mesh(session *s)
{
    rst_mesh **mesh = &s->meshes[pick_slot(s)];
    rst_attribute attributes[ATTRIBUTE_NAMES];
    rst_mesh_desc desc = {.vertex_count = wild_amount(&s->source, USUAL_VERTICES, RST_MAX_ELEMENTS),
                          .attributes = attributes};
    desc.attribute_count = wild_byte(&s->source) % (ATTRIBUTE_NAMES + 1);
    for (uint32_t i = 0; i < desc.attribute_count; i++)
        attributes[i] = make_attribute(&s->source, attribute_names[i], desc.vertex_count);
    void *indices = make_indices(&s->source, &desc);

    if (*mesh && wild_bool(&s->source)) {
        fuzz_succeeded(s->context, rst_mesh_update(*mesh, &desc));
    } else {
        rst_mesh_destroy(*mesh);
        *mesh = NULL;
        fuzz_succeeded(s->context, rst_mesh_create(s->context, &desc, mesh));
    }
    for (uint32_t i = 0; i < desc.attribute_count; i++)
        free((void *)attributes[i].data);
    free(indices);
}
