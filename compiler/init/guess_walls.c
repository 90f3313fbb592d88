/* Finds the walls. A guess must leave the landings and starts free, and is the better the more it
 * fences them in. Names only say what to try first. */
#include <string.h>

#include "draft_trial.h"
#include "families.h"
#include "text.h"

#define WALL_WORDS                                                                                 \
    "wall|obstac\\w*|obstruct\\w*|impass\\w*|un(walk|pass)\\w*|solid|block(ed|er|ing|ade)?|coll?"  \
    "id\\w*|"                                                                                      \
    "coll?is\\w*|barrier|bound(ary|aries)?|no +(go|walk|pass)|nogo|nowalk"
#define TERRAIN_WORDS                                                                              \
    "water|lake|river|sea|lava|building|house|tree|fence|cliff|rock|furniture|object"
#define FLOOR_WORDS "walk\\w*|pass(able)?|nav\\w*|travers\\w*"
#define OVERHEAD_WORDS                                                                             \
    "over\\w*|above|top|roof\\w*|fringe|front|fore\\w*|shadow|light\\w*|fog|deco\\w*"

enum {
    MOST_TRIED = 24,
    FEW_TILES = 6 /* A layer that is painted only to be read needs no more. */
};

/* In the order in which they are believed. */
typedef enum WallKind {
    WALL_NAMED_THINGS, /* Objects or tiles that are called walls. */
    WALL_MARKER_LAYER, /* A hidden layer, or one of very few tiles. */
    WALL_NAMED_LAYER,
    WALL_TERRAIN,
    WALL_UNNAMED,
    WALL_NONE
} WallKind;

typedef struct WallSearch {
    Draft *draft;
    DraftTrial now; /* Of the draft so far. */
    int trials;
} WallSearch;

/* While walls are sought, neither a door on a wall nor a cell with no tile counts against them. */
static const char lenient[] = "- {kind: [tile, object], bump: true}\n- {tile: none, is: floor}\n";

static bool is_marker(const Survey *survey, const Sample *sample)
{
    const TiledMap *map = survey_map(survey, sample->map);
    g_autoptr(GHashTable) tiles = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < map->width * map->height && g_hash_table_size(tiles) <= FEW_TILES; i++)
        if (sample->layer->cells[i])
            g_hash_table_add(tiles, GUINT_TO_POINTER(sample->layer->cells[i] & TILED_ID_MASK));
    bool is_unseen = !sample->layer->visible || sample->layer->opacity < 1;
    return g_hash_table_size(tiles) <= (is_unseen ? FEW_TILES : 2) && g_hash_table_size(tiles) > 0;
}

static WallKind kind_of_layer(const Survey *survey, const Family *family)
{
    bool is_common = 2 * family->maps >= survey->maps->len;
    bool is_named = name_has_word(family->name, WALL_WORDS);
    if (name_has_word(family->name, OVERHEAD_WORDS) ||
        name_has_word(family->name, "no +coll\\w*|non|not"))
        return WALL_NONE;
    guint markers = 0;
    for (guint i = 0; (is_common || is_named) && i < family->samples->len; i++)
        if (is_marker(survey, family_sample(family, i)))
            markers++;
    bool is_terrain = name_has_word(family->name, TERRAIN_WORDS);
    if ((2 * markers > family->samples->len && !is_terrain) ||
        (is_common && name_has_word(family->name, FLOOR_WORDS "|meta")))
        return WALL_MARKER_LAYER;
    if (is_named)
        return WALL_NAMED_LAYER;
    if (is_terrain && 5 * family->maps >= survey->maps->len)
        return WALL_TERRAIN;
    return is_common ? WALL_UNNAMED : WALL_NONE;
}

static WallKind kind_of_property(const Family *family)
{
    bool is_false = strcmp(family->value, "false") == 0;
    bool is_flag = strcmp(family->value, "true") == 0 || !*family->value;
    const char *said = is_flag ? family->name : family->value;
    if (is_false)
        return name_has_word(family->name, FLOOR_WORDS) &&
                       !name_has_word(family->name, WALL_WORDS "|npc|projectile")
                   ? WALL_NAMED_THINGS
                   : WALL_NONE;
    if (!strpbrk(is_flag ? "" : said, "_ ") && name_has_word(said, WALL_WORDS) &&
        !name_has_word(said, "npc|enemy|monster|light|sight|no|not"))
        return WALL_NAMED_THINGS;
    bool describes = is_flag ? !name_has_word(said, "no|not")
                             : name_has_word(family->name, "type|kind|terrain|material");
    if (family_sample(family, 0)->object || !describes)
        return WALL_NONE;
    return name_has_word(said, TERRAIN_WORDS) ? WALL_TERRAIN : is_flag ? WALL_UNNAMED : WALL_NONE;
}

static WallKind kind_of(const Survey *survey, const Family *family)
{
    if (family->kind == FAMILY_TILE_LAYER)
        return kind_of_layer(survey, family);
    if (family->kind == FAMILY_PROPERTY)
        return kind_of_property(family);
    if (family->kind == FAMILY_HAS)
        return WALL_NONE;
    bool has_class = family->kind == FAMILY_NAME && *family_sample(family, 0)->traits->class_name;
    if (name_has_word(family->name, WALL_WORDS) && !has_class &&
        !name_has_word(family->name, "npc|enemy|no|not"))
        return WALL_NAMED_THINGS;
    if (name_has_word(family->name, TERRAIN_WORDS) && !has_class &&
        family->kind != FAMILY_OBJECT_LAYER)
        return WALL_TERRAIN;
    return family->samples->len >= 8 * survey->maps->len &&
                   !name_has_word(family->name, OVERHEAD_WORDS)
               ? WALL_UNNAMED
               : WALL_NONE;
}

/* How much of what could be reached the rule fences off, from 0 to 1; or -1 if it is no wall. */
static double try_rule(WallSearch *search, const char *rule)
{
    const DraftTrial *now = &search->now;
    if (search->trials++ >= MOST_TRIED)
        return -1;
    g_auto(DraftTrial) trial = draft_try(search->draft, yaml_format("- {%s}\n%s", rule, lenient));
    if (trial.walls <= now->walls || share(trial.walls, trial.cells) > 0.95 ||
        share(trial.free_anchors, trial.anchors) < 0.8 * share(now->free_anchors, now->anchors))
        return -1;
    return now->reached ? 1 - share(trial.reached, now->reached)
                        : share(trial.walls - now->walls, trial.cells);
}

static void take_rule(WallSearch *search, const char *rule)
{
    size_t before = search->now.walls;
    Guess *guess = draft_add(search->draft, rule, "%s", "");
    draft_trial_clear(&search->now);
    search->now = draft_try(search->draft, lenient);
    const DraftTrial *now = &search->now;
    size_t added = now->walls - before;
    g_free(guess->remark);
    guess->remark =
        now->anchors
            ? g_strdup_printf("%zu cell%s of wall. Landings and starts on floor: %zu of %zu.",
                              added, text_plural(added), now->free_anchors, now->anchors)
            : g_strdup_printf("%zu cell%s of wall, going by the name.", added, text_plural(added));
}

/* `solid` leaves doors and NPCs alone, where a layer of objects holds those too. */
static const char *rule_for(const Family *family)
{
    return yaml_format("%s, %s", family->condition,
                       family->kind == FAMILY_OBJECT_LAYER ? "solid: true" : "is: wall");
}

static void take_all(WallSearch *search, const GPtrArray *families)
{
    for (guint i = 0; i < families->len; i++)
        if (try_rule(search, rule_for(families->pdata[i])) >= 0)
            take_rule(search, rule_for(families->pdata[i]));
}

/* A layer may mark the floor as well as the walls, whatever it is called. */
static void take_best(WallSearch *search, const GPtrArray *families, double least)
{
    const char *best = NULL;
    for (guint i = 0; i < families->len; i++) {
        const Family *family = families->pdata[i];
        const char *rule = rule_for(family);
        double gain = try_rule(search, rule);
        if (gain < 0 && family->kind == FAMILY_TILE_LAYER &&
            name_has_word(family->name, FLOOR_WORDS)) {
            rule = yaml_format("%s, tile: none, is: wall", family->condition);
            gain = try_rule(search, rule);
        }
        if (gain >= 0 && name_has_word(family->name, WALL_WORDS "|" FLOOR_WORDS))
            gain += 1;
        best = gain > least ? rule : best;
        least = MAX(gain, least);
    }
    if (best)
        take_rule(search, best);
}

static bool has_walls(const WallSearch *search)
{
    return share(search->now.walls, search->now.cells) >= 0.03;
}

/* Not if mapc reads that property already. And where it reads the walls of tiles, a tile that is
 * only called a wall is the picture of one. */
static bool is_open_question(const WallSearch *search, const Family *family)
{
    const GArray *leftovers = search->now.leftovers;
    if (family_sample(family, 0)->object || family->kind == FAMILY_TILE_LAYER)
        return true;
    if (family->kind == FAMILY_CLASS)
        return !has_walls(search);
    for (guint i = 0; leftovers && i < leftovers->len; i++)
        if (text_same(g_array_index(leftovers, Leftover, i).text, family->name))
            return !has_walls(search) || truth_of(family->value) != TRUTH_UNCLEAR;
    return false;
}

/* Most engines let the player walk where there is no tile, and fence such cells off with walls. */
static void guess_empty_cells(const WallSearch *search)
{
    g_auto(DraftTrial) strict = draft_try(search->draft, "- {kind: [tile, object], bump: true}\n");
    if (strict.voids == 0)
        return;
    if (strict.free_anchors < search->now.free_anchors)
        draft_add(search->draft, "tile: none, is: floor",
                  "%zu landings and starts need cells that have no tile.",
                  search->now.free_anchors - strict.free_anchors);
    else if (search->draft->guesses->len > 0 && strict.beside_wall > 2 * strict.beside_void)
        draft_add(search->draft, "tile: none, is: floor",
                  "%zu cells have no tile. Walls fence them off, so they are taken for floor.",
                  strict.voids);
}

static bool has_guess(const Draft *draft, const char *rule)
{
    for (guint i = 0; i < draft->guesses->len; i++)
        if (strcmp(draft_guess(draft, i)->rule, rule) == 0)
            return true;
    return false;
}

static void guess_diagonals(Draft *draft)
{
    g_auto(DraftTrial) trial = draft_try(draft, NULL);
    if (trial.cornered >= 4 && trial.cornered > 2 * trial.sealed)
        draft_add(draft, "kind: map, diagonals: true",
                  "%zu cells of doors can be reached only from a corner.", trial.cornered);
}

/* An object with a property that is named after the layer of walls most likely swaps it. */
static void guess_scripts(Draft *draft, const GPtrArray *families)
{
    for (guint i = 0; i < families->len; i++) {
        const Family *layer = families->pdata[i];
        size_t count = 0;
        for (guint j = 0; layer->kind == FAMILY_TILE_LAYER && has_guess(draft, rule_for(layer)) &&
                          j < draft->survey->samples->len;
             j++) {
            const Sample *sample = survey_sample(draft->survey, j);
            if (sample->object && tiled_property(sample->traits, layer->name))
                count++;
        }
        if (count > 0)
            draft_add(draft,
                      yaml_format("kind: object, has: %s, scripted: true", yaml_name(layer->name)),
                      "%zu name the layer of walls, and may change it. Faults on their maps are "
                      "only warnings.",
                      count);
    }
}

void guess_walls(Draft *draft)
{
    g_autoptr(GPtrArray) families = families_of(draft->survey);
    GPtrArray *by_kind[WALL_NONE + 1];
    for (WallKind kind = 0; kind <= WALL_NONE; kind++)
        by_kind[kind] = g_ptr_array_new();
    WallSearch search = {draft, draft_try(draft, lenient), 0};
    for (guint i = 0; i < families->len; i++)
        if (is_open_question(&search, families->pdata[i]))
            g_ptr_array_add(by_kind[kind_of(draft->survey, families->pdata[i])],
                            families->pdata[i]);
    take_all(&search, by_kind[WALL_NAMED_THINGS]);
    if (!has_walls(&search))
        take_best(&search, by_kind[WALL_MARKER_LAYER], search.now.anchors ? 0.1 : 1);
    if (!has_walls(&search)) {
        take_all(&search, by_kind[WALL_NAMED_LAYER]);
        take_all(&search, by_kind[WALL_TERRAIN]);
    }
    if (!has_walls(&search) && search.now.anchors)
        take_best(&search, by_kind[WALL_UNNAMED], 0.1);
    guess_empty_cells(&search);
    guess_diagonals(draft);
    guess_scripts(draft, families);
    draft_trial_clear(&search.now);
    for (WallKind kind = 0; kind <= WALL_NONE; kind++)
        g_ptr_array_unref(by_kind[kind]);
}
