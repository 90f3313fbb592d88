/* Runs the same reader as `mapc check` on maps that are in memory, and floods the result. */
#include "draft_trial.h"

#include <string.h>

#include "map_names.h"
#include "parallel.h"
#include "settings.h"

enum {
    LEAST_ROOM = 4 /* Cells around an anchor, for it to count as free. */
};

typedef struct TrialMaps {
    const Survey *survey;
    TiledGame game;
    WorldMap **maps;
} TrialMaps;

typedef struct Meter {
    DraftTrial *trial;
    GHashTable *by_name; /* WorldMap */
    GHashTable *anchors; /* The set of their WorldCell. */
    GHashTable *missing; /* The set of the names of maps. */
} Meter;

static void read_map(void *context, size_t index, Diags *diags)
{
    TrialMaps *maps = context;
    maps->maps[index] = tiled_import_map(survey_map(maps->survey, (guint)index), maps->game, diags);
}

static WorldCell *landing_of(const WorldMap *target, const WorldObject *warp)
{
    if (!warp->to_name)
        return world_cell(target, warp->to_x - target->origin_x, warp->to_y - target->origin_y);
    for (guint i = 0; i < target->markers->len; i++) {
        const WorldMarker *marker = &g_array_index(target->markers, WorldMarker, i);
        if (marker->name == warp->to_name)
            return world_cell(target, marker->x, marker->y);
    }
    for (guint i = 0; i < target->objects->len; i++)
        if (world_object(target, i)->name == warp->to_name)
            return world_cell(target, world_object(target, i)->x, world_object(target, i)->y);
    return NULL;
}

static bool is_same_object(const WorldObject *a, const WorldObject *b)
{
    return a->kind == b->kind && a->loc.line == b->loc.line && a->name == b->name &&
           a->to_map == b->to_map;
}

/* Counts the door whose first cell is the object `first`. Gives the object after its last. */
static guint measure_door(const Meter *meter, const WorldMap *map, guint first)
{
    DoorCounts *doors = &meter->trial->doors;
    const WorldObject *warp = world_object(map, first);
    const WorldMap *target = g_hash_table_lookup(meter->by_name, warp->to_map);
    WorldCell *landing = NULL;
    bool open = false;
    guint end = first;
    for (; end < map->objects->len && is_same_object(warp, world_object(map, end)); end++) {
        const WorldObject *part = world_object(map, end);
        open = open || world_cell(map, part->x, part->y)->layer != LAYER_OBSTACLE;
        if (target && (!landing || landing->layer == LAYER_OBSTACLE))
            landing = landing_of(target, part);
    }
    doors->all++;
    if (!open)
        doors->walled++;
    if (target)
        doors->found++;
    else if (g_hash_table_add(meter->missing, (void *)warp->to_map))
        doors->missing_maps++;
    if (!landing)
        return end;
    doors->landed++;
    g_hash_table_add(meter->anchors, landing);
    if (landing->layer != LAYER_OBSTACLE)
        doors->on_floor++;
    else if (landing == target->cells)
        doors->at_origin++;
    return end;
}

static void measure_objects(const Meter *meter, const WorldMap *map)
{
    for (guint i = 0; i < map->objects->len;) {
        const WorldObject *object = world_object(map, i);
        bool arrives = object->kind == MP_OBJECT_START || object->kind == MP_OBJECT_ARRIVAL;
        if (arrives && (i == 0 || !is_same_object(world_object(map, i - 1), object)))
            g_hash_table_add(meter->anchors, world_cell(map, object->x, object->y));
        i = object->kind == MP_OBJECT_WARP && object->to_map ? measure_door(meter, map, i) : i + 1;
    }
}

/* Floods from a cell. Gives how many anchors it met, if they are free; else 0. */
static size_t flood(const Meter *meter, const WorldMap *map, int start, bool *seen, bool has_doors)
{
    DraftTrial *trial = meter->trial;
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(int));
    size_t anchors = 0;
    bool meets_door = false;
    seen[start] = true;
    g_array_append_val(queue, start);
    for (guint i = 0; i < queue->len; i++) {
        int cell = g_array_index(queue, int, i);
        if (g_hash_table_contains(meter->anchors, &map->cells[cell]))
            anchors++;
        meets_door = meets_door || (map->cells[cell].layer & MP_LAYER_TRANSITION);
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
            const WorldCell *next =
                world_cell(map, cell % map->width + mp_dx(dir), cell / map->width + mp_dy(dir));
            int index = next ? (int)(next - map->cells) : 0;
            if (next && next->layer == LAYER_OBSTACLE) {
                (*(next->flags & MP_CELL_VOID ? &trial->beside_void : &trial->beside_wall))++;
            } else if (next && !seen[index]) {
                seen[index] = true;
                g_array_append_val(queue, index);
            }
        }
    }
    trial->reached += queue->len;
    bool has_room = queue->len >= MIN(LEAST_ROOM, (guint)(map->width * map->height) / 2);
    return has_room && (meets_door || !has_doors) ? anchors : 0;
}

static void measure_corners(DraftTrial *trial, const WorldMap *map, int x, int y)
{
    bool has_corner = false;
    for (int i = 0; i < 9; i++) {
        int dx = i % 3 - 1, dy = i / 3 - 1;
        const WorldCell *next = world_cell(map, x + dx, y + dy);
        if ((!dx && !dy) || !next || next->layer == LAYER_OBSTACLE)
            continue;
        if (!dx || !dy)
            return;
        has_corner = true;
    }
    (*(has_corner ? &trial->cornered : &trial->sealed))++;
}

static void measure_cells(const Meter *meter, const WorldMap *map)
{
    DraftTrial *trial = meter->trial;
    int count = map->width * map->height;
    g_autofree bool *seen = g_new0(bool, count);
    bool has_doors = false;
    trial->cells += count;
    for (int i = 0; i < count; i++) {
        if (map->cells[i].layer == LAYER_OBSTACLE)
            (*(map->cells[i].flags & MP_CELL_VOID ? &trial->voids : &trial->walls))++;
        if (map->cells[i].layer & MP_LAYER_TRANSITION) {
            has_doors = true;
            measure_corners(trial, map, i % map->width, i / map->width);
        }
    }
    for (int i = 0; i < count; i++)
        if (!seen[i] && map->cells[i].layer != LAYER_OBSTACLE &&
            g_hash_table_contains(meter->anchors, &map->cells[i]))
            trial->free_anchors += flood(meter, map, i, seen, has_doors);
}

static void measure(DraftTrial *trial)
{
    const World *world = trial->world;
    g_autoptr(GHashTable) by_name = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) anchors = g_hash_table_new(NULL, NULL),
                          missing = g_hash_table_new(NULL, NULL);
    Meter meter = {trial, by_name, anchors, missing};
    for (guint i = 0; i < world->maps->len; i++)
        g_hash_table_insert(by_name, (void *)world_map(world, i)->name, world_map(world, i));
    for (guint i = 0; i < world->maps->len; i++)
        measure_objects(&meter, world_map(world, i));
    trial->anchors = g_hash_table_size(anchors);
    for (guint i = 0; i < world->maps->len; i++)
        measure_cells(&meter, world_map(world, i));
}

static void apply_draft(const Draft *draft, const char *extra, Settings *settings, Diags *diags)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < draft->guesses->len; i++)
        g_string_append_printf(text, "- {%s}\n", draft_guess(draft, i)->rule);
    g_string_append(text, extra ? extra : "");
    Document *document = document_parse(SETTINGS_FILE_NAME, text->str, diags);
    settings->read = (RuleList){document, document ? document_root(document) : NULL};
    settings->no_art = true;
    for (guint i = 0; i < draft->ignored->len; i++) {
        Alias alias = {.theirs = g_array_index(draft->ignored, TextPair, i).key, .ours = "ignore"};
        g_array_append_val(settings->properties, alias);
    }
}

DraftTrial draft_try(const Draft *draft, const char *extra)
{
    const Survey *survey = draft->survey;
    DraftTrial trial = {.world = world_new()};
    g_autoptr(SettingsFile) file = settings_read(NULL, draft->preset, survey->games, &trial.diags);
    apply_draft(draft, extra, &file->settings, &trial.diags);
    g_auto(Choices) rules = choices_of_rules(survey->games);
    g_auto(Choices) npc_rules = choices_of_npc_rules(survey->games);
    Import import = {.settings = &file->settings,
                     .world = trial.world,
                     .rule_choices = rules,
                     .npc_rule_choices = npc_rules};
    g_autoptr(Conventions) conventions = conventions_new(&import, &trial.diags);
    if (!conventions)
        return trial;

    g_autofree WorldMap **maps = g_new0(WorldMap *, survey->maps->len + 1);
    parallel_for(survey->maps->len, 0, read_map,
                 &(TrialMaps){survey, conventions_reader(conventions), maps}, &trial.diags);
    for (guint i = 0; i < survey->maps->len; i++)
        if (maps[i])
            g_ptr_array_add(trial.world->maps, maps[i]);
    map_names_tell_apart(trial.world->maps, &trial.diags);
    conventions_finish(conventions, trial.world, &trial.diags);
    trial.leftovers = conventions_leftovers(conventions, trial.world);
    measure(&trial);
    return trial;
}

void draft_trial_clear(DraftTrial *trial)
{
    g_clear_pointer(&trial->world, world_free);
    g_clear_pointer(&trial->leftovers, g_array_unref);
    diags_clear(&trial->diags);
}
