/* mapc show: maps as diagrams. */
#include "ascii.h"
#include "cli.h"

static ExitStatus run(Cli *cli)
{
    g_autofree char *view_name = NULL;
    gboolean plain = FALSE, any_npc = FALSE;
    const GOptionEntry options[] = {
        {"view", 0, 0, G_OPTION_ARG_FILENAME, &view_name, "What to draw (default: layers)",
         cli_choices(ascii_view_names, false)},
        {"plain", 0, 0, G_OPTION_ARG_NONE, &plain, "Only one map's grid, which mapc can read back",
         NULL},
        {"any-npc", 0, 0, G_OPTION_ARG_NONE, &any_npc,
         "With --view pins: where any walker could be pinned", NULL},
        {0},
    };
    if (!cli_parse(cli, options, true))
        return STATUS_BAD_INPUT;
    int view = cli_choose(cli, "--view", view_name, ascii_view_names);
    if (any_npc && view != VIEW_PINS)
        return cli_usage_error(cli, "--any-npc goes with --view pins");
    g_auto(Game) game = {0};
    if (view < 0 || !cli_load(cli, &game, 0))
        return STATUS_BAD_INPUT;

    uint32_t count = 0;
    for (uint32_t map = 0; map < game.pack.map_count; map++)
        count += game.selected[map];
    if (plain && count != 1)
        return cli_usage_error(cli, "--plain prints one map, not %u: choose it with --map", count);

    CheckRequest request = {.any_npc = any_npc, .no_fixes = true};
    if (view == VIEW_PINS && !cli_check(cli, &game, request, &cli->diags))
        return STATUS_BAD_INPUT;

    EmitInput input = game_emit_input(&game);
    g_autoptr(GString) text = g_string_new(NULL);
    for (uint32_t map = 0; map < game.pack.map_count; map++) {
        if (!game.selected[map])
            continue;
        emit_ascii(text, &input, map, (AsciiOptions){(AsciiView)view, plain, cli_colour(stdout)});
        g_string_append(text, --count ? "\n" : "");
        cli_print(text);
    }
    return STATUS_FINE;
}

const Command command_show = {
    "show",
    "[SOURCE...]",
    "Draw maps as diagrams in the terminal",
    "Examples:\n"
    "  mapc show town.tmx                      layers, NPCs and warps\n"
    "  mapc show maps/ --map cave --view pins  where walkers can be pinned\n"
    "  mapc show town.tmx --plain > town.txt   a diagram to edit and read back\n",
    run,
};
