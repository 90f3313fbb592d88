/* The rules of docs/progress.md, one move at a time. Every search and every replay goes through
 * here, and all that a move changes can be undone. */
#ifndef MAPC_PLAY_H
#define MAPC_PLAY_H

#include "story.h"

typedef struct Position {
    uint32_t map;
    MpNode node;
    uint32_t returns; /* The top of the stack of return places, in the story's; or MP_NONE. */
} Position;

typedef struct Press {
    uint32_t choice; /* Which of the warps that it sets off, as in a lift. A link's edge. */
    uint8_t dir;     /* MP_NO_DIR for a link. */
    uint8_t lacking; /* For what a press does in want of an ability: that ability. Else 0. */
} Press;

typedef enum PlayEventKind {
    EVENT_FIRED,
    EVENT_NOTED, /* A trigger that is not working would have fired. */
    EVENT_PAID,
    EVENT_PUSHED, /* The `id` is the cell that the boulder left. */
    EVENT_MEETS,  /* In a survey: a gate, a trigger or a map's resets. */
    EVENT_NEEDS,  /* In a survey: the `id` is an ability's name. */
    EVENT_LACKS   /* Likewise. */
} PlayEventKind;

typedef struct PlayEvent {
    PlayEventKind kind;
    uint32_t id; /* A thing, unless the kind says otherwise. */
} PlayEvent;

typedef struct PlayChange {
    uint32_t variable;
    int32_t before;
} PlayChange;

/* Asks what a move could do in any state. It then changes no variable, passes every gate, has every
 * ability, meets no boulder or hole, and is sent away by no cutscene. */
typedef struct PlaySurvey {
    MpAbilities assumed; /* Those that need no event. */
    GArray *detours;     /* Position: where else the move might end. */
    uint32_t choices;    /* How many warps the move could choose from. */
    uint8_t fallback;    /* An ability without which the press makes another move, or 0. */
    bool slid;
} PlaySurvey;

typedef struct Play {
    Story *story;
    Position at;
    int32_t *variables;
    PlayChange *changes;
    PlayEvent *events;
    uint32_t change_count, change_room, event_count, event_room;

    const bool *working;   /* By thing, or NULL for all: the triggers that do anything. */
    const bool *forbidden; /* By thing, or NULL: a move that would fire or pay one is refused. */
    PlaySurvey *survey;    /* Or NULL. */

    /* These are set by a move, and never cleared by one. */
    bool balked; /* A condition or a price was not met. */
    bool left;   /* The player left the map, if only for another place on it. */
} Play;

typedef struct PlayMark {
    Position at;
    uint32_t change_count, event_count;
} PlayMark;

/* The player is nowhere yet. */
void play_init(Play *play, Story *story);
void play_clear(Play *play);

static inline PlayMark play_mark(const Play *play)
{
    return (PlayMark){play->at, play->change_count, play->event_count};
}

/* A zeroed mark undoes everything. */
void play_undo(Play *play, PlayMark mark);

void play_set(Play *play, uint32_t variable, int32_t value);
int32_t play_count(const Play *play, uint32_t name);
bool play_holds(const Play *play, MpRange condition);

/* Applies a thing's effects, whatever its condition and price. */
void play_apply(Play *play, uint32_t thing);

/* Puts the player down, and that map's boulders and holes at home. */
void play_arrive(Play *play, Position at);
/* Takes away the boulders and holes of the player's map. */
void play_put_away(Play *play);

/* False if it is no move, and then nothing has changed. */
bool play_move(Play *play, Press press);

/* Does for real what a survey's event stands for. False if that refuses the move. */
bool play_meet(Play *play, PlayEvent event);

bool play_is_won(const Play *play);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Play, play_clear)

#endif
