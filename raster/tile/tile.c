/* One tile job: every primitive that touches 64x64 pixels, drawn while they stay in the cache. */
#include "raster/pipeline.h"

static bin_reader open_bins(const rst_context *context, uint32_t tile_index, bin_cursor *cursors)
{
    const pass *p = &context->pass;
    bin_reader reader = {
        .words = p->memory.words, .tag_limit = make_tag(p->complete_jobs, 0), .cursors = cursors};
    for (uint32_t i = 0; i < context->desc.threads; i++)
        rst_bin_reader_add(&reader, &context->workers[i].bins.bins[tile_index]);
    return reader;
}

/* Whether the target holds already all that this tile would write if it drew nothing. */
static bool is_up_to_date(const pass *p)
{
    const tile_policy *policy = &p->policy;
    const bool has_samples = !is_multisampled(p->target) || policy->keep_samples;
    const bool has_depth = policy->keep_depth || !policy->has_depth;
    return policy->keep_color && (!policy->retain || (has_samples && has_depth));
}

static void begin_tile(tile *t, const pass *p, uint32_t tile_index, bool empty)
{
    t->index = tile_index;
    t->x = (int32_t)(tile_index % p->target->tiles_across * TILE_SIZE);
    t->y = (int32_t)(tile_index / p->target->tiles_across * TILE_SIZE);
    /* A tile that is only cleared has nothing to resolve. */
    t->samples = empty && !p->policy.retain ? 1 : p->target->samples;
    t->format = p->target->pixels.format;
    t->next_id = FIRST_ID;
    t->waiting_count = 0;
    t->occlusion.usable = false;
    t->occlusion.unmeasured_hits = 0;
    rst_load_tile(t, p);
}

/* Shades all that waits, on either path, after which the ids are free again. */
static void catch_up(worker *w)
{
    tile *t = &w->tile;
    if (t->next_id == FIRST_ID)
        return;
    if (t->waiting_count > 0) {
        rst_lap(w, RST_STAGE_RASTER);
        rst_shade_visible(w);
    }
    rst_shade_batch(w);
    rst_lap(w, RST_STAGE_SHADE);
    t->next_id = FIRST_ID;
}

/* Makes the entries that were read ahead the current group, and gives each its id. */
static void begin_group(worker *w, group *g)
{
    tile *t = &w->tile;
    g->draw = w->context->pass.draws[tag_draw(g->next_entries[0].tag)];
    g->count = g->next_count;
    const bool changes_path = g->draw->ordered == (t->waiting_count > 0);
    if (changes_path || t->next_id + g->count > MAX_IDS)
        catch_up(w);
    g->first_id = t->next_id;
    t->next_id += g->count;
    if (!g->draw->ordered)
        rst_add_waiting(t, g);
    rst_take_entries(t, g);
}

static void draw_group(worker *w, group *g)
{
    tile *t = &w->tile;
    rst_set_up(t, g, w->context->pass.memory.words);
    for (uint32_t next = 0; next < g->count;) {
        next = rst_cover(t, g, next, &w->coverage);
        if (g->draw->ordered)
            rst_shade_in_order(w, g, &w->coverage);
        else if (!rst_shade_if_alone(w, g, &w->coverage))
            rst_test_visibility(t, g, &w->coverage);
        if (g->draw->depth_write && t->samples > 1)
            rst_note_depth_writes(t, g->draw, w->coverage.count);
    }
}

void rst_draw_tile(worker *w, uint32_t tile_index)
{
    const pass *p = &w->context->pass;
    bin_cursor cursors[RST_MAX_THREADS];
    bin_reader reader = open_bins(w->context, tile_index, cursors);
    if (reader.cursor_count == 0 && is_up_to_date(p))
        return;

    rst_start_timing(w);
    begin_tile(&w->tile, p, tile_index, reader.cursor_count == 0);
    rst_lap(w, RST_STAGE_OUTPUT);
    group *g = &w->group;
    g->next_count = rst_bin_read(&reader, g->next_entries, GROUP_SIZE);
    while (g->next_count > 0 && !has_kernel_failed(w->context)) {
        begin_group(w, g);
        g->next_count = rst_bin_read(&reader, g->next_entries, GROUP_SIZE);
        draw_group(w, g);
    }
    catch_up(w);
    rst_store_tile(&w->tile, p, w->context->srgb_to_linear);
    rst_lap(w, RST_STAGE_OUTPUT);
}
