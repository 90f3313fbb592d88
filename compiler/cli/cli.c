/* Loading and printing for every command. */
#include "cli.h"

#include "os.h"
#include "text.h"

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

int cli_choose(Cli *cli, const char *option, const char *value, const char *const *choices)
{
    int index = value ? text_lookup(value, choices) : 0;
    if (index < 0) {
        cli_usage_error(cli, "%s does not take '%s'", option, value);
        diag_suggest(&cli->diags, value, choices);
    }
    return index;
}

bool cli_load_request(Cli *cli, Game *game, const GameRequest *request, Diags *diags)
{
    status_line_show(cli->status, "reading");
    bool loaded = game_load(game, request, diags);
    status_line_hide(cli->status);
    return loaded;
}

bool cli_check(Cli *cli, Game *game, CheckRequest request, Diags *diags)
{
    request.progress = status_line_show(cli->status, "checking");
    bool checked = game_check(game, &request, diags);
    status_line_hide(cli->status);
    return checked;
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
    return cli_load_request(cli, game, &cli->request, &cli->diags);
}

/* A game whose images are elsewhere has dozens of warnings, which would bury a route or a map. */
static void fold_warnings(Diags *diags)
{
    enum {
        MOST_SHOWN = 5 /* Of one code. */
    };
    Diags shown = {0};
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < diags->count; i++) {
        Diag *diag = &diags->items[i];
        GString *heading = g_string_new(NULL);
        diag_format_heading(heading, diag, false);
        if (!g_hash_table_add(seen, g_string_free(heading, FALSE)))
            continue;
        int earlier = 0;
        if (diag->severity == SEVERITY_WARNING && diag->skipped == SKIPPED_NOTHING) {
            earlier = GPOINTER_TO_INT(g_hash_table_lookup(counts, diag->code));
            g_hash_table_insert(counts, (void *)diag->code, GINT_TO_POINTER(earlier + 1));
        }
        if (earlier < MOST_SHOWN)
            diags_append(&shown, &(Diags){.items = diag, .count = 1});
        else if (earlier == MOST_SHOWN)
            diag_note(&shown, (Loc){0}, diag->code,
                      "there are more such warnings; 'mapc check --all' shows them");
    }
    diags_clear(diags);
    *diags = shown;
}

bool cli_load(Cli *cli, Game *game, unsigned spare)
{
    bool loaded = cli_load_for_checks(cli, game, spare);
    if (loaded)
        fold_warnings(&cli->diags);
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
