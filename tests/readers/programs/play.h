/* A game around the compact reader, for the host and for the Game Boy. */
#include "../../../formats/readers/mapc_compact.h"

static const uint8_t *current;

uint8_t mc_npc_is_at(uint8_t x, uint8_t y)
{
    const McHeader *header = (const McHeader *)current;
    const McNpc *npc = (const McNpc *)(current + MC_WORD(header->npcs));
    for (uint16_t left = MC_WORD(header->npc_count); left; left--, npc++)
        if (npc->x == x && npc->y == y && !MC_WORD(npc->walker) && !(npc->flags & MC_REMOVABLE))
            return 1;
    return 0;
}

static uint8_t press(const char *presses)
{
    for (uint8_t dir = 0; dir < 8; dir++)
        if (presses[0] == "UDLRQCEZ"[dir] && !presses[1])
            return mc_step(dir);
    return mc_link(presses);
}

static void play(const uint8_t *const *maps, uint16_t map, uint8_t x, uint8_t y,
                 const char *presses, uint8_t afloat)
{
    mc_return_count = 0;
    mc_put(current = maps[map], x, y);
    if (afloat)
        mc_player.level = mc_type_at(x, y)->new_levels & 3;
    while (*presses) {
        char one[64];
        uint8_t length = 0;
        while (*presses && *presses++ != '-')
            one[length++] = presses[-1];
        one[length] = '\0';
        uint8_t result = press(one);
        if (result == MC_LEFT_GAME ||
            (result == MC_LEFT_MAP && !mc_arrive(current = maps[mc_player.map])))
            break;
    }
}
