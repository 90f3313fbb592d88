/* Options, loading and printing for every command. */
#include "cli.h"

#include <string.h>

#include "choices.h"
#include "os.h"
#include "text.h"

enum {
    MOST_JOBS = 1024
};

ExitStatus cli_usage_error(Cli *cli, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *message = g_strdup_vprintf(format, args);
    va_end(args);
    diag_error(&cli->diags, (Loc){0}, "usage", "%s", message);
    diag_help(&cli->diags, "see 'mapc %s --help'", cli->command->name);
    return STATUS_BAD_INPUT;
}

/* Offers the nearest option for the first one that nobody knows. */
static void suggest_option(Cli *cli, const GOptionEntry *const *lists)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (; *lists; lists++)
        for (const GOptionEntry *entry = *lists; entry->long_name; entry++)
            g_ptr_array_add(names, (void *)entry->long_name);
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

/* "WHAT: a, b, c". The caller frees it. */
static char *describe_choices(const char *what, Choices (*list)(GameTable games))
{
    g_auto(Choices) choices = list(game_table());
    g_autofree char *names = g_strjoinv(", ", (char **)choices.names);
    return g_strconcat(what, ": ", names, NULL);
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
static GArray *list_game_options(void)
{
    GArray *entries = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
    g_autoptr(GPtrArray) specs = game_table_settings(game_table());
    for (guint i = 0; i < specs->len; i++) {
        const SettingSpec *spec = specs->pdata[i];
        g_autofree char *name = g_strdelimit(g_strdup(spec->name), "_", '-');
        GOptionEntry entry = {
            g_intern_string(name), 0,          G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK,
            take_game_option,      spec->help, spec->argument};
        g_array_append_val(entries, entry);
    }
    return entries;
}

bool cli_parse(Cli *cli, const GOptionEntry *options, bool shared)
{
    g_autofree char *presets = describe_choices("Read a known game or engine", choices_of_presets);
    g_autofree char *rules = describe_choices("How the player moves", choices_of_rules);
    g_autofree char *npc_rules = describe_choices("How walkers move", choices_of_npc_rules);
    g_autoptr(GArray) game_options = list_game_options();
    ProjectRequest *project = &cli->request.project;
    const GOptionArg text = G_OPTION_ARG_FILENAME, list = G_OPTION_ARG_FILENAME_ARRAY;
    const GOptionEntry common[] = {
        {"map", 0, 0, list, &cli->request.maps,
         "Only these maps: a comma list, with *, ? and [a-m]", "NAME"},
        {"config", 0, 0, text, &project->config, "Read these settings, not mapc.yaml", "FILE"},
        {"preset", 0, 0, text, &project->preset, presets, "NAME"},
        {"rules", 0, 0, text, &project->rules, rules, "NAME"},
        {"npc-rules", 0, 0, text, &project->npc_rules, npc_rules, "NAME"},
        {"with", 0, 0, list, &project->with, "The player's abilities, such as surf,cut", "LIST"},
        {"without", 0, 0, list, &project->without, "Abilities that the player never has", "LIST"},
        {"no-art", 0, 0, G_OPTION_ARG_NONE, &project->no_art,
         "Read Tiled maps without their images", NULL},
        {"fail-on", 0, 0, text, &project->fail_on,
         "What makes the status 1: error (default), warning or never", "LEVEL"},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &cli->request.jobs, "Threads (default: every core)",
         "N"},
        {0},
    };
    const GOptionEntry none[] = {{0}};
    const GOptionEntry *const lists[] = {options ? options : none, shared ? common : NULL,
                                         (const GOptionEntry *)(void *)game_options->data, NULL};

    g_autofree char *program = g_strconcat("mapc ", cli->command->name, NULL);
    g_set_prgname(program);
    g_set_print_handler(print_help);
    g_autoptr(GOptionContext) context = g_option_context_new(cli->command->operands);
    g_option_context_set_summary(context, cli->command->summary);
    g_option_context_set_description(context, cli->command->details);
    project->game_settings = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_option_context_set_main_group(
        context, g_option_group_new(NULL, NULL, NULL, project->game_settings, NULL));
    for (const GOptionEntry *const *each = lists; *each; each++)
        g_option_context_add_main_entries(context, *each, NULL);

    g_auto(GStrv) parsed = split_job_count(cli->arguments);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse_strv(context, &parsed, &error)) {
        cli_usage_error(cli, "%s", error->message);
        suggest_option(cli, lists);
    } else if (cli->request.jobs < 0 || cli->request.jobs > MOST_JOBS) {
        cli_usage_error(cli, "-j takes a number of threads from 1 to %d", MOST_JOBS);
    } else {
        keep_operands(cli, parsed);
    }
    return cli->diags.errors == 0;
}

int cli_choose(Cli *cli, const char *option, const char *value, const char *const *choices)
{
    int index = value ? text_lookup(value, choices) : 0;
    if (index < 0) {
        cli_usage_error(cli, "%s does not take '%s'", option, value);
        diag_suggest(&cli->diags, value, choices);
    }
    return index;
}

bool cli_load_for_checks(Cli *cli, Game *game, unsigned spare)
{
    guint count = g_strv_length(cli->arguments);
    if (count < spare) {
        cli_usage_error(cli, "'mapc %s' takes %s", cli->command->name, cli->command->operands);
        return false;
    }
    char **sources = cli->request.project.sources = g_new0(char *, count - spare + 1);
    for (guint i = 0; i < count - spare; i++)
        sources[i] = g_strdup(cli->arguments[i]);
    return game_load(game, &cli->request, &cli->diags);
}

bool cli_load(Cli *cli, Game *game, unsigned spare)
{
    bool loaded = cli_load_for_checks(cli, game, spare);
    cli_flush_diags(cli);
    return loaded;
}

bool cli_colour(FILE *stream)
{
    const char *no_colour = g_getenv("NO_COLOR");
    return os_is_terminal(stream) && !(no_colour && *no_colour);
}

void cli_print(GString *text)
{
    fwrite(text->str, 1, text->len, stdout);
    g_string_truncate(text, 0);
}

void cli_flush_diags(Cli *cli)
{
    g_autoptr(GString) text = g_string_new(NULL);
    diags_format(text, &cli->diags, cli_colour(stderr));
    fputs(text->str, stderr);
    diags_clear(&cli->diags);
}

void cli_clear(Cli *cli)
{
    ProjectRequest *project = &cli->request.project;
    char *texts[] = {project->config,  project->preset,   project->rules, project->npc_rules,
                     project->fail_on, project->baseline, project->output};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_clear_pointer(&project->game_settings, g_hash_table_unref);
    g_strfreev(project->sources);
    g_strfreev(project->with);
    g_strfreev(project->without);
    g_strfreev(cli->request.maps);
    g_strfreev(cli->arguments);
    diags_clear(&cli->diags);
}
