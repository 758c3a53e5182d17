#include "net/bulk/format.h"

enum { WORD_BYTES = 4, ACK_HEADER_BYTES = 4 * WORD_BYTES + 1 };

static void put_word(lstep_datagram *plain, uint32_t word)
{
    lstep_put_be(plain->data + plain->size, word, WORD_BYTES);
    plain->size += WORD_BYTES;
}

static void put_bytes(lstep_datagram *plain, const uint8_t *bytes, size_t size)
{
    lstep_copy(plain->data + plain->size, bytes, size);
    plain->size += size;
}

static uint32_t word_at(lstep_bytes plain, size_t index)
{
    return (uint32_t)lstep_get_be(plain.data + index * WORD_BYTES, WORD_BYTES);
}

void lstep_segment_write(const lstep_segment *segment, lstep_datagram *plain)
{
    plain->size = 0;
    put_word(plain, segment->number);
    put_word(plain, segment->stamp_us);
    put_bytes(plain, &segment->ack_delay_ms, 1);
    put_bytes(plain, segment->bytes.data, segment->bytes.size);
}

bool lstep_segment_read(lstep_bytes plain, lstep_segment *segment)
{
    if (plain.size <= LSTEP_SEGMENT_HEADER_BYTES || plain.size > LSTEP_PLAIN_BYTES_MAX)
        return false;
    *segment = (lstep_segment){.number = word_at(plain, 0),
                               .stamp_us = word_at(plain, 1),
                               .ack_delay_ms = plain.data[LSTEP_SEGMENT_HEADER_BYTES - 1],
                               .bytes = {plain.data + LSTEP_SEGMENT_HEADER_BYTES,
                                         plain.size - LSTEP_SEGMENT_HEADER_BYTES}};
    return true;
}

void lstep_bulk_ack_write(const lstep_bulk_ack *ack, lstep_datagram *plain)
{
    plain->size = 0;
    put_word(plain, ack->next);
    put_word(plain, ack->newest_stamp_us);
    put_word(plain, ack->quickest_stamp_us);
    put_word(plain, ack->held_us);
    put_bytes(plain, &ack->lateness_ms, 1);
    put_bytes(plain, ack->map, ack->map_bytes);
}

bool lstep_bulk_ack_read(lstep_bytes plain, lstep_bulk_ack *ack)
{
    if (plain.size < ACK_HEADER_BYTES || plain.size > ACK_HEADER_BYTES + sizeof ack->map)
        return false;
    ack->next = word_at(plain, 0);
    ack->newest_stamp_us = word_at(plain, 1);
    ack->quickest_stamp_us = word_at(plain, 2);
    ack->held_us = word_at(plain, 3);
    ack->lateness_ms = plain.data[ACK_HEADER_BYTES - 1];
    ack->map_bytes = plain.size - ACK_HEADER_BYTES;
    lstep_copy(ack->map, plain.data + ACK_HEADER_BYTES, ack->map_bytes);
    return true;
}
