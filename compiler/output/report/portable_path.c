/* Rewrites absolute paths, alone and between the quotes of a message. */
#include "portable_path.h"

#include "file.h"
#include "json_out.h"

const char *portable_base(const char *folder)
{
    g_autofree char *way = file_relative(".", folder);
    bool outside = g_str_equal(way, "..") || g_str_has_prefix(way, "../");
    return g_intern_string(outside && g_path_is_absolute(folder) ? folder : ".");
}

const char *portable_path(const char *base, const char *path)
{
    if (!path || !g_path_is_absolute(path))
        return path;
    g_autofree char *relative = file_relative(base, path);
    return g_intern_string(relative);
}

json_t *portable_message(const char *base, const char *message)
{
    if (!message)
        return NULL;
    g_auto(GStrv) parts = g_strsplit(message, "'", -1);
    for (guint i = 1; parts[0] && parts[i]; i++) {
        if (!g_path_is_absolute(parts[i]) || !*g_path_skip_root(parts[i]))
            continue;
        g_autofree char *absolute = parts[i];
        parts[i] = file_relative(base, absolute);
    }
    g_autofree char *text = g_strjoinv("'", parts);
    return json_text(text);
}
