/* A user's model as a prop. It will be drawn hundreds of times, and small, so a heavy one is
 * simplified: all vertices in a cell of a grid become one, and collapsed triangles go. */
#include "effects/outdoors/prop.h"

#include "raster/host.h"

enum { FINEST_GRID = 128, COARSEST_GRID = 3 }; /* cells along the model's longest side */

/* The cell of a vertex that no triangle uses. It may lie anywhere, so it must join no cluster. */
static const uint32_t no_cell = UINT32_MAX;

/* The sums over a cell's vertices. Texture coordinates jump at seams, so they are not averaged. */
typedef struct cluster {
    prop_point sum;
    uint32_t members;
} cluster;

static prop_point model_point(const model_vertex *vertex)
{
    const vec3 color = {vertex->color[0], vertex->color[1], vertex->color[2]};
    return (prop_point){vec3_load(vertex->position), vec3_load(vertex->normal),
                        vec3_scale(color, 1.0 / 255), vertex->uv[0], vertex->uv[1]};
}

static void add_fitted(prop *shape, const effect_model *model, const prop_fit *fit,
                       prop_point point)
{
    const vec3 half = vec3_load(model->half_size);
    const double excess = real_max(real_max(half.x / fit->half_size.x, half.y / fit->half_size.y),
                                   half.z / fit->half_size.z);
    if (fit->planted) {
        point.position = vec3_to_z_up(vec3_add(point.position, (vec3){0, half.y, 0}));
        point.normal = vec3_to_z_up(point.normal);
    }
    point.position = vec3_scale(point.position, excess > 0 ? 1 / excess : 1);
    rst_prop_add_vertex(shape, point);
}

static void add_whole(prop *shape, const effect_model *model, const prop_fit *fit)
{
    const uint32_t first = shape->vertex_count;
    rst_prop_reserve(shape, model->vertex_count, model->index_count / 3);
    for (uint32_t i = 0; i < model->vertex_count; i++)
        add_fitted(shape, model, fit, model_point(&model->vertices[i]));
    for (const uint32_t *at = model->indices; at < model->indices + model->index_count; at += 3)
        rst_prop_add_triangle(shape, first + at[0], first + at[1], first + at[2]);
}

static uint32_t cell_of(const model_vertex *vertex, uint32_t grid)
{
    uint32_t cell = 0;
    for (int axis = 0; axis < 3; axis++)
        cell = cell * grid +
               (uint32_t)real_clamp((vertex->position[axis] + 1) / 2 * grid, 0, grid - 1);
    return cell;
}

static bool survives(const uint32_t *cells, const uint32_t corners[3])
{
    const uint32_t a = cells[corners[0]], b = cells[corners[1]], c = cells[corners[2]];
    return a != b && b != c && c != a;
}

static void mark_unused(const effect_model *model, uint32_t *cells)
{
    for (uint32_t i = 0; i < model->vertex_count; i++)
        cells[i] = no_cell;
    for (uint32_t i = 0; i < model->index_count; i++)
        cells[model->indices[i]] = 0;
}

/* Finds each vertex's cell, and returns how many triangles are left. */
static uint32_t try_grid(const effect_model *model, uint32_t grid, uint32_t *cells)
{
    for (uint32_t i = 0; i < model->vertex_count; i++)
        if (cells[i] != no_cell)
            cells[i] = cell_of(&model->vertices[i], grid);
    uint32_t left = 0;
    for (uint32_t i = 0; i < model->index_count; i += 3)
        left += survives(cells, model->indices + i);
    return left;
}

/* By bisection, the finest grid that meets the budget; or 0 if it would leave nothing. */
static uint32_t choose_grid(const effect_model *model, uint32_t budget, uint32_t *cells)
{
    mark_unused(model, cells);
    uint32_t coarse = COARSEST_GRID, too_fine = FINEST_GRID + 1;
    while (too_fine - coarse > 1) {
        const uint32_t middle = (coarse + too_fine) / 2;
        if (try_grid(model, middle, cells) <= budget)
            coarse = middle;
        else
            too_fine = middle;
    }
    return try_grid(model, coarse, cells) > 0 ? coarse : 0;
}

/* Renumbers the cells that are in use from 0, and returns their count. `numbers` is zeroed. */
static uint32_t number_cells(uint32_t *cells, uint32_t count, uint32_t *numbers)
{
    uint32_t used = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (cells[i] == no_cell)
            continue;
        if (numbers[cells[i]] == 0)
            numbers[cells[i]] = ++used;
        cells[i] = numbers[cells[i]] - 1;
    }
    return used;
}

static void join(cluster *group, prop_point point)
{
    point.position = vec3_add(point.position, group->sum.position);
    point.normal = vec3_add(point.normal, group->sum.normal);
    point.color = vec3_add(point.color, group->sum.color);
    *group = (cluster){point, group->members + 1};
}

static prop_point mean(cluster group)
{
    group.sum.position = vec3_scale(group.sum.position, 1.0 / group.members);
    group.sum.color = vec3_scale(group.sum.color, 1.0 / group.members);
    return group.sum;
}

/* Zeroed, for the caller to release. A failure is left in the prop's status. */
static void *scratch(prop *shape, size_t count, size_t size)
{
    void *memory = rst_allocate_zeroed(shape->context, count, size);
    if (!memory)
        shape->status = RST_ERROR_MEMORY;
    return memory;
}

static void add_clusters(prop *shape, const effect_model *model, const prop_fit *fit,
                         const uint32_t *cells, uint32_t count)
{
    cluster *clusters = scratch(shape, count, sizeof *clusters);
    if (!clusters)
        return;
    const uint32_t first = shape->vertex_count;
    for (uint32_t i = 0; i < model->vertex_count; i++)
        if (cells[i] != no_cell)
            join(&clusters[cells[i]], model_point(&model->vertices[i]));
    for (uint32_t i = 0; i < count; i++)
        add_fitted(shape, model, fit, mean(clusters[i]));
    for (const uint32_t *at = model->indices; at < model->indices + model->index_count; at += 3)
        if (survives(cells, at))
            rst_prop_add_triangle(shape, first + cells[at[0]], first + cells[at[1]],
                                  first + cells[at[2]]);
    rst_release(shape->context, clusters);
}

void rst_prop_add_model(prop *shape, const effect_model *model, const prop_fit *fit)
{
    const bool heavy = model->index_count / 3 > fit->triangles;
    uint32_t *cells = heavy ? scratch(shape, model->vertex_count, sizeof *cells) : NULL;
    const size_t grid = cells ? choose_grid(model, fit->triangles, cells) : 0;
    uint32_t *numbers = grid ? scratch(shape, grid * grid * grid, sizeof *numbers) : NULL;
    if (numbers)
        add_clusters(shape, model, fit, cells, number_cells(cells, model->vertex_count, numbers));
    else
        add_whole(shape, model, fit);
    rst_release(shape->context, numbers);
    rst_release(shape->context, cells);
}
