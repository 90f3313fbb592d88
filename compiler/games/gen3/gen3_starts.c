/* Where the player is put without a warp: the start of a new game, and the places that Fly and a
 * lost battle lead to. */
#include <string.h>

#include "gen3_tree.h"

/* `at` starts a list: a map, as one item or as its group and number; perhaps a warp's number; and
 * x and y. With neither a warp nor a cell, it means the middle of the map. */
static Gen3Place read_place(Gen3Tree *tree, const char *at, Loc loc)
{
    g_autofree char *list = g_strdup_printf("(%.*s", (int)strcspn(at, ";}"), at);
    g_auto(GStrv) items = cdecl_items(list);
    g_auto(GStrv) id = cdecl_items(items[0]);
    guint count = g_strv_length(items), named_in = g_str_has_prefix(at, "MAP(") ? 1 : 2;
    const Gen3Source *source =
        id[0] && count >= named_in + 2 ? gen3_find_source(tree, id[0]) : NULL;
    if (!source && id[0] && count >= named_in + 2)
        gen3_report_map_id(tree, loc, id[0]);
    if (!source)
        return (Gen3Place){0};
    Gen3Place place = {source->map, gen3_constant(tree, items[count - 2], -1),
                       gen3_constant(tree, items[count - 1], -1)};
    int warp = count > named_in + 2 ? gen3_constant(tree, items[named_in], -1) : -1;
    bool has_warp = warp >= 0 && (guint)warp < source->map->warps->len;
    return has_warp || place.x < 0 || place.y < 0 ? gen3_warp_place(tree, source, warp) : place;
}

GArray *gen3_places_in_c(Gen3Tree *tree, const char *relative)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(Gen3Landmark));
    const char *text = gen3_read_c(tree, relative), *counted = text;
    Loc loc = {gen3_path(tree, relative), 1};
    for (const char *at = text; at && (at = strstr(at, "MAP")); at++) {
        if (!g_str_has_prefix(at, "MAP(") && !g_str_has_prefix(at, "MAP_GROUP("))
            continue;
        for (; counted < at; counted++)
            loc.line += *counted == '\n' ? 1 : 0;
        Gen3Landmark landmark = {read_place(tree, at, loc), loc};
        if (landmark.place.map)
            g_array_append_val(found, landmark);
    }
    return found;
}

static void add_object(const Gen3Tree *tree, MpObjectKind kind, Gen3Landmark landmark)
{
    const Gen3Source *source = g_hash_table_lookup(tree->sources_by_name, landmark.place.map->name);
    world_map_add_object(source->world, kind, landmark.place.x, landmark.place.y, landmark.loc)
        ->name = kind == MP_OBJECT_ARRIVAL ? g_intern_static_string("fly point") : NULL;
}

static void add_objects_in_c(Gen3Tree *tree, const char *relative, MpObjectKind kind)
{
    g_autoptr(GArray) landmarks = gen3_places_in_c(tree, relative);
    for (guint i = 0; i < landmarks->len; i++)
        add_object(tree, kind, g_array_index(landmarks, Gen3Landmark, i));
}

void gen3_import_starts(Gen3Tree *tree)
{
    add_objects_in_c(tree, "src/new_game.c", MP_OBJECT_START);
    const char *path = gen3_optional_file(tree, "src/data/heal_locations.json");
    if (!path) {
        add_objects_in_c(tree, "src/data/heal_locations.h", MP_OBJECT_ARRIVAL);
        return;
    }
    g_autoptr(JsonDoc) doc = json_doc_read(path, (Loc){0}, NULL, tree->diags);
    Gen3Fields entry;
    for (size_t i = 0; doc && gen3_next_item(gen3_root(tree, doc), "heal_locations", &i, &entry);) {
        const char *id = gen3_string(entry, "map");
        const Gen3Source *source = gen3_find_source(tree, id);
        Gen3Place place = {source ? source->map : NULL, gen3_int(entry, "x"), gen3_int(entry, "y")};
        if (source)
            add_object(tree, MP_OBJECT_ARRIVAL, (Gen3Landmark){place, gen3_loc(entry)});
        else
            gen3_report_map_id(tree, gen3_field_loc(entry, "map"), id);
    }
}
