/* The tilesets that a map or template lists, and the tile that a gid means. */
#include "tiled_reader.h"

void tiled_read_tileset_refs(TiledReader *reader, const TiledNode *root)
{
    TiledDoc *doc = reader->doc;
    size_t count = tiled_count(root, "tileset");
    if (count > TILED_MAX_TILESETS) {
        static const TilesetRef broken = {0};
        tiled_past_limit(doc, root->line, "too many tilesets are listed", "tileset count",
                         TILED_MAX_TILESETS, "remove those that are not used");
        reader->tilesets = &broken;
        reader->tileset_count = 1;
        return;
    }
    TilesetRef *listed = tiled_alloc(doc, count * sizeof *listed);
    reader->tilesets = listed;
    reader->tileset_count = count;
    for (const TiledNode *node = tiled_child(root, "tileset"); node; node = tiled_next(node)) {
        listed->first_gid = tiled_gid(doc, node, "firstgid");
        if (listed->first_gid == 0) {
            diag_error(doc->diags, tiled_loc(doc, node), "bad-attribute",
                       "the tileset has no 'firstgid', so no cell can name its tiles");
            diag_help(doc->diags, "give the first tileset a 'firstgid' of 1");
        } else if (tiled_string(node, "source", NULL)) {
            listed->tileset =
                tiled_load_named(reader, node, "source", "tileset", tiled_build_tileset);
        } else {
            listed->tileset = tiled_build_tileset(reader, node);
        }
        listed++;
    }
}

static const TilesetRef *find_tileset(const TiledReader *reader, uint32_t gid)
{
    const TilesetRef *best = NULL;
    for (size_t i = 0; i < reader->tileset_count; i++) {
        const TilesetRef *listed = &reader->tilesets[i];
        if (listed->first_gid <= gid && (!best || listed->first_gid >= best->first_gid))
            best = listed;
    }
    return best;
}

bool tiled_find_tile(const TiledReader *reader, uint32_t gid, TiledTileRef *ref)
{
    static const TiledTile blank = {.traits.class_name = ""};
    const TilesetRef *listed = find_tileset(reader, gid);
    if (!listed || !listed->tileset)
        return false;
    const TiledTileset *set = listed->tileset;
    uint32_t id = gid - listed->first_gid;
    const TiledTile *tile = g_hash_table_lookup(set->tiles, GUINT_TO_POINTER(id));
    /* The size that a tileset states may be stale, so only a measured image sets a bound. */
    bool unbounded = set->sheet.exists && !set->sheet.path;
    if (id >= set->tile_count && !unbounded && (set->sheet.path || !tile))
        return false;
    *ref = (TiledTileRef){set, id, tile ? tile : &blank};
    return true;
}

void tiled_report_tile(const TiledReader *reader, uint32_t gid, int line, const char *user)
{
    const TilesetRef *listed = find_tileset(reader, gid);
    Diags *diags = reader->doc->diags;
    Loc loc = {reader->doc->path, line};
    if (!listed) {
        diag_error(diags, loc, "bad-tile", "%s is tile number %u, which is in no tileset", user,
                   gid);
        diag_help(diags, "add the tileset again, or erase the tile");
    } else if (listed->tileset && listed->tileset->sheet.path) {
        const TiledTileset *set = listed->tileset;
        diag_error(diags, loc, "bad-tile",
                   "%s is tile %u of '%s' (number %u), whose image holds only %u tiles", user,
                   gid - listed->first_gid, set->name, gid, set->tile_count);
        diag_help(diags, "paint it again, or see whether '%s' has shrunk", set->sheet.path);
    } else if (listed->tileset) {
        diag_error(diags, loc, "bad-tile",
                   "%s is tile %u of '%s' (number %u), which has no such tile", user,
                   gid - listed->first_gid, listed->tileset->name, gid);
        diag_help(diags, "paint it again, or put the tile back in the collection");
    }
}
