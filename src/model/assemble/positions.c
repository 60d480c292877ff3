#include "src/model/assemble/positions.h"

#include "src/model/bounds.h"
#include "src/model/weld.h"

static bool is_finite(vec3 p) { return isfinite(p.x) && isfinite(p.y) && isfinite(p.z); }
static double longest(vec3 p) { return real_max(fabs(p.x), real_max(fabs(p.y), fabs(p.z))); }

static bool measure_used(const draft *d, bounds *b)
{
    bool *used = array_create(d->positions.count, sizeof *used);
    if (!used)
        return io_fail_memory(d->error);
    const index_list corners = d->corners[POSITION];
    for (size_t i = 0; i < corners.count; i++)
        used[corners.items[i]] = true;
    for (size_t i = 0; i < d->positions.count; i++)
        if (used[i] && is_finite(d->positions.items[i]))
            bounds_include(b, d->positions.items[i]);
    free(used);
    return b->low.x <= b->high.x || draft_fail(d, "its coordinates are all NaN or infinite");
}

/* A model gets a unit of its own if its size is a million times more or less than 1, and an origin
 * if it lies 16 times its size from zero. The unit is a power of two and the origin a round number,
 * so that a file's floats stay exact. */
static void choose_frame(bounds b, model *out)
{
    const vec3 low = vec3_scale(b.low, 0.5), high = vec3_scale(b.high, 0.5);
    const vec3 center = vec3_add(low, high);
    const double reach = longest(vec3_sub(high, low));
    int exponent;
    (void)frexp(real_clamp(reach > 0 ? reach : 1, 0x1p-1000, 0x1p1000), &exponent);
    const double size = ldexp(1, exponent), step = size / 8;
    out->unit = abs(exponent) > 20 ? size : 1;
    if (longest(center) > 16 * size)
        out->origin = vec3_sub(
            center, (vec3){fmod(center.x, step), fmod(center.y, step), fmod(center.z, step)});
}

static bool narrow_positions(draft *d, model *out, settled_points *points)
{
    bounds b = bounds_empty();
    if (!measure_used(d, &b))
        return false;
    choose_frame(b, out);
    points->count = d->positions.count;
    points->items = array_create(points->count, sizeof *points->items);
    if (!points->items)
        return io_fail_memory(d->error);

    const double scale = 1 / out->unit;
    points->all_finite = true;
    for (size_t i = 0; i < points->count; i++) {
        const vec3 p = vec3_scale(vec3_sub(d->positions.items[i], out->origin), scale);
        const bool finite =
            fabs(p.x) + fabs(p.y) + fabs(p.z) < 1e30; /* an unused position may be far out */
        points->items[i] = finite ? narrow(p) : (float3){NAN, NAN, NAN};
        points->all_finite &= finite;
    }
    list_free(&d->positions);
    return true;
}

/* Many formats repeat a position for each face at it. A cloud has no use for this. */
static bool weld_positions(draft *d, settled_points *points)
{
    if (d->welded || (d->runs.count == 1 && d->runs.items[0].primitive == MODEL_POINTS))
        return true;
    point_list distinct = {0};
    uint32_t *moved = array_create(points->count, sizeof *moved);
    const bool ok =
        moved && weld(d->context, source_of(points->items, points->count), moved, &distinct);
    for (size_t i = 0; ok && i < draft_corner_count(d); i++)
        d->corners[POSITION].items[i] = moved[d->corners[POSITION].items[i]];
    free(moved);
    free(points->items);
    points->items = distinct.items;
    points->count = distinct.count;
    return ok || io_fail_memory(d->error);
}

bool settle_positions(draft *d, model *out, settled_points *points)
{
    return narrow_positions(d, out, points) && weld_positions(d, points);
}
