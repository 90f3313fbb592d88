/* The input is a pack, whose checksum is put right so that the damage gets as far as it can. */
#include "bot.h"
#include "no_route.h"
#include "pack_tour.h"

static void play(const MpPack *pack, MpPlace start)
{
    g_auto(Engine) engine = {0};
    engine_init(&engine, pack, &(MpPlayer){MP_ALL_ABILITIES, 0}, &(MpJourney){.at = start}, 1, 1);
    for (int i = 0; i < 30; i++) {
        engine_press(&engine, (const char *[]){"U", "D", "L", "R"}[g_rand_int(engine.random) % 4]);
        engine_read_text(&engine);
    }

    g_auto(Planner) planner = {0};
    planner_init(&planner, pack);
    MpQuery query = {.from = start, .to = {pack->map_count - 1, mp_node(0, 1)}};
    g_auto(Plan) plan = {0};
    g_auto(NoRoute) why = {0};
    if (planner_route(&planner, &query, &plan) == MP_NO_ROUTE)
        no_route_explain(&why, &planner, &query);
    BotTask task = {.pack = pack, .goal = BOT_EXPLORE_WORLD, .query = query};
    bot_run(&task, 1, (EngineWatcher){0});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree uint8_t *bytes = g_memdup2(data, size);
    pack_seal(bytes, size);
    MpPack pack;
    if (mp_open(&pack, bytes, size) != MP_OK)
        return 0;
    pack_tour(&pack);
    MpMap first = mp_map(&pack, 0);
    if (first.entry_count > 0)
        play(&pack, (MpPlace){0, first.entries[0].node});
    return 0;
}
