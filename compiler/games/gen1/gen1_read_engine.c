/* What a whole tree's code says of its engine. Hacks often mend these routines. A tree of map data
 * alone is taken to have its game's original ones. */
#include "gen1_tables.h"

enum {
    HOME_DISPLACEMENT = 8,
    STICKING_DISPLACEMENT = 5,
    USUAL_MAP_BUFFER = 1300
};

/* An instruction may name the register a first, or leave it out. */
static const char *operand(const RgbdsStatement *at)
{
    return rgbds_arg(at, at->count > 1 ? 1 : 0);
}

/* The N of "cp N" and then a jump on `condition`; else 0. */
static int bound_at(Rgbds *source, const RgbdsStatement *at, const char *condition)
{
    bool tests = rgbds_is(at, "cp") && (rgbds_is(at + 1, "jr") || rgbds_is(at + 1, "jp")) &&
                 g_ascii_strcasecmp(rgbds_arg(at + 1, 0), condition) == 0;
    return tests ? (uint8_t)rgbds_value_or(source, at, operand(at), 0) : 0;
}

/* CanWalkOntoTile adds the register `step` to a walker's place on the screen, and then to its
 * displacement. So the last such addition decides; with none, it `sticks` as the game's does. */
static Gen1Axis read_axis(Rgbds *source, const char *step, bool sticks)
{
    static const char routine[] = "CanWalkOntoTile";
    Gen1Axis axis = {.sticks = sticks};
    const RgbdsStatement *at = rgbds_label(source, routine, NULL);
    for (; at && at->op && strcmp(at->scope, routine) == 0; at++) {
        if (!rgbds_is(at, "add") || g_ascii_strcasecmp(operand(at), step) != 0)
            continue;
        int low = bound_at(source, at + 1, "c"), high = low ? bound_at(source, at + 3, "nc") : 0;
        /* A hack that tests both ends has made the bug into a leash. */
        if (low <= HOME_DISPLACEMENT && high > HOME_DISPLACEMENT)
            axis = (Gen1Axis){.first = low - HOME_DISPLACEMENT, .length = high - low};
        else
            axis = (Gen1Axis){.sticks = low == STICKING_DISPLACEMENT};
    }
    return axis;
}

/* LoadTilesetHeader. Where its test is taken out, hPreviousTileset goes with it. */
static bool compares_tilesets(Rgbds *source)
{
    const RgbdsStatement *code = rgbds_read(source, "engine/overworld/tilesets.asm");
    for (const RgbdsStatement *at = code; at->op; at++)
        if (strstr(rgbds_arg(at, 1), "hPreviousTileset"))
            return true;
    return !code->op;
}

/* HandleLedges. The games test the tile at 8, 9 of the screen, which the player is on. */
static bool tests_ledges_ahead(Rgbds *source)
{
    for (const RgbdsStatement *at = rgbds_read(source, "engine/overworld/ledges.asm"); at->op; at++)
        if (rgbds_is(at, "lda_coord"))
            return g_str_equal(rgbds_arg(at, 1), "10");
    return false;
}

static int read_map_buffer(Rgbds *source)
{
    if (!rgbds_read(source, "ram/wram.asm")->op)
        rgbds_read(source, "wram.asm");
    const RgbdsStatement *space = rgbds_label(source, "wOverworldMap", NULL);
    const char *size = space && rgbds_is(space, "ds") ? rgbds_arg(space, 0) : "";
    return rgbds_value_or(source, space, size, USUAL_MAP_BUFFER);
}

void gen1_read_engine(Gen1Tree *tree)
{
    Rgbds *source = tree->source;
    rgbds_read(source, "engine/overworld/movement.asm");
    tree->engine.down = read_axis(source, "d", tree->game != GEN1_YELLOW);
    tree->engine.across = read_axis(source, "e", tree->game == GEN1_GREEN);
    tree->engine.compares_tilesets = compares_tilesets(source);
    tree->engine.ledges_ahead = tests_ledges_ahead(source);
    tree->engine.map_buffer = read_map_buffer(source);
}
