/* Each build stages its files in a hidden folder of its own inside the output folder, and holds a
 * lock on it for as long as it lives. So a stage that nobody has locked was left by a killed build.
 * The output folder itself is locked only while a stage is made and while files are moved. */
#include "outputs.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <pthread.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "ledger.h"

#define STAGE_PREFIX ".mapc-stage-"

enum {
    OPEN_ATTEMPTS = 8,
    COMPARE_BYTES = 64 << 10
};

typedef struct Staged {
    char *path; /* Within the output folder. */
    char *file; /* In the stage. */
    LedgerEntry entry;
    bool unchanged; /* `file` is another name for the old output, where links are possible. */
} Staged;

struct Outputs {
    char *folder, *stage;
    int stage_fd;
    GPtrArray *made; /* The folders that this build made, outermost first. */
    Ledger *earlier;
    int next_number;
    pthread_mutex_t lock; /* Guards `staged`. */
    GArray *staged;       /* Staged */
};

/* It names no file, so that a full disk makes one message rather than one for each output. */
static bool cannot_write(const char *where, int error, Diags *diags)
{
    diag_error(diags, (Loc){0}, "unwritable-output", "cannot write to '%s': %s", where,
               g_strerror(error));
    bool full = error == ENOSPC || error == EDQUOT || error == EFBIG;
    return diag_help(diags, "%s, or choose another folder with -o",
                     full ? "make room on that disk" : "check that path and its permissions");
}

/* Like mkdir -p, but notes what it made. */
static bool make_folder(Outputs *outputs, const char *path)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return true;
    g_autofree char *parent = g_path_get_dirname(path);
    if (strcmp(parent, path) != 0 && !make_folder(outputs, parent))
        return false;
    if (g_mkdir(path, 0777) == 0)
        g_ptr_array_add(outputs->made, g_strdup(path));
    else if (errno != EEXIST)
        return false;
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    errno = ENOTDIR;
    return is_folder;
}

static void remove_stage(const char *stage, int stage_fd)
{
    g_autoptr(GDir) dir = g_dir_open(stage, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));)
        unlinkat(stage_fd, name, 0);
    g_rmdir(stage);
}

static void remove_dead_stages(const char *folder)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        if (!g_str_has_prefix(name, STAGE_PREFIX))
            continue;
        g_autofree char *stage = g_build_filename(folder, name, NULL);
        int fd = open(stage, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
        if (fd < 0)
            continue;
        if (flock(fd, LOCK_EX | LOCK_NB) == 0)
            remove_stage(stage, fd);
        close(fd);
    }
}

static int open_locked(const char *folder)
{
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0)
        flock(fd, LOCK_EX);
    return fd;
}

/* 0, or the errno. */
static int make_stage(Outputs *outputs)
{
    if (!make_folder(outputs, outputs->folder))
        return errno;
    int folder_fd = open_locked(outputs->folder);
    if (folder_fd < 0)
        return errno;
    remove_dead_stages(outputs->folder);
    g_free(outputs->stage);
    outputs->stage = g_build_filename(outputs->folder, STAGE_PREFIX "XXXXXX", NULL);
    outputs->stage_fd = g_mkdtemp(outputs->stage) ? open_locked(outputs->stage) : -1;
    int error = outputs->stage_fd < 0 ? errno : 0;
    close(folder_fd);
    return error;
}

static void clear_staged(void *item)
{
    Staged *staged = item;
    g_free(staged->path);
    g_free(staged->file);
}

Outputs *outputs_open(const char *folder, Diags *diags)
{
    g_autoptr(Outputs) outputs = g_new0(Outputs, 1);
    outputs->folder = g_strdup(folder);
    outputs->stage_fd = -1;
    outputs->made = g_ptr_array_new_with_free_func(g_free);
    outputs->earlier = ledger_read(folder);
    outputs->staged = g_array_new(FALSE, FALSE, sizeof(Staged));
    g_array_set_clear_func(outputs->staged, clear_staged);
    pthread_mutex_init(&outputs->lock, NULL);

    /* Another build that made the folder and then failed may take it away under us. */
    int error = ENOENT;
    for (int attempt = 0; attempt < OPEN_ATTEMPTS && error == ENOENT; attempt++)
        error = make_stage(outputs);
    if (error) {
        cannot_write(folder, error, diags);
        return NULL;
    }
    return g_steal_pointer(&outputs);
}

static bool file_holds(const char *file, const char *bytes, size_t size)
{
    GStatBuf info;
    if (g_lstat(file, &info) != 0 || !S_ISREG(info.st_mode) || (size_t)info.st_size != size)
        return false;
    int fd = open(file, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    char chunk[COMPARE_BYTES];
    size_t same = 0;
    for (ssize_t got; (got = read(fd, chunk, MIN(sizeof chunk, size - same))) > 0; same += got)
        if (memcmp(chunk, bytes + same, got) != 0)
            break;
    close(fd);
    return same == size;
}

/* 0, or the errno. No fsync: a rename is enough against a killed process, and much quicker. */
static int write_new_file(const char *file, const char *bytes, size_t size)
{
    int fd = open(file, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0)
        return errno;
    int error = 0;
    for (size_t done = 0; done < size && !error;) {
        ssize_t put = write(fd, bytes + done, size - done);
        if (put >= 0)
            done += put;
        else if (errno != EINTR)
            error = errno;
    }
    return close(fd) != 0 && !error ? errno : error;
}

static char *next_stage_file(Outputs *outputs)
{
    return g_strdup_printf("%s/%d", outputs->stage, g_atomic_int_add(&outputs->next_number, 1));
}

static void add_staged(Outputs *outputs, Staged staged)
{
    pthread_mutex_lock(&outputs->lock);
    g_array_append_val(outputs->staged, staged);
    pthread_mutex_unlock(&outputs->lock);
}

/* A link to the old file can put it back, should another build replace it before this commits. */
static void stage_unchanged(Outputs *outputs, const char *path, LedgerEntry entry)
{
    Staged staged = {g_strdup(path), next_stage_file(outputs), entry, true};
    g_autofree char *old = g_build_filename(outputs->folder, path, NULL);
    if (link(old, staged.file) != 0)
        g_clear_pointer(&staged.file, g_free);
    add_staged(outputs, staged);
}

bool outputs_write(Outputs *outputs, EmitKind kind, const char *path, const void *bytes,
                   size_t size, Diags *diags)
{
    LedgerEntry entry = ledger_entry(kind, bytes, size);
    g_autofree char *old = g_build_filename(outputs->folder, path, NULL);
    if (file_holds(old, bytes, size)) {
        stage_unchanged(outputs, path, entry);
        return true;
    }
    g_autofree char *file = next_stage_file(outputs);
    int error = write_new_file(file, bytes, size);
    if (error)
        return cannot_write(outputs->folder, error, diags);
    add_staged(outputs, (Staged){g_strdup(path), g_steal_pointer(&file), entry, false});
    return true;
}

/* The entry of a file that is still as an earlier build wrote it; or NULL. */
static const LedgerEntry *intact_entry(const Outputs *outputs, const char *path)
{
    const LedgerEntry *entry = g_tree_lookup(outputs->earlier, path);
    g_autofree char *old = g_build_filename(outputs->folder, path, NULL);
    return entry && ledger_matches(entry, old) ? entry : NULL;
}

bool outputs_keep(Outputs *outputs, EmitKind kind, const char *path)
{
    const LedgerEntry *entry = intact_entry(outputs, path);
    if (!entry || entry->kind != kind)
        return false;
    stage_unchanged(outputs, path, *entry);
    return true;
}

static int compare_staged(const void *a, const void *b)
{
    return strcmp(((const Staged *)a)->path, ((const Staged *)b)->path);
}

GPtrArray *outputs_displaced(Outputs *outputs)
{
    g_array_sort(outputs->staged, compare_staged);
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < outputs->staged->len; i++) {
        const Staged *staged = &g_array_index(outputs->staged, Staged, i);
        g_autofree char *old = g_build_filename(outputs->folder, staged->path, NULL);
        if (!staged->unchanged && g_file_test(old, G_FILE_TEST_EXISTS) &&
            !intact_entry(outputs, staged->path))
            g_ptr_array_add(files, g_steal_pointer(&old));
    }
    return files;
}

/* Finds what would stop a file from being moved, while nothing has been moved yet. */
static bool prepare_places(Outputs *outputs, Diags *diags)
{
    g_autofree char *checked = NULL;
    for (guint i = 0; i < outputs->staged->len; i++) {
        const Staged *staged = &g_array_index(outputs->staged, Staged, i);
        if (staged->unchanged)
            continue;
        g_autofree char *target = g_build_filename(outputs->folder, staged->path, NULL);
        g_autofree char *parent = g_path_get_dirname(target);
        if (g_strcmp0(parent, checked) != 0 &&
            (!make_folder(outputs, parent) || g_access(parent, W_OK | X_OK) != 0))
            return cannot_write(parent, errno, diags);
        if (g_file_test(target, G_FILE_TEST_IS_DIR))
            return cannot_write(target, EISDIR, diags);
        g_free(checked);
        checked = g_steal_pointer(&parent);
    }
    return true;
}

/* Takes the entries of the pruned kinds that this build did not make out of `ledger`, and returns
 * their files, but for those that are no longer ours. */
static GPtrArray *take_stale(Outputs *outputs, Ledger *ledger, unsigned prune)
{
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    for (GTreeNode *node = g_tree_node_first(ledger); node; node = g_tree_node_next(node)) {
        const LedgerEntry *entry = g_tree_node_value(node);
        Staged wanted = {.path = g_tree_node_key(node)};
        if (!(prune >> entry->kind & 1) ||
            g_array_binary_search(outputs->staged, &wanted, compare_staged, NULL))
            continue;
        g_ptr_array_add(paths, wanted.path);
        g_autofree char *file = g_build_filename(outputs->folder, wanted.path, NULL);
        if (ledger_path_is_inside(outputs->folder, wanted.path) && ledger_matches(entry, file))
            g_ptr_array_add(files, g_steal_pointer(&file));
    }
    for (guint i = 0; i < paths->len; i++)
        g_tree_remove(ledger, paths->pdata[i]);
    return files;
}

static bool stage_ledger(Outputs *outputs, Ledger *ledger, Diags *diags)
{
    for (guint i = 0; i < outputs->staged->len; i++) {
        const Staged *staged = &g_array_index(outputs->staged, Staged, i);
        ledger_set(ledger, staged->path, staged->entry);
    }
    g_autofree char *text = ledger_format(ledger);
    return outputs_write(outputs, EMIT_KIND_COUNT, LEDGER_NAME, text, strlen(text), diags);
}

static bool move_staged(Outputs *outputs, Diags *diags)
{
    for (guint i = 0; i < outputs->staged->len; i++) {
        const Staged *staged = &g_array_index(outputs->staged, Staged, i);
        g_autofree char *target = g_build_filename(outputs->folder, staged->path, NULL);
        if (staged->file && g_rename(staged->file, target) != 0 && !staged->unchanged)
            return cannot_write(target, errno, diags);
    }
    return true;
}

static bool commit_locked(Outputs *outputs, unsigned prune, Diags *diags)
{
    g_array_sort(outputs->staged, compare_staged);
    g_autoptr(GTree) ledger = ledger_read(outputs->folder);
    g_autoptr(GPtrArray) stale = take_stale(outputs, ledger, prune);
    if (!stage_ledger(outputs, ledger, diags) || !prepare_places(outputs, diags))
        return false;
    /* Deleting comes first: where letter case is ignored, a stale name may be a new file's too. */
    for (guint i = 0; i < stale->len; i++)
        g_unlink(stale->pdata[i]);
    if (!move_staged(outputs, diags))
        return false;
    for (guint i = 0; i < stale->len; i++) {
        g_autofree char *parent = g_path_get_dirname(stale->pdata[i]);
        g_rmdir(parent); /* Only if that emptied it. */
    }
    return true;
}

bool outputs_commit(Outputs *outputs, unsigned prune, Diags *diags)
{
    int folder_fd = open_locked(outputs->folder);
    if (folder_fd < 0)
        return cannot_write(outputs->folder, errno, diags);
    bool ok = commit_locked(outputs, prune, diags);
    close(folder_fd);
    return ok;
}

void outputs_close(Outputs *outputs)
{
    if (!outputs)
        return;
    if (outputs->stage_fd >= 0) {
        remove_stage(outputs->stage, outputs->stage_fd);
        close(outputs->stage_fd);
    }
    for (guint i = outputs->made->len; i-- > 0;)
        g_rmdir(outputs->made->pdata[i]); /* Only if it is empty. */
    pthread_mutex_destroy(&outputs->lock);
    g_array_unref(outputs->staged);
    g_tree_unref(outputs->earlier);
    g_ptr_array_unref(outputs->made);
    g_free(outputs->stage);
    g_free(outputs->folder);
    g_free(outputs);
}
