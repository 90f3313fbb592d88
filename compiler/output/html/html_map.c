/* One map's record for the page: its header, what stands on it, and where its walkers can go. */
#include "html_parts.h"
#include "mp_origin.h"
#include "stitch.h"
#include "story_text.h"
#include "symbol.h"

static void add_fact(json_t *facts, const char *key, const char *value)
{
    if (*key && *value)
        json_array_append_new(facts, json_pack("[oo]", html_text(key), html_text(value)));
}

/* The items of a list make one fact. */
static void add_attributes(json_t *facts, const MpMap *map, MpRange range)
{
    const MpAttribute *attributes = map->attributes + range.first;
    for (uint32_t i = 0; i < range.count; i++) {
        const char *key = map->strings + attributes[i].key;
        g_autoptr(GString) value = g_string_new(map->strings + attributes[i].value);
        while (i + 1 < range.count && g_str_equal(map->strings + attributes[i + 1].key, key))
            g_string_append_printf(value, ", %s", map->strings + attributes[++i].value);
        add_fact(facts, key, value->str);
    }
}

static json_t *map_facts(const MpMap *map)
{
    const MpMapHeader *header = map->header;
    json_t *facts = json_array();
    add_fact(facts, "group", map->strings + header->group);
    add_fact(facts, "music", map->strings + header->music);
    add_attributes(facts, map, (MpRange){0, header->own_attributes});
    add_fact(facts, "rules", map->strings + header->rules);
    add_fact(facts, "NPC rules", map->strings + header->npc_rules);
    return facts;
}

/* By level, the ability whose link changes the level on the spot: boarding a vehicle. */
static json_t *vehicles_of(const MpMap *map)
{
    json_t *vehicles = json_pack("[iiii]", 0, 0, 0, 0);
    for (const MpEdge *edge = map->edges; edge < map->edges + map->edge_count; edge++)
        if (edge->kind == MP_EDGE_LINK && mp_node_cell(edge->from) == mp_node_cell(edge->via) &&
            mp_node_level(edge->via) != 1)
            json_integer_set(json_array_get(vehicles, mp_node_level(edge->via)), edge->needs);
    return vehicles;
}

static json_t *encounters_of(const MpMap *map)
{
    json_t *records = json_array();
    for (uint32_t i = 0; i < map->encounter_count; i++) {
        const MpEncounter *slot = &map->encounters[i];
        json_array_append_new(records, json_pack("{s:o*, s:o*, s:i}", "terrain",
                                                 html_text(map->strings + slot->terrain), "species",
                                                 html_text(map->strings + slot->species), "level",
                                                 slot->level));
    }
    return records;
}

/* Each with the neighbour's corner, from this map's. */
static json_t *connections_of(const MpPack *pack, const MpMap *map)
{
    json_t *records = json_array();
    for (uint32_t i = 0; i < map->connection_count; i++) {
        const MpConnection *connection = &map->connections[i];
        Box box = stitch_neighbour(pack, map, connection);
        json_array_append_new(records,
                              json_pack("{s:i, s:s, s:i, s:i}", "map", connection->to_map, "side",
                                        world_dir_names[connection->side], "x", box.x, "y", box.y));
    }
    return records;
}

static json_t *object_facts(const MpMap *map, const MpObject *object)
{
    json_t *facts = json_array();
    if (object->kind == MP_OBJECT_NPC)
        add_fact(facts, "movement", emit_npc_movement(map, object));
    add_fact(facts, "removable", object->flags & MP_OBJECT_REMOVABLE ? "yes" : "");
    add_fact(facts, "hidden", object->flags & MP_OBJECT_HIDDEN ? "in a new game" : "");
    add_attributes(facts, map, object->attributes);
    return facts;
}

static json_t *landing_of(const MpPack *pack, const MpObject *object)
{
    if (object->to_map == MP_NONE || object->kind == MP_OBJECT_LINK)
        return NULL;
    MpMap other = mp_map(pack, object->to_map);
    uint32_t cell = mp_cell_at(&other, object->to_x, object->to_y);
    return cell == MP_NONE ? NULL : json_pack("[ii]", other.index, cell);
}

static void add_thing_facts(json_t *facts, const MpPack *pack, const MpThing *thing)
{
    g_autoptr(GString) properties = g_string_new(NULL);
    story_text_properties(properties, pack, thing);
    add_fact(facts, "story", properties->str);
}

/* The page takes each cell of a gate, item or the like as one more object. */
static void append_things(GString *out, const MpPack *pack, const MpMap *map)
{
    MpRange things = story_text_things_of(pack, map->index);
    for (uint32_t i = things.first; i < things.first + things.count; i++) {
        const MpThing *thing = story_text_thing(pack, i);
        for (uint32_t j = 0; j < thing->cells.count && thing->object == MP_NONE; j++) {
            uint32_t cell = story_text_cell(pack, thing, j);
            json_t *facts = json_array();
            add_thing_facts(facts, pack, thing);
            if (out->str[out->len - 1] != '[')
                g_string_append_c(out, ',');
            html_append_json(out,
                             json_pack("{s:s, s:i, s:i, s:o*, s:o, s:i, s:i}", "kind",
                                       story_text_class(thing->kind), "x", mp_cell_x(map, cell),
                                       "y", mp_cell_y(map, cell), "name",
                                       html_text(map->strings + thing->name), "facts", facts,
                                       "symbol", symbol_of_thing(thing), "thing", i),
                             0);
        }
    }
}

static json_t *facts_with_story(const MpPack *pack, const MpMap *map, uint32_t object)
{
    json_t *facts = object_facts(map, &map->objects[object]);
    MpRange things = story_text_things_of(pack, map->index);
    for (uint32_t i = things.first; i < things.first + things.count; i++)
        if (story_text_thing(pack, i)->object == object)
            add_thing_facts(facts, pack, story_text_thing(pack, i));
    return facts;
}

static void append_objects(GString *out, const MpPack *pack, const MpMap *map,
                           const HtmlMapArt *art)
{
    g_string_append(out, "\"objects\":[");
    for (uint32_t i = 0; i < map->object_count; i++) {
        const MpObject *object = &map->objects[i];
        json_t *record = json_pack("{s:s, s:i, s:i}", "kind", emit_object_kind(object->kind), "x",
                                   object->x, "y", object->y);
        json_object_set_new(record, "name", html_text(map->strings + object->name));
        json_object_set_new(record, "facts", facts_with_story(pack, map, i));
        json_object_set_new(record, "toName", html_text(map->strings + object->to_name));
        json_object_set_new(record, "landing", landing_of(pack, object));
        json_object_set_new(record, "symbol", json_integer(symbol_of_object(object)));
        if (json_is_object(json_array_get(art->sprites, i)))
            json_object_set(record, "sprite", json_array_get(art->sprites, i));
        if (i > 0)
            g_string_append_c(out, ',');
        html_append_json(out, record, 0);
    }
    append_things(out, pack, map);
    g_string_append_c(out, ']');
}

static json_t *walkers_of(const MpMap *map)
{
    json_t *records = json_array();
    for (uint32_t i = 0; i < map->walker_count; i++) {
        const MpWalker *walker = &map->walkers[i];
        json_array_append_new(records,
                              json_pack("{s:i, s:i, s:i}", "object", walker->object, "territory",
                                        walker->territory, "home", walker->home));
    }
    return records;
}

static void append_territories(GString *out, const MpMap *map)
{
    g_string_append(out, "\"territories\":[");
    for (uint32_t i = 0; i < map->territory_count; i++) {
        const MpTerritory *box = &map->territories[i];
        size_t count = (size_t)box->width * box->height;
        g_autofree uint32_t *masks = g_new(uint32_t, count);
        for (size_t at = 0; at < count; at++) {
            uint8_t mask = map->masks[box->first_mask + at];
            masks[at] = mask & MP_MASK_STUCK ? 2 : mask & MP_MASK_INSIDE ? 1 : 0;
        }
        g_string_append_printf(out, "%s{\"x\":%u,\"y\":%u,\"width\":%u,\"height\":%u,\"masks\":",
                               i > 0 ? "," : "", box->x, box->y, box->width, box->height);
        html_append_runs(out, masks, count);
        g_string_append_c(out, '}');
    }
    g_string_append_c(out, ']');
}

void html_append_map(GString *out, const EmitInput *input, uint32_t index, const Layout *layout,
                     const HtmlMapArt *art, const GArray *ways_in)
{
    MpMap map = mp_map(input->pack, index);
    const MapReport *report = &input->report->maps[index];
    const LayoutPlace *place = &layout->places[index];
    json_t *header = json_pack("{s:o, s:i, s:i, s:i, s:i, s:i}", "name", json_text(map.name),
                               "island", place->island, "x", place->x, "y", place->y, "width",
                               map.width, "height", map.height);
    json_object_set_new(header, "title", html_text(emit_map_title(&map)));
    json_object_set_new(header, "origin",
                        json_pack("{si si}", "x", mp_shown_x(&map, 0), "y", mp_shown_y(&map, 0)));
    json_object_set_new(header, "upperLevel", json_integer(emit_upper_level(&map)));
    json_object_set_new(header, "vehicles", vehicles_of(&map));
    json_object_set_new(header, "group", html_text(map.strings + map.header->group));
    if (report->checked)
        json_object_set_new(header, "verdict", json_string(verdict_name(report->verdict)));
    json_object_set(header, "art", art->box);
    json_object_set_new(header, "facts", map_facts(&map));
    json_object_set_new(header, "encounters", encounters_of(&map));
    json_object_set_new(header, "connections", connections_of(input->pack, &map));
    json_object_set_new(header, "walkers", walkers_of(&map));

    g_string_append_c(out, '{');
    html_append_json(out, header, JSON_EMBED);
    g_string_append_c(out, ',');
    append_objects(out, input->pack, &map, art);
    g_string_append_c(out, ',');
    append_territories(out, &map);
    g_string_append_c(out, ',');
    html_append_findings(out, input, report);
    g_string_append_c(out, ',');
    html_append_cells(out, input, &map, ways_in);
    g_string_append_c(out, '}');
}
