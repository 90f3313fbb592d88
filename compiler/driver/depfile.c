/* Writes depfiles. Make and Ninja agree on how to escape a space, '#', ':' and '$', and on nothing
 * else. Any other character that Make would act on becomes '?', which Make matches against the real
 * file. Ninja then finds no such file and runs the build every time: slower, but never stale. */
#include "depfile.h"

#include <string.h>

#include "file.h"

static void append_path(GString *out, const char *path)
{
    for (const char *at = path; *at; at++) {
        bool home = *at == '~' && at == path, archive = *at == ')' && !at[1];
        if (home || archive || g_ascii_iscntrl(*at) || strchr(";=|\\*[]", *at))
            g_string_append_c(out, '?');
        else if (strchr(" #:", *at))
            g_string_append_printf(out, "\\%c", *at);
        else if (*at == '$')
            g_string_append(out, "$$");
        else
            g_string_append_c(out, *at);
    }
}

static char *format_rule(const char *target, const GPtrArray *inputs)
{
    GString *out = g_string_new(NULL);
    append_path(out, target);
    g_string_append_c(out, ':');
    for (guint i = 0; i < inputs->len; i++) {
        g_string_append(out, " \\\n ");
        append_path(out, inputs->pdata[i]);
    }
    g_string_append(out, "\n\n");
    /* An empty rule for each lets Make carry on when it is deleted. A name with '%' makes a pattern
     * rule, which counts only if it has a recipe. */
    for (guint i = 0; i < inputs->len; i++) {
        append_path(out, inputs->pdata[i]);
        g_string_append(out, strchr(inputs->pdata[i], '%') ? ": ;\n" : ":\n");
    }
    return g_string_free(out, FALSE);
}

bool depfile_write(const char *path, const char *target, const GPtrArray *inputs, bool failed,
                   Diags *diags)
{
    /* A build that fails on a finding still writes its outputs, which are then newer than the maps.
     * A prerequisite that never exists has Make run it again. */
    g_autoptr(GPtrArray) needs = g_ptr_array_new();
    g_ptr_array_extend(needs, (GPtrArray *)inputs, NULL, NULL);
    if (failed)
        g_ptr_array_add(needs, ".mapc-last-build-failed");
    g_autofree char *text = format_rule(target, needs);
    if (file_write_text(path, text))
        return true;
    diag_error(diags, (Loc){0}, "unwritable-output", "cannot write the depfile '%s'", path);
    return diag_help(diags, "check that path, its permissions, and the room on its disk");
}

bool depfile_has_form(const char *text)
{
    g_autofree char *copy = g_strdup(text);
    char *cursor = copy, *line = file_next_line(&cursor);
    if (!line || !g_str_has_suffix(line, ": \\"))
        return false;
    while ((line = file_next_line(&cursor)) && *line)
        if (*line != ' ')
            return false;
    while ((line = file_next_line(&cursor)))
        if (!g_str_has_suffix(line, ":") && !g_str_has_suffix(line, ": ;"))
            return false;
    return true;
}
