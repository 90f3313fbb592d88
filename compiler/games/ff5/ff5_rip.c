/* Reads the tables from the binary files that a disassembly's `make rip` extracts.
 *
 * Most items are a file each. A table of lists is one file, which an include file cuts up with
 * lines such as "_7 := NPCProp + $0038". */
#include "ff5.h"

#include <string.h>

#include "ca65.h"
#include "file.h"

enum {
    RIP_FILE_MAX_BYTES = 1 << 20
};

typedef struct Rip {
    Ff5Tables *tables;
    const char *field; /* The folder src/field. */
    Diags *diags;
} Rip;

/* The user may name the disassembly's top folder, or any on the way to its tables. */
static const char *find_field(const char *top, const char *const *telltales)
{
    static const char *const places[] = {"src/field", "field", "."};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        for (const char *const *name = telltales; *name; name++) {
            g_autofree char *path = g_build_path("/", top, places[i], *name, NULL);
            if (g_file_test(path, G_FILE_TEST_EXISTS))
                return file_resolve(top, places[i]);
        }
    }
    return NULL;
}

static const char *const extracted[] = {"map_prop/map_prop_0000.dat", "map_prop/map_prop_0005.dat",
                                        "trigger/entrance_trigger.dat", NULL};

bool ff5_is_rip(const char *folder)
{
    /* A disassembly whose data is not extracted yet is told how to. */
    return find_field(folder, extracted) ||
           find_field(folder, (const char *const[]){"field-main.asm", NULL});
}

/* Without bytes if there is no such file. */
static Ff5Item read_item(const Rip *rip, const char *name)
{
    Ff5Item item = {.file = file_resolve(rip->field, name)};
    int64_t size = file_size(item.file);
    if (size > RIP_FILE_MAX_BYTES) {
        diag_error(rip->diags, loc_at(item.file, 0), "limit",
                   "this is past the table size limit of %d MiB", RIP_FILE_MAX_BYTES >> 20);
        diag_help(rip->diags, "check that it is the right file");
    } else if (size >= 0) {
        char *bytes = file_read(item.file, (Loc){0}, &item.size, rip->diags);
        item.bytes = (const uint8_t *)bytes;
        g_ptr_array_add(rip->tables->storage, bytes);
        g_ptr_array_add(rip->tables->files, (void *)item.file);
    }
    return item;
}

static void read_files(const Rip *rip, Ff5Table table)
{
    static const char *const world_sets[] = {"bartz_world", "galuf_world", "underwater"};
    const Ff5TablePlace *place = &ff5_table_places[table];
    for (int i = 0; i < place->count; i++) {
        g_autoptr(GString) name = g_string_new(place->file);
        g_autofree char *number = g_strdup_printf("%04x", i);
        bool named = place->count == G_N_ELEMENTS(world_sets);
        g_string_replace(name, "*", named ? world_sets[i] : number, 1);
        rip->tables->items[table][i] = read_item(rip, name->str);
    }
}

static const char *include_path(const Rip *rip, Ff5Table table)
{
    g_autofree char *name =
        g_strdup_printf("../../include/field/%s.inc", file_stem(ff5_table_places[table].file));
    return file_resolve(rip->field, name);
}

/* Starts each item where the include file says, and lets it run to the end of `whole`. Returns how
 * many it names; or -1 after an error. */
static int start_items(const Rip *rip, Ff5Table table, const Ff5Item *whole)
{
    const char *path = include_path(rip, table);
    g_ptr_array_add(rip->tables->files, (void *)path);
    g_autoptr(Ca65File) include = ca65_read(path, rip->diags);
    int count = 0;
    for (guint i = 0; include && i < include->offsets->len; i++) {
        const Ca65Symbol *start = &g_array_index(include->offsets, Ca65Symbol, i);
        guint64 number;
        if (start->name[0] != '_' ||
            !g_ascii_string_to_unsigned(start->name + 1, 10, 0, G_MAXUINT16, &number, NULL))
            continue;
        if (number != (guint64)count || count == ff5_table_places[table].count) {
            diag_error(rip->diags, loc_at(path, start->line), "bad-assembly",
                       "'%s' is out of order", start->name);
            diag_help(rip->diags, "these lines count from _0 to _%d",
                      ff5_table_places[table].count - 1);
            return -1;
        }
        if (start->value > whole->size) {
            diag_error(rip->diags, loc_at(path, start->line), "bad-table",
                       "'%s' starts at offset $%x, and '%s' has only $%zx bytes", start->name,
                       start->value, whole->file, whole->size);
            diag_help(rip->diags, "correct the file, or delete it and run 'make rip'");
            return -1;
        }
        rip->tables->items[table][count++] =
            (Ff5Item){whole->bytes + start->value, whole->size - start->value, false, whole->file,
                      start->value};
    }
    return include ? count : -1;
}

static bool check_count(const Rip *rip, Ff5Table table, int count)
{
    if (count < 0 || count == ff5_table_places[table].count)
        return count >= 0;
    diag_error(rip->diags, loc_at(include_path(rip, table), 0), "bad-assembly",
               "this says where %d of its table's %d items start", count,
               ff5_table_places[table].count);
    return diag_help(rip->diags, "delete '%s' and run 'make rip'", ff5_table_places[table].file);
}

static void read_lists(const Rip *rip, Ff5Table table)
{
    Ff5Item *lists = rip->tables->items[table];
    Ff5Item whole = lists[0] = read_item(rip, ff5_table_places[table].file);
    if (!whole.bytes) {
        ff5_item(rip->tables, table, 0, rip->diags); /* Reports it. */
        return;
    }
    if (!check_count(rip, table, start_items(rip, table, &whole)))
        return;
    for (int i = 0; i < FF5_MAPS; i++) {
        size_t end = i + 1 < FF5_MAPS ? lists[i + 1].offset : whole.size;
        if (end < lists[i].offset) {
            ff5_refuse(rip->tables, table, i, rip->diags, "starts after the next one, at $%zx",
                       end);
            return;
        }
        lists[i].size = end - lists[i].offset;
        if (!ff5_item(rip->tables, table, i, rip->diags))
            return;
    }
}

/* Without an include file's help, the rows can be found only if each follows the last. */
static bool start_rows_in_turn(Ff5Item *rows, const Ff5Item *whole)
{
    size_t at = 0;
    for (int i = 0; i < ff5_table_places[FF5_WORLD_ROWS].count; i++) {
        uint8_t tiles[FF5_WORLD_SIDE];
        rows[i] = (Ff5Item){whole->bytes + at, whole->size - at, false, whole->file, at};
        size_t length = ff5_unpack_row(rows[i].bytes, rows[i].size, tiles);
        if (length == 0)
            return false;
        at += length;
    }
    return at == whole->size;
}

static void read_world_rows(const Rip *rip)
{
    Ff5Item whole = read_item(rip, ff5_table_places[FF5_WORLD_ROWS].file);
    Ff5Item *rows = rip->tables->items[FF5_WORLD_ROWS];
    if (!whole.bytes)
        return;
    const char *include = include_path(rip, FF5_WORLD_ROWS);
    int count = file_size(include) < 0 ? 0 : start_items(rip, FF5_WORLD_ROWS, &whole);
    if (count != 0) {
        check_count(rip, FF5_WORLD_ROWS, count);
    } else if (!start_rows_in_turn(rows, &whole)) {
        memset(rows, 0, ff5_table_places[FF5_WORLD_ROWS].count * sizeof *rows);
        diag_warning(rip->diags, loc_at(whole.file, 0), "partial-rip",
                     "the world maps are left out, since '%s' does not say where their rows start",
                     include);
        diag_help(rip->diags, "delete this file and run 'make rip'");
    }
}

Ff5Tables *ff5_read_rip(const char *folder, Diags *diags)
{
    g_autoptr(Ff5Tables) tables = ff5_tables_new();
    Rip rip = {tables, find_field(folder, extracted), diags};
    if (!rip.field) {
        diag_error(diags, loc_at(folder, 0), "missing-rip", "this disassembly has no map data yet");
        diag_help(diags, "extract it from your ROM with 'make rip', or give mapc the ROM itself");
        return NULL;
    }
    size_t errors = diags->errors;
    for (Ff5Table table = 0; table < FF5_TABLE_COUNT; table++) {
        if (table == FF5_WORLD_ROWS)
            read_world_rows(&rip);
        else if (ff5_table_places[table].storage == FF5_LIST)
            read_lists(&rip, table);
        else
            read_files(&rip, table);
    }
    /* Every record is read, so one missing folder would otherwise be 507 errors. */
    for (int i = FF5_WORLDS; i < FF5_MAPS && ff5_item(tables, FF5_RECORDS, i, diags); i++)
        continue;
    return diags->errors > errors ? NULL : g_steal_pointer(&tables);
}
