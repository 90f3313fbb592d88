/* The sprites' pictures, and the sets of them that outdoor maps have loaded. */
#include "gen1_tables.h"

enum {
    USUAL_SET_LENGTH = 11,
    USUAL_FIRST_SPLIT_SET = 0xF1,
    SPLIT_ROW = 4, /* Axis, line, and a set for either side. */
    EAST_WEST = 1,
    TURNING_SPRITE_TILES = 12 /* Three frames of four. */
};

typedef struct SetTables {
    GArray *splits, *sprites; /* Gen1Value */
    int length, first_split;
} SetTables;

static void read_pictures(Gen1Tree *tree)
{
    Rgbds *source = tree->source;
    if (!gen1_read_optional(source, "gfx/sprites.asm", "pictures of their NPCs")->op)
        return;
    const RgbdsStatement *row =
        gen1_read_optional(source, "data/sprites/sprites.asm", "pictures of their NPCs");
    for (int id = 1; row->op && id < GEN1_BYTE_VALUES; row++) {
        if (!rgbds_is(row, "overworld_sprite"))
            continue;
        /* A picture may be kept outside gfx/sprites.asm; such a sprite just goes without. */
        const RgbdsStatement *label = rgbds_label(source, rgbds_arg(row, 0), row);
        const RgbdsStatement *incbin = label ? gen1_incbin(source, label, row) : NULL;
        if (incbin)
            tree->sprites[id] = (Gen1Sprite){
                .image = gen1_image_path(source, incbin),
                .loc = incbin->loc,
                .turns = rgbds_value_or(source, row, rgbds_arg(row, 1), 0) >= TURNING_SPRITE_TILES};
        id++;
    }
}

static void report_missing_set(Rgbds *source, const Gen1Value *item)
{
    diag_error(source->diags, item->statement->loc, "bad-table", "there is no sprite set %s",
               item->text);
    diag_help(source->diags, "add it to its table in this file, or choose another");
}

static void read_set(Rgbds *source, const SetTables *tables, const Gen1Value *item,
                     Gen1SpriteSet *set)
{
    int number;
    if (!rgbds_byte(source, item->statement, item->text, &number))
        return;
    if (number == 0 || (guint)(number * tables->length) > tables->sprites->len) {
        report_missing_set(source, item);
        return;
    }
    guint first = (number - 1) * tables->length;
    set->name = item->text;
    set->loc = gen1_value(tables->sprites, first)->statement->loc;
    for (int i = 0; i < tables->length; i++)
        set->has[gen1_value_byte(source, tables->sprites, first + i)] = true;
}

static void read_map_sets(Rgbds *source, const SetTables *tables, const Gen1Value *item,
                          Gen1Map *map)
{
    int split =
        (uint8_t)rgbds_value_or(source, item->statement, item->text, 0) - tables->first_split;
    if (split < 0) {
        read_set(source, tables, item, &map->sprite_sets[0]);
        return;
    }
    guint row = split * SPLIT_ROW;
    if (row + SPLIT_ROW > tables->splits->len) {
        report_missing_set(source, item);
        return;
    }
    map->split_by_x = gen1_value_byte(source, tables->splits, row) == EAST_WEST;
    map->split_line = gen1_value_byte(source, tables->splits, row + 1);
    for (int side = 0; side < 2; side++)
        read_set(source, tables, gen1_value(tables->splits, row + 2 + side),
                 &map->sprite_sets[side]);
}

static void read_sets(Gen1Tree *tree)
{
    Rgbds *source = tree->source;
    gen1_read_optional(source, "data/maps/sprite_sets.asm", "sprite sets");
    g_autoptr(GArray) by_map = gen1_table(rgbds_label(source, "MapSpriteSets", NULL), "db");
    g_autoptr(GArray) splits = gen1_table(rgbds_label(source, "SplitMapSpriteSets", NULL), "db");
    g_autoptr(GArray) sprites =
        gen1_list(source, rgbds_label(source, "SpriteSets", NULL), 1, GEN1_NONE);
    SetTables tables = {
        .splits = splits,
        .sprites = sprites,
        .length = (uint8_t)rgbds_value_or(source, NULL, "SPRITE_SET_LENGTH", USUAL_SET_LENGTH),
        .first_split =
            (uint8_t)rgbds_value_or(source, NULL, "FIRST_SPLIT_SET", USUAL_FIRST_SPLIT_SET),
    };
    for (guint id = 0; tables.length && id < MIN(by_map->len, (guint)tree->first_indoor_map); id++)
        if (gen1_own_map(tree, id))
            read_map_sets(source, &tables, gen1_value(by_map, id), gen1_own_map(tree, id));
}

void gen1_read_sprites(Gen1Tree *tree)
{
    read_pictures(tree);
    read_sets(tree);
}
