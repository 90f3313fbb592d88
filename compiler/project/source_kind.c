/* Sources are known by their extension, by their first bytes or size, or by a telltale file. */
#include "source_kind.h"

#include <glib/gstdio.h>
#include <string.h>

#include "file.h"

enum {
    ROM_BYTES = 1 << 20,
    COPIER_HEADER_BYTES = 512
};

typedef struct Sign {
    const char *text;
    SourceKind kind;
} Sign;

static const Sign found_extensions[] = {
    {".tmx", SOURCE_TILED_MAP},     {".tmj", SOURCE_TILED_MAP}, {".json", SOURCE_TILED_MAP},
    {".world", SOURCE_TILED_WORLD}, {".txt", SOURCE_DIAGRAM},   {0},
};

static const Sign named_extensions[] = {
    {".xml", SOURCE_TILED_MAP},
    {".sfc", SOURCE_FF4},
    {".smc", SOURCE_FF4},
    {".mappack", SOURCE_PACK},
    {0},
};

/* Several for each game, so that a tree which lacks one is still known, and is told so. */
static const Sign telltales[] = {
    {"constants/map_constants.asm", SOURCE_GEN1},
    {"data/maps/map_header_pointers.asm", SOURCE_GEN1},
    {"map_prop_en.asm", SOURCE_FF4},
    {"map_prop_jp.asm", SOURCE_FF4},
    {"sub_tilemap1_en.asm", SOURCE_FF4},
    {"sub_tilemap1_jp.asm", SOURCE_FF4},
    {"data/map_prop_en.asm", SOURCE_FF4},
    {"data/map_prop_jp.asm", SOURCE_FF4},
    {"field/data/map_prop_en.asm", SOURCE_FF4},
    {"field/data/map_prop_jp.asm", SOURCE_FF4},
    {"field/field_data.asm", SOURCE_FF4}, /* The disassembly, before its data is extracted. */
    {0},
};

static bool match_extension(const char *path, const Sign *signs, SourceKind *kind)
{
    for (; signs->text; signs++) {
        if (file_has_extension(path, signs->text)) {
            *kind = signs->kind;
            return true;
        }
    }
    return false;
}

bool source_kind_of_found_file(const char *path, SourceKind *kind)
{
    return match_extension(path, found_extensions, kind);
}

static bool starts_like_a_pack(const char *path)
{
    static const char magic[] = "MAPPACK";
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    return file && g_mapped_file_get_length(file) >= sizeof magic &&
           memcmp(g_mapped_file_get_contents(file), magic, sizeof magic) == 0;
}

static const char *remedy_for_stranger(const char *path)
{
    static const struct {
        const char *extension, *remedy;
    } remedies[] = {
        {".tsx", "this is a tileset: name a map that uses it"},
        {".tsj", "this is a tileset: name a map that uses it"},
        {".tiled-project", "name the folder that holds the project's maps"},
        {".asm", "name the top folder of the disassembly"},
        {".blk", "name the top folder of the disassembly"},
        {".gb", "Pokémon is read from a disassembly, such as pret/pokered: name its folder"},
        {".gbc", "Pokémon is read from a disassembly, such as pret/pokered: name its folder"},
        {".zip", "unpack it first"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(remedies); i++)
        if (file_has_extension(path, remedies[i].extension))
            return remedies[i].remedy;
    return "name a Tiled map (.tmx, .tmj) or .world, a .txt diagram, a folder, a Final Fantasy IV "
           "ROM or a .mappack";
}

bool source_kind_of_named_file(const char *path, Loc loc, SourceKind *kind, Diags *diags)
{
    if (match_extension(path, found_extensions, kind) ||
        match_extension(path, named_extensions, kind))
        return true;

    GStatBuf info;
    bool regular = g_stat(path, &info) == 0 && S_ISREG(info.st_mode);
    if (regular && starts_like_a_pack(path)) {
        *kind = SOURCE_PACK;
        return true;
    }
    if (regular && !file_has_extension(path, ".gb") && !file_has_extension(path, ".gbc") &&
        (info.st_size == ROM_BYTES || info.st_size == ROM_BYTES + COPIER_HEADER_BYTES)) {
        *kind = SOURCE_FF4;
        return true;
    }
    diag_error(diags, loc, "unknown-source", "'%s' is not a kind of file that mapc reads", path);
    return diag_help(diags, "%s", remedy_for_stranger(path));
}

bool source_kind_of_folder(const char *path, SourceKind *kind)
{
    for (const Sign *sign = telltales; sign->text; sign++) {
        g_autofree char *file = g_build_filename(path, sign->text, NULL);
        if (g_file_test(file, G_FILE_TEST_EXISTS)) {
            *kind = sign->kind;
            return true;
        }
    }
    return false;
}
