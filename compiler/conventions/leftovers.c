/* Says what was not read: objects and properties that no rule places, and values that are not
 * ours. If no door was read either, nothing can be proved, and the game is not understood. */
#include <string.h>

#include "map_reader.h"
#include "text.h"

enum {
    MOST_LISTED = 6
};

static void note_properties(MapReader *reader, const TiledTraits *traits)
{
    const TiledProperties *own = &traits->from[TILED_FROM_SELF];
    for (size_t i = 0; i < own->count; i++) {
        if (rule_table_knows(reader->table, own->items[i].name))
            continue;
        Unread unread = {.name = g_intern_string(own->items[i].name), .loc = own->items[i].loc};
        g_array_append_val(reader->notes->unread, unread);
    }
}

void note_unread_properties(MapReader *reader)
{
    const TiledMap *map = reader->import->source;
    note_properties(reader, &map->traits);
    for (guint i = 0; i < map->placed->len; i++)
        note_properties(reader, &g_array_index(map->placed, TiledTileRef, i).tile->traits);
    for (guint i = 0; i < map->layers->len; i++) {
        const TiledLayer *layer = tiled_layer(map, i);
        note_properties(reader, &layer->traits);
    }
    /* A warp of the game's own kind may name its target in its own way. */
    for (guint i = 0; i < reader->placed->len; i++) {
        const PlacedObject *placed = reader->placed->pdata[i];
        const MapPlace *place =
            placed->place < 0 ? NULL : notes_place(reader->notes, placed->place);
        if (place && place->is == CLASS_WARP && place->door >= 0 &&
            !world_object(reader->map, notes_door(reader->notes, place->door)->first)->to_map)
            note_properties(reader, &placed->object->traits);
    }
}

static void count(GArray *list, GHashTable *positions, Leftover leftover)
{
    char *key = g_strconcat(leftover.key, ":", leftover.text, NULL);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(positions, key));
    if (!number)
        number = g_array_append_val(list, leftover)->len;
    g_hash_table_insert(positions, key, GUINT_TO_POINTER(number));
    g_array_index(list, Leftover, number - 1).count++;
}

static int commonest_first(const void *a, const void *b)
{
    const Leftover *left = a, *right = b;
    if (left->is_object != right->is_object)
        return left->is_object ? -1 : 1;
    if (left->count == right->count)
        return 0;
    return left->count > right->count ? -1 : 1;
}

static const MapNotes *notes_of(const Conventions *conventions, const World *world, guint index)
{
    return g_hash_table_lookup(conventions->notes, world_map(world, index));
}

GArray *conventions_leftovers(const Conventions *conventions, const World *world)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(Leftover));
    g_autoptr(GHashTable) positions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < world->maps->len; i++) {
        const MapNotes *notes = notes_of(conventions, world, i);
        for (guint j = 0; notes && j < notes->places->len; j++) {
            const MapPlace *place = notes_place(notes, j);
            if (place->understood)
                continue;
            count(list, positions,
                  *place->class_name ? (Leftover){"class", place->class_name, 0, true}
                  : *place->name     ? (Leftover){"name", place->name, 0, true}
                                     : (Leftover){"object_layer", place->layer_name, 0, true});
        }
        for (guint j = 0; notes && j < notes->unread->len; j++) {
            const Unread *unread = &g_array_index(notes->unread, Unread, j);
            if (!unread->text)
                count(list, positions, (Leftover){"has", unread->name, 0, false});
        }
    }
    g_array_sort(list, commonest_first);
    return list;
}

static void append_leftover(GString *out, const Leftover *leftover)
{
    const char *phrase = !leftover->is_object                  ? "with the property"
                         : strcmp(leftover->key, "class") == 0 ? "of class"
                         : strcmp(leftover->key, "name") == 0  ? "named"
                                                               : "on the layer";
    g_string_append_printf(out, "%s%zu %s '%s'", out->len ? ", " : "", leftover->count, phrase,
                           leftover->text);
}

/* The commonest objects, and if `with_properties`, the commonest properties. */
static char *list_commonest(const GArray *leftovers, bool with_properties)
{
    GString *out = g_string_new(NULL);
    guint objects = 0, properties = 0;
    for (guint i = 0; i < leftovers->len; i++) {
        const Leftover *leftover = &g_array_index(leftovers, Leftover, i);
        if (leftover->is_object ? objects++ < MOST_LISTED
                                : with_properties && properties++ < MOST_LISTED)
            append_leftover(out, leftover);
    }
    return g_string_free(out, FALSE);
}

static bool has_other_way_off(const WorldMap *map)
{
    for (guint i = 0; i < map->objects->len; i++)
        if (world_object(map, i)->kind == MP_OBJECT_EXIT)
            return true;
    for (int i = 0; i < map->width * map->height; i++)
        if (map->cells[i].layer & MP_LAYER_TRANSITION)
            return true;
    return map->connections->len > 0;
}

static bool reads_no_door(const World *world)
{
    bool has_warps = false, has_other_ways = false;
    for (guint i = 0; i < world->maps->len; i++) {
        const WorldMap *map = world_map(world, i);
        for (guint j = 0; j < map->objects->len; j++) {
            if (world_object(map, j)->to_map)
                return false;
            has_warps = has_warps || world_object(map, j)->kind == MP_OBJECT_WARP;
        }
        has_other_ways = has_other_ways || has_other_way_off(map);
    }
    /* Where no warp at all names a map, the game names them in a way of its own. */
    return world->maps->len > 1 && (has_warps || !has_other_ways);
}

/* One finding says that their targets were not read, in place of one for each. */
static void make_warps_exits(const World *world)
{
    for (guint i = 0; i < world->maps->len; i++)
        for (guint j = 0; j < world_map(world, i)->objects->len; j++)
            if (world_object(world_map(world, i), j)->kind == MP_OBJECT_WARP)
                world_object(world_map(world, i), j)->kind = MP_OBJECT_EXIT;
}

static void report_unread_value(const Unread *unread, Diags *diags)
{
    const PropertySpec *spec = &property_specs[unread->id];
    /* Which way somebody looks changes no verdict. */
    if (unread->id == PROPERTY_FACING)
        diag_warning(diags, unread->loc, "unread-value", "'%s' is '%s', which is no direction",
                     unread->name, unread->text);
    else
        diag_skipped(diags, unread->loc, "unread-value", SKIPPED_OBJECT,
                     "'%s' is '%s', which mapc cannot read as its own '%s'", unread->name,
                     unread->text, spec->name);
    diag_help(diags,
              "translate it with 'words' in a rule; or if your game means something else by it, "
              "put 'properties: {%s: ignore}' in mapc.yaml. 'mapc init' tries both",
              unread->name);
}

static void report_unread_values(const MapNotes *notes, Diags *diags)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < notes->unread->len; i++) {
        const Unread *unread = &g_array_index(notes->unread, Unread, i);
        if (unread->text && g_hash_table_add(seen, (void *)unread->text))
            report_unread_value(unread, diags);
    }
}

void report_leftovers(const Conventions *conventions, World *world, Diags *diags)
{
    g_autoptr(GArray) leftovers = conventions_leftovers(conventions, world);
    size_t objects = 0;
    for (guint i = 0; i < leftovers->len; i++)
        if (g_array_index(leftovers, Leftover, i).is_object)
            objects += g_array_index(leftovers, Leftover, i).count;
    for (guint i = 0; i < world->maps->len; i++)
        if (notes_of(conventions, world, i))
            report_unread_values(notes_of(conventions, world, i), diags);

    bool is_lost = leftovers->len > 0 && reads_no_door(world);
    g_autofree char *list = list_commonest(leftovers, is_lost);
    /* The finding below is counted too, and stands for one of them. */
    world->unplaced_objects += is_lost ? MAX(objects, 1) - 1 : objects;
    if (is_lost) {
        diag_skipped(diags, (Loc){0}, "not-understood", SKIPPED_OBJECT,
                     "no door was read on any of the %u maps, and these mean nothing to mapc: %s",
                     world->maps->len, list);
        diag_help(diags, "'mapc init' works out rules for your game's doors, walls and NPCs");
        make_warps_exits(world);
    } else if (objects > 0) {
        diag_note(diags, (Loc){0}, "unplaced-objects", "%zu object%s left out: %s", objects,
                  objects == 1 ? " means nothing to mapc, and is"
                               : "s mean nothing to mapc, and are",
                  list);
    }
}
