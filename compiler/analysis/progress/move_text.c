/* A move is told by the first thing that it changed, or else by where it went. */
#include "move_text.h"

#include "story_text.h"
#include "wording.h"

static void describe_event(GString *out, const Story *story, PlayEvent event, uint32_t map,
                           MpDir dir)
{
    if (event.kind == EVENT_PUSHED) {
        g_string_append(out, "pushing the boulder at ");
        story_text_place(out, story->pack, map, event.id);
        g_string_append_printf(out, " %s", wording_dir(dir));
    } else if (story_has_effect(story, event.id, MP_TERM_TAKES)) {
        g_string_append(out, "spending '");
        story_text_effects(out, story->pack, story->things[event.id].effects, MP_TERM_TAKES);
        g_string_append(out, "' at ");
        story_text_first_cell(out, story->pack, &story->things[event.id]);
    } else {
        g_string_append(out, story_has_effect(story, event.id, MP_TERM_GIVES) ? "taking "
                                                                              : "setting off ");
        story_text_the_thing(out, story->pack, &story->things[event.id]);
    }
}

void move_text_append(GString *out, const Play *play, PlayMark before, Press press)
{
    const Story *story = play->story;
    for (uint32_t i = before.event_count; i < play->event_count; i++) {
        PlayEvent event = play->events[i];
        if (event.kind == EVENT_PUSHED || !story_is_idle(story, event.id)) {
            describe_event(out, story, event, before.at.map, press.dir);
            return;
        }
    }
    const MpMap *map = &story->maps[before.at.map];
    uint32_t cell = mp_node_cell(before.at.node), ahead = mp_cell_beside(map, cell, press.dir);
    uint32_t flags = ahead == MP_NONE ? 0 : map->cells[ahead].flags;
    if (flags & MP_CELL_LEDGE) {
        g_string_append(out, "jumping the ledge at ");
        story_text_place(out, story->pack, map->index, ahead);
        return;
    }
    g_string_append(out, flags & MP_CELL_ICE ? "sliding from " : "going from ");
    story_text_place(out, story->pack, map->index, cell);
    g_string_append(out, " to ");
    story_text_place(out, story->pack, play->at.map, mp_node_cell(play->at.node));
}
