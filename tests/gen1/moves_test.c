/* The cartridge's movement, through `mapc walk` on the tiny tree. Its maps:
 *
 *     Lane  ########        House  ######      Cave  ########
 *           #......#               ....cS            #S.,,~~#
 *           #......#               ......            #..#,~~#
 *           #####.v#               ..mm..            #....~~#
 *     Town    ###..#######                           #.@...S#
 *             #..........#  Bay                      ########
 *             #.#D#..Y.s~~  ~~~#
 *             #......#..~~  ~~.#       m is a warp on plain floor, and @ a spinner.
 *             #.vv."".....  ~~~#
 *             #...."".#S##  ####
 *             #..m....####
 *             ###e########
 */
#include <string.h>

#include "isle.h"

/* Each line is "input -> output". */
static void expect_walks(const char *options, const char *table)
{
    g_autoptr(GString) input = g_string_new(NULL);
    char **rows = split_lines(table);
    for (char **row = rows; *row; row++)
        g_string_append_printf(input, "%.*s\n", (int)(strstr(*row, " -> ") - *row), *row);
    write_file("walks.txt", input->str);
    Run result = run("mapc walk isle %s < walks.txt", options);
    if (!EXPECT_STATUS(result, 0))
        return;
    char **inputs = split_lines(input->str), **outputs = split_lines(result.out);
    for (size_t i = 0; rows[i] && EXPECT_INT(outputs[i] != NULL, true); i++)
        EXPECT_TEXT(format("%s -> %s", inputs[i], outputs[i]), rows[i]);
}

static void tiles_pairs_and_ledges_stop_or_carry_the_player(void)
{
    isle_write("");
    expect_walks("", "Town 1 1 RD -> Town 2 1\n"
                     "Town 2 3 D -> Town 2 5\n"
                     "Town 2 5 U -> Town 2 5\n"
                     "Town 1 4 R -> Town 1 4\n"
                     "Cave 2 1 R -> Cave 2 1\n"
                     "Cave 3 1 L -> Cave 3 1\n"
                     "Cave 3 1 RDD -> Cave 4 2\n");
}

static void ledges_are_hopped_only_outdoors_and_whatever_lies_beyond(void)
{
    const char *drawing = "..\nvv\n#.\n..\n";
    isle_write(format("%s%s", isle_map("Field", "OVERWORLD", drawing, ""),
                      isle_map("Hall", "ROOM", drawing, "")));
    expect_walks("", "Field 0 0 D -> Field 0 2\n"
                     "Field 0 0 DD -> Field 0 3\n"
                     "Hall 1 0 D -> Hall 1 0\n"
                     "Lane 6 2 D -> Town 4 0\n");
}

static void connections_shift_by_their_offset(void)
{
    isle_write("");
    expect_walks("", "Town 3 0 U -> Lane 5 3\n"
                     "Town 4 0 U -> Town 4 0\n"
                     "Lane 5 3 D -> Town 3 0\n"
                     "Town 11 4 R -> Town 11 4\n"
                     "Town 11 2 R surf -> Bay 0 0\n"
                     "Bay 0 2 LU surf -> Town 11 3\n");
}

static void a_step_into_nothing_is_a_bump(void)
{
    isle_write(isle_map("Raft", "ROOM", "..\n..\n", ""));
    const char *floor = read_file("isle/maps/Raft.blk", NULL);
    isle_edit("data/maps/objects/Raft.asm", "db 0", format("db %d", floor[0]));
    expect_walks("", "Raft 0 0 ULRRDD -> Raft 1 1\n");
}

static void water_and_trees_need_their_abilities(void)
{
    isle_write(isle_map("Dojo", "GYM", ".y.Y\n.s##\n", ""));
    expect_walks("", "Town 8 2 R -> Town 8 2\n"
                     "Town 6 2 R -> Town 6 2\n"
                     "Dojo 0 0 R -> Dojo 0 0\n");
    expect_walks("--with surf,cut", "Town 8 2 RR -> Town 10 2\n"
                                    "Town 11 4 R -> Bay 0 2\n"
                                    "Town 6 2 RR -> Town 8 2\n"
                                    "Dojo 0 0 RRR -> Dojo 2 0\n"
                                    "Dojo 0 1 R -> Dojo 1 1\n"
                                    "Cave 4 1 R -> Cave 4 1\n"
                                    "Cave 5 1 L surf -> Cave 5 1\n"
                                    "Cave 5 3 L surf -> Cave 4 3\n");
}

static void green_boards_from_a_height_and_yellow_has_no_shores_in_gyms(void)
{
    isle_write("==> maps/_Mart.blk\n");
    expect_walks("--with surf", "Cave 4 1 R -> Cave 5 1\n"
                                "Cave 4 1 RL -> Cave 5 1\n");
    isle_write(format("%s==> data/tilesets/water_tilesets.asm\n"
                      "ShoreTiles:\n\tdb $32\nWaterTile:\n\tdb $14\n\tdb -1\n",
                      isle_map("Dojo", "GYM", ".~\n.s\n", "")));
    expect_walks("--with surf", "Dojo 0 1 R -> Dojo 0 1\n"
                                "Dojo 0 0 R -> Dojo 1 0\n"
                                "Town 8 2 R -> Town 9 2\n");
}

static void warps_fire_on_a_step_a_held_step_or_a_bump(void)
{
    isle_write("");
    expect_walks("", "Town 3 3 U -> House 2 3\n"
                     "House 5 2 U -> Cave 6 4\n"
                     "House 2 2 D -> Town 3 3\n"
                     "House 1 3 R -> House 2 3\n"
                     "House 1 3 RD -> Town 3 3\n"
                     "House 3 3 D -> Town 3 6\n"
                     "Town 3 5 D -> House 3 3\n"
                     "Town 2 6 R -> Town 3 6\n"
                     "Town 2 6 RD -> House 3 3\n"
                     "Cave 1 1 U -> Cave 1 1\n");
}

static void returns_lead_to_the_last_outdoor_map(void)
{
    isle_write(isle_map("Farm", "OVERWORLD", "DS\n..\n",
                        "\twarp_event 0, 0, HOUSE, 1\n\twarp_event 1, 0, HOUSE, 2\n"));
    expect_walks("", "Farm 0 1 UD -> Farm 0 1\n"
                     "Town 3 3 UD -> Town 3 3\n"
                     "Cave 1 2 U last=Farm -> Farm 1 0\n"
                     "Cave 1 2 U -> Town 9 5\n"
                     "House 2 2 D -> House 2 3\n");
}

static void a_warp_keeps_the_player_afloat_where_there_can_be_water(void)
{
    isle_write(format("%s%s%s",
                      isle_map("Upper", "CAVERN", "~~\n~~\n",
                               "\twarp_event 0, 1, LOWER, 1\n\twarp_event 1, 1, DRY, 1\n"),
                      isle_map("Lower", "CAVERN", "..\n.,\n", "\twarp_event 0, 1, UPPER, 1\n"),
                      isle_map("Dry", "ROOM", "..\n..\n", "\twarp_event 0, 1, UPPER, 2\n")));
    /* Afloat, the pairs of the land do not hold, and a bump fires nothing. */
    expect_walks("", "Upper 0 0 DR surf -> Lower 1 1\n"
                     "Lower 0 1 R -> Lower 0 1\n"
                     "Upper 0 0 DD surf -> Lower 0 1\n"
                     "Upper 1 0 DD surf -> Upper 1 1\n");
}

static void spinners_play_their_last_line_first(void)
{
    isle_write(
        format("%s==> scripts/Maze.asm\nMazeArrowTilePlayerMovement:\n"
               "\tmap_coord_movement 1, 0, .Two\n\tmap_coord_movement 2, 0, .Down\n"
               "\tmap_coord_movement 3, 0, .Down\n\tmap_coord_movement 1, 1, .Two\n"
               "\tmap_coord_movement 4, 0, .Down\n\tmap_coord_movement 4, 1, .Up\n"
               ".Two\n\tdb D_RIGHT, 2\n\tdb -1\n.Down\n\tdb D_DOWN, 1\n\tdb -1\n"
               ".Up\n\tdb D_UP, 1\n\tdb -1\n",
               isle_map("Maze", "ROOM", "......\n..S...\n", "\twarp_event 2, 1, CAVE, 1\n")));
    expect_walks("", "Cave 1 4 R -> Cave 4 3\n"
                     "Cave 2 4 L -> Cave 4 3\n"
                     "Maze 0 0 R -> Maze 3 1\n"
                     "Maze 0 1 R -> Cave 1 1\n"
                     "Maze 5 0 LRD -> Maze 4 0\n");
}

static void a_lift_returns_to_the_floor_that_the_player_came_from(void)
{
    const char *door = "\twarp_event 0, 0, SHOPELEVATOR, 1\n";
    isle_write(
        format("%s%s%s", isle_map("Shop1F", "ROOM", "S.\n..\n", door),
               isle_map("Shop2F", "ROOM", "S.\n..\n", door),
               isle_map("ShopElevator", "ROOM", "..\n..\n", "\twarp_event 0, 1, UNUSED, 9\n")));
    expect_walks("", "Shop1F 0 1 UD -> Shop1F 0 0\n"
                     "Shop2F 0 1 UD -> Shop2F 0 0\n");
}

static void some_maps_have_rules_of_their_own(void)
{
    const char *exit = "\twarp_event 0, 1, CAVE, 1\n";
    const char *two = "\twarp_event 0, 0, CAVE, 1\n\twarp_event 1, 1, CAVE, 1\n";
    isle_write(
        format("%s%s%s%s%s%s", isle_map("SSAnneBow", "OVERWORLD", "..\n.b\n", exit),
               isle_map("SSAnne3F", "OVERWORLD", "..\n..\n", exit),
               isle_map("RockTunnel1F", "CAVERN", "..\n..\n", exit),
               isle_map("Route22", "OVERWORLD", "..\n..\n", two),
               isle_map("Route23", "OVERWORLD", "..\n..\n", two),
               isle_map("Route22Gate", "ROOM", "..\n..\n..\n..\n..\n..\n",
                        "\twarp_event 0, 0, LAST_MAP, 2\n\twarp_event 0, 5, LAST_MAP, 1\n")));
    expect_walks("", "SSAnneBow 0 1 R -> Cave 1 1\n"
                     "SSAnneBow 0 1 D -> SSAnneBow 0 1\n"
                     "SSAnne3F 0 0 D -> Cave 1 1\n"
                     "RockTunnel1F 0 0 D -> RockTunnel1F 0 1\n"
                     "Route22Gate 0 1 U last=Route22 -> Route23 1 1\n"
                     "Route22Gate 0 4 D last=Route23 -> Route22 0 0\n");
}

static void holes_drop_the_player_where_the_table_says(void)
{
    g_autoptr(GString) floor = g_string_new(NULL);
    for (int y = 0; y < 8; y++)
        g_string_append(floor, "..........................\n");
    isle_write(format("%s%s", isle_map("SeafoamIslands1F", "CAVERN", floor->str, ""),
                      isle_map("SeafoamIslandsB1F", "CAVERN", "..\n~~\n", "")));
    isle_edit("data/maps/special_warps.asm", "\tdb -1\nDungeonWarpData:\n",
              "\tdb SEAFOAMISLANDSB1F, 2\n\tdb -1\nDungeonWarpData:\n"
              "\tfly_warp SEAFOAMISLANDSB1F, 1, 1\n");
    expect_walks("", "SeafoamIslands1F 24 5 D -> SeafoamIslandsB1F 1 1\n"
                     "SeafoamIslands1F 24 5 DL -> SeafoamIslandsB1F 0 1\n"
                     "SeafoamIslands1F 17 5 D -> SeafoamIslands1F 17 6\n");
}

static void only_npcs_that_never_leave_block_the_way(void)
{
    isle_write("");
    expect_walks("--npcs", "Lane 2 1 L -> Lane 2 1\n"
                           "Town 9 1 R -> Town 10 1\n"
                           "Cave 1 2 R -> Cave 2 2\n"
                           "Cave 4 1 L -> Cave 3 1\n");
}

static void walkers_cross_warps_and_pairs_but_not_water(void)
{
    isle_write(isle_map("Yard", "CAVERN", ".,S~\n.###\n",
                        "\twarp_event 2, 0, CAVE, 1\n"
                        "\tobject_event 0, 0, SPRITE_CHILD, WALK, ANY_DIR, 1\n"));
    EXPECT_STATUS(run("mapc build isle --emit graphs --fail-on never"), 0);
    json_t *npcs = json_object_get(parse_json(read_file("out/graphs/Yard.json", NULL)), "npcs");
    EXPECT_INT(json_array_size(json_object_get(json_array_get(npcs, 0), "nodes")), 4);
    npcs = json_object_get(parse_json(read_file("out/graphs/Town.json", NULL)), "npcs");
    EXPECT_INT(json_array_size(json_object_get(json_array_get(npcs, 0), "nodes")), 7);
}

TEST_MAIN(TEST(tiles_pairs_and_ledges_stop_or_carry_the_player),
          TEST(ledges_are_hopped_only_outdoors_and_whatever_lies_beyond),
          TEST(connections_shift_by_their_offset), TEST(a_step_into_nothing_is_a_bump),
          TEST(water_and_trees_need_their_abilities),
          TEST(green_boards_from_a_height_and_yellow_has_no_shores_in_gyms),
          TEST(warps_fire_on_a_step_a_held_step_or_a_bump),
          TEST(returns_lead_to_the_last_outdoor_map),
          TEST(a_warp_keeps_the_player_afloat_where_there_can_be_water),
          TEST(spinners_play_their_last_line_first),
          TEST(a_lift_returns_to_the_floor_that_the_player_came_from),
          TEST(some_maps_have_rules_of_their_own), TEST(holes_drop_the_player_where_the_table_says),
          TEST(only_npcs_that_never_leave_block_the_way),
          TEST(walkers_cross_warps_and_pairs_but_not_water))
