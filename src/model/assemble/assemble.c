#include "src/model/assemble/assemble.h"

#include "src/model/assemble/cloud.h"
#include "src/model/assemble/normals.h"
#include "src/model/assemble/polygon.h"
#include "src/model/assemble/positions.h"
#include "src/model/assemble/textures.h"
#include "src/model/bounds.h"

/* A position has several vertices along a crease or a seam. Past this many, we stop looking for
 * one that is the same. */
enum { MAX_SEARCH = 12 };

typedef struct sorted_run {
    draft_run run;
    uint32_t end;
} sorted_run;

typedef struct assembler {
    draft *d;
    model *out;
    settled_points points;
    bool had_normals; /* in the file */

    /* The vertices at one position form a chain, whose links are 1 + a vertex, or 0. */
    uint32_t *newest; /* by position */
    index_list older; /* by vertex, like the next four */
    LIST(float3) positions;
    LIST(float3) normals;
    LIST(float2) uvs;    /* empty if the draft has none */
    LIST(color8) colors; /* likewise */

    LIST(model_part) parts;
    LIST(draft_material) materials; /* by part */
} assembler;

/* ---- Vertices: one for each combination of a position, a normal, a uv and a colour ---- */

static bool same_bits(const void *a, const void *b, size_t size) { return memcmp(a, b, size) == 0; }

static inline bool find_vertex(assembler *a, corner c, uint32_t *index)
{
    draft *d = a->d;
    const float3 normal =
        c.index[NORMAL] == MODEL_NONE ? (float3){0} : d->normals.items[c.index[NORMAL]];
    const float2 uv = c.index[UV] == MODEL_NONE ? (float2){0} : d->uvs.items[c.index[UV]];
    const color8 color = c.index[COLOR8] == MODEL_NONE ? (color8){255, 255, 255, 255}
                                                       : d->colors.items[c.index[COLOR8]];
    const bool has_uvs = d->corners[UV].count > 0, has_colors = d->corners[COLOR8].count > 0;
    uint32_t *newest = &a->newest[c.index[POSITION]];
    for (uint32_t link = *newest, steps = 0; link && steps < MAX_SEARCH; steps++) {
        const uint32_t i = *index = link - 1;
        if (same_bits(&a->normals.items[i], &normal, sizeof normal) &&
            (!has_uvs || same_bits(&a->uvs.items[i], &uv, sizeof uv)) &&
            (!has_colors || same_bits(&a->colors.items[i], &color, sizeof color)))
            return true;
        link = a->older.items[i];
    }
    *index = (uint32_t)a->older.count;
    const bool ok = draft_add(d, &a->older, *newest) &&
                    draft_add(d, &a->positions, a->points.items[c.index[POSITION]]) &&
                    draft_add(d, &a->normals, normal) && (!has_uvs || draft_add(d, &a->uvs, uv)) &&
                    (!has_colors || draft_add(d, &a->colors, color));
    *newest = *index + 1;
    return ok;
}

/* A normal that we made belongs to one position. With nothing else at the corners, as in any plain
 * STL, it therefore names a vertex by itself, and there is no need to search. */
static bool is_named_by_normals(const assembler *a)
{
    const draft *d = a->d;
    return !a->had_normals && a->points.all_finite && d->runs.count == 1 &&
           d->runs.items[0].primitive == MODEL_TRIANGLES && d->corners[UV].count == 0 &&
           d->corners[COLOR8].count == 0;
}

static bool add_by_normals(assembler *a)
{
    const draft *d = a->d;
    const uint32_t *places = d->corners[POSITION].items, *normals = d->corners[NORMAL].items;
    const size_t count = draft_corner_count(d);
    uint32_t *links = array_create(d->normals.count, sizeof *links);
    bool ok = links != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        uint32_t *link = &links[normals[i]];
        if (*link == 0) {
            ok = list_add(&a->positions, a->points.items[places[i]]) &&
                 list_add(&a->normals, d->normals.items[normals[i]]);
            *link = (uint32_t)a->positions.count;
        }
        a->out->indices[i] = *link - 1;
    }
    a->out->index_count = (uint32_t)count;
    free(links);
    return ok || io_fail_memory(d->error);
}

static bool is_drawable(const assembler *a, size_t first, model_primitive primitive)
{
    for (size_t i = first; i < first + primitive; i++)
        if (isnan(a->points.items[a->d->corners[POSITION].items[i]].x))
            return false;
    return true;
}

static bool add_run(assembler *a, sorted_run r)
{
    if (is_named_by_normals(a))
        return add_by_normals(a);
    uint32_t *indices = a->out->indices, count = a->out->index_count;
    bool lost = false;
    for (size_t first = r.run.first; first < r.end; first += r.run.primitive) {
        const bool drawable = a->points.all_finite || is_drawable(a, first, r.run.primitive);
        lost |= !drawable;
        for (size_t i = first; drawable && i < first + r.run.primitive; i++)
            if (!find_vertex(a, draft_corner(a->d, i), &indices[count++]))
                return false;
    }
    if (lost)
        draft_warn(a->d, "parts with NaN or infinite coordinates are left out");
    a->out->index_count = count;
    return true;
}

static bool check_vertices(assembler *a)
{
    for (size_t i = 0; i < a->uvs.count; i++)
        if (!isfinite(a->uvs.items[i].u + a->uvs.items[i].v))
            a->uvs.items[i] = (float2){0};
    bounds b = bounds_empty();
    for (size_t i = 0; i < a->positions.count; i++)
        bounds_include(&b, widen(a->positions.items[i]));
    a->out->low = b.low;
    a->out->high = b.high;
    if (a->parts.count == 0)
        return draft_fail(a->d, "every face has a coordinate that is NaN or infinite");
    return vec3_length(vec3_sub(b.high, b.low)) > 0 ||
           a->parts.items[0].primitive == MODEL_POINTS ||
           draft_fail(a->d, "it has no size: all its vertices are in one place");
}

/* ---- Parts: runs that are drawn alike, brought together ---- */

static uint64_t kind_of(draft_run run)
{
    return (uint64_t)(MODEL_TRIANGLES - run.primitive) << 33 | (uint64_t)run.material << 1 |
           run.colored;
}

static int compare_runs(const void *a, const void *b)
{
    const draft_run *first = a, *second = b;
    if (kind_of(*first) != kind_of(*second))
        return kind_of(*first) < kind_of(*second) ? -1 : 1;
    return first->first < second->first ? -1 : 1;
}

static bool end_part(assembler *a, draft_run run, uint32_t first)
{
    const draft_material material =
        run.material == MODEL_NONE ? draft_default_material() : a->d->materials.items[run.material];
    const model_part part = {run.primitive, first, a->out->index_count - first, run.colored,
                             material.look};
    return part.count == 0 ||
           (draft_add(a->d, &a->parts, part) && draft_add(a->d, &a->materials, material));
}

static bool add_parts(assembler *a, sorted_run *runs)
{
    const size_t count = a->d->runs.count;
    for (size_t i = 0; i < count; i++)
        runs[i] = (sorted_run){a->d->runs.items[i], (uint32_t)draft_run_end(a->d, i)};
    qsort(runs, count, sizeof *runs, compare_runs);
    uint32_t first = 0;
    for (size_t i = 0; i < count; i++) {
        const bool ends = i + 1 == count || kind_of(runs[i + 1].run) != kind_of(runs[i].run);
        if (!add_run(a, runs[i]) || (ends && !end_part(a, runs[i].run, first)))
            return false;
        first = ends ? a->out->index_count : first;
    }
    return true;
}

static bool index_vertices(assembler *a)
{
    draft *d = a->d;
    sorted_run *runs = array_create(d->runs.count, sizeof *runs);
    a->newest = array_create(a->points.count, sizeof *a->newest);
    /* With nothing to reorder, each index can take the place of its corner. */
    const bool in_place = d->runs.count == 1;
    a->out->indices = in_place ? d->corners[POSITION].items
                               : array_create(draft_corner_count(d), sizeof *a->out->indices);
    const size_t expected = a->points.count + a->points.count / 8;
    const bool ok = runs && a->newest && a->out->indices && list_reserve(&a->older, expected) &&
                            list_reserve(&a->positions, expected) &&
                            list_reserve(&a->normals, expected)
                        ? add_parts(a, runs)
                        : io_fail_memory(d->error);
    if (in_place)
        d->corners[POSITION] = (index_list){0};
    free(runs);
    return ok;
}

bool assemble(draft *d, model *out)
{
    if (draft_corner_count(d) == 0)
        return draft_fail(d, "it has nothing to draw: no faces, lines or points");
    assembler a = {.d = d, .out = out, .had_normals = d->corners[NORMAL].count > 0};
    out->z_up = d->z_up;
    bool ok = settle_positions(d, out, &a.points) && triangulate_polygons(d, a.points.items) &&
              complete_normals(d, a.points.items, a.points.count) &&
              estimate_cloud_normals(d, a.points.items) && index_vertices(&a) && check_vertices(&a);
    out->vertex_count = (uint32_t)a.positions.count;
    out->positions = a.positions.items;
    out->normals = a.normals.items;
    out->uvs = a.uvs.items;
    out->colors = a.colors.items;
    out->parts = a.parts.items;
    out->part_count = (uint32_t)a.parts.count;
    free(a.points.items);
    free(a.newest);
    free(a.older.items);
    ok = ok && load_textures(d, a.materials.items, out);
    free(a.materials.items);
    return ok;
}
