/* Finds starts, NPCs, exits and chests by the words that games use for them, and how NPCs move by
 * their properties. */
#include <string.h>

#include "draft_trial.h"
#include "families.h"
#include "text.h"

#define PEOPLE                                                                                     \
    "npc\\w*|villager|character|char|person|people|citizen|\\w*folk|animal|actor|sprite|guard|"    \
    "merchant|trainer"
#define ENEMIES "enemy|enemies|monster|mob|foe"
#define PLAYERS "player\\w*|hero|start\\w*"
#define NO_PLAYER                                                                                  \
    PEOPLE "|" ENEMIES "|item|particle|boss|battle|cutscene|dialog\\w*|camera|house|bed"

enum {
    MOST_MOVEMENTS = 16
};

/* What the NPCs of a family have under one name. */
typedef struct NpcProperty {
    const char *name;
    GPtrArray *values; /* Each once. */
} NpcProperty;

static const char *movement_for(const char *property, const char *value, bool has_path)
{
    static const char *const movements[][2] = {
        {"stay", "stay\\w*|idle|still|static|stationary|stand\\w*|none|no|fixed|rest\\w*|look\\w*|"
                 "turn\\w*|spin\\w*"},
        {"left-right", "horiz\\w*|left +right|leftright"},
        {"up-down", "vert\\w*|up +down|updown"},
        {"patrol", "patrol\\w*|path\\w*|route|waypoint|loop|\\w*clockwise"},
        {"wander",
         "\\w*wander\\w*|\\w*random\\w*|roam\\w*|walk\\w*|free|mov(e|ing)|stroll\\w*|auto\\w*"}};
    TextTruth truth = truth_of(value);
    if (truth != TRUTH_UNCLEAR && name_has_word(property, movements[0][1]))
        return truth == TRUTH_TRUE ? "stay" : "wander";
    if (truth != TRUTH_UNCLEAR &&
        name_has_word(property,
                      "wander\\w*|roam\\w*|walk(ing)?|mov(e|ing|able)|mobile|random\\w*") &&
        !name_has_word(property, "speed|range|radius|dist\\w*|delay|time\\w*|x|y"))
        return truth == TRUTH_TRUE ? "wander" : "stay";
    for (size_t i = 0; i < G_N_ELEMENTS(movements); i++)
        if (name_has_word(value, movements[i][1]))
            return strcmp(movements[i][0], "patrol") == 0 && !has_path ? "wander" : movements[i][0];
    return NULL;
}

static void clear_property(void *property)
{
    g_ptr_array_unref(((NpcProperty *)property)->values);
}

static GArray *list_properties(const Family *family)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(NpcProperty));
    g_array_set_clear_func(list, clear_property);
    for (guint i = 0; i < family->samples->len; i++) {
        g_autoptr(GPtrArray) properties = sample_properties(family_sample(family, i));
        for (guint j = 0; j < properties->len; j++) {
            const TiledProperty *property = properties->pdata[j];
            guint at = 0;
            while (at < list->len &&
                   !text_same(g_array_index(list, NpcProperty, at).name, property->name))
                at++;
            if (at == list->len)
                g_array_append_vals(list, &(NpcProperty){property->name, g_ptr_array_new()}, 1);
            GPtrArray *values = g_array_index(list, NpcProperty, at).values;
            if (*property->value && values->len <= MOST_MOVEMENTS &&
                !g_ptr_array_find_with_equal_func(values, property->value, g_str_equal, NULL))
                g_ptr_array_add(values, (void *)property->value);
        }
    }
    return list;
}

/* NULL unless most of its values are words for a movement. */
static const char *read_movement(const NpcProperty *property, bool has_path)
{
    g_autoptr(GString) words = g_string_new(NULL);
    guint known = 0;
    for (guint i = 0; i < property->values->len; i++) {
        const char *value = property->values->pdata[i];
        const char *ours =
            strlen(value) < 48 ? movement_for(property->name, value, has_path) : NULL;
        if (ours)
            known++;
        /* To take a walker for a statue could hide a soft-lock, so one that is unclear wanders. */
        if (!ours || !text_same(ours, value))
            g_string_append_printf(words, "%s%s: %s", words->len ? ", " : "", yaml_scalar(value),
                                   ours ? ours : "wander");
    }
    if (known == 0 || 2 * known < property->values->len || property->values->len > MOST_MOVEMENTS ||
        name_has_word(property->name,
                      "dialog\\w*|text|message|say|name|anim\\w*|sprite|facing|dir\\w*"))
        return NULL;
    const char *movement = yaml_format("movement: %s", yaml_variable(property->name));
    return words->len ? yaml_format("%s, words: {%s}", movement, words->str) : movement;
}

static const NpcProperty *find_property(const GArray *list, const char *words, const char *unless)
{
    for (guint i = 0; i < list->len; i++) {
        const NpcProperty *property = &g_array_index(list, NpcProperty, i);
        if (property->values->len > 0 && name_has_word(property->name, words) &&
            !name_has_word(property->name, unless))
            return property;
    }
    return NULL;
}

/* A range or a path is a rule of its own, so that `words` cannot touch its numbers. */
static void guess_limits(Draft *draft, const Family *family, const NpcProperty *path,
                         const NpcProperty *range, bool moves)
{
    double number;
    if (path && !text_same(path->name, "path"))
        draft_add(draft, yaml_format("%s, path: %s", family->condition, yaml_variable(path->name)),
                  "Those that patrol.");
    if (!range || !tiled_parse_number(range->values->pdata[0], &number) ||
        (moves && text_same(range->name, "range")))
        return;
    bool in_pixels = number >= survey_map(draft->survey, family_sample(family, 0)->map)->tile_width;
    draft_add(draft,
              yaml_format("%s%s, range: %s%s%s", family->condition,
                          moves || family->kind == FAMILY_HAS
                              ? ""
                              : yaml_format(", has: %s", yaml_name(range->name)),
                          yaml_variable(range->name), moves ? "" : ", movement: wander",
                          in_pixels ? ", pixels: true" : ""),
              "How far they stray.");
}

/* The class of the objects that mark out a path, where each NPC has a layer to itself; or NULL. */
static const char *find_waypoints(const Survey *survey, const Family *family)
{
    const char *found = NULL;
    for (guint i = 1; i < family->samples->len; i++)
        if (family_sample(family, i)->layer == family_sample(family, i - 1)->layer)
            return NULL;
    for (guint i = 0; i < survey->samples->len && !found; i++) {
        const Sample *sample = survey_sample(survey, i);
        for (guint j = 0; sample->object && j < family->samples->len &&
                          name_has_word(sample->traits->class_name, "path|waypoint|route|patrol");
             j++)
            if (family_sample(family, j)->layer == sample->layer)
                found = sample->traits->class_name;
    }
    return found;
}

static void guess_npcs(Draft *draft, const Family *family, bool is_ours)
{
    g_autoptr(GArray) properties = list_properties(family);
    const NpcProperty *path =
        find_property(properties, "path|route|waypoint|patrol +(path|point|route)",
                      "sprite|image|texture|file|script|dialog\\w*|sound");
    const NpcProperty *range =
        find_property(properties, "radius|range|leash|distance",
                      "sight|view|vision|aggro|talk|attack|interact\\w*|light|sound|detect\\w*");
    if (path && strpbrk(path->values->pdata[0], "/\\"))
        path = NULL;
    const char *points = path ? NULL : find_waypoints(draft->survey, family);
    const char *movement = NULL;
    for (guint i = 0; i < properties->len && !movement; i++)
        movement = read_movement(&g_array_index(properties, NpcProperty, i), path || points);
    /* A bare radius is as likely to be how far they see. */
    if (range && !movement &&
        !name_has_word(range->name, "wander\\w*|roam\\w*|mov\\w*|walk\\w*|leash"))
        range = NULL;
    guint count = family->samples->len;
    if (!is_ours || (movement && strcmp(movement, "movement: $movement") != 0))
        draft_add(draft,
                  yaml_format("%s%s%s%s", family->condition, is_ours ? "" : ", is: npc",
                              movement ? ", " : "", movement ? movement : ""),
                  "%u NPC%s.%s", count, text_plural(count),
                  movement || path || range
                      ? ""
                      : " Nothing says that they walk; if they do, add 'movement: wander'.");
    if (points)
        draft_add(draft,
                  yaml_format("%s, path: {class: %s, layer_name: $layer_name}", family->condition,
                              yaml_scalar(points)),
                  "They patrol the points on their own layer, in the order of their names.");
    guess_limits(draft, family, path, range, movement);
}

static bool is_start(const Family *family)
{
    /* Where there are many to a map, it is monsters that spawn. */
    return !name_has_word(family->name, NO_PLAYER) &&
           (name_has_word(family->name, PLAYERS) ||
            (name_has_word(family->name, "spawn(point)?|entry|arrival") &&
             family->samples->len <= 3 * family->maps && !name_has_word(family->name, "layer")));
}

/* False if its name says nothing. */
static bool guess_family(Draft *draft, const Family *family)
{
    guint count = family->samples->len;
    const char *name = family->name, *condition = family->condition, *plural = text_plural(count);
    if (family->kind == FAMILY_HAS && !name_has_word(name, "npc\\w*|enemy"))
        return false;
    ClassId ours = family->kind == FAMILY_CLASS ? class_named(name) : CLASS_NONE;
    if (ours != CLASS_NONE && ours != CLASS_NPC && !class_has(ours, CLASS_RULES_ONLY))
        return true;
    if (name_has_word(name, ENEMIES) && family->kind == FAMILY_OBJECT_LAYER) /* Often of zones. */
        return false;
    if (name_has_word(name, ENEMIES) && !name_has_word(name, "zone|area|region|wall|block\\w*"))
        draft_add(draft, yaml_format("%s, is: npc, removable: true", condition),
                  "%u that can be defeated, and so cannot lock the player in.", count);
    else if (name_has_word(name, PEOPLE) &&
             !name_has_word(name, "path|route|zone|area|wall|block\\w*|barrier|player"))
        guess_npcs(draft, family, ours == CLASS_NPC);
    else if (is_start(family) && family->maps > 1)
        draft_add(draft, yaml_format("%s, is: entry", condition),
                  "%u places to arrive, on %u maps.", count, family->maps);
    else if (is_start(family))
        draft_add(draft, yaml_format("%s, is: start", condition), "%u start%s.", count, plural);
    else if (name_has_word(name, "exit|finish|doorway|portal|warp|teleport\\w*"))
        draft_add(draft, yaml_format("%s, is: exit", condition),
                  "%u way%s out, to no map that is named.", count, plural);
    else if (name_has_word(name, "treasure|chest"))
        draft_add(draft, yaml_format("%s, is: treasure", condition), "%u treasure%s.", count,
                  plural);
    else
        return false;
    return true;
}

static bool is_all_unclaimed_objects(const Family *family)
{
    for (guint i = 0; i < family->samples->len; i++)
        if (!family_sample(family, i)->object || family_sample(family, i)->claimed)
            return false;
    return true;
}

/* A rule about a name or a layer would also catch the doors that have it. */
static bool catches_claimed(const Survey *survey, const Family *family)
{
    for (guint i = 0; i < survey->samples->len; i++) {
        const Sample *sample = survey_sample(survey, i);
        if (sample->claimed && sample->object && family->kind == FAMILY_HAS &&
            tiled_property(sample->traits, family->name))
            return true;
        /* One with a class is no part of its layer's family, but the rule would match it. */
        bool is_other =
            sample->claimed || (family->kind == FAMILY_OBJECT_LAYER && *sample->traits->class_name);
        if (is_other && sample->object &&
            text_same(family->name, family->kind == FAMILY_CLASS  ? sample->traits->class_name
                                    : family->kind == FAMILY_NAME ? sample->object->name
                                                                  : sample->layer->name))
            return true;
    }
    return false;
}

void guess_objects(Draft *draft)
{
    enum {
        MOST_GUESSES = 24
    };
    g_autoptr(GPtrArray) families = families_of(draft->survey);
    for (guint i = 0; i < families->len && draft->guesses->len < MOST_GUESSES; i++) {
        const Family *family = families->pdata[i];
        /* An object with a class is what that says, unless its name leaves no doubt. */
        bool is_one_of_many =
            family->kind == FAMILY_NAME && *family_sample(family, 0)->traits->class_name &&
            !name_has_word(family->name, "sprite|npc|(player|hero) *(start|spawn)");
        guint before = draft->guesses->len;
        if (family->kind > FAMILY_HAS || is_one_of_many || !is_all_unclaimed_objects(family) ||
            !guess_family(draft, family))
            continue;
        if (catches_claimed(draft->survey, family)) {
            g_array_set_size(draft->guesses, before);
            continue;
        }
        for (guint j = 0; j < family->samples->len; j++)
            family_sample(family, j)->claimed = true;
    }
}
