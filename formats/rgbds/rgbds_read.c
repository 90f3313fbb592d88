/* Runs a file's lines as the assembler would: conditions, loops, macros and includes. */
#include "rgbds_private.h"

/* What the files of one rgbds_read share. */
typedef struct RgbdsOutput {
    GArray *statements;
    const char *scope;
} RgbdsOutput;

/* A file or a macro while its lines run. */
typedef struct SourceFrame {
    Rgbds *source;
    const struct SourceFrame *parent;
    int depth;
    RgbdsFileKind kind;
    Loc loc; /* A file's path, with line 0; or where a macro was used. */
    RgbdsCall call;
    int loops;     /* That are open. */
    bool breaking; /* A BREAK has ended the innermost. */
} SourceFrame;

static void run_lines(SourceFrame *frame, const RgbdsLine *line, const RgbdsLine *end);

static Loc loc_of(const SourceFrame *frame, const RgbdsLine *line)
{
    return frame->loc.line ? frame->loc : (Loc){frame->loc.file, line->number};
}

static bool reports_faults(const Rgbds *source)
{
    return !source->quiet && !source->doubtful && !source->stopped;
}

static bool nest(const SourceFrame *parent, SourceFrame *frame, Loc loc, const char *what)
{
    *frame = (SourceFrame){parent->source, parent, parent->depth + 1,
                           parent->kind,   loc,    .call = parent->call};
    return frame->depth < RGBDS_MAX_NESTING ||
           rgbds_stop(parent->source, loc, what, RGBDS_MAX_NESTING);
}

/* ---- Statements ---- */

static void add_statement(Rgbds *source, RgbdsStatement statement)
{
    statement.scope = source->output->scope;
    statement.order = source->order++;
    if (!source->doubtful)
        g_array_append_val(source->output->statements, statement);
}

static const char *whole_label(Rgbds *source, const char *name, const char *scope)
{
    g_autofree char *whole = name[0] == '.' ? g_strconcat(scope, name, NULL) : NULL;
    return whole ? rgbds_string(source, whole).text : name;
}

void rgbds_add_label(Rgbds *source, const char *name, Loc loc)
{
    const char *kept = rgbds_string(source, name).text;
    const char *whole = kept ? whole_label(source, kept, source->output->scope) : NULL;
    if (!whole || source->doubtful)
        return;
    if (!strchr(kept, '.'))
        source->output->scope = kept;
    /* For DEF(). The statements still move, so rgbds_read says where it is. */
    g_hash_table_insert(source->labels, (void *)whole, NULL);
    add_statement(source, (RgbdsStatement){RGBDS_LABEL, kept, .loc = loc, .count = 1});
}

const RgbdsStatement *rgbds_label(const Rgbds *source, const char *name, const RgbdsStatement *from)
{
    g_autofree char *whole = name[0] == '.' && from ? g_strconcat(from->scope, name, NULL) : NULL;
    return g_hash_table_lookup(source->labels, whole ? whole : name);
}

/* Returns the rest of the line. */
static char *take_label(Rgbds *source, char *line, Loc loc)
{
    char *end = line + rgbds_name_length(line);
    bool bare_local = *line == '.' && (*end == ' ' || *end == '\0');
    if (*end != ':' && !bare_local)
        return line;
    char *rest = end + strspn(end, ": ");
    *end = '\0';
    if (*line) /* Else it is anonymous. */
        rgbds_add_label(source, line, loc);
    return rest;
}

/* The path that the first argument of an INCLUDE or INCBIN spells. NULL after an error. */
static const char *path_argument(Rgbds *source, const RgbdsStatement *statement)
{
    const char *path = rgbds_evaluate(source, NULL, rgbds_arg(statement, 0)).value.text;
    if (!path && reports_faults(source)) {
        diag_error(source->diags, statement->loc, "bad-assembly", "cannot read '%s' as a path",
                   rgbds_arg(statement, 0));
        diag_help(source->diags, "put the file's name in double quotes");
    }
    return path;
}

static void unquote_incbin(Rgbds *source, RgbdsStatement *statement)
{
    const char *path = path_argument(source, statement);
    if (!path)
        return;
    g_autoptr(GString) args = g_string_new(path);
    for (int i = 1; i < statement->count; i++)
        g_string_append(g_string_append_c(args, '\0'), rgbds_arg(statement, i));
    statement->args = g_string_chunk_insert_len(source->strings, args->str, (gssize)args->len);
}

/* ---- Files ---- */

static bool is_open(const SourceFrame *frame, const char *path)
{
    while (frame && (frame->loc.line || frame->loc.file != path))
        frame = frame->parent;
    return frame != NULL;
}

/* `frame` is new, and still has the place that named the file. */
static void run_file(SourceFrame *frame, const char *relative)
{
    Rgbds *source = frame->source;
    Loc named_at = frame->loc;
    if (frame->kind != RGBDS_CODE) /* What code includes is code. */
        frame->kind = source->dialect->file_kind(relative);
    bool is_data = frame->kind == RGBDS_DATA;
    if (!is_data && !rgbds_exists(source, relative))
        return;
    char *text = rgbds_load(source, relative, named_at, NULL);
    source->lost_include |= !text;
    if (!text)
        return;
    frame->loc = (Loc){g_ptr_array_index(source->inputs, source->inputs->len - 1), 0};
    /* A file may include itself once more, under a condition that then fails. */
    if (frame->depth > RGBDS_MAX_NESTING / 2 && is_open(frame->parent, frame->loc.file)) {
        diag_error(source->diags, named_at, "limit", "'%s' includes itself", frame->loc.file);
        diag_help(source->diags, "remove this INCLUDE: it would nest past the limit of %d",
                  RGBDS_MAX_NESTING);
        source->stopped = true;
        return;
    }
    bool was_quiet = source->quiet;
    source->quiet = !is_data;
    run_lines(frame, rgbds_split_lines(source, text, is_data ? frame->loc.file : NULL), NULL);
    source->quiet = was_quiet;
}

static void include(const SourceFrame *parent, const RgbdsStatement *statement)
{
    Rgbds *source = parent->source;
    const char *path = path_argument(source, statement);
    SourceFrame frame;
    if (++source->includes > RGBDS_MAX_INCLUDES)
        rgbds_stop(source, statement->loc, "includes", RGBDS_MAX_INCLUDES);
    if (path && nest(parent, &frame, statement->loc, "nested includes"))
        run_file(&frame, path);
}

/* ---- Macros ---- */

static void count_arguments(Rgbds *source, const RgbdsCall *call)
{
    if (call->use.op)
        rgbds_define(source, "_NARG", call->use.count - call->shifted);
    else
        rgbds_set_symbol(source, "_NARG", strlen("_NARG"), (RgbdsSymbol){.kind = SYMBOL_PURGED});
}

static void call_macro(const SourceFrame *parent, const RgbdsLine *macro, const RgbdsStatement *use)
{
    Rgbds *source = parent->source;
    SourceFrame frame;
    if (!nest(parent, &frame, use->loc, "nested macros"))
        return;
    frame.call = (RgbdsCall){.use = *use, .id = ++source->expansions};
    count_arguments(source, &frame.call);
    run_lines(&frame, macro + 1, macro->next);
    count_arguments(source, &parent->call);
}

static void shift_arguments(SourceFrame *frame, const RgbdsStatement *statement)
{
    int by = 1;
    if (statement->count)
        rgbds_number(frame->source, statement, statement->args, &by);
    RgbdsCall *call = &frame->call;
    call->shifted = (int)CLAMP((int64_t)call->shifted + by, 0, call->use.count);
    count_arguments(frame->source, call);
}

/* A string constant where an instruction should be may hold several lines. */
static void run_string_constant(const SourceFrame *parent, const char *value, const char *rest,
                                Loc loc)
{
    g_autofree char *whole = g_strconcat(value, rest, NULL);
    char *text = (char *)rgbds_string(parent->source, whole).text;
    SourceFrame frame;
    if (text && nest(parent, &frame, loc, "nested expansions"))
        run_lines(&frame, rgbds_split_lines(parent->source, text, NULL), NULL);
}

/* ---- One line ---- */

static void handle_statement(SourceFrame *frame, RgbdsStatement *statement)
{
    Rgbds *source = frame->source;
    if (rgbds_is(statement, "include")) {
        include(frame, statement);
    } else if (rgbds_is(statement, "shift")) {
        shift_arguments(frame, statement);
    } else if (rgbds_is(statement, "break")) {
        frame->breaking = frame->loops > 0;
    } else if (rgbds_is(statement, "fail")) {
        if (reports_faults(source))
            diag_error(source->diags, statement->loc, "bad-assembly",
                       "the assembler would stop here with %s", statement->args);
    } else {
        if (rgbds_is(statement, "incbin"))
            unquote_incbin(source, statement);
        statement->order = source->order;
        source->dialect->on_statement(source, statement);
        add_statement(source, *statement);
    }
}

/* Returns what follows it on the line, or NULL. */
static char *run_statement(SourceFrame *frame, char *text, size_t length, Loc loc)
{
    Rgbds *source = frame->source;
    bool expands = frame->kind != RGBDS_CODE && !source->doubtful;
    const RgbdsSymbol *symbol = expands ? rgbds_symbol(source, NULL, text, length) : NULL;
    if (symbol && symbol->kind == SYMBOL_STRING) {
        run_string_constant(frame, symbol->text, text + length, loc);
        return NULL;
    }
    char *op = g_string_chunk_insert_len(source->strings, text, (gssize)length);
    for (char *c = op; *c; c++)
        *c = g_ascii_tolower(*c);
    RgbdsStatement statement = {.op = op, .loc = loc, .order = source->order};
    char *args = text + length + strspn(text + length, "?");
    if (symbol && symbol->kind == SYMBOL_MACRO && !source->dialect->keeps_macro(op)) {
        rgbds_split_args(args, &statement);
        call_macro(frame, symbol->macro, &statement);
        return NULL;
    }
    char *expanded = frame->kind == RGBDS_CODE ? args : rgbds_expand_strings(source, args, loc);
    if (!expanded)
        return NULL;
    if (expanded != args)
        rgbds_split_args(args, &statement);
    statement.written = args;
    char *rest = rgbds_split_args(expanded, &statement);
    handle_statement(frame, &statement);
    return (char *)rgbds_skip_spaces(rest);
}

static void run_line(SourceFrame *frame, const RgbdsLine *line)
{
    Rgbds *source = frame->source;
    Loc loc = loc_of(frame, line);
    char *text = rgbds_interpolate(source, &frame->call, line->text, loc);
    if (!text)
        return;
    text = take_label(source, (char *)rgbds_skip_spaces(text), loc);
    if (rgbds_handle_definition(source, text, loc))
        return;
    for (size_t length; text && (length = rgbds_name_length(text));)
        text = run_statement(frame, text, length, loc);
    if (text && *text && reports_faults(source)) {
        diag_error(source->diags, loc, "bad-assembly", "this line is not assembly");
        diag_help(source->diags, "remove what it starts with, or make it a comment with ';'");
    }
}

/* ---- Blocks ---- */

static void report_skipped_block(Rgbds *source, Loc loc, const char *text)
{
    if (!reports_faults(source))
        return;
    diag_skipped(source->diags, loc, "unknown-condition", SKIPPED_OBJECT,
                 "cannot work out '%s', so this block was not read", text);
    diag_help(source->diags, "test a flag with DEF(), or give the name a value with --define");
}

/* Runs lines that may or may not be assembled, only to mark what they define as doubtful. */
static void run_doubtfully(SourceFrame *frame, const RgbdsLine *opener)
{
    bool was_doubtful = frame->source->doubtful;
    frame->source->doubtful = true;
    run_lines(frame, opener + 1, opener->next);
    frame->source->doubtful = was_doubtful;
}

static RgbdsValue test_condition(SourceFrame *frame, const RgbdsLine *branch)
{
    Rgbds *source = frame->source;
    Loc loc = loc_of(frame, branch);
    char *text = rgbds_interpolate(source, &frame->call, branch->text, loc);
    if (!text || !(text = rgbds_expand_strings(source, text, loc)))
        return rgbds_integer(0);
    RgbdsResult result = rgbds_evaluate(source, NULL, text);
    if (!result.value.known || result.value.text) {
        report_skipped_block(source, loc, text);
        return (RgbdsValue){0};
    }
    /* By custom a leading underscore marks a flag of the command line, which no file defines. */
    if (result.undefined && source->partial && *result.undefined != '_' &&
        !strpbrk(branch->text, "{\\") && reports_faults(source)) {
        diag_warning(source->diags, loc, "partial-tree",
                     "'%.*s' is taken as undefined, but this tree lacks files that could define it",
                     (int)rgbds_name_length(result.undefined), result.undefined);
        diag_help(source->diags, "check the whole tree, or give the name with --define");
    }
    return result.value;
}

/* Returns the line that ends the whole block. */
static const RgbdsLine *run_conditional(SourceFrame *frame, const RgbdsLine *branch)
{
    bool settled = false, doubtful = false;
    for (; branch->next && rgbds_charge(frame->source, loc_of(frame, branch), 1);
         branch = branch->next) {
        if (settled)
            continue;
        RgbdsValue test = branch->kind == LINE_ELSE || doubtful ? rgbds_integer(1)
                                                                : test_condition(frame, branch);
        doubtful |= !test.known;
        settled = !doubtful && test.number;
        if (doubtful)
            run_doubtfully(frame, branch);
        else if (settled)
            run_lines(frame, branch + 1, branch->next);
    }
    return branch;
}

/* A REPT, or a FOR with its variable. */
typedef struct LoopRange {
    const char *variable;
    int start, stop, step;
} LoopRange;

static bool read_range(SourceFrame *frame, const RgbdsLine *loop, LoopRange *range)
{
    Rgbds *source = frame->source;
    Loc loc = loc_of(frame, loop);
    RgbdsStatement line = {0};
    char *text = rgbds_interpolate(source, &frame->call, loop->text, loc);
    if (!text)
        return false;
    rgbds_split_args(text, &line);
    *range = (LoopRange){.variable = loop->kind == LINE_FOR ? line.args : NULL, .step = 1};
    int first = range->variable ? 1 : 0, count = line.count - first;
    int *values[] = {count > 1 ? &range->start : &range->stop, &range->stop, &range->step};
    bool known = count >= 1 && count <= (int)G_N_ELEMENTS(values);
    for (int i = 0; known && i < count; i++) {
        const char *arg = rgbds_expand_strings(source, (char *)rgbds_arg(&line, first + i), loc);
        known = arg && rgbds_try(source, NULL, arg, values[i]);
    }
    if (!known || range->step == 0)
        report_skipped_block(source, loc, loop->text);
    return known && range->step != 0;
}

static void run_loop(SourceFrame *frame, const RgbdsLine *loop)
{
    Rgbds *source = frame->source;
    LoopRange range;
    if (!read_range(frame, loop, &range)) {
        run_doubtfully(frame, loop);
        return;
    }
    size_t outer_id = frame->call.id;
    frame->loops++;
    for (int64_t n = range.start; !frame->breaking && rgbds_charge(source, loc_of(frame, loop), 1);
         n += range.step) {
        if (range.variable)
            rgbds_define(source, range.variable, (int32_t)n);
        if (range.step > 0 ? n >= range.stop : n <= range.stop)
            break;
        frame->call.id = ++source->expansions;
        run_lines(frame, loop + 1, loop->next);
    }
    frame->loops--;
    frame->breaking = false;
    frame->call.id = outer_id;
}

static void define_macro(SourceFrame *frame, const RgbdsLine *line)
{
    const char *name =
        rgbds_interpolate(frame->source, &frame->call, line->text, loc_of(frame, line));
    if (name)
        rgbds_set_symbol(frame->source, name, rgbds_name_length(name),
                         (RgbdsSymbol){.kind = SYMBOL_MACRO, .macro = line});
}

/* Up to `end`, or with NULL to the end of the text. */
static void run_lines(SourceFrame *frame, const RgbdsLine *line, const RgbdsLine *end)
{
    for (; line != end && line->kind != LINE_END && !frame->breaking &&
           rgbds_charge(frame->source, loc_of(frame, line), 1);
         line++) {
        if (line->kind == LINE_PLAIN)
            run_line(frame, line);
        if (!line->next)
            continue;
        if (line->kind == LINE_MACRO)
            define_macro(frame, line);
        else if (line->kind != LINE_IF)
            run_loop(frame, line);
        line = line->kind == LINE_IF ? run_conditional(frame, line) : line->next;
        if (line == end || line->kind == LINE_END) /* The block was never closed. */
            return;
    }
}

const RgbdsStatement *rgbds_read(Rgbds *source, const char *relative)
{
    RgbdsOutput output = {g_array_new(TRUE, FALSE, sizeof(RgbdsStatement)), .scope = ""};
    g_array_append_val(output.statements, (RgbdsStatement){0});
    source->output = &output;
    run_file(&(SourceFrame){.source = source}, relative);
    source->output = NULL;

    RgbdsStatement *statements = (RgbdsStatement *)g_array_free(output.statements, FALSE);
    g_ptr_array_add(source->owned, statements);
    for (RgbdsStatement *at = statements + 1; at->op; at++) {
        const char *name =
            rgbds_is(at, RGBDS_LABEL) ? whole_label(source, at->args, at->scope) : NULL;
        if (name)
            g_hash_table_insert(source->labels, (void *)name, at + 1);
    }
    return statements + 1;
}
