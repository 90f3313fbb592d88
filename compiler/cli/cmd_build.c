/* mapc build: compiles a game into the output folder. */
#include "build.h"
#include "cli.h"
#include "os.h"
#include "report.h"
#include "watching.h"

/* Bit EmitKind for each name in the lists; the usual ones for "all" or no list; 0 after an error.
 */
static unsigned read_kinds(Cli *cli, char **lists)
{
    const unsigned all = (1U << EMIT_JSON) - 1;
    g_autofree char *joined = lists ? g_strjoinv(",", lists) : g_strdup("all");
    g_auto(GStrv) names = g_strsplit(*joined ? joined : ",", ",", -1);
    unsigned kinds = 0;
    for (char **name = names; *name; name++) {
        if (g_str_equal(*name, "all")) {
            kinds |= all;
            continue;
        }
        int kind = cli_choose(cli, "--emit", *name, emit_kind_names);
        if (kind < 0)
            return 0;
        kinds |= 1U << kind;
    }
    return kinds;
}

static void warn_of_whole_world_kinds(Cli *cli, unsigned kinds)
{
    static const EmitKind whole[] = {EMIT_PACK, EMIT_HTML, EMIT_REPORT};
    for (size_t i = 0; i < G_N_ELEMENTS(whole); i++) {
        if (!(kinds >> whole[i] & 1))
            continue;
        diag_note(&cli->diags, (Loc){0}, "not-emitted",
                  "'%s' is one file for the whole world, so a build with --map leaves it out",
                  emit_kind_names[whole[i]]);
        diag_help(&cli->diags, "make it in a build without --map");
    }
}

/* An interrupted build clears its staged files away before it dies. */
static bool emit(Cli *cli, const Game *game, BuildOptions options)
{
    options.stop = os_defer_interrupts();
    options.progress = status_line_show(cli->status, "writing");
    bool ok = build_emit(game, &options, &cli->diags);
    status_line_hide(cli->status);
    os_resume_interrupts();
    return ok;
}

static ExitStatus build_once(Cli *cli, const BuildOptions *options)
{
    g_auto(Game) game = {0};
    if (!cli_load_for_checks(cli, &game, 0) || !build_fits(&game, options, &cli->diags))
        return STATUS_BAD_INPUT;
    bool checked = build_needs_checks(&game, options);
    if ((checked && !cli_check(cli, &game, (CheckRequest){0}, &cli->diags)) ||
        !emit(cli, &game, *options))
        return STATUS_BAD_INPUT;

    EmitInput input = game_emit_input(&game);
    g_autoptr(GString) text = g_string_new(NULL);
    if (checked)
        emit_report_text(text, &input, (ReportStyle){.colour = cli_colour(stdout)});
    cli_flush_diags(cli);
    cli_print(text);
    return game_fails(&game) ? STATUS_FINDINGS : STATUS_FINE;
}

static ExitStatus run(Cli *cli)
{
    ProjectRequest *project = &cli->request.project;
    g_auto(GStrv) kinds = NULL;
    g_autofree char *depfile = NULL, *depfile_target = NULL;
    gboolean watch = FALSE, force = FALSE;
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &project->output,
         "The output folder (default: out)", "DIR"},
        {"emit", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &kinds,
         "What to write (default: all, which leaves out json and compact)",
         cli_choices(emit_kind_names, true)},
        {"watch", 0, 0, G_OPTION_ARG_NONE, &watch, "Build again on every save", NULL},
        {"force", 0, 0, G_OPTION_ARG_NONE, &force, "Replace files that mapc did not write", NULL},
        {"depfile", 0, 0, G_OPTION_ARG_FILENAME, &depfile,
         "List every file read, for Make or Ninja", "FILE"},
        {"depfile-target", 0, 0, G_OPTION_ARG_FILENAME, &depfile_target,
         "The target of the depfile's rule (default: the main output)", "NAME"},
        {"baseline", 0, 0, G_OPTION_ARG_FILENAME, &project->baseline,
         "Report only the findings that this file lacks", "FILE"},
        {0},
    };
    if (!cli_parse(cli, options, true))
        return STATUS_BAD_INPUT;
    if (depfile_target && !depfile)
        return cli_usage_error(cli, "--depfile-target needs --depfile");
    if (!project->output)
        project->output = g_strdup("out");
    BuildOptions build = {.folder = project->output,
                          .kinds = read_kinds(cli, kinds),
                          .force = force,
                          .sources = cli->arguments,
                          .config = project->config,
                          .depfile = depfile,
                          .depfile_target = depfile_target};
    if (!build.kinds)
        return STATUS_BAD_INPUT;
    if (kinds && cli->request.maps)
        warn_of_whole_world_kinds(cli, build.kinds);
    if (!watch)
        return build_once(cli, &build);
    watching_run(cli, build);
    return STATUS_FINE;
}

const Command command_build = {
    "build",
    "[SOURCE...]",
    "Compile maps into a pack, graphs and atlases, and check them",
    "Examples:\n"
    "  mapc build                               mapc.yaml or maps-src/, into out/\n"
    "  mapc build maps/ --emit pack,headers     only what the game links\n"
    "  mapc build --watch                       again on every save, until Ctrl-C\n"
    "  mapc build pokered/ --sym pokered.sym    a disassembly, with its addresses\n",
    run,
};
