/* What one mapc.yaml says. */
#ifndef MAPC_SETTINGS_H
#define MAPC_SETTINGS_H

#include "project.h"

#define SETTINGS_FILE_NAME "mapc.yaml"

enum {
    SETTINGS_MAX_ALIASES = 10000
};

typedef struct SettingsFile {
    const char *path, *folder; /* NULL if there is no file. */
    GameTable games;
    Settings settings;
    GArray *sources, *excludes; /* Setting: paths and patterns as written. */
} SettingsFile;

/* Reports every fault and keeps the rest, so it is never NULL. With no `path`, the defaults.
 * They are laid over a preset: `preset`, or if that is NULL, the one that the file names. */
SettingsFile *settings_read(const char *path, const char *preset, GameTable games, Diags *diags);
void settings_free(SettingsFile *file);

/* Adds each name of a list such as "surf, cut". */
void settings_add_abilities(GPtrArray *abilities, const char *list);
void settings_set(Settings *settings, const char *name, Setting value); /* A game's own. */
void settings_clear(Settings *settings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SettingsFile, settings_free)

#endif
