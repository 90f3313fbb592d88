/* Finds the command and runs it. */
#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "os.h"
#include "text.h"

static void print_help(FILE *stream)
{
    g_autofree char *sources = commands_describe_sources();
    fprintf(stream, "%s\nUsage: mapc COMMAND [OPTION...] [SOURCE...]\n\nCommands:\n",
            commands_introduction);
    for (const Command *const *command = all_commands; *command; command++)
        fprintf(stream, "  %-8s %s\n", (*command)->name, (*command)->summary);
    fprintf(stream, "\n%s\n", sources);
    fputs("Examples:\n"
          "  mapc init                    start a project, or describe the maps that are here\n"
          "  mapc check maps/             look for soft-locks, traps and bad warps\n"
          "  mapc build maps/ -o out      then open out/atlas.html\n"
          "  mapc show maps/town.tmx      see a map as mapc reads it\n\n"
          "Exit status: 0 fine, 1 findings or no route, 2 bad usage or input.\n"
          "'mapc COMMAND --help' lists a command's options; 'mapc --version' gives the version.\n",
          stream);
}

static const Command *find_command(const char *name, Diags *diags)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Command *const *command = all_commands; *command; command++) {
        if (strcmp(name, (*command)->name) == 0)
            return *command;
        g_ptr_array_add(names, (void *)(*command)->name);
    }
    g_ptr_array_add(names, NULL);
    diag_error(diags, (Loc){0}, "usage", "there is no command '%s'", name);
    diag_suggest(diags, name, (const char *const *)names->pdata);
    return NULL;
}

static ExitStatus dispatch(Cli *cli)
{
    char **arguments = cli->arguments;
    if (!arguments[0]) {
        print_help(stderr);
        return STATUS_BAD_INPUT;
    }
    if (strcmp(arguments[0], "help") == 0 && arguments[1]) { /* As "COMMAND --help". */
        g_free(arguments[0]);
        arguments[0] = arguments[1];
        arguments[1] = g_strdup("--help");
    }
    if (text_lookup(arguments[0], (const char *[]){"--help", "-h", "help", NULL}) >= 0) {
        print_help(stdout);
        return STATUS_FINE;
    }
    if (strcmp(arguments[0], "--version") == 0) {
        puts("mapc " MAPC_VERSION);
        return STATUS_FINE;
    }
    cli->command = find_command(arguments[0], &cli->diags);
    return cli->command ? cli->command->run(cli) : STATUS_BAD_INPUT;
}

/* GLib gives up when the system refuses it memory. That is a status, and no crash. */
static void on_fatal_error(const char *domain G_GNUC_UNUSED, GLogLevelFlags level G_GNUC_UNUSED,
                           const char *message, void *data G_GNUC_UNUSED)
{
    fprintf(stderr, "mapc: error: past the memory limit (%s) [limit]\n", message);
    _Exit(STATUS_BAD_INPUT);
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION,
                      on_fatal_error, NULL);
    json_set_alloc_funcs(g_malloc, g_free);
    char **arguments = os_start(argv);
    g_autoptr(StatusLine) status_line = status_line_new();
    Cli cli = {.arguments = g_strdupv(*arguments ? arguments + 1 : arguments),
               .status = status_line};
    ExitStatus status = dispatch(&cli);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        diag_error(&cli.diags, (Loc){0}, "write-failed", "cannot write to standard output: %s",
                   g_strerror(errno));
        status = STATUS_BAD_INPUT;
    }
    cli_flush_diags(&cli);
    cli_clear(&cli);
    return (int)status;
}
