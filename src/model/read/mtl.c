#include "src/model/read/mtl.h"

#include "src/io/file.h"
#include "src/model/read/scan.h"
#include "src/model/read/side_file.h"

#include <stdio.h>

enum { MAX_MTL_BYTES = 64 << 20 };

typedef struct mtl_parser {
    mtl_library *library;
    draft *d;
    const char *path;
    draft_material *material; /* NULL before the first */
    bool has_dissolve;
} mtl_parser;

static bool begin_material(mtl_parser *p, span name)
{
    draft *d = p->d;
    if (!draft_reserve(d, &p->library->names, 1) ||
        !draft_add(d, &d->materials, draft_default_material()))
        return false;
    const mtl_name entry = {strndup(name.at, span_size(name)), (uint32_t)d->materials.count - 1};
    if (!entry.name)
        return io_fail_memory(d->error);
    p->library->names.items[p->library->names.count++] = entry;
    p->library->sorted = false;
    p->material = &d->materials.items[entry.material];
    p->has_dissolve = false;
    return true;
}

/* One number is a grey. Some programs count to 255. */
static bool parse_color(span line, float rgb[3])
{
    double numbers[3];
    const size_t count = take_numbers(&line, numbers, 3);
    if (count == 0)
        return false;
    if (count < 3)
        numbers[1] = numbers[2] = numbers[0];
    const double white = real_max(numbers[0], real_max(numbers[1], numbers[2])) > 8 ? 255 : 1;
    for (int i = 0; i < 3; i++)
        rgb[i] = (float)real_clamp(numbers[i] / white, 0, 1);
    return true;
}

/* Nobody means a material to be invisible: those who write "Tr 1" or "d 0" mean it to be solid. */
static void set_opacity(model_material *look, double opacity)
{
    const bool clear = opacity > 0 && opacity < 1;
    look->color[3] = clear ? (float)opacity : 1;
    look->alpha = clear ? MODEL_BLEND : MODEL_OPAQUE;
}

static bool take_any_keyword(span *line, const char *const *keywords)
{
    while (*keywords && !take_keyword(line, *keywords))
        keywords++;
    return *keywords != NULL;
}

/* Takes one option from the front of a "map_" line. */
static bool take_map_option(span *line, model_material *look)
{
    static const char *const with_word[] = {"-blendu", "-blendv",     "-cc",    "-imfchan", "-type",
                                            "-bm",     "-colorspace", "-boost", "-texres",  NULL};
    static const char *const with_numbers[] = {"-mm", "-t", NULL};
    double scale[3] = {1, 1}, offset[3] = {0};
    if (take_keyword(line, "-s")) {
        take_numbers(line, scale, 3);
        look->uv_transform[0][0] = (float)scale[0];
        look->uv_transform[1][1] = (float)scale[1];
    } else if (take_keyword(line, "-o")) {
        take_numbers(line, offset, 3);
        look->uv_transform[0][2] = (float)offset[0];
        look->uv_transform[1][2] = (float)offset[1];
    } else if (take_keyword(line, "-clamp")) {
        if (word_is(take_word(line), "on"))
            look->wrap_u = look->wrap_v = RST_WRAP_CLAMP;
    } else if (take_any_keyword(line, with_word)) {
        take_word(line);
    } else if (take_any_keyword(line, with_numbers)) {
        take_numbers(line, offset, 3);
    } else {
        return false;
    }
    return true;
}

/* A name may hold a '#', so only one that follows a blank starts a comment. */
static span without_comment(span line)
{
    for (const char *c = line.at; c + 1 < line.end; c++)
        if (is_blank(c[0]) && c[1] == '#')
            return (span){line.at, c};
    return line;
}

static bool find_named_file(const char *beside, span line, char path[SIDE_PATH_SIZE])
{
    return find_side_file(beside, trimmed(line), path) ||
           find_side_file(beside, trimmed(without_comment(line)), path);
}

static bool parse_map(mtl_parser *p, span line, model_material *look, uint32_t *image)
{
    while (take_map_option(&line, look))
        continue;
    draft_mend_uv_transform(look);
    char path[SIDE_PATH_SIZE];
    return find_named_file(p->path, line, path) ? draft_add_image(p->d, path, span_of(""), image)
                                                : add_texture_file(p->d, trimmed(line), image);
}

static bool parse_property(mtl_parser *p, span keyword, span line)
{
    model_material *look = &p->material->look, ignored = *look;
    double number;
    if (word_is(keyword, "map_kd"))
        return parse_map(p, line, look, &look->texture);
    if (word_is(keyword, "map_d"))
        return parse_map(p, line, &ignored, &p->material->stencil);
    if (word_is(keyword, "kd") && parse_color(line, look->color)) {
        look->plain = false;
    } else if (word_is(keyword, "d") && take_number(&line, &number)) {
        set_opacity(look, number);
        p->has_dissolve = true;
    } else if (word_is(keyword, "tr") && !p->has_dissolve && take_number(&line, &number)) {
        set_opacity(look, 1 - number);
    }
    return true;
}

/* Some programs write a black "Kd" to say that the texture alone gives the colour. */
static void unblacken(model_material *look)
{
    if (look->texture != MODEL_NONE && look->color[0] + look->color[1] + look->color[2] == 0)
        look->color[0] = look->color[1] = look->color[2] = 1;
}

bool mtl_parse(mtl_library *library, draft *d, const char *path, span file)
{
    char *copy;
    bool ok = decode_text(&file, &copy) || io_fail_memory(d->error);
    const size_t first = d->materials.count;
    mtl_parser p = {.library = library, .d = d, .path = path};
    text_lines lines = {.rest = file};
    for (span line; ok && take_line(&lines, &line);) {
        const span keyword = take_word(&line);
        has_more(&line);
        if (word_is(keyword, "newmtl"))
            ok = begin_material(&p, trimmed(without_comment(line)));
        else if (p.material)
            ok = parse_property(&p, keyword, line);
    }
    for (size_t i = first; i < d->materials.count; i++)
        unblacken(&d->materials.items[i].look);
    free(copy);
    return ok;
}

/* An OBJ may name the same file before each of thousands of objects. */
static bool load_once(mtl_library *library, draft *d, const char *path)
{
    const size_t size = strlen(path) + 2;
    if (!draft_reserve(d, &library->loaded, size))
        return false;
    char *entry = library->loaded.items + library->loaded.count;
    entry[0] = '\0';
    memcpy(entry + 1, path, size - 1);
    if (memmem(library->loaded.items, library->loaded.count, entry, size))
        return true;
    library->loaded.count += size;

    io_bytes file;
    if (!io_read_file(path, MAX_MTL_BYTES, &file, d->error)) {
        draft_warn(d, "%s", d->error->message);
        library->incomplete = true;
        return true;
    }
    const char *text = (const char *)file.data;
    const bool ok = mtl_parse(library, d, path, (span){text, text + file.size});
    free(file.data);
    return ok;
}

bool mtl_load(mtl_library *library, draft *d, span files)
{
    /* Blanks may part several names, or be part of one. */
    char path[SIDE_PATH_SIZE];
    if (find_named_file(d->path, files, path))
        return load_once(library, d, path);
    bool found = false;
    for (span rest = without_comment(files); has_more(&rest);)
        if (find_side_file(d->path, trimmed(take_word(&rest)), path)) {
            found = true;
            if (!load_once(library, d, path))
                return false;
        }
    if (found || !has_more(&files))
        return true;

    /* The two files are often renamed together. */
    char sibling[SIDE_PATH_SIZE];
    const char *name = io_base_name(d->path);
    snprintf(sibling, sizeof sibling, "%.*smtl", (int)(io_extension(name) - name), name);
    found = find_side_file(d->path, span_of(sibling), path);
    draft_warn(d, "the material file '%.*s' is missing%s%s", QUOTED(trimmed(files)),
               found ? "; using " : "", found ? sibling : "");
    library->incomplete = true;
    return !found || load_once(library, d, path);
}

static int compare_entries(const void *a, const void *b)
{
    const mtl_name *first = a, *second = b;
    const int order = strcmp(first->name, second->name);
    return order ? order : first->material < second->material ? -1 : 1;
}

static int compare_name(span name, const char *other)
{
    const size_t size = strnlen(name.at, span_size(name));
    const int order = strncmp(name.at, other, size);
    return order ? order : -(other[size] != '\0');
}

uint32_t mtl_find(mtl_library *library, span name)
{
    mtl_name *names = library->names.items;
    if (!library->sorted && names)
        qsort(names, library->names.count, sizeof *names, compare_entries);
    library->sorted = true;

    /* Of two materials with one name, this finds the later. */
    has_more(&name);
    name = trimmed(without_comment(name));
    size_t low = 0;
    for (size_t high = library->names.count; names && low < high;) {
        const size_t middle = (low + high) / 2;
        if (compare_name(name, names[middle].name) < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return low && compare_name(name, names[low - 1].name) == 0 ? names[low - 1].material
                                                               : MODEL_NONE;
}

void mtl_free(mtl_library *library)
{
    for (size_t i = 0; i < library->names.count; i++)
        free(library->names.items[i].name);
    list_free(&library->names);
    list_free(&library->loaded);
}
