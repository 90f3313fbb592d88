/* Games with far too many states to visit. */
#include "answers.h"

enum {
    ROOMS = 60
};

/* A row of rooms. Each has two gems, and a door that needs its key; one has a boulder
 * too. The last lies beyond a ledge, and its goal asks for `wanted`. */
static void write_rooms(const char *wanted)
{
    for (int i = 0; i < ROOMS; i++)
        write_file(format("game/room%d.txt", i),
                   format("#########\n#g.g...k#\n1.@.%c...2\n#.......#\n#########\n[legend]\n"
                          "@ = %s\n%sg = item; gives gem\nk = item; gives key%d\n"
                          "1 = warp; to_map room%d; to %d\n"
                          "2 = warp; to_map room%d; to 1\n2 = gate; when key%d\n",
                          i == 5 ? 'O' : '.', i == 0 ? "start" : "sign",
                          i == 5 ? "O = boulder\n" : "", i, MAX(i - 1, 0), i == 0 ? 1 : 2, i + 1,
                          i));
    write_file(format("game/room%d.txt", ROOMS),
               format("1.)..$\n[legend]\n1 = warp; to_map room%d; to 2\n$ = goal; when %s\n",
                      ROOMS - 1, wanted));
}

static json_t *prove(const char *options)
{
    return parse_json(run("mapc progress game --format json %s", options).out);
}

static void a_key_that_the_way_needs_is_sure_to_be_held(void)
{
    write_rooms("key7");
    json_t *result = prove("");
    EXPECT_TEXT(answer_of(result).verdict, "safe");
    EXPECT_INT(json_integer_value(json_object_get(result, "goal_sphere")), ROOMS);
}

static void one_that_it_does_not_need_can_be_left_behind(void)
{
    write_rooms("crown");
    EXPECT_TEXT(answer_of(prove("")).verdict, "unwinnable");
    write_file("game/mapc.yaml", "things:\n  room3:1,3: item; gives crown\n");
    Run result = run("mapc progress game");
    EXPECT_STATUS(result, 1);
    EXPECT_HAS(result.out,
               "after jumping the ledge at room60:2,0, the player can never win the goal");
    EXPECT_HAS(result.out, "the 'crown' at room3:1,3 is now out of reach");
}

static void a_search_that_gives_up_says_so(void)
{
    const char *legend = "@ = start\n$ = goal; when won\nO = boulder\n";
    write_file("game/yard.txt",
               format("@.........\n.O.O.O.O..\n..........\n.O.O.O.O..\n.........$\n"
                      "[legend]\n%s",
                      legend));
    json_t *result = prove("--budget 20000");
    EXPECT_TEXT(answer_of(result).verdict, "undecided");
    EXPECT_STATUS(run("mapc check game --budget 20000"), 1);
}

TEST_MAIN(TEST(a_key_that_the_way_needs_is_sure_to_be_held),
          TEST(one_that_it_does_not_need_can_be_left_behind), TEST(a_search_that_gives_up_says_so))
