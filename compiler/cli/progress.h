/* A line on the terminal that says what a long build is doing. Short builds, and builds whose
 * standard error is no terminal, show nothing. */
#ifndef MAPC_PROGRESS_H
#define MAPC_PROGRESS_H

#include "build.h"

typedef struct Progress Progress;

/* Starts the clock. */
Progress *progress_new(void);
void progress_free(Progress *progress);

/* Names the stage that begins. If it fills the result in, the line has a bar. */
BuildProgress *progress_show(Progress *progress, const char *stage);

/* Wipes the line, so that other text can be printed. */
void progress_hide(Progress *progress);

double progress_seconds(const Progress *progress);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Progress, progress_free)

#endif
