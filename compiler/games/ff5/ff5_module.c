/* Final Fantasy V, from a rip or a ROM. */
#include "cartridge.h"
#include "ff5_import.h"

static ProbeResult probe(const char *path)
{
    bool mine = g_file_test(path, G_FILE_TEST_IS_DIR) ? ff5_is_rip(path) : ff5_is_rom(path);
    return mine ? PROBE_CERTAIN : PROBE_NOT_MINE;
}

const GameModule ff5_module = {
    .name = "ff5",
    .source_help = "a Final Fantasy V rip or ROM",
    .probe = probe,
    .import_game = import_ff5,
    .rule_sets = (const RuleSet *const[]){&ff5_rules, NULL},
    .settings = (const SettingSpec[]){CARTRIDGE_GONE_SETTING, {0}},
    .edits = EDIT_WALKER_AXIS | EDIT_WALKER_HOME,
    .init_settings = "# This is a Final Fantasy V rip.\nsources: [.]\n",
};
