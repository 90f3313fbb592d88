/* What the fuzz targets of whole source trees share. */
#ifndef MAPC_FUZZ_TREE_H
#define MAPC_FUZZ_TREE_H

#include "world.h"

/* Makes the scratch folder hold `files`, a table from paths to GString, and takes them. */
void tree_update(GHashTable *files);

/* Aborts unless the import either reported an error, or lowers to a pack that opens. */
void tree_expect_a_sound_pack(World *world, Diags *diags);

#endif
