#include "src/model/assemble/normals.h"

#include "src/model/assemble/positions.h"

#include <math.h>

/* Faces that meet at more than 38 degrees form a crease. That keeps a chamfer and an icosahedron
 * sharp and rounds a ten-sided cylinder; and as no regular shape has this angle, rounding errors
 * never decide. */
#define CREASE_COSINE 0.788
#define HALF_CREASE_COSINE 0.9455

enum {
    MAX_SMOOTHED = 64, /* faces at one place; any more are a fan or a cone's tip, and stay flat */
    PLACES_PER_TASK = 4096
};

/* ---- The file's own normals ---- */

static void normalize_pool(draft *d)
{
    for (size_t i = 0; i < d->normals.count; i++) {
        const vec3 normal = vec3_normalize(widen(d->normals.items[i]));
        d->normals.items[i] = isfinite(vec3_dot(normal, normal)) ? narrow(normal) : (float3){0};
    }
}

static void reverse_winding(draft *d, size_t first)
{
    for (channel which = POSITION; which < CHANNEL_COUNT; which++)
        if (first < d->corners[which].count) {
            uint32_t *indices = d->corners[which].items + first;
            const uint32_t second = indices[1];
            indices[1] = indices[2];
            indices[2] = second;
        }
}

/* Drops a triangle's normals unless all three are usable, and otherwise winds it to agree with
 * them: the winding tells which side is the back, which is lit by their reverse. */
static void review_triangle(draft *d, const float3 *points, size_t first, bool one_sided)
{
    uint32_t *indices = d->corners[NORMAL].items + first;
    vec3 sum = {0};
    for (int k = 0; k < 3; k++) {
        const vec3 normal =
            indices[k] == MODEL_NONE ? (vec3){0} : widen(d->normals.items[indices[k]]);
        if (vec3_dot(normal, normal) == 0) {
            indices[0] = MODEL_NONE;
            return;
        }
        sum = vec3_add(sum, normal);
    }
    const vec3 a = corner_point(d, points, first);
    const vec3 facing = vec3_cross(vec3_sub(corner_point(d, points, first + 1), a),
                                   vec3_sub(corner_point(d, points, first + 2), a));
    if (!one_sided && vec3_dot(sum, facing) < 0)
        reverse_winding(d, first);
}

/* Lists the first corner of each triangle that is left without normals. */
static bool find_bare_triangles(draft *d, const float3 *points, index_list *bare)
{
    for (size_t r = 0; r < d->runs.count; r++) {
        const draft_run run = d->runs.items[r];
        const size_t end = run.primitive == MODEL_TRIANGLES ? draft_run_end(d, r) : run.first;
        const bool one_sided =
            run.material != MODEL_NONE && d->materials.items[run.material].look.one_sided;
        if (!draft_reserve(d, bare, (end - run.first) / 3))
            return false;
        for (uint32_t first = run.first; first < end; first += 3) {
            if (first < d->corners[NORMAL].count)
                review_triangle(d, points, first, one_sided);
            if (draft_index(d, NORMAL, first) == MODEL_NONE)
                bare->items[bare->count++] = first;
        }
    }
    return true;
}

/* ---- Making normals, place by place: a place is one of the points ---- */

typedef struct smoother {
    draft *d;
    const float3 *points;
    size_t place_count;
    /* The corners at place i are members[starts[i]] up to members[starts[i + 1]]. Each is four
     * times its triangle's first corner, plus 0, 1 or 2. */
    uint32_t *starts, *members;
    /* New normals go into the pool at `shared` + place, or on a crease at `own` + the index of a
     * member. So tasks need not agree on anything, and unused pages are never touched. */
    size_t shared, own;
} smoother;

/* One triangle's corner at a place. */
typedef struct wedge {
    vec3 normal;
    double weight;
} wedge;

static size_t member_corner(uint32_t member) { return member / 4 + member % 4; }

/* Weighing by area keeps a large face flat beside a fillet, and weighing by angle makes up for how
 * a face was cut into triangles. The angle is measured along a diamond instead of a circle, which
 * still gives two angles that add up to a right one the weight of a right one. */
static inline wedge measure(const smoother *s, uint32_t member)
{
    static const uint8_t following[] = {1, 2, 0, 1};
    const size_t first = member / 4, k = member % 4;
    const vec3 tip = corner_point(s->d, s->points, first + k);
    const vec3 a = vec3_sub(corner_point(s->d, s->points, first + following[k]), tip);
    const vec3 b = vec3_sub(corner_point(s->d, s->points, first + following[k + 1]), tip);
    const vec3 normal = vec3_cross(a, b);
    const double area = vec3_length(normal), along = vec3_dot(a, b);
    if (!(area > 0))
        return (wedge){0};
    return (wedge){vec3_scale(normal, 1 / area), area - area * along / (fabs(along) + area)};
}

/* A bit for each of the wedges at a place. */
typedef uint64_t wedge_set;

/* A face of no area has no normal, and any will do. */
static inline vec3 or_up(vec3 normal)
{
    return vec3_dot(normal, normal) > 0 ? normal : (vec3){0, 1, 0};
}

static inline vec3 mean_normal(const wedge *wedges, wedge_set chosen)
{
    vec3 sum = {0};
    for (; chosen; chosen &= chosen - 1) {
        const wedge *next = &wedges[__builtin_ctzll(chosen)];
        sum = vec3_add(sum, vec3_scale(next->normal, next->weight));
    }
    const double length = vec3_length(sum);
    return or_up(vec3_scale(sum, length > 0 ? 1 / length : 0));
}

/* If all are within half the crease angle of their mean, no two can form a crease. */
static bool is_smooth(const wedge *wedges, size_t count, vec3 mean)
{
    for (size_t i = 0; i < count; i++)
        if (wedges[i].weight > 0 && vec3_dot(wedges[i].normal, mean) < HALF_CREASE_COSINE)
            return false;
    return true;
}

static void assign(const smoother *s, size_t member, size_t normal)
{
    s->d->corners[NORMAL].items[member_corner(s->members[member])] = (uint32_t)normal;
}

/* Each wedge is smoothed with those that no crease parts from it. Wedges that have the same such
 * friends share one normal, so that they can share a vertex. */
static void crease_place(const smoother *s, size_t first, const wedge *wedges, size_t count)
{
    wedge_set friends[MAX_SMOOTHED];
    for (size_t i = 0; i < count; i++) {
        friends[i] = (wedge_set)1 << i;
        for (size_t j = 0; j < i; j++) {
            const wedge_set near = vec3_dot(wedges[i].normal, wedges[j].normal) > CREASE_COSINE;
            friends[i] |= near << j;
            friends[j] |= near << i;
        }
    }
    for (size_t i = 0; i < count; i++) {
        size_t same = (size_t)__builtin_ctzll(friends[i]);
        same = friends[same] == friends[i] ? same : i;
        if (same == i)
            s->d->normals.items[s->own + first + i] = narrow(mean_normal(wedges, friends[i]));
        assign(s, first + i, s->own + first + same);
    }
}

static void smooth_place(const smoother *s, size_t place)
{
    const size_t first = s->starts[place], count = s->starts[place + 1] - first;
    if (count <= 1 || count > MAX_SMOOTHED) {
        for (size_t i = first; i < first + count; i++) {
            s->d->normals.items[s->own + i] = narrow(or_up(measure(s, s->members[i]).normal));
            assign(s, i, s->own + i);
        }
        return;
    }
    wedge wedges[MAX_SMOOTHED];
    for (size_t i = 0; i < count; i++)
        wedges[i] = measure(s, s->members[first + i]);
    const vec3 mean = mean_normal(wedges, UINT64_MAX >> (64 - count));
    if (!is_smooth(wedges, count, mean)) {
        crease_place(s, first, wedges, count);
        return;
    }
    s->d->normals.items[s->shared + place] = narrow(mean);
    for (size_t i = first; i < first + count; i++)
        assign(s, i, s->shared + place);
}

static void smooth_places(void *user, uint32_t task, uint32_t thread)
{
    (void)thread;
    const smoother *s = user;
    const size_t first = (size_t)task * PLACES_PER_TASK;
    for (size_t place = first; place < first + PLACES_PER_TASK && place < s->place_count; place++)
        smooth_place(s, place);
}

/* A counting sort. Place i counts in starts[i + 2], so that the running sum leaves its start in
 * starts[i + 1]. Filling its range then moves that on, to be the start of place i + 1. */
static bool gather_members(smoother *s, const index_list *bare)
{
    const uint32_t *places = s->d->corners[POSITION].items;
    uint32_t *starts = s->starts = array_create(s->place_count + 2, sizeof *starts);
    uint32_t *members = s->members = array_create(3 * bare->count, sizeof *members);
    if (!starts || !members)
        return false;
    for (size_t i = 0; i < bare->count; i++)
        for (uint32_t k = 0; k < 3; k++)
            starts[places[bare->items[i] + k] + 2]++;
    for (size_t i = 2; i < s->place_count + 2; i++)
        starts[i] += starts[i - 1];
    for (size_t i = 0; i < bare->count; i++)
        for (uint32_t k = 0; k < 3; k++)
            members[starts[places[bare->items[i] + k] + 1]++] = 4 * bare->items[i] + k;
    return true;
}

static bool make_normals(smoother *s, const index_list *bare)
{
    draft *d = s->d;
    if (!gather_members(s, bare))
        return io_fail_memory(d->error);
    const size_t added = s->place_count + 3 * bare->count;
    if (!draft_reserve(d, &d->normals, added) || !draft_pad(d, NORMAL, draft_corner_count(d)))
        return false;
    s->shared = d->normals.count;
    s->own = s->shared + s->place_count;
    d->normals.count += added;
    rst_parallel_for(d->context, (uint32_t)(s->place_count / PLACES_PER_TASK + 1), smooth_places,
                     s);
    return true;
}

bool complete_normals(draft *d, const float3 *points, size_t point_count)
{
    d->normals_all_made = d->corners[NORMAL].count == 0;
    normalize_pool(d);
    index_list bare = {0};
    smoother s = {.d = d, .points = points, .place_count = point_count};
    const bool ok =
        find_bare_triangles(d, points, &bare) && (bare.count == 0 || make_normals(&s, &bare));
    free(bare.items);
    free(s.starts);
    free(s.members);
    return ok;
}
