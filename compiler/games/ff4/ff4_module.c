/* Final Fantasy IV, from a rip or a ROM. */
#include "cartridge.h"
#include "ff4_import.h"
#include "layers.h"
#include "terrain.h"

extern const GameModule ff4_module;

static ProbeResult probe(const char *path)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return ff4_is_rip(path) ? PROBE_CERTAIN : PROBE_NOT_MINE;
    return ff4_is_rom(path) ? PROBE_POSSIBLE : PROBE_NOT_MINE;
}

static bool is_world_map(const WorldMap *map)
{
    return map->game == &ff4_module && map->game_data;
}

/* On a world map the level is the player's vehicle. */
static bool keeps_level(const WorldMap *map, uint8_t layer G_GNUC_UNUSED)
{
    return is_world_map(map);
}

static void lower(Lowering *lowering)
{
    /* CheckTilePass ignores the transition bit, and CheckMoveNPCs compares only the level bits. */
    LayersVariant variant = {
        .transitions_are_floor = true, .walkers_keep_level = true, .bridges_pass_npcs = true};
    if (is_world_map(lowering->source))
        terrain_lower(lowering);
    else
        layers_lower(lowering, variant);
}

const RuleSet ff4_rules = {.name = "ff4", .lower = lower, .keeps_level = keeps_level};

static const SettingSpec settings[] = {
    {"lang", SETTING_WORD, "en|jp", "Which release to read, in a rip that has two"},
    CARTRIDGE_GONE_SETTING,
    {0},
};

const GameModule ff4_module = {
    .name = "ff4",
    .source_help = "a Final Fantasy IV rip or ROM",
    .probe = probe,
    .import_game = import_ff4,
    .rule_sets = (const RuleSet *const[]){&ff4_rules, NULL},
    .settings = settings,
    .edits = EDIT_WALKER_HOME,
    .init_settings = "# This is a Final Fantasy IV rip.\nsources: [.]\n\n"
                     "# Which release to read, if the rip has both: en or jp.\n# lang: jp\n",
};
