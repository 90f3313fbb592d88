/* An object's movement_type in; whether it stands, wanders or patrols, and which ways, out.
 *
 * MOVEMENT_TYPE_WALK_UP_AND_DOWN is a patrol of two legs. Hacks add types of their own, so a name
 * is looked up twice: in the tree, for whether it exists, and here, for what it does. */
#include <string.h>

#include "gen3_tree.h"

#define PREFIX "MOVEMENT_TYPE_"

/* The first that fits decides. A * stands for any letters. */
static const struct {
    const char *pattern;
    Gen3Gait gait;
} gaits[] = {
    {"FACE_*", GAIT_STANDS},
    {"*_IN_PLACE_*", GAIT_STANDS},
    {"NONE", GAIT_STANDS},
    {"LOOK_AROUND", GAIT_STANDS},
    {"ROTATE_*", GAIT_STANDS},
    {"*_DISGUISE", GAIT_STANDS},
    {"BURIED", GAIT_STANDS},
    {"HIDDEN", GAIT_STANDS},
    {"INVISIBLE", GAIT_STANDS},
    {"BERRY_TREE_GROWTH", GAIT_STANDS},
    {"PLAYER", GAIT_STANDS},
    {"RAISE_HAND_AND_*", GAIT_STANDS},
    {"VS_SEEKER_*", GAIT_STANDS},
    {"WANDER_AROUND*", GAIT_WANDERS},
    {"WANDER_*_AND_*", GAIT_WANDERS},
    {"COPY_PLAYER*", GAIT_WANDERS},
    {"WALK_*_AND_*", GAIT_PATROLS},
    {"WALK_SEQUENCE_*", GAIT_PATROLS},
};

static Gen3MovementType parse(const char *name)
{
    Gen3MovementType type = {.gait = GAIT_UNKNOWN};
    if (!g_str_has_prefix(name, PREFIX))
        return type;
    name += strlen(PREFIX);
    g_auto(GStrv) words = g_strsplit(name, "_", -1);
    for (char **word = words; *word && type.count < GEN3_MAX_LEGS; word++)
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
            if (g_ascii_strcasecmp(*word, world_dir_names[dir]) == 0)
                type.dirs[type.count++] = dir;
    for (size_t i = 0; i < G_N_ELEMENTS(gaits) && type.gait == GAIT_UNKNOWN; i++)
        if (g_pattern_match_simple(gaits[i].pattern, name))
            type.gait = gaits[i].gait;
    if (type.count < 2 &&
        (type.gait == GAIT_PATROLS || g_pattern_match_simple("WANDER_*_AND_*", name)))
        type.gait = GAIT_UNKNOWN;
    return type;
}

/* Porymap also takes a type's number. */
static const char *name_of(Gen3Fields event)
{
    const char *written = gen3_string_or(event, "movement_type", "");
    int number = g_str_has_prefix(written, PREFIX) ? -1 : gen3_int_or(event, "movement_type", -1);
    g_autofree const char **names = number < 0 ? NULL : gen3_constants_like(event.tree, PREFIX);
    for (const char **name = names; name && *name; name++)
        if (gen3_constant(event.tree, *name, -1) == number)
            return *name;
    return written;
}

const Gen3MovementType *gen3_movement_type(Gen3Fields event)
{
    const char *name = name_of(event);
    Gen3MovementType *type = g_hash_table_lookup(event.tree->movement_types, name);
    if (type)
        return type;
    type = g_new(Gen3MovementType, 1);
    *type = parse(name);
    type->name = name;
    g_autofree const char **declared = gen3_constants_like(event.tree, PREFIX);
    type->exists = *declared ? g_strv_contains(declared, name) : type->gait != GAIT_UNKNOWN;
    g_hash_table_insert(event.tree->movement_types, (void *)name, type);
    return type;
}
