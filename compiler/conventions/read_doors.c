/* Warps, exits, cutscenes and links: where each leads, as far as its own map can say. */
#include <string.h>

#include "map_reader.h"
#include "text.h"

static const char *read_moves(MapReader *reader, const Values *values)
{
    if (!values_have(values, PROPERTY_MOVES))
        return NULL;
    const Value *value = &values->at[PROPERTY_MOVES];
    g_autoptr(GString) moves = g_string_new(NULL);
    for (const char *at = value->text; *at; at++)
        if (*at != ' ' && *at != ',')
            g_string_append_c(moves, g_ascii_toupper(*at));
    if (moves->len > 0 && strspn(moves->str, "UDLRAB") == moves->len)
        return g_intern_string(moves->str);
    diag_error(reader->diags, value->loc, "bad-property",
               "'moves' is '%s', which is not made of the letters U, D, L, R, A and B",
               value->text);
    diag_help(reader->diags, "write one letter for each press, as in 'RRA'");
    return NULL;
}

const char *place_property(const MapPlace *place, const char *key)
{
    for (guint i = place->properties ? place->properties->len : 0; i-- > 0;)
        if (text_same(g_array_index(place->properties, TextPair, i).key, key))
            return g_array_index(place->properties, TextPair, i).text;
    if (text_same(key, "name"))
        return place->name;
    if (text_same(key, "layer_name"))
        return place->layer_name;
    return text_same(key, "class") ? place->class_name : NULL;
}

GArray *values_wanted(const Values *values)
{
    GArray *wanted = values->to_rule ? g_array_new(FALSE, FALSE, sizeof(TextPair)) : NULL;
    for (size_t i = 0; wanted && i < values->to_object.count; i++) {
        const Capture *pair = &values->to_object.items[i];
        g_array_append_vals(wanted, &(TextPair){pair->name, pair->text}, 1);
    }
    return wanted;
}

static void read_options(MapReader *reader, const Values *values, MapDoor *door)
{
    int landing = value_choice(reader, values, PROPERTY_LAND, property_specs[PROPERTY_LAND].words);
    int edge = value_dir(reader, values, PROPERTY_EDGE);
    const Value *target = &values->at[PROPERTY_TO_MAP];
    door->landing = landing < 0 ? LAND_UNSAID : landing;
    door->edge = edge < 0 ? MP_NO_DIR : edge;
    door->from_rule = value_is_from_rule(target) || value_is_from_rule(&values->at[PROPERTY_TO]);
    door->keeps_offset = value_is_true(reader, values, PROPERTY_KEEP_OFFSET);
    door->in_pixels = value_is_true(reader, values, PROPERTY_PIXELS);
    door->may_lead_outside = value_is_true(reader, values, PROPERTY_OUTSIDE);
    TextTruth loose = value_truth(reader, values, PROPERTY_LOOSE);
    door->is_loose = loose == TRUTH_UNCLEAR ? target->is_name : loose == TRUTH_TRUE;
    door->to_object = values_wanted(values);
}

/* Fills in where `model` leads. True if that is an object of this map, given by its id. */
static bool read_destination(MapReader *reader, const Classed *classed, WorldObject *model,
                             MapDoor *door)
{
    const Values *values = classed->values;
    const Value *to = &values->at[PROPERTY_TO];
    size_t errors = reader->diags->errors;
    bool by_id = to->is_object && values_have(values, PROPERTY_TO) && strcmp(to->text, "0") != 0;
    if (!to->is_object && values_have(values, PROPERTY_TO))
        model->to_name = g_intern_string(to->text);
    bool has_x = value_int(reader, values, PROPERTY_TO_X, INT_MIN / 2, &model->to_x);
    bool has_y = value_int(reader, values, PROPERTY_TO_Y, INT_MIN / 2, &model->to_y);
    bool is_link = classed->is == CLASS_LINK;
    bool has_map = !is_link && values_have(values, PROPERTY_TO_MAP);
    /* A class gives each of its objects the cell 0,0, without anyone meaning it. */
    if (!has_map && values->at[PROPERTY_TO_X].is_default && values->at[PROPERTY_TO_Y].is_default &&
        model->to_x == 0 && model->to_y == 0)
        has_x = has_y = false;
    bool has_object = by_id || model->to_name || door->to_object;
    door->has_cell = by_id || (has_x && has_y);

    /* A warp with a cell and no map has more likely lost its map than means this one. */
    bool stays = has_object || (door->has_cell && (classed->is == CLASS_CUTSCENE ||
                                                   value_is_from_rule(&values->at[PROPERTY_TO_X])));
    door->path = has_map ? g_intern_string(values->at[PROPERTY_TO_MAP].text) : NULL;
    if (has_map)
        model->to_map = tiled_map_name(door->path);
    else if (stays && !is_link)
        model->to_map = reader->map->name;

    if (by_id && has_map && model->to_map != reader->map->name) {
        diag_error(reader->diags, to->loc, "bad-property",
                   "'%s' is '%s', which is not an object of the other map", to->name, to->text);
        return diag_help(reader->diags, "make 'to' a string that holds the object's name");
    }
    if (!has_object && !door->has_cell && reader->diags->errors == errors &&
        (is_link || (has_x != has_y && !door->from_rule))) {
        diag_error(reader->diags, model->loc, "missing-property",
                   "this %s does not say where it lands", class_specs[classed->is].name);
        diag_help(reader->diags,
                  "give it both 'to_x' and 'to_y', in cells, or 'to', an object's name");
    }
    return by_id;
}

/* The rule for the game's doors looked for a map, and this one names none. */
static bool is_only_arrival(const Classed *classed)
{
    const Values *values = classed->values;
    return classed->is == CLASS_WARP && value_is_from_rule(&values->at[PROPERTY_TO_MAP]) &&
           values->at[PROPERTY_TO_MAP].text && !values_have(values, PROPERTY_TO_MAP) &&
           !values_have(values, PROPERTY_TO) && !values_have(values, PROPERTY_TO_X);
}

bool add_door(MapReader *reader, const Classed *classed, WorldObject *model)
{
    const Values *values = classed->values;
    const GArray *cells = reader->import->cover.cells;
    if (is_only_arrival(classed))
        return false;
    MapDoor door = {
        .first = reader->map->objects->len, .box = classed->place->box, .edge = MP_NO_DIR};
    bool by_id = false;
    if (classed->is != CLASS_EXIT) {
        read_options(reader, values, &door);
        by_id = read_destination(reader, classed, model, &door);
    }
    door.is_bumped = value_is_true(reader, values, PROPERTY_BUMP);
    if (classed->is == CLASS_CUTSCENE && value_is_true(reader, values, PROPERTY_REPEATABLE))
        model->flags |= MP_OBJECT_REPEATABLE;
    if (classed->is == CLASS_LINK)
        model->presses = read_moves(reader, values);
    for (guint i = 0; i < cells->len; i++)
        if (!add_object_on(reader, classed, model, g_array_index(cells, uint32_t, i)))
            break;
    door.end = reader->map->objects->len;
    classed->place->door = door.end > door.first ? (int)reader->notes->doors->len : -1;
    g_array_append_val(reader->notes->doors, door);
    if (by_id) {
        Reference reference = {PROPERTY_TO, values->at[PROPERTY_TO], door.first, door.end, NULL};
        g_array_append_val(reader->references, reference);
    }
    return true;
}

void aim_at_object(MapReader *reader, const Reference *reference, const PlacedObject *target)
{
    WorldMap *map = reader->map;
    WorldPoint cell = notes_place(reader->notes, target->place)->cell;
    for (guint i = reference->first; i < reference->end; i++) {
        world_object(map, i)->to_x = map->origin_x + cell.x;
        world_object(map, i)->to_y = map->origin_y + cell.y;
    }
}

/* Gives a link without `moves` the presses of a walk across, then up or down. */
static void press_straight(MapReader *reader, WorldObject *link)
{
    WorldMap *map = reader->map;
    WorldPoint to = {link->to_x - map->origin_x, link->to_y - map->origin_y};
    if (link->to_name) {
        const PlacedObject *target = g_hash_table_lookup(reader->by_name, link->to_name);
        if (!target || target->place < 0)
            return;
        to = notes_place(reader->notes, target->place)->cell;
    }
    int columns = abs(to.x - link->x), rows = abs(to.y - link->y);
    if (!world_cell(map, to.x, to.y) ||
        !cover_spend(&reader->import->cover, columns + rows, link->loc))
        return;
    g_autofree char *across = g_strnfill(columns, to.x < link->x ? 'L' : 'R');
    g_autofree char *down = g_strnfill(rows, to.y < link->y ? 'U' : 'D');
    g_autofree char *presses = g_strconcat(across, down, NULL);
    link->presses = g_intern_string(presses);
}

/* Makes the door's cells transitions. False if it lies wholly on walls. */
static bool open_cells(const WorldMap *map, const MapDoor *door)
{
    bool open = false;
    for (guint i = door->first; i < door->end; i++) {
        WorldCell *cell = world_cell(map, world_object(map, i)->x, world_object(map, i)->y);
        if (cell->layer == LAYER_OBSTACLE && door->is_bumped)
            *cell = (WorldCell){.layer = LAYER_FLOOR_1};
        if (cell->layer != LAYER_OBSTACLE)
            cell->layer |= MP_LAYER_TRANSITION;
        open = open || cell->layer != LAYER_OBSTACLE;
    }
    return open;
}

void finish_doors(MapReader *reader)
{
    WorldMap *map = reader->map;
    for (guint i = 0; i < reader->notes->doors->len; i++) {
        const MapDoor *door = notes_door(reader->notes, i);
        const WorldObject *first = door->end > door->first ? world_object(map, door->first) : NULL;
        if (!first || first->kind == MP_OBJECT_CUTSCENE)
            continue;
        for (guint j = door->first; first->kind == MP_OBJECT_LINK && j < door->end; j++)
            if (!world_object(map, j)->presses)
                press_straight(reader, world_object(map, j));
        if (first->kind == MP_OBJECT_LINK || open_cells(map, door) || reader->diags->errors)
            continue;
        diag_warning(reader->diags, first->loc, "walled-warp",
                     "this %s is on an obstacle, at %d,%d, so nobody can take it",
                     first->kind == MP_OBJECT_WARP ? "warp" : "exit", map->origin_x + first->x,
                     map->origin_y + first->y);
        diag_on_map(reader->diags, map->name, first->x, first->y);
        diag_help(reader->diags, "move it onto the floor; or if it fires when it is bumped, %s",
                  door->from_rule ? "give its rule 'bump: true'"
                                  : "give it the property 'layer' with the value 1");
    }
}
