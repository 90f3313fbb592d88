/* mapc against a search of every state, on seeded games. $MAPC_QUESTS asks for more of them. */
#include "answers.h"

static bool agrees(guint32 seed, const Quest *quest, QuestAnswer expected)
{
    quest_write(quest, "game");
    Run printed = run("mapc progress game --format json");
    json_t *result = printed.status <= 1 ? parse_json(printed.out) : NULL;
    const char *solution = answer_moves(result, "solution"),
               *witness = answer_moves(result, "witness");
    bool wins = strcmp(expected.verdict, "unwinnable") != 0;
    if (EXPECT_STATUS(printed, strcmp(expected.verdict, "safe") == 0 ? 0 : 1) &&
        EXPECT_TEXT(answer_text(answer_of(result)), answer_text(expected)) &&
        EXPECT_TEXT(solution ? quest_replay(quest, solution) : "none", wins ? "won" : "none") &&
        (!witness || EXPECT_TEXT(quest_replay(quest, witness), "lost")))
        return true;
    printf("seed %u:\n%s\n", seed, run("cat game/*").out);
    return false;
}

static void seeded_games_get_the_results_of_brute_force(void)
{
    const char *asked = g_getenv("MAPC_QUESTS");
    guint32 count = asked ? (guint32)g_ascii_strtoull(asked, NULL, 10) : 300;
    int safe = 0, dead_ends = 0, unwinnable = 0;
    for (guint32 seed = 0; seed < count; seed++) {
        Quest quest = quest_generate(seed);
        QuestAnswer expected = quest_solve(&quest);
        if (!expected.verdict)
            continue;
        if (!agrees(seed, &quest, expected))
            return;
        safe += strcmp(expected.verdict, "safe") == 0;
        dead_ends += strcmp(expected.verdict, "dead-end") == 0;
        unwinnable += strcmp(expected.verdict, "unwinnable") == 0;
    }
    printf("%d safe, %d with a dead end, %d unwinnable ", safe, dead_ends, unwinnable);
    CU_ASSERT_TRUE(MIN(safe, MIN(dead_ends, unwinnable)) >= (int)count / 10);
}

TEST_MAIN(TEST(seeded_games_get_the_results_of_brute_force))
