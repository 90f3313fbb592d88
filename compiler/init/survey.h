/* What a folder holds: which kind of game, and for Tiled maps, everything in them that has a name
 * or a property. */
#ifndef MAPC_SURVEY_H
#define MAPC_SURVEY_H

#include "rule_table.h"
#include "tiled.h"

/* One thing that a rule could be about: an object, a tile layer, a placed tile, or a map. */
typedef struct Sample {
    SubjectKind kind;
    guint map;
    const TiledLayer *layer;   /* Of an object; or the tile layer itself. */
    const TiledObject *object; /* Or NULL. */
    const TiledTraits *traits;
    bool claimed; /* A guess has said what it is. */
} Sample;

typedef struct Survey {
    const char *folder;
    GameTable games;
    const GameModule *whole_game; /* If the folder is one, such as a disassembly. */
    size_t map_count;             /* Of any kind. */
    char *home;                   /* The deepest folder that holds every map, from `folder`. */
    GPtrArray *unreadable;        /* Interned paths from `folder`. */

    TiledCache *cache;
    GPtrArray *maps;     /* TiledMap */
    GArray *samples;     /* Sample, map by map. */
    GArray *first;       /* guint: by map, its first sample; and then their count. */
    GHashTable *by_name; /* From a map's loose name to 1 + its index. */
} Survey;

/* A map that cannot be read gets a warning. NULL if the folder cannot be searched. */
Survey *survey_folder(const char *folder, GameTable games, Diags *diags);
void survey_free(Survey *survey);

/* Lists a file as unreadable, and warns of the error that makes it so. False if it was listed. */
bool survey_leave_out(Survey *survey, const char *path, const Diag *error, Diags *diags);

/* The index of the map that a name, file name or path means, however loosely; or -1. */
int survey_find_map(const Survey *survey, const char *reference);

static inline Sample *survey_sample(const Survey *survey, guint index)
{
    return &g_array_index(survey->samples, Sample, index);
}

static inline const TiledMap *survey_map(const Survey *survey, guint index)
{
    return survey->maps->pdata[index];
}

/* An object's name, or a tile layer's; else "". */
const char *sample_name(const Sample *sample);

/* The TiledProperty in force under each name, but for a class's empty fields. */
GPtrArray *sample_properties(const Sample *sample);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_free)

#endif
