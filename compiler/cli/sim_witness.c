/* Finds the soft-locks, and has the engine confirm that each witness ends in its lock. */
#include "sim_witness.h"

#include "mp_origin.h"
#include "replay.h"
#include "screen.h"
#include "text.h"
#include "trip_print.h"

/* Returns how many of the witness's moves the engine made. */
static guint play(Engine *engine, const Game *game, const Finding *finding, EngineWatcher watcher)
{
    const GArray *steps = finding->witness.steps;
    MpJourney start = {.at = {finding->map, finding->witness.entry}};
    MpPlayer player = {game->player.abilities | finding->abilities, game->player.flags};
    engine_init(engine, &game->pack, &player, &start, 0, 0);
    engine->watcher = watcher;
    engine->scripted = true;
    engine_wait(engine, ENGINE_FRAMES_PER_SECOND);
    guint made = 0;
    for (; made < steps->len; made++) {
        const WitnessStep *step = &g_array_index(steps, WitnessStep, made);
        if (!replay_move(engine, step->walker, step->presses, step->to))
            break;
    }
    engine_wait(engine, ENGINE_FRAMES_PER_SECOND);
    return made;
}

static bool is_locked(const Engine *engine, const Finding *finding, guint made)
{
    bool locked =
        made == finding->witness.steps->len && engine->player.cell == finding->player_cell;
    for (guint i = 0; i < finding->actors->len; i++) {
        const FindingActor *actor = &g_array_index(finding->actors, FindingActor, i);
        locked = locked && engine->walkers[actor->walker].cell == actor->cell;
    }
    return locked;
}

static bool add_json(json_t *list, const Game *game, const Finding *finding)
{
    g_auto(Engine) engine = {0};
    guint made = play(&engine, game, finding, (EngineWatcher){0});
    bool locked = is_locked(&engine, finding, made);
    json_t *item = trip_json_place(&game->pack, engine.journey.at), *npcs = json_array();
    for (guint i = 0; i < finding->actors->len; i++) {
        uint32_t walker = g_array_index(finding->actors, FindingActor, i).walker;
        uint32_t cell = engine.walkers[walker].cell;
        json_array_append_new(npcs, json_pack("{sosisi}", "name",
                                              json_text(walker_name(&engine.map, walker)), "x",
                                              mp_shown_cell_x(&engine.map, cell), "y",
                                              mp_shown_cell_y(&engine.map, cell)));
    }
    json_object_update_new(
        item, json_pack("{sbsiso}", "locked", locked, "steps", (int)made, "npcs", npcs));
    json_array_append_new(list, item);
    return locked;
}

static bool show(const Game *game, const Finding *finding, int speed, bool more)
{
    g_auto(Screen) screen = {0};
    screen_init(&screen, speed);
    g_auto(Engine) engine = {0};
    guint made = play(&engine, game, finding, screen_watcher(&screen));
    bool locked = is_locked(&engine, finding, made);
    g_autoptr(GString) out = g_string_new(locked ? "locked at " : "not locked at ");
    place_format(out, &game->pack, engine.journey.at);
    g_string_append_printf(out, " after %u move%s: ", made, text_plural(made));
    text_append_printable(out,
                          locked ? finding->message : "the engine refused the witness's next move");
    cli_print(g_string_append_c(out, '\n'));
    fflush(stdout);
    if (more)
        screen_linger(&screen);
    return locked;
}

/* The findings that have a witness; with `cell`, only those at that X and Y. */
static GPtrArray *choose(const Game *game, const int *cell)
{
    GPtrArray *chosen = g_ptr_array_new();
    for (uint32_t index = 0; index < game->report.map_count; index++) {
        const MapReport *report = &game->report.maps[index];
        MpMap map = mp_map(&game->pack, index);
        for (guint i = 0; report->checked && i < report->findings->len; i++) {
            Finding *finding = finding_at(report, i);
            if (finding->witness.steps &&
                (!cell || (mp_shown_cell_x(&map, finding->cell) == cell[0] &&
                           mp_shown_cell_y(&map, finding->cell) == cell[1])))
                g_ptr_array_add(chosen, finding);
        }
    }
    return chosen;
}

ExitStatus sim_witnesses(Cli *cli, const char *at, int speed, bool json)
{
    int cell[2];
    g_autofree char *place = g_strconcat(":", at, NULL);
    if (at && !(text_split_place(place, &cell[0], &cell[1]) && !*place))
        return cli_usage_error(cli, "--at takes a cell such as 4,7, not '%s'; --map names the map",
                               at);
    g_auto(Game) game = {0};
    CheckRequest request = {.no_baseline = true, .no_fixes = true};
    if (!cli_load(cli, &game, 0) || !cli_check(cli, &game, request, &cli->diags))
        return STATUS_BAD_INPUT;
    cli_flush_diags(cli);

    g_autoptr(GPtrArray) chosen = choose(&game, at ? cell : NULL);
    json_t *list = json ? json_array() : NULL;
    bool locked = true;
    for (guint i = 0; i < chosen->len; i++)
        locked &= json ? add_json(list, &game, chosen->pdata[i])
                       : show(&game, chosen->pdata[i], speed, i + 1 < chosen->len);
    if (json)
        trip_print_json(json_pack("{so}", "witnesses", list));
    else if (chosen->len == 0)
        printf("nothing to play: 'mapc check' reports no soft-lock %s\n", at ? "there" : "here");
    return locked ? STATUS_FINE : STATUS_FINDINGS;
}
