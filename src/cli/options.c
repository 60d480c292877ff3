#include "src/cli/options.h"

#include "src/cli/destination.h"
#include "src/cli/values.h"
#include "src/io/text.h"
#include "src/subject/subject.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define SHORTEST_SECONDS 1e-6
#define MAX_SECONDS 1e9

enum { MAX_REPEAT = 1000000 };

typedef enum option_id {
    OPTION_OUTPUT,
    OPTION_FORMAT,
    OPTION_SIZE,
    OPTION_TIME,
    OPTION_DURATION,
    OPTION_FPS,
    OPTION_FRAMES,
    OPTION_HOLD,
    OPTION_TRANSITION,
    OPTION_SET,
    OPTION_SAMPLES,
    OPTION_BACKGROUND,
    OPTION_COUNT,
    OPTION_MODE,
    OPTION_BLEND,
    OPTION_MAX_ITERATIONS,
    OPTION_PROGRAM,
    OPTION_THREADS,
    OPTION_ISA,
    OPTION_STATS,
    OPTION_REPEAT,
    OPTION_TRACE,
    OPTION_TOLERANCE,
    OPTION_MAX_SHARE,
    OPTION_FULLSCREEN,
    OPTION_PAUSED,
    OPTION_DUMP,
    OPTION_JSON,
    OPTION_HELP
} option_id;

typedef struct option {
    option_id id;
    const char *name;
    const char *value; /* NULL: it takes none */
    uint32_t groups;   /* of cli_group */
    const char *help;
    const char *letter, *variable; /* its short form and its environment variable, or NULL */
} option;

enum {
    FOR_SUBJECTS = FOR_RENDER | FOR_PLAY | FOR_LIST,
    FOR_ALL = FOR_SUBJECTS | FOR_CHECK | FOR_COMPARE | FOR_INFO
};

/* In the order of --help. An option has a row for each meaning that commands give it. */
static const option options[] = {
    {OPTION_OUTPUT, "--output", "FILE", FOR_RENDER,
     "Where to write; the extension picks the format (NAME.png)", "-o"},
    {OPTION_FORMAT, "--format", "NAME", FOR_RENDER,
     "png, jpg, y4m, mp4, webm, gif or obj, for a pipe or a device"},
    {OPTION_SIZE, "--size", "WxH", FOR_SUBJECTS,
     "In pixels (1280x720; a transition's first picture's)"},
    {OPTION_TIME, "--time", "T", FOR_RENDER, "Seconds: a still's time, or an animation's start"},
    {OPTION_TIME, "--time", "T", FOR_PLAY, "The second at which the clock starts (0)"},
    {OPTION_DURATION, "--duration", "S", FOR_SUBJECTS, "Seconds of animation (the scene's own)"},
    {OPTION_FPS, "--fps", "N", FOR_RENDER | FOR_LIST, "Frames a second (30)"},
    {OPTION_FPS, "--fps", "N", FOR_PLAY, "Frames a second for video inputs and iFrame (30)"},
    {OPTION_FRAMES, "--frames", "A:B", FOR_RENDER, "Draw frames A to B-1, and keep their numbers"},
    {OPTION_HOLD, "--hold", "S|full", FOR_SUBJECTS,
     "Seconds that a slideshow rests on each picture (0);\n"
     "full plays each video to its end"},
    {OPTION_TRANSITION, "--transition", "S", FOR_SUBJECTS,
     "Seconds that each of its transitions takes (1)"},
    {OPTION_SET, "--set", "NAME=VALUE", FOR_SUBJECTS,
     "A parameter or uniform, as 1,2,3; or a sampler's file"},
    {OPTION_SAMPLES, "--samples", "1|4", FOR_SUBJECTS, "Anti-aliasing (4; 1 for shaders alone)"},
    {OPTION_BACKGROUND, "--background", "COLOR", FOR_SUBJECTS,
     "R,G,B,A from 0 to 1, #rrggbb or transparent"},
    {OPTION_COUNT, "--count", "N", FOR_SUBJECTS, "Vertices for a shader with no mesh (10000)"},
    {OPTION_MODE, "--mode", "M", FOR_SUBJECTS,
     "What they form: points (the default), lines, line-strip,\n"
     "line-loop, triangles, triangle-strip or triangle-fan"},
    {OPTION_BLEND, "--blend", "B", FOR_SUBJECTS,
     "off, alpha, premultiplied or add, for your own shaders"},
    {OPTION_MAX_ITERATIONS, "--max-iterations", "N", FOR_SUBJECTS | FOR_CHECK,
     "How often one vertex or pixel may loop (1000000)"},
    {OPTION_PROGRAM, "--program", "native|glsl", FOR_SUBJECTS,
     "An effect's hand-written kernels, or their GLSL twin"},
    {OPTION_THREADS, "--threads", "N", FOR_ALL, "How many; also RASTRUM_THREADS (one for each CPU)",
     .variable = "RASTRUM_THREADS"},
    {OPTION_ISA, "--isa", "NAME", FOR_ALL, "The instruction set; also RASTRUM_ISA (the best)",
     .variable = "RASTRUM_ISA"},
    {OPTION_STATS, "--stats", "FILE", FOR_RENDER, "Write frame times and counters as JSON"},
    {OPTION_REPEAT, "--repeat", "N", FOR_RENDER, "Draw each frame N times, for profiling (1)"},
    {OPTION_TRACE, "--trace", "FILE", FOR_RENDER, "Write each thread's timeline, for Perfetto"},
    {OPTION_TOLERANCE, "--tolerance", "N", FOR_COMPARE, "How far off a channel may be, of 255 (0)"},
    {OPTION_MAX_SHARE, "--max-share", "S", FOR_COMPARE,
     "The share of pixels, 0 to 1, that may be further off (0)"},
    {OPTION_OUTPUT, "--output", "DIFF.png", FOR_COMPARE, "Draw those pixels in red", "-o"},
    {OPTION_FULLSCREEN, "--fullscreen", NULL, FOR_PLAY, "Fill the screen"},
    {OPTION_PAUSED, "--paused", NULL, FOR_PLAY, "Start with the clock stopped"},
    {OPTION_DUMP, "--dump", NULL, FOR_CHECK, "Print the compiled program"},
    {OPTION_JSON, "--json", NULL, FOR_LIST | FOR_INFO, "Print JSON"},
    {OPTION_HELP, "--help", NULL, FOR_ALL, "Print this", "-h"},
};

enum { OPTION_ROWS = sizeof options / sizeof *options };

/* ---- Values ---- */

static bool read_path(const char *text, const char **path, io_error *error)
{
    *path = text;
    return text[0] != '\0' || io_fail(error, "expected a file's name");
}

/* A name that comes again moves to the end, with its new value. */
static bool read_setting(char *text, cli_arguments *arguments, io_error *error)
{
    char *equals = strchr(text, '=');
    if (!equals || equals == text)
        return io_fail(error, "expected NAME=VALUE");
    *equals = '\0';
    for (char *end = strchr(equals + 1, '\0'); isspace((unsigned char)end[-1]); end--)
        end[-1] = '\0'; /* such as the CR of a line read from a Windows file */
    size_t kept = 0;
    for (size_t i = 0; i < arguments->request.setting_count; i++)
        if (strcmp(arguments->settings[i].name, text) != 0)
            arguments->settings[kept++] = arguments->settings[i];
    arguments->settings[kept] = (subject_setting){text, equals + 1};
    arguments->request.setting_count = kept + 1;
    return true;
}

static bool read_hold(const char *text, double *hold, io_error *error)
{
    *hold = HOLD_IN_FULL;
    return strcmp(text, "full") == 0 || cli_read_real(text, 0, MAX_SECONDS, hold, error) ||
           io_fail(error, "%s, or full", error->message);
}

/* The options whose value is one of a few words. */
static bool read_choice(option_id id, const char *text, subject_request *request, io_error *error)
{
    static const char *const samples[] = {"1", "4", NULL};
    static const char *const programs[] = {"native", "glsl", NULL};
    static const char *const *const choices[] = {[OPTION_SAMPLES] = samples,
                                                 [OPTION_MODE] = subject_mode_names,
                                                 [OPTION_BLEND] = subject_blend_names,
                                                 [OPTION_PROGRAM] = programs};
    uint32_t index = 0;
    if (!cli_read_choice(text, choices[id], &index, error))
        return false;
    if (id == OPTION_SAMPLES)
        request->samples = index == 0 ? 1 : 4;
    else if (id == OPTION_MODE)
        request->mode = (rst_topology)index;
    else if (id == OPTION_BLEND)
        request->blend = (subject_blend)(BLEND_OFF + index);
    else
        request->twin = index == 1;
    return true;
}

static bool read_value(option_id id, char *text, cli_arguments *a, io_error *error)
{
    subject_request *r = &a->request;
    switch (id) {
    case OPTION_OUTPUT: return read_path(text, &a->output, error);
    case OPTION_STATS: return read_path(text, &a->stats, error);
    case OPTION_TRACE: return read_path(text, &a->trace, error);
    case OPTION_FORMAT:
        a->format = text;
        return cli_read_choice(text, cli_format_names, &(uint32_t){0}, error);
    case OPTION_SIZE: return cli_read_size(text, &r->width, &r->height, error);
    case OPTION_TIME:
        a->has_time = true;
        return cli_read_real(text, -MAX_SECONDS, MAX_SECONDS, &a->time, error);
    case OPTION_DURATION:
        return cli_read_real(text, SHORTEST_SECONDS, MAX_SECONDS, &r->duration, error);
    case OPTION_FPS: return cli_read_rate(text, &r->fps, error);
    case OPTION_FRAMES:
        a->has_frames = true;
        return cli_read_range(text, &a->first_frame, &a->end_frame, error);
    case OPTION_HOLD: return read_hold(text, &r->hold, error);
    case OPTION_TRANSITION:
        return cli_read_real(text, SHORTEST_SECONDS, MAX_SECONDS, &r->transition, error);
    case OPTION_SET: return read_setting(text, a, error);
    case OPTION_BACKGROUND:
        r->has_background = true;
        return io_parse_color(text, r->background) ||
               io_fail(error, "expected R,G,B,A from 0 to 1, #rrggbb or transparent");
    case OPTION_SAMPLES:
    case OPTION_MODE:
    case OPTION_BLEND:
    case OPTION_PROGRAM: return read_choice(id, text, r, error);
    case OPTION_COUNT: return cli_read_whole(text, 0, RST_MAX_ELEMENTS, &r->count, error);
    case OPTION_MAX_ITERATIONS:
        return cli_read_whole(text, 1, UINT32_MAX, &r->max_iterations, error);
    case OPTION_THREADS: return cli_read_whole(text, 1, RST_MAX_THREADS, &a->threads, error);
    case OPTION_ISA: return cli_read_isa(text, &a->isa, error);
    case OPTION_REPEAT: return cli_read_whole(text, 1, MAX_REPEAT, &a->repeat, error);
    case OPTION_TOLERANCE: return cli_read_whole(text, 0, 255, &a->tolerance, error);
    case OPTION_MAX_SHARE: return cli_read_real(text, 0, 1, &a->max_share, error);
    case OPTION_FULLSCREEN: a->fullscreen = true; break;
    case OPTION_PAUSED: a->paused = true; break;
    case OPTION_DUMP: a->dump = true; break;
    case OPTION_JSON: a->json = true; break;
    case OPTION_HELP: a->help = true; break;
    }
    return true;
}

/* ---- Words ---- */

typedef struct parser {
    const cli_command *command;
    char **words;
    cli_arguments *arguments;
    bool given[OPTION_ROWS];
} parser;

static const option *find_option(const char *name, uint32_t groups)
{
    for (const option *o = options; o < options + OPTION_ROWS; o++)
        if ((o->groups & groups) &&
            (strcmp(name, o->name) == 0 || (o->letter && strcmp(name, o->letter) == 0)))
            return o;
    return NULL;
}

static bool fail_unknown(const cli_command *command, const char *name, io_error *error)
{
    if (find_option(name, FOR_ALL))
        return io_fail_usage(error, "%s does not take %s", command->name, name);
    const char *bare = name + strspn(name, "-");
    const bool takes_set = find_option("--set", command->group);
    if (takes_set && subject_is_known_parameter(bare))
        return io_fail_usage(error, "unknown option '%s'; did you mean '--set %s=VALUE'?", name,
                             bare);
    io_suggestion suggestion = {name};
    for (const option *o = options; o < options + OPTION_ROWS; o++)
        if (o->groups & command->group)
            io_suggest(&suggestion, o->name);
    if (suggestion.hint[0] != '\0')
        return io_fail_usage(error, "unknown option '%s'%s", name, suggestion.hint);
    return io_fail_usage(error, "unknown option '%s'; see 'rastrum %s --help'%s", name,
                         command->name, takes_set ? ", or give a uniform with --set" : "");
}

static bool apply(parser *p, const option *o, const char *spelling, char *value, io_error *error)
{
    p->given[o - options] = true;
    return read_value(o->id, value, p->arguments, error) ||
           io_fail_usage(error, "%s '%s': %s", spelling, value, error->message);
}

static bool parse_option(parser *p, char *word, io_error *error)
{
    char *value = strchr(word, '=');
    if (value)
        *value++ = '\0';
    const option *o = find_option(word, p->command->group);
    if (!o)
        return fail_unknown(p->command, word, error);
    if (!o->value && value)
        return io_fail_usage(error, "%s takes no value", word);
    if (o->value && !value && !*p->words)
        return io_fail_usage(error, "%s needs a value: %s %s", word, word, o->value);
    if (o->value && !value)
        value = *p->words++;
    return apply(p, o, word, value ? value : word, error); /* a flag ignores the text */
}

static bool read_environment(parser *p, io_error *error)
{
    for (size_t i = 0; i < OPTION_ROWS; i++) {
        char *value = options[i].variable && !p->given[i] ? getenv(options[i].variable) : NULL;
        if (value && value[0] != '\0' && !apply(p, &options[i], options[i].variable, value, error))
            return false;
    }
    return true;
}

bool cli_parse(const cli_command *command, char **words, cli_arguments *arguments, io_error *error)
{
    size_t count = 0;
    while (words[count])
        count++;
    *arguments = (cli_arguments){request_defaults(), .repeat = 1};
    arguments->request.inputs = arguments->inputs = calloc(count + 1, sizeof(subject_input));
    arguments->request.settings = arguments->settings = calloc(count + 1, sizeof(subject_setting));
    if (!arguments->inputs || !arguments->settings)
        return io_fail_memory(error);

    parser p = {command, words, arguments};
    for (bool options_ended = false; *p.words && !arguments->help;) {
        char *word = *p.words++;
        if (options_ended || word[0] != '-' || word[1] == '\0')
            arguments->inputs[arguments->request.input_count++] = request_classify(word);
        else if (strcmp(word, "--") == 0)
            options_ended = true;
        else if (!parse_option(&p, word, error))
            return false;
    }
    return arguments->help || read_environment(&p, error);
}

void cli_free_arguments(cli_arguments *arguments)
{
    free(arguments->inputs);
    free(arguments->settings);
}

/* ---- Help ---- */

static void print_option(const option *o)
{
    enum { HELP_COLUMN = 25 };
    int column = printf("  %s%s%s %s", o->letter ? o->letter : "", o->letter ? ", " : "", o->name,
                        o->value ? o->value : "");
    for (const char *line = o->help; *line != '\0'; column = 0) {
        const int length = (int)strcspn(line, "\n");
        printf("%*s%.*s\n", HELP_COLUMN - column, "", length, line);
        line += length + (line[length] == '\n');
    }
}

void cli_print_help(const cli_command *command)
{
    printf("Usage: rastrum %s %s[OPTION...]\n%s.\n\nOptions, with their defaults:\n", command->name,
           command->operands, command->summary);
    for (const option *o = options; o < options + OPTION_ROWS; o++)
        if (o->groups & command->group)
            print_option(o);
    printf("\n%s", command->details);
}
