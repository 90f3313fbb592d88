/* mapc walk: follows presses, a line of standard input at a time. */
#include <stdlib.h>
#include <string.h>

#include "cli.h"
#include "file.h"
#include "mp_origin.h"
#include "new_game.h"
#include "text.h"

typedef struct Walk {
    Cli *cli;
    const Game *game;
    Loc loc;
    MpPlayer player;
    MpJourney journey;
    GString *presses;
    bool afloat; /* At the start. */
} Walk;

static bool malformed(Walk *walk, const char *problem, const char *word)
{
    diag_error(&walk->cli->diags, walk->loc, "bad-walk", "%s '%s'", problem, word);
    return diag_help(
        &walk->cli->diags,
        "a line is MAP X Y MOVES [last=MAP] [surf] [level=2] [elevation=4]; moves are U, D, L, R");
}

/* Reads "MAP X Y", where the name may hold spaces and numbers. Returns the words after it. */
static char **read_start(Walk *walk, char **words)
{
    g_autoptr(GString) name = g_string_new(NULL);
    g_autofree char *place = NULL;
    char **rest = NULL;
    for (; words[0] && words[1] && words[2]; words++) {
        int x, y;
        g_string_append_printf(name, "%s%s", name->len ? " " : "", words[0]);
        if (text_to_int(words[1], &x) && text_to_int(words[2], &y)) {
            g_free(place);
            place = g_strdup_printf("%s:%d,%d", name->str, x, y);
            rest = words + 3;
        }
    }
    if (!place) {
        malformed(walk, "no cell follows", name->len ? name->str : words[0]);
        return NULL;
    }
    return cli_place(walk->cli, walk->game, place, walk->loc, &walk->journey.at) ? rest : NULL;
}

static bool has_moves(const MpCell *cell, uint32_t level)
{
    return (cell->steps | cell->edges) >> 4 * level & MP_MASK_MOVES;
}

/* A map with elevations gives the level of each, as a digit. One that the cell lacks is ignored. */
static bool read_elevation(Walk *walk, const MpMap *map, const char *text)
{
    const char *levels = mp_attribute(map, NULL, "elevation_levels");
    uint32_t cell = mp_node_cell(walk->journey.at.node);
    int elevation;
    if (!levels)
        return malformed(walk, "this map has no elevations, so cannot start at", text);
    if (!text_to_int(text, &elevation) || elevation < 0 || (size_t)elevation >= strlen(levels))
        return malformed(walk, "there is no elevation", text);
    uint32_t level = (uint32_t)(levels[elevation] - '0') & MP_LAYER_LEVELS;
    if (!walk->afloat && has_moves(&map->cells[cell], level))
        walk->journey.at.node = mp_node(cell, level);
    return true;
}

static void start_afloat(Walk *walk, const MpMap *map)
{
    uint32_t index = mp_node_cell(walk->journey.at.node);
    const MpCell *cell = &map->cells[index];
    walk->player.abilities |= mp_ability(&walk->game->pack, "surf");
    /* Where there are elevations, a surfer also passes under bridges, and over some land. */
    walk->afloat = mp_attribute(map, NULL, "elevation_levels")
                       ? has_moves(cell, MP_AFLOAT)
                       : (cell->flags & MP_CELL_WATER) && !(cell->layer & MP_LAYER_BRIDGE);
    if (walk->afloat) /* The level of one who floats onto it. */
        walk->journey.at.node = mp_node(index, cell->levels >> 2 * MP_AFLOAT & 3);
}

static bool read_word(Walk *walk, const char *word)
{
    MpPlace *at = &walk->journey.at;
    MpMap map = mp_map(&walk->game->pack, at->map);
    uint32_t index = mp_node_cell(at->node);
    const MpCell *cell = &map.cells[index];
    int level;
    if (g_str_has_prefix(word, "last=")) {
        walk->journey.depth = 1;
        return cli_return_place(walk->cli, walk->game, word + strlen("last="), at->map, walk->loc,
                                &walk->journey.returns[0]);
    }
    if (g_str_has_prefix(word, "elevation="))
        return read_elevation(walk, &map, word + strlen("elevation="));
    if (g_str_has_prefix(word, "level=")) {
        if (!text_to_int(word + strlen("level="), &level) || level < 1 || level > 3)
            return malformed(walk, "the level is 1, 2 or 3, not", word + strlen("level="));
        at->node = mp_node(index, cell->levels >> 2 * level & 3); /* Bridges keep it. */
    } else if (g_ascii_strcasecmp(word, "surf") == 0) {
        start_afloat(walk, &map);
    } else if (strspn(word, "UDLRQEZCABHWudlrqezcabhw-") == strlen(word)) {
        g_string_append(walk->presses, word);
    } else {
        return malformed(walk, "cannot read", word);
    }
    return true;
}

static bool walk_line(Walk *walk, char *line)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    char *position;
    for (char *word = strtok_r(line, " \t\r\n", &position); word;
         word = strtok_r(NULL, " \t\r\n", &position))
        g_ptr_array_add(words, word);
    if (words->len == 0)
        return true;
    g_ptr_array_add(words, NULL);

    char **rest = read_start(walk, (char **)words->pdata);
    if (!rest)
        return false;
    for (; *rest; rest++)
        if (!read_word(walk, *rest))
            return false;

    mp_walk(&walk->game->pack, &walk->player, g_string_ascii_up(walk->presses)->str,
            &walk->journey);
    MpMap map = mp_map(&walk->game->pack, walk->journey.at.map);
    uint32_t cell = mp_node_cell(walk->journey.at.node);
    g_autoptr(GString) answer = g_string_new(NULL);
    text_append_printable(answer, map.name);
    g_string_append_printf(answer, " %d %d\n", mp_shown_cell_x(&map, cell),
                           mp_shown_cell_y(&map, cell));
    cli_print(answer);
    return true;
}

static ExitStatus run(Cli *cli)
{
    gboolean npcs = FALSE;
    const GOptionEntry options[] = {
        {"npcs", 0, 0, G_OPTION_ARG_NONE, &npcs, "Let stationary NPCs block the player", NULL},
        {0},
    };
    g_auto(Game) game = {0};
    if (!cli_parse(cli, options, true) || !cli_load(cli, &game, 0) ||
        (npcs && !new_game_place_npcs(&game, &cli->diags)))
        return STATUS_BAD_INPUT;

    ExitStatus status = STATUS_FINE;
    g_autoptr(GString) line = g_string_new(NULL);
    for (int number = 1; file_read_line(stdin, line); number++) {
        g_autoptr(GString) presses = g_string_new(NULL);
        Walk walk = {cli, &game, loc_at("<stdin>", number), game.player, .presses = presses};
        walk.player.flags |= npcs ? 0 : MP_IGNORE_NPCS;
        if (!walk_line(&walk, line->str + file_bom_length(line->str)))
            status = STATUS_BAD_INPUT;
        cli_flush_diags(cli);
        fflush(stdout); /* A bot may be waiting for the answer. */
    }
    return status;
}

const Command command_walk = {
    "walk",
    "[SOURCE...]",
    "Follow presses from standard input, and say where they end",
    "Each line is MAP X Y MOVES, then any of last=MAP[:X,Y], surf, level=2 and\n"
    "elevation=4. "
    "The moves are U, D, L and R, and on the diagonals Q, E, Z and C.\n"
    "Each answer is MAP X Y.\n\n"
    "Example:\n"
    "  echo 'town 4 7 UURR' | mapc walk maps/\n",
    run,
};
