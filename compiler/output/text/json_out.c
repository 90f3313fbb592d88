/* Appends JSON to a growing text. */
#include "json_out.h"

json_t *json_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

json_t *json_cell(const MpMap *map, uint32_t cell)
{
    return json_pack("[ii]", mp_cell_x(map, cell), mp_cell_y(map, cell));
}

json_t *json_abilities(const MpPack *pack, MpAbilities abilities)
{
    json_t *names = json_array();
    for (uint32_t number = 1; number <= pack->ability_count; number++)
        if (mp_has(abilities, number))
            json_array_append_new(names, json_text(mp_ability_name(pack, number)));
    return names;
}

static int append_chunk(const char *bytes, size_t size, void *out)
{
    g_string_append_len(out, bytes, (gssize)size);
    return 0;
}

void json_append_new(GString *out, json_t *value)
{
    json_dump_callback(value, append_chunk, out, JSON_ENCODE_ANY);
    json_decref(value);
}

void json_append_item(GString *out, json_t *value)
{
    g_string_append(out, out->str[out->len - 1] == '[' ? "\n " : ",\n ");
    json_append_new(out, value);
}

void json_append_number(GString *out, uint32_t number)
{
    if (number >= 10)
        json_append_number(out, number / 10);
    g_string_append_c(out, (char)('0' + number % 10));
}
