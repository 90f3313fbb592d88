/* Stacks what the tile layers say, from the bottom up, and in the end makes cells of the result.
 * The rules run once for each tile on each layer, however often it is placed there. */
#include <string.h>

#include "map_reader.h"
#include "parallel.h"

/* The tile ids that a tileset singles out. Each is MP_NONE unless it is given. */
typedef struct TilesetIds {
    uint32_t grass, size;
} TilesetIds;

/* What a tile does on the layer that is being read. */
typedef struct TileReading {
    const TiledLayer *layer; /* NULL until the tile is met. */
    CellSlots slots;
    bool has_shapes;
    GArray *cells; /* uint32_t: where it lies, if it is of a class that makes objects. */
} TileReading;

typedef struct LayerReader {
    MapReader *reader;
    RuleScope scope;
    TileReading *tiles;   /* By a cell's number: 0 is the empty square. */
    TileReading plain;    /* Of all tiles that have no class and no properties. */
    GArray *with_class;   /* uint32_t: a tile for each `cells`. */
    GHashTable *tilesets; /* From a TiledTileset to its TilesetIds. */
    bool is_lowest; /* So the slots are untouched pages, which are slow to read and then write. */
} LayerReader;

static void read_ids(MapReader *reader, const Values *values, TilesetIds *ids)
{
    int number; /* With -1, a class's default can name no tile. */
    if (value_int(reader, values, PROPERTY_GRASS_TILE, -1, &number) && number >= 0)
        ids->grass = number;
    if (value_int(reader, values, PROPERTY_MAP_TILESET_SIZE, -1, &number) && number > 0)
        ids->size = number;
}

static TilesetIds tileset_ids(const LayerReader *layer, const TiledTileset *tileset)
{
    MapReader *reader = layer->reader;
    const TilesetIds *known = g_hash_table_lookup(layer->tilesets, tileset);
    if (known)
        return *known;
    TilesetIds ids = {MP_NONE, MP_NONE};
    if (reader->map->rules->tileset_size)
        ids.size = reader->map->rules->tileset_size;
    else if (reader->run->settings->map_tileset_size > 0)
        ids.size = (uint32_t)MIN(reader->run->settings->map_tileset_size, MP_NONE);
    if (tileset) {
        Values values;
        rules_apply(&reader->scope, &(Subject){.kind = SUBJECT_TILESET, .traits = &tileset->traits},
                    &values);
        read_ids(reader, &values, &ids);
    }
    if (tileset == reader->import->source->first_tileset)
        read_ids(reader, &reader->map_values, &ids);
    g_hash_table_insert(layer->tilesets, (void *)tileset, g_memdup2(&ids, sizeof ids));
    return ids;
}

static void add_bar(MapReader *reader, uint32_t cell, MpDir dir)
{
    uint8_t *bars = &reader->slots[cell].at[SLOT_BARS];
    *bars = (uint8_t)(1 + ((*bars ? *bars - 1U : 0) | 1U << dir));
}

void stack_shape(MapReader *reader, const TiledObject *shape, Affine space, CellSlots slots)
{
    Cover *cover = &reader->import->cover;
    for (guint i = 0; i < cover->cells->len; i++)
        slots_stack(&reader->slots[g_array_index(cover->cells, uint32_t, i)], slots);
    if (!shape || slots.at[SLOT_LAYER] != SLOT_OBSTACLE)
        return;
    cover_steps(cover, shape, space);
    for (guint i = 0; i < cover->steps->len; i++) {
        CoverStep step = g_array_index(cover->steps, CoverStep, i);
        add_bar(reader, step.from, step.dir);
        add_bar(reader, step.to, mp_opposite(step.dir));
    }
}

static CellSlots shape_slots(MapReader *reader, const TiledTileRef *tile, const TiledObject *shape)
{
    const CellSlots *known = g_hash_table_lookup(reader->shapes, shape);
    if (known)
        return *known;
    Subject subject = {SUBJECT_SHAPE, &shape->traits, shape->name, tile};
    Values values;
    rules_apply(&reader->scope, &subject, &values);
    ClassId is = value_class(reader, &values);
    CellSlots slots = {0};
    if (is != CLASS_IGNORE)
        slots = values_to_slots(reader, &values, is == CLASS_COLLISION ? is : CLASS_NONE);
    warn_of_typos(reader, &subject, &values, is, shape->loc);
    g_hash_table_insert(reader->shapes, (void *)shape, g_memdup2(&slots, sizeof slots));
    return slots;
}

void stack_tile_shapes(MapReader *reader, const TiledTileRef *tile, Affine space)
{
    Cover *cover = &reader->import->cover;
    for (size_t i = 0; i < tile->tile->shape_count && cover->work <= COVER_MAX_WORK; i++) {
        const TiledObject *shape = &tile->tile->shapes[i];
        Affine to_cells = affine_after(space, cover_object_space(shape));
        cover_shape(cover, shape, to_cells);
        stack_shape(reader, shape, to_cells, shape_slots(reader, tile, shape));
    }
}

bool keeps_tile_shapes(const Values *values)
{
    const Value *layer = &values->at[PROPERTY_LAYER];
    return !values_have(values, PROPERTY_LAYER) ||
           (layer->rank != RANK_OWN && !value_is_from_rule(layer));
}

/* From the pixels of the image on a layer's square to the map's pixels. */
static Affine square_space(const TiledMap *map, const TiledTileRef *ref, uint32_t flips, int square)
{
    TiledPicture picture = tiled_tile_picture(ref->tileset, ref->id);
    WorldTile drawn = tiled_art_tile(map, ref->tileset, ref->id);
    bool turned = flips & TILED_FLIP_DIAGONAL;
    int width = turned ? drawn.draw_height : drawn.draw_width;
    int height = turned ? drawn.draw_width : drawn.draw_height;
    int column = map->origin_x + square % map->width, row = map->origin_y + square / map->width;
    Affine space = cover_image_space(&picture, flips, width, height);
    space.x += (double)column * map->tile_width + drawn.offset_x;
    space.y += (row + 1.0) * map->tile_height + drawn.offset_y - height;
    return space;
}

static Subject tile_subject(const LayerReader *layer, uint32_t number)
{
    if (!number)
        return (Subject){.kind = SUBJECT_NO_TILE};
    const TiledTileRef *ref =
        &g_array_index(layer->reader->import->source->placed, TiledTileRef, number - 1);
    return (Subject){SUBJECT_TILE, &ref->tile->traits, NULL, ref};
}

static void stack_layer_shapes(const LayerReader *layer)
{
    const TiledMap *map = layer->reader->import->source;
    const uint32_t *squares = layer->scope.layer->cells;
    Affine to_cells = cover_layer_space(map, layer->scope.layer);
    for (int i = 0; i < map->width * map->height && !layer->reader->diags->errors; i++) {
        uint32_t number = squares[i] & TILED_ID_MASK;
        if (!number || !layer->tiles[number].has_shapes)
            continue;
        const TiledTileRef *ref = tile_subject(layer, number).tile;
        stack_tile_shapes(layer->reader, ref,
                          affine_after(to_cells, square_space(map, ref, squares[i], i)));
    }
}

/* Games give classes such as "sign" to tiles that are only drawn, so it takes a rule to make
 * objects of a tile layer. */
static ClassId tile_class(MapReader *reader, const Values *values)
{
    ClassId is = value_class(reader, values);
    return class_makes_something(is) && !value_is_from_rule(&values->at[PROPERTY_IS]) ? CLASS_NONE
                                                                                      : is;
}

static TileReading run_rules(LayerReader *layer, uint32_t number, bool is_new)
{
    MapReader *reader = layer->reader;
    Subject subject = tile_subject(layer, number);
    Values values;
    rules_apply(&layer->scope, &subject, &values);
    ClassId is = tile_class(reader, &values);
    TileReading tile = {.layer = layer->scope.layer};
    if (is == CLASS_IGNORE)
        return tile;
    if (is_new && number)
        warn_of_typos(reader, &subject, &values, is, (Loc){0});
    tile.slots = values_to_slots(reader, &values, is);
    tile.slots.at[SLOT_HAS_TILE] = number ? SLOT_TRUE : 0;
    tile.has_shapes = keeps_tile_shapes(&values);
    if (class_makes_something(is)) {
        tile.cells = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        g_array_append_val(layer->with_class, number);
    }
    return tile;
}

static bool is_plain(const TiledTraits *traits)
{
    return !*traits->class_name && traits->from[TILED_FROM_SELF].count == 0 &&
           traits->from[TILED_FROM_GROUP].count == 0;
}

static void read_tile(LayerReader *layer, uint32_t number)
{
    TileReading *tile = &layer->tiles[number];
    const TiledTileRef *ref = tile_subject(layer, number).tile;
    if (!is_plain(&ref->tile->traits) || layer->scope.tells_tiles_apart) {
        *tile = run_rules(layer, number, !tile->layer);
    } else {
        if (layer->plain.layer != layer->scope.layer)
            layer->plain = run_rules(layer, number, false);
        *tile = layer->plain;
    }
    tile->has_shapes = tile->has_shapes && ref->tile->shape_count > 0;
    if (!tile->slots.at[SLOT_HAS_TILE])
        return;
    TilesetIds ids = tileset_ids(layer, ref->tileset);
    if (ref->id == ids.grass && !tile->slots.at[SLOT_GRASS])
        tile->slots.at[SLOT_GRASS] = SLOT_TRUE;
    tile->slots.at[SLOT_TEXT_TILE] = ref->id >= ids.size ? SLOT_TRUE : 0;
}

/* A finding about a row cites the layer that most likely holds its cause. */
static void cite_row(const LayerReader *layer, const CellSlots *slots, int y, int row)
{
    MapReader *reader = layer->reader;
    const uint8_t *at = slots->at;
    uint8_t weight = at[SLOT_TEXT_TILE]                                ? 3
                     : at[SLOT_LEDGE] || at[SLOT_PUSH] || at[SLOT_ICE] ? 2
                                                                       : 1;
    if (weight < reader->row_weights[y])
        return;
    reader->row_weights[y] = weight;
    g_array_index(reader->map->row_lines, int, y) = layer->scope.layer->row_lines[row];
}

static bool is_notable(const CellSlots *slots)
{
    return slots->at[SLOT_TEXT_TILE] || slots->at[SLOT_LAYER] || slots->at[SLOT_LEDGE] ||
           slots->at[SLOT_PUSH] || slots->at[SLOT_ICE] || slots->at[SLOT_TREASURE];
}

/* Reads each tile as it is first met, and notes where some lie. True if one has collision shapes.
 */
static bool survey_squares(LayerReader *layer)
{
    MapReader *reader = layer->reader;
    const TiledMap *map = reader->import->source;
    const TiledLayer *source = layer->scope.layer;
    WorldPoint shift = cover_layer_shift(map, source);
    bool reads_empty = layer->tiles[0].layer == source, has_shapes = false, has_place = false;
    for (int y = 0; y < map->height; y++) {
        const TileReading *noted = NULL; /* More of it in this row would be no news. */
        for (int x = 0; x < map->width; x++) {
            uint32_t number = source->cells[y * map->width + x] & TILED_ID_MASK;
            TileReading *tile = &layer->tiles[number];
            if (tile == noted || (!number && !reads_empty))
                continue;
            if (tile->layer != source)
                read_tile(layer, number);
            has_shapes = has_shapes || tile->has_shapes;
            if (!world_cell(reader->map, x + shift.x, y + shift.y))
                continue;
            uint32_t cell = (y + shift.y) * map->width + x + shift.x;
            noted = tile->cells ? NULL : tile;
            if (tile->cells)
                g_array_append_val(tile->cells, cell);
            if (source->row_lines && is_notable(&tile->slots))
                cite_row(layer, &tile->slots, y + shift.y, y);
            if (number && !has_place)
                add_layer_place(reader, &layer->scope, cell);
            has_place = has_place || number;
        }
    }
    return has_shapes;
}

static void stack_squares(void *context, uint32_t first, uint32_t end)
{
    const LayerReader *layer = context;
    const MapReader *reader = layer->reader;
    const TiledLayer *source = layer->scope.layer;
    int width = reader->map->width;
    WorldPoint shift = cover_layer_shift(reader->import->source, source);
    WorldPoint at = {(int)first % width, (int)first / width};
    for (uint32_t square = first; square < end; square++) {
        const TileReading *tile = &layer->tiles[source->cells[square] & TILED_ID_MASK];
        const WorldCell *cell = world_cell(reader->map, at.x + shift.x, at.y + shift.y);
        if (cell && tile->layer == source && layer->is_lowest)
            reader->slots[cell - reader->map->cells] = tile->slots;
        else if (cell && tile->layer == source)
            slots_stack(&reader->slots[cell - reader->map->cells], tile->slots);
        at = at.x + 1 == width ? (WorldPoint){0, at.y + 1} : (WorldPoint){at.x + 1, at.y};
    }
}

static void add_objects_of_tiles(LayerReader *layer)
{
    GArray *covered = layer->reader->import->cover.cells;
    for (guint i = 0; i < layer->with_class->len; i++) {
        uint32_t number = g_array_index(layer->with_class, uint32_t, i);
        g_autoptr(GArray) cells = layer->tiles[number].cells;
        Subject subject = tile_subject(layer, number);
        Values values;
        rules_apply(&layer->scope, &subject, &values);
        g_array_append_vals(g_array_set_size(covered, 0), cells->data, cells->len);
        if (cells->len > 0)
            add_tile_objects(layer->reader, &layer->scope, &subject, &values);
    }
    g_array_set_size(layer->with_class, 0);
}

void check_layer(MapReader *reader, const RuleScope *scope)
{
    const TiledLayer *source = scope->layer;
    if (is_plain(&source->traits))
        return;
    Subject blank = {.kind = source->cells ? SUBJECT_TILE : SUBJECT_OBJECT,
                     .traits = &(TiledTraits){.class_name = ""}};
    Values values;
    rules_apply(scope, &blank, &values);
    if (value_class(reader, &values) == CLASS_IGNORE)
        return;
    warn_of_typos(reader, &(Subject){.kind = SUBJECT_TILE, .traits = &source->traits}, &values,
                  CLASS_NONE, source->loc);
    const Value *storey = &values.at[PROPERTY_STOREY];
    if (!values_have(&values, PROPERTY_STOREY) || values_have(&values, PROPERTY_LAYER))
        return;
    if (!reader->storey.text)
        reader->storey = *storey;
    if (strcmp(reader->storey.text, storey->text) == 0)
        return;
    reader->has_several_storeys = true;
    diag_skipped(reader->diags, storey->loc, "char-layer", SKIPPED_OBJECT,
                 "'%s' is a storey above '%s', and the map does not say where the stairs are",
                 storey->text, reader->storey.text);
    diag_help(reader->diags, "mark the floors with 'layer': 1 and 2, with 3 for stairs and 5 for "
                             "bridges; or leave this layer out with a rule");
}

void read_tile_layers(MapReader *reader)
{
    const TiledMap *map = reader->import->source;
    g_autofree TileReading *tiles = g_new0(TileReading, map->placed->len + 1);
    g_autoptr(GArray) with_class = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GHashTable) tilesets = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    LayerReader layer = {.reader = reader,
                         .tiles = tiles,
                         .with_class = with_class,
                         .tilesets = tilesets,
                         .is_lowest = true};
    TilesetIds first = tileset_ids(&layer, map->first_tileset);
    reader->map->grass_tile = first.grass;
    reader->map->tileset_size = first.size;

    for (guint i = 0; i < map->layers->len; i++) {
        if (!tiled_layer(map, i)->cells)
            continue;
        layer.scope =
            rule_scope_new(reader->table, reader->map->name, tiled_layer(map, i), reader->diags);
        check_layer(reader, &layer.scope);
        if (rule_scope_covers(&layer.scope, SUBJECT_NO_TILE))
            tiles[0] = run_rules(&layer, 0, false);
        bool has_shapes = survey_squares(&layer);
        parallel_slices((uint32_t)(map->width * map->height), stack_squares, &layer);
        layer.is_lowest = false;
        if (has_shapes)
            stack_layer_shapes(&layer);
        add_objects_of_tiles(&layer);
        rule_scope_clear(&layer.scope);
    }
    if (reader->storey.text && !reader->has_several_storeys) {
        diag_warning(reader->diags, reader->storey.loc, "char-layer",
                     "'%s' is the map's only storey, so the walls of every layer are read into it",
                     reader->storey.text);
        diag_help(reader->diags, "if the layers above it stop nobody, leave them out with a rule");
    }
}

static bool is_drawn_without_tiles(const TiledMap *map)
{
    for (guint i = 0; i < map->layers->len; i++)
        if (tiled_layer(map, i)->kind == TILED_TILE_LAYER)
            return false;
    return map->layers->len > 0;
}

/* The cell where there is no tile, and nothing says anything. */
static WorldCell empty_cell(MapReader *reader)
{
    Values values;
    rules_apply(&reader->scope, &(Subject){.kind = SUBJECT_NO_TILE}, &values);
    bool had_rules = reader->notes->has_rules;
    CellSlots slots = values_to_slots(reader, &values, CLASS_NONE);
    reader->notes->has_rules = had_rules;
    /* A map of pictures and objects has no way to mark its floor. */
    if (is_drawn_without_tiles(reader->import->source))
        slots.at[SLOT_HAS_TILE] = SLOT_TRUE;
    return slots_to_cell(&slots);
}

typedef struct CellMaker {
    const MapReader *reader;
    WorldCell empty;
} CellMaker;

static WorldCell cell_of(const CellMaker *maker, const CellSlots *slots)
{
    WorldCell cell = slots_to_cell(slots);
    return cell.flags & MP_CELL_VOID ? maker->empty : cell;
}

static bool has_bar(const CellSlots *slots, MpDir dir)
{
    return slots->at[SLOT_BARS] && (slots->at[SLOT_BARS] - 1) >> dir & 1;
}

static uint8_t thin_walls(const CellMaker *maker, uint32_t index)
{
    const WorldMap *map = maker->reader->map;
    const CellSlots *own = &maker->reader->slots[index];
    uint8_t walls = 0;
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        if (!has_bar(own, dir))
            continue;
        const CellSlots *next = own + (ptrdiff_t)mp_dy(dir) * map->width + mp_dx(dir);
        if (has_bar(next, mp_opposite(dir)) && cell_of(maker, next).layer != LAYER_OBSTACLE)
            walls |= world_wall_out(dir) | world_wall_in(mp_opposite(dir));
    }
    return walls;
}

static void make_some_cells(void *context, uint32_t first, uint32_t end)
{
    const CellMaker *maker = context;
    const CellSlots *slots = maker->reader->slots;
    WorldCell *cells = maker->reader->map->cells, cell = {0};
    for (uint32_t i = first; i < end; i++) {
        if (i == first || memcmp(&slots[i], &slots[i - 1], sizeof *slots) != 0)
            cell = cell_of(maker, &slots[i]);
        cells[i] = cell;
        if (slots[i].at[SLOT_BARS] > 1 && cell.layer != LAYER_OBSTACLE)
            cells[i].walls |= thin_walls(maker, i);
    }
}

void make_cells(MapReader *reader)
{
    parallel_slices((uint32_t)(reader->map->width * reader->map->height), make_some_cells,
                    &(CellMaker){reader, empty_cell(reader)});
}
