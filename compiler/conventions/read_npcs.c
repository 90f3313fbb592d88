/* NPCs: how each walks, the leash or patrol that it keeps to, and where those of a spawn area
 * start. */
#include <math.h>
#include <string.h>

#include "map_reader.h"
#include "text.h"

enum {
    MOST_IN_ONE_AREA = 1000
};

static WorldTile *make_sprite(const TiledMap *map, const TiledObject *object)
{
    WorldTile tile = tiled_art_tile(map, object->tile.tileset, object->tile.id);
    if (!tile.image.path)
        return NULL;
    tile.draw_width = (int)CLAMP(object->width, 1, TILED_MAX_TILE_SIDE);
    tile.draw_height = (int)CLAMP(object->height, 1, TILED_MAX_TILE_SIDE);
    tile.offset_x = tile.offset_y = 0;
    tile.mirrored = object->flips & TILED_FLIP_X;
    return g_memdup2(&tile, sizeof tile);
}

static WorldBox box_overlap(WorldBox a, WorldBox b)
{
    int left = MAX(a.x, b.x), right = MIN(a.x + a.width, b.x + b.width);
    int top = MAX(a.y, b.y), bottom = MIN(a.y + a.height, b.y + b.height);
    return right > left && bottom > top ? (WorldBox){left, top, right - left, bottom - top} : b;
}

static void add_leash(WorldObject *npc, WorldBox box)
{
    npc->leash = npc->leash.width ? box_overlap(npc->leash, box) : box;
}

static void add_waypoint(const WorldMap *map, WorldObject *npc, double x, double y)
{
    WorldPoint point = {(int)CLAMP(floor(x), 0, map->width - 1),
                        (int)CLAMP(floor(y), 0, map->height - 1)};
    if (!npc->patrol)
        npc->patrol = g_array_new(FALSE, FALSE, sizeof(WorldPoint));
    g_array_append_val(npc->patrol, point);
}

/* A polygon is walked round, and a line there and back. */
static void follow_outline(MapReader *reader, WorldObject *npc, const PlacedObject *path)
{
    const TiledObject *object = path->object;
    size_t count = cover_point_count(object);
    if (!cover_spend(&reader->import->cover, (double)count, object->loc))
        return;
    for (size_t i = 0; i < count; i++) {
        TiledPoint point = cover_point(object, path->space, i);
        add_waypoint(reader->map, npc, point.x, point.y);
    }
    npc->patrol_loops = object->shape != TILED_POLYLINE;
}

/* Reads cells such as "3,4 8,4". False if the text is something else. */
static bool follow_list(MapReader *reader, WorldObject *npc, const char *text, bool in_pixels)
{
    const WorldMap *map = reader->map;
    g_auto(GStrv) words = g_strsplit_set(text, " ,;:|()[]\n", -1);
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(double));
    for (char **word = words; *word; word++) {
        double number;
        if (**word && !tiled_parse_number(*word, &number))
            return false;
        if (**word)
            g_array_append_val(numbers, number);
    }
    if (numbers->len == 0 || numbers->len % 2 != 0)
        return false;
    for (guint i = 0; i < numbers->len; i += 2) {
        const double *point = &g_array_index(numbers, double, i);
        add_waypoint(map, npc, point[0] / (in_pixels ? map->tile_width : 1) - map->origin_x,
                     point[1] / (in_pixels ? map->tile_height : 1) - map->origin_y);
    }
    return true;
}

void lead_npcs(MapReader *reader, const Reference *reference, const PlacedObject *target)
{
    for (guint i = reference->first; i < reference->end; i++) {
        WorldObject *npc = world_object(reader->map, i);
        if (reference->id == PROPERTY_AREA)
            add_leash(npc, notes_place(reader->notes, target->place)->box);
        else
            follow_outline(reader, npc, target);
    }
}

/* So that point2 comes before point10. */
static int compare_names(const void *a, const void *b)
{
    const char *left = (*(const MapPlace *const *)a)->name,
               *right = (*(const MapPlace *const *)b)->name;
    return strlen(left) != strlen(right) ? (int)strlen(left) - (int)strlen(right)
                                         : strcmp(left, right);
}

static bool has_all(const MapPlace *place, const GArray *wanted)
{
    for (guint i = 0; i < wanted->len; i++) {
        const TextPair *pair = &g_array_index(wanted, TextPair, i);
        const char *text = place_property(place, pair->key);
        if (!text || !text_same(text, pair->text))
            return false;
    }
    return true;
}

void follow_waypoints(MapReader *reader, const Reference *reference)
{
    WorldObject *npc = world_object(reader->map, reference->first);
    const GArray *places = reader->notes->places;
    g_autoptr(GPtrArray) points = g_ptr_array_new();
    if (!cover_spend(&reader->import->cover, places->len, npc->loc))
        return;
    for (guint i = 0; i < places->len; i++)
        if (has_all(notes_place(reader->notes, i), reference->wanted))
            g_ptr_array_add(points, notes_place(reader->notes, i));
    g_ptr_array_sort(points, compare_names);
    add_waypoint(reader->map, npc, npc->x, npc->y);
    for (guint i = 0; i < points->len; i++) {
        MapPlace *point = points->pdata[i];
        point->understood = true;
        add_waypoint(reader->map, npc, point->cell.x, point->cell.y);
    }
    npc->patrol_loops = true;
}

/* An object property of 0 refers to nothing. */
static bool refers(const Values *values, PropertyId id)
{
    return values_have(values, id) &&
           !(values->at[id].is_object && strcmp(values->at[id].text, "0") == 0);
}

static bool is_self(const Classed *classed, PropertyId id)
{
    return classed->placed && refers(classed->values, id) &&
           text_same(classed->values->at[id].text, "self");
}

static Movement read_movement(MapReader *reader, const Classed *classed)
{
    const Values *values = classed->values;
    int movement =
        value_choice(reader, values, PROPERTY_MOVEMENT, property_specs[PROPERTY_MOVEMENT].words);
    const Value *path = &values->at[PROPERTY_PATH];
    bool has_line = classed->placed && classed->placed->object->point_count > 0;
    if (movement < 0 && refers(values, PROPERTY_PATH) &&
        (path->is_object || value_is_from_rule(path)))
        return MOVEMENT_PATROL;
    if (movement == MOVEMENT_PATROL && !refers(values, PROPERTY_PATH) && !has_line &&
        !values->to_rule) {
        diag_skipped(reader->diags, classed->loc, "unread-value", SKIPPED_OBJECT,
                     "this npc patrols, but has no 'path'");
        diag_help(reader->diags, "draw a line, and pick it in a property 'path' of type object");
        return MOVEMENT_STAY;
    }
    return movement < 0 ? MOVEMENT_STAY : movement;
}

static void refer(MapReader *reader, const Values *values, PropertyId id, guint index)
{
    Reference reference = {id, values->at[id], index, index + 1,
                           id == PROPERTY_PATH ? values_wanted(values) : NULL};
    g_array_append_val(reader->references, reference);
}

static void read_limits(MapReader *reader, const Classed *classed, Movement movement, guint index)
{
    const Values *values = classed->values;
    WorldObject *npc = world_object(reader->map, index);
    bool in_pixels = value_is_true(reader, values, PROPERTY_PIXELS);
    int range;
    if (movement == MOVEMENT_PATROL) {
        if (!values->to_rule && (!refers(values, PROPERTY_PATH) || is_self(classed, PROPERTY_PATH)))
            follow_outline(reader, npc, classed->placed);
        else if (values->to_rule ||
                 !follow_list(reader, npc, values->at[PROPERTY_PATH].text, in_pixels))
            refer(reader, values, PROPERTY_PATH, index);
        return;
    }
    /* A class gives each of its objects a range of 0, without anyone meaning it. */
    if (value_int(reader, values, PROPERTY_RANGE, 0, &range) &&
        (range > 0 || !values->at[PROPERTY_RANGE].is_default))
        add_leash(npc, world_box_around(npc->x, npc->y,
                                        in_pixels ? range / reader->map->tile_width : range,
                                        in_pixels ? range / reader->map->tile_height : range));
    if (refers(values, PROPERTY_AREA) && !is_self(classed, PROPERTY_AREA))
        refer(reader, values, PROPERTY_AREA, index);
}

static void add_npc(MapReader *reader, const Classed *classed, const WorldObject *model,
                    Movement movement, uint32_t cell)
{
    WorldObject *npc = add_object_on(reader, classed, model, cell);
    if (!npc)
        return;
    const TiledObject *object = classed->placed ? classed->placed->object : NULL;
    if (object && object->tile.tileset && !reader->run->settings->no_art)
        npc->sprite = make_sprite(reader->import->source, object);
    if (model->dirs)
        read_limits(reader, classed, movement, reader->map->objects->len - 1);
}

void add_npcs(MapReader *reader, const Classed *classed, WorldObject *model)
{
    static const unsigned dirs[] = {[MOVEMENT_WANDER] = MP_MASK_MOVES,
                                    [MOVEMENT_LEFT_RIGHT] = 1 << MP_LEFT | 1 << MP_RIGHT,
                                    [MOVEMENT_UP_DOWN] = 1 << MP_UP | 1 << MP_DOWN,
                                    [MOVEMENT_PATROL] = MP_MASK_MOVES};
    Cover *cover = &reader->import->cover;
    Movement movement = read_movement(reader, classed);
    model->dirs = dirs[movement];
    if (value_is_true(reader, classed->values, PROPERTY_REMOVABLE))
        model->flags |= MP_OBJECT_REMOVABLE;
    if (!is_self(classed, PROPERTY_AREA)) {
        for (guint i = 0; i < cover->cells->len; i++)
            add_npc(reader, classed, model, movement, g_array_index(cover->cells, uint32_t, i));
        return;
    }
    int quantity = 1;
    uint32_t home = g_array_index(cover->cells, uint32_t, 0);
    value_int(reader, classed->values, PROPERTY_QUANTITY, 0, &quantity);
    cover_object(reader, classed->placed, CLASS_SIGN);
    model->leash = cover->cells->len ? cover_box(cover) : classed->place->box;
    int room = model->leash.width * model->leash.height;
    model->dirs = room > 1 ? model->dirs : 0;
    Spawn spawn = {reader->map->objects->len, 0};
    for (int i = 0; i < MIN(MIN(quantity, room), MOST_IN_ONE_AREA); i++)
        add_npc(reader, classed, model, movement, home);
    spawn.end = reader->map->objects->len;
    if (spawn.end > spawn.first)
        g_array_append_val(reader->spawns, spawn);
}

static void place_spawn(MapReader *reader, const Spawn *spawn, bool *taken)
{
    WorldMap *map = reader->map;
    const WorldObject *first = world_object(map, spawn->first);
    WorldBox box = first->leash;
    g_autoptr(GArray) free_cells = g_array_new(FALSE, FALSE, sizeof(int));
    if (!cover_spend(&reader->import->cover, (double)box.width * box.height, first->loc))
        return;
    for (int i = 0; i < box.width * box.height; i++) {
        int cell = (box.y + i / box.width) * map->width + box.x + i % box.width;
        uint8_t layer = map->cells[cell].layer;
        if (!taken[cell] && (layer == LAYER_FLOOR_1 || layer == LAYER_FLOOR_2))
            g_array_append_val(free_cells, cell);
    }
    guint count = MIN(spawn->end - spawn->first, free_cells->len);
    for (guint i = 0; i < spawn->end - spawn->first; i++) {
        WorldObject *npc = world_object(map, spawn->first + i);
        if (i >= count) { /* The game has no room for it either. */
            npc->flags |= MP_OBJECT_REMOVABLE;
            continue;
        }
        /* Spread evenly, so that none starts walled in by the others. */
        int cell =
            g_array_index(free_cells, int, (2ULL * i + 1) * free_cells->len / (2ULL * count));
        npc->x = cell % map->width;
        npc->y = cell / map->width;
        taken[cell] = true;
    }
}

void place_spawns(MapReader *reader)
{
    if (reader->spawns->len == 0)
        return;
    g_autofree bool *taken = g_new0(bool, (size_t)reader->map->width * reader->map->height);
    for (guint i = 0; i < reader->spawns->len; i++)
        place_spawn(reader, &g_array_index(reader->spawns, Spawn, i), taken);
}
