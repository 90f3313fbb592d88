/* Scenes as Tiled maps. Each kind of square is a tile of the map's own tileset. */
#include "harness.h"
#include "scene.h"

enum {
    TILE_PIXELS = 16
};

static const char *const dir_names[] = {"up", "down", "left", "right"};

G_GNUC_PRINTF(3, 4)
static void property(GString *out, const char *name, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    g_string_append_printf(out, "<property name=\"%s\" value=\"", name);
    g_string_append_vprintf(out, pattern, arguments);
    g_string_append(out, "\"/>");
    va_end(arguments);
}

static void flag(GString *out, const char *name, bool set)
{
    if (set)
        g_string_append_printf(out, "<property name=\"%s\" type=\"bool\" value=\"true\"/>", name);
}

static char *tile_properties(const Square *square)
{
    GString *out = g_string_new(NULL);
    property(out, "layer", "%d", square->layer);
    flag(out, "water", square->needs == SURF);
    if (square->needs > SURF)
        property(out, "requires", "%s", square->needs == CUT ? "cut" : "key");
    if (square->ledge != NONE)
        property(out, "ledge", "%s", dir_names[square->ledge]);
    if (square->push != NONE)
        property(out, "push", "%s", dir_names[square->push]);
    if (square->shut_side != NONE) {
        g_autofree char *name = g_strconcat("ge_collide_", dir_names[square->shut_side], NULL);
        flag(out, name, true);
    }
    flag(out, "ice", square->ice);
    flag(out, "door", square->door);
    flag(out, "grass", square->grass);
    flag(out, "treasure", square->treasure);
    return g_string_free(out, FALSE);
}

static void write_tiles(GString *out, const Scene *scene)
{
    g_autoptr(GPtrArray) tiles = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) data = g_string_new(NULL);
    for (int y = 0; y < scene->height; y++) {
        for (int x = 0; x < scene->width; x++) {
            g_autofree char *tile = tile_properties(&scene->squares[y * MAX_SIDE + x]);
            guint id = tiles->len;
            if (!g_ptr_array_find_with_equal_func(tiles, tile, g_str_equal, &id))
                g_ptr_array_add(tiles, g_steal_pointer(&tile));
            g_string_append_printf(data, "%s%u,", x ? "" : "\n", id + 1);
        }
    }
    g_string_append_printf(out,
                           "<tileset firstgid=\"1\" name=\"squares\" tilewidth=\"16\" "
                           "tileheight=\"16\" tilecount=\"%u\" columns=\"0\">\n",
                           tiles->len);
    for (guint id = 0; id < tiles->len; id++)
        g_string_append_printf(out, "<tile id=\"%u\"><properties>%s</properties></tile>\n", id,
                               (char *)g_ptr_array_index(tiles, id));
    g_string_append_printf(out,
                           "</tileset>\n<layer name=\"ground\" width=\"%d\" height=\"%d\">"
                           "<data encoding=\"csv\">%s\n</data></layer>\n",
                           scene->width, scene->height,
                           g_string_truncate(data, data->len - 1)->str);
}

static void open_object(GString *out, const char *class, const char *name, int cell)
{
    g_string_append_printf(out, "<object class=\"%s\" name=\"%s\" x=\"%d\" y=\"%d\"><properties>",
                           class, name, X(cell) * TILE_PIXELS + TILE_PIXELS / 2,
                           Y(cell) * TILE_PIXELS + TILE_PIXELS / 2);
}

static void close_object(GString *out)
{
    g_string_append(out, "</properties><point/></object>\n");
}

static void destination(GString *out, int cell)
{
    property(out, "to_x", "%d", X(cell));
    property(out, "to_y", "%d", Y(cell));
}

static void write_square_objects(GString *out, const Scene *scene, int cell)
{
    static const char *const classes[] = {NULL, "exit", "warp", "cutscene", "cutscene"};
    const Square *square = &scene->squares[cell];
    if (square->start) {
        open_object(out, "start", "", cell);
        close_object(out);
    }
    if (square->link != NONE) {
        open_object(out, "link", "", cell);
        destination(out, square->link);
        property(out, "moves", LINK_PRESSES);
        close_object(out);
    }
    if (!square->trigger)
        return;
    open_object(out, classes[square->trigger], "", cell);
    if (square->trigger == WARP || square->trigger == LEAVING_CUTSCENE) {
        property(out, "to_map", "%s", square->to_scene->name);
        destination(out, square->to_cell);
    }
    flag(out, "repeatable", square->trigger == LEAVING_CUTSCENE);
    if (square->facing != NONE)
        property(out, "facing", "%s", dir_names[square->facing]);
    close_object(out);
}

static void write_path(GString *out, const Npc *npc, const char *name)
{
    g_string_append_printf(out, "<object name=\"%s\" x=\"%d\" y=\"%d\"><polyline points=\"", name,
                           TILE_PIXELS / 2, TILE_PIXELS / 2);
    for (int i = 0; i < npc->point_count; i++)
        g_string_append_printf(out, "%s%d,%d", i ? " " : "", X(npc->points[i]) * TILE_PIXELS,
                               Y(npc->points[i]) * TILE_PIXELS);
    g_string_append(out, "\"/></object>\n");
}

static void write_scene(GString *out, const Scene *scene)
{
    static const char *const rules[] = {"plain", "gen1-yellow", "gen1-en", "gen1-jp"};
    static const char *const movements[] = {"stay", "wander", "left-right", "up-down", "patrol"};
    g_string_printf(out,
                    "<map version=\"1.9\" orientation=\"orthogonal\" width=\"%d\" height=\"%d\" "
                    "tilewidth=\"16\" tileheight=\"16\">\n<properties>",
                    scene->width, scene->height);
    property(out, "npc_rules", "%s", rules[scene->npc_rules]);
    g_string_append(out, "</properties>\n");
    write_tiles(out, scene);
    g_string_append(out, "<objectgroup name=\"things\">\n");
    for (int cell = 0; cell < MAX_CELLS; cell++)
        write_square_objects(out, scene, cell);
    for (int i = 0; i < scene->npc_count; i++) {
        open_object(out, "npc", format("n%d", i), scene->npcs[i].home);
        property(out, "movement", "%s", movements[scene->npcs[i].movement]);
        flag(out, "removable", scene->npcs[i].removable);
        if (scene->npcs[i].range)
            property(out, "range", "%d", scene->npcs[i].range);
        if (scene->npcs[i].movement == PATROL)
            property(out, "path", "path%d", i);
        close_object(out);
        if (scene->npcs[i].movement == PATROL)
            write_path(out, &scene->npcs[i], format("path%d", i));
    }
    g_string_append(out, "</objectgroup>\n</map>\n");
}

static void write_world(const Scene *left, const char *folder)
{
    const Scene *right = left->neighbour;
    const char *entry = "{\"fileName\": \"%s.tmx\", \"x\": %d, \"y\": 0}";
    write_file(format("%s/%s.world", folder, left->name),
               format("{\"type\": \"world\", \"maps\": [%s, %s]}", format(entry, left->name, 0),
                      format(entry, right->name, left->width * TILE_PIXELS)));
}

/* Larger than any group, and apart from them, so that none is the largest part of the game. */
static void write_plaza(const char *folder)
{
    g_autofree char *row = g_strnfill(4 * MAX_SIDE, '.');
    g_autoptr(GString) rows = g_string_new(">");
    for (int y = 0; y < 4 * MAX_SIDE; y++)
        g_string_append_printf(rows, "%s\n", y == 0 ? row + 1 : row);
    write_file(format("%s/plaza.txt", folder), rows->str);
}

void scenes_write(const Scene *scenes, int count, const char *folder)
{
    g_autoptr(GString) out = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        write_scene(out, &scenes[i]);
        write_file(format("%s/%s.tmx", folder, scenes[i].name), out->str);
        if (scenes[i].neighbour && scenes[i].neighbour_side == RIGHT)
            write_world(&scenes[i], folder);
    }
    write_plaza(folder);
    int held = scenes->abilities;
    write_file(format("%s/mapc.yaml", folder),
               format("with: [%s%s%s]\npush: %s\ndiagonals: %s\n", held & SURF ? "surf, " : "",
                      held & CUT ? "cut, " : "", held & KEY ? "key" : "",
                      scenes->push_is_obstacle ? "obstacle" : "follow",
                      scenes->diagonals ? "true" : "false"));
}
