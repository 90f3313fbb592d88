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

/* One way in which trees write a warp. */
typedef struct WarpForm {
    const char *usage;
    int count, map_arg, warp_arg;
    int first_warp; /* What a map's first warp is called. */
} WarpForm;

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

/* WARP_DOWN, WARP_UP, WARP_LEFT and WARP_RIGHT count from 1. */
static unsigned warp_dirs_of(int byte)
{
    static const unsigned dirs[] = {0, 1U << GEN1_DOWN, 1U << GEN1_UP, 1U << GEN1_LEFT,
                                    1U << GEN1_RIGHT};
    return (size_t)byte < G_N_ELEMENTS(dirs) ? dirs[byte] : 0;
}

static void read_warp(const Gen1Tree *tree, Gen1Map *map, const RgbdsStatement *line)
{
    static const WarpForm usual = {"x, y, MAP, warp", 4, 2, 3, 1};
    static const WarpForm older = {"x, y, warp, MAP", 4, 3, 2, 0};
    static const WarpForm directed = {"x, y, direction, MAP, warp", 5, 3, 4, 1};
    Rgbds *source = tree->source;
    const WarpForm *form =
        rgbds_is(line, "warp") ? &older : (tree->engine.directed_warps ? &directed : &usual);
    if (!gen1_has_args(source, line, form->count, form->usage))
        return;
    if (line->count > form->count) {
        diag_skipped(source->diags, line->loc, "unknown-line", SKIPPED_OBJECT,
                     "this warp has %d values, and only the first %d were read", line->count,
                     form->count);
        diag_help(source->diags, "mapc knows the form: %s %s", line->op, form->usage);
    }
    Gen1Warp warp = {.loc = line->loc, .to_name = rgbds_arg(line, form->map_arg)};
    warp.x = gen1_arg_byte(source, line, 0);
    warp.y = gen1_arg_byte(source, line, 1);
    warp.to_id = gen1_arg_byte(source, line, form->map_arg);
    warp.to_warp = gen1_arg_byte(source, line, form->warp_arg) + 1 - form->first_warp;
    /* A map may have been given LAST_MAP's number; a warp that names it means it. */
    warp.returns =
        warp.to_id == tree->last_map && g_strcmp0(tree->ids[warp.to_id].name, warp.to_name) != 0;
    if (form == &directed)
        warp.dirs = warp_dirs_of(gen1_arg_byte(source, line, 2));
    gen1_append(source, map->warps, &warp, line);
}

static void read_sign(Rgbds *source, Gen1Map *map, const RgbdsStatement *line)
{
    if (!gen1_has_args(source, line, 3, "x, y, text"))
        return;
    Gen1Marker sign = {.loc = line->loc, .what = rgbds_arg(line, 2)};
    sign.x = gen1_arg_byte(source, line, 0);
    sign.y = gen1_arg_byte(source, line, 1);
    gen1_append(source, map->signs, &sign, line);
}

static int object_coordinate(Rgbds *source, const RgbdsStatement *line, int index)
{
    return (uint8_t)(gen1_arg_byte(source, line, index) + OBJECT_MARGIN) - OBJECT_MARGIN;
}

static void read_object(Rgbds *source, Gen1Map *map, const RgbdsStatement *line)
{
    bool old = rgbds_is(line, "object"); /* The sprite comes first. */
    if (!gen1_has_args(source, line, 6,
                       old ? "SPRITE, x, y, STAY or WALK, direction, text"
                           : "x, y, SPRITE, STAY or WALK, direction, text"))
        return;
    Gen1Object object = {
        .loc = line->loc, .sprite_name = rgbds_arg(line, old ? 0 : 2), .text = rgbds_arg(line, 5)};
    object.x = object_coordinate(source, line, old ? 1 : 0);
    object.y = object_coordinate(source, line, old ? 2 : 1);
    object.sprite = gen1_arg_byte(source, line, old ? 0 : 2);
    object.walks = gen1_arg_byte(source, line, 3) == WALK;
    int direction = gen1_arg_byte(source, line, 4);
    object.dirs = dirs_of(direction);
    object.boulder = direction == BOULDER;
    if (line->count == 7) {
        object.item = rgbds_arg(line, 6);
    } else if (line->count > 7) {
        object.opponent = rgbds_arg(line, 6);
        object.number = rgbds_arg(line, 7);
    }
    gen1_append(source, map->objects, &object, line);
}

/* The constants above the label name the objects, in order. */
static void name_objects(Gen1Map *map, const RgbdsStatement *label)
{
    const RgbdsStatement *line = label;
    while (line[-1].loc.file == label->loc.file && !rgbds_is(line - 1, RGBDS_LABEL))
        line--;
    for (guint i = 0; line < label && i < map->objects->len; line++)
        if (rgbds_is(line, "const_export"))
            g_array_index(map->objects, Gen1Object, i++).name = rgbds_arg(line, 0);
}

static const RgbdsStatement *find_objects(Rgbds *source, const RgbdsStatement *header)
{
    g_autofree char *label = g_strconcat(rgbds_arg(header, 0), "_Object", NULL);
    if (!rgbds_label(source, label, NULL)) {
        g_autofree char *usual = g_strdup_printf("data/maps/objects/%s.asm", rgbds_arg(header, 0));
        if (rgbds_exists(source, usual))
            gen1_read_required(source, usual);
        else if (source->lost_include)
            return NULL;
    }
    return gen1_follow(source, label, header);
}

/* The assembler puts an event's bytes where it stands, so one under the wrong heading, such as a
 * warp_event under def_bg_events, garbles all that follow. */
static void check_section(Rgbds *source, const RgbdsStatement *line, const RgbdsStatement **section)
{
    if (g_str_has_prefix(line->op, "def_") && g_str_has_suffix(line->op, "_events"))
        *section = line;
    if (!*section || !g_str_has_suffix(line->op, "_event") || strstr((*section)->op, line->op))
        return;
    diag_skipped(source->diags, line->loc, "unknown-line", SKIPPED_OBJECT,
                 "this %s is under %s, where the game will misread it", line->op, (*section)->op);
    diag_help(source->diags, "move it under def_%ss", line->op);
}

/* A file that lacks its last macro ends where another's data begins. */
static bool ends_objects(const Gen1Map *map, const RgbdsStatement *line)
{
    return rgbds_is(line, "def_warps_to") ||
           (rgbds_is(line, RGBDS_LABEL) && line->loc.file != map->objects_path);
}

void gen1_read_objects(Gen1Tree *tree, Gen1Map *map, const RgbdsStatement *header)
{
    Rgbds *source = tree->source;
    const RgbdsStatement *start = find_objects(source, header), *line = start;
    while (line && rgbds_is(line, RGBDS_LABEL))
        line++;
    if (!line || !line->op)
        return;
    if (!rgbds_is(line, "db")) {
        diag_error(source->diags, line->loc, "bad-table", "%s has no border block", map->label);
        diag_help(source->diags, "start its objects with a line such as 'db $0a'");
        return;
    }
    map->border = gen1_arg_byte(source, line, 0);

    map->objects_path = start[-1].loc.file;
    const RgbdsStatement *section = NULL;
    for (line++; line->op && !ends_objects(map, line); line++) {
        if (!rgbds_charge(source, line->loc, 1))
            return;
        check_section(source, line, &section);
        if (rgbds_is(line, "warp_event") || rgbds_is(line, "warp"))
            read_warp(tree, map, line);
        else if (rgbds_is(line, "bg_event") || rgbds_is(line, "sign"))
            read_sign(source, map, line);
        else if (rgbds_is(line, "object_event") || rgbds_is(line, "object"))
            read_object(source, map, line);
        else
            gen1_check_other(source, line);
    }
    if (rgbds_is(line, "def_warps_to"))
        map->warps_to = gen1_map_name(source, line);
    name_objects(map, start - 1);
}
