/* Renewing the invite, and giving its key to those that may come to coordinate. The key is not in
 * the log, since with it an observer could send joiners to itself. */
#include "protocol/coordinator/parts.h"

static bool has_key(const lstep_coordinator_state *coordinator)
{
    return lstep_same_invite_id(&coordinator->context->invite_key.id,
                                &coordinator->log->match.invite.id);
}

/* A kicked peer takes the log until it is seen off, and must not find the new code in it. */
static bool is_overheard(const lstep_coordinator_state *coordinator)
{
    const lstep_match *match = &coordinator->log->match;
    LSTEP_EACH (account, coordinator->accounts) {
        const lstep_member *member = lstep_match_member(match, (*account)->peer);
        const lstep_result end_reason = member ? member->end_reason : (*account)->end_reason;
        if (end_reason == LSTEP_ERR_KICKED &&
            (!lstep_log_has_removed(coordinator->log, (*account)->peer) ||
             (*account)->follower->stream.link))
            return true;
    }
    return false;
}

static void renew(lstep_coordinator_state *coordinator)
{
    lstep_entry entry = {.type = LSTEP_ENTRY_INVITE};
    lstep_invite_key key;
    coordinator->context->ports.make_invite(&entry.invite, &key);
    lstep_context_set_invite_key(coordinator->context, &key);
    (void)lstep_append(coordinator, &entry);
}

static bool may_come_to_coordinate(const lstep_match *match, const lstep_member *member)
{
    if (match->rules.flags & LSTEP_DEDICATED)
        return member->peer == match->host;
    return !member->profile.observer || member->peer == match->appointed;
}

static void give_key(lstep_coordinator_state *coordinator, lstep_account *account)
{
    const lstep_match *match = &coordinator->log->match;
    if (lstep_same_invite_id(&account->invite_given, &match->invite.id) ||
        !account->follower->stream.link)
        return;
    const lstep_member *member = lstep_match_present(match, account->peer);
    if (!member || !may_come_to_coordinate(match, member))
        return;
    account->invite_given = match->invite.id;
    lstep_address_to(coordinator->contacts,
                     lstep_contact_find(coordinator->contacts, account->follower->stream.link),
                     account->peer, LSTEP_LANE_RELIABLE,
                     &(lstep_packet){.type = LSTEP_PACKET_INVITE_KEY,
                                     .invite_key = coordinator->context->invite_key});
}

void lstep_invites_step(lstep_coordinator_state *coordinator)
{
    const lstep_match *match = &coordinator->log->match;
    if (!match->invite.secret)
        return;
    /* The last coordinator's copy may still be on its way. */
    const bool is_lost = !has_key(coordinator) &&
                         coordinator->context->now_us >
                             coordinator->since_us + 2 * lstep_timeout_us(coordinator->contacts);
    if ((match->invite_is_spent || is_lost) && lstep_may_append(coordinator) &&
        !is_overheard(coordinator))
        renew(coordinator);
    if (has_key(coordinator))
        LSTEP_EACH (account, coordinator->accounts)
            give_key(coordinator, *account);
}
