/* Writes the page's data, a record at a time so that a large world is never a tree in memory. */
#include "html_parts.h"

json_t *html_text(const char *text)
{
    return text && *text ? json_text(text) : NULL;
}

json_t *html_index(uint32_t index)
{
    return index == MP_NONE ? NULL : json_integer(index);
}

/* JSON has '<' only within strings, where an escape means the same. */
static int append_escaped(const char *bytes, size_t size, void *out)
{
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '<')
            g_string_append(out, "\\u003c");
        else
            g_string_append_c(out, bytes[i]);
    }
    return 0;
}

void html_append_json(GString *out, json_t *value, size_t flags)
{
    json_dump_callback(value, append_escaped, out, flags | JSON_COMPACT);
    json_decref(value);
}

void html_append_runs(GString *out, const uint32_t *values, size_t count)
{
    g_string_append_c(out, '[');
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && values[end] == values[start])
            end++;
        if (start > 0)
            g_string_append_c(out, ',');
        json_append_number(out, values[start]);
        if (end - start > 1) {
            g_string_append(out, ",-");
            json_append_number(out, (uint32_t)(end - start - 1));
        }
    }
    g_string_append_c(out, ']');
}

void html_append_png(GString *out, GBytes *png)
{
    g_autofree char *base64 = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    g_string_append(out, "data:image/png;base64,");
    g_string_append(out, base64);
}
