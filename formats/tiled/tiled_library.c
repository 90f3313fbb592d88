/* The files that maps share, each read once however many threads ask for it.
 *
 * A thread holds an entry's lock while it reads that file. That cannot deadlock: a template waits
 * only for deeper templates and for tilesets, and a tileset only for templates without tiles. */
#include <pthread.h>
#include <string.h>

#include "file.h"
#include "tiled_reader.h"

struct TiledLibrary {
    pthread_mutex_t lock; /* Over the two tables. */
    GHashTable *entries;  /* From a description of the request to its Entry. */
    GHashTable *projects; /* From a folder to the path of its project, or to NULL. */
    bool opens_images;
};

typedef struct Entry {
    pthread_mutex_t lock;
    bool done;
    const void *result;
    TiledDoc *doc;
    GPtrArray *inputs;
    Diags diags;
} Entry;

static void free_entry(void *item)
{
    Entry *entry = item;
    pthread_mutex_destroy(&entry->lock);
    tiled_doc_free(entry->doc);
    g_ptr_array_unref(entry->inputs);
    diags_clear(&entry->diags);
    g_free(entry);
}

TiledLibrary *tiled_library_new(bool opens_images)
{
    TiledLibrary *library = g_new(TiledLibrary, 1);
    pthread_mutex_init(&library->lock, NULL);
    library->entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_entry);
    library->projects = g_hash_table_new(NULL, NULL);
    library->opens_images = opens_images;
    return library;
}

bool tiled_opens_images(const TiledLibrary *library)
{
    return library->opens_images;
}

void tiled_library_free(TiledLibrary *library)
{
    if (!library)
        return;
    pthread_mutex_destroy(&library->lock);
    g_hash_table_unref(library->entries);
    g_hash_table_unref(library->projects);
    g_free(library);
}

static Entry *find_entry(const TiledReader *reader, const char *path, const char *kind)
{
    TiledLibrary *library = reader->library;
    g_autofree char *key = g_strdup_printf("%s %p %d %d %s", kind, (const void *)reader->project,
                                           reader->template_depth, reader->in_tileset, path);
    pthread_mutex_lock(&library->lock);
    Entry *entry = g_hash_table_lookup(library->entries, key);
    if (!entry) {
        entry = g_new0(Entry, 1);
        pthread_mutex_init(&entry->lock, NULL);
        entry->inputs = g_ptr_array_new();
        g_hash_table_insert(library->entries, g_steal_pointer(&key), entry);
    }
    pthread_mutex_unlock(&library->lock);
    return entry;
}

const void *tiled_share(TiledReader *asker, const char *path, const char *kind, TiledBuild build)
{
    bool is_template = strcmp(kind, "template") == 0;
    TiledReader reader = {
        .library = asker->library,
        .project = asker->project,
        .template_depth = is_template ? asker->template_depth + 1 : 0,
        .in_tileset = is_template && asker->in_tileset,
    };
    Entry *entry = find_entry(&reader, path, kind);
    pthread_mutex_lock(&entry->lock);
    if (!entry->done) {
        reader.doc = entry->doc = tiled_doc_read(path, kind, &entry->diags);
        reader.inputs = entry->inputs;
        g_ptr_array_add(entry->inputs, (void *)path);
        entry->result = entry->doc ? build(&reader, entry->doc->root) : NULL;
        entry->done = true;
    }
    pthread_mutex_unlock(&entry->lock);

    diags_append(asker->doc->diags, &entry->diags);
    g_ptr_array_extend(asker->inputs, entry->inputs, NULL, NULL);
    return entry->diags.errors ? NULL : entry->result;
}

const void *tiled_share_named(TiledReader *asker, const TiledNode *node, const char *attribute,
                              const char *kind, TiledBuild build)
{
    const char *source = tiled_string(node, attribute, "");
    const char *path = file_resolve(asker->doc->folder, source);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return tiled_share(asker, path, kind, build);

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

/* Of several, the first by name. */
static const char *project_in(const char *folder)
{
    g_autoptr(GPtrArray) names = file_list(folder, NULL);
    for (guint i = 0; i < names->len; i++)
        if (file_has_extension(names->pdata[i], ".tiled-project"))
            return file_resolve(folder, names->pdata[i]);
    return NULL;
}

static const char *project_above(const char *folder)
{
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    const char *project = project_in(folder);
    for (const char *slash = absolute; !project && (slash = strchr(slash, '/')); slash++) {
        folder = file_resolve(folder, "..");
        project = project_in(folder);
    }
    return project;
}

const char *tiled_find_project(TiledLibrary *library, const char *folder)
{
    void *project;
    pthread_mutex_lock(&library->lock);
    if (!g_hash_table_lookup_extended(library->projects, folder, NULL, &project)) {
        project = (void *)project_above(folder);
        g_hash_table_insert(library->projects, (void *)folder, project);
    }
    pthread_mutex_unlock(&library->lock);
    return project;
}
