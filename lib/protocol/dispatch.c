/* From a packet to its handler, which is named after it. The sender's link and role are checked
 * before anything changes, and a packet that is not acted on is counted by its reason. */
#include "protocol/parts.h"
#include "wire/compress.h"

void lstep_core_connected(lstep_core *core, lstep_link link, const lstep_key *key,
                          lstep_address address)
{
    lstep_contact *contact = lstep_contact_opened(&core->contacts, link, key, address,
                                                  core->replication.source.stream.link);
    lstep_replication_reap(&core->replication);
    if (contact && core->context.role == LSTEP_ROLE_JOINING)
        lstep_joining_connected(core, contact);
    const lstep_member *member = lstep_match_last_keyholder(&core->log.match, key);
    if (contact && member)
        lstep_tell_addresses(&core->contacts, member->peer);
    if (contact && contact->dialled && member && lstep_coordinates(&core->context))
        lstep_send_coordinator(&core->election, contact, member->peer);
    /* Whatever waited for a link goes now, and not at its next repeat. */
    lstep_source_hurry(&core->replication);
    lstep_election_hurry(&core->election);
}

void lstep_core_closed(lstep_core *core, lstep_link link, lstep_result why)
{
    const lstep_contact *contact = lstep_contact_find(&core->contacts, link);
    const bool dialled = contact && contact->dialled;
    lstep_contact_lost(&core->contacts, link);
    lstep_replication_reap(&core->replication);
    if (core->context.role == LSTEP_ROLE_JOINING && dialled)
        lstep_joining_closed(core, why);
    lstep_coordinator_note_closure(&core->coordinator);
}

static lstep_drop_reason reject(lstep_core *core, lstep_contact *contact, lstep_result result,
                                const char *cause)
{
    if (!lstep_allocated(&core->context, result != LSTEP_ERR_MEMORY))
        return LSTEP_DROP_LINK_CLOSED;
    lstep_account *account = lstep_account_of(&core->coordinator, contact->follower);
    if (account)
        lstep_offend(&core->coordinator, account, cause);
    else
        lstep_hang_up(&core->replication, contact);
    return LSTEP_DROP_MALFORMED;
}

static lstep_drop_reason decode(lstep_core *core, lstep_contact *contact, lstep_bytes bytes,
                                lstep_packet *packet)
{
    const lstep_result result = lstep_packet_decode(&core->packets, bytes, packet);
    return result ? reject(core, contact, result, "it sent a malformed packet") : LSTEP_DROP_NONE;
}

/* A coordinator serves its members; any other peer only a candidate that lacks part of its log. */
static bool may_serve(lstep_core *core, lstep_contact *contact, lstep_peer from,
                      const lstep_follow_packet *follow)
{
    const lstep_log_end log_end = lstep_match_log_end(&core->log.match);
    if (!lstep_coordinates(&core->context)) {
        if (follow->copying && lstep_log_is_valid(&core->log) &&
            !lstep_log_end_is_better(follow->log_end, log_end))
            return true;
    } else if (!follow->copying) {
        if (!lstep_take_back(&core->coordinator, contact, from))
            return false;
        if (follow->promised > log_end.epoch)
            lstep_take_outbid(core, from, follow->promised);
        return follow->promised <= log_end.epoch && lstep_follower_of(&core->replication, from);
    }
    lstep_send_coordinator(&core->election, contact, from);
    return false;
}

static lstep_drop_reason receive_follow(lstep_core *core, lstep_contact *contact,
                                        const lstep_packet *packet)
{
    if (!may_serve(core, contact, packet->envelope.from, &packet->follow))
        return LSTEP_DROP_NOT_ALLOWED;
    bool opened = false;
    const lstep_drop_reason dropped =
        lstep_receive_follow(&core->replication, contact, packet, &opened);
    if (opened && lstep_coordinates(&core->context))
        lstep_coordinator_note_stream(&core->coordinator, packet->envelope.from);
    return dropped;
}

static lstep_drop_reason receive_sync(lstep_core *core, lstep_contact *contact,
                                      const lstep_packet *packet)
{
    const bool was_led = lstep_source_leads(&core->replication.source);
    const lstep_drop_reason dropped =
        lstep_receive_sync(&core->replication, contact, packet, lstep_promised(&core->election));
    if (!was_led && lstep_source_leads(&core->replication.source))
        lstep_election_settled(&core->election, packet->sync.epoch);
    return dropped;
}

static lstep_drop_reason receive_coordinator(lstep_core *core, const lstep_packet *packet)
{
    bool follows = false;
    const lstep_drop_reason dropped = lstep_receive_coordinator(&core->election, packet, &follows);
    const bool resigns = follows && lstep_coordinates(&core->context);
    if (resigns)
        lstep_stop_coordinating(core);
    if (follows)
        lstep_election_follow(&core->election, packet, resigns);
    return dropped;
}

static lstep_drop_reason receive_removed(lstep_core *core, const lstep_contact *contact,
                                         const lstep_packet *packet)
{
    /* Another member's word counts only when there is no coordinator's to be had. */
    const bool credible =
        packet->envelope.from == core->replication.source.peer || core->election.cut_off ||
        (core->context.leaving_us && !(lstep_source_leads(&core->replication.source) &&
                                       lstep_hears_coordinator(&core->election)));
    if (core->context.role != LSTEP_ROLE_FOLLOWER || !credible)
        return LSTEP_DROP_NOT_ALLOWED;
    if (contact->link == core->replication.source.stream.link) {
        lstep_source_take_commit_index(&core->replication, packet->removed.commit_index);
        lstep_replication_commit(&core->replication);
    }
    core->removed = true;
    lstep_end_departed(&core->context, packet->removed.end_reason);
    return LSTEP_DROP_NONE;
}

static lstep_drop_reason receive_up(lstep_core *core, lstep_contact *contact, lstep_flow *flow)
{
    lstep_contact_answered(contact);
    lstep_account *account = lstep_account_of(&core->coordinator, contact->follower);
    const uint64_t acked = account ? account->follower->stream.acked : 0;
    const lstep_drop_reason dropped =
        lstep_receive_up(&core->replication, contact, flow, core->coordinator.thawed_us);
    if (dropped || !account)
        return dropped;
    if (account->follower->stream.acked > lstep_max(acked, core->log.committed.index))
        lstep_coordinator_note_ack(&core->coordinator);
    lstep_bytes item;
    while (lstep_coordinates(&core->context) &&
           lstep_follower_next_item(account->follower, flow, &item))
        lstep_intake_item(&core->coordinator, account, item);
    return LSTEP_DROP_NONE;
}

static lstep_drop_reason receive_receipt(lstep_core *core, const lstep_contact *contact,
                                         const lstep_receipt_packet *receipt)
{
    if (!lstep_coordinates(&core->context) ||
        !lstep_follower_on(&core->replication, contact, receipt->token))
        return LSTEP_DROP_OLD_STREAM;
    lstep_receive_receipt(&core->coordinator,
                          lstep_account_of(&core->coordinator, contact->follower), receipt->index);
    return LSTEP_DROP_NONE;
}

static lstep_drop_reason receive_down(lstep_core *core, lstep_flow *flow)
{
    const lstep_drop_reason dropped = lstep_receive_down(&core->replication, flow);
    if (!dropped && !core->replication.source.copying)
        lstep_election_heard_coordinator(&core->election);
    return dropped;
}

static lstep_drop_reason receive_compressed(lstep_core *core, lstep_contact *contact,
                                            lstep_packet *packet)
{
    lstep_buffer *expanded = &core->expanded;
    lstep_buffer_clear(expanded);
    const lstep_result result =
        lstep_buffer_extend(expanded, packet->compressed.size)
            ? lstep_decompress(expanded->data, expanded->size, packet->compressed.bytes)
            : LSTEP_ERR_MEMORY;
    if (result)
        return reject(core, contact, result,
                      "it sent entries that do not expand to their stated size");
    const lstep_drop_reason dropped = decode(core, contact, lstep_buffer_bytes(expanded), packet);
    if (dropped)
        return dropped;
    return packet->type == LSTEP_PACKET_DOWN ? receive_down(core, &packet->flow)
                                             : LSTEP_DROP_UNEXPECTED;
}

static void receive_waiting(lstep_core *core, const lstep_wait_list *waiting)
{
    lstep_turn_timer_set(&core->replication, waiting);
    lstep_output_notice(&core->context, LSTEP_OUTPUT_WAITING, waiting, sizeof *waiting,
                        (lstep_bytes){0});
}

static void receive_pings(lstep_core *core, const lstep_pings *pings)
{
    lstep_set_round_trip_bounds(&core->contacts, pings->between_players_us,
                                pings->between_peers_us);
    lstep_status_take_pings(&core->replication, pings);
    lstep_output_notice(&core->context, LSTEP_OUTPUT_PINGS, pings, sizeof *pings, (lstep_bytes){0});
}

static bool is_awaited_answer(const lstep_core *core, const lstep_contact *contact)
{
    return core->context.role == LSTEP_ROLE_JOINING && contact->link == core->joining.link;
}

static lstep_drop_reason check_source(lstep_core *core, lstep_contact *contact,
                                      bool must_coordinate)
{
    if (contact->link != core->replication.source.stream.link)
        return LSTEP_DROP_OLD_STREAM;
    lstep_contact_answered(contact);
    return must_coordinate && core->replication.source.copying ? LSTEP_DROP_NOT_ALLOWED
                                                               : LSTEP_DROP_NONE;
}

static lstep_drop_reason check_member(lstep_core *core, lstep_contact *contact,
                                      const lstep_packet *packet)
{
    const lstep_drop_reason dropped = lstep_check_envelope(core, contact, packet);
    if (!dropped) {
        lstep_contact_take_envelope(&core->contacts, contact, &packet->envelope);
        lstep_trust_member(&core->contacts, contact);
    }
    return dropped;
}

/* Null unless this peer coordinates, and the link carries a member's stream. */
static lstep_account *account_on(const lstep_core *core, const lstep_contact *contact)
{
    lstep_account *account = lstep_account_of(&core->coordinator, contact->follower);
    return account && account->follower->stream.link == contact->link ? account : NULL;
}

/* Who may send each packet. */
static lstep_drop_reason check_sender(lstep_core *core, lstep_contact *contact,
                                      const lstep_packet *packet)
{
    switch (packet->type) {
    case LSTEP_PACKET_JOIN:
    case LSTEP_PACKET_PROGRESS:
    case LSTEP_PACKET_UP:
    case LSTEP_PACKET_RECEIPT:
    case LSTEP_PACKET_HINT:
        break;
    case LSTEP_PACKET_ADDRESSES:
    case LSTEP_PACKET_REACH:
        return account_on(core, contact) ? LSTEP_DROP_NONE : LSTEP_DROP_OLD_STREAM;
    case LSTEP_PACKET_INTRODUCE:
        return account_on(core, contact) ? LSTEP_DROP_NONE : check_source(core, contact, true);
    case LSTEP_PACKET_REFUSE:
    case LSTEP_PACKET_REDIRECT:
    case LSTEP_PACKET_WELCOME:
    case LSTEP_PACKET_DEFER:
        return is_awaited_answer(core, contact) ? LSTEP_DROP_NONE : LSTEP_DROP_UNEXPECTED;
    case LSTEP_PACKET_DOWN:
    case LSTEP_PACKET_COMPRESSED:
        return check_source(core, contact, false);
    case LSTEP_PACKET_WAITING:
    case LSTEP_PACKET_PINGS:
    case LSTEP_PACKET_FORWARD:
    case LSTEP_PACKET_DELIVERED:
    case LSTEP_PACKET_REPORT_WANTED:
        return check_source(core, contact, true);
    case LSTEP_PACKET_FOLLOW:
    case LSTEP_PACKET_SYNC:
    case LSTEP_PACKET_PRE_VOTE:
    case LSTEP_PACKET_COORDINATOR:
    case LSTEP_PACKET_REQUEST_VOTE:
    case LSTEP_PACKET_VOTE:
    case LSTEP_PACKET_REMOVED:
    case LSTEP_PACKET_FETCH:
    case LSTEP_PACKET_OFFER:
    case LSTEP_PACKET_CHUNK:
    case LSTEP_PACKET_PULL:
    case LSTEP_PACKET_LACK:
    case LSTEP_PACKET_STOP:
    case LSTEP_PACKET_STATUS:
    case LSTEP_PACKET_INVITE_KEY:
        return check_member(core, contact, packet);
    }
    return LSTEP_DROP_NONE;
}

static lstep_drop_reason handle_transfer(lstep_core *core, lstep_contact *contact,
                                         lstep_packet *packet)
{
    switch (packet->type) {
    case LSTEP_PACKET_FETCH:
        lstep_receive_fetch(&core->replication, contact, packet);
        break;
    case LSTEP_PACKET_OFFER:
        return lstep_receive_offer(&core->replication, contact, &packet->offer);
    case LSTEP_PACKET_CHUNK:
        return lstep_receive_chunk(&core->replication, contact, &packet->chunk);
    case LSTEP_PACKET_PULL:
        lstep_receive_pull(&core->replication, contact, packet);
        break;
    case LSTEP_PACKET_LACK:
        return lstep_receive_lack(&core->replication, contact, packet->token);
    case LSTEP_PACKET_STOP:
        lstep_receive_stop(&core->replication, contact, packet->token);
        break;
    case LSTEP_PACKET_STATUS:
        lstep_receive_status(&core->replication, packet->envelope.from, &packet->status);
        break;
    default:
        break;
    }
    return LSTEP_DROP_NONE;
}

static lstep_drop_reason handle(lstep_core *core, lstep_contact *contact, lstep_packet *packet)
{
    switch (packet->type) {
    case LSTEP_PACKET_JOIN:
        return lstep_receive_join(core, contact, &packet->join);
    case LSTEP_PACKET_REFUSE:
        lstep_receive_refuse(core, &packet->refuse);
        break;
    case LSTEP_PACKET_REDIRECT:
        lstep_receive_redirect(core, contact, &packet->redirect);
        break;
    case LSTEP_PACKET_WELCOME:
        lstep_receive_welcome(core, contact, &packet->welcome);
        break;
    case LSTEP_PACKET_DEFER:
        lstep_receive_defer(core, packet->defer_ms);
        break;
    case LSTEP_PACKET_PROGRESS:
        if (!is_awaited_answer(core, contact))
            return lstep_receive_progress(&core->replication, contact);
        core->joining.progress_us = core->context.now_us;
        break;
    case LSTEP_PACKET_DOWN:
        return receive_down(core, &packet->flow);
    case LSTEP_PACKET_UP:
        return receive_up(core, contact, &packet->flow);
    case LSTEP_PACKET_COMPRESSED:
        return receive_compressed(core, contact, packet);
    case LSTEP_PACKET_WAITING:
        receive_waiting(core, &packet->waiting);
        break;
    case LSTEP_PACKET_PINGS:
        receive_pings(core, &packet->pings);
        break;
    case LSTEP_PACKET_FORWARD:
        return lstep_receive_forward(&core->replication, &packet->forward);
    case LSTEP_PACKET_RECEIPT:
        return receive_receipt(core, contact, &packet->receipt);
    case LSTEP_PACKET_DELIVERED:
        lstep_messages_delivered(&core->replication, packet->delivered.number,
                                 packet->delivered.skipped);
        break;
    case LSTEP_PACKET_HINT:
        return lstep_receive_hint(&core->replication, contact, &packet->flow);
    case LSTEP_PACKET_REPORT_WANTED:
        lstep_receive_report_wanted(&core->replication, packet->turn);
        break;
    case LSTEP_PACKET_ADDRESSES:
        lstep_receive_addresses(&core->coordinator, account_on(core, contact), packet->addresses);
        break;
    case LSTEP_PACKET_REACH:
        lstep_receive_reach(&core->coordinator, account_on(core, contact), &packet->reach);
        break;
    case LSTEP_PACKET_INTRODUCE:
        lstep_receive_introduce(core, account_on(core, contact), &packet->introduce);
        break;
    case LSTEP_PACKET_INVITE_KEY:
        return lstep_receive_invite_key(core, packet);
    case LSTEP_PACKET_FOLLOW:
        return receive_follow(core, contact, packet);
    case LSTEP_PACKET_SYNC:
        return receive_sync(core, contact, packet);
    case LSTEP_PACKET_PRE_VOTE:
        lstep_receive_pre_vote(&core->election, contact, packet);
        break;
    case LSTEP_PACKET_COORDINATOR:
        return receive_coordinator(core, packet);
    case LSTEP_PACKET_REQUEST_VOTE:
        return lstep_receive_request_vote(&core->election, contact, packet);
    case LSTEP_PACKET_VOTE:
        return lstep_receive_vote(&core->election, packet);
    case LSTEP_PACKET_REMOVED:
        return receive_removed(core, contact, packet);
    case LSTEP_PACKET_FETCH:
    case LSTEP_PACKET_OFFER:
    case LSTEP_PACKET_CHUNK:
    case LSTEP_PACKET_PULL:
    case LSTEP_PACKET_LACK:
    case LSTEP_PACKET_STOP:
    case LSTEP_PACKET_STATUS:
        return handle_transfer(core, contact, packet);
    }
    return LSTEP_DROP_NONE;
}

static lstep_drop_reason receive(lstep_core *core, lstep_link link, lstep_bytes message)
{
    lstep_contact *contact = lstep_contact_find(&core->contacts, link);
    if (!contact || !lstep_is_alive(&core->context))
        return LSTEP_DROP_LINK_CLOSED;
    lstep_packet packet;
    lstep_drop_reason dropped = decode(core, contact, message, &packet);
    if (dropped)
        return dropped;
    lstep_contact_heard(&core->contacts, contact);
    dropped = check_sender(core, contact, &packet);
    return dropped ? dropped : handle(core, contact, &packet);
}

void lstep_core_received(lstep_core *core, lstep_link link, lstep_bytes message)
{
    const lstep_drop_reason dropped = receive(core, link, message);
    if (dropped)
        core->packets_dropped[lstep_is_alive(&core->context) ? dropped : LSTEP_DROP_LINK_CLOSED]++;
}
