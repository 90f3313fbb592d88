/* Diagnostics as values. Library code collects them; only the command line prints. */
#ifndef MAPC_DIAG_H
#define MAPC_DIAG_H

#include <glib.h>
#include <stdbool.h>

/* A place in a user's file. */
typedef struct Loc {
    const char *file; /* Interned, as the user would type it. NULL for none. */
    int line;         /* From 1; 0 for the file as a whole. */
} Loc;

typedef enum Severity {
    SEVERITY_NOTE,
    SEVERITY_WARNING,
    SEVERITY_ERROR,
} Severity;

/* What an importer passed over, where that could change a verdict. */
typedef enum Skipped {
    SKIPPED_NOTHING,
    SKIPPED_OBJECT, /* Part of a file: no map that is read from that file is called safe. */
    SKIPPED_FILE    /* A whole file: it bears on no other map, unless diag_on_map names one. */
} Skipped;

typedef struct Diag {
    Severity severity;
    const char *code; /* A string literal, such as "missing-tileset". */
    Loc loc;
    char *message;
    char *help; /* The remedy, or NULL. */
    Skipped skipped;
    const char *map; /* Interned. NULL: the map that `loc.file` is read for, if only one is. */
    int x, y;        /* A cell of `map`, or -1. */
} Diag;

/* A list of diagnostics. An error stops the run. A warning about the input becomes a finding when
 * the game is checked. A note only says what mapc chose to do.
 * Zeroed means empty. Each thread fills its own. */
typedef struct Diags {
    Diag *items;
    size_t count;
    size_t errors;
} Diags;

/* Interns `file`. */
Loc loc_at(const char *file, int line);
/* `named_at`, the place that asked for a file; or if that is zeroed, the file as a whole. */
Loc loc_or_file(Loc named_at, const char *file);
/* Appends "file:line", or as much of it as is known. */
void loc_format(GString *out, Loc loc);

const char *severity_name(Severity severity);

/* Always false, so that a function can end with `return diag_error(...)`. */
bool diag_error(Diags *diags, Loc loc, const char *code, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void diag_warning(Diags *diags, Loc loc, const char *code, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void diag_note(Diags *diags, Loc loc, const char *code, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
/* A warning that becomes a finding of severity error, and is counted in the summary. Reading goes
 * on, so it does not add to `errors`. */
void diag_skipped(Diags *diags, Loc loc, const char *code, Skipped what, const char *format, ...)
    G_GNUC_PRINTF(5, 6);
/* Puts the latest diagnostic on a cell of a map, or with -1, -1 on the map as a whole. */
void diag_on_map(Diags *diags, const char *map, int x, int y);
/* Gives the latest diagnostic its remedy. Always false, like diag_error. */
bool diag_help(Diags *diags, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The same, with text_suggest's remedy for a word that is none of `choices`. */
bool diag_suggest(Diags *diags, const char *word, const char *const *choices);

/* Appends copies of `from`. */
void diags_append(Diags *into, const Diags *from);
/* Moves the warnings of `from` to `into`. */
void diags_move_warnings(Diags *into, Diags *from);
/* Appends each distinct diagnostic once, so a tileset that many maps share is reported once. */
void diags_format(GString *out, const Diags *diags, bool colour);
/* Appends the first line of a diagnostic or finding: "file:line: error: message [code]". */
void diag_format_heading(GString *out, const Diag *diag, bool colour);
void diags_clear(Diags *diags);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Diags, diags_clear)

#endif
