/* Turns a survey into settings, with comments that say what was found and what to try. */
#include "advice.h"

#include <string.h>

#include "embedded.h"
#include "guess.h"

extern const EmbeddedFile init_common_settings[];

enum {
    LINE_WIDTH = 96,
    REMARK_COLUMN = 36,
    MOST_LISTED = 60,
    LONGEST_EXAMPLE = 32
};

/* One of the settings' tables of names. */
typedef struct Table {
    const char *key;
    SurveyKind first, last;
} Table;

static const Table tables[] = {
    {"properties", SURVEY_PROPERTY, SURVEY_PROPERTY},
    {"classes", SURVEY_CLASS, SURVEY_CLASS},
    {"layers", SURVEY_TILE_LAYER, SURVEY_OBJECT_LAYER},
};

/* Appends a YAML scalar on one line, in quotes unless it is plainly a word or a path. */
static void append_scalar(GString *out, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    if (g_regex_match_simple("^(?!null\\z)[\\w.]([\\w./ -]*\\w)?\\z", valid,
                             G_REGEX_RAW | G_REGEX_CASELESS, 0)) {
        g_string_append(out, valid);
        return;
    }
    g_string_append_c(out, '"');
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (letter == '"' || letter == '\\')
            g_string_append_c(out, '\\');
        if (letter == ' ' || (g_unichar_isgraph(letter) && !g_unichar_isspace(letter)))
            g_string_append_unichar(out, letter);
        else
            g_string_append_printf(out, "\\U%08X", letter);
    }
    g_string_append_c(out, '"');
}

static size_t column_of(const GString *out)
{
    return strlen(strrchr(out->str, '\n') + 1);
}

/* The table's names that are that familiar. */
static GPtrArray *select_names(const Survey *survey, const Table *table, Familiarity familiarity)
{
    GPtrArray *names = g_ptr_array_new();
    for (GTreeNode *node = g_tree_node_first(survey->names); node; node = g_tree_node_next(node)) {
        SurveyName *name = g_tree_node_key(node);
        if (name->kind >= table->first && name->kind <= table->last &&
            guess_familiarity(name) == familiarity)
            g_ptr_array_add(names, name);
    }
    return names;
}

/* Appends "LEAD: a, b, c" as a comment of as many lines as it takes, unless there are no names. */
static void append_list(GString *out, const char *lead, const GPtrArray *names)
{
    if (names->len == 0)
        return;
    g_string_append_printf(out, "%s:", lead);
    for (guint i = 0; i < MIN(names->len, MOST_LISTED); i++) {
        const SurveyName *name = g_ptr_array_index(names, i);
        g_string_append(out, i > 0 ? "," : "");
        if (column_of(out) + strlen(name->name) >= LINE_WIDTH)
            g_string_append_printf(out, "\n%.*s ", (int)strspn(lead, " #"), lead);
        g_string_append_c(out, ' ');
        append_scalar(out, name->name);
    }
    if (names->len > MOST_LISTED)
        g_string_append_printf(out, " and %u more", names->len - MOST_LISTED);
    g_string_append_c(out, '\n');
}

/* Lists the names that mapc reads already. False if there are none. */
static bool append_familiar(GString *out, const Survey *survey, Familiarity familiarity)
{
    size_t before = out->len;
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_autoptr(GPtrArray) names = select_names(survey, &tables[i], familiarity);
        g_autofree char *lead = g_strconcat("#   ", tables[i].key, NULL);
        append_list(out, lead, names);
    }
    return out->len > before;
}

static void append_recognised(GString *out, const Survey *survey)
{
    g_string_append(out, "\n# Walls that mapc reads by a common engine's convention:\n");
    if (!append_familiar(out, survey, NAME_CONVENTION) && !survey->has_shapes)
        g_string_append(out, "#   none\n");
    if (survey->has_shapes)
        g_string_append(out, "#   the collision shapes of tiles\n");

    size_t before = out->len;
    g_string_append(out, "# Names of mapc's own:\n");
    if (!append_familiar(out, survey, NAME_OURS))
        g_string_truncate(out, before);
}

static void append_guess(GString *out, const SurveyName *name, const char *meaning)
{
    g_string_append(out, "  # ");
    append_scalar(out, name->name);
    g_string_append_printf(out, ": %s", meaning);
    g_string_append_printf(out, "%*s # ", MAX(REMARK_COLUMN - (int)column_of(out), 0), "");
    if (name->example && strlen(name->example) <= LONGEST_EXAMPLE) {
        append_scalar(out, name->example);
        g_string_append_c(out, ' ');
    }
    g_string_append(out, "in ");
    append_scalar(out, name->file);
    g_string_append_c(out, '\n');
}

static void append_table(GString *out, const Survey *survey, const Table *table)
{
    g_autoptr(GPtrArray) names = select_names(survey, table, NAME_FOREIGN);
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    g_string_append_printf(out, "%s:\n", table->key);
    for (guint i = 0; i < names->len; i++) {
        SurveyName *name = g_ptr_array_index(names, i);
        const char *meaning = guess_meaning(name);
        if (meaning)
            append_guess(out, name, meaning);
        else
            g_ptr_array_add(others, name);
    }
    append_list(out, "  ## No guess", others);
}

static void append_names(GString *out, const Survey *survey)
{
    if (g_tree_nnodes(survey->names) == 0)
        return;
    append_recognised(out, survey);
    g_string_append(out, "\n# Your game's own names mean nothing to mapc yet. These are guesses: "
                         "take the \"# \" off\n# each that is right, and add lines like them.\n");
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        append_table(out, survey, &tables[i]);
}

static void append_sources(GString *out, const Survey *survey)
{
    g_string_append_printf(out,
                           "\n# %zu map%s found here. Subfolders are searched too.\nsources: [",
                           survey->maps, survey->maps == 1 ? " was" : "s were");
    append_scalar(out, g_utf8_validate(survey->home, -1, NULL) ? survey->home : ".");
    g_string_append(out, "]\n");
    if (survey->unreadable->len > 0)
        g_string_append(out, "\n# These could not be read. To go on without one, take its \"# \" "
                             "off.\nexclude:\n");
    for (guint i = 0; i < survey->unreadable->len; i++) {
        g_string_append(out, "  # - ");
        append_scalar(out, g_ptr_array_index(survey->unreadable, i));
        g_string_append_c(out, '\n');
    }
}

GString *advice_settings(const Survey *survey)
{
    static const char *const remarks[] = {
        [SURVEY_NO_MAPS] = "\n# Files, folders and patterns. Subfolders are searched too.\n"
                           "sources: [maps-src]\n",
        [SURVEY_MAPS] = "",
        [SURVEY_TUXEMON] = "\n# The maps have Tuxemon's events. This reads that game's collisions, "
                           "teleports and NPCs.\npreset: tuxemon\n",
        [SURVEY_WHOLE_GAME] = "\n",
    };
    GString *out = g_string_new("# Settings for mapc. Every key is optional; docs/settings.md in "
                                "its manual lists them all.\n");
    if (survey->maps > 0)
        append_sources(out, survey);
    g_string_append(out, remarks[survey->game]);
    if (survey->whole_game)
        g_string_append(out, survey->whole_game->init_settings);
    if (survey->game == SURVEY_MAPS)
        append_names(out, survey);
    return g_string_append(out, init_common_settings[0].bytes);
}
