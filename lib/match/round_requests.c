/* The requests that start and finish a round. */
#include "match/requests.h"

#include "match/members.h"
#include "match/seats.h"

static lstep_result check_start(const lstep_match *match, lstep_failure *refusal)
{
    if (!match->seats.count)
        return lstep_fail(refusal, LSTEP_ERR_STATE, "the map has no sides; call lstep_set_sides");
    LSTEP_EACH (member, match->members)
        if (!member->departed && !member->profile.observer && !member->ready)
            return lstep_fail(refusal, LSTEP_ERR_NOT_READY, "peer %u, \"%s\", is not ready",
                              member->peer, member->profile.name);
    return LSTEP_OK;
}

static bool needs_a_side(const lstep_match *match, const lstep_member *member)
{
    const bool server = match->rules.flags & LSTEP_DEDICATED && member->peer == match->host;
    return !member->departed && !member->profile.observer && !member->seat_count && !server;
}

static void deal_free_sides(lstep_match *match, bool saved)
{
    size_t next = 0;
    LSTEP_EACH (seat, match->seats) {
        while (next < match->members.count && !needs_a_side(match, &match->members.items[next]))
            next++;
        if (next < match->members.count && seat->shown.state == LSTEP_SIDE_OPEN &&
            !seat->reserved && lstep_seat_has_saved_holder(seat) == saved)
            lstep_seat_give(match, seat, match->members.items[next].peer, LSTEP_REASON_CLAIMED);
    }
}

static void take_options(lstep_match *match, lstep_start_options options)
{
    if (match->resumed) {
        options.mode = match->options.mode;
        options.seed = match->options.seed;
        options.first_id = match->options.first_id;
    }
    (void)lstep_options_settle(&options, NULL);
    match->options = options;
    if (match->resumed)
        return;
    match->next_id = options.first_id;
    match->start_id = match->match_id + match->index * UINT64_C(0x9E3779B97F4A7C15);
}

/* A peer that crosses to a fork must not take the fork's start for one that it has had. */
static uint32_t next_round(const lstep_match *match)
{
    const uint32_t leap = match->parent_lineage ? (uint32_t)(match->match_id >> 34) : 0;
    return (match->round & INT32_MAX) + 1 + leap;
}

lstep_result lstep_request_start(const lstep_request_call *call)
{
    lstep_match *match = call->match;
    const lstep_result result = check_start(match, call->refusal);
    if (result)
        return result;
    /* A peer that the save does not name is most likely one of its players all the same. */
    deal_free_sides(match, true);
    deal_free_sides(match, false);
    lstep_seats_renew(match);
    take_options(match, call->request->options);
    match->phase = LSTEP_PHASE_LOADING;
    match->round = next_round(match);
    LSTEP_EACH (seat, match->seats) {
        match->refereed |=
            seat->flags & LSTEP_SIDE_REFEREE && match->options.mode == LSTEP_MODE_WAIT;
        seat->by_default = false;
        if (seat->owner)
            seat->saved_holder = (lstep_saved_holder){0};
        else
            lstep_seat_show(match, seat);
    }
    return LSTEP_OK;
}

lstep_result lstep_request_finish(const lstep_request_call *call)
{
    lstep_match *match = call->match;
    match->phase = LSTEP_PHASE_LOBBY;
    match->resumed = match->refereed = match->paused = false;
    match->speed_percent = LSTEP_SPEED_NORMAL;
    match->options = (lstep_start_options){0};
    match->next_turn = match->next_id = match->held.count = 0;
    match->next_derived_id = LSTEP_ID_DERIVED_MIN;
    LSTEP_EACH (member, match->members) {
        member->ready = member->loaded = false;
        member->desync_index = member->desync_repeats = 0;
        LSTEP_EACH (progress, member->progress)
            progress->creations.count = 0;
    }
    LSTEP_EACH (seat, match->seats) {
        seat->by_default = false;
        seat->saved_holder = (lstep_saved_holder){0};
    }
    lstep_seats_renew(match);
    lstep_members_prune(match);
    return LSTEP_OK;
}
