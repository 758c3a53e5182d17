/* What a peer streams to the coordinator. */
#ifndef LSTEP_WIRE_ITEMS_H
#define LSTEP_WIRE_ITEMS_H

#include "wire/decoder.h"

#include <lockstep/state.h>

typedef enum lstep_item_type {
    LSTEP_ITEM_COMMAND = 0,
    LSTEP_ITEM_END = 1, /* The side has ended the turns before `turn`; lower than before reopens. */
    LSTEP_ITEM_CANCEL = 2,
    LSTEP_ITEM_REQUEST = 3,
    LSTEP_ITEM_REPORT = 4, /* A turn's sections, which are sent only when they are asked for. */
    LSTEP_ITEM_MESSAGE = 5,
    LSTEP_ITEM_FLOOR = 6,
    LSTEP_ITEM_TALLY = 7,    /* How many messages the sender has had delivered to each peer. */
    LSTEP_ITEM_UNSEALED = 8, /* From the last coordinator: another's item that it had not sealed. */
    LSTEP_ITEM_INPUT = 9,
    LSTEP_ITEM_DIGEST = 10, /* The hash of a REPORT. */
    /* Once in each stream, after the input sent again: the turn that a predicting peer aims at. */
    LSTEP_ITEM_PRESENT = 11
} lstep_item_type;

enum { LSTEP_ITEM_TYPES = LSTEP_ITEM_PRESENT + 1 };

/* Enough to tell when an item need not be resent. */
typedef struct lstep_item_head {
    lstep_item_type type;
    lstep_player player; /* COMMAND, END, CANCEL, INPUT */
    uint64_t generation; /* The same. */
    uint64_t number; /* A ticket; the round of a REPORT or DIGEST; else their own count from 1. */
    /* COMMAND and INPUT: the turn that was ended with it, or that it is aimed at. Also END, REPORT,
     * DIGEST and PRESENT. */
    uint64_t turn;
} lstep_item_head;

/* In clock mode. A command that is not aimed runs as soon as it can. */
static inline bool lstep_item_is_aimed(const lstep_item_head *head)
{
    return head->type == LSTEP_ITEM_INPUT || (head->type == LSTEP_ITEM_COMMAND && head->turn);
}

typedef struct lstep_section {
    char name[LSTEP_NAME_MAX + 1];
    uint64_t hash;
} lstep_section;

typedef struct lstep_report {
    uint64_t derived_count;
    size_t section_count;
    lstep_section sections[LSTEP_SECTIONS_MAX];
} lstep_report;

static inline uint32_t lstep_report_digest(lstep_bytes report)
{
    return (uint32_t)lstep_hash(report.data, report.size);
}

typedef struct lstep_item {
    lstep_item_head head;
    lstep_bytes bytes; /* A payload, an input or a message. */
    uint32_t digest;   /* A difference that it misses shows in the next turn. */
    uint32_t create_count;
    const lstep_id *refs; /* None at the position of each forward reference. */
    size_t ref_count;
    const lstep_forward_ref *forward_refs; /* By position. */
    size_t forward_count;
    lstep_request request;
    const lstep_peer *receivers;
    size_t receiver_count;
    lstep_peer peers_end;   /* MESSAGE: one for everyone is for the peers before this. */
    const uint64_t *counts; /* TALLY: one for each receiver. */
    bool skipped;           /* TALLY: some were not delivered after all. */
    lstep_peer author;      /* UNSEALED: whose item `bytes` is. */
    lstep_log_end log_end;  /* UNSEALED: the end of the log in which it was still to run. */
    lstep_report *report;   /* The caller's, also when decoding. */
} lstep_item;

/* Replaces what `out` holds; false when memory runs out. */
bool lstep_item_encode(lstep_buffer *out, const lstep_item *item);

/* The item points into the bytes, the decoder and `report`. */
lstep_result lstep_item_decode(lstep_decoder *decoder, lstep_bytes bytes, lstep_report *report,
                               lstep_item *item);

#endif
