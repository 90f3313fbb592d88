/* Which maps have a script that can change tiles or move the player, itself or through what it
 * calls. Only there may a wall or a dead end be other than it looks.
 *
 * The code is cut into routines at its labels and macros. A routine reaches each one that it names,
 * and the next if it runs on into it. Conditions are not weighed, so this errs towards "can". */
#include "file.h"
#include "gen1_tables.h"

enum {
    MAX_FOLDER_DEPTH = 4
};

typedef struct Routine {
    char *text, *end;
    struct Routine *next; /* In its file, or NULL. */
    GPtrArray *callees;   /* NULL until its text has been read. */
    bool acts;            /* By its own lines. */
    const Gen1Map *visitor;
} Routine;

typedef struct CodeIndex {
    Rgbds *source;
    GHashTable *by_name;
    GPtrArray *routines;
} CodeIndex;

/* The routines and variables by which a script acts. */
static const char *const actions[] = {"ReplaceTileBlock",
                                      "wNewTileBlockID",
                                      "StartSimulatingJoypadStates",
                                      "wSimulatedJoypadStatesEnd",
                                      "IsPlayerOnDungeonWarp",
                                      "wDungeonWarpDestinationMap",
                                      "hWarpDestinationMap",
                                      "wWarpEntries",
                                      "wNPCMovementScriptPointerTableNum",
                                      NULL};

/* The engine's own services. Nearly every script uses one, and through the start menu or a battle
 * they reach all of the engine; yet none acts on that script's behalf. */
static const char *const services[] = {
    "DisplayTextID", "PrintText",         "CheckFightingMapTrainers",
    "TalkToTrainer", "EndTrainerBattle",  "DisplayEnemyTrainerTextAndStartBattle",
    "Predef",        "Bankswitch",        "UpdateSprites",
    "DelayFrame",    "ReloadMapData",     "LoadMapData",
    "OverworldLoop", "EnterMap",          "Init",
    "CableClub_Run", "DisplayBattleMenu", "DisplayTitleScreen",
    "UseItem",       "MoveSprite",        NULL};

static void free_routine(void *item)
{
    Routine *routine = item;
    if (routine->callees)
        g_ptr_array_unref(routine->callees);
    g_free(routine);
}

static size_t name_length(const char *text)
{
    size_t length = 0;
    while (g_ascii_isalnum(text[length]) || text[length] == '_')
        length++;
    return length;
}

/* The name that a line defines, as "Name:" or as "MACRO name"; or NULL. */
static const char *defined_name(const char *line)
{
    size_t length = name_length(line);
    if (length && line[length] == ':')
        return line;
    bool is_macro = length == strlen("MACRO") && g_ascii_strncasecmp(line, "MACRO", length) == 0;
    return is_macro ? line + length + strspn(line + length, "? \t") : NULL;
}

static void index_file(CodeIndex *code, const char *relative)
{
    char *text = rgbds_load(code->source, relative, (Loc){0}, NULL);
    Routine *last = NULL;
    for (char *line = text; line && *line; line += strspn(line, "\r\n")) {
        const char *name = defined_name(line);
        if (name) {
            Routine *routine = g_new0(Routine, 1);
            routine->text = (char *)name + name_length(name);
            if (last)
                last->next = routine;
            last = routine;
            g_ptr_array_add(code->routines, routine);
            g_hash_table_insert(code->by_name, g_strndup(name, name_length(name)), routine);
        }
        line += strcspn(line, "\r\n");
        if (last)
            last->end = line;
    }
}

static void index_folder(CodeIndex *code, const char *folder, int depth)
{
    g_autoptr(GPtrArray) names = file_list(rgbds_path(code->source, folder), NULL);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *relative = file_join(folder, names->pdata[i]);
        if (file_has_extension(relative, ".asm"))
            index_file(code, relative);
        else if (depth < MAX_FOLDER_DEPTH && !strchr(names->pdata[i], '.'))
            index_folder(code, relative, depth + 1);
    }
}

/* Whether nothing runs on past this line: a jump or return that has no condition, or data. */
static bool ends_routine(const char *line)
{
    static const char *const ends[] = {"ret",      "reti",  "jp", "jr", "predef_jump",
                                       "farjp",    "jpfar", "db", "dw", "dw_const",
                                       "text_end", "endm",  NULL};
    g_autofree char *op = g_ascii_strdown(line, (gssize)name_length(line));
    const char *operand = line + strlen(op) + strspn(line + strlen(op), " \t");
    bool conditional = op[0] == 'r' ? name_length(operand) > 0
                                    : op[0] == 'j' && operand[name_length(operand)] == ',';
    return (g_strv_contains(ends, op) && !conditional) || g_str_has_prefix(op, "script_") ||
           g_str_has_prefix(op, "assert");
}

static void read_routine(const CodeIndex *code, Routine *routine)
{
    routine->callees = g_ptr_array_new();
    const char *last_line = "";
    bool line_start = true;
    for (char *at = routine->text; at < routine->end;) {
        size_t length = name_length(at);
        if (!length) {
            line_start |= *at == '\n' || *at == '\r';
            at += *at == ';' || *at == '"' ? strcspn(at, "\r\n") : 1;
            continue;
        }
        last_line = line_start ? at : last_line;
        line_start = false;
        g_autofree char *name = g_strndup(at, length);
        bool moves_player = (g_str_equal(name, "wXCoord") || g_str_equal(name, "wYCoord")) &&
                            g_str_has_prefix(at + length, "],");
        Routine *callee = at[-1] == '.' ? NULL : g_hash_table_lookup(code->by_name, name);
        routine->acts |= moves_player || (length > 8 && g_strv_contains(actions, name));
        if (callee)
            g_ptr_array_add(routine->callees, callee);
        at += length;
    }
    if (routine->next && !ends_routine(last_line))
        g_ptr_array_add(routine->callees, routine->next);
}

static bool may_act(const CodeIndex *code, const Gen1Map *map)
{
    static const char *const suffixes[] = {"_Script", "_TextPointers"};
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        g_autofree char *label = g_strconcat(map->label, suffixes[i], NULL);
        Routine *root = g_hash_table_lookup(code->by_name, label);
        if (root)
            g_ptr_array_add(pending, root);
        else if (i == 0)
            return true; /* It is not there to read. */
    }
    while (pending->len) {
        Routine *routine = g_ptr_array_remove_index(pending, pending->len - 1);
        if (routine->visitor == map)
            continue;
        routine->visitor = map;
        if (!routine->callees)
            read_routine(code, routine);
        if (routine->acts)
            return true;
        g_ptr_array_extend(pending, routine->callees, NULL, NULL);
    }
    return false;
}

void gen1_trace_scripts(Gen1Tree *tree)
{
    /* A later name replaces an earlier, so the maps' own come last. */
    static const char *const folders[] = {"macros", "home", "engine", "scripts"};
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) routines = g_ptr_array_new_with_free_func(free_routine);
    CodeIndex code = {tree->source, by_name, routines};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
        index_folder(&code, folders[i], 0);
    for (const char *const *name = services; *name; name++)
        g_hash_table_remove(by_name, *name);
    for (guint i = 0; i < tree->maps->len; i++) {
        Gen1Map *map = g_ptr_array_index(tree->maps, i);
        map->scripted = may_act(&code, map) || map->spinners->len > 0;
    }
}
