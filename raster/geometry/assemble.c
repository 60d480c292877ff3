/* From indices to primitives, and from primitives to the vertices that they need.
 *
 * A primitive belongs to the piece that holds its first element (a fan's hub aside), so a draw
 * can be cut anywhere. Corners are rotated to put the last vertex, which gives the flat
 * varyings, first. */
#include "raster/pipeline.h"

/* Positions in the index array, from one restart to the next. */
typedef struct segment {
    uint32_t begin, end;
} segment;

static uint32_t index_at(const draw *d, uint32_t position)
{
    return d->indexed ? d->indexed->indices[position] : position;
}

/* For each lane's primitive, the indices at its position and at the next two. */
SIMD_INLINE void load_indices(const draw *d, uint32_t position, uint32_t step, vi32 index[3])
{
    if (d->indexed) {
        const vf32x4 words = vf_load4(d->indexed->indices + position, step);
        index[0] = vf_as_int(words.x);
        index[1] = vf_as_int(words.y);
        index[2] = vf_as_int(words.z);
    } else {
        index[0] = vi_add(vi_splat_bits(position), vi_mul(vi_lane_index(), vi_splat_bits(step)));
        index[1] = vi_add(index[0], vi_splat(1));
        index[2] = vi_add(index[0], vi_splat(2));
    }
}

SIMD_INLINE void store_corners(piece *p, uint32_t at, vi32 first, vi32 second, vi32 third)
{
    vi_storeu(p->corners[0] + at, first);
    vi_storeu(p->corners[1] + at, second);
    vi_storeu(p->corners[2] + at, third);
}

static void emit_primitives(piece *p, segment s, uint32_t position, uint32_t step, uint32_t count)
{
    const draw *d = p->draw;
    const uint32_t first = p->primitive_count;
    for (uint32_t done = 0; done < count; done += LANES, position += LANES * step) {
        vi32 v[3];
        load_indices(d, position, step, v);
        if (d->topology == RST_TRIANGLES) {
            store_corners(p, first + done, v[2], v[0], v[1]);
        } else if (d->topology == RST_TRIANGLE_STRIP) {
            const vi32 number = vi_add(vi_splat_bits(position - s.begin), vi_lane_index());
            const vmask odd = vi_negative(vi_shl(number, 31));
            store_corners(p, first + done, v[2], vi_select(odd, v[1], v[0]),
                          vi_select(odd, v[0], v[1]));
        } else if (d->topology == RST_TRIANGLE_FAN) {
            store_corners(p, first + done, v[2], vi_splat_bits(index_at(d, s.begin)), v[1]);
        } else {
            store_corners(p, first + done, d->kind == LINE ? v[1] : v[0], v[0], v[0]);
        }
    }
    p->primitive_count += count;
}

static void assemble_segment(piece *p, segment s, uint32_t begin, uint32_t end)
{
    const draw *d = p->draw;
    if (s.end - s.begin < (uint32_t)d->kind)
        return;
    const uint32_t step = d->topology == RST_TRIANGLES ? 3 : d->topology == RST_LINES ? 2 : 1;
    const uint32_t skipped = begin > s.begin ? (begin - s.begin + step - 1) / step : 0;
    const uint32_t first = s.begin + skipped * step;
    const uint32_t stop = min_u32(end, s.end - d->kind + 1);
    if (first < stop)
        emit_primitives(p, s, first, step, (stop - first + step - 1) / step);

    if (d->topology == RST_LINE_LOOP && s.end > begin && s.end <= end) {
        const vi32 last = vi_splat_bits(index_at(d, s.end - 1));
        store_corners(p, p->primitive_count++, vi_splat_bits(index_at(d, s.begin)), last, last);
    }
}

static uint32_t restarts_before(const uint32_t *restarts, uint32_t count, uint32_t position)
{
    uint32_t low = 0;
    while (low < count) {
        const uint32_t middle = low + (count - low) / 2;
        if (restarts[middle] < position)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

static void assemble_segments(piece *p, uint32_t begin, uint32_t end)
{
    const draw *d = p->draw;
    const uint32_t restart_count = d->indexed ? d->indexed->restart_count : 0;
    if (restart_count == 0) {
        assemble_segment(p, (segment){d->first, d->first + d->count}, begin, end);
        return;
    }
    const uint32_t *restarts = d->indexed->restarts;
    uint32_t next = restarts_before(restarts, restart_count, begin);
    segment s = {.begin = next > 0 ? max_u32(d->first, restarts[next - 1] + 1) : d->first};
    for (; s.begin < end; s.begin = s.end + 1, next++) {
        s.end = min_u32(d->first + d->count, next < restart_count ? restarts[next] : UINT32_MAX);
        assemble_segment(p, s, begin, end);
    }
}

/* Copies of the first primitive keep the spare lanes harmless. */
static void pad_corners(piece *p, uint32_t count)
{
    for (int c = 0; c < 3; c++)
        vi_storeu(p->corners[c] + count, vi_splat_bits(p->corners[c][0]));
}

static vertex_set span_of_indices(const piece *p)
{
    vi32 low = vi_splat(INT32_MAX);
    vi32 high = vi_zero();
    for (uint32_t i = 0; i < p->primitive_count; i += LANES) {
        for (int c = 0; c < 3; c++) {
            low = vi_min(low, vi_load(p->corners[c] + i));
            high = vi_max(high, vi_load(p->corners[c] + i));
        }
    }
    const uint32_t first = (uint32_t)vi_lowest(low);
    return (vertex_set){.first = first, .count = (uint32_t)vi_highest(high) - first + 1};
}

static void add_to_corners(piece *p, uint32_t to, uint32_t count, uint32_t amount)
{
    for (int c = 0; c < 3; c++)
        for (uint32_t i = 0; i < count; i += LANES)
            vi_storeu(p->corners[c] + to + i,
                      vi_add(vi_load(p->corners[c] + i), vi_splat_bits(amount)));
}

/* Lists each vertex about once. The cache needs no clearing, as the list confirms every hit. */
static vertex_set list_scattered_vertices(piece *p)
{
    const uint32_t corner_count = p->draw->kind;
    uint32_t count = 0;
    for (uint32_t i = 0; i < p->primitive_count; i++) {
        uint32_t number = 0;
        for (uint32_t c = 0; c < corner_count; c++) {
            const uint32_t index = p->corners[c][i];
            uint16_t *cached = &p->vertex_cache[index % VERTEX_CACHE_SIZE];
            const uint32_t guess = min_u32(*cached, count);
            p->vertex_list[count] = index;
            number = p->vertex_list[guess] == index ? guess : count;
            count += number == count;
            *cached = (uint16_t)number;
            p->corners[c][i] = number;
        }
        for (uint32_t c = corner_count; c < 3; c++)
            p->corners[c][i] = number;
    }
    return (vertex_set){.count = count, .list = p->vertex_list};
}

void rst_assemble(piece *p, uint32_t begin, uint32_t end)
{
    p->primitive_count = 0;
    assemble_segments(p, p->draw->first + begin, p->draw->first + end);
}

void rst_choose_vertices(piece *p)
{
    pad_corners(p, p->primitive_count);
    p->vertices = span_of_indices(p);
    if (p->vertices.count <= p->primitive_count * p->draw->kind)
        add_to_corners(p, 0, p->primitive_count, -p->vertices.first);
    else
        p->vertices = list_scattered_vertices(p);
}

void rst_repeat_for_instances(piece *p, uint32_t instance_count)
{
    for (uint32_t done = 1; done < instance_count; done *= 2)
        add_to_corners(p, done * p->primitive_count,
                       min_u32(done, instance_count - done) * p->primitive_count,
                       done * p->vertices.count);
}
