/* mapc init: a small project to start from, or settings for the maps that are there. */
#include "cli.h"
#include "init.h"
#include "tiled_setup.h"

static ExitStatus run(Cli *cli)
{
    static const char *const next_steps[] = {
        [INIT_FAILED] = "",
        [INIT_STARTED] = "\nNext, in the folder of mapc.yaml:\n"
                         "  mapc build                         then open out/atlas.html\n"
                         "  tiled maps-src/game.tiled-project  to edit; F7 there checks the maps\n",
        [INIT_DESCRIBED] = "\nRead its comments. Then, in its folder:\n"
                           "  mapc show   to see the maps as mapc reads them\n"
                           "  mapc check  to look for faults\n",
        [INIT_UNCHANGED] = "\nThis is a project already, so nothing was written.\n",
    };
    g_autofree char *preset = NULL;
    gboolean tiled = FALSE;
    const GOptionEntry options[] = {
        {"tiled", 0, 0, G_OPTION_ARG_NONE, &tiled, "Also install the extension for Tiled", NULL},
        {"preset", 0, 0, G_OPTION_ARG_FILENAME, &preset,
         "Copy out an engine's rules to edit, and guess none", "NAME"},
        {0},
    };
    if (!cli_parse(cli, options, false))
        return STATUS_BAD_INPUT;
    const char *folder = cli->arguments[0] ? cli->arguments[0] : ".";
    if (g_strv_length(cli->arguments) > 1 || !*folder)
        return cli_usage_error(cli, "'mapc init' takes one folder, or none for this one");

    g_autoptr(GString) text = g_string_new(NULL);
    InitOutcome outcome = init_folder(folder, preset, game_table(), text, &cli->diags);
    if (tiled && outcome != INIT_FAILED && !tiled_setup(folder, text, &cli->diags))
        outcome = INIT_FAILED;
    cli_flush_diags(cli);
    if (!tiled || outcome != INIT_UNCHANGED)
        g_string_append(text, next_steps[outcome]);
    if (!tiled && (outcome == INIT_STARTED || outcome == INIT_DESCRIBED))
        g_string_append(
            text, "\nTo see the findings inside Tiled on each save, run 'mapc init --tiled'.\n");
    cli_print(text);
    return outcome == INIT_FAILED ? STATUS_BAD_INPUT : STATUS_FINE;
}

const Command command_init = {
    "init",
    "[DIR]",
    "Start a project, or write settings for the maps that are there",
    "In a folder of maps it works out rules for the game's doors, walls and NPCs, and writes\n"
    "them to mapc.yaml. In a new or empty folder it writes a small game, with a palette and a\n"
    "Tiled project. It never replaces a file of yours.\n\n"
    "Examples:\n"
    "  mapc init my-game\n"
    "  mapc init\n",
    run,
};
