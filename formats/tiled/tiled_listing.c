/* The tilesets that a map or template lists, and the tile that a gid means. */
#include "tiled_reader.h"

void tiled_read_listings(TiledReader *reader, const TiledNode *root)
{
    TiledDoc *doc = reader->doc;
    size_t count = tiled_count(root, "tileset");
    if (count > TILED_MAX_TILESETS) {
        static const TiledListing broken = {0};
        tiled_past_limit(doc, root->line, "too many tilesets are listed", "tileset count",
                         TILED_MAX_TILESETS, "remove those that are not used");
        reader->listings = &broken;
        reader->listing_count = 1;
        return;
    }
    TiledListing *listing = tiled_alloc(doc, count * sizeof *listing);
    reader->listings = listing;
    reader->listing_count = count;
    for (const TiledNode *node = tiled_child(root, "tileset"); node; node = tiled_next(node)) {
        listing->first_gid = tiled_gid(doc, node, "firstgid");
        if (listing->first_gid == 0) {
            diag_error(doc->diags, tiled_loc(doc, node), "bad-attribute",
                       "the tileset has no 'firstgid', so no cell can name its tiles");
            diag_help(doc->diags, "give the first tileset a 'firstgid' of 1");
        } else if (tiled_string(node, "source", NULL)) {
            listing->tileset =
                tiled_share_named(reader, node, "source", "tileset", tiled_build_tileset);
        } else {
            listing->tileset = tiled_build_tileset(reader, node);
        }
        listing++;
    }
}

static const TiledListing *find_listing(const TiledReader *reader, uint32_t gid)
{
    const TiledListing *best = NULL;
    for (size_t i = 0; i < reader->listing_count; i++) {
        const TiledListing *listing = &reader->listings[i];
        if (listing->first_gid <= gid && (!best || listing->first_gid >= best->first_gid))
            best = listing;
    }
    return best;
}

bool tiled_find_tile(const TiledReader *reader, uint32_t gid, TiledTileRef *ref)
{
    static const TiledTile blank = {.traits.class_name = ""};
    const TiledListing *listing = find_listing(reader, gid);
    if (!listing || !listing->tileset)
        return false;
    const TiledTileset *set = listing->tileset;
    uint32_t id = gid - listing->first_gid;
    const TiledTile *tile = g_hash_table_lookup(set->tiles, GUINT_TO_POINTER(id));
    if (id >= set->tile_count && (set->sheet.path || !tile))
        return false;
    *ref = (TiledTileRef){set, id, tile ? tile : &blank};
    return true;
}

void tiled_report_tile(const TiledReader *reader, uint32_t gid, int line, const char *user)
{
    const TiledListing *listing = find_listing(reader, gid);
    Diags *diags = reader->doc->diags;
    Loc loc = {reader->doc->path, line};
    if (!listing) {
        diag_error(diags, loc, "bad-tile", "%s is tile number %u, which is in no tileset", user,
                   gid);
        diag_help(diags, "add the tileset again, or erase the tile");
    } else if (listing->tileset && listing->tileset->sheet.path) {
        const TiledTileset *set = listing->tileset;
        diag_error(diags, loc, "bad-tile",
                   "%s is tile %u of '%s' (number %u), whose image holds only %u tiles", user,
                   gid - listing->first_gid, set->name, gid, set->tile_count);
        diag_help(diags, "paint it again, or see whether '%s' has shrunk", set->sheet.path);
    } else if (listing->tileset) {
        diag_error(diags, loc, "bad-tile",
                   "%s is tile %u of '%s' (number %u), which has no such tile", user,
                   gid - listing->first_gid, listing->tileset->name, gid);
        diag_help(diags, "paint it again, or put the tile back in the collection");
    }
}
