/* One actor moves at a time, as in a witness. */
#include "replay.h"

#include "planner.h"

static bool replay_player(Engine *engine, const char *presses, MpNode to)
{
    guint open_doors = g_hash_table_size(engine->doors);
    MpPlace expected = {engine->map.index, to};
    engine_press(engine, presses);
    if (g_hash_table_size(engine->doors) > open_doors) /* That press only opened one. */
        engine_press(engine, presses);
    engine_read_text(engine);
    return place_equal(engine->journey.at, expected);
}

bool replay_move(Engine *engine, uint32_t walker, const char *presses, MpNode to)
{
    if (walker == MP_NONE)
        return replay_player(engine, presses, to);
    MpDir dir = mp_dir_from_letter(presses[0]);
    if (walker >= engine->map.walker_count || dir == MP_NO_DIR ||
        !engine_order(engine, walker, dir))
        return false;
    while (engine->walkers[walker].walk_counter > 0)
        engine_frame(engine);
    return engine->walkers[walker].cell == mp_node_cell(to);
}
