/* A diff, for a pull request and for programs. Each function appends to `out`. */
#ifndef MAPC_DIFF_REPORT_H
#define MAPC_DIFF_REPORT_H

#include "diff.h"
#include "report.h"

typedef struct DiffInput {
    const Diff *diff;
    EmitInput before, after;
} DiffInput;

/* Nothing, if the player would notice no difference. */
void emit_diff_text(GString *out, const DiffInput *input, ReportStyle style);
void emit_diff_json(GString *out, const DiffInput *input);

#endif
