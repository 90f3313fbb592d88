/* A hash table with open addressing. GLib's would take a pointer and an allocation for each of
 * millions of small records. */
#include "records.h"

#include <string.h>

static uint32_t *find_slot(const RecordSet *set, const uint32_t *record)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < set->words; i++)
        hash = (hash + record[i]) * 0x9E3779B97F4A7C15U + (hash >> 40);
    for (uint32_t at = (uint32_t)(hash >> 32);; at++) {
        uint32_t *slot = &set->slots[at & (set->slot_count - 1)];
        if (!*slot ||
            memcmp(record_set_at(set, *slot - 1), record, set->words * sizeof *record) == 0)
            return slot;
    }
}

static void grow(RecordSet *set)
{
    set->slot_count = MAX(set->slot_count * 2, 16);
    set->records = g_renew(uint32_t, set->records, set->slot_count / 2 * set->words + 1);
    g_free(set->slots);
    set->slots = g_new0(uint32_t, set->slot_count);
    for (uint32_t i = 0; i < set->count; i++)
        *find_slot(set, record_set_at(set, i)) = i + 1;
}

uint32_t record_set_add(RecordSet *set, const void *record, WorkBudget *budget)
{
    if (set->count >= set->slot_count / 2)
        grow(set);
    uint32_t *slot = find_slot(set, record);
    work_spend(budget, set->words / 4 + 1);
    if (!*slot) {
        memcpy(set->records + set->count * set->words, record, set->words * sizeof(uint32_t));
        *slot = ++set->count;
        work_spend(budget, (set->words + 4) * sizeof(uint32_t));
    }
    return *slot - 1;
}

void record_set_clear(RecordSet *set)
{
    g_free(set->records);
    g_free(set->slots);
    *set = record_set_of(set->words);
}
