/* Joint states, kept in their one canonical order. */
#include "joint.h"

#include <string.h>

bool joint_add(Joint *joint, uint32_t walker_class, uint32_t cell)
{
    return joint_add_at_step(joint, walker_class, cell, 0);
}

bool joint_add_at_step(Joint *joint, uint32_t walker_class, uint32_t cell, uint32_t step)
{
    if (joint->count == JOINT_MAX_WALKERS)
        return false;
    uint32_t at = joint->count++;
    for (; at > 0 && (joint->classes[at - 1] > walker_class ||
                      (joint->classes[at - 1] == walker_class && joint->cells[at - 1] > cell));
         at--) {
        joint->classes[at] = joint->classes[at - 1];
        joint->cells[at] = joint->cells[at - 1];
        joint->steps[at] = joint->steps[at - 1];
    }
    joint->classes[at] = walker_class;
    joint->cells[at] = cell;
    joint->steps[at] = (uint16_t)step;
    return true;
}

Joint joint_without(const Joint *joint, uint32_t index)
{
    Joint rest = {.vertex = joint->vertex};
    for (uint32_t i = 0; i < joint->count; i++)
        if (i != index)
            joint_add_at_step(&rest, joint->classes[i], joint->cells[i], joint->steps[i]);
    return rest;
}

bool joint_has_walker_on(const Joint *joint, uint32_t cell)
{
    for (uint32_t i = 0; i < joint->count; i++)
        if (joint->cells[i] == cell)
            return true;
    return false;
}

uint32_t joint_count_of(const Joint *joint, uint32_t walker_class)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < joint->count; i++)
        count += joint->classes[i] == walker_class;
    return count;
}

uint32_t joint_unplaced_class_on(const Joint *joint, const Crowd *crowd, uint32_t cell)
{
    for (uint32_t at = crowd->first_class[cell]; at < crowd->first_class[cell + 1]; at++) {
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
    memcpy(key + 1, joint->classes, joint->count * sizeof *key);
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
