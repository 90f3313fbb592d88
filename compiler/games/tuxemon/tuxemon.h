/* The preset for Tuxemon, which reads that game's own collision properties and events. */
#ifndef MAPC_TUXEMON_H
#define MAPC_TUXEMON_H

#include "conventions.h"

/* A condition or an action, such as "create_npc maple,4,7". */
typedef struct TuxemonCommand {
    const char *verb; /* A condition's includes its "is" or "not". */
    char **arguments; /* Without outer spaces; never empty. */
    Loc loc;
} TuxemonCommand;

typedef struct TuxemonEvent {
    const char *name;
    int x, y, width, height;   /* In cells. */
    GArray *conditions;        /* TuxemonCommand */
    GArray *actions;           /* TuxemonCommand, in the order in which they run. */
    const TiledTraits *traits; /* NULL in a YAML file. */
} TuxemonEvent;

/* The size that the game gives an object. A polygon has that of its bounding box. */
TiledPoint tuxemon_object_size(const TiledObject *object);

/* The events of the map and of its YAML files, which join its inputs. */
GArray *tuxemon_read_events(TiledImport *import);

void tuxemon_import_cells(TiledImport *import);
/* Adds warps, scripts and NPCs to a map that has its cells. */
void tuxemon_import_events(TiledImport *import, Conventions *conventions);
/* Adds what depends on other maps: the starts, and which NPCs stand where the player arrives. */
void tuxemon_finish(World *world);

#endif
