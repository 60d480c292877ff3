/* Sets an effect's parameters from text, then draws it. The input is the effect's name, the time,
 * then NAME=VALUE, a line each. */
#include "tests/fuzz/fuzz.h"

#include <rastrum/effects.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 8, HEIGHT = 6, MAX_EFFECTS = 16 };

/* The work that an input may ask for. Each of these starts small, and stays below its ceiling. */
static const struct {
    const char *name;
    double ceiling;
} costs[] = {{"grid", 8}, {"count", 12}, {"cells", 64}, {"walkers", 8}, {"replay_limit", 8}};

static void keep_cheap(rst_effect *effect)
{
    for (size_t i = 0; i < sizeof costs / sizeof costs[0]; i++) {
        double values[4];
        if (rst_effect_get(effect, costs[i].name, values) != RST_OK)
            continue;
        const bool costly = values[0] > costs[i].ceiling || values[1] > costs[i].ceiling;
        if (costly || !rst_effect_is_set(effect, costs[i].name))
            REQUIRE(rst_effect_set(effect, costs[i].name, &costs[i].ceiling, 1) == RST_OK);
    }
}

/* What was set must read back as text that sets it again. */
static bool set(rst_context *context, rst_effect *effect, char *line)
{
    const char *name = strsep(&line, "=");
    if (!line || !fuzz_succeeded(context, rst_effect_set_text(effect, name, line)))
        return false;
    char text[RST_PARAMETER_TEXT_SIZE];
    REQUIRE(rst_effect_get_text(effect, name, text) == RST_OK);
    REQUIRE(rst_effect_set_text(effect, name, text) == RST_OK);
    return true;
}

static bool draw(rst_context *context, rst_effect *effect, double time)
{
    static const uint32_t pixels[] = {0xff0000ff, 0x8000ff00, 0,
                                      0xffffffff, 0xffff0000, 0x01010101};
    (void)rst_effect_set_picture(effect,
                                 &(rst_picture_desc){.width = 2, .height = 3, .pixels = pixels});
    rst_target *target = NULL;
    REQUIRE(rst_target_create(context, &(rst_target_desc){WIDTH, HEIGHT}, &target) == RST_OK);
    const bool drawn = fuzz_succeeded(context, rst_effect_draw(effect, time, target));
    rst_target_destroy(target);
    for (rst_pointer_action action = RST_POINTER_MOVE; action <= RST_POINTER_RELEASE; action++)
        rst_effect_point(effect, action, 0.1 * action, 0, &time);
    return drawn;
}

static bool run(rst_context *context, rst_effect *effect, char *lines)
{
    const double time = lines ? strtod(strsep(&lines, "\n"), NULL) : 0;
    bool all_set = true;
    while (lines && *lines)
        all_set &= set(context, effect, strsep(&lines, "\n"));
    keep_cheap(effect);
    return draw(context, effect, time) && all_set;
}

/* Effects last from input to input, as a new one would spend most of the time on its scenery. */
static rst_effect *reset_effect(rst_context *context, const char *name)
{
    static rst_effect *effects[MAX_EFFECTS];
    for (uint32_t i = 0; i < MAX_EFFECTS && rst_effect_at(i); i++) {
        if (strcmp(rst_effect_at(i)->name, name) != 0)
            continue;
        REQUIRE(effects[i] || rst_effect_create(context, name, &effects[i]) == RST_OK);
        REQUIRE(rst_effect_reset(effects[i], NULL) == RST_OK);
        return effects[i];
    }
    return NULL;
}

bool fuzz_one(const uint8_t *data, size_t size)
{
    char *text = fuzz_text(data, size);
    char *lines = text;
    rst_effect *effect = reset_effect(fuzz_lasting_context(), strsep(&lines, "\n"));
    const bool accepted = effect && run(fuzz_lasting_context(), effect, lines);
    free(text);
    return accepted;
}
