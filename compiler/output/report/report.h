/* The findings, for people and for programs. Each appends to `out`. */
#ifndef MAPC_REPORT_H
#define MAPC_REPORT_H

#include "emit.h"

typedef struct ReportStyle {
    bool colour;
    bool unfolded; /* Every finding in full, however many there are. */
} ReportStyle;

/* Worst first, and then the summary. */
void emit_report_text(GString *out, const EmitInput *input, ReportStyle style);

/* One finding: its heading, or `in_full` its excerpt, witness and remedy too. */
void emit_finding_text(GString *out, const MpPack *pack, const Finding *finding, bool in_full,
                       bool colour);

/* One line that counts the maps, verdicts and findings. */
void emit_report_summary(GString *out, const Report *report);

/* report.json, and `check --format json`. */
void emit_report_json(GString *out, const EmitInput *input);

/* SARIF 2.1.0. `version` is mapc's. */
void emit_report_sarif(GString *out, const EmitInput *input, const char *version);

#endif
