/* Any game whose maps are made in Tiled. */
#include "conventions.h"
#include "file.h"
#include "presets.h"

/* Tiled once saved maps as .xml, but a search that took those would meet too much else. */
static ProbeResult probe(const char *path)
{
    bool xml = file_has_extension(path, ".xml") && !g_file_test(path, G_FILE_TEST_IS_DIR);
    return xml ? PROBE_POSSIBLE : PROBE_NOT_MINE;
}

static bool is_one_map(const char *path)
{
    return !tiled_is_world(path);
}

static void import_files(const Import *import, const GArray *files, Diags *diags)
{
    size_t errors = diags->errors;
    g_autoptr(Conventions) conventions = conventions_new(import, diags);
    if (!conventions)
        return;
    g_autoptr(TiledSources) sources = tiled_sources_open(import, files, true, diags);
    tiled_import_maps(sources, conventions_reader(conventions), diags);
    if (diags->errors > errors)
        return;
    tiled_sources_connect(sources, diags);
    conventions_finish(conventions, import->world, diags);
}

static const SourceHint hints[] = {
    {".tsx", "this is a tileset: name a map that uses it"},
    {".tsj", "this is a tileset: name a map that uses it"},
    {".tiled-project", "name the folder that holds the project's maps"},
    {0},
};

const GameModule tiled_module = {
    .name = "tiled",
    .source_help = "a Tiled map (.tmx, .tmj) or .world",
    .extensions = (const char *const[]){".tmx", ".tmj", ".json", ".world", ".tbin", NULL},
    .probe = probe,
    .is_one_map = is_one_map,
    .hints = hints,
    .import_files = import_files,
    .presets = engine_presets,
    .edits = EDIT_ANY,
};
