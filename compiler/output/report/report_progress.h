/* What `mapc progress` prints. The report must have a `progress`. */
#ifndef MAPC_REPORT_PROGRESS_H
#define MAPC_REPORT_PROGRESS_H

#include "progress.h"
#include "report.h"

/* The spheres as a walkthrough, the findings, and the verdict. */
void emit_progress_text(GString *out, const EmitInput *input, ReportStyle style);

void emit_progress_json(GString *out, const EmitInput *input);

/* A solution or witness as {"map", "x", "y", "moves", "shortest"}, or null. */
json_t *progress_path_json(const MpPack *pack, const ProgressPath *path);

/* "  witness: from keep:3,1 LL, taking the 'key' at keep:1,1; then ...", cut short if it runs on.
 */
void emit_progress_path(GString *out, const MpPack *pack, const char *label,
                        const ProgressPath *path);

#endif
