/* The bot's own calls, with the test as the game. sim/bot_test.c tries its manners among walkers.
 */
#include "stage.h"

typedef struct Trip {
    const MpPack *pack;
    MpBot *bot;
    MpJourney journey;
    MpBotView view;
    MpBotAdvice advice;
} Trip;

static Trip start(const MpPack *pack, const char *from, const char *to)
{
    Trip trip = {pack, .journey.at = stage_place(pack, from)};
    MpQuery query = {.from = trip.journey.at, .to = stage_place(pack, to)};
    size_t size = mp_bot_size(pack);
    char *memory = keep(g_malloc(size + 1), g_free);
    CU_ASSERT_EQUAL_FATAL(mp_bot_start(pack, &query, memory + 1, size, &trip.bot), MP_OK);
    return trip;
}

/* As a real bot reads it: a cell, with no level. */
static MpBotAction ask(Trip *trip)
{
    int x, y;
    const char *map = mp_locate(trip->pack, trip->journey.at, &x, &y);
    trip->view.at = mp_find_place(trip->pack, map, x, y);
    trip->view.frame += 16;
    return mp_bot_next(trip->bot, &trip->view, &trip->advice);
}

/* The presses up to its first other advice, or up to `most` of them. */
static const char *obey(Trip *trip, size_t most)
{
    GString *presses = g_string_new(NULL);
    while (presses->len < most && ask(trip) == MP_BOT_PRESS) {
        g_string_append(presses, trip->advice.presses);
        mp_walk(trip->pack, &(MpPlayer){0}, trip->advice.presses, &trip->journey);
    }
    return keep_text(presses);
}

static void it_keeps_track_of_the_level_and_of_a_player_who_was_moved(void)
{
    Trip trip = start(stage_room(",==,/#..#", ""), "0,0", "3,0");
    EXPECT_TEXT(obey(&trip, 9), "RRR");
    EXPECT_INT(trip.advice.action, MP_BOT_ARRIVED);

    trip = start(stage_room(".....", ""), "1,0", "3,0");
    EXPECT_TEXT(obey(&trip, 1), "R");
    trip.journey.at = stage_place(trip.pack, "4,0");
    EXPECT_TEXT(obey(&trip, 9), "L");
    EXPECT_INT(trip.advice.retries, 1);
}

static void it_goes_round_the_removable_npcs_that_are_there(void)
{
    const MpPack *pack = stage_room(".../...", "npc 1,0 removable=true; npc 1,1 removable=true");
    const char *routes[] = {"RR", "DRRU", ""};
    for (uint32_t present = 0; present <= 2; present++) {
        Trip trip = start(pack, "0,0", "2,0");
        trip.view.npc_cells = (const uint32_t[]){1, 4};
        trip.view.npc_count = present;
        EXPECT_TEXT(obey(&trip, 9), routes[present]);
        EXPECT_INT(trip.advice.reason, present == 2 ? MP_BOT_NPC_IN_THE_WAY : MP_BOT_NO_REASON);
    }
}

static void it_remembers_an_npc_on_a_map_that_it_has_left(void)
{
    stage_map("a", ">.....>", "warp 0,0 to_map=b to_x=1 to_y=0; warp 6,0 to_map=c to_x=0 to_y=0");
    stage_map("b", ">..>",
              "warp 0,0 to_map=a to_x=1 to_y=0; warp 3,0 to_map=c to_x=0 to_y=0;"
              "npc 2,0 removable=true");
    stage_map("c", ".", "");
    Trip trip = start(stage_build("stage"), "a:1,0", "c");
    EXPECT_TEXT(obey(&trip, 1), "L");
    trip.view.npc_cells = (const uint32_t[]){2};
    trip.view.npc_count = 1;
    EXPECT_TEXT(obey(&trip, 1), "L");
    trip.view.npc_count = 0;
    EXPECT_TEXT(obey(&trip, 9), "RRRRR");
}

static const char *reason_to_give_up(Trip trip)
{
    while (ask(&trip) != MP_BOT_GAVE_UP)
        CU_ASSERT_NOT_EQUAL_FATAL(trip.advice.action, MP_BOT_ARRIVED);
    EXPECT_INT(ask(&trip), MP_BOT_GAVE_UP);
    return mp_bot_reason_text(trip.advice.reason);
}

static void it_gives_up_with_a_reason(void)
{
    const MpPack *pack = stage_room("._._.#.", "npc 2,0 movement=wander removable=true");
    EXPECT_TEXT(reason_to_give_up(start(pack, "0,0", "6,0")), "there is no route");
    EXPECT_HAS(reason_to_give_up(start(pack, "0,0", "4,0")), "presses do not lead");

    Trip trip = start(pack, "1,0", "4,0");
    trip.view.walkers = &(MpBotWalker){2, 2};
    trip.view.walker_count = 1;
    EXPECT_INT(ask(&trip), MP_BOT_WAIT);
    EXPECT_INT(trip.advice.walker, 0);
    EXPECT_TEXT(reason_to_give_up(trip), "a walker is in the way");

    trip = start(pack, "0,0", "4,0");
    trip.view.at = (MpPlace){0, mp_node(99, 1)};
    EXPECT_INT(mp_bot_next(trip.bot, &trip.view, &trip.advice), MP_BOT_GAVE_UP);
    EXPECT_INT(trip.advice.reason, MP_BOT_BAD_VIEW);
}

/* A walker holds the corridor, so that the bot tries all its searches in the room that it has. */
static void it_stays_within_any_amount_of_memory(void)
{
    const MpPack *pack = stage_room("......./###_###", "npc 1,0 movement=left-right");
    MpQuery query = {.from = stage_place(pack, "2,0"), .to = stage_place(pack, "0,0")};
    MpBotView view = {query.from, &(MpBotWalker){1, 1}, .walker_count = 1};
    int refused = 0, gave_up = 0, waited = 0, backed_off = 0;
    for (size_t size = 0; size < 80000; size += size < 4000 ? 1 : 997) {
        g_autofree void *memory = g_malloc(size); /* So that ASan knows its end. */
        MpBot *bot;
        MpBotAdvice advice;
        if (mp_bot_start(pack, &query, memory, size, &bot) != MP_OK) {
            refused++;
            continue;
        }
        MpBotAction action = mp_bot_next(bot, &view, &advice);
        gave_up += advice.reason == MP_BOT_OUT_OF_SPACE;
        waited += action == MP_BOT_WAIT;
        backed_off += g_str_equal(advice.presses, "R");
    }
    CU_ASSERT_TRUE(refused > 0 && gave_up > 0 && waited > 0 && backed_off > 0);
}

TEST_MAIN(TEST(it_keeps_track_of_the_level_and_of_a_player_who_was_moved),
          TEST(it_goes_round_the_removable_npcs_that_are_there),
          TEST(it_remembers_an_npc_on_a_map_that_it_has_left), TEST(it_gives_up_with_a_reason),
          TEST(it_stays_within_any_amount_of_memory))
