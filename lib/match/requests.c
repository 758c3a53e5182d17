#include "match/requests.h"

#include "match/content_list.h"
#include "match/members.h"
#include "match/seats.h"

#include <inttypes.h>

static lstep_result check_player(lstep_player player, lstep_failure *failure)
{
    static const char *const meanings[] = {
        [LSTEP_CLASS_INVALID] = "negative",
        [LSTEP_CLASS_NONE] = "\"no player\"",
        [LSTEP_CLASS_OBSERVER] = "an observer's",
        [LSTEP_CLASS_RESERVED] = "reserved",
    };
    const char *meaning = meanings[lstep_player_class(player)];
    if (meaning)
        return lstep_fail(failure, LSTEP_ERR_ARGUMENT, "player ID %d is %s; sides are 128 to 511",
                          player, meaning);
    return LSTEP_OK;
}

static lstep_result check_sides(const lstep_request *request, lstep_failure *failure)
{
    bool listed[LSTEP_PLAYER_END] = {0};
    for (size_t i = 0; i < request->side_count; i++) {
        const lstep_side side = request->sides[i];
        if (check_player(side.player, failure))
            return LSTEP_ERR_ARGUMENT;
        if (listed[side.player])
            return lstep_fail(failure, LSTEP_ERR_ARGUMENT, "player ID %d is listed twice",
                              side.player);
        if (side.flags & ~(uint32_t)LSTEP_SIDE_FLAGS)
            return lstep_fail(failure, LSTEP_ERR_ARGUMENT, "side %d has unknown flags, 0x%x",
                              side.player, side.flags);
        listed[side.player] = true;
    }
    return LSTEP_OK;
}

static lstep_result check_size(size_t size, uint32_t limit, const char *name,
                               lstep_failure *failure)
{
    if (size > limit)
        return lstep_fail(failure, LSTEP_ERR_TOO_BIG, "%zu bytes are over %s, %u", size, name,
                          limit);
    return LSTEP_OK;
}

lstep_result lstep_request_check(const lstep_limits *limits, const lstep_request *request,
                                 lstep_failure *failure)
{
    lstep_start_options options = request->options;
    switch (request->type) {
    case LSTEP_REQUEST_SIDES:
        return check_sides(request, failure);
    case LSTEP_REQUEST_CLAIM:
        return request->value == LSTEP_PLAYER_ANY
                   ? LSTEP_OK
                   : check_player((lstep_player)request->value, failure);
    case LSTEP_REQUEST_RELEASE:
        return check_player((lstep_player)request->value, failure);
    case LSTEP_REQUEST_SETTINGS:
        return check_size(request->bytes.size, limits->settings_bytes_max, "settings_bytes_max",
                          failure);
    case LSTEP_REQUEST_CONTENT:
        return lstep_content_list_check(request->bytes, limits->content_bytes_max, failure);
    case LSTEP_REQUEST_PEER_DATA:
        return check_size(request->bytes.size, LSTEP_PEER_DATA_MAX, "LSTEP_PEER_DATA_MAX", failure);
    case LSTEP_REQUEST_START:
        return lstep_options_settle(&options, failure);
    case LSTEP_REQUEST_SPEED:
        if (request->value < 1 || request->value > LSTEP_SPEED_MAX)
            return lstep_fail(failure, LSTEP_ERR_ARGUMENT,
                              "a speed of %" PRIu64 " percent is not from 1 to %d", request->value,
                              LSTEP_SPEED_MAX);
        return LSTEP_OK;
    case LSTEP_REQUEST_READY:
    case LSTEP_REQUEST_LOADED:
    case LSTEP_REQUEST_KICK:
    case LSTEP_REQUEST_FINISH:
    case LSTEP_REQUEST_PAUSE:
    case LSTEP_REQUEST_APPOINT:
    case LSTEP_REQUEST_HOST:
    case LSTEP_REQUEST_LEAVE:
    case LSTEP_REQUEST_RESET:
    case LSTEP_REQUEST_REPAIRED:
    case LSTEP_REQUEST_CLEAR_READY:
    case LSTEP_REQUEST_JOINABLE:
    case LSTEP_REQUEST_ALLOW_PAUSE:
    case LSTEP_REQUEST_FORBID_PAUSE:
    case LSTEP_REQUEST_RENEW_INVITE:
    case LSTEP_REQUEST_PREDICT:
        break;
    }
    return LSTEP_OK;
}

static lstep_result replace_bytes(const lstep_request_call *call, lstep_blob **blob)
{
    lstep_blob *copy = lstep_blob_copy(call->match->allocator, call->request->bytes);
    if (!copy)
        return lstep_fail_memory(call->refusal);
    lstep_blob_release(*blob);
    *blob = copy;
    return LSTEP_OK;
}

static lstep_result set_settings(const lstep_request_call *call)
{
    return replace_bytes(call, &call->match->settings);
}

static lstep_result set_content(const lstep_request_call *call)
{
    return replace_bytes(call, &call->match->content);
}

static lstep_result set_peer_data(const lstep_request_call *call)
{
    return replace_bytes(call, &call->sender->data);
}

static lstep_result set_ready(const lstep_request_call *call)
{
    const lstep_match *match = call->match;
    const uint64_t seen = call->request->value;
    /* The host's own may follow its clearing before its view does. */
    if (!lstep_match_started(match))
        call->sender->ready =
            seen > match->ready_clearings || (seen && call->sender->peer == match->host);
    return LSTEP_OK;
}

static lstep_result clear_ready(const lstep_request_call *call)
{
    call->match->ready_clearings++;
    LSTEP_EACH (member, call->match->members)
        member->ready &= member == call->sender;
    return LSTEP_OK;
}

static lstep_result renew_invite(const lstep_request_call *call)
{
    if (!call->match->invite.secret)
        return lstep_fail(call->refusal, LSTEP_ERR_NOT_FOUND, "this match has no invite code");
    call->match->invite_is_spent = true;
    return LSTEP_OK;
}

static lstep_result set_predicting(const lstep_request_call *call)
{
    call->sender->predicts =
        (lstep_predicting)lstep_min(call->request->value, LSTEP_PREDICTS_WITH_HINTS);
    return LSTEP_OK;
}

static lstep_result set_joinable(const lstep_request_call *call)
{
    call->match->closed = !call->request->value;
    return LSTEP_OK;
}

static lstep_result set_loaded(const lstep_request_call *call)
{
    if (!lstep_match_started(call->match) || call->request->value != call->match->round)
        return LSTEP_OK;
    call->sender->loaded = true;
    lstep_seats_relieve_stand_ins(call->match, call->sender->peer);
    return LSTEP_OK;
}

static lstep_result set_repaired(const lstep_request_call *call)
{
    if (call->request->value == call->sender->desync_index)
        call->sender->desync_index = 0;
    return LSTEP_OK;
}

static lstep_result set_pause_or_speed(const lstep_request_call *call)
{
    lstep_match *match = call->match;
    if (call->sender->peer != match->host && !call->sender->seat_count)
        return lstep_fail(call->refusal, LSTEP_ERR_NOT_YOURS,
                          "only the host or a peer with a side may pause");
    if (call->sender->peer != match->host && !call->sender->may_pause)
        return lstep_fail(call->refusal, LSTEP_ERR_NOT_HOST,
                          "the host does not allow this peer to pause or resume");
    if (call->request->type == LSTEP_REQUEST_PAUSE)
        match->paused = call->request->value != 0;
    else
        match->speed_percent = (uint32_t)call->request->value;
    match->paused_by = call->sender->peer;
    return LSTEP_OK;
}

/* A dormant peer counts, as it can come back by itself. */
static lstep_member *named_peer(const lstep_request_call *call)
{
    const uint64_t peer = call->request->value;
    lstep_member *member =
        peer <= UINT32_MAX ? lstep_match_member(call->match, (lstep_peer)peer) : NULL;
    if (member && (!member->departed || member->dormant))
        return member;
    lstep_describe(call->refusal, LSTEP_ERR_NOT_FOUND, "peer %" PRIu64 " is not in the match",
                   peer);
    return NULL;
}

static lstep_result allow_pause(const lstep_request_call *call)
{
    lstep_match *match = call->match;
    const bool allowed = call->request->type == LSTEP_REQUEST_ALLOW_PAUSE;
    if (call->request->value) {
        lstep_member *member = named_peer(call);
        if (member)
            member->may_pause = allowed;
        return member ? LSTEP_OK : LSTEP_ERR_NOT_FOUND;
    }
    match->guests_may_pause = allowed;
    LSTEP_EACH (member, match->members)
        member->may_pause = allowed;
    LSTEP_EACH (former, match->former)
        former->may_pause = allowed;
    return LSTEP_OK;
}

static lstep_result kick(const lstep_request_call *call)
{
    lstep_member *member = named_peer(call);
    if (!member)
        return LSTEP_ERR_NOT_FOUND;
    if (member == call->sender)
        return lstep_fail(call->refusal, LSTEP_ERR_ARGUMENT,
                          "peer %u is the host itself; use lstep_leave", member->peer);
    return lstep_members_depart(call->match, member, LSTEP_ERR_KICKED, call->effects);
}

static lstep_result leave(const lstep_request_call *call)
{
    return lstep_members_depart(call->match, call->sender, LSTEP_OK, call->effects);
}

static lstep_result give_role(const lstep_request_call *call)
{
    lstep_match *match = call->match;
    const bool hosting = call->request->type == LSTEP_REQUEST_HOST;
    const bool dedicated = match->rules.flags & LSTEP_DEDICATED;
    const lstep_member *member = named_peer(call);
    if (!member)
        return LSTEP_ERR_NOT_FOUND;
    if (member->silent || member->dormant)
        return lstep_fail(call->refusal, LSTEP_ERR_STATE, "peer %u is silent", member->peer);
    if (dedicated && !hosting)
        return lstep_fail(call->refusal, LSTEP_ERR_STATE,
                          "under LSTEP_DEDICATED the host coordinates; use lstep_transfer_host");
    if (dedicated || !hosting)
        match->appointed = member->peer == match->coordinator ? LSTEP_PEER_NONE : member->peer;
    LSTEP_EACH (other, match->members)
        if (hosting)
            other->host_lost_index = 0;
    if (hosting && match->host != member->peer) {
        match->host = member->peer;
        call->effects->changed |= LSTEP_CHANGED_ROLES;
    }
    return LSTEP_OK;
}

enum { HOST_ONLY = 1, IN_LOBBY = 2, IN_MATCH = 4 };
enum { LOBBY = LSTEP_CHANGED_LOBBY, ROUND = LSTEP_CHANGED_ROUND | LSTEP_CHANGED_OWNERSHIP };

static const struct {
    lstep_result (*handle)(const lstep_request_call *);
    const char *deed;
    unsigned needs;
    unsigned changes;
} handlers[LSTEP_REQUEST_TYPES] = {
    [LSTEP_REQUEST_SIDES] = {lstep_request_sides, "declare sides", HOST_ONLY, LOBBY},
    [LSTEP_REQUEST_CLAIM] = {lstep_request_claim, "claim a side", 0, LOBBY},
    [LSTEP_REQUEST_RELEASE] = {lstep_request_release, "release a side", 0, LOBBY},
    [LSTEP_REQUEST_SETTINGS] = {set_settings, "change the settings", HOST_ONLY | IN_LOBBY, LOBBY},
    [LSTEP_REQUEST_PEER_DATA] = {set_peer_data, "change peer data", IN_LOBBY, LOBBY},
    [LSTEP_REQUEST_READY] = {set_ready, "get ready", 0, LOBBY},
    [LSTEP_REQUEST_START] = {lstep_request_start, "start", HOST_ONLY | IN_LOBBY, ROUND},
    [LSTEP_REQUEST_LOADED] = {set_loaded, "finish loading", 0, LOBBY},
    [LSTEP_REQUEST_KICK] = {kick, "kick", HOST_ONLY, LOBBY},
    [LSTEP_REQUEST_FINISH] = {lstep_request_finish, "finish", HOST_ONLY | IN_MATCH, ROUND | LOBBY},
    [LSTEP_REQUEST_PAUSE] = {set_pause_or_speed, "pause", IN_MATCH, LSTEP_CHANGED_PAUSE},
    [LSTEP_REQUEST_SPEED] = {set_pause_or_speed, "set the speed", HOST_ONLY | IN_MATCH,
                             LSTEP_CHANGED_PAUSE},
    [LSTEP_REQUEST_APPOINT] = {give_role, "appoint a coordinator", HOST_ONLY, 0},
    [LSTEP_REQUEST_HOST] = {give_role, "name a new host", HOST_ONLY, 0},
    [LSTEP_REQUEST_LEAVE] = {leave, "leave", 0, LOBBY},
    [LSTEP_REQUEST_RESET] = {lstep_request_reset, "reset", 0, 0},
    [LSTEP_REQUEST_REPAIRED] = {set_repaired, "finish a repair", 0, LOBBY},
    [LSTEP_REQUEST_CLEAR_READY] = {clear_ready, "clear readiness", HOST_ONLY | IN_LOBBY, LOBBY},
    [LSTEP_REQUEST_JOINABLE] = {set_joinable, "open or close the match", HOST_ONLY, LOBBY},
    [LSTEP_REQUEST_ALLOW_PAUSE] = {allow_pause, "say who may pause", HOST_ONLY, LOBBY},
    [LSTEP_REQUEST_FORBID_PAUSE] = {allow_pause, "say who may pause", HOST_ONLY, LOBBY},
    [LSTEP_REQUEST_RENEW_INVITE] = {renew_invite, "change the invite code", HOST_ONLY, 0},
    [LSTEP_REQUEST_CONTENT] = {set_content, "change the content", HOST_ONLY | IN_LOBBY, LOBBY},
    [LSTEP_REQUEST_PREDICT] = {set_predicting, "predict", 0, 0},
};

lstep_result lstep_request_apply(lstep_match *match, lstep_member *sender,
                                 const lstep_request *request, lstep_effects *effects)
{
    lstep_failure *refusal = &effects->refusal;
    const unsigned needs = handlers[request->type].needs;
    const char *deed = handlers[request->type].deed;
    lstep_result result = lstep_request_check(&match->rules.limits, request, refusal);
    if (result)
        return result;
    /* A host that has stalled may ask before it knows that another stood in. */
    if (needs & HOST_ONLY)
        lstep_members_restore_host(match, sender, effects);
    if (needs & HOST_ONLY && sender->peer != match->host)
        return lstep_fail(refusal, LSTEP_ERR_NOT_HOST, "only the host, peer %u, may %s",
                          match->host, deed);
    if (needs & IN_LOBBY && lstep_match_started(match))
        return lstep_fail(refusal, LSTEP_ERR_STATE, "cannot %s: the match has started", deed);
    if (needs & IN_MATCH && !lstep_match_started(match))
        return lstep_fail(refusal, LSTEP_ERR_STATE, "cannot %s: the match has not started", deed);
    result = handlers[request->type].handle(
        &(lstep_request_call){match, sender, request, effects, refusal});
    if (!result)
        effects->changed |= handlers[request->type].changes;
    return result;
}
