/* Finds where each kind of door lands: lists the ways that its properties suggest, tries each, and
 * keeps the first that lands most doors. */
#include <string.h>

#include "door_guess.h"
#include "draft_trial.h"
#include "file.h"
#include "text.h"

enum {
    MOST_DOORS = 400, /* That are searched for links to their targets. */
    MOST_LINKS = 3,
    MOST_ALIKE = 3 /* A value that more objects of one map share picks out none of them. */
};

static const double most = 0.7;

/* A value that doors share with an object of the map that they lead to. */
typedef struct SharedValue {
    const char *key, *variable; /* The object's property or "name"; and the door's, as YAML. */
    size_t doors, wide, same_size;
} SharedValue;

/* The doors of one guess alone: those of a trial with it, less those of a trial without. */
static DoorCounts count_doors(Draft *draft, const DoorGuess *door, const char *settings)
{
    Guess *guess = draft_guess(draft, door->guess);
    char *rule = guess->rule;
    guess->rule = g_strconcat(rule, settings ? ", " : NULL, settings, NULL);
    g_auto(DraftTrial) trial = draft_try(draft, NULL);
    g_free(guess->rule);
    guess->rule = rule;
    DoorCounts counts = trial.doors;
    counts.all -= MIN(door->others.all, counts.all);
    counts.found -= MIN(door->others.found, counts.found);
    counts.landed -= MIN(door->others.landed, counts.landed);
    counts.on_floor -= MIN(door->others.on_floor, counts.on_floor);
    counts.at_origin -= MIN(door->others.at_origin, counts.at_origin);
    counts.walled -= MIN(door->others.walled, counts.walled);
    counts.missing_maps -= MIN(door->others.missing_maps, counts.missing_maps);
    return counts;
}

static void count_others(Draft *draft, DoorGuess *door)
{
    Guess *guess = draft_guess(draft, door->guess);
    char *rule = guess->rule;
    guess->rule = (char *)"kind: tileset, is: scenery";
    g_auto(DraftTrial) trial = draft_try(draft, NULL);
    guess->rule = rule;
    door->others = trial.doors;
}

/* The property that goes with `x` as dest_y goes with dest_x; or NULL. */
static const char *partner_of(const Sample *sample, const char *x)
{
    static const char *const swaps[][2] = {
        {"x", "y"}, {"X", "Y"}, {"column", "row"}, {"col", "row"}, {"Col", "Row"}};
    for (size_t i = 0; i < G_N_ELEMENTS(swaps); i++) {
        for (const char *at = x; (at = strstr(at, swaps[i][0])); at++) {
            const char *y =
                yaml_format("%.*s%s%s", (int)(at - x), x, swaps[i][1], at + strlen(swaps[i][0]));
            if (tiled_property(sample->traits, y))
                return y;
        }
    }
    return NULL;
}

static bool try_cell(Draft *draft, DoorGuess *door, const char *settings)
{
    /* Few numbers of pixels are small enough to be cells, and nearly all cells would pass as
     * pixels. */
    const char *const units[] = {
        settings, yaml_format("%s%spixels: true", settings ? settings : "", settings ? ", " : "")};
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        DoorCounts counts = count_doors(draft, door, units[i]);
        if (share(counts.landed, counts.found) < most)
            continue;
        if (units[i])
            guess_extend(draft_guess(draft, door->guess), units[i]);
        return true;
    }
    return false;
}

/* A cell in one property needs a second `has`, and so a rule of its own. */
static bool try_cell_in_text(Draft *draft, DoorGuess *door, const TiledProperty *property)
{
    g_auto(GStrv) parts = g_regex_split_simple("^(\\(?)-?[\\d.]+(\\s*[, :;x]\\s*)-?[\\d.]+(\\)?)$",
                                               property->value, G_REGEX_RAW, 0);
    if (g_strv_length(parts) < 4)
        return false;
    const char *pattern =
        yaml_scalar(yaml_format("%s${to_x}%s$to_y%s", parts[1], parts[2], parts[3]));
    draft_add(draft,
              yaml_format("%shas: {%s: %s}", door->selector, yaml_name(property->name), pattern),
              "Where they land.");
    if (try_cell(draft, door, NULL))
        return true;
    g_array_set_size(draft->guesses, draft->guesses->len - 1);
    return false;
}

static bool try_cells(Draft *draft, DoorGuess *door)
{
    g_autoptr(GHashTable) tried = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < MIN(door->doors->len, MOST_DOORS); i++) {
        const Sample *sample =
            survey_sample(draft->survey, g_array_index(door->doors, DoorSample, i).sample);
        g_autoptr(GPtrArray) properties = sample_properties(sample);
        for (guint j = 0; j < properties->len; j++) {
            const TiledProperty *property = properties->pdata[j];
            double number;
            if (!g_hash_table_add(tried, (void *)property->name) ||
                name_has_word(property->name, "offset|size|scale|speed"))
                continue;
            const char *y = tiled_parse_number(property->value, &number)
                                ? partner_of(sample, property->name)
                                : NULL;
            if (y && try_cell(draft, door,
                              yaml_format("to_x: %s, to_y: %s", yaml_variable(property->name),
                                          yaml_variable(y)))) {
                door->x = property->name;
                door->y = y;
                return true;
            }
            if (try_cell_in_text(draft, door, property))
                return true;
        }
    }
    return false;
}

/* TextPair: its name, and its properties but for the one that names a map. */
static GArray *list_values(const Sample *sample, const DoorGuess *door)
{
    GArray *values = g_array_new(FALSE, FALSE, sizeof(TextPair));
    g_autoptr(GPtrArray) properties = sample_properties(sample);
    if (*sample_name(sample))
        g_array_append_vals(values, &(TextPair){"name", sample_name(sample)}, 1);
    for (guint i = 0; i < properties->len; i++) {
        const TiledProperty *property = properties->pdata[i];
        double number;
        bool is_flag = truth_of(property->value) != TRUTH_UNCLEAR &&
                       !tiled_parse_number(property->value, &number);
        if (*property->value && !is_flag && g_strcmp0(property->name, door->property) != 0)
            g_array_append_vals(values, &(TextPair){property->name, property->value}, 1);
    }
    return values;
}

static SharedValue *find_link(GArray *links, const char *key, const char *variable)
{
    for (guint i = 0; i < links->len; i++) {
        SharedValue *link = &g_array_index(links, SharedValue, i);
        if (link->variable == variable && strcmp(link->key, key) == 0)
            return link;
    }
    g_array_append_vals(links, &(SharedValue){.key = key, .variable = variable}, 1);
    return &g_array_index(links, SharedValue, links->len - 1);
}

static void note_link(GArray *links, const Sample *from, const Sample *to, const char *key,
                      const char *variable)
{
    SharedValue *link = find_link(links, key, variable);
    link->doors++;
    if (from->object && to->object && from->object->width != from->object->height) {
        link->wide++;
        if (from->object->width == to->object->width && from->object->height == to->object->height)
            link->same_size++;
    }
}

/* What one door has in common with the objects and layers of its target. */
static GArray *links_of_door(const Survey *survey, const DoorGuess *door, DoorSample trip)
{
    const Sample *from = survey_sample(survey, trip.sample);
    GArray *links = g_array_new(FALSE, FALSE, sizeof(SharedValue));
    g_autoptr(GArray) own = list_values(from, door);
    const guint *first = &g_array_index(survey->first, guint, trip.target);
    for (guint i = first[0]; i < first[1]; i++) {
        const Sample *to = survey_sample(survey, i);
        g_autoptr(GArray) values = to->layer && to != from ? list_values(to, door) : NULL;
        for (guint j = 0; values && j < values->len; j++) {
            TextPair value = g_array_index(values, TextPair, j);
            for (guint k = 0; k < own->len; k++)
                if (text_same(g_array_index(own, TextPair, k).text, value.text))
                    note_link(links, from, to, value.key,
                              yaml_variable(g_array_index(own, TextPair, k).key));
            /* A door that is named after the map leads back to it, which needs no link. */
            if ((door->property || strcmp(value.key, "name") != 0) &&
                survey_find_map(survey, value.text) == (int)from->map)
                note_link(links, from, to, value.key, yaml_variable("map_name"));
        }
    }
    return links;
}

/* A name is what a door aims at most often, so it wins a tie. */
static int likeliest_first(const void *a, const void *b)
{
    const SharedValue *left = a, *right = b;
    if (left->doors != right->doors)
        return left->doors > right->doors ? -1 : 1;
    bool names[] = {strcmp(left->key, "name") == 0 && strcmp(left->variable, "$name") != 0,
                    strcmp(right->key, "name") == 0 && strcmp(right->variable, "$name") != 0};
    if (names[0] == names[1])
        return 0;
    return names[0] ? -1 : 1;
}

static GArray *list_links(const Survey *survey, const DoorGuess *door)
{
    GArray *links = g_array_new(FALSE, FALSE, sizeof(SharedValue));
    for (guint i = 0; i < MIN(door->doors->len, MOST_DOORS); i++) {
        g_autoptr(GArray) own =
            links_of_door(survey, door, g_array_index(door->doors, DoorSample, i));
        for (guint j = 0; j < own->len; j++) {
            const SharedValue *found = &g_array_index(own, SharedValue, j);
            /* Doors that all have one name are not linked by it. */
            bool is_pair =
                found->variable == yaml_variable(found->key) && strcmp(found->key, "name") != 0;
            if ((found->doors > MOST_ALIKE && !is_pair) ||
                (g_str_has_prefix(door->selector, "name:") &&
                 strcmp(found->variable, "$name") == 0))
                continue;
            SharedValue *link = find_link(links, found->key, found->variable);
            link->doors++;
            link->wide += MIN(found->wide, 1);
            link->same_size += MIN(found->same_size, 1);
        }
    }
    g_array_sort(links, likeliest_first);
    return links;
}

static bool try_link(Draft *draft, DoorGuess *door, const SharedValue *link)
{
    const char *to = strcmp(link->key, "name") == 0 && strcmp(link->variable, "$map_name") != 0
                         ? yaml_format("to: %s", link->variable)
                         : yaml_format("to: {%s: %s}", yaml_scalar(link->key), link->variable);
    /* Two doors with one id are a pair only if each leads to the other's map. */
    const char *const ways[] = {
        link->variable == yaml_variable(link->key) ? yaml_format("%s, land: back", to) : NULL, to};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        DoorCounts counts = ways[i] ? count_doors(draft, door, ways[i]) : (DoorCounts){0};
        if (share(counts.landed, counts.found) < most)
            continue;
        guess_extend(draft_guess(draft, door->guess), ways[i]);
        if (share(link->same_size, link->wide) >= most)
            guess_extend(draft_guess(draft, door->guess), "keep_offset: true");
        return true;
    }
    return false;
}

static bool try_links(Draft *draft, DoorGuess *door)
{
    g_autoptr(GArray) links = list_links(draft->survey, door);
    for (guint i = 0; i < MIN(links->len, MOST_LINKS); i++) {
        const SharedValue *link = &g_array_index(links, SharedValue, i);
        if (share(link->doors, MIN(door->doors->len, MOST_DOORS)) >= most &&
            try_link(draft, door, link))
            return true;
    }
    return false;
}

static bool has_start(const WorldMap *map)
{
    for (guint i = 0; i < map->objects->len; i++)
        if (world_object(map, i)->kind == MP_OBJECT_START ||
            world_object(map, i)->kind == MP_OBJECT_ARRIVAL)
            return true;
    return false;
}

static bool most_maps_have_starts(const Draft *draft)
{
    g_auto(DraftTrial) trial = draft_try(draft, NULL);
    size_t count = 0;
    for (guint i = 0; i < trial.world->maps->len; i++)
        if (has_start(world_map(trial.world, i)))
            count++;
    return share(count, trial.world->maps->len) >= most;
}

void guess_landings(Draft *draft, const GPtrArray *doors)
{
    for (guint i = 0; i < doors->len; i++) {
        DoorGuess *door = doors->pdata[i];
        count_others(draft, door);
        if (door->has_cell)
            try_cell(draft, door, NULL);
        else if (!door->has_landing)
            door->has_landing = try_cells(draft, door) || try_links(draft, door);
        if (!door->has_landing && most_maps_have_starts(draft))
            guess_extend(draft_guess(draft, door->guess), "land: start");
    }
}

static char *describe(const DoorGuess *door, const DoorCounts *counts, bool lead_outside)
{
    GString *remark = g_string_new(NULL);
    g_string_printf(remark, "%zu door%s, ", counts->all, text_plural(counts->all));
    if (counts->found == counts->all)
        g_string_append(remark, "all of whose maps exist");
    else
        g_string_append_printf(remark, "%zu of whose maps exist%s", counts->found,
                               lead_outside ? "; the rest are taken to leave these maps" : "");
    if (door->has_landing)
        g_string_append_printf(remark, ". %zu land%s on floor.", counts->on_floor,
                               counts->on_floor == 1 ? "s" : "");
    else
        g_string_append(remark, ". They name no place to land.");
    return g_string_free(remark, FALSE);
}

void settle_doors(Draft *draft, const GPtrArray *doors)
{
    for (guint i = 0; i < doors->len; i++) {
        DoorGuess *door = doors->pdata[i];
        count_others(draft, door);
        DoorCounts counts = count_doors(draft, door, NULL);
        /* A few missing maps are mistakes. Many are shops, battles or another game's maps. */
        bool lead_outside = counts.missing_maps >= 3 && share(counts.found, counts.all) < 0.92;
        if (lead_outside)
            guess_extend(draft_guess(draft, door->guess), "outside: true");
        if (share(counts.walled, counts.all) >= 0.3) {
            guess_extend(draft_guess(draft, door->guess), "bump: true");
            counts = count_doors(draft, door, NULL);
        }
        g_free(draft_guess(draft, door->guess)->remark);
        draft_guess(draft, door->guess)->remark = describe(door, &counts, lead_outside);
        if (door->x && counts.at_origin >= 2)
            draft_add(draft,
                      yaml_format("%shas: {%s: 0, %s: 0}, land: anywhere", door->selector,
                                  yaml_name(door->x), yaml_name(door->y)),
                      "%zu doors give the cell 0,0, which is a wall.", counts.at_origin);
    }
}
