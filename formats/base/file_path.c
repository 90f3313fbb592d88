/* Folders, and the paths that files give to one another. */
#include "file.h"

#include <string.h>

#include "os.h"
#include "text.h"

enum {
    LONGEST_PATH = 4096 /* A longer one is not worth correcting. */
};

GPtrArray *file_list(const char *folder, GError **error)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, error);
    for (const char *name; dir && (name = g_dir_read_name(dir));)
        if (name[0] != '.')
            g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, text_compare);
    return names;
}

char *file_join(const char *folder, const char *name)
{
    return g_build_path("/", strcmp(folder, ".") == 0 ? "" : folder, name, NULL);
}

char *file_absolute(const char *path)
{
    return os_absolute_path(path);
}

char *file_real_path(const char *path)
{
    char *real = os_real_path(path);
    return real ? real : g_strdup(path);
}

/* The entry of `folder` that equals `name` but for its spelling. Of several, `name` itself, or else
 * the first. */
static char *find_ignoring_case(const char *folder, const char *name)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    char *best = NULL;
    for (const char *entry; dir && (entry = g_dir_read_name(dir));) {
        if (text_same(entry, name) && (!best || g_str_equal(entry, name) ||
                                       (strcmp(entry, best) < 0 && !g_str_equal(best, name)))) {
            g_free(best);
            best = g_strdup(entry);
        }
    }
    return best;
}

/* Drops the last folder of `path`, unless that would change what ".." means there. Its first `root`
 * bytes are "/", or on Windows "C:/" or "//server/share/". */
static bool climb(GString *path, size_t root)
{
    const char *slash = strrchr(path->str + root, '/');
    const char *last = slash ? slash + 1 : path->str + root;
    if (!*last || strcmp(last, "..") == 0 || g_file_test(path->str, G_FILE_TEST_IS_SYMLINK))
        return false;
    g_string_truncate(path, slash ? (size_t)(slash - path->str) : root);
    return true;
}

static const char *simplify(const char *whole)
{
    size_t root = g_path_is_absolute(whole) ? (size_t)(g_path_skip_root(whole) - whole) : 0;
    g_autoptr(GString) path = g_string_new_len(whole, (gssize)root);
    g_auto(GStrv) names = g_strsplit_set(whole + root, "/", -1);
    for (char **parts = names; *parts; parts++) {
        if (!**parts || strcmp(*parts, ".") == 0 ||
            (strcmp(*parts, "..") == 0 && climb(path, root)))
            continue;
        g_string_append(path, path->len > 0 && path->str[path->len - 1] != '/' ? "/" : "");
        g_string_append(path, *parts);
    }
    return g_intern_string(path->len ? path->str : ".");
}

/* Gives each name that is not there the spelling of one that is. */
static const char *correct_case(const char *path)
{
    const char *written = g_file_test(path, G_FILE_TEST_EXISTS) ? path : file_folder(path);
    if (written == path)
        return path;
    const char *folder = correct_case(written);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *real = find_ignoring_case(folder, name);
    g_autofree char *whole = file_join(folder, real ? real : name);
    return g_intern_string(whole);
}

const char *file_resolve(const char *folder, const char *reference)
{
    g_autofree char *turned = g_strdelimit(g_strdup(reference), "\\", '/');
    g_autofree char *whole =
        g_path_is_absolute(turned) ? g_strdup(turned) : file_join(folder, turned);
    if (strlen(whole) >= LONGEST_PATH)
        return g_intern_string(whole);
    return correct_case(simplify(whole));
}

/* The names in a path, from its root. */
static char **absolute_parts(const char *path)
{
    g_autofree char *absolute = file_absolute(path);
    g_autofree char *trimmed = file_join(absolute, ".");
    char **parts = g_strsplit_set(trimmed, "/", -1);
    g_clear_pointer(&parts[g_strv_length(parts) - 1], g_free); /* So that a root is one name. */
    return parts;
}

char *file_relative(const char *folder, const char *path)
{
    g_auto(GStrv) from = absolute_parts(folder), to = absolute_parts(path);
    size_t shared = 0;
    while (from[shared] && g_strcmp0(from[shared], to[shared]) == 0)
        shared++;
    GString *way = g_string_new(NULL);
    for (size_t i = shared; from[i]; i++)
        g_string_append(way, "../");
    for (size_t i = shared; to[i]; i++)
        g_string_append_printf(way, "%s/", to[i]);
    return g_string_free(
        way->len ? g_string_truncate(way, way->len - 1) : g_string_assign(way, "."), FALSE);
}

const char *file_repository_root(const char *folder)
{
    g_autofree char *absolute = file_absolute(folder);
    for (const char *at = g_intern_string(absolute), *below = NULL; at != below;
         below = at, at = file_folder(at)) {
        g_autofree char *git = file_join(at, ".git");
        if (g_file_test(git, G_FILE_TEST_EXISTS))
            return at;
    }
    return NULL;
}

const char *file_folder(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return g_intern_string(folder);
}

const char *file_stem(const char *path)
{
    g_autofree char *raw = g_path_get_basename(path);
    g_autofree char *name = g_utf8_make_valid(raw, -1);
    char *dot = strrchr(name, '.');
    if (dot && dot != name)
        *dot = '\0';
    return g_intern_string(name);
}

bool file_has_extension(const char *path, const char *extension)
{
    size_t length = strlen(path), wanted = strlen(extension);
    return length >= wanted && g_ascii_strcasecmp(path + length - wanted, extension) == 0;
}
