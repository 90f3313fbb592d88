/* Reads and writes whole files. */
#include "file.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

const char *file_cause(const GError *error)
{
    const char *colon = g_strrstr(error->message, ": ");
    return colon ? colon + 2 : error->message;
}

static void report_unread(const char *path, Loc loc, const GError *error, Diags *diags)
{
    if (error->code == G_FILE_ERROR_NOMEM) {
        diag_error(diags, loc, "limit", "reading '%s' is past the memory limit", path);
        diag_help(diags, "give mapc more memory, or split the file");
    } else {
        diag_error(diags, loc, "unreadable-file", "cannot read '%s': %s", path, file_cause(error));
        diag_help(diags, "check that you are allowed to read it");
    }
}

char *file_read(const char *path, Loc named_at, size_t *size, Diags *diags)
{
    Loc loc = loc_or_file(named_at, path);
    g_autoptr(GError) error = NULL;
    char *bytes = NULL;
    GStatBuf info;
    if (g_stat(path, &info) != 0) {
        diag_error(diags, loc, "unreadable-file", "cannot read '%s': %s", path, g_strerror(errno));
        diag_help(diags, "check the name, and that the file is there");
    } else if (!S_ISREG(info.st_mode)) {
        diag_error(diags, loc, "unreadable-file", "'%s' is not a regular file", path);
        diag_help(diags,
                  "mapc reads no folder, pipe or device in a file's place; save it as a file");
    } else if (info.st_size > FILE_MAX_BYTES) {
        diag_error(diags, loc, "limit", "'%s' is past the file size limit of %d MiB", path,
                   FILE_MAX_BYTES >> 20);
        diag_help(diags, "split it into several files");
    } else if (!g_file_get_contents(path, &bytes, size, &error)) {
        report_unread(path, loc, error, diags);
    }
    return bytes;
}

int64_t file_size(const char *path)
{
    GStatBuf info;
    return g_stat(path, &info) == 0 ? info.st_size : -1;
}

size_t file_bom_length(const char *text)
{
    return g_str_has_prefix(text, "\xEF\xBB\xBF") ? 3 : 0;
}

static char *read_unchecked_text(const char *path, Loc named_at, Diags *diags)
{
    size_t size;
    g_autofree char *bytes = file_read(path, named_at, &size, diags);
    if (!bytes)
        return NULL;
    if (strlen(bytes) != size) {
        diag_error(diags, loc_at(path, 1), "not-text", "this file is binary or UTF-16, not UTF-8");
        diag_help(diags, "save it again with the encoding UTF-8");
        return NULL;
    }
    size_t mark = file_bom_length(bytes);
    memmove(bytes, bytes + mark, size - mark + 1);
    return g_steal_pointer(&bytes);
}

char *file_read_text(const char *path, Loc named_at, Diags *diags)
{
    g_autofree char *text = read_unchecked_text(path, named_at, diags);
    return text ? g_utf8_make_valid(text, -1) : NULL;
}

char *file_read_utf8(const char *path, Loc named_at, Diags *diags)
{
    g_autofree char *text = read_unchecked_text(path, named_at, diags);
    const char *end;
    if (!text || g_utf8_validate(text, -1, &end))
        return g_steal_pointer(&text);
    int line = 1;
    for (const char *at = text; at < end; at++)
        line += *at == '\n';
    diag_error(diags, loc_at(path, line), "not-text", "this line has a letter that is not UTF-8");
    diag_help(diags, "save the file again with the encoding UTF-8");
    return NULL;
}

char *file_next_line(char **cursor)
{
    char *line = *cursor;
    if (!*line)
        return NULL;
    char *end = line + strcspn(line, "\r\n");
    *cursor = end + (end[0] != '\0') + (end[0] == '\r' && end[1] == '\n');
    *end = '\0';
    return line;
}

bool file_read_line(FILE *stream, GString *line)
{
    g_string_truncate(line, 0);
    for (int byte = 0; byte != '\n' && (byte = getc(stream)) != EOF;)
        g_string_append_c(line, (char)byte);
    return line->len > 0;
}

bool file_write(const char *path, const void *bytes, size_t size)
{
    FILE *file = g_fopen(path, "wb");
    if (!file)
        return false;
    bool written = fwrite(bytes, 1, size, file) == size;
    return fclose(file) == 0 && written;
}

static bool replace(const char *path, const char *text)
{
    g_autofree char *old = NULL, *folder = g_path_get_dirname(path);
    if (g_file_get_contents(path, &old, NULL, NULL) && strcmp(old, text) == 0)
        return true;
    return g_mkdir_with_parents(folder, 0777) == 0 &&
           g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, NULL);
}

bool file_write_text(const char *path, const char *text)
{
    /* A link or a device, such as /dev/stdout, must not be replaced. */
    GStatBuf info;
    bool special = g_lstat(path, &info) == 0 && !S_ISREG(info.st_mode);
    return special ? file_write(path, text, strlen(text)) : replace(path, text);
}
