/* One move of the player or a walker, and journeys across maps. */
#include "isle_tree.h"
#include "stage.h"

static const MpPlayer plain = {0};

/* Where a press ends and the cells that it needs free, or "refused". */
static const char *step(const MpPack *pack, MpPlayer player, const char *from, char letter)
{
    MpPlace place = stage_place(pack, from);
    MpMap map = mp_map(pack, place.map);
    MpMove move;
    if (!mp_step(&map, &player, place.node, mp_dir_from_letter(letter), &move))
        return "refused";
    const char *text = format("%s%s via", stage_where(pack, (MpPlace){place.map, move.to}),
                              mp_move_leaves(&move) ? " and out" : "");
    for (uint32_t i = 0; i < move.needs_free; i++)
        text = format("%s %u", text, mp_move_cell(&map, &move, i));
    return text;
}

static void a_step_knows_walls_hops_slides_and_exits(void)
{
    const MpPack *pack = stage_room(".)..**./>#,....", "");
    EXPECT_TEXT(step(pack, plain, "2,0", 'r'), "3,0 via 3");
    EXPECT_TEXT(step(pack, plain, "0,0", 'R'), "2,0 via 1 2");
    EXPECT_TEXT(step(pack, plain, "3,0", 'R'), "6,0 via 4 5 6");
    EXPECT_TEXT(step(pack, plain, "0,0", 'D'), "0,1 and out via 7");
    for (const char *letter = "LDU?"; *letter; letter++)
        EXPECT_TEXT(step(pack, plain, "2,0", *letter), "refused");
    MpMap map = mp_map(pack, 0);
    CU_ASSERT_FALSE(mp_step(&map, &plain, MP_NONE, MP_UP, &(MpMove){0}));
}

static void a_players_abilities_and_flags_open_and_shut_cells(void)
{
    const MpPack *pack = stage_room("~../#r#", "npc 2,0");
    EXPECT_TEXT(step(pack, plain, "1,0", 'L'), "refused");
    EXPECT_TEXT(step(pack, (MpPlayer){mp_ability(pack, "surf"), 0}, "1,0", 'L'), "0,0 via 0");
    EXPECT_TEXT(step(pack, plain, "1,0", 'R'), "refused");
    EXPECT_TEXT(step(pack, (MpPlayer){0, MP_IGNORE_NPCS}, "1,0", 'R'), "2,0 via 2");
    EXPECT_TEXT(step(pack, plain, "1,0", 'D'), "1,1 via 4");
    EXPECT_TEXT(step(pack, (MpPlayer){0, MP_AVOID_PUSH}, "1,0", 'D'), "refused");
}

static void moves_are_the_presses_and_then_the_links(void)
{
    const MpPack *pack = stage_room("..#./..#.", "link 0,0 to_x=3 to_y=0 moves=RRA;"
                                                 "cutscene 1,1 facing=down");
    MpMap map = mp_map(pack, 0);
    MpNode from = mp_node_at(&map, 0, 0);
    const char *list = "";
    for (MpMoves moves = {0}; mp_next_move(&map, &plain, from, &moves);)
        list = format("%s%s ", list, mp_move_presses(&map, &moves.move));
    EXPECT_TEXT(list, "D R RRA ");

    MpMove move;
    EXPECT_INT(mp_read_move(&map, &plain, from, "RRAD", &move), 3);
    EXPECT_INT(mp_node_cell(move.to), 3);
    EXPECT_INT(mp_read_move(&map, &plain, from, "RRD", &move), 1);
    EXPECT_INT(mp_read_move(&map, &plain, from, "UR", &move), 0);
    CU_ASSERT_TRUE(move.to == from && move.span == 0 && !move.edge);
    CU_ASSERT_PTR_NOT_NULL(mp_cutscene(&map, 5, MP_DOWN));
    CU_ASSERT_PTR_NULL(mp_cutscene(&map, 5, MP_RIGHT));
    EXPECT_INT(mp_dir_letter(mp_opposite(MP_LEFT)), 'R');
}

static void a_journey_remembers_where_return_warps_lead(void)
{
    isle_write("");
    const MpPack *pack = stage_build("isle");
    MpJourney journey = {.at = stage_place(pack, "Town:3,3")};
    CU_ASSERT_TRUE(mp_walk(pack, &plain, "U", &journey));
    EXPECT_TEXT(stage_where(pack, journey.at), "House:2,3");
    EXPECT_TEXT(stage_where(pack, journey.returns[journey.depth - 1]), "Town:3,2");

    MpMap house = mp_map(pack, journey.at.map);
    MpMove move;
    MpPlace place;
    CU_ASSERT_FATAL(mp_step(&house, &plain, journey.at.node, MP_DOWN, &move) && move.edge);
    CU_ASSERT_TRUE(mp_destination(pack, &plain, move.edge, &journey.returns[0], &place));
    EXPECT_TEXT(stage_where(pack, place), "Town:3,3");
    MpPlace no_warps = stage_place(pack, "Bay:0,0");
    CU_ASSERT_FALSE(mp_destination(pack, &plain, move.edge, &no_warps, &place));
    CU_ASSERT_TRUE(mp_follow(pack, &plain, &move, &journey));
    EXPECT_TEXT(stage_where(pack, journey.at), "Town:3,3");

    for (unsigned i = 0; i < 2 * MP_RETURN_DEPTH; i++)
        mp_walk(pack, &plain, "UD", &journey);
    EXPECT_INT(journey.depth, MP_RETURN_DEPTH);
    EXPECT_TEXT(stage_where(pack, journey.at), "Town:3,3");
}

static void a_walk_stops_where_it_leaves_the_pack(void)
{
    const MpPack *pack = stage_room("..>.", "");
    MpJourney journey = {.at = stage_place(pack, "0,0")};
    CU_ASSERT_FALSE(mp_walk(pack, &plain, "ULRRR", &journey));
    EXPECT_TEXT(stage_where(pack, journey.at), "2,0");
    CU_ASSERT_FALSE(mp_walk(pack, &plain, "R", &(MpJourney){.at = {MP_NONE, 0}}));
}

static const char *walker_moves(const MpMap *map, uint32_t cell, uint32_t player_cell)
{
    const char *list = mp_walker_is_awake(map, &map->walkers[0], cell, player_cell) ? "" : "asleep";
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
        if (mp_walker_moves(map, &map->walkers[0], cell, player_cell) >> dir & 1)
            list = format("%s%c", list, mp_dir_letter(dir));
    return list;
}

static void a_walker_keeps_to_its_floor_and_to_the_screen(void)
{
    const MpPack *pack =
        stage_room("............/.....__.....", "map npc_rules=gen1-en; npc 6,0 movement=wander");
    MpMap map = mp_map(pack, 0);
    EXPECT_TEXT(walker_moves(&map, 6, 4), "LR");
    EXPECT_TEXT(walker_moves(&map, 7, 6), "DR");
    EXPECT_TEXT(walker_moves(&map, 7, 2), "L");
    EXPECT_TEXT(walker_moves(&map, 7, 11), "DR");
    EXPECT_TEXT(walker_moves(&map, 7, 1), "asleep");
    const MpTerritory *territory = &map.territories[map.walkers[0].territory];
    CU_ASSERT_TRUE(mp_territory_mask(&map, territory, 6) & MP_MASK_INSIDE);
    EXPECT_INT(mp_territory_mask(&map, territory, mp_cell_at(&map, 6, 1)), 0);
}

/* '1' or '0' for whether the walker on `cell` is pinned now, and then after the first press. */
static const char *pinned(const MpPack *pack, const char *at, const char *presses, uint32_t cell)
{
    MpPinQuery query = {plain, stage_place(pack, at), presses, 0, cell};
    char scratch[256];
    bool now, after;
    EXPECT_INT(mp_is_pinned(pack, &query, scratch, sizeof scratch, &now), MP_OK);
    EXPECT_INT(mp_would_pin(pack, &query, scratch, sizeof scratch, &after), MP_OK);
    return format("%d%d", now, after);
}

static void a_connection_knows_ledges_ice_and_npcs(void)
{
    stage_map("east", "../)./##/../##/..", "npc 0,3");
    stage_map("west", ".)/../##/#./##/.*", "");
    write_file("stage/land.world", "{\"maps\":[{\"fileName\":\"west.tmx\",\"x\":0,\"y\":0},"
                                   "{\"fileName\":\"east.tmx\",\"x\":4,\"y\":0}]}");
    write_file("moves", "west 0 0 R\nwest 1 1 R\neast 0 0 L\neast 1 1 L\nwest 1 3 R\n");
    EXPECT_TEXT(run("mapc walk stage < moves").out,
                "east 0 0\neast 1 1\neast 0 0\neast 1 1\neast 0 3\n");
    EXPECT_TEXT(run("tail -n 1 moves | mapc walk stage --npcs").out, "west 1 3\n");
    EXPECT_HAS(run("mapc route stage west:1,3 east:1,3").out, "NPC stands in the way at east:0,3");
    EXPECT_STATUS(run("mapc route stage west:0,5 west:1,5"), 1);
    EXPECT_STATUS(run("mapc route stage west:0,5 east:0,5"), 0);
    /* Nobody comes into the nook behind the NPC, so it is no trap. */
    EXPECT_LACKS(run("mapc check stage").out, "west:1,3");
}

static void a_walker_cannot_escape_over_a_connector(void)
{
    const MpPack *pack = stage_room("....._./#.####.", "npc 1,1 movement=wander");
    EXPECT_TEXT(pinned(pack, "0,0", "RRRRRR", 3), "01");
    EXPECT_TEXT(pinned(pack, "1,0", "RRRRR", 3), "11");
    EXPECT_TEXT(pinned(pack, "0,0", "RRRRRR", 8), "00");
    EXPECT_TEXT(pinned(pack, "0,0", "RRRRRR", 1), "01");
    EXPECT_TEXT(pinned(pack, "0,0", "RRR", 3), "00");
    EXPECT_TEXT(pinned(pack, "0,0", "RRRR", 3), "01");
    EXPECT_TEXT(pinned(pack, "1,0", "URRRR", 3), "11");

    char scratch[16];
    bool answer;
    MpPinQuery query = {plain, stage_place(pack, "0,0"), "RRRRRR", 0, 3};
    EXPECT_INT(mp_would_pin(pack, &query, scratch, 4, &answer), MP_OUT_OF_SPACE);
    EXPECT_INT(mp_would_pin(pack, &query, scratch, sizeof scratch, &answer), MP_OUT_OF_SPACE);
    query.walker_cell = 6;
    EXPECT_INT(mp_would_pin(pack, &query, scratch, sizeof scratch, &answer), MP_BAD_ARGUMENT);
    EXPECT_INT(mp_is_pinned(pack, &query, scratch, sizeof scratch, &answer), MP_BAD_ARGUMENT);

    pack = stage_room("......./#.####.", "npc 1,1 movement=wander");
    EXPECT_TEXT(pinned(pack, "1,0", "RRRRR", 3), "00");
}

TEST_MAIN(TEST(a_step_knows_walls_hops_slides_and_exits),
          TEST(a_players_abilities_and_flags_open_and_shut_cells),
          TEST(moves_are_the_presses_and_then_the_links),
          TEST(a_journey_remembers_where_return_warps_lead),
          TEST(a_walk_stops_where_it_leaves_the_pack),
          TEST(a_walker_keeps_to_its_floor_and_to_the_screen),
          TEST(a_connection_knows_ledges_ice_and_npcs),
          TEST(a_walker_cannot_escape_over_a_connector))
