/* The names are sorted, so those with one prefix lie together, as in a trie. A search computes one
 * row of the table of edit distances for each prefix, and leaves a prefix once that row is too
 * costly. An edit adds, drops or changes a letter, or swaps two. Letter case is free. */
#include "name_index.h"

#include <stdbool.h>
#include <string.h>

enum {
    LONGEST_WORD = 64, /* Letters past these are not compared. */
    MOST_EDITS = 3
};

typedef struct IndexedName {
    char key[LONGEST_WORD + 1]; /* In lower case. */
    const char *name;
    size_t position;
} IndexedName;

struct NameIndex {
    GArray *names; /* IndexedName, by key and then position. */
};

typedef struct NameSearch {
    char word[LONGEST_WORD + 1];
    int length, allowed_edits;
    int cost[LONGEST_WORD + 1]
            [LONGEST_WORD + 1]; /* By the lengths of a prefix and of the word's. */
    const IndexedName *best;
} NameSearch;

static int make_key(char *key, const char *name)
{
    int length = 0;
    for (; length < LONGEST_WORD && name[length]; length++)
        key[length] = g_ascii_tolower(name[length]);
    key[length] = '\0';
    return length;
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(((const IndexedName *)a)->key, ((const IndexedName *)b)->key);
}

NameIndex *name_index_new(const char *const *names)
{
    NameIndex *index = g_new(NameIndex, 1);
    index->names = g_array_new(FALSE, FALSE, sizeof(IndexedName));
    for (size_t i = 0; names[i]; i++) {
        IndexedName entry = {.name = names[i], .position = i};
        make_key(entry.key, names[i]);
        g_array_append_val(index->names, entry);
    }
    g_array_sort(index->names, compare_keys);
    return index;
}

void name_index_free(NameIndex *index)
{
    g_array_unref(index->names);
    g_free(index);
}

/* Fills the row for the first `depth` letters of `key`. False if no longer prefix can be close. */
static bool fill_row(NameSearch *search, const char *key, int depth)
{
    const char *word = search->word;
    const int *above = search->cost[depth - 1];
    int *row = search->cost[depth], least = row[0] = depth;
    for (int i = 1; i <= search->length; i++) {
        int change = above[i - 1] + (word[i - 1] == key[depth - 1] ? 0 : 1);
        row[i] = MIN(change, MIN(above[i], row[i - 1]) + 1);
        if (i > 1 && depth > 1 && word[i - 1] == key[depth - 2] && word[i - 2] == key[depth - 1])
            row[i] = MIN(row[i], search->cost[depth - 2][i - 2] + 1);
        least = MIN(least, row[i]);
    }
    return least <= search->allowed_edits;
}

/* The end of the run of names whose letter at `depth` is that of the first. */
static const IndexedName *end_of_run(const IndexedName *first, const IndexedName *end, int depth)
{
    const IndexedName *inside = first;
    while (end - inside > 1) {
        const IndexedName *middle = inside + (end - inside) / 2;
        if (middle->key[depth] == first->key[depth])
            inside = middle;
        else
            end = middle;
    }
    return end;
}

/* These names share their first `depth` letters. */
static void search_names(NameSearch *search, const IndexedName *first, const IndexedName *end,
                         int depth)
{
    for (const IndexedName *next; first < end; first = next) {
        next = end_of_run(first, end, depth);
        if (first->key[depth]) {
            if (fill_row(search, first->key, depth + 1))
                search_names(search, first, next, depth + 1);
        } else if (search->cost[depth][search->length] <= search->allowed_edits &&
                   (!search->best || first->position < search->best->position)) {
            search->best = first;
        }
    }
}

const char *name_index_closest(const NameIndex *index, const char *word)
{
    if (index->names->len == 0)
        return NULL;
    NameSearch search = {0};
    search.length = make_key(search.word, word);
    for (int i = 0; i <= search.length; i++)
        search.cost[0][i] = i;
    /* A short word is close to too much, so it is allowed fewer edits. */
    int most = MIN(MIN(search.length / 3 + 1, MOST_EDITS), search.length - 1);
    const IndexedName *first = &g_array_index(index->names, IndexedName, 0);
    for (; search.allowed_edits <= most && !search.best; search.allowed_edits++)
        search_names(&search, first, first + index->names->len, 0);
    return search.best ? search.best->name : NULL;
}
