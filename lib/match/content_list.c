#include "match/content_list.h"

#include "base/big_endian.h"

#include <lockstep/state.h>

#include <inttypes.h>

enum { SIZE_BYTES = LSTEP_CONTENT_RECORD_BYTES - LSTEP_CONTENT_HASH_BYTES };

void lstep_content_pack(uint8_t record[LSTEP_CONTENT_RECORD_BYTES], const lstep_content *content)
{
    memcpy(record, content->hash, sizeof content->hash);
    lstep_put_be(record + sizeof content->hash, lstep_min(content->byte_count, UINT32_MAX),
                 SIZE_BYTES);
}

lstep_content lstep_content_at(lstep_bytes list, size_t index)
{
    const uint8_t *record = list.data + index * LSTEP_CONTENT_RECORD_BYTES;
    lstep_content content = {.byte_count =
                                 lstep_get_be(record + LSTEP_CONTENT_HASH_BYTES, SIZE_BYTES)};
    memcpy(content.hash, record, sizeof content.hash);
    return content;
}

bool lstep_content_is_listed(lstep_bytes list, const lstep_content *content)
{
    for (size_t i = 0; i < lstep_content_count(list); i++) {
        const lstep_content listed = lstep_content_at(list, i);
        if (lstep_same_content(&listed, content))
            return true;
    }
    return false;
}

uint64_t lstep_content_total(lstep_bytes list)
{
    uint64_t total = 0;
    for (size_t i = 0; i < lstep_content_count(list); i++)
        total += lstep_content_at(list, i).byte_count;
    return total;
}

uint32_t lstep_content_list_id(lstep_bytes list)
{
    return list.size ? (uint32_t)lstep_hash(list.data, list.size) | 1U : 0;
}

lstep_result lstep_content_list_check(lstep_bytes list, uint32_t bytes_max, lstep_failure *failure)
{
    if (list.size % LSTEP_CONTENT_RECORD_BYTES)
        return lstep_fail(failure, LSTEP_ERR_ARGUMENT, "the list of content ends within an item");
    for (size_t i = 0; i < lstep_content_count(list); i++) {
        const lstep_content content = lstep_content_at(list, i);
        if (!content.byte_count)
            return lstep_fail(failure, LSTEP_ERR_ARGUMENT, "item %zu of the content is empty", i);
        if (lstep_content_is_listed((lstep_bytes){list.data, i * LSTEP_CONTENT_RECORD_BYTES},
                                    &content))
            return lstep_fail(failure, LSTEP_ERR_ARGUMENT,
                              "item %zu of the content is listed twice", i);
    }
    if (lstep_content_total(list) > bytes_max)
        return lstep_fail(failure, LSTEP_ERR_TOO_BIG,
                          "%" PRIu64 " bytes of content are over content_bytes_max, %u",
                          lstep_content_total(list), bytes_max);
    return LSTEP_OK;
}
