/* Draws each thing with the letter of its class, and lists it as a legend would have it. */
#include "ascii_things.h"

#include "mp_origin.h"
#include "story_text.h"
#include "text.h"

static const AsciiMark marks[MP_THING_RESETS + 1] = {
    [MP_THING_GOAL] = {'$', "goal", TINT_PATH},
    [MP_THING_GATE] = {'A', "gate or lock", TINT_PATH},
    [MP_THING_ITEM] = {'i', "item", TINT_PATH},
    [MP_THING_SWITCH] = {'/', "switch", TINT_PATH},
    [MP_THING_BOULDER] = {'O', "boulder's start", TINT_ACTOR},
    [MP_THING_PLATE] = {'p', "plate", TINT_PATH},
    [MP_THING_HOLE] = {'0', "hole", TINT_PATH},
};

void ascii_mark_things(AsciiGrid *grid, const MpPack *pack)
{
    MpRange things = story_text_things_of(pack, grid->map->index);
    for (uint32_t i = things.first; i < things.first + things.count; i++) {
        const MpThing *thing = story_text_thing(pack, i);
        for (uint32_t j = 0; j < thing->cells.count && marks[thing->kind].letter; j++)
            ascii_mark(grid, story_text_cell(pack, thing, j), &marks[thing->kind]);
    }
}

void ascii_describe_things(GString *out, const MpPack *pack, const MpMap *map)
{
    MpRange things = story_text_things_of(pack, map->index);
    for (uint32_t i = things.first; i < things.first + things.count; i++) {
        const MpThing *thing = story_text_thing(pack, i);
        uint32_t cell = story_text_cell(pack, thing, 0);
        g_autoptr(GString) properties = g_string_new(NULL);
        story_text_properties(properties, pack, thing);
        if (thing->object != MP_NONE && properties->len == 0)
            continue;
        if (cell == MP_NONE)
            g_string_append_printf(out, "%9s ", "map");
        else
            g_string_append_printf(out, "%4d,%-4d ", mp_shown_cell_x(map, cell),
                                   mp_shown_cell_y(map, cell));
        g_string_append_printf(out, "%s%s", story_text_class(thing->kind),
                               properties->len ? "; " : "");
        text_append_printable(out, properties->str);
        g_string_append_c(out, '\n');
    }
}
