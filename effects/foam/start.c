#include "effects/foam/start.h"

#include <string.h>

#include "effects/random.h"
#include "raster/host.h"

enum { CANDIDATES = 10 };

static const uint32_t no_site = UINT32_MAX;

typedef struct spot {
    uint32_t x, y;
} spot;

static spot candidate(uint32_t seed, uint32_t site, uint32_t k)
{
    return (spot){(uint32_t)(random_unit(seed, site, 2 * k) * 0x1p32),
                  (uint32_t)(random_unit(seed, site, 2 * k + 1) * 0x1p32)};
}

/* ---- Blue noise, by Mitchell's best candidate ---- */

/* The sites placed so far, in a list for each of bins x bins squares. */
typedef struct placed {
    const foam_sites *sites;
    uint32_t bins;
    uint32_t *head, *next;
} placed;

static void file_site(placed *map, uint32_t site)
{
    uint32_t *head = &map->head[foam_bin(map->sites->y[site], map->bins) * map->bins +
                                foam_bin(map->sites->x[site], map->bins)];
    map->next[site] = *head;
    *head = site;
}

/* Keeping about one site to a bin keeps every search short, the first ones too. */
static void refile_sites(placed *map, uint32_t count)
{
    map->bins = (uint32_t)__builtin_sqrt(count);
    memset(map->head, 0xff, (size_t)map->bins * map->bins * sizeof *map->head);
    for (uint32_t site = 0; site < count; site++)
        file_site(map, site);
}

/* Squared, in steps of a coordinate, and exact. */
static uint64_t nearest_in_bin(const placed *map, uint32_t bin, spot from, uint64_t nearest)
{
    for (uint32_t site = map->head[bin]; site != no_site; site = map->next[site]) {
        const int64_t x = (int32_t)(map->sites->x[site] - from.x);
        const int64_t y = (int32_t)(map->sites->y[site] - from.y);
        const uint64_t distance = (uint64_t)(x * x) + (uint64_t)(y * y);
        nearest = distance < nearest ? distance : nearest;
    }
    return nearest;
}

/* For a bin that is less than one turn off the torus. */
static uint32_t wrap(int32_t bin, uint32_t bins)
{
    const uint32_t positive = (uint32_t)(bin < 0 ? bin + (int32_t)bins : bin);
    return positive < bins ? positive : positive - bins;
}

static uint64_t nearest_in_ring(const placed *map, spot from, int32_t ring, uint64_t nearest)
{
    const int32_t column = (int32_t)foam_bin(from.x, map->bins);
    const int32_t row = (int32_t)foam_bin(from.y, map->bins);
    for (int32_t y = -ring; y <= ring; y++) {
        const uint32_t first = wrap(row + y, map->bins) * map->bins;
        const int32_t stride = y == -ring || y == ring ? 1 : 2 * ring;
        for (int32_t x = -ring; x <= ring; x += stride)
            nearest = nearest_in_bin(map, first + wrap(column + x, map->bins), from, nearest);
    }
    return nearest;
}

/* The squared distance to the nearest site; or, as soon as that cannot beat `record`, any
 * number that does not. */
static uint64_t clearance(const placed *map, spot from, uint64_t record)
{
    uint64_t nearest = UINT64_MAX;
    for (uint32_t ring = 0; 2 * ring <= map->bins; ring++) {
        nearest = nearest_in_ring(map, from, (int32_t)ring, nearest);
        const uint64_t searched = (uint64_t)ring * (UINT32_MAX / map->bins);
        if (nearest <= record || nearest <= searched * searched)
            break;
    }
    return nearest;
}

static spot best_candidate(const placed *map, uint32_t seed, uint32_t site)
{
    spot best = candidate(seed, site, 0);
    uint64_t record = clearance(map, best, 0);
    for (uint32_t k = 1; k < CANDIDATES; k++) {
        const spot other = candidate(seed, site, k);
        const uint64_t room = clearance(map, other, record);
        if (room > record) {
            best = other;
            record = room;
        }
    }
    return best;
}

static void place(const foam_sites *sites, uint32_t site, spot at)
{
    sites->x[site] = at.x;
    sites->y[site] = at.y;
}

static rst_status scatter_blue(rst_context *context, uint32_t seed, uint32_t count,
                               const foam_sites *sites)
{
    uint32_t *lists = rst_allocate(context, count, 2 * sizeof *lists);
    if (!lists)
        return RST_ERROR_MEMORY;
    placed map = {.sites = sites, .head = lists, .next = lists + count};
    place(sites, 0, candidate(seed, 0, 0));
    for (uint32_t site = 1; site < count; site++) {
        const bool doubled = (site & (site - 1)) == 0;
        if (doubled)
            refile_sites(&map, site);
        place(sites, site, best_candidate(&map, seed, site));
        file_site(&map, site);
    }
    rst_release(context, lists);
    return RST_OK;
}

/* ---- Lattices ---- */

static uint32_t fraction(uint64_t numerator, uint64_t denominator)
{
    return (uint32_t)(((numerator % denominator) << 32) / denominator);
}

/* A square number of sites makes a square lattice. Any other winds round the torus in one slanted
 * line of even steps, which is a lattice too: its cells are all alike. */
static spot lattice_point(uint32_t site, uint32_t count)
{
    const uint64_t across = (uint64_t)(__builtin_sqrt(count) + 0.5);
    if (across * across == count)
        return (spot){fraction(2 * (site % across) + 1, 2 * across),
                      fraction(2 * (site / across) + 1, 2 * across)};
    return (spot){fraction(site * across, count), fraction(site, count)};
}

rst_status rst_foam_scatter(rst_context *context, foam_start start, uint32_t seed, uint32_t count,
                            const foam_sites *sites)
{
    if (start == FOAM_START_BLUE)
        return scatter_blue(context, seed, count, sites);
    for (uint32_t site = 0; site < count; site++)
        place(sites, site,
              start == FOAM_START_RANDOM ? candidate(seed, site, 0) : lattice_point(site, count));
    return RST_OK;
}
