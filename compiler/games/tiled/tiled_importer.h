/* From Tiled's maps and worlds to the world. */
#ifndef MAPC_TILED_IMPORTER_H
#define MAPC_TILED_IMPORTER_H

#include "import.h"

void tiled_import_files(const Import *import, const GArray *sources, Diags *diags);

bool tiled_is_world(const char *path);

/* Takes out each Source that was `found` and is an export of another, with one note. */
void tiled_drop_exports(GArray *sources, Diags *diags);

#endif
