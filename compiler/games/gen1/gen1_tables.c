/* The shapes that a tree's tables come in. */
#include "gen1_tables.h"

#include "text.h"

static const Gen1Statement no_statements = {0};

const Gen1Statement *gen1_read_required(Gen1Asm *source, const char *relative)
{
    size_t errors = source->diags->errors;
    const Gen1Statement *first = gen1_asm_read(source, relative, (Loc){0});
    if (!first->op && source->diags->errors == errors && !source->stopped) {
        diag_error(source->diags, loc_at(gen1_asm_path(source, relative), 0), "bad-table",
                   "this file is empty");
        diag_help(source->diags, "restore it; even a table with no rows has its label");
    }
    return first;
}

const Gen1Statement *gen1_read_optional(Gen1Asm *source, const char *relative, const char *what)
{
    if (gen1_asm_exists(source, relative))
        return gen1_asm_read(source, relative, (Loc){0});
    diag_warning(source->diags, loc_at(gen1_asm_path(source, relative), 0), "missing-table",
                 "this file is missing, so the maps have no %s", what);
    diag_help(source->diags, "copy it from the disassembly that this tree came from");
    return &no_statements;
}

const Gen1Statement *gen1_follow(Gen1Asm *source, const char *label, const Gen1Statement *from)
{
    const Gen1Statement *found = gen1_asm_label(source, label, from);
    if (found)
        return found;
    if (gen1_asm_charge(source, from)) {
        diag_error(source->diags, from->loc, "unknown-label", "the label '%s' is not defined",
                   label);
        diag_help(source->diags, "check its spelling, and that its file is included");
    }
    return &no_statements;
}

const Gen1Statement *gen1_follow_part(Gen1Asm *source, const Gen1Statement *from,
                                      const char *suffix)
{
    g_autofree char *label = g_strconcat(gen1_arg(from, 0), suffix, NULL);
    return gen1_follow(source, label, from);
}

const Gen1Statement *gen1_incbin(Gen1Asm *source, const Gen1Statement *at,
                                 const Gen1Statement *from)
{
    if (at == &no_statements)
        return NULL;
    const Gen1Statement *label = at - 1;
    while (gen1_is(at, GEN1_LABEL))
        at++;
    if (gen1_is(at, "incbin"))
        return at;
    diag_error(source->diags, label->loc, "bad-table", "no INCBIN follows '%s', which %s needs",
               label->args, gen1_arg(from, 0));
    diag_help(source->diags, "put one straight after the label");
    return NULL;
}

const uint8_t *gen1_incbin_bytes(Gen1Asm *source, const Gen1Statement *incbin, size_t *size)
{
    const char *bytes = gen1_asm_load(source, gen1_arg(incbin, 0), incbin->loc, size);
    int start = 0;
    if (!bytes ||
        (incbin->count > 1 && !gen1_asm_number(source, gen1_arg(incbin, 1), incbin->loc, &start)))
        return NULL;
    int length = (int)*size - MAX(start, 0);
    if (incbin->count > 2 && !gen1_asm_number(source, gen1_arg(incbin, 2), incbin->loc, &length))
        return NULL;
    if (start < 0 || length < 0 || (size_t)start + length > *size) {
        diag_error(source->diags, incbin->loc, "bad-number",
                   "this takes more of '%s' than its %zu bytes", gen1_arg(incbin, 0), *size);
        diag_help(source->diags, "correct the start and the length, or leave them out");
        return NULL;
    }
    *size = (size_t)length;
    return (const uint8_t *)bytes + start;
}

const char *gen1_image_path(Gen1Asm *source, const Gen1Statement *incbin)
{
    const char *name = gen1_arg(incbin, 0), *dot = strrchr(name, '.');
    g_autofree char *png = g_strdup_printf("%.*s.png", dot ? (int)(dot - name) : INT_MAX, name);
    return gen1_asm_path(source, png);
}

static void append_items(GArray *items, const Gen1Statement *statement)
{
    Gen1Item item = {statement->args, statement};
    for (int i = 0; i < statement->count; i++, item.text += strlen(item.text) + 1)
        g_array_append_val(items, item);
}

GArray *gen1_table(const Gen1Statement *at, const char *op)
{
    GArray *items = g_array_new(FALSE, FALSE, sizeof(Gen1Item));
    for (; at && at->op && !(items->len && gen1_is(at, GEN1_LABEL)); at++)
        if (gen1_is(at, op))
            append_items(items, at);
    return items;
}

GArray *gen1_list(Gen1Asm *source, const Gen1Statement *at, guint width, int end)
{
    GArray *items = g_array_new(FALSE, FALSE, sizeof(Gen1Item));
    guint row = 0;
    for (bool last = false; at && at->op && !last && gen1_asm_charge(source, at); at++) {
        last = g_str_has_suffix(at->op, "_tiles");
        if (last || gen1_is(at, "db") || gen1_is(at, "dbw") || gen1_is(at, "dw"))
            append_items(items, at);
        for (; row < items->len; row += width)
            if ((uint8_t)gen1_asm_value_or(source, gen1_item(items, row)->text, ~end) == end)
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

int gen1_item_byte(Gen1Asm *source, const GArray *items, guint index)
{
    const Gen1Item *item = gen1_item(items, index);
    int value;
    gen1_asm_byte(source, item->text, item->statement->loc, &value);
    return value;
}

int gen1_arg_byte(Gen1Asm *source, const Gen1Statement *statement, int index)
{
    int value;
    gen1_asm_byte(source, gen1_arg(statement, index), statement->loc, &value);
    return value;
}

Gen1Dir gen1_item_dir(Gen1Asm *source, const GArray *items, guint index)
{
    static const char *const endings[] = {"_UP", "_DOWN", "_LEFT", "_RIGHT", NULL};
    const Gen1Item *item = gen1_item(items, index);
    const char *ending = strrchr(item->text, '_');
    int dir = ending ? text_lookup(ending, endings) : -1;
    if (dir >= 0 || !gen1_asm_charge(source, item->statement))
        return MAX(dir, 0);
    diag_error(source->diags, item->statement->loc, "unknown-constant", "'%s' is not a direction",
               item->text);
    diag_help(source->diags, "use a constant that ends in _UP, _DOWN, _LEFT or _RIGHT");
    return GEN1_UP;
}

bool gen1_has_args(Gen1Asm *source, const Gen1Statement *statement, int count, const char *usage)
{
    if (statement->count >= count)
        return true;
    if (!gen1_asm_charge(source, statement))
        return false;
    diag_error(source->diags, statement->loc, "bad-table", "%s needs %d values, but has %d",
               statement->op, count, statement->count);
    return diag_help(source->diags, "write: %s %s", statement->op, usage);
}

void gen1_append(Gen1Asm *source, GArray *list, const void *entry, const Gen1Statement *from)
{
    if (list->len < UINT8_MAX)
        g_array_append_vals(list, entry, 1);
    else
        gen1_asm_stop(source, from->loc, "lines in one list", UINT8_MAX);
}

Gen1Map *gen1_own_map(const Gen1Tree *tree, guint id)
{
    Gen1Map *map = id < GEN1_BYTE_VALUES ? tree->ids[id].map : NULL;
    return map && (guint)map->id == id ? map : NULL;
}
