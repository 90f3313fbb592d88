/* mapc sim: a bot plays the maps in the reference engine. */
#include "screen.h"
#include "sim_report.h"
#include "sim_witness.h"
#include "trip.h"

enum {
    USUAL_RUNS = 100,
    MOST_RUNS = 1000000,
    USUAL_WARM_UP = 120,
    LONGEST_WARM_UP = 3600,
    FASTEST = 1000
};

typedef struct Sim {
    Trip trip;
    char *bot, *explore, *at, *runs_text, *seed_text, *run_text, *warm_up_text, *speed_text;
    gboolean play, witness;

    BotTask task;
    uint32_t first_run, runs, speed;
} Sim;

static void sim_clear(Sim *sim)
{
    char *texts[] = {sim->bot,       sim->explore,  sim->at,           sim->runs_text,
                     sim->seed_text, sim->run_text, sim->warm_up_text, sim->speed_text};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    trip_clear(&sim->trip);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sim, sim_clear)

/* Leaves `number` alone if the option was not given. */
static bool read_number(Cli *cli, const char *option, const char *text, uint32_t least,
                        uint32_t most, uint32_t *number)
{
    guint64 value = *number;
    bool ok = !text || g_ascii_string_to_unsigned(text, 10, least, most, &value, NULL);
    if (!ok)
        cli_usage_error(cli, "%s takes a number from %u to %u, not '%s'", option, least, most,
                        text);
    *number = (uint32_t)value;
    return ok;
}

static bool read_options(Sim *sim, Cli *cli)
{
    int kind = cli_choose(cli, "--bot", sim->bot, bot_kind_names);
    int extent = cli_choose(cli, "--explore", sim->explore, (const char *[]){"map", "world", NULL});
    sim->task = (BotTask){.kind = (BotKind)kind, .seed = 1, .warm_up = USUAL_WARM_UP};
    if (sim->explore)
        sim->task.goal = extent == 0 ? BOT_EXPLORE_MAP : BOT_EXPLORE_WORLD;
    sim->runs = sim->explore || sim->play || sim->run_text ? 1 : USUAL_RUNS;
    sim->first_run = sim->speed = 1;
    if (kind < 0 || extent < 0 ||
        !read_number(cli, "--runs", sim->runs_text, 1, MOST_RUNS, &sim->runs) ||
        !read_number(cli, "--seed", sim->seed_text, 0, UINT32_MAX, &sim->task.seed) ||
        !read_number(cli, "--run", sim->run_text, 1, MOST_RUNS, &sim->first_run) ||
        !read_number(cli, "--warm-up", sim->warm_up_text, 0, LONGEST_WARM_UP, &sim->task.warm_up) ||
        !read_number(cli, "--speed", sim->speed_text, 1, FASTEST, &sim->speed))
        return false;
    if (sim->witness && (sim->bot || sim->explore || sim->runs_text || sim->run_text))
        cli_usage_error(cli,
                        "--witness plays a finding's own moves, so it takes no bot and no runs");
    else if (sim->at && !sim->witness)
        cli_usage_error(cli, "--at chooses a soft-lock for --witness");
    else if (sim->play && sim->runs > 1)
        cli_usage_error(cli, "--play shows one run: choose it with --run, not --runs");
    else if (sim->play && sim->trip.json)
        cli_usage_error(cli, "--play draws in the terminal, so it does not go with --format json");
    return cli->diags.errors == 0;
}

static bool parse(Sim *sim, Cli *cli)
{
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionEntry options[] = {
        {"bot", 0, 0, text, &sim->bot, "Who plays (default: polite)",
         cli_choices(bot_kind_names, false)},
        {"runs", 0, 0, text, &sim->runs_text, "How many runs to make (default: 100; exploring, 1)",
         "N"},
        {"seed", 0, 0, text, &sim->seed_text, "The same seed gives the same runs (default: 1)",
         "N"},
        {"run", 0, 0, text, &sim->run_text, "Make only this run of the seed", "N"},
        {"warm-up", 0, 0, text, &sim->warm_up_text,
         "Let the walkers wander first, for up to this long (default: 120)", "SECONDS"},
        {"explore", 0, 0, text, &sim->explore, "Take no TO, and visit every cell of", "map|world"},
        {"play", 0, 0, G_OPTION_ARG_NONE, &sim->play, "Show one run in the terminal", NULL},
        {"witness", 0, 0, G_OPTION_ARG_NONE, &sim->witness,
         "Take no FROM or TO, and show how each soft-lock comes about", NULL},
        {"at", 0, 0, text, &sim->at, "Show only the soft-lock on this cell", "X,Y"},
        {"speed", 0, 0, text, &sim->speed_text, "Play N times as fast as the game", "N"},
        {0},
    };
    return trip_parse(&sim->trip, cli, options) && read_options(sim, cli);
}

static BotOutcome *play(const Sim *sim)
{
    g_auto(Screen) screen = {0};
    screen_init(&screen, (int)sim->speed);
    BotOutcome outcome = bot_run(&sim->task, sim->first_run, screen_watcher(&screen));
    return g_memdup2(&outcome, sizeof outcome);
}

static ExitStatus run(Cli *cli)
{
    g_auto(Sim) sim = {0};
    if (!parse(&sim, cli))
        return STATUS_BAD_INPUT;
    if (sim.witness)
        return sim_witnesses(cli, sim.at, (int)sim.speed, sim.trip.json);
    g_auto(Game) game = {0};
    if (!trip_load(&sim.trip, cli, &game, !sim.explore))
        return STATUS_BAD_INPUT;
    sim.task.pack = &game.pack;
    sim.task.query = sim.trip.query;

    g_auto(Plan) plan = {0};
    const char *const counts[] = {"runs", "arrived", "panicked", NULL};
    ExitStatus status =
        sim.explore ? STATUS_FINE : trip_plan(&sim.trip, cli, &game.pack, counts, &plan);
    if (status != STATUS_FINE)
        return status;

    g_autofree BotOutcome *outcomes =
        sim.play ? play(&sim) : bot_run_all(&sim.task, sim.first_run, sim.runs, game.jobs);
    SimReport report = {&sim.task, outcomes, sim.first_run, sim.runs, plan.move_count};
    if (sim.trip.json)
        sim_report_print_json(&report);
    else
        sim_report_print(&report);
    for (uint32_t i = 0; i < sim.runs; i++)
        if (outcomes[i].panicked && game.fail_on != FAIL_ON_NEVER)
            return STATUS_FINDINGS;
    return STATUS_FINE;
}

const Command command_sim = {
    "sim",
    "[SOURCE...] FROM TO",
    "Send a bot through the maps among their walkers, or play a soft-lock",
    "A place is MAP:X,Y. A bare MAP is its start as FROM, and any cell of it as TO.\n"
    "The polite bot never pins a walker; the naive one thinks that walkers move as it does.\n"
    "A bot panics after 200 failures in a row. The status is then 1, as with no route.\n\n"
    "Examples:\n"
    "  mapc sim maps/ town:4,7 cave --runs 1000\n"
    "  mapc sim maps/ town:4,7 cave --bot naive --run 12 --play\n"
    "  mapc sim maps/ town --explore world\n"
    "  mapc sim maps/ --witness --map inn\n",
    run,
};
