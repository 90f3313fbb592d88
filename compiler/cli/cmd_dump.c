/* mapc dump: maps as JSON. */
#include "cli.h"
#include "data_files.h"

static ExitStatus run(Cli *cli)
{
    g_auto(Game) game = {0};
    if (!cli_parse(cli, NULL, true) || !cli_load(cli, &game, 0))
        return STATUS_BAD_INPUT;

    g_autoptr(GString) text = g_string_new("{\"maps\": [");
    const char *separator = "\n ";
    for (uint32_t map = 0; map < game.pack.map_count; map++) {
        if (!game.selected[map])
            continue;
        g_string_append(text, separator);
        separator = ",\n ";
        emit_dump(text, &game.pack, map);
        cli_print(text);
    }
    cli_print(g_string_append(text, "\n]}\n"));
    return STATUS_FINE;
}

const Command command_dump = {
    "dump",
    "[SOURCE...]",
    "Print each map's layers, warps and NPCs as JSON",
    "Examples:\n"
    "  mapc dump town.tmx\n"
    "  mapc dump out/world.mappack --map 'route*' | jq '.maps[].warps'\n",
    run,
};
