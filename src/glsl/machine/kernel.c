/* The interpreter as a pair of kernels and a `prepare` step. */
#include "src/glsl/machine/machine.h"

/* Trips of a batch before they are counted lane by lane: well above what real shaders need, and a
 * small part of the default limit, since the work so far is thrown away. */
enum { PATIENCE = 1 << 17, COUNTER_ROWS = 2 };

/* The scratch holds registers, memory rows, trip counters, waiting sets and scalars, in order. */
static size_t row_words(const stage_code *stage)
{
    return (size_t)ROW_WORDS * (stage->rows + stage->memory_rows + COUNTER_ROWS);
}

size_t rst_glsl_scratch_size(const stage_code *stage)
{
    return sizeof(float) * (row_words(stage) + stage->scalars) + sizeof(lane_set) * stage->frames;
}

static void bind_target(machine *m, uint32_t which, float *words)
{
    m->sources[which] = m->targets[which] = words;
}

static void bind_batch(machine *m, const rst_batch *batch, const stage_code *stage)
{
    m->batch = batch;
    m->program = batch->user;
    m->stage = stage;
    float *scratch = batch->scratch;
    m->waiting = (lane_set *)(scratch + row_words(stage));
    bind_target(m, BANK_ROWS, scratch);
    bind_target(m, BANK_MEMORY, scratch + (size_t)ROW_WORDS * stage->rows);
    bind_target(m, BANK_SCALARS, (float *)(m->waiting + stage->frames));
    m->sources[BANK_UNIFORMS] = batch->uniforms;
    m->sources[BANK_CONSTANTS] = m->program->constants;
    for (uint32_t i = 0; i < stage->inputs; i++)
        m->sources[BANK_IN + i] = batch->in[i];
    for (uint32_t i = 0; batch->out && i < stage->outputs; i++)
        bind_target(m, BANK_OUT + i, batch->out[i]);
}

static void run(machine *m, const instruction *i)
{
    do
        i = i->run(m, i);
    while (i);
}

static void run_from_start(machine *m)
{
    memset(m->waiting, 0, sizeof(lane_set) * m->stage->frames);
    m->discarded = (lane_set){{0}};
    m->swap_count = 0;
    activate(m, lanes_below(m->batch->count));
    run(m, m->stage->code);
}

static void run_batch(machine *m)
{
    m->patience = smaller(m->program->max_iterations, PATIENCE);
    m->lane_trips = NULL;
    run_from_start(m);
    if (m->patience >= 0)
        return;
    m->lane_trips = (uint32_t *)m->waiting - (size_t)COUNTER_ROWS * ROW_WORDS;
    m->lane_heavy_trips = m->lane_trips + ROW_WORDS;
    memset(m->lane_trips, 0, sizeof(uint32_t) * COUNTER_ROWS * ROW_WORDS);
    run_from_start(m);
}

void rst_glsl_vertex_kernel(const rst_batch *batch)
{
    const program_code *program = batch->user;
    machine m;
    bind_batch(&m, batch, &program->vertex);
    for (uint32_t i = 0; i < 4; i++)
        bind_target(&m, BANK_POSITION + i, batch->position[i]);
    bind_target(&m, BANK_POINT_SIZE, batch->point_size);
    m.sources[BANK_VERTEX_ID] = (const float *)batch->vertex_id;
    m.sources[BANK_INSTANCE_ID] = (const float *)batch->instance_id;
    run_batch(&m);
}

static void write_discards(const machine *m, uint32_t *discard)
{
    const uint32_t padded = (m->batch->count + GROUP_LANES - 1) & -(uint32_t)GROUP_LANES;
    for (uint32_t group = 0; group < padded; group += GROUP_LANES) {
        static const uint32_t lane_bits[GROUP_LANES] = {
            1 << 0, 1 << 1, 1 << 2,  1 << 3,  1 << 4,  1 << 5,  1 << 6,  1 << 7,
            1 << 8, 1 << 9, 1 << 10, 1 << 11, 1 << 12, 1 << 13, 1 << 14, 1 << 15};
        const uint32_t bits = (uint32_t)(m->discarded.half[group / 64] >> group % 64);
        for (size_t k = 0; k < GROUP_LANES; k++)
            discard[group + k] = bits & lane_bits[k];
    }
}

void rst_glsl_fragment_kernel(const rst_batch *batch)
{
    const program_code *program = batch->user;
    machine m;
    bind_batch(&m, batch, &program->fragment);
    for (uint32_t i = 0; i < 4; i++)
        m.sources[BANK_FRAG_COORD + i] = batch->frag_coord[i];
    for (uint32_t i = 0; i < 2; i++)
        m.sources[BANK_POINT_COORD + i] = batch->point_coord[i];
    m.sources[BANK_FRONT_FACING] = (const float *)batch->front_facing;
    bind_target(&m, BANK_DEPTH, batch->depth);
    run_batch(&m);
    if (program->fragment.flags & RST_PROGRAM_DISCARD)
        write_discards(&m, batch->discard);
}

void rst_glsl_prepare(void *user, const void *uniforms, void *prepared)
{
    machine m;
    m.program = user;
    memcpy(prepared, uniforms, m.program->uniform_size);
    bind_target(&m, BANK_UNIFORMS, prepared);
    m.sources[BANK_CONSTANTS] = m.program->constants;
    run(&m, m.program->prepare.code);
}
