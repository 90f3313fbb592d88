/* Refuses Pokémon trees until their importer is in the tree. */
#include "importers.h"

void import_gen1(const Source *source, const Settings *settings G_GNUC_UNUSED,
                 World *world G_GNUC_UNUSED, Diags *diags)
{
    diag_error(diags, loc_at(source->path, 0), "unsupported", "Pokémon trees are not read yet");
}
