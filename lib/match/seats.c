#include "match/seats.h"

bool lstep_seat_ends_turns(const lstep_match *match, const lstep_seat *seat)
{
    return match->options.mode == LSTEP_MODE_WAIT &&
           (seat->shown.state != LSTEP_SIDE_AUTOMATIC ||
            seat->shown.flags & (LSTEP_SIDE_AI | LSTEP_SIDE_REFEREE | LSTEP_SIDE_STAND_IN));
}

uint64_t lstep_seat_turn_from(const lstep_match *match, const lstep_seat *seat, uint64_t turn)
{
    const bool referee = seat->shown.flags & LSTEP_SIDE_REFEREE;
    return turn + (match->refereed && (turn % 2 == 1) != referee);
}

bool lstep_seat_is_loading(const lstep_match *match, const lstep_seat *seat)
{
    const lstep_member *owner = lstep_match_member(match, seat->owner);
    return owner && !owner->loaded;
}

bool lstep_match_is_loading(const lstep_match *match)
{
    if (match->phase != LSTEP_PHASE_LOADING)
        return false;
    LSTEP_EACH (seat, match->seats)
        if (lstep_seat_is_loading(match, seat))
            return true;
    return false;
}

static bool is_automatic_now(const lstep_seat *seat)
{
    return seat->shown.state == LSTEP_SIDE_AUTOMATIC;
}

/* A stand-in's side is not `changing` while its claimer loads. */
static bool owner_is_loading(const lstep_match *match, const lstep_seat *seat)
{
    return (seat->changing || is_automatic_now(seat)) && lstep_match_started(match) &&
           lstep_seat_is_loading(match, seat);
}

static bool can_change_now(const lstep_match *match, const lstep_seat *seat)
{
    return is_automatic_now(seat) || !owner_is_loading(match, seat);
}

bool lstep_seat_is_awaited(const lstep_match *match, const lstep_seat *seat)
{
    return seat->shown.state != LSTEP_SIDE_OPEN && lstep_seat_ends_turns(match, seat) &&
           lstep_seat_turn_from(match, seat, match->next_turn) == match->next_turn &&
           (!seat->changing || (seat->kept && owner_is_loading(match, seat)));
}

/* The game's world names the save's peers, so the first new turn tells it of every side. They are
 * their peers' already: were they `changing`, that turn would pass without them. */
static bool is_resuming(const lstep_match *match)
{
    return match->resumed && match->phase == LSTEP_PHASE_LOADING;
}

static lstep_side_change wanted(const lstep_match *match, const lstep_seat *seat)
{
    lstep_side_change change = {seat->shown.player, seat->flags, LSTEP_SIDE_OPEN, seat->reason,
                                LSTEP_PEER_NONE};
    const lstep_member *owner = lstep_match_member(match, seat->owner);
    if (lstep_side_is_automatic(change.player, change.flags)) {
        change.state = LSTEP_SIDE_AUTOMATIC;
    } else if (owner_is_loading(match, seat)) {
        change.state = seat->kept ? LSTEP_SIDE_ABSENT : LSTEP_SIDE_OPEN;
        change.reason = seat->kept ? LSTEP_REASON_SILENT : LSTEP_REASON_RELEASED;
        change.peer = seat->kept ? seat->shown.peer : LSTEP_PEER_NONE;
    } else if (owner) {
        const bool absent = owner->silent && lstep_match_started(match);
        change.state = absent ? LSTEP_SIDE_ABSENT : LSTEP_SIDE_CONTROLLED;
        change.peer = owner->peer;
        if (absent || !seat->changing)
            change.reason = absent ? LSTEP_REASON_SILENT : LSTEP_REASON_RETURNED;
    }
    if (change.state == LSTEP_SIDE_OPEN && change.flags & LSTEP_SIDE_STAND_IN &&
        lstep_match_started(match))
        change.state = LSTEP_SIDE_AUTOMATIC;
    if (is_resuming(match) && !seat->changing && change.state != LSTEP_SIDE_ABSENT)
        change.reason = LSTEP_REASON_RESUMED;
    return change;
}

bool lstep_seat_is_due(const lstep_match *match, const lstep_seat *seat)
{
    if (seat->hidden || seat->untold || is_resuming(match) ||
        (seat->changing && can_change_now(match, seat)))
        return true;
    return wanted(match, seat).state != seat->shown.state;
}

void lstep_seat_show(lstep_match *match, lstep_seat *seat)
{
    seat->shown = wanted(match, seat);
    seat->hidden = seat->untold = false;
    if (seat->shown.state == LSTEP_SIDE_CONTROLLED && lstep_match_started(match)) {
        seat->by_default = false;
        seat->saved_holder = (lstep_saved_holder){0};
    }
    if (seat->changing)
        seat->generation = ++match->last_generation;
    if (can_change_now(match, seat))
        seat->changing = seat->kept = false;
}

bool lstep_match_stands_empty(const lstep_match *match)
{
    if (!(match->rules.flags & LSTEP_DEDICATED))
        return false;
    LSTEP_EACH (seat, match->seats)
        if (seat->shown.state == LSTEP_SIDE_CONTROLLED || lstep_seat_is_due(match, seat))
            return false;
    return true;
}

bool lstep_seat_can_return(const lstep_match *match, const lstep_seat *seat)
{
    return seat->changing && seat->reason == LSTEP_REASON_RETURNED && seat->owner &&
           lstep_match_started(match) && match->options.mode == LSTEP_MODE_WAIT &&
           seat->shown.state != LSTEP_SIDE_AUTOMATIC && !seat->hidden &&
           seat->shown.flags == seat->flags && !owner_is_loading(match, seat);
}

static void stage(lstep_match *match, lstep_seat *seat, lstep_side_reason reason)
{
    seat->reason = reason;
    seat->changing = true;
    if (!lstep_match_started(match))
        lstep_seat_show(match, seat);
}

void lstep_seat_give(lstep_match *match, lstep_seat *seat, lstep_peer owner,
                     lstep_side_reason reason)
{
    lstep_member *from = lstep_match_member(match, seat->owner);
    lstep_member *to = lstep_match_member(match, owner);
    if (from)
        from->seat_count--;
    if (to)
        to->seat_count++;
    seat->kept = reason == LSTEP_REASON_RETURNED && seat->shown.peer;
    seat->owner = owner;
    seat->by_default = false;
    lstep_seat_forget_holder(seat);
    /* A stand-in plays on until there is a loaded peer to take over from it. */
    if (lstep_match_started(match) && is_automatic_now(seat) && seat->shown.flags == seat->flags &&
        !(to && to->loaded))
        seat->reason = reason;
    else
        stage(match, seat, reason);
}

void lstep_seats_relieve_stand_ins(lstep_match *match, lstep_peer loaded)
{
    LSTEP_EACH (seat, match->seats)
        seat->changing |= seat->owner == loaded && is_automatic_now(seat);
}

void lstep_seat_set_flags(lstep_match *match, lstep_seat *seat, uint32_t flags)
{
    if (seat->flags == flags)
        return;
    seat->flags = flags;
    const bool playable = !lstep_side_is_automatic(seat->shown.player, flags);
    const lstep_seat before = *seat;
    lstep_seat_give(match, seat, playable ? seat->owner : LSTEP_PEER_NONE, LSTEP_REASON_DECLARED);
    /* A stand-in AI may keep a side warm for the player that it is reserved for. */
    if (playable) {
        seat->by_default = before.by_default;
        seat->reserved = before.reserved;
        seat->last_holder = before.last_holder;
    }
}

void lstep_seat_declare(lstep_match *match, lstep_side side)
{
    size_t at = 0;
    LSTEP_BISECT(at, match->seats.count, match->seats.items[at].shown.player < side.player);
    LSTEP_OPEN_GAP(match->seats, at);
    lstep_seat *seat = &match->seats.items[at];
    *seat = (lstep_seat){.shown.player = side.player, .flags = side.flags, .hidden = true};
    stage(match, seat, LSTEP_REASON_DECLARED);
}

void lstep_seats_renew(lstep_match *match)
{
    LSTEP_EACH (seat, match->seats) {
        seat->changing = true;
        lstep_seat_show(match, seat);
    }
}
