/* The table of commands, and the words with which --help and the man page introduce them. */
#ifndef MAPC_COMMANDS_H
#define MAPC_COMMANDS_H

#include "cli.h"

extern const Command *const all_commands[]; /* Ended by NULL. */

/* Paragraphs, with lines of at most 100 letters. */
extern const char commands_introduction[];
char *commands_describe_sources(void); /* The caller frees it. */

#endif
