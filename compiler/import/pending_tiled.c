/* Refuses Tiled files until their importer is in the tree. */
#include "importers.h"

TiledImporter *tiled_importer_new(const Settings *settings, Diags *diags G_GNUC_UNUSED)
{
    return (TiledImporter *)settings;
}
void tiled_importer_free(TiledImporter *importer G_GNUC_UNUSED)
{
}
void tiled_importer_finish(TiledImporter *importer G_GNUC_UNUSED, World *world G_GNUC_UNUSED,
                           Diags *diags G_GNUC_UNUSED)
{
}
WorldMap *import_tiled_map(TiledImporter *importer G_GNUC_UNUSED, const Source *source,
                           Diags *diags)
{
    diag_error(diags, loc_at(source->path, 0), "unsupported", "Tiled files are not read yet");
    return NULL;
}
void import_tiled_world(TiledImporter *importer, const Source *source, GArray *maps G_GNUC_UNUSED,
                        Diags *diags)
{
    import_tiled_map(importer, source, diags);
}
