/* Script text in; labels with their commands out. It reads a line at a time, and so takes both the
 * assembler's syntax and Poryscript's:
 *
 *     Town_EventScript_Ferry::             script Town_EventScript_Ferry {
 *         warp MAP_HARBOR, 8, 11               warp(MAP_HARBOR, 8, 11)
 *
 * Whatever a script can do, it is taken to do; but see gen3_script_branches.c. */
#include "gen3_scripts.h"

#include <string.h>

#include "file.h"

enum {
    MAX_FOLDER_DEPTH = 3 /* Below data/scripts. A link can make a ring of folders. */
};

typedef struct Label {
    const char *name;
    guint first, count; /* Of its commands. */
    bool runs_on;       /* Into the next label. */
    bool leaves_cell, sets_cells;
} Label;

struct Gen3Scripts {
    GStringChunk *strings;
    GArray *labels, *commands;
    GHashTable *by_name; /* 1 + an index into `labels`. */
    bool reads_shared;   /* The files of no one map are being read. */
};

typedef struct ScriptReader {
    Gen3Tree *tree;
    Gen3Scripts *scripts;
    Loc loc;
    bool poryscript;
    guint first_label;    /* Of this file. */
    const char *compared; /* The arguments of the last `switch` or `compare`. */
} ScriptReader;

/* The first whose letters begin a command's name is that command. */
static const struct {
    const char *start;
    Gen3Op op;
} commands_by_start[] = {
    {"goto_if_eq", OP_BRANCH},
    {"call_if_eq", OP_BRANCH},
    {"case", OP_BRANCH},
    {"goto", OP_JUMP},
    {"call", OP_JUMP},
    {"setvar", OP_SET_VARIABLE},
    {"addvar", OP_CHANGE_VARIABLE},
    {"subvar", OP_CHANGE_VARIABLE},
    {"copyvar", OP_CHANGE_VARIABLE},
    {"setorcopyvar", OP_CHANGE_VARIABLE},
    {"specialvar", OP_CHANGE_VARIABLE},
    {"map_script", OP_JUMP},
    {"trainerbattle", OP_JUMP},
    {"warphole", OP_WARP_HOLE},
    {"warp", OP_WARP},
    {"setwarp", OP_WARP},
    {"setdynamicwarp", OP_SET_DYNAMIC_WARP},
    {"setdivewarp", OP_SET_DIVE_WARP},
    {"setholewarp", OP_SET_HOLE_WARP},
    {"setmetatile", OP_SET_METATILE},
    {"setmaplayoutindex", OP_SET_LAYOUT},
    {"applymovement", OP_APPLY_MOVEMENT},
    {"setobjectxy", OP_MOVE_OBJECT},
    {"removeobject", OP_MOVE_OBJECT},
    {"moverotatingtileobjects", OP_MOVE_ANY_OBJECT},
    {"special", OP_SPECIAL},
    {"finditem", OP_FIND_ITEM},
};

static Label *label_at(const Gen3Scripts *scripts, guint index)
{
    return &g_array_index(scripts->labels, Label, index);
}

/* Ends the name that starts `*text`, and moves past it. Returns the letter that ended it. */
static char cut_name(char **text)
{
    while (cdecl_is_name_letter(**text))
        ++*text;
    char after = **text;
    if (after)
        *(*text)++ = '\0';
    return after;
}

static void add_label(ScriptReader *reader, const char *name)
{
    Gen3Scripts *scripts = reader->scripts;
    Label label = {g_string_chunk_insert(scripts->strings, name), .first = scripts->commands->len};
    g_array_append_val(scripts->labels, label);
    g_hash_table_insert(scripts->by_name, (void *)label.name,
                        GUINT_TO_POINTER(scripts->labels->len));
}

static void add_command(ScriptReader *reader, Gen3Op op, const char *arguments)
{
    Gen3Scripts *scripts = reader->scripts;
    Gen3Command command = {op, reader->loc, g_string_chunk_insert(scripts->strings, arguments),
                           scripts->reads_shared};
    g_array_append_val(scripts->commands, command);
    Label *label = label_at(scripts, scripts->labels->len - 1);
    label->count++;
    label->sets_cells = label->sets_cells || op == OP_SET_METATILE;
}

/* "case 1, Label" and an older tree's "goto_if_eq Label" begin on an earlier line. */
static void add_branch(ScriptReader *reader, const char *arguments)
{
    bool is_whole = strchr(arguments, ',') != strrchr(arguments, ',');
    g_autofree char *joined = is_whole ? NULL : g_strjoin(",", reader->compared, arguments, NULL);
    add_command(reader, OP_BRANCH, is_whole ? arguments : joined);
}

static bool is_step(const char *name)
{
    static const char *const starts[] = {"walk_",  "jump_",       "slide_",
                                         "glide_", "player_run_", "ride_"};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
        if (*name == *starts[i] && g_str_has_prefix(name, starts[i]))
            return !strstr(name, "in_place");
    return false;
}

static void read_command(ScriptReader *reader, const char *name, const char *arguments)
{
    Label *label = label_at(reader->scripts, reader->scripts->labels->len - 1);
    label->leaves_cell = label->leaves_cell || is_step(name);
    label->runs_on = !reader->poryscript && strcmp(name, "end") != 0 && strcmp(name, "goto") != 0 &&
                     strcmp(name, "return") != 0 && strcmp(name, "step_end") != 0;
    for (size_t i = 0; i < G_N_ELEMENTS(commands_by_start); i++) {
        const char *start = commands_by_start[i].start;
        if (*name != *start || !g_str_has_prefix(name, start))
            continue;
        if (commands_by_start[i].op == OP_BRANCH)
            add_branch(reader, arguments);
        else
            add_command(reader, commands_by_start[i].op, arguments);
        return;
    }
    if (strcmp(name, "switch") == 0 || strcmp(name, "compare") == 0)
        reader->compared = arguments;
}

/* "LOCALID_GUARD, 3" or "LOCALID_GUARD = 3" */
static void read_constant(ScriptReader *reader, char *text)
{
    char *name = g_strchug(text), *value = name;
    cut_name(&value);
    cdecl_define(reader->tree->decls, name, value + strspn(value, " \t,="), reader->loc);
}

/* False if the line is an ordinary command or label. */
static bool read_poryscript(ScriptReader *reader, const char *word, char after, char *rest)
{
    if (strcmp(word, "const") == 0) {
        read_constant(reader, rest);
    } else if (strcmp(word, "script") == 0 || strcmp(word, "movement") == 0 ||
               strcmp(word, "mapscripts") == 0) {
        char *name = g_strchug(after == '(' && strchr(rest, ')') ? strchr(rest, ')') + 1 : rest);
        rest = name;
        cut_name(&rest);
        add_label(reader, name);
        label_at(reader->scripts, reader->scripts->labels->len - 1)->leaves_cell =
            strchr(rest, '}') != NULL; /* A movement on one line is not looked into. */
    } else if (reader->scripts->labels->len > reader->first_label &&
               (g_str_has_prefix(word, "MAP_SCRIPT_") || g_str_has_prefix(word, "VAR_"))) {
        add_command(reader, OP_JUMP, strchr(rest, ':') ? strchr(rest, ':') + 1 : rest);
    } else {
        return strcmp(word, "default") == 0;
    }
    return true;
}

static void read_line(ScriptReader *reader, char *line)
{
    bool is_directive = *line == '.';
    char *word = is_directive ? line + 1 : line, *rest = word;
    char after = cut_name(&rest);
    if (!*word)
        return;
    bool has_label = reader->scripts->labels->len > reader->first_label;
    if (is_directive && strcmp(word, "set") != 0 && strcmp(word, "equ") != 0) {
        if (has_label && g_str_has_suffix(word, "byte")) /* The end of a table. */
            label_at(reader->scripts, reader->scripts->labels->len - 1)->runs_on = false;
        return;
    }
    rest[strcspn(rest, "@#/")] = '\0';
    if (is_directive)
        read_constant(reader, rest);
    else if (reader->poryscript && read_poryscript(reader, word, after, rest))
        return;
    else if (after == ':')
        add_label(reader, word);
    else if (has_label)
        read_command(reader, word, rest);
}

static bool read_file(Gen3Tree *tree, Gen3Scripts *scripts, const char *relative)
{
    const char *path = gen3_optional_file(tree, relative);
    size_t size;
    g_autofree char *text = path ? file_read(path, (Loc){0}, &size, tree->diags) : NULL;
    if (!text)
        return false;
    ScriptReader reader = {
        tree, scripts, {path, 1}, file_has_extension(path, ".pory"), scripts->labels->len, ""};
    char *cursor = text + file_bom_length(text);
    for (char *line; (line = file_next_line(&cursor)); reader.loc.line++)
        read_line(&reader, line + strspn(line, " \t"));
    if (scripts->labels->len > 0)
        label_at(scripts, scripts->labels->len - 1)->runs_on = false;
    return true;
}

/* Where both exist, the .inc is made from the .pory, and may be out of date. */
static bool read_script(Gen3Tree *tree, Gen3Scripts *scripts, const char *folder, const char *stem)
{
    g_autofree char *poryscript = g_strdup_printf("%s/%s.pory", folder, stem);
    g_autofree char *assembly = g_strdup_printf("%s/%s.inc", folder, stem);
    return read_file(tree, scripts, poryscript) || read_file(tree, scripts, assembly);
}

static void read_folder(Gen3Tree *tree, Gen3Scripts *scripts, const char *folder, int depth)
{
    g_autoptr(GPtrArray) names = file_list(gen3_path(tree, folder), NULL);
    const char *last = NULL;
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *relative = file_join(folder, names->pdata[i]);
        bool is_script =
            file_has_extension(relative, ".inc") || file_has_extension(relative, ".pory");
        if (is_script && file_stem(relative) != last)
            read_script(tree, scripts, folder, last = file_stem(relative));
        else if (!is_script && depth < MAX_FOLDER_DEPTH)
            read_folder(tree, scripts, relative, depth + 1);
    }
}

Gen3Scripts *gen3_scripts_read(Gen3Tree *tree)
{
    Gen3Scripts *scripts = g_new(Gen3Scripts, 1);
    *scripts = (Gen3Scripts){g_string_chunk_new(1 << 16), g_array_new(FALSE, FALSE, sizeof(Label)),
                             g_array_new(FALSE, FALSE, sizeof(Gen3Command)),
                             g_hash_table_new(g_str_hash, g_str_equal), .reads_shared = true};
    read_file(tree, scripts, "data/event_scripts.s");
    read_folder(tree, scripts, "data/scripts", 0);
    scripts->reads_shared = false;
    for (guint i = 0; i < tree->sources->len; i++) {
        Gen3Source *source = tree->sources->pdata[i];
        g_autofree char *folder = file_join("data/maps", source->map->name);
        source->has_script_file = read_script(tree, scripts, folder, "scripts");
    }
    return scripts;
}

void gen3_scripts_free(Gen3Scripts *scripts)
{
    if (!scripts)
        return;
    g_hash_table_unref(scripts->by_name);
    g_array_unref(scripts->labels);
    g_array_unref(scripts->commands);
    g_string_chunk_free(scripts->strings);
    g_free(scripts);
}

GStrv gen3_command_arguments(const Gen3Command *command)
{
    g_autofree char *list = g_strconcat("(", command->arguments, NULL);
    return cdecl_items(list);
}

static const Label *find_label(const Gen3Scripts *scripts, const char *name)
{
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(scripts->by_name, name));
    return number ? label_at(scripts, number - 1) : NULL;
}

static void enqueue(const Label *label, GHashTable *seen, GPtrArray *queue)
{
    if (label && g_hash_table_add(seen, (void *)label))
        g_ptr_array_add(queue, (void *)label);
}

/* Any name among a jump's arguments may be where it goes. */
static void enqueue_targets(const Gen3Scripts *scripts, const Gen3Command *jump, GHashTable *seen,
                            GPtrArray *queue)
{
    g_autofree char *text = g_strdup(jump->arguments);
    for (char *rest = text; *rest;) {
        const char *name = rest;
        cut_name(&rest);
        if (*name)
            enqueue(find_label(scripts, name), seen, queue);
    }
}

char *gen3_branch_label(const Gen3Command *branch)
{
    return g_strstrip(g_strdup(strrchr(branch->arguments, ',') + 1));
}

static bool branches_to_cells(const Gen3Scripts *scripts, const Gen3Command *branch)
{
    g_autofree char *name = gen3_branch_label(branch);
    const Label *target = find_label(scripts, name);
    return target && target->sets_cells;
}

bool gen3_scripts_follow(const Gen3Scripts *scripts, const char *name, GHashTable *seen,
                         GArray *commands)
{
    const Label *root = find_label(scripts, name);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    enqueue(root, seen, queue);
    for (guint next = 0; next < queue->len; next++) {
        const Label *label = queue->pdata[next];
        for (guint i = label->first; i < label->first + label->count; i++) {
            const Gen3Command *command = &g_array_index(scripts->commands, Gen3Command, i);
            if (command->op == OP_JUMP ||
                (command->op == OP_BRANCH && !branches_to_cells(scripts, command)))
                enqueue_targets(scripts, command, seen, queue);
            else
                g_array_append_val(commands, *command);
        }
        if (label->runs_on)
            enqueue(label + 1, seen, queue);
    }
    return root;
}

bool gen3_scripts_leaves_cell(const Gen3Scripts *scripts, const char *name)
{
    const Label *label = find_label(scripts, name);
    return !label || label->leaves_cell;
}

const char *gen3_scripts_item(const Gen3Scripts *scripts, const char *name)
{
    const Label *label = find_label(scripts, name);
    for (guint i = 0; label && i < label->count; i++) {
        const Gen3Command *next = &g_array_index(scripts->commands, Gen3Command, label->first + i);
        if (next->op == OP_SET_VARIABLE || next->op == OP_CHANGE_VARIABLE)
            continue;
        g_auto(GStrv) arguments = next->op == OP_FIND_ITEM ? gen3_command_arguments(next) : NULL;
        return arguments ? g_intern_string(arguments[0]) : NULL;
    }
    return NULL;
}
