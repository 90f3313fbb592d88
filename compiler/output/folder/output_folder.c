/* Each build stages its files in a hidden folder of its own, and holds that folder's lock file for
 * as long as it lives. So a stage whose lock is free was left by a killed build. The output
 * folder's own lock file is held only while a stage is made, and while files are put in place. */
#include "output_folder.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <libdeflate.h>
#include <string.h>

#include "file.h"
#include "manifest.h"
#include "os.h"
#include "parallel.h"
#include "text.h"

#define STAGE_PREFIX ".mapc-stage-"
#define LOCK_NAME ".mapc-lock"

enum {
    ORIGIN_DIGITS = 16
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(OsLock, os_unlock)

/* What is in a staged file's place. */
typedef enum Occupant {
    OCCUPANT_NONE_OR_OURS,
    OCCUPANT_SAME, /* The same bytes. */
    OCCUPANT_FOREIGN
} Occupant;

typedef struct Staged {
    ManifestEntry entry;
    char *file;   /* In the stage. */
    char *target; /* Its place. */
    Occupant occupant;
} Staged;

struct OutputFolder {
    char *path; /* Without a slash at its end. */
    char *stage;
    const char *first_made; /* The outermost folder that this build made, or NULL. */
    const char *origin;
    int jobs, next_number;
    OsLock *lock, *stage_lock;
    GArray *listed;       /* ManifestEntry, as last read. */
    GHashTable *contents; /* Their content_key. */
    GMutex mutex;         /* Guards the next two. */
    GArray *staged;       /* Staged */
    GHashTable *kept;     /* Interned names. */
};

/* It names no file, so that a full disk makes one message rather than one for each output. */
static bool cannot_write(const char *where, int error, Diags *diags)
{
    diag_error(diags, (Loc){0}, "unwritable-output", "cannot write to '%s': %s", where,
               g_strerror(error));
    return diag_help(diags, "%s, or choose another folder with -o",
                     error == ENOSPC || error == EFBIG ? "make room on that disk"
                                                       : "check that path and its permissions");
}

/* ---- Which files are ours ---- */

static char *content_key(const char *name, uint32_t crc, uint64_t size)
{
    return g_strdup_printf("%x %" G_GUINT64_FORMAT " %s", crc, size, name);
}

static void read_manifest(OutputFolder *folder)
{
    g_clear_pointer(&folder->listed, g_array_unref);
    folder->listed = manifest_read(folder->path);
    g_hash_table_remove_all(folder->contents);
    for (guint i = 0; i < folder->listed->len; i++) {
        const ManifestEntry *entry = &g_array_index(folder->listed, ManifestEntry, i);
        g_hash_table_add(folder->contents, content_key(entry->path, entry->crc, entry->size));
    }
}

/* NULL for anything but a plain file that can be read. */
static GMappedFile *map_file(const char *path)
{
    bool plain =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK);
    return plain ? g_mapped_file_new(path, FALSE, NULL) : NULL;
}

static bool is_listed(const OutputFolder *folder, const char *name, GMappedFile *file)
{
    size_t size = g_mapped_file_get_length(file);
    g_autofree char *key =
        content_key(name, libdeflate_crc32(0, g_mapped_file_get_contents(file), size), size);
    return g_hash_table_contains(folder->contents, key);
}

static bool is_ours(const OutputFolder *folder, const char *name)
{
    g_autofree char *path = file_join(folder->path, name);
    g_autoptr(GMappedFile) file = map_file(path);
    return file && is_listed(folder, name, file);
}

static Occupant occupant_of(const OutputFolder *folder, const Staged *staged)
{
    if (!g_file_test(staged->target, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        return OCCUPANT_NONE_OR_OURS;
    g_autoptr(GMappedFile) old = map_file(staged->target), new = map_file(staged->file);
    if (!old || !new)
        return OCCUPANT_FOREIGN;
    /* Nothing is lost with a file that the new one begins with, as one cut short by a crash is. */
    size_t size = g_mapped_file_get_length(old);
    if (size == 0 ||
        (size <= staged->entry.size &&
         memcmp(g_mapped_file_get_contents(old), g_mapped_file_get_contents(new), size) == 0))
        return size == staged->entry.size ? OCCUPANT_SAME : OCCUPANT_NONE_OR_OURS;
    return is_listed(folder, staged->entry.path, old) ? OCCUPANT_NONE_OR_OURS : OCCUPANT_FOREIGN;
}

/* A digest of the way from the folder to the sources, so that moving both together keeps it. */
static const char *origin_of(const char *folder, const char *const *sources)
{
    g_autofree char *from = file_real_path(folder);
    g_autoptr(GPtrArray) ways = g_ptr_array_new_with_free_func(g_free);
    for (; *sources; sources++) {
        g_autofree char *source = file_real_path(*sources);
        g_ptr_array_add(ways, file_relative(from, source));
    }
    g_ptr_array_sort(ways, text_compare);
    g_ptr_array_add(ways, NULL);
    g_autofree char *joined = g_strjoinv("\n", (char **)ways->pdata);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, joined, -1);
    digest[ORIGIN_DIGITS] = '\0';
    return g_intern_string(digest);
}

/* ---- Staging ---- */

static OsLock *lock_in(const char *folder, bool wait)
{
    g_autofree char *path = file_join(folder, LOCK_NAME);
    return os_lock(path, wait);
}

static void remove_stage(const char *stage, OsLock *lock)
{
    g_autoptr(GPtrArray) names = file_list(stage, NULL);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *file = file_join(stage, names->pdata[i]);
        g_unlink(file);
    }
    os_unlock(lock);
    g_rmdir(stage);
}

static void remove_dead_stages(const char *folder)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *stage = file_join(folder, name);
        if (!g_str_has_prefix(name, STAGE_PREFIX) || g_file_test(stage, G_FILE_TEST_IS_SYMLINK))
            continue;
        OsLock *lock = lock_in(stage, false);
        if (lock)
            remove_stage(stage, lock);
    }
}

static bool make_stage(OutputFolder *folder, Diags *diags)
{
    for (const char *at = g_intern_string(folder->path);
         at != folder->first_made && !g_file_test(at, G_FILE_TEST_EXISTS); at = file_folder(at))
        folder->first_made = at;
    g_autoptr(OsLock) lock =
        g_mkdir_with_parents(folder->path, 0777) == 0 ? lock_in(folder->path, true) : NULL;
    if (!lock)
        return cannot_write(folder->path, errno, diags);
    remove_dead_stages(folder->path);
    folder->stage = file_join(folder->path, STAGE_PREFIX "XXXXXX");
    folder->stage_lock = g_mkdtemp(folder->stage) ? lock_in(folder->stage, true) : NULL;
    return folder->stage_lock || cannot_write(folder->path, errno, diags);
}

static void clear_staged(void *item)
{
    Staged *staged = item;
    g_free(staged->file);
    g_free(staged->target);
}

OutputFolder *output_folder_open(const char *path, const char *const *sources, int jobs,
                                 Diags *diags)
{
    g_autoptr(OutputFolder) folder = g_new0(OutputFolder, 1);
    g_autofree char *inside = file_join(path, "_");
    folder->path = g_path_get_dirname(inside);
    folder->jobs = jobs;
    folder->contents = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    folder->kept = g_hash_table_new(NULL, NULL);
    folder->staged = g_array_new(FALSE, FALSE, sizeof(Staged));
    g_array_set_clear_func(folder->staged, clear_staged);
    g_mutex_init(&folder->mutex);
    read_manifest(folder);
    if (!make_stage(folder, diags))
        return NULL;
    folder->origin = origin_of(path, sources);
    return g_steal_pointer(&folder);
}

/* NULL after an error. */
static char *write_in_stage(OutputFolder *folder, const void *bytes, size_t size, Diags *diags)
{
    g_autofree char *file =
        g_strdup_printf("%s/%d", folder->stage, g_atomic_int_add(&folder->next_number, 1));
    return file_write(file, bytes, size) || cannot_write(folder->path, errno, diags)
               ? g_steal_pointer(&file)
               : NULL;
}

bool output_folder_write(OutputFolder *folder, const char *kind, const char *name, GBytes *bytes,
                         Diags *diags)
{
    size_t size;
    const void *data = g_bytes_get_data(bytes, &size);
    char *file = write_in_stage(folder, data, size, diags);
    if (!file)
        return false;
    ManifestEntry entry = {g_intern_string(name), g_intern_string(kind), folder->origin,
                           libdeflate_crc32(0, data, size), size};
    Staged staged = {entry, file, .target = file_join(folder->path, name)};
    g_mutex_lock(&folder->mutex);
    g_array_append_val(folder->staged, staged);
    g_mutex_unlock(&folder->mutex);
    return true;
}

bool output_folder_keep(OutputFolder *folder, const char *name)
{
    if (!is_ours(folder, name))
        return false;
    g_mutex_lock(&folder->mutex);
    g_hash_table_add(folder->kept, (void *)g_intern_string(name));
    g_mutex_unlock(&folder->mutex);
    return true;
}

/* ---- Committing ---- */

static Staged *staged_at(const OutputFolder *folder, size_t index)
{
    return &g_array_index(folder->staged, Staged, index);
}

static int compare_staged(const void *a, const void *b)
{
    return strcmp(((const Staged *)a)->target, ((const Staged *)b)->target);
}

static void find_occupant(void *context, size_t index, Diags *diags G_GNUC_UNUSED)
{
    staged_at(context, index)->occupant = occupant_of(context, staged_at(context, index));
}

GPtrArray *output_folder_prepare(OutputFolder *folder, Diags *diags)
{
    folder->lock = lock_in(folder->path, true);
    if (!folder->lock) {
        cannot_write(folder->path, errno, diags);
        return NULL;
    }
    read_manifest(folder); /* Another build may have committed since. */
    g_array_sort(folder->staged, compare_staged);
    parallel_for(folder->staged->len, folder->jobs, find_occupant, folder, NULL);
    g_autoptr(GPtrArray) foreign = g_ptr_array_new();
    for (guint i = 0; i < folder->staged->len; i++) {
        const Staged *staged = staged_at(folder, i);
        if (staged->occupant != OCCUPANT_FOREIGN)
            continue;
        if (g_file_test(staged->target, G_FILE_TEST_IS_DIR)) {
            cannot_write(staged->target, EISDIR, diags);
            return NULL;
        }
        g_ptr_array_add(foreign, staged->target);
    }
    return g_steal_pointer(&foreign);
}

/* Finds what would stop a file from being moved, while nothing has been moved yet. */
static bool make_subfolders(const OutputFolder *folder, Diags *diags)
{
    const char *made = NULL;
    for (guint i = 0; i < folder->staged->len; i++) {
        const char *parent = file_folder(staged_at(folder, i)->target);
        if (parent == made || staged_at(folder, i)->occupant == OCCUPANT_SAME)
            continue;
        made = parent;
        if (g_mkdir_with_parents(parent, 0777) != 0 || !os_may_write_in(parent))
            return cannot_write(parent, errno, diags);
    }
    return true;
}

/* An edited manifest must not lead outside the folder, by ".." or by a link. */
static bool stays_inside(const OutputFolder *folder, const char *name)
{
    g_autofree char *root = file_real_path(folder->path), *path = file_join(folder->path, name);
    g_autofree char *real = file_real_path(path), *way = file_relative(root, real);
    return !g_str_has_prefix(way, "../") && text_same(way, name);
}

/* The manifest as it will be. Adds the names of the files to delete to `stale`. */
static GArray *next_manifest(const OutputFolder *folder, const char *const *prune, GPtrArray *stale)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(ManifestEntry));
    g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < folder->staged->len; i++) {
        g_array_append_val(entries, staged_at(folder, i)->entry);
        g_hash_table_add(written, (void *)staged_at(folder, i)->entry.path);
    }
    for (guint i = 0; i < folder->listed->len; i++) {
        const ManifestEntry *entry = &g_array_index(folder->listed, ManifestEntry, i);
        if (g_hash_table_contains(written, entry->path))
            continue;
        if (entry->origin != folder->origin || !g_strv_contains(prune, entry->kind) ||
            g_hash_table_contains(folder->kept, entry->path))
            g_array_append_val(entries, *entry);
        else if (stays_inside(folder, entry->path) && is_ours(folder, entry->path))
            g_ptr_array_add(stale, file_join(folder->path, entry->path));
    }
    return entries;
}

static bool move(const char *file, const char *target, Diags *diags)
{
    return g_rename(file, target) == 0 || cannot_write(target, errno, diags);
}

static bool move_staged(const OutputFolder *folder, Diags *diags)
{
    for (guint i = 0; i < folder->staged->len; i++) {
        const Staged *staged = staged_at(folder, i);
        if (staged->occupant == OCCUPANT_SAME)
            continue;
        os_touch(staged->file); /* To Make, it must be no older than the depfile's folder. */
        if (!move(staged->file, staged->target, diags))
            return false;
    }
    return true;
}

static bool replace_files(const OutputFolder *folder, const GPtrArray *stale, Diags *diags)
{
    /* Deleting comes first: where letter case is ignored, a stale name may be a new file's too. */
    for (guint i = 0; i < stale->len; i++)
        g_unlink(stale->pdata[i]);
    if (!move_staged(folder, diags))
        return false;
    for (guint i = 0; i < stale->len; i++)
        g_rmdir(file_folder(stale->pdata[i])); /* Only if that emptied it. */
    return true;
}

bool output_folder_commit(OutputFolder *folder, const char *const *prune, Diags *diags)
{
    g_autoptr(GPtrArray) stale = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) entries = next_manifest(folder, prune, stale);
    g_autoptr(GString) before = g_string_new(NULL), after = g_string_new(NULL);
    manifest_format(before, folder->listed);
    manifest_format(after, entries);
    if (g_string_equal(before, after))
        return make_subfolders(folder, diags) && replace_files(folder, stale, diags);

    /* While files move, the manifest lists both old and new, so a kill leaves each known as ours.
     */
    g_string_append(before, after->str);
    g_autofree char *both = write_in_stage(folder, before->str, before->len, diags);
    g_autofree char *last = both ? write_in_stage(folder, after->str, after->len, diags) : NULL;
    g_autofree char *manifest = file_join(folder->path, MANIFEST_NAME);
    return last && make_subfolders(folder, diags) && move(both, manifest, diags) &&
           replace_files(folder, stale, diags) && move(last, manifest, diags);
}

void output_folder_close(OutputFolder *folder)
{
    if (folder->stage_lock)
        remove_stage(folder->stage, folder->stage_lock);
    g_clear_pointer(&folder->lock, os_unlock);
    const char *at = folder->first_made ? g_intern_string(folder->path) : NULL;
    while (at && g_rmdir(at) == 0 && at != folder->first_made) /* Only if it is empty. */
        at = file_folder(at);
    g_mutex_clear(&folder->mutex);
    g_array_unref(folder->staged);
    g_array_unref(folder->listed);
    g_hash_table_unref(folder->contents);
    g_hash_table_unref(folder->kept);
    g_free(folder->stage);
    g_free(folder->path);
    g_free(folder);
}
