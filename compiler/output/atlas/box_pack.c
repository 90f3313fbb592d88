/* Has stb_rect_pack try a few widths, and keeps the best. */
#include "box_pack.h"

#include <math.h>

#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>

enum {
    TRIES = 12
};
#define NARROWEST 0.8 /* Of the width that a block without waste would have. */
#define WIDENING 1.07

/* Given one box at a time, stb keeps their order, and places each as high and then as far left as
 * it can. */
static Box pack_to_width(Box *boxes, size_t count, int gap, int width)
{
    int node_count = (int)count + 2;
    g_autofree stbrp_node *nodes = g_new(stbrp_node, node_count);
    stbrp_context target;
    stbrp_init_target(&target, width, INT_MAX / 2, nodes, node_count);
    stbrp_setup_allow_out_of_mem(&target,
                                 true); /* Or it rounds widths up. There are nodes enough. */
    Box all = {0};
    for (size_t i = 0; i < count; i++) {
        stbrp_rect room = {.w = boxes[i].width + gap, .h = boxes[i].height + gap};
        stbrp_pack_rects(&target, &room, 1);
        boxes[i].x = room.x;
        boxes[i].y = room.y;
        all.width = MAX(all.width, room.x + boxes[i].width);
        all.height = MAX(all.height, room.y + boxes[i].height);
    }
    return all;
}

/* Lower is better: it counts both waste and a bad shape. */
static double cost(Box all, double aspect)
{
    double side = fmax(all.width, all.height * aspect);
    return side * side / aspect + (double)all.width * all.height;
}

Box box_pack(Box *boxes, size_t count, int gap, double aspect)
{
    double area = 0;
    int widest = 0;
    for (size_t i = 0; i < count; i++) {
        area += (double)(boxes[i].width + gap) * (boxes[i].height + gap);
        widest = MAX(widest, boxes[i].width + gap);
    }
    double width = fmax(NARROWEST * sqrt(area * aspect), widest), best_cost = INFINITY;
    int best_width = widest;
    for (int i = 0; i < TRIES; i++, width *= WIDENING) {
        double this_cost = cost(pack_to_width(boxes, count, gap, (int)width), aspect);
        if (this_cost < best_cost) {
            best_cost = this_cost;
            best_width = (int)width;
        }
    }
    return pack_to_width(boxes, count, gap, best_width);
}
