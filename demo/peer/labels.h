/* A hash table from a trace's labels to its objects. */
#ifndef PEER_LABELS_H
#define PEER_LABELS_H

#include <stddef.h>
#include <stdint.h>

typedef struct label_entry {
    uint64_t label;
    size_t object;
    uint32_t line; /* Where it is created; 0 in an empty slot. */
} label_entry;

typedef struct label_table {
    label_entry *slots;
    size_t slot_count; /* A power of two. */
    size_t count;
} label_table;

/* Null if the label is not in the table. */
const label_entry *labels_find(const label_table *table, uint64_t label);
/* The label must be new. */
void labels_add(label_table *table, label_entry entry);
void labels_free(label_table *table);

#endif
