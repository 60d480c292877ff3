#include "effects/demolition/wall.h"

#include "effects/demolition/props.h"
#include "effects/outdoors/copies.h"

typedef struct body {
    float center[3], velocity[3], spin[3], gravity;
    uint8_t tint[4];
} body;

static const body at_rest = {.tint = {255, 255, 255, 255}};

static void describe_bodies(const body *bodies, uint32_t count,
                            rst_attribute attributes[BODY_ATTRIBUTES], scene_mesh *mesh)
{
    attributes[0] = FLOAT_ATTRIBUTE("center", 3, bodies, center);
    attributes[1] = FLOAT_ATTRIBUTE("velocity", 3, bodies, velocity);
    attributes[2] = FLOAT_ATTRIBUTE("spin", 3, bodies, spin);
    attributes[3] = FLOAT_ATTRIBUTE("gravity", 1, bodies, gravity);
    attributes[4] = COLOR_ATTRIBUTE("tint", bodies, tint);
    describe_instances(mesh, count, attributes, BODY_ATTRIBUTES);
}

static uint32_t count_bricks(const wall *self) { return self->plan.columns * self->plan.rows; }

/* Row by row from the water, in a running bond. */
static vec3 brick_center(uint32_t index, uint32_t columns)
{
    const uint32_t row = index / columns, column = index % columns;
    return (vec3){0.5 * (column - 0.5 * columns + 0.25 + 0.5 * (row % 2)), 0.125 + 0.25 * row, 0};
}

static void launch_brick(const wall_plan *plan, uint32_t index, body *brick, splash *entry)
{
    const flight path = rst_flight_launch(&plan->cone, brick_center(index, plan->columns));
    *brick = at_rest;
    vec3_store(brick->center, path.start);
    vec3_store(brick->velocity, path.velocity);
    vec3_store(brick->spin, path.spin);
    brick->gravity = path.launched ? (float)GRAVITY : 0;
    if (plan->clay)
        color_store(brick->tint, rst_brick_tint(plan->seed, index));
    *entry = rst_flight_splash(&path);
}

rst_status rst_wall_launch(wall *self, rst_context *context, const wall_plan *plan,
                           scene_mesh *bricks, scene_mesh *still)
{
    self->plan = *plan;
    const uint32_t count = count_bricks(self), most_droplets = count * DROPLETS_PER_SPLASH;
    RETURN_ON_ERROR(rst_array_reserve(context, &self->bricks, count, sizeof(body)));
    RETURN_ON_ERROR(rst_array_reserve(context, &self->splashes, count, sizeof(splash)));
    RETURN_ON_ERROR(rst_array_reserve(context, &self->droplets, most_droplets, sizeof(body)));
    body *bodies = self->bricks.items;
    splash *splashes = self->splashes.items;
    for (uint32_t i = 0; i < count; i++)
        launch_brick(plan, i, &bodies[i], &splashes[i]);
    describe_bodies(bodies, count, self->brick_attributes, bricks);
    describe_bodies(&at_rest, 1, self->still_attributes, still);
    return RST_OK;
}

/* Returns how many of one splash's droplets are in the air. */
static uint32_t throw_droplets(const wall *self, uint32_t brick, double time, body *droplets)
{
    const splash *entry = (const splash *)self->splashes.items + brick;
    const double age = time - entry->time;
    if (age <= 0 || age >= entry->speed / GRAVITY) /* no droplet outlives this */
        return 0;
    uint32_t aloft = 0;
    for (uint32_t i = 0; i < DROPLETS_PER_SPLASH; i++) {
        const flight path = rst_splash_droplet(entry, self->plan.seed, brick, i);
        if (age >= 2 * path.velocity.y / GRAVITY)
            continue;
        droplets[aloft] = at_rest;
        vec3_store(droplets[aloft++].center, rst_flight_position(&path, age));
    }
    return aloft;
}

void rst_wall_throw_spray(wall *self, double time, scene_mesh *droplets)
{
    body *bodies = self->droplets.items;
    uint32_t aloft = 0;
    for (uint32_t i = 0; i < count_bricks(self); i++)
        aloft += throw_droplets(self, i, time, bodies + aloft);
    describe_bodies(bodies, aloft, self->droplet_attributes, droplets);
}

void rst_wall_spread_foam(const wall *self, double time, prop *foam)
{
    const splash *splashes = self->splashes.items;
    const uint32_t count = count_bricks(self);
    rst_prop_reserve(foam, count * FOAM_VERTICES, count * FOAM_TRIANGLES);
    for (uint32_t i = 0; i < count; i++)
        rst_add_foam(foam, &splashes[i], time);
}

void rst_wall_release(wall *self, rst_context *context)
{
    rst_array_release(context, &self->bricks);
    rst_array_release(context, &self->splashes);
    rst_array_release(context, &self->droplets);
}
