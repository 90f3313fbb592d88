/* Turns files into runs of statements, obeying IF, REPT and INCLUDE and passing over macros. */
#include "gen1_asm.h"

#include "gen1_line.h"

/* An IF or a REPT that has not been closed yet. */
typedef struct Block {
    Loc loc;
    bool repeats;
    bool active;  /* Its statements count. */
    bool settled; /* No later branch can. */
    int times;
    guint first; /* The first statement to repeat. */
} Block;

/* What the files of one run share. */
typedef struct Run {
    Gen1Asm *source;
    GArray *statements;
    const char *scope;
    const char *files[GEN1_MAX_NESTING]; /* Those that are being read, the outermost first. */
    int file_count;
} Run;

typedef struct FileState {
    Run *run;
    Block blocks[GEN1_MAX_NESTING];
    int depth;
    Loc macro; /* Where the macro that is being passed over began; zeroed outside one. */
} FileState;

static void parse_file(Run *run, const char *path, char *text);

static void add(Run *run, Gen1Statement statement)
{
    if (!gen1_asm_charge(run->source, &statement))
        return;
    statement.scope = run->scope;
    gen1_asm_assign(run->source, &statement);
    g_array_append_val(run->statements, statement);
}

static void add_label(Run *run, const char *name, Loc loc)
{
    size_t size = strlen(name) + (name[0] == '.' ? strlen(run->scope) : 0);
    if (!strchr(name, '.'))
        run->scope = name;
    add(run, (Gen1Statement){GEN1_LABEL, name, .loc = loc, .count = 1, .size = (int)size});
}

/* ---- Blocks ---- */

static bool is_active(const FileState *file)
{
    return file->depth == 0 || file->blocks[file->depth - 1].active;
}

static void take_branch_if(FileState *file, Block *block, const Gen1Statement *test)
{
    Gen1Asm *source = file->run->source;
    int value = 1;
    if (!block->settled && !gen1_is(test, "else") &&
        !gen1_asm_try(source, gen1_arg(test, 0), &value)) {
        diag_warning(source->diags, test->loc, "unknown-condition",
                     "cannot tell whether '%s' holds, so it is taken as false", gen1_arg(test, 0));
        diag_help(source->diags, "test a flag with DEF(), or a constant of the map files");
        value = 0;
    }
    block->active = !block->settled && value;
    block->settled |= block->active;
}

/* A FOR, or a REPT of no known count, is skipped. Its first line is kept, so that the reader of a
 * table can tell that something is missing. */
static int count_repeats(Run *run, const Gen1Statement *statement)
{
    int times = 0;
    if (!gen1_is(statement, "rept") || !gen1_asm_try(run->source, gen1_arg(statement, 0), &times))
        add(run, *statement);
    return times;
}

static void open_block(FileState *file, const Gen1Statement *statement)
{
    Run *run = file->run;
    if (file->depth == GEN1_MAX_NESTING) {
        gen1_asm_stop(run->source, statement->loc, "nested blocks", GEN1_MAX_NESTING);
        return;
    }
    Block block = {
        .loc = statement->loc, .repeats = !gen1_is(statement, "if"), .settled = !is_active(file)};
    if (!block.repeats)
        take_branch_if(file, &block, statement);
    else if (!block.settled)
        block.times = count_repeats(run, statement);
    block.active |= block.times > 0;
    block.first = run->statements->len;
    file->blocks[file->depth++] = block;
}

static void repeat(Run *run, const Block *block)
{
    guint end = run->statements->len;
    for (int n = 1; n < block->times && end > block->first && !run->source->stopped; n++)
        for (guint i = block->first; i < end; i++)
            add(run, g_array_index(run->statements, Gen1Statement, i));
}

/* ELIF, ELSE, ENDC or ENDR. */
static void continue_block(FileState *file, const Gen1Statement *statement)
{
    bool ends_repeat = gen1_is(statement, "endr");
    Block *block = file->depth ? &file->blocks[file->depth - 1] : NULL;
    if (!block || block->repeats != ends_repeat) {
        g_autofree char *word = g_ascii_strup(statement->op, -1);
        diag_error(file->run->source->diags, statement->loc, "bad-assembly", "this %s has no %s",
                   word, ends_repeat ? "REPT or FOR" : "IF");
        diag_help(file->run->source->diags, "remove it, or put back the line that it closes");
    } else if (ends_repeat || gen1_is(statement, "endc")) {
        repeat(file->run, block);
        file->depth--;
    } else {
        take_branch_if(file, block, statement);
    }
}

/* Returns whether the statement is one of those that decide which others count. */
static bool steer(FileState *file, const Gen1Statement *statement)
{
    if (file->macro.file) {
        if (gen1_is(statement, "endm"))
            file->macro = (Loc){0};
    } else if (gen1_is(statement, "macro")) {
        file->macro = statement->loc;
    } else if (gen1_is(statement, "if") || gen1_is(statement, "rept") ||
               gen1_is(statement, "for")) {
        open_block(file, statement);
    } else if (gen1_is(statement, "elif") || gen1_is(statement, "else") ||
               gen1_is(statement, "endc") || gen1_is(statement, "endr")) {
        continue_block(file, statement);
    } else {
        return false;
    }
    return true;
}

/* ---- Files ---- */

/* A tree that holds only map data lacks these, and they define nothing that its tables use. */
static bool is_code(const char *path)
{
    static const char *const prefixes[] = {"scripts", "text",   "engine",       "audio",
                                           "home",    "macros", "constants.asm"};
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (g_ascii_strncasecmp(path, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return false;
}

static const char *latest_input(const Gen1Asm *source)
{
    return g_ptr_array_index(source->inputs, source->inputs->len - 1);
}

static void include(Run *run, const Gen1Statement *statement)
{
    Gen1Asm *source = run->source;
    if (run->file_count == GEN1_MAX_NESTING)
        gen1_asm_stop(source, statement->loc, "nested includes", GEN1_MAX_NESTING);
    if (++source->includes > GEN1_MAX_INCLUDES)
        gen1_asm_stop(source, statement->loc, "includes", GEN1_MAX_INCLUDES);
    gen1_asm_charge(source, statement);
    char *text = gen1_asm_load(source, gen1_arg(statement, 0), statement->loc, NULL);
    source->lost_include |= !text;
    if (!text)
        return;
    const char *path = latest_input(source);
    for (int i = 0; i < run->file_count; i++) {
        if (run->files[i] != path)
            continue;
        diag_error(source->diags, statement->loc, "limit", "'%s' includes itself", path);
        diag_help(source->diags, "remove this INCLUDE: it would nest past the limit of %d",
                  GEN1_MAX_NESTING);
        source->stopped = true;
        return;
    }
    parse_file(run, path, text);
}

static void obey(Run *run, const Gen1Statement *statement)
{
    if (gen1_is(statement, "include") && !is_code(gen1_arg(statement, 0))) {
        include(run, statement);
        return;
    }
    if (gen1_is(statement, "map_header")) {
        g_autofree char *label = g_strconcat(gen1_arg(statement, 0), "_h", NULL);
        add_label(run, g_string_chunk_insert(run->source->names, label), statement->loc);
    }
    add(run, *statement);
}

static void parse_line(FileState *file, char *line, Loc loc)
{
    Gen1Asm *source = file->run->source;
    const char *label = gen1_line_label(&line);
    Gen1Statement statement = {.loc = loc};
    bool more = gen1_line_statement(&line, &statement);
    if (label && is_active(file) && !file->macro.file && !gen1_is(&statement, "macro"))
        add_label(file->run, label, loc);
    for (; more && !source->stopped; more = gen1_line_statement(&line, &statement)) {
        if (steer(file, &statement))
            gen1_asm_charge(source, &statement);
        else if (is_active(file))
            obey(file->run, &statement);
    }

    /* An anonymous label or an interpolation is sound, if of no use here; a merge marker is not. */
    const char *rest = gen1_skip_spaces(line);
    if (*rest && !strchr(":{", *rest) && is_active(file) && !file->macro.file &&
        gen1_asm_charge(source, &statement)) {
        diag_error(source->diags, loc, "bad-assembly", "this line is not assembly");
        diag_help(source->diags, "remove what it starts with, or make it a comment with ';'");
    }
}

static void parse_file(Run *run, const char *path, char *text)
{
    FileState file = {.run = run};
    Gen1Lines lines = {.next_line = 1};
    lines.cursor = text;
    run->files[run->file_count++] = path;
    for (char *line; !run->source->stopped && (line = gen1_line_next(&lines));)
        parse_line(&file, line, (Loc){path, lines.line});
    run->file_count--;
    if (run->source->stopped || (!file.macro.file && file.depth == 0))
        return;

    const Block *open = file.macro.file ? NULL : &file.blocks[file.depth - 1];
    diag_error(run->source->diags, open ? open->loc : file.macro, "bad-assembly",
               "the file ends before this block does");
    diag_help(run->source->diags, "close it with %s",
              !open ? "ENDM" : (open->repeats ? "ENDR" : "ENDC"));
}

static void index_labels(Gen1Asm *source, const Gen1Statement *statement)
{
    for (; statement->op; statement++) {
        if (!gen1_is(statement, GEN1_LABEL))
            continue;
        const char *name = statement->args;
        if (name[0] == '.') {
            g_autofree char *whole = g_strconcat(statement->scope, name, NULL);
            name = g_string_chunk_insert(source->names, whole);
        }
        g_hash_table_insert(source->labels, (void *)name, (void *)(statement + 1));
    }
}

static const Gen1Statement *parse_run(Gen1Asm *source, const char *path, char *text)
{
    Run run = {source, g_array_new(TRUE, FALSE, sizeof(Gen1Statement)), .scope = ""};
    g_array_append_val(run.statements, (Gen1Statement){0});
    if (text)
        parse_file(&run, path, text);
    Gen1Statement *statements = (Gen1Statement *)g_array_free(run.statements, FALSE);
    g_ptr_array_add(source->owned, statements);
    index_labels(source, statements + 1);
    return statements + 1;
}

const Gen1Statement *gen1_asm_parse(Gen1Asm *source, const char *relative, char *text)
{
    return parse_run(source, gen1_asm_path(source, relative), text);
}

const Gen1Statement *gen1_asm_read(Gen1Asm *source, const char *relative, Loc named_at)
{
    char *text = gen1_asm_load(source, relative, named_at, NULL);
    return parse_run(source, text ? latest_input(source) : NULL, text);
}

const Gen1Statement *gen1_asm_label(const Gen1Asm *source, const char *name,
                                    const Gen1Statement *from)
{
    g_autofree char *whole = name[0] == '.' && from ? g_strconcat(from->scope, name, NULL) : NULL;
    return g_hash_table_lookup(source->labels, whole ? whole : name);
}
