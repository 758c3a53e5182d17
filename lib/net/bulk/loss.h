/* Tells loss that the sender causes, at a shallow buffer or a policer, from the loss that a path
 * has anyway. The second sort is what is left after the window has been cut. */
#ifndef LSTEP_NET_BULK_LOSS_H
#define LSTEP_NET_BULK_LOSS_H

#include <stdbool.h>
#include <stdint.h>

/* Zero knows of no loss. */
typedef struct lstep_loss {
    double background; /* The share of segments that is lost at any rate of sending. */
    double cut_for;    /* The share that caused a cut, until the round after it has been judged. */
    uint64_t cut_us;
    uint32_t round_count;
    uint32_t round_lost;
} lstep_loss;

typedef enum lstep_loss_verdict {
    LSTEP_LOSS_USUAL,
    LSTEP_LOSS_EXCESSIVE, /* Cut the window; `cut_for` says how bad it is. */
    LSTEP_LOSS_CURED      /* The cut has helped, so the path's limit is near. */
} lstep_loss_verdict;

/* For each try of a segment, once its fate is known. */
void lstep_loss_count(lstep_loss *loss, uint64_t sent_us, bool is_lost);
/* `is_shared` if other uploads may be the cause of what a cut leaves. */
lstep_loss_verdict lstep_loss_judge(lstep_loss *loss, double window_segments, bool is_shared,
                                    uint64_t now_us);

#endif
