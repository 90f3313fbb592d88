/* The world as a Graphviz graph: a node for each map, an edge for each kind of way between two. */
#include "data_files.h"
#include "text.h"

/* Nodes have numbers for ids, so a name appears only here, where nothing in it is an escape. */
static void append_label(GString *out, const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autoptr(GString) label = g_string_new(NULL);
    text_append_printable(label, valid);
    g_string_replace(label, "\\", "\\\\", 0);
    g_string_replace(label, "\"", "\\\"", 0);
    g_string_replace(label, "&", "&amp;", 0);
    g_string_append_printf(out, "label=\"%s\"", label->str);
}

static void append_edge(GString *out, GHashTable *seen, uint32_t from, uint32_t to,
                        const char *style)
{
    char *line = g_strdup_printf("  m%u -> m%u [style=%s];\n", from, to, style);
    if (g_hash_table_add(seen, line))
        g_string_append(out, line);
}

static void append_edges(GString *out, const MpMap *map)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t i = 0; i < map->connection_count; i++)
        append_edge(out, seen, map->index, map->connections[i].to_map, "bold");
    for (uint32_t i = 0; i < map->object_count; i++) {
        const MpObject *object = &map->objects[i];
        if (object->to_map == MP_NONE || object->kind == MP_OBJECT_LINK ||
            (object->flags & MP_OBJECT_PLACEHOLDER))
            continue;
        append_edge(out, seen, map->index, object->to_map,
                    object->kind != MP_OBJECT_WARP      ? "dotted"
                    : object->flags & MP_OBJECT_RETURNS ? "dashed"
                                                        : "solid");
    }
}

void emit_dot(GString *out, const EmitInput *input)
{
    g_string_append(out, "// Solid: a warp. Bold: a connection. Dashed: a return. Dotted: a "
                         "cutscene or script.\ndigraph world {\n  node [shape=box];\n");
    for (uint32_t i = 0; i < input->pack->map_count; i++) {
        g_string_append_printf(out, "  m%u [", i);
        MpMap map = mp_map(input->pack, i);
        g_autofree char *label = emit_map_label(&map);
        append_label(out, label);
        g_string_append(out, "];\n");
    }
    for (uint32_t i = 0; i < input->pack->map_count; i++) {
        MpMap map = mp_map(input->pack, i);
        append_edges(out, &map);
    }
    g_string_append(out, "}\n");
}
