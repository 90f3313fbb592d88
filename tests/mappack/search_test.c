/* Routes, the nearest unvisited cell, and what can be reached. */
#include <string.h>

#include "isle_tree.h"
#include "stage.h"

static char scratch[1 << 20];

static MpQuery trip(const MpPack *pack, const char *from, const char *to)
{
    return (MpQuery){.from = stage_place(pack, from), .to = stage_place(pack, to)};
}

static const char *answer(const MpPack *pack, MpQuery query)
{
    MpRoute route;
    MpStatus status = mp_route(pack, &query, scratch, sizeof scratch, &route);
    if (status == MP_NO_ROUTE)
        return format("none; %s", route.presses);
    return status == MP_OK ? format("%s%s", route.presses, route.leaves ? " and out" : "")
                           : mp_status_text(status);
}

static const char *route(const MpPack *pack, const char *from, const char *to)
{
    return answer(pack, trip(pack, from, to));
}

static void abilities_blocked_cells_and_push_squares_change_the_way(void)
{
    const MpPack *pack = stage_room(".~./.r./...", "");
    MpQuery query = trip(pack, "0,0", "2,0");
    EXPECT_TEXT(answer(pack, query), "DRRU");
    query.player.abilities = mp_ability(pack, "surf");
    EXPECT_TEXT(answer(pack, query), "RR");
    query.blocked = (MpPlace[]){stage_place(pack, "1,0"), stage_place(pack, "1,2")};
    query.blocked_count = 1;
    EXPECT_TEXT(answer(pack, query), "DRRU");
    query.player.flags = MP_AVOID_PUSH;
    EXPECT_TEXT(answer(pack, query), "DDRRUU");
    query.blocked_count = 2;
    EXPECT_TEXT(answer(pack, query), "none; ");
    EXPECT_TEXT(route(pack, "0,2", "1,0"), "none; UU");
}

static void a_bridge_keeps_the_level_that_it_was_entered_on(void)
{
    const MpPack *pack = stage_room("#,#/.=./_,#", "");
    EXPECT_TEXT(route(pack, "0,1", "2,1"), "RR");
    EXPECT_TEXT(route(pack, "0,1", "1,0"), "DRUU");
    MpQuery query = trip(pack, "1,0", "1,1");
    EXPECT_TEXT(answer(pack, query), "D");
    query.flags = MP_QUERY_EXACT;
    EXPECT_TEXT(answer(pack, query), "DDLUR");
}

static void only_a_route_to_another_map_uses_transitions_and_cutscenes(void)
{
    stage_map("field", "...../.....",
              "warp 1,0 to_map=hut to_x=0 to_y=0; cutscene 1,1;"
              "cutscene 3,1 repeatable=true");
    stage_map("hut", "...", "cutscene 2,0 repeatable=true to_map=field to_x=4 to_y=1");
    const MpPack *pack = stage_build("stage");
    EXPECT_TEXT(route(pack, "field:0,0", "field:4,1"), "DRRURRD");
    EXPECT_TEXT(route(pack, "field:0,0", "field:1,0"), "R and out");
    EXPECT_TEXT(route(pack, "field:0,0", "hut"), "R");
    EXPECT_TEXT(route(pack, "hut:0,0", "field:2,1"), "RRLL");
    MpQuery query = trip(pack, "field:0,0", "field:4,1");
    query.flags = MP_QUERY_LEAVE_MAP;
    EXPECT_TEXT(answer(pack, query), "RRR");
}

static void a_trigger_is_entered_from_its_side(void)
{
    const MpPack *pack = stage_room(".../...", "cutscene 1,0 facing=left repeatable=true");
    EXPECT_TEXT(route(pack, "0,0", "1,0"), "RRL");
    EXPECT_TEXT(route(pack, "2,0", "0,0"), "DLLU");
    EXPECT_TEXT(route(stage_room("..", "cutscene 1,0 facing=left"), "0,0", "1,0"), "R");
}

static void a_link_costs_its_presses_and_is_never_spelt_by_accident(void)
{
    const MpPack *pack = stage_room("..#./....", "link 0,0 to_x=3 to_y=0 moves=RA");
    EXPECT_TEXT(route(pack, "0,0", "3,0"), "RA");
    pack = stage_room("..#./....", "link 0,0 to_x=3 to_y=0 moves=RAAAAA");
    EXPECT_TEXT(route(pack, "0,0", "3,0"), "DRRRU");
    pack = stage_room("...#./...##", "link 0,0 to_x=4 to_y=0 moves=RR");
    EXPECT_INT(strlen(route(pack, "0,0", "2,0")), 4);
    EXPECT_TEXT(route(pack, "0,0", "1,0"), "R");
}

static void a_search_fits_its_scratch_or_says_so(void)
{
    stage_map("a", "..../.#..", "warp 3,1 to_map=b to_x=0 to_y=0");
    stage_map("b", "....", "");
    const MpPack *pack = stage_build("stage");
    MpQuery query = trip(pack, "a:0,0", "b:3,0");
    MpRoute found;
    size_t size = 0;
    for (MpStatus status = MP_OUT_OF_SPACE; status == MP_OUT_OF_SPACE; size++) {
        g_autofree char *exact = g_malloc(size + 1);
        status = mp_route(pack, &query, exact + 1, size, &found);
        EXPECT_TEXT(found.presses, status == MP_OUT_OF_SPACE ? "" : "RRDRRRR");
    }
    CU_ASSERT_TRUE(size < mp_scratch_size(pack, MP_NONE));
    CU_ASSERT_TRUE(mp_scratch_size(pack, 1) < mp_scratch_size(pack, MP_NONE));
    uint8_t reached[12];
    EXPECT_INT(mp_reachable(pack, &query, reached, NULL, 0), MP_OUT_OF_SPACE);

    query.to.map = 2;
    EXPECT_TEXT(answer(pack, query), "no such map, node or walker");
    query.from.node = MP_NONE;
    EXPECT_INT(mp_reachable(pack, &query, reached, NULL, 0), MP_BAD_ARGUMENT);
    EXPECT_INT(mp_nearest_unvisited(pack, &query, reached, NULL, 0, &found), MP_BAD_ARGUMENT);
}

static void the_nearest_unvisited_cell_is_never_under_an_npc(void)
{
    stage_map("a", "......", "npc 0,0; npc 2,0 removable=true; warp 5,0 to_map=b to_x=0 to_y=0");
    stage_map("b", "..", "");
    const MpPack *pack = stage_build("stage");
    MpQuery query = {.from = stage_place(pack, "a:1,0"), .player.flags = MP_IGNORE_NPCS};
    uint8_t visited[8] = {0, 1};
    MpRoute found;
    EXPECT_INT(mp_nearest_unvisited(pack, &query, visited, scratch, sizeof scratch, &found), MP_OK);
    EXPECT_TEXT(found.presses, "RR");
    visited[3] = visited[4] = 1;
    EXPECT_INT(mp_nearest_unvisited(pack, &query, visited, scratch, sizeof scratch, &found),
               MP_NO_ROUTE);
    query.flags = MP_QUERY_LEAVE_MAP;
    visited[5] = visited[6] = 1;
    mp_nearest_unvisited(pack, &query, visited, scratch, sizeof scratch, &found);
    EXPECT_TEXT(stage_where(pack, found.places[found.move_count]), "b:1,0");

    uint8_t reached[8] = {0};
    query.player.flags = 0;
    EXPECT_INT(mp_reachable(pack, &query, reached, scratch, sizeof scratch), MP_OK);
    EXPECT_INT(memcmp(reached, "\0\1\1\1\1\1\1\1", 8), 0);
}

/* The fewest presses to each cell, found from mp_walk alone; 0 where there is no way. */
static const uint32_t *flood(const MpPack *pack, const MpQuery *query)
{
    uint32_t *by_cell = keep(g_new0(uint32_t, mp_cell_total(pack)), g_free);
    g_autofree uint32_t *by_node = g_new0(uint32_t, 4 * mp_cell_total(pack));
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(MpJourney));
    g_array_append_vals(queue, &(MpJourney){.at = query->from}, 1);
    for (guint head = 0, presses = 1; head < queue->len; presses++) {
        for (guint end = queue->len; head < end; head++) {
            for (const char *letter = "UDLR"; *letter; letter++) {
                MpJourney next = g_array_index(queue, MpJourney, head);
                if (!mp_walk(pack, &query->player, (char[]){*letter, '\0'}, &next))
                    continue;
                size_t cell = mp_cell_index(pack, next.at);
                if (by_node[4 * cell + mp_node_level(next.at.node)]++ == 0)
                    g_array_append_val(queue, next);
                by_cell[cell] = by_cell[cell] ? by_cell[cell] : presses;
            }
        }
    }
    return by_cell;
}

/* Returns how many routes there were. */
static int expect_shortest_to_everywhere(const MpPack *pack, MpQuery query)
{
    const uint32_t *fewest = flood(pack, &query);
    int count = 0;
    query.flags = MP_QUERY_LEAVE_MAP;
    for (query.to.map = 0; query.to.map < pack->map_count; query.to.map++) {
        for (uint32_t cell = 0; cell < mp_map(pack, query.to.map).cell_count; cell++) {
            query.to.node = mp_node(cell, 1);
            size_t index = mp_cell_index(pack, query.to);
            MpRoute found;
            bool routed = mp_route(pack, &query, scratch, sizeof scratch, &found) == MP_OK;
            if (index == mp_cell_index(pack, query.from) || (routed && found.leaves) ||
                !EXPECT_INT(routed ? strlen(found.presses) : 0, fewest[index]) || !routed)
                continue;
            MpJourney journey = {.at = query.from};
            mp_walk(pack, &query.player, found.presses, &journey);
            EXPECT_INT(mp_cell_index(pack, journey.at), index);
            count++;
        }
    }
    return count;
}

static void routes_on_random_maps_are_as_short_as_a_plain_flood_finds(void)
{
    static const char glyphs[] = ".........................,,,,___==##~Y***rd)v^";
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    enum {
        MAPS = 12
    };
    for (int i = 0; i < MAPS; i++) {
        char drawing[8 * 9];
        for (size_t at = 0; at < sizeof drawing; at++)
            drawing[at] =
                at % 9 == 8 ? '/' : glyphs[g_rand_int_range(random, 0, sizeof glyphs - 1)];
        drawing[0] = drawing[4 * 9 + 4] = drawing[3 * 9 + 3] = '_';
        drawing[sizeof drawing - 1] = '\0';
        stage_map(format("m%d", i), drawing,
                  format("warp 4,4 to_map=m%d to_x=3 to_y=3; npc 5,2", (i + 1) % MAPS));
    }
    const MpPack *pack = stage_build("stage");
    int count = 0;
    for (int i = 0; i < MAPS; i++)
        count += expect_shortest_to_everywhere(
            pack,
            (MpQuery){.player.abilities = i % 4, .from = stage_place(pack, format("m%d:3,3", i))});
    CU_ASSERT_TRUE(count > 1000);
}

static void so_are_routes_through_a_pokemon_tree(void)
{
    isle_write("");
    const MpPack *pack = stage_build("isle");
    for (MpAbilities abilities = 0; abilities < 4; abilities++) {
        MpQuery query = {.player.abilities = abilities, .from = stage_place(pack, "Lane:2,2")};
        CU_ASSERT_TRUE(expect_shortest_to_everywhere(pack, query) > 50);
    }
}

TEST_MAIN(TEST(abilities_blocked_cells_and_push_squares_change_the_way),
          TEST(a_bridge_keeps_the_level_that_it_was_entered_on),
          TEST(only_a_route_to_another_map_uses_transitions_and_cutscenes),
          TEST(a_trigger_is_entered_from_its_side),
          TEST(a_link_costs_its_presses_and_is_never_spelt_by_accident),
          TEST(a_search_fits_its_scratch_or_says_so),
          TEST(the_nearest_unvisited_cell_is_never_under_an_npc),
          TEST(routes_on_random_maps_are_as_short_as_a_plain_flood_finds),
          TEST(so_are_routes_through_a_pokemon_tree))
