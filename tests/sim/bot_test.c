/* The bots, through mapc sim. */
#include "isle_tree.h"
#include "stage.h"

/* The only way east is a passage that ends in a connector, which the walker cannot cross. */
#define PASSAGE "....####./......._./....####."
#define WANDERER "npc 2,0 name=kid movement=wander"

static json_t *sim(const char *arguments)
{
    Run result = run("mapc sim %s --format json", arguments);
    json_t *answer = parse_json(result.out);
    EXPECT_STATUS(result, json_integer_value(json_object_get(answer, "panicked")) > 0 ? 1 : 0);
    return answer;
}

static long long count(const json_t *answer, const char *field)
{
    CU_ASSERT_TRUE(json_is_integer(json_object_get(answer, field)));
    return json_integer_value(json_object_get(answer, field));
}

static void the_polite_bot_waits_where_the_naive_one_pins_a_walker(void)
{
    stage_map("room", PASSAGE, WANDERER);
    json_t *polite = sim("stage 0,1 8,1 --runs 300");
    EXPECT_INT(count(polite, "runs"), 300);
    EXPECT_INT(count(polite, "arrived"), 300);
    EXPECT_INT(count(polite, "retries"), 0);
    CU_ASSERT_TRUE(count(polite, "waiting_frames") > 0);

    json_t *naive = sim("stage 0,1 8,1 --runs 300 --bot naive");
    CU_ASSERT_TRUE(count(naive, "panicked") > 0 && count(naive, "arrived") > 0);
    EXPECT_INT(count(naive, "arrived") + count(naive, "panicked"), 300);
    EXPECT_INT(count(json_array_get(json_object_get(naive, "panics"), 0), "x"), 5);
}

static void a_bot_retries_at_a_door_and_panics_after_200_failures(void)
{
    stage_map("room", "..D..", "");
    json_t *answer = sim("stage 0,0 4,0 --runs 1");
    EXPECT_INT(count(answer, "arrived"), 1);
    EXPECT_INT(count(answer, "retries"), 1);

    stage_map("room", "._._.", "npc 2,0 movement=wander");
    answer = sim("stage 0,0 4,0 --runs 1 --bot naive");
    EXPECT_INT(count(answer, "panicked"), 1);
    EXPECT_INT(count(answer, "retries"), 200);
    EXPECT_INT(count(sim("stage 0,0 4,0 --runs 1"), "panicked"), 1);
}

static void the_polite_bot_goes_round_a_walker_who_cannot_move(void)
{
    stage_map("room", "._._./.___.", "npc 2,0 movement=wander");
    json_t *answer = sim("stage 0,0 4,0 --runs 1");
    EXPECT_INT(count(answer, "arrived"), 1);
    EXPECT_INT(count(answer, "detours"), 1);
}

static void the_polite_bot_stands_aside_to_let_a_walker_by(void)
{
    stage_map("room", "......./###_###", "npc 1,0 movement=left-right");
    json_t *answer = sim("stage 6,0 0,0 --runs 20");
    EXPECT_INT(count(answer, "arrived"), 20);
    CU_ASSERT_TRUE(count(answer, "retreats") >= 20);
}

/* Under gen1-en a walker who is four cells above home can only go further up. */
static void the_polite_bot_leaves_the_map_to_send_a_stuck_walker_home(void)
{
    stage_map("lane", "#.#/#._/#._/#._/#._/#._/##>",
              "map npc_rules=gen1-en; npc 1,5 movement=up-down; warp 2,6 to_map=hut to_x=0 to_y=0");
    stage_map("hut", ".>", "warp 1,0 to_map=lane to_x=2 to_y=5");
    EXPECT_INT(count(sim("stage lane:2,2 1,0 --runs 20 --warm-up 600"), "arrived"), 20);
    CU_ASSERT_TRUE(count(sim("stage/lane.tmx 2,2 1,0 --runs 20 --warm-up 600"), "panicked") > 0);
}

static void expect_explored(const char *arguments, long long least)
{
    json_t *answer = sim(arguments);
    EXPECT_INT(count(answer, "panicked"), 0);
    EXPECT_INT(count(answer, "visited"), count(answer, "reachable"));
    CU_ASSERT_TRUE(count(answer, "visited") >= least);
}

static void the_explorer_visits_every_cell_of_the_demo_and_of_a_pokemon_tree(void)
{
    expect_explored("\"$SOURCE/maps-src\" town --explore world --runs 3", 900);
    expect_explored("\"$SOURCE/maps-src\" cave --explore map", 50);
    isle_write("");
    expect_explored("isle Town:1,1 --explore world --with surf,cut", 80);
}

static void the_explorer_jumps_a_ledge_last_and_goes_where_an_item_lay(void)
{
    stage_map("room", "..(.....", "npc 7,0 removable=true");
    json_t *answer = sim("stage 3,0 --explore map");
    EXPECT_INT(count(answer, "visited"), 7);

    stage_map("room", ".(.).", "");
    answer = sim("stage 2,0 --explore map");
    EXPECT_INT(count(answer, "visited"), 2);
    EXPECT_INT(count(answer, "reachable"), 3);
}

static void the_explorer_goes_on_after_a_cell_that_a_walker_always_holds(void)
{
    stage_map("room", ".._......", "npc 0,0 movement=wander");
    json_t *answer = sim("stage 2,0 --explore map");
    EXPECT_INT(count(answer, "panicked"), 1);
    EXPECT_INT(count(answer, "visited"), 8);
}

static void runs_depend_on_the_seed_alone(void)
{
    stage_map("room", PASSAGE, WANDERER);
    CU_ASSERT_TRUE(
        json_equal(sim("stage 0,1 8,1 --seed 5 -j1"), sim("stage 0,1 8,1 --seed 5 -j3")));
    CU_ASSERT_NOT_EQUAL(count(sim("stage 0,1 8,1 --seed 5"), "frames"),
                        count(sim("stage 0,1 8,1 --seed 6"), "frames"));
    EXPECT_INT(count(sim("stage 0,1 8,1 --runs 2"), "frames"),
               count(sim("stage 0,1 8,1 --run 1"), "frames") +
                   count(sim("stage 0,1 8,1 --run 2"), "frames"));
}

static void the_report_and_the_errors_read_well(void)
{
    stage_map("room", PASSAGE, WANDERER);
    const char *reports = TRANSCRIPT(
        0, "mapc sim stage 0,1 8,1", "mapc sim stage 0,1 8,1 --bot naive --fail-on never",
        "mapc sim stage 0,1 --explore map", "mapc sim stage 0,1 1,1 --play --warm-up 0");
    EXPECT_GOLDEN(format("%s%s", reports, TRANSCRIPT(1, "mapc sim stage 0,1 4,0 --format json")),
                  "sim/reports.txt");
    EXPECT_GOLDEN(TRANSCRIPT(2, "mapc sim --bot nave", "mapc sim --explore all",
                             "mapc sim --runs 0", "mapc sim --seed x", "mapc sim --play --runs 2",
                             "mapc sim --play --format json", "mapc sim --at 1,1",
                             "mapc sim --witness --bot naive", "mapc sim --witness --at room:1,1"),
                  "sim/usage.txt");
}

static void a_terminal_shows_the_run_in_place(void)
{
    stage_map("room", ".D.", "");
    Run result =
        run("script -qec 'mapc sim stage 0,0 2,0 --play --speed 1000' typescript </dev/null");
    EXPECT_STATUS(result, 0);
    EXPECT_HAS(result.out, "\033[H\033[Jframe ");
    EXPECT_HAS(result.out, "room:0,0, opening a door");
}

/* Past the ledge, the only way out is over a connector that the walker can be driven against. */
static void a_witness_plays_to_its_lock(void)
{
    stage_map("room", ">D).#/_##.#/....#",
              "npc 3,2 name=kid movement=wander; npc 1,2 removable=true");
    stage_map("safe", ">..", "");
    EXPECT_GOLDEN(
        TRANSCRIPT(0, "mapc sim stage --witness", "mapc sim stage --witness --format json",
                   "mapc sim stage --witness --map safe", "mapc sim stage --witness --at 0,0"),
        "sim/witness.txt");
}

TEST_MAIN(TEST(the_polite_bot_waits_where_the_naive_one_pins_a_walker),
          TEST(a_bot_retries_at_a_door_and_panics_after_200_failures),
          TEST(the_polite_bot_goes_round_a_walker_who_cannot_move),
          TEST(the_polite_bot_stands_aside_to_let_a_walker_by),
          TEST(the_polite_bot_leaves_the_map_to_send_a_stuck_walker_home),
          TEST(the_explorer_visits_every_cell_of_the_demo_and_of_a_pokemon_tree),
          TEST(the_explorer_jumps_a_ledge_last_and_goes_where_an_item_lay),
          TEST(the_explorer_goes_on_after_a_cell_that_a_walker_always_holds),
          TEST(runs_depend_on_the_seed_alone), TEST(the_report_and_the_errors_read_well),
          TEST(a_terminal_shows_the_run_in_place), TEST(a_witness_plays_to_its_lock))
