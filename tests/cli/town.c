/* The game of the command line's tests. */
#include "town.h"

#include "stage.h"

void write_game(void)
{
    stage_write("maps/town.tmx", "...#./.#.../\"\".#.",
                "start 0,0; treasure 4,2; npc 2,2 name=guard; npc 3,1 name=cat movement=left-right;"
                "warp 4,0 to_map=inn to_x=0 to_y=0");
    stage_write("maps/inn.tmx", "...", "warp 2,0 to_map=town to_x=4 to_y=1");
    write_file("maps/pond.txt", "#,###\n#_=.#\n#,~~+\n");
}
