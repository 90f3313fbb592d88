/* The findings, for people and for programs. Each function appends to `out`. */
#ifndef MAPC_REPORT_H
#define MAPC_REPORT_H

#include <jansson.h>

#include "emit.h"

typedef struct ReportStyle {
    bool colour;
    bool unfolded; /* Every finding in full, however many there are. */
} ReportStyle;

/* Worst first, and then the summary. */
void emit_report_text(GString *out, const EmitInput *input, ReportStyle style);

/* The same, without the summary. */
void emit_findings_text(GString *out, const EmitInput *input, ReportStyle style);

/* One finding: its heading, or `in_full` its excerpt, witness and remedy too. */
void emit_finding_text(GString *out, const MpPack *pack, const Finding *finding, bool in_full,
                       bool colour);

/* One line that counts the findings, and says what was proved and what was not. */
void emit_report_summary(GString *out, const EmitInput *input);

/* The same counts, as the "summary" of the JSON report. */
json_t *report_summary_json(const EmitInput *input);

/* report.json, and `check --format json`. */
void emit_report_json(GString *out, const EmitInput *input);

/* One item of its "findings". */
json_t *report_finding_json(const EmitInput *input, const Finding *finding);

/* SARIF 2.1.0. `version` is mapc's. */
void emit_report_sarif(GString *out, const EmitInput *input, const char *version);

/* The same for a run that ended with the errors in `diags` before anything was checked. */
void emit_failure_sarif(GString *out, const Diags *diags, const char *version);

#endif
