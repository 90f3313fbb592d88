/* Finds the doors: a value that holds another map's name marks one.
 *
 * If the objects of class "portal" mostly have a property "dest" like "inn:4,7", where inn is a
 * map, the guess is {class: portal, has: {dest: "$to_map:$to_x,$to_y"}, is: warp}. */
#include <string.h>

#include "door_guess.h"
#include "file.h"
#include "text.h"
#include "tiled_import.h"

#define DOOR_WORDS                                                                                 \
    "door\\w*|\\w*door|portal|warp\\w*|teleport\\w*|tele|exit|transition|transfer|gate\\w*|"       \
    "stair\\w*|"                                                                                   \
    "ladder|entrance|link|travel|passage|goto|dest\\w*|target\\w*|to|next\\w*|\\w*change\\w*"
#define MAP_WORDS DOOR_WORDS "|map\\w*|\\w*map|level|room|scene|zone|area|floor|file|world"
#define ARRIVAL_WORDS "start\\w*|spawn\\w*|from|origin|source|prev\\w*|arriv\\w*|entry"
#define SEPARATORS " ,:;#|@=()"

enum {
    MOST_KINDS = 8,
    MOST_PATTERNS = 4,
    MOST_WORDS = 8 /* More than that is a sentence, which may well mention a town. */
};

typedef enum Field {
    IN_PROPERTY,
    IN_NAME,
    IN_CLASS
} Field;

/* A name, class or property of a sample. */
typedef struct Mention {
    guint sample;
    Field field;
    const char *property; /* Interned. */
    const char *pattern;  /* Interned. NULL if it names no map. */
    int target;
    bool is_loose, is_list;
} Mention;

/* The mentions in one field of the samples that one condition selects. */
typedef struct Candidate {
    const char *selector;
    GPtrArray *mentions;
    size_t hits, abroad, hinted, arrivals;
} Candidate;

static bool is_number(const char *text)
{
    double number;
    return tiled_parse_number(text, &number);
}

static bool names_map(const Survey *survey, const char *text, Mention *mention)
{
    /* Maps may be numbered, but so is much else. */
    if (is_number(text) && !(mention->property && name_has_word(mention->property, MAP_WORDS) &&
                             !name_has_word(mention->property, "x|y|col|row|id")))
        return false;
    mention->target = survey_find_map(survey, text);
    if (mention->target >= 0)
        mention->is_loose = !text_same(tiled_map_name(text),
                                       file_stem(survey_map(survey, mention->target)->loc.file));
    return mention->target >= 0;
}

/* Such as "to_inn", "toInn" or "inn door". */
static const char *affixed_pattern(const Survey *survey, const char *text, Mention *mention)
{
    for (const char *at = text + 1; *text && *at && !strpbrk(text, "$*?/"); at++) {
        bool is_gap = strchr("_- ", at[-1]);
        if (!is_gap && !(g_ascii_isupper(*at) && g_ascii_islower(at[-1])))
            continue;
        g_autofree char *head = g_strndup(text, at - text - (is_gap ? 1 : 0));
        if (!strpbrk(head, "0123456789") && name_has_word(head, MAP_WORDS) &&
            names_map(survey, at, mention))
            return yaml_format("%.*s$to_map", (int)(at - text), text);
        if (!strpbrk(at, ",:;#|") && name_has_word(at, DOOR_WORDS) &&
            names_map(survey, head, mention))
            return yaml_format("${to_map}%s", text + strlen(head));
    }
    return NULL;
}

typedef struct Word {
    const char *text; /* Interned. */
    const char *gap;  /* What follows it. */
} Word;

static size_t split(const char *text, Word *words, size_t most)
{
    size_t count = 0;
    for (; *text && count < most; count++) {
        int length = (int)strcspn(text, SEPARATORS), gap = (int)strspn(text + length, SEPARATORS);
        words[count] =
            (Word){yaml_format("%.*s", length, text), yaml_format("%.*s", gap, text + length)};
        text += length + gap;
    }
    return count;
}

static bool is_cell(const Word *words, size_t at, size_t count)
{
    return at + 1 < count && is_number(words[at].text) && is_number(words[at + 1].text);
}

static const char *join(const Word *words, size_t count)
{
    g_autoptr(GString) pattern = g_string_new(NULL);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(pattern, "%s%s", words[i].text, words[i].gap);
    return g_intern_string(pattern->str);
}

/* Puts variables in place of the words around the map's name, which is words[at]. */
static const char *pattern_around(Word *words, size_t count, size_t at, bool on_map,
                                  Mention *mention)
{
    bool cell_before = at >= 2 && is_cell(words, at - 2, count),
         cell_after = is_cell(words, at + 1, count);
    size_t end = at + 1;
    words[at].text = "$to_map";
    if (cell_after) {
        words[end++].text = "$to_x";
        words[end++].text = "$to_y";
    } else if (!cell_before && end < count && *words[end].text) {
        words[end++].text = "$to";
    }
    mention->is_list = on_map && at == 2 && cell_before && cell_after;
    if (cell_before) {
        words[at - 2].text = cell_after ? "$x" : "$to_x";
        words[at - 1].text = cell_after ? "$y" : "$to_y";
    }
    if (mention->is_list) {
        words[end - 1].gap = "";
        return join(words, end);
    }
    if ((cell_before && cell_after) || count > MOST_WORDS)
        return NULL;
    return yaml_format("%s%s", join(words, end), end < count ? "*" : "");
}

static const char *find_pattern(const Survey *survey, const char *text, bool on_map,
                                Mention *mention)
{
    if (strstr(text, "://"))
        return NULL;
    if (!strpbrk(text, "#,") && names_map(survey, text, mention))
        return "$to_map";
    const char *affixed = affixed_pattern(survey, text, mention);
    if (affixed || !strpbrk(text, SEPARATORS) || strpbrk(text, "$*?"))
        return affixed;
    Word words[MOST_WORDS + 1];
    size_t count = split(text, words, G_N_ELEMENTS(words));
    for (size_t at = 0; at < count; at++)
        if ((at == 0 || !is_number(words[at].text)) && names_map(survey, words[at].text, mention))
            return pattern_around(words, count, at, on_map, mention);
    return NULL;
}

static void add_mention(const Survey *survey, GArray *mentions, Mention mention, const char *text)
{
    if (!*text)
        return;
    bool on_map = survey_sample(survey, mention.sample)->kind == SUBJECT_MAP;
    mention.pattern = g_intern_string(find_pattern(survey, text, on_map, &mention));
    g_array_append_val(mentions, mention);
}

static GArray *list_mentions(const Survey *survey)
{
    GArray *mentions = g_array_new(FALSE, FALSE, sizeof(Mention));
    for (guint i = 0; i < survey->samples->len; i++) {
        Sample *sample = survey_sample(survey, i);
        sample->claimed = class_has(class_named(sample->traits->class_name), CLASS_LEADS) &&
                          tiled_property(sample->traits, "to_map");
        g_autoptr(GPtrArray) properties = sample_properties(sample);
        for (guint j = 0; j < properties->len; j++) {
            const TiledProperty *property = properties->pdata[j];
            add_mention(survey, mentions,
                        (Mention){.sample = i, .property = g_intern_string(property->name)},
                        property->value);
        }
        add_mention(survey, mentions, (Mention){.sample = i, .field = IN_NAME},
                    sample_name(sample));
        if (sample->object)
            add_mention(survey, mentions, (Mention){.sample = i, .field = IN_CLASS},
                        sample->traits->class_name);
    }
    return mentions;
}

/* The side of the map that a property such as "north" or "map_left" names; or NULL. */
static const char *edge_of(const char *property)
{
    static const char *const edges[][2] = {{"up", "north|up|top|above"},
                                           {"down", "south|down|bottom|below"},
                                           {"left", "west|left"},
                                           {"right", "east|right"}};
    for (size_t i = 0; i < G_N_ELEMENTS(edges); i++)
        if (name_has_word(property, edges[i][1]))
            return edges[i][0];
    return NULL;
}

static void count_mention(const Survey *survey, Candidate *candidate, const Mention *mention)
{
    const Sample *sample = survey_sample(survey, mention->sample);
    const char *property = mention->property ? mention->property : "";
    const char *name = sample_name(sample), *class_name = sample->traits->class_name;
    g_ptr_array_add(candidate->mentions, (void *)mention);
    /* A map's own property has no cell, unless it lists them or names an edge. */
    if (!mention->pattern ||
        (sample->kind == SUBJECT_MAP && !mention->is_list && !edge_of(property)))
        return;
    candidate->hits++;
    if (mention->target != (int)sample->map)
        candidate->abroad++;
    bool is_called_door = sample->kind == SUBJECT_MAP || name_has_word(class_name, DOOR_WORDS) ||
                          name_has_word(name, DOOR_WORDS) ||
                          (name_has_word(property, MAP_WORDS) &&
                           !name_has_word(property, "from|origin|source|prev\\w*"));
    if (!is_called_door &&
        (name_has_word(class_name, ARRIVAL_WORDS) || name_has_word(name, ARRIVAL_WORDS) ||
         name_has_word(property, ARRIVAL_WORDS)))
        candidate->arrivals++;
    else if (is_called_door || (sample->object && name_has_word(sample->layer->name, DOOR_WORDS)))
        candidate->hinted++;
}

static void free_candidate(void *candidate)
{
    g_ptr_array_unref(((Candidate *)candidate)->mentions);
    g_free(candidate);
}

/* The conditions that could select a sample, from the narrowest. Gives their count. */
static size_t list_selectors(const Sample *sample, const Mention *mention, const char **selectors)
{
    size_t count = 0;
    if (sample->object && *sample->traits->class_name && mention->field != IN_CLASS)
        selectors[count++] = yaml_format("class: %s, ", yaml_name(sample->traits->class_name));
    if (sample->object && *sample->object->name && mention->field != IN_NAME)
        selectors[count++] = yaml_format("name: %s, ", yaml_name(sample->object->name));
    if (sample->object && mention->field != IN_PROPERTY)
        selectors[count++] = yaml_format("object_layer: %s, ", yaml_name(sample->layer->name));
    /* A bare name is too little to go on, but one such as "to_inn" is not. */
    if (mention->field == IN_PROPERTY ||
        (mention->pattern && strcmp(mention->pattern, "$to_map") != 0))
        selectors[count++] = "";
    return count;
}

static GPtrArray *list_candidates(const Survey *survey, const GArray *mentions)
{
    GPtrArray *candidates = g_ptr_array_new_with_free_func(free_candidate);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < mentions->len; i++) {
        const Mention *mention = &g_array_index(mentions, Mention, i);
        const Sample *sample = survey_sample(survey, mention->sample);
        const char *selectors[4];
        size_t count = sample->claimed ? 0 : list_selectors(sample, mention, selectors);
        for (size_t j = 0; j < count; j++) {
            char *key = g_strdup_printf("%s %d %d %p", selectors[j], sample->kind, mention->field,
                                        (const void *)mention->property);
            Candidate *candidate = g_hash_table_lookup(by_key, key);
            if (!candidate) {
                candidate =
                    g_memdup2(&(Candidate){.selector = selectors[j], .mentions = g_ptr_array_new()},
                              sizeof *candidate);
                g_ptr_array_add(candidates, candidate);
            }
            g_hash_table_insert(by_key, key, candidate);
            count_mention(survey, candidate, mention);
        }
    }
    return candidates;
}

/* 0 if these are not doors. Without a telling word, only the first kind is taken on its numbers. */
static double score(const Candidate *candidate, bool is_first)
{
    double hits = (double)candidate->hits, ratio = hits / candidate->mentions->len;
    bool hinted = 2 * candidate->hinted >= candidate->hits;
    if (candidate->abroad == 0 || 2 * candidate->arrivals > candidate->hits)
        return 0;
    /* Of two properties that both hold maps' names, the one that is called so is meant. */
    const char *property = ((const Mention *)candidate->mentions->pdata[0])->property;
    double weight = property && name_has_word(property, MAP_WORDS) ? 3 : 2;
    if (hinted)
        return ratio >= 0.25 ? weight * hits * ratio : 0;
    return is_first && ratio >= 0.7 && candidate->abroad >= 2 &&
                   2 * candidate->abroad >= candidate->hits
               ? hits * ratio
               : 0;
}

static int longest_first(const void *a, const void *b)
{
    return (int)strlen(*(const char *const *)b) - (int)strlen(*(const char *const *)a);
}

/* Its patterns as YAML. The longest are tried first, since "$to_map" alone matches anything. */
static const char *list_patterns(const Candidate *candidate, DoorGuess *door, bool *is_loose)
{
    g_autoptr(GPtrArray) patterns = g_ptr_array_new();
    for (guint i = 0; i < candidate->mentions->len; i++) {
        const Mention *mention = candidate->mentions->pdata[i];
        if (!mention->pattern)
            continue;
        *is_loose = *is_loose || mention->is_loose;
        door->has_cell = door->has_cell || strstr(mention->pattern, "$to_x");
        door->has_landing =
            door->has_cell || door->has_landing || g_str_has_suffix(mention->pattern, "$to");
        if (patterns->len < MOST_PATTERNS && !g_ptr_array_find(patterns, mention->pattern, NULL))
            g_ptr_array_add(patterns, (void *)mention->pattern);
    }
    g_ptr_array_sort(patterns, longest_first);
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < patterns->len; i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "", yaml_scalar(patterns->pdata[i]));
    return yaml_format(patterns->len > 1 ? "[%s]" : "%s", list->str);
}

static const char *write_rule(const Survey *survey, const Candidate *candidate, DoorGuess *door)
{
    const Mention *first = candidate->mentions->pdata[0];
    for (guint i = 0; !first->pattern; i++)
        first = candidate->mentions->pdata[i];
    const Sample *sample = survey_sample(survey, first->sample);
    bool is_loose = false;
    const char *patterns = list_patterns(candidate, door, &is_loose),
               *selector = candidate->selector;
    if (first->field != IN_PROPERTY) {
        const char *key = !sample->object           ? "tile_layer"
                          : first->field == IN_NAME ? "name"
                                                    : "class";
        if (strcmp(patterns, "$to_map") == 0)
            return yaml_format("%sis: warp, to_map: $%s", selector, key);
        return yaml_format("%s%s: %s, is: warp", selector, key, patterns);
    }
    const char *name = yaml_name(first->property), *loose = is_loose ? ", loose: true" : "";
    if (first->is_list)
        return yaml_format("each: {%s: %s}, is: warp%s", yaml_scalar(first->property),
                           yaml_scalar(first->pattern), loose);
    if (sample->kind == SUBJECT_MAP) {
        door->has_landing = true;
        return yaml_format("has: {%s: %s}, edge: %s, is: warp%s", name, patterns,
                           edge_of(first->property), loose);
    }
    if (*selector && strcmp(patterns, "$to_map") == 0 &&
        text_lookup(first->property,
                    (const char *[]){"name", "class", "map_name", "layer_name", NULL}) < 0)
        return yaml_format("%sis: warp, to_map: %s%s", selector, yaml_variable(first->property),
                           loose);
    return yaml_format("%shas: {%s: %s}, is: warp%s", selector, name, patterns, loose);
}

static DoorGuess *take_candidate(Draft *draft, const Candidate *candidate)
{
    DoorGuess *door = g_new0(DoorGuess, 1);
    door->guess = draft->guesses->len;
    door->selector = candidate->selector;
    door->doors = g_array_new(FALSE, FALSE, sizeof(DoorSample));
    for (guint i = 0; i < candidate->mentions->len; i++) {
        Mention *mention = candidate->mentions->pdata[i];
        Sample *sample = survey_sample(draft->survey, mention->sample);
        door->property = mention->property;
        if (mention->pattern)
            g_array_append_vals(door->doors, &(DoorSample){mention->sample, mention->target}, 1);
        sample->claimed = sample->kind != SUBJECT_MAP; /* Which may have a door on each edge. */
    }
    draft_add(draft, write_rule(draft->survey, candidate, door), "%s", "");
    for (guint i = 0; i < candidate->mentions->len; i++)
        ((Mention *)candidate->mentions->pdata[i])->pattern = NULL;
    return door;
}

static void free_door(void *door)
{
    g_array_unref(((DoorGuess *)door)->doors);
    g_free(door);
}

GPtrArray *guess_doors(Draft *draft)
{
    GPtrArray *doors = g_ptr_array_new_with_free_func(free_door);
    g_autoptr(GArray) mentions = list_mentions(draft->survey);
    bool has_doors = false;
    for (guint i = 0; i < draft->survey->samples->len; i++)
        has_doors = has_doors || survey_sample(draft->survey, i)->claimed;
    while (doors->len < MOST_KINDS) {
        g_autoptr(GPtrArray) candidates = list_candidates(draft->survey, mentions);
        const Candidate *best = NULL;
        for (guint i = 0; i < candidates->len; i++)
            if (score(candidates->pdata[i], !has_doors) > (best ? score(best, !has_doors) : 0))
                best = candidates->pdata[i];
        /* One in a hundred is a coincidence. */
        if (!best ||
            (doors->len > 0 && 100 * best->hits < ((DoorGuess *)doors->pdata[0])->doors->len))
            break;
        g_ptr_array_add(doors, take_candidate(draft, best));
        has_doors = true;
    }
    return doors;
}
