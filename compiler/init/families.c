/* An object is in the family of its class, of its name, of its layer and of each property. */
#include "families.h"

#include <string.h>

#include "text.h"

enum {
    RARE = 25 /* Less than once in so many maps. */
};

typedef struct Families {
    GPtrArray *list;
    GHashTable *by_condition; /* Folded. */
} Families;

static void free_family(void *family)
{
    g_ptr_array_unref(((Family *)family)->samples);
    g_free(family);
}

static const char *condition_of(FamilyKind kind, const char *name, const char *value)
{
    static const char *const keys[] = {[FAMILY_CLASS] = "class",
                                       [FAMILY_NAME] = "name",
                                       [FAMILY_OBJECT_LAYER] = "object_layer",
                                       [FAMILY_HAS] = "has",
                                       [FAMILY_TILE_LAYER] = "tile_layer"};
    if (kind != FAMILY_PROPERTY)
        return yaml_format("%s: %s", keys[kind], yaml_name(name));
    if (!*value)
        return yaml_format("has: %s", yaml_name(name));
    return yaml_format("has: {%s: %s}", yaml_name(name), yaml_name(value));
}

static void join(const Families *families, Sample *sample, FamilyKind kind, const char *name,
                 const char *value)
{
    if (!name[strspn(name, " ")])
        return;
    /* guard1 and guard2 are one family. */
    int stem = (int)strlen(name);
    while (kind == FAMILY_NAME && stem > 0 && g_ascii_isdigit(name[stem - 1]))
        stem--;
    name = stem > 2 && name[stem] ? yaml_format("%.*s*", stem, name) : name;
    const char *condition = condition_of(kind, name, value);
    char *key = text_fold(condition);
    Family *family = g_hash_table_lookup(families->by_condition, key);
    if (!family) {
        family = g_memdup2(&(Family){kind, name, value, condition, g_ptr_array_new(), 0},
                           sizeof *family);
        g_ptr_array_add(families->list, family);
    }
    g_hash_table_insert(families->by_condition, key, family);
    if (family->samples->len == 0 ||
        family_sample(family, family->samples->len - 1)->map != sample->map)
        family->maps++;
    g_ptr_array_add(family->samples, sample);
}

static int compare_families(const void *a, const void *b)
{
    const Family *left = *(Family *const *)a, *right = *(Family *const *)b;
    if (left->kind != right->kind)
        return left->kind < right->kind ? -1 : 1;
    return (int)right->samples->len - (int)left->samples->len;
}

GPtrArray *families_of(const Survey *survey)
{
    g_autoptr(GHashTable) by_condition =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Families families = {g_ptr_array_new_with_free_func(free_family), by_condition};
    for (guint i = 0; i < survey->samples->len; i++) {
        Sample *sample = survey_sample(survey, i);
        if (sample->claimed || sample->kind == SUBJECT_MAP)
            continue;
        if (sample->object || !sample->layer)
            join(&families, sample, FAMILY_CLASS, sample->traits->class_name, NULL);
        if (sample->object)
            join(&families, sample, FAMILY_NAME, sample->object->name, NULL);
        if (sample->layer && !(sample->object && *sample->traits->class_name))
            join(&families, sample, sample->object ? FAMILY_OBJECT_LAYER : FAMILY_TILE_LAYER,
                 sample->layer->name, NULL);
        g_autoptr(GPtrArray) properties = sample_properties(sample);
        for (guint j = 0; j < properties->len; j++) {
            const TiledProperty *property = properties->pdata[j];
            if (sample->object && !*sample->traits->class_name)
                join(&families, sample, FAMILY_HAS, property->name, NULL);
            TextTruth truth = truth_of(property->value);
            join(&families, sample, FAMILY_PROPERTY, property->name,
                 truth == TRUTH_UNCLEAR ? property->value
                 : truth == TRUTH_TRUE  ? "true"
                                        : "false");
        }
    }
    /* In a large game, a name that hardly occurs is one object's, and no convention. */
    for (guint i = families.list->len; i-- > 0;)
        if (((Family *)families.list->pdata[i])->samples->len < survey->maps->len / RARE)
            g_ptr_array_remove_index(families.list, i);
    g_ptr_array_sort(families.list, compare_families);
    return families.list;
}
