/* The table of declarations, and the scan that finds enums and variables in preprocessed text. */
#include "cdecl.h"

#include <string.h>

#include "cdecl_text.h"
#include "file.h"

struct CDecls {
    GStringChunk *strings;
    GPtrArray *texts;
    GPtrArray *constants;
    GHashTable *constants_by_name, *variables;
};

typedef struct DeclarationScan {
    CDecls *decls;
    const char *counted; /* `loc` is the line of this point in the text. */
    Loc loc;
} DeclarationScan;

CDecls *cdecl_new(void)
{
    CDecls *decls = g_new(CDecls, 1);
    *decls = (CDecls){
        .strings = g_string_chunk_new(1 << 16),
        .texts = g_ptr_array_new_with_free_func(g_free),
        .constants = g_ptr_array_new_with_free_func(g_free),
        .constants_by_name = g_hash_table_new(g_str_hash, g_str_equal),
        .variables = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
    };
    return decls;
}

void cdecl_free(CDecls *decls)
{
    if (!decls)
        return;
    g_hash_table_unref(decls->constants_by_name);
    g_hash_table_unref(decls->variables);
    g_ptr_array_unref(decls->constants);
    g_ptr_array_unref(decls->texts);
    g_string_chunk_free(decls->strings);
    g_free(decls);
}

const CDecl *cdecl_constant(const CDecls *decls, const char *name)
{
    return g_hash_table_lookup(decls->constants_by_name, name);
}

const CDecl *cdecl_variable(const CDecls *decls, const char *name)
{
    return g_hash_table_lookup(decls->variables, name);
}

const GPtrArray *cdecl_constants(const CDecls *decls)
{
    return decls->constants;
}

static const char *keep(CDecls *decls, const char *from, const char *end)
{
    return g_strstrip(g_string_chunk_insert_len(decls->strings, from, end ? end - from : -1));
}

static const CDecl *add_constant(CDecls *decls, CDecl constant)
{
    CDecl *added = g_memdup2(&constant, sizeof constant);
    g_ptr_array_add(decls->constants, added);
    CDecl *first = g_hash_table_lookup(decls->constants_by_name, added->name);
    if (!first)
        g_hash_table_insert(decls->constants_by_name, (void *)added->name, added);
    else if (g_strcmp0(first->value, added->value) != 0)
        first->is_ambiguous = true;
    return added;
}

static void add_variable(CDecls *decls, CDecl variable)
{
    if (!cdecl_variable(decls, variable.name))
        g_hash_table_insert(decls->variables, (void *)variable.name,
                            g_memdup2(&variable, sizeof variable));
}

void cdecl_define(CDecls *decls, const char *name, const char *value, Loc loc)
{
    add_constant(decls, (CDecl){keep(decls, name, NULL), loc, .value = keep(decls, value, NULL)});
}

void cdecl_add_variable(CDecls *decls, const char *name, const char *value, Loc loc)
{
    add_variable(decls,
                 (CDecl){keep(decls, name, NULL), loc, "", .value = keep(decls, value, NULL)});
}

/* `at` never lies before an earlier one. */
static Loc loc_of(DeclarationScan *scan, const char *at)
{
    for (const char *end; (end = memchr(scan->counted, '\n', (size_t)(at - scan->counted)));) {
        scan->counted = end + 1;
        scan->loc.line++;
    }
    return scan->loc;
}

/* `at` is its "{". */
static void read_enum(DeclarationScan *scan, const char *at)
{
    const CDecl *base = NULL;
    for (int64_t offset = 0; *at && *at != '}'; offset++) {
        const char *name = at + 1 + cdecl_space_length(at + 1);
        const char *equals = name + cdecl_length_until(name, "=,}");
        at = equals + cdecl_length_until(equals, ",}");
        if (cdecl_name_length(name) == 0)
            continue;
        CDecl member = {.name = keep(scan->decls, name, name + cdecl_name_length(name)),
                        .loc = loc_of(scan, name)};
        if (*equals == '=') {
            member.value = keep(scan->decls, equals + 1, at);
            base = add_constant(scan->decls, member);
            offset = 0;
        } else {
            member.base = base;
            member.offset = offset;
            add_constant(scan->decls, member);
        }
    }
}

static void read_variable(DeclarationScan *scan, const char *start, const char *equals,
                          const char *end)
{
    const char *name_end = start + cdecl_length_until(start, "[=");
    while (name_end > start && !cdecl_is_name_letter(name_end[-1]))
        name_end--;
    const char *name = name_end;
    while (name > start && cdecl_is_name_letter(name[-1]))
        name--;
    CDecls *decls = scan->decls;
    add_variable(decls, (CDecl){keep(decls, name, name_end), loc_of(scan, name),
                                keep(decls, start, name), .value = keep(decls, equals + 1, end)});
}

static bool starts_enum(const char *text)
{
    if (g_str_has_prefix(text, "typedef"))
        text += strlen("typedef") + cdecl_space_length(text + strlen("typedef"));
    return g_str_has_prefix(text, "enum") && !cdecl_is_name_letter(text[strlen("enum")]);
}

static void read_declarations(DeclarationScan *scan, const char *at)
{
    while (*(at += cdecl_space_length(at))) {
        const char *stop = at + cdecl_length_until(at, "={;"), *end = stop;
        if (*stop == '=') {
            end = stop + cdecl_length_until(stop, ";");
            read_variable(scan, at, stop, end);
        } else if (*stop == '{') {
            end = stop + 1 + cdecl_length_until(stop + 1, "}");
            /* A function can return an enum too, but its body has statements. */
            if (starts_enum(at) && !memchr(stop, ';', (size_t)(end - stop)))
                read_enum(scan, stop);
        }
        at = *end ? end + 1 : end;
    }
}

const char *cdecl_read(CDecls *decls, const char *path, Diags *diags)
{
    char *text = file_read_text(path, (Loc){0}, diags);
    if (!text)
        return NULL;
    g_ptr_array_add(decls->texts, text);
    cdecl_preprocess(decls, path, text);
    read_declarations(&(DeclarationScan){decls, text, loc_at(path, 1)}, text);
    return text;
}
