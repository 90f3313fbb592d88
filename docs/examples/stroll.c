/* Walk around a pack: type w, a, s and d, then Enter.
 *
 *     cc stroll.c $(pkg-config --cflags --libs mappack) -o stroll
 *     ./stroll out/world.mappack town 5 8
 */
#include <mappack.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint32_t bytes[1 << 22]; /* The pack is read in place, from a multiple of 4. */

static void draw(const MpPack *pack, MpPlace at)
{
    MpMap map = mp_map(pack, at.map);
    uint32_t here = mp_node_cell(at.node);
    int x = mp_cell_x(&map, here), y = mp_cell_y(&map, here);
    for (int dy = -4; dy <= 4; dy++, putchar('\n')) {
        for (int dx = -9; dx <= 9; dx++) {
            uint32_t index = mp_cell_at(&map, x + dx, y + dy);
            const MpCell *cell = index == MP_NONE ? NULL : &map.cells[index];
            putchar(!cell                              ? ' '
                    : index == here                    ? '@'
                    : cell->flags & MP_CELL_NPC        ? 'N'
                    : cell->flags & MP_CELL_TRANSITION ? '+'
                    : cell->flags & MP_CELL_WATER      ? '~'
                    : cell->layer                      ? '.'
                                                       : '#');
        }
    }
    printf("%s:%d,%d\n", map.name, x, y);
}

int main(int argc, char **argv)
{
    FILE *file = argc == 5 ? fopen(argv[1], "rb") : NULL;
    if (!file) {
        fputs("usage: stroll PACK MAP X Y\n", stderr);
        return 2;
    }
    MpPack pack;
    MpStatus status = mp_open(&pack, bytes, fread(bytes, 1, sizeof bytes, file));
    fclose(file);
    int x = (int)strtol(argv[3], NULL, 10), y = (int)strtol(argv[4], NULL, 10);
    MpJourney journey = {.at = mp_find_place(&pack, argv[2], x, y)};
    if (journey.at.map == MP_NONE) {
        fprintf(stderr, "%s\n", status == MP_OK ? "no such place" : mp_status_text(status));
        return 2;
    }

    MpPlayer player = {.abilities = mp_assumed_abilities(&pack)};
    draw(&pack, journey.at);
    for (int key; (key = getchar()) != EOF;) {
        static const char keys[] = "wsad"; /* In the order of MpDir. */
        const char *known = strchr(keys, key);
        MpMove move;
        MpMap map = mp_map(&pack, journey.at.map);
        if (key && known && mp_step(&map, &player, journey.at.node, (MpDir)(known - keys), &move))
            mp_follow(&pack, &player, &move, &journey);
        if (key == '\n')
            draw(&pack, journey.at);
    }
    return 0;
}
