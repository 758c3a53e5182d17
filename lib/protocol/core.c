/* The core's life, and the order of one step. Entries are committed before any is delivered, and
 * sending comes last, so that one datagram carries all that the step has made. */
#include "match/seats.h"
#include "protocol/parts.h"

enum { LEAVE_TIMEOUTS = 6 };

lstep_core *lstep_core_new(const lstep_allocator *allocator, const lstep_ports *ports,
                           const lstep_profile *profile, uint64_t seed, uint64_t now_us)
{
    lstep_core *core = lstep_alloc_zeroed(allocator, sizeof *core);
    if (!core)
        return NULL;
    lstep_context_init(&core->context, allocator, ports, profile, seed, now_us);
    lstep_log_init(&core->log, &core->context);
    lstep_contacts_init(&core->contacts, &core->log);
    lstep_replication_init(&core->replication, &core->contacts);
    lstep_election_init(&core->election, &core->replication);
    lstep_coordinator_init(&core->coordinator, &core->election);
    core->packets.allocator = core->expanded.allocator = allocator;
    return core;
}

void lstep_core_free(lstep_core *core)
{
    if (!core)
        return;
    const lstep_allocator *allocator = core->context.allocator;
    lstep_coordinator_clear(&core->coordinator);
    lstep_election_free(&core->election);
    lstep_replication_free(&core->replication);
    lstep_contacts_free(&core->contacts);
    lstep_log_free(&core->log);
    lstep_context_free(&core->context);
    lstep_buffer_free(&core->expanded);
    lstep_parser_free(&core->packets);
    lstep_free(allocator, core->admission.applicants.items);
    lstep_free(allocator, core);
}

void lstep_core_host(lstep_core *core, const lstep_checkpoint *lobby, const lstep_invite_key *key)
{
    lstep_context_set_invite_key(&core->context, key);
    lstep_context_set_self(&core->context, 1);
    lstep_replication_install(&core->replication, lobby);
    if (lstep_is_alive(&core->context))
        lstep_become_first_coordinator(core);
}

void lstep_core_log(lstep_core *core, const lstep_failure *failure)
{
    lstep_output_line(&core->context, failure->result, "%s", failure->text);
}

void lstep_core_abort(lstep_core *core, const lstep_failure *cause)
{
    lstep_end(&core->context, cause->result, "%s", cause->text);
}

void lstep_core_begin(lstep_core *core, uint64_t now_us, lstep_game_position game)
{
    /* While this program was frozen it could hear nobody, which is not the others' silence. */
    const uint64_t gap_us = lstep_context_begin(&core->context, now_us, game);
    const uint64_t silence_us = core->context.silence_us;
    const uint64_t lost_us = silence_us && gap_us > silence_us ? gap_us - silence_us / 2 : 0;
    if (lstep_coordinates(&core->context))
        lstep_coordinator_allow_for_freeze(&core->coordinator, gap_us, lost_us);
    if (!lost_us)
        return;
    lstep_election_allow_for_freeze(&core->election, lost_us);
    lstep_serving_allow_for_freeze(&core->replication, lost_us);
}

static void take_item(lstep_core *core, const lstep_queue *inputs, uint64_t number)
{
    const lstep_item_input *input = lstep_queue_at(inputs, number);
    lstep_bytes item = lstep_queue_bytes(inputs, number, sizeof *input);
    lstep_item_head head = input->head;
    const lstep_item_type type = head.type;
    if (!lstep_is_alive(&core->context) ||
        (input->resets != core->log.resets && type != LSTEP_ITEM_REQUEST &&
         type != LSTEP_ITEM_MESSAGE))
        return;
    if (type == LSTEP_ITEM_REPORT) {
        item = lstep_reports_keep(&core->replication, &head, item);
        head.type = LSTEP_ITEM_DIGEST;
    }
    if (lstep_coordinates(&core->context))
        lstep_intake_item(&core->coordinator,
                          lstep_account_of(&core->coordinator, core->context.self), item);
    lstep_outbox_post(&core->replication, &head, item);
    lstep_hints_post(&core->replication, &head, item);
}

static void take_checkpoint(lstep_core *core, lstep_checkpoint_input *input)
{
    if (lstep_is_alive(&core->context) && input->resets == core->log.resets)
        lstep_replication_offer_checkpoint(&core->replication, input->checkpoint);
    else
        lstep_checkpoint_release(&input->checkpoint);
}

static void take_input(lstep_core *core, const lstep_queue *inputs, uint64_t number)
{
    switch ((lstep_input_type)lstep_queue_slot(inputs, number)->tag) {
    case LSTEP_INPUT_ITEM:
        take_item(core, inputs, number);
        break;
    case LSTEP_INPUT_LEAVE:
        take_item(core, inputs, number);
        lstep_context_begin_leaving(&core->context);
        if (core->context.role == LSTEP_ROLE_JOINING)
            lstep_end_departed(&core->context, LSTEP_OK);
        break;
    case LSTEP_INPUT_CHECKPOINT:
        take_checkpoint(core, lstep_queue_at(inputs, number));
        break;
    case LSTEP_INPUT_CONTENT_LIST:
        lstep_stock_take_list(&core->replication, *(lstep_blob **)lstep_queue_at(inputs, number));
        break;
    case LSTEP_INPUT_CONTENT:
        lstep_stock_take(&core->replication, lstep_queue_at(inputs, number));
        break;
    case LSTEP_INPUT_PRESENT:
        lstep_outbox_set_present(&core->replication, lstep_queue_at(inputs, number));
        break;
    case LSTEP_INPUT_CONTINUE:
        lstep_election_continue(&core->election);
        break;
    }
}

void lstep_core_take_inputs(lstep_core *core, lstep_queue *inputs)
{
    for (uint64_t number = inputs->first; number < lstep_queue_end(inputs); number++)
        take_input(core, inputs, number);
    lstep_queue_restart(inputs, 0);
}

static bool leave_is_overdue(lstep_core *core)
{
    const uint64_t patience_us =
        LEAVE_TIMEOUTS * lstep_timeout_us(&core->contacts) - lstep_heartbeat_us(&core->context);
    return core->context.leaving_us &&
           lstep_is_due(&core->context, core->context.leaving_us + patience_us);
}

static void step_seeking(lstep_core *core)
{
    const lstep_new_epoch won = lstep_seeking_step(&core->election);
    if (won.epoch)
        lstep_become_coordinator(core, won);
}

static void step_coordinator(lstep_core *core)
{
    switch (lstep_coordinator_step(&core->coordinator)) {
    case LSTEP_COORDINATOR_GOES_ON:
        lstep_welcome_joiners(core);
        lstep_coordinator_send_status(&core->coordinator);
        break;
    case LSTEP_COORDINATOR_STEPS_DOWN:
        lstep_step_down(core);
        break;
    case LSTEP_COORDINATOR_RENEWS:
        lstep_renew_epoch(core, lstep_promised(&core->election));
        break;
    }
}

static void step_member(lstep_core *core)
{
    lstep_replication_commit(&core->replication);
    lstep_turn_timer_tick(&core->replication);
    lstep_outbox_sweep_unsealed(&core->replication);
    if (core->context.role == LSTEP_ROLE_FOLLOWER)
        step_seeking(core);
    lstep_admission_step(core);
    if (lstep_coordinates(&core->context))
        step_coordinator(core);
    if (lstep_is_alive(&core->context))
        lstep_log_deliver(&core->log, lstep_coordinates(&core->context)
                                          ? core->coordinator.two_copies
                                          : lstep_source_reach(&core->replication));
    if (lstep_is_alive(&core->context))
        lstep_download_step(&core->replication);
    if (core->context.role == LSTEP_ROLE_FOLLOWER)
        lstep_source_step(&core->replication, lstep_promised(&core->election));
    if (lstep_is_alive(&core->context))
        lstep_serving_step(&core->replication);
    if (lstep_is_alive(&core->context))
        lstep_transfers_step(&core->replication);
    if (lstep_is_alive(&core->context))
        lstep_messages_step(&core->replication);
    if (lstep_is_alive(&core->context))
        lstep_hints_step(&core->replication);
    lstep_deadlines_step(&core->replication);
    (void)lstep_removals_step(&core->contacts);
    if (leave_is_overdue(core) || (core->context.leaving_us && core->election.cut_off &&
                                   core->context.role == LSTEP_ROLE_FOLLOWER))
        lstep_end_departed(&core->context, LSTEP_OK);
}

/* After a hand-over a leaver may not have reached the successor, which has no reason to wait for
 * it. Voters are removed in the order in which they depart, so it is needed no more than this peer.
 */
static void tell_those_waiting(lstep_core *core)
{
    LSTEP_EACH (each, core->contacts.all) {
        lstep_contact *contact = *each;
        const lstep_peer peer = contact->follower;
        if (!peer || contact->state != LSTEP_CONTACT_OPEN)
            continue;
        if (core->coordinator.closing_us)
            lstep_remove_follower_on(&core->replication, contact, LSTEP_ERR_CLOSED);
        else if (contact->left_first && !lstep_match_present(&core->log.match, peer))
            lstep_remove_follower_on(&core->replication, contact,
                                     lstep_end_reason_of(&core->log.match, peer, &contact->key));
    }
}

/* True once there is nothing more to do. */
static bool wind_up(lstep_core *core)
{
    if (core->context.out.status.ended)
        return true;
    if (core->context.out.ending.result != LSTEP_ERR_MEMORY)
        lstep_log_deliver(&core->log, 0);
    const bool orderly = core->removed || core->log.removed || core->coordinator.closing_us;
    if (orderly)
        tell_those_waiting(core);
    const bool lingers = orderly && lstep_removals_step(&core->contacts) && !leave_is_overdue(core);
    LSTEP_EACH (contact, core->contacts.all)
        if (!lingers || (*contact)->state != LSTEP_CONTACT_REMOVING)
            lstep_contact_close(&core->contacts, *contact);
    lstep_replication_reap(&core->replication);
    return !lingers;
}

static void describe_progress(const lstep_core *core, lstep_status *status)
{
    const lstep_source *source = &core->replication.source;
    const bool coordinates = lstep_coordinates(&core->context);
    status->commit_index = core->log.blank ? 0 : core->log.committed.index;
    status->next_peer = core->log.blank ? 0 : core->log.committed.next_peer;
    const bool level = lstep_source_leads(source) && !source->awaits_checkpoint &&
                       source->stream.received >= source->commit_index_there;
    status->caught_up = !core->log.blank && !status->throttled && (coordinates || level);
    status->schedule = core->replication.deadlines.schedule;
    status->round_trip_us =
        coordinates ? core->coordinator.furthest_us : source->stream.round_trip_us;
    status->loss_ppm = coordinates ? core->coordinator.furthest_loss_ppm : source->stream.loss_ppm;
}

static void update_status(lstep_core *core, bool ended)
{
    lstep_status status = core->context.out.status;
    status.ended = ended;
    status.resets = core->log.resets;
    status.turns_told = core->log.turns_delivered;
    status.skip_to = core->log.skip_to;
    status.round = lstep_match_started(&core->log.committed) ? core->log.committed.round : 0;
    status.throttled = core->log.throttled;
    status.messages_delivered = core->replication.messages.delivered_weight;
    memcpy(status.packets_dropped, core->packets_dropped, sizeof status.packets_dropped);
    if (lstep_is_alive(&core->context))
        describe_progress(core, &status);
    lstep_context_set_status(&core->context, &status);
}

uint64_t lstep_core_end(lstep_core *core)
{
    if (core->context.role == LSTEP_ROLE_JOINING)
        lstep_joining_step(core);
    else if (lstep_is_alive(&core->context))
        step_member(core);
    if (lstep_contacts_sweep(&core->contacts)) {
        lstep_replication_reap(&core->replication);
        lstep_uploads_watch(&core->replication);
        if (core->context.self && lstep_is_alive(&core->context))
            lstep_presence_step(core);
    }
    const bool ended = !lstep_is_alive(&core->context) && wind_up(core);
    update_status(core, ended);
    return ended ? UINT64_MAX : core->context.due_us;
}

lstep_outputs *lstep_core_outputs(lstep_core *core)
{
    return lstep_context_outputs(&core->context);
}

bool lstep_core_listing(const lstep_core *core, lstep_listing *listing)
{
    const lstep_match *match = &core->log.match;
    if (!lstep_coordinates(&core->context) || !(match->rules.flags & LSTEP_ANNOUNCE))
        return false;
    *listing = (lstep_listing){.size = sizeof *listing,
                               .peer_count = lstep_match_peer_count(match),
                               .match_id = match->match_id,
                               .started = lstep_match_started(match),
                               .needs_invite = match->needs_invite};
    memcpy(listing->name, match->rules.name, sizeof listing->name);
    memcpy(listing->game, match->rules.game, sizeof listing->game);
    LSTEP_EACH (seat, match->seats)
        listing->free_sides += !match->closed && !seat->owner && !seat->reserved &&
                               !lstep_side_is_automatic(seat->shown.player, seat->flags);
    return true;
}
