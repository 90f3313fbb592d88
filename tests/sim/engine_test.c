/* The reference engine, a frame at a time. */
#include "engine.h"
#include "stage.h"

static void free_engine(void *engine)
{
    engine_clear(engine);
    g_free(engine);
}

static Engine *start(const MpPack *pack, const char *place, uint32_t seed)
{
    Engine *engine = g_new(Engine, 1);
    engine_init(engine, pack, &(MpPlayer){0}, &(MpJourney){.at = stage_place(pack, place)}, seed,
                0);
    return keep(engine, free_engine);
}

static const char *where(const Engine *engine)
{
    return stage_where(engine->pack, engine->journey.at);
}

static void pass(Engine *engine)
{
    engine_wait(engine, ENGINE_FRAMES_PER_PASS);
}

/* How many frames a press takes. */
static long long press(Engine *engine, const char *presses)
{
    uint64_t before = engine->frames;
    engine_press(engine, presses);
    return (long long)(engine->frames - before);
}

/* The player's image index after each pass of a press, in hex. */
static const char *images(Engine *engine, const char *presses)
{
    const char *list = "";
    engine_hold(engine, presses);
    do {
        pass(engine);
        list = format("%s%s%x", list, *list ? " " : "", engine->player.image);
    } while (!engine_is_idle(engine));
    return list;
}

static void a_step_takes_16_frames_and_a_turn_from_rest_2_more(void)
{
    Engine *engine = start(stage_room(".../.../...", ""), "0,0", 1);
    engine_hold(engine, "D");
    for (int left = 7; left >= 0; left--) {
        EXPECT_TEXT(where(engine), "0,0");
        pass(engine);
        EXPECT_INT(engine->player.walk_counter, left);
    }
    EXPECT_TEXT(where(engine), "0,1");
    EXPECT_INT(press(engine, "R"), 16);
    pass(engine);
    EXPECT_INT(press(engine, "U"), 18);
    EXPECT_TEXT(where(engine), "1,0");
}

static void the_image_follows_the_facing_and_four_ticks_a_frame(void)
{
    Engine *engine = start(stage_room(".../.../...", ""), "0,0", 1);
    EXPECT_TEXT(images(engine, "D"), "0 0 0 1 1 1 1 2");
    EXPECT_TEXT(images(engine, "R"), "e e e f f f f c");
    EXPECT_TEXT(images(engine, "U"), "4 4 4 5 5 5 5 6");
    pass(engine);
    EXPECT_INT(engine->player.image, 4);
    EXPECT_TEXT(images(engine, "L"), "8 8 8 8 9 9 9 9 a");
}

static void grass_covers_a_sprite_and_a_text_tile_hides_it(void)
{
    const MpPack *pack = stage_room(".\"X./####/\".X.", "npc 0,2 movement=wander;"
                                                        "npc 2,2 movement=wander");
    Engine *engine = start(pack, "0,0", 1);
    CU_ASSERT_TRUE(engine->walkers[0].in_grass && !engine->player.in_grass);
    press(engine, "R");
    CU_ASSERT_TRUE(engine->player.in_grass && engine->player.image != ENGINE_HIDDEN);
    press(engine, "R");
    CU_ASSERT_TRUE(!engine->player.in_grass && engine->player.image == 0xFF);
    press(engine, "R");
    CU_ASSERT_NOT_EQUAL(engine->player.image, ENGINE_HIDDEN);

    engine_wait(engine, 5000);
    EXPECT_INT(engine->walkers[1].image, ENGINE_HIDDEN);
    EXPECT_INT(engine->walkers[1].cell, engine->map.walkers[1].home);
}

static void a_push_square_spins_the_player_with_the_animation_paused(void)
{
    Engine *engine = start(stage_room(".r./...", ""), "0,0", 1);
    press(engine, "R");
    press(engine, "D");
    EXPECT_TEXT(where(engine), "1,0");
    pass(engine);
    EXPECT_TEXT(images(engine, "R"), "c 0 8 4 c 0 8 4 c");
    EXPECT_TEXT(where(engine), "2,0");
}

static void ledges_ice_and_links_are_one_press(void)
{
    Engine *engine =
        start(stage_room(".#.../v#.../.**.#", "link 3,2 to_x=4 to_y=0 moves=UAR"), "0,0", 1);
    EXPECT_INT(press(engine, "D"), 40);
    EXPECT_TEXT(where(engine), "0,2");
    press(engine, "U");
    EXPECT_TEXT(where(engine), "0,2");
    press(engine, "R");
    EXPECT_TEXT(where(engine), "3,2");
    EXPECT_INT(press(engine, "UAR"), 3 * 16);
    EXPECT_TEXT(where(engine), "4,0");
}

static void a_door_takes_two_presses_until_the_map_is_loaded_again(void)
{
    Engine *engine = start(stage_room(".D..", "warp 3,0 to_map=room to_x=0 to_y=0"), "0,0", 1);
    const char *path = "";
    for (const char *letter = "RRLRRRRR"; *letter; letter++) {
        press(engine, format("%c", *letter));
        path = format("%s%u", path, engine->player.cell);
    }
    EXPECT_TEXT(path, "01012001");
}

static void a_text_box_freezes_everything(void)
{
    const MpPack *pack = stage_room("..../####/....", "cutscene 1,0; cutscene 2,0 repeatable=true;"
                                                      "npc 0,2 movement=wander");
    Engine *engine = start(pack, "0,0", 1);
    press(engine, "R");
    CU_ASSERT_TRUE_FATAL(engine->text_box);
    EngineSprite before = engine->walkers[0];
    engine_hold(engine, "R");
    engine_wait(engine, 2000);
    EXPECT_TEXT(where(engine), "1,0");
    EXPECT_INT(engine->walkers[0].wait, before.wait);
    EXPECT_INT(engine->walkers[0].cell, before.cell);

    const char *played = "";
    for (const char *letter = "RLRR"; *letter; letter++) {
        engine_read_text(engine);
        press(engine, format("%c", *letter));
        played = format("%s%d", played, engine->text_box);
    }
    EXPECT_TEXT(played, "1010");
}

static void sprites_collide_and_a_refused_walker_only_turns(void)
{
    const MpPack *pack =
        stage_room("....../######", "npc 2,0 movement=wander; npc 4,0 movement=wander;"
                                    "npc 0,0");
    Engine *engine = start(pack, "1,0", 1);
    engine->scripted = true;
    press(engine, "R");
    press(engine, "L");
    EXPECT_TEXT(where(engine), "1,0");
    EXPECT_INT(engine->player.facing, MP_LEFT);
    CU_ASSERT_FALSE(engine_order(engine, 0, MP_LEFT));
    CU_ASSERT_FALSE(engine_order(engine, 0, MP_UP));
    pass(engine);
    EXPECT_INT(engine->walkers[0].image, 4);
    EXPECT_INT(engine->walkers[0].cell, 2);

    /* In mid-step it holds both cells. */
    CU_ASSERT_TRUE(engine_order(engine, 0, MP_RIGHT));
    CU_ASSERT_FALSE(engine_order(engine, 1, MP_LEFT));
    uint64_t began = engine->frames;
    press(engine, "R");
    EXPECT_TEXT(where(engine), "1,0");
    while (engine->walkers[0].walk_counter > 0)
        pass(engine);
    EXPECT_INT(engine->frames - began, 32);
    press(engine, "R");
    EXPECT_TEXT(where(engine), "2,0");
}

static void removable_npcs_are_absent(void)
{
    const MpPack *pack = stage_room("...", "npc 1,0 removable=true; npc 2,0 movement=wander");
    ((MpObject *)mp_map(pack, 0).objects)[1].flags |= MP_OBJECT_REMOVABLE; /* As in Tuxemon. */
    Engine *engine = start(pack, "0,0", 1);
    engine_wait(engine, 1000);
    press(engine, "R");
    press(engine, "R");
    EXPECT_TEXT(where(engine), "2,0");
    EXPECT_INT(engine->walkers[0].image, ENGINE_HIDDEN);
}

/* The shortest and longest number of passes between the tries of a walker who cannot move. */
static const char *waits(const char *rules)
{
    Engine *engine = start(
        stage_room(".#.", format("map npc_rules=%s; npc 2,0 movement=wander", rules)), "0,0", 1);
    int least = INT_MAX, most = 0;
    for (int tries = 0; tries < 3000; tries++) {
        int wait = engine->walkers[0].wait;
        least = MIN(least, wait);
        most = MAX(most, wait);
        if (wait > 1) {
            engine_wait(engine, (wait - 1) * ENGINE_FRAMES_PER_PASS);
            CU_ASSERT_EQUAL_FATAL(engine->walkers[0].wait, 1);
        }
        pass(engine);
    }
    return format("%d to %d", least, most);
}

static void walkers_wait_up_to_127_ticks_and_in_gen1_none_is_256(void)
{
    EXPECT_TEXT(waits("plain"), "0 to 127");
    EXPECT_TEXT(waits("gen1-en"), "1 to 256");
}

/* The columns that a walker from 10,1 visits, while the player stands in the row above. */
static const char *range(const char *rules, const char *player)
{
    const char *row = ".....................";
    Engine *engine =
        start(stage_room(format("%s/%s", row, row),
                         format("map npc_rules=%s; npc 10,1 movement=left-right", rules)),
              player, 1);
    int least = INT_MAX, most = 0;
    for (int i = 0; i < 200000; i++) {
        pass(engine);
        least = MIN(least, mp_cell_x(&engine->map, engine->walkers[0].cell));
        most = MAX(most, mp_cell_x(&engine->map, engine->walkers[0].cell));
    }
    return format("%d to %d", least, most);
}

static void walkers_obey_the_screen_and_their_displacement(void)
{
    EXPECT_TEXT(range("plain", "10,0"), "0 to 20");
    EXPECT_TEXT(range("gen1-en", "10,0"), "6 to 15");
    EXPECT_TEXT(range("gen1-en", "5,0"), "2 to 10");
    EXPECT_TEXT(range("gen1-en", "4,0"), "10 to 10");
}

static void walkers_go_home_when_the_map_is_entered_again(void)
{
    stage_map("field", "../##/..",
              "warp 1,0 to_map=hut to_x=0 to_y=0 facing=up;"
              "npc 0,2 movement=wander");
    stage_map("hut", "../.>", "warp 1,0 to_map=field to_x=0 to_y=0");
    Engine *engine = start(stage_build("stage"), "field:0,0", 1);
    engine->scripted = true;
    CU_ASSERT_TRUE(engine_order(engine, 0, MP_RIGHT));
    CU_ASSERT_TRUE(press(engine, "R") > 60);
    EXPECT_TEXT(where(engine), "hut:0,0");
    EXPECT_INT(engine->player.facing, MP_UP);
    press(engine, "R");
    EXPECT_TEXT(where(engine), "field:0,0");
    EXPECT_INT(engine->walkers[0].cell, engine->map.walkers[0].home);

    for (const char *letter = "RDR"; *letter; letter++)
        press(engine, format("%c", *letter));
    EXPECT_INT(engine->action, ENGINE_GONE);
}

static guint history(const MpPack *pack, uint32_t seed)
{
    Engine *engine = start(pack, "0,0", seed);
    guint hash = 0;
    for (int i = 0; i < 5000; i++, pass(engine))
        hash = hash * 31 + engine->walkers[0].cell;
    return hash;
}

static void the_seed_decides_the_game(void)
{
    const MpPack *pack = stage_room("..../..../....", "npc 2,2 movement=wander");
    EXPECT_INT(history(pack, 7), history(pack, 7));
    CU_ASSERT_NOT_EQUAL(history(pack, 7), history(pack, 8));
}

TEST_MAIN(TEST(a_step_takes_16_frames_and_a_turn_from_rest_2_more),
          TEST(the_image_follows_the_facing_and_four_ticks_a_frame),
          TEST(grass_covers_a_sprite_and_a_text_tile_hides_it),
          TEST(a_push_square_spins_the_player_with_the_animation_paused),
          TEST(ledges_ice_and_links_are_one_press),
          TEST(a_door_takes_two_presses_until_the_map_is_loaded_again),
          TEST(a_text_box_freezes_everything),
          TEST(sprites_collide_and_a_refused_walker_only_turns), TEST(removable_npcs_are_absent),
          TEST(walkers_wait_up_to_127_ticks_and_in_gen1_none_is_256),
          TEST(walkers_obey_the_screen_and_their_displacement),
          TEST(walkers_go_home_when_the_map_is_entered_again), TEST(the_seed_decides_the_game))
