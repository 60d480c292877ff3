/* The general way to a cell: start with the whole torus, and let each site cut a piece off. */
#include "effects/foam/cells.h"

#include <string.h>

/* Below this a side is a point, so that four cells can meet in one corner. */
static const double shortest_side = 1e-6;

typedef struct point {
    double x, y;
} point;

typedef struct clipped_side {
    uint32_t neighbour;
    point offset; /* to the neighbour's site */
    point end;
} clipped_side;

typedef struct polygon {
    uint32_t count;
    /* Room for more than a cell keeps, since later cuts remove sides again. */
    clipped_side sides[2 * FOAM_MAX_SIDES];
} polygon;

static double dot(point a, point b) { return a.x * b.x + a.y * b.y; }
static point minus(point a, point b) { return (point){a.x - b.x, a.y - b.y}; }

static point mix(point a, point b, double t)
{
    return (point){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t};
}

static uint32_t before(const polygon *shape, uint32_t k) { return (k ? k : shape->count) - 1; }

static double squared_length(const polygon *shape, uint32_t k)
{
    const point along = minus(shape->sides[k].end, shape->sides[before(shape, k)].end);
    return dot(along, along);
}

static void drop_short_sides(polygon *shape, uint32_t most)
{
    while (shape->count >= 3) {
        uint32_t shortest = 0;
        for (uint32_t k = 1; k < shape->count; k++)
            shortest = squared_length(shape, k) < squared_length(shape, shortest) ? k : shortest;
        if (shape->count <= most && squared_length(shape, shortest) > shortest_side * shortest_side)
            return;
        shape->count--;
        memmove(&shape->sides[shortest], &shape->sides[shortest + 1],
                (shape->count - shortest) * sizeof *shape->sides);
    }
    shape->count = 0;
}

/* Keeps the half-plane x . offset <= limit. The corners that go are the run round the farthest
 * one, so that rounding cannot split the polygon. */
static void cut(polygon *shape, uint32_t neighbour, point offset, double limit)
{
    enum { CAPACITY = sizeof shape->sides / sizeof *shape->sides };
    const uint32_t count = shape->count;
    double beyond[CAPACITY];
    uint32_t farthest = 0;
    uint32_t outside = 0;
    for (uint32_t k = 0; k < count; k++) {
        beyond[k] = dot(shape->sides[k].end, offset) - limit;
        farthest = beyond[k] > beyond[farthest] ? k : farthest;
        outside += beyond[k] > 0;
    }
    if (outside == 0 || outside == count) {
        shape->count = count - outside;
        return;
    }

    uint32_t leaving = farthest;
    uint32_t entering = farthest;
    while (beyond[before(shape, leaving)] > 0)
        leaving = before(shape, leaving);
    while (beyond[entering] > 0)
        entering = (entering + 1) % count;

    clipped_side kept[CAPACITY];
    uint32_t n = 0;
    for (uint32_t k = entering; k != leaving; k = (k + 1) % count)
        kept[n++] = shape->sides[k];
    kept[n] = shape->sides[leaving];
    kept[n + 1] = (clipped_side){.neighbour = neighbour, .offset = offset};
    for (uint32_t crossing = 0; crossing < 2; crossing++) {
        const uint32_t to = crossing == 0 ? leaving : entering;
        const uint32_t from = before(shape, to);
        const double t = beyond[from] / (beyond[from] - beyond[to]);
        kept[n++].end = mix(shape->sides[from].end, shape->sides[to].end, t);
    }
    memcpy(shape->sides, kept, n * sizeof *kept);
    shape->count = n;
    if (n == CAPACITY)
        drop_short_sides(shape, CAPACITY - 1);
}

/* `shift` leads from the nearest image of `other` to the one that cuts. */
static void cut_by_site(polygon *shape, const foam_diagram *diagram, uint32_t slot, uint32_t other,
                        point shift)
{
    const foam_grid *grid = &diagram->grid;
    const foam_sites *sites = &grid->sorted;
    const point offset = {(int32_t)(sites->x[other] - sites->x[slot]) * foam_unit(grid) + shift.x,
                          (int32_t)(sites->y[other] - sites->y[slot]) * foam_unit(grid) + shift.y};
    const double limit = (dot(offset, offset) + foam_weight(diagram, sites->radius[slot]) -
                          foam_weight(diagram, sites->radius[other])) /
                         2;
    if (dot(offset, offset) == 0 && limit == 0 && grid->id[other] < grid->id[slot])
        shape->count = 0; /* of two discs that are the same, the first has the cell */
    else
        cut(shape, other, offset, limit);
}

/* What the site's own periodic images leave to it. */
static void start_with_torus(polygon *shape, uint32_t slot, double side)
{
    const double half = side / 2;
    shape->count = 4;
    shape->sides[0] = (clipped_side){slot, {side, 0}, {half, half}};
    shape->sides[1] = (clipped_side){slot, {0, side}, {-half, half}};
    shape->sides[2] = (clipped_side){slot, {-side, 0}, {-half, -half}};
    shape->sides[3] = (clipped_side){slot, {0, -side}, {half, -half}};
}

static void cut_within(polygon *shape, const foam_diagram *diagram, uint32_t slot, double reach,
                       point shift)
{
    const foam_grid *grid = &diagram->grid;
    const foam_window window = rst_foam_grid_window(grid, (foam_span){slot, slot + 1}, reach);
    for (uint32_t n = 0; n < foam_window_spans(window); n++) {
        const foam_span span = foam_window_span(grid, window, n);
        for (uint32_t other = span.begin; other < span.end; other++)
            cut_by_site(shape, diagram, slot, other, shift);
    }
}

/* No site farther away than this can cut the polygon. */
static double safe_reach(const polygon *shape, const foam_diagram *diagram, uint32_t slot)
{
    double extent = 0; /* squared */
    for (uint32_t k = 0; k < shape->count; k++) {
        const double corner = dot(shape->sides[k].end, shape->sides[k].end);
        extent = corner > extent ? corner : extent;
    }
    const double handicap = foam_weight(diagram, diagram->max_radius) -
                            foam_weight(diagram, diagram->grid.sorted.radius[slot]);
    return __builtin_sqrt(extent) + __builtin_sqrt(extent + handicap);
}

static void find_polygon(polygon *shape, const foam_diagram *diagram, uint32_t slot)
{
    const double side = diagram->grid.side;
    double reach = 2.4; /* enough for most cells; each further try looks farther */
    while (reach < side / 2) {
        start_with_torus(shape, slot, side);
        cut_within(shape, diagram, slot, reach, (point){0, 0});
        if (safe_reach(shape, diagram, slot) <= reach)
            return;
        reach *= 1.6;
    }
    /* On a small torus, a huge cell can touch more than the nearest image of a site. */
    start_with_torus(shape, slot, side);
    for (int row = -1; row <= 1; row++)
        for (int column = -1; column <= 1; column++)
            cut_within(shape, diagram, slot, side, (point){column * side, row * side});
}

/* The offsets tell the angle however short the sides are. */
static bool is_acute(point a, point b)
{
    return dot(a, b) < (double)FOAM_ACUTE_COSINE * __builtin_sqrt(dot(a, a) * dot(b, b));
}

void rst_foam_clip_cell(const foam_diagram *diagram, uint32_t slot)
{
    polygon shape;
    find_polygon(&shape, diagram, slot);
    drop_short_sides(&shape, FOAM_MAX_SIDES);

    foam_cell *cell = &diagram->cells[slot];
    *cell = (foam_cell){.side_count = (uint8_t)shape.count};
    for (uint32_t k = 0; k < shape.count; k++) {
        const clipped_side *side = &shape.sides[k];
        cell->sides[k] = (foam_side){side->neighbour, (float)side->end.x, (float)side->end.y};
        if (is_acute(side->offset, shape.sides[(k + 1) % shape.count].offset)) {
            cell->acute |= 1U << k;
            cell->acute_count++;
        }
    }
}
