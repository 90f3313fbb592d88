/* What the checks found. */
#ifndef MAPC_FINDING_H
#define MAPC_FINDING_H

#include "diag.h"
#include "mappack.h"

typedef enum FindingCode {
    FINDING_SOFT_LOCK,
    FINDING_TRAP,
    FINDING_BAD_WARP,
    FINDING_TILE_RANGE,
    FINDING_ENGINE_LIMIT,
    FINDING_UNWINNABLE,
    FINDING_DEAD_END,
    FINDING_UNDECIDED,
    FINDING_NOT_UNDERSTOOD,
    FINDING_CONNECTION_MISMATCH,
    FINDING_DEAD_WARP,
    FINDING_BLOCKED_DOOR,
    FINDING_DOOR_MISMATCH,
    FINDING_ONE_WAY_CONNECTION,
    FINDING_OFF_MAP,
    FINDING_OPEN_EDGE,
    FINDING_UNREACHABLE,
    FINDING_UNOBTAINABLE,
    FINDING_NPC_MISPLACED,
    FINDING_PIN,
    FINDING_NPC_STUCK,
    FINDING_NO_RETURN,
    FINDING_NO_WAY_OUT,
    FINDING_NOT_LOADED,
    FINDING_INPUT, /* Any warning from reading the game. Its `name` tells which. */
    FINDING_CODE_COUNT
} FindingCode;

/* Indexed by FindingCode, and ended by NULL. */
extern const char *const finding_codes[];

/* A code's usual severity. */
Severity finding_severity(FindingCode code);

/* Soft-locks this near each other have one cause. */
enum {
    SOFT_LOCK_SPREAD = 2
};

/* One actor's move. */
typedef struct WitnessStep {
    uint32_t walker;     /* MP_NONE for the player. */
    const char *presses; /* "U", or a link's. Lives as long as the pack. */
    MpNode to;           /* Where the actor then is. A walker's level is 0. */
} WitnessStep;

/* The moves from an entry, with every walker at home, to a locked state. */
typedef struct Witness {
    MpNode entry;
    GArray *steps; /* WitnessStep. NULL if the finding has no witness. */
} Witness;

/* A walker as a finding shows it. */
typedef struct FindingActor {
    uint32_t walker; /* MP_NONE for one that --any-npc supposes. */
    uint32_t cell;
} FindingActor;

typedef enum FixKind {
    FIX_NONE,
    FIX_CONNECTOR, /* Make the cell a connector. */
    FIX_BLOCK,     /* Make the cell an obstacle. */
    FIX_AXIS,      /* Keep the walker to `dirs`. */
    FIX_HOME       /* Start the walker on the cell. */
} FixKind;

/* An edit that was tried on the map, and cured the finding without harm. */
typedef struct Fix {
    FixKind kind;
    uint32_t cell; /* For FIX_AXIS, the walker's home. */
    uint32_t walker;
    unsigned dirs;
    char *text;
} Fix;

typedef struct Finding {
    FindingCode code;
    const char *name; /* The code as users see it. */
    Severity severity;
    uint32_t map;                   /* MP_NONE in Report.general. */
    uint32_t cell;                  /* Where it is shown; MP_NONE for the map as a whole. */
    GArray *cells;                  /* uint32_t, ascending: all that it covers. */
    GArray *actors;                 /* FindingActor */
    uint32_t player_cell;           /* Where the player stands in the scene, or MP_NONE. */
    uint32_t target;                /* The cell that a pin keeps the player from, or MP_NONE. */
    uint32_t object;                /* The one whose line to point at, or MP_NONE. */
    const MpConnection *connection; /* Likewise, or NULL. */
    MpAbilities abilities;          /* Those that it takes, beyond what the player always has. */
    MpPlace landing;   /* The obstacle that a warp lands on. Otherwise its `map` is MP_NONE. */
    bool is_stranding; /* A soft-lock in which no walker of this map is in the way. */
    char *message, *help;
    Witness witness;
    const struct ProgressPath
        *path; /* A dead end's witness, in the report's `progress`; or NULL. */
    Fix fix;
    Loc loc;
    bool accepted; /* Only while a report is being sorted out. */
} Finding;

typedef enum Verdict {
    VERDICT_UNCHECKED, /* No way off the map was read, or the map was not searched. */
    VERDICT_SAFE,
    VERDICT_SOFT_LOCK,
    VERDICT_UNDECIDED,
    VERDICT_COUNT
} Verdict;

const char *verdict_name(Verdict verdict);

typedef struct MapReport {
    bool checked;  /* False for a map that --map left out, and when the checks were skipped. */
    bool searched; /* It has a walker and a way out, so there was something to prove. */
    bool gave_up;  /* The search for soft-locks did, perhaps after finding some. */
    Verdict verdict;
    MpAbilities abilities_tried; /* Those that it was searched both with and without. */
    uint32_t removable_walkers;  /* Left out of the search. */
    uint64_t states;             /* That the soft-lock search visited. */
    GArray *findings; /* Finding, worst first; without those that are accepted or switched off. */
    GArray *pins;     /* MpPin: every pin cell, accepted or not. */
    GPtrArray *questions; /* For check_map: what the rest of the game asks of this map. Or NULL. */
    uint8_t *in_play;     /* By cell: not 0 where the player can get to. Or NULL. */
    size_t accepted;      /* Findings that a property or the baseline accepts. */
} MapReport;

typedef struct Report {
    uint32_t map_count;
    MapReport *maps;
    struct Progress *progress; /* Of progress.h, or NULL if it was not proved. Not owned. */
    MapReport general;         /* Findings about the input that belong to no one map. */
    size_t skipped_objects, skipped_files; /* See diag_skipped. */
    Loc home; /* A file of the game, for a report that needs one where a finding has none. */
    const char *base_folder; /* Stored reports give absolute paths from here. */
} Report;

/* A report with no map checked. */
void report_init(Report *report, uint32_t map_count);
void report_clear(Report *report);
void map_report_init(MapReport *report);
void map_report_clear(MapReport *report);

bool map_report_has(const MapReport *report, FindingCode code);

/* How many findings have this severity. */
size_t report_count(const Report *report, Severity severity);

/* Every Finding, by severity, then code, then map. The caller frees the array. */
GPtrArray *report_worst_first(const Report *report);

/* Orders two Finding likewise, and then by place. */
int finding_compare(const void *a, const void *b);

/* Adds a finding on `cell`, with its code's usual severity. The pointer lasts until the next.
 * `map` is NULL for Report.general. */
Finding *finding_add(MapReport *report, FindingCode code, const MpMap *map, uint32_t cell,
                     const char *format, ...) G_GNUC_PRINTF(5, 6);
void finding_add_actor(Finding *finding, uint32_t walker, uint32_t cell);
/* Replaces the cells with a sorted copy of `cells`, without repeats. */
void finding_set_cells(Finding *finding, const GArray *cells);

/* Whether a finding that was at x, y could be this one. A soft-lock may be a step away. */
bool finding_covers(const Finding *finding, const MpMap *map, int x, int y);

/* Names a finding in a way that no edit elsewhere changes. The caller frees it. */
char *finding_key(const Finding *finding, const MpMap *map);

static inline Finding *finding_at(const MapReport *report, size_t index)
{
    return &g_array_index(report->findings, Finding, index);
}

/* Zeroed for a finding of no map. */
static inline MpMap finding_map(const Finding *finding, const MpPack *pack)
{
    return finding->map == MP_NONE ? (MpMap){0} : mp_map(pack, finding->map);
}

static inline const char *walker_name(const MpMap *map, uint32_t walker)
{
    return map->strings + map->objects[map->walkers[walker].object].name;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MapReport, map_report_clear)

#endif
