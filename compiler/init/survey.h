/* What a folder holds: which kind of game, and the names that its Tiled maps use. */
#ifndef MAPC_SURVEY_H
#define MAPC_SURVEY_H

#include "game_module.h"

typedef enum SurveyGame {
    SURVEY_NO_MAPS,
    SURVEY_MAPS, /* Tiled maps or diagrams. */
    SURVEY_TUXEMON,
    SURVEY_WHOLE_GAME
} SurveyGame;

typedef enum SurveyKind {
    SURVEY_PROPERTY,
    SURVEY_CLASS,
    SURVEY_TILE_LAYER,
    SURVEY_OBJECT_LAYER
} SurveyKind;

/* Names that differ only in letter case are one, spelt as it was first met. */
typedef struct SurveyName {
    SurveyKind kind;
    const char *name;
    const char *example; /* A property's first value. */
    const char *file;    /* The first map that has it, from the surveyed folder. */
} SurveyName;

/* Its strings are interned. */
typedef struct Survey {
    SurveyGame game;
    const GameModule *whole_game;
    size_t maps;
    char *home;            /* The deepest folder that holds every map, from the surveyed one. */
    bool has_shapes;       /* A tile has collision shapes. */
    GTree *names;          /* A set of SurveyName, by kind and then name. */
    GPtrArray *unreadable; /* Paths from the surveyed folder. */
} Survey;

Survey *survey_new(void);
void survey_free(Survey *survey);

/* A map that cannot be read gets a warning. False if the folder cannot be searched. */
bool survey_folder(Survey *survey, const char *folder, GameTable games, Diags *diags);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_free)

#endif
