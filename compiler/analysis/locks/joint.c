/* Joint states, kept in their one canonical order. */
#include "joint.h"

#include <string.h>

bool joint_add(Joint *joint, uint32_t group, uint32_t cell)
{
    return joint_add_at_step(joint, group, cell, 0);
}

bool joint_add_at_step(Joint *joint, uint32_t group, uint32_t cell, uint32_t step)
{
    if (joint->count == JOINT_MAX_WALKERS)
        return false;
    uint32_t at = joint->count++;
    for (; at > 0 && (joint->groups[at - 1] > group ||
                      (joint->groups[at - 1] == group && joint->cells[at - 1] > cell));
         at--) {
        joint->groups[at] = joint->groups[at - 1];
        joint->cells[at] = joint->cells[at - 1];
        joint->steps[at] = joint->steps[at - 1];
    }
    joint->groups[at] = group;
    joint->cells[at] = cell;
    joint->steps[at] = (uint16_t)step;
    return true;
}

Joint joint_without(const Joint *joint, uint32_t index)
{
    Joint rest = {.vertex = joint->vertex};
    for (uint32_t i = 0; i < joint->count; i++)
        if (i != index)
            joint_add_at_step(&rest, joint->groups[i], joint->cells[i], joint->steps[i]);
    return rest;
}

Joint joint_narrowed(const Joint *joint, uint32_t index, uint32_t group)
{
    Joint narrower = joint_without(joint, index);
    joint_add(&narrower, group, joint->cells[index]);
    return narrower;
}

bool joint_has_walker_on(const Joint *joint, uint32_t cell)
{
    for (uint32_t i = 0; i < joint->count; i++)
        if (joint->cells[i] == cell)
            return true;
    return false;
}

uint32_t joint_count_of(const Joint *joint, uint32_t group)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < joint->count; i++)
        count += joint->groups[i] == group;
    return count;
}

uint32_t joint_unplaced_stopper_on(const Joint *joint, const Crowd *crowd, uint32_t cell)
{
    for (uint32_t at = crowd->classes_on[cell].first; at < crowd->classes_on[cell].end; at++) {
        uint32_t index = crowd->classes_by_cell[at];
        if (joint_count_of(joint, index) < crowd_class(crowd, index)->members->len)
            return index;
    }
    return MP_NONE;
}

GHashTable *joint_set_new(void)
{
    return g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
}

static GBytes *key_of(const Joint *joint)
{
    uint32_t key[1 + 3 * JOINT_MAX_WALKERS] = {joint->vertex};
    memcpy(key + 1, joint->groups, joint->count * sizeof *key);
    memcpy(key + 1 + joint->count, joint->cells, joint->count * sizeof *key);
    memcpy(&key[1 + 2 * joint->count], joint->steps, joint->count * sizeof *joint->steps);
    return g_bytes_new(key,
                       (1 + 2 * joint->count) * sizeof *key + joint->count * sizeof *joint->steps);
}

bool joint_set_add(GHashTable *set, const Joint *joint)
{
    return g_hash_table_add(set, key_of(joint));
}

bool joint_set_has(GHashTable *set, const Joint *joint)
{
    g_autoptr(GBytes) key = key_of(joint);
    return g_hash_table_contains(set, key);
}
