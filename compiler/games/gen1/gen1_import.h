/* The parts of the Pokémon importer. Each fills some of a map from what the tree says of it. */
#ifndef MAPC_GEN1_IMPORT_H
#define MAPC_GEN1_IMPORT_H

#include "gen1_terrain.h"
#include "gen1_tree.h"
#include "project.h"

void import_gen1(const Source *source, const Settings *settings, World *world, Diags *diags);

static inline bool gen1_uses_tileset(const Gen1Map *from, const char *name)
{
    return strcmp(from->tileset->name, name) == 0;
}

/* In the order in which they must be called. */
void gen1_import_cells(const Gen1Tree *tree, const Gen1Map *from, WorldMap *map);
void gen1_import_art(const Gen1Map *from, WorldMap *map);
void gen1_import_warps(const Gen1Tree *tree, const Gen1Map *from, WorldMap *map);
void gen1_import_objects(const Gen1Tree *tree, const Gen1Map *from, WorldMap *map);
void gen1_import_limits(const Gen1Tree *tree, const Gen1Map *from, WorldMap *map);

void gen1_import_slips(const Gen1Tree *tree, const Gen1Map *from, WorldMap *map);

/* Whether a step or a bump could set the warp off. */
bool gen1_can_fire(const WorldMap *map, const Gen1Warp *warp);

/* False for one of the spare copies of maps that the games keep, to which no warp leads. */
bool gen1_is_in_use(const Gen1Tree *tree, const Gen1Map *from);

#endif
