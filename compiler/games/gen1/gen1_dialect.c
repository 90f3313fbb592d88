/* What the preprocessor must know of pret's disassemblies: which files are code, which macros make
 * the rows of tables, and what the `const` family defines. Those macros are known by name, so a
 * tree of map data alone reads as a whole one does. Any other macro is expanded. */
#include "file.h"
#include "gen1_tables.h"
#include "text.h"

/* The files of constants that no tree can do without. */
static const char *const required_constants[] = {
    "constants/map_data_constants.asm", "constants/map_object_constants.asm",
    "constants/sprite_constants.asm",   "constants/tileset_constants.asm",
    "constants/map_constants.asm",      NULL};

/* Macros that a table's reader looks for, or passes over knowingly. */
static const char *const row_macros[] = {"warp_event",
                                         "bg_event",
                                         "object_event",
                                         "warp",
                                         "sign",
                                         "object",
                                         "warp_to",
                                         "connection",
                                         "map_header",
                                         "tileset",
                                         "dbw",
                                         "dba",
                                         "overworld_sprite",
                                         "fly_warp",
                                         "fly_warp_spec",
                                         "special_warp",
                                         "special_warp_spec",
                                         "tileset_warp",
                                         "toggleable_objects_for",
                                         "toggle_object_state",
                                         "hidden_item",
                                         "hidden_event",
                                         "hidden_object",
                                         "hidden_event_map",
                                         "hidden_events_for",
                                         "hidden_objects_for",
                                         "hidden_text_predef",
                                         "def_grass_wildmons",
                                         "def_water_wildmons",
                                         "end_grass_wildmons",
                                         "end_water_wildmons",
                                         NULL};

/* Macros and directives that add nothing to a table. */
static const char *const inert_ops[] = {RGBDS_LABEL,
                                        "const",
                                        "const_export",
                                        "const_def",
                                        "const_skip",
                                        "const_next",
                                        "shift_const",
                                        "object_const_def",
                                        "map_const",
                                        "mapconst",
                                        "end_indoor_group",
                                        "end_map_header",
                                        "def_warp_events",
                                        "def_bg_events",
                                        "def_object_events",
                                        "def_warps",
                                        "def_signs",
                                        "def_objects",
                                        "def_warps_to",
                                        "table_width",
                                        "assert_table_length",
                                        "assert_max_table_length",
                                        "assert",
                                        "static_assert",
                                        "export",
                                        "print",
                                        "println",
                                        "warn",
                                        "section",
                                        "opt",
                                        "pusho",
                                        "popo",
                                        NULL};

static const char *const tile_lists[] = {"coll_tiles", "door_tiles", "warp_tiles",
                                         "warp_carpet_tiles", NULL};

static bool is_listed(const char *const *list, const char *op)
{
    while (*list && (**list != *op || strcmp(*list, op) != 0))
        list++;
    return *list != NULL;
}

static bool starts_with_any(const char *path, const char *const *prefixes)
{
    while (*prefixes && g_ascii_strncasecmp(path, *prefixes, strlen(*prefixes)) != 0)
        prefixes++;
    return *prefixes != NULL;
}

static RgbdsFileKind file_kind(const char *relative)
{
    static const char *const code[] = {"scripts", "text", "engine", "audio",
                                       "home",    "ram",  "wram",   NULL};
    static const char *const definitions[] = {"includes.asm", "constants", "macros",
                                              "charmap",      "vc/",       NULL};
    if (starts_with_any(relative, code))
        return RGBDS_CODE;
    return starts_with_any(relative, definitions) && !is_listed(required_constants, relative)
               ? RGBDS_DEFINITIONS
               : RGBDS_DATA;
}

static bool keeps_macro(const char *op)
{
    return is_listed(inert_ops, op) || is_listed(row_macros, op);
}

bool gen1_ends_tile_list(const RgbdsStatement *statement)
{
    return is_listed(tile_lists, statement->op);
}

/* ---- Lines that mapc cannot read ---- */

static bool is_known(const RgbdsStatement *statement)
{
    return keeps_macro(statement->op) || gen1_ends_tile_list(statement) ||
           rgbds_is_keyword(statement->op);
}

/* The tables of songs, wild Pokémon, sprites and hidden things decide nobody's movement. */
static bool decides_movement(const Rgbds *source, const char *path)
{
    static const char *const others[] = {"data/wild/",  "data/events/",    "data/sprites/",
                                         "gfx/sprites", "data/maps/songs", "data/maps/sprite",
                                         NULL};
    const char *inside = g_str_has_prefix(path, source->root) ? path + strlen(source->root) : path;
    return !starts_with_any(inside + strspn(inside, "/"), others);
}

static void report_unread(Rgbds *source, const RgbdsStatement *statement, const char *why)
{
    g_autofree char *message =
        g_strdup_printf("'%s' %s, so this line was not read", statement->op, why);
    if (decides_movement(source, statement->loc.file))
        diag_skipped(source->diags, statement->loc, "unknown-line", SKIPPED_OBJECT, "%s", message);
    else
        diag_warning(source->diags, statement->loc, "unknown-line", "%s", message);
}

static void report_unknown_macro(Rgbds *source, const RgbdsStatement *statement)
{
    report_unread(source, statement, "is no macro that this tree defines");
    const char *closest = text_closest(statement->op, row_macros);
    if (closest)
        diag_help(source->diags, "did you mean '%s'?", closest);
    else
        diag_help(source->diags,
                  "define it above this line, or in a file that includes.asm includes");
}

void gen1_check_other(Rgbds *source, const RgbdsStatement *statement)
{
    /* A macro that is not defined was reported as it was read, unless that was among code. */
    bool reported = !is_known(statement) && !strstr(statement->loc.file, "scripts/");
    if (is_listed(inert_ops, statement->op) || reported || !rgbds_charge(source, statement->loc, 1))
        return;
    report_unread(source, statement, "is not what this table is made of");
    diag_help(source->diags, "write it like the other rows, and end a list with 'db -1'");
}

/* ---- The `const` family ---- */

static void advance(Rgbds *source, const char *steps)
{
    g_autofree char *next = g_strconcat("const_value + const_inc * (", steps, ")", NULL);
    rgbds_define_as(source, "const_value", next);
}

static const char *arg_or(const RgbdsStatement *statement, int index, const char *otherwise)
{
    return index < statement->count ? rgbds_arg(statement, index) : otherwise;
}

static void define_next(Rgbds *source, const char *name, const char *value)
{
    rgbds_define_as(source, name, value);
    rgbds_define_as(source, "const_value", "const_value + const_inc");
}

static void define_side(Rgbds *source, const RgbdsStatement *map, const char *suffix, int index)
{
    g_autofree char *name = g_strconcat(rgbds_arg(map, 0), suffix, NULL);
    int value;
    rgbds_byte(source, map, rgbds_arg(map, index), &value);
    rgbds_define(source, name, value);
}

static void define_map(Rgbds *source, const RgbdsStatement *statement, bool height_first)
{
    const char *name = rgbds_arg(statement, 0);
    int next = rgbds_value_or(source, NULL, "const_value", 0);
    /* Older trees include their constants in each file, so the same again is no fault. */
    if (rgbds_value_or(source, NULL, name, next) != next) {
        diag_error(source->diags, statement->loc, "bad-assembly", "'%s' is already defined", name);
        diag_help(source->diags, "give each map a constant of its own");
    }
    define_next(source, name, "const_value");
    define_side(source, statement, "_WIDTH", height_first ? 2 : 1);
    define_side(source, statement, "_HEIGHT", height_first ? 1 : 2);
}

static void start_counting(Rgbds *source, const char *first, const char *step)
{
    rgbds_define_as(source, "const_value", first);
    rgbds_define_as(source, "const_inc", step);
}

static void on_statement(Rgbds *source, const RgbdsStatement *statement)
{
    const char *first = rgbds_arg(statement, 0);
    if (rgbds_is(statement, "const") || rgbds_is(statement, "const_export")) {
        define_next(source, first, "const_value");
    } else if (rgbds_is(statement, "dw_const")) { /* Reached only in code, which is not expanded. */
        define_next(source, rgbds_arg(statement, 1), "const_value");
    } else if (rgbds_is(statement, "shift_const")) {
        define_next(source, first, "1 << const_value");
    } else if (rgbds_is(statement, "const_def") || rgbds_is(statement, "def_script_pointers")) {
        start_counting(source, arg_or(statement, 0, "0"), arg_or(statement, 1, "1"));
    } else if (rgbds_is(statement, "object_const_def") ||
               rgbds_is(statement, "def_text_pointers")) {
        start_counting(source, "1", "1");
    } else if (rgbds_is(statement, "const_skip")) {
        advance(source, arg_or(statement, 0, "1"));
    } else if (rgbds_is(statement, "const_next")) {
        rgbds_define_as(source, "const_value", first);
    } else if (rgbds_is(statement, "map_const") || rgbds_is(statement, "mapconst")) {
        define_map(source, statement, rgbds_is(statement, "mapconst"));
    } else if (rgbds_is(statement, "map_header")) {
        g_autofree char *label = g_strconcat(first, "_h", NULL);
        rgbds_add_label(source, label, statement->loc);
    } else if (!source->quiet && !source->doubtful && !is_known(statement)) {
        report_unknown_macro(source, statement);
    }
}

/* ---- What every file is assembled with ---- */

/* Whether a name picks a version other than Red: Blue, Green, or one of a hack's own, which its
 * Makefile gives as the first -D of a line. */
static bool is_other_version(const char *name, const char *makefile)
{
    if (g_str_equal(name, "_BLUE") || g_str_equal(name, "_GREEN"))
        return true;
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    g_autofree char *pattern =
        g_strdup_printf("_obj\\):\\s*RGBASMFLAGS\\s*\\+=\\s*-D\\s*%s(\\s|$)", escaped);
    return makefile && g_regex_match_simple(pattern, makefile, 0, 0);
}

Rgbds *gen1_source_new(const char *root, const char *defines, Diags *diags)
{
    static const RgbdsDialect dialect = {file_kind, keeps_macro, on_statement};
    Rgbds *source = rgbds_new(root, &dialect, diags);
    start_counting(source, "0", "1");
    const char *makefile = defines && rgbds_exists(source, "Makefile")
                               ? rgbds_load(source, "Makefile", (Loc){0}, NULL)
                               : NULL;
    bool red = true;
    g_auto(GStrv) names = g_strsplit(defines ? defines : "", ",", 0);
    for (char **name = names; *name; name++) {
        char *equals = strchr(*name, '=');
        if (equals)
            *equals = '\0';
        rgbds_define_string(source, g_strstrip(*name), equals ? equals + 1 : "1");
        red = red && !is_other_version(*name, makefile);
    }
    if (red)
        rgbds_define_string(source, "_RED", "1");
    return source;
}

/* For a tree that lacks the file which includes them in order. */
static void read_folder(Rgbds *source, const char *folder)
{
    g_autoptr(GPtrArray) names = file_list(rgbds_path(source, folder), NULL);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *relative = file_join(folder, names->pdata[i]);
        if (file_has_extension(relative, ".asm") && !is_listed(required_constants, relative))
            rgbds_read(source, relative);
    }
}

/* A file's first statement among those that have been read; or else it is read now. */
static const RgbdsStatement *find_or_read(Rgbds *source, const RgbdsStatement *read,
                                          const char *relative)
{
    const char *path = rgbds_path(source, relative);
    while (read->op && read->loc.file != path)
        read++;
    return read->op || g_ptr_array_find(source->inputs, path, NULL)
               ? read
               : gen1_read_required(source, relative);
}

void gen1_read_constants(Rgbds *source, const RgbdsStatement **tilesets,
                         const RgbdsStatement **maps)
{
    const char *prelude = rgbds_exists(source, "includes.asm") ? "includes.asm" : "constants.asm";
    source->partial = !rgbds_exists(source, prelude);
    if (source->partial) {
        read_folder(source, "macros");
        read_folder(source, "macros/scripts");
        read_folder(source, "constants");
    }
    const RgbdsStatement *all = rgbds_read(source, prelude);
    for (const char *const *relative = required_constants; *relative; relative++) {
        const RgbdsStatement *first = find_or_read(source, all, *relative);
        if (g_str_equal(*relative, "constants/tileset_constants.asm"))
            *tilesets = first;
        else if (g_str_equal(*relative, "constants/map_constants.asm"))
            *maps = first;
    }
    static const char sprite_sets[] =
        "constants/sprite_set_constants.asm"; /* Older trees lack it. */
    if (rgbds_exists(source, sprite_sets))
        find_or_read(source, all, sprite_sets);
}
