/* From a map's blocks to its cells, and to the tiles that the gen1 rules test. */
#include "gen1_import.h"

enum {
    OVERWORLD_TREE = 0x3D,
    GYM_TREE = 0x50,
    BOW_EXIT_TILE = 0x15,
    CELLS_IN_BLOCK = 4
};

/* How ExtraWarpCheck tells that the player faces an exit. */
typedef enum ExitTest {
    EXIT_AT_EDGE,
    EXIT_BY_CARPET,
    EXIT_BY_BOW_TILE,
    EXIT_BY_WARP /* There is no such test: each warp has its direction. */
} ExitTest;

/* One of a block's four cells. */
typedef struct BlockCell {
    bool known;
    Gen1Cell terrain;
    WorldCell cell;
} BlockCell;

/* Splits one map's blocks into cells, working each block out once. */
typedef struct CellBuilder {
    const Gen1Tree *tree;
    const Gen1Map *from;
    WorldMap *map;
    ExitTest exit_test;
    int tree_tile; /* -1 where nothing can be cut. */
    bool paired[GEN1_BYTE_VALUES];
    BlockCell block_cells[GEN1_BYTE_VALUES][CELLS_IN_BLOCK];
} CellBuilder;

static ExitTest choose_exit_test(const Gen1Map *from)
{
    static const char *const maps[] = {"RocketHideoutB1F", "RocketHideoutB2F", "RocketHideoutB4F",
                                       "RockTunnel1F", NULL};
    static const char *const tilesets[] = {"OVERWORLD", "SHIP", "SHIP_PORT", "PLATEAU", NULL};
    if (strcmp(from->label, "SSAnne3F") == 0)
        return EXIT_AT_EDGE;
    if (strcmp(from->label, "SSAnneBow") == 0)
        return EXIT_BY_BOW_TILE;
    return g_strv_contains(maps, from->label) || g_strv_contains(tilesets, from->tileset->name)
               ? EXIT_BY_CARPET
               : EXIT_AT_EDGE;
}

static void add_pair(CellBuilder *builder, Gen1StepRuleKind kind, int here, int ahead,
                     unsigned dirs)
{
    Gen1StepRule pair = {kind, (uint8_t)here, (uint8_t)ahead, (uint8_t)dirs};
    g_array_append_val(gen1_terrain(builder->map)->pairs, pair);
    builder->paired[ahead] = true;
}

static void add_pairs(CellBuilder *builder)
{
    const Gen1Tree *tree = builder->tree;
    for (guint i = 0; i < tree->ledges->len && !tree->engine.ledges_ahead; i++) {
        const Gen1Ledge *ledge = &g_array_index(tree->ledges, Gen1Ledge, i);
        if (gen1_uses_tileset(builder->from, ledge->tileset))
            add_pair(builder, PAIR_LEDGE, ledge->here, ledge->ahead, 1U << ledge->dir);
    }
    for (guint i = 0; i < tree->pairs->len; i++) {
        const Gen1Pair *pair = &g_array_index(tree->pairs, Gen1Pair, i);
        if (pair->tileset != builder->from->tileset_id)
            continue;
        add_pair(builder, pair->afloat ? PAIR_WATER : PAIR_LAND, pair->a, pair->b, MP_MASK_MOVES);
        add_pair(builder, pair->afloat ? PAIR_WATER : PAIR_LAND, pair->b, pair->a, MP_MASK_MOVES);
    }
}

/* ---- One cell of one block ---- */

/* Where both of a ledge's tiles are in its own cell: the nearer to the player, then the farther. */
static uint8_t hop_dirs_of(const CellBuilder *builder, int block, int x, int y)
{
    const Gen1Tileset *tileset = builder->from->tileset;
    const GArray *ledges = builder->tree->ledges;
    int column = 2 * (x & 1), row = 2 * (y & 1) + 1;
    uint8_t dirs = 0;
    for (guint i = 0; builder->tree->engine.ledges_ahead && i < ledges->len; i++) {
        const Gen1Ledge *ledge = &g_array_index(ledges, Gen1Ledge, i);
        int here = gen1_block_tile(tileset, block, ledge->dir == GEN1_LEFT ? column + 1 : column,
                                   ledge->dir == GEN1_DOWN ? row - 1 : row);
        int ahead =
            gen1_block_tile(tileset, block, ledge->dir == GEN1_RIGHT ? column + 1 : column, row);
        if (gen1_uses_tileset(builder->from, ledge->tileset) && here == ledge->here &&
            ahead == ledge->ahead)
            dirs |= (uint8_t)(1U << ledge->dir);
    }
    return dirs;
}

static Gen1Cell make_terrain_cell(const CellBuilder *builder, int block, int x, int y)
{
    const Gen1Tileset *tileset = builder->from->tileset;
    int tile = gen1_cell_tile(tileset, block, x, y);
    int stump = gen1_cell_tile(tileset, builder->tree->cut_blocks[block], x, y);
    bool cuts = tile == builder->tree_tile && !(tileset->lists[tile] & GEN1_TILE_FREE) &&
                (tileset->lists[stump] & GEN1_TILE_FREE);

    Gen1Cell terrain = {.tile = (uint8_t)(cuts ? stump : tile)};
    terrain.hop_dirs = hop_dirs_of(builder, block, x, y);
    unsigned lists = tileset->lists[terrain.tile];
    terrain.traits = (lists & GEN1_TILE_FREE ? TRAIT_FREE : 0) |
                     (lists & GEN1_TILE_WATER ? TRAIT_WATER : 0) |
                     (lists & GEN1_TILE_DOOR ? TRAIT_DOOR : 0) |
                     (lists & GEN1_TILE_WARP ? TRAIT_WARP_TILE : 0) | (cuts ? TRAIT_TREE : 0) |
                     (builder->paired[terrain.tile] || terrain.hop_dirs ? TRAIT_PAIRED : 0);
    if (builder->exit_test == EXIT_BY_CARPET)
        terrain.exit_dirs = builder->tree->exit_dirs[tile];
    else if (builder->exit_test == EXIT_BY_BOW_TILE && tile == BOW_EXIT_TILE)
        terrain.exit_dirs = MP_MASK_MOVES;
    return terrain;
}

/* The flags that say how sprites are drawn on a cell. */
static uint32_t sprite_flags(const CellBuilder *builder, int block, int x, int y)
{
    const Gen1Tileset *tileset = builder->from->tileset;
    const WorldMap *map = builder->map;
    uint32_t flags = 0;
    for (int row = 0; row < 2; row++) {
        for (int column = 0; column < 2; column++) {
            uint32_t tile = (uint32_t)gen1_block_tile(tileset, block, 2 * x + column, 2 * y + row);
            bool players = row == 1 && column == 0, npcs = row == 0 && column == 1;
            if (tile == map->grass_tile)
                flags |= (players ? MP_CELL_GRASS : 0) | (npcs ? MP_CELL_NPC_GRASS : 0);
            if (tile >= map->tileset_size)
                flags |= (players ? MP_CELL_TEXT_TILE : 0) | MP_CELL_NPC_FROZEN;
        }
    }
    return flags;
}

static WorldCell make_cell(const CellBuilder *builder, Gen1Cell terrain, uint32_t flags)
{
    WorldCell cell = {.flags = flags};
    if (builder->from->tileset->lists[terrain.tile] & GEN1_TILE_COUNTER)
        cell.flags |= MP_CELL_COUNTER;
    if (terrain.traits & (TRAIT_FREE | TRAIT_WATER))
        cell.layer = LAYER_FLOOR_1;
    if (terrain.traits & TRAIT_TREE) {
        cell.flags |= MP_CELL_TREE;
        cell.needs = MP_CUT;
    } else if (cell.layer && !(terrain.traits & TRAIT_FREE)) {
        cell.flags |= MP_CELL_WATER;
        cell.needs = MP_SURF;
    }
    return cell;
}

static inline const BlockCell *block_cell_of(CellBuilder *builder, int block, int x, int y)
{
    BlockCell *block_cell = &builder->block_cells[block][2 * (y & 1) + (x & 1)];
    if (!block_cell->known) {
        block_cell->known = true;
        block_cell->terrain = make_terrain_cell(builder, block, x, y);
        block_cell->cell =
            make_cell(builder, block_cell->terrain, sprite_flags(builder, block, x & 1, y & 1));
    }
    return block_cell;
}

/* ---- The whole map ---- */

/* LoadTileBlockMap: the block under a cell that is just off the map. */
static int block_outside(const CellBuilder *builder, int x, int y)
{
    const WorldMap *map = builder->map;
    bool beside = x < 0 || x >= map->width;
    Gen1Dir side = beside ? (x < 0 ? GEN1_LEFT : GEN1_RIGHT) : (y < 0 ? GEN1_UP : GEN1_DOWN);
    const Gen1Connection *to = &builder->from->connections[side];
    const Gen1Map *other = to->label ? builder->tree->ids[to->id].map : NULL;
    if (!other)
        return builder->from->border;
    int column = beside ? (x < 0 ? other->width - 1 : 0) : x / 2 - to->offset;
    int row = beside ? y / 2 - to->offset : (y < 0 ? other->height - 1 : 0);
    bool inside = column >= 0 && column < other->width && row >= 0 && row < other->height;
    return inside ? other->blocks[row * other->width + column] : builder->from->border;
}

static void add_outside_cell(CellBuilder *builder, int x, int y)
{
    Gen1Cell *terrain = gen1_cell(builder->map, x, y);
    *terrain = block_cell_of(builder, block_outside(builder, x, y), x, y)->terrain;
    if (builder->exit_test == EXIT_AT_EDGE)
        terrain->exit_dirs = MP_MASK_MOVES;
}

static void split_blocks(CellBuilder *builder)
{
    WorldMap *map = builder->map;
    const Gen1Map *from = builder->from;
    for (int x = -1; x <= map->width; x++) {
        add_outside_cell(builder, x, -1);
        add_outside_cell(builder, x, map->height);
    }
    for (int y = 0, width = map->width; y < map->height; y++) {
        const uint8_t *blocks = &from->blocks[y / 2 * from->width];
        Gen1Cell *terrain = gen1_cell(map, 0, y);
        WorldCell *cells = world_cell(map, 0, y);
        for (int x = 0; x < width; x++) {
            const BlockCell *block_cell = block_cell_of(builder, blocks[x / 2], x, y);
            terrain[x] = block_cell->terrain;
            cells[x] = block_cell->cell;
        }
        add_outside_cell(builder, -1, y);
        add_outside_cell(builder, width, y);
    }
}

/* Shows what pairs do to a cell: makes it a ledge, or gives it a wall on one side. Most of a cave's
 * floor is in some pair and beside no partner, and then stops being TRAIT_PAIRED. */
static void show_pairs(const WorldMap *map, int x, int y)
{
    WorldCell *cell = world_cell(map, x, y);
    Gen1Cell *terrain = gen1_cell(map, x, y);
    if (terrain->hop_dirs) {
        cell->flags |= MP_CELL_LEDGE;
        cell->dir = (uint8_t)g_bit_nth_lsf(terrain->hop_dirs, -1);
    } else {
        terrain->traits &= (uint8_t)~TRAIT_PAIRED;
    }
    for (guint i = 0; i < gen1_terrain(map)->pairs->len; i++) {
        const Gen1StepRule *pair = &g_array_index(gen1_terrain(map)->pairs, Gen1StepRule, i);
        for (MpDir dir = MP_UP; dir <= MP_RIGHT && pair->ahead == terrain->tile; dir++) {
            const Gen1Cell *before = gen1_cell(map, x - mp_dx(dir), y - mp_dy(dir));
            if (!(pair->dirs >> dir & 1) || before->tile != pair->here)
                continue;
            terrain->traits |= TRAIT_PAIRED;
            if (pair->kind == PAIR_LEDGE && cell->layer == LAYER_OBSTACLE) {
                cell->flags |= MP_CELL_LEDGE;
                cell->dir = (uint8_t)dir;
            } else if (pair->kind == PAIR_LAND && (terrain->traits & before->traits & TRAIT_FREE)) {
                cell->walls |= world_wall_in(dir) | world_wall_out(mp_opposite(dir));
            }
        }
    }
}

static void add_spinners(const Gen1Map *from, WorldMap *map)
{
    for (guint i = 0; i < from->spinners->len; i++) {
        const Gen1Spinner *source = &g_array_index(from->spinners, Gen1Spinner, i);
        WorldCell *cell = world_cell(map, source->x, source->y);
        if (!cell || !*source->steps || (cell->flags & MP_CELL_PUSH))
            continue;
        Gen1SpinnerPath spinner = {source->x, source->y, g_intern_string(source->steps)};
        g_array_append_val(gen1_terrain(map)->spinners, spinner);
        cell->flags |= MP_CELL_PUSH;
        cell->dir = (uint8_t)mp_dir_from_letter(*source->steps);
    }
}

void gen1_import_cells(const Gen1Tree *tree, const Gen1Map *from, WorldMap *map)
{
    CellBuilder builder = {.tree = tree,
                           .from = from,
                           .map = map,
                           .exit_test =
                               tree->engine.directed_warps ? EXIT_BY_WARP : choose_exit_test(from)};
    builder.tree_tile = gen1_uses_tileset(from, "OVERWORLD") ? OVERWORLD_TREE
                        : gen1_uses_tileset(from, "GYM")     ? GYM_TREE
                                                             : -1;
    gen1_terrain(map)->floats = from->tileset->animated;
    gen1_terrain(map)->boards_anywhere = tree->game == GEN1_GREEN;
    add_pairs(&builder);
    split_blocks(&builder);
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++)
            if (gen1_cell(map, x, y)->traits & TRAIT_PAIRED)
                show_pairs(map, x, y);
    add_spinners(from, map);
}
