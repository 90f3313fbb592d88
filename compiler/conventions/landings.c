/* Aims each door once all maps are read: finds the map that it names, and the cell there.
 *
 * A door "TOP_WORLD" with "land: back" leads to topworld.tmx, and lands on the door there that
 * leads back here. */
#include <math.h>
#include <string.h>

#include "file.h"
#include "map_reader.h"
#include "text.h"

typedef struct Aimer {
    const Conventions *conventions;
    GHashTable *by_name;    /* WorldMap, by its interned name. */
    GHashTable *by_path;    /* By its file without the extension. */
    GHashTable *by_folded;  /* By its name in any letter case. */
    GHashTable *by_letters; /* By the letters and digits of that. */
} Aimer;

/* One door, and the map that it leads to. */
typedef struct Passage {
    const MapNotes *from, *to;
    const MapDoor *door;
    const char *name; /* Of the object to land on, or NULL. */
} Passage;

static char *path_key(const char *folder, const char *reference)
{
    g_autofree char *slashed = g_strdelimit(g_strdup(reference), "\\", '/');
    g_autofree char *inner = g_path_get_dirname(slashed);
    g_autofree char *joined = g_strjoin("/", folder, inner, tiled_map_name(slashed), NULL);
    g_autofree char *whole = file_absolute(joined);
    return text_fold(whole);
}

static WorldMap *look_up(GHashTable *maps, char *key)
{
    WorldMap *map = g_hash_table_lookup(maps, key);
    g_free(key);
    return map;
}

/* Where maps share a stem, their names hold folders too, and the path decides. */
static const WorldMap *find_by_path(const Aimer *aimer, const WorldMap *from, const char *path)
{
    const WorldMap *map = NULL;
    g_autofree char *folder = file_absolute(file_folder(from->loc.file));
    for (char *slash; !map && (slash = strrchr(folder, '/')); *slash = '\0')
        map = look_up(aimer->by_path, path_key(folder, path));
    return map;
}

static const WorldMap *find_map(const Aimer *aimer, const WorldMap *from, const MapDoor *door,
                                const char *name)
{
    const WorldMap *map = NULL;
    if (g_hash_table_size(aimer->by_path) > 0)
        map = find_by_path(aimer, from, door->path ? door->path : name);
    if (!map && door->path)
        map = g_hash_table_lookup(aimer->by_name, door->path);
    if (!map)
        map = g_hash_table_lookup(aimer->by_name, name);
    if (!map) /* A game made on Windows may name its maps' files in any letter case. */
        map = look_up(aimer->by_folded, text_fold(name));
    if (!map && door->is_loose)
        map = look_up(aimer->by_letters, tiled_loose_name(name));
    return map;
}

static void name_targets(const Aimer *aimer, const MapNotes *notes)
{
    for (guint i = 0; i < notes->doors->len; i++) {
        const MapDoor *door = notes_door(notes, i);
        const char *name =
            door->end > door->first ? world_object(notes->map, door->first)->to_map : NULL;
        const WorldMap *target = name ? find_map(aimer, notes->map, door, name) : NULL;
        for (guint j = door->first; name && j < door->end; j++) {
            WorldObject *object = world_object(notes->map, j);
            object->to_map = target ? target->name : name;
            if (!target && door->may_lead_outside)
                object->flags |= MP_OBJECT_OUTSIDE;
        }
    }
}

/* A map's name may be spelt as loosely where it is matched as where a door names it. */
static bool is_wanted_text(const Passage *trip, const char *text, const char *wanted)
{
    if (!text || wanted != file_stem(trip->from->map->loc.file))
        return text && text_same(text, wanted);
    g_autofree char *letters = tiled_loose_name(tiled_map_name(text));
    g_autofree char *own = tiled_loose_name(tiled_map_name(wanted));
    return strcmp(letters, own) == 0;
}

static bool leads_back(const Passage *trip, const MapPlace *place)
{
    if (place->door < 0 || notes_door(trip->to, place->door) == trip->door)
        return false;
    const WorldObject *door = world_object(trip->to->map, notes_door(trip->to, place->door)->first);
    return door->to_map == trip->from->map->name;
}

static bool suits(const Passage *trip, const MapPlace *place, Landing landing)
{
    const GArray *wanted = trip->door->to_object;
    if ((trip->name && place->name != trip->name) ||
        (landing == LAND_BACK && !leads_back(trip, place)) ||
        (landing == LAND_START && place->is != CLASS_START && place->is != CLASS_ENTRY) ||
        (trip->from == trip->to && wanted && place->door >= 0 &&
         notes_door(trip->to, place->door) == trip->door))
        return false;
    for (guint i = 0; wanted && i < wanted->len; i++) {
        const TextPair *pair = &g_array_index(wanted, TextPair, i);
        if (!is_wanted_text(trip, place_property(place, pair->key), pair->text))
            return false;
    }
    return true;
}

static int64_t distance(WorldBox a, WorldBox b)
{
    int64_t dx = 2 * (a.x - b.x) + a.width - b.width, dy = 2 * (a.y - b.y) + a.height - b.height;
    return dx * dx + dy * dy;
}

/* Of several with one name, a door or an entry is meant before a sign, and that before a layer. */
static int fitness(const MapPlace *place)
{
    if (place->is == CLASS_WARP || place->is == CLASS_ENTRY || place->is == CLASS_START)
        return 2;
    return place->is_layer ? 0 : 1;
}

/* The fittest place that suits; and of those the first, or the nearest to `near`. */
static MapPlace *find_place(const Passage *trip, Landing landing, const WorldBox *near)
{
    MapPlace *best = NULL;
    for (guint i = 0; i < trip->to->places->len; i++) {
        MapPlace *place = notes_place(trip->to, i);
        if (!suits(trip, place, landing))
            continue;
        place->understood = place->understood || trip->name || trip->door->to_object;
        bool nearer = best && near && distance(place->box, *near) < distance(best->box, *near);
        if (!best || fitness(place) > fitness(best) || (fitness(place) == fitness(best) && nearer))
            best = place;
    }
    return best;
}

static bool is_floor(const WorldMap *map, int x, int y)
{
    return world_cell(map, x, y) && world_cell(map, x, y)->layer != LAYER_OBSTACLE;
}

/* Its first cell that can be stood on, if it has one. */
static bool find_floor(const WorldMap *map, WorldBox box, WorldPoint *cell)
{
    for (int i = 0; !is_floor(map, cell->x, cell->y) && i < box.width * box.height; i++)
        if (is_floor(map, box.x + i % box.width, box.y + i / box.width))
            *cell = (WorldPoint){box.x + i % box.width, box.y + i / box.width};
    return is_floor(map, cell->x, cell->y);
}

/* A cell where the player arrives in any case, so that the guess adds no faults of its own. */
static WorldPoint any_cell(const MapNotes *notes)
{
    const WorldMap *map = notes->map;
    for (guint i = 0; i < map->objects->len; i++) {
        const WorldObject *object = world_object(map, i);
        bool arrives = object->kind == MP_OBJECT_START || object->kind == MP_OBJECT_ARRIVAL ||
                       object->kind == MP_OBJECT_WARP || object->kind == MP_OBJECT_EXIT;
        if (arrives && is_floor(map, object->x, object->y))
            return (WorldPoint){object->x, object->y};
    }
    WorldPoint cell = {map->width / 2, map->height / 2};
    if (!find_floor(map, (WorldBox){0, cell.y, map->width, map->height - cell.y}, &cell))
        find_floor(map, (WorldBox){0, 0, map->width, map->height}, &cell);
    return cell;
}

static void land_on(const Passage *trip, guint index, WorldPoint cell)
{
    WorldObject *object = world_object(trip->from->map, index);
    object->to_name = NULL;
    object->to_x = trip->to->map->origin_x + cell.x;
    object->to_y = trip->to->map->origin_y + cell.y;
}

static void land_in_box(const Passage *trip, WorldBox box, WorldPoint cell, bool keeps_offset)
{
    const MapDoor *door = trip->door;
    find_floor(trip->to->map, box, &cell);
    for (guint i = door->first; i < door->end; i++) {
        const WorldObject *object = world_object(trip->from->map, i);
        WorldPoint kept = {box.x + MIN(object->x - door->box.x, box.width - 1),
                           box.y + MIN(object->y - door->box.y, box.height - 1)};
        land_on(trip, i, keeps_offset ? kept : cell);
    }
}

/* The player walks in by the opposite edge. */
static void land_across_edge(const Passage *trip)
{
    const WorldMap *map = trip->to->map;
    MpDir edge = trip->door->edge;
    bool across = edge == MP_UP || edge == MP_DOWN;
    land_in_box(trip,
                (WorldBox){edge == MP_LEFT ? map->width - 1 : 0,
                           edge == MP_UP ? map->height - 1 : 0, across ? map->width : 1,
                           across ? 1 : map->height},
                (WorldPoint){-1, -1}, true);
}

static MapPlace *choose_place(const Passage *trip)
{
    const MapDoor *door = trip->door;
    bool is_named = trip->name || door->to_object;
    if (door->landing == LAND_ANYWHERE)
        return NULL;
    if (is_named && door->landing == LAND_UNSAID)
        return find_place(trip, LAND_UNSAID, NULL);
    MapPlace *back = find_place(trip, LAND_BACK, &door->box);
    if (door->landing == LAND_BACK || (door->landing == LAND_UNSAID && back))
        return back;
    return find_place(trip, LAND_START, back ? &back->box : &door->box);
}

/* Leaves the door aimed at a name that nothing has, for the check of warps to report. */
static void aim_at_nothing(const Passage *trip)
{
    const GArray *wanted = trip->door->to_object;
    g_autoptr(GString) name = g_string_new(trip->name);
    for (guint i = 0; wanted && i < wanted->len; i++)
        g_string_append_printf(name, "%s%s: %s", name->len ? ", " : "",
                               g_array_index(wanted, TextPair, i).key,
                               g_array_index(wanted, TextPair, i).text);
    for (guint i = trip->door->first; i < trip->door->end; i++)
        world_object(trip->from->map, i)->to_name = g_intern_string(name->str);
}

static void convert_pixels(const Passage *trip)
{
    for (guint i = trip->door->first; i < trip->door->end; i++) {
        WorldObject *object = world_object(trip->from->map, i);
        object->to_x = (int)floor((double)object->to_x / trip->to->map->tile_width);
        object->to_y = (int)floor((double)object->to_y / trip->to->map->tile_height);
    }
}

static void land(const Passage *trip)
{
    const MapDoor *door = trip->door;
    bool is_named = trip->name || door->to_object;
    if (!is_named && door->landing == LAND_UNSAID && (door->has_cell || door->edge != MP_NO_DIR)) {
        if (!door->has_cell)
            land_across_edge(trip);
        else if (door->in_pixels)
            convert_pixels(trip);
        return;
    }
    const MapPlace *place = choose_place(trip);
    /* The linker finds a plain name itself, and keeps it in the pack. */
    if (trip->name && !door->from_rule && !door->keeps_offset && !door->to_object &&
        door->landing == LAND_UNSAID)
        return;
    if (place) {
        land_in_box(trip, place->box, place->cell, door->keeps_offset);
    } else if (is_named && door->landing != LAND_ANYWHERE) {
        aim_at_nothing(trip);
    } else {
        WorldPoint cell = any_cell(trip->to);
        land_in_box(trip, (WorldBox){cell.x, cell.y, 1, 1}, cell, false);
    }
}

static void land_doors(const Aimer *aimer, const MapNotes *notes)
{
    for (guint i = 0; i < notes->doors->len; i++) {
        const MapDoor *door = notes_door(notes, i);
        if (door->end == door->first)
            continue;
        const WorldObject *object = world_object(notes->map, door->first);
        WorldMap *target = object->kind == MP_OBJECT_LINK
                               ? notes->map
                               : g_hash_table_lookup(aimer->by_name, object->to_map);
        const MapNotes *to = g_hash_table_lookup(aimer->conventions->notes, target);
        /* A map from another kind of source, such as a diagram, has no places but its cells. */
        g_autoptr(GArray) none = to ? NULL : g_array_new(FALSE, FALSE, sizeof(MapPlace));
        MapNotes other = {.map = target, .places = none};
        if (target && (to || !door->in_pixels))
            land(&(Passage){notes, to ? to : &other, door, object->to_name});
    }
}

static GHashTable *new_index(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

void aim_doors(const Conventions *conventions, const World *world)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(NULL, NULL), by_path = new_index();
    g_autoptr(GHashTable) by_folded = new_index(), by_letters = new_index();
    bool has_shared_stems = false;
    for (guint i = 0; i < world->maps->len; i++)
        has_shared_stems = has_shared_stems || strchr(world_map(world, i)->name, '/');
    Aimer aimer = {conventions, by_name, by_path, by_folded, by_letters};
    for (guint i = 0; i < world->maps->len; i++) {
        WorldMap *map = world_map(world, i);
        g_hash_table_insert(by_name, (void *)map->name, map);
        g_hash_table_insert(by_folded, text_fold(map->name), map);
        g_hash_table_insert(by_letters, tiled_loose_name(map->name), map);
        if (has_shared_stems)
            g_hash_table_insert(
                by_path, path_key(file_folder(map->loc.file), file_stem(map->loc.file)), map);
    }
    void (*const passes[])(const Aimer *, const MapNotes *) = {name_targets, land_doors};
    for (size_t pass = 0; pass < G_N_ELEMENTS(passes); pass++) {
        for (guint i = 0; i < world->maps->len; i++) {
            const MapNotes *notes = g_hash_table_lookup(conventions->notes, world_map(world, i));
            if (notes)
                passes[pass](&aimer, notes);
        }
    }
}
