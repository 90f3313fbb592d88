/* Leashes, patrols and diagonal steps, from a world to its pack. */
#include <string.h>

#include "bot.h"
#include "findings.h"
#include "glyph.h"
#include "layers.h"
#include "pack_writer.h"
#include "stage.h"

/* Rows of a diagram's glyphs, with '/' between them. */
static WorldMap *add_map(World *world, const char *name, const char *drawing)
{
    char **rows = fields_of(drawing, "/");
    WorldMap *map = world_map_new(name, (Loc){0}, strlen(rows[0]), g_strv_length(rows), NULL);
    map->rules = &layers_rules;
    map->npc_rules = &plain_npc_rules;
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++)
            *world_cell(map, x, y) = glyph_for_letter(rows[y][x])->cell;
    g_ptr_array_add(world->maps, map);
    return map;
}

static WorldObject *add_walker(WorldMap *map, int x, int y)
{
    WorldObject *npc = world_map_add_object(map, MP_OBJECT_NPC, x, y, (Loc){0});
    npc->dirs = MP_MASK_MOVES;
    return npc;
}

/* Also leaves it in world.mappack. */
static const MpPack *compile(const World *world)
{
    Linker *linker = linker_new(world, &(LinkOptions){0}, NULL);
    MpPack compiled;
    g_autoptr(GPtrArray) memory = pack_compile(linker, 1, &compiled, NULL);
    GBytes *bytes = keep(pack_write(compiled.sections, NULL), (GDestroyNotify)g_bytes_unref);
    linker_free(linker);
    write_bytes("world.mappack", g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    MpPack *pack = keep(g_new(MpPack, 1), g_free);
    CU_ASSERT_EQUAL_FATAL(mp_open(pack, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)),
                          MP_OK);
    return pack;
}

static const char *territory(const MpPack *pack, uint32_t walker)
{
    MpMap map = mp_map(pack, 0);
    GString *text = g_string_new(NULL);
    for (uint32_t cell = 0; cell < map.cell_count; cell++) {
        bool inside =
            mp_territory_mask(&map, &map.territories[map.walkers[walker].territory], cell);
        g_string_append_printf(text, "%s%c", cell && cell % map.width == 0 ? "/" : "",
                               inside ? 'o' : '.');
    }
    return keep_text(text);
}

static void a_leash_bounds_a_territory_and_needs_no_new_format(void)
{
    g_autoptr(World) world = world_new();
    WorldMap *map = add_map(world, "room", "....../..#.../......");
    add_walker(map, 0, 0);
    add_walker(map, 1, 1)->leash = world_box_around(1, 1, 2, 0);
    add_walker(map, 4, 1)->leash = (WorldBox){3, 1, 9, 9};
    const MpPack *pack = compile(world);
    EXPECT_TEXT(territory(pack, 0), "oooooo/oo.ooo/oooooo");
    EXPECT_TEXT(territory(pack, 1), "....../oo..../......");
    EXPECT_TEXT(territory(pack, 2), "....../...ooo/...ooo");
    EXPECT_INT(mp_features(pack), 0);
}

/* The first of `points` is its home. */
static const MpPack *patrol(const char *drawing, const char *points, bool loops)
{
    g_autoptr(World) world = world_new();
    WorldObject *npc =
        add_walker(add_map(world, "room", drawing), points[0] - '0', points[1] - '0');
    npc->patrol = g_array_new(FALSE, FALSE, sizeof(WorldPoint));
    npc->patrol_loops = loops;
    for (points += 2; *points; points += 3)
        g_array_append_vals(npc->patrol, &(WorldPoint){points[1] - '0', points[2] - '0'}, 1);
    return compile(world);
}

static const char *steps_of(const MpPack *pack)
{
    MpMap map = mp_map(pack, 0);
    return mp_patrol(&map, map.walkers);
}

static void a_patrol_begins_wherever_its_walker_stands(void)
{
    const char *room = "...../...../.....";
    EXPECT_TEXT(steps_of(patrol(room, "11 11 31", false)), "RRLL");
    EXPECT_TEXT(steps_of(patrol(room, "21 11 31", false)), "RLLR");
    EXPECT_TEXT(steps_of(patrol(room, "10 11 31", false)), "D RRLL");
    EXPECT_TEXT(steps_of(patrol(room, "11 31", false)), "RRLL");
    EXPECT_TEXT(steps_of(patrol(room, "00 00 20 21 01", true)), "RRDLLU");
    EXPECT_TEXT(steps_of(patrol(room, "11 21 11 10 11", true)), "RLUD");
    CU_ASSERT_PTR_NULL(steps_of(patrol(room, "11 11", true)));
    EXPECT_TEXT(steps_of(patrol(".#./.#./...", "00 00 21", false)), "DDRRUDLLUU");
}

static const char *cells_walked(const MpPack *pack, const char *player, int steps)
{
    g_auto(Engine) engine = {0};
    engine_init(&engine, pack, &(MpPlayer){0}, &(MpJourney){.at = stage_place(pack, player)}, 1, 1);
    GString *cells = g_string_new(NULL);
    for (int i = 0; i < steps; i++) {
        engine_wait(&engine, i ? 34 : 2);
        g_string_append_printf(cells, "%u", engine.walkers[0].cell);
    }
    return keep_text(cells);
}

static void a_patrol_waits_where_it_is_blocked(void)
{
    const MpPack *pack = patrol(".....", "00 10 30", false);
    EXPECT_INT(mp_features(pack), MP_FEATURE_PATROLS);
    EXPECT_TEXT(cells_walked(pack, "4,0", 8), "12321232");
    EXPECT_TEXT(cells_walked(pack, "3,0", 8), "12222222");
    EXPECT_TEXT(territory(patrol(".._..", "00 00 40", false), 0), "oo...");
}

/* A patrol that wants the last cell of a dead end never turns back for a player who is in it. */
static void a_patrol_that_never_turns_back_can_lock_the_player_in(void)
{
    patrol(">....../###_###", "10 10 50", false);
    EXPECT_LACKS(run("mapc check world.mappack").out, "[soft-lock]");
    patrol(">....../###_###", "10 10 60", false);
    EXPECT_TEXT(list_findings(check_json("world.mappack"), "soft-lock"), "soft-lock room:4,0");
    EXPECT_STATUS(run("mapc sim world.mappack --witness"), 0);

    patrol(">.../##_.", "10 10 20 21", false);
    EXPECT_HAS(run("mapc check world.mappack").out, "can never go down from here");
}

/* The patrol fills the corridor from end to end, so the bot must let it by from the alcove. */
static void the_bot_gets_past_a_patrol(void)
{
    const MpPack *pack = patrol("_......._/####_####", "10 10 70", false);
    BotTask task = {.pack = pack, .seed = 1, .warm_up = 20};
    task.query = (MpQuery){.from = stage_place(pack, "8,0"), .to = stage_place(pack, "0,0")};
    for (uint32_t run = 0; run < 40; run++)
        CU_ASSERT_FALSE(bot_run(&task, run, (EngineWatcher){0}).panicked);
    task.pack = patrol("_......._/#########", "10 10 70", false);
    EXPECT_INT(bot_run(&task, 1, (EngineWatcher){0}).reason, MP_BOT_WALKER_IN_THE_WAY);
}

static void a_walker_stops_a_slide(void)
{
    g_autoptr(World) world = world_new();
    WorldMap *map = add_map(world, "room", ".**./.)../.*).");
    for (int y = 0; y < 3; y++)
        add_walker(map, y == 1 ? 2 : 3, y);
    const MpPack *pack = compile(world);
    const char *ends[] = {"2,0", "0,1", "1,2"};
    for (int y = 0; y < 3; y++) {
        g_auto(Engine) engine = {0};
        MpJourney start = {.at = mp_find_place(pack, "room", 0, y)};
        engine_init(&engine, pack, &(MpPlayer){0}, &start, 1, 1);
        engine.scripted = true;
        engine_press(&engine, "R");
        EXPECT_TEXT(stage_where(pack, engine.journey.at), ends[y]);
    }
}

static const char *route(const MpPack *pack, const char *from, const char *to)
{
    static char scratch[1 << 16];
    MpQuery query = {.from = stage_place(pack, from), .to = stage_place(pack, to)};
    MpRoute found;
    if (mp_route(pack, &query, scratch, sizeof scratch, &found) != MP_OK)
        return "none";
    MpJourney journey = {.at = query.from};
    mp_walk(pack, &query.player, found.presses, &journey);
    EXPECT_INT(journey.at.node, found.places[found.move_count].node);
    return format("%s", found.presses);
}

/* With no `to_map`, it returns to where the player came from. */
static void add_warp(WorldMap *map, int x, const char *to_map, int to_x)
{
    WorldObject *warp = world_map_add_object(map, MP_OBJECT_WARP, x, 0, (Loc){0});
    warp->to_map = g_intern_string(to_map);
    warp->to_x = to_x;
    warp->remembers = to_map != NULL;
    warp->flags = to_map ? 0 : MP_OBJECT_RETURNS;
}

/* The way past a warp in a corridor is to take it and return. The hall's exit lies past one, and
 * leads back to whichever of the street's doors was used: the goal lies past the further. */
static void a_route_tells_apart_ways_that_differ_in_an_earlier_return_place(void)
{
    g_autoptr(World) world = world_new();
    WorldMap *street = add_map(world, "street", ">....>."), *hall = add_map(world, "hall", ".>.>");
    add_warp(street, 0, "hall", 0);
    add_warp(street, 5, "hall", 0);
    add_warp(hall, 1, "closet", 0);
    add_warp(hall, 3, NULL, 0);
    add_warp(add_map(world, "closet", ".>"), 1, NULL, 0);
    const MpPack *pack = compile(world);
    static char scratch[1 << 16];
    MpQuery query = {.from = stage_place(pack, "street:1,0"),
                     .to = stage_place(pack, "street:6,0"),
                     .flags = MP_QUERY_LEAVE_MAP};
    MpRoute found;
    EXPECT_INT(mp_route(pack, &query, scratch, sizeof scratch, &found), MP_OK);
    EXPECT_TEXT(found.presses, "RRRRRRRRR");
}

static const char *diagonal_route(const char *drawing, const char *from, const char *to)
{
    g_autoptr(World) world = world_new();
    add_map(world, "room", drawing)->diagonals = true;
    return route(compile(world), from, to);
}

static void a_diagonal_step_obeys_the_layers_and_cuts_corners(void)
{
    EXPECT_TEXT(diagonal_route(".#/#.", "0,0", "1,1"), "C");
    EXPECT_TEXT(diagonal_route("#./.#", "0,1", "1,0"), "E");
    EXPECT_TEXT(diagonal_route(".#/#,", "0,0", "1,1"), "none");
    EXPECT_TEXT(diagonal_route(".#/#>", "0,0", "1,1"), "C");
    EXPECT_TEXT(diagonal_route("r#/#.", "0,0", "1,1"), "none");
    EXPECT_TEXT(diagonal_route(".##/#*#/##.", "2,2", "0,0"), "Q");
    EXPECT_TEXT(diagonal_route(".#,/#=#/,#.", "2,0", "0,2"), "ZZ");
    EXPECT_TEXT(diagonal_route(".#,/#=#/,#.", "2,0", "2,2"), "none");
    EXPECT_TEXT(diagonal_route("_#,/#=#/,#.", "0,0", "0,2"), "CZ");
}

static void a_diagonal_step_crosses_to_the_next_map_but_not_a_fence(void)
{
    g_autoptr(World) world = world_new();
    WorldMap *west = add_map(world, "west", "../.#"), *east = add_map(world, "east", "#/.");
    west->diagonals = east->diagonals = true;
    g_array_append_vals(west->connections, &(WorldConnection){MP_RIGHT, east->name, 0, {0}}, 1);
    EXPECT_TEXT(route(compile(world), "west:0,1", "east:0,1"), "EC");
    world_cell(west, 0, 1)->walls = world_wall_out(MP_RIGHT);
    EXPECT_TEXT(route(compile(world), "west:0,1", "west:1,0"), "E");
    world_cell(west, 0, 0)->walls = world_wall_out(MP_RIGHT);
    EXPECT_TEXT(route(compile(world), "west:0,1", "west:1,0"), "none");
}

TEST_MAIN(TEST(a_route_tells_apart_ways_that_differ_in_an_earlier_return_place),
          TEST(a_patrol_that_never_turns_back_can_lock_the_player_in),
          TEST(the_bot_gets_past_a_patrol), TEST(a_walker_stops_a_slide),
          TEST(a_leash_bounds_a_territory_and_needs_no_new_format),
          TEST(a_patrol_begins_wherever_its_walker_stands),
          TEST(a_patrol_waits_where_it_is_blocked),
          TEST(a_diagonal_step_obeys_the_layers_and_cuts_corners),
          TEST(a_diagonal_step_crosses_to_the_next_map_but_not_a_fence))
