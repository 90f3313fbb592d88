/* What the parts of the Tiled importer share. */
#ifndef MAPC_TILED_IMPORT_H
#define MAPC_TILED_IMPORT_H

#include "tiled_art.h"
#include "tiled_cover.h"
#include "tiled_rule.h"

/* The work on one map. */
typedef struct TiledImport {
    const Settings *settings;
    const TiledMap *source;
    WorldMap *map;
    Terms terms; /* The map's own. */
    Cover cover;
    RuleSlots *slots;      /* By cell, while rules are being stacked. */
    unsigned uses;         /* Bit Convention: some tile, layer or object does. */
    bool too_many_objects; /* That has been reported. */
    Diags *diags;
} TiledImport;

/* tiled_cells.c */

/* Fills the map's cells and objects from its tiles, layers and objects. */
void tiled_import_cells(TiledImport *import);
/* The rule of a tile, an object or a collision shape. */
Rule tiled_rule_of(TiledImport *import, const Terms *terms, Role role);
/* False if the settings say to ignore the layer. */
bool tiled_layer_rule(TiledImport *import, const TiledLayer *layer, Terms *terms, Rule *rule);
/* Stacks a tile's collision shapes. `space` leads from the pixels of its image to cells. */
void tiled_stack_shapes(TiledImport *import, const TiledTile *tile, Affine space);
/* Stacks a rule on the cells of the latest shape. */
void tiled_stack_covered(TiledImport *import, RuleSlots slots);

/* tiled_objects.c */

/* Stacks the rules of every object, and adds those that are something to the map. */
void tiled_import_objects(TiledImport *import);
/* Adds an object as world_map_add_object does; or NULL past the limit, with one error. */
WorldObject *tiled_add_object(TiledImport *import, MpObjectKind kind, int x, int y, Loc loc);
/* The map that a stem, file name or path means. */
const char *tiled_map_name(const char *reference);

#endif
