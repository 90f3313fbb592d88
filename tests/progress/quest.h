/* Small seeded games, and a second reading of docs/progress.md that visits their every state. It
 * shares no code with mapc. */
#ifndef MAPC_TEST_QUEST_H
#define MAPC_TEST_QUEST_H

#include "harness.h"

enum {
    QUEST_MAPS = 2,
    QUEST_WIDTH = 7,
    QUEST_HEIGHT = 4,
    QUEST_THINGS = 16,
    /* Names are n0 to n2, which effects change; n3, which plates hold; and surf. */
    NAME_HELD = 3,
    NAME_SURF = 4,
    QUEST_NAMES = 5,
    NO_NAME = -1
};

typedef enum QuestClass {
    Q_START,
    Q_GOAL,
    Q_WARP,
    Q_GATE,
    Q_ITEM,
    Q_SWITCH,
    Q_NPC,
    Q_CUTSCENE,
    Q_BOULDER,
    Q_PLATE,
    Q_HOLE
} QuestClass;

typedef struct QuestSpot {
    signed char map, x, y;
} QuestSpot;

/* One or two terms, or none. */
typedef struct QuestCondition {
    int count;
    struct {
        int name, least;
        bool negated;
    } terms[2];
    bool either;
} QuestCondition;

typedef struct QuestThing {
    QuestClass class;
    QuestSpot at, to; /* `to.map` is -1 if it leads nowhere. */
    QuestCondition when, present;
    int takes, gives, clears, sets, toggles; /* Each a name, or NO_NAME. */
    bool holds, repeats;
} QuestThing;

typedef struct Quest {
    char cells[QUEST_MAPS][QUEST_HEIGHT][QUEST_WIDTH]; /* Of # . * ~ and ledges. */
    QuestThing things[QUEST_THINGS];
    int thing_count;
    int resets[QUEST_MAPS];
    QuestCondition surf; /* If it has terms, surf is derived. */
} Quest;

Quest quest_generate(guint32 seed);

/* As a folder with the diagrams m0.txt and m1.txt, and a mapc.yaml. */
void quest_write(const Quest *quest, const char *folder);

typedef struct QuestAnswer {
    const char *verdict; /* NULL if the game has too many states. */
    int witness_length;  /* Or -1. */
    /* As "m0 m0:1,2 | m1 goal | ", and as "m0:1,2 m1:0,0 ". Each list is sorted. */
    const char *spheres, *unobtainable;
} QuestAnswer;

QuestAnswer quest_solve(const Quest *quest);

/* Where moves from the start lead: "won", "lost", "open" or "refused". */
const char *quest_replay(const Quest *quest, const char *moves);

/* "a b c ", from strings in any order. It frees them. */
const char *quest_sorted(GPtrArray *words);

#endif
