/* Adds what `goal`, `derived` and `things` in mapc.yaml say to maps from any source. */
#ifndef MAPC_STORY_SETTINGS_H
#define MAPC_STORY_SETTINGS_H

#include "import.h"

void story_settings_apply(const Import *import, Diags *diags);

#endif
