#include "src/model/read/side_file.h"

#include "src/io/file.h"
#include "src/model/read/scan.h"

#include <dirent.h>
#include <stdio.h>
#include <strings.h>
#include <sys/stat.h>

static bool is_regular(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* Respells `name`, the last part of `path`, as its folder has it. Of several spellings it takes
 * the first in byte order, since the order of a listing varies. */
static bool fix_case(const char *path, char *name)
{
    char folder[SIDE_PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    DIR *listing = opendir(folder);
    if (!listing)
        return false;
    bool found = false;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing))
        if (strcasecmp(entry->d_name, name) == 0 && (!found || strcmp(entry->d_name, name) < 0)) {
            memcpy(name, entry->d_name, strlen(name) + 1);
            found = true;
        }
    closedir(listing);
    return found;
}

/* Whether `name` leads to a regular file from the folder in the first `length` bytes of `path`.
 * Its parts are appended there one by one, each in the letter case that exists. */
static bool follow(char *path, size_t length, const char *name)
{
    if (length + strlen(name) >= SIDE_PATH_SIZE)
        return false;
    for (char *part = path + length;;) {
        const size_t size = strcspn(name, "/");
        memcpy(part, name, size);
        part[size] = '\0';
        struct stat status;
        if (size > 0 && stat(path, &status) != 0 && !fix_case(path, part))
            return false;
        if (!name[size])
            return is_regular(path);
        part[size] = '/';
        part += size + 1;
        name += size + 1;
    }
}

/* Tries an absolute name as it is; then beside the model, dropping one leading folder after
 * another; and then in textures/. */
static bool search(const char *beside, const char *name, char *path)
{
    if (*name == '/' && follow(path, 0, name))
        return true;
    const size_t folder = (size_t)(io_base_name(beside) - beside);
    snprintf(path, SIDE_PATH_SIZE, "%s", beside);
    for (const char *tail = name; tail; tail = strchr(tail, '/')) {
        tail += *tail == '/';
        if (follow(path, folder, tail))
            return true;
    }
    char usual[SIDE_PATH_SIZE];
    snprintf(usual, sizeof usual, "textures/%s", io_base_name(name));
    return follow(path, folder, usual);
}

bool decode_url(char *name)
{
    span rest = span_of(name);
    if (word_starts_with(rest, "file://"))
        rest.at += strlen("file://");
    while (rest.at < rest.end) {
        uint8_t byte = (uint8_t)*rest.at++;
        if (byte == '%')
            take_hex_bytes(&rest, &byte, 1);
        *name++ = (char)byte;
    }
    *name = '\0';
    return name != rest.end;
}

bool find_side_file(const char *beside, span name, char path[SIDE_PATH_SIZE])
{
    char wanted[SIDE_PATH_SIZE];
    if (span_size(name) >= sizeof wanted)
        return false;
    snprintf(wanted, sizeof wanted, "%.*s", (int)span_size(name), name.at);
    for (char *c = strchr(wanted, '\\'); c; c = strchr(c, '\\'))
        *c = '/';
    return search(beside, wanted, path) || (decode_url(wanted) && search(beside, wanted, path));
}

bool add_texture_file(draft *d, span name, uint32_t *image)
{
    char path[SIDE_PATH_SIZE];
    if (find_side_file(d->path, name, path))
        return draft_add_image_file(d, path, image);
    if (span_size(name) > 0)
        draft_warn(d, "the texture '%.*s' is missing", QUOTED(name));
    return true;
}
