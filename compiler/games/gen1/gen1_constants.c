/* The statements that define constants: DEF, and the disassemblies' `const` family of macros. */
#include "gen1_line.h"

void gen1_asm_define(Gen1Asm *source, const char *name, int32_t value)
{
    g_hash_table_insert(source->constants, g_string_chunk_insert(source->names, name),
                        GINT_TO_POINTER(value));
}

static void advance(Gen1Asm *source, int steps)
{
    source->const_value = (int32_t)(source->const_value + (int64_t)steps * source->const_step);
}

static void define_next(Gen1Asm *source, const char *name)
{
    gen1_asm_define(source, name, source->const_value);
    advance(source, 1);
}

static int optional_number(Gen1Asm *source, const Gen1Statement *statement, int index, int value)
{
    if (index < statement->count)
        gen1_asm_number(source, gen1_arg(statement, index), statement->loc, &value);
    return value;
}

/* "NAME EQU value", "NAME = value" or "NAME += value". One that cannot be worked out is left
 * undefined, and is an error only if a table uses it. */
static void define(Gen1Asm *source, const char *text)
{
    const char *end = text;
    while (gen1_is_name_char(*end))
        end++;
    g_autofree char *name = g_strndup(text, end - text);
    g_autofree char *expression = NULL;
    const char *rest = gen1_skip_spaces(end), *equals = strchr(rest, '=');
    if (g_ascii_strncasecmp(rest, "equ", 3) == 0 && !gen1_is_name_char(rest[3]))
        expression = g_strdup(rest + 3);
    else if (equals == rest)
        expression = g_strdup(rest + 1);
    else if (equals)
        expression = g_strdup_printf("%s %.*s (%s)", name, (int)(equals - rest), rest, equals + 1);

    int value;
    if (!expression || !gen1_asm_try(source, expression, &value))
        g_hash_table_remove(source->constants, name);
    else if (strcmp(name, "const_value") == 0)
        source->const_value = value;
    else
        gen1_asm_define(source, name, value);
}

static void define_side(Gen1Asm *source, const Gen1Statement *map, const char *suffix, int index)
{
    g_autofree char *name = g_strconcat(gen1_arg(map, 0), suffix, NULL);
    int value;
    gen1_asm_byte(source, gen1_arg(map, index), map->loc, &value);
    gen1_asm_define(source, name, value);
}

static void define_map(Gen1Asm *source, const Gen1Statement *statement, bool height_first)
{
    const char *name = gen1_arg(statement, 0);
    if (g_hash_table_contains(source->constants, name)) {
        diag_error(source->diags, statement->loc, "bad-assembly", "'%s' is already defined", name);
        diag_help(source->diags, "give each map a constant of its own");
    }
    define_next(source, name);
    define_side(source, statement, "_WIDTH", height_first ? 2 : 1);
    define_side(source, statement, "_HEIGHT", height_first ? 1 : 2);
}

void gen1_asm_assign(Gen1Asm *source, const Gen1Statement *statement)
{
    const char *first = gen1_arg(statement, 0);
    if (gen1_is(statement, "def") || gen1_is(statement, "redef")) {
        define(source, first);
    } else if (gen1_is(statement, "const") || gen1_is(statement, "const_export")) {
        define_next(source, first);
    } else if (gen1_is(statement, "shift_const")) {
        gen1_asm_define(source, first, (int32_t)(1U << (source->const_value & 31)));
        advance(source, 1);
    } else if (gen1_is(statement, "const_def") || gen1_is(statement, "object_const_def")) {
        source->const_value =
            optional_number(source, statement, 0, gen1_is(statement, "const_def") ? 0 : 1);
        source->const_step = optional_number(source, statement, 1, 1);
    } else if (gen1_is(statement, "const_skip")) {
        advance(source, optional_number(source, statement, 0, 1));
    } else if (gen1_is(statement, "const_next")) {
        source->const_value = optional_number(source, statement, 0, source->const_value);
    } else if (gen1_is(statement, "map_const")) {
        define_map(source, statement, false);
    } else if (gen1_is(statement, "mapconst")) { /* Older trees. */
        define_map(source, statement, true);
    }
}
