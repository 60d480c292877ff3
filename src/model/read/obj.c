/* Wavefront OBJ. A first pass reads the vertices and material files, and a second the faces, which
 * may therefore come before what they refer to. */
#include "src/model/read/mtl.h"
#include "src/model/read/readers.h"
#include "src/model/read/scan.h"

#include <math.h>

typedef LIST(float3) color_list;

typedef struct obj_parser {
    draft *d;
    text_lines lines;
    LIST(char) joined; /* a statement that backslashes spread over several lines */
    mtl_library library;

    color_list colors;    /* by position, as far as any has one; NaN for those without */
    color_list polypaint; /* by position: the colours that ZBrush lists apart */
    size_t garbled_line;  /* the first position with a word that is no number, or 0 */

    size_t seen[CHANNEL_COUNT]; /* the values above this line, for negative indices */
    uint32_t material;
    LIST(corner) face;
} obj_parser;

typedef bool statement_reader(obj_parser *p, span keyword, span rest);

static bool complain(obj_parser *p, const char *problem)
{
    return draft_fail(p->d, "%sline %zu: %s", p->lines.unfinished ? "it is cut short in " : "",
                      p->lines.number, problem);
}

static span before_comment(span line)
{
    const char *mark = memchr(line.at, '#', span_size(line));
    return (span){line.at, mark && mark[-1] != '.' ? mark : line.end}; /* but keep 1.#QNAN */
}

/* ---- Vertices ---- */

static bool add_color(obj_parser *p, const double rgb[3])
{
    while (p->colors.count + 1 < p->d->positions.count)
        if (!draft_add(p->d, &p->colors, (float3){NAN, NAN, NAN}))
            return false;
    return draft_add(p->d, &p->colors, narrow((vec3){rgb[0], rgb[1], rgb[2]}));
}

/* x y z [w], x y z r g b [a], or x y z w r g b. A garbled one is an error only if it is used. */
static bool read_position(obj_parser *p, span rest)
{
    double n[7];
    const size_t count = take_numbers(&rest, n, 7);
    if (count < 3 && !has_more(&rest))
        return complain(p, "a vertex needs three coordinates");
    if (count < 3 && !p->garbled_line)
        p->garbled_line = p->lines.number;
    const vec3 position = count < 3 ? (vec3){NAN, NAN, NAN} : (vec3){n[0], n[1], n[2]};
    /* Of seven numbers, the fourth is w if it is 1 and the last is no opaque alpha. */
    const bool weighted = count == 7 && n[3] == 1 && n[6] != 1 && n[6] != 255;
    return draft_add(p->d, &p->d->positions, position) &&
           (count < 6 || add_color(p, n + 3 + weighted));
}

static bool read_uv(obj_parser *p, span rest)
{
    double uv[2] = {0};
    if (take_numbers(&rest, uv, 2) == 0)
        return complain(p, "a texture coordinate needs a number");
    return draft_add(p->d, &p->d->uvs, (float2){(float)uv[0], (float)uv[1]});
}

static bool read_normal(obj_parser *p, span rest)
{
    double n[3];
    if (take_numbers(&rest, n, 3) < 3)
        return complain(p, "a normal needs three numbers");
    return draft_add(p->d, &p->d->normals, narrow((vec3){n[0], n[1], n[2]}));
}

/* ZBrush's "#MRGB" comments give each vertex in turn a mask and a colour, in hexadecimal. */
static bool read_polypaint(obj_parser *p, span digits)
{
    for (uint8_t mrgb[4]; take_hex_bytes(&digits, mrgb, sizeof mrgb);) {
        const vec3 rgb = vec3_scale((vec3){mrgb[1], mrgb[2], mrgb[3]}, 1.0 / 255);
        if (!draft_add(p->d, &p->polypaint, narrow(rgb)))
            return false;
    }
    return true;
}

/* Such as "v1.5", "v,1.5", or a "v" and a no-break space. To pass over it like any unknown
 * statement would lose a face, or shift the number of every later vertex. */
static bool lacks_blank(span keyword)
{
    if (word_starts_with(keyword, "vt") || word_starts_with(keyword, "vn"))
        keyword.at += 2;
    else if (word_starts_with(keyword, "v") || word_starts_with(keyword, "f"))
        keyword.at++;
    else
        return false;
    return keyword.at < keyword.end &&
           (!is_ascii(*keyword.at) || is_digit(*keyword.at) || strchr("+-.,;", *keyword.at));
}

/* The first pass. */
static bool read_values(obj_parser *p, span keyword, span rest)
{
    if (word_is(keyword, "v"))
        return read_position(p, before_comment(rest));
    if (word_is(keyword, "f"))
        return true;
    if (word_is(keyword, "vt"))
        return read_uv(p, before_comment(rest));
    if (word_is(keyword, "vn"))
        return read_normal(p, before_comment(rest));
    if (word_is(keyword, "mtllib"))
        return mtl_load(&p->library, p->d, rest);
    if (word_is(keyword, "#mrgb"))
        return read_polypaint(p, trimmed(rest));
    return !lacks_blank(keyword) || complain(p, "a plain space or a tab must follow the keyword");
}

/* ---- Faces ---- */

/* Gives a corner the colour of its position, and refuses a position that was garbled. */
static bool complete_corner(obj_parser *p, corner *c)
{
    const uint32_t position = c->index[POSITION];
    if (position < p->colors.count && !isnan(p->colors.items[position].x))
        c->index[COLOR8] = position;
    return !p->garbled_line || !isnan(p->d->positions.items[position].x) ||
           draft_fail(p->d, "line %zu: a coordinate is not a number", p->garbled_line);
}

/* Indices count from 1, or back from the latest value. */
static uint32_t resolve(int64_t index, size_t seen, size_t total)
{
    const int64_t at = index < 0 ? (int64_t)seen + index : index - 1;
    return at >= 0 && at < (int64_t)total ? (uint32_t)at : MODEL_NONE;
}

/* A face can do without its normals and uvs, and programs that strip those leave the indices. */
static uint32_t take_optional_index(obj_parser *p, span *rest, channel which, size_t total)
{
    int64_t index;
    if (!take_char(rest, '/') || !take_integer(rest, &index) || index == 0)
        return MODEL_NONE;
    const uint32_t at = resolve(index, p->seen[which], total);
    if (at == MODEL_NONE && total > 0)
        draft_warn(p->d, "faces refer to %s that are not there",
                   which == UV ? "texture coordinates" : "normals");
    return at;
}

/* corner = position [ "/" [uv] [ "/" [normal] ] ] */
static bool take_corner(obj_parser *p, span *rest, corner *c)
{
    draft *d = p->d;
    int64_t index;
    if (!take_integer(rest, &index))
        return complain(p, "expected the number of a vertex");
    *c = corner_at(resolve(index, p->seen[POSITION], d->positions.count));
    if (c->index[POSITION] == MODEL_NONE)
        return draft_fail(d, "line %zu: vertex %lld is out of range, as there are %zu",
                          p->lines.number, (long long)index, d->positions.count);
    c->index[UV] = take_optional_index(p, rest, UV, d->uvs.count);
    c->index[NORMAL] = take_optional_index(p, rest, NORMAL, d->normals.count);
    if (rest->at == rest->end && p->lines.unfinished && rest->at[-1] == '/' &&
        d->uvs.count + d->normals.count > 0)
        return complain(p, "an index is missing");
    return complete_corner(p, c);
}

/* A file need not end with a newline. But if its last corner then lacks an index that the corner
 * before it has, the file was cut. */
static bool is_last_corner_cut(const obj_parser *p)
{
    if (!p->lines.unfinished || p->face.count < 2)
        return false;
    const corner *last = &p->face.items[p->face.count - 1];
    const corner *before = last - 1;
    for (channel which = NORMAL; which <= UV; which++)
        if (last->index[which] == MODEL_NONE && before->index[which] != MODEL_NONE)
            return true;
    return false;
}

/* One face, a chain of lines, or several points. */
static bool read_primitives(obj_parser *p, span rest, model_primitive primitive)
{
    p->face.count = 0;
    for (rest = before_comment(rest); has_more(&rest);) {
        corner c;
        if (!take_corner(p, &rest, &c) || !draft_add(p->d, &p->face, c))
            return false;
    }
    const size_t count = p->face.count;
    if (count < primitive && p->lines.unfinished)
        return complain(p, "too few vertices");
    if (is_last_corner_cut(p))
        return complain(p, "an index is missing");
    if (count < primitive) {
        draft_warn(p->d, "faces with too few vertices are left out");
        return true;
    }
    if (primitive == MODEL_TRIANGLES)
        return draft_add_face(p->d, p->material, p->face.items, count);
    for (size_t i = 0; i + primitive <= count; i++)
        if (!draft_add_face(p->d, p->material, p->face.items + i, primitive))
            return false;
    return true;
}

static void use_material(obj_parser *p, span name)
{
    p->material = mtl_find(&p->library, name);
    if (p->material == MODEL_NONE && p->library.names.count > 0 && !p->library.incomplete)
        draft_warn(p->d, "the material '%.*s' is not defined", QUOTED(trimmed(name)));
}

/* The second pass. */
static bool read_elements(obj_parser *p, span keyword, span rest)
{
    if (word_is(keyword, "f") || word_is(keyword, "fo"))
        return read_primitives(p, rest, MODEL_TRIANGLES);
    if (word_is(keyword, "v"))
        p->seen[POSITION]++;
    else if (word_is(keyword, "vt"))
        p->seen[UV]++;
    else if (word_is(keyword, "vn"))
        p->seen[NORMAL]++;
    else if (word_is(keyword, "l"))
        return read_primitives(p, rest, MODEL_LINES);
    else if (word_is(keyword, "p"))
        return read_primitives(p, rest, MODEL_POINTS);
    else if (word_is(keyword, "usemtl"))
        use_material(p, rest);
    else if (word_is(keyword, "surf") || word_is(keyword, "curv"))
        draft_warn(p->d, "free-form curves and surfaces are left out");
    return true;
}

static bool add_point_cloud(obj_parser *p)
{
    const draft *d = p->d;
    for (uint32_t i = 0; i < d->positions.count; i++) {
        corner c = corner_at(i);
        if (d->normals.count == d->positions.count)
            c.index[NORMAL] = i;
        if (!complete_corner(p, &c) || !draft_add_face(p->d, p->material, &c, 1))
            return false;
    }
    return true;
}

/* ---- Statements ---- */

/* Whether the line ends in a backslash, which is then removed. One at the end of a comment or of a
 * name does not count, as that is more likely to be a Windows folder. */
static bool is_continued(span keyword, span *line)
{
    span text = *line;
    while (text.end > text.at && is_blank(text.end[-1]))
        text.end--;
    if (text.at == text.end || text.end[-1] != '\\' || memchr(text.at, '#', span_size(text)) ||
        *keyword.at == '#' || word_is(keyword, "g") || word_is(keyword, "o"))
        return false;
    line->end = text.end - 1;
    return true;
}

static bool join_lines(obj_parser *p, span keyword, span *rest)
{
    p->joined.count = 0;
    for (bool more = true;; more = is_continued(keyword, rest)) {
        if (!draft_add(p->d, &p->joined, ' ') ||
            !draft_append(p->d, &p->joined, rest->at, span_size(*rest)))
            return false;
        if (!more || !take_line(&p->lines, rest))
            break;
    }
    *rest = (span){p->joined.items, p->joined.items + p->joined.count};
    return true;
}

/* Passes over the byte-order marks of files that were joined, and no-break spaces. */
static span take_statement_keyword(span *line)
{
    while (line->at < line->end && (is_blank(*line->at) || !is_ascii(*line->at)))
        line->at++;
    return take_word(line);
}

static bool read_statements(obj_parser *p, span text, statement_reader *read)
{
    p->lines = (text_lines){.rest = text};
    for (span rest; take_line(&p->lines, &rest);) {
        const span keyword = take_statement_keyword(&rest);
        if ((is_continued(keyword, &rest) && !join_lines(p, keyword, &rest)) ||
            !read(p, keyword, rest))
            return false;
    }
    return true;
}

/* A texture is usually baked from the polypaint, so the two together would tint a model twice. */
static bool add_vertex_colors(obj_parser *p)
{
    if (p->colors.count == 0 && p->d->images.count == 0) {
        p->colors = p->polypaint;
        p->polypaint = (color_list){0};
    }
    return draft_add_float_colors(p->d, p->colors.items, p->colors.count);
}

static bool read_text(obj_parser *p, span text)
{
    draft *d = p->d;
    if (!read_statements(p, text, read_values) || !add_vertex_colors(p))
        return false;
    if (d->positions.count == 0)
        return draft_fail(d, "it has no vertices, so it is empty or not an OBJ model");
    return read_statements(p, text, read_elements) &&
           (draft_corner_count(d) > 0 || add_point_cloud(p));
}

bool read_obj(draft *d, span file)
{
    char *copy;
    obj_parser p = {.d = d, .material = MODEL_NONE};
    const bool ok = decode_text(&file, &copy, d->error) && read_text(&p, file);
    free(copy);
    free(p.joined.items);
    free(p.colors.items);
    free(p.polypaint.items);
    free(p.face.items);
    mtl_free(&p.library);
    return ok;
}
