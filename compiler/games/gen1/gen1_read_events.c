/* The tables that add to many maps at once: songs, wild Pokémon, toggles, hidden items, and the
 * places where the game puts the player down. */
#include "gen1_tables.h"

/* The map whose own constant an argument is, or NULL. */
static Gen1Map *map_in(Gen1Tree *tree, const RgbdsStatement *statement, int index)
{
    int id;
    return rgbds_byte(tree->source, statement, rgbds_arg(statement, index), &id)
               ? gen1_own_map(tree, id)
               : NULL;
}

static void read_songs(Gen1Tree *tree)
{
    const RgbdsStatement *row = gen1_read_optional(tree->source, "data/maps/songs.asm", "music");
    for (guint id = 0; row->op; row++) {
        Gen1Map *map = rgbds_is(row, "db") ? gen1_own_map(tree, id++) : NULL;
        if (map)
            map->music = row->written; /* A song's name is a string constant. */
    }
}

static void read_wild_list(Rgbds *source, Gen1Map *map, const RgbdsStatement *row)
{
    Gen1Wild wild = {0};
    for (; row->op && !rgbds_is(row, "end_water_wildmons") &&
           rgbds_charge(source, row->loc, 1 + row->count);
         row++) {
        if (rgbds_is(row, "def_grass_wildmons") || rgbds_is(row, "def_water_wildmons")) {
            wild.water = rgbds_is(row, "def_water_wildmons");
            wild.rate = gen1_arg_byte(source, row, 0);
        } else if (rgbds_is(row, RGBDS_LABEL) && wild.water) {
            return;
        } else if (rgbds_is(row, "db") && wild.rate &&
                   gen1_has_args(source, row, 2, "level, SPECIES")) {
            wild.level = gen1_arg_byte(source, row, 0);
            wild.species = rgbds_arg(row, 1);
            gen1_append(source, map->wild, &wild, row);
        }
    }
}

static void read_wild(Gen1Tree *tree)
{
    Rgbds *source = tree->source;
    size_t errors = source->diags->errors;
    g_autoptr(GArray) lists =
        gen1_table(gen1_read_optional(source, "data/wild/grass_water.asm", "wild Pokémon"), "dw");
    if (source->diags->errors > errors)
        return;
    for (guint id = 0; id < lists->len; id++) {
        const Gen1Value *list = gen1_value(lists, id);
        if (rgbds_value_or(source, list->statement, list->text, 0) == -1)
            break;
        if (gen1_own_map(tree, id))
            read_wild_list(source, gen1_own_map(tree, id),
                           gen1_follow(source, list->text, list->statement));
    }
}

/* The original tables name objects that are not there, so that is no fault. */
static void toggle(Rgbds *source, Gen1Map *map, const RgbdsStatement *row, int first_arg)
{
    const char *which = rgbds_arg(row, first_arg), *state = rgbds_arg(row, first_arg + 1);
    int number = rgbds_value_or(source, row, which, 0);
    for (guint i = 0; map && i < map->objects->len; i++)
        if (g_strcmp0(g_array_index(map->objects, Gen1Object, i).name, which) == 0)
            number = (int)i + 1;
    bool hidden = strcmp(state, "OFF") == 0 || strcmp(state, "HIDE") == 0;
    if (map && number >= 1 && (guint)number <= map->objects->len)
        g_array_index(map->objects, Gen1Object, number - 1).toggle =
            hidden ? GEN1_HIDDEN : GEN1_SHOWN;
}

static void read_toggles(Gen1Tree *tree)
{
    static const char older[] = "data/maps/hide_show_data.asm";
    Rgbds *source = tree->source;
    const RgbdsStatement *row = gen1_read_rules(
        source, rgbds_exists(source, older) ? older : "data/maps/toggleable_objects.asm",
        "objects that the story shows or hides");
    for (Gen1Map *map = NULL; row->op; row++) {
        if (rgbds_is(row, "toggleable_objects_for"))
            map = map_in(tree, row, 0);
        else if (rgbds_is(row, "toggle_object_state"))
            toggle(source, map, row, 0);
        else if (rgbds_is(row, "db") && row->count == 3)
            toggle(source, map_in(tree, row, 0), row, 1);
    }
}

/* A hidden event has x, y, and then the item's name and HiddenItems in either order. */
static void name_hidden_item(Rgbds *source, Gen1Map *map, const RgbdsStatement *event)
{
    bool item_last = strcmp(rgbds_arg(event, 2), "HiddenItems") == 0;
    if (!map || (!item_last && strcmp(rgbds_arg(event, 3), "HiddenItems") != 0))
        return;
    int x = rgbds_value_or(source, event, rgbds_arg(event, 0), -1);
    int y = rgbds_value_or(source, event, rgbds_arg(event, 1), -1);
    for (guint i = 0; i < map->hidden_items->len; i++) {
        Gen1Marker *item = &g_array_index(map->hidden_items, Gen1Marker, i);
        if (item->x == x && item->y == y)
            item->what = rgbds_arg(event, item_last ? 3 : 2);
    }
}

/* Older trees list the maps, and then a pointer to each one's events. */
static void name_items_by_pointer(Gen1Tree *tree, const RgbdsStatement *file)
{
    Rgbds *source = tree->source;
    g_autoptr(GArray) ids = gen1_table(file, "db");
    g_autoptr(GArray) lists = gen1_table(file, "dw");
    g_autoptr(GArray) both = gen1_table(file, "dbw"); /* As Yellow has them. */
    guint count = both->len ? both->len / 2 : MIN(ids->len, lists->len);
    for (guint i = 0; i < count; i++) {
        const Gen1Value *id = both->len ? gen1_value(both, 2 * i) : gen1_value(ids, i);
        const Gen1Value *list = both->len ? id + 1 : gen1_value(lists, i);
        Gen1Map *map = gen1_own_map(tree, rgbds_value_or(source, id->statement, id->text, -1));
        const RgbdsStatement *event = rgbds_label(source, list->text, list->statement);
        for (; event && event->op && !rgbds_is(event, "db") &&
               rgbds_charge(source, event->loc, 1 + event->count);
             event++)
            name_hidden_item(source, map, event);
    }
}

static void read_hidden_items(Gen1Tree *tree)
{
    static const char older[] = "data/events/hidden_objects.asm";
    Rgbds *source = tree->source;
    const RgbdsStatement *row =
        gen1_read_optional(source, "data/events/hidden_item_coords.asm", "hidden items");
    if (!row->op)
        return;
    for (; row->op; row++) {
        if (!rgbds_is(row, "hidden_item") || !gen1_has_args(source, row, 3, "MAP, x, y"))
            continue;
        Gen1Map *map = map_in(tree, row, 0);
        Gen1Marker item = {.loc = row->loc, .x = gen1_arg_byte(source, row, 1)};
        item.y = gen1_arg_byte(source, row, 2);
        if (map)
            gen1_append(source, map->hidden_items, &item, row);
    }

    row = gen1_read_optional(source,
                             rgbds_exists(source, older) ? older : "data/events/hidden_events.asm",
                             "names for their hidden items");
    name_items_by_pointer(tree, row);
    for (Gen1Map *map = NULL; row->op; row++) {
        if (rgbds_is(row, "hidden_events_for") || rgbds_is(row, "hidden_objects_for"))
            map = map_in(tree, row, 0);
        else
            name_hidden_item(source, map, row);
    }
}

static bool is_landing(const RgbdsStatement *row)
{
    return rgbds_is(row, "fly_warp") || rgbds_is(row, "special_warp");
}

static Gen1Landing read_landing(Rgbds *source, const RgbdsStatement *row)
{
    Gen1Landing landing = {0};
    if (gen1_has_args(source, row, 3, "MAP, x, y")) {
        landing.loc = row->loc;
        landing.named = gen1_map_name(source, row);
        landing.id = gen1_arg_byte(source, row, 0);
        landing.x = gen1_arg_byte(source, row, 1);
        landing.y = gen1_arg_byte(source, row, 2);
    }
    return landing;
}

static void read_fly_points(Gen1Tree *tree, const RgbdsStatement *row)
{
    Rgbds *source = tree->source;
    for (; row->op; row++) {
        /* One hack lists them in place, with no pointers. */
        bool is_spec = rgbds_is(row, "fly_warp_spec");
        const RgbdsStatement *point = is_spec ? gen1_follow(source, rgbds_arg(row, 1), row) : row;
        if (!is_landing(point) || (!is_spec && !g_str_equal(row->scope, "TravelWarpData")))
            continue;
        Gen1Landing landing = read_landing(source, point);
        landing.id = gen1_arg_byte(source, row, 0);
        gen1_append(source, tree->fly_points, &landing, row);
    }
}

static void read_landings(Gen1Tree *tree)
{
    Rgbds *source = tree->source;
    const RgbdsStatement *row =
        gen1_read_rules(source, "data/maps/special_warps.asm", "start and no holes");
    read_fly_points(tree, row);
    while (row->op && !rgbds_is(row, "special_warp_spec") && !rgbds_is(row, "tileset_warp"))
        row++;
    if (row->op) /* The new game's comes before those of the link rooms. */
        tree->start = read_landing(source, row);

    g_autoptr(GArray) holes =
        gen1_list(source, rgbds_label(source, "DungeonWarpList", NULL), 2, GEN1_NONE);
    row = rgbds_label(source, "DungeonWarpData", NULL);
    for (; row && row->op && !rgbds_is(row, RGBDS_LABEL); row++) {
        if (!is_landing(row)) {
            gen1_check_other(source, row);
            continue;
        }
        /* A hack without the list keeps the map in the row, and picks rows by their number. */
        Gen1Landing fall = read_landing(source, row);
        guint item = 2 * tree->falls->len;
        if (item < holes->len) {
            fall.id = gen1_value_byte(source, holes, item);
            fall.hole = gen1_value_byte(source, holes, item + 1);
        }
        gen1_append(source, tree->falls, &fall, row);
    }
}

void gen1_read_events(Gen1Tree *tree)
{
    read_songs(tree);
    read_wild(tree);
    read_toggles(tree);
    read_hidden_items(tree);
    read_landings(tree);
}
