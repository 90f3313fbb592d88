/* The input is a mapc.yaml. Its patterns are matched, but no folder that it names is searched. */
#include "games.h"
#include "pattern.h"
#include "rule_table.h"
#include "scratch.h"
#include "settings.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_auto(Diags) diags = {0};
    g_autoptr(SettingsFile) file =
        settings_read(scratch_write("mapc.yaml", data, size), NULL, all_games, &diags);
    for (guint i = 0; i < file->excludes->len; i++) {
        g_autoptr(Pattern) pattern =
            pattern_new(file->folder, g_array_index(file->excludes, Setting, i).value);
        pattern_covers(pattern, file->path);
    }
    RuleTable *table = rule_table_new(&file->settings, &diags);
    g_clear_pointer(&table, rule_table_free);
    return 0;
}
