/* Users' files and their paths, with the errors that every reader shares. */
#ifndef MAPC_FILE_H
#define MAPC_FILE_H

#include <stdint.h>
#include <stdio.h>

#include "diag.h"

enum {
    FILE_MAX_BYTES = 256 << 20
};

/* The bytes of a regular file, followed by a NUL that `size` does not count; or NULL after an
 * error at `named_at`, the place that asked for it (zeroed: the file itself). The caller frees. */
char *file_read(const char *path, Loc named_at, size_t *size, Diags *diags);

/* Like file_read, as UTF-8 without a byte order mark. A NUL in the file is an error, and any other
 * byte that is not UTF-8 becomes U+FFFD. */
char *file_read_text(const char *path, Loc named_at, Diags *diags);

/* The same, but such a byte is an error too, since a name that held it would match nothing. */
char *file_read_utf8(const char *path, Loc named_at, Diags *diags);

/* Writes a file in place, without waiting for the disk. False, with errno set, if that fails. */
bool file_write(const char *path, const void *bytes, size_t size);

/* Replaces a file that the user named, in one step, and only if it would change. */
bool file_write_text(const char *path, const char *text);

/* The end of GLib's message about a file, such as "Permission denied". */
const char *file_cause(const GError *error);

/* In bytes; -1 if there is no such file. */
int64_t file_size(const char *path);

/* How many bytes at the start of `text` are a UTF-8 byte order mark. */
size_t file_bom_length(const char *text);

/* Cuts the next line off `*cursor` in place, without its LF, CRLF or CR. NULL at the end. */
char *file_next_line(char **cursor);

/* Replaces `line` with the next of a stream, and its LF. False at the end. */
bool file_read_line(FILE *stream, GString *line);

/* The names in a folder that do not start with a dot, in byte order. Empty after an error. */
GPtrArray *file_list(const char *folder, GError **error);

/* The path of `name` in `folder`, without a leading "./". Unlike g_build_filename it puts a
 * forward slash between them on Windows too. The caller frees it. */
char *file_join(const char *folder, const char *name);

/* `path` from the root, with "." and ".." folded. The caller frees it. */
char *file_absolute(const char *path);

/* An absolute path without links; or `path`, if it leads nowhere. The caller frees it. */
char *file_real_path(const char *path);

/* The path that `reference` means when it is written in a file of `folder`: backslashes turned,
 * "." and ".." folded, and letter case and accents corrected where only that keeps it from
 * existing. It stays relative if `folder` is. Interned. The file need not exist. */
const char *file_resolve(const char *folder, const char *reference);

/* `path` as it is reached from `folder`, with forward slashes. Either may be relative to the
 * working folder. The caller frees it. */
char *file_relative(const char *folder, const char *path);

/* The nearest folder that holds `.git`, from `folder` upwards: absolute and interned. Or NULL. */
const char *file_repository_root(const char *folder);

/* The folder that holds a file. Interned. */
const char *file_folder(const char *path);

/* A file's name without its folder and extension. Interned. */
const char *file_stem(const char *path);

/* Whether `path` ends in `extension` (such as ".tmx"), in any letter case. */
bool file_has_extension(const char *path, const char *extension);

#endif
