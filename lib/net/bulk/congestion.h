/* How much bulk a link may have in flight, and how fast it leaves: enough to keep a short queue at
 * the bottleneck, and no more. docs/contributing/links.md gives the rules. */
#ifndef LSTEP_NET_BULK_CONGESTION_H
#define LSTEP_NET_BULK_CONGESTION_H

#include "net/bulk/budget.h"
#include "net/bulk/delay.h"
#include "net/bulk/loss.h"

#include <stddef.h>

typedef struct lstep_congestion {
    lstep_budget *budget;
    bool is_upload;            /* So much waits that the budget counts it. */
    uint64_t bytes_per_second; /* Its part of the budget's. */
    uint32_t slowdowns;        /* The budget's count when it last looked. */
    uint64_t earned_until_us;  /* An upload that begins before then keeps the last one's window. */

    uint64_t started_us;  /* What was sent before says nothing of the path as it is now. */
    bool is_answered;     /* Since then. */
    uint64_t round_us;    /* From sending a segment to its acknowledgement, smoothed. */
    double window;        /* Bytes. Pacing gives a meaning to less than a segment. */
    double peak_window;   /* Since the last slowdown. */
    double boost;         /* Growth in a round while no queue shows, as a share of the window. */
    uint64_t calm_us;     /* Since when none has shown. */
    double doubted_boost; /* Ended by a delay that may have been jitter, and when. */
    uint64_t doubted_us;
    bool is_limiting; /* Bytes wait, so a wider window would be used. */
    bool doubts_base;
    uint64_t wary_rounds; /* With no boost, after loss has shown the limit again. */
    lstep_delay delay;
    lstep_loss loss;

    uint64_t send_us; /* When the pacer lets the next segment go. */
    bool is_pacing;   /* The pacer, and not the window, has held the last one back. */
} lstep_congestion;

void lstep_congestion_start(lstep_congestion *congestion, lstep_budget *budget, uint64_t round_us,
                            uint64_t now_us);
/* Forgets the path, and begins again with a slow start. */
void lstep_congestion_restart(lstep_congestion *congestion, uint64_t now_us);
/* Call it before asking when to send, and with 0 once nothing is left or the link closes. */
void lstep_congestion_set_waiting(lstep_congestion *congestion, size_t bytes, uint64_t now_us);

/* When the next segment may go; UINT64_MAX while the window is full. */
uint64_t lstep_congestion_ask(lstep_congestion *congestion, size_t flight_bytes, uint64_t now_us);
void lstep_congestion_sent(lstep_congestion *congestion, size_t bytes);

/* For each try of a segment, once its fate is known. */
void lstep_congestion_settled(lstep_congestion *congestion, uint64_t sent_us, bool is_lost);
/* For each acknowledgement, with how many bytes it covers anew. */
void lstep_congestion_acknowledged(lstep_congestion *congestion, size_t bytes,
                                   lstep_delay_sample sample, uint64_t now_us);

#endif
