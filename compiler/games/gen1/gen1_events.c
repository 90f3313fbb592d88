/* The tables that add to many maps at once: songs, wild Pokémon, toggles, hidden items, and the
 * places where the game puts the player down. */
#include "gen1_tables.h"

/* The map whose own constant an argument is, or NULL. */
static Gen1Map *map_in(Gen1Tree *tree, const Gen1Statement *statement, int index)
{
    int id;
    return gen1_asm_byte(tree->source, gen1_arg(statement, index), statement->loc, &id)
               ? gen1_own_map(tree, id)
               : NULL;
}

static void read_songs(Gen1Tree *tree)
{
    const Gen1Statement *row = gen1_read_optional(tree->source, "data/maps/songs.asm", "music");
    for (guint id = 0; row->op; row++) {
        Gen1Map *map = gen1_is(row, "db") ? gen1_own_map(tree, id++) : NULL;
        if (map)
            map->music = gen1_arg(row, 0);
    }
}

static void read_wild_list(Gen1Asm *source, Gen1Map *map, const Gen1Statement *row)
{
    Gen1Wild wild = {0};
    for (; row->op && !gen1_is(row, "end_water_wildmons") && gen1_asm_charge(source, row); row++) {
        if (gen1_is(row, "def_grass_wildmons") || gen1_is(row, "def_water_wildmons")) {
            wild.water = gen1_is(row, "def_water_wildmons");
            wild.rate = gen1_arg_byte(source, row, 0);
        } else if (gen1_is(row, GEN1_LABEL) && wild.water) {
            return;
        } else if (gen1_is(row, "db") && wild.rate &&
                   gen1_has_args(source, row, 2, "level, SPECIES")) {
            wild.level = gen1_arg_byte(source, row, 0);
            wild.species = gen1_arg(row, 1);
            gen1_append(source, map->wild, &wild, row);
        }
    }
}

static void read_wild(Gen1Tree *tree)
{
    Gen1Asm *source = tree->source;
    size_t errors = source->diags->errors;
    g_autoptr(GArray) lists =
        gen1_table(gen1_read_optional(source, "data/wild/grass_water.asm", "wild Pokémon"), "dw");
    if (source->diags->errors > errors)
        return;
    for (guint id = 0; id < lists->len; id++) {
        const Gen1Item *list = gen1_item(lists, id);
        if (gen1_asm_value_or(source, list->text, 0) == -1)
            break;
        if (gen1_own_map(tree, id))
            read_wild_list(source, gen1_own_map(tree, id),
                           gen1_follow(source, list->text, list->statement));
    }
}

/* The original tables name objects that are not there, so that is no fault. */
static void toggle(Gen1Asm *source, Gen1Map *map, const char *which, const char *state)
{
    int number = gen1_asm_value_or(source, which, 0);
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
    Gen1Asm *source = tree->source;
    const Gen1Statement *row = gen1_read_optional(
        source, gen1_asm_exists(source, older) ? older : "data/maps/toggleable_objects.asm",
        "objects that the story shows or hides");
    for (Gen1Map *map = NULL; row->op; row++) {
        if (gen1_is(row, "toggleable_objects_for"))
            map = map_in(tree, row, 0);
        else if (gen1_is(row, "toggle_object_state"))
            toggle(source, map, gen1_arg(row, 0), gen1_arg(row, 1));
        else if (gen1_is(row, "db") && row->count == 3)
            toggle(source, map_in(tree, row, 0), gen1_arg(row, 1), gen1_arg(row, 2));
    }
}

/* A hidden event has x, y, and then the item's name and HiddenItems in either order. */
static void name_hidden_item(Gen1Asm *source, Gen1Map *map, const Gen1Statement *event)
{
    bool item_last = strcmp(gen1_arg(event, 2), "HiddenItems") == 0;
    if (!map || (!item_last && strcmp(gen1_arg(event, 3), "HiddenItems") != 0))
        return;
    int x = gen1_asm_value_or(source, gen1_arg(event, 0), -1);
    int y = gen1_asm_value_or(source, gen1_arg(event, 1), -1);
    for (guint i = 0; i < map->hidden_items->len; i++) {
        Gen1Spot *item = &g_array_index(map->hidden_items, Gen1Spot, i);
        if (item->x == x && item->y == y)
            item->what = gen1_arg(event, item_last ? 3 : 2);
    }
}

/* Older trees list the maps, and then a pointer to each one's events. */
static void name_items_by_pointer(Gen1Tree *tree, const Gen1Statement *file)
{
    Gen1Asm *source = tree->source;
    g_autoptr(GArray) ids = gen1_table(file, "db");
    g_autoptr(GArray) lists = gen1_table(file, "dw");
    g_autoptr(GArray) both = gen1_table(file, "dbw"); /* As Yellow has them. */
    guint count = both->len ? both->len / 2 : MIN(ids->len, lists->len);
    for (guint i = 0; i < count; i++) {
        const Gen1Item *id = both->len ? gen1_item(both, 2 * i) : gen1_item(ids, i);
        const Gen1Item *list = both->len ? id + 1 : gen1_item(lists, i);
        Gen1Map *map = gen1_own_map(tree, gen1_asm_value_or(source, id->text, -1));
        const Gen1Statement *event = gen1_asm_label(source, list->text, list->statement);
        for (; event && event->op && !gen1_is(event, "db") && gen1_asm_charge(source, event);
             event++)
            name_hidden_item(source, map, event);
    }
}

static void read_hidden_items(Gen1Tree *tree)
{
    static const char older[] = "data/events/hidden_objects.asm";
    Gen1Asm *source = tree->source;
    const Gen1Statement *row =
        gen1_read_optional(source, "data/events/hidden_item_coords.asm", "hidden items");
    if (!row->op)
        return;
    for (; row->op; row++) {
        if (!gen1_is(row, "hidden_item") || !gen1_has_args(source, row, 3, "MAP, x, y"))
            continue;
        Gen1Map *map = map_in(tree, row, 0);
        Gen1Spot item = {.loc = row->loc, .x = gen1_arg_byte(source, row, 1)};
        item.y = gen1_arg_byte(source, row, 2);
        if (map)
            gen1_append(source, map->hidden_items, &item, row);
    }

    row = gen1_read_optional(
        source, gen1_asm_exists(source, older) ? older : "data/events/hidden_events.asm",
        "names for their hidden items");
    name_items_by_pointer(tree, row);
    for (Gen1Map *map = NULL; row->op; row++) {
        if (gen1_is(row, "hidden_events_for") || gen1_is(row, "hidden_objects_for"))
            map = map_in(tree, row, 0);
        else
            name_hidden_item(source, map, row);
    }
}

static Gen1Landing read_landing(Gen1Asm *source, const Gen1Statement *row)
{
    Gen1Landing landing = {0};
    if (gen1_has_args(source, row, 3, "MAP, x, y")) {
        landing.loc = row->loc;
        landing.id = gen1_arg_byte(source, row, 0);
        landing.x = gen1_arg_byte(source, row, 1);
        landing.y = gen1_arg_byte(source, row, 2);
    }
    return landing;
}

static void read_landings(Gen1Tree *tree)
{
    Gen1Asm *source = tree->source;
    const Gen1Statement *row =
        gen1_read_optional(source, "data/maps/special_warps.asm", "start and no holes");
    while (row->op && !gen1_is(row, "special_warp_spec"))
        row++;
    if (row->op) /* The new game's comes before those of the link rooms. */
        tree->start = read_landing(source, row);

    g_autoptr(GArray) holes =
        gen1_list(source, gen1_asm_label(source, "DungeonWarpList", NULL), 2, GEN1_NONE);
    row = gen1_asm_label(source, "DungeonWarpData", NULL);
    for (guint i = 0; i < holes->len && row && gen1_is(row, "fly_warp"); i += 2, row++) {
        Gen1Landing fall = read_landing(source, row);
        fall.id = gen1_item_byte(source, holes, i);
        fall.hole = gen1_item_byte(source, holes, i + 1);
        g_array_append_val(tree->falls, fall);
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
