/* Reads a command's options: its own, those that every command shares, and those of the games. */
#include <string.h>

#include "choices.h"
#include "cli.h"
#include "text.h"

enum {
    MOST_JOBS = 1024
};

/* Offers the nearest option for the first one that nobody knows. */
static void suggest_option(Cli *cli, const GOptionEntry *entries)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (; entries->long_name; entries++)
        g_ptr_array_add(names, (void *)entries->long_name);
    g_ptr_array_add(names, NULL);

    for (char **argument = cli->arguments; *argument; argument++) {
        if (!g_str_has_prefix(*argument, "--"))
            continue;
        g_autofree char *name = g_strndup(*argument + 2, strcspn(*argument + 2, "="));
        const char *closest = text_closest(name, (const char *const *)names->pdata);
        if (closest && strcmp(closest, name) != 0) {
            diag_help(&cli->diags, "did you mean --%s?", closest);
            return;
        }
    }
}

/* Leaves only the operands, without the command's name or a "--". */
static void keep_operands(Cli *cli, char **parsed)
{
    GPtrArray *operands = g_ptr_array_new();
    bool literal = false;
    for (char **argument = parsed + 1; *argument; argument++) {
        if (!literal && strcmp(*argument, "--") == 0)
            literal = true;
        else
            g_ptr_array_add(operands, g_strdup(*argument));
    }
    g_ptr_array_add(operands, NULL);
    g_strfreev(cli->arguments);
    cli->arguments = (char **)g_ptr_array_free(operands, FALSE);
}

/* A copy with "-j4" as "-j" and "4", which is the only way that GLib takes it. */
static char **split_job_count(char **arguments)
{
    GPtrArray *split = g_ptr_array_new();
    bool literal = false;
    for (; *arguments; arguments++) {
        const char *word = *arguments;
        literal = literal || strcmp(word, "--") == 0;
        if (!literal && g_str_has_prefix(word, "-j") && g_ascii_isdigit(word[2])) {
            g_ptr_array_add(split, g_strdup("-j"));
            word += strlen("-j");
        }
        g_ptr_array_add(split, g_strdup(word));
    }
    g_ptr_array_add(split, NULL);
    return (char **)g_ptr_array_free(split, FALSE);
}

/* GLib's own printing turns the ellipsis in its usage line into a question mark. */
static void print_help(const char *text)
{
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, "\xe2\x80\xa6", "...", 0);
    cli_print(plain);
}

const char *cli_choices(const char *const *names, bool several)
{
    g_autofree char *joined = g_strjoinv("|", (char **)names);
    g_autofree char *whole = g_strconcat(joined, several ? CLI_SEVERAL : "", NULL);
    return g_intern_string(whole);
}

static const char *choices_from_games(Choices (*list)(GameTable games))
{
    g_auto(Choices) choices = list(game_table());
    return cli_choices(choices.names, false);
}

static gboolean take_game_option(const char *option, const char *value, void *data,
                                 GError **error G_GNUC_UNUSED)
{
    GHashTable *values = data;
    g_autofree char *name = g_strdelimit(g_strdup(option + strlen("--")), "-", '_');
    g_autoptr(GPtrArray) specs = game_table_settings(game_table());
    for (guint i = 0; i < specs->len; i++) {
        const SettingSpec *spec = specs->pdata[i];
        if (strcmp(spec->name, name) != 0)
            continue;
        const char *earlier = g_hash_table_lookup(values, spec->name);
        bool adds = earlier && spec->type == SETTING_LIST;
        g_hash_table_insert(values, (void *)spec->name,
                            adds ? g_strconcat(earlier, ",", value, NULL) : g_strdup(value));
    }
    return TRUE;
}

/* An option for each setting that a game owns. */
static void add_game_options(GArray *entries)
{
    g_autoptr(GPtrArray) specs = game_table_settings(game_table());
    for (guint i = 0; i < specs->len; i++) {
        const SettingSpec *spec = specs->pdata[i];
        g_autofree char *name = g_strdelimit(g_strdup(spec->name), "_", '-');
        GOptionEntry entry = {
            g_intern_string(name), 0,          G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK,
            take_game_option,      spec->help, spec->argument};
        g_array_append_val(entries, entry);
    }
}

static void add_shared_options(Cli *cli, GArray *entries)
{
    ProjectRequest *project = &cli->request.project;
    const GOptionArg text = G_OPTION_ARG_FILENAME, list = G_OPTION_ARG_FILENAME_ARRAY;
    const GOptionEntry common[] = {
        {"map", 0, 0, list, &cli->request.maps,
         "Only these maps: a comma list, with *, ? and [a-m]", "NAME"},
        {"config", 0, 0, text, &project->config, "Read these settings, not mapc.yaml", "FILE"},
        {"preset", 0, 0, text, &project->preset, "Read a known game or engine",
         choices_from_games(choices_of_presets)},
        {"rules", 0, 0, text, &project->rules, "How the player moves",
         choices_from_games(choices_of_rules)},
        {"npc-rules", 0, 0, text, &project->npc_rules, "How walkers move",
         choices_from_games(choices_of_npc_rules)},
        {"with", 0, 0, list, &project->with, "The player's abilities, such as surf,cut", "LIST"},
        {"without", 0, 0, list, &project->without, "Abilities that the player never has", "LIST"},
        {"no-art", 0, 0, G_OPTION_ARG_NONE, &project->no_art,
         "Read Tiled maps without their images", NULL},
        {"fail-on", 0, 0, text, &project->fail_on, "What makes the status 1 (default: error)",
         cli_choices(fail_on_names, false)},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &cli->request.jobs, "Threads (default: every core)",
         "N"},
    };
    g_array_append_vals(entries, common, G_N_ELEMENTS(common));
    add_game_options(entries);
}

/* --help puts the arguments in a column, which a list of choices, in lower case, would make too
 * wide. */
static void move_choices_to_help(GOptionEntry *entry)
{
    const char *argument = entry->arg_description;
    if (!argument || !g_ascii_islower(*argument))
        return;
    g_autoptr(GString) choices = g_string_new(argument);
    bool several = g_string_replace(choices, CLI_SEVERAL, "", 0) > 0;
    g_string_replace(choices, "|", ", ", 0);
    g_autofree char *help = g_strconcat(entry->description, ": ", choices->str, NULL);
    entry->description = g_intern_string(help);
    entry->arg_description = several ? "LIST" : "NAME";
}

static void parse(Cli *cli, GOptionEntry *entries)
{
    ProjectRequest *project = &cli->request.project;
    for (GOptionEntry *entry = entries; entry->long_name; entry++)
        move_choices_to_help(entry);
    g_autofree char *program = g_strconcat("mapc ", cli->command->name, NULL);
    g_set_prgname(program);
    g_set_print_handler(print_help);
    g_autoptr(GOptionContext) context = g_option_context_new(cli->command->operands);
    g_option_context_set_summary(context, cli->command->summary);
    g_option_context_set_description(context, cli->command->details);
    project->game_settings = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_option_context_set_main_group(
        context, g_option_group_new(NULL, NULL, NULL, project->game_settings, NULL));
    g_option_context_add_main_entries(context, entries, NULL);

    g_auto(GStrv) parsed = split_job_count(cli->arguments);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse_strv(context, &parsed, &error)) {
        cli_usage_error(cli, "%s", error->message);
        suggest_option(cli, entries);
    } else if (cli->request.jobs < 0 || cli->request.jobs > MOST_JOBS) {
        cli_usage_error(cli, "-j takes a number of threads from 1 to %d", MOST_JOBS);
    } else {
        keep_operands(cli, parsed);
    }
}

bool cli_parse(Cli *cli, const GOptionEntry *options, bool shared)
{
    g_autoptr(GArray) entries = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
    for (; options && options->long_name; options++)
        g_array_append_vals(entries, options, 1);
    if (shared)
        add_shared_options(cli, entries);
    if (cli->option_list) {
        g_array_append_vals(cli->option_list, entries->data, entries->len);
        return false;
    }
    parse(cli, (GOptionEntry *)(void *)entries->data);
    return cli->diags.errors == 0;
}

GArray *cli_list_options(const Command *command)
{
    Cli cli = {.command = command, .option_list = g_array_new(TRUE, TRUE, sizeof(GOptionEntry))};
    command->run(&cli);
    cli_clear(&cli);
    return cli.option_list;
}
