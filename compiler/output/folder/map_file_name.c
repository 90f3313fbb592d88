/* File names for maps. A byte that a file name cannot hold becomes %XX, as in a URL. */
#include "os.h"
#include "output_folder.h"

enum {
    NAME_MAX_BYTES = 240, /* Leaves room for an extension in the usual 255. */
    NAME_KEPT_BYTES = 200 /* Of a longer name; the rest is a hash of it all. */
};

static bool needs_escape(const char *name, const char *at)
{
    bool looks_escaped = at[0] == '%' && g_ascii_isxdigit(at[1]) && g_ascii_isxdigit(at[2]);
    return looks_escaped || *at == '/' || *at == '\\' || g_ascii_iscntrl(*at) ||
           os_refuses_in_name(name, (size_t)(at - name)) ||
           !g_unichar_validate(g_utf8_get_char_validated(at, -1));
}

/* The result is one byte longer than any name that is left whole, so it equals none of them. */
static void shorten(GString *name)
{
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name->str, -1);
    g_string_truncate(name, g_utf8_prev_char(name->str + NAME_KEPT_BYTES) - name->str);
    g_string_append_printf(name, "~%s", hash);
    g_string_truncate(name, NAME_MAX_BYTES + 1);
}

char *output_map_file_name(const char *folder, const char *map_name, const char *extension)
{
    g_autoptr(GString) name = g_string_new(NULL);
    for (const char *at = map_name; *at;) {
        if (needs_escape(map_name, at)) {
            g_string_append_printf(name, "%%%02X", (unsigned char)*at++);
        } else {
            g_string_append_unichar(name, g_utf8_get_char(at));
            at = g_utf8_next_char(at);
        }
    }
    if (name->len > NAME_MAX_BYTES)
        shorten(name);
    return g_strdup_printf("%s/%s.%s", folder, name->str, extension);
}
