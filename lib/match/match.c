#include "match/match.h"

#include "base/xxh.h"

bool lstep_match_found(lstep_match *match, const lstep_profile *host)
{
    const lstep_member founder = {.peer = 1,
                                  .profile = *host,
                                  .votes = LSTEP_VOTES_NOW,
                                  .may_pause = true,
                                  .addresses_index = 1};
    match->guests_may_pause = true;
    match->index = 1;
    match->coordinator = match->host = match->tie_breaker = founder.peer;
    match->next_peer = founder.peer + 1;
    match->phase = LSTEP_PHASE_LOBBY;
    match->speed_percent = LSTEP_SPEED_NORMAL;
    match->next_derived_id = LSTEP_ID_DERIVED_MIN;
    lstep_history_add(
        &match->history,
        (lstep_epoch_start){.epoch = lstep_epoch_make(1, founder.peer), .first_index = 1});
    return LSTEP_PUSH(match->allocator, match->members, founder);
}

/* Gives an array that shares its items with another items of its own. */
#define DETACH(allocator, array)                                                                   \
    detach(allocator, (void *)&(array).items, &(array).count, &(array).capacity,                   \
           sizeof *(array).items)

static bool detach(const lstep_allocator *allocator, void *items_pointer, size_t *count,
                   size_t *capacity, size_t item_size)
{
    void *shared = NULL;
    memcpy((void *)&shared, items_pointer, sizeof shared);
    void *own = *count ? lstep_realloc(allocator, NULL, *count * item_size) : NULL;
    const bool copied = own || !*count;
    *capacity = *count = own ? *count : 0;
    lstep_copy(own, shared, *count * item_size);
    memcpy(items_pointer, (const void *)&own, sizeof own);
    return copied;
}

bool lstep_match_copy(lstep_match *to, const lstep_match *from)
{
    const lstep_allocator *allocator = from->allocator;
    lstep_match_free(to);
    *to = *from;
    lstep_blob_retain(to->settings);
    lstep_blob_retain(to->content);
    bool copied = DETACH(allocator, to->seats);
    copied &= DETACH(allocator, to->held);
    copied &= DETACH(allocator, to->banned);
    copied &= DETACH(allocator, to->former);
    copied &= DETACH(allocator, to->members);
    LSTEP_EACH (member, to->members) {
        lstep_blob_retain(member->data);
        lstep_blob_retain(member->addresses);
        copied &= DETACH(allocator, member->progress);
        LSTEP_EACH (progress, member->progress)
            copied &= DETACH(allocator, progress->creations);
    }
    if (!copied)
        lstep_match_free(to);
    return copied;
}

void lstep_member_free(const lstep_allocator *allocator, lstep_member *member)
{
    lstep_blob_release(member->data);
    lstep_blob_release(member->addresses);
    LSTEP_EACH (progress, member->progress)
        lstep_free(allocator, progress->creations.items);
    lstep_free(allocator, member->progress.items);
}

void lstep_match_free(lstep_match *match)
{
    LSTEP_EACH (member, match->members)
        lstep_member_free(match->allocator, member);
    lstep_free(match->allocator, match->members.items);
    lstep_free(match->allocator, match->seats.items);
    lstep_free(match->allocator, match->held.items);
    lstep_free(match->allocator, match->banned.items);
    lstep_free(match->allocator, match->former.items);
    lstep_blob_release(match->settings);
    lstep_blob_release(match->content);
    *match = (lstep_match){.allocator = match->allocator};
}

lstep_member *lstep_match_member(const lstep_match *match, lstep_peer peer)
{
    lstep_member *members = match->members.items;
    /* Peers are numbered from 1, so until one is pruned its number gives its place. */
    size_t at = (size_t)peer - 1;
    if (at < match->members.count && members[at].peer == peer)
        return &members[at];
    LSTEP_BISECT(at, match->members.count, members[at].peer < peer);
    return at < match->members.count && members[at].peer == peer ? &members[at] : NULL;
}

lstep_member *lstep_match_present(const lstep_match *match, lstep_peer peer)
{
    lstep_member *member = lstep_match_member(match, peer);
    return member && !member->departed ? member : NULL;
}

lstep_member *lstep_match_keyholder(const lstep_match *match, const lstep_key *key)
{
    LSTEP_EACH (member, match->members)
        if (!member->departed && lstep_same_key(&member->profile.key, key))
            return member;
    return NULL;
}

lstep_member *lstep_match_last_keyholder(const lstep_match *match, const lstep_key *key)
{
    LSTEP_EACH (member, match->members)
        if ((!member->departed || member->dormant) && lstep_same_key(&member->profile.key, key))
            return member;
    return NULL;
}

lstep_seat *lstep_match_seat(const lstep_match *match, lstep_player player)
{
    lstep_seat *seats = match->seats.items;
    /* Most maps number their sides from 128 with no gaps. */
    size_t at = (size_t)player - LSTEP_PLAYER_PLAYABLE_MIN;
    if (at < match->seats.count && seats[at].shown.player == player)
        return &seats[at];
    LSTEP_BISECT(at, match->seats.count, seats[at].shown.player < player);
    return at < match->seats.count && seats[at].shown.player == player ? &seats[at] : NULL;
}

lstep_side_progress *lstep_member_progress(const lstep_member *member, lstep_player player)
{
    if (!member)
        return NULL;
    LSTEP_EACH (progress, member->progress)
        if (progress->player == player)
            return progress;
    return NULL;
}

uint64_t lstep_match_last_ticket(const lstep_match *match, lstep_peer peer, lstep_player player)
{
    const lstep_side_progress *progress =
        lstep_member_progress(lstep_match_member(match, peer), player);
    return progress ? progress->last : 0;
}

bool lstep_match_bans(const lstep_match *match, const lstep_key *key)
{
    LSTEP_EACH (banned, match->banned)
        if (lstep_same_key(banned, key))
            return true;
    return false;
}

uint32_t lstep_match_peer_count(const lstep_match *match)
{
    uint32_t count = 0;
    LSTEP_EACH (member, match->members)
        count += !member->departed;
    return count;
}

uint64_t lstep_match_key_hash(const lstep_match *match, const lstep_key *key)
{
    return XXH3_64bits_withSeed(key->bytes, sizeof key->bytes, match->start_id) | 1;
}

uint64_t lstep_turn_period_us(uint32_t turn_us, uint32_t speed_percent)
{
    return turn_us ? lstep_max(1, (uint64_t)turn_us * LSTEP_SPEED_NORMAL / speed_percent) : 0;
}

uint64_t lstep_match_period_us(const lstep_match *match)
{
    return lstep_turn_period_us(match->options.turn_us, match->speed_percent);
}

bool lstep_match_has_hints(const lstep_match *match)
{
    uint32_t count = 0;
    LSTEP_EACH (member, match->members)
        count += member->predicts && member->seat_count && !member->departed;
    return lstep_match_started(match) && match->options.mode == LSTEP_MODE_CLOCK &&
           match->options.hint_peers_max > 1 && count <= match->options.hint_peers_max;
}
