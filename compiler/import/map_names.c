/* Adds a folder to each name that two maps share, until none do or no folder is left. */
#include "map_names.h"

#include "file.h"
#include "text.h"

/* The stem of a file after its last `depth` folders, or after all if it has fewer. Interned. */
static const char *name_at_depth(const char *path, guint depth)
{
    g_autofree char *folder = file_absolute(file_folder(path));
    g_auto(GStrv) parts = g_strsplit(folder, "/", -1);
    guint count = g_strv_length(parts);
    g_autofree char *folders = g_strjoinv("/", parts + count - MIN(depth, count - 1));
    g_autofree char *name = g_strconcat(folders, *folders ? "/" : "", file_stem(path), NULL);
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    return g_intern_string(valid);
}

/* The maps whose name is also that of one in another folder. Two in one folder stay duplicates. */
static GPtrArray *find_clashes(const GPtrArray *maps)
{
    static const char several[] = "";
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < maps->len; i++) {
        const WorldMap *map = maps->pdata[i];
        char *name = text_fold(map->name);
        const char *own = file_folder(map->loc.file), *other = g_hash_table_lookup(folders, name);
        g_hash_table_insert(folders, name, (void *)(other && other != own ? several : own));
    }
    GPtrArray *clashes = g_ptr_array_new();
    for (guint i = 0; i < maps->len; i++) {
        g_autofree char *name = text_fold(((const WorldMap *)maps->pdata[i])->name);
        if (g_hash_table_lookup(folders, name) == several)
            g_ptr_array_add(clashes, maps->pdata[i]);
    }
    return clashes;
}

static void rename_map(WorldMap *map, const char *name, Diags *diags)
{
    for (size_t i = 0; i < diags->count; i++) {
        Diag *diag = &diags->items[i];
        if (diag->map == map->name && diag->loc.file == map->loc.file)
            diag->map = name;
    }
    map->name = name;
}

void map_names_tell_apart(GPtrArray *maps, Diags *diags)
{
    bool renamed = true;
    for (guint depth = 1; renamed; depth++) {
        g_autoptr(GPtrArray) clashes = find_clashes(maps);
        renamed = false;
        for (guint i = 0; i < clashes->len; i++) {
            WorldMap *map = clashes->pdata[i];
            const char *name = name_at_depth(map->loc.file, depth);
            renamed |= name != name_at_depth(map->loc.file, depth - 1);
            rename_map(map, name, diags);
        }
    }
}
