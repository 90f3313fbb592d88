/* Pokémon Red, Blue, Green and Yellow, from a disassembly. */
#include "gen1_import.h"
#include "gen1_rules.h"

extern const EmbeddedFile gen1_presets[];

static ProbeResult probe(const char *path)
{
    /* Two, so that a tree which lacks one is still known, and is told so. */
    static const char *const files[] = {"constants/map_constants.asm",
                                        "data/maps/map_header_pointers.asm", NULL};
    return probe_finds_any(path, files) ? PROBE_CERTAIN : PROBE_NOT_MINE;
}

/* The importer encoded it, since only that has the tree's constants. */
static GBytes *cartridge_header(const WorldMap *map)
{
    return g_bytes_ref(gen1_terrain(map)->header);
}

#define NAME_THE_TREE "name the top folder of the disassembly"
#define NO_ROMS "Pokémon is read from a disassembly, such as pret/pokered: name its folder"

static const SourceHint hints[] = {
    {".asm", NAME_THE_TREE}, {".blk", NAME_THE_TREE}, {".gb", NO_ROMS}, {".gbc", NO_ROMS}, {0},
};

static const SettingSpec settings[] = {
    {"sym", SETTING_PATH, "FILE", "Addresses for a Pokemon cartridge's headers"},
    {"define", SETTING_LIST, "NAME[=VALUE]",
     "Read a Pokemon Gen 1 tree as rgbasm -D would, such as _BLUE"},
    {0},
};

static const GameAdvice advice[] = {
    {"soft-lock", "in its object_event, write STAY, UP_DOWN or LEFT_RIGHT"},
    {"pin", "in its object_event, write STAY, UP_DOWN or LEFT_RIGHT"},
    {"npc-stuck", "or mend the displacement bug: take the 'cp $5' tests out of CanWalkOntoTile"},
    {"npc-misplaced", "its object_event has x, y, and then WALK or STAY"},
    {"trap", "change a block of the map's .blk file"},
    {"blocked-door", "data/maps/toggleable_objects.asm lists those that it can"},
    {"dead-warp",
     "it needs a tile of door_tile_ids.asm or warp_tile_ids.asm, or to be at the map's edge"},
    {"door-mismatch", "a warp_event ends with the number of the warp that it lands on, from 1"},
    {"connection-mismatch", "a connection ends with its offset, in blocks of 2 cells"},
    {0},
};

static const GameRewording rewordings[] = {
    {"add a 'warp' or 'exit' object, or let 'mapc init' find your own door objects",
     "add a warp_event or a connection, unless a script leads out"},
    {"leave it out of the sources", "leave it unused"},
    {"mark it removable", "list it in toggleable_objects.asm"},
    {0},
};

const GameModule gen1_module = {
    .name = "gen1",
    .source_help = "a Pokemon Gen 1 disassembly",
    .probe = probe,
    .hints = hints,
    .import_game = import_gen1,
    .rule_sets = (const RuleSet *const[]){&gen1_rules, NULL},
    .npc_rules = (const NpcRules *const[]){&gen1_yellow_npc_rules, &gen1_en_npc_rules,
                                           &gen1_jp_npc_rules, NULL},
    .settings = settings,
    .presets = gen1_presets,
    .edits = EDIT_WALKER_AXIS | EDIT_WALKER_HOME,
    .fix_words = {.up_down = "UP_DOWN in its object_event",
                  .left_right = "LEFT_RIGHT in its object_event",
                  .home = "the x, y of its object_event"},
    .advice = advice,
    .rewordings = rewordings,
    .cartridge_header = cartridge_header,
    .init_settings =
        "# This is a Pokémon disassembly. Its own tables say how it moves.\n"
        "sources: [.]\n\n"
        "# To check under another release's NPC rules: gen1-en, gen1-jp or gen1-yellow.\n"
        "# npc_rules: gen1-jp\n\n"
        "# Flags for IF DEF(...), to check Blue or a variant of your own.\n"
        "# define: [_BLUE]\n\n"
        "# The linker's symbols, for the addresses in the map headers.\n"
        "# sym: pokered.sym\n",
};
