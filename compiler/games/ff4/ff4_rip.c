/* Reads the tables from a disassembly's data files: .byte lines under numbered labels. */
#include "ff4.h"

#include <string.h>

#include "ca65.h"
#include "file.h"

enum {
    LABEL_DIGITS = 4
};

/* Where a table's items end. */
typedef enum ItemEnd {
    END_AT_NEXT_LABEL,
    END_AT_TERMINATOR, /* Each runs on, and its reader finds the end. */
    END_OF_FILE        /* The file is one item, whatever its labels. */
} ItemEnd;

typedef struct RipTable {
    const char *name;
    bool translated;
    ItemEnd end;
    Ff4Item *items;
    int count;
} RipTable;

/* The bytes from `start` to the end of the file. */
static Ff4Item item_from(const Ca65File *file, guint start, int line)
{
    Ff4Item item = {.size = file->bytes->len - start, .loc = {file->end.file, line}};
    if (item.size > 0) {
        item.bytes = file->bytes->data + start;
        item.lines = &g_array_index(file->byte_lines, int, start);
    }
    return item;
}

/* Only a label such as NPCProp_002a starts an item. -1 for any other. */
static int item_number(const char *label)
{
    const char *suffix = strrchr(label, '_');
    guint64 number;
    bool numbered = suffix && strlen(suffix + 1) == LABEL_DIGITS &&
                    g_ascii_string_to_unsigned(suffix + 1, 16, 0, G_MAXUINT16, &number, NULL);
    return numbered ? (int)number : -1;
}

static bool check_label(const RipTable *table, const char *name, int number, Loc loc, Diags *diags)
{
    if (number >= table->count) {
        diag_error(diags, loc, "bad-assembly", "'%s' is past the end of its table", name);
        return diag_help(diags, "the game has room for items up to %04x", table->count - 1);
    }
    if (!table->items[number].loc.file)
        return true;
    diag_error(diags, loc, "bad-assembly", "'%s' is defined twice", name);
    return diag_help(diags, "renumber this one, or the one on line %d",
                     table->items[number].loc.line);
}

static bool check_item_count(const Ca65File *file, guint count, Diags *diags)
{
    if (count == 0) {
        diag_error(diags, file->end, "bad-assembly", "this file holds no table");
        return diag_help(diags, "extract it again; each item needs a label that ends like _002a");
    }
    for (guint i = 0; i < file->constants->len; i++) {
        const Ca65Symbol *promised = &g_array_index(file->constants, Ca65Symbol, i);
        if (g_str_has_suffix(promised->name, "ArrayLength") && count < promised->value) {
            diag_error(diags, file->end, "bad-assembly", "the file ends after %u of its %u items",
                       count, promised->value);
            return diag_help(diags, "look for a lost label, or correct the ArrayLength at the top");
        }
    }
    return true;
}

static void cut_items(const RipTable *table, const Ca65File *file, Diags *diags)
{
    guint count = 0;
    Ff4Item *previous = NULL;
    for (guint i = 0; i < file->labels->len; i++) {
        const Ca65Symbol *label = &g_array_index(file->labels, Ca65Symbol, i);
        int number = item_number(label->name);
        if (number < 0)
            continue;
        Ff4Item item = item_from(file, label->value, label->line);
        if (!check_label(table, label->name, number, item.loc, diags))
            return;
        if (previous && table->end == END_AT_NEXT_LABEL)
            previous->size -= item.size;
        previous = &table->items[number];
        *previous = item;
        count++;
    }
    check_item_count(file, count, diags);
}

static void read_table(Ff4Tables *tables, const RipTable *table, const char *path, Diags *diags)
{
    g_ptr_array_add(tables->files, (void *)path);
    Ca65File *file = ca65_read(path, diags);
    if (!file)
        return;
    g_ptr_array_add(tables->rip_files, file);
    if (table->end == END_OF_FILE && file->end.line > 0)
        table->items[0] = item_from(file, 0, 0);
    else
        cut_items(table, file, diags);
}

static const char *table_path(const char *folder, const char *name, const char *lang)
{
    g_autofree char *file = g_strconcat(name, lang ? "_" : "", lang ? lang : "", ".asm", NULL);
    return file_resolve(folder, file);
}

typedef struct RipFile {
    const char *path;
    RipTable table;
} RipFile;

static GArray *files_of_part(Ff4Tables *tables, Ff4Part part, const char *folder, const char *lang)
{
    GArray *files = g_array_new(FALSE, FALSE, sizeof(RipFile));
    for (Ff4Extra extra = 0; extra < FF4_EXTRA_COUNT; extra++) {
        const Ff4ExtraPlace *place = &ff4_extra_places[extra];
        if (place->part != part)
            continue;
        RipFile file = {table_path(file_resolve(folder, place->folder), place->name,
                                   place->translated ? lang : NULL),
                        {.end = END_OF_FILE, .items = &tables->extras[extra], .count = 1}};
        g_array_append_val(files, file);
    }
    for (int world = 0; part == FF4_PART_WORLDS && world < FF4_WORLDS; world++) {
        g_autofree char *name = g_strconcat(ff4_world_names[world], "_tilemap", NULL);
        RipFile file = {table_path(folder, name, NULL),
                        {.items = tables->world_rows[world], .count = ff4_world_side(world)}};
        g_array_append_val(files, file);
    }
    return files;
}

/* A rip may lack all of a part's files. One that has only some is told what it loses. */
static bool read_part(Ff4Tables *tables, Ff4Part part, const char *folder, const char *lang,
                      Diags *diags)
{
    static const char *const names[FF4_PART_COUNT] = {"world maps", "titles", "maps' art",
                                                      "NPCs' sprites", "world maps' art"};
    g_autoptr(GArray) list = files_of_part(tables, part, folder, lang);
    const RipFile *files = (const RipFile *)list->data;
    const char *missing = NULL, *present = NULL;
    for (guint i = 0; i < list->len; i++)
        if (g_file_test(files[i].path, G_FILE_TEST_EXISTS))
            present = files[i].path;
        else
            missing = files[i].path;
    if (missing && present) {
        diag_warning(diags, loc_at(present, 0), "partial-rip",
                     "this rip has no '%s', so mapc leaves out the %s", missing, names[part]);
        diag_help(diags, "extract it again with 'make rip'");
    }
    for (guint i = 0; !missing && i < list->len; i++)
        read_table(tables, &files[i].table, files[i].path, diags);
    return !missing;
}

static void read_extras(Ff4Tables *tables, const char *folder, const char *lang, Diags *diags)
{
    for (Ff4Part part = 0; part < FF4_PART_COUNT; part++)
        tables->has[part] = read_part(tables, part, folder, lang, diags);
    for (Ff4Extra extra = 0; extra < FF4_EXTRA_COUNT; extra++) {
        const Ff4Item *table = &tables->extras[extra];
        if (table->loc.file && table->size < ff4_extra_places[extra].size) {
            diag_error(diags, table->loc, "bad-table", "this table ends after %zu of its %zu bytes",
                       table->size, ff4_extra_places[extra].size);
            diag_help(diags, "look for a lost line");
        }
    }
    const Ff4Item *titles = &tables->extras[FF4_TITLES];
    if (titles->loc.file && !ff4_title_codes(tables, FF4_TITLE_COUNT - 1)) {
        diag_error(diags, titles->loc, "bad-table",
                   "this table has fewer than the game's %d titles", FF4_TITLE_COUNT);
        diag_help(diags, "end each with $00");
    }
}

static bool has_rip(const char *folder, const char *lang)
{
    return g_file_test(table_path(folder, "map_prop", lang), G_FILE_TEST_EXISTS) ||
           g_file_test(table_path(folder, "sub_tilemap1", lang), G_FILE_TEST_EXISTS);
}

/* The user may name the disassembly's top folder, or any on the way to its tables. */
static const char *find_tables(const char *top)
{
    static const char *const places[] = {".", "data", "field/data"};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        const char *folder = file_resolve(top, places[i]);
        if (has_rip(folder, "en") || has_rip(folder, "jp"))
            return folder;
    }
    return NULL;
}

bool ff4_is_rip(const char *folder)
{
    /* A disassembly whose data is not extracted yet is told how to. */
    return find_tables(folder) ||
           g_file_test(file_resolve(folder, "field/field_data.asm"), G_FILE_TEST_EXISTS);
}

Ff4Tables *ff4_read_rip(const char *top, const char *lang, Diags *diags)
{
    const char *folder = find_tables(top);
    if (!folder) {
        diag_error(diags, loc_at(top, 0), "missing-rip", "this disassembly has no map data yet");
        diag_help(diags, "extract it from your ROM with 'make rip', or give mapc the ROM itself");
        return NULL;
    }
    if (!lang)
        lang = has_rip(folder, "en") ? "en" : "jp";
    if (!has_rip(folder, lang)) {
        diag_error(diags, loc_at(folder, 0), "missing-rip", "there is no '%s' rip here", lang);
        diag_help(diags, "it would have map_prop_%s.asm; --lang chooses between en and jp", lang);
        return NULL;
    }

    g_autoptr(Ff4Tables) tables = ff4_tables_new();
    const int rest = FF4_ITEMS - FF4_BANK;
    const RipTable files[] = {
        {"map_prop", true, END_AT_NEXT_LABEL, tables->maps, FF4_MAPS},
        {"tile_prop", true, END_AT_NEXT_LABEL, tables->tilesets, FF4_TILESETS},
        {"sub_tilemap1", true, END_AT_NEXT_LABEL, tables->tilemaps, FF4_BANK},
        {"sub_tilemap2", true, END_AT_NEXT_LABEL, tables->tilemaps + FF4_BANK, rest},
        {"map_triggers1", true, END_AT_NEXT_LABEL, tables->triggers, FF4_BANK},
        {"map_triggers2", true, END_AT_NEXT_LABEL, tables->triggers + FF4_BANK, rest},
        {"npc_prop", true, END_AT_TERMINATOR, tables->npcs, FF4_ITEMS},
        {"world_triggers1", false, END_OF_FILE, &tables->world_triggers[0], 1},
        {"world_triggers2", false, END_OF_FILE, &tables->world_triggers[1], 1},
        {"world_triggers3", false, END_OF_FILE, &tables->world_triggers[2], 1},
        {"init_npc_switch", false, END_OF_FILE, &tables->switches, 1},
    };
    size_t errors = diags->errors;
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        const char *path = table_path(folder, files[i].name, files[i].translated ? lang : NULL);
        read_table(tables, &files[i], path, diags);
    }
    tables->japanese = strcmp(lang, "jp") == 0;
    read_extras(tables, folder, lang, diags);
    return diags->errors > errors ? NULL : g_steal_pointer(&tables);
}
