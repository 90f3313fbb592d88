/* Finds the places that the settings name, and puts their things there.
 *
 * "town:9,2 10,2: gate; when 8 badge" makes one gate of two cells. A bare map takes a goal, which
 * is then all of it, or the map's own properties, such as "resets lit". */
#include "story_settings.h"

#include <string.h>

#include "object_line.h"
#include "text.h"
#include "thing.h"

/* A map with some of its cells, or none. */
typedef struct Site {
    WorldMap *map;
    GArray *cells;
} Site;

static WorldMap *find_map(const Import *import, const char *name, Loc loc, Diags *diags)
{
    const GPtrArray *maps = import->world->maps;
    for (guint i = 0; i < maps->len; i++)
        if (strcmp(world_map(import->world, i)->name, name) == 0)
            return maps->pdata[i];

    g_autofree const char **names = g_new0(const char *, maps->len + 1);
    for (guint i = 0; i < maps->len; i++)
        names[i] = world_map(import->world, i)->name;
    int index = text_lookup(name, names);
    if (index < 0 && !import->settings->borrowed) {
        diag_error(diags, loc, "unknown-map", "there is no map called '%s'", name);
        diag_suggest(diags, name, names);
    } else if (index < 0 && maps->len > 1) {
        diag_note(diags, loc, "progress-left-out",
                  "there is no map called '%s' here, so this is left out", name);
    }
    return index < 0 ? NULL : maps->pdata[index];
}

static bool add_cell(Site *site, const char *text, Loc loc, Diags *diags)
{
    const WorldMap *map = site->map;
    g_autofree char *place = g_strconcat(":", text, NULL);
    int x, y;
    const WorldCell *cell = NULL;
    if (text_split_place(place, &x, &y) && ABS((int64_t)x) < INT_MAX / 2 &&
        ABS((int64_t)y) < INT_MAX / 2)
        cell = world_cell(map, x - map->origin_x, y - map->origin_y);
    if (!cell) {
        diag_error(diags, loc, "bad-setting", "'%s' is no cell of %s, which is %d x %d", text,
                   map->name, map->width, map->height);
        return diag_help(diags, "write a place as MAP:X,Y, and further cells after spaces");
    }
    g_array_append_vals(site->cells, &(uint32_t){(uint32_t)(cell - map->cells)}, 1);
    return true;
}

/* False after an error, or for a map that is rightly not loaded. */
static bool find_site(const Import *import, const char *place, Loc loc, Site *site, Diags *diags)
{
    g_autofree char *name = text_plain_spaces(g_strdup(place));
    char *colon = strrchr(name, ':');
    if (colon)
        *colon = '\0';
    site->map = find_map(import, g_strstrip(name), loc, diags);
    if (!site->map || !colon)
        return site->map != NULL;
    g_autoptr(GString) list = g_string_new(colon + 1);
    g_string_replace(list, ", ", ",", 0);
    g_auto(GStrv) cells = g_strsplit(list->str, " ", -1);
    for (char **cell = cells; *cell; cell++)
        if (**cell && !add_cell(site, *cell, loc, diags))
            return false;
    return site->cells->len > 0 || add_cell(site, "", loc, diags);
}

static void add_thing(const Import *import, const char *place, Setting text, Diags *diags)
{
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    Site site = {NULL, cells};
    if (!find_site(import, place, text.loc, &site, diags))
        return;
    if (cells->len == 0 && g_ascii_strncasecmp(text.value, "goal", strlen("goal")) != 0) {
        object_line_set_map(text.value, text.loc, import, site.map, diags);
        return;
    }
    g_autoptr(ObjectLine) line = object_line_parse(text.value, text.loc, diags);
    if (line && object_line_ground(line)) {
        diag_error(diags, text.loc, "bad-property", "'on' is only for a diagram's legend");
        diag_help(diags, "to change the cell, use 'layer', as in 'switch; layer 0'");
    } else if (line) {
        object_line_place(line, site.map, NULL, (const uint32_t *)cells->data, cells->len, diags);
    }
}

void story_settings_apply(const Import *import, Diags *diags)
{
    const Settings *settings = import->settings;
    for (guint i = 0; settings->things && i < settings->things->len; i++) {
        KeyedSetting thing = g_array_index(settings->things, KeyedSetting, i);
        add_thing(import, thing.key, thing.setting, diags);
    }
    if (settings->goal.value)
        add_thing(import, settings->goal.value, (Setting){"goal", settings->goal.loc}, diags);
    for (guint i = 0; settings->derived && i < settings->derived->len; i++) {
        KeyedSetting derived = g_array_index(settings->derived, KeyedSetting, i);
        thing_add_derived(import->world, derived.key,
                          (ThingText){derived.setting.value, derived.setting.loc}, diags);
    }
}
