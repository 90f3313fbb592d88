/* The shapes that a tree's tables come in. */
#include "gen1_tables.h"

#include "text.h"

static const RgbdsStatement no_statements = {0};

const RgbdsStatement *gen1_read_required(Rgbds *source, const char *relative)
{
    size_t errors = source->diags->errors;
    const RgbdsStatement *first = rgbds_read(source, relative);
    if (!first->op && source->diags->errors == errors && !source->stopped) {
        diag_error(source->diags, loc_at(rgbds_path(source, relative), 0), "bad-table",
                   "this file is empty");
        diag_help(source->diags, "restore it; even a table with no rows has its label");
    }
    return first;
}

#define MISSING_TABLE "this file is missing, so the maps have no %s"

static const RgbdsStatement *advise_copying(Rgbds *source)
{
    diag_help(source->diags, "copy it from the disassembly that this tree came from");
    return &no_statements;
}

const RgbdsStatement *gen1_read_optional(Rgbds *source, const char *relative, const char *what)
{
    if (rgbds_exists(source, relative))
        return rgbds_read(source, relative);
    diag_warning(source->diags, loc_at(rgbds_path(source, relative), 0), "missing-table",
                 MISSING_TABLE, what);
    return advise_copying(source);
}

const RgbdsStatement *gen1_read_rules(Rgbds *source, const char *relative, const char *what)
{
    if (rgbds_exists(source, relative))
        return gen1_read_required(source, relative);
    diag_skipped(source->diags, loc_at(rgbds_path(source, relative), 0), "missing-table",
                 SKIPPED_OBJECT, MISSING_TABLE, what);
    return advise_copying(source);
}

const RgbdsStatement *gen1_follow(Rgbds *source, const char *label, const RgbdsStatement *from)
{
    const RgbdsStatement *found = rgbds_label(source, label, from);
    if (found)
        return found;
    if (rgbds_charge(source, from->loc, 1 + from->count)) {
        diag_error(source->diags, from->loc, "unknown-label", "the label '%s' is not defined",
                   label);
        diag_help(source->diags, "check its spelling, and that its file is included");
    }
    return &no_statements;
}

const RgbdsStatement *gen1_follow_part(Rgbds *source, const RgbdsStatement *from,
                                       const char *suffix)
{
    g_autofree char *label = g_strconcat(rgbds_arg(from, 0), suffix, NULL);
    return gen1_follow(source, label, from);
}

const RgbdsStatement *gen1_incbin(Rgbds *source, const RgbdsStatement *at,
                                  const RgbdsStatement *from)
{
    if (at == &no_statements)
        return NULL;
    const RgbdsStatement *label = at - 1;
    while (rgbds_is(at, RGBDS_LABEL))
        at++;
    if (rgbds_is(at, "incbin"))
        return at;
    diag_error(source->diags, label->loc, "bad-table", "no INCBIN follows '%s', which %s needs",
               label->args, rgbds_arg(from, 0));
    diag_help(source->diags, "put one straight after the label");
    return NULL;
}

const uint8_t *gen1_incbin_bytes(Rgbds *source, const RgbdsStatement *incbin, size_t *size)
{
    const char *bytes = rgbds_load(source, rgbds_arg(incbin, 0), incbin->loc, size);
    int start = 0;
    if (!bytes ||
        (incbin->count > 1 && !rgbds_number(source, incbin, rgbds_arg(incbin, 1), &start)))
        return NULL;
    int length = (int)*size - MAX(start, 0);
    if (incbin->count > 2 && !rgbds_number(source, incbin, rgbds_arg(incbin, 2), &length))
        return NULL;
    if (start < 0 || length < 0 || (size_t)start + length > *size) {
        diag_error(source->diags, incbin->loc, "bad-number",
                   "this takes more of '%s' than its %zu bytes", rgbds_arg(incbin, 0), *size);
        diag_help(source->diags, "correct the start and the length, or leave them out");
        return NULL;
    }
    *size = (size_t)length;
    return (const uint8_t *)bytes + start;
}

const char *gen1_image_path(Rgbds *source, const RgbdsStatement *incbin)
{
    const char *name = rgbds_arg(incbin, 0), *dot = strrchr(name, '.');
    g_autofree char *png = g_strdup_printf("%.*s.png", dot ? (int)(dot - name) : INT_MAX, name);
    return rgbds_path(source, png);
}

static void append_values(GArray *items, const RgbdsStatement *statement)
{
    Gen1Value item = {statement->args, statement};
    for (int i = 0; i < statement->count; i++, item.text += strlen(item.text) + 1)
        g_array_append_val(items, item);
}

GArray *gen1_table(const RgbdsStatement *at, const char *op)
{
    GArray *items = g_array_new(FALSE, FALSE, sizeof(Gen1Value));
    for (; at && at->op && !(items->len && rgbds_is(at, RGBDS_LABEL)); at++)
        if (rgbds_is(at, op))
            append_values(items, at);
    return items;
}

GArray *gen1_list(Rgbds *source, const RgbdsStatement *at, guint width, int end)
{
    GArray *items = g_array_new(FALSE, FALSE, sizeof(Gen1Value));
    guint row = 0;
    for (bool last = false; at && at->op && !last && rgbds_charge(source, at->loc, 1 + at->count);
         at++) {
        last = gen1_ends_tile_list(at);
        if (last || rgbds_is(at, "db") || rgbds_is(at, "dbw") || rgbds_is(at, "dw"))
            append_values(items, at);
        else
            gen1_check_other(source, at);
        for (; row < items->len; row += width)
            if ((uint8_t)rgbds_value_or(source, at, gen1_value(items, row)->text, ~end) == end)
                return g_array_set_size(items, row);
        if (items->len % width) {
            diag_error(source->diags, at->loc, "bad-table",
                       "a row of this table needs %u values, but this has %d", width, at->count);
            diag_help(source->diags,
                      "write it like the other rows, and end the table with 'db -1'");
            return g_array_set_size(items, 0);
        }
    }
    return g_array_set_size(items, source->stopped ? 0 : items->len);
}

int gen1_value_byte(Rgbds *source, const GArray *items, guint index)
{
    const Gen1Value *item = gen1_value(items, index);
    int value;
    rgbds_byte(source, item->statement, item->text, &value);
    return value;
}

int gen1_arg_byte(Rgbds *source, const RgbdsStatement *statement, int index)
{
    int value;
    rgbds_byte(source, statement, rgbds_arg(statement, index), &value);
    return value;
}

Gen1Dir gen1_value_dir(Rgbds *source, const GArray *items, guint index)
{
    static const char *const endings[] = {"_UP", "_DOWN", "_LEFT", "_RIGHT", NULL};
    const Gen1Value *item = gen1_value(items, index);
    const char *ending = strrchr(item->text, '_');
    int dir = ending ? text_lookup(ending, endings) : -1;
    if (dir >= 0 || !rgbds_charge(source, item->statement->loc, 1 + item->statement->count))
        return MAX(dir, 0);
    diag_error(source->diags, item->statement->loc, "unknown-constant", "'%s' is not a direction",
               item->text);
    diag_help(source->diags, "use a constant that ends in _UP, _DOWN, _LEFT or _RIGHT");
    return GEN1_UP;
}

bool gen1_has_args(Rgbds *source, const RgbdsStatement *statement, int count, const char *usage)
{
    if (statement->count >= count)
        return true;
    if (!rgbds_charge(source, statement->loc, 1 + statement->count))
        return false;
    diag_error(source->diags, statement->loc, "bad-table", "%s needs %d values, but has %d",
               statement->op, count, statement->count);
    return diag_help(source->diags, "write: %s %s", statement->op, usage);
}

void gen1_append(Rgbds *source, GArray *list, const void *entry, const RgbdsStatement *from)
{
    if (list->len < UINT8_MAX)
        g_array_append_vals(list, entry, 1);
    else
        rgbds_stop(source, from->loc, "lines in one list", UINT8_MAX);
}

Gen1MapName gen1_map_name(Rgbds *source, const RgbdsStatement *statement)
{
    g_autofree char *width_name = g_strconcat(rgbds_arg(statement, 0), "_WIDTH", NULL);
    Gen1MapName name = {.loc = statement->loc};
    if (rgbds_try(source, statement, width_name, &name.width))
        name.constant = rgbds_arg(statement, 0);
    return name;
}

Gen1Map *gen1_own_map(const Gen1Tree *tree, guint id)
{
    Gen1Map *map = id < GEN1_BYTE_VALUES ? tree->ids[id].map : NULL;
    return map && (guint)map->id == id ? map : NULL;
}
