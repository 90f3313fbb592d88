/* The symbols' names and colours, and which of them a cell shows. */
#include "symbol.h"

#include "symbol_shapes.h"

#define DARK 0x14161CU

enum {
    SIZES = 6 /* 1 to SYMBOL_MAX_SIZE. */
};

typedef enum Edging {
    EDGED,
    EDGED_OVER_ART,
    FAINT_OVER_ART,
    BARE
} Edging;

typedef struct Look {
    const char *name;
    uint32_t ink, ground;
    uint8_t alpha, alpha_over_art; /* Of the ground. */
    Edging edging;
} Look;

static const Look looks[SYMBOL_COUNT] = {
    [SYMBOL_VOID] = {"void", 0, 0, 0, 0, BARE},
    [SYMBOL_OBSTACLE] = {"obstacle", 0x2A2F3C, 0x3D4455, 255, 100, FAINT_OVER_ART},
    [SYMBOL_LAYER_1] = {"layer 1", 0xD5CDB8, 0xE8E1CE, 255, 0, FAINT_OVER_ART},
    [SYMBOL_LAYER_2] = {"layer 2", 0x4A38B0, 0xB0A2F5, 255, 120, BARE},
    [SYMBOL_CONNECTOR] = {"connector", 0x9A6A00, 0xF6D86B, 255, 140, BARE},
    [SYMBOL_BRIDGE] = {"bridge", 0x6B4220, 0xD2A468, 255, 90, BARE},
    [SYMBOL_GRASS] = {"grass", 0x145C22, 0x7CCB6A, 215, 90, BARE},
    [SYMBOL_WATER] = {"water", 0xE4F4FF, 0x3F8FE0, 225, 90, BARE},
    [SYMBOL_ICE] = {"ice", 0x1E7F9E, 0xBDF0FA, 225, 120, BARE},
    [SYMBOL_LEDGE] = {"ledge", 0xFFB454, 0x8A6238, 255, 0, EDGED_OVER_ART},
    [SYMBOL_PUSH] = {"push square", 0xFF9ED2, 0, 0, 0, EDGED},
    [SYMBOL_TREE] = {"tree to cut", 0x4FC85A, 0, 0, 0, EDGED},
    [SYMBOL_GATE] = {"gate", 0xFFD23F, 0, 0, 0, EDGED},
    [SYMBOL_DOOR] = {"door", 0xC98443, 0, 0, 0, EDGED},
    [SYMBOL_SAVE] = {"save point", 0x59F0D2, 0, 0, 0, EDGED},
    [SYMBOL_TRANSITION_1] = {"transition from layer 1", 0x3DC2FF, 0, 0, 0, EDGED},
    [SYMBOL_TRANSITION] = {"transition", 0x3DC2FF, 0, 0, 0, EDGED},
    [SYMBOL_TREASURE] = {"treasure", 0xFFC21F, 0, 0, 0, EDGED},
    [SYMBOL_COUNTER] = {"counter", 0xE3C08D, 0, 0, 0, EDGED},
    [SYMBOL_DAMAGE] = {"damage", 0xFF7A45, 0, 0, 0, EDGED},
    [SYMBOL_TEXT_TILE] = {"tile past MAP_TILESET_SIZE", 0xFF4D5E, 0, 0, 0, EDGED},
    [SYMBOL_LINK] = {"link", 0x7CF29A, 0, 0, 0, EDGED},
    [SYMBOL_CUTSCENE] = {"cutscene", 0xC9A0FF, 0, 0, 0, EDGED},
    [SYMBOL_REPEATS] = {"repeating cutscene", 0xC9A0FF, 0, 0, 0, EDGED},
    [SYMBOL_WALL] = {"wall on one side", 0xFF8A5C, 0, 0, 0, EDGED},
    [SYMBOL_NO_ENTRY] = {"no way in on one side", 0xFF8A5C, 0, 0, 0, EDGED},
    [SYMBOL_NO_EXIT] = {"no way out on one side", 0xFF8A5C, 0, 0, 0, EDGED},
    [SYMBOL_TERRITORY] = {"walker's territory", 0xE0359B, 0, 0, 0, BARE},
    [SYMBOL_STUCK] = {"walker cannot get home", 0xE0359B, 0, 0, 0, BARE},
    [SYMBOL_GOAL] = {"goal", 0x4ADE80, 0, 0, 0, EDGED},
    [SYMBOL_LOCK] = {"gate or lock", 0xFF9F5A, 0, 0, 0, EDGED},
    [SYMBOL_ITEM] = {"item", 0xFFD166, 0, 0, 0, EDGED},
    [SYMBOL_SWITCH] = {"switch", 0x38D9F5, 0, 0, 0, EDGED},
    [SYMBOL_BOULDER] = {"boulder", 0xB8B2A7, 0, 0, 0, EDGED},
    [SYMBOL_PLATE] = {"plate", 0x38D9F5, 0, 0, 0, EDGED},
    [SYMBOL_HOLE] = {"hole", 0xB8B2A7, 0, 0, 0, EDGED},
    [SYMBOL_START] = {"start", 0x4BE06B, 0, 0, 0, EDGED},
    [SYMBOL_ARRIVAL] = {"arrival", 0x4BE06B, 0, 0, 0, EDGED},
    [SYMBOL_SIGN] = {"sign", 0xF0D9A8, 0, 0, 0, EDGED},
    [SYMBOL_SCRIPT] = {"scripted warp", 0x9FB8FF, 0, 0, 0, EDGED},
    [SYMBOL_NPC] = {"stationary NPC", 0x8C7BFF, 0, 0, 0, EDGED},
    [SYMBOL_REMOVABLE] = {"removable NPC", 0x8C7BFF, 0, 0, 0, EDGED},
    [SYMBOL_WALKER] = {"walker", 0xFF5CBB, 0, 0, 0, EDGED},
    [SYMBOL_NPC_FRAME] = {"stationary NPC", 0x6A54FF, 0, 0, 0, BARE},
    [SYMBOL_REMOVABLE_FRAME] = {"removable NPC", 0x6A54FF, 0, 0, 0, BARE},
    [SYMBOL_WALKER_FRAME] = {"walker's home", 0xE0359B, 0, 0, 0, BARE},
    [SYMBOL_PLAYER] = {"player", 0x2F9BFF, 0, 0, 0, EDGED},
    [SYMBOL_SOFT_LOCK] = {"soft-lock", 0xFF4D5E, 0, 0, 0, EDGED},
    [SYMBOL_TRAP] = {"trap", 0xFF4D5E, 0, 0, 0, EDGED},
    [SYMBOL_PIN] = {"pin", 0xFFA51F, 0, 0, 0, EDGED},
    [SYMBOL_DEAD_END] = {"dead end", 0xFF4D5E, 0, 0, 0, EDGED},
    [SYMBOL_BAD_WARP] = {"bad warp", 0xFF4D5E, 0, 0, 0, EDGED},
    [SYMBOL_UNREACHABLE] = {"unreachable", 0xFFE14D, 0, 0, 0, EDGED},
    [SYMBOL_FINDING] = {"other finding", 0xFFE14D, 0, 0, 0, EDGED},
    [SYMBOL_FIX] = {"suggested fix", 0x35F07A, 0, 0, 0, EDGED},
    [SYMBOL_SHADE] = {"cells of a finding", 0xFFFFFF, 0xFFFFFF, 90, 90, BARE},
    [SYMBOL_FILLER] = {"out of reach", DARK, DARK, 185, 140, BARE},
};

const char *symbol_name(Symbol symbol)
{
    return looks[symbol].name;
}

Pixel symbol_ink(Symbol symbol)
{
    return PIXEL_RGB(looks[symbol].ink);
}

/* ---- Cells and objects ---- */

static Symbol floor_symbol(const MpCell *cell)
{
    if (cell->flags & MP_CELL_LEDGE)
        return SYMBOL_LEDGE;
    if (cell->layer == 0)
        return cell->flags & MP_CELL_VOID ? SYMBOL_VOID : SYMBOL_OBSTACLE;
    if (cell->layer & MP_LAYER_BRIDGE)
        return SYMBOL_BRIDGE;
    /* Layers 11 and 19 move like connectors, but have symbols of their own. */
    unsigned level = cell->layer & MP_LAYER_LEVELS;
    if (level == MP_LAYER_LEVELS)
        return cell->layer == level ? SYMBOL_CONNECTOR : SYMBOL_LAYER_1;
    return level == 2 ? SYMBOL_LAYER_2 : SYMBOL_LAYER_1;
}

SymbolSet symbols_of_cell(const MpCell *cell)
{
    static const struct {
        uint32_t flags;
        Symbol symbol;
    } flagged[] = {
        {MP_CELL_GRASS, SYMBOL_GRASS},
        {MP_CELL_WATER, SYMBOL_WATER},
        {MP_CELL_ICE, SYMBOL_ICE},
        {MP_CELL_PUSH, SYMBOL_PUSH},
        {MP_CELL_TREE, SYMBOL_TREE},
        {MP_CELL_DOOR, SYMBOL_DOOR},
        {MP_CELL_TREASURE, SYMBOL_TREASURE},
        {MP_CELL_COUNTER, SYMBOL_COUNTER},
        {MP_CELL_DAMAGE, SYMBOL_DAMAGE},
        {MP_CELL_TEXT_TILE | MP_CELL_NPC_FROZEN, SYMBOL_TEXT_TILE},
    };
    uint32_t flags = cell->flags;
    SymbolSet set = SYMBOL_BIT(floor_symbol(cell));
    if (flags & ~(uint32_t)MP_CELL_GROUND)
        for (size_t i = 0; i < G_N_ELEMENTS(flagged); i++)
            if (flags & flagged[i].flags)
                set |= SYMBOL_BIT(flagged[i].symbol);

    if (cell->needs && !(flags & (MP_CELL_WATER | MP_CELL_TREE)))
        set |= SYMBOL_BIT(SYMBOL_GATE);
    if (cell->layer & MP_LAYER_SAVE)
        set |= SYMBOL_BIT(SYMBOL_SAVE);
    if (flags & MP_CELL_CUTSCENE)
        set |= SYMBOL_BIT(flags & MP_CELL_REPEATS ? SYMBOL_REPEATS : SYMBOL_CUTSCENE);
    else if ((flags & MP_CELL_TRANSITION) || (cell->layer & MP_LAYER_TRANSITION))
        set |= SYMBOL_BIT((cell->layer & MP_LAYER_LEVELS) == 1 ? SYMBOL_TRANSITION_1
                                                               : SYMBOL_TRANSITION);
    return set;
}

bool symbol_turns(Symbol symbol)
{
    return symbol == SYMBOL_LEDGE || symbol == SYMBOL_PUSH;
}

Symbol symbol_of_side(const MpCell *cell, MpDir side)
{
    bool no_exit = cell->walls >> side & 1, no_entry = cell->walls >> (4 + mp_opposite(side)) & 1;
    if (no_exit)
        return no_entry ? SYMBOL_WALL : SYMBOL_NO_EXIT;
    return no_entry ? SYMBOL_NO_ENTRY : SYMBOL_VOID;
}

Symbol symbol_of_thing(const MpThing *thing)
{
    static const Symbol symbols[MP_THING_RESETS + 1] = {
        [MP_THING_GOAL] = SYMBOL_GOAL,       [MP_THING_GATE] = SYMBOL_LOCK,
        [MP_THING_ITEM] = SYMBOL_ITEM,       [MP_THING_SWITCH] = SYMBOL_SWITCH,
        [MP_THING_BOULDER] = SYMBOL_BOULDER, [MP_THING_PLATE] = SYMBOL_PLATE,
        [MP_THING_HOLE] = SYMBOL_HOLE};
    return symbols[thing->kind];
}

Symbol symbol_of_object(const MpObject *object)
{
    switch (object->kind) {
    case MP_OBJECT_START:
        return SYMBOL_START;
    case MP_OBJECT_ARRIVAL:
        return SYMBOL_ARRIVAL;
    case MP_OBJECT_SIGN:
        return SYMBOL_SIGN;
    case MP_OBJECT_SCRIPT:
        return SYMBOL_SCRIPT;
    case MP_OBJECT_LINK:
        return SYMBOL_LINK;
    case MP_OBJECT_TREASURE:
        return SYMBOL_TREASURE;
    case MP_OBJECT_NPC:
        if (object->dirs)
            return SYMBOL_WALKER;
        return object->flags & MP_OBJECT_REMOVABLE ? SYMBOL_REMOVABLE : SYMBOL_NPC;
    default:
        return SYMBOL_VOID;
    }
}

/* ---- Bitmaps ---- */

struct SymbolBitmaps {
    Bitmap bitmaps[SYMBOL_COUNT][SIZES][2];
};

static bool touches_shape(Symbol symbol, int x, int y)
{
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            if (symbol_shapes_dot(symbol, x + dx, y + dy) != '.')
                return true;
    return false;
}

static Pixel dot_colour(Symbol symbol, int x, int y, bool over_art)
{
    const Look *look = &looks[symbol];
    uint8_t alpha = over_art ? look->alpha_over_art : look->alpha;
    switch (symbol_shapes_dot(symbol, x, y)) {
    case 'o':
        return PIXEL_WHITE;
    case 'x':
        return PIXEL_RGB(DARK);
    case '#':
        if (over_art && look->edging == FAINT_OVER_ART)
            return PIXEL_RGBA(look->ink, alpha * 3 / 2);
        return PIXEL_RGB(look->ink);
    default:
        break;
    }
    bool edged = look->edging == EDGED || (over_art && look->edging == EDGED_OVER_ART);
    return edged && touches_shape(symbol, x, y) ? PIXEL_RGB(DARK) : PIXEL_RGBA(look->ground, alpha);
}

/* Fills `bitmaps[...][over_art]`. */
static void make_sizes(Bitmap (*bitmaps)[2], Symbol symbol, bool over_art)
{
    Box designed = {0, 0, SYMBOL_SIZE, SYMBOL_SIZE};
    g_auto(Canvas) canvas = canvas_new(designed);
    for (int y = 0; y < SYMBOL_SIZE; y++)
        for (int x = 0; x < SYMBOL_SIZE; x++)
            *canvas_at(&canvas, x, y) = dot_colour(symbol, x, y, over_art);

    for (int i = 0; i < SIZES; i++) {
        Bitmap source = bitmap_borrow(&canvas, designed);
        Canvas sized = canvas_new((Box){0, 0, 1 << i, 1 << i});
        bitmap_shrink(&source, 1 << i, 1 << i);
        bitmap_draw(&source, &sized, sized.box, BITMAP_PLAIN);
        bitmap_clear(&source);
        bitmaps[i][over_art] = bitmap_take(&sized);
    }
}

SymbolBitmaps *symbol_bitmaps_new(void)
{
    SymbolBitmaps *bitmaps = g_new(SymbolBitmaps, 1);
    for (Symbol symbol = 0; symbol < SYMBOL_COUNT; symbol++) {
        make_sizes(bitmaps->bitmaps[symbol], symbol, false);
        make_sizes(bitmaps->bitmaps[symbol], symbol, true);
    }
    return bitmaps;
}

void symbol_bitmaps_free(SymbolBitmaps *bitmaps)
{
    for (Symbol symbol = 0; symbol < SYMBOL_COUNT; symbol++) {
        for (int i = 0; i < SIZES; i++) {
            bitmap_clear(&bitmaps->bitmaps[symbol][i][false]);
            bitmap_clear(&bitmaps->bitmaps[symbol][i][true]);
        }
    }
    g_free(bitmaps);
}

const Bitmap *symbol_bitmap(const SymbolBitmaps *bitmaps, Symbol symbol, int size, bool over_art)
{
    return &bitmaps->bitmaps[symbol][g_bit_storage(size) - 1][over_art];
}

BitmapStyle symbol_facing(MpDir dir)
{
    static const unsigned flips[] = {
        [MP_UP] = BITMAP_FLIP_Y, [MP_LEFT] = BITMAP_SWAP | BITMAP_FLIP_X, [MP_RIGHT] = BITMAP_SWAP};
    return (BitmapStyle){.flips = dir <= MP_RIGHT ? flips[dir] : 0, .tint = PIXEL_WHITE};
}
