/* `mapc walk` by the compact reader. Its arguments are "npcs" or not, and the abilities' numbers.
 * Each line is a map's number, X, Y, presses with - between them, and 1 to start afloat. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "play.h"

enum {
    MOST_MAPS = 2000
};

int main(int argc, char **argv)
{
    static uint8_t files[MOST_MAPS][MC_MAX_BYTES];
    static const uint8_t *maps[MOST_MAPS];
    char line[1000], path[1100];
    FILE *index = fopen("out/compact/index.txt", "r");
    for (int i = 0; index && i < MOST_MAPS && fgets(line, sizeof line, index); i++) {
        snprintf(path, sizeof path, "out/compact/%s.bin", strtok(line, "\n"));
        FILE *file = fopen(path, "rb");
        if (!file || fread(files[i], 1, MC_MAX_BYTES, file) == 0 || fclose(file) != 0)
            abort();
        maps[i] = files[i];
    }
    if (!index || fclose(index) != 0)
        return 1;
    mc_ignore_npcs = strcmp(argv[1], "npcs") != 0;
    for (int i = 2; i < argc; i++)
        mc_abilities[strtol(argv[i], NULL, 10)] = 1;

    while (fgets(line, sizeof line, stdin)) {
        char *rest = line;
        long map = strtol(rest, &rest, 10), x = strtol(rest, &rest, 10),
             y = strtol(rest, &rest, 10);
        char *presses = strtok(rest, " ");
        play(maps, (uint16_t)map, (uint8_t)x, (uint8_t)y, presses, *strtok(NULL, " ") == '1');
        printf("%d %d %d\n", mc_player.map, mc_player.x, mc_player.y);
    }
    return 0;
}
