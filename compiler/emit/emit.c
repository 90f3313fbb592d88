/* The names of the outputs. */
#include "emit.h"

const char *const emit_kind_names[] = {"pack",  "headers", "graphs", "ascii", "png",
                                       "atlas", "html",    "report", NULL};
