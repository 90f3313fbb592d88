/* The files that maps share, each read once however many threads ask for it.
 *
 * Waiting for a file cannot deadlock: a template waits only for deeper templates and for tilesets,
 * and a tileset only for templates without tiles. */
#include <libxml/parser.h>
#include <string.h>

#include "file.h"
#include "tiled_reader.h"

typedef struct CachedFile {
    const void *result;
    TiledDoc *doc;
    GPtrArray *inputs;
    Diags diags;
} CachedFile;

typedef struct LoadRequest {
    TiledReader reader;
    const char *path, *kind;
    TiledBuild build;
} LoadRequest;

static void free_file(void *item)
{
    CachedFile *file = item;
    tiled_doc_free(file->doc);
    g_ptr_array_unref(file->inputs);
    diags_clear(&file->diags);
    g_free(file);
}

TiledCache *tiled_cache_new(bool opens_images)
{
    xmlInitParser(); /* Before any thread needs it. */
    TiledCache *cache = g_new(TiledCache, 1);
    *cache = (TiledCache){once_cache_new(free_file), once_cache_new(g_free),
                          tiled_project_finder_new(), opens_images};
    return cache;
}

void tiled_cache_free(TiledCache *cache)
{
    once_cache_free(cache->files);
    once_cache_free(cache->paths);
    tiled_project_finder_free(cache->projects);
    g_free(cache);
}

TiledProjectFinder *tiled_cache_projects(TiledCache *cache)
{
    return cache->projects;
}

static void *load_file(void *context)
{
    LoadRequest *request = context;
    CachedFile *file = g_new0(CachedFile, 1);
    request->reader.doc = file->doc = tiled_doc_read(request->path, request->kind, &file->diags);
    request->reader.inputs = file->inputs = g_ptr_array_new();
    g_ptr_array_add(file->inputs, (void *)request->path);
    file->result = file->doc ? request->build(&request->reader, file->doc->root) : NULL;
    return file;
}

const void *tiled_load(TiledReader *asker, const char *path, const char *kind, TiledBuild build)
{
    bool is_template = strcmp(kind, "template") == 0;
    TiledReader reader = {
        .cache = asker->cache,
        .project = asker->project,
        .template_depth = is_template ? asker->template_depth + 1 : 0,
        .in_tileset = is_template && asker->in_tileset,
    };
    g_autofree char *key = g_strdup_printf("%s %p %d %d %s", kind, (const void *)reader.project,
                                           reader.template_depth, reader.in_tileset, path);
    const CachedFile *file = once_cache_get(asker->cache->files, key, load_file,
                                            &(LoadRequest){reader, path, kind, build});
    diags_append(asker->doc->diags, &file->diags);
    g_ptr_array_extend(asker->inputs, file->inputs, NULL, NULL);
    return file->diags.errors ? NULL : file->result;
}

typedef struct Reference {
    TiledDoc *doc;
    const TiledNode *node;
    const char *source;
    const char *path; /* Set by resolve. */
} Reference;

/* NULL if it has a fault, so that each file that makes the mistake is told. */
static void *resolve(void *context)
{
    Reference *reference = context;
    size_t messages = reference->doc->diags->count;
    reference->path = tiled_resolve(reference->doc, reference->node, reference->source);
    return reference->doc->diags->count == messages &&
                   g_file_test(reference->path, G_FILE_TEST_IS_REGULAR)
               ? g_strdup(reference->path)
               : NULL;
}

const void *tiled_load_named(TiledReader *asker, const TiledNode *node, const char *attribute,
                             const char *kind, TiledBuild build)
{
    const char *source = tiled_string(node, attribute, "");
    g_autofree char *key = g_strdup_printf("%p %s", (const void *)asker->doc->folder, source);
    Reference reference = {asker->doc, node, source, NULL};
    const char *known = once_cache_get(asker->cache->paths, key, resolve, &reference);
    const char *path = known ? g_intern_string(known) : reference.path;
    if (known || g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return tiled_load(asker, path, kind, build);

    Diags *diags = asker->doc->diags;
    bool is_tileset = strcmp(kind, "tileset") == 0;
    diag_error(diags, tiled_loc(asker->doc, node),
               is_tileset ? "missing-tileset" : "missing-template",
               g_file_test(path, G_FILE_TEST_EXISTS) ? "the %s '%s' is not a regular file"
                                                     : "cannot find the %s '%s'",
               kind, source);
    if (g_str_has_prefix(source, ":/") || g_str_has_prefix(source, "qrc:"))
        diag_help(diags, "it is built into Tiled for automapping rules, which are no game's "
                         "maps; list this file under 'exclude' in mapc.yaml");
    else
        diag_help(diags, "looked for '%s'; paths start from the folder of this file", path);
    return NULL;
}
