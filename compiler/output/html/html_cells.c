/* Tells the page what every cell is and every move does, so that it needs no rules of its own.
 * Cells that are alike, plain steps and all, share a profile; the other moves are listed. */
#include "cell_reach.h"
#include "glyph.h"
#include "html_parts.h"
#include "refusal.h"
#include "symbol.h"

enum {
    LEVEL_COUNT = 4,
    MAX_WAYS_IN = 64
};

typedef struct Profile {
    uint16_t refusals[LEVEL_COUNT]; /* A Refusal in four bits for each direction. */
    uint32_t flags;
    uint32_t steps, one_way; /* See step_bit. */
    uint8_t layer, needs, walls;
    uint8_t levels : 4; /* A bit for each level that the player can be on. */
    uint8_t reach : 2, dir : 2;
} Profile;

typedef struct CellWriter {
    GString *out;
    const MpPack *pack;
    const MpMap *map;
    const GArray *ways_in;
    uint8_t *reach, *levels; /* By cell. */
    size_t move_count;
} CellWriter;

/* The page shows every move, with the ability that it needs. */
static const MpPlayer able = {.abilities = MP_ALL_ABILITIES};

json_t *html_flag_names(void)
{
    static const struct {
        uint32_t flag;
        const char *name;
    } shown[] = {
        {MP_CELL_VOID, "void"},
        {MP_CELL_TREASURE, "treasure"},
        {MP_CELL_GRASS, "grass"},
        {MP_CELL_WATER, "water"},
        {MP_CELL_TREE, "tree"},
        {MP_CELL_DOOR, "door"},
        {MP_CELL_ICE, "ice"},
        {MP_CELL_LEDGE, "ledge"},
        {MP_CELL_PUSH, "push"},
        {MP_CELL_TRANSITION, "transition"},
        {MP_CELL_CUTSCENE, "cutscene"},
        {MP_CELL_REPEATS, "repeatable"},
        {MP_CELL_LINK, "link"},
        {MP_CELL_TEXT_TILE, "past MAP_TILESET_SIZE"},
        {MP_CELL_NPC, "blocked by an NPC"},
        {MP_CELL_COUNTER, "counter"},
        {MP_CELL_NPC_FROZEN, "freezes NPCs"},
        {MP_CELL_DAMAGE, "damage"},
    };
    json_t *names = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(shown); i++) {
        while (1U << json_array_size(names) < shown[i].flag)
            json_array_append_new(names, json_string(""));
        json_array_append_new(names, json_string(shown[i].name));
    }
    return names;
}

/* ---- Where moves lead ---- */

static bool has_cell(const GArray *places, MpPlace place)
{
    for (guint i = 0; i < places->len; i++) {
        MpPlace other = g_array_index(places, MpPlace, i);
        if (other.map == place.map && mp_node_cell(other.node) == mp_node_cell(place.node))
            return true;
    }
    return false;
}

GPtrArray *html_ways_in(const MpPack *pack)
{
    GPtrArray *ways_in = g_ptr_array_new_full(pack->map_count, (GDestroyNotify)g_array_unref);
    for (uint32_t i = 0; i < pack->map_count; i++)
        g_ptr_array_add(ways_in, g_array_new(FALSE, FALSE, sizeof(MpPlace)));
    for (uint32_t i = 0; i < pack->map_count; i++) {
        MpMap map = mp_map(pack, i);
        for (const MpEdge *edge = map.edges; edge < map.edges + map.edge_count; edge++) {
            if (!(edge->flags & MP_EDGE_REMEMBERS) || edge->to_map == MP_NONE)
                continue;
            GArray *places = ways_in->pdata[edge->to_map];
            MpPlace place = {i, edge->via};
            if (places->len < MAX_WAYS_IN && !has_cell(places, place))
                g_array_append_val(places, place);
        }
    }
    return ways_in;
}

static void add_landing(GArray *ends, const MpPack *pack, const MpEdge *edge,
                        const MpPlace *return_place)
{
    MpPlace end;
    if (mp_destination(pack, &able, edge, return_place, &end) && !has_cell(ends, end))
        g_array_append_val(ends, end);
}

/* Where a move can land, the usual place first. */
static json_t *landings_of(const CellWriter *writer, const MpEdge *edge)
{
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(MpPlace));
    add_landing(ends, writer->pack, edge, NULL);
    for (guint i = 0; edge->kind == MP_EDGE_RETURN && i < writer->ways_in->len; i++)
        add_landing(ends, writer->pack, edge, &g_array_index(writer->ways_in, MpPlace, i));
    json_t *landings = json_array();
    for (guint i = 0; i < ends->len; i++) {
        MpPlace end = g_array_index(ends, MpPlace, i);
        json_array_append_new(landings, json_pack("[ii]", end.map, mp_node_cell(end.node)));
    }
    return landings;
}

/* Whether no one move brings the player back. */
static bool is_one_way(const MpMap *map, const MpMove *move)
{
    uint32_t start = mp_node_cell(move->from);
    MpMove back;
    if (mp_move_leaves(move) || (mp_step(map, &able, move->to, mp_opposite(move->dir), &back) &&
                                 mp_node_cell(back.to) == start))
        return false;
    for (MpMoves cursor = {0}; mp_next_move(map, &able, move->to, &cursor);)
        if (mp_node_cell(cursor.move.to) == start)
            return false;
    return true;
}

static void append_move(CellWriter *writer, const MpMove *move)
{
    const MpMap *map = writer->map;
    const MpEdge *edge = move->edge;
    json_t *record = json_pack(
        "[iio?siiio*]", mp_node_cell(move->from), mp_node_level(move->from),
        html_text(mp_move_presses(map, move)), edge ? emit_edge_kind(edge) : "slide",
        mp_node_cell(move->to), edge ? edge->needs : map->cells[mp_node_cell(move->to)].needs,
        is_one_way(map, move), mp_move_leaves(move) ? landings_of(writer, edge) : NULL);
    if (writer->move_count++)
        g_string_append_c(writer->out, ',');
    html_append_json(writer->out, record, 0);
}

/* ---- Where the player can go ---- */

/* A floor that the player never reaches still shows its moves, as they may be why. Ice does not:
 * a slide from each cell of a rink would cost its width times its area. */
static unsigned levels_of(const CellWriter *writer, uint32_t index)
{
    const MpMap *map = writer->map;
    const MpCell *cell = &map->cells[index];
    if (writer->levels[index] || cell->layer == LAYER_OBSTACLE ||
        (cell->flags & (MP_CELL_NPC | MP_CELL_ICE)))
        return writer->levels[index];
    return 1U << mp_node_level(mp_node_at(map, mp_cell_x(map, index), mp_cell_y(map, index)));
}

/* ---- Profiles ---- */

/* Four bits a level, with the diagonals in the high half. */
static uint32_t step_bit(uint32_t level, MpDir dir)
{
    return 1U << (level * 4 + (dir < MP_UP_LEFT ? dir : 16 + dir - MP_UP_LEFT));
}

/* Also appends those of the cell's moves that are not plain steps. */
static Profile describe_cell(CellWriter *writer, uint32_t index)
{
    const MpMap *map = writer->map;
    const MpCell *cell = &map->cells[index];
    Profile profile = {.flags = cell->flags,
                       .walls = cell->walls,
                       .dir = cell->dir,
                       .layer = cell->layer,
                       .needs = cell->needs,
                       .levels = levels_of(writer, index),
                       .reach = writer->reach[index]};
    for (uint32_t level = 0; level < LEVEL_COUNT; level++) {
        if (!(profile.levels >> level & 1))
            continue;
        unsigned moving = 0;
        for (MpMoves cursor = {0}; mp_next_move(map, &able, mp_node(index, level), &cursor);) {
            const MpMove *move = &cursor.move;
            moving |= move->dir <= MP_RIGHT ? 1U << move->dir : 0;
            if (move->edge || move->span > 1) {
                append_move(writer, move);
                continue;
            }
            unsigned bit = step_bit(level, move->dir);
            profile.steps |= bit;
            profile.one_way |= is_one_way(map, move) ? bit : 0;
        }
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
            if (!(moving >> dir & 1))
                profile.refusals[level] |= refusal_of_player(map, mp_node(index, level), dir)
                                           << 4 * dir;
    }
    return profile;
}

G_STATIC_ASSERT(sizeof(Profile) == 24); /* No padding, so memcmp can compare them. */

static guint hash_profile(const void *key)
{
    const Profile *profile = key;
    return (profile->flags * 31 + profile->steps) * 31 + profile->one_way + profile->reach +
           profile->refusals[1];
}

static gboolean same_profile(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(Profile)) == 0;
}

/* The symbols that show a cell, bottom first, each with the way that it faces if it has one. */
static json_t *bitmaps_of(const MpCell *cell, bool filler)
{
    json_t *bitmaps = json_array();
    SymbolSet symbols = symbols_of_cell(cell) | (filler ? SYMBOL_BIT(SYMBOL_FILLER) : 0);
    for (Symbol symbol = SYMBOL_VOID + 1; symbol < SYMBOL_COUNT; symbol++) {
        if (symbols & SYMBOL_BIT(symbol))
            json_array_append_new(
                bitmaps, json_pack(symbol_turns(symbol) ? "[ii]" : "[i]", symbol, cell->dir));
    }
    for (MpDir side = MP_UP; side <= MP_RIGHT; side++)
        if (symbol_of_side(cell, side) != SYMBOL_VOID)
            json_array_append_new(bitmaps, json_pack("[ii]", symbol_of_side(cell, side), side));
    return bitmaps;
}

/* A profile's index in `profiles`, to which it is added if it is new. */
static uint32_t number_profile(GHashTable *numbers, json_t *profiles, const Profile *profile,
                               const MpCell *cell, bool filler)
{
    void *number;
    if (g_hash_table_lookup_extended(numbers, profile, NULL, &number))
        return GPOINTER_TO_UINT(number);
    uint32_t next = json_array_size(profiles);
    g_hash_table_insert(numbers, g_memdup2(profile, sizeof *profile), GUINT_TO_POINTER(next));
    const uint16_t *refusals = profile->refusals;
    json_array_append_new(profiles,
                          json_pack("[iiiiiiiio[iiii]]", (int)(glyph_for_cell(cell) - glyphs),
                                    profile->layer, profile->flags, profile->needs, profile->levels,
                                    profile->steps, profile->one_way, profile->reach,
                                    bitmaps_of(cell, filler), refusals[0], refusals[1], refusals[2],
                                    refusals[3]));
    return next;
}

void html_append_cells(GString *out, const EmitInput *input, const MpMap *map,
                       const GArray *ways_in)
{
    g_autofree uint8_t *reach = g_new0(uint8_t, map->cell_count);
    g_autofree uint8_t *levels = g_new0(uint8_t, map->cell_count);
    CellWriter writer = {out, input->pack, map, ways_in, reach, levels, 0};
    cell_reach_find(map, input->report, &input->player, reach, levels);
    bool in_play = cell_reach_has_any(map, reach);

    g_autoptr(GHashTable) numbers = g_hash_table_new_full(hash_profile, same_profile, g_free, NULL);
    g_autofree uint32_t *cells = g_new(uint32_t, map->cell_count);
    json_t *profiles = json_array();
    g_string_append(out, "\"moves\":[");
    for (uint32_t i = 0; i < map->cell_count; i++) {
        Profile profile = describe_cell(&writer, i);
        cells[i] = number_profile(numbers, profiles, &profile, &map->cells[i],
                                  in_play && cell_reach_is_filler(map, reach, i));
    }
    g_string_append(out, "],\"profiles\":");
    html_append_json(out, profiles, 0);
    g_string_append(out, ",\"cells\":");
    html_append_runs(out, cells, map->cell_count);
}
