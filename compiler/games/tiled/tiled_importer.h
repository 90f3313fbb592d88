/* From Tiled's maps and worlds to the world. */
#ifndef MAPC_TILED_IMPORTER_H
#define MAPC_TILED_IMPORTER_H

#include "tiled_sources.h"

void tiled_import_files(const Import *import, const GArray *sources, Diags *diags);

#endif
