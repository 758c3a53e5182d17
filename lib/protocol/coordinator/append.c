/* The one door through which a coordinator adds to the log, and what each entry changes here. */
#include "protocol/coordinator/parts.h"
#include "wire/entries.h"

bool lstep_may_append(const lstep_coordinator_state *coordinator)
{
    return lstep_coordinates(coordinator->context) && !coordinator->log->match.successor &&
           !coordinator->closing_us;
}

static void begin_round(lstep_coordinator_state *coordinator)
{
    coordinator->opened_us = coordinator->sealed_us = coordinator->checked_end = 0;
    coordinator->inquiry.since_us = 0;
    for (size_t i = 0; i < LSTEP_SIDES_MAX; i++)
        coordinator->sides[i].excused_until_us = 0;
    lstep_queue_restart(&coordinator->references, 0);
    LSTEP_EACH (account, coordinator->accounts) {
        (*account)->loading_us = (*account)->reported_end = 0;
        (*account)->suspicion.right = LSTEP_PEER_NONE;
        (*account)->present_turn = 0;
        lstep_queue_restart(&(*account)->reports, 0);
    }
}

/* A turn holds only what has been checked. Any other entry is read back, as a follower will read
 * it. */
static bool add_to_log(lstep_coordinator_state *coordinator, const lstep_entry *entry,
                       lstep_effects *effects)
{
    if (!lstep_allocated(coordinator->context, lstep_entry_encode(&coordinator->scratch, entry)))
        return false;
    const lstep_bytes bytes = lstep_buffer_bytes(&coordinator->scratch);
    return lstep_entry_is_turn(entry) ? lstep_log_append(coordinator->log, bytes, entry, effects)
                                      : lstep_log_accept(coordinator->log, bytes, effects);
}

bool lstep_append(lstep_coordinator_state *coordinator, const lstep_entry *entry)
{
    LSTEP_ASSERT(coordinator->context->role != LSTEP_ROLE_FOLLOWER);
    lstep_effects effects;
    if (!add_to_log(coordinator, entry, &effects))
        return false;
    lstep_account *departed = lstep_account_of(coordinator, effects.departed);
    if (departed)
        departed->end_reason = effects.end_reason;
    /* Games are told again who is waited for, and for how long. */
    if (effects.changed & LSTEP_CHANGED_PAUSE || entry->type == LSTEP_ENTRY_RETURN)
        coordinator->waiting.round = 0;
    if (effects.changed & LSTEP_CHANGED_ROUND)
        begin_round(coordinator);
    if (effects.changed & LSTEP_CHANGED_OWNERSHIP && !lstep_entry_is_turn(entry))
        lstep_side_queues_drop_stale(coordinator);
    if (!lstep_entry_is_turn(entry) && entry->type != LSTEP_ENTRY_FLOOR) {
        coordinator->review_us = 0;
        lstep_wake_at(coordinator->context, coordinator->context->now_us);
    }
    coordinator->acks_changed = true;
    return true;
}
