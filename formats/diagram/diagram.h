/* A map drawn in text: finds its rows among what people leave around them. */
#ifndef MAPC_DIAGRAM_H
#define MAPC_DIAGRAM_H

#include "diag.h"

enum {
    DIAGRAM_MAX_BYTES = 64 << 20,
    DIAGRAM_MAX_LINES = 1 << 16
};

typedef struct DiagramRow {
    const char *glyphs; /* `width` of them, the last no space. */
    int width;
    int line;
} DiagramRow;

/* A line of the legend, such as "k = item; gives key". */
typedef struct DiagramDefinition {
    char glyph;       /* NUL for the map itself. */
    const char *text; /* After the equals sign. */
    int line;
} DiagramDefinition;

typedef struct Diagram {
    GArray *rows;   /* DiagramRow */
    int width;      /* Of the widest. */
    GArray *legend; /* DiagramDefinition */
    char *text;     /* What the rows point into. */
} Diagram;

/* `glyphs` are those that need no legend, all ASCII, space among them. NULL after errors; or with
 * none, if the file is `optional` and is some other text. */
Diagram *diagram_read(const char *path, const char *glyphs, bool optional, Diags *diags);
void diagram_free(Diagram *diagram);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diagram, diagram_free)

#endif
