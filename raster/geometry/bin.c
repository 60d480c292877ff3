/* Culling, one primitive a lane, and then binning of the survivors, one by one. */
#include "raster/geometry/project.h"
#include "raster/pipeline.h"
#include "raster/shape.h"

enum { CULL_SIZE = 64 }; /* a bit for each in one word */

typedef struct culled {
    ALIGNED uint32_t records[3][CULL_SIZE]; /* the input: each corner's vertex */
    bin_entry entries[CULL_SIZE];
    uint32_t tiles[CULL_SIZE]; /* a byte each, from the lowest: left, bottom, right, top */
    uint64_t visible, needs_clipping;
} culled;

SIMD_INLINE vi32 tiles_of(vbox pixels)
{
    const vi32 low = vi_or(pixels.left, vi_shl(vi_shr(pixels.bottom, TILE_BITS), 8 + TILE_BITS));
    const vi32 high = vi_or(pixels.right, vi_shl(vi_shr(pixels.top, TILE_BITS), 8 + TILE_BITS));
    return vi_or(vi_shr(low, TILE_BITS), vi_shl(vi_shr(high, TILE_BITS), 16));
}

/* Drops triangles without area or that face the wrong way, and turns the rest anticlockwise. */
SIMD_INLINE vmask orient(const draw *d, const vi32x2 at[3], vf32x4 *entry)
{
    const vf32 area = cross(difference(at[1], at[0]), difference(at[2], at[0]));
    const vmask clockwise = vf_lt(area, vf_zero());
    const vmask anticlockwise = vf_gt(area, vf_zero());
    const vmask front = d->clockwise ? clockwise : anticlockwise;
    const vmask back = d->clockwise ? anticlockwise : clockwise;
    *entry = (vf32x4){
        entry->x, vf_select(clockwise, entry->z, entry->y),
        vf_select(clockwise, entry->y, entry->z),
        vi_as_float(vi_or(vf_as_int(entry->w), vi_and(vi_from_mask(back), vi_splat(TAG_BACK))))};
    if (d->cull == RST_CULL_NONE)
        return vm_or(front, back);
    return d->cull == RST_CULL_BACK ? front : back;
}

/* Of the primitives with a corner outside, those that are not wholly beyond one plane. */
SIMD_INLINE vmask crosses_a_plane(const vi32x2 at[3], vmask any_outside)
{
    const vi32 last_x = vi_max(vi_max(at[0].x, at[1].x), at[2].x);
    const vi32 shared_planes = vi_and(vi_and(at[0].y, at[1].y), at[2].y);
    const vmask beyond =
        vm_and_not(vi_eq(last_x, vi_splat(OUTSIDE)), vi_eq(shared_planes, vi_zero()));
    return vm_and_not(any_outside, beyond);
}

SIMD_INLINE void cull_as(primitive_kind kind, const worker *w, culled *c, uint32_t count)
{
    const draw *d = w->piece.draw;
    const uint32_t *words = w->bins.memory->words;
    const uint32_t samples = w->context->pass.target->samples;
    const pixel_box bounds = d->bounds;
    uint64_t visible = 0;
    uint64_t needs_clipping = 0;
    for (uint32_t i = 0; i < count; i += LANES) {
        vi32x2 at[3];
        at[0] = vi_gather2(words, c->records[0] + i);
        at[1] = kind == POINT ? at[0] : vi_gather2(words, c->records[1] + i);
        at[2] = kind == TRIANGLE ? vi_gather2(words, c->records[2] + i) : at[1];
        const vi32 half_size =
            kind == POINT ? point_half_size(d, words, c->records[0] + i) : vi_zero();
        const vbox pixels = pixels_of(outline(kind, at, half_size), samples, bounds);
        const vmask outside = vi_eq(vi_min(vi_min(at[0].x, at[1].x), at[2].x), vi_splat(OUTSIDE));
        vmask keep = vm_not(vm_or(outside, holds_nothing(pixels)));

        vf32x4 entry = {
            vi_as_float(vi_load(c->records[0] + i)), vi_as_float(vi_load(c->records[1] + i)),
            vi_as_float(vi_load(c->records[2] + i)), vi_as_float(vi_splat_bits(w->piece.tag))};
        if (kind == TRIANGLE)
            keep = vm_and(keep, orient(d, at, &entry));
        if (kind == LINE)
            keep = vm_and_not(keep, vm_and(vi_eq(at[0].x, at[1].x), vi_eq(at[0].y, at[1].y)));
        if (vm_any(outside))
            needs_clipping |= (uint64_t)vm_bits(crosses_a_plane(at, outside)) << i;
        visible |= (uint64_t)vm_bits(keep) << i;
        vf_store4(&c->entries[i], ENTRY_WORDS, entry);
        vi_store(c->tiles + i, tiles_of(pixels));
    }
    const uint64_t in_use = count < CULL_SIZE ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
    c->visible = visible & in_use;
    c->needs_clipping = needs_clipping & in_use;
}

static void cull(const worker *w, culled *c, uint32_t count)
{
    switch (w->piece.draw->kind) {
    case POINT: cull_as(POINT, w, c, count); break;
    case LINE: cull_as(LINE, w, c, count); break;
    case TRIANGLE: cull_as(TRIANGLE, w, c, count); break;
    }
}

/* Whether no edge has the whole tile outside. A line is a triangle folded flat here, which is
 * why the tile is taken two pixels larger, and a point passes always. */
static bool may_touch(const uint32_t *words, const bin_entry *entry, uint32_t column, uint32_t row)
{
    const int64_t reach = (TILE_SIZE / 2 + 2) * SUBPIXELS;
    const int64_t x = (column * TILE_SIZE + TILE_SIZE / 2) * SUBPIXELS;
    const int64_t y = (row * TILE_SIZE + TILE_SIZE / 2) * SUBPIXELS;
    bool touches = true;
    for (int i = 0; i < 3; i++) {
        const int32_t *from = (const int32_t *)words + entry->corners[i];
        const int32_t *to = (const int32_t *)words + entry->corners[(i + 1) % 3];
        const int64_t a = from[VERTEX_Y] - to[VERTEX_Y];
        const int64_t b = to[VERTEX_X] - from[VERTEX_X];
        const int64_t at_center = a * (x - from[VERTEX_X]) + b * (y - from[VERTEX_Y]);
        touches &= at_center + (__builtin_llabs(a) + __builtin_llabs(b)) * reach >= 0;
    }
    return touches;
}

static void append_to_several(bin_writer *bins, uint32_t tiles_across, const bin_entry *entry,
                              uint32_t tiles)
{
    const uint32_t left = tiles & 0xff;
    const uint32_t bottom = tiles >> 8 & 0xff;
    const uint32_t right = tiles >> 16 & 0xff;
    const uint32_t top = tiles >> 24;
    if (right - left + top - bottom == 1) {
        bin_append(bins, bottom * tiles_across + left, entry);
        bin_append(bins, top * tiles_across + right, entry);
        return;
    }
    const bool worth_testing = (right - left) * (top - bottom) > 1;
    for (uint32_t row = bottom; row <= top; row++)
        for (uint32_t column = left; column <= right; column++)
            if (!worth_testing || may_touch(bins->memory->words, entry, column, row))
                bin_append(bins, row * tiles_across + column, entry);
}

static void append(worker *w, const culled *c, uint64_t which)
{
    const uint32_t tiles_across = w->context->pass.target->tiles_across;
    uint32_t appended = 0;
    for (; which; which &= which - 1, appended++) {
        const int i = __builtin_ctzll(which);
        const uint32_t tiles = c->tiles[i];
        const bool in_one_tile = tiles >> 16 == (tiles & 0xffff);
        if (in_one_tile)
            bin_append(&w->bins, (tiles >> 24) * tiles_across + (tiles & 0xff), &c->entries[i]);
        else
            append_to_several(&w->bins, tiles_across, &c->entries[i], tiles);
    }
    w->stats.primitives_binned += appended;
}

static void clip_and_append(worker *w, uint32_t primitive)
{
    const piece *p = &w->piece;
    const uint32_t corners[3] = {p->corners[0][primitive], p->corners[1][primitive],
                                 p->corners[2][primitive]};
    uint32_t first;
    const uint32_t vertex_count = rst_clip(w, corners, &first);
    if (vertex_count == 0)
        return;

    culled fan;
    const uint32_t last = vertex_count - 1;
    for (uint32_t i = 0; i < PADDING; i++) {
        fan.records[0][i] = first;
        fan.records[1][i] = first + min_u32(i + 1, last) * p->draw->vertex_words;
        fan.records[2][i] = first + min_u32(i + 2, last) * p->draw->vertex_words;
    }
    cull(w, &fan, p->draw->kind == TRIANGLE ? vertex_count - 2 : 1);
    append(w, &fan, fan.visible);
}

/* Spare lanes hold stale numbers, which are clamped to stay within the piece's records. */
static void find_records(const piece *p, uint32_t first, uint32_t count, culled *c)
{
    const vi32 base = vi_splat_bits(p->shaded.records);
    const vi32 words = vi_splat_bits(p->draw->vertex_words);
    const vi32 last = vi_splat_bits(p->shaded.count - 1);
    for (uint32_t i = 0; i < count; i += LANES) {
        for (int corner = 0; corner < 3; corner++) {
            const vi32 number = vi_clamp(vi_load(p->corners[corner] + first + i), vi_zero(), last);
            vi_store(c->records[corner] + i, vi_add(base, vi_mul(number, words)));
        }
    }
}

void rst_bin_primitives(worker *w, uint32_t instance_count)
{
    const piece *p = &w->piece;
    const uint32_t total = p->primitive_count * instance_count;
    for (uint32_t first = 0; first < total && !w->bins.full; first += CULL_SIZE) {
        const uint32_t count = min_u32(total - first, CULL_SIZE);
        culled c;
        find_records(p, first, count, &c);
        cull(w, &c, count);
        /* Clipped pieces keep their primitive's place in the order. */
        for (; c.needs_clipping; c.needs_clipping &= c.needs_clipping - 1) {
            const uint32_t i = (uint32_t)__builtin_ctzll(c.needs_clipping);
            const uint64_t earlier = (UINT64_C(1) << i) - 1;
            append(w, &c, c.visible & earlier);
            c.visible &= ~earlier;
            clip_and_append(w, first + i);
        }
        append(w, &c, c.visible);
    }
    w->stats.primitives += total;
}
