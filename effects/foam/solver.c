/* The two costly stages of a step, finding cells and pushing discs, with one site in each lane.
 * Built once per instruction set.
 *
 * Slots next to each other are close on the torus, so the lanes share one list of candidates for
 * neighbours, and each is broadcast in turn. No lane's result depends on the other lanes. */
#include "effects/foam/cells.h"

#include "simd/simd.h"

enum { MAX_CANDIDATES = 192 };

/* Single precision cannot vouch for a shorter side. */
static const float shortest_side = 1e-4F;
static const float never = __builtin_inff();

typedef struct vpoint {
    vf32 x, y;
} vpoint;

typedef struct vsite {
    vi32 x, y;
    vf32 radius;
    vmask used; /* clear in the lanes past the group's end */
} vsite;

SIMD_INLINE vf32 dot(vpoint a, vpoint b) { return vf_mul_add(a.x, b.x, vf_mul(a.y, b.y)); }
SIMD_INLINE vf32 cross(vpoint a, vpoint b) { return vf_sub(vf_mul(a.x, b.y), vf_mul(a.y, b.x)); }

SIMD_INLINE vsite load_sites(const foam_sites *sites, uint32_t slot, uint32_t end)
{
    return (vsite){vi_loadu(sites->x + slot), vi_loadu(sites->y + slot),
                   vf_loadu(sites->radius + slot), vm_from_bits(first_lanes(end - slot))};
}

/* From each lane's site to the nearest image of another. */
SIMD_INLINE vpoint offset_to(const vsite *from, const foam_sites *sites, uint32_t other, vf32 unit)
{
    return (vpoint){vf_mul(vi_to_float(vi_sub(vi_splat_bits(sites->x[other]), from->x)), unit),
                    vf_mul(vi_to_float(vi_sub(vi_splat_bits(sites->y[other]), from->y)), unit)};
}

/* ---- Cells. Each neighbour leaves a site one half-plane, and the cell is where all of those meet.
 * The lanes walk round their cells together, a side at a time. The few cells that single precision
 * cannot vouch for are left to clip.c. ---- */

/* Candidate k leaves a lane the half-plane x . normal[k] <= distance[k]. */
typedef struct candidates {
    vpoint normal[MAX_CANDIDATES];
    vf32 distance[MAX_CANDIDATES]; /* `never` where the lane is out of reach */
    uint32_t slot[MAX_CANDIDATES];
    uint32_t count;
} candidates;

/* Sides as they are found, a row of lanes for each. */
typedef struct outlines {
    _Alignas(64) uint32_t candidate[FOAM_MAX_SIDES][LANES];
    float x[FOAM_MAX_SIDES][LANES], y[FOAM_MAX_SIDES][LANES];
    uint32_t side_count[LANES], acute_count[LANES], acute[LANES];
} outlines;

/* How far from a site its power stays below `usual_power`. A cell that lies within this reach can
 * only have neighbours whose own reach overlaps it. */
static float reach_of(const foam_diagram *diagram, float radius)
{
    return __builtin_sqrtf(foam_weight(diagram, radius) + diagram->usual_power);
}

SIMD_INLINE vf32 weights_of(const foam_diagram *diagram, const vsite *site)
{
    return diagram->weighted ? vf_mul(site->radius, site->radius) : vf_zero();
}

/* Lists the sites that some lane reaches, as half-planes x . e <= h. Here e is the offset to the
 * site, not yet of unit length. */
SIMD_INLINE void gather(candidates *list, const foam_diagram *diagram, foam_window window,
                        const vsite *site)
{
    const foam_grid *grid = &diagram->grid;
    const vf32 unit = vf_splat((float)foam_unit(grid));
    const vf32 weight = weights_of(diagram, site);
    const vf32 reach = vf_sqrt(vf_add(weight, vf_splat(diagram->usual_power)));
    uint32_t count = 0;
    for (uint32_t n = 0; n < foam_window_spans(window); n++) {
        const foam_span span = foam_window_span(grid, window, n);
        for (uint32_t other = span.begin; other < span.end; other++) {
            const float radius = grid->sorted.radius[other];
            const vpoint e = offset_to(site, &grid->sorted, other, unit);
            const vf32 both = vf_add(reach, vf_splat(reach_of(diagram, radius)));
            const vmask near = vm_and(site->used, vf_lt(dot(e, e), vf_mul(both, both)));
            const vf32 lead = vf_sub(weight, vf_splat(foam_weight(diagram, radius)));
            const vf32 h = vf_mul(vf_add(dot(e, e), lead), vf_splat(0.5F));
            list->normal[count] = e;
            list->distance[count] = vf_select(near, h, vf_splat(never));
            list->slot[count] = other;
            count += vm_any(near);
        }
    }
    list->count = count;
}

/* Gives the normals unit length. Returns the lanes whose site no other site sits on. */
SIMD_INLINE vmask normalize(candidates *list)
{
    vi32 coincident = vi_zero();
    for (uint32_t k = 0; k < list->count; k++) {
        const vpoint e = list->normal[k];
        const vmask here = vf_eq(dot(e, e), vf_zero());
        const vf32 scale = vf_div(vf_splat(1), vf_sqrt(vf_select(here, vf_splat(1), dot(e, e))));
        list->normal[k] = (vpoint){vf_mul(e.x, scale), vf_mul(e.y, scale)};
        list->distance[k] = vf_select(here, vf_splat(never), vf_mul(list->distance[k], scale));
        coincident = vi_sub(coincident, vi_from_mask(here));
    }
    return vi_eq(coincident, vi_splat(1));
}

/* One candidate for each lane. */
typedef struct line {
    vi32 candidate;
    vpoint normal;
    vf32 distance;
} line;

SIMD_INLINE line line_of(const candidates *list, vi32 candidate)
{
    _Alignas(64) uint32_t single[LANES];
    _Alignas(64) uint32_t paired[LANES];
    const vi32 row = vi_mul(candidate, vi_splat(LANES));
    vi_store(single, vi_add(row, vi_lane_index()));
    vi_store(paired, vi_add(vi_add(row, row), vi_lane_index()));
    const vpoint normal = {vi_as_float(vi_gather(&list->normal->x, paired)),
                           vi_as_float(vi_gather(&list->normal->y, paired))};
    return (line){candidate, normal, vi_as_float(vi_gather(list->distance, single))};
}

/* If the site is in its cell, this line is sure to be one of the sides. */
SIMD_INLINE line nearest_line(const candidates *list)
{
    vf32 least = vf_splat(never);
    vi32 nearest = vi_zero();
    for (uint32_t k = 0; k < list->count; k++) {
        nearest = vi_select(vf_lt(list->distance[k], least), vi_splat_bits(k), nearest);
        least = vf_min(list->distance[k], least);
    }
    return line_of(list, nearest);
}

/* Walks anticlockwise along a side to the first line that crosses it. `end` is how far that is
 * from the side's point nearest the site. */
SIMD_INLINE line next_line(const candidates *list, const line *side, vf32 *end)
{
    vf32 least = vf_splat(never);
    vi32 next = vi_zero();
    for (uint32_t k = 0; k < list->count; k++) {
        const vf32 sine = cross(side->normal, list->normal[k]);
        const vf32 cosine = dot(side->normal, list->normal[k]);
        const vf32 gap = vf_sub(list->distance[k], vf_mul(side->distance, cosine));
        const vf32 along = vf_select(vf_gt(sine, vf_zero()), vf_div(gap, sine), vf_splat(never));
        next = vi_select(vf_lt(along, least), vi_splat_bits(k), next);
        least = vf_min(along, least);
    }
    *end = least;
    return line_of(list, next);
}

/* Gift wrapping: follows the sides until the first comes round again. Returns the lanes where
 * that proves the cell: it closed within reach, and each side has a clearly positive length. */
SIMD_INLINE vmask walk_round(const candidates *list, vmask walking, vf32 squared_reach,
                             outlines *found)
{
    line side = nearest_line(list);
    const vi32 first = side.candidate;
    vf32 start = vf_splat(-never);
    vf32 first_end = vf_zero();
    vi32 side_count = vi_zero();
    vi32 acute_count = vi_zero();
    vi32 acute = vi_zero();
    vmask proven = vm_from_bits(0);
    for (uint32_t k = 0; k < FOAM_MAX_SIDES && vm_any(walking); k++) {
        vf32 end;
        const line next = next_line(list, &side, &end);
        const vpoint corner = {
            vf_sub(vf_mul(side.normal.x, side.distance), vf_mul(side.normal.y, end)),
            vf_add(vf_mul(side.normal.y, side.distance), vf_mul(side.normal.x, end))};
        vi_store(found->candidate[k], side.candidate);
        vf_store(found->x[k], corner.x);
        vf_store(found->y[k], corner.y);

        walking = vm_and(walking, vf_lt(dot(corner, corner), squared_reach));
        walking = vm_and(walking, vf_gt(vf_sub(end, start), vf_splat(shortest_side)));
        const vmask sharp = vf_lt(dot(side.normal, next.normal), vf_splat(FOAM_ACUTE_COSINE));
        const vi32 counted = vi_from_mask(vm_and(walking, sharp));
        side_count = vi_sub(side_count, vi_from_mask(walking));
        acute_count = vi_sub(acute_count, counted);
        acute = vi_or(acute, vi_and(counted, vi_splat_bits(1U << k)));

        first_end = k == 0 ? end : first_end;
        start = cross(next.normal, corner);
        const vmask closed = vm_and(walking, vi_eq(next.candidate, first));
        const vmask sound = vf_gt(vf_sub(first_end, start), vf_splat(shortest_side));
        proven = vm_or(proven, vm_and(closed, sound));
        walking = vm_and_not(walking, closed);
        side = next;
    }
    vi_store(found->side_count, side_count);
    vi_store(found->acute_count, acute_count);
    vi_store(found->acute, acute);
    return proven;
}

static void store_cell(foam_cell *cell, const outlines *found, const candidates *list,
                       uint32_t lane)
{
    cell->side_count = (uint8_t)found->side_count[lane];
    cell->acute_count = (uint8_t)found->acute_count[lane];
    cell->acute = found->acute[lane];
    for (uint32_t k = 0; k < found->side_count[lane]; k++)
        cell->sides[k] = (foam_side){list->slot[found->candidate[k][lane]], found->x[k][lane],
                                     found->y[k][lane]};
}

/* Returns the lanes whose cells it stored, as bits. */
static uint32_t trace_lanes(const foam_diagram *diagram, foam_window window, foam_span slots)
{
    const vsite site = load_sites(&diagram->grid.sorted, slots.begin, slots.end);
    const vf32 squared_reach = vf_add(weights_of(diagram, &site), vf_splat(diagram->usual_power));
    candidates list;
    outlines found;
    gather(&list, diagram, window, &site);
    const vmask alone = vm_and(site.used, normalize(&list));
    const uint32_t proven = vm_bits(walk_round(&list, alone, squared_reach, &found));
    for (uint32_t lane = 0; lane < LANES; lane++)
        if (proven >> lane & 1)
            store_cell(&diagram->cells[slots.begin + lane], &found, &list, lane);
    return proven;
}

static uint32_t population(const foam_grid *grid, foam_window window)
{
    uint32_t count = 0;
    for (uint32_t n = 0; n < foam_window_spans(window); n++) {
        const foam_span span = foam_window_span(grid, window, n);
        count += span.end - span.begin;
    }
    return count;
}

static void trace_cells(const foam_diagram *diagram, foam_span group)
{
    const float reach = 2 * reach_of(diagram, diagram->max_radius);
    const foam_window window = rst_foam_grid_window(&diagram->grid, group, reach);
    uint32_t traced = 0;
    if (population(&diagram->grid, window) <= MAX_CANDIDATES)
        for (uint32_t slot = group.begin; slot < group.end; slot += LANES)
            traced |= trace_lanes(diagram, window, (foam_span){slot, group.end})
                      << (slot - group.begin);
    for (uint32_t slot = group.begin; slot < group.end; slot++)
        if (!(traced >> (slot - group.begin) & 1))
            rst_foam_clip_cell(diagram, slot);
}

/* ---- Pushes ---- */

/* The push from a disc at offset e, whose radius and the lane's add up to `touching`:
 *
 *     gain * max(0, touching - |e|) * e / |e|
 *
 * It is in steps of a coordinate, and the lane's disc moves against it. Both discs of a pair round
 * alike, so their pushes cancel exactly. */
SIMD_INLINE vi32x2 shove(vpoint e, vf32 touching, vi32 id_difference, vf32 gain)
{
    const vf32 distance = vf_sqrt(dot(e, e));
    const vf32 strength = vf_mul(vf_max(vf_sub(touching, distance), vf_zero()), gain);
    /* Discs with one centre part along x, the lower index to the left. */
    const vmask coincident = vf_eq(distance, vf_zero());
    const vf32 order = vi_to_float(vi_clamp(id_difference, vi_splat(-1), vi_splat(1)));
    const vf32 scale = vf_div(strength, vf_select(coincident, vf_splat(1), distance));
    return (vi32x2){vf_round_to_int(vf_mul(vf_select(coincident, order, e.x), scale)),
                    vf_round_to_int(vf_mul(e.y, scale))};
}

static vi32x2 pushed_lanes(const foam_grid *grid, foam_window window, foam_span slots, float gain)
{
    const vsite site = load_sites(&grid->sorted, slots.begin, slots.end);
    const vi32 id = vi_loadu(grid->id + slots.begin);
    const vf32 unit = vf_splat((float)foam_unit(grid));
    vi32x2 moved = {site.x, site.y};
    for (uint32_t n = 0; n < foam_window_spans(window); n++) {
        const foam_span span = foam_window_span(grid, window, n);
        for (uint32_t other = span.begin; other < span.end; other++) {
            const vpoint e = offset_to(&site, &grid->sorted, other, unit);
            const vf32 touching = vf_add(site.radius, vf_splat(grid->sorted.radius[other]));
            const vmask overlap = vm_and(site.used, vf_lt(dot(e, e), vf_mul(touching, touching)));
            if (!vm_any(overlap))
                continue;
            const vi32x2 step =
                shove(e, touching, vi_sub(vi_splat_bits(grid->id[other]), id), vf_splat(gain));
            moved.x = vi_sub(moved.x, vi_and(step.x, vi_from_mask(overlap)));
            moved.y = vi_sub(moved.y, vi_and(step.y, vi_from_mask(overlap)));
        }
    }
    return moved;
}

static void push(const foam_diagram *diagram, foam_span group, float stiffness,
                 const foam_sites *moved)
{
    const foam_grid *grid = &diagram->grid;
    const foam_window window = rst_foam_grid_window(grid, group, 2 * diagram->max_radius);
    const float gain = (float)((double)stiffness / 2 / foam_unit(grid));
    uint32_t x[FOAM_GROUP];
    uint32_t y[FOAM_GROUP];
    for (uint32_t slot = group.begin; slot < group.end; slot += LANES) {
        const vi32x2 lanes = pushed_lanes(grid, window, (foam_span){slot, group.end}, gain);
        vi_storeu(x + (slot - group.begin), lanes.x);
        vi_storeu(y + (slot - group.begin), lanes.y);
    }
    for (uint32_t slot = group.begin; slot < group.end; slot++) {
        const uint32_t id = grid->id[slot];
        moved->x[id] = x[slot - group.begin];
        moved->y[id] = y[slot - group.begin];
        moved->radius[id] = grid->sorted.radius[slot];
    }
}

const foam_solver RST_PER_ISA(rst_foam_solver) = {.trace_cells = trace_cells, .push = push};
