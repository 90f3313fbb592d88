/* Takes C initialisers and argument lists apart. */
#include "cdecl_text.h"

#include <string.h>

size_t cdecl_literal_length(const char *text)
{
    const char *end = text + 1;
    while (*end && *end != *text && *end != '\n')
        end += end[0] == '\\' && end[1] ? 2 : 1;
    return (size_t)(end - text) + (*end == *text ? 1 : 0);
}

size_t cdecl_length_until(const char *text, const char *stops)
{
    size_t depth = 0;
    const char *at = text;
    while (*(at += strcspn(at, "\"'(){}[],;="))) {
        if (depth == 0 && strchr(stops, *at))
            break;
        if (*at == '(' || *at == '{' || *at == '[')
            depth++;
        else if ((*at == ')' || *at == '}' || *at == ']') && depth > 0)
            depth--;
        at += *at == '"' || *at == '\'' ? cdecl_literal_length(at) : 1;
    }
    return (size_t)(at - text);
}

GStrv cdecl_items(const char *text)
{
    GPtrArray *items = g_ptr_array_new();
    for (const char *at = strpbrk(text, "({"); at && *at && *at != ')' && *at != '}';) {
        at += 1 + cdecl_space_length(at + 1);
        size_t length = cdecl_length_until(at, ",)}");
        if (length > 0)
            g_ptr_array_add(items, g_strchomp(g_strndup(at, length)));
        at += length;
    }
    g_ptr_array_add(items, NULL);
    return (GStrv)g_ptr_array_free(items, FALSE);
}

GHashTable *cdecl_members(const char *text)
{
    GHashTable *members = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_auto(GStrv) items = cdecl_items(text);
    for (char **item = items; *item; item++) {
        const char *equals = *item + cdecl_length_until(*item, "=");
        if ((**item != '.' && **item != '[') || !*equals)
            continue;
        const char *name = *item + 1 + cdecl_space_length(*item + 1);
        g_hash_table_insert(members, g_strndup(name, cdecl_name_length(name)),
                            g_strchug(g_strdup(equals + 1)));
    }
    return members;
}

char *cdecl_first_string(const char *text)
{
    const char *open = strchr(text, '"');
    return open ? g_strndup(open + 1, strcspn(open + 1, "\"\n")) : NULL;
}
