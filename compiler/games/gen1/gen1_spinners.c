/* Spinners, whose tables lie amid the code of a map's script. */
#include "gen1_tables.h"

enum {
    MAX_SPINNER_STEPS = 1024
};

static const char table_suffix[] = "ArrowTilePlayerMovement";

/* DecodeArrowMovementRLE fills a buffer that is then played from its end. */
static const char *read_steps(Gen1Asm *source, const Gen1Statement *row)
{
    g_autoptr(GArray) runs =
        gen1_list(source, gen1_follow(source, gen1_arg(row, 2), row), 2, GEN1_NONE);
    g_autoptr(GString) steps = g_string_new(NULL);
    for (guint i = 0; i < runs->len && steps->len <= MAX_SPINNER_STEPS; i += 2) {
        char letter = "UDLR"[gen1_item_dir(source, runs, i)];
        for (int count = gen1_item_byte(source, runs, i + 1); count > 0; count--)
            g_string_append_c(steps, letter);
    }
    if (steps->len > MAX_SPINNER_STEPS) {
        diag_error(source->diags, row->loc, "limit", "this spinner is past the limit of %d steps",
                   MAX_SPINNER_STEPS);
        diag_help(source->diags, "end its list with 'db -1'");
    }
    return g_string_chunk_insert(source->names, g_strreverse(steps->str));
}

static void read_table(Gen1Asm *source, Gen1Map *map, const Gen1Statement *row)
{
    for (; gen1_is(row, "map_coord_movement") && !source->stopped; row++) {
        if (!gen1_has_args(source, row, 3, "x, y, Label"))
            continue;
        Gen1Spinner spinner = {.x = gen1_arg_byte(source, row, 0)};
        spinner.y = gen1_arg_byte(source, row, 1);
        spinner.steps = read_steps(source, row);
        gen1_append(source, map->spinners, &spinner, row);
    }
}

static void read_script(Gen1Asm *source, Gen1Map *map, const char *relative)
{
    char *text = gen1_asm_load(source, relative, (Loc){0}, NULL);
    if (!text || !strstr(text, table_suffix))
        return;
    for (const Gen1Statement *at = gen1_asm_parse(source, relative, text); at->op; at++)
        if (gen1_is(at, GEN1_LABEL) && g_str_has_suffix(at->args, table_suffix))
            read_table(source, map, at + 1);
}

void gen1_read_spinners(Gen1Tree *tree)
{
    /* One listing, since a tree of map data alone has few of its maps' scripts. */
    g_autoptr(GDir) folder = g_dir_open(gen1_asm_path(tree->source, "scripts"), 0, NULL);
    g_autoptr(GHashTable) scripts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        g_hash_table_add(scripts, g_ascii_strdown(name, -1));

    for (guint i = 0; i < tree->maps->len; i++) {
        Gen1Map *map = g_ptr_array_index(tree->maps, i);
        g_autofree char *relative = g_strconcat("scripts/", map->label, ".asm", NULL);
        g_autofree char *name = g_ascii_strdown(strchr(relative, '/') + 1, -1);
        if (g_hash_table_contains(scripts, name))
            read_script(tree->source, map, relative);
    }
}
