/* One map as JSON, as docs/json.md and formats/readers/map.schema.json describe it.
 *
 * Each cell names a type, and a type lists its moves by their offsets. So the thousands of floor
 * cells of a map share a handful of types, and a reader needs only to look a move up. */
#include "engine_files.h"
#include "json_out.h"
#include "move_options.h"

enum {
    VERSION = 1,
    LEVEL_COUNT = 4
};

typedef struct JsonWriter {
    const MpPack *pack;
    MpMap map;
    GArray *options;     /* MoveOption */
    GString *types;      /* The array's items so far. */
    GHashTable *numbers; /* From a type's key to 1 + its index. */
} JsonWriter;

static const struct {
    uint32_t flag;
    const char *name;
} cell_flags[] = {
    {MP_CELL_VOID, "void"},         {MP_CELL_TREASURE, "treasure"},
    {MP_CELL_GRASS, "grass"},       {MP_CELL_WATER, "water"},
    {MP_CELL_TREE, "tree"},         {MP_CELL_DOOR, "door"},
    {MP_CELL_ICE, "ice"},           {MP_CELL_LEDGE, "ledge"},
    {MP_CELL_PUSH, "push"},         {MP_CELL_TRANSITION, "transition"},
    {MP_CELL_COUNTER, "counter"},   {MP_CELL_DAMAGE, "damage"},
    {MP_CELL_CUTSCENE, "cutscene"}, {MP_CELL_STEP_OUT, "steps_out"},
};

/* What is false or empty is left out, and nothing is null, which Lua cannot hold. */
static void set_flag(json_t *record, const char *key, bool value)
{
    if (value)
        json_object_set_new(record, key, json_true());
}

static void set_text(json_t *record, const char *key, const char *text)
{
    if (text && *text)
        json_object_set_new(record, key, json_text(text));
}

static json_t *place_record(const MpPack *pack, uint32_t map, int x, int y)
{
    return json_pack("{sosisi}", "map", json_text(mp_map(pack, map).name), "x", x, "y", y);
}

static json_t *leaves_record(const MpPack *pack, const MpEdge *edge)
{
    json_t *record = json_object();
    int x, y;
    if (mp_locate(pack, (MpPlace){edge->to_map, edge->to}, &x, &y)) {
        json_t *to = place_record(pack, edge->to_map, x, y);
        json_object_set_new(to, "level", json_integer(mp_node_level(edge->to)));
        json_object_set_new(record, "to", to);
    }
    if (edge->kind == MP_EDGE_RETURN && edge->warp)
        json_object_set_new(record, "warp", json_integer(edge->warp));
    set_flag(record, "remembers", edge->flags & MP_EDGE_REMEMBERS);
    set_flag(record, "bad", edge->flags & MP_EDGE_BAD);
    return record;
}

static WorldPoint offset_of(const MpMap *map, MpNode from, MpNode to)
{
    return (WorldPoint){mp_cell_x(map, mp_node_cell(to)) - mp_cell_x(map, mp_node_cell(from)),
                        mp_cell_y(map, mp_node_cell(to)) - mp_cell_y(map, mp_node_cell(from))};
}

static json_t *move_record(const JsonWriter *writer, MpNode from, const MoveOption *option)
{
    WorldPoint offset = offset_of(&writer->map, from, option->to);
    json_t *crosses = json_array();
    for (int i = 1; i <= option->span; i++)
        json_array_append_new(crosses,
                              json_pack("[ii]", i * mp_dx(option->dir), i * mp_dy(option->dir)));
    if (option->tests_end)
        json_array_append_new(crosses, json_pack("[ii]", offset.x, offset.y));

    json_t *record = json_pack(
        "{sisosssisisiso}", "level", mp_node_level(from), "press", json_text(option->presses),
        "kind", option->edge ? emit_edge_kind(option->edge) : "step", "dx", offset.x, "dy",
        offset.y, "to_level", mp_node_level(option->to), "crosses", crosses);
    set_text(record, "needs", mp_ability_name(writer->pack, option->needs));
    set_flag(record, "guarded", option->guarded);
    set_flag(record, "slides", option->slides);
    if (option->edge && mp_edge_leaves(option->edge))
        json_object_set_new(record, "leaves", leaves_record(writer->pack, option->edge));
    return record;
}

static uint32_t entry_level(const MpMap *map, uint32_t cell)
{
    return mp_node_level(mp_node_at(map, mp_cell_x(map, cell), mp_cell_y(map, cell)));
}

static json_t *type_record(JsonWriter *writer, uint32_t index)
{
    const MpCell *cell = &writer->map.cells[index];
    json_t *moves = json_array();
    json_t *record =
        json_pack("{sisi}", "layer", cell->layer, "level", entry_level(&writer->map, index));
    if (cell->flags & MP_CELL_WATER)
        json_object_set_new(record, "afloat_level",
                            json_integer(cell->levels >> 2 * MP_AFLOAT & 3));
    set_text(record, "needs", mp_ability_name(writer->pack, cell->needs));
    for (size_t i = 0; i < G_N_ELEMENTS(cell_flags); i++)
        set_flag(record, cell_flags[i].name, cell->flags & cell_flags[i].flag);
    for (uint32_t level = 0; level < LEVEL_COUNT; level++) {
        move_options_from(&writer->map, mp_node(index, level), writer->options);
        for (guint i = 0; i < writer->options->len; i++)
            json_array_append_new(moves,
                                  move_record(writer, mp_node(index, level),
                                              &g_array_index(writer->options, MoveOption, i)));
    }
    json_object_set_new(record, "moves", moves);
    return record;
}

static void append_words(GString *key, const int32_t *words, size_t size)
{
    g_string_append_len(key, (const char *)words, (gssize)size);
}

/* Cells with one key have one type. It costs far less to make than the type's JSON. */
static void make_key(JsonWriter *writer, uint32_t index, GString *key)
{
    const MpCell *cell = &writer->map.cells[index];
    int32_t own[] = {cell->layer, cell->levels, cell->needs, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(cell_flags); i++)
        own[3] |= (int32_t)(cell->flags & cell_flags[i].flag);
    append_words(g_string_truncate(key, 0), own, sizeof own);
    for (uint32_t level = 0; level < LEVEL_COUNT; level++) {
        MpNode from = mp_node(index, level);
        move_options_from(&writer->map, from, writer->options);
        for (guint i = 0; i < writer->options->len; i++) {
            const MoveOption *option = &g_array_index(writer->options, MoveOption, i);
            const MpEdge *edge = option->edge;
            bool leaves = edge && mp_edge_leaves(edge);
            WorldPoint offset = offset_of(&writer->map, from, option->to);
            const int32_t words[] = {(int32_t)level,
                                     (int32_t)option->dir,
                                     offset.x,
                                     offset.y,
                                     (int32_t)mp_node_level(option->to),
                                     option->needs,
                                     option->span,
                                     option->tests_end,
                                     option->guarded,
                                     option->slides,
                                     edge ? edge->kind : -1,
                                     edge ? (int32_t)edge->presses : 0,
                                     leaves ? (int32_t)(edge - writer->map.edges) : -1};
            append_words(key, words, sizeof words);
        }
    }
}

static uint32_t type_of(JsonWriter *writer, uint32_t cell, GString *key)
{
    make_key(writer, cell, key);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(writer->numbers, key));
    if (!number) {
        json_append_item(writer->types, type_record(writer, cell));
        number = g_hash_table_size(writer->numbers) + 1;
        g_hash_table_insert(writer->numbers, g_string_new_len(key->str, (gssize)key->len),
                            GUINT_TO_POINTER(number));
    }
    return number - 1;
}

static void free_key(void *key)
{
    g_string_free(key, TRUE);
}

static void append_cells(GString *out, const MpPack *pack, const MpMap *map)
{
    g_autoptr(GArray) options = g_array_new(FALSE, FALSE, sizeof(MoveOption));
    g_autoptr(GString) types = g_string_new("["), key = g_string_new(NULL);
    g_autoptr(GHashTable) numbers =
        g_hash_table_new_full((GHashFunc)g_string_hash, (GEqualFunc)g_string_equal, free_key, NULL);
    JsonWriter writer = {pack, *map, options, types, numbers};
    g_string_append(out, ",\n\"cells\": [");
    for (uint32_t cell = 0; cell < map->cell_count; cell++) {
        g_string_append(out, cell == 0 ? "\n[" : cell % map->width == 0 ? "],\n[" : ",");
        json_append_number(out, type_of(&writer, cell, key));
    }
    g_string_append_printf(out, "]],\n\"cell_types\": %s]", types->str);
}

static json_t *territory_record(const MpMap *map, const MpTerritory *box)
{
    const uint8_t *mask = map->masks + box->first_mask;
    json_t *rows = json_array();
    for (uint32_t y = 0; y < box->height; y++) {
        json_t *row = json_array();
        for (uint32_t x = 0; x < box->width; x++, mask++) {
            char letters[MP_RIGHT + 2] = "", *end = letters;
            for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
                if (*mask >> dir & 1)
                    *end++ = mp_dir_letter(dir);
            json_array_append_new(row, json_string(*mask ? letters : "-"));
        }
        json_array_append_new(rows, row);
    }
    return json_pack("{sisiso}", "x", box->x, "y", box->y, "moves", rows);
}

static json_t *object_record(const MpPack *pack, const MpMap *map, const MpObject *object)
{
    json_t *record = json_pack("{sisi}", "x", object->x, "y", object->y);
    set_text(record, "name", map->strings + object->name);
    if (object->facing != MP_NO_DIR)
        set_text(record, "facing", (char[]){mp_dir_letter((MpDir)object->facing), '\0'});
    if (object->to_map != MP_NONE)
        json_object_set_new(record, "to",
                            place_record(pack, object->to_map, object->to_x, object->to_y));
    set_flag(record, "removable", object->flags & MP_OBJECT_REMOVABLE);
    set_flag(record, "hidden", object->flags & MP_OBJECT_HIDDEN);
    set_flag(record, "repeatable", object->flags & MP_OBJECT_REPEATABLE);
    if (object->kind == MP_OBJECT_NPC)
        set_text(record, "movement", emit_npc_movement(map, object));
    else if (object->kind != MP_OBJECT_WARP)
        set_text(record, "kind", emit_object_kind(object->kind));
    return record;
}

static void add_walker(json_t *record, const MpMap *map, const MpWalker *walker)
{
    json_object_set_new(record, "territory", json_integer(walker->territory));
    set_text(record, "patrol", mp_patrol(map, walker));
    if (walker->flags & MP_WALKER_SCREEN) {
        MpScreen screen = mp_walker_screen(walker);
        json_object_set_new(record, "screen",
                            json_pack("{sisisisi}", "left", screen.left, "right", screen.right,
                                      "up", screen.up, "down", screen.down));
    }
}

static void append_list(GString *out, const char *key, json_t *items)
{
    g_string_append_printf(out, ",\n\"%s\": [", key);
    for (size_t i = 0; i < json_array_size(items); i++)
        json_append_item(out, json_incref(json_array_get(items, i)));
    g_string_append_c(out, ']');
    json_decref(items);
}

static void append_objects(GString *out, const MpPack *pack, const MpMap *map)
{
    json_t *warps = json_array(), *npcs = json_array(), *others = json_array();
    g_autofree json_t **records = g_new(json_t *, map->object_count);
    for (uint32_t i = 0; i < map->object_count; i++) {
        MpObjectKind kind = map->objects[i].kind;
        records[i] = object_record(pack, map, &map->objects[i]);
        json_array_append_new(kind == MP_OBJECT_WARP  ? warps
                              : kind == MP_OBJECT_NPC ? npcs
                                                      : others,
                              records[i]);
    }
    for (uint32_t i = 0; i < map->walker_count; i++)
        add_walker(records[map->walkers[i].object], map, &map->walkers[i]);
    append_list(out, "warps", warps);
    append_list(out, "npcs", npcs);
    append_list(out, "objects", others);
}

void emit_map_json(GString *out, const EmitInput *input, uint32_t index)
{
    MpMap map = mp_map(input->pack, index);
    json_t *head = json_pack("{sisosisi}", "version", VERSION, "name", json_text(map.name), "width",
                             map.width, "height", map.height);
    set_text(head, "title", mp_attribute(&map, NULL, "title"));
    json_append_new(out, head);
    g_string_truncate(out, out->len - 1); /* Its closing brace. */
    append_cells(out, input->pack, &map);
    append_objects(out, input->pack, &map);

    json_t *territories = json_array(), *connections = json_array();
    for (uint32_t i = 0; i < map.territory_count; i++)
        json_array_append_new(territories, territory_record(&map, &map.territories[i]));
    for (const MpConnection *at = map.connections; at < map.connections + map.connection_count;
         at++)
        json_array_append_new(connections,
                              json_pack("{sssosi}", "side", world_dir_names[at->side], "map",
                                        json_text(mp_map(input->pack, at->to_map).name), "offset",
                                        at->offset));
    append_list(out, "territories", territories);
    append_list(out, "connections", connections);
    g_string_append(out, "}\n");
}
