/* Runs the guesses in order, and writes the draft with what was found beside each line. */
#include "advice.h"

#include <string.h>

#include "draft_trial.h"
#include "file.h"
#include "presets.h"
#include "text.h"

extern const EmbeddedFile init_common_settings[];

enum {
    MOST_LISTED = 12
};

/* Of a message that begins "'door' is ...", the name; if it is one of ours. */
static const char *refused_name(const Diag *diag)
{
    const char *message = diag->message, *end = *message == '\'' ? strchr(message + 1, '\'') : NULL;
    const char *name = end ? yaml_format("%.*s", (int)(end - message - 1), message + 1) : "";
    return property_named(name) < PROPERTY_COUNT ? name : NULL;
}

static bool ignore_name(Draft *draft, const Diag *diag)
{
    const char *name = refused_name(diag);
    for (guint i = 0; name && i < draft->ignored->len; i++)
        if (text_same(g_array_index(draft->ignored, TextPair, i).key, name))
            return false;
    if (name)
        g_array_append_vals(draft->ignored, &(TextPair){name, g_intern_string(diag->message)}, 1);
    return name;
}

/* Sets aside each name of ours that the game gives values of its own. */
static void ignore_clashes(Draft *draft, bool only_errors)
{
    for (bool changed = true; changed;) {
        g_auto(DraftTrial) trial = draft_try(draft, NULL);
        changed = false;
        for (size_t i = 0; i < trial.diags.count; i++) {
            const Diag *diag = &trial.diags.items[i];
            if (diag->severity == SEVERITY_ERROR ||
                (!only_errors && strcmp(diag->code, "unread-value") == 0))
                changed = ignore_name(draft, diag) || changed;
        }
    }
}

void advice_draft(Draft *draft)
{
    if (draft->survey->maps->len == 0 || draft->preset || guess_preset(draft))
        return;
    ignore_clashes(draft, true);
    g_autoptr(GPtrArray) doors = guess_doors(draft);
    guess_objects(draft);
    guess_landings(draft, doors);
    guess_walls(draft);
    settle_doors(draft, doors);
    /* A rule may have read one of those names by now, and so need it set aside no longer. */
    g_array_set_size(draft->ignored, 0);
    ignore_clashes(draft, false);
}

static void append_comment(GString *out, const char *indent, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_string_append_printf(out, "%s# ", indent);
    for (const char *at = valid; *at; at = g_utf8_next_char(at))
        g_string_append_unichar(out, g_unichar_isgraph(g_utf8_get_char(at)) &&
                                             !g_unichar_isspace(g_utf8_get_char(at))
                                         ? g_utf8_get_char(at)
                                         : ' ');
    g_string_append_c(out, '\n');
}

static void append_sources(GString *out, const Survey *survey)
{
    g_string_append_printf(
        out, "\n# %zu map%s found here. Subfolders are searched too.\nsources: [%s]\n",
        survey->map_count, survey->map_count == 1 ? " was" : "s were",
        yaml_scalar(g_utf8_validate(survey->home, -1, NULL) ? survey->home : "."));
    if (survey->unreadable->len > 0)
        g_string_append(out, "\n# These could not be read, so they are not checked.\nexclude:\n");
    for (guint i = 0; i < survey->unreadable->len; i++) {
        g_autofree char *pattern = g_strconcat("./", survey->unreadable->pdata[i], NULL);
        g_string_append_printf(out, "  - %s\n", yaml_scalar(g_strdelimit(pattern, "[]", '?')));
    }
}

static void append_rules(GString *out, const Draft *draft)
{
    if (draft->ignored->len > 0)
        g_string_append(out, "\n# Names that your game seems to use for something else than mapc "
                             "does.\nproperties:\n");
    for (guint i = 0; i < draft->ignored->len; i++) {
        const TextPair *name = &g_array_index(draft->ignored, TextPair, i);
        append_comment(out, "  ", name->text);
        g_string_append_printf(out, "  %s: ignore\n", yaml_scalar(name->key));
    }
    if (draft->guesses->len > 0)
        g_string_append(out, "\n# What your game's names mean. Each rule was tried on the maps; "
                             "see docs/rules.md.\nread:\n");
    for (guint i = 0; i < draft->guesses->len; i++) {
        append_comment(out, "  ", draft_guess(draft, i)->remark);
        g_string_append_printf(out, "  - {%s}\n", draft_guess(draft, i)->rule);
    }
}

static void append_leftovers(GString *out, const GArray *leftovers, bool objects)
{
    guint listed = 0;
    for (guint i = 0; leftovers && i < leftovers->len; i++) {
        const Leftover *leftover = &g_array_index(leftovers, Leftover, i);
        if (leftover->is_object != objects || listed++ >= MOST_LISTED)
            continue;
        if (listed == 1)
            g_string_append_printf(out, "# %s that mean nothing to mapc yet:\n",
                                   objects ? "Objects" : "Properties of maps, layers and tiles");
        g_string_append_printf(out, "# %7zu  %s: %s\n", leftover->count, leftover->key,
                               yaml_scalar(leftover->text));
    }
    if (listed > MOST_LISTED)
        g_string_append_printf(out, "#          and %u rarer kinds\n", listed - MOST_LISTED);
}

static void append_outcome(GString *out, const Draft *draft)
{
    g_auto(DraftTrial) trial = draft_try(draft, NULL);
    g_string_append_printf(
        out, "\n# With these settings mapc reads %zu door%s, and %.0f%% of the cells are walls.\n",
        trial.doors.all, text_plural(trial.doors.all), 100 * share(trial.walls, trial.cells));
    for (size_t i = 0; i < trial.diags.count; i++)
        if (strcmp(trial.diags.items[i].code, "conventions") == 0)
            append_comment(
                out, "",
                yaml_format("By an engine's convention, %s.", trial.diags.items[i].message));
    append_leftovers(out, trial.leftovers, true);
    append_leftovers(out, trial.leftovers, false);
}

static bool is_read_by_rules(const char *preset)
{
    const EmbeddedFile *file = engine_presets;
    while (preset && file->name && !text_same(file_stem(file->name), preset))
        file++;
    return file->name;
}

static void append_copy(GString *out, const EmbeddedFile *preset)
{
    g_auto(GStrv) lines = g_strsplit(preset->bytes, "\n", -1);
    for (char **line = lines; *line; line++)
        if (!g_str_has_prefix(*line, "x-detect:") &&
            !(g_str_has_prefix(*line, "exclude:") && strstr(out->str, "\nexclude:")))
            g_string_append_printf(out, "\n%s", *line);
}

GString *advice_settings(const Draft *draft, const EmbeddedFile *copied)
{
    const Survey *survey = draft->survey;
    GString *out = g_string_new("# Settings for mapc. Every key is optional; docs/settings.md in "
                                "its manual lists them all.\n");
    if (survey->map_count > 0)
        append_sources(out, survey);
    if (survey->whole_game)
        g_string_append_printf(out, "\n%s", survey->whole_game->init_settings);
    else if (survey->map_count == 0 && !draft->preset)
        g_string_append(
            out,
            "\n# Files, folders and patterns. Subfolders are searched too.\nsources: [maps-src]\n");
    if (copied)
        append_copy(out, copied);
    else if (draft->preset)
        g_string_append_printf(
            out, "\n# Built-in settings for the engine that the maps were made for.\npreset: %s\n",
            draft->preset);
    append_rules(out, draft);
    if (survey->maps->len > 0 && is_read_by_rules(draft->preset))
        append_outcome(out, draft);
    return g_string_append(out, init_common_settings[0].bytes);
}
