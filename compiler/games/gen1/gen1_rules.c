/* The `gen1` rules. Most presses meet only floor or wall, and are settled here four at a time; the
 * rest are played out one by one. */
#include "gen1_rules.h"

#include "gen1_press.h"

/* What a cell means to its neighbours. Each has four bits, so that a shift by a direction and an OR
 * gather the neighbours into three masks of moves. */
enum NeighbourKind {
    NEIGHBOUR_OPEN = 1 << 0,    /* The player can step onto it. */
    NEIGHBOUR_SPECIAL = 1 << 4, /* A press towards it has to be played. */
    NEIGHBOUR_GROUND = 1 << 8   /* A walker can step onto it: CanWalkOntoTile. */
};

static unsigned moves_towards(unsigned neighbours, enum NeighbourKind kind)
{
    return neighbours / kind & MP_MASK_MOVES;
}

/* Of several on one cell the cartridge finds the first. */
static void index_cell_events(const Gen1Lowering *rules)
{
    const WorldMap *map = rules->map;
    for (guint i = MIN(map->objects->len, UINT16_MAX); i-- > 0;) {
        const WorldObject *object = world_object(map, i);
        if (object->kind == MP_OBJECT_WARP && world_cell(map, object->x, object->y))
            rules->cell_events[object->y * map->width + object->x].warp = (uint16_t)(i + 1);
    }
    const Gen1SpinnerPath *spinners = (Gen1SpinnerPath *)rules->gen1->spinners->data;
    for (guint i = 0; i < rules->gen1->spinners->len; i++)
        rules->cell_events[spinners[i].y * map->width + spinners[i].x].spinner = (uint16_t)(i + 1);
}

/* Laid out as the terrain is, with a cell all round the map. */
static uint16_t *classify_cells(const Gen1Lowering *rules)
{
    const WorldMap *map = rules->map;
    size_t count = (size_t)(map->width + 2) * (map->height + 2);
    uint16_t *kinds = g_new(uint16_t, count);
    for (size_t i = 0; i < count; i++)
        kinds[i] = NEIGHBOUR_SPECIAL;

    const Gen1CellEvents *events = rules->cell_events;
    for (int y = 0; y < map->height; y++) {
        const Gen1Cell *terrain = gen1_cell(map, 0, y);
        for (int x = 0; x < map->width; x++, terrain++, events++) {
            bool special = (terrain->traits & TRAIT_PAIRED) || events->warp || events->spinner;
            bool open = terrain->traits & (TRAIT_FREE | TRAIT_WATER);
            bool ground = (terrain->traits & (TRAIT_FREE | TRAIT_TREE)) == TRAIT_FREE;
            kinds[terrain - rules->gen1->cells] =
                (special ? NEIGHBOUR_SPECIAL : (open ? NEIGHBOUR_OPEN : 0)) |
                (ground ? NEIGHBOUR_GROUND : 0);
        }
    }
    return kinds;
}

static inline void lower_level(const Gen1Lowering *rules, int x, int y, unsigned level,
                               unsigned neighbours)
{
    MpCell *cell = &rules->lowering->cells[y * rules->map->width + x];
    Gen1CellEvents own = rules->cell_events[y * rules->map->width + x];
    unsigned played = MP_MASK_MOVES;
    if (!own.warp && !own.spinner) {
        cell->steps |= (uint16_t)(moves_towards(neighbours, NEIGHBOUR_OPEN) << 4 * level);
        /* A hop may land in a wall. Plain steps lead out, but nothing else starts there. */
        played = cell->layer == LAYER_OBSTACLE ? 0 : moves_towards(neighbours, NEIGHBOUR_SPECIAL);
    }
    for (MpDir dir = MP_UP; played >> dir; dir++)
        if (played >> dir & 1)
            gen1_lower_press(rules, x, y, level, dir);
}

static void lower_cell(const Gen1Lowering *rules, const uint16_t *kinds, int x, int y)
{
    const WorldMap *map = rules->map;
    const Gen1Cell *terrain = gen1_cell(map, x, y);
    const uint16_t *own = kinds + (terrain - rules->gen1->cells);
    int stride = map->width + 2;
    unsigned neighbours =
        own[-stride] << MP_UP | own[stride] << MP_DOWN | own[-1] << MP_LEFT | own[1] << MP_RIGHT;

    MpCell *cell = &rules->lowering->cells[y * map->width + x];
    cell->levels =
        (uint8_t)((levels_always(gen1_level_after(terrain, GEN1_ON_FOOT)) & ~MP_LAYER_LEVELS) |
                  gen1_level_after(terrain, MP_AFLOAT));
    cell->flags |= *own & NEIGHBOUR_GROUND ? MP_CELL_GROUND : 0;
    if (!(cell->flags & MP_CELL_NPC_FROZEN))
        cell->walks = (uint8_t)moves_towards(neighbours, NEIGHBOUR_GROUND);

    /* A warp can put the player on foot on water, or afloat on land. */
    bool has_warp = rules->cell_events[y * map->width + x].warp;
    if (!gen1_is_deep(terrain) || has_warp)
        lower_level(rules, x, y, GEN1_ON_FOOT, neighbours);
    if ((terrain->traits & TRAIT_WATER) || (has_warp && rules->gen1->floats))
        lower_level(rules, x, y, MP_AFLOAT, neighbours);
}

/* The settings' `things` may have opened a wall or made one since the tiles were read. */
static void apply_edited_layers(const WorldMap *map)
{
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            Gen1Cell *terrain = gen1_cell(map, x, y);
            bool is_wall = world_cell(map, x, y)->layer == LAYER_OBSTACLE;
            bool was_wall = !(terrain->traits & (TRAIT_FREE | TRAIT_WATER));
            if (is_wall != was_wall)
                terrain->traits = is_wall ? 0 : terrain->traits | TRAIT_FREE;
        }
    }
}

static void lower(Lowering *lowering)
{
    const WorldMap *map = lowering->source;
    g_autofree Gen1CellEvents *cell_events =
        g_new0(Gen1CellEvents, (size_t)map->width * map->height);
    g_autoptr(GString) forced = g_string_new(NULL);
    Gen1Lowering rules = {lowering, map, gen1_terrain(map), cell_events, forced};
    apply_edited_layers(map);
    index_cell_events(&rules);
    g_autofree uint16_t *kinds = classify_cells(&rules);
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++)
            lower_cell(&rules, kinds, x, y);
}

const RuleSet gen1_rules = {"gen1", lower, .needs_game_data = true,
                            .tileset_size = GEN1_MAP_TILESET_SIZE};

/* CanWalkOntoTile counts a walker's displacement from 8 in a byte, which must not go below 0. */
static bool yellow_refuses(MpDir dir, int up, int left)
{
    return (dir == MP_UP && up > 8) || (dir == MP_LEFT && left > 8);
}

/* Red and Blue also compare it too loosely: a walker that is 4 above home can only go on up. */
static bool english_refuses(MpDir dir, int up, int left)
{
    return yellow_refuses(dir, up, left) || (dir != MP_UP && up >= 4);
}

/* The Japanese games do the same to one that is 4 to the left. */
static bool japanese_refuses(MpDir dir, int up, int left)
{
    return english_refuses(dir, up, left) || (dir != MP_LEFT && left >= 4);
}

enum {
    WALKER_FLAGS = MP_WALKER_SCREEN | MP_WALKER_LONG_WAIT
};

#define DISPLACEMENT_BUG "the displacement bug in CanWalkOntoTile"

const NpcRules gen1_yellow_npc_rules = {"gen1-yellow", yellow_refuses, WALKER_FLAGS, NULL};
const NpcRules gen1_en_npc_rules = {"gen1-en", english_refuses, WALKER_FLAGS, DISPLACEMENT_BUG};
const NpcRules gen1_jp_npc_rules = {"gen1-jp", japanese_refuses, WALKER_FLAGS, DISPLACEMENT_BUG};
