/* A script that several maps share may pick, by a variable, the map whose cells it sets:
 *
 *     call_if_eq VAR_TEMP_1, 1, EventScript_Open2FDoor1
 *     call_if_eq VAR_TEMP_1, 3, EventScript_Open3FDoor1
 *
 * To take every branch would open each floor's doors in the walls of all the others. */
#include <string.h>

#include "gen3_scripts.h"

/* Nothing that another map or an earlier visit put there is of use. */
static bool is_scratch(const char *variable)
{
    return g_str_has_prefix(variable, "VAR_TEMP_") || g_str_has_prefix(variable, "VAR_0x8");
}

static bool are_equal(const Gen3Tree *tree, const char *a, const char *b)
{
    return strcmp(a, b) == 0 || gen3_constant(tree, a, -1) == gen3_constant(tree, b, -2);
}

bool gen3_branch_may_be_taken(const Gen3Tree *tree, const Gen3Command *branch, const GArray *uses)
{
    g_auto(GStrv) test = gen3_command_arguments(branch);
    if (!branch->is_shared || g_strv_length(test) < 2 || strcmp(test[0], "VAR_RESULT") == 0)
        return true;
    bool has_other_value = false;
    for (guint i = 0; i < uses->len; i++) {
        const Gen3Command *use = &g_array_index(uses, Gen3Command, i);
        if (!strstr(use->arguments, test[0]) ||
            (use->op == OP_BRANCH ? use->is_shared : !is_scratch(test[0])))
            continue;
        g_auto(GStrv) words = gen3_command_arguments(use);
        if (g_strv_length(words) < 2 || strcmp(words[0], test[0]) != 0)
            continue;
        if (use->op == OP_CHANGE_VARIABLE || are_equal(tree, words[1], test[1]))
            return true;
        has_other_value = true;
    }
    return !has_other_value;
}
