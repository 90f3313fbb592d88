/* What the engine has room for. Where a tree has a constant for a limit, that is the limit. */
#include "gen1_import.h"

enum {
    USUAL_WARPS = 32,
    USUAL_SIGNS = 16,
    USUAL_SPRITE_SLOTS = 16,
    WALKING_SPRITES = 9,
    STILL_SPRITES = 2
};

/* Points at the first of `count` objects of a kind that does not fit. */
static void check_count(WorldMap *map, MpObjectKind kind, guint count, int limit, const char *what,
                        const char *help)
{
    int seen = 0;
    for (guint i = 0; count > (guint)limit && i < map->objects->len; i++) {
        const WorldObject *object = world_object(map, i);
        if (object->kind == kind && seen++ == limit)
            world_map_add_lint(map, "engine-limit", object->loc, object->x, object->y,
                               "the map has %u %s, and the engine has room for %d", count, what,
                               limit)
                ->help = help;
    }
}

static void check_counts(const Gen1Tree *tree, const Gen1Map *from, WorldMap *map)
{
    Rgbds *source = tree->source;
    check_count(map, MP_OBJECT_WARP, from->warps->len,
                rgbds_value_or(source, NULL, "MAX_WARP_EVENTS", USUAL_WARPS), "warps",
                "remove some: the rest overwrite the memory that follows");
    check_count(map, MP_OBJECT_SIGN, from->signs->len,
                rgbds_value_or(source, NULL, "MAX_BG_EVENTS", USUAL_SIGNS), "signs",
                "remove some, or make them hidden events");

    bool pikachu = tree->game == GEN1_YELLOW;
    int slots =
        (uint8_t)rgbds_value_or(source, NULL, "NUM_SPRITESTATEDATA_STRUCTS", USUAL_SPRITE_SLOTS);
    check_count(map, MP_OBJECT_NPC, from->objects->len, slots - (pikachu ? 2 : 1), "objects",
                pikachu ? "remove some: the player and Pikachu each take a sprite slot too"
                        : "remove some: the player takes a sprite slot too");
}

static void check_size(const Gen1Tree *tree, const Gen1Map *from, WorldMap *map)
{
    int blocks = (from->width + 2 * GEN1_MAP_BORDER) * (from->height + 2 * GEN1_MAP_BORDER);
    int room = tree->engine.map_buffer;
    if (blocks > room)
        world_map_add_lint(map, "engine-limit", from->loc, -1, -1,
                           "with its border the map takes (%d + 6) x (%d + 6) = %d blocks, and "
                           "wOverworldMap holds %d",
                           from->width, from->height, blocks, room)
            ->help = "shrink it, or split it into two connected maps";
}

static void check_id(const Gen1Tree *tree, const Gen1Map *from, WorldMap *map)
{
    if (from->id == tree->last_map)
        world_map_add_lint(map, "engine-limit", from->loc, -1, -1,
                           "this map's id is $%02x, which the engine takes for LAST_MAP", from->id)
            ->help = "give it a lower id, such as an unused one";
}

static void note_short_file(const Gen1Map *from, WorldMap *map)
{
    if (!from->missing_blocks)
        return;
    WorldLint *lint = world_map_add_lint(
        map, "blk-size", from->blocks_loc, -1, -1,
        "its .blk file lacks the last %zu blocks, which are out of reach", from->missing_blocks);
    lint->help = "the game fills them from the data that follows; save the map again to mend that";
    lint->harmless = true;
}

static void check_sprite_set(const Gen1Map *from, const Gen1Object *object, WorldMap *map)
{
    bool second =
        from->sprite_sets[1].name && (from->split_by_x ? object->x : object->y) >= from->split_line;
    const Gen1SpriteSet *set = &from->sprite_sets[second ? 1 : 0];
    if (!set->name || set->has[object->sprite] || !world_cell(map, object->x, object->y))
        return;
    g_autofree char *help = g_strdup_printf(
        "use a sprite of that set, or put this one in it (%s:%d)", set->loc.file, set->loc.line);
    world_map_add_lint(
        map, "engine-limit", object->loc, object->x, object->y,
        "%s is not in the sprite set %s, so this NPC is drawn with the wrong picture",
        object->sprite_name, set->name)
        ->help = g_intern_string(help);
}

static void check_indoor_sprites(const Gen1Tree *tree, const Gen1Map *from, WorldMap *map)
{
    int first_still = rgbds_value_or(tree->source, NULL, "FIRST_STILL_SPRITE", -1);
    bool loaded[GEN1_BYTE_VALUES] = {0};
    int still_count = 0, walking_count = 0;
    for (guint i = 0; first_still >= 0 && i < from->objects->len; i++) {
        const Gen1Object *object = &g_array_index(from->objects, Gen1Object, i);
        bool still = object->sprite >= first_still;
        int limit = still ? STILL_SPRITES : WALKING_SPRITES;
        if (!loaded[object->sprite] && (still ? still_count++ : walking_count++) == limit)
            world_map_add_lint(
                map, "engine-limit", object->loc, object->x, object->y,
                "%s is one too many: an indoor map has room for %d different %s sprites",
                object->sprite_name, limit, still ? "still" : "walking")
                ->help = "give this object a sprite that the map already uses";
        loaded[object->sprite] = true;
    }
}

void gen1_import_limits(const Gen1Tree *tree, const Gen1Map *from, WorldMap *map)
{
    check_counts(tree, from, map);
    check_size(tree, from, map);
    check_id(tree, from, map);
    note_short_file(from, map);
    if (map->flags & MP_MAP_INDOOR)
        check_indoor_sprites(tree, from, map);
    for (guint i = 0; i < from->objects->len; i++)
        check_sprite_set(from, &g_array_index(from->objects, Gen1Object, i), map);
}
