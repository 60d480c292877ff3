/* STL, binary and text. The stored normals are ignored, since many files have zeros there. */
#include "src/model/read/readers.h"
#include "src/model/read/scan.h"
#include "src/model/weld.h"

/* ---- Binary: a header, a count, then a normal, three corners and a colour for each facet ---- */

enum { HEADER_SIZE = 80, FIRST_FACET = 84, FACET_SIZE = 50, CORNERS_AT = 12, COLOR_AT = 48 };

static uint32_t declared_facets(span file)
{
    uint32_t count;
    memcpy(&count, file.at + HEADER_SIZE, sizeof count);
    return count;
}

static uint64_t declared_size(span file)
{
    return FIRST_FACET + (uint64_t)FACET_SIZE * declared_facets(file);
}

static uint8_t widen_5_bits(uint32_t bits) { return (uint8_t)((bits & 31) * 255 / 31); }

/* A facet whose top bit is clear has its own colour, in five bits a channel. */
static color8 facet_color(span file, size_t facet, color8 of_part)
{
    uint16_t bits;
    memcpy(&bits, file.at + FIRST_FACET + facet * FACET_SIZE + COLOR_AT, sizeof bits);
    if (bits >> 15 || bits == 0)
        return of_part;
    return (color8){widen_5_bits(bits), widen_5_bits(bits >> 5), widen_5_bits(bits >> 10), 255};
}

/* Materialise's convention: the header has "COLOR=" and then the whole part's colour as RGBA.
 * Without that mark, the facets' colour bytes are too often junk. */
static bool read_colors(draft *d, span file)
{
    const uint8_t *mark = memmem(file.at, HEADER_SIZE - sizeof(color8), "COLOR=", strlen("COLOR="));
    if (!mark)
        return true;
    const uint8_t *rgb = mark + strlen("COLOR=");
    const color8 of_part = {rgb[0], rgb[1], rgb[2], 255};
    const size_t count = draft_corner_count(d);
    if (!draft_pad(d, COLOR8, count))
        return false;
    d->runs.items[0].colored = true;
    for (size_t i = 0; i < count; i++)
        if (!draft_add_color(d, facet_color(file, i / 3, of_part), &d->corners[COLOR8].items[i]))
            return false;
    return true;
}

/* The corners are welded straight from the file, so that only distinct points are ever stored. */
static bool read_facets(draft *d, span file, size_t count)
{
    const point_source corners = {file.at + FIRST_FACET + CORNERS_AT, FACET_SIZE, 3 * count};
    const draft_run all = {.material = MODEL_NONE, .primitive = MODEL_TRIANGLES};
    point_list distinct = {0};
    const bool ok = list_reserve(&d->corners[POSITION], corners.count) &&
                    weld(d->context, corners, d->corners[POSITION].items, &distinct) &&
                    list_reserve(&d->positions, distinct.count) && list_add(&d->runs, all);
    if (ok) {
        d->corners[POSITION].count = corners.count;
        for (size_t i = 0; i < distinct.count; i++)
            d->positions.items[d->positions.count++] = widen(distinct.items[i]);
        d->welded = true;
    }
    free(distinct.items);
    return ok || io_fail_memory(d->error);
}

static bool read_binary(draft *d, span file)
{
    const size_t size = span_size(file);
    if (size < FIRST_FACET)
        return draft_fail(d, "it is not a text STL, and too short for a binary one");
    const uint32_t count = declared_facets(file);
    const size_t room = (size - FIRST_FACET) / FACET_SIZE;
    if (count > room) {
        draft_fail(d, "it is cut short or not an STL: it claims %u triangles and holds %zu", count,
                   room);
        return draft_name_limit(d, count);
    }
    if (count == 0 && room > 0)
        return draft_fail(d, "it claims no triangles, but has room for %zu", room);
    if (count < room)
        draft_warn(d, "it claims %u triangles, so the last %zu bytes are ignored", count,
                   size - (size_t)declared_size(file));
    return draft_check_size(d, count) && read_facets(d, file, count) && read_colors(d, file);
}

/* ---- Text ---- */

typedef struct stl_parser {
    draft *d;
    span file, rest;
    LIST(corner) loop;
} stl_parser;

/* Passes over comments, which the format lacks but people write. */
static span next_word(stl_parser *p)
{
    while (has_more(&p->rest) && *p->rest.at == '#')
        while (p->rest.at < p->rest.end && *p->rest.at != '\n' && *p->rest.at != '\r')
            p->rest.at++;
    return take_word(&p->rest);
}

static bool complain(stl_parser *p, span found, const char *expected)
{
    if (!has_more(&p->rest))
        return draft_fail(p->d, "it is cut short: it ends where %s should be", expected);
    text_lines before = {.rest = {p->file.at, found.end}};
    for (span line; take_line(&before, &line);)
        continue;
    return draft_fail(p->d, "line %zu: expected %s, found '%.*s'", before.number, expected,
                      QUOTED(found));
}

static bool parse_vertex(stl_parser *p)
{
    double xyz[3];
    if (take_numbers(&p->rest, xyz, 3) < 3)
        return complain(p, take_word(&p->rest), "a coordinate");
    return draft_add(p->d, &p->loop, corner_at((uint32_t)p->d->positions.count)) &&
           draft_add(p->d, &p->d->positions, (vec3){xyz[0], xyz[1], xyz[2]});
}

/* facet = "facet" { any other word | "vertex" x y z } "endfacet" */
static bool parse_facet(stl_parser *p)
{
    p->loop.count = 0;
    span word;
    while (!word_is(word = next_word(p), "endfacet")) {
        if (word.at == word.end || word_is(word, "facet") || word_is(word, "endsolid"))
            return complain(p, word, "'endfacet'");
        if (word_is(word, "vertex") && !parse_vertex(p))
            return false;
    }
    if (p->loop.count < 3)
        return complain(p, word, "a facet's third vertex");
    return draft_add_face(p->d, MODEL_NONE, p->loop.items, p->loop.count);
}

/* The word may also be part of a solid's name. */
static bool starts_facet(span word, span rest)
{
    return word_is(word, "facet") &&
           (take_keyword(&rest, "normal") || take_keyword(&rest, "outer"));
}

/* file = { "solid" name { facet } "endsolid" name } */
static bool parse_solids(stl_parser *p)
{
    bool open = false;
    for (span word = next_word(p); word.at < word.end; word = next_word(p)) {
        if (starts_facet(word, p->rest)) {
            open = true;
            if (!parse_facet(p))
                return false;
        } else if (word_is(word, "endsolid") ||
                   (word_is(word, "end") && take_keyword(&p->rest, "solid"))) {
            open = false;
        } else if (word_is(word, "endfacet")) {
            return complain(p, word, "'facet'");
        }
    }
    return !open || complain(p, p->rest, "'endsolid'");
}

/* Many binary headers start with "solid" too, but the count and floats after them are no text. */
static bool is_text_stl(span file)
{
    for (const char *c = file.at; c < file.end && c < file.at + FIRST_FACET + FACET_SIZE; c++)
        if ((unsigned char)*c < '\t')
            return false;
    return word_starts_with(next_word(&(stl_parser){.rest = file}), "solid");
}

bool read_stl(draft *d, span file)
{
    d->z_up = true;
    if (span_size(file) >= FIRST_FACET && declared_size(file) == span_size(file))
        return read_binary(d, file);

    span text = file;
    char *copy;
    const bool is_text = decode_text(&text, &copy, d->error) && is_text_stl(text);
    stl_parser p = {.d = d, .file = text, .rest = text};
    const bool ok = is_text ? parse_solids(&p) : read_binary(d, file);
    free(p.loop.items);
    free(copy);
    return ok;
}
