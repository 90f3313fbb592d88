/* Warns of what a map nearly says, since passing over it would change what is proved.
 *
 * A name counts as a typo only if it is one slip from ours, and its value would suit ours: so
 * "layr: 0" is one, and neither "player: 1" nor "doors: north" is. */
#include <string.h>

#include "map_reader.h"
#include "text.h"

enum {
    SHORTEST_NAME = 4, /* Too many words are one slip from a shorter one. */
    SHARED_STEM = 5    /* "collider" and "collides" have "colli" in common. */
};

/* One letter added, lost or changed, or two swapped; but not the first. */
static bool is_one_slip(const char *word, const char *ours)
{
    size_t same = 0;
    while (word[same] && g_ascii_tolower(word[same]) == g_ascii_tolower(ours[same]))
        same++;
    const char *a = word + same, *b = ours + same;
    if (same == 0 || (!*a && !*b) || strlen(ours) + 1 < SHORTEST_NAME)
        return false;
    bool swapped = *a && *b && a[0] == b[1] && a[1] == b[0] && text_same(a + 2, b + 2);
    return swapped || (*a && text_same(a + 1, b)) || (*b && text_same(a, b + 1)) ||
           (*a && *b && text_same(a + 1, b + 1));
}

static bool is_read_on(const PropertySpec *spec, SubjectKind kind, ClassId is)
{
    if ((spec->flags & PROPERTY_RULES_ONLY) ||
        (spec->type == TYPE_TEXT && (spec->flags & PROPERTY_EVERYDAY) && spec->owner != OWNER_CELL))
        return false;
    switch (spec->owner) {
    case OWNER_CELL:
        return kind != SUBJECT_MAP;
    case OWNER_MAP:
        return kind == SUBJECT_MAP;
    case OWNER_DOOR:
        return class_has(is, CLASS_LEADS);
    case OWNER_NPC:
        return is == CLASS_NPC;
    default:
        return class_makes_something(is);
    }
}

static bool is_unsaid(const Values *values, PropertyId id)
{
    return !values_have(values, id) || values->at[id].is_default || values->at[id].rank != RANK_OWN;
}

static const char *our_name_near(const TiledProperty *property, const Subject *subject,
                                 const Values *values, ClassId is)
{
    for (PropertyId id = 0; id < PROPERTY_COUNT; id++) {
        const PropertySpec *spec = &property_specs[id];
        if (!is_one_slip(property->name, spec->name) || !is_read_on(spec, subject->kind, is) ||
            !is_unsaid(values, id))
            continue;
        bool suits = spec->type == TYPE_BOOL ? text_same(property->value, "true")
                                             : property_accepts(id, property->value);
        /* Nobody writes "movemnt" for anything else, whatever its value. */
        if (suits || (spec->owner == OWNER_NPC && strlen(spec->name) > SHARED_STEM))
            return spec->name;
    }
    return NULL;
}

/* Whether it is true, and nearly the name that an engine gives its walls. */
static bool is_near_wall(const RuleTable *table, const TiledProperty *property,
                         const Values *values)
{
    if (!text_same(property->value, "true") || values_have(values, PROPERTY_SOLID) ||
        values_have(values, PROPERTY_LAYER))
        return false;
    for (guint i = 0; i < table->rules->len; i++) {
        const Rule *rule = table->rules->pdata[i];
        const char *names[] = {rule_first_property(rule), NULL};
        bool same_stem = g_ascii_strncasecmp(property->name, names[0], SHARED_STEM) == 0 &&
                         !strchr(property->name, '_');
        if (rule->origin == RULE_DEFAULT && rule->about &&
            (is_one_slip(property->name, names[0]) ||
             (same_stem && text_closest(property->name, names))))
            return true;
    }
    return false;
}

static void check_property(MapReader *reader, const TiledProperty *property, const Subject *subject,
                           const Values *values, ClassId is)
{
    static const char *const nouns[SUBJECT_KIND_COUNT] = {[SUBJECT_TILE] = "tile",
                                                          [SUBJECT_OBJECT] = "object",
                                                          [SUBJECT_SHAPE] = "shape",
                                                          [SUBJECT_MAP] = "map"};
    const char *meant = our_name_near(property, subject, values, is);
    bool near_wall =
        !meant && subject->kind != SUBJECT_MAP && is_near_wall(reader->table, property, values);
    if ((!meant && !near_wall) || rule_table_knows(reader->table, property->name))
        return;
    if (near_wall) {
        diag_warning(reader->diags, property->loc, "unclear-property", "mapc makes no wall of '%s'",
                     property->name);
        diag_help(reader->diags,
                  "if it is one, put 'properties: {%s: solid}' in mapc.yaml; if not, 'ignore'",
                  property->name);
        return;
    }
    const char *noun =
        subject->kind == SUBJECT_TILE && !subject->tile ? "layer" : nouns[subject->kind];
    diag_warning(reader->diags, property->loc, "unclear-property",
                 "mapc does not read this %s's '%s'",
                 class_makes_something(is) ? class_specs[is].name : noun, property->name);
    diag_help(reader->diags, "did you mean '%s'?", meant);
}

static const char *our_class_near(const char *class_name)
{
    /* Words that a game is as likely to have meant. */
    static const char *const words[] = {"star", "line",  "edit",  "game", "gale",  "home", "hold",
                                        "hose", "place", "plane", "goat", "slate", "wasp", NULL};
    for (ClassId is = 0; *class_name && is < CLASS_NONE; is++)
        if (!class_has(is, CLASS_RULES_ONLY) && is_one_slip(class_name, class_specs[is].name) &&
            text_lookup(class_name, words) < 0)
            return class_specs[is].name;
    return NULL;
}

static void check_class(MapReader *reader, const Subject *subject, const Values *values, Loc loc)
{
    const char *meant = our_class_near(subject->traits->class_name);
    if (meant) {
        diag_warning(reader->diags, loc, "unclear-class", "mapc does not know the class '%s'",
                     subject->traits->class_name);
        diag_help(reader->diags,
                  "did you mean '%s'? If not, put 'classes: {%s: ignore}' in mapc.yaml", meant,
                  subject->traits->class_name);
    } else if (values_have(values, PROPERTY_TO_MAP)) {
        const char *name = values->at[PROPERTY_TO_MAP].name;
        diag_warning(reader->diags, loc, "unclear-property",
                     "this object has '%s', but it is no warp", name ? name : "to_map");
        diag_help(reader->diags,
                  "give it the class 'warp', or name its own under 'classes' in mapc.yaml");
    }
}

void warn_of_typos(MapReader *reader, const Subject *subject, const Values *values, ClassId is,
                   Loc loc)
{
    for (int origin = 0; is != CLASS_SCENERY && origin < TILED_ORIGINS; origin++)
        for (size_t i = 0; i < subject->traits->from[origin].count; i++)
            check_property(reader, &subject->traits->from[origin].items[i], subject, values, is);
    if (subject->kind == SUBJECT_OBJECT && is == CLASS_NONE)
        check_class(reader, subject, values, loc);
}
