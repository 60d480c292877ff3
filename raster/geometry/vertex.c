/* A vertex kernel's outputs, projected and kept as one record for each vertex. */
#include "raster/geometry/project.h"
#include "raster/pipeline.h"
#include "raster/rows.h"

static void snap_point_sizes(const draw *d, float *sizes, uint32_t count)
{
    const bool given = program_has(d->program, RST_PROGRAM_POINT_SIZE);
    for (uint32_t i = 0; i < count; i += LANES) {
        const vf32 size = vf_clamp(given ? vf_load(sizes + i) : vf_splat(1), vf_splat(1),
                                   vf_splat(RST_MAX_POINT_SIZE));
        vi_store(sizes + i, vf_round_to_int(vf_mul(size, vf_splat(HALF_PIXEL))));
    }
}

/* first_bit where the value is below -limit, and the next bit where it is above the limit. */
SIMD_INLINE vi32 planes_passed(vf32 value, vf32 limit, int32_t first_bit)
{
    return vi_or(vi_and(vi_from_mask(vf_lt(value, vf_neg(limit))), vi_splat(first_bit)),
                 vi_and(vi_from_mask(vf_gt(value, limit)), vi_splat(2 * first_bit)));
}

/* The head of a record, marked OUTSIDE if the vertex needs the clipper. */
SIMD_INLINE vf32x4 project_or_mark(const viewport *view, vf32x4 clip)
{
    const vf32 limit_x = vf_mul(clip.w, vf_splat(view->guard[0]));
    const vf32 limit_y = vf_mul(clip.w, vf_splat(view->guard[1]));
    const vmask in_band = vm_and(vf_le(vf_abs(clip.x), limit_x), vf_le(vf_abs(clip.y), limit_y));
    const vmask sound =
        vm_and(vf_ge(clip.w, vf_splat(SMALLEST_W)), vf_le(clip.w, vf_splat(LARGEST_W)));
    const vmask inside = vm_and(vm_and(in_band, sound), vf_le(vf_abs(clip.z), clip.w));
    vf32x4 record = project(view, clip);
    if (!vm_all(inside)) {
        const vi32 passed =
            vi_or(vi_or(planes_passed(clip.x, limit_x, 1), planes_passed(clip.y, limit_y, 4)),
                  planes_passed(clip.z, clip.w, 16));
        record.x = vf_select(inside, record.x, vi_as_float(vi_splat(OUTSIDE)));
        record.y = vf_select(inside, record.y, vi_as_float(passed));
    }
    return record;
}

/* Varyings go four at a time and records are not padded, so the last four end with the record,
 * and may start in its head, which is written last. */
static void write_records(vertex_batch *v, uint32_t *records, uint32_t count)
{
    const viewport view = v->call.draw->viewport;
    const size_t words = v->call.draw->vertex_words;
    float *const *position = v->call.batch.position;
    for (uint32_t i = 0; i < count; i += LANES, records += LANES * words) {
        for (size_t end = words; end > VERTEX_VARYINGS; end -= 4)
            vf_store4(records + end - 4, words, load_rows(v->outputs + end - 4, i));
        const vf32x4 clip = {vf_load(position[0] + i), vf_load(position[1] + i),
                             vf_load(position[2] + i), vf_load(position[3] + i)};
        vf_store4(records, words, project_or_mark(&view, clip));
    }
}

void rst_shade_vertices(worker *w, const draw *d, vertex_set set, uint32_t first_instance,
                        const shaded_vertices *to)
{
    vertex_batch *v = &w->vertex_batch;
    vertex_cursor at = {.set = set, .instance = first_instance};
    rst_begin_vertices(w, d, to->count);
    for (uint32_t done = 0; done < to->count && !has_kernel_failed(w->context);
         done += RST_BATCH_LANES) {
        const uint32_t count = min_u32(to->count - done, RST_BATCH_LANES);
        for (int c = 0; c < 4; c++)
            v->call.batch.position[c] = to->clip_position[c] + done;
        rst_run_vertex_kernel(v, &at, count);
        if (d->kind == POINT)
            snap_point_sizes(d, v->call.batch.point_size, count);
        write_records(v, w->bins.memory->words + to->records + done * d->vertex_words, count);
    }
    w->stats.vertices += to->count;
}
