/* Kuhn's algorithm, with classes that have several members. */
#include "matching.h"

void matching_init(Matching *matching, const WalkerGroups *groups)
{
    const Crowd *crowd = groups->crowd;
    matching->groups = groups;
    matching->count = 0;
    matching->spare = g_new(uint32_t, crowd->classes->len);
    for (uint32_t i = 0; i < crowd->classes->len; i++)
        matching->spare[i] = crowd_class(crowd, i)->members->len;
}

void matching_clear(Matching *matching)
{
    g_free(matching->spare);
}

static bool take_spare(Matching *matching, MatchedPlace *place)
{
    for (uint32_t i = 0; i < place->choice_count; i++) {
        const WalkerGroup *group = groups_at(matching->groups, place->choices[i]);
        for (uint32_t j = 0; j < group->count; j++) {
            if (matching->spare[group->classes[j]] > 0) {
                matching->spare[place->chosen = group->classes[j]]--;
                return true;
            }
        }
    }
    return false;
}

static bool would_take(const Matching *matching, const MatchedPlace *place, uint32_t walker_class)
{
    for (uint32_t i = 0; i < place->choice_count; i++)
        if (group_has(groups_at(matching->groups, place->choices[i]), walker_class))
            return true;
    return false;
}

/* Finds another walker for a place, if need be from a place that can find another in turn. `asked`
 * has a bit for each place that has been tried. */
static bool augment(Matching *matching, uint32_t index, uint64_t *asked)
{
    MatchedPlace *place = &matching->places[index];
    *asked |= (uint64_t)1 << index;
    if (take_spare(matching, place))
        return true;
    for (uint32_t other = 0; other < matching->count; other++) {
        uint32_t taken = matching->places[other].chosen;
        if (!(*asked >> other & 1) && would_take(matching, place, taken) &&
            augment(matching, other, asked)) {
            place->chosen = taken;
            return true;
        }
    }
    return false;
}

bool matching_push(Matching *matching, const uint32_t *groups, uint32_t count)
{
    MatchedPlace *place = &matching->places[matching->count];
    place->choice_count = count;
    for (uint32_t i = 0; i < count; i++)
        place->choices[i] = groups[i];
    bool filled = augment(matching, matching->count, &(uint64_t){0});
    if (filled)
        matching->count++;
    return filled;
}

void matching_pop(Matching *matching)
{
    matching->spare[matching->places[--matching->count].chosen]++;
}

bool matching_reset(Matching *matching, const Joint *state)
{
    while (matching->count > 0)
        matching_pop(matching);
    for (uint32_t i = 0; i < state->count; i++)
        if (!matching_push(matching, &state->groups[i], 1))
            return false;
    return true;
}
