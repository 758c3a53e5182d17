/* Answering a stranger that asks to join. Only the coordinator admits, and it welcomes only once
 * the admission is committed. A key that is in the match gets in only when its first run has
 * stopped. */
#include "match/members.h"
#include "match/voters.h"
#include "protocol/parts.h"
#include "wire/state.h"

static lstep_result check_suits(const lstep_match *match, const lstep_contact *contact,
                                const lstep_join_packet *join, lstep_failure *refusal)
{
    if (join->version != LSTEP_PROTOCOL_VERSION)
        return lstep_fail(refusal, LSTEP_ERR_VERSION,
                          "the match speaks protocol version %d, and this peer version %u",
                          LSTEP_PROTOCOL_VERSION, join->version);
    if (strcmp(join->game, match->rules.game) != 0)
        return lstep_fail(refusal, LSTEP_ERR_GAME,
                          "the match is of game \"%s\", and this peer of \"%s\"", match->rules.game,
                          join->game);
    if (lstep_match_bans(match, &contact->key))
        return lstep_fail(refusal, LSTEP_ERR_KICKED, "the host has kicked this identity out");
    if (match->closed && !lstep_members_knows(match, &contact->key))
        return lstep_fail(refusal, LSTEP_ERR_CLOSED,
                          "the host has closed the match to new players");
    /* The service knows every address of the match, and everything of the code but this. */
    if (match->needs_invite &&
        (join->invite_secret != match->invite.secret || match->invite_is_spent) &&
        !lstep_members_knows(match, &contact->key))
        return lstep_fail(refusal, LSTEP_ERR_NOT_INVITED, "%s",
                          join->invite_secret
                              ? "the invite code is not the match's present one"
                              : "the match admits new players only by its invite code");
    return LSTEP_OK;
}

static lstep_result check_room(const lstep_core *core, const lstep_member *earlier,
                               lstep_failure *refusal)
{
    const lstep_match *match = &core->log.match;
    if ((!earlier && lstep_match_peer_count(match) >= match->rules.limits.peers_max) ||
        match->members.count >= LSTEP_MEMBERS_MAX || match->next_peer >= LSTEP_EPOCH_PART_MAX)
        return lstep_fail(refusal, LSTEP_ERR_MATCH_FULL, "the match is full: peers_max is %u",
                          match->rules.limits.peers_max);
    return LSTEP_OK;
}

static void refuse(lstep_core *core, lstep_contact *contact, const lstep_failure *refusal)
{
    lstep_transmit(
        &core->contacts, contact->link, LSTEP_LANE_RELIABLE,
        &(lstep_packet){
            .type = LSTEP_PACKET_REFUSE,
            .refuse = {refusal->result, {(const uint8_t *)refusal->text, strlen(refusal->text)}}});
    lstep_hang_up(&core->replication, contact);
}

static void refuse_second_run(lstep_core *core, lstep_contact *contact, const lstep_member *first)
{
    lstep_failure refusal;
    lstep_describe(&refusal, LSTEP_ERR_TAKEN,
                   "peer %u, \"%s\", has the same identity as this peer and is still running; %s",
                   first->peer, first->profile.name,
                   first->peer == core->log.match.coordinator
                       ? "it coordinates the match, so close it first"
                       : "close it first, or join with LSTEP_TAKE_OVER");
    refuse(core, contact, &refusal);
}

static void redirect(lstep_core *core, lstep_contact *contact)
{
    lstep_peer_address where;
    if (!lstep_is_led(&core->election) ||
        !lstep_locate(&core->contacts, core->replication.source.peer, &where))
        return;
    lstep_addresses addresses = {0};
    lstep_packed_addresses packed;
    lstep_addresses_of(&core->contacts, &where, &addresses);
    lstep_transmit(
        &core->contacts, contact->link, LSTEP_LANE_RELIABLE,
        &(lstep_packet){.type = LSTEP_PACKET_REDIRECT,
                        .redirect = {where.key, lstep_addresses_pack(addresses.items,
                                                                     addresses.count, &packed)}});
    lstep_hang_up(&core->replication, contact);
}

static void admit(lstep_core *core, lstep_contact *contact, lstep_applicant *applicant)
{
    const lstep_member *earlier = lstep_match_last_keyholder(&core->log.match, &contact->key);
    lstep_failure refusal;
    applicant->undecided = false;
    if (earlier && !earlier->departed && earlier->profile.run == applicant->profile.run) {
        applicant->admitted = earlier->peer;
    } else if (check_room(core, earlier && !earlier->departed ? earlier : NULL, &refusal)) {
        refuse(core, contact, &refusal);
        return;
    } else {
        lstep_entry entry = {.type = LSTEP_ENTRY_ADMIT,
                             .profile = applicant->profile,
                             .seen = applicant->profile.address,
                             .addresses = {applicant->addresses.data, applicant->addresses.size}};
        entry.profile.key = contact->key;
        entry.profile.address = contact->address;
        applicant->admitted = core->log.match.next_peer;
        if (!lstep_append(&core->coordinator, &entry))
            return;
        lstep_enrol(&core->coordinator, applicant->admitted);
    }
    lstep_follower *follower = lstep_follower_of(&core->replication, applicant->admitted);
    if (follower && !follower->answered_us)
        lstep_follower_set_grace(
            follower,
            lstep_max(follower->grace_us,
                      core->context.now_us +
                          lstep_timeout_for_us(&core->contacts, contact->claimed_round_trip_us)));
    lstep_trust_member(&core->contacts, contact);
    core->admission.any_unwelcomed = true;
}

/* Only an answer to something sent after the joiner knocked shows that both runs are alive. */
static bool answers_since_knock(const lstep_stream *stream, uint64_t heard_us,
                                const lstep_applicant *joiner)
{
    return heard_us > joiner->knocked_us && stream->echo_heard &&
           (int32_t)(stream->echo_heard - lstep_stamp(joiner->knocked_us)) > 0;
}

/* A little under a silence, which leaves the rest of it for committing the admission. */
static uint64_t given_up_us(const lstep_core *core, const lstep_follower *first)
{
    /* The election has already waited that long for it. */
    if (first->peer == core->coordinator.lost && !first->answered_us)
        return 0;
    return lstep_follower_heard_us(first) + core->context.silence_us * 3 / 4;
}

static void decide_as_coordinator(lstep_core *core, lstep_contact *contact,
                                  lstep_applicant *applicant)
{
    const lstep_member *first = lstep_match_keyholder(&core->log.match, &contact->key);
    const lstep_follower *follower =
        first ? lstep_follower_of(&core->replication, first->peer) : NULL;
    const bool contested =
        follower && first->profile.run != applicant->profile.run && !applicant->profile.takes_over;
    if (first &&
        (first->peer == core->context.self ||
         (contested && answers_since_knock(&follower->stream, follower->answered_us, applicant))))
        refuse_second_run(core, contact, first);
    else if (lstep_may_append(&core->coordinator) &&
             (!contested || lstep_is_due(&core->context, given_up_us(core, follower))))
        admit(core, contact, applicant);
}

static bool is_self(const void *context, lstep_peer voter)
{
    return voter == ((const lstep_core *)context)->context.self;
}

/* Whether this peer and its lost coordinator are the only players, and it cannot be elected alone.
 */
static bool survives_a_duel(const lstep_core *core)
{
    const lstep_match *match = &core->log.match;
    if (!lstep_log_is_valid(&core->log) || core->context.leaving_us ||
        core->context.profile.observer || match->rules.flags & LSTEP_DEDICATED ||
        !lstep_match_present(match, core->context.self) || lstep_match_quorum(match, is_self, core))
        return false;
    LSTEP_EACH (member, match->members)
        if (member->peer != core->context.self && member->peer != match->coordinator &&
            !member->departed && (member->votes || member->seat_count))
            return false;
    return true;
}

/* When the coordinator's old run was last heard, coordinating or not. */
static uint64_t last_heard_us(const lstep_core *core, const lstep_key *key)
{
    uint64_t heard_us = core->election.led_us;
    LSTEP_EACH (contact, core->contacts.all)
        if (lstep_same_key(&(*contact)->key, key))
            heard_us = lstep_max(heard_us, (*contact)->member_heard_us);
    return heard_us;
}

static void decide_as_follower(lstep_core *core, lstep_contact *contact, lstep_applicant *applicant)
{
    const lstep_source *source = &core->replication.source;
    const lstep_member *first = lstep_match_keyholder(&core->log.match, &contact->key);
    const bool second_run = first && first->profile.run != applicant->profile.run;
    const lstep_peer coordinator =
        lstep_is_led(&core->election) && source->peer ? source->peer : core->log.match.coordinator;
    const bool own_key = second_run && first->peer == core->context.self;
    const bool coordinators_key = second_run && !own_key && first->peer == coordinator;
    if ((own_key && !applicant->profile.takes_over) ||
        (coordinators_key && lstep_source_leads(source) && source->peer == first->peer &&
         answers_since_knock(&source->stream, source->heard_us, applicant))) {
        refuse_second_run(core, contact, first);
    } else if (!coordinators_key) {
        redirect(core, contact);
    } else if (survives_a_duel(core) &&
               lstep_is_due(&core->context,
                            last_heard_us(core, &contact->key) + core->context.silence_us)) {
        /* The old run may be alive behind a partition, so the two must not be one match. */
        lstep_become_coordinator(
            core, (lstep_new_epoch){lstep_next_ballot(&core->election), LSTEP_FORK_UNASKED});
        if (lstep_may_append(&core->coordinator))
            admit(core, contact, applicant);
    }
}

void lstep_welcome_joiners(lstep_core *core)
{
    if (!core->admission.any_unwelcomed)
        return;
    core->admission.any_unwelcomed = false;
    lstep_blob *state = NULL;
    LSTEP_EACH (applicant, core->admission.applicants) {
        lstep_contact *contact = lstep_contact_find(&core->contacts, applicant->link);
        if (!applicant->admitted || applicant->welcomed || !contact)
            continue;
        /* Until then an election could give its number to another. */
        if (applicant->admitted >= core->log.committed.next_peer) {
            core->admission.any_unwelcomed = true;
            continue;
        }
        if (!lstep_match_present(&core->log.committed, applicant->admitted)) {
            lstep_hang_up(&core->replication, contact);
            continue;
        }
        if (!state)
            state = lstep_match_serialise(&core->log.committed);
        if (!lstep_allocated(&core->context, state != NULL))
            return;
        applicant->welcomed = true;
        lstep_transmit(&core->contacts, contact->link, LSTEP_LANE_RELIABLE,
                       &(lstep_packet){.type = LSTEP_PACKET_WELCOME,
                                       .welcome = {applicant->admitted, lstep_blob_bytes(state)}});
        lstep_upload_note_welcome(&core->replication, contact->link, applicant->admitted);
    }
    lstep_blob_release(state);
}

void lstep_admission_step(lstep_core *core)
{
    lstep_admission *admission = &core->admission;
    if (!admission->any_undecided)
        return;
    admission->any_undecided = false;
    LSTEP_EACH (applicant, admission->applicants) {
        lstep_contact *contact =
            applicant->undecided ? lstep_contact_find(&core->contacts, applicant->link) : NULL;
        if (!contact || !contact->joiner || !lstep_is_alive(&core->context))
            continue;
        if (lstep_coordinates(&core->context))
            decide_as_coordinator(core, contact, applicant);
        else
            decide_as_follower(core, contact, applicant);
        admission->any_undecided |= applicant->undecided;
    }
}

/* Finding out whether the first run has stopped takes a silence, and electing another coordinator
 * in its place may take a second. That can be longer than the joiner would try for. */
static void defer_second_run(lstep_core *core, const lstep_contact *contact)
{
    if (lstep_match_keyholder(&core->log.match, &contact->key))
        lstep_transmit(
            &core->contacts, contact->link, LSTEP_LANE_RELIABLE,
            &(lstep_packet){.type = LSTEP_PACKET_DEFER,
                            .defer_ms = (uint32_t)(2 * core->context.silence_us / 1000)});
}

/* Adds one if the link has none, and forgets those whose links have closed. */
static lstep_applicant *applicant_on(lstep_core *core, lstep_link link)
{
    lstep_admission *admission = &core->admission;
    size_t at = 0;
    LSTEP_BISECT(at, admission->applicants.count, admission->applicants.items[at].link < link);
    if (at < admission->applicants.count && admission->applicants.items[at].link == link)
        return &admission->applicants.items[at];
    size_t kept = at = 0;
    LSTEP_EACH (applicant, admission->applicants)
        if (lstep_contact_find(&core->contacts, applicant->link)) {
            at += applicant->link < link;
            admission->applicants.items[kept++] = *applicant;
        }
    admission->applicants.count = kept;
    if (!lstep_allocated(&core->context,
                         LSTEP_RESERVE(core->context.allocator, admission->applicants, kept + 1)))
        return NULL;
    LSTEP_OPEN_GAP(admission->applicants, at);
    admission->applicants.items[at] = (lstep_applicant){.link = link};
    return &admission->applicants.items[at];
}

lstep_drop_reason lstep_receive_join(lstep_core *core, lstep_contact *contact,
                                     const lstep_join_packet *join)
{
    if (core->context.role == LSTEP_ROLE_JOINING)
        return LSTEP_DROP_UNEXPECTED;
    lstep_applicant *applicant = applicant_on(core, contact->link);
    /* A joiner knocks until its welcome arrives. */
    if (!applicant || applicant->welcomed || applicant->admitted)
        return LSTEP_DROP_NONE;
    lstep_failure refusal;
    if (check_suits(&core->log.match, contact, join, &refusal)) {
        refuse(core, contact, &refusal);
        return LSTEP_DROP_NONE;
    }
    if (!applicant->undecided || !contact->joiner) {
        applicant->knocked_us = core->context.now_us;
        defer_second_run(core, contact);
    }
    applicant->undecided = core->admission.any_undecided = true;
    applicant->profile = join->profile;
    applicant->addresses.size = join->addresses.size;
    lstep_copy(applicant->addresses.data, join->addresses.data, join->addresses.size);
    lstep_contact_set_joiner(contact, join->round_trip_us);
    return LSTEP_DROP_NONE;
}
