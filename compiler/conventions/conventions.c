/* The order in which a map is read, and what is said once all are. */
#include "map_reader.h"
#include "os.h"
#include "thing.h"

static void clear_place(void *place)
{
    g_clear_pointer(&((MapPlace *)place)->properties, g_array_unref);
}

static void clear_door(void *door)
{
    g_clear_pointer(&((MapDoor *)door)->to_object, g_array_unref);
}

static MapNotes *notes_new(WorldMap *map)
{
    MapNotes notes = {.map = map,
                      .places = g_array_new(FALSE, FALSE, sizeof(MapPlace)),
                      .doors = g_array_new(FALSE, FALSE, sizeof(MapDoor)),
                      .unread = g_array_new(FALSE, FALSE, sizeof(Unread))};
    g_array_set_clear_func(notes.places, clear_place);
    g_array_set_clear_func(notes.doors, clear_door);
    return g_memdup2(&notes, sizeof notes);
}

static void notes_free(void *item)
{
    MapNotes *notes = item;
    g_array_unref(notes->places);
    g_array_unref(notes->doors);
    g_array_unref(notes->unread);
    g_free(notes);
}

Conventions *conventions_new(const Import *import, Diags *diags)
{
    RuleTable *table = rule_table_new(import->settings, diags);
    if (!table)
        return NULL;
    Conventions *conventions = g_new0(Conventions, 1);
    conventions->import = import;
    conventions->table = table;
    conventions->notes = g_hash_table_new_full(NULL, NULL, NULL, notes_free);
    g_mutex_init(&conventions->lock);
    return conventions;
}

void conventions_free(Conventions *conventions)
{
    rule_table_free(conventions->table);
    g_hash_table_unref(conventions->notes);
    g_mutex_clear(&conventions->lock);
    g_free(conventions);
}

static const char *word_of(const Values *values, PropertyId id)
{
    return values_have(values, id) ? g_intern_string(values->at[id].text) : NULL;
}

static void read_map_properties(MapReader *reader)
{
    WorldMap *map = reader->map;
    const Import *run = reader->run;
    const Values *values = &reader->map_values;
    Subject subject = {.kind = SUBJECT_MAP, .traits = &reader->import->source->traits};
    rules_apply(&reader->scope, &subject, &reader->map_values);
    warn_of_typos(reader, &subject, values, CLASS_NONE, map->loc);

    int rules = value_choice(reader, values, PROPERTY_RULES, run->rule_choices.names);
    int npc_rules = value_choice(reader, values, PROPERTY_NPC_RULES, run->npc_rule_choices.names);
    /* The settings' choice is needed already, as the size of a tileset depends on it. */
    map->rules = run->rules ? run->rules : run->rule_choices.items[MAX(rules, 0)];
    map->npc_rules = run->npc_rule_choices.items[MAX(npc_rules, 0)];
    map->diagonals = value_is_true(reader, values, PROPERTY_DIAGONALS);
    if (value_is_true(reader, values, PROPERTY_SCRIPTED))
        map->flags |= MP_MAP_SCRIPTED;
    map->group = word_of(values, PROPERTY_GROUP);
    map->music = word_of(values, PROPERTY_MUSIC);
    values_add_accepted(values, &map->attributes);
    const Value *resets = &values->at[PROPERTY_RESETS];
    if (values_have(values, PROPERTY_RESETS))
        thing_add_resets(map, (ThingText){resets->text, resets->loc}, reader->diags);
}

static MapReader reader_new(Conventions *conventions, TiledImport *import)
{
    MapNotes *notes = notes_new(import->map);
    g_mutex_lock(&conventions->lock);
    g_hash_table_insert(conventions->notes, import->map, notes);
    g_mutex_unlock(&conventions->lock);
    return (MapReader){
        .import = import,
        .run = conventions->import,
        .table = conventions->table,
        .map = import->map,
        .diags = import->diags,
        .notes = notes,
        .scope = rule_scope_new(conventions->table, import->map->name, NULL, import->diags),
    };
}

void conventions_read_map_properties(Conventions *conventions, TiledImport *import)
{
    MapReader reader = reader_new(conventions, import);
    read_map_properties(&reader);
    rule_scope_clear(&reader.scope);
}

void conventions_read_accepted(Conventions *conventions, const TiledImport *import,
                               const TiledTraits *traits, GArray **attributes)
{
    g_auto(RuleScope) scope =
        rule_scope_new(conventions->table, import->map->name, NULL, import->diags);
    Values values;
    rules_apply(&scope, &(Subject){.kind = SUBJECT_OBJECT, .traits = traits}, &values);
    values_add_accepted(&values, attributes);
}

static void read_map(void *conventions, TiledImport *import)
{
    const WorldMap *map = import->map;
    MapReader reader = reader_new(conventions, import);
    reader.slots = g_new0(CellSlots, (size_t)map->width * map->height);
    os_will_fill(reader.slots, sizeof(CellSlots) * map->width * map->height);
    reader.row_weights = g_new0(uint8_t, map->height);
    reader.shapes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    reader.placed = g_ptr_array_new_with_free_func(g_free);
    reader.by_id = g_hash_table_new(NULL, NULL);
    reader.by_name = g_hash_table_new(g_str_hash, g_str_equal);
    reader.references = g_array_new(FALSE, FALSE, sizeof(Reference));
    reader.spawns = g_array_new(FALSE, FALSE, sizeof(Spawn));

    read_map_properties(&reader);
    read_tile_layers(&reader);
    read_objects(&reader);
    make_cells(&reader);
    finish_doors(&reader);
    place_spawns(&reader);
    note_unread_properties(&reader);
    explain_place(&reader);

    g_free(reader.slots);
    g_free(reader.row_weights);
    g_hash_table_unref(reader.shapes);
    g_ptr_array_unref(reader.placed);
    g_hash_table_unref(reader.by_id);
    g_hash_table_unref(reader.by_name);
    g_array_unref(reader.references);
    g_array_unref(reader.spawns);
    rule_scope_clear(&reader.scope);
}

TiledGame conventions_reader(Conventions *conventions)
{
    return (TiledGame){read_map, conventions};
}

static void report_conventions(const Conventions *conventions, Diags *diags)
{
    bool has_rules = false;
    GHashTableIter all;
    g_hash_table_iter_init(&all, conventions->notes);
    for (void *notes; g_hash_table_iter_next(&all, NULL, &notes);)
        has_rules = has_rules || ((MapNotes *)notes)->has_rules;
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < conventions->table->rules->len; i++) {
        const Rule *rule = conventions->table->rules->pdata[i];
        if (rule->matched && rule->about && rule->origin == RULE_DEFAULT)
            g_string_append_printf(list, "%s%s", list->len ? ", " : "", rule->about);
    }
    if (list->len > 0) {
        diag_note(diags, (Loc){0}, "conventions", "walls were read from %s", list->str);
    } else if (!has_rules) {
        diag_warning(diags, (Loc){0}, "no-movement-rules",
                     "found no movement rules or collision conventions, so every tile is floor");
        diag_help(diags, "give wall tiles the bool property 'collides'; or run 'mapc init', which "
                         "works out rules for your game's own names");
    }
}

void conventions_finish(Conventions *conventions, World *world, Diags *diags)
{
    if (g_hash_table_size(conventions->notes) == 0)
        return;
    aim_doors(conventions, world);
    if (!conventions->import->settings->borrowed)
        rule_table_report_unmatched(conventions->table, diags);
    report_conventions(conventions, diags);
    report_leftovers(conventions, world, diags);
}
