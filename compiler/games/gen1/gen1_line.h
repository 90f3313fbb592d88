/* Cuts assembly text into statements, in place. */
#ifndef MAPC_GEN1_LINE_H
#define MAPC_GEN1_LINE_H

#include "gen1_asm.h"

typedef struct Gen1Lines {
    char *cursor;
    int line;      /* Where the latest line began. */
    int next_line; /* Start it at 1. */
} Gen1Lines;

static inline bool gen1_is_name_char(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == '.' || c == '#' || c == '@';
}

static inline const char *gen1_skip_spaces(const char *text)
{
    while (*text == ' ')
        text++;
    return text;
}

/* The next line without its comments, joined to those that continue it, and with plain spaces for
 * all other kinds. NULL at the end. */
char *gen1_line_next(Gen1Lines *lines);

/* Cuts a label off the front of `*line`. NULL if it has none. */
char *gen1_line_label(char **line);

/* Cuts a statement off the front of `*line`, filling all but its `scope` and `loc`. The older
 * "NAME EQU 1" comes out as "DEF NAME EQU 1" does. False if there is none left. */
bool gen1_line_statement(char **line, Gen1Statement *statement);

#endif
