#include "match/members.h"
#include "match/saved_sides.h"
#include "match/seats.h"
#include "record/roster.h"
#include "session/session.h"

bool lstep_recording_open(lstep_session *session)
{
    session->recording.journal = lstep_journal_new(session->allocator);
    const bool has_threads = !(session->setup.config.flags & (LSTEP_NO_THREAD | LSTEP_OFFLINE));
    if (session->recording.journal)
        lstep_journal_set_mode(session->recording.journal,
                               has_threads ? LSTEP_SPOOL_THREAD : LSTEP_SPOOL_SLICES);
    return session->recording.journal != NULL;
}

void lstep_recording_close(lstep_session *session)
{
    lstep_journal_free(session->recording.journal);
    lstep_free(session->allocator, session->recording.roster_sides.items);
    lstep_free(session->allocator, session->recording.roster_peers.items);
}

static lstep_roster_member roster_member_of(const lstep_member *member)
{
    return (lstep_roster_member){member->peer, member->profile.observer, member->profile.name,
                                 lstep_blob_bytes(member->data)};
}

bool lstep_roster_of(lstep_session *session, const lstep_match *match, lstep_roster *roster)
{
    lstep_recording *recording = &session->recording;
    if (!LSTEP_RESERVE(session->allocator, recording->roster_sides, match->seats.count) ||
        !LSTEP_RESERVE(session->allocator, recording->roster_peers, match->members.count))
        return false;
    *roster = (lstep_roster){.sides = recording->roster_sides.items,
                             .peers = recording->roster_peers.items};
    LSTEP_EACH (seat, match->seats)
        if (!seat->hidden)
            recording->roster_sides.items[roster->side_count++] = seat->shown;
    LSTEP_EACH (member, match->members)
        if (!lstep_member_is_unlisted(match, member))
            recording->roster_peers.items[roster->peer_count++] = roster_member_of(member);
    return true;
}

/* A turn of a save names the peers of that file. */
static bool introduce(lstep_session *session, lstep_peer peer)
{
    lstep_journal *journal = session->recording.journal;
    if (session->replay.playback) {
        const lstep_roster_member *saved =
            lstep_roster_member_find(lstep_playback_roster(session->replay.playback), peer);
        return !saved || lstep_journal_introduce(journal, saved);
    }
    const lstep_member *member = lstep_match_member(&session->view.match, peer);
    if (!member)
        return true;
    const lstep_roster_member named = roster_member_of(member);
    return lstep_journal_introduce(journal, &named);
}

bool lstep_recording_add_turn(lstep_session *session, const lstep_turn *turn)
{
    for (uint32_t i = 0; i < turn->change_count; i++)
        if (!introduce(session, turn->changes[i].peer))
            return false;
    return lstep_journal_turn(session->recording.journal, turn);
}

static bool find_holder(const lstep_match *match, const lstep_seat *seat, lstep_side_holder *holder)
{
    const lstep_member *owner =
        lstep_match_member(match, seat->owner ? seat->owner : seat->last_holder);
    const lstep_saved_holder saved =
        owner ? lstep_saved_holder_for(match, owner) : seat->saved_holder;
    *holder = (lstep_side_holder){.player = seat->shown.player, .key_hash = saved.key_hash};
    memcpy(holder->name, saved.name, sizeof holder->name);
    return owner || lstep_seat_has_saved_holder(seat);
}

bool lstep_recording_add_holders(lstep_session *session)
{
    const lstep_match *match = &session->view.match;
    /* Until its first new turn, a resumed match is still the one that was saved. */
    if (match->resumed && match->phase == LSTEP_PHASE_LOADING)
        return !session->replay.playback ||
               lstep_journal_holders(session->recording.journal,
                                     lstep_playback_holders(session->replay.playback));
    lstep_side_holder holders[LSTEP_PLAYER_NEUTRAL - LSTEP_PLAYER_PLAYABLE_MIN];
    size_t count = 0;
    LSTEP_EACH (seat, match->seats)
        if (count < LSTEP_COUNT_OF(holders))
            count += find_holder(match, seat, &holders[count]);
    return lstep_journal_holders(session->recording.journal, (lstep_holders){holders, count});
}
