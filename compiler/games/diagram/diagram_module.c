/* ASCII diagrams: each .txt file is one map. */
#include "diagram_import.h"

static WorldMap *read_file(void *import, const Source *source, Diags *diags)
{
    return import_diagram_in(import, source, diags);
}

static void import_files(const Import *import, const GArray *sources, Diags *diags)
{
    import_map_files(import, sources, read_file, (void *)import, diags);
}

static bool is_one_map(const char *path G_GNUC_UNUSED)
{
    return true;
}

const GameModule diagram_module = {
    .name = "diagram",
    .source_help = "a .txt diagram",
    .extensions = (const char *const[]){".txt", NULL},
    .is_one_map = is_one_map,
    .import_files = import_files,
    .edits = EDIT_ANY,
};
