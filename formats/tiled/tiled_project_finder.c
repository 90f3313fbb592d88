/* A project usually lies above its maps, but Tiled lets it lie anywhere and list their folders. So
 * this looks in each folder above the maps, in those folders' own subfolders (such as editor/),
 * and in the folders that it is told of. */
#include "tiled_project_finder.h"

#include <string.h>

#include "ancestors.h"
#include "file.h"
#include "once_cache.h"
#include "tiled_doc.h"

/* What one folder holds. */
typedef struct FolderScan {
    GArray *projects;      /* TiledProjectFile, by name. */
    GPtrArray *subfolders; /* Or what may be: each name that has no extension. */
} FolderScan;

struct TiledProjectFinder {
    OnceCache *scans; /* FolderScan, by path. */
    OnceCache
        *found; /* A pointer to a TiledProjectFile or to nothing, by the folder of the maps. */
    GPtrArray *added; /* Those of the added folders that hold a project. */
};

/* A broken project lists nothing here. Its faults are reported if a map comes to use it. */
static TiledProjectFile read_project(const char *path)
{
    g_auto(Diags) ignored = {0};
    g_autoptr(TiledDoc) doc = tiled_doc_read(path, "project", &ignored);
    const TiledNode *root = doc ? doc->root : NULL;
    const char *rules = tiled_string(root, "automappingRulesFile", NULL);
    TiledProjectFile project = {path, g_ptr_array_new(),
                                rules ? file_resolve(file_folder(path), rules) : NULL};
    for (const TiledNode *node = tiled_child(root, "folders"); node; node = tiled_next(node))
        g_ptr_array_add(project.folders,
                        (void *)file_resolve(file_folder(path), tiled_string(node, "value", ".")));
    return project;
}

static void *scan_folder(void *folder)
{
    FolderScan *scan = g_new(FolderScan, 1);
    *scan = (FolderScan){g_array_new(FALSE, FALSE, sizeof(TiledProjectFile)),
                         g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GPtrArray) names = file_list(folder, NULL);
    for (guint i = 0; i < names->len; i++) {
        if (file_has_extension(names->pdata[i], ".tiled-project")) {
            const char *path = file_resolve(folder, names->pdata[i]);
            if (g_file_test(path, G_FILE_TEST_IS_DIR))
                continue;
            TiledProjectFile project = read_project(path);
            g_array_append_val(scan->projects, project);
        } else if (!strchr(names->pdata[i], '.')) {
            g_ptr_array_add(scan->subfolders, file_join(folder, names->pdata[i]));
        }
    }
    return scan;
}

static void free_scan(void *data)
{
    FolderScan *scan = data;
    for (guint i = 0; i < scan->projects->len; i++)
        g_ptr_array_unref(g_array_index(scan->projects, TiledProjectFile, i).folders);
    g_array_unref(scan->projects);
    g_ptr_array_unref(scan->subfolders);
    g_free(scan);
}

static const FolderScan *scan_of(TiledProjectFinder *finder, const char *folder)
{
    return once_cache_get(finder->scans, folder, scan_folder, (void *)folder);
}

TiledProjectFinder *tiled_project_finder_new(void)
{
    TiledProjectFinder *finder = g_new(TiledProjectFinder, 1);
    *finder =
        (TiledProjectFinder){once_cache_new(free_scan), once_cache_new(g_free), g_ptr_array_new()};
    return finder;
}

void tiled_project_finder_free(TiledProjectFinder *finder)
{
    once_cache_free(finder->scans);
    once_cache_free(finder->found);
    g_ptr_array_unref(finder->added);
    g_free(finder);
}

void tiled_project_finder_add(TiledProjectFinder *finder, const char *folder)
{
    if (scan_of(finder, folder)->projects->len > 0)
        g_ptr_array_add(finder->added, (void *)g_intern_string(folder));
}

static bool lists(const TiledProjectFile *project, const char *maps)
{
    for (guint i = 0; i < project->folders->len; i++) {
        g_autofree char *way_down = file_relative(project->folders->pdata[i], maps);
        if (!g_str_has_prefix(way_down, ".."))
            return true;
    }
    return false;
}

/* The first project in any of the folders that lists `maps`, or NULL. */
static const TiledProjectFile *find_listing(TiledProjectFinder *finder, const GPtrArray *folders,
                                            const char *maps)
{
    for (guint i = 0; i < folders->len; i++) {
        const GArray *projects = scan_of(finder, folders->pdata[i])->projects;
        for (guint j = 0; j < projects->len; j++)
            if (lists(&g_array_index(projects, TiledProjectFile, j), maps))
                return &g_array_index(projects, TiledProjectFile, j);
    }
    return NULL;
}

typedef struct ProjectSearch {
    TiledProjectFinder *finder;
    const char *folder;
} ProjectSearch;

static void *search(void *context)
{
    TiledProjectFinder *finder = ((ProjectSearch *)context)->finder;
    const char *folder = ((ProjectSearch *)context)->folder;
    g_autoptr(GPtrArray) above = ancestors_of(folder);
    const TiledProjectFile *project = find_listing(finder, above, folder);
    if (!project)
        project = find_listing(finder, finder->added, folder);
    for (guint i = 0; i < above->len && !project && !ancestors_is_shared(above->pdata[i]); i++)
        project = find_listing(finder, scan_of(finder, above->pdata[i])->subfolders, folder);
    for (guint i = 0; i < above->len && !project; i++) {
        const GArray *projects = scan_of(finder, above->pdata[i])->projects;
        project = projects->len > 0 ? &g_array_index(projects, TiledProjectFile, 0) : NULL;
    }
    return g_memdup2((const void *)&project, sizeof(void *));
}

const TiledProjectFile *tiled_project_find(TiledProjectFinder *finder, const char *folder)
{
    const TiledProjectFile **found =
        once_cache_get(finder->found, folder, search, &(ProjectSearch){finder, folder});
    return *found;
}
