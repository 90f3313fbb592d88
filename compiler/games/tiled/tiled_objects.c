/* Objects: the rules that they lay on cells, and the warps, NPCs and others that classes make. */
#include <string.h>

#include "file.h"
#include "text.h"
#include "tiled_import.h"
#include "tiled_slips.h"

/* One object of the map, on its way in. */
typedef struct Placed {
    const TiledObject *object;
    Role role;
    Terms terms;
    Affine space; /* From its own pixels to cells. */
} Placed;

typedef struct Objects {
    TiledImport *import;
    GHashTable *cells; /* From an object's id to 1 + its cell. */
    GHashTable *named; /* From a name to 1 + the cell of the first object that has it. */
    GArray *aims;      /* Aim */
} Objects;

/* A destination given by an object's id, which may come later in the file. */
typedef struct Aim {
    guint first, end; /* Of the map's objects. */
    int id;
    Loc loc;
} Aim;

WorldObject *tiled_add_object(TiledImport *import, MpObjectKind kind, int x, int y, Loc loc)
{
    if (import->map->objects->len < TILED_MAX_OBJECTS)
        return world_map_add_object(import->map, kind, x, y, loc);
    if (!import->too_many_objects) {
        diag_error(import->diags, loc, "limit",
                   "warps, NPCs and the like cover too many cells, past the object count limit of "
                   "%d",
                   TILED_MAX_OBJECTS);
        diag_help(import->diags, "make this object smaller");
    }
    import->too_many_objects = true;
    return NULL;
}

const char *tiled_map_name(const char *reference)
{
    static const char *const extensions[] = {".tmx", ".tmj", ".json", ".txt"};
    for (const char *slash; (slash = strpbrk(reference, "/\\"));)
        reference = slash + 1;
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++)
        if (file_has_extension(reference, extensions[i]))
            return file_stem(reference);
    return g_intern_string(reference);
}

/* Fills in where `model` leads. Gives the id of an object that it aims at, or 0. */
static int read_destination(TiledImport *import, const Placed *placed, WorldObject *model)
{
    const Terms *terms = &placed->terms;
    Diags *diags = import->diags;
    size_t errors = diags->errors;
    int id = 0;
    if (terms->at[TERM_TO].is_object)
        terms_int(terms, TERM_TO, &id, diags);
    else if (terms_have(terms, TERM_TO))
        model->to_name = g_intern_string(terms->at[TERM_TO].value);
    bool has_x = terms_int(terms, TERM_TO_X, &model->to_x, diags);
    bool has_y = terms_int(terms, TERM_TO_Y, &model->to_y, diags);
    bool has_map = placed->role != ROLE_LINK && terms_have(terms, TERM_TO_MAP);
    /* A class gives each of its objects the cell 0,0, without anyone meaning it. */
    if (!has_map && terms->at[TERM_TO_X].is_default && terms->at[TERM_TO_Y].is_default &&
        model->to_x == 0 && model->to_y == 0)
        has_x = has_y = false;
    bool has_place = id || model->to_name || (has_x && has_y);

    /* A warp with a cell and no map has more likely lost its map than means this one. */
    if (has_map)
        model->to_map = tiled_map_name(terms->at[TERM_TO_MAP].value);
    else if (placed->role == ROLE_WARP ? id || model->to_name
                                       : has_place && placed->role != ROLE_LINK)
        model->to_map = import->map->name;
    bool elsewhere = has_map && model->to_map != import->map->name;
    if (id && elsewhere) {
        terms_refuse(terms, TERM_TO, "an object of the other map",
                     "make 'to' a string that holds the object's name", diags);
        id = 0;
    } else if (!has_place && diags->errors == errors &&
               (has_map || has_x || has_y || placed->role == ROLE_LINK)) {
        diag_error(diags, model->loc, "missing-property", "this %s does not say where it lands",
                   role_names[placed->role]);
        diag_help(diags, "give it both 'to_x' and 'to_y', in cells, or 'to', an object's name");
    }
    return id;
}

static const char *read_moves(const Terms *terms, Diags *diags)
{
    if (!terms_have(terms, TERM_MOVES))
        return NULL;
    g_autoptr(GString) moves = g_string_new(NULL);
    for (const char *at = terms->at[TERM_MOVES].value; *at; at++)
        if (*at != ' ' && *at != ',')
            g_string_append_c(moves, g_ascii_toupper(*at));
    if (moves->len > 0 && strspn(moves->str, "UDLRAB") == moves->len)
        return g_intern_string(moves->str);
    terms_refuse(terms, TERM_MOVES, "made of the letters U, D, L, R, A and B",
                 "write one letter for each press, as in 'RRA'", diags);
    return NULL;
}

static void read_npc(const Terms *terms, WorldObject *model, Diags *diags)
{
    static const char *const movements[] = {"stay", "wander", "left-right", "up-down", NULL};
    static const unsigned dirs[] = {0, MP_MASK_MOVES, 1 << MP_LEFT | 1 << MP_RIGHT,
                                    1 << MP_UP | 1 << MP_DOWN};
    int movement = terms_choice(terms, TERM_MOVEMENT, movements, diags);
    model->dirs = dirs[MAX(movement, 0)];
    if (terms_bool(terms, TERM_REMOVABLE, diags) > 0 && !model->dirs)
        model->flags |= MP_OBJECT_REMOVABLE; /* A walker can lock the player in while it lasts. */
}

static WorldTile *make_sprite(const TiledMap *map, const TiledObject *object)
{
    WorldTile tile = tiled_art_tile(map, object->tile.tileset, object->tile.id);
    if (!tile.image.path)
        return NULL;
    tile.draw_width = (int)CLAMP(object->width, 1, TILED_MAX_TILE_SIDE);
    tile.draw_height = (int)CLAMP(object->height, 1, TILED_MAX_TILE_SIDE);
    tile.offset_x = tile.offset_y = 0;
    tile.mirrored = object->flips & TILED_FLIP_X;
    return g_memdup2(&tile, sizeof tile);
}

/* Adds the object once for each covered cell. */
static void add_objects(Objects *objects, const Placed *placed)
{
    TiledImport *import = objects->import;
    const TiledObject *source = placed->object;
    const Terms *terms = &placed->terms;
    Role role = placed->role;
    WorldMap *map = import->map;
    WorldObject model = {.kind = (MpObjectKind)role, .loc = source->loc};
    model.name = *source->name ? g_intern_string(source->name) : NULL;
    bool leads = role == ROLE_WARP || role == ROLE_CUTSCENE || role == ROLE_LINK;
    int facing = leads || role == ROLE_NPC || role == ROLE_START
                     ? terms_dir(terms, TERM_FACING, import->diags)
                     : -1;
    model.facing = facing < 0 ? MP_NO_DIR : facing;
    Aim aim = {map->objects->len, 0, 0, terms->at[TERM_TO].loc};
    if (leads)
        aim.id = read_destination(import, placed, &model);
    if (role == ROLE_NPC)
        read_npc(terms, &model, import->diags);
    if (role == ROLE_CUTSCENE && terms_bool(terms, TERM_REPEATABLE, import->diags) > 0)
        model.flags |= MP_OBJECT_REPEATABLE;
    if (role == ROLE_LINK)
        model.presses = read_moves(terms, import->diags);

    const GArray *cells = import->cover.cells;
    for (guint i = 0; i < cells->len; i++) {
        model.x = (int)(g_array_index(cells, uint32_t, i) % map->width);
        model.y = (int)(g_array_index(cells, uint32_t, i) / map->width);
        WorldObject *object = tiled_add_object(import, model.kind, model.x, model.y, model.loc);
        if (!object)
            break;
        *object = model;
        terms_add_accepted(terms, &object->attributes);
        if (role == ROLE_NPC && source->tile.tileset && !import->settings->no_art)
            object->sprite = make_sprite(import->source, source);
    }
    aim.end = map->objects->len;
    if (aim.id)
        g_array_append_val(objects->aims, aim);
}

/* The middle of the lowest covered row, where a tall sprite has its feet. */
static uint32_t feet(const Cover *cover)
{
    const uint32_t *cells = &g_array_index(cover->cells, uint32_t, 0);
    guint last = cover->cells->len - 1, first = last;
    while (first > 0 && cells[first - 1] / cover->map->width == cells[last] / cover->map->width)
        first--;
    return cells[(first + last) / 2];
}

static void cover_only(Cover *cover, int cell)
{
    g_array_set_size(cover->cells, 0);
    if (cell >= 0)
        g_array_append_val(cover->cells, cell);
}

/* Covers the object's cells. Gives the one that stands for it, or -1 if it is off the map. */
static int cover_object(TiledImport *import, const Placed *placed)
{
    Cover *cover = &import->cover;
    const TiledObject *object = placed->object;
    int middle = cover_middle(cover, object, placed->space);
    cover_shape(cover, object, placed->space);
    /* A thin warp along a doorstep misses every centre, and is surely meant all the same. */
    if (cover_is_point(object) || (cover->cells->len == 0 && placed->role < ROLE_COLLISION &&
                                   object->shape != TILED_POLYLINE))
        cover_only(cover, middle);
    if (placed->role == ROLE_NPC && cover->cells->len > 1)
        cover_only(cover, (int)feet(cover));
    return cover->cells->len ? (int)g_array_index(cover->cells, uint32_t, 0) : middle;
}

static void stack_rules(TiledImport *import, const Placed *placed, Rule layer)
{
    const TiledObject *object = placed->object;
    Rule rule = tiled_rule_of(import, &placed->terms, placed->role);
    if (placed->role == ROLE_TREASURE)
        rule.slots.at[SLOT_TREASURE] = RULE_TRUE;
    if (*object->traits.class_name || placed->role != ROLE_NONE)
        layer.uses &= ~(1 << CONVENTION_OBJECT_LAYER);
    /* An NPC blocks by standing there. A wall under it would stay when it walked off. */
    if (placed->role == ROLE_NPC)
        layer.uses = rule.uses = 0;
    tiled_stack_covered(import, rule_combine(&layer, &rule));

    if (object->tile.tileset && !rule.slots.at[SLOT_LAYER] && placed->role != ROLE_NPC) {
        TiledPicture picture = tiled_tile_picture(object->tile.tileset, object->tile.id);
        Affine image = cover_image_space(&picture, object->flips, object->width, object->height);
        tiled_stack_shapes(import, object->tile.tile, affine_after(placed->space, image));
    }
}

static void import_object(Objects *objects, const Placed *placed, const Rule *layer)
{
    TiledImport *import = objects->import;
    const TiledObject *object = placed->object;
    int cell = cover_object(import, placed), width = import->map->width;
    if (cell >= 0)
        g_hash_table_insert(objects->cells, GINT_TO_POINTER(object->id), GINT_TO_POINTER(cell + 1));
    if (cell >= 0 && !g_hash_table_contains(objects->named, object->name))
        g_hash_table_insert(objects->named, (void *)object->name, GINT_TO_POINTER(cell + 1));
    if (placed->role < ROLE_COLLISION && import->cover.cells->len > 0) {
        add_objects(objects, placed);
    } else if (placed->role < ROLE_COLLISION && !import->diags->errors) {
        diag_warning(import->diags, object->loc, "object-covers-nothing",
                     "this %s covers no cell of the map, so it is left out",
                     role_names[placed->role]);
        diag_help(import->diags, cell < 0 ? "move it onto the map" : "draw it as a rectangle");
    } else if (*object->name && cell >= 0) {
        WorldMarker marker = {g_intern_string(object->name), cell % width, cell / width};
        g_array_append_val(import->map->markers, marker);
    }
    stack_rules(import, placed, *layer);
}

static void import_layer(Objects *objects, const TiledLayer *layer)
{
    TiledImport *import = objects->import;
    Terms shared;
    Rule rule;
    if (!layer->object_count || !tiled_layer_rule(import, layer, &shared, &rule))
        return;
    Role given = role_of_layer(import->settings, layer);
    Affine to_cells = cover_layer_space(import->source, layer);
    for (size_t i = 0; i < layer->object_count && import->diags->errors < TILED_MAX_ERRORS; i++) {
        Placed placed;
        placed.object = &layer->objects[i];
        placed.space = affine_after(to_cells, cover_object_space(placed.object));
        placed.role = role_of_class(import->settings, placed.object->traits.class_name);
        if (placed.role == ROLE_NONE)
            placed.role = given;
        terms_gather(import->settings, &placed.object->traits, &placed.terms);
        for (Term term = TERM_ACCEPT; term <= TERM_MOVES; term++)
            if (terms_unsaid(&placed.terms, term) && shared.at[term].value)
                placed.terms.at[term] = shared.at[term];
        slips_in_object(placed.object, placed.role, &placed.terms, import->diags);
        import_object(objects, &placed, &rule);
    }
}

static void follow_aim(const Objects *objects, const Aim *aim)
{
    WorldMap *map = objects->import->map;
    int cell = GPOINTER_TO_INT(g_hash_table_lookup(objects->cells, GINT_TO_POINTER(aim->id))) - 1;
    if (cell < 0) {
        diag_error(objects->import->diags, aim->loc, "bad-property",
                   "'to' is the object %d, which is not on the map", aim->id);
        diag_help(objects->import->diags, "pick the object again");
        return;
    }
    for (guint i = aim->first; i < aim->end; i++) {
        world_object(map, i)->to_x = map->origin_x + cell % map->width;
        world_object(map, i)->to_y = map->origin_y + cell / map->width;
    }
}

/* Gives a link without `moves` the presses of a walk across, then up or down. */
static void press_straight(const Objects *objects, WorldObject *link)
{
    WorldMap *map = objects->import->map;
    int x = link->to_x - map->origin_x, y = link->to_y - map->origin_y;
    if (link->to_name) {
        int cell = GPOINTER_TO_INT(g_hash_table_lookup(objects->named, link->to_name)) - 1;
        x = cell % map->width;
        y = cell / map->width;
    }
    if (!world_cell(map, x, y) ||
        !cover_spend(&objects->import->cover, abs(x - link->x) + abs(y - link->y), link->loc))
        return;
    g_autofree char *across = g_strnfill(abs(x - link->x), x < link->x ? 'L' : 'R');
    g_autofree char *down = g_strnfill(abs(y - link->y), y < link->y ? 'U' : 'D');
    g_autofree char *presses = g_strconcat(across, down, NULL);
    link->presses = g_intern_string(presses);
}

void tiled_import_objects(TiledImport *import)
{
    g_autoptr(GHashTable) cells = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) aims = g_array_new(FALSE, FALSE, sizeof(Aim));
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    Objects objects = {import, cells, named, aims};
    for (guint i = 0; i < import->source->layers->len; i++)
        import_layer(&objects, tiled_layer(import->source, i));
    for (guint i = 0; i < aims->len; i++)
        follow_aim(&objects, &g_array_index(aims, Aim, i));
    for (guint i = 0; i < import->map->objects->len; i++) {
        WorldObject *object = world_object(import->map, i);
        if (object->kind == MP_OBJECT_LINK && !object->presses)
            press_straight(&objects, object);
    }
}
