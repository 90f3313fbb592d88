/* Tuxemon, whose Tiled maps are read by its own rules and events under --preset tuxemon. */
#include "tuxemon.h"

extern const EmbeddedFile tuxemon_presets[];

static void read_map(void *conventions, TiledImport *import)
{
    conventions_read_map_properties(conventions, import);
    tuxemon_import_cells(import);
    tuxemon_import_events(import, conventions);
}

static void import_files(const Import *import, const GArray *files, Diags *diags)
{
    size_t errors = diags->errors;
    g_autoptr(Conventions) conventions = conventions_new(import, diags);
    if (!conventions)
        return;
    /* The game never reads its worlds. */
    g_autoptr(TiledSources) sources = tiled_sources_open(import, files, false, diags);
    tiled_import_maps(sources, (TiledGame){read_map, conventions}, diags);
    if (diags->errors == errors)
        tuxemon_finish(import->world);
}

const GameModule tuxemon_module = {
    .name = "tuxemon",
    .import_files = import_files,
    .presets = tuxemon_presets,
    .preset_takes_over = "tiled",
    .preset_holds_every_ability = true,
    .edits = EDIT_OBSTACLE | EDIT_WALKER_HOME, /* It has no connectors, and no axes. */
};
