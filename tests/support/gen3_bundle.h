/* A tiny Gen 3 decompilation as one text, for the tests and the fuzzer.
 *
 * "==> path" starts a file, and replaces any earlier one of that path. A map.bin is drawn with a
 * letter for each cell, whose metatile and behaviour are that letter's code; the tree's own header
 * says what each means. Cells are at elevation 3, but for these:
 *
 *     0 to 9   that elevation        =           15
 *     ~ O W c  1: water              # D v % !   solid, at 0
 *
 * The text of a metatile_attributes.bin is the size of an entry: 2 or 4. */
#ifndef MAPC_GEN3_BUNDLE_H
#define MAPC_GEN3_BUNDLE_H

#include <glib.h>

/* From each file's path to a GString of its bytes. */
GHashTable *gen3_bundle_unpack(const char *bundle);

#endif
