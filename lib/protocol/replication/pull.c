#include "protocol/replication/replication.h"

enum {
    STALL_US = 4000000,
    PROGRESS_US = 100000,
    KEEP_ALIVE_US = 5000000,
    REST_US = 250000,
    REST_US_MAX = 2000000,
    EXCUSED_US = 60000000,
    LATELY_US = 1000000
};
enum { ASK_PREFERRED, ASK_HOST, ASK_OTHERS, ASKED_MAX = ASK_OTHERS + 8 };

uint64_t lstep_stall_us(const lstep_replication *replication)
{
    return STALL_US + 4 * lstep_round_trip_us(replication->contacts);
}

static void leave_server(lstep_replication *replication, lstep_pull *pull)
{
    if (pull->token && !lstep_assembly_is_whole(&pull->assembly))
        lstep_address_to(replication->contacts,
                         lstep_contact_find(replication->contacts, pull->link), pull->server,
                         LSTEP_LANE_RELIABLE,
                         &(lstep_packet){.type = LSTEP_PACKET_STOP, .token = pull->token});
    pull->server = pull->token = pull->link = 0;
    pull->has_moved = false;
}

void lstep_pull_end(lstep_replication *replication, lstep_cargo cargo)
{
    lstep_pull *pull = &replication->pulls[cargo];
    leave_server(replication, pull);
    lstep_blob_release(pull->assembly.blob);
    *pull = (lstep_pull){0};
}

void lstep_pull_begin(lstep_replication *replication, lstep_cargo cargo, lstep_blob *blob,
                      const lstep_digest *digest)
{
    lstep_pull_end(replication, cargo);
    replication->pulls[cargo] = (lstep_pull){
        .assembly = {.blob = blob, .digest = *digest, .offset = blob->has_digest ? blob->size : 0},
        .told_offset = UINT64_MAX};
}

void lstep_pull_prefer(lstep_replication *replication, lstep_cargo cargo, lstep_peer peer)
{
    lstep_pull *pull = &replication->pulls[cargo];
    const bool serves_well = pull->has_moved &&
                             replication->context->now_us < pull->active_us + LATELY_US &&
                             (pull->server == peer || pull->server != pull->preferred);
    pull->preferred = peer;
    if (serves_well)
        return;
    leave_server(replication, pull);
    pull->asked = ASK_PREFERRED;
}

static bool may_ask(const lstep_replication *replication, lstep_peer peer)
{
    return peer && peer != replication->context->self && !lstep_is_shunned(replication, peer);
}

static bool may_ask_instead(const lstep_replication *replication, const lstep_pull *pull,
                            const lstep_member *member)
{
    return member && !member->departed && !member->silent && member->peer != pull->preferred &&
           may_ask(replication, member->peer);
}

/* None when the round is over. */
static lstep_peer next_server(const lstep_replication *replication, lstep_pull *pull)
{
    const lstep_match *match = &replication->log->match;
    if (pull->asked == ASK_PREFERRED && !may_ask(replication, pull->preferred))
        pull->asked++;
    if (pull->asked == ASK_HOST &&
        !may_ask_instead(replication, pull, lstep_match_member(match, match->host)))
        pull->asked++;
    const unsigned place = pull->asked++;
    if (place < ASK_OTHERS)
        return place == ASK_HOST ? match->host : pull->preferred;
    if (place >= ASKED_MAX)
        return LSTEP_PEER_NONE;
    LSTEP_EACH (member, match->members)
        if (member->peer > pull->last_other && member->peer != match->host &&
            may_ask_instead(replication, pull, member))
            return pull->last_other = member->peer;
    return pull->last_other = LSTEP_PEER_NONE;
}

static void ask_server(lstep_replication *replication, lstep_pull *pull, lstep_cargo cargo)
{
    lstep_assembly *assembly = &pull->assembly;
    const lstep_contact *contact = lstep_contact_of(replication->contacts, pull->server);
    if (!contact) {
        (void)lstep_reach(replication->contacts, pull->server);
        lstep_wake_at(replication->context,
                      replication->context->now_us + lstep_heartbeat_us(replication->context));
        return;
    }
    pull->link = contact->link;
    pull->token = lstep_new_token(replication->context);
    pull->active_us = replication->context->now_us;
    pull->excused_until_us = pull->active_us + EXCUSED_US;
    pull->keep_alive_us = replication->context->now_us + KEEP_ALIVE_US;
    lstep_address_to(
        replication->contacts, contact, pull->server, LSTEP_LANE_RELIABLE,
        &(lstep_packet){.type = LSTEP_PACKET_PULL,
                        .pull = {pull->token, cargo, assembly->digest, assembly->blob->size,
                                 lstep_assembly_offset_for(assembly, pull->server)}});
}

static void watch_server(lstep_replication *replication, lstep_pull *pull)
{
    lstep_context *context = replication->context;
    const bool is_cut = pull->token && !lstep_contact_find(replication->contacts, pull->link);
    if (is_cut || lstep_is_due(context, pull->active_us + lstep_stall_us(replication))) {
        /* One that was serving gets another try, where a change would gain little or lose all. */
        const lstep_peer again = pull->has_moved && (is_cut || pull->assembly.suspects.count)
                                     ? pull->server
                                     : LSTEP_PEER_NONE;
        leave_server(replication, pull);
        pull->server = again;
        pull->active_us = context->now_us;
    } else if (pull->token && lstep_every(context, &pull->keep_alive_us, KEEP_ALIVE_US)) {
        /* A server hangs up on a link that it does not hear. */
        lstep_transmit(replication->contacts, pull->link, LSTEP_LANE_QUICK,
                       &(lstep_packet){.type = LSTEP_PACKET_PROGRESS});
    }
}

bool lstep_pull_step(lstep_replication *replication, lstep_cargo cargo)
{
    lstep_context *context = replication->context;
    lstep_pull *pull = &replication->pulls[cargo];
    if (!pull->assembly.blob || lstep_assembly_is_whole(&pull->assembly))
        return true;
    if (pull->server)
        watch_server(replication, pull);
    if (!pull->server && lstep_is_due(context, pull->rest_until_us)) {
        pull->server = next_server(replication, pull);
        pull->active_us = context->now_us;
        if (!pull->server) {
            pull->asked = ASK_PREFERRED;
            pull->rest_until_us =
                context->now_us + lstep_min((uint64_t)REST_US * ++pull->failed_rounds, REST_US_MAX);
            lstep_wake_at(context, pull->rest_until_us);
            return false;
        }
    }
    if (pull->server && !pull->token)
        ask_server(replication, pull, cargo);
    return true;
}

bool lstep_pull_has_news(lstep_replication *replication, lstep_cargo cargo)
{
    lstep_pull *pull = &replication->pulls[cargo];
    if (!pull->assembly.blob || pull->told_offset == pull->assembly.offset ||
        (!lstep_assembly_is_whole(&pull->assembly) &&
         !lstep_is_due(replication->context, pull->told_us + PROGRESS_US)))
        return false;
    pull->told_us = replication->context->now_us;
    pull->told_offset = pull->assembly.offset;
    return true;
}

static lstep_pull *pull_on(lstep_replication *replication, const lstep_contact *contact,
                           uint32_t token)
{
    for (lstep_pull *pull = replication->pulls; pull < replication->pulls + LSTEP_CARGOES; pull++)
        if (pull->link == contact->link && pull->token == token &&
            !lstep_assembly_is_whole(&pull->assembly))
            return pull;
    return NULL;
}

lstep_drop_reason lstep_receive_chunk(lstep_replication *replication, const lstep_contact *contact,
                                      const lstep_chunk_packet *chunk)
{
    lstep_pull *pull = pull_on(replication, contact, chunk->token);
    if (!pull)
        return LSTEP_DROP_OLD_STREAM;
    const lstep_peer_address server = {.peer = pull->server, .key = contact->key};
    pull->active_us = replication->context->now_us;
    if (pull == &replication->pulls[LSTEP_CARGO_WORLD])
        replication->download.active_us = replication->source.progress_us = pull->active_us;
    pull->excused_until_us = pull->active_us + EXCUSED_US;
    pull->last_server = pull->server;
    pull->has_moved = true;
    /* A world waits behind content from the same server, which is no stall. */
    lstep_pull *world = &replication->pulls[LSTEP_CARGO_WORLD];
    if (world->link == pull->link)
        world->active_us = pull->active_us;
    pull->asked = pull->server == pull->preferred ? ASK_HOST : ASK_PREFERRED;
    if (lstep_assembly_add(replication, &pull->assembly, &server, chunk))
        return LSTEP_DROP_NONE;
    leave_server(replication, pull);
    pull->asked = ASK_PREFERRED;
    return LSTEP_DROP_MALFORMED;
}

lstep_drop_reason lstep_receive_lack(lstep_replication *replication, const lstep_contact *contact,
                                     uint32_t token)
{
    lstep_pull *pull = pull_on(replication, contact, token);
    if (!pull)
        return LSTEP_DROP_OLD_STREAM;
    /* The peer that named a checkpoint has let it go, and so the log after it as well. */
    if (pull == &replication->pulls[LSTEP_CARGO_WORLD] && pull->server == pull->preferred)
        pull->asked = ASKED_MAX;
    pull->token = 0;
    leave_server(replication, pull);
    return LSTEP_DROP_NONE;
}

lstep_drop_reason lstep_receive_progress(lstep_replication *replication,
                                         const lstep_contact *contact)
{
    const uint64_t now_us = replication->context->now_us;
    bool is_expected = replication->download.from && contact->link == replication->download.link;
    if (is_expected)
        replication->download.active_us = replication->source.progress_us = now_us;
    for (lstep_pull *pull = replication->pulls; pull < replication->pulls + LSTEP_CARGOES; pull++) {
        /* Only chunks keep a server for long, so none can hold a transfer up with this alone. */
        if (pull->link == contact->link && now_us < pull->excused_until_us)
            pull->active_us = now_us;
        is_expected |= pull->link == contact->link;
    }
    return is_expected || lstep_upload_on(replication, contact->link) ? LSTEP_DROP_NONE
                                                                      : LSTEP_DROP_OLD_STREAM;
}
