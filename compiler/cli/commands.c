/* The commands, in the order in which --help lists them. */
#include "commands.h"

const Command *const all_commands[] = {
    &command_build, &command_check, &command_progress, &command_diff, &command_show, &command_why,
    &command_dump,  &command_walk,  &command_route,    &command_sim,  &command_init, NULL,
};

const char commands_introduction[] =
    "mapc compiles the maps of a tile-based game, and checks that the player cannot get stuck.\n"
    "A walker is an NPC that moves. In a soft-lock, walkers cut the player off for good from "
    "every\n"
    "way out, which is any move that leaves the map. A pin is a jam that backing off cures.\n";

char *commands_describe_sources(void)
{
    GString *out = g_string_new("A SOURCE is:\n");
    for (GameTable game = game_table(); *game; game++)
        if ((*game)->source_help)
            g_string_append_printf(out, "  %s\n", (*game)->source_help);
    g_string_append(out, "  a folder of maps, a mapc.yaml, or a built pack\n"
                         "With none, mapc reads mapc.yaml, or else maps-src/.\n");
    return g_string_free(out, FALSE);
}
