/* What the searches keep their states in, and the budget that bounds them. */
#ifndef MAPC_RECORDS_H
#define MAPC_RECORDS_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* What a search may still do. A move tried and a byte kept each cost about 1, so it bounds time and
 * memory alike. */
typedef struct WorkBudget {
    int64_t left;
} WorkBudget;

static inline void work_spend(WorkBudget *budget, size_t work)
{
    budget->left -= (int64_t)work;
}

static inline bool work_is_spent(const WorkBudget *budget)
{
    return budget->left < 0;
}

/* Distinct records of one size, numbered from 0 in the order of their adding. */
typedef struct RecordSet {
    size_t words; /* In a record. */
    uint32_t count;
    uint32_t *records;
    uint32_t *slots; /* 1 + a record's number, or 0. */
    uint32_t slot_count;
} RecordSet;

static inline RecordSet record_set_of(size_t words)
{
    return (RecordSet){.words = words};
}

/* The record's number, which is the earlier `count` if it is new. */
uint32_t record_set_add(RecordSet *set, const void *record, WorkBudget *budget);
void record_set_clear(RecordSet *set);

/* It lasts until the next is added. */
static inline const void *record_set_at(const RecordSet *set, uint32_t number)
{
    return set->records + number * set->words;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RecordSet, record_set_clear)

/* ---- Arrays of indices ---- */

static inline GArray *indices_new(void)
{
    return g_array_new(FALSE, TRUE, sizeof(uint32_t));
}

static inline void indices_add(GArray *indices, uint32_t index)
{
    g_array_append_val(indices, index);
}

static inline uint32_t indices_at(const GArray *indices, size_t position)
{
    return g_array_index(indices, uint32_t, position);
}

/* ---- Sets of bits ---- */

static inline size_t bits_words(size_t count)
{
    return count / 64 + 1;
}

static inline bool bits_has(const uint64_t *bits, uint32_t bit)
{
    return (bits[bit / 64] >> (bit % 64) & 1) != 0;
}

static inline void bits_add(uint64_t *bits, uint32_t bit)
{
    bits[bit / 64] |= (uint64_t)1 << (bit % 64);
}

static inline void bits_remove(uint64_t *bits, uint32_t bit)
{
    bits[bit / 64] &= ~((uint64_t)1 << (bit % 64));
}

static inline bool bits_within(const uint64_t *part, const uint64_t *whole, size_t words)
{
    for (size_t i = 0; i < words; i++)
        if (part[i] & ~whole[i])
            return false;
    return true;
}

#endif
