/* The host's list of content, packed: for each item its hash, and its size in four bytes. */
#ifndef LSTEP_MATCH_CONTENT_LIST_H
#define LSTEP_MATCH_CONTENT_LIST_H

#include "base/buffer.h"
#include "base/failure.h"

#include <lockstep/content.h>

enum {
    LSTEP_CONTENT_RECORD_BYTES = LSTEP_CONTENT_HASH_BYTES + 4,
    LSTEP_CONTENT_LIST_BYTES_MAX = LSTEP_CONTENT_MAX * LSTEP_CONTENT_RECORD_BYTES
};

static inline size_t lstep_content_count(lstep_bytes list)
{
    return list.size / LSTEP_CONTENT_RECORD_BYTES;
}

static inline bool lstep_same_content(const lstep_content *a, const lstep_content *b)
{
    return a->byte_count == b->byte_count && memcmp(a->hash, b->hash, sizeof a->hash) == 0;
}

/* A size that does not fit is written as the largest, which no limit allows. */
void lstep_content_pack(uint8_t record[LSTEP_CONTENT_RECORD_BYTES], const lstep_content *content);
lstep_content lstep_content_at(lstep_bytes list, size_t index);
bool lstep_content_is_listed(lstep_bytes list, const lstep_content *content);
uint64_t lstep_content_total(lstep_bytes list);
/* Tells one list from another, in status messages. 0 for the empty one. */
uint32_t lstep_content_list_id(lstep_bytes list);
lstep_result lstep_content_list_check(lstep_bytes list, uint32_t bytes_max, lstep_failure *failure);

#endif
