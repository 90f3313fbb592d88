/* From an ASCII diagram to a map. */
#ifndef MAPC_DIAGRAM_IMPORT_H
#define MAPC_DIAGRAM_IMPORT_H

#include "import.h"

/* NULL after errors; or with none, for a source that was only `found` and is no diagram. */
WorldMap *import_diagram(const Source *source, Diags *diags);

#endif
