/* A map's objects file: its border block, warps, signs and objects. */
#include "gen1_tables.h"

/* The bytes that UpdateNPCSprite tests. */
enum {
    WALK = 0xFE,
    UP_DOWN = 0x01,
    LEFT_RIGHT = 0x02,
    BOULDER = 0x10,
    ONLY_DOWN = 0xD0,
    ONLY_UP,
    ONLY_LEFT,
    ONLY_RIGHT,
    OBJECT_MARGIN = 4 /* Added to an object's x and y, so they may be a little below 0. */
};

static unsigned dirs_of(int byte)
{
    switch (byte) {
    case UP_DOWN:
        return 1U << GEN1_UP | 1U << GEN1_DOWN;
    case LEFT_RIGHT:
        return 1U << GEN1_LEFT | 1U << GEN1_RIGHT;
    case ONLY_DOWN:
        return 1U << GEN1_DOWN;
    case ONLY_UP:
        return 1U << GEN1_UP;
    case ONLY_LEFT:
        return 1U << GEN1_LEFT;
    case ONLY_RIGHT:
        return 1U << GEN1_RIGHT;
    default:
        return (1U << GEN1_DIR_COUNT) - 1;
    }
}

static void read_warp(Gen1Asm *source, Gen1Map *map, const Gen1Statement *line)
{
    bool old = gen1_is(line, "warp"); /* The number comes first, and counts from 0. */
    if (!gen1_has_args(source, line, 4, old ? "x, y, warp, MAP" : "x, y, MAP, warp"))
        return;
    Gen1Warp warp = {.loc = line->loc, .to_name = gen1_arg(line, old ? 3 : 2)};
    warp.x = gen1_arg_byte(source, line, 0);
    warp.y = gen1_arg_byte(source, line, 1);
    warp.to_id = gen1_arg_byte(source, line, old ? 3 : 2);
    warp.to_warp = old ? gen1_arg_byte(source, line, 2) + 1 : gen1_arg_byte(source, line, 3);
    gen1_append(source, map->warps, &warp, line);
}

static void read_sign(Gen1Asm *source, Gen1Map *map, const Gen1Statement *line)
{
    if (!gen1_has_args(source, line, 3, "x, y, text"))
        return;
    Gen1Spot sign = {.loc = line->loc, .what = gen1_arg(line, 2)};
    sign.x = gen1_arg_byte(source, line, 0);
    sign.y = gen1_arg_byte(source, line, 1);
    gen1_append(source, map->signs, &sign, line);
}

static int object_coordinate(Gen1Asm *source, const Gen1Statement *line, int index)
{
    return (uint8_t)(gen1_arg_byte(source, line, index) + OBJECT_MARGIN) - OBJECT_MARGIN;
}

static void read_object(Gen1Asm *source, Gen1Map *map, const Gen1Statement *line)
{
    bool old = gen1_is(line, "object"); /* The sprite comes first. */
    if (!gen1_has_args(source, line, 6,
                       old ? "SPRITE, x, y, STAY or WALK, direction, text"
                           : "x, y, SPRITE, STAY or WALK, direction, text"))
        return;
    Gen1Object object = {
        .loc = line->loc, .sprite_name = gen1_arg(line, old ? 0 : 2), .text = gen1_arg(line, 5)};
    object.x = object_coordinate(source, line, old);
    object.y = object_coordinate(source, line, old + 1);
    object.sprite = gen1_arg_byte(source, line, old ? 0 : 2);
    object.walks = gen1_arg_byte(source, line, 3) == WALK;
    int direction = gen1_arg_byte(source, line, 4);
    object.dirs = dirs_of(direction);
    object.boulder = direction == BOULDER;
    if (line->count == 7) {
        object.item = gen1_arg(line, 6);
    } else if (line->count > 7) {
        object.opponent = gen1_arg(line, 6);
        object.number = gen1_arg(line, 7);
    }
    gen1_append(source, map->objects, &object, line);
}

/* A slip here would drop a warp or an object in silence. */
static void check_other(Gen1Asm *source, const Gen1Statement *line)
{
    static const char *const events[] = {"warp_event", "bg_event", "object_event", NULL};
    static const char *const harmless[] = {"def", "redef", "assert", GEN1_LABEL, "warp_to", NULL};
    if (g_str_has_prefix(line->op, "def_") || g_strv_contains(harmless, line->op))
        return;
    if (gen1_is(line, "for") || gen1_is(line, "rept")) {
        diag_warning(source->diags, line->loc, "unknown-event",
                     "mapc cannot unroll this block, so its events are skipped");
        diag_help(source->diags, "write them out, one to a line");
        return;
    }
    diag_warning(source->diags, line->loc, "unknown-event", "'%s' is no event, so it is skipped",
                 line->op);
    diag_suggest(source->diags, line->op, events);
}

/* The constants above the label name the objects, in order. */
static void name_objects(Gen1Map *map, const Gen1Statement *label)
{
    const Gen1Statement *line = label;
    while (line[-1].loc.file == label->loc.file && !gen1_is(line - 1, GEN1_LABEL))
        line--;
    for (guint i = 0; line < label && i < map->objects->len; line++)
        if (gen1_is(line, "const_export"))
            g_array_index(map->objects, Gen1Object, i++).name = gen1_arg(line, 0);
}

static const Gen1Statement *find_objects(Gen1Asm *source, const Gen1Statement *header)
{
    g_autofree char *label = g_strconcat(gen1_arg(header, 0), "_Object", NULL);
    if (!gen1_asm_label(source, label, NULL)) {
        g_autofree char *usual = g_strdup_printf("data/maps/objects/%s.asm", gen1_arg(header, 0));
        if (gen1_asm_exists(source, usual))
            gen1_read_required(source, usual);
        else if (source->lost_include)
            return NULL;
    }
    return gen1_follow(source, label, header);
}

void gen1_read_objects(Gen1Tree *tree, Gen1Map *map, const Gen1Statement *header)
{
    Gen1Asm *source = tree->source;
    const Gen1Statement *start = find_objects(source, header), *line = start;
    while (line && gen1_is(line, GEN1_LABEL))
        line++;
    if (!line || !line->op)
        return;
    if (!gen1_is(line, "db")) {
        diag_error(source->diags, line->loc, "bad-table", "%s has no border block", map->label);
        diag_help(source->diags, "start its objects with a line such as 'db $0a'");
        return;
    }
    map->border = gen1_arg_byte(source, line, 0);

    const char *file = line->loc.file;
    for (line++; line->op && line->loc.file == file && !gen1_is(line, "def_warps_to"); line++) {
        if (!gen1_asm_charge(source, line))
            return;
        if (gen1_is(line, "warp_event") || gen1_is(line, "warp"))
            read_warp(source, map, line);
        else if (gen1_is(line, "bg_event") || gen1_is(line, "sign"))
            read_sign(source, map, line);
        else if (gen1_is(line, "object_event") || gen1_is(line, "object"))
            read_object(source, map, line);
        else
            check_other(source, line);
    }
    name_objects(map, start - 1);
}
