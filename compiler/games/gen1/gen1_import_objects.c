/* NPCs, signs, hidden items and the start of a new game. */
#include "gen1_import.h"

enum {
    SPRITE_PIXELS = 16,
    SPRITE_KEY = 0xFFFFFF /* A sprite's lightest colour is see-through. */
};

static MpDir facing_of(const Gen1Object *object)
{
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
        if (object->dirs == 1U << dir)
            return dir;
    return MP_DOWN;
}

static WorldTile *make_sprite(const Gen1Sprite *sprite, MpDir facing)
{
    static const int frames[] = {[MP_DOWN] = 0, [MP_UP] = 1, [MP_LEFT] = 2, [MP_RIGHT] = 2};
    WorldTile *tile = g_new(WorldTile, 1);
    *tile = (WorldTile){
        .image = {.path = sprite->image, .loc = sprite->loc, .keyed = true, .key = SPRITE_KEY},
        .y = sprite->turns ? frames[facing] * SPRITE_PIXELS : 0,
        .width = SPRITE_PIXELS,
        .height = SPRITE_PIXELS,
        .draw_width = SPRITE_PIXELS,
        .draw_height = SPRITE_PIXELS,
        .mirrored = sprite->turns && facing == MP_RIGHT,
    };
    return tile;
}

/* Adds an attribute, unless it has no value. */
static void describe(WorldObject *object, const char *key, const char *value)
{
    if (value)
        world_add_attribute(&object->attributes, key, value, false);
}

static void describe_npc(WorldObject *npc, const Gen1Object *from, guint number)
{
    /* Indexed by Gen1Toggle. */
    static const char *const toggles[] = {NULL, "on", "off"};
    char digits[sizeof "4294967295"];
    g_snprintf(digits, sizeof digits, "%u", number);
    describe(npc, "number", digits);
    describe(npc, "sprite", from->sprite_name);
    describe(npc, "text", from->text);
    describe(npc, "item", from->item);
    bool trainer = from->opponent && g_str_has_prefix(from->opponent, "OPP_");
    describe(npc, trainer ? "trainer" : "species", from->opponent);
    describe(npc, trainer ? "party" : "level", from->number);
    describe(npc, "toggle", toggles[from->toggle]);
    describe(npc, "boulder", from->boulder ? "true" : NULL);
}

static void add_npc(const Gen1Tree *tree, const Gen1Object *from, guint number, WorldMap *map)
{
    WorldObject *npc = world_map_add_object(map, MP_OBJECT_NPC, from->x, from->y, from->loc);
    npc->name = g_intern_string(from->name ? from->name : from->sprite_name);
    npc->facing = facing_of(from);
    npc->dirs = from->walks ? from->dirs : 0;
    const Gen1Axis *across = &tree->engine.across, *down = &tree->engine.down;
    if (from->walks && across->length && down->length)
        npc->leash = (WorldBox){from->x + across->first, from->y + down->first, across->length,
                                down->length};
    /* A walker that the story hides can still lock the player in while it is there. */
    if (!from->walks && (from->toggle != GEN1_ALWAYS || from->item || from->boulder))
        npc->flags |= MP_OBJECT_REMOVABLE;
    if (from->toggle == GEN1_HIDDEN)
        npc->flags |= MP_OBJECT_HIDDEN;
    describe_npc(npc, from, number);

    const Gen1Sprite *sprite = &tree->sprites[from->sprite];
    if (sprite->image) {
        npc->sprite = make_sprite(sprite, npc->facing);
        world_add_input(map->inputs, sprite->image);
    }
}

static void add_markers(const GArray *markers, MpObjectKind kind, const char *key, WorldMap *map)
{
    for (guint i = 0; i < markers->len; i++) {
        const Gen1Marker *marker = &g_array_index(markers, Gen1Marker, i);
        WorldObject *object = world_map_add_object(map, kind, marker->x, marker->y, marker->loc);
        object->name = g_intern_string(marker->what);
        describe(object, key, marker->what);
        WorldCell *cell = world_cell(map, marker->x, marker->y);
        if (cell && kind == MP_OBJECT_TREASURE)
            cell->flags |= MP_CELL_TREASURE;
    }
}

void gen1_import_objects(const Gen1Tree *tree, const Gen1Map *from, WorldMap *map)
{

    world_add_input(map->inputs, from->objects_path);
    for (guint i = 0; i < from->objects->len; i++)
        add_npc(tree, &g_array_index(from->objects, Gen1Object, i), i + 1, map);
    add_markers(from->signs, MP_OBJECT_SIGN, "text", map);
    add_markers(from->hidden_items, MP_OBJECT_TREASURE, "item", map);

    for (guint i = 0; i < tree->fly_points->len; i++) {
        const Gen1Landing *point = &g_array_index(tree->fly_points, Gen1Landing, i);
        if (tree->ids[point->id].map == from)
            world_map_add_object(map, MP_OBJECT_ARRIVAL, point->x, point->y, point->loc)->name =
                g_intern_static_string("fly point");
    }
    const Gen1Landing *start = &tree->start;
    if (start->loc.file && tree->ids[start->id].map == from)
        world_map_add_object(map, MP_OBJECT_START, start->x, start->y, start->loc);
}
