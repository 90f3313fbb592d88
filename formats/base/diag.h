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

typedef struct Diag {
    Severity severity;
    const char *code; /* A string literal, such as "missing-tileset". */
    Loc loc;
    char *message;
    char *help; /* The remedy, or NULL. */
} Diag;

/* A list of diagnostics. Zeroed means empty. Each thread fills its own. */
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
/* Gives the latest diagnostic its remedy. Always false, like diag_error. */
bool diag_help(Diags *diags, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The same, with text_suggest's remedy for a word that is none of `choices`. */
bool diag_suggest(Diags *diags, const char *word, const char *const *choices);

/* Appends copies of `from`. */
void diags_append(Diags *into, const Diags *from);
/* Appends each distinct diagnostic once, so a tileset that many maps share is reported once. */
void diags_format(GString *out, const Diags *diags, bool colour);
/* Appends the first line of a diagnostic or finding: "file:line: error: message [code]". */
void diag_format_heading(GString *out, const Diag *diag, bool colour);
void diags_clear(Diags *diags);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Diags, diags_clear)

#endif
