#include "effects/bend/meadow.h"

#include "effects/outdoors/copies.h"
#include "effects/outdoors/noise.h"
#include "simd/maths64.h"

/* An item's random numbers, as k of U(i, k). */
enum { JITTER_X, JITTER_Y, SCATTER_X, SCATTER_Y, TILT_X, TILT_Y, YAW, SIZE, HUE };

enum { ITEMS_PER_TASK = 4096, VALLEY_WIDTH = 260 };

typedef struct item {
    float root[3], rest[3], scale, jitter[2];
    uint8_t tint[4];
} item;

/* ---- Planting ---- */

/* Models keep their spacing. More grass makes the meadow both wider and thicker. */
double rst_meadow_radius(crop kind, uint32_t count)
{
    return kind == CROP_MODELS ? 0.27 * rst_sqrt(count) : rst_sqrt(rst_sqrt(count));
}

static double signed_random(const planting *plan, uint32_t i, uint32_t k)
{
    return 2 * random_unit(plan->seed, i, k) - 1;
}

/* Items follow a spiral one step apart, so that neighbours in memory are neighbours on screen, and
 * are then shaken off it. Grass is drawn in towards the middle, where the camera looks. */
static vec3 root_of(const planting *plan, uint32_t i)
{
    const double turns = rst_sqrt((i + 0.5) / RST_PI), rim = rst_sqrt(plan->count / RST_PI) + 0.5;
    const double shake = plan->kind == CROP_MODELS ? 0.2 : 0.7;
    const vec3 spot = {
        (turns * rst_cos(TURN * turns) + shake * signed_random(plan, i, SCATTER_X)) / rim,
        (turns * rst_sin(TURN * turns) + shake * signed_random(plan, i, SCATTER_Y)) / rim, 0};
    const double square = vec3_dot(spot, spot);
    return vec3_scale(spot,
                      plan->radius * (plan->kind == CROP_MODELS ? 1 : 0.7 + 0.3 * square * square));
}

/* Patches of lush and of dry grass, from 0 to 1. */
static double dryness(vec3 at)
{
    return real_clamp(0.45 + 1.7 * noise_fractal(0.4 * at.x, 0.4 * at.y, 2), 0, 1);
}

static vec3 grass_color(double dry)
{
    return vec3_mix((vec3){0.3, 0.64, 0.22}, (vec3){0.76, 0.86, 0.3}, dry);
}

static vec3 tint_of(const planting *plan, uint32_t i, vec3 root)
{
    static const vec3 petals[] = {{1, 1, 0.96}, {1, 1, 0.96}, {1, 0.86, 0.2}, {0.72, 0.62, 1}};
    const double hue = random_unit(plan->seed, i, HUE);
    switch (plan->kind) {
    case CROP_GRASS: return grass_color(real_mix(dryness(root), hue, 0.4));
    case CROP_FLOWERS: return petals[(int)(hue * 4)];
    case CROP_MODELS: break;
    }
    return (vec3){1, 1, 1};
}

static item grow(const planting *plan, uint32_t i)
{
    const vec3 root = root_of(plan, i);
    const double variety = plan->kind == CROP_GRASS ? 0.3 : 0.15;
    item plant = {.rest = {(float)(plan->tilt * signed_random(plan, i, TILT_X)),
                           (float)(plan->tilt * signed_random(plan, i, TILT_Y)),
                           (float)(RST_PI * signed_random(plan, i, YAW))},
                  .scale = (float)(1 + variety * signed_random(plan, i, SIZE)),
                  .jitter = {(float)signed_random(plan, i, JITTER_X),
                             (float)signed_random(plan, i, JITTER_Y)}};
    vec3_store(plant.root, root);
    color_store(plant.tint, tint_of(plan, i, root));
    return plant;
}

typedef struct sowing {
    const planting *plan;
    item *items;
} sowing;

static void sow(void *user, uint32_t index, uint32_t thread)
{
    (void)thread;
    const sowing *job = user;
    const uint32_t first = index * ITEMS_PER_TASK;
    for (uint32_t i = first; i < first + ITEMS_PER_TASK && i < job->plan->count; i++)
        job->items[i] = grow(job->plan, i);
}

static void describe_items(bed *plants, const item *items, uint32_t count, scene_mesh *mesh)
{
    rst_attribute *attributes = plants->attributes;
    attributes[0] = FLOAT_ATTRIBUTE("root", 3, items, root);
    attributes[1] = FLOAT_ATTRIBUTE("rest", 3, items, rest);
    attributes[2] = FLOAT_ATTRIBUTE("scale", 1, items, scale);
    attributes[3] = FLOAT_ATTRIBUTE("jitter", 2, items, jitter);
    attributes[4] = COLOR_ATTRIBUTE("tint", items, tint);
    describe_instances(mesh, count, attributes, COUNT_OF(plants->attributes));
}

rst_status rst_bed_plant(bed *plants, rst_context *context, const planting *plan, scene_mesh *mesh)
{
    RETURN_ON_ERROR(rst_array_reserve(context, &plants->items, plan->count, sizeof(item)));
    sowing job = {plan, plants->items.items};
    rst_parallel_for(context, plan->count / ITEMS_PER_TASK + 1, sow, &job);
    describe_items(plants, job.items, plan->count, mesh);
    return RST_OK;
}

void rst_bed_plant_one(bed *plants, scene_mesh *mesh)
{
    static const item upright = {.scale = 1, .tint = {255, 255, 255, 255}};
    describe_items(plants, &upright, 1, mesh);
}

void rst_bed_release(bed *plants, rst_context *context)
{
    rst_array_release(context, &plants->items);
}

/* ---- The ground ---- */

/* The meadow is a hilltop, so its rim is a skyline against the hazy fields of the valley. Their
 * far side just covers the foot of the backdrop. */
static double ground_height(double flat_radius, double x, double y)
{
    const double beyond = rst_sqrt(x * x + y * y) - flat_radius;
    const double rolling = 30 * noise_fractal(0.022 * x + 3, 0.03 * y, 2) - 16;
    return real_mix(real_smooth_step(0, 40, beyond) * rolling, -16,
                    real_smooth_step(120, VALLEY_WIDTH, beyond));
}

/* Rings, which crowd in the middle to catch the ball's shadow. Under thick grass the ground is
 * dark. */
static prop_point ground_point(const void *user, double s, double t)
{
    const planting *plan = user;
    const double flat = real_max(plan->radius, FLAT_RADIUS), out = 1 - t, square = out * out;
    const double radius = 16 * out + (flat + VALLEY_WIDTH) * square * square * out;
    const double x = radius * rst_cos(TURN * s), y = radius * rst_sin(TURN * s);
    const double z = ground_height(flat, x, y);
    const vec3 normal = {z - ground_height(flat, x + 1, y), z - ground_height(flat, x, y + 1), 0.4};
    const double thickness =
        plan->kind == CROP_GRASS ? real_min(rst_sqrt(plan->count) / 150, 1) : 0;
    const double open = 1 - thickness * (1 - real_smooth_step(0.45, 1.2, radius / plan->radius));
    const vec3 grass = grass_color(dryness(vec3_scale((vec3){x, y, 0}, radius < flat ? 1 : 0.15)));
    return (prop_point){{x, y, z}, normal, vec3_scale(grass, real_mix(0.24, 0.7, open)), 0, 0};
}

void rst_add_ground(prop *shape, const planting *plan)
{
    rst_prop_add_surface(shape, 160, 56, ground_point, plan);
}
