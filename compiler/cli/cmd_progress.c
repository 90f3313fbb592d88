/* mapc progress: proves that the game can be won, and cannot be made unwinnable. */
#include "cli.h"
#include "game_progress.h"
#include "report_progress.h"

typedef enum ProgressFormat {
    PROGRESS_AS_TEXT,
    PROGRESS_AS_JSON
} ProgressFormat;

static const char *const format_names[] = {"text", "json", NULL};

static ExitStatus run(Cli *cli)
{
    g_autofree char *format_name = NULL;
    gboolean all = FALSE;
    gint64 budget = 0;
    const GOptionEntry options[] = {
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &format_name, "How to print (default: text)",
         cli_choices(format_names, false)},
        {"all", 0, 0, G_OPTION_ARG_NONE, &all, "Show every sphere and finding in full", NULL},
        {"budget", 0, 0, G_OPTION_ARG_INT64, &budget, "The states that the proof may visit", "N"},
        {0},
    };
    if (!cli_parse(cli, options, true))
        return STATUS_BAD_INPUT;
    if (budget < 0)
        return cli_usage_error(cli, "--budget takes a number of states, such as 50000000");
    int format = cli_choose(cli, "--format", format_name, format_names);
    g_auto(Game) game = {0};
    if (format < 0 || !cli_load_for_checks(cli, &game, 0) ||
        !game_progress_is_possible(&game, &cli->diags) ||
        !cli_check(cli, &game, (CheckRequest){.budget = (uint64_t)budget, .only_progress = true},
                   &cli->diags))
        return STATUS_BAD_INPUT;

    cli_flush_diags(cli);
    EmitInput input = game_emit_input(&game);
    g_autoptr(GString) text = g_string_new(NULL);
    if (format == PROGRESS_AS_JSON)
        emit_progress_json(text, &input);
    else
        emit_progress_text(text, &input, (ReportStyle){cli_colour(stdout), all});
    cli_print(text);
    return game_fails(&game) ? STATUS_FINDINGS : STATUS_FINE;
}

const Command command_progress = {
    "progress",
    "[SOURCE...]",
    "Prove that the game can be won, and has no dead end",
    "A dead end is a state, such as a key spent on the wrong lock, from which the game can no\n"
    "longer be won. The game needs a start and a goal.\n\n"
    "Examples:\n"
    "  mapc progress maps/                    what opens what, and a way to win\n"
    "  mapc progress maps/ --without surf     what can be reached without an ability or key\n"
    "  mapc progress --format json            every move of the solution and the witness\n",
    run,
};
