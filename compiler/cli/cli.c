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
