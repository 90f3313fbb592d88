/* A line on the terminal that says what a long command is doing. Short ones, and those whose
 * standard error is no terminal, show nothing. */
#ifndef MAPC_STATUS_LINE_H
#define MAPC_STATUS_LINE_H

#include "parallel.h"

typedef struct StatusLine StatusLine;

/* Starts the clock. */
StatusLine *status_line_new(void);
void status_line_free(StatusLine *status);

/* Names the stage that begins. If it fills the result in, the line has a bar. */
WorkCount *status_line_show(StatusLine *status, const char *stage);

/* Wipes the line, so that other text can be printed. */
void status_line_hide(StatusLine *status);

double status_line_seconds(const StatusLine *status);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(StatusLine, status_line_free)

#endif
