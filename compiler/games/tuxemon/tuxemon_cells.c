/* Tuxemon's cells. Unlike ours, each of its rules replaces a cell's earlier rule whole. */
#include <math.h>
#include <string.h>

#include "text.h"
#include "tuxemon.h"

/* What a tile or object does to a cell. */
typedef struct Effect {
    bool known, is_rule;
    WorldCell cell;
    uint8_t surface; /* The ability that a cell without a rule then needs, or 0. */
} Effect;

static unsigned read_sides(const TiledProperty *property, Diags *diags)
{
    if (!property)
        return 0;
    unsigned sides = 0;
    g_auto(GStrv) words = g_strsplit(property->value, ",", -1);
    for (char **word = words; *word; word++) {
        int side = text_lookup(*word, world_dir_names);
        if (side >= 0) {
            sides |= 1U << side;
        } else if (*g_strstrip(*word)) {
            diag_error(diags, property->loc, "bad-property",
                       "'%s' lists '%s', which is no direction", property->name, *word);
            diag_suggest(diags, *word, world_dir_names);
        }
    }
    return sides;
}

static WorldCell directed_cell(unsigned enter, unsigned leave, unsigned endure)
{
    WorldCell cell = {.layer = LAYER_FLOOR_1, .walls = leave ? MP_MASK_MOVES & ~leave : 0};
    if (!enter && leave)
        enter = MP_MASK_MOVES & ~leave;
    for (int side = MP_UP; side <= MP_RIGHT; side++) {
        if (!(enter >> side & 1))
            cell.walls |= world_wall_in(mp_opposite(side));
        if (endure == 1U << side) {
            cell.flags = MP_CELL_PUSH;
            cell.dir = side;
        }
    }
    if (endure && !cell.flags) { /* The player's own way wins over `exit_from` here. */
        cell.flags = MP_CELL_ICE;
        cell.walls &= ~MP_MASK_MOVES;
    }
    return cell;
}

/* False if the traits hold none of the game's four properties. */
static bool read_rule(const TiledImport *import, const TiledTraits *traits, WorldCell *cell)
{
    const TiledProperty *enter_from = tiled_property(traits, "enter_from");
    const TiledProperty *exit_from = tiled_property(traits, "exit_from");
    const TiledProperty *endure = tiled_property(traits, "endure");
    const TiledProperty *key = tiled_property(traits, "key");
    unsigned enter = read_sides(enter_from, import->diags);
    unsigned leave = read_sides(exit_from, import->diags);
    unsigned carry = read_sides(endure, import->diags);

    if (key && strcmp(key->value, "slide") == 0)
        *cell = (WorldCell){.layer = LAYER_FLOOR_1, .flags = MP_CELL_ICE};
    else if (enter || leave || carry)
        *cell = directed_cell(enter, leave, carry);
    else if (key && *key->value)
        *cell = (WorldCell){.needs = tiled_ability(import, key->value, key->loc)};
    else
        *cell = (WorldCell){0};
    if (cell->needs)
        cell->layer = LAYER_FLOOR_1;
    return enter_from || exit_from || endure || key;
}

static bool is_collision(const TiledObject *object)
{
    return g_ascii_strncasecmp(object->traits.class_name, "collision", strlen("collision")) == 0;
}

static Effect tile_effect(const TiledImport *import, const TiledTile *tile)
{
    static const char *const surfaces[][2] = {
        {"walkable", "walk"}, {"climbable", "climb"}, {"surfable", "surf"}};
    Effect effect = {.known = true};
    effect.is_rule = read_rule(import, &tile->traits, &effect.cell);
    for (size_t i = 0; i < tile->shape_count; i++) {
        if (is_collision(&tile->shapes[i])) {
            read_rule(import, &tile->shapes[i].traits, &effect.cell);
            effect.is_rule = true;
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(surfaces); i++) {
        const TiledProperty *found = tiled_property(&tile->traits, surfaces[i][0]);
        if (found)
            effect.surface = tiled_ability(import, surfaces[i][1], found->loc);
    }
    return effect;
}

static void apply_tiles(const TiledImport *import)
{
    const TiledMap *source = import->source;
    WorldCell *cells = import->map->cells;
    int count = source->width * source->height;
    g_autofree Effect *effects = g_new0(Effect, source->placed->len + 1);
    g_autofree bool *ruled = g_new0(bool, count);
    for (int i = 0; i < count; i++)
        cells[i].layer = LAYER_FLOOR_1;

    for (guint index = 0; index < source->layers->len; index++) {
        const TiledLayer *layer = tiled_layer(source, index);
        for (int i = 0; layer->visible && layer->cells && i < count; i++) {
            uint32_t number = layer->cells[i] & TILED_ID_MASK;
            Effect *effect = &effects[number];
            if (number && !effect->known)
                *effect = tile_effect(import,
                                      g_array_index(source->placed, TiledTileRef, number - 1).tile);
            if (effect->is_rule) {
                cells[i] = effect->cell;
                ruled[i] = true;
            } else if (effect->surface && !ruled[i]) {
                cells[i].needs = effect->surface;
                cells[i].flags = effect->surface == MP_SURF ? MP_CELL_WATER : 0;
            }
        }
    }
}

TiledPoint tuxemon_object_size(const TiledObject *object)
{
    if (object->point_count == 0)
        return (TiledPoint){object->width, object->height};
    TiledPoint least = object->points[0], most = least;
    for (size_t i = 1; i < object->point_count; i++) {
        TiledPoint at = object->points[i];
        least = (TiledPoint){MIN(least.x, at.x), MIN(least.y, at.y)};
        most = (TiledPoint){MAX(most.x, at.x), MAX(most.y, at.y)};
    }
    return (TiledPoint){most.x - least.x, most.y - least.y};
}

typedef struct Corner {
    int x, y;
} Corner;

/* The nearest crossing of grid lines, halves going to the even one as in Python. Those far off the
 * map come to just outside it. */
static Corner snap(const TiledMap *map, double x, double y)
{
    x = nearbyint(x / map->tile_width) - map->origin_x;
    y = nearbyint(y / map->tile_height) - map->origin_y;
    return (Corner){(int)CLAMP(x, -1, map->width + 1), (int)CLAMP(y, -1, map->height + 1)};
}

static void apply_area(TiledImport *import, const TiledObject *object)
{
    WorldMap *map = import->map;
    TiledPoint size = tuxemon_object_size(object);
    Corner from = snap(import->source, object->x, object->y);
    Corner to = snap(import->source, object->x + size.x, object->y + size.y);
    WorldCell cell;
    read_rule(import, &object->traits, &cell);
    if (!cover_spend(&import->cover, abs((to.x - from.x) * (to.y - from.y)), object->loc))
        return;
    for (int y = MAX(from.y, 0); y < MIN(to.y, map->height); y++)
        for (int x = MAX(from.x, 0); x < MIN(to.x, map->width); x++)
            *world_cell(map, x, y) = cell;
}

/* Walls off cell x,y from the one above it, or from the one to its left. */
static void add_wall(WorldMap *map, int x, int y, MpDir side)
{
    WorldCell *near = world_cell(map, x, y);
    WorldCell *far = world_cell(map, x - (side == MP_LEFT), y - (side == MP_UP));
    if (!near || !far)
        return;
    near->walls |= world_wall_out(side) | world_wall_in(mp_opposite(side));
    far->walls |= world_wall_out(mp_opposite(side)) | world_wall_in(side);
}

static void apply_line(TiledImport *import, const TiledObject *line)
{
    for (size_t i = 1; i < line->point_count; i++) {
        const TiledPoint *points = &line->points[i - 1];
        Corner a = snap(import->source, line->x + points[0].x, line->y + points[0].y);
        Corner b = snap(import->source, line->x + points[1].x, line->y + points[1].y);
        if (a.x != b.x && a.y != b.y) {
            diag_error(import->diags, line->loc, "slanted-line",
                       "this collision line is slanted, which Tuxemon does not allow");
            diag_help(import->diags, "draw it along the grid");
            return;
        }
        if (!cover_spend(&import->cover, abs(b.x - a.x) + abs(b.y - a.y), line->loc))
            return;
        for (int x = MIN(a.x, b.x); x < MAX(a.x, b.x); x++)
            add_wall(import->map, x, a.y, MP_UP);
        for (int y = MIN(a.y, b.y); y < MAX(a.y, b.y); y++)
            add_wall(import->map, a.x, y, MP_LEFT);
    }
}

static void apply_objects(TiledImport *import, bool lines)
{
    for (guint i = 0; i < import->source->layers->len; i++) {
        const TiledLayer *layer = tiled_layer(import->source, i);
        for (size_t j = 0; j < layer->object_count; j++) {
            const TiledObject *object = &layer->objects[j];
            if (is_collision(object) && (object->shape == TILED_POLYLINE) == lines)
                (lines ? apply_line : apply_area)(import, object);
        }
    }
}

void tuxemon_import_cells(TiledImport *import)
{
    apply_tiles(import);
    apply_objects(import, false);
    apply_objects(import, true); /* Last, as no rule replaces a line. */
}
