/* The thumbnails that stand for layers, flags, actors and findings in pictures. Each has a shape of
 * its own, so that colour is never the only cue. */
#ifndef MAPC_SYMBOL_H
#define MAPC_SYMBOL_H

#include "bitmap.h"
#include "mappack.h"

/* In the order of drawing, and of legends. */
typedef enum Symbol {
    SYMBOL_VOID,
    SYMBOL_OBSTACLE,
    SYMBOL_LAYER_1,
    SYMBOL_LAYER_2,
    SYMBOL_CONNECTOR,
    SYMBOL_BRIDGE,
    SYMBOL_GRASS,
    SYMBOL_WATER,
    SYMBOL_ICE,
    SYMBOL_LEDGE,
    SYMBOL_PUSH,
    SYMBOL_TREE,
    SYMBOL_GATE,
    SYMBOL_DOOR,
    SYMBOL_SAVE,
    SYMBOL_TRANSITION_1,
    SYMBOL_TRANSITION,
    SYMBOL_TREASURE,
    SYMBOL_COUNTER,
    SYMBOL_DAMAGE,
    SYMBOL_TEXT_TILE,
    SYMBOL_LINK,
    SYMBOL_CUTSCENE,
    SYMBOL_REPEATS,
    SYMBOL_WALL,
    SYMBOL_NO_ENTRY,
    SYMBOL_NO_EXIT,
    SYMBOL_TERRITORY,
    SYMBOL_STUCK,
    SYMBOL_GOAL,
    SYMBOL_LOCK,
    SYMBOL_ITEM,
    SYMBOL_SWITCH,
    SYMBOL_BOULDER,
    SYMBOL_PLATE,
    SYMBOL_HOLE,
    SYMBOL_START,
    SYMBOL_ARRIVAL,
    SYMBOL_SIGN,
    SYMBOL_SCRIPT,
    SYMBOL_NPC,
    SYMBOL_REMOVABLE,
    SYMBOL_WALKER,
    SYMBOL_NPC_FRAME, /* These three go round an NPC that has a sprite. */
    SYMBOL_REMOVABLE_FRAME,
    SYMBOL_WALKER_FRAME,
    SYMBOL_PLAYER,
    SYMBOL_SOFT_LOCK,
    SYMBOL_TRAP,
    SYMBOL_PIN,
    SYMBOL_DEAD_END,
    SYMBOL_BAD_WARP,
    SYMBOL_UNREACHABLE,
    SYMBOL_FINDING,
    SYMBOL_FIX,
    SYMBOL_SHADE, /* White, to be tinted: the cells that a finding covers. */
    SYMBOL_FILLER,
    SYMBOL_COUNT
} Symbol;

/* Bit Symbol. */
typedef uint64_t SymbolSet;

#define SYMBOL_BIT(symbol) ((SymbolSet)1 << (symbol))

enum {
    SYMBOL_SIZE = 16,    /* As designed. */
    SYMBOL_MAX_SIZE = 32 /* They come in every power of two up to this. */
};

/* For legends. */
const char *symbol_name(Symbol symbol);
Pixel symbol_ink(Symbol symbol);

/* What shows a cell's layer and flags, its one-sided walls aside. */
SymbolSet symbols_of_cell(const MpCell *cell);

/* Whether a symbol of a cell faces the cell's `dir`. */
bool symbol_turns(Symbol symbol);

/* What shows the wall on one side of a cell; SYMBOL_VOID if there is none. */
Symbol symbol_of_side(const MpCell *cell, MpDir side);

/* SYMBOL_VOID for one that its cell already shows. */
Symbol symbol_of_object(const MpObject *object);

/* SYMBOL_VOID for one that is an object too, or has no cell. */
Symbol symbol_of_thing(const MpThing *thing);

/* Every symbol, ready to draw. Threads may share it. */
typedef struct SymbolBitmaps SymbolBitmaps;

SymbolBitmaps *symbol_bitmaps_new(void);
void symbol_bitmaps_free(SymbolBitmaps *bitmaps);

/* Over art a symbol lets more show through. It faces down. */
const Bitmap *symbol_bitmap(const SymbolBitmaps *bitmaps, Symbol symbol, int size, bool over_art);

/* The style that turns a symbol to face `dir`. */
BitmapStyle symbol_facing(MpDir dir);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SymbolBitmaps, symbol_bitmaps_free)

#endif
