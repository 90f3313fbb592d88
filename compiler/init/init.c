/* Decides what a folder needs, and writes it without replacing anything. */
#include "init.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "advice.h"
#include "choices.h"
#include "file.h"
#include "finder.h"
#include "import.h"
#include "presets.h"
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

static bool cannot_write(Diags *diags, const char *path, const char *cause)
{
    diag_error(diags, loc_at(path, 0), "write-failed", "cannot write this file: %s", cause);
    return diag_help(diags, "name a folder that you can write to");
}

static bool write_new(const Writer *writer, EmbeddedFile file)
{
    g_autofree char *path = file_join(writer->folder, file.name);
    if (g_mkdir_with_parents(file_folder(path), 0777) != 0)
        return cannot_write(writer->diags, path, g_strerror(errno));

    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        log_file(writer->log, "kept ", path);
        return true;
    }
    g_autoptr(GError) error = NULL;
    if (!g_file_set_contents(path, file.bytes, (gssize)file.size, &error))
        return cannot_write(writer->diags, path, file_cause(error));
    log_file(writer->log, "wrote", path);
    return true;
}

static bool write_all(const Writer *writer, const EmbeddedFile *files)
{
    while (files->name && write_new(writer, *files))
        files++;
    return !files->name;
}

/* Hidden files, such as a new repository's, do not count. */
static bool is_empty_folder(const char *folder)
{
    g_autoptr(GPtrArray) names = file_list(folder, NULL);
    return names->len == 0;
}

/* Reads the project as `mapc check` will, and leaves out the sources that stop it. */
static bool leave_out_errors(Survey *survey, Diags *faults, Diags *diags)
{
    ProjectRequest request = {.sources = (char *[]){(char *)survey->folder, NULL}};
    g_autoptr(Project) project = project_open(&request, survey->games, faults);
    g_autoptr(World) world = project ? import_world(project, 0, faults) : NULL;
    bool changed = false;
    for (size_t i = 0; project && !world && i < faults->count; i++) {
        const Diag *fault = &faults->items[i];
        for (guint j = 0; fault->severity == SEVERITY_ERROR && j < project->sources->len; j++)
            if (g_array_index(project->sources, Source, j).path == fault->loc.file)
                changed = survey_leave_out(survey, fault->loc.file, fault, diags) || changed;
    }
    return changed;
}

/* Writes settings that `mapc check` can run with, or none. */
static bool write_settings(const Writer *writer, const Draft *draft, const EmbeddedFile *copied)
{
    g_autofree char *path = file_join(writer->folder, SETTINGS_FILE_NAME);
    size_t logged = writer->log->len;
    for (;;) {
        g_auto(Diags) faults = {0};
        g_autoptr(GString) text = advice_settings(draft, copied);
        if (!write_new(writer, (EmbeddedFile){SETTINGS_FILE_NAME, text->str, text->len}))
            return false;
        bool changed =
            draft->survey->map_count > 0 && leave_out_errors(draft->survey, &faults, writer->diags);
        if (!faults.errors)
            return true;
        g_remove(path);
        g_string_truncate(writer->log, logged);
        if (!changed) {
            diags_append(writer->diags, &faults);
            return false;
        }
    }
}

/* False after an error. An engine's rules are copied out, and any other preset is only named. */
static bool choose_preset(Draft *draft, const char *name, const EmbeddedFile **copied, Diags *diags)
{
    g_auto(Choices) presets = choices_of_presets(draft->survey->games);
    int index = setting_choose((Setting){.value = name}, "preset", presets.names, diags);
    if (index >= 0)
        draft->preset = g_intern_string(presets.names[index]);
    if (index >= 0 && presets.games[index]->presets == engine_presets)
        *copied = presets.items[index];
    return !name || index >= 0;
}

InitOutcome init_folder(const char *folder, const char *preset, GameTable games, GString *log,
                        Diags *diags)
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
    g_autoptr(Survey) survey = survey_folder(folder, games, diags);
    if (!survey)
        return INIT_FAILED;
    g_auto(Draft) draft = draft_new(survey);
    const EmbeddedFile *copied = NULL;
    if (!choose_preset(&draft, preset, &copied, diags))
        return INIT_FAILED;

    bool starts = survey->map_count == 0 && !survey->whole_game && !preset;
    if (starts && !is_empty_folder(folder)) {
        diag_error(diags, loc_at(folder, 0), "no-maps", "this folder has files, but no map");
        diag_help(diags, "name the folder that holds the maps; or for a starter game, a new one, "
                         "as in 'mapc init my-game'");
        return INIT_FAILED;
    }
    Writer writer = {folder, log, diags};
    if (starts &&
        !(write_all(&writer, init_shared_files) && write_all(&writer, init_starter_files)))
        return INIT_FAILED;
    advice_draft(&draft);
    if (!write_settings(&writer, &draft, copied))
        return INIT_FAILED;
    return starts ? INIT_STARTED : INIT_DESCRIBED;
}
