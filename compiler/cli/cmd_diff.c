/* mapc diff: what an edit did to the player. */
#include "cli.h"
#include "diff_report.h"

typedef enum DiffFormat {
    DIFF_TEXT,
    DIFF_JSON
} DiffFormat;

static const char *const format_names[] = {"text", "json", NULL};

/* Each version keeps its own diagnostics, since its warnings become its findings. */
static bool load(Cli *cli, const char *source, Game *game, Diags *diags)
{
    GameRequest request = cli->request;
    request.project.sources = (char *[]){(char *)source, NULL};
    request.project.draws_nothing = true;
    return cli_load_request(cli, game, &request, diags);
}

/* A pack holds none of the findings that come of reading sources, so against one they are left out
 * on both sides. */
static bool check(Cli *cli, Game *game, bool as_pack, Diags *diags)
{
    g_auto(Diags) left_out = {0};
    World *world = game->world;
    if (as_pack) {
        diags_move_warnings(&left_out, diags);
        game->world = NULL;
    }
    bool checked =
        cli_check(cli, game, (CheckRequest){.no_baseline = true, .no_fixes = true}, diags);
    game->world = world;
    return checked;
}

static DiffSide side_of(const Game *game)
{
    return (DiffSide){&game->pack, game->player, game->without, &game->report};
}

static bool fails(const Diff *diff, FailOn fail_on)
{
    const Finding *worst = diff->new_findings->len ? diff->new_findings->pdata[0] : NULL;
    Severity least = fail_on == FAIL_ON_WARNING ? SEVERITY_WARNING : SEVERITY_ERROR;
    return fail_on != FAIL_ON_NEVER &&
           (diff_count(diff, FATE_LOST) > 0 || (worst && worst->severity >= least));
}

static ExitStatus run(Cli *cli)
{
    g_autofree char *format_name = NULL;
    gboolean all = FALSE;
    const GOptionEntry options[] = {
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &format_name, "How to print (default: text)",
         cli_choices(format_names, false)},
        {"all", 0, 0, G_OPTION_ARG_NONE, &all, "List everything, with nothing folded", NULL},
        {0},
    };
    if (!cli_parse(cli, options, true))
        return STATUS_BAD_INPUT;
    if (g_strv_length(cli->arguments) != 2)
        return cli_usage_error(cli, "'mapc diff' takes two sources, OLD and NEW");
    int format = cli_choose(cli, "--format", format_name, format_names);
    if (format < 0)
        return STATUS_BAD_INPUT;

    g_auto(Game) before = {0};
    g_auto(Game) after = {0};
    g_auto(Diags) old_diags = {0};
    g_auto(Diags) new_diags = {0};
    bool ok = load(cli, cli->arguments[0], &before, &old_diags) &&
              load(cli, cli->arguments[1], &after, &new_diags);
    bool has_pack = !before.world || !after.world;
    if (!ok || !check(cli, &before, has_pack, &old_diags) ||
        !check(cli, &after, has_pack, &new_diags)) {
        diags_append(&cli->diags, old_diags.errors ? &old_diags : &new_diags);
        return STATUS_BAD_INPUT;
    }

    DiffSide old_side = side_of(&before), new_side = side_of(&after);
    g_auto(Diff) diff;
    diff_init(&diff, &old_side, &new_side);
    DiffInput input = {&diff, game_emit_input(&before), game_emit_input(&after)};
    g_autoptr(GString) text = g_string_new(NULL);
    if (format == DIFF_JSON)
        emit_diff_json(text, &input);
    else
        emit_diff_text(text, &input, (ReportStyle){cli_colour(stdout), all});
    cli_print(text);
    return fails(&diff, after.fail_on) ? STATUS_FINDINGS : STATUS_FINE;
}

const Command command_diff = {
    "diff",
    "OLD NEW",
    "Tell what an edit cut off or opened up",
    "Each of OLD and NEW is a source or a built pack. The status is 1 if anything can no longer\n"
    "be reached, or there is a new error.\n\n"
    "Examples:\n"
    "  mapc diff out/world.mappack maps/           since the last build\n"
    "  git worktree add --detach ../old main && mapc diff ../old .\n",
    run,
};
