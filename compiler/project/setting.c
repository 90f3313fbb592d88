/* Checks a setting's value against the words that a later stage knows. */
#include "project.h"
#include "text.h"

int setting_choose(Setting setting, const char *what, const char *const *choices, Diags *diags)
{
    int index = setting.value ? text_lookup(setting.value, choices) : -1;
    if (setting.value && index < 0) {
        diag_error(diags, setting.loc, "bad-setting", "there is no %s called '%s'", what,
                   setting.value);
        diag_suggest(diags, setting.value, choices);
    }
    return index;
}
