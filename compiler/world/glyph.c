/* Letters for cells, and cells for letters. */
#include "glyph.h"

/* A gate asks for an ability that is neither surf nor cut; a diagram calls it "key". */
enum {
    GATE = MP_CUT + 1
};

const Glyph glyphs[] = {
    {' ', "void", {.flags = MP_CELL_VOID}, false},
    {'#', "obstacle", {0}, false},
    {'T', "treasure", {.flags = MP_CELL_TREASURE}, false},
    {'.', "layer 1", {.layer = LAYER_FLOOR_1}, false},
    {',', "layer 2", {.layer = LAYER_FLOOR_2}, false},
    {'_', "connector", {.layer = LAYER_CONNECTOR}, false},
    {'=', "bridge", {.layer = LAYER_BRIDGE}, false},
    {'S', "save point", {.layer = LAYER_SAVE}, false},
    {'+', "transition from layer 1", {.layer = LAYER_TRANSITION_1}, false},
    {'>', "transition", {.layer = LAYER_TRANSITION}, false},
    {'"', "grass", {.layer = 1, .flags = MP_CELL_GRASS}, true},
    {'~', "water", {.layer = 1, .flags = MP_CELL_WATER, .needs = MP_SURF}, true},
    {'Y', "tree to cut", {.layer = 1, .flags = MP_CELL_TREE, .needs = MP_CUT}, true},
    {'G', "gate", {.layer = 1, .needs = GATE}, true},
    {'D', "door", {.layer = 1, .flags = MP_CELL_DOOR}, true},
    {'*', "ice", {.layer = 1, .flags = MP_CELL_ICE}, true},
    {':', "one-sided wall", {.layer = 1}, true},
    {'^', "ledge up", {.flags = MP_CELL_LEDGE, .dir = MP_UP}, false},
    {'v', "ledge down", {.flags = MP_CELL_LEDGE, .dir = MP_DOWN}, false},
    {'(', "ledge left", {.flags = MP_CELL_LEDGE, .dir = MP_LEFT}, false},
    {')', "ledge right", {.flags = MP_CELL_LEDGE, .dir = MP_RIGHT}, false},
    {'u', "push up", {.layer = 1, .flags = MP_CELL_PUSH, .dir = MP_UP}, true},
    {'d', "push down", {.layer = 1, .flags = MP_CELL_PUSH, .dir = MP_DOWN}, true},
    {'l', "push left", {.layer = 1, .flags = MP_CELL_PUSH, .dir = MP_LEFT}, true},
    {'r', "push right", {.layer = 1, .flags = MP_CELL_PUSH, .dir = MP_RIGHT}, true},
};
const size_t glyph_count = G_N_ELEMENTS(glyphs);

const Glyph *glyph_for_letter(char letter)
{
    for (size_t i = 0; i < glyph_count; i++)
        if (glyphs[i].letter == letter)
            return &glyphs[i];
    return NULL;
}

static char floor_letter(const MpCell *cell)
{
    if (cell->flags & MP_CELL_PUSH)
        return "udlr"[cell->dir];
    if (cell->flags & MP_CELL_ICE)
        return '*';
    if (cell->flags & MP_CELL_DOOR)
        return 'D';
    if (cell->layer & MP_LAYER_BRIDGE)
        return '=';
    if (cell->layer & MP_LAYER_SAVE)
        return 'S';
    if (cell->flags & MP_CELL_GRASS)
        return '"';
    return (char)(cell->walls ? ':' : "#.,_"[cell->layer & MP_LAYER_LEVELS]);
}

static char letter_for_cell(const MpCell *cell)
{
    if (cell->flags & MP_CELL_LEDGE)
        return "^v()"[cell->dir];
    if (cell->layer == LAYER_OBSTACLE && (cell->flags & MP_CELL_TREASURE))
        return 'T';
    if (cell->layer == LAYER_OBSTACLE)
        return cell->flags & MP_CELL_VOID ? ' ' : '#';
    if (cell->flags & MP_CELL_TRANSITION)
        return (cell->layer & MP_LAYER_LEVELS) == 1 ? '+' : '>';
    if (cell->needs)
        return (char)(cell->needs == MP_SURF ? '~' : cell->needs == MP_CUT ? 'Y' : 'G');
    return floor_letter(cell);
}

const Glyph *glyph_for_cell(const MpCell *cell)
{
    return glyph_for_letter(letter_for_cell(cell));
}
