/* From an ASCII diagram to a map. */
#ifndef MAPC_DIAGRAM_IMPORT_H
#define MAPC_DIAGRAM_IMPORT_H

#include "import.h"

/* NULL after errors; or with none, for a source that was only `found` and is no diagram. */
WorldMap *import_diagram_in(const Import *run, const Source *source, Diags *diags);

/* The same for a file by itself, so any rules that its legend names are not looked up. */
static inline WorldMap *import_diagram(const Source *source, Diags *diags)
{
    return import_diagram_in(NULL, source, diags);
}

#endif
