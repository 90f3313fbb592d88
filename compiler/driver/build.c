/* The table of outputs, and the two parallel passes that make them. */
#include "build.h"

#include "ascii.h"
#include "data_files.h"
#include "depfile.h"
#include "engine_files.h"
#include "file.h"
#include "game_check.h"
#include "headers.h"
#include "html.h"
#include "inputs.h"
#include "manifest.h"
#include "mp_layout.h"
#include "output_folder.h"
#include "overwrite.h"
#include "pack_writer.h"
#include "parallel.h"
#include "progress_page.h"
#include "renderer.h"
#include "report.h"

typedef struct Build {
    const Game *game;
    const BuildOptions *options;
    EmitInput input;
    Renderer *renderer;
    OutputFolder *folder;
    GArray *tasks;    /* Task: each map's, then the whole world's. */
    guint first_task; /* Of the pass that is running. */
} Build;

/* One kind of file. It has one of the three functions. */
typedef struct Emitter {
    EmitKind kind;
    const char *path;      /* Of a whole-world file; or the folder of each map's own. */
    const char *extension; /* Of each map's own file; NULL for a whole-world one. */
    void (*world_text)(GString *out, const EmitInput *input);
    void (*map_text)(GString *out, const EmitInput *input, uint32_t map);
    /* NULL after an error, or if this game has no such file. */
    GBytes *(*make)(Build *build, uint32_t map, Diags *diags);
} Emitter;

typedef struct Task {
    const Emitter *emitter;
    uint32_t map; /* MP_NONE for a whole-world file. */
} Task;

static GBytes *make_pack(Build *build, uint32_t map G_GNUC_UNUSED, Diags *diags)
{
    const Report *report = &build->game->report;
    g_autoptr(GArray) pins = g_array_new(FALSE, FALSE, sizeof(MpPin));
    for (uint32_t i = 0; i < report->map_count; i++)
        g_array_append_vals(pins, report->maps[i].pins->data, report->maps[i].pins->len);
    MpPack pack = build->game->pack;
    pack.sections[MP_SECTION_PINS] = (MpSection){pins->data, pins->len};
    g_assert(mp_records_are_sound(&pack)); /* Or else no game could open it. */
    return pack_write(pack.sections, diags);
}

static GBytes *make_cartridge_header(Build *build, uint32_t map, Diags *diags G_GNUC_UNUSED)
{
    return emit_cartridge_header(&build->input, map);
}

static GBytes *make_compact(Build *build, uint32_t map, Diags *diags)
{
    return emit_compact(&build->input, map, diags);
}

/* Compact maps refer to one another by number. Line n, from 0, names the file of map n. */
static void emit_compact_index(GString *out, const EmitInput *input)
{
    for (uint32_t map = 0; map < input->pack->map_count; map++) {
        g_autofree char *path = output_map_file_name("", mp_map(input->pack, map).name, "");
        g_string_append_printf(out, "%.*s\n", (int)(strlen(path) - strlen("/.")),
                               path + strlen("/"));
    }
}

static GBytes *make_art(Build *build, uint32_t map, Diags *diags)
{
    return renderer_art(build->renderer, map, diags);
}

static GBytes *make_map_page(Build *build, uint32_t map, Diags *diags)
{
    return renderer_map_page(build->renderer, map, diags);
}

static void write_bytes(Build *build, EmitKind kind, const char *path, GBytes *bytes, Diags *diags)
{
    output_folder_write(build->folder, emit_kind_names[kind], path, bytes, diags);
}

/* Returns the first page, and writes any others itself. */
static GBytes *make_atlas(Build *build, uint32_t map G_GNUC_UNUSED, Diags *diags)
{
    g_autoptr(GPtrArray) pages = renderer_atlas(build->renderer, diags);
    for (guint i = 1; pages && i < pages->len; i++) {
        g_autofree char *path = g_strdup_printf("atlas-%u.png", i + 1);
        write_bytes(build, EMIT_ATLAS, path, pages->pdata[i], diags);
    }
    return pages && pages->len ? g_bytes_ref(pages->pdata[0]) : NULL;
}

static GBytes *make_progress_page(Build *build, uint32_t map G_GNUC_UNUSED,
                                  Diags *diags G_GNUC_UNUSED)
{
    return progress_page_png(&build->input);
}

static GBytes *make_html(Build *build, uint32_t map G_GNUC_UNUSED, Diags *diags)
{
    GString *page = emit_html(&build->input, build->renderer, diags);
    return page ? g_string_free_to_bytes(page) : NULL;
}

/* The slowest come first, so that no thread is left with one at the end. */
static const Emitter emitters[] = {
    {EMIT_PNG, "png", "png", .make = make_art},
    {EMIT_ATLAS, "atlas", "png", .make = make_map_page},
    {EMIT_GRAPHS, "graphs", "json", .map_text = emit_graphs},
    {EMIT_JSON, "json", "json", .map_text = emit_map_json},
    {EMIT_COMPACT, "compact", "bin", .make = make_compact},
    {EMIT_ASCII, "ascii", "txt", .map_text = emit_ascii_map},
    {EMIT_HEADERS, "headers", "bin", .make = make_cartridge_header},
    {EMIT_ATLAS, "atlas.png", .make = make_atlas},
    {EMIT_HTML, "atlas.html", .make = make_html},
    {EMIT_ATLAS, "progress.png", .make = make_progress_page},
    {EMIT_PACK, "world.mappack", .make = make_pack},
    {EMIT_ASCII, "atlas.txt", .world_text = emit_ascii_atlas},
    {EMIT_REPORT, "report.json", .world_text = emit_report_json},
    {EMIT_COMPACT, "compact/index.txt", .world_text = emit_compact_index},
    {EMIT_GRAPHS, "graphs/world.dot", .world_text = emit_dot},
    {EMIT_HEADERS, "headers/maps.h", .world_text = emit_c_header},
    {EMIT_HEADERS, "headers/maps.inc", .world_text = emit_rgbds_include},
};

static char *task_path(const Build *build, const Task *task)
{
    const Emitter *emitter = task->emitter;
    if (task->map == MP_NONE)
        return g_strdup(emitter->path);
    return output_map_file_name(emitter->path, mp_map(build->input.pack, task->map).name,
                                emitter->extension);
}

static GBytes *make(Build *build, const Task *task, Diags *diags)
{
    const Emitter *emitter = task->emitter;
    if (emitter->make)
        return emitter->make(build, task->map, diags);
    GString *text = g_string_new(NULL);
    if (emitter->map_text)
        emitter->map_text(text, &build->input, task->map);
    else
        emitter->world_text(text, &build->input);
    return g_string_free_to_bytes(text);
}

static bool is_stopped(const Build *build)
{
    return build->options->stop && *build->options->stop;
}

static void run_task(void *context, size_t index, Diags *diags)
{
    Build *build = context;
    const BuildOptions *options = build->options;
    const Task *task = &g_array_index(build->tasks, Task, build->first_task + index);
    if (is_stopped(build))
        return;
    EmitKind kind = task->emitter->kind;
    g_autofree char *path = task_path(build, task);
    bool unchanged =
        task->map != MP_NONE && options->unchanged && (options->unchanged[task->map] >> kind & 1);
    if (!unchanged || !output_folder_keep(build->folder, path)) {
        g_autoptr(GBytes) bytes = make(build, task, diags);
        if (bytes)
            write_bytes(build, kind, path, bytes, diags);
    }
    if (options->progress)
        options->progress->done++;
}

/* Adds the tasks of one map, or with MP_NONE those of the whole world. */
static void plan(Build *build, uint32_t map)
{
    for (size_t i = 0; i < G_N_ELEMENTS(emitters); i++) {
        Task task = {&emitters[i], map};
        bool of_world = !emitters[i].extension;
        if ((build->options->kinds >> emitters[i].kind & 1) && of_world == (map == MP_NONE))
            g_array_append_val(build->tasks, task);
    }
}

static bool decode_images(const Build *build, Diags *diags)
{
    const BuildOptions *options = build->options;
    const unsigned pictures = options->kinds & (1U << EMIT_PNG | 1U << EMIT_ATLAS);
    g_autofree bool *drawn = g_new(bool, build->game->pack.map_count);
    for (uint32_t map = 0; map < build->game->pack.map_count; map++) {
        unsigned kept = options->unchanged ? options->unchanged[map] : 0;
        drawn[map] = build->game->selected[map] && (pictures & ~kept);
    }
    return renderer_decode_images(build->renderer, drawn, diags);
}

static bool run_tasks(Build *build, guint first, guint end, Diags *diags)
{
    size_t errors = diags->errors;
    build->first_task = first;
    parallel_for(end - first, build->game->jobs, run_task, build, diags);
    return diags->errors == errors && !is_stopped(build);
}

/* The whole-world file of the earliest kind, or failing that the first map's first file. */
static char *main_output(const Build *build)
{
    const Task *best = NULL;
    for (guint i = 0; i < build->tasks->len; i++) {
        const Task *task = &g_array_index(build->tasks, Task, i);
        if (!best || (task->map == MP_NONE &&
                      (best->map != MP_NONE || task->emitter->kind < best->emitter->kind)))
            best = task;
    }
    g_autofree char *path = best ? task_path(build, best) : g_strdup(MANIFEST_NAME);
    return g_build_path("/", build->options->folder, path, NULL);
}

static bool write_depfile(const Build *build, Diags *diags)
{
    const BuildOptions *options = build->options;
    const Game *game = build->game;
    g_autoptr(GPtrArray) inputs = inputs_list(game->project, game->world);
    g_autofree char *target =
        options->depfile_target ? g_strdup(options->depfile_target) : main_output(build);
    return depfile_write(options->depfile, target, inputs, game_fails(game), diags);
}

static bool commit(const Build *build, Diags *diags)
{
    const BuildOptions *options = build->options;
    const char *prune[EMIT_KIND_COUNT + 1] = {0};
    for (size_t kind = 0, count = 0; kind < EMIT_KIND_COUNT && !build->game->partial; kind++)
        if (options->kinds >> kind & 1)
            prune[count++] = emit_kind_names[kind];
    g_autoptr(GPtrArray) foreign = output_folder_prepare(build->folder, diags);
    return foreign && overwrite_allows_foreign(build->game, foreign, options->force, diags) &&
           (!options->depfile || write_depfile(build, diags)) && !is_stopped(build) &&
           output_folder_commit(build->folder, prune, diags);
}

/* Refuses what can be refused before any work is done. */
static bool may_write(const Build *build, Diags *diags)
{
    const BuildOptions *options = build->options;
    g_autofree char *report = file_join(options->folder, "report.json");
    return (!(options->kinds >> EMIT_REPORT & 1) || build->game->partial ||
            overwrite_spares_baseline(build->game, report, diags)) &&
           (!options->depfile || overwrite_allows_named(build->game, options->depfile,
                                                        depfile_has_form, options->force, diags));
}

static OutputFolder *open_folder(const Build *build, Diags *diags)
{
    const BuildOptions *options = build->options;
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    for (char **source = options->sources; source && *source; source++)
        g_ptr_array_add(sources, *source);
    if (sources->len == 0)
        g_ptr_array_add(sources, (void *)build->game->project->root);
    if (options->config)
        g_ptr_array_add(sources, (void *)options->config);
    g_ptr_array_add(sources, NULL);
    return output_folder_open(options->folder, (const char *const *)sources->pdata,
                              build->game->jobs, diags);
}

bool build_fits(const Game *game, const BuildOptions *options, Diags *diags)
{
    bool fits = true;
    for (uint32_t map = 0; game->world && map < game->pack.map_count; map++)
        if (game->selected[map] && options->kinds >> EMIT_PNG & 1)
            fits &= renderer_art_fits(world_map(game->world, map), diags);
    return fits;
}

bool build_needs_checks(const Game *game, const BuildOptions *options)
{
    const unsigned showing = 1 << EMIT_PACK | 1 << EMIT_ATLAS | 1 << EMIT_HTML | 1 << EMIT_REPORT;
    return game->fail_on != FAIL_ON_NEVER || (options->kinds & showing);
}

bool build_emit(const Game *game, const BuildOptions *options, Diags *diags)
{
    Build build = {.game = game, .options = options, .input = game_emit_input(game)};
    g_autoptr(GArray) tasks = build.tasks = g_array_new(FALSE, FALSE, sizeof(Task));
    for (uint32_t map = 0; map < game->pack.map_count; map++)
        if (game->selected[map])
            plan(&build, map);
    guint map_tasks = tasks->len;
    if (!game->partial)
        plan(&build, MP_NONE);
    if (options->progress)
        options->progress->total = tasks->len;

    g_autoptr(OutputFolder) folder = build.folder =
        may_write(&build, diags) ? open_folder(&build, diags) : NULL;
    if (!folder)
        return false;
    g_autoptr(Renderer) renderer = renderer_new(&build.input, options->kinds);
    build.renderer = renderer;
    return decode_images(&build, diags) && run_tasks(&build, 0, map_tasks, diags) &&
           run_tasks(&build, map_tasks, tasks->len, diags) && commit(&build, diags);
}
