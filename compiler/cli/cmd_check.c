/* mapc check: runs the checks and prints what they found. */
#include "baseline.h"
#include "cli.h"
#include "overwrite.h"
#include "report.h"
#include "text.h"

typedef enum Format {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_SARIF
} Format;

static const char *const format_names[] = {"text", "json", "sarif", NULL};

static void print_report(const Game *game, Format format, bool unfolded)
{
    EmitInput input = game_emit_input(game);
    g_autoptr(GString) text = g_string_new(NULL);
    if (format == FORMAT_JSON)
        emit_report_json(text, &input);
    else if (format == FORMAT_SARIF)
        emit_report_sarif(text, &input, MAPC_VERSION);
    else
        emit_report_text(text, &input, (ReportStyle){cli_colour(stdout), unfolded});
    cli_print(text);
}

/* A pipeline uploads its SARIF whatever the status, and an empty file would hide the cause. */
static ExitStatus report_failure(const Cli *cli, Format format)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (format == FORMAT_SARIF)
        emit_failure_sarif(text, &cli->diags, MAPC_VERSION);
    cli_print(text);
    return STATUS_BAD_INPUT;
}

static ExitStatus write_baseline(Cli *cli, const Game *game, const char *path)
{
    if (!baseline_write(path, &game->pack, &game->report, &cli->diags))
        return STATUS_BAD_INPUT;
    g_autoptr(GPtrArray) findings = report_worst_first(&game->report);
    diag_note(&cli->diags, loc_at(path, 0), "baseline-written", "wrote %u finding%s", findings->len,
              text_plural(findings->len));
    diag_help(&cli->diags,
              "give it to --baseline, or name it in mapc.yaml, to report only new ones");
    return STATUS_FINE;
}

static ExitStatus run(Cli *cli)
{
    g_autofree char *format_name = NULL, *new_baseline = NULL;
    gboolean any_npc = FALSE, all = FALSE, force = FALSE;
    gint64 budget = 0;
    const GOptionEntry options[] = {
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &format_name, "How to print (default: text)",
         cli_choices(format_names, false)},
        {"all", 0, 0, G_OPTION_ARG_NONE, &all, "Show every finding in full, with none folded",
         NULL},
        {"any-npc", 0, 0, G_OPTION_ARG_NONE, &any_npc, "Show where any walker could be pinned",
         NULL},
        {"baseline", 0, 0, G_OPTION_ARG_FILENAME, &cli->request.project.baseline,
         "Report only the findings that this file lacks", "FILE"},
        {"write-baseline", 0, 0, G_OPTION_ARG_FILENAME, &new_baseline,
         "Record today's findings in this file", "FILE"},
        {"force", 0, 0, G_OPTION_ARG_NONE, &force, "Replace that file even if it is no baseline",
         NULL},
        {"budget", 0, 0, G_OPTION_ARG_INT64, &budget, "The states that one map's proof may visit",
         "N"},
        {0},
    };
    if (!cli_parse(cli, options, true))
        return STATUS_BAD_INPUT;
    if (budget < 0)
        return cli_usage_error(cli, "--budget takes a number of states, such as 50000000");
    if (new_baseline && cli->request.maps)
        return cli_usage_error(cli, "--write-baseline records the whole game, so leave out --map");
    int format = cli_choose(cli, "--format", format_name, format_names);
    CheckRequest request = {any_npc, (uint64_t)budget, .no_baseline = new_baseline};
    g_auto(Game) game = {0};
    if (format < 0)
        return STATUS_BAD_INPUT;
    cli->request.project.draws_nothing = true;
    if (!cli_load_for_checks(cli, &game, 0) ||
        (new_baseline &&
         !overwrite_allows_named(&game, new_baseline, baseline_has_form, force, &cli->diags)) ||
        !cli_check(cli, &game, request, &cli->diags))
        return report_failure(cli, (Format)format);

    cli_flush_diags(cli);
    print_report(&game, (Format)format, all);
    if (new_baseline)
        return write_baseline(cli, &game, new_baseline);
    return game_fails(&game) ? STATUS_FINDINGS : STATUS_FINE;
}

const Command command_check = {
    "check",
    "[SOURCE...]",
    "Look for soft-locks, traps, pins and bad warps",
    "Examples:\n"
    "  mapc check maps/                            every map, worst findings first\n"
    "  mapc check maps/ --map inn --any-npc        where not to put a walker\n"
    "  mapc check --write-baseline known.json      accept today's faults...\n"
    "  mapc check --baseline known.json            ...and fail only on new ones\n"
    "  mapc check --format sarif > mapc.sarif      for a code host\n",
    run,
};
