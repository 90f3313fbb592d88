/* Tiled loads the extensions of the open project, so the extension goes beside the project's file,
 * where the whole team gets it from version control. */
#include "tiled_setup.h"

#include <errno.h>
#include <jansson.h>
#include <string.h>

#include "embedded.h"
#include "file.h"
#include "text.h"

extern const EmbeddedFile tiled_extension_files[], tiled_project_file[];

static bool write_file(const char *folder, const char *name, const char *text, GString *log,
                       Diags *diags)
{
    g_autofree char *path = file_join(folder, name);
    if (g_mkdir_with_parents(folder, 0777) != 0 || !file_write(path, text, strlen(text))) {
        diag_error(diags, loc_at(path, 0), "write-failed", "cannot write this file: %s",
                   g_strerror(errno));
        return diag_help(diags, "name a folder that you can write to");
    }
    text_append_printable(g_string_append(log, "wrote "), path);
    g_string_append_c(log, '\n');
    return true;
}

/* The first project in a folder, or else in one of its own folders. Interned; NULL for none. */
static const char *find_project(const char *folder, bool in_subfolders)
{
    g_autoptr(GPtrArray) names = file_list(folder, NULL);
    for (guint i = 0; i < names->len; i++)
        if (file_has_extension(names->pdata[i], ".tiled-project"))
            return file_resolve(folder, names->pdata[i]);
    const char *project = NULL;
    for (guint i = 0; in_subfolders && i < names->len && !project; i++)
        project = find_project(file_resolve(folder, names->pdata[i]), false);
    return project;
}

/* A project that is the user's own is not edited. Tiled can import the types from a file. */
static bool offer_types(const char *project, GString *log, Diags *diags)
{
    static const char name[] = "mapc-types.json";
    g_autofree char *path = file_join(file_folder(project), name);
    json_t *ours = json_loads(tiled_project_file->bytes, 0, NULL);
    json_t *theirs = json_load_file(project, 0, NULL);
    const json_t *types = json_object_get(ours, "propertyTypes");
    bool has_them = json_equal(types, json_object_get(theirs, "propertyTypes"));
    g_autofree char *text = json_dumps(types, JSON_INDENT(4));
    json_decref(ours);
    json_decref(theirs);
    if (has_them || g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    if (!write_file(file_folder(project), name, text, log, diags))
        return false;
    g_string_append(log, "  For mapc's classes and enums, import that in Tiled's editor of custom "
                         "types, in the View menu.\n");
    return true;
}

static const char *extensions_folder(const char *project)
{
    json_t *json = json_load_file(project, 0, NULL);
    const char *named = json_string_value(json_object_get(json, "extensionsPath"));
    const char *folder = file_resolve(file_folder(project), named && *named ? named : "extensions");
    json_decref(json);
    return folder;
}

bool tiled_setup(const char *folder, GString *log, Diags *diags)
{
    const char *project = find_project(folder, true);
    if (project
            ? !offer_types(project, log, diags)
            : !write_file(folder, tiled_project_file->name, tiled_project_file->bytes, log, diags))
        return false;
    if (!project)
        project = file_resolve(folder, tiled_project_file->name);

    g_autofree char *home = file_join(extensions_folder(project), "mapc");
    for (const EmbeddedFile *file = tiled_extension_files; file->name; file++)
        if (!write_file(home, file->name, file->bytes, log, diags))
            return false;
    text_append_printable(g_string_append(log, "\nOpen "), project);
    g_string_append(log, " in Tiled, and choose Enable Extensions when it asks.\n"
                         "Each save then lists mapc's findings in the Issues view.\n");
    return true;
}
