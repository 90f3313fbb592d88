/* Objects: the cells that each covers, what it lays on them, and what its class makes of it. */
#include <string.h>

#include "map_reader.h"
#include "text.h"
#include "thing.h"

WorldObject *add_object_on(MapReader *reader, const Classed *classed, const WorldObject *model,
                           uint32_t cell)
{
    int x = (int)(cell % reader->map->width), y = (int)(cell / reader->map->width);
    WorldObject *object = tiled_add_object(reader->import, model->kind, x, y, model->loc);
    if (!object)
        return NULL;
    *object = *model;
    object->x = x;
    object->y = y;
    values_add_accepted(classed->values, &object->attributes);
    return object;
}

static void add_thing(MapReader *reader, const Classed *classed, guint first_object)
{
    const GArray *cells = reader->import->cover.cells;
    ThingSource thing = {
        .kind = (MpThingKind)text_lookup(class_specs[classed->is].name, thing_class_names),
        .name = *classed->name ? classed->name : NULL,
        .loc = classed->loc,
        .cells = (const uint32_t *)cells->data,
        .cell_count = cells->len,
        .object = first_object,
        .repeatable = value_is_true(reader, classed->values, PROPERTY_REPEATABLE),
    };
    for (ThingProperty i = 0; i < THING_PROPERTY_COUNT; i++) {
        const Value *value = &classed->values->at[property_named(thing_property_names[i])];
        thing.properties[i] = (ThingText){value->text, value->loc};
    }
    thing_add(reader->map, &thing, reader->diags);
}

/* False if it adds nothing that a door could find by its name. */
static bool add_world_objects(MapReader *reader, const Classed *classed)
{
    const GArray *cells = reader->import->cover.cells;
    ClassId is = classed->is;
    WorldObject model = {.kind = class_specs[is].kind,
                         .name = *classed->name ? classed->name : NULL,
                         .loc = classed->loc};
    bool faces = class_has(is, CLASS_LEADS) || is == CLASS_NPC || is == CLASS_START;
    int facing = faces ? value_dir(reader, classed->values, PROPERTY_FACING) : -1;
    model.facing = facing < 0 ? MP_NO_DIR : facing;
    if (class_has(is, CLASS_LEADS) || is == CLASS_EXIT)
        return add_door(reader, classed, &model);
    if (is == CLASS_NPC)
        add_npcs(reader, classed, &model);
    for (guint i = 0; is != CLASS_NPC && i < cells->len; i++)
        if (!add_object_on(reader, classed, &model, g_array_index(cells, uint32_t, i)))
            break;
    return true;
}

/* A door whose condition is dropped would be proved open. */
static void report_stray_story(MapReader *reader, const Classed *classed)
{
    for (PropertyId id = PROPERTY_WHEN; id <= PROPERTY_PRESENT; id++) {
        if (!values_have(classed->values, id))
            continue;
        diag_skipped(reader->diags, classed->values->at[id].loc, "unclear-property", SKIPPED_OBJECT,
                     "'%s' does nothing on this %s", property_specs[id].name,
                     class_specs[classed->is].name);
        diag_help(reader->diags, "put a gate or an item on the same cells, and give it to that");
    }
}

static void add_classed(MapReader *reader, const Classed *classed)
{
    guint first = reader->map->objects->len;
    bool has_objects = class_has(classed->is, CLASS_MAKES_OBJECT);
    if (!(has_objects && add_world_objects(reader, classed)) && *classed->name) {
        WorldMarker marker = {classed->name, classed->place->cell.x, classed->place->cell.y};
        g_array_append_val(reader->map->markers, marker);
    }
    if (class_has(classed->is, CLASS_MAKES_THING) &&
        (!has_objects || reader->map->objects->len > first))
        add_thing(reader, classed, first);
    else if (has_objects && !class_has(classed->is, CLASS_MAKES_THING))
        report_stray_story(reader, classed);
}

static void keep_wanted_properties(const RuleTable *table, const TiledTraits *traits,
                                   MapPlace *place)
{
    for (int origin = 0; traits && table->landing_keys->len > 1 && origin < TILED_ORIGINS;
         origin++) {
        for (size_t i = 0; i < traits->from[origin].count; i++) {
            const TiledProperty *property = &traits->from[origin].items[i];
            if (text_lookup(property->name, (const char **)table->landing_keys->pdata) < 0)
                continue;
            if (!place->properties)
                place->properties = g_array_new(FALSE, FALSE, sizeof(TextPair));
            TextPair pair = {g_intern_string(property->name), g_intern_string(property->value)};
            g_array_append_val(place->properties, pair);
        }
    }
}

static MapPlace *add_place(MapReader *reader, const RuleScope *scope, const char *name,
                           WorldBox box, uint32_t first)
{
    int width = reader->map->width;
    MapPlace place = {.name = g_intern_string(name),
                      .class_name = "",
                      .layer_name = scope->layer ? scope->layer_name : "",
                      .is = CLASS_NONE,
                      .box = box,
                      .cell = {(int)(first % width), (int)(first / width)},
                      .door = -1,
                      .understood = true};
    g_array_append_val(reader->notes->places, place);
    return notes_place(reader->notes, reader->notes->places->len - 1);
}

void add_layer_place(MapReader *reader, const RuleScope *scope, uint32_t cell)
{
    WorldBox box = {(int)(cell % reader->map->width), (int)(cell / reader->map->width), 1, 1};
    MapPlace *place = add_place(reader, scope, scope->layer_name, box, cell);
    place->is_layer = true;
    keep_wanted_properties(reader->table, &scope->layer->traits, place);
}

/* Adds a place on the Cover's cells, and whatever the class makes. */
static MapPlace *add_covered(MapReader *reader, const RuleScope *scope, const Subject *subject,
                             Classed classed)
{
    const Cover *cover = &reader->import->cover;
    MapPlace *place = add_place(reader, scope, classed.name, cover_box(cover),
                                g_array_index(cover->cells, uint32_t, 0));
    place->is = classed.is;
    if (subject->traits)
        place->class_name = g_intern_string(subject->traits->class_name);
    keep_wanted_properties(reader->table, scope->layer ? &scope->layer->traits : NULL, place);
    keep_wanted_properties(reader->table, subject->traits, place);
    classed.name = place->name;
    classed.place = place;
    add_classed(reader, &classed);
    return place;
}

void add_tile_objects(MapReader *reader, const RuleScope *scope, const Subject *tile,
                      const Values *values)
{
    const Value *target = &values->at[PROPERTY_TO_MAP];
    bool on_layer = target->name && target->rank != RANK_OWN;
    add_covered(reader, scope, tile,
                (Classed){.is = value_class(reader, values),
                          .values = values,
                          .name = scope->layer_name,
                          .loc = on_layer ? target->loc : scope->layer->loc});
}

/* The middle of the lowest covered row, where a tall sprite has its feet. */
static uint32_t feet(const Cover *cover)
{
    const uint32_t *cells = &g_array_index(cover->cells, uint32_t, 0);
    guint last = cover->cells->len - 1, first = last;
    while (first > 0 && cells[first - 1] / cover->map->width == cells[last] / cover->map->width)
        first--;
    return cells[(first + last) / 2];
}

static void cover_only(Cover *cover, int cell)
{
    g_array_set_size(cover->cells, 0);
    if (cell >= 0)
        g_array_append_val(cover->cells, cell);
}

void cover_object(MapReader *reader, const PlacedObject *placed, ClassId is)
{
    Cover *cover = &reader->import->cover;
    const TiledObject *object = placed->object;
    bool is_door = is == CLASS_WARP || is == CLASS_EXIT;
    cover_shape(cover, object, placed->space);
    if (cover_is_point(object))
        cover_only(cover, cover_middle(cover, object, placed->space));
    else if (is == CLASS_NPC && object->point_count > 0)
        cover_only(cover, cover_cell_of(cover, cover_point(object, placed->space, 0)));
    /* A door that is thin, or just off the edge, misses every centre and is meant all the same. */
    if (cover->cells->len == 0 && is_door && object->shape != TILED_POLYLINE)
        cover_nearest(cover, object, placed->space);
    else if (cover->cells->len == 0 && class_makes_something(is) && object->shape != TILED_POLYLINE)
        cover_only(cover, cover_middle(cover, object, placed->space));
    if (is == CLASS_NPC && cover->cells->len > 1)
        cover_only(cover, (int)feet(cover));
}

static void warn_of_no_cell(MapReader *reader, ClassId is, Loc loc, const char *help)
{
    if (reader->diags->errors)
        return;
    diag_warning(reader->diags, loc, "object-covers-nothing",
                 "this %s covers no cell of the map, so it is left out", class_specs[is].name);
    diag_help(reader->diags, "%s", help);
}

static void remember(MapReader *reader, const PlacedObject *placed)
{
    PlacedObject *copy = g_memdup2(placed, sizeof *placed);
    g_ptr_array_add(reader->placed, copy);
    g_hash_table_insert(reader->by_id, GINT_TO_POINTER(placed->object->id), copy);
    if (!g_hash_table_contains(reader->by_name, placed->object->name))
        g_hash_table_insert(reader->by_name, (void *)placed->object->name, copy);
}

/* Under `preserve-aspect-fit` the image lies in the middle of the object's box. */
static Affine image_space(const TiledObject *object)
{
    TiledPicture picture = tiled_tile_picture(object->tile.tileset, object->tile.id);
    double width = object->width, height = object->height;
    if (object->tile.tileset->keeps_aspect) {
        double scale = MIN(width / picture.width, height / picture.height);
        width = picture.width * scale;
        height = picture.height * scale;
    }
    Affine space = cover_image_space(&picture, object->flips, width, height);
    space.x += (object->width - width) / 2;
    space.y += (object->height - height) / 2;
    return space;
}

static bool is_bare(const TiledTraits *traits)
{
    return !*traits->class_name && !traits->from[TILED_FROM_SELF].count &&
           !traits->from[TILED_FROM_TEMPLATE].count;
}

static void read_object(MapReader *reader, const RuleScope *scope, PlacedObject placed)
{
    const TiledObject *object = placed.object;
    Cover *cover = &reader->import->cover;
    Subject subject = {SUBJECT_OBJECT, &object->traits, object->name, &object->tile};
    Values values;
    rules_apply(scope, &subject, &values);
    ClassId is = value_class(reader, &values);
    if (is == CLASS_IGNORE)
        return;
    warn_of_typos(reader, &subject, &values, is, object->loc);
    bool is_script = value_is_true(reader, &values, PROPERTY_SCRIPTED);
    if (is_script)
        reader->map->flags |= MP_MAP_SCRIPTED;
    CellSlots slots = values_to_slots(reader, &values, is);
    cover_object(reader, &placed, is);
    stack_shape(reader, object, placed.space, slots);

    int middle = cover_middle(cover, object, placed.space);
    if (cover->cells->len == 0 && class_makes_something(is))
        warn_of_no_cell(reader, is, object->loc,
                        middle < 0 ? "move it onto the map" : "draw it as a rectangle");
    else if (cover->cells->len == 0)
        cover_only(cover, middle);
    if (cover->cells->len > 0) {
        placed.place = (int)reader->notes->places->len;
        MapPlace *place =
            add_covered(reader, scope, &subject,
                        (Classed){is, &values, object->name, object->loc, &placed, NULL});
        /* A tile with no more to it is scenery. */
        place->understood = is != CLASS_NONE || is_script || slots_speak(&slots) ||
                            values_have(&values, PROPERTY_SOLID) ||
                            (object->tile.tileset && is_bare(&object->traits) && !*object->name);
    }
    remember(reader, &placed);
    if (object->tile.tileset && keeps_tile_shapes(&values) && is != CLASS_NPC)
        stack_tile_shapes(reader, &object->tile, affine_after(placed.space, image_space(object)));
}

static void cover_edge(Cover *cover, MpDir edge)
{
    int width = cover->map->width, height = cover->map->height;
    bool across = edge == MP_UP || edge == MP_DOWN;
    int x = edge == MP_RIGHT ? width - 1 : 0, y = edge == MP_DOWN ? height - 1 : 0;
    g_array_set_size(cover->cells, 0);
    for (int i = 0; i < (across ? width : height); i++) {
        uint32_t cell = across ? y * width + i : i * width + x;
        g_array_append_val(cover->cells, cell);
    }
}

/* An object that a rule puts at `x`, `y` or along an `edge`. */
static void add_object_of_rule(void *context, const Values *values, Loc loc)
{
    MapReader *reader = context;
    const WorldMap *map = reader->map;
    Cover *cover = &reader->import->cover;
    ClassId is = value_class(reader, values);
    int x, y, edge = value_dir(reader, values, PROPERTY_EDGE);
    if (edge >= 0 && edge != MP_NO_DIR) {
        cover_edge(cover, edge);
    } else if (is != CLASS_NONE && value_int(reader, values, PROPERTY_X, INT_MIN / 2, &x) &&
               value_int(reader, values, PROPERTY_Y, INT_MIN / 2, &y)) {
        TiledObject point = {.shape = TILED_POINT};
        Affine at = {.x = x - map->origin_x + 0.5, .y = y - map->origin_y + 0.5};
        cover_object(reader, &(PlacedObject){&point, at, -1}, is);
    } else {
        return;
    }
    if (cover->cells->len == 0) {
        warn_of_no_cell(reader, is == CLASS_NONE ? CLASS_SCENERY : is, loc, "correct its x and y");
        return;
    }
    stack_shape(reader, NULL, (Affine){0}, values_to_slots(reader, values, is));
    add_covered(reader, &reader->scope, &(Subject){.kind = SUBJECT_MAP},
                (Classed){.is = is, .values = values, .name = "", .loc = loc});
}

static void follow_reference(MapReader *reader, const Reference *reference)
{
    if (reference->wanted) {
        follow_waypoints(reader, reference);
        g_array_unref(reference->wanted);
        return;
    }
    const Value *value = &reference->value;
    const PlacedObject *target = g_hash_table_lookup(reader->by_name, value->text);
    int id;
    if ((value->is_object || !target) && text_to_int(value->text, &id))
        target = g_hash_table_lookup(reader->by_id, GINT_TO_POINTER(id));
    if (target && target->place >= 0) {
        notes_place(reader->notes, target->place)->understood = true;
        (reference->id == PROPERTY_TO ? aim_at_object : lead_npcs)(reader, reference, target);
    } else if (value->is_object) {
        diag_error(reader->diags, value->loc, "bad-property",
                   "'%s' is the object %s, which is not on the map", value->name, value->text);
        diag_help(reader->diags, "pick the object again");
    } else {
        value_refuse(reader, value, reference->id, "an object of this map");
    }
}

void read_objects(MapReader *reader)
{
    const TiledMap *map = reader->import->source;
    for (guint i = 0; i < map->layers->len; i++) {
        const TiledLayer *layer = tiled_layer(map, i);
        if (layer->object_count == 0)
            continue;
        g_auto(RuleScope) scope =
            rule_scope_new(reader->table, reader->map->name, layer, reader->diags);
        Affine to_cells = cover_layer_space(map, layer);
        check_layer(reader, &scope);
        for (size_t j = 0; j < layer->object_count && reader->diags->errors < TILED_MAX_ERRORS;
             j++) {
            const TiledObject *object = &layer->objects[j];
            Affine space = affine_after(to_cells, cover_object_space(object));
            read_object(reader, &scope, (PlacedObject){object, space, -1});
        }
    }
    rules_add_objects(&reader->scope, &map->traits, add_object_of_rule, reader);
    for (guint i = 0; i < reader->references->len; i++)
        follow_reference(reader, &g_array_index(reader->references, Reference, i));
}
