/* Each box goes as high as it can, then as far left, under the outline of those before it. A few
 * widths are tried, and the best kept. */
#include "skyline.h"

#include <math.h>

enum {
    TRIES = 12
};
#define NARROWEST 0.8 /* Of the width that a block without waste would have. */
#define WIDENING 1.07

/* The outline is at `y` from `x` to the next step's. */
typedef struct Step {
    int x, y;
} Step;

static void find_place(const GArray *outline, int width, Box *box)
{
    const Step *steps = (const Step *)(const void *)outline->data;
    box->y = INT_MAX;
    for (guint i = 0; i < outline->len && steps[i].x + box->width <= width; i++) {
        int y = 0;
        for (guint j = i; j < outline->len && steps[j].x < steps[i].x + box->width && y < box->y;
             j++)
            y = MAX(y, steps[j].y);
        if (y < box->y) {
            box->x = steps[i].x;
            box->y = y;
        }
    }
}

static void lower_outline(GArray *outline, Box box)
{
    const Step *steps = (const Step *)(const void *)outline->data;
    guint first = 0;
    while (steps[first].x < box.x)
        first++;
    guint end = first;
    while (end < outline->len && steps[end].x <= box.x + box.width)
        end++;
    const Step added[] = {{box.x, box.y + box.height}, {box.x + box.width, steps[end - 1].y}};
    g_array_remove_range(outline, first, end - first);
    g_array_insert_vals(outline, first, added, G_N_ELEMENTS(added));
}

static Box pack_to_width(Box *boxes, size_t count, int gap, int width)
{
    g_autoptr(GArray) outline = g_array_new(FALSE, TRUE, sizeof(Step));
    g_array_set_size(outline, 1);
    Box all = {0};
    for (size_t i = 0; i < count; i++) {
        Box room = {0, 0, boxes[i].width + gap, boxes[i].height + gap};
        find_place(outline, width, &room);
        lower_outline(outline, room);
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

Box skyline_pack(Box *boxes, size_t count, int gap, double aspect)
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
