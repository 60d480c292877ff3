/* A vertex kernel's outputs, into the caller's own arrays. */
#include "raster/pipeline.h"

/* One of the kernel's outputs that the caller wants. */
typedef struct outlet {
    float **output; /* the batch's pointer, which is set to one of the next two */
    float *own;     /* the worker's array, to be copied from */
    float *array;   /* the caller's */
} outlet;

static uint32_t list_outlets(vertex_batch *v, const rst_vertex_arrays *arrays, outlet *outlets)
{
    rst_batch *batch = &v->call.batch;
    const draw *d = v->call.draw;
    uint32_t count = 0;
    for (int c = 0; c < 4; c++) {
        batch->position[c] = v->outputs[c];
        if (arrays->position[c])
            outlets[count++] = (outlet){&batch->position[c], v->outputs[c], arrays->position[c]};
    }
    if (arrays->point_size && !program_has(d->program, RST_PROGRAM_POINT_SIZE))
        for (uint32_t i = 0; i < RST_BATCH_LANES; i += LANES)
            vf_store(batch->point_size + i, vf_splat(1));
    if (arrays->point_size)
        outlets[count++] = (outlet){&batch->point_size, batch->point_size, arrays->point_size};
    for (uint32_t c = 0; arrays->varyings && c < varying_count(d); c++)
        if (arrays->varyings[c])
            outlets[count++] = (outlet){&v->out[c], v->out[c], arrays->varyings[c]};
    return count;
}

void rst_export_vertices(worker *w, const draw *d, uint64_t begin, uint64_t end,
                         const rst_vertex_arrays *arrays)
{
    vertex_batch *v = &w->vertex_batch;
    rst_start_timing(w);
    rst_begin_vertices(w, d, end - begin);
    outlet outlets[4 + 1 + RST_MAX_VARYINGS]; /* position, point size, varyings */
    const uint32_t outlet_count = list_outlets(v, arrays, outlets);
    const bool writes_all = !arrays->point_size || program_has(d->program, RST_PROGRAM_POINT_SIZE);
    vertex_cursor at = {.set = {.count = d->count, .first = d->first},
                        .vertex = (uint32_t)(begin % d->count),
                        .instance = (uint32_t)(begin / d->count)};
    w->stats.vertices += end - begin;

    for (; begin < end && !has_kernel_failed(w->context); begin += RST_BATCH_LANES) {
        const uint32_t count = (uint32_t)min_u64(end - begin, RST_BATCH_LANES);
        const bool direct = writes_all && count == padded(count);
        for (const outlet *o = outlets; o < outlets + outlet_count; o++)
            *o->output = direct && (uintptr_t)o->array % 64 == 0 ? o->array + begin : o->own;
        rst_run_vertex_kernel(v, &at, count);
        for (const outlet *o = outlets; o < outlets + outlet_count; o++)
            if (*o->output == o->own)
                memcpy(o->array + begin, o->own, count * sizeof(float));
    }
    rst_lap(w, RST_STAGE_VERTEX);
}
