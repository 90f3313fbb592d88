/* Reading and writing users' files, with the errors that every reader shares. */
#ifndef MAPC_FILE_H
#define MAPC_FILE_H

#include "diag.h"

enum {
    FILE_MAX_BYTES = 256 << 20
};

/* The bytes of a regular file, followed by a NUL that `size` does not count; or NULL after an
 * error at `named_at`, the place that asked for it (zeroed: the file itself). The caller frees. */
char *file_read(const char *path, Loc named_at, size_t *size, Diags *diags);

/* Like file_read, as valid UTF-8 without a byte order mark. A NUL in the file is an error. */
char *file_read_text(const char *path, Loc named_at, Diags *diags);

/* Replaces a file that the user named, in one step, and only if it would change. */
bool file_write_text(const char *path, const char *text);

/* The same, but what is not UTF-8 is an error, since a name that it is part of would match nothing.
 */
char *file_read_utf8(const char *path, Loc named_at, Diags *diags);

/* How many bytes at the start of `text` are a UTF-8 byte order mark. */
size_t file_bom_length(const char *text);

/* Cuts the next line off `*cursor` in place, without its LF, CRLF or CR. NULL at the end. */
char *file_next_line(char **cursor);

/* The path that `reference` means when it is written in a file of `folder`: backslashes turned,
 * "." and ".." folded, and letter case and accents corrected where only that keeps it from
 * existing. It stays relative if `folder` is. Interned. The file need not exist. */
const char *file_resolve(const char *folder, const char *reference);

/* A file's name without its folder and extension. Interned. */
const char *file_stem(const char *path);

/* Whether `path` ends in `extension` (such as ".tmx"), in any letter case. */
bool file_has_extension(const char *path, const char *extension);

#endif
