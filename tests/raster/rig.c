#include "tests/raster/rig.h"

#include <stdlib.h>
#include <string.h>

const clip_point whole_viewport[4] = {{-1, -1, 0, 1}, {1, -1, 0, 1}, {-1, 1, 0, 1}, {1, 1, 0, 1}};

void *must_allocate(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    if (!memory)
        abort();
    return memory;
}

void rig_check_refusal(const rst_context *context, rst_status got, rst_status expected,
                       const char *cause, int line)
{
    const char *message = rst_last_error(context);
    ck_assert_msg(got == expected && strstr(message, cause) && !strchr(message, '\n'),
                  "line %d: got status %d and \"%s\"; expected %d and \"%s\"", line, got, message,
                  expected, cause);
}

rig rig_open(rst_context_desc desc, uint32_t width, uint32_t height, uint32_t samples)
{
    rig r = {.width = width, .height = height};
    ck_assert_int_eq(rst_context_create(&desc, &r.context), RST_OK);
    const rst_target_desc target = {.width = width, .height = height, .samples = samples};
    CHECK_OK(r.context, rst_target_create(r.context, &target, &r.target));
    CHECK_OK(r.context, rst_material_create(r.context, RST_MATERIAL_FLAT, &r.flat));
    r.pixels = must_allocate((size_t)width * height, sizeof *r.pixels);
    return r;
}

void rig_close(rig *r)
{
    rst_context_destroy(r->context);
    free(r->pixels);
}

void rig_begin(const rig *r)
{
    CHECK_OK(r->context, rst_pass_begin(r->context, &(rst_pass_desc){.target = r->target}));
}

void rig_end(const rig *r)
{
    CHECK_OK(r->context, rst_pass_end(r->context));
    CHECK_OK(r->context, rst_target_read_color(r->target, r->pixels, 0));
}

uint32_t rig_pixel(const rig *r, uint32_t x, uint32_t y)
{
    return r->pixels[(size_t)(r->height - 1 - y) * r->width + x];
}

static bool is_within(int64_t at, int64_t origin, uint32_t size)
{
    return at >= origin && at < origin + size;
}

void rig_check_box(const rig *r, rst_rect box, uint32_t inside, uint32_t outside)
{
    for (uint32_t y = 0; y < r->height; y++) {
        for (uint32_t x = 0; x < r->width; x++) {
            const bool within = is_within(x, box.x, box.width) && is_within(y, box.y, box.height);
            if (rig_pixel(r, x, y) != (within ? inside : outside))
                ck_abort_msg("pixel (%u, %u) of %ux%u is %08x; expected %08x", x, y, r->width,
                             r->height, rig_pixel(r, x, y), within ? inside : outside);
        }
    }
}

void rig_check_all(const rig *r, uint32_t color) { rig_check_box(r, (rst_rect){0}, 0, color); }

rst_material_uniforms plain_uniforms(uint32_t color)
{
    rst_material_uniforms uniforms = {.transform = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    for (int c = 0; c < 4; c++)
        uniforms.color[c] = (float)(color >> 8 * c & 0xff) / 255;
    return uniforms;
}

rst_mesh *rig_mesh(const rig *r, const clip_point *points, uint32_t count)
{
    const rst_attribute position = {"position", 4, points};
    rst_mesh *mesh = NULL;
    CHECK_OK(r->context, rst_mesh_create(r->context,
                                         &(rst_mesh_desc){.vertex_count = count,
                                                          .attributes = &position,
                                                          .attribute_count = 1},
                                         &mesh));
    return mesh;
}

void rig_draw(const rig *r, const clip_point *points, uint32_t count, uint32_t color,
              rst_draw_desc state)
{
    const rst_material_uniforms uniforms = plain_uniforms(color);
    state.program = r->flat;
    state.uniforms = &uniforms;
    state.mesh = rig_mesh(r, points, count);
    CHECK_OK(r->context, rst_draw(r->context, &state));
}

void rig_fill(const rig *r, uint32_t color, rst_draw_desc state)
{
    state.topology = RST_TRIANGLE_STRIP;
    rig_draw(r, whole_viewport, COUNT_OF(whole_viewport), color, state);
}

void cover_viewport(const rst_batch *batch)
{
    for (uint32_t i = 0; i < batch->count; i++) {
        batch->position[0][i] = batch->vertex_id[i] % 3 == 1 ? 3 : -1;
        batch->position[1][i] = batch->vertex_id[i] % 3 == 2 ? 3 : -1;
        batch->position[2][i] = 0;
        batch->position[3][i] = 1;
    }
}
