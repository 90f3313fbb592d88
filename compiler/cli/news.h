/* The findings that came or went between one report and the next. */
#ifndef MAPC_NEWS_H
#define MAPC_NEWS_H

#include "emit.h"

/* Zeroed: no report has been told yet. */
typedef struct News {
    GArray *told; /* What is kept of each finding of the last report. */
} News;

/* Appends the first report whole, and of each later one what differs, if anything does. */
void news_tell(News *news, GString *out, const EmitInput *input, bool colour);
void news_clear(News *news);

#endif
