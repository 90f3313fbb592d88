/* What a whole tree's code says of its engine. Hacks often mend these routines. A tree of map data
 * alone is taken to have its game's original ones. */
#include "gen1_tables.h"

enum {
    STICKING_DISPLACEMENT = 5,
    USUAL_MAP_BUFFER = 1300
};

/* Code is no table of ours, so its faults are not reported; but a limit that cuts it short is, or
 * the engine would be judged by a part. NULL if the file is missing. */
static const Gen1Statement *read_code(Gen1Asm *source, const char *relative)
{
    if (!gen1_asm_exists(source, relative))
        return NULL;
    g_auto(Diags) faults = {0};
    Diags *diags = source->diags;
    source->diags = &faults;
    const Gen1Statement *code = gen1_asm_read(source, relative, (Loc){0});
    source->diags = diags;
    for (size_t i = 0; i < faults.count; i++)
        if (strcmp(faults.items[i].code, "limit") == 0)
            diags_append(diags, &(Diags){&faults.items[i], 1, 1});
    return code;
}

/* An instruction may name the register a first, or leave it out. */
static const char *operand(const Gen1Statement *at)
{
    return gen1_arg(at, at->count > 1);
}

static bool refuses_small_sum(const Gen1Asm *source, const Gen1Statement *at)
{
    return gen1_is(at, "cp") &&
           gen1_asm_value_or(source, operand(at), 0) == STICKING_DISPLACEMENT &&
           (gen1_is(at + 1, "jr") || gen1_is(at + 1, "jp")) &&
           g_ascii_strcasecmp(gen1_arg(at + 1, 0), "c") == 0;
}

/* CanWalkOntoTile adds the register `step` to a walker's place on the screen, and then to its
 * displacement. So the last such addition decides; with none, the answer is `otherwise`. */
static bool sticks(const Gen1Asm *source, const char *step, bool otherwise)
{
    static const char routine[] = "CanWalkOntoTile";
    bool refuses = otherwise;
    const Gen1Statement *at = gen1_asm_label(source, routine, NULL);
    for (; at && at->op && strcmp(at->scope, routine) == 0; at++)
        if (gen1_is(at, "add") && g_ascii_strcasecmp(operand(at), step) == 0)
            refuses = refuses_small_sum(source, at + 1);
    return refuses;
}

/* LoadTilesetHeader. Where its test is taken out, hPreviousTileset goes with it. */
static bool compares_tilesets(Gen1Asm *source)
{
    const Gen1Statement *code = read_code(source, "engine/overworld/tilesets.asm");
    for (const Gen1Statement *at = code; at && at->op; at++)
        if (strstr(gen1_arg(at, 1), "hPreviousTileset"))
            return true;
    return !code;
}

static int read_map_buffer(Gen1Asm *source)
{
    if (!read_code(source, "ram/wram.asm"))
        read_code(source, "wram.asm");
    const Gen1Statement *space = gen1_asm_label(source, "wOverworldMap", NULL);
    const char *size = space && gen1_is(space, "ds") ? gen1_arg(space, 0) : "";
    return gen1_asm_value_or(source, size, USUAL_MAP_BUFFER);
}

void gen1_read_engine(Gen1Tree *tree)
{
    Gen1Asm *source = tree->source;
    read_code(source, "engine/overworld/movement.asm");
    tree->engine.sticks_above = sticks(source, "d", tree->game != GEN1_YELLOW);
    tree->engine.sticks_left = sticks(source, "e", tree->game == GEN1_GREEN);
    tree->engine.compares_tilesets = compares_tilesets(source);
    tree->engine.map_buffer = read_map_buffer(source);
}
