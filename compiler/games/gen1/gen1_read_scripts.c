/* What a map's script says of movement: its spinners and holes, whether it is a lift, and what it
 * makes LAST_MAP. No code is run: each is known by the few lines that the games write it with, as
 * in "ld a, ROUTE_2" and "ld [wLastMap], a". Where the script is missing, the original games' maps
 * are known by their labels. */
#include "file.h"
#include "gen1_tables.h"
#include "text.h"

enum {
    MAX_SPINNER_STEPS = 1024,
    ROUTE_22_GATE_ROW = 4
};

/* A script's statements. */
typedef struct ScriptRange {
    const RgbdsStatement *first, *end;
} ScriptRange;

/* ---- Spinners ---- */

/* DecodeArrowMovementRLE fills a buffer that is then played from its end. */
static const char *read_steps(Rgbds *source, const RgbdsStatement *row)
{
    g_autoptr(GArray) runs =
        gen1_list(source, gen1_follow(source, rgbds_arg(row, 2), row), 2, GEN1_NONE);
    g_autoptr(GString) steps = g_string_new(NULL);
    for (guint i = 0; i < runs->len && steps->len <= MAX_SPINNER_STEPS; i += 2) {
        char letter = "UDLR"[gen1_value_dir(source, runs, i)];
        for (int count = gen1_value_byte(source, runs, i + 1); count > 0; count--)
            g_string_append_c(steps, letter);
    }
    if (steps->len > MAX_SPINNER_STEPS) {
        diag_error(source->diags, row->loc, "limit", "this spinner is past the limit of %d steps",
                   MAX_SPINNER_STEPS);
        diag_help(source->diags, "end its list with 'db -1'");
    }
    return g_string_chunk_insert(source->strings, g_strreverse(steps->str));
}

static void read_spinners(Rgbds *source, Gen1Map *map, const RgbdsStatement *row)
{
    for (; row->op && !rgbds_is(row, "db") && !source->stopped; row++) {
        if (!rgbds_is(row, "map_coord_movement")) {
            gen1_check_other(source, row);
        } else if (gen1_has_args(source, row, 3, "x, y, Label")) {
            Gen1Spinner spinner = {.x = gen1_arg_byte(source, row, 0)};
            spinner.y = gen1_arg_byte(source, row, 1);
            spinner.steps = read_steps(source, row);
            gen1_append(source, map->spinners, &spinner, row);
        }
    }
}

/* ---- Holes and the last map ---- */

static bool loads(const RgbdsStatement *at, const char *destination)
{
    return rgbds_is(at, "ld") && g_ascii_strcasecmp(rgbds_arg(at, 0), destination) == 0;
}

/* What the statement loads into a register, if that is a byte; else -1. */
static int loaded_byte(Rgbds *source, const RgbdsStatement *at, const char *destination)
{
    int value = loads(at, destination) ? rgbds_value_or(source, at, rgbds_arg(at, 1), -1) : -1;
    return value < GEN1_BYTE_VALUES ? MAX(value, -1) : -1;
}

static void add_hole(Gen1Tree *tree, Gen1Map *map, int x, int y, const Gen1Landing *landing)
{
    if (landing && tree->ids[landing->id].map && map->holes->len < UINT8_MAX)
        g_array_append_val(map->holes, ((Gen1Hole){x, y, *landing}));
}

/* The row of DungeonWarpList for a hole's number, to one of the maps that are `named`. */
static const Gen1Landing *find_fall(const Gen1Tree *tree, const bool *named, int number)
{
    for (guint i = 0; i < tree->falls->len; i++) {
        const Gen1Landing *fall = &g_array_index(tree->falls, Gen1Landing, i);
        if (fall->hole == number && named[fall->id])
            return fall;
    }
    return NULL;
}

/* IsPlayerOnDungeonWarp numbers the cells of the list at hl from 1. */
static void read_holes(Gen1Tree *tree, Gen1Map *map, ScriptRange script, const RgbdsStatement *list)
{
    Rgbds *source = tree->source;
    bool named[GEN1_BYTE_VALUES] = {0};
    for (const RgbdsStatement *at = script.first; at < script.end; at++) {
        int id = rgbds_charge(source, at->loc, 1) ? loaded_byte(source, at, "a") : -1;
        if (id >= 0 && g_strcmp0(tree->ids[id].name, rgbds_arg(at, 1)) == 0)
            named[id] = true;
    }
    int first_row = loaded_byte(source, list - 1, "d"); /* In a hack without DungeonWarpList. */
    const RgbdsStatement *cell = rgbds_label(source, rgbds_arg(list, 1), list);
    for (int i = 0; cell && rgbds_is(cell, "dbmapcoord") && i < UINT8_MAX; cell++, i++) {
        const Gen1Landing *fall = find_fall(tree, named, i + 1);
        if (!fall && first_row >= 0 && (guint)(first_row + i) < tree->falls->len)
            fall = &g_array_index(tree->falls, Gen1Landing, first_row + i);
        int x = gen1_arg_byte(source, cell, 0);
        add_hole(tree, map, x, gen1_arg_byte(source, cell, 1), fall);
    }
}

/* The Pokémon Mansion has a copy of the routine, and then asks for its answer. */
static bool tests_for_holes(const RgbdsStatement *at)
{
    const char *routine = rgbds_arg(at, 0);
    return (rgbds_is(at, "call") || rgbds_is(at, "jp")) &&
           (g_str_equal(routine, "IsPlayerOnDungeonWarp") ||
            g_str_equal(rgbds_arg(at + 1, 1), "[wWhichDungeonWarp]"));
}

static int id_of(const Gen1Tree *tree, const char *label)
{
    for (guint i = 0; i < tree->maps->len; i++) {
        const Gen1Map *map = g_ptr_array_index(tree->maps, i);
        if (g_str_equal(map->label, label))
            return map->id;
    }
    return -1;
}

static void read_script(Gen1Tree *tree, Gen1Map *map, ScriptRange script)
{
    Rgbds *source = tree->source;
    g_autofree char *entry = g_strconcat(map->label, "_Script", NULL);
    for (const RgbdsStatement *at = script.first; at < script.end && !source->stopped; at++) {
        if (rgbds_is(at, RGBDS_LABEL) && g_str_has_suffix(at->args, "ArrowTilePlayerMovement"))
            read_spinners(source, map, at + 1);
        else if (loads(at, "hl") && tests_for_holes(at + 1))
            read_holes(tree, map, script, at);
        else if (loads(at, "[wLastMap]") && g_str_equal(at->scope, entry))
            map->last_maps[1] = loaded_byte(source, at - 1, "a");
        else if (g_str_equal(at->args, "DisplayElevatorFloorMenu"))
            map->lift = true;
    }
}

/* What the original games' scripts do, for a map whose own is missing. */
static void assume_script(Gen1Tree *tree, Gen1Map *map)
{
    static const struct {
        const char *map, *below;
        int x, y, number;
    } holes[] = {
        {"SeafoamIslands1F", "SeafoamIslandsB1F", 17, 6, 1},
        {"SeafoamIslands1F", "SeafoamIslandsB1F", 24, 6, 2},
        {"SeafoamIslandsB1F", "SeafoamIslandsB2F", 18, 6, 1},
        {"SeafoamIslandsB1F", "SeafoamIslandsB2F", 23, 6, 2},
        {"SeafoamIslandsB2F", "SeafoamIslandsB3F", 19, 6, 1},
        {"SeafoamIslandsB2F", "SeafoamIslandsB3F", 22, 6, 2},
        {"SeafoamIslandsB3F", "SeafoamIslandsB4F", 3, 16, 1},
        {"SeafoamIslandsB3F", "SeafoamIslandsB4F", 6, 16, 2},
        {"VictoryRoad3F", "VictoryRoad2F", 23, 15, 2},
        {"PokemonMansion3F", "PokemonMansion1F", 16, 14, 1},
        {"PokemonMansion3F", "PokemonMansion1F", 17, 14, 2},
        {"PokemonMansion3F", "PokemonMansion2F", 19, 14, 3},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(holes); i++) {
        bool named[GEN1_BYTE_VALUES] = {0};
        int below = g_str_equal(map->label, holes[i].map) ? id_of(tree, holes[i].below) : -1;
        if (below < 0)
            continue;
        named[below] = true;
        add_hole(tree, map, holes[i].x, holes[i].y, find_fall(tree, named, holes[i].number));
    }
    /* These set the route that their label ends in. */
    if (g_str_has_prefix(map->label, "DiglettsCaveRoute") ||
        g_str_has_prefix(map->label, "UndergroundPathRoute"))
        map->last_maps[1] = id_of(tree, strstr(map->label, "Route"));
}

/* The rest of the file that holds the map's script, with what it includes. */
static ScriptRange find_script(Rgbds *source, const Gen1Map *map, const GPtrArray *files)
{
    g_autofree char *label = g_strconcat(map->label, "_Script", NULL);
    g_autofree char *name = g_strconcat(map->label, ".asm", NULL);
    g_autofree char *usual = g_strconcat("scripts/", name, NULL);
    const RgbdsStatement *entry = rgbds_label(source, label, NULL);
    if (!entry && text_lookup(name, (const char *const *)files->pdata) >= 0)
        entry = rgbds_read(source, usual) + 1;
    if (!entry || !entry[-1].op)
        return (ScriptRange){0};
    ScriptRange script = {entry - 1, entry};
    const char *file = script.first->loc.file;
    while (script.first[-1].loc.file == file)
        script.first--;
    while (script.end->op && !strstr(script.end->loc.file, "data/maps/") &&
           !g_str_has_suffix(script.end->scope, "_Blocks"))
        script.end++;
    return script;
}

void gen1_read_scripts(Gen1Tree *tree)
{
    /* One listing, since a tree of map data alone has few of its maps' scripts. */
    g_autoptr(GPtrArray) files = file_list(rgbds_path(tree->source, "scripts"), NULL);
    g_ptr_array_add(files, NULL);
    for (guint i = 0; i < tree->maps->len; i++) {
        Gen1Map *map = g_ptr_array_index(tree->maps, i);
        map->last_maps[0] = map->last_maps[1] = -1;
        map->lift = g_str_has_suffix(map->label, "Elevator");
        ScriptRange script = find_script(tree->source, map, files);
        map->has_script = script.first != NULL;
        if (map->has_script)
            read_script(tree, map, script);
        else
            assume_script(tree, map);
        if (g_str_equal(map->label, "Route22Gate")) { /* The one that goes by the player's row. */
            map->last_maps[0] = id_of(tree, "Route23");
            map->last_maps[1] = id_of(tree, "Route22");
            map->last_map_row = ROUTE_22_GATE_ROW;
        }
    }
    gen1_trace_scripts(tree);
}
