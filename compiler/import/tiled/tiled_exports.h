/* A map that is found beside its own export is one map, not two. But the game loads the export,
 * so that must say the same. */
#ifndef MAPC_TILED_EXPORTS_H
#define MAPC_TILED_EXPORTS_H

#include "import.h"

typedef struct TiledExport {
    Source copy;
    const char *original;
} TiledExport;

/* Takes out of `maps` each Source that was `found` and is an export of another, with one note. */
GArray *tiled_take_exports(GArray *maps, Diags *diags);

typedef struct TiledExportCheck {
    const GArray *exports;
    GHashTable *maps; /* The imported WorldMap, by the real path of its file. */
    ImportMapFile read;
    void *context;
} TiledExportCheck;

/* Reads each export, and reports those whose walls or objects differ from their originals'. */
void tiled_compare_exports(TiledExportCheck *check, int jobs, Diags *diags);

#endif
