/* The requests that declare sides and move them between peers. */
#include "match/requests.h"

#include "match/saved_sides.h"
#include "match/seats.h"

static const lstep_side *listed(const lstep_request *request, lstep_player player)
{
    for (size_t i = 0; i < request->side_count; i++)
        if (request->sides[i].player == player)
            return &request->sides[i];
    return NULL;
}

static lstep_result check_mid_match(const lstep_request_call *call, lstep_side side)
{
    const lstep_match *match = call->match;
    const lstep_seat *seat = lstep_match_seat(match, side.player);
    const uint32_t changed = side.flags ^ (seat ? seat->flags : 0);
    if (changed && seat && seat->owner && !seat->by_default)
        return lstep_fail(call->refusal, LSTEP_ERR_TAKEN,
                          "side %d is held by peer %u; release it first", side.player, seat->owner);
    if (changed & LSTEP_SIDE_REFEREE && match->options.mode == LSTEP_MODE_WAIT &&
        (lstep_match_started(match) || match->resumed))
        return lstep_fail(call->refusal, LSTEP_ERR_STATE,
                          "side %d cannot become or stop being a referee mid-match", side.player);
    return LSTEP_OK;
}

static void remove_unlisted(lstep_match *match, const lstep_request *request)
{
    for (size_t at = match->seats.count; at--;) {
        lstep_seat *seat = &match->seats.items[at];
        if (!listed(request, seat->shown.player)) {
            lstep_seat_give(match, seat, LSTEP_PEER_NONE, LSTEP_REASON_DECLARED);
            LSTEP_REMOVE(match->seats, at);
        }
    }
}

lstep_result lstep_request_sides(const lstep_request_call *call)
{
    lstep_match *match = call->match;
    const lstep_request *request = call->request;
    const bool world_exists = lstep_match_started(match) || match->resumed;
    for (size_t i = 0; world_exists && i < request->side_count; i++) {
        const lstep_result result = check_mid_match(call, request->sides[i]);
        if (result)
            return result;
    }
    if (!LSTEP_RESERVE(match->allocator, match->seats, match->seats.count + request->side_count))
        return lstep_fail_memory(call->refusal);
    if (!world_exists)
        remove_unlisted(match, request);
    for (size_t i = 0; i < request->side_count; i++) {
        lstep_seat *seat = lstep_match_seat(match, request->sides[i].player);
        if (seat)
            lstep_seat_set_flags(match, seat, request->sides[i].flags);
        else
            lstep_seat_declare(match, request->sides[i]);
    }
    return LSTEP_OK;
}

static lstep_seat *named_seat(const lstep_request_call *call)
{
    const lstep_player player = (lstep_player)call->request->value;
    lstep_seat *seat = lstep_match_seat(call->match, player);
    if (!seat)
        lstep_describe(call->refusal, LSTEP_ERR_NOT_FOUND, "the map has no side %d", player);
    return seat;
}

/* A side that a peer has only from the save goes to whoever asks for it in the lobby. */
static bool yields(const lstep_match *match, const lstep_seat *seat)
{
    return seat->by_default && !lstep_match_started(match);
}

static void give_up_defaults(lstep_match *match, lstep_member *member)
{
    member->has_chosen = true;
    if (lstep_match_started(match))
        lstep_saved_sides_forget(match, member);
    LSTEP_EACH (seat, match->seats)
        if (seat->by_default && seat->owner == member->peer)
            lstep_seat_give(match, seat, LSTEP_PEER_NONE, LSTEP_REASON_RELEASED);
}

/* A side that somebody may come back for is the last choice. */
static lstep_seat *free_seat(const lstep_request_call *call)
{
    lstep_seat *found = NULL;
    LSTEP_EACH (seat, call->match->seats) {
        if (seat->owner || seat->reserved ||
            lstep_side_is_automatic(seat->shown.player, seat->flags))
            continue;
        if (!seat->last_holder && !lstep_seat_has_saved_holder(seat))
            return seat;
        found = found ? found : seat;
    }
    if (!found)
        lstep_describe(call->refusal, LSTEP_ERR_TAKEN, "no side is free");
    return found;
}

lstep_result lstep_request_claim(const lstep_request_call *call)
{
    const bool takes_any = call->request->value == LSTEP_PLAYER_ANY;
    if (takes_any && call->sender->seat_count)
        return LSTEP_OK;
    lstep_seat *seat = takes_any ? free_seat(call) : named_seat(call);
    if (!seat)
        return call->refusal->result;
    const lstep_player player = seat->shown.player;
    const lstep_member *owner = lstep_match_member(call->match, seat->owner);
    if (call->sender->profile.observer)
        return lstep_fail(call->refusal, LSTEP_ERR_STATE, "an observer cannot claim side %d",
                          player);
    if (lstep_side_is_automatic(player, seat->flags))
        return lstep_fail(call->refusal, LSTEP_ERR_TAKEN, "side %d is %s, so no peer can claim it",
                          player, player >= LSTEP_PLAYER_NEUTRAL ? "never playable" : "locked");
    if (owner && owner != call->sender && !yields(call->match, seat))
        return lstep_fail(call->refusal, LSTEP_ERR_TAKEN,
                          "side %d is already taken by peer %u, \"%s\"", player, owner->peer,
                          owner->profile.name);
    const lstep_member *absent = lstep_match_member(call->match, seat->last_holder);
    if (seat->reserved && absent)
        return lstep_fail(call->refusal, LSTEP_ERR_TAKEN,
                          "side %d is reserved for \"%s\", who lost the connection; the host can "
                          "release it",
                          player, absent->profile.name);
    if (owner != call->sender)
        lstep_seat_give(call->match, seat, call->sender->peer, LSTEP_REASON_CLAIMED);
    seat->by_default = false;
    give_up_defaults(call->match, call->sender);
    return LSTEP_OK;
}

lstep_result lstep_request_release(const lstep_request_call *call)
{
    lstep_seat *seat = named_seat(call);
    if (!seat)
        return LSTEP_ERR_NOT_FOUND;
    const lstep_peer sender = call->sender->peer;
    if (seat->owner != sender && (sender != call->match->host || (!seat->owner && !seat->reserved)))
        return lstep_fail(call->refusal, LSTEP_ERR_NOT_YOURS, "side %d is not held by this peer",
                          seat->shown.player);
    if (seat->by_default)
        seat->saved_holder = (lstep_saved_holder){0};
    if (seat->owner)
        lstep_seat_give(call->match, seat, LSTEP_PEER_NONE, LSTEP_REASON_RELEASED);
    lstep_seat_forget_holder(seat);
    return LSTEP_OK;
}

lstep_result lstep_request_reset(const lstep_request_call *call)
{
    LSTEP_EACH (seat, call->match->seats)
        if (seat->owner == call->sender->peer && seat->shown.peer && !seat->changing)
            lstep_seat_give(call->match, seat, seat->owner, LSTEP_REASON_RETURNED);
    return LSTEP_OK;
}
