/* Reads the tables from a disassembly's data files: .byte lines under numbered labels. */
#include "ff4.h"

#include <string.h>

#include "file.h"
#include "text.h"

enum {
    RIP_FILE_MAX_BYTES = 2 << 20,
    LABEL_DIGITS = 4
};

#define NO_BREAK_SPACE "\u00A0"
#define WORD_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_"

typedef enum Shape {
    SHAPE_ITEMS, /* Each ends at the next label. */
    SHAPE_LISTS, /* Each runs on, and its reader finds the end. */
    SHAPE_WHOLE  /* The file is one item, whatever its labels. */
} Shape;

typedef struct Table {
    const char *name;
    bool translated;
    Shape shape;
    Ff4Item *items;
    int count;
} Table;

typedef struct Label {
    int number;
    guint offset;
} Label;

typedef struct Parser {
    const Table *table;
    Loc loc;
    GByteArray *bytes;
    GArray *lines;  /* int, for each byte */
    GArray *labels; /* Label */
    guint promised; /* The number of labels that the file says it has. */
    Diags *diags;
} Parser;

/* A byte as the ca65 assembler takes it: $hex, %binary or decimal. */
static bool parse_number(const char *text, guint64 most, guint64 *value)
{
    guint base = text[0] == '$' ? 16 : text[0] == '%' ? 2 : 10;
    return g_ascii_string_to_unsigned(text + (base != 10), base, 0, most, value, NULL);
}

static bool parse_bytes(Parser *parser, char *list)
{
    for (char *word; (word = strsep(&list, ","));) {
        guint64 value;
        if (!parse_number(g_strstrip(word), G_MAXUINT8, &value)) {
            diag_error(parser->diags, parser->loc, "bad-assembly", "'%.40s' is not a byte", word);
            return diag_help(parser->diags, "write numbers from $00 to $ff, with commas between");
        }
        g_byte_array_append(parser->bytes, &(guint8){(guint8)value}, 1);
        g_array_append_val(parser->lines, parser->loc.line);
    }
    return true;
}

/* Only a label such as NPCProp_002a starts an item. */
static bool parse_label(Parser *parser, const char *name)
{
    const char *suffix = strrchr(name, '_');
    guint64 number;
    if (parser->table->shape == SHAPE_WHOLE || !suffix || strlen(suffix + 1) != LABEL_DIGITS ||
        !g_ascii_string_to_unsigned(suffix + 1, 16, 0, G_MAXUINT16, &number, NULL))
        return true;
    if (number >= (guint64)parser->table->count) {
        diag_error(parser->diags, parser->loc, "bad-assembly", "'%s' is past the end of its table",
                   name);
        return diag_help(parser->diags, "the game has room for items up to %04x",
                         parser->table->count - 1);
    }
    Ff4Item *item = &parser->table->items[number];
    if (item->loc.file) {
        diag_error(parser->diags, parser->loc, "bad-assembly", "'%s' is defined twice", name);
        return diag_help(parser->diags, "renumber this one, or the one on line %d", item->loc.line);
    }
    item->loc = parser->loc;
    Label label = {(int)number, parser->bytes->len};
    g_array_append_val(parser->labels, label);
    return true;
}

static void parse_define(Parser *parser, char *text)
{
    const char *name = strsep(&text, " \t");
    guint64 count;
    if (text && g_str_has_suffix(name, "ArrayLength") &&
        parse_number(g_strstrip(text), G_MAXUINT16, &count))
        parser->promised = (guint)count;
}

static bool parse_line(Parser *parser, char *line)
{
    static const char *const byte_words[] = {".byte", ".byt", ".db", NULL};
    static const char *const other_data[] = {".word",   ".dbyt",   ".dword", ".asciiz", ".res",
                                             ".incbin", ".repeat", ".if",    ".else",   NULL};
    line[strcspn(line, ";")] = '\0';
    g_strstrip(line);
    for (size_t length; (length = strspn(line, WORD_CHARACTERS)) && line[length] == ':';) {
        line[length] = '\0';
        if (!parse_label(parser, line))
            return false;
        line += length + 1 + strspn(line + length + 1, " \t");
    }
    bool lists_bytes = strstr(line, ",$") != NULL;
    const char *word = strsep(&line, " \t");
    if (line && text_lookup(word, byte_words) >= 0)
        return parse_bytes(parser, line);
    if (line && g_ascii_strcasecmp(word, ".define") == 0)
        parse_define(parser, g_strchug(line));
    if (!lists_bytes && text_lookup(word, other_data) < 0)
        return true;
    /* Passing over data would shift all that follows it. */
    diag_error(parser->diags, parser->loc, "bad-assembly", "mapc cannot read the data of '%.40s'",
               word);
    return diag_help(parser->diags, "write it out as plain .byte lines");
}

static void place_items(const Parser *parser)
{
    const Table *table = parser->table;
    const int *lines = (const int *)parser->lines->data;
    if (table->shape == SHAPE_WHOLE)
        table->items[0] =
            (Ff4Item){parser->bytes->data, lines, parser->bytes->len, {parser->loc.file, 0}};
    for (guint i = 0; i < parser->labels->len; i++) {
        const Label *label = &g_array_index(parser->labels, Label, i);
        bool runs_on = table->shape == SHAPE_LISTS || i + 1 == parser->labels->len;
        Ff4Item *item = &table->items[label->number];
        item->size = (runs_on ? parser->bytes->len : label[1].offset) - label->offset;
        if (item->size > 0) {
            item->bytes = parser->bytes->data + label->offset;
            item->lines = lines + label->offset;
        }
    }
}

static void check_labels(const Parser *parser)
{
    guint count = parser->labels->len;
    bool labelled = parser->table->shape != SHAPE_WHOLE;
    if (labelled ? count == 0 : parser->loc.line == 0) {
        diag_error(parser->diags, parser->loc, "bad-assembly", "this file holds no table");
        diag_help(parser->diags, "extract it again; each item needs a label that ends like _002a");
    } else if (labelled && count < parser->promised) {
        diag_error(parser->diags, parser->loc, "bad-assembly",
                   "the file ends after %u of its %u items", count, parser->promised);
        diag_help(parser->diags, "look for a lost label, or correct the ArrayLength at the top");
    }
}

static void read_table(Ff4Tables *tables, const Table *table, const char *path, Diags *diags)
{
    if (file_size(path) > RIP_FILE_MAX_BYTES) {
        diag_error(diags, loc_at(path, 0), "limit", "this is past the table size limit of %d MiB",
                   RIP_FILE_MAX_BYTES >> 20);
        diag_help(diags, "check that it is the right file: the whole cartridge is 1 MiB");
        return;
    }
    g_ptr_array_add(tables->files, (void *)path);
    g_autofree char *text = file_read_text(path, (Loc){0}, diags);
    if (!text)
        return;
    for (char *pasted = text; (pasted = strstr(pasted, NO_BREAK_SPACE));)
        memset(pasted, ' ', strlen(NO_BREAK_SPACE));

    g_autoptr(GArray) labels = g_array_new(FALSE, FALSE, sizeof(Label));
    Parser parser = {
        .table = table,
        .loc = loc_at(path, 0),
        .bytes = g_byte_array_new(),
        .lines = g_array_new(FALSE, FALSE, sizeof(int)),
        .labels = labels,
        .diags = diags,
    };
    bool ok = true;
    for (char *cursor = text, *line; ok && (line = file_next_line(&cursor));) {
        parser.loc.line++;
        ok = parse_line(&parser, line);
    }
    if (ok)
        check_labels(&parser);
    place_items(&parser);
    g_ptr_array_add(tables->storage, g_byte_array_free(parser.bytes, FALSE));
    g_ptr_array_add(tables->storage, g_array_free(parser.lines, FALSE));
}

static const char *table_path(const char *folder, const char *name, const char *lang)
{
    g_autofree char *file = g_strconcat(name, lang ? "_" : "", lang ? lang : "", ".asm", NULL);
    return file_resolve(folder, file);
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
    return top;
}

Ff4Tables *ff4_read_rip(const char *folder, const char *lang, Diags *diags)
{
    folder = find_tables(folder);
    if (!has_rip(folder, "en") && !has_rip(folder, "jp")) {
        diag_error(diags, loc_at(folder, 0), "missing-rip", "this disassembly has no map data yet");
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
    const Table files[] = {
        {"map_prop", true, SHAPE_ITEMS, tables->maps, FF4_MAPS},
        {"tile_prop", true, SHAPE_ITEMS, tables->tilesets, FF4_TILESETS},
        {"sub_tilemap1", true, SHAPE_ITEMS, tables->tilemaps, FF4_BANK},
        {"sub_tilemap2", true, SHAPE_ITEMS, tables->tilemaps + FF4_BANK, rest},
        {"map_triggers1", true, SHAPE_ITEMS, tables->triggers, FF4_BANK},
        {"map_triggers2", true, SHAPE_ITEMS, tables->triggers + FF4_BANK, rest},
        {"npc_prop", true, SHAPE_LISTS, tables->npcs, FF4_ITEMS},
        {"world_triggers1", false, SHAPE_WHOLE, &tables->world_triggers[0], 1},
        {"world_triggers2", false, SHAPE_WHOLE, &tables->world_triggers[1], 1},
        {"world_triggers3", false, SHAPE_WHOLE, &tables->world_triggers[2], 1},
        {"init_npc_switch", false, SHAPE_WHOLE, &tables->switches, 1},
    };
    size_t errors = diags->errors;
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        const char *path = table_path(folder, files[i].name, files[i].translated ? lang : NULL);
        read_table(tables, &files[i], path, diags);
    }
    return diags->errors > errors ? NULL : g_steal_pointer(&tables);
}
