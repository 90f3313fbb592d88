/* Folders, and the paths that files give to one another. */
#include "file.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "text.h"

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
    return g_build_filename(strcmp(folder, ".") == 0 ? "" : folder, name, NULL);
}

char *file_real_path(const char *path)
{
    char real[PATH_MAX];
    return g_strdup(realpath(path, real) ? real : path);
}

/* The entry of `folder` that equals `name` but for its spelling. Of several, the first by name. */
static char *find_ignoring_case(const char *folder, const char *name)
{
    g_autoptr(GDir) dir = g_dir_open(*folder ? folder : ".", 0, NULL);
    char *best = NULL;
    for (const char *entry; dir && (entry = g_dir_read_name(dir));) {
        if (text_same(entry, name) && (!best || strcmp(entry, best) < 0)) {
            g_free(best);
            best = g_strdup(entry);
        }
    }
    return best;
}

/* Drops the last folder of `path`, unless that would change what ".." means there. */
static bool climb(GString *path)
{
    const char *slash = strrchr(path->str, '/');
    const char *last = slash ? slash + 1 : path->str;
    if (!*last || strcmp(last, "..") == 0 || g_file_test(path->str, G_FILE_TEST_IS_SYMLINK))
        return false;
    g_string_truncate(path, slash ? MAX(slash - path->str, 1) : 0);
    return true;
}

static const char *join(char **parts, bool absolute, bool correct_case)
{
    g_autoptr(GString) path = g_string_new(absolute ? "/" : "");
    for (; *parts; parts++) {
        if (!**parts || strcmp(*parts, ".") == 0 || (strcmp(*parts, "..") == 0 && climb(path)))
            continue;
        g_autofree char *next = g_build_filename(path->str, *parts, NULL);
        if (correct_case && !g_file_test(next, G_FILE_TEST_EXISTS)) {
            g_autofree char *real = find_ignoring_case(path->str, *parts);
            if (real) {
                g_free(next);
                next = g_build_filename(path->str, real, NULL);
            }
        }
        g_string_assign(path, next);
    }
    return g_intern_string(path->len ? path->str : ".");
}

const char *file_resolve(const char *folder, const char *reference)
{
    g_autofree char *turned = g_strdelimit(g_strdup(reference), "\\", '/');
    g_autofree char *whole =
        g_path_is_absolute(turned) ? g_strdup(turned) : g_build_filename(folder, turned, NULL);
    if (strlen(whole) >= PATH_MAX)
        return g_intern_string(whole);
    g_auto(GStrv) parts = g_strsplit(whole, "/", -1);
    const char *path = join(parts, whole[0] == '/', false);
    return g_file_test(path, G_FILE_TEST_EXISTS) ? path : join(parts, whole[0] == '/', true);
}

/* The names in a path, from its root. */
static char **absolute_parts(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *trimmed = g_build_path(G_DIR_SEPARATOR_S, absolute, ".", NULL);
    char **parts = g_strsplit(trimmed, G_DIR_SEPARATOR_S, -1);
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
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    for (const char *at = g_intern_string(absolute), *below = NULL; at != below;
         below = at, at = file_folder(at)) {
        g_autofree char *git = g_build_filename(at, ".git", NULL);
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
