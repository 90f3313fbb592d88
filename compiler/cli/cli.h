/* What the commands share: options, loading, places and printing. */
#ifndef MAPC_CLI_H
#define MAPC_CLI_H

#include <stdio.h>

#include "game_check.h"
#include "status_line.h"

typedef enum ExitStatus {
    STATUS_FINE,
    STATUS_FINDINGS, /* Or no route. */
    STATUS_BAD_INPUT
} ExitStatus;

typedef struct Cli Cli;

typedef struct Command {
    const char *name;
    const char *operands; /* As in a usage line. */
    const char *summary;
    const char *details; /* The end of --help, with examples. */
    ExitStatus (*run)(Cli *cli);
} Command;

extern const Command command_build, command_check, command_show, command_dump, command_walk;
extern const Command command_init, command_progress, command_route, command_sim, command_why;
extern const Command command_diff;

struct Cli {
    const Command *command;
    char **arguments; /* NULL-terminated: as typed; after cli_parse, only the operands. */
    GameRequest request;
    GArray *option_list; /* Set by cli_list_options. */
    StatusLine *status;
    Diags diags; /* Printed by cli_flush_diags, and when the command returns. */
};

/* Reads the command's own options (a list ended by an empty entry, or NULL) and, with `shared`,
 * those of every command that loads a game. It prints --help and exits, if asked. Take text as
 * G_OPTION_ARG_FILENAME, which leaves its bytes alone in any locale. False after an error. */
bool cli_parse(Cli *cli, const GOptionEntry *options, bool shared);

/* The argument of an option that takes one of these names, "a|b|c", or a comma list of `several`.
 * --help, the man page and the completions all take an option's choices from this. */
const char *cli_choices(const char *const *names, bool several);
#define CLI_SEVERAL ",..."

/* The GOptionEntry of a command, for their texts only. It is run as far as its cli_parse. */
GArray *cli_list_options(const Command *command);

/* Reports bad usage, and points to --help. */
ExitStatus cli_usage_error(Cli *cli, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The position of an option's value among `choices`: 0 for NULL, -1 after an error. */
int cli_choose(Cli *cli, const char *option, const char *value, const char *const *choices);

/* Loads the game that all but the last `spare` operands name, and prints any diagnostics. */
bool cli_load(Cli *cli, Game *game, unsigned spare);

/* The same, but leaves the diagnostics in `cli->diags`, where game_check finds the warnings. */
bool cli_load_for_checks(Cli *cli, Game *game, unsigned spare);

/* game_load and game_check, with a status line while they last. */
bool cli_load_request(Cli *cli, Game *game, const GameRequest *request, Diags *diags);
bool cli_check(Cli *cli, Game *game, CheckRequest request, Diags *diags);

/* Reads MAP:X,Y, or a bare MAP, for which the node is MP_NONE. False after an error at `loc`. */
bool cli_place(Cli *cli, const Game *game, const char *text, Loc loc, MpPlace *place);

/* Reads MAP or MAP:X,Y as the place that return warps on the map `from` lead to. */
bool cli_return_place(Cli *cli, const Game *game, const char *text, uint32_t from, Loc loc,
                      MpPlace *place);

/* Whether `stream` is a terminal that wants colour. */
bool cli_colour(FILE *stream);

/* Writes `text` to standard output, and empties it. */
void cli_print(GString *text);

void cli_flush_diags(Cli *cli);
void cli_clear(Cli *cli);

#endif
