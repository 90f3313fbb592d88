/* A tiny Pokémon tree as one text, for the tests and the fuzzer.
 *
 * "==> path" starts a file, or adds to it. A .blk is drawn with a letter for each cell:
 *
 *     . floor $01    , raised floor $05   " grass $52    ~ water $14    s shore $32
 *     D door $1b     S stairs $1a         v ledge $37    Y tree $3d     y gym tree $50
 *     c counter $18  e exit carpet $17    b bow $15      X tile $60     # wall $02
 *     x floor, with tile $60 at its upper left
 *
 * The blockset, gfx/blocksets/all.bst, and the table of cut trees follow from the drawings. Block 0
 * is all wall. */
#ifndef MAPC_GEN1_BUNDLE_H
#define MAPC_GEN1_BUNDLE_H

#include <glib.h>

/* From each file's path to a GString of its bytes. */
GHashTable *gen1_bundle_unpack(const char *bundle);

#endif
