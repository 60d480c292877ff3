#include "src/io/clip.h"

#include "src/io/ffmpeg.h"
#include "src/io/file.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct io_clip {
    const char *path;
    int file;
    double fps;
    io_clip_info info;
    uint32_t width, height; /* of the frames wanted */
    io_process decoder;
    io_picture frame;
    int64_t next; /* the number of the frame after the one held, or 0 if none is held */
    bool ended;
};

bool io_is_clip(const char *path)
{
    return io_has_extension(path, "mp4 m4v mov 3gp webm mkv avi y4m ogv mpg mpeg ts mts m2ts flv "
                                  "wmv ivf");
}

/* NULL if the text does not start with it. */
static char *after_prefix(char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

/* Parses a number, and steps over the one character after it. */
static double take_number(char **text)
{
    const double number = strtod(*text, text);
    *text += **text != '\0';
    return number;
}

/* The listing has "#tb 0: 1/30" for its unit of time, then "0, dts, pts, duration, ..." for each
 * packet. Unlike a container's header, that is always there and speaks of the video alone. */
static double sum_up_packets(FILE *listing)
{
    double unit = 0;
    double first = INFINITY;
    double last = -INFINITY;
    char line[256];
    while (fgets(line, sizeof line, listing)) {
        char *text = after_prefix(line, "#tb 0:");
        if (text) {
            unit = take_number(&text);
            unit /= take_number(&text);
        } else if ((text = after_prefix(line, "0,"))) {
            const double decoded = take_number(&text);
            const double shown = fmax(take_number(&text), decoded);
            first = fmin(first, fmax(shown, 0)); /* an edit list hides what is before zero */
            last = fmax(last, shown + take_number(&text));
        }
    }
    return last > first ? (last - first) * unit : 0;
}

static bool measure(io_clip *clip, io_error *error)
{
    io_picture first;
    if (!io_ffmpeg_first_frame(clip->file, IO_AS_SHOWN, &first, error))
        return false;
    clip->info.width = clip->width = first.width;
    clip->info.height = clip->height = first.height;
    io_picture_free(&first);

    if (!io_ffmpeg_start_reading(&clip->decoder, clip->file, IO_AS_SHOWN, "-c copy -f framecrc",
                                 error))
        return false;
    FILE *listing = fdopen(dup(clip->decoder.pipe), "r");
    if (!listing)
        return io_fail_errno(error, "cannot listen to ffmpeg");
    clip->info.duration = sum_up_packets(listing);
    (void)fclose(listing);
    return io_ffmpeg_finish(&clip->decoder, error);
}

bool io_clip_open(const char *path, double fps, io_clip **clip, io_clip_info *info, io_error *error)
{
    *clip = NULL;
    io_clip *opened = calloc(1, sizeof *opened);
    if (!opened)
        return io_fail_memory(error);
    *opened = (io_clip){.path = path, .file = io_open_input(path, NULL, error), .fps = fps};
    if (opened->file >= 0 &&
        (measure(opened, error) || io_fail(error, "%s: %s", path, error->message))) {
        *clip = opened;
        *info = opened->info;
        return true;
    }
    io_clip_close(opened);
    return false;
}

static void rewind_clip(io_clip *clip)
{
    io_process_kill(&clip->decoder);
    io_picture_free(&clip->frame);
    clip->next = 0;
    clip->ended = false;
}

void io_clip_cover(io_clip *clip, uint32_t width, uint32_t height)
{
    if (width != clip->width || height != clip->height)
        rewind_clip(clip);
    clip->width = width;
    clip->height = height;
}

/* Seeking could land on other frames than playing does, so it decodes from the start and drops
 * those before `first` unscaled. */
static bool start_decoder(io_clip *clip, int64_t first, io_error *error)
{
    const double scale =
        fmax((double)clip->width / clip->info.width, (double)clip->height / clip->info.height);
    char arguments[512];
    (void)snprintf(arguments, sizeof arguments,
                   "-vf setpts=PTS-STARTPTS,fps=%.17g:eof_action=pass,trim=start_frame=%" PRId64
                   ",setpts=PTS-STARTPTS,scale=%.0f:%.0f:" IO_FFMPEG_SCALER
                   ",format=rgba,crop=%u:%u -f rawvideo",
                   clip->fps, first, clip->info.width * scale, clip->info.height * scale,
                   clip->width, clip->height);
    return io_picture_create(&clip->frame, clip->width, clip->height, error) &&
           io_ffmpeg_start_reading(&clip->decoder, clip->file, IO_AS_SHOWN, arguments, error);
}

static bool decode_up_to(io_clip *clip, int64_t wanted, io_error *error)
{
    if (wanted + 1 < clip->next)
        rewind_clip(clip);
    bool have_frame = clip->next > 0;
    if (!have_frame) {
        /* A little short of the end, so that there is a last frame to hold. */
        const double latest = fmax(floor((clip->info.duration - 1) * clip->fps) - 1, 0);
        clip->next = (int64_t)fmin((double)wanted, latest);
        if (!start_decoder(clip, clip->next, error))
            return false;
    }
    const size_t size = 4 * io_picture_area(&clip->frame);
    while (!clip->ended && clip->next <= wanted) {
        clip->ended = io_read_fully(clip->decoder.pipe, clip->frame.pixels, size) < size;
        if (clip->ended && !io_ffmpeg_finish(&clip->decoder, error))
            return false;
        clip->next += !clip->ended;
        have_frame |= !clip->ended;
    }
    return have_frame || io_fail(error, "ffmpeg found no frame in it");
}

const io_picture *io_clip_frame(io_clip *clip, double seconds, io_error *error)
{
    const double slack = 1e-3; /* of a frame: k / fps * fps may fall just short of k */
    const double wanted = fmin(fmax(floor(seconds * clip->fps + slack), 0), INT32_MAX);
    if (decode_up_to(clip, (int64_t)wanted, error))
        return &clip->frame;
    rewind_clip(clip);
    io_fail(error, "%s: %s", clip->path, error->message);
    return NULL;
}

void io_clip_close(io_clip *clip)
{
    if (!clip)
        return;
    rewind_clip(clip);
    if (clip->file >= 0)
        close(clip->file);
    free(clip);
}
