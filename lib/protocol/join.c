/* Getting into a match. The joiner knocks until it is welcomed, refused or sent on, and goes back
 * to the address that it was given, or on to the next peer that the service lists, whenever it
 * stalls. It has no peer number until the welcome. */
#include "protocol/parts.h"

#include <stdio.h>

enum { RETRY_US = 250000, HEARSAY_US = 1200000, REDIAL_US = 2500000, ANSWER_US = 4000000 };

/* Two handshakes, a redirection and a commit, with room for a loss. */
enum { JOIN_ROUND_TRIPS = 10 };

void lstep_core_join(lstep_core *core, const lstep_invite *invite, const lstep_addresses *addresses,
                     const char *game, uint32_t join_ms)
{
    lstep_joining *joining = &core->joining;
    lstep_copy(joining->game, game, strlen(game) + 1);
    joining->invite = *invite;
    joining->lookup.count = !invite->secret;
    joining->lookup.listed[0] =
        (lstep_destination){.addresses = *addresses, .given_count = addresses->count};
    joining->join_ms = join_ms;
    joining->since_us = core->context.now_us;
}

static bool is_at_entry(const lstep_core *core)
{
    return !core->joining.invite.secret && !core->joining.is_redirected;
}

/* A record with this peer's own key is of its earlier run, which may have crashed. */
static void take_listed(lstep_core *core, const lstep_lookup *lookup)
{
    lstep_lookup *ours = &core->joining.lookup;
    ours->count = 0;
    for (int is_own = 0; is_own <= 1; is_own++)
        for (size_t i = 0; i < lookup->count; i++)
            if (lstep_same_key(&lookup->listed[i].key, &core->context.profile.key) == is_own)
                ours->listed[ours->count++] = lookup->listed[i];
}

void lstep_core_take_lookup(lstep_core *core, const lstep_lookup *lookup)
{
    lstep_joining *joining = &core->joining;
    if (core->context.role != LSTEP_ROLE_JOINING)
        return;
    joining->lookup.trouble = lookup->trouble;
    if (lookup->is_hopeless)
        lstep_end(&core->context, lookup->trouble.result, "%s", lookup->trouble.text);
    if (!joining->invite.secret)
        return;
    const lstep_destination first = joining->lookup.listed[0];
    const lstep_contact *contact = lstep_contact_find(&core->contacts, joining->link);
    const bool is_open = contact && contact->state == LSTEP_CONTACT_OPEN;
    joining->lookup.is_answered = lookup->is_answered;
    take_listed(core, lookup);
    if (!lookup->count && lookup->is_settled && !is_open)
        lstep_end(&core->context, LSTEP_ERR_NO_MATCH, "no running match has this invite code");
    /* The first answer, or a new coordinator. */
    if (lookup->count && !is_open && !lstep_same_key(&first.key, &joining->lookup.listed[0].key)) {
        joining->retry_us = joining->tries = joining->link = 0;
        joining->is_redirected = false;
    }
}

static void knock(lstep_core *core, const lstep_contact *contact)
{
    lstep_packet packet = {.type = LSTEP_PACKET_JOIN,
                           .join = {.version = LSTEP_PROTOCOL_VERSION,
                                    .profile = core->context.profile,
                                    .round_trip_us = core->joining.round_trip_us,
                                    .invite_secret = core->joining.invite.secret,
                                    .addresses = lstep_own_addresses(&core->context)}};
    packet.join.profile.address = contact->address;
    memcpy(packet.join.game, core->joining.game, sizeof packet.join.game);
    lstep_transmit(&core->contacts, contact->link, LSTEP_LANE_RELIABLE, &packet);
}

void lstep_joining_connected(lstep_core *core, lstep_contact *contact)
{
    lstep_joining *joining = &core->joining;
    const lstep_contact *current = lstep_contact_find(&core->contacts, joining->link);
    if (!contact->dialled)
        return;
    /* Of the dials that are under way, the first to get through is used. */
    if (current && current != contact && current->state == LSTEP_CONTACT_OPEN) {
        lstep_hang_up(&core->replication, contact);
        return;
    }
    joining->link = contact->link;
    joining->is_redirected &= contact == current;
    if (lstep_same_key(&contact->key, &joining->sent_on.key))
        joining->sent_on.addresses.count = 0;
    joining->opened_us = core->context.now_us;
    joining->round_trip_us = (uint32_t)lstep_min(
        lstep_max(joining->round_trip_us, (core->context.now_us - contact->since_us) / 2),
        LSTEP_ROUND_TRIP_US_MAX);
    if (!joining->invite.secret &&
        lstep_addresses_find(&joining->lookup.listed[0].addresses, &contact->address))
        lstep_contacts_set_entry(
            &core->contacts,
            (lstep_peer_address){.key = contact->key, .address = contact->address});
    joining->answered = true;
    lstep_trust_server(&core->contacts, contact);
    knock(core, contact);
    joining->retry_us = core->context.now_us + RETRY_US;
}

static const char *label_of(const lstep_address *address)
{
    if (address->kind == LSTEP_ADDRESS_RELAYED)
        return "relayed";
    if (address->kind == LSTEP_ADDRESS_MAPPED)
        return "punched";
    return lstep_address_reach(address) < 3 ? "LAN" : "direct";
}

static void list_tried(const lstep_core *core, const lstep_destination *tried, char *text,
                       size_t room)
{
    for (size_t i = 0; i < tried->addresses.count; i++) {
        const lstep_address *address = &tried->addresses.items[i];
        const size_t size = strlen(text);
        char written[LSTEP_ADDRESS_MAX + 1];
        core->context.ports.write_address(address, written);
        if (tried->given_count)
            (void)snprintf(text + size, room - size, "%s%s", i ? " or " : "", written);
        else
            (void)snprintf(text + size, room - size, "%s%s (%s)", i ? ", " : "", written,
                           label_of(address));
    }
}

static void time_out(lstep_core *core)
{
    const lstep_joining *joining = &core->joining;
    const lstep_lookup *lookup = &joining->lookup;
    const lstep_destination *tried =
        joining->sent_on.addresses.count ? &joining->sent_on : lookup->listed;
    char addresses[LSTEP_FAILURE_TEXT_BYTES - 120] = "";
    list_tried(core, tried, addresses, sizeof addresses);
    if (lookup->trouble.result && !joining->answered)
        lstep_end(&core->context, lookup->trouble.result, "%s", lookup->trouble.text);
    else if (!lookup->count)
        lstep_end(&core->context, LSTEP_ERR_NO_MATCH, "no running match has this invite code");
    else if (joining->turned_away)
        lstep_end(&core->context, LSTEP_ERR_TIMEOUT,
                  "no place came free under handshakes_max or handshakes_per_address_max at %s "
                  "within %u ms",
                  addresses, joining->join_ms);
    else if (joining->answered && tried == lookup->listed)
        lstep_end(&core->context, LSTEP_ERR_TIMEOUT,
                  "the match found no coordinator to admit this peer at %s within %u ms", addresses,
                  joining->join_ms);
    else if (tried->given_count)
        lstep_end(&core->context, LSTEP_ERR_TIMEOUT, "nobody answered at %s within %u ms",
                  addresses, joining->join_ms);
    else
        lstep_end(&core->context, LSTEP_ERR_TIMEOUT,
                  "no path to the coordinator worked within %u ms%s; tried %s", joining->join_ms,
                  lstep_addresses_have(&tried->addresses, LSTEP_ADDRESS_RELAYED)
                      ? ""
                      : ", and it has no relay",
                  addresses);
}

static uint64_t deadline_us(const lstep_joining *joining)
{
    if (joining->join_ms == LSTEP_FOREVER)
        return UINT64_MAX;
    return lstep_max(joining->since_us, joining->progress_us) +
           ((uint64_t)joining->join_ms + joining->defer_ms) * 1000 +
           JOIN_ROUND_TRIPS * (uint64_t)joining->round_trip_us;
}

/* Whether it is time to start again. */
static bool has_stalled(const lstep_core *core, const lstep_contact *contact)
{
    const lstep_joining *joining = &core->joining;
    if (contact->state == LSTEP_CONTACT_OPEN)
        return core->context.now_us > lstep_max(joining->opened_us, joining->progress_us) +
                                          ANSWER_US + 4 * (uint64_t)joining->round_trip_us;
    /* The coordinator that it was sent on to may have just been lost. */
    return core->context.now_us > contact->since_us + (is_at_entry(core) ? REDIAL_US : HEARSAY_US) +
                                      2 * (uint64_t)joining->round_trip_us;
}

void lstep_joining_step(lstep_core *core)
{
    lstep_joining *joining = &core->joining;
    if (lstep_is_due(&core->context, deadline_us(joining))) {
        time_out(core);
        return;
    }
    if (!lstep_every(&core->context, &joining->retry_us, RETRY_US))
        return;
    lstep_contact *contact = lstep_contact_find(&core->contacts, joining->link);
    const bool open = contact && contact->state == LSTEP_CONTACT_OPEN;
    if (contact && !has_stalled(core, contact)) {
        if (open)
            knock(core, contact);
        return;
    }
    if (open)
        lstep_hang_up(&core->replication, contact);
    if (joining->link || !joining->is_redirected) {
        if (!joining->lookup.count)
            return;
        joining->is_redirected = false;
    }
    contact = lstep_contact_dial(
        &core->contacts, joining->is_redirected
                             ? &joining->sent_on
                             : &joining->lookup.listed[joining->tries++ % joining->lookup.count]);
    joining->link = contact ? contact->link : 0;
}

/* A loss or a freeze can stretch the handshake or the wait for the welcome, but rarely both. */
static uint32_t guess_round_trip_us(const lstep_core *core, const lstep_contact *contact)
{
    const uint64_t opened_us = core->joining.opened_us;
    const uint64_t guess_us =
        lstep_min((opened_us - contact->since_us) / 2, core->context.now_us - opened_us);
    return (uint32_t)lstep_min(guess_us, LSTEP_ROUND_TRIP_US_MAX);
}

void lstep_receive_welcome(lstep_core *core, const lstep_contact *contact,
                           const lstep_welcome_packet *welcome)
{
    lstep_checkpoint first = {.state = lstep_blob_copy(core->context.allocator, welcome->state)};
    if (lstep_allocated(&core->context, first.state != NULL) &&
        lstep_log_load_state(&core->log, first.state)) {
        const lstep_member *self = lstep_match_present(&core->log.match, welcome->peer);
        const lstep_member *coordinator = lstep_match_keyholder(&core->log.match, &contact->key);
        lstep_peer_address entry = core->contacts.entry;
        const lstep_member *at_entry = lstep_match_keyholder(&core->log.match, &entry.key);
        if (self && self->profile.run == core->context.profile.run) {
            lstep_context_set_role(&core->context, LSTEP_ROLE_FOLLOWER);
            lstep_context_set_self(&core->context, self->peer);
            entry.peer = at_entry ? at_entry->peer : LSTEP_PEER_NONE;
            lstep_contacts_set_entry(&core->contacts, entry);
            lstep_election_heard_coordinator(&core->election);
            lstep_set_own_round_trip(&core->contacts, guess_round_trip_us(core, contact));
            lstep_source_follow(&core->replication,
                                coordinator ? coordinator->peer : core->log.match.coordinator,
                                lstep_promised(&core->election));
            if (core->log.match.phase == LSTEP_PHASE_RUNNING || core->log.match.resumed)
                lstep_log_jump(&core->log, &first, true);
            else
                lstep_replication_install(&core->replication, &first);
        } else {
            lstep_end(&core->context, LSTEP_ERR_PROTOCOL,
                      "the coordinator's welcome is for another peer");
        }
    }
    lstep_checkpoint_release(&first);
}

void lstep_receive_refuse(lstep_core *core, const lstep_refuse_packet *refuse)
{
    lstep_end(&core->context, refuse->result ? refuse->result : LSTEP_ERR_PROTOCOL, "%.*s",
              (int)refuse->text.size, (const char *)refuse->text.data);
}

void lstep_receive_defer(lstep_core *core, uint32_t defer_ms)
{
    core->joining.defer_ms = defer_ms;
}

void lstep_receive_redirect(lstep_core *core, lstep_contact *contact,
                            const lstep_redirect_packet *redirect)
{
    lstep_joining *joining = &core->joining;
    lstep_addresses named = {0};
    (void)lstep_addresses_unpack(redirect->addresses, &named);
    joining->sent_on = (lstep_destination){.key = redirect->key};
    for (size_t i = 0; i < named.count; i++)
        lstep_add_heard_address(&core->contacts, &joining->sent_on.addresses, named.items[i]);
    lstep_hang_up(&core->replication, contact);
    joining->is_redirected = named.count && lstep_key_is_set(&redirect->key);
    joining->link = 0;
    joining->retry_us = 0;
}

void lstep_joining_closed(lstep_core *core, lstep_result why)
{
    core->joining.turned_away |= why == LSTEP_ERR_FULL;
    if (why == LSTEP_ERR_PASSWORD)
        lstep_end(&core->context, why, "the password is not the match's");
}
