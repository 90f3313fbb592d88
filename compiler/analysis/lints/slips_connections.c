/* Neighbouring maps must say the same of each other. If A has B to its north, shifted by 4 cells,
 * then B has A to its south, shifted by -4. */
#include "slips.h"
#include "text.h"

static const char *const sides[] = {
    [MP_UP] = "north", [MP_DOWN] = "south", [MP_LEFT] = "west", [MP_RIGHT] = "east"};

/* The cell that is `along` cells along one side, or MP_NONE. */
static uint32_t edge_cell(const MpMap *map, MpDir side, int64_t along)
{
    int far_x = side == MP_RIGHT ? (int)map->width - 1 : 0;
    int far_y = side == MP_DOWN ? (int)map->height - 1 : 0;
    if (along < 0 || along >= MP_MAX_SIDE)
        return MP_NONE;
    return side <= MP_DOWN ? mp_cell_at(map, (int)along, far_y)
                           : mp_cell_at(map, far_x, (int)along);
}

/* The first cell on which the player can stand facing open ground of `other`; or MP_NONE. */
static uint32_t first_crossing(const SlipMap *own, MpDir side, const MpMap *other, int64_t offset)
{
    uint32_t cell;
    for (int along = 0; (cell = edge_cell(own->map, side, along)) != MP_NONE; along++) {
        uint32_t beyond = edge_cell(other, mp_opposite(side), along - offset);
        if (own->visits[cell] == VISIT_STANDING && beyond != MP_NONE && other->cells[beyond].layer)
            return cell;
    }
    return MP_NONE;
}

/* The one that agrees, if there are several; NULL if there is none. */
static const MpConnection *find_way_back(const MpMap *map, const MpConnection *out,
                                         const MpMap *other)
{
    const MpConnection *found = NULL;
    for (uint32_t i = 0; i < other->connection_count; i++) {
        const MpConnection *back = &other->connections[i];
        if (back->to_map == map->index && back->side == (uint32_t)mp_opposite((MpDir)out->side) &&
            (!found || (int64_t)back->offset == -(int64_t)out->offset))
            found = back;
    }
    return found;
}

/* Either offset may be the wrong one, and may hide the opening that the other shows. */
static uint32_t crossing_by_either(const SlipMap *own, const MpConnection *out,
                                   const SlipMap *other, const MpConnection *back)
{
    return MIN(first_crossing(own, (MpDir)out->side, other->map, out->offset),
               first_crossing(own, (MpDir)out->side, other->map, -(int64_t)back->offset));
}

static void report_mismatch(const SlipMap *own, const MpConnection *out, const SlipMap *other,
                            const MpConnection *back)
{
    uint32_t cell = crossing_by_either(own, out, other, back);
    bool is_crossed = cell != MP_NONE || crossing_by_either(other, back, own, out) != MP_NONE;
    size_t gap = (size_t)ABS((int64_t)out->offset + back->offset);
    Finding *finding =
        finding_add(own->report, FINDING_CONNECTION_MISMATCH, own->map, cell,
                    "the connection %s to %s and the one back are %zu cell%s out of line",
                    sides[out->side], other->map->name, gap, text_plural(gap));
    finding->help = g_strdup("make each offset the negative of the other");
    finding->connection = out;
    if (!is_crossed)
        finding->severity = SEVERITY_NOTE;
}

static void report_one_way(const SlipMap *own, const MpConnection *out, const SlipMap *other)
{
    MpDir side = (MpDir)out->side;
    uint32_t cell = first_crossing(own, side, other->map, out->offset);
    if (cell == MP_NONE)
        return;
    int along = side <= MP_DOWN ? mp_cell_x(own->map, cell) : mp_cell_y(own->map, cell);
    finding_add(other->report, FINDING_ONE_WAY_CONNECTION, other->map,
                edge_cell(other->map, mp_opposite(side), (int64_t)along - out->offset),
                "the player can walk in from %s, but no connection leads %s back to it",
                own->map->name, sides[mp_opposite(side)])
        ->help = g_strdup("add that connection, with the negative of the other's offset");
}

void check_connections(const Slips *slips, const SlipMap *own)
{
    for (uint32_t i = 0; i < own->map->connection_count; i++) {
        const MpConnection *out = &own->map->connections[i];
        if (out->to_map == MP_NONE)
            continue;
        const SlipMap *other = &slips->maps[out->to_map];
        const MpConnection *back = find_way_back(own->map, out, other->map);
        if (!back && other->report)
            report_one_way(own, out, other);
        else if (back && (int64_t)back->offset != -(int64_t)out->offset && own->report)
            report_mismatch(own, out, other, back);
    }
}
