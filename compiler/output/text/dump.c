/* A map's header, layers and objects as JSON. */
#include "data_files.h"
#include "json_out.h"

/* Attributes never replace the fields that every map or object has. */
static void add_attributes(json_t *record, const MpMap *map, MpRange range)
{
    json_t *extra = json_object();
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        const MpAttribute *attribute = &map->attributes[i];
        const char *key = map->strings + attribute->key;
        json_t *value = json_text(map->strings + attribute->value);
        if (!(attribute->flags & MP_ATTRIBUTE_LISTED)) {
            json_object_set_new(extra, key, value);
            continue;
        }
        if (!json_object_get(extra, key))
            json_object_set_new(extra, key, json_array());
        json_array_append_new(json_object_get(extra, key), value);
    }
    json_object_update_missing_new(record, extra);
}

static json_t *text_or_null(const MpMap *map, uint32_t string)
{
    return string ? json_text(map->strings + string) : json_null();
}

static json_t *number_or_null(uint32_t number)
{
    return number == MP_NONE ? json_null() : json_integer(number);
}

static void add_destination(json_t *record, const MpPack *pack, const MpMap *map,
                            const MpObject *object)
{
    bool returns = object->flags & MP_OBJECT_RETURNS;
    json_t *to_map = returns                     ? json_null()
                     : object->to_map != MP_NONE ? json_text(mp_map(pack, object->to_map).name)
                                                 : text_or_null(map, object->to_name);
    json_object_set_new(record, "to_map", to_map);
    json_object_set_new(record, "to_x", returns ? json_null() : json_integer(object->to_x));
    json_object_set_new(record, "to_y", returns ? json_null() : json_integer(object->to_y));
}

static json_t *object_record(const MpPack *pack, const MpMap *map, const MpObject *object)
{
    json_t *record = json_object();
    if (object->kind == MP_OBJECT_NPC)
        json_object_set_new(record, "name", json_text(map->strings + object->name));
    json_object_update_new(record, json_pack("{sisi}", "x", object->x, "y", object->y));

    if (object->kind == MP_OBJECT_NPC)
        json_object_update_new(record,
                               json_pack("{sssbsb}", "movement", emit_npc_movement(map, object),
                                         "removable", object->flags & MP_OBJECT_REMOVABLE, "hidden",
                                         object->flags & MP_OBJECT_HIDDEN));
    if (object->kind == MP_OBJECT_CUTSCENE)
        json_object_set_new(record, "repeatable",
                            json_boolean(object->flags & MP_OBJECT_REPEATABLE));
    if (object->kind == MP_OBJECT_WARP || object->to_name || object->to_map != MP_NONE)
        add_destination(record, pack, map, object);
    if (object->facing != MP_NO_DIR)
        json_object_set_new(record, "facing", json_string(world_dir_names[object->facing]));
    add_attributes(record, map, object->attributes);
    return record;
}

/* A list for each kind: "warps", "npcs" and so on. */
static void add_objects(json_t *record, const MpPack *pack, const MpMap *map)
{
    for (MpObjectKind kind = MP_OBJECT_START; kind <= MP_OBJECT_ARRIVAL; kind++) {
        json_t *list = json_array();
        for (uint32_t i = 0; i < map->object_count; i++)
            if (map->objects[i].kind == kind)
                json_array_append_new(list, object_record(pack, map, &map->objects[i]));
        g_autofree char *key = g_strconcat(emit_object_kind(kind), "s", NULL);
        json_object_set_new(record, key, list);
    }
}

static json_t *cells_with(const MpMap *map, uint32_t flag)
{
    json_t *list = json_array();
    for (uint32_t cell = 0; cell < map->cell_count; cell++)
        if (map->cells[cell].flags & flag)
            json_array_append_new(list, json_cell(map, cell));
    return list;
}

static json_t *connections(const MpPack *pack, const MpMap *map)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < map->connection_count; i++) {
        const MpConnection *connection = &map->connections[i];
        json_array_append_new(list,
                              json_pack("{sssosi}", "side", world_dir_names[connection->side],
                                        "to_map", json_text(mp_map(pack, connection->to_map).name),
                                        "offset", connection->offset));
    }
    return list;
}

static json_t *encounters(const MpMap *map)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < map->encounter_count; i++) {
        const MpEncounter *slot = &map->encounters[i];
        json_array_append_new(
            list, json_pack("{sosisosi}", "terrain", json_text(map->strings + slot->terrain),
                            "rate", slot->rate, "species", json_text(map->strings + slot->species),
                            "level", slot->level));
    }
    return list;
}

static json_t *map_record(const MpPack *pack, const MpMap *map)
{
    const MpMapHeader *header = map->header;
    json_t *record = json_pack(
        "{sosIsisi soso soso soso sb}", "name", json_text(map->name), "id", (json_int_t)header->id,
        "width", map->width, "height", map->height, "rules", text_or_null(map, header->rules),
        "npc_rules", text_or_null(map, header->npc_rules), "group",
        text_or_null(map, header->group), "music", text_or_null(map, header->music), "grass_tile",
        number_or_null(header->grass_tile), "map_tileset_size",
        number_or_null(header->tileset_size), "indoor", header->flags & MP_MAP_INDOOR);
    add_objects(record, pack, map);
    json_object_set_new(record, "connections", connections(pack, map));
    json_object_set_new(record, "encounters", encounters(map));
    json_object_set_new(record, "grass", cells_with(map, MP_CELL_GRASS));
    json_object_set_new(record, "water", cells_with(map, MP_CELL_WATER));
    add_attributes(record, map, (MpRange){0, header->own_attributes});
    json_object_del(record, "layers"); /* An attribute of that name: emit_dump adds the real one. */
    return record;
}

void emit_dump(GString *out, const MpPack *pack, uint32_t index)
{
    MpMap map = mp_map(pack, index);
    json_append_new(out, map_record(pack, &map));

    /* The layers go inside the closing brace, a row to a line. */
    g_string_truncate(out, out->len - 1);
    g_string_append(out, ", \"layers\": [");
    for (uint32_t cell = 0; cell < map.cell_count; cell++) {
        g_string_append(out, cell % map.width ? "," : cell ? "],\n  [" : "\n  [");
        json_append_number(out, map.cells[cell].needs ? 0 : map.cells[cell].layer);
    }
    g_string_append(out, "]]}");
}
