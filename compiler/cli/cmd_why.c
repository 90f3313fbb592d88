/* mapc why: the tiles and objects of a Tiled cell, the rules that matched each, and the result. */
#include <string.h>

#include "cli.h"
#include "glyph.h"
#include "text.h"

static void append_object(GString *out, const Game *game, const MpMap *map, const MpObject *object)
{
    static const char *const nouns[] = {
        [MP_OBJECT_START] = "a start",       [MP_OBJECT_EXIT] = "an exit",
        [MP_OBJECT_WARP] = "a warp",         [MP_OBJECT_TREASURE] = "a treasure",
        [MP_OBJECT_SIGN] = "a sign",         [MP_OBJECT_NPC] = "an NPC",
        [MP_OBJECT_CUTSCENE] = "a cutscene", [MP_OBJECT_LINK] = "a link",
        [MP_OBJECT_SCRIPT] = "a script",     [MP_OBJECT_ARRIVAL] = "an entry"};
    g_string_append_printf(out, ", with %s", nouns[object->kind]);
    if (object->kind == MP_OBJECT_NPC)
        g_string_append(out, object->dirs ? " that walks" : " that stays");
    if (!object->to_name)
        return;
    g_string_append(out, " to ");
    text_append_printable(out, map->strings + object->to_name);
    if (object->to_map == MP_NONE) {
        g_string_append(out, " (which is not loaded)");
        return;
    }
    const WorldMap *target = world_map(game->world, object->to_map);
    g_string_append_printf(out, ":%d,%d", target->origin_x + object->to_x,
                           target->origin_y + object->to_y);
}

static bool append_result(Cli *cli, const Game *game, uint32_t index, const Question *question)
{
    MpMap map = mp_map(&game->pack, index);
    const WorldMap *source = world_map(game->world, index);
    int x = question->x - source->origin_x, y = question->y - source->origin_y;
    uint32_t cell = mp_cell_at(&map, x, y);
    if (cell == MP_NONE) {
        diag_error(&cli->diags, (Loc){0}, "bad-place", "%d,%d is off %s, which is %u x %u",
                   question->x, question->y, map.name, map.width, map.height);
        return diag_help(&cli->diags, "give the cell as Tiled's status bar shows it");
    }
    g_string_append(question->answer, question->answer->len ? "\n" : "");
    text_append_printable(question->answer, map.name);
    g_string_append_printf(question->answer, ":%d,%d is read as: %s", question->x, question->y,
                           glyph_for_cell(&map.cells[cell])->name);
    for (uint32_t i = 0; i < map.object_count; i++)
        if (map.objects[i].x == x && map.objects[i].y == y)
            append_object(question->answer, game, &map, &map.objects[i]);
    g_string_append_c(question->answer, '\n');
    return true;
}

static ExitStatus run(Cli *cli)
{
    if (!cli_parse(cli, NULL, true))
        return STATUS_BAD_INPUT;
    guint count = g_strv_length(cli->arguments);
    g_autofree char *name = g_strdup(count ? cli->arguments[count - 1] : "");
    g_autoptr(GString) answer = g_string_new(NULL);
    Question question = {.map = name, .answer = answer};
    char *colon = strchr(name, ':');
    if (!colon)
        return cli_usage_error(cli, "'mapc why' ends with MAP:X,Y, or with MAP:OBJECT");
    if (!text_split_place(name, &question.x, &question.y)) {
        *colon = '\0';
        question.object = colon + 1;
    }
    cli->request.project.question = &question;
    g_auto(Game) game = {0};
    bool loaded = cli_load(cli, &game, 1);
    cli->request.project.question = NULL;
    uint32_t map = loaded ? game_find_map(&game, name, (Loc){0}, &cli->diags) : MP_NONE;
    if (map == MP_NONE)
        return STATUS_BAD_INPUT;
    if (!game.world)
        return cli_usage_error(cli, "a pack does not say how it was read: name its maps");
    if (question.object && answer->len == 0) {
        diag_error(&cli->diags, (Loc){0}, "bad-place",
                   "%s has no Tiled object with the name or id '%s'", name, question.object);
        diag_help(&cli->diags, "ask about its cell, as MAP:X,Y");
        return STATUS_BAD_INPUT;
    }
    if (!question.object && !append_result(cli, &game, map, &question))
        return STATUS_BAD_INPUT;
    cli_print(answer);
    return STATUS_FINE;
}

const Command command_why = {
    "why",
    "[SOURCE...] PLACE",
    "Say why a cell or an object of a Tiled map was read as it was",
    "It lists each tile and object there, with its names and the rules that matched it.\n\n"
    "Examples:\n"
    "  mapc why town:4,7         a cell\n"
    "  mapc why maps/ town:gate  an object, by its name or its id\n",
    run,
};
