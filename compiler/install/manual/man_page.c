/* The man page: what --help says of each command, with the shared options once. */
#include <string.h>

#include "manual.h"

static void append_text(GString *out, const char *before, const char *text, const char *after)
{
    g_autoptr(GString) escaped = g_string_new(text);
    g_string_replace(escaped, "\\", "\\e", 0);
    g_string_replace(escaped, "-", "\\-", 0);
    g_string_replace(escaped, "\n'", "\n\\&'", 0); /* Or the line would be a request. */
    g_string_append_printf(out, "%s%s%s", before, escaped->str, after);
}

static bool has_option(const GArray *options, const char *name)
{
    for (guint i = 0; options && i < options->len; i++)
        if (strcmp(g_array_index(options, GOptionEntry, i).long_name, name) == 0)
            return true;
    return false;
}

static void append_options(GString *out, const GArray *options, const GArray *but_for)
{
    for (guint i = 0; i < options->len; i++) {
        const GOptionEntry *option = &g_array_index(options, GOptionEntry, i);
        if (has_option(but_for, option->long_name))
            continue;
        append_text(out, ".TP\n\\fB\\-\\-", option->long_name, "\\fP");
        if (option->short_name)
            g_string_append_printf(out, ", \\fB\\-%c\\fP", option->short_name);
        if (option->arg_description)
            append_text(out, " \\fI", option->arg_description, "\\fP");
        append_text(out, "\n", option->description, ".\n");
    }
}

void write_man_page(GString *out)
{
    g_autofree char *sources = commands_describe_sources();
    g_autoptr(GArray) shared = cli_list_options(&command_dump); /* It has none of its own. */
    g_string_append(out,
                    ".TH MAPC 1 \"\" \"mapc " MAPC_VERSION "\" \"User Commands\"\n.nh\n.ad l\n"
                    ".SH NAME\nmapc \\- compile and check the maps of a tile-based game\n"
                    ".SH SYNOPSIS\n.B mapc\n.I COMMAND\n.RI [ OPTION ...]\n.RI [ SOURCE ...]\n");
    append_text(out, ".SH DESCRIPTION\n", commands_introduction, "");
    append_text(out, ".PP\n.nf\n", sources, ".fi\n.SH COMMANDS\n");
    for (const Command *const *command = all_commands; *command; command++) {
        g_autoptr(GArray) options = cli_list_options(*command);
        g_string_append_printf(out, ".SS %s %s\n", (*command)->name, (*command)->operands);
        append_text(out, "", (*command)->summary, ".\n");
        append_options(out, options, shared);
        append_text(out, ".PP\n.EX\n", (*command)->details, ".EE\n");
    }
    g_string_append(out, ".SH OPTIONS\nEach command that reads maps also takes these.\n");
    append_options(out, shared, NULL);
    g_string_append(
        out, ".SH EXIT STATUS\n.TP\n.B 0\nAll is well.\n"
             ".TP\n.B 1\nThere is a finding at or above \\fB\\-\\-fail\\-on\\fP, or no route.\n"
             "\\fBbuild\\fP still writes its outputs.\n"
             ".TP\n.B 2\nBad usage or unreadable input. Earlier outputs stay as they were.\n"
             ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nIf it is not empty, nothing is coloured.\n"
             ".SH SEE ALSO\nThe manual is in \\fIshare/doc/mapc/docs\\fP under the prefix that "
             "mapc was installed to.\nBegin with \\fItutorial.md\\fP.\n");
}
