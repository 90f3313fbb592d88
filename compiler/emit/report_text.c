/* Findings as a compiler prints its errors, with the repeats of each kind folded. */
#include "ascii.h"
#include "report.h"
#include "text.h"

enum {
    EXCERPT_HALF_WIDTH = 7,
    EXCERPT_HALF_HEIGHT = 3,
    EXCERPT_INDENT = 4,
    WITNESS_WIDTH = 100,
    WITNESS_LINES = 6,
    LONG_RUN = 12,    /* Of one move, which is then written as a count. */
    SHORT_REPORT = 12 /* Up to this many findings, none is folded. */
};

/* By severity: how many findings of one code are shown in full, and how many at all. */
static const struct {
    guint in_full, listed;
} folds[] = {[SEVERITY_ERROR] = {5, 100}, [SEVERITY_WARNING] = {1, 10}, [SEVERITY_NOTE] = {0, 3}};

static void print_heading(GString *out, const MpMap *map, const Finding *finding, bool colour)
{
    g_autoptr(GString) message = g_string_new(NULL);
    emit_finding_sentence(message, map, finding);
    Diag heading = {finding->severity, finding_codes[finding->code], finding->loc, message->str,
                    NULL};
    diag_format_heading(out, &heading, colour);
}

static void print_excerpt(GString *out, const MpMap *map, const Finding *finding, bool colour)
{
    int left = mp_cell_x(map, finding->cell), right = left;
    int top = mp_cell_y(map, finding->cell), bottom = top;
    if (finding->fix.kind != FIX_NONE && finding->fix.kind != FIX_AXIS) {
        left = MIN(left, mp_cell_x(map, finding->fix.cell));
        right = MAX(right, mp_cell_x(map, finding->fix.cell));
        top = MIN(top, mp_cell_y(map, finding->fix.cell));
        bottom = MAX(bottom, mp_cell_y(map, finding->fix.cell));
    }
    if (right - left > 2 * EXCERPT_HALF_WIDTH || bottom - top > 2 * EXCERPT_HALF_HEIGHT) {
        left = right = mp_cell_x(map, finding->cell);
        top = bottom = mp_cell_y(map, finding->cell);
    }
    g_auto(AsciiSheet) sheet = {0};
    ascii_sheet_init(&sheet, map, left - EXCERPT_HALF_WIDTH, top - EXCERPT_HALF_HEIGHT,
                     right - left + 2 * EXCERPT_HALF_WIDTH + 1,
                     bottom - top + 2 * EXCERPT_HALF_HEIGHT + 1);
    ascii_mark_finding(&sheet, finding);
    ascii_print(out, &sheet, (AsciiStyle){true, true, colour, EXCERPT_INDENT});
}

/* Appends the moves that one actor makes in a row from step `first`, and returns the next step. */
static guint describe_turn(GString *out, const MpMap *map, const GArray *witness, guint first)
{
    const WitnessStep *steps = (const WitnessStep *)witness->data;
    uint32_t walker = steps[first].walker;
    text_append_printable(out, walker == MP_NONE ? "player" : walker_name(map, walker));
    g_string_append_c(out, ' ');
    guint at = first;
    for (size_t start = out->len;
         at < witness->len && steps[at].walker == walker && out->len - start < WITNESS_WIDTH / 2;) {
        guint run = 1;
        while (at + run < witness->len && steps[at + run].walker == walker &&
               g_str_equal(steps[at + run].presses, steps[at].presses))
            run++;
        if (run >= LONG_RUN)
            g_string_append_printf(out, "(%s x%u)", steps[at].presses, run);
        else
            g_string_append(out, steps[at].presses);
        at += run >= LONG_RUN ? run : 1;
    }
    return at;
}

static void print_witness(GString *out, const MpMap *map, const Witness *witness)
{
    size_t line = out->len;
    uint32_t entry = mp_node_cell(witness->entry);
    g_string_append_printf(out, "  witness: arrive at %d,%d", mp_cell_x(map, entry),
                           mp_cell_y(map, entry));
    g_autoptr(GString) turn = g_string_new(NULL);
    for (guint at = 0, lines = 1; at < witness->steps->len;) {
        guint next = describe_turn(g_string_truncate(turn, 0), map, witness->steps, at);
        g_string_append_c(out, ',');
        if (out->len - line + turn->len >= WITNESS_WIDTH) {
            line = g_string_append_c(out, '\n')->len;
            g_string_append(out, "          ");
            if (++lines > WITNESS_LINES) {
                g_string_append_printf(out, " and %u more moves, which --format json lists",
                                       witness->steps->len - at);
                break;
            }
        }
        g_string_append_printf(out, " %s", turn->str);
        at = next;
    }
    g_string_append_c(out, '\n');
}

void emit_finding_text(GString *out, const MpPack *pack, const Finding *finding, bool in_full,
                       bool colour)
{
    MpMap map = mp_map(pack, finding->map);
    print_heading(out, &map, finding, colour);
    if (!in_full)
        return;
    if (finding->cell != MP_NONE)
        print_excerpt(out, &map, finding, colour);
    if (finding->witness.steps)
        print_witness(out, &map, &finding->witness);
    const char *remedy = finding->fix.text ? finding->fix.text : finding->help;
    if (remedy) {
        g_string_append(out, finding->fix.text ? "  fix: " : "  help: ");
        text_append_printable(out, remedy);
        g_string_append_c(out, '\n');
    }
}

static void leave_a_line(GString *out, size_t start)
{
    if (out->len > start && !g_str_has_suffix(out->str + out->len - 2, "\n\n"))
        g_string_append_c(out, '\n');
}

/* How many findings from `first` on have its severity and code. */
static guint count_alike(const GPtrArray *findings, guint first)
{
    const Finding *const *finding = (const Finding *const *)findings->pdata + first;
    guint count = 1;
    while (first + count < findings->len && finding[count]->code == finding[0]->code &&
           finding[count]->severity == finding[0]->severity)
        count++;
    return count;
}

void emit_report_text(GString *out, const EmitInput *input, ReportStyle style)
{
    size_t start = out->len;
    g_autoptr(GPtrArray) findings = report_worst_first(input->report);
    bool unfolded = style.unfolded || findings->len <= SHORT_REPORT;
    for (guint first = 0, count; first < findings->len; first += count) {
        const Finding *kind = findings->pdata[first];
        count = count_alike(findings, first);
        guint listed = folds[kind->severity].listed;
        listed = unfolded || count <= listed + 1 ? count : listed;
        for (guint i = 0; i < listed; i++) {
            bool in_full = unfolded || i < folds[kind->severity].in_full;
            emit_finding_text(out, input->pack, findings->pdata[first + i], in_full, style.colour);
            if (in_full)
                leave_a_line(out, start);
        }
        if (listed < count)
            g_string_append_printf(out, "  and %u more %s %ss; 'mapc check --all' shows them\n",
                                   count - listed, finding_codes[kind->code],
                                   severity_name(kind->severity));
        leave_a_line(out, start);
    }
    emit_report_summary(out, input->report);
}

void emit_report_summary(GString *out, const Report *report)
{
    size_t maps = 0, accepted = 0, verdicts[VERDICT_UNDECIDED + 1] = {0};
    for (uint32_t i = 0; i < report->map_count; i++) {
        maps += report->maps[i].checked;
        verdicts[report->maps[i].verdict] += report->maps[i].checked;
        accepted += report->maps[i].accepted;
    }
    for (int severity = SEVERITY_ERROR; severity >= SEVERITY_NOTE; severity--) {
        size_t count = report_count(report, (Severity)severity);
        g_string_append_printf(out, "%s%zu %s%s", severity == SEVERITY_ERROR ? "" : ", ", count,
                               severity_name((Severity)severity), text_plural(count));
    }
    if (accepted)
        g_string_append_printf(out, ", %zu accepted", accepted);
    g_string_append_printf(out, "; %zu of %zu map%s proved free of soft-locks",
                           verdicts[VERDICT_SAFE], maps, text_plural(maps));
    if (verdicts[VERDICT_UNDECIDED])
        g_string_append_printf(out, ", %zu undecided", verdicts[VERDICT_UNDECIDED]);
    g_string_append_c(out, '\n');
}
