/* Findings as a compiler prints its errors, with the repeats of each kind folded. */
#include <string.h>

#include "ascii_things.h"
#include "report_progress.h"
#include "text.h"
#include "wording.h"

enum {
    EXCERPT_HALF_WIDTH = 7,
    EXCERPT_HALF_HEIGHT = 3,
    EXCERPT_INDENT = 4,
    LINE_WIDTH = 98,
    MOST_LINES = 6,
    LONG_RUN = 12,    /* Of one move, which is then written as a count. */
    SHORT_REPORT = 12 /* Up to this many findings, none is folded. */
};

/* By severity: how many findings of one code are shown in full, and how many at all. */
static const struct {
    guint in_full, listed;
} folds[] = {[SEVERITY_ERROR] = {5, 100}, [SEVERITY_WARNING] = {1, 10}, [SEVERITY_NOTE] = {0, 3}};

/* A labelled list with commas, wrapped, and cut short if it runs on. */
typedef struct Paragraph {
    GString *out;
    size_t line; /* Where the last one begins. */
    int indent, lines;
} Paragraph;

static Paragraph paragraph_begin(GString *out, const char *label)
{
    size_t line = out->len;
    g_string_append_printf(out, "  %s:", label);
    return (Paragraph){out, line, (int)(out->len - line), 0};
}

/* False if there is no more room. */
static bool paragraph_add(Paragraph *paragraph, const char *item)
{
    GString *out = paragraph->out;
    if (paragraph->lines == 0) {
        paragraph->lines = 1;
    } else if (g_string_append_c(out, ',')->len - paragraph->line + strlen(item) >= LINE_WIDTH) {
        paragraph->line = g_string_append_c(out, '\n')->len;
        g_string_append_printf(out, "%*s", paragraph->indent, "");
        if (++paragraph->lines > MOST_LINES)
            return false;
    }
    text_append_printable(g_string_append_c(out, ' '), item);
    return true;
}

static void print_heading(GString *out, const MpMap *map, const Finding *finding, bool colour)
{
    g_autoptr(GString) message = g_string_new(NULL);
    emit_finding_sentence(message, map, finding);
    Diag heading = {finding->severity, finding->name, finding->loc, .message = message->str};
    diag_format_heading(out, &heading, colour);
}

static void print_excerpt(GString *out, const MpPack *pack, const MpMap *map,
                          const Finding *finding, bool colour)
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
    g_auto(AsciiGrid) grid = {0};
    ascii_grid_init(&grid, map, left - EXCERPT_HALF_WIDTH, top - EXCERPT_HALF_HEIGHT,
                    right - left + 2 * EXCERPT_HALF_WIDTH + 1,
                    bottom - top + 2 * EXCERPT_HALF_HEIGHT + 1);
    ascii_mark_things(&grid, pack);
    ascii_mark_finding(&grid, finding);
    ascii_print(out, &grid, (AsciiStyle){.colour = colour, .indent = EXCERPT_INDENT});
}

/* The cell that a warp lands on, which is what must be mended, and not the warp's own. */
static void print_landing(GString *out, const MpPack *pack, const Finding *finding, bool colour)
{
    static const AsciiMark mark = {'X', "the landing", TINT_FAULT};
    MpMap map = mp_map(pack, finding->landing.map);
    uint32_t cell = mp_node_cell(finding->landing.node);
    g_auto(AsciiGrid) grid = {0};
    ascii_grid_init(&grid, &map, mp_cell_x(&map, cell) - EXCERPT_HALF_WIDTH,
                    mp_cell_y(&map, cell) - EXCERPT_HALF_HEIGHT, 2 * EXCERPT_HALF_WIDTH + 1,
                    2 * EXCERPT_HALF_HEIGHT + 1);
    ascii_mark(&grid, cell, &mark);
    ascii_print(out, &grid, (AsciiStyle){.colour = colour, .indent = EXCERPT_INDENT});
}

/* Appends the moves that one actor makes in a row from step `first`, and returns the next step. */
static guint describe_turn(GString *out, const MpMap *map, const GArray *witness, guint first)
{
    const WitnessStep *steps = (const WitnessStep *)witness->data;
    uint32_t walker = steps[first].walker;
    g_string_append_printf(out, "%s ", walker == MP_NONE ? "player" : walker_name(map, walker));
    guint at = first;
    for (size_t start = out->len;
         at < witness->len && steps[at].walker == walker && out->len - start < LINE_WIDTH / 2;) {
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
    Paragraph moves = paragraph_begin(out, "witness");
    g_autoptr(GString) turn = g_string_new(NULL);
    g_string_printf(turn, "arrive at %s", wording_cell(map, mp_node_cell(witness->entry)).text);
    paragraph_add(&moves, turn->str);
    for (guint at = 0, next; at < witness->steps->len; at = next) {
        next = describe_turn(g_string_truncate(turn, 0), map, witness->steps, at);
        if (!paragraph_add(&moves, turn->str)) {
            g_string_append_printf(out, " and %u more moves, which --format json lists",
                                   witness->steps->len - at);
            break;
        }
    }
    g_string_append_c(out, '\n');
}

void emit_finding_text(GString *out, const MpPack *pack, const Finding *finding, bool in_full,
                       bool colour)
{
    MpMap map = finding_map(finding, pack);
    print_heading(out, &map, finding, colour);
    if (!in_full)
        return;
    if (finding->landing.map != MP_NONE)
        print_landing(out, pack, finding, colour);
    else if (finding->cell != MP_NONE)
        print_excerpt(out, pack, &map, finding, colour);
    if (finding->witness.steps)
        print_witness(out, &map, &finding->witness);
    if (finding->path)
        emit_progress_path(out, pack, "witness", finding->path);
    const char *remedy = finding->fix.text ? finding->fix.text : finding->help;
    if (remedy) {
        g_string_append(out, finding->fix.text ? "  fix: " : "  help: ");
        text_append_printable(out, remedy);
        g_string_append_c(out, '\n');
    }
}

/* Takes out of `findings` those that say just what `first` does, of another whole map or at another
 * line of the input. */
static GPtrArray *take_echoes(GPtrArray *findings, guint first)
{
    const Finding *finding = findings->pdata[first];
    GPtrArray *echoes = g_ptr_array_new();
    guint kept = first + 1;
    for (guint i = kept; i < findings->len; i++) {
        const Finding *other = findings->pdata[i];
        bool placeless = finding->cell == MP_NONE && other->cell == MP_NONE;
        if ((placeless || finding->code == FINDING_INPUT) &&
            g_str_equal(other->message, finding->message))
            g_ptr_array_add(echoes, findings->pdata[i]);
        else
            findings->pdata[kept++] = findings->pdata[i];
    }
    g_ptr_array_set_size(findings, (gint)kept);
    return echoes;
}

static void print_echoes(GString *out, const MpPack *pack, const GPtrArray *echoes)
{
    Paragraph names = paragraph_begin(out, "likewise");
    g_autoptr(GString) place = g_string_new(NULL);
    for (guint i = 0; i < echoes->len; i++) {
        const Finding *echo = echoes->pdata[i];
        bool of_input = echo->code == FINDING_INPUT;
        if (of_input)
            loc_format(g_string_truncate(place, 0), echo->loc);
        if (echo->cell != MP_NONE) { /* Many cells may share one line of the input. */
            MpMap map = mp_map(pack, echo->map);
            g_string_append_printf(place, " at %s", wording_cell(&map, echo->cell).text);
        }
        if (!paragraph_add(&names, of_input ? place->str : mp_map(pack, echo->map).name)) {
            g_string_append_printf(out, " and %u more %s", echoes->len - i,
                                   of_input ? "places" : "maps");
            break;
        }
    }
    g_string_append_c(out, '\n');
}

/* Prints the findings of one severity and code. */
static void print_kind(GString *out, const MpPack *pack, GPtrArray *findings, ReportStyle style,
                       bool in_full)
{
    const Finding *kind = findings->pdata[0];
    for (guint i = 0; i < findings->len; i++) {
        if (!in_full && i >= folds[kind->severity].listed && i + 1 < findings->len) {
            g_string_append_printf(out, "  and %u more %s %ss; 'mapc check --all' shows them\n",
                                   findings->len - i, kind->name, severity_name(kind->severity));
            break;
        }
        bool whole = in_full || i < folds[kind->severity].in_full;
        emit_finding_text(out, pack, findings->pdata[i], whole, style.colour);
        if (i == 0 && whole && kind->witness.steps) /* Only soft-locks have one: once a report. */
            g_string_append(out, "  play: 'mapc sim --witness' acts out the moves\n");
        g_autoptr(GPtrArray) echoes = style.unfolded ? NULL : take_echoes(findings, i);
        if (echoes && echoes->len > 0)
            print_echoes(out, pack, echoes);
        if (whole && i + 1 < findings->len)
            g_string_append_c(out, '\n');
    }
    g_string_append_c(out, '\n');
}

void emit_findings_text(GString *out, const EmitInput *input, ReportStyle style)
{
    g_autoptr(GPtrArray) findings = report_worst_first(input->report);
    bool in_full = style.unfolded || findings->len <= SHORT_REPORT;
    g_autoptr(GPtrArray) alike = g_ptr_array_new();
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        const Finding *next = i + 1 < findings->len ? findings->pdata[i + 1] : NULL;
        g_ptr_array_add(alike, findings->pdata[i]);
        if (!next || next->severity != finding->severity ||
            !g_str_equal(next->name, finding->name)) {
            print_kind(out, input->pack, alike, style, in_full);
            g_ptr_array_set_size(alike, 0);
        }
    }
}

void emit_report_text(GString *out, const EmitInput *input, ReportStyle style)
{
    emit_findings_text(out, input, style);
    emit_report_summary(out, input);
}
