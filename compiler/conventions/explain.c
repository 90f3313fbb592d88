/* The answer to `mapc why`: each tile and object on a cell, with its names, the rules that matched
 * it, and what came of them.
 *
 *     object 'gate' of class 'portal', on layer 'Things'   town.tmx:31
 *       has   target = inn
 *       rule  mapc.yaml:4
 *       so    is = warp, to_map = inn */
#include <string.h>

#include "file.h"
#include "map_reader.h"
#include "text.h"

static void append_pair(GString *out, const char **lead, const char *key, const char *text)
{
    g_string_append(out, *lead);
    text_append_printable(out, key);
    g_string_append(out, " = ");
    text_append_printable(out, text);
    *lead = ", ";
}

static void append_properties(GString *out, const char *lead, const TiledTraits *traits)
{
    size_t before = out->len;
    for (int origin = 0; traits && origin < TILED_ORIGINS; origin++)
        for (size_t i = 0; i < traits->from[origin].count; i++)
            append_pair(out, &lead, traits->from[origin].items[i].name,
                        traits->from[origin].items[i].value);
    g_string_append(out, out->len > before ? "\n" : "");
}

static void append_outcome(GString *out, const GPtrArray *rules, const Values *values)
{
    for (guint i = 0; i < rules->len; i++) {
        const Rule *rule = rules->pdata[i];
        g_string_append(out, "  rule   ");
        if (rule->origin == RULE_DEFAULT || rule->origin == RULE_PRESET)
            g_string_append_printf(out, "the preset '%s', line %d", file_stem(rule->loc.file),
                                   rule->loc.line);
        else
            loc_format(out, rule->loc);
        g_string_append_c(out, '\n');
    }
    size_t before = out->len;
    const char *lead = "  so     ";
    for (PropertyId id = 0; id < PROPERTY_COUNT; id++) {
        const Value *is = &values->at[PROPERTY_IS], *value = &values->at[id];
        if (values_have(values, id) && (value == is || value->text != is->text))
            append_pair(out, &lead, property_specs[id].name, value->text);
    }
    for (size_t i = 0; values->to_rule && i < values->to_object.count; i++) {
        g_autofree char *key = g_strconcat("its object's ", values->to_object.items[i].name, NULL);
        append_pair(out, &lead, key, values->to_object.items[i].text);
    }
    g_string_append(out, out->len > before ? "\n" : "  so     it says nothing\n");
}

static void append_quoted(GString *out, const char *lead, const char *text)
{
    if (!text || !*text)
        return;
    g_string_append_printf(out, "%s'", lead);
    text_append_printable(out, text);
    g_string_append_c(out, '\'');
}

static void explain_subject(GString *out, RuleScope *scope, const Subject *subject, Loc loc)
{
    if (subject->kind == SUBJECT_TILE) {
        g_string_append_printf(out, "tile %u", subject->tile->id);
        append_quoted(out, " of tileset ", subject->tile->tileset->name);
    } else {
        g_string_append(out, subject->kind == SUBJECT_OBJECT  ? "object"
                             : subject->kind == SUBJECT_SHAPE ? "its collision shape"
                                                              : "no tile");
    }
    append_quoted(out, " ", subject->name);
    append_quoted(out, " of class ", subject->traits ? subject->traits->class_name : NULL);
    append_quoted(out, ", on layer ", scope->layer_name);
    g_string_append(out, " (");
    loc_format(out, loc);
    g_string_append(out, ")\n");
    append_properties(out, "  has    ", subject->traits);
    append_properties(out, "  layer  ", scope->layer ? &scope->layer->traits : NULL);

    g_autoptr(GPtrArray) rules = scope->trace = g_ptr_array_new();
    Values values;
    rules_apply(scope, subject, &values);
    append_outcome(out, rules, &values);
    scope->trace = NULL;
}

static void explain_shapes(MapReader *reader, GString *out, const TiledTileRef *tile)
{
    for (size_t i = 0; tile->tileset && i < tile->tile->shape_count; i++) {
        const TiledObject *shape = &tile->tile->shapes[i];
        explain_subject(out, &reader->scope,
                        &(Subject){SUBJECT_SHAPE, &shape->traits, shape->name, tile}, shape->loc);
    }
}

/* False if the layer has no tile there. */
static bool explain_square(MapReader *reader, GString *out, RuleScope *scope, WorldPoint cell)
{
    const TiledMap *map = reader->import->source;
    WorldPoint shift = cover_layer_shift(map, scope->layer);
    int x = cell.x - shift.x, y = cell.y - shift.y;
    if (!world_cell(reader->map, x, y))
        return false;
    uint32_t number = scope->layer->cells[y * map->width + x] & TILED_ID_MASK;
    Loc loc = scope->layer->loc;
    loc.line = scope->layer->row_lines ? scope->layer->row_lines[y] : loc.line;
    if (!number && rule_scope_covers(scope, SUBJECT_NO_TILE))
        explain_subject(out, scope, &(Subject){.kind = SUBJECT_NO_TILE}, loc);
    if (!number)
        return false;
    const TiledTileRef *tile = &g_array_index(map->placed, TiledTileRef, number - 1);
    explain_subject(out, scope, &(Subject){SUBJECT_TILE, &tile->tile->traits, NULL, tile}, loc);
    explain_shapes(reader, out, tile);
    return true;
}

/* Whether the object covers the cell, or is a thin shape beside it, or a door that lies nearest. */
static bool touches(MapReader *reader, const PlacedObject *placed, WorldPoint point)
{
    Cover *cover = &reader->import->cover;
    uint32_t cell = point.y * reader->map->width + point.x;
    cover->work = 0; /* The map is read, so it is within the limit. */
    cover_object(reader, placed, CLASS_WARP);
    for (guint i = 0; i < cover->cells->len; i++)
        if (g_array_index(cover->cells, uint32_t, i) == cell)
            return true;
    cover_shape(cover, placed->object, placed->space);
    cover_steps(cover, placed->object, placed->space);
    for (guint i = 0; i < cover->steps->len; i++)
        if (g_array_index(cover->steps, CoverStep, i).from == cell ||
            g_array_index(cover->steps, CoverStep, i).to == cell)
            return true;
    return false;
}

static void explain_objects(MapReader *reader, Question *question, RuleScope *scope,
                            WorldPoint cell)
{
    const TiledLayer *layer = scope->layer;
    Affine to_cells = cover_layer_space(reader->import->source, layer);
    for (size_t i = 0; i < layer->object_count; i++) {
        const TiledObject *object = &layer->objects[i];
        PlacedObject placed = {object, affine_after(to_cells, cover_object_space(object)), -1};
        g_autofree char *id = g_strdup_printf("%d", object->id);
        if (question->object
                ? !text_same(question->object, object->name) && !text_same(question->object, id)
                : !touches(reader, &placed, cell))
            continue;
        explain_subject(question->answer, scope,
                        &(Subject){SUBJECT_OBJECT, &object->traits, object->name, &object->tile},
                        object->loc);
        explain_shapes(reader, question->answer, &object->tile);
    }
}

/* An object that a rule adds counts on the cell nearest to its x and y. */
static void explain_added_object(void *context, const Values *values, Loc loc)
{
    MapReader *reader = context;
    const WorldMap *map = reader->map;
    const Question *question = reader->run->settings->question;
    int x, y;
    if (!value_int(reader, values, PROPERTY_X, INT_MIN / 2, &x) ||
        !value_int(reader, values, PROPERTY_Y, INT_MIN / 2, &y) ||
        CLAMP(x, map->origin_x, map->origin_x + map->width - 1) != question->x ||
        CLAMP(y, map->origin_y, map->origin_y + map->height - 1) != question->y)
        return;
    g_string_append(question->answer, "an object that a rule adds (");
    loc_format(question->answer, loc);
    g_string_append(question->answer, ")\n");
    g_autoptr(GPtrArray) rules = g_ptr_array_new();
    g_ptr_array_add(rules, (void *)values->at[PROPERTY_IS].rule);
    append_outcome(question->answer, rules, values);
}

/* Where maps share a stem, the question has folders too. An export is read after its original. */
static bool is_asked_about(const Question *question, const WorldMap *map)
{
    g_autofree char *pattern = g_strconcat("*/", question->map, ".*", NULL);
    g_autofree char *path = file_absolute(map->loc.file);
    return text_same(tiled_map_name(question->map), map->name) &&
           (!strchr(question->map, '/') || g_pattern_match_simple(pattern, path)) &&
           question->answer->len == 0;
}

void explain_place(MapReader *reader)
{
    Question *question = reader->run->settings->question;
    const TiledMap *map = reader->import->source;
    if (!question || !is_asked_about(question, reader->map))
        return;
    WorldPoint cell = {question->x - map->origin_x, question->y - map->origin_y};
    bool asks_for_cell = !question->object, has_tile = false;
    if (asks_for_cell && !world_cell(reader->map, cell.x, cell.y))
        return;
    for (guint i = 0; asks_for_cell && i < map->layers->len; i++) {
        g_auto(RuleScope) scope =
            rule_scope_new(reader->table, reader->map->name, tiled_layer(map, i), reader->diags);
        if (scope.layer->cells && explain_square(reader, question->answer, &scope, cell))
            has_tile = true;
    }
    if (asks_for_cell && !has_tile)
        explain_subject(question->answer, &reader->scope, &(Subject){.kind = SUBJECT_NO_TILE},
                        map->loc);
    for (guint i = 0; i < map->layers->len; i++) {
        g_auto(RuleScope) scope =
            rule_scope_new(reader->table, reader->map->name, tiled_layer(map, i), reader->diags);
        explain_objects(reader, question, &scope, cell);
    }
    if (asks_for_cell)
        rules_add_objects(&reader->scope, &map->traits, explain_added_object, reader);
}
