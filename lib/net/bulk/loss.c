#include "net/bulk/loss.h"

enum { ROUND_SEGMENTS_MIN = 16, ROUND_SEGMENTS_MAX = 500, TOLERATED_SEGMENTS = 2 };
static const double TOLERATED_SHARE = 0.02; /* As in BBRv2. */

void lstep_loss_count(lstep_loss *loss, uint64_t sent_us, bool is_lost)
{
    if (sent_us < loss->cut_us)
        return;
    loss->round_count++;
    loss->round_lost += is_lost;
}

/* By more than two standard deviations. */
static bool exceeds_background(const lstep_loss *loss)
{
    const double expected = loss->background * loss->round_count;
    const double excess =
        loss->round_lost - expected - TOLERATED_SHARE * loss->round_count - TOLERATED_SEGMENTS;
    return excess > 0 && excess * excess > 4 * expected;
}

lstep_loss_verdict lstep_loss_judge(lstep_loss *loss, double window_segments, bool is_shared,
                                    uint64_t now_us)
{
    if (loss->round_count < ROUND_SEGMENTS_MIN || loss->round_count < window_segments)
        return LSTEP_LOSS_USUAL;
    const double share = (double)loss->round_lost / loss->round_count;
    lstep_loss_verdict verdict = LSTEP_LOSS_USUAL;
    if (loss->cut_for > 0) {
        if (share < loss->background + loss->cut_for / 2)
            verdict = LSTEP_LOSS_CURED;
        loss->background +=
            (share - loss->background) / (is_shared && share > loss->background ? 6 : 2);
        loss->cut_for = 0;
    } else if (exceeds_background(loss)) {
        verdict = LSTEP_LOSS_EXCESSIVE;
        loss->cut_for = share - loss->background;
        loss->cut_us = now_us;
    } else if (share > loss->background + TOLERATED_SHARE &&
               loss->round_count < ROUND_SEGMENTS_MAX) {
        return LSTEP_LOSS_USUAL; /* Too few to tell, so the round goes on. */
    } else if (share < loss->background) {
        loss->background += (share - loss->background) / 16;
    }
    loss->round_count = loss->round_lost = 0;
    return verdict;
}
