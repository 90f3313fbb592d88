/* An object written on one line, as in a diagram's legend and under `things` in mapc.yaml:
 *
 *     npc; takes parcel; gives surf, pass
 *
 * The class and properties are those of Tiled's objects. A bare property is true. */
#ifndef MAPC_OBJECT_LINE_H
#define MAPC_OBJECT_LINE_H

#include "import.h"

typedef struct ObjectLine ObjectLine;

/* NULL after errors. */
ObjectLine *object_line_parse(const char *text, Loc loc, Diags *diags);
void object_line_free(ObjectLine *line);

/* The value of `on`, or NULL. */
const char *object_line_ground(const ObjectLine *line);

bool object_line_is_treasure(const ObjectLine *line);

/* Puts one object on all the cells (each y * width + x), unless the line gives it another name. An
 * `area` or `path` names markers or objects that the map must have by now. */
void object_line_place(const ObjectLine *line, WorldMap *map, const char *name,
                       const uint32_t *cells, size_t count, Diags *diags);

/* Sets a map's own properties from a line such as "resets lit; music cave". With no `import`,
 * the rules that it names are not looked up. */
void object_line_set_map(const char *text, Loc loc, const Import *import, WorldMap *map,
                         Diags *diags);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ObjectLine, object_line_free)

#endif
