/* Splits a line at its semicolons, checks each property against the class, and adds what the line
 * stands for: WorldObjects, a thing, changes to the cells, or several of those. */
#include "object_line.h"

#include <string.h>

#include "text.h"
#include "thing.h"

enum {
    NO_KIND = -1
};

typedef struct ObjectClass {
    const char *name;
    int object;             /* An MpObjectKind, or NO_KIND. */
    int thing;              /* An MpThingKind, or NO_KIND. */
    const char *properties; /* Beside those of every class, and of every thing. */
} ObjectClass;

static const ObjectClass classes[] = {
    {"start", MP_OBJECT_START, NO_KIND, "facing"},
    {"exit", MP_OBJECT_EXIT, NO_KIND, ""},
    {"warp", MP_OBJECT_WARP, NO_KIND, "to_map to to_x to_y facing"},
    {"link", MP_OBJECT_LINK, NO_KIND, "to to_x to_y moves"},
    {"sign", MP_OBJECT_SIGN, NO_KIND, ""},
    {"collision", NO_KIND, NO_KIND, ""},
    {"marker", NO_KIND, NO_KIND, ""},
    {"treasure", MP_OBJECT_TREASURE, MP_THING_TREASURE, "repeatable"},
    {"npc", MP_OBJECT_NPC, MP_THING_NPC, "movement range area path removable facing repeatable"},
    {"cutscene", MP_OBJECT_CUTSCENE, MP_THING_CUTSCENE, "to_map to to_x to_y facing repeatable"},
    {"goal", NO_KIND, MP_THING_GOAL, ""},
    {"gate", NO_KIND, MP_THING_GATE, ""},
    {"item", NO_KIND, MP_THING_ITEM, "repeatable"},
    {"switch", NO_KIND, MP_THING_SWITCH, "repeatable"},
    {"boulder", NO_KIND, MP_THING_BOULDER, ""},
    {"plate", NO_KIND, MP_THING_PLATE, ""},
    {"hole", NO_KIND, MP_THING_HOLE, ""},
};

static const char common_properties[] =
    "on name layer requires walls ledge push grass water ice door";
static const char map_properties[] = "resets rules npc_rules diagonals group music accept";

struct ObjectLine {
    const ObjectClass *class;
    Loc loc;
    GHashTable *values; /* By a property's name. Both are interned. */
};

/* ---- Parsing ---- */

static void read_property(ObjectLine *line, char *text, const char *const *known, Diags *diags)
{
    char *value = text + strcspn(text, " \t");
    if (*value)
        *value++ = '\0';
    g_strstrip(value);
    int index = text_lookup(text, known);
    if (index < 0) {
        diag_error(diags, line->loc, "bad-property", "this %s has no property '%s'",
                   line->class ? line->class->name : "map", text);
        diag_suggest(diags, text, known);
    } else if (!g_hash_table_insert(line->values, (void *)g_intern_string(known[index]),
                                    (void *)g_intern_string(value))) {
        diag_error(diags, line->loc, "bad-property", "'%s' is set twice", known[index]);
        diag_help(diags, "give it once; several names go in one comma list");
    }
}

static ObjectLine *read_properties(const ObjectClass *class, char **parts, const char *names,
                                   Loc loc, Diags *diags)
{
    size_t errors = diags->errors;
    g_autoptr(ObjectLine) line = g_new(ObjectLine, 1);
    *line = (ObjectLine){class, loc, g_hash_table_new(g_str_hash, g_str_equal)};
    g_auto(GStrv) known = g_strsplit(names, " ", -1);
    for (; *parts; parts++)
        if (*g_strstrip(*parts))
            read_property(line, *parts, (const char *const *)known, diags);
    return diags->errors == errors ? g_steal_pointer(&line) : NULL;
}

static GStrv split_line(const char *text)
{
    g_autofree char *plain = text_plain_spaces(g_strdup(text));
    return g_strsplit(*plain ? plain : " ", ";", -1);
}

ObjectLine *object_line_parse(const char *text, Loc loc, Diags *diags)
{
    const char *names[G_N_ELEMENTS(classes) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(classes); i++)
        names[i] = classes[i].name;
    g_auto(GStrv) parts = split_line(text);
    int index = text_lookup(g_strstrip(parts[0]), names);
    if (index < 0) {
        diag_error(diags, loc, "bad-class", "there is no class '%s'", parts[0]);
        if (strchr(parts[0], ' '))
            diag_help(diags, "put a ; after the class, as in 'item; gives key'");
        else
            diag_suggest(diags, parts[0], names);
        return NULL;
    }

    const ObjectClass *class = &classes[index];
    g_autoptr(GString) known = g_string_new(class->properties);
    for (int i = 0; class->thing != NO_KIND && i < THING_PROPERTY_COUNT; i++)
        g_string_append_printf(known, " %s", thing_property_names[i]);
    g_string_append_printf(known, "%s %s", class->object == NO_KIND ? "" : " accept",
                           common_properties);
    return read_properties(class, parts + 1, g_strchug(known->str), loc, diags);
}

void object_line_free(ObjectLine *line)
{
    g_hash_table_unref(line->values);
    g_free(line);
}

/* ---- Values ---- */

static const char *value_of(const ObjectLine *line, const char *property)
{
    return g_hash_table_lookup(line->values, property);
}

const char *object_line_ground(const ObjectLine *line)
{
    return value_of(line, "on");
}

bool object_line_is_treasure(const ObjectLine *line)
{
    return line->class->object == MP_OBJECT_TREASURE;
}

static int choose_word(const ObjectLine *line, const char *property, const char *word,
                       const char *const *choices, Diags *diags)
{
    int index = text_lookup(word, choices);
    if (index < 0) {
        diag_error(diags, line->loc, "bad-property", "'%s' cannot be '%s'", property, word);
        diag_suggest(diags, word, choices);
    }
    return index;
}

/* -1 if it is absent, or after an error. */
static int choose(const ObjectLine *line, const char *property, const char *const *choices,
                  Diags *diags)
{
    const char *word = value_of(line, property);
    return word ? choose_word(line, property, word, choices, diags) : -1;
}

static bool is_true(const ObjectLine *line, const char *property, Diags *diags)
{
    const char *word = value_of(line, property);
    return word &&
           (!*word || choose(line, property, (const char *[]){"true", "false", NULL}, diags) == 0);
}

static bool read_int(const ObjectLine *line, const char *property, int least, int *number,
                     Diags *diags)
{
    const char *word = value_of(line, property);
    if (word && (!text_to_int(word, number) || *number < least)) {
        diag_error(diags, line->loc, "bad-property", "'%s' cannot be '%s'", property, word);
        return diag_help(diags, "give a whole number of cells");
    }
    return word != NULL;
}

/* The items of a list that spaces or commas part. */
static GStrv words_of(const ObjectLine *line, const char *property)
{
    const char *list = value_of(line, property);
    return g_regex_split_simple("[,\\s]+", list ? list : "", 0, 0);
}

static ThingText text_of(const ObjectLine *line, const char *property, Diags *diags)
{
    const char *value = value_of(line, property);
    if (value && !*value) {
        diag_error(diags, line->loc, "bad-property", "'%s' has no value", property);
        diag_help(diags, "write it after a space, as in '%s key'", property);
    }
    return (ThingText){value && *value ? value : NULL, line->loc};
}

static void add_accepted(const ObjectLine *line, GArray **attributes)
{
    if (!value_of(line, "accept"))
        return;
    g_auto(GStrv) codes = words_of(line, "accept");
    for (char **code = codes; *code; code++)
        world_add_attribute(attributes, "accept", *code, true);
}

/* ---- Cells ---- */

static void set_layer(const ObjectLine *line, WorldCell *cell, Diags *diags)
{
    static const char *const names[] = {"0", "1", "2", "3", "5", "11", "17", "19", NULL};
    int index = choose(line, "layer", names, diags), layer;
    if (index >= 0 && text_to_int(names[index], &layer)) {
        cell->layer = (uint8_t)layer;
        cell->flags &= ~(uint32_t)MP_CELL_VOID;
    }
    if (strcmp(line->class->name, "collision") == 0 ||
        (object_line_is_treasure(line) && !object_line_ground(line)))
        cell->layer = LAYER_OBSTACLE;
    if (object_line_is_treasure(line) && cell->layer == LAYER_OBSTACLE)
        cell->flags |= MP_CELL_TREASURE;
    if ((line->class->object == MP_OBJECT_WARP || line->class->object == MP_OBJECT_EXIT) &&
        cell->layer != LAYER_OBSTACLE)
        cell->layer |= MP_LAYER_TRANSITION;
}

static void set_walls(const ObjectLine *line, WorldCell *cell, Diags *diags)
{
    if (!value_of(line, "walls"))
        return;
    g_auto(GStrv) sides = words_of(line, "walls");
    for (char **side = sides; *side; side++) {
        int dir = choose_word(line, "walls", *side, world_dir_names, diags);
        if (dir >= 0)
            cell->walls |= world_wall_out((MpDir)dir) | world_wall_in(mp_opposite((MpDir)dir));
    }
}

/* A cartridge's rules move by its own tiles, and would take no notice. */
static void refuse_terrain(const ObjectLine *line, const RuleSet *rules, Diags *diags)
{
    static const char *const names[] = {"ledge", "push", "walls", "ice", "water", "requires"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (!value_of(line, names[i]))
            continue;
        diag_error(diags, line->loc, "bad-property", "'%s' cannot be set under the rules '%s'",
                   names[i], rules->name);
        diag_help(diags, "change the tile in the game, or use a gate with 'when'");
    }
}

static void edit_cell(const ObjectLine *line, WorldMap *map, WorldCell *cell, Diags *diags)
{
    if (map->game_data && map->rules->needs_game_data)
        refuse_terrain(line, map->rules, diags);
    static const struct {
        const char *name;
        uint32_t flag;
    } flags[] = {{"grass", MP_CELL_GRASS},
                 {"water", MP_CELL_WATER},
                 {"ice", MP_CELL_ICE},
                 {"door", MP_CELL_DOOR}},
      turned[] = {{"ledge", MP_CELL_LEDGE}, {"push", MP_CELL_PUSH}};
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        if (is_true(line, flags[i].name, diags))
            cell->flags |= flags[i].flag;
    for (size_t i = 0; i < G_N_ELEMENTS(turned); i++) {
        int dir = choose(line, turned[i].name, world_dir_names, diags);
        if (dir >= 0) {
            cell->flags |= turned[i].flag;
            cell->dir = (uint8_t)dir;
        }
    }
    if (value_of(line, "water") && (cell->flags & MP_CELL_WATER))
        cell->needs = MP_SURF;
    const char *ability = text_of(line, "requires", diags).value;
    if (ability && !(cell->needs = world_map_ability(map, ability))) {
        diag_error(diags, line->loc, "limit", "this map is past the limit of %u abilities",
                   MP_MAX_ABILITIES);
        diag_help(diags, "use a gate, with 'when'");
    }
    set_walls(line, cell, diags);
    set_layer(line, cell, diags);
}

/* ---- Objects ---- */

/* Appends a WorldPoint for each marker and object of that name. */
static void find_named(const ObjectLine *line, const WorldMap *map, const char *name,
                       GArray *points, Diags *diags)
{
    guint before = points->len;
    for (guint i = 0; i < map->markers->len; i++) {
        const WorldMarker *marker = &g_array_index(map->markers, WorldMarker, i);
        if (strcmp(marker->name, name) == 0)
            g_array_append_vals(points, &(WorldPoint){marker->x, marker->y}, 1);
    }
    for (guint i = 0; i < map->objects->len && points->len == before; i++)
        if (g_strcmp0(world_object(map, i)->name, name) == 0)
            g_array_append_vals(points,
                                &(WorldPoint){world_object(map, i)->x, world_object(map, i)->y}, 1);
    if (points->len == before) {
        diag_error(diags, line->loc, "bad-property", "nothing on this map is called '%s'", name);
        diag_help(diags, "draw a glyph, and define it as in 'a = marker'");
    }
}

static GArray *read_points(const ObjectLine *line, const WorldMap *map, const char *property,
                           Diags *diags)
{
    GArray *points = g_array_new(FALSE, FALSE, sizeof(WorldPoint));
    if (!text_of(line, property, diags).value)
        return points;
    g_auto(GStrv) names = words_of(line, property);
    for (char **name = names; *name; name++)
        find_named(line, map, *name, points, diags);
    return points;
}

static WorldBox box_around(const GArray *points)
{
    WorldPoint low = g_array_index(points, WorldPoint, 0), high = low;
    for (guint i = 1; i < points->len; i++) {
        WorldPoint point = g_array_index(points, WorldPoint, i);
        low = (WorldPoint){MIN(low.x, point.x), MIN(low.y, point.y)};
        high = (WorldPoint){MAX(high.x, point.x), MAX(high.y, point.y)};
    }
    return (WorldBox){low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
}

static void read_npc(const ObjectLine *line, const WorldMap *map, WorldObject *npc, Diags *diags)
{
    static const char *const movements[] = {"stay",   "left-right", "up-down",
                                            "wander", "patrol",     NULL};
    static const unsigned dirs[] = {0, 1 << MP_LEFT | 1 << MP_RIGHT, 1 << MP_UP | 1 << MP_DOWN,
                                    MP_MASK_MOVES, MP_MASK_MOVES};
    int movement = choose(line, "movement", movements, diags), range;
    npc->dirs = dirs[MAX(movement, 0)];
    if (is_true(line, "removable", diags))
        npc->flags |= MP_OBJECT_REMOVABLE;
    if (read_int(line, "range", 0, &range, diags))
        npc->leash = world_box_around(npc->x, npc->y, range, range);
    g_autoptr(GArray) area = read_points(line, map, "area", diags);
    if (area->len > 0)
        npc->leash = box_around(area);

    bool patrols = movement >= 0 && strcmp(movements[movement], "patrol") == 0;
    if (value_of(line, "path") && (patrols || movement < 0)) {
        npc->patrol = read_points(line, map, "path", diags);
        npc->dirs = MP_MASK_MOVES;
    } else if (patrols || value_of(line, "path")) {
        diag_error(diags, line->loc, "bad-property", "'movement patrol' and 'path' go together");
        diag_help(diags, "write it like 'npc; movement patrol; path a b'");
    }
}

/* Without `moves`, a link takes the presses of a walk across, and then up or down. */
static const char *read_moves(const ObjectLine *line, const WorldMap *map, const WorldObject *link,
                              Diags *diags)
{
    const char *moves = value_of(line, "moves");
    g_autofree char *upper = moves ? g_ascii_strup(moves, -1) : NULL;
    if (upper && (!*upper || upper[strspn(upper, "UDLRAB")])) {
        diag_error(diags, line->loc, "bad-property", "'moves' cannot be '%s'", moves);
        diag_help(diags, "write one of U, D, L, R, A and B for each press, as in 'RRA'");
    }
    g_autoptr(GArray) named = read_points(line, map, "to", diags);
    WorldPoint to = named->len > 0
                        ? g_array_index(named, WorldPoint, 0)
                        : (WorldPoint){link->to_x - map->origin_x, link->to_y - map->origin_y};
    if (upper || !world_cell(map, to.x, to.y))
        return g_intern_string(upper);
    g_autofree char *across = g_strnfill((gsize)ABS(to.x - link->x), to.x < link->x ? 'L' : 'R');
    g_autofree char *down = g_strnfill((gsize)ABS(to.y - link->y), to.y < link->y ? 'U' : 'D');
    g_autofree char *presses = g_strconcat(across, down, NULL);
    return g_intern_string(presses);
}

static void read_destination(const ObjectLine *line, const WorldMap *map, WorldObject *object,
                             Diags *diags)
{
    size_t errors = diags->errors;
    const char *to_map = text_of(line, "to_map", diags).value;
    object->to_name = text_of(line, "to", diags).value;
    bool has_x = read_int(line, "to_x", INT_MIN / 2, &object->to_x, diags);
    bool has_y = read_int(line, "to_y", INT_MIN / 2, &object->to_y, diags);
    bool has_place = object->to_name || (has_x && has_y), link = object->kind == MP_OBJECT_LINK;
    if (!has_place && (to_map || has_x || has_y || link) && diags->errors == errors) {
        diag_error(diags, line->loc, "missing-property", "this %s does not say where it lands",
                   line->class->name);
        diag_help(diags,
                  "give it both 'to_x' and 'to_y', in cells, or 'to', a glyph or name there");
    }
    if (link)
        object->presses = read_moves(line, map, object, diags);
    else if (has_place)
        object->to_map = to_map ? to_map : map->name;
}

static void add_object(const ObjectLine *line, WorldMap *map, const char *name, uint32_t cell,
                       Diags *diags)
{
    WorldObject *object =
        world_map_add_object(map, (MpObjectKind)line->class->object, (int)cell % map->width,
                             (int)cell / map->width, line->loc);
    object->name = name;
    int facing = choose(line, "facing", world_dir_names, diags);
    object->facing = facing < 0 ? MP_NO_DIR : (MpDir)facing;
    add_accepted(line, &object->attributes);
    if (object->kind == MP_OBJECT_NPC)
        read_npc(line, map, object, diags);
    if (object->kind == MP_OBJECT_CUTSCENE && is_true(line, "repeatable", diags))
        object->flags |= MP_OBJECT_REPEATABLE;
    if (object->kind == MP_OBJECT_WARP || object->kind == MP_OBJECT_CUTSCENE ||
        object->kind == MP_OBJECT_LINK)
        read_destination(line, map, object, diags);
}

void object_line_place(const ObjectLine *line, WorldMap *map, const char *name,
                       const uint32_t *cells, size_t count, Diags *diags)
{
    size_t errors = diags->errors;
    const char *own_name = text_of(line, "name", diags).value;
    ThingSource thing = {.kind = (MpThingKind)line->class->thing,
                         .name = own_name ? own_name : g_intern_string(name),
                         .loc = line->loc,
                         .cells = cells,
                         .cell_count = count,
                         .object = map->objects->len,
                         .repeatable = is_true(line, "repeatable", diags)};
    for (size_t i = 0; i < count && diags->errors == errors; i++) {
        edit_cell(line, map, &map->cells[cells[i]], diags);
        if (line->class->object != NO_KIND)
            add_object(line, map, thing.name, cells[i], diags);
        else if (own_name)
            g_array_append_vals(
                map->markers,
                &(WorldMarker){own_name, (int)cells[i] % map->width, (int)cells[i] / map->width},
                1);
    }
    if (line->class->thing == NO_KIND || diags->errors > errors)
        return;
    for (int i = 0; i < THING_PROPERTY_COUNT; i++)
        thing.properties[i] = text_of(line, thing_property_names[i], diags);
    thing_add(map, &thing, diags);
}

void object_line_set_map(const char *text, Loc loc, const Import *import, WorldMap *map,
                         Diags *diags)
{
    g_auto(GStrv) parts = split_line(text);
    g_autoptr(ObjectLine) line = read_properties(NULL, parts, map_properties, loc, diags);
    if (!line)
        return;
    thing_add_resets(map, text_of(line, "resets", diags), diags);
    int index = import ? choose(line, "rules", import->rule_choices.names, diags) : -1;
    if (index >= 0)
        map->rules = import->rule_choices.items[index];
    index = import ? choose(line, "npc_rules", import->npc_rule_choices.names, diags) : -1;
    if (index >= 0)
        map->npc_rules = import->npc_rule_choices.items[index];
    if (value_of(line, "diagonals"))
        map->diagonals = is_true(line, "diagonals", diags);
    if (value_of(line, "group"))
        map->group = value_of(line, "group");
    if (value_of(line, "music"))
        map->music = value_of(line, "music");
    add_accepted(line, &map->attributes);
}
