/* Final Fantasy IV, from a rip or a ROM. */
#include "ff4_import.h"
#include "file.h"
#include "layers.h"

enum {
    ROM_BYTES = 1 << 20,
    COPIER_HEADER_BYTES = 512
};

static ProbeResult probe(const char *path)
{
    /* Several, so that a rip which lacks one is still known, and is told so. */
    static const char *const rip_files[] = {
        "map_prop_en.asm",
        "map_prop_jp.asm",
        "sub_tilemap1_en.asm",
        "sub_tilemap1_jp.asm",
        "data/map_prop_en.asm",
        "data/map_prop_jp.asm",
        "field/data/map_prop_en.asm",
        "field/data/map_prop_jp.asm",
        "field/field_data.asm", /* The disassembly, before its data is extracted. */
        NULL};
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return probe_finds_any(path, rip_files) ? PROBE_CERTAIN : PROBE_NOT_MINE;
    int64_t size = file_size(path);
    bool game_boy = probe_has_extension(path, (const char *[]){".gb", ".gbc", NULL});
    bool rom = probe_has_extension(path, (const char *[]){".sfc", ".smc", NULL}) ||
               (!game_boy && (size == ROM_BYTES || size == ROM_BYTES + COPIER_HEADER_BYTES));
    return rom ? PROBE_POSSIBLE : PROBE_NOT_MINE;
}

/* CheckTilePass ignores the transition bit, and CheckMoveNPCs compares only the level bits. */
static void lower(Lowering *lowering)
{
    layers_lower(lowering, (LayersVariant){.transitions_are_floor = true,
                                           .walkers_keep_level = true,
                                           .bridges_pass_npcs = true});
}

const RuleSet ff4_rules = {.name = "ff4", .lower = lower};

static const SettingSpec settings[] = {
    {"lang", SETTING_WORD, "en|jp", "Which release to read, in a rip that has two"},
    {0},
};

const GameModule ff4_module = {
    .name = "ff4",
    .source_help = "a Final Fantasy IV rip or ROM",
    .probe = probe,
    .import_game = import_ff4,
    .rule_sets = (const RuleSet *const[]){&ff4_rules, NULL},
    .settings = settings,
    .edits = EDIT_WALKER_AXIS | EDIT_WALKER_HOME,
    .init_settings = "# This is a Final Fantasy IV rip.\nsources: [.]\n\n"
                     "# Which release to read, if the rip has both: en or jp.\n# lang: jp\n",
};
