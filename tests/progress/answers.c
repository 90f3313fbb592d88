/* Sorts each list, as the order within a sphere means nothing. */
#include "answers.h"

const char *answer_text(QuestAnswer answer)
{
    return format("%s after %d; spheres %s; unobtainable %s", answer.verdict, answer.witness_length,
                  answer.spheres, answer.unobtainable);
}

const char *answer_place(const json_t *place)
{
    const char *map = "";
    int x = 0, y = 0;
    if (json_is_array(place))
        json_unpack((json_t *)place, "[sii]", &map, &x, &y);
    else
        json_unpack((json_t *)place, "{ss si si}", "map", &map, "x", &x, "y", &y);
    return format("%s:%d,%d", map, x, y);
}

const char *answer_spheres(const json_t *result)
{
    const json_t *goal = json_object_get(result, "goal_sphere");
    const char *text = "";
    size_t i, j;
    json_t *sphere, *item;
    json_array_foreach (json_object_get(result, "spheres"), i, sphere) {
        GPtrArray *words = g_ptr_array_new();
        json_array_foreach (json_object_get(sphere, "maps"), j, item)
            g_ptr_array_add(words, (void *)json_string_value(item));
        json_array_foreach (json_object_get(sphere, "triggers"), j, item)
            g_ptr_array_add(words, (void *)answer_place(item));
        if (json_is_integer(goal) && json_integer_value(goal) == (json_int_t)i)
            g_ptr_array_add(words, "goal");
        text = format("%s%s| ", text, quest_sorted(words));
    }
    return text;
}

const char *answer_moves(const json_t *result, const char *path)
{
    return json_string_value(json_object_get(json_object_get(result, path), "moves"));
}

QuestAnswer answer_of(const json_t *result)
{
    GPtrArray *words = g_ptr_array_new();
    size_t i;
    json_t *finding;
    json_array_foreach (json_object_get(result, "findings"), i, finding)
        if (g_strcmp0(json_string_value(json_object_get(finding, "code")), "unobtainable") == 0)
            g_ptr_array_add(words, (void *)answer_place(finding));
    const char *witness = answer_moves(result, "witness");
    return (QuestAnswer){json_string_value(json_object_get(result, "verdict")),
                         witness ? (int)strlen(witness) : -1, answer_spheres(result),
                         quest_sorted(words)};
}
