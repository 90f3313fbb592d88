/* Decides what a folder needs, and writes it without replacing anything. */
#include "init.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "advice.h"
#include "embedded.h"
#include "file.h"
#include "finder.h"
#include "text.h"

extern const EmbeddedFile init_shared_files[], init_starter_files[];

typedef struct Writer {
    const char *folder;
    GString *log;
    Diags *diags;
} Writer;

static void log_file(GString *log, const char *verb, const char *path)
{
    g_string_append_printf(log, "%s ", verb);
    text_append_printable(log, path);
    g_string_append_c(log, '\n');
}

static bool cannot_write(Diags *diags, const char *path, int cause)
{
    diag_error(diags, loc_at(path, 0), "write-failed", "cannot write this file: %s",
               g_strerror(cause));
    return diag_help(diags, "name a folder that you can write to");
}

static bool write_new(const Writer *writer, EmbeddedFile file)
{
    g_autofree char *path = file_join(writer->folder, file.name);
    if (g_mkdir_with_parents(file_folder(path), 0777) != 0)
        return cannot_write(writer->diags, path, errno);

    FILE *stream = fopen(path, "wbx");
    if (!stream && errno == EEXIST) {
        log_file(writer->log, "kept ", path);
        return true;
    }
    if (!stream)
        return cannot_write(writer->diags, path, errno);
    bool whole = fwrite(file.bytes, 1, file.size, stream) == file.size;
    if (fclose(stream) != 0 || !whole) {
        int cause = errno;
        g_remove(path);
        return cannot_write(writer->diags, path, cause);
    }
    log_file(writer->log, "wrote", path);
    return true;
}

static bool write_all(const Writer *writer, const EmbeddedFile *files)
{
    while (files->name && write_new(writer, *files))
        files++;
    return !files->name;
}

InitOutcome init_folder(const char *folder, GameTable games, GString *log, Diags *diags)
{
    bool exists = g_file_test(folder, G_FILE_TEST_IS_DIR);
    if (!exists && g_file_test(folder, G_FILE_TEST_EXISTS)) {
        diag_error(diags, loc_at(folder, 0), "usage", "this is a file, not a folder");
        diag_help(diags, "name the folder that holds the maps, or a new one");
        return INIT_FAILED;
    }
    const char *settings = exists ? finder_settings_at(folder) : NULL;
    if (settings) {
        log_file(log, "kept ", settings);
        return INIT_UNCHANGED;
    }
    g_autoptr(Survey) survey = survey_new();
    if (exists && !survey_folder(survey, folder, games, diags))
        return INIT_FAILED;

    Writer writer = {folder, log, diags};
    bool empty = survey->game == SURVEY_NO_MAPS;
    if (empty && !(write_all(&writer, init_shared_files) && write_all(&writer, init_starter_files)))
        return INIT_FAILED;
    g_autoptr(GString) text = advice_settings(survey);
    if (!write_new(&writer, (EmbeddedFile){SETTINGS_FILE_NAME, text->str, text->len}))
        return INIT_FAILED;
    return empty ? INIT_STARTED : INIT_DESCRIBED;
}
