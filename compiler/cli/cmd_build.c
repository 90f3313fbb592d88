/* mapc build: compiles a game into the output folder. */
#include "build.h"
#include "cli.h"

/* Bit EmitKind for each name in the lists; all of them with no list; 0 after an error. */
static unsigned read_kinds(Cli *cli, char **lists)
{
    const unsigned all = (1U << EMIT_KIND_COUNT) - 1;
    g_autofree char *joined = lists ? g_strjoinv(",", lists) : g_strdup("all");
    g_auto(GStrv) names = g_strsplit(*joined ? joined : " ", ",", -1);
    unsigned kinds = 0;
    for (char **name = names; *name; name++) {
        if (g_str_equal(*name, "all")) {
            kinds = all;
            continue;
        }
        int kind = cli_choose(cli, "--emit", *name, emit_kind_names);
        if (kind < 0)
            return 0;
        kinds |= 1U << kind;
    }
    return kinds;
}

static ExitStatus run(Cli *cli)
{
    ProjectRequest *project = &cli->request.project;
    g_auto(GStrv) emit = NULL;
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &project->output,
         "The output folder (default: out)", "DIR"},
        {"emit", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &emit,
         "Any of pack, headers, graphs, ascii, png, atlas, html, report (default: all)", "LIST"},
        {"sym", 0, 0, G_OPTION_ARG_FILENAME, &project->sym,
         "Addresses for a Pokemon cartridge's headers", "FILE"},
        {0},
    };
    if (!cli_parse(cli, options, true))
        return STATUS_BAD_INPUT;
    if (!project->output)
        project->output = g_strdup("out");
    BuildOptions build = {project->output, read_kinds(cli, emit)};
    g_auto(Game) game = {0};
    if (!build.kinds || !cli_load(cli, &game, 0) || !build_emit(&game, &build, &cli->diags))
        return STATUS_BAD_INPUT;
    return STATUS_FINE;
}

const Command command_build = {
    "build",
    "[SOURCE...]",
    "Compile maps into a pack, graphs and atlases, and check them",
    "Examples:\n"
    "  mapc build                               mapc.yaml or maps-src/, into out/\n"
    "  mapc build maps/ --emit pack,headers     only what the game links\n"
    "  mapc build pokered/ --sym pokered.sym    a disassembly, with its addresses\n",
    run,
};
