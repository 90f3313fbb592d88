/* The event scripts of a tree, cut down to the commands that bear on where the player can go. */
#ifndef MAPC_GEN3_SCRIPTS_H
#define MAPC_GEN3_SCRIPTS_H

#include "gen3_tree.h"

typedef enum Gen3Op {
    OP_JUMP,   /* Any command that can run another script. */
    OP_BRANCH, /* A jump that has a variable, the value that it asks for, and a label. */
    OP_SET_VARIABLE,
    OP_CHANGE_VARIABLE, /* To a value that is not written out. */
    OP_WARP,
    OP_WARP_HOLE,
    OP_SET_DYNAMIC_WARP,
    OP_SET_DIVE_WARP,
    OP_SET_HOLE_WARP,
    OP_SET_METATILE,
    OP_SET_LAYOUT,
    OP_APPLY_MOVEMENT,
    OP_MOVE_OBJECT,
    OP_MOVE_ANY_OBJECT,
    OP_SPECIAL,
    OP_FIND_ITEM
} Gen3Op;

typedef struct Gen3Command {
    Gen3Op op;
    Loc loc;
    const char *arguments;
    bool is_shared; /* It is in no map's own folder. */
} Gen3Command;

/* Reads every map's scripts.inc or scripts.pory, and data/scripts. */
Gen3Scripts *gen3_scripts_read(Gen3Tree *tree);
void gen3_scripts_free(Gen3Scripts *scripts);

/* Appends to `commands` those (Gen3Command) of the script `name` and of all that it can run, but
 * for the scripts that are in the set `seen`, to which it adds. An OP_BRANCH to a script that sets
 * cells is appended, and not followed. False if there is no such label. */
bool gen3_scripts_follow(const Gen3Scripts *scripts, const char *name, GHashTable *seen,
                         GArray *commands);

/* Whether the movement `name` takes anyone off their cell. One that cannot be found may. */
bool gen3_scripts_leaves_cell(const Gen3Scripts *scripts, const char *name);

/* The item that the script `name` begins by finding, or NULL. Interned. */
const char *gen3_scripts_item(const Gen3Scripts *scripts, const char *name);

/* The caller frees them. */
GStrv gen3_command_arguments(const Gen3Command *command);
/* Where an OP_BRANCH goes. The caller frees it. */
char *gen3_branch_label(const Gen3Command *branch);

/* ---- gen3_script_branches.c ---- */

/* False if it is shared, and the map whose scripts have the branches and the writes to variables in
 * `uses` (Gen3Command) gives its variable only other values. */
bool gen3_branch_may_be_taken(const Gen3Tree *tree, const Gen3Command *branch, const GArray *uses);

#endif
