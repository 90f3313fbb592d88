/* Tuxemon, whose Tiled maps are read by its own rules and events under --preset tuxemon. */
#include "tiled_importer.h"

static const EmbeddedFile presets[] = {{"tuxemon.yaml", "", 0}, {0}};

const GameModule tuxemon_module = {
    .name = "tuxemon",
    .import_files = tiled_import_files,
    .presets = presets,
    .preset_takes_over = "tiled",
    .preset_holds_every_ability = true,
    .edits = EDIT_OBSTACLE | EDIT_WALKER_HOME, /* It has no connectors, and no axes. */
};
