/* Remembering for a window which effects have been played. */
#include "session/prediction/parts.h"

typedef struct asking {
    uint64_t key;
    uint64_t turn;
} asking;

static bool remember(lstep_guesses *guesses, asking asked)
{
    return lstep_queue_push(&guesses->asked_order, 0, &asked, sizeof asked, (lstep_bytes){0});
}

/* A key that has been asked again goes to the back. */
static bool forget_before(lstep_guesses *guesses, uint64_t turn)
{
    lstep_queue *order = &guesses->asked_order;
    while (lstep_queue_count(order)) {
        asking oldest = *(const asking *)lstep_queue_at(order, order->first);
        if (oldest.turn >= turn)
            break;
        lstep_queue_drop_before(order, order->first + 1);
        if (lstep_registry_get(&guesses->asked, oldest.key, &oldest.turn) && oldest.turn < turn)
            (void)lstep_registry_remove(&guesses->asked, oldest.key);
        else if (!remember(guesses, oldest))
            return false;
    }
    return true;
}

bool lstep_predictor_is_first_time(lstep_session *session, lstep_id cause, uint64_t tag)
{
    lstep_predictor *predictor = &session->predictor;
    lstep_guesses *guesses = &predictor->guesses;
    /* The determinism check's wrong runs are never shown. */
    if (predictor->in_turn && predictor->check.runs_wrong)
        return false;
    const uint64_t now = lstep_max(predictor->given_end, predictor->high);
    const uint64_t oldest = now - lstep_min(now, lstep_window_turns(session) + LSTEP_CHECK_TURNS);
    uint64_t keys[2];
    uint64_t turns[2] = {0};
    lstep_keys_for(session, cause, tag, keys);
    const bool has_room = forget_before(guesses, oldest);
    const bool is_known = lstep_registry_get(&guesses->asked, keys[0], &turns[0]);
    const bool was_known = keys[1] && lstep_registry_get(&guesses->asked, keys[1], &turns[1]);
    (void)lstep_session_allocated(
        session, has_room && (is_known || remember(guesses, (asking){keys[0], now})) &&
                     lstep_registry_put(&guesses->asked, keys[0], now));
    return !(is_known || was_known) || lstep_max(turns[0], turns[1]) < oldest;
}
