/* Completion scripts for bash, fish and zsh. Each offers the commands, a command's options, and
 * after an option its choices, or files if its argument is a FILE or DIR. */
#include <string.h>

#include "manual.h"

/* What may follow an option. */
typedef struct Argument {
    bool exists, is_path, several;
    const char *choices; /* With spaces between them; "" for none. Interned. */
} Argument;

static Argument argument_of(const GOptionEntry *option)
{
    const char *text = option->arg_description ? option->arg_description : "";
    g_autoptr(GString) choices = g_string_new(g_ascii_islower(*text) ? text : "");
    bool several = g_string_replace(choices, CLI_SEVERAL, "", 0) > 0;
    return (Argument){*text != '\0', g_str_equal(text, "FILE") || g_str_equal(text, "DIR"), several,
                      g_intern_string(g_strdelimit(choices->str, "|", ' '))};
}

/* Help without the letters that would need quoting in one of the shells. Interned. */
static const char *plain(const char *help)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (; *help; help++)
        if (!strchr("'\\[]", *help))
            g_string_append_c(text, *help);
    return g_intern_string(text->str);
}

static void append_bash_command(GString *out, const Command *command)
{
    g_autoptr(GArray) options = cli_list_options(command);
    g_autoptr(GString) names = g_string_new("--help");
    for (guint i = 0; i < options->len; i++) {
        const GOptionEntry *option = &g_array_index(options, GOptionEntry, i);
        Argument argument = argument_of(option);
        g_string_append_printf(names, " --%s", option->long_name);
        if (argument.exists && !argument.is_path)
            g_string_append_printf(out, "    '%s --%s '*) words='%s' ;;\n", command->name,
                                   option->long_name, argument.choices);
    }
    g_string_append_printf(out, "    '%s '*' -'*) words='%s' ;;\n", command->name, names->str);
}

void write_bash_completion(GString *out)
{
    g_string_append(out, "# Completion of mapc for bash.\n_mapc() {\n"
                         "    local word=$2 option=$3 words='' head=''\n"
                         "    # bash splits --option=value into three words.\n"
                         "    [[ $option != = ]] || option=${COMP_WORDS[COMP_CWORD - 2]}\n"
                         "    [[ $word != *,* ]] || head=${word%,*},\n"
                         "    case \"${COMP_WORDS[1]} $option $word\" in\n"
                         "    -*) words='--help --version' ;;\n"
                         "    \"$word $1 $word\" | 'help '*) words='");
    for (const Command *const *command = all_commands; *command; command++)
        g_string_append_printf(out, "%s ", (*command)->name);
    g_string_append(out, "' ;;\n");
    for (const Command *const *command = all_commands; *command; command++)
        append_bash_command(out, *command);
    g_string_append(out, "    *) compopt -o default 2>/dev/null ;;\n    esac\n"
                         "    read -rd '' -a COMPREPLY < <(compgen -P \"$head\" -W \"$words\" -- "
                         "\"${word#\"$head\"}\")\n"
                         "    return 0\n}\ncomplete -F _mapc mapc\n");
}

static void append_fish_option(GString *out, const Command *command, const GOptionEntry *option)
{
    Argument argument = argument_of(option);
    g_string_append_printf(out, "complete -c mapc -n '__mapc_in %s' -l %s -d '%s'", command->name,
                           option->long_name, plain(option->description));
    if (option->short_name)
        g_string_append_printf(out, " -s %c", option->short_name);
    if (argument.several)
        g_string_append_printf(out, " -xa '(__mapc_list %s)'", argument.choices);
    else if (argument.is_path)
        g_string_append(out, " -r");
    else if (argument.exists)
        g_string_append_printf(out, " -xa '%s'", argument.choices);
    g_string_append_c(out, '\n');
}

void write_fish_completion(GString *out)
{
    g_string_append(out,
                    "# Completion of mapc for fish.\n"
                    "function __mapc_in\n    set -l words (commandline -opc)\n"
                    "    contains -- \"$words[2]\" $argv\nend\n"
                    "function __mapc_list\n    set -l head (commandline -ct | string replace "
                    "-r -- '^--[^=]*=' '' | string replace -r '[^,]*$' '')\n"
                    "    printf '%s\\n' \"$head\"$argv\nend\n"
                    "complete -c mapc -s h -l help -d 'List the options'\n"
                    "complete -c mapc -n '__mapc_in \"\"' -l version -d 'Print the version'\n");
    for (const Command *const *command = all_commands; *command; command++) {
        g_autoptr(GArray) options = cli_list_options(*command);
        g_string_append_printf(out, "complete -c mapc -f -n '__mapc_in \"\" help' -a %s -d '%s'\n",
                               (*command)->name, plain((*command)->summary));
        for (guint i = 0; i < options->len; i++)
            append_fish_option(out, *command, &g_array_index(options, GOptionEntry, i));
    }
}

static void append_zsh_option(GString *out, const GOptionEntry *option)
{
    Argument argument = argument_of(option);
    g_string_append_printf(out, "\n    '*--%s%s[%s]", option->long_name, argument.exists ? "=" : "",
                           plain(option->description));
    if (argument.several)
        g_string_append_printf(out, ":values:_sequence compadd - %s", argument.choices);
    else if (argument.is_path)
        g_string_append(out, ":path:_files");
    else if (argument.exists)
        g_string_append_printf(out, ":value:(%s)", argument.choices);
    g_string_append_c(out, '\'');
}

void write_zsh_completion(GString *out)
{
    g_string_append(out, "#compdef mapc\nlocal -a commands options\ncommands=(\n");
    for (const Command *const *command = all_commands; *command; command++)
        g_string_append_printf(out, "    '%s:%s'\n", (*command)->name, plain((*command)->summary));
    g_string_append(out, ")\nif ((CURRENT == 2)) || [[ $words[2] == help ]]; then\n"
                         "    if [[ $PREFIX == -* ]]; then compadd -- --help --version\n"
                         "    else _describe command commands; fi\n    return\nfi\n"
                         "case $words[2] in\n");
    for (const Command *const *command = all_commands; *command; command++) {
        g_autoptr(GArray) options = cli_list_options(*command);
        g_string_append_printf(out, "%s) options=(", (*command)->name);
        for (guint i = 0; i < options->len; i++)
            append_zsh_option(out, &g_array_index(options, GOptionEntry, i));
        g_string_append(out, ") ;;\n");
    }
    g_string_append(out, "esac\nshift words\n((CURRENT--))\n"
                         "_arguments -S '(- *)'{-h,--help}'[List the options]' $options "
                         "'*:source:_files'\n");
}
