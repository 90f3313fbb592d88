/* Stacks the rules of tile layers from the bottom up, then those of objects, and makes cells of the
 * result. Each tile's rule is worked out once, however often it is placed. */
#include <math.h>
#include <string.h>

#include "tiled_import.h"

/* The tile ids that a tileset singles out. Each is MP_NONE unless it is given. */
typedef struct TilesetIds {
    uint32_t grass, size;
} TilesetIds;

typedef struct PlacedTile {
    Rule rule;
    size_t layer; /* 1 + the layer for which `slots` holds; 0 until the tile is met. */
    RuleSlots slots;
} PlacedTile;

static void read_ids(const Terms *terms, TilesetIds *ids, Diags *diags)
{
    int number;
    if (terms_tile_id(terms, TERM_GRASS_TILE, &number, diags) && number >= 0)
        ids->grass = number;
    if (terms_tile_id(terms, TERM_MAP_TILESET_SIZE, &number, diags) && number > 0)
        ids->size = number;
}

static TilesetIds tileset_ids(const TiledImport *import, const TiledTileset *tileset)
{
    TilesetIds ids = {MP_NONE, MP_NONE};
    if (import->map->rules->tileset_size)
        ids.size = import->map->rules->tileset_size;
    else if (import->settings->map_tileset_size > 0)
        ids.size = (uint32_t)MIN(import->settings->map_tileset_size, MP_NONE);

    if (tileset) {
        Terms terms;
        terms_gather(import->settings, &tileset->traits, &terms);
        read_ids(&terms, &ids, import->diags);
    }
    if (tileset == import->source->first_tileset)
        read_ids(&import->terms, &ids, import->diags);
    return ids;
}

Rule tiled_rule_of(TiledImport *import, const Terms *terms, Role role)
{
    Rule rule = rule_from_terms(terms, import->map, import->diags);
    if (role == ROLE_COLLISION)
        rule.uses |= 1 << CONVENTION_CLASS;
    import->uses |= rule.uses;
    return rule;
}

static Rule tile_rule(TiledImport *import, const TiledTileRef *ref)
{
    Terms terms;
    terms_gather(import->settings, &ref->tile->traits, &terms);
    Rule rule = tiled_rule_of(import, &terms,
                              role_of_class(import->settings, ref->tile->traits.class_name));
    TilesetIds ids = tileset_ids(import, ref->tileset);
    if (ref->id == ids.grass && !rule.slots.at[SLOT_GRASS])
        rule.slots.at[SLOT_GRASS] = RULE_TRUE;
    rule.slots.at[SLOT_TEXT_TILE] = ref->id >= ids.size ? RULE_TRUE : 0;
    rule.slots.at[SLOT_HAS_TILE] = RULE_TRUE;
    return rule;
}

bool tiled_layer_rule(TiledImport *import, const TiledLayer *layer, Terms *terms, Rule *rule)
{
    terms_gather_layer(import->settings, layer, terms);
    if (terms->at[TERM_IGNORE].value)
        return false;
    *rule = rule_from_terms(terms, import->map, import->diags);
    if (!import->settings->no_conventions && (terms_is_collision_layer(layer->name) ||
                                              terms_is_collision_layer(layer->traits.class_name)))
        rule->uses |= 1 << (layer->kind == TILED_TILE_LAYER ? CONVENTION_TILE_LAYER
                                                            : CONVENTION_OBJECT_LAYER);
    import->uses |= rule->uses;
    if (terms_have(terms, TERM_GE_CHAR_LAYER)) {
        diag_warning(import->diags, terms->at[TERM_GE_CHAR_LAYER].loc, "char-layer",
                     "'ge_charLayer' makes '%s' a floor of its own, but mapc stacks all layers "
                     "into one",
                     layer->name);
        diag_help(import->diags, "mark floors with 'layer': 1 and 2, with 3 for stairs and 5 for "
                                 "bridges");
    }
    return true;
}

void tiled_stack_covered(TiledImport *import, RuleSlots slots)
{
    const GArray *cells = import->cover.cells;
    for (guint i = 0; i < cells->len; i++)
        rule_stack(&import->slots[g_array_index(cells, uint32_t, i)], slots);
}

void tiled_stack_shapes(TiledImport *import, const TiledTile *tile, Affine space)
{
    static const Rule wall = {.slots.at[SLOT_LAYER] = 1 + LAYER_OBSTACLE};
    if (import->settings->no_conventions)
        return;
    for (size_t i = 0; i < tile->shape_count && import->cover.work <= COVER_MAX_WORK; i++) {
        const TiledObject *shape = &tile->shapes[i];
        Rule rule = {0};
        if (shape->traits.from[TILED_FROM_SELF].count || *shape->traits.class_name) {
            Terms terms;
            terms_gather(import->settings, &shape->traits, &terms);
            rule = tiled_rule_of(import, &terms, ROLE_NONE);
        }
        import->uses |= 1 << CONVENTION_SHAPES;
        cover_shape(&import->cover, shape, affine_after(space, cover_object_space(shape)));
        tiled_stack_covered(import, rule_combine(&wall, &rule));
    }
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

static void stack_layer_shapes(TiledImport *import, const TiledLayer *layer,
                               const PlacedTile *tiles)
{
    const TiledMap *map = import->source;
    Affine to_cells = cover_layer_space(map, layer);
    for (int i = 0; i < map->width * map->height && !import->diags->errors; i++) {
        uint32_t number = layer->cells[i] & TILED_ID_MASK;
        const TiledTileRef *ref =
            number ? &g_array_index(map->placed, TiledTileRef, number - 1) : NULL;
        if (ref && ref->tile->shape_count && !tiles[number - 1].rule.slots.at[SLOT_LAYER])
            tiled_stack_shapes(import, ref->tile,
                               affine_after(to_cells, square_space(map, ref, layer->cells[i], i)));
    }
}

static void stack_layer(TiledImport *import, size_t index, PlacedTile *tiles)
{
    const TiledMap *map = import->source;
    const TiledLayer *layer = tiled_layer(map, index);
    Terms terms;
    Rule rule;
    if (!layer->cells || !tiled_layer_rule(import, layer, &terms, &rule))
        return;

    /* A cell takes the square that lies on its centre. */
    int shift_x = (int)ceil(layer->offset.x / map->tile_width - 0.5);
    int shift_y = (int)ceil(layer->offset.y / map->tile_height - 0.5);
    bool has_shapes = false;
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            uint32_t number = layer->cells[y * map->width + x] & TILED_ID_MASK;
            if (!number)
                continue;
            PlacedTile *tile = &tiles[number - 1];
            if (tile->layer != index + 1) {
                const TiledTileRef *ref = &g_array_index(map->placed, TiledTileRef, number - 1);
                if (!tile->layer)
                    tile->rule = tile_rule(import, ref);
                tile->slots = rule_combine(&rule, &tile->rule);
                tile->layer = index + 1;
                has_shapes |= ref->tile->shape_count > 0;
            }
            if (world_cell(import->map, x + shift_x, y + shift_y))
                rule_stack(&import->slots[(y + shift_y) * map->width + x + shift_x], tile->slots);
        }
    }
    if (has_shapes)
        stack_layer_shapes(import, layer, tiles);
}

static void make_cells(const TiledImport *import)
{
    WorldMap *map = import->map;
    const RuleSlots *slots = import->slots;
    for (int i = 0; i < map->width * map->height; i++) {
        bool repeats = i > 0 && memcmp(&slots[i], &slots[i - 1], sizeof *slots) == 0;
        map->cells[i] = repeats ? map->cells[i - 1] : rule_to_cell(&slots[i]);
    }
    for (guint i = 0; i < map->objects->len; i++) {
        const WorldObject *object = world_object(map, i);
        WorldCell *cell = world_cell(map, object->x, object->y);
        if ((object->kind == MP_OBJECT_EXIT || object->kind == MP_OBJECT_WARP) && cell->layer)
            cell->layer |= MP_LAYER_TRANSITION;
    }
}

void tiled_import_cells(TiledImport *import)
{
    const TiledMap *source = import->source;
    TilesetIds first = tileset_ids(import, source->first_tileset);
    import->map->grass_tile = first.grass;
    import->map->tileset_size = first.size;

    g_autofree RuleSlots *slots = g_new0(RuleSlots, (size_t)source->width * source->height);
    g_autofree PlacedTile *tiles = g_new0(PlacedTile, source->placed->len + 1);
    import->slots = slots;
    for (guint i = 0; i < source->layers->len; i++)
        stack_layer(import, i, tiles);
    tiled_import_objects(import);
    make_cells(import);
    import->slots = NULL;
}
