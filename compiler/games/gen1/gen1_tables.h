/* What the readers of a tree's tables share, and the readers themselves. */
#ifndef MAPC_GEN1_TABLES_H
#define MAPC_GEN1_TABLES_H

#include "gen1_tree.h"

/* One value of a table. */
typedef struct Gen1Value {
    const char *text;
    const RgbdsStatement *statement;
} Gen1Value;

/* A reader that knows the disassemblies' macros. */
Rgbds *gen1_source_new(const char *root, const char *defines, Diags *diags);

/* Reads what every file is assembled with, and gives the statements of two files of it. */
void gen1_read_constants(Rgbds *source, const RgbdsStatement **tilesets,
                         const RgbdsStatement **maps);

/* Reports a statement that is in a table but no row of it, unless it adds no bytes. */
void gen1_check_other(Rgbds *source, const RgbdsStatement *statement);

/* Whether it is one of the macros that give a list of tiles and end it. */
bool gen1_ends_tile_list(const RgbdsStatement *statement);

/* Reads a file that the tree cannot do without. */
const RgbdsStatement *gen1_read_required(Rgbds *source, const char *relative);

/* Reads a file, or warns that `what` is left out and gives no statements. */
const RgbdsStatement *gen1_read_optional(Rgbds *source, const char *relative, const char *what);

/* The same for a table that decides where the player can go: without it nothing is proved. */
const RgbdsStatement *gen1_read_rules(Rgbds *source, const char *relative, const char *what);

/* The statement after a label that `from` names. If there is none: an error, and no statements. */
const RgbdsStatement *gen1_follow(Rgbds *source, const char *label, const RgbdsStatement *from);

/* The same for the label NAME + `suffix`, where NAME is the first argument of `from`. */
const RgbdsStatement *gen1_follow_part(Rgbds *source, const RgbdsStatement *from,
                                       const char *suffix);

/* The INCBIN at `at`, past any more labels. NULL after an error, which names `from`. */
const RgbdsStatement *gen1_incbin(Rgbds *source, const RgbdsStatement *at,
                                  const RgbdsStatement *from);

/* What an INCBIN takes of its file. NULL after an error. */
const uint8_t *gen1_incbin_bytes(Rgbds *source, const RgbdsStatement *incbin, size_t *size);

/* The PNG from which the Makefile makes the .2bpp of an INCBIN. */
const char *gen1_image_path(Rgbds *source, const RgbdsStatement *incbin);

/* Gen1Value: the arguments of each `op` from `at` to the next label after the first of them. */
GArray *gen1_table(const RgbdsStatement *at, const char *op);

/* Gen1Value: the rows of `width` bytes from `at`, through any labels, up to one that starts with
 * `end` or to the end of a `*_tiles` line. */
GArray *gen1_list(Rgbds *source, const RgbdsStatement *at, guint width, int end);

static inline const Gen1Value *gen1_value(const GArray *items, guint index)
{
    return &g_array_index(items, Gen1Value, index);
}

/* These give 0 after an error. */
int gen1_value_byte(Rgbds *source, const GArray *items, guint index);
int gen1_arg_byte(Rgbds *source, const RgbdsStatement *statement, int index);

/* The direction that a name such as PAD_UP, D_UP or SPRITE_FACING_UP ends in. */
Gen1Dir gen1_value_dir(Rgbds *source, const GArray *items, guint index);

/* Whether a statement has at least `count` arguments. If not, an error shows the `usage`. */
bool gen1_has_args(Rgbds *source, const RgbdsStatement *statement, int count, const char *usage);

/* Adds to a list, up to a limit: the cartridge counts a map's events in a byte. */
void gen1_append(Rgbds *source, GArray *list, const void *entry, const RgbdsStatement *from);

/* The map constant that is a statement's first argument. */
Gen1MapName gen1_map_name(Rgbds *source, const RgbdsStatement *statement);

/* The map that has this id as its own, or NULL. */
Gen1Map *gen1_own_map(const Gen1Tree *tree, guint id);

/* In the order in which they must be called. */
void gen1_read_tilesets(Gen1Tree *tree, const RgbdsStatement *constants);
void gen1_read_maps(Gen1Tree *tree, const RgbdsStatement *constants);

void gen1_read_sprites(Gen1Tree *tree);
void gen1_read_events(Gen1Tree *tree);
void gen1_read_scripts(Gen1Tree *tree);
void gen1_read_engine(Gen1Tree *tree);

/* Part of gen1_read_maps. `header` is the map's `map_header` line. */

void gen1_read_objects(Gen1Tree *tree, Gen1Map *map, const RgbdsStatement *header);

/* Part of gen1_read_scripts: sets each map's `scripted`. */
void gen1_trace_scripts(Gen1Tree *tree);

#endif
