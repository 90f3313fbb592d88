/* Uses every struct that crosses the library's boundary, as 1.0 declared it. */
#include "old_program.h"

#include <string.h>

#include "v1/include/mappack.h"

enum {
    GUARD = 0x5A5A5A5A
};

/* Each struct that the library fills is followed by a word that it must not touch. */
typedef struct OldProgram {
    MpPack pack;
    uint32_t after_pack;
    MpMoves moves;
    uint32_t after_moves;
    MpRoute route;
    uint32_t after_route;
    MpJourney journey;
    uint32_t after_journey;
    uint32_t hash;
} OldProgram;

static void note(OldProgram *program, uint32_t value)
{
    program->hash = (program->hash ^ value) * 16777619U;
}

static void note_text(OldProgram *program, const char *text)
{
    for (; *text; text++)
        note(program, (uint8_t)*text);
}

static void note_moves(OldProgram *program, const MpMap *map, const MpPlayer *player)
{
    const MpMove *move = &program->moves.move;
    for (MpNode node = 0; node < map->cell_count * 4; node++) {
        memset(&program->moves, 0, sizeof program->moves);
        while (mp_next_move(map, player, node, &program->moves)) {
            note(program, move->to);
            note(program, mp_move_leaves(move));
            note_text(program, mp_move_presses(map, move));
            for (uint32_t i = 0; i < move->needs_free; i++)
                note(program, mp_move_cell(map, move, i));
        }
    }
}

static void note_walkers(OldProgram *program, const MpMap *map)
{
    for (const MpWalker *walker = map->walkers; walker < map->walkers + map->walker_count;
         walker++) {
        note_text(program, map->strings + map->objects[walker->object].name);
        for (uint32_t player = 0; player < map->cell_count; player++) {
            note(program, mp_walker_moves(map, walker, walker->home, player));
            note(program, mp_walker_is_awake(map, walker, walker->home, player));
        }
    }
}

static void note_routes(OldProgram *program, MpPlace from)
{
    static char scratch[1 << 20];
    for (uint32_t to = 0; to < program->pack.map_count; to++) {
        MpQuery query = {.player = {MP_ALL_ABILITIES, 0}, .from = from, .to = {to, MP_NONE}};
        note(program, mp_route(&program->pack, &query, scratch, sizeof scratch, &program->route));
        note_text(program, program->route.presses);
        program->journey = (MpJourney){.at = from};
        mp_walk(&program->pack, &query.player, program->route.presses, &program->journey);
        note(program, program->journey.at.node);
    }
}

uint32_t old_program_run(const void *bytes, size_t size)
{
    OldProgram program = {
        .after_pack = GUARD, .after_moves = GUARD, .after_route = GUARD, .after_journey = GUARD};
    if (mp_open(&program.pack, bytes, size) != MP_OK)
        return 0;
    for (uint32_t index = 0; index < program.pack.map_count; index++) {
        MpMap map = mp_map(&program.pack, index);
        note_text(&program, map.name);
        note(&program, map.encounter_count);
        note_moves(&program, &map, &(MpPlayer){0, 0});
        note_moves(&program, &map, &(MpPlayer){MP_ALL_ABILITIES, MP_IGNORE_NPCS});
        note_walkers(&program, &map);
        if (map.entry_count > 0)
            note_routes(&program, (MpPlace){index, map.entries[0].node});
    }
    bool intact = program.after_pack == GUARD && program.after_moves == GUARD &&
                  program.after_route == GUARD && program.after_journey == GUARD;
    return intact ? program.hash : 0;
}
