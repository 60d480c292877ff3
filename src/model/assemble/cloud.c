/* The points are split in half along their longest side, again and again. Each group of a few
 * dozen neighbours that is left gets the normal of the plane that fits it best. */
#include "src/model/assemble/cloud.h"

#include <math.h>

enum { FEWEST_POINTS = 2000, GROUP = 24, TASK_LEVELS = 4, MAX_LEVELS = 64 };

typedef struct member {
    float at[3];
    uint32_t corner;
} member;

typedef struct group {
    member *members;
    size_t count;
} group;

typedef struct estimate {
    float3 *normals; /* by corner */
    group tasks[1 << TASK_LEVELS];
} estimate;

static vec3 mean_of(group g)
{
    vec3 sum = {0};
    for (size_t i = 0; i < g.count; i++)
        sum = vec3_add(sum, vec3_load(g.members[i].at));
    return vec3_scale(sum, g.count ? 1 / (double)g.count : 0);
}

/* The rows of the covariance matrix, times the count. */
static void spread_of(group g, vec3 mean, vec3 rows[3])
{
    rows[0] = rows[1] = rows[2] = (vec3){0};
    for (size_t i = 0; i < g.count; i++) {
        const vec3 p = vec3_sub(vec3_load(g.members[i].at), mean);
        rows[0] = vec3_add(rows[0], vec3_scale(p, p.x));
        rows[1] = vec3_add(rows[1], vec3_scale(p, p.y));
        rows[2] = vec3_add(rows[2], vec3_scale(p, p.z));
    }
}

/* The rows lie in the plane, so the longest product of two is the surest normal. */
static void fit_plane(float3 *normals, group g)
{
    vec3 rows[3], best = {0};
    spread_of(g, mean_of(g), rows);
    for (int i = 0; i < 3; i++) {
        const vec3 normal = vec3_cross(rows[i], rows[(i + 1) % 3]);
        best = vec3_dot(normal, normal) > vec3_dot(best, best) ? normal : best;
    }
    for (size_t i = 0; i < g.count; i++)
        normals[g.members[i].corner] = narrow(vec3_normalize(best));
}

/* At the mean. `g` keeps the lower part, and the upper is returned. */
static group split(group *g)
{
    const vec3 mean = mean_of(*g);
    vec3 rows[3];
    spread_of(*g, mean, rows);
    const int axis = rows[0].x >= real_max(rows[1].y, rows[2].z) ? 0
                     : rows[1].y >= rows[2].z                    ? 1
                                                                 : 2;
    const double middle = axis == 0 ? mean.x : axis == 1 ? mean.y : mean.z;
    size_t lower = 0;
    for (size_t i = 0; i < g->count; i++) {
        const member m = g->members[i];
        g->members[i] = g->members[lower];
        g->members[lower] = m;
        lower += m.at[axis] < middle;
    }
    const group upper = {g->members + lower, g->count - lower};
    g->count = lower;
    return upper;
}

static void fit_planes(float3 *normals, group g, int level)
{
    for (; g.count > GROUP && level < MAX_LEVELS; level++) {
        const group upper = split(&g);
        if (g.count == 0) /* they are all in one place */
            return;
        fit_planes(normals, upper, level + 1);
    }
    fit_plane(normals, g);
}

static void run_task(void *user, uint32_t task, uint32_t thread)
{
    (void)thread;
    const estimate *e = user;
    fit_planes(e->normals, e->tasks[task], TASK_LEVELS);
}

bool estimate_cloud_normals(draft *d, const float3 *points)
{
    const size_t count = draft_corner_count(d);
    if (count < FEWEST_POINTS || d->runs.count > 1 || d->runs.items[0].primitive != MODEL_POINTS ||
        d->corners[NORMAL].count > 0 || d->corners[COLOR8].count > 0)
        return true;
    d->normals.count = 0;
    if (!draft_reserve(d, &d->normals, count) || !draft_pad(d, NORMAL, count))
        return false;
    estimate e = {d->normals.items, {{array_create(count, sizeof(member)), 0}}};
    group *all = &e.tasks[0];
    if (!all->members)
        return io_fail_memory(d->error);
    for (uint32_t i = 0; i < count; i++) {
        const float3 p = points[d->corners[POSITION].items[i]];
        d->corners[NORMAL].items[i] = i;
        d->normals.items[d->normals.count++] = (float3){0};
        if (!isnan(p.x))
            all->members[all->count++] = (member){{p.x, p.y, p.z}, i};
    }
    for (size_t made = 1; made < 1 << TASK_LEVELS; made *= 2)
        for (size_t i = 0; i < made; i++)
            e.tasks[made + i] = split(&e.tasks[i]);
    rst_parallel_for(d->context, 1 << TASK_LEVELS, run_task, &e);
    free(all->members);
    return true;
}
