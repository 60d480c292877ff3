/* A vertex kernel's inputs, from the meshes' arrays into a batch. */
#include "raster/pipeline.h"

static void fill_lanes(float *array, uint32_t count, const float *value)
{
    int32_t bits;
    memcpy(&bits, value, sizeof bits);
    for (uint32_t i = 0; i < padded(count); i += LANES)
        vi_store(array + i, vi_splat(bits));
}

void rst_begin_vertices(worker *w, const draw *d, uint64_t vertex_count)
{
    vertex_batch *v = &w->vertex_batch;
    address_call(&v->call, w, d);
    for (uint32_t c = 0; c < d->program->input_components; c++) {
        v->in[c] = v->inputs[c];
        if (d->inputs[c].rate == CONSTANT)
            fill_lanes(v->inputs[c], (uint32_t)min_u64(vertex_count, RST_BATCH_LANES),
                       &d->inputs[c].constant);
    }
    for (uint32_t c = 0; c < varying_count(d); c++)
        v->out[c] = v->outputs[VERTEX_VARYINGS + c];
    v->call.batch.point_size = v->outputs[VERTEX_VARYINGS + varying_count(d)];
}

/* Spare lanes repeat the last vertex, so that every id is safe to gather with. */
static void number_vertices(vertex_batch *v, const vertex_cursor *at, uint32_t count)
{
    const vi32 set_size = vi_splat_bits(at->set.count);
    const vf32 per_vertex = vf_splat(1 / (float)at->set.count);
    const vi32 to_next_instance = vi_splat_bits(at->set.count - at->vertex);
    for (uint32_t i = 0; i < padded(count); i += LANES) {
        const vi32 lane =
            vi_min(vi_add(vi_lane_index(), vi_splat_bits(i)), vi_splat_bits(count - 1));
        const vi32 beyond = vi_sub(lane, to_next_instance);
        /* Under 128 where it counts, so the float quotient is safely inside its integer. */
        const vi32 whole = vf_trunc_to_int(
            vf_mul(vf_add(vi_to_float(vi_max(beyond, vi_zero())), vf_splat(0.5F)), per_vertex));
        const vi32 wraps = vi_select(vi_negative(beyond), vi_zero(), vi_add(whole, vi_splat(1)));
        const vi32 vertex =
            vi_sub(vi_add(lane, vi_splat_bits(at->vertex)), vi_mul(wraps, set_size));
        vi_store(v->instance_id + i, vi_add(wraps, vi_splat_bits(at->instance)));
        vi_store(v->vertex_id + i, vi_add(vertex, vi_splat_bits(at->set.first)));
        if (at->set.list)
            vi_store(v->vertex_id + i, vi_gather(at->set.list, v->vertex_id + i));
    }
}

static void gather_lanes(float *to, const float *array, const uint32_t *ids, uint32_t count)
{
    for (uint32_t i = 0; i < padded(count); i += LANES)
        vf_store(to + i, vf_gather(array, ids + i));
}

/* Consecutive vertices are read in place if they are aligned. Meshes are padded for this. */
static const float *borrow_lanes(float *to, const float *from, uint32_t count)
{
    if ((uintptr_t)from % 64 == 0)
        return from;
    for (uint32_t i = 0; i < padded(count); i += LANES)
        vf_store(to + i, vf_loadu(from + i));
    return to;
}

static void fetch_inputs(vertex_batch *v, const vertex_cursor *at, uint32_t count)
{
    const draw *d = v->call.draw;
    const bool one_instance = at->vertex + count <= at->set.count;
    const bool consecutive = one_instance && !at->set.list;
    if (!consecutive || program_has(d->program, RST_PROGRAM_VERTEX_IDS))
        number_vertices(v, at, count);

    for (uint32_t c = 0; c < d->program->input_components; c++) {
        const input_source *source = &d->inputs[c];
        v->in[c] = v->inputs[c];
        if (source->rate == PER_VERTEX && consecutive)
            v->in[c] =
                borrow_lanes(v->inputs[c], source->array + at->set.first + at->vertex, count);
        else if (source->rate == PER_VERTEX)
            gather_lanes(v->inputs[c], source->array, v->vertex_id, count);
        else if (source->rate == PER_INSTANCE && one_instance)
            fill_lanes(v->inputs[c], count, source->array + at->instance);
        else if (source->rate == PER_INSTANCE)
            gather_lanes(v->inputs[c], source->array, v->instance_id, count);
    }
}

void rst_run_vertex_kernel(vertex_batch *v, vertex_cursor *at, uint32_t count)
{
    fetch_inputs(v, at, count);
    v->call.batch.count = count;
    v->call.draw->program->desc.vertex(&v->call.batch);
    at->vertex += count;
    if (at->vertex >= at->set.count) {
        at->instance += at->vertex / at->set.count;
        at->vertex %= at->set.count;
    }
}
