#include "effects/foam/sites.h"

#include <string.h>

#include "raster/host.h"

/* A row is about as high as neighbours are far apart, so a search reads three of them. Narrow
 * columns let it stop close to its reach. */
static const double row_height = 2.4;
static const double column_width = 0.5;

bool rst_foam_sites_allocate(rst_context *context, foam_sites *sites, size_t count)
{
    sites->x = rst_allocate(context, count, sizeof *sites->x);
    sites->y = rst_allocate(context, count, sizeof *sites->y);
    sites->radius = rst_allocate(context, count, sizeof *sites->radius);
    return sites->x && sites->y && sites->radius;
}

void rst_foam_sites_release(rst_context *context, foam_sites *sites)
{
    rst_release(context, sites->x);
    rst_release(context, sites->y);
    rst_release(context, sites->radius);
    *sites = (foam_sites){0};
}

static size_t bin_count(const foam_grid *grid) { return (size_t)grid->rows * grid->columns; }

bool rst_foam_grid_allocate(rst_context *context, foam_grid *grid, uint32_t count)
{
    *grid = (foam_grid){.count = count, .side = __builtin_sqrt(count)};
    grid->rows = (uint32_t)(grid->side / row_height);
    grid->columns = (uint32_t)(grid->side / column_width);

    const size_t padded = (size_t)count + FOAM_GROUP;
    grid->first = rst_allocate(context, bin_count(grid) + 1, sizeof *grid->first);
    grid->id = rst_allocate_zeroed(context, padded, sizeof *grid->id);
    if (!grid->first || !grid->id || !rst_foam_sites_allocate(context, &grid->sorted, padded))
        return false;
    for (size_t slot = count; slot < padded; slot++) {
        grid->sorted.x[slot] = grid->sorted.y[slot] = 0;
        grid->sorted.radius[slot] = 0;
    }
    return true;
}

void rst_foam_grid_release(rst_context *context, foam_grid *grid)
{
    rst_release(context, grid->first);
    rst_release(context, grid->id);
    rst_foam_sites_release(context, &grid->sorted);
    *grid = (foam_grid){0};
}

static size_t bin_of(const foam_grid *grid, const foam_sites *sites, uint32_t i)
{
    return (size_t)foam_bin(sites->y[i], grid->rows) * grid->columns +
           foam_bin(sites->x[i], grid->columns);
}

/* A counting sort that fills each bin from its end, which leaves `first` at the bins' starts. */
void rst_foam_grid_sort(foam_grid *grid, const foam_sites *sites)
{
    const size_t bins = bin_count(grid);
    uint32_t *first = grid->first;
    memset(first, 0, (bins + 1) * sizeof *first);
    for (uint32_t i = 0; i < grid->count; i++)
        first[bin_of(grid, sites, i)]++;
    for (size_t bin = 1; bin <= bins; bin++)
        first[bin] += first[bin - 1];
    for (uint32_t i = grid->count; i-- > 0;) {
        const uint32_t slot = --first[bin_of(grid, sites, i)];
        grid->sorted.x[slot] = sites->x[i];
        grid->sorted.y[slot] = sites->y[i];
        grid->sorted.radius[slot] = sites->radius[i];
        grid->id[slot] = i;
    }
}

typedef struct bin_range {
    uint32_t first, count;
} bin_range;

/* The bins along one axis that lie within `margin` steps of any of the slots. */
static bin_range bins_around(const uint32_t *coordinate, foam_span slots, uint64_t margin,
                             uint32_t bins)
{
    uint32_t low = UINT32_MAX;
    uint32_t high = 0;
    for (uint32_t slot = slots.begin; slot < slots.end; slot++) {
        low = coordinate[slot] < low ? coordinate[slot] : low;
        high = coordinate[slot] > high ? coordinate[slot] : high;
    }
    const uint32_t start = low - (uint32_t)margin;
    const uint64_t end = (uint64_t)start + (high - low) + 2 * margin;
    const uint32_t first = foam_bin(start, bins);
    const uint64_t count = (end * bins >> 32) - first + 1;
    return (bin_range){first, count < bins ? (uint32_t)count : bins};
}

foam_window rst_foam_grid_window(const foam_grid *grid, foam_span slots, double reach)
{
    const uint64_t margin = (uint64_t)(reach / foam_unit(grid));
    const bin_range rows = bins_around(grid->sorted.y, slots, margin, grid->rows);
    const bin_range columns = bins_around(grid->sorted.x, slots, margin, grid->columns);
    return (foam_window){rows.first, rows.count, columns.first, columns.count};
}

typedef struct visit_job {
    const foam_grid *grid;
    foam_visitor *visit;
    void *user;
    uint32_t bands;
} visit_job;

static void visit_band(void *user, uint32_t band, uint32_t thread)
{
    (void)thread;
    const visit_job *job = user;
    const uint32_t rows = job->grid->rows;
    for (uint32_t row = band * rows / job->bands; row < (band + 1) * rows / job->bands; row++) {
        const foam_span slots = foam_row(job->grid, row);
        for (uint32_t begin = slots.begin; begin < slots.end; begin += FOAM_GROUP) {
            const uint32_t end = begin + FOAM_GROUP;
            job->visit(job->user, (foam_span){begin, end < slots.end ? end : slots.end});
        }
    }
}

void rst_foam_grid_visit(rst_context *context, const foam_grid *grid, foam_visitor *visit,
                         void *user)
{
    enum { SITES_PER_BAND = 512 }; /* fewer are done before another thread has woken */
    const uint32_t bands = (grid->count + SITES_PER_BAND - 1) / SITES_PER_BAND;
    visit_job job = {grid, visit, user, bands < grid->rows ? bands : grid->rows};
    if (job.bands == 1)
        visit_band(&job, 0, 0);
    else
        rst_parallel_for(context, job.bands, visit_band, &job);
}
