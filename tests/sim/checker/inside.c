/* The checks that look inside the sessions, since no game sees which entries are committed, or the
 * voters at the end of the best log. */
#include "sim/harness/world.h"

#include "match/seats.h"
#include "match/voters.h"
#include "protocol/parts.h"
#include "session/session.h"

typedef struct family {
    const sim *world;
    uint64_t lineage;
} family;

/* Null unless the peer runs, holds a log of that match and has not given it up. */
static const lstep_core *core_in(const family *match, int peer)
{
    const sim_run *run = match->world->peers[peer]->run;
    const lstep_core *core = run->session ? run->session->pump.core : NULL;
    return core && lstep_is_alive(&core->context) && lstep_log_is_valid(&core->log) &&
                   !run->leaving && core->log.lineage == match->lineage
               ? core
               : NULL;
}

static bool is_running(const void *context, lstep_peer id)
{
    const family *match = context;
    for (int peer = 0; peer < match->world->peer_count; peer++) {
        const lstep_core *core = core_in(match, peer);
        if (core && core->context.self == id)
            return true;
    }
    return false;
}

static const lstep_match *best_log(const family *match)
{
    const lstep_match *best = NULL;
    for (int peer = 0; peer < match->world->peer_count; peer++) {
        const lstep_core *core = core_in(match, peer);
        if (core && !core->context.profile.observer &&
            (!best || lstep_log_end_is_better(lstep_match_log_end(&core->log.match),
                                              lstep_match_log_end(best))))
            best = &core->log.match;
    }
    return best;
}

static bool has_anyone_moved(const sim *world)
{
    for (int peer = 0; peer < world->peer_count; peer++)
        if (sim_has_moved(world, peer))
            return true;
    return false;
}

/* With no service, two players that have both moved cannot find each other, and a peer that nobody
 * calls needs an address that still holds. The service does not lead a kicked peer to new
 * addresses. */
static bool is_out_of_reach(const family *match, const lstep_match *best, int peer)
{
    const sim *world = match->world;
    const lstep_core *own = world->peers[peer]->run->session->pump.core;
    const lstep_context *self = &own->context;
    if (world->config.servers)
        return lstep_match_bans(best, &self->profile.key) && has_anyone_moved(world);
    size_t movers = 0;
    size_t others_in_place = 0;
    bool is_led = false;
    for (int other = 0; other < world->peer_count; other++) {
        const lstep_core *core = core_in(match, other);
        if (!core ||
            (core->context.profile.observer && !lstep_match_votes(best, core->context.self)))
            continue;
        movers += sim_has_moved(world, other);
        others_in_place +=
            other != peer && !sim_has_moved(world, other) &&
            lstep_match_member(&own->log.match, core->context.self) &&
            (!(best->rules.flags & LSTEP_DEDICATED) || lstep_coordinates(&core->context));
        is_led |= lstep_coordinates(&core->context);
    }
    return is_led ? !others_in_place &&
                        (sim_has_moved(world, peer) || !lstep_match_present(best, self->self))
                  : movers > 1;
}

bool sim_can_recover(sim *world, int peer)
{
    const lstep_core *self = sim_session(world, peer)->pump.core;
    const family match = {world, self->log.lineage};
    const lstep_match *best = best_log(&match);
    if (!best || !lstep_match_quorum(best, is_running, &match) ||
        is_out_of_reach(&match, best, peer))
        return false;
    /* A fork from a log that is older than this peer has no place for it. */
    if (self->log.match.lineage != self->log.lineage &&
        !lstep_match_keyholder(best, &self->context.profile.key))
        return false;
    if (lstep_match_votes(best, self->context.self) ||
        (self->replication.source.peer == best->coordinator &&
         is_running(&match, best->coordinator)))
        return true;
    /* Anyone else has to know a player that is still there. */
    LSTEP_EACH (member, self->log.match.members)
        if (member->peer != self->context.self && !member->departed && !member->profile.observer &&
            is_running(&match, member->peer))
            return true;
    return false;
}

bool sim_share_a_fork(const sim_run *a, const sim_run *b)
{
    const lstep_core *first = a->session->pump.core;
    const lstep_core *second = b->session->pump.core;
    return first && second && first->log.lineage == second->log.lineage;
}

uint32_t sim_unseen_load_wait_ms(const sim *world)
{
    for (int peer = 0; peer < world->peer_count; peer++) {
        const lstep_session *session = world->peers[peer]->run->session;
        const lstep_core *core = session ? session->pump.core : NULL;
        if (!core || !lstep_coordinates(&core->context) ||
            !lstep_match_is_loading(&core->log.match))
            continue;
        LSTEP_EACH (seat, core->log.match.seats)
            if (lstep_seat_is_loading(&core->log.match, seat) && !seat->shown.peer &&
                !is_running(&(family){world, core->log.lineage}, seat->owner))
                return core->log.match.options.load_deadline_ms;
    }
    return 0;
}

void sim_check_commits(sim_run *run)
{
    const lstep_core *core = run->session->pump.core;
    if (!core || !lstep_is_alive(&core->context) ||
        core->log.committed.lineage != core->log.lineage)
        return;
    const uint64_t index = core->log.blank ? 0 : core->log.committed.index;
    SIM_REQUIRE(
        run, core->log.lineage != run->audit.commit_lineage || index >= run->audit.commit_index,
        "committed: entry %" PRIu64 " is lost, and there was no fork", run->audit.commit_index);
    run->audit.commit_lineage = core->log.lineage;
    run->audit.commit_index = index;
}

static bool has_had_sound_links(const sim_run *run, const lstep_core *coordinator)
{
    const sim *world = run->world;
    const lstep_core *own = run->session ? run->session->pump.core : NULL;
    const uint32_t absence_ms = lstep_match_absence_ms(&coordinator->log.match);
    const uint64_t span_us = ((uint64_t)absence_ms + 3 * (uint64_t)sim_timeout_ms(world)) * 1000;
    const uint64_t since_us = world->now_us - lstep_min(world->now_us, span_us);
    return own && lstep_is_alive(&own->context) && !run->leaving && !run->audit.continued &&
           own->log.match.lineage == coordinator->log.lineage &&
           absence_ms >= LSTEP_ABSENCE_DEFAULT_MS && !world->rough &&
           world->disturbed_us <= since_us && run->peer->frozen_until_us <= since_us;
}

void sim_check_absences(sim_run *run)
{
    const lstep_core *core = run->session->pump.core;
    if (core && core->log.end_reason)
        run->audit.was_dormant = true;
    if (!core || core->context.role != LSTEP_ROLE_COORDINATOR ||
        core->log.committed.index == run->audit.checked_index)
        return;
    run->audit.checked_index = core->log.committed.index;
    LSTEP_EACH (member, core->log.committed.members)
        for (int peer = 0; peer < run->world->peer_count; peer++) {
            sim_run *other = run->world->peers[peer]->run;
            const lstep_core *own = other->session ? other->session->pump.core : NULL;
            if (!own || own->context.profile.run != member->profile.run)
                continue;
            other->audit.was_dormant |= member->dormant;
            if (own->log.lineage != core->log.lineage)
                continue;
            SIM_REQUIRE(other,
                        !member->dormant || other->audit.dormant ||
                            member->end_reason == LSTEP_ERR_DESYNC ||
                            !has_had_sound_links(other, core),
                        "dropped: it times out, though its links are sound");
            other->audit.dormant = member->dormant;
        }
}

void sim_note_drops(sim_run *run)
{
    const lstep_core *core = run->session->pump.core;
    for (lstep_drop_reason reason = 0;
         core && run->world->timeline && reason < LSTEP_DROP_REASONS_MAX; reason++) {
        const uint64_t count = core->packets_dropped[reason] - run->audit.packets_dropped[reason];
        if (count)
            sim_note(run->world, run->peer->index, "drops %" PRIu64 " packet(s): %s", count,
                     lstep_drop_reason_name(reason));
        run->audit.packets_dropped[reason] += count;
    }
}
