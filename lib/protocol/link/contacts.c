#include "protocol/link/contacts.h"

enum {
    SWEEP_US = 100000,
    IDLE_US = 30000000,
    DIAL_US = 7000000, /* A handshake at the longest round trips, with a loss or two. */
    LINKS_FOR_A_KEY_MAX = 4,
    RUN_BYTES = 64 << 10,
    REF_BYTES_MAX = 20,
    SERVER_BYTES_MAX = 64 << 20
};

void lstep_contacts_init(lstep_contacts *contacts, lstep_log *log)
{
    *contacts = (lstep_contacts){.context = log->context, .log = log};
    contacts->packet_bytes.allocator = contacts->compressed.allocator = log->context->allocator;
}

static size_t position_of(const lstep_contacts *contacts, lstep_link link)
{
    size_t at = 0;
    LSTEP_BISECT(at, contacts->all.count, contacts->all.items[at]->link < link);
    return at;
}

static lstep_contact *find(const lstep_contacts *contacts, lstep_link link)
{
    const size_t at = position_of(contacts, link);
    if (at == contacts->all.count)
        return NULL;
    lstep_contact *contact = contacts->all.items[at];
    return contact->link == link ? contact : NULL;
}

lstep_contact *lstep_contact_find(const lstep_contacts *contacts, lstep_link link)
{
    lstep_contact *contact = find(contacts, link);
    return contact && contact->state <= LSTEP_CONTACT_OPEN ? contact : NULL;
}

static lstep_contact *add(lstep_contacts *contacts, lstep_link link, const lstep_key *key)
{
    LSTEP_ASSERT(link && !find(contacts, link));
    lstep_contact *contact = NULL;
    if (LSTEP_RESERVE(contacts->context->allocator, contacts->all, contacts->all.count + 1))
        contact = lstep_alloc_zeroed(contacts->context->allocator, sizeof *contact);
    if (!lstep_allocated(contacts->context, contact != NULL))
        return NULL;
    *contact = (lstep_contact){.link = link, .key = *key, .since_us = contacts->context->now_us};
    const size_t at = position_of(contacts, link);
    LSTEP_OPEN_GAP(contacts->all, at);
    contacts->all.items[at] = contact;
    return contact;
}

lstep_contact *lstep_contact_dial(lstep_contacts *contacts, const lstep_destination *destination)
{
    const lstep_link link =
        contacts->context->ports.dial(contacts->context->ports.user, destination);
    lstep_contact *contact = link ? add(contacts, link, &destination->key) : NULL;
    if (contact)
        contact->dialled = true;
    return contact;
}

void lstep_contact_close(lstep_contacts *contacts, lstep_contact *contact)
{
    if (contact->state == LSTEP_CONTACT_CLOSED)
        return;
    contact->state = LSTEP_CONTACT_CLOSED;
    contacts->context->ports.hang_up(contacts->context->ports.user, contact->link);
    contacts->any_closed = true;
}

void lstep_contact_moved(lstep_contacts *contacts, lstep_link link, lstep_address address)
{
    lstep_contact *contact = find(contacts, link);
    if (!contact)
        return;
    contact->address = address;
    lstep_note_move(contacts, &contact->key, address);
}

lstep_address lstep_latest_address(const lstep_contacts *contacts, const lstep_peer_address *where)
{
    /* An open link knows better than the roster, or than what others have said. */
    const lstep_contact *contact = lstep_contact_of(contacts, where->peer);
    if (contact && lstep_address_is_ip(&contact->address) &&
        lstep_address_reach(&contact->address) >= lstep_address_reach(&where->address))
        return contact->address;
    for (size_t at = 0; at < LSTEP_MOVES_MAX; at++)
        if (lstep_same_key(&contacts->moves[at].key, &where->key))
            return contacts->moves[at].address;
    return where->address;
}

void lstep_note_move(lstep_contacts *contacts, const lstep_key *key, lstep_address address)
{
    size_t at = 0;
    while (at < LSTEP_MOVES_MAX - 1 && !lstep_same_key(&contacts->moves[at].key, key))
        at++;
    lstep_shift(contacts->moves, sizeof *contacts->moves, 1, 0, at);
    contacts->moves[0] = (lstep_peer_address){.key = *key, .address = address};
}

void lstep_contact_lost(lstep_contacts *contacts, lstep_link link)
{
    lstep_contact *contact = find(contacts, link);
    if (contact)
        lstep_contact_close(contacts, contact);
}

bool lstep_contacts_take_closures(lstep_contacts *contacts)
{
    const bool any = contacts->any_closed;
    contacts->any_closed = false;
    return any;
}

/* No key gets more than a few links, and the one silent for longest goes. */
static void limit_links(lstep_contacts *contacts, const lstep_contact *newest, lstep_link spared)
{
    size_t count = 0;
    lstep_contact *stalest = NULL;
    LSTEP_EACH (each, contacts->all) {
        lstep_contact *other = *each;
        if (other == newest || other->state != LSTEP_CONTACT_OPEN || other->link == spared ||
            !lstep_same_key(&other->key, &newest->key))
            continue;
        count++;
        if (!stalest || other->heard_us < stalest->heard_us)
            stalest = other;
    }
    if (count >= LINKS_FOR_A_KEY_MAX)
        lstep_contact_close(contacts, stalest);
}

lstep_contact *lstep_contact_opened(lstep_contacts *contacts, lstep_link link, const lstep_key *key,
                                    lstep_address address, lstep_link spared)
{
    lstep_contact *contact = lstep_contact_find(contacts, link);
    if (!contact && lstep_is_alive(contacts->context))
        contact = add(contacts, link, key);
    if (!contact) {
        contacts->context->ports.hang_up(contacts->context->ports.user, link);
        return NULL;
    }
    const lstep_member *member = lstep_match_keyholder(&contacts->log->match, key);
    contact->address = address;
    contact->peer = member ? member->peer : LSTEP_PEER_NONE;
    contact->key = *key;
    contact->state = LSTEP_CONTACT_OPEN;
    contact->heard_us = contacts->context->now_us;
    limit_links(contacts, contact, spared);
    if (contact->dialled || member)
        lstep_trust_member(contacts, contact);
    return contact;
}

static bool is_unanswered(const lstep_contacts *contacts, const lstep_contact *contact)
{
    return contact->asked_us &&
           contacts->context->now_us > contact->asked_us + lstep_redial_us(contacts);
}

/* Otherwise each link that a peer's earlier runs have left would be tried for as long again. */
static void close_silent_twins(lstep_contacts *contacts, const lstep_contact *unanswered)
{
    LSTEP_EACH (other, contacts->all)
        if ((*other)->state == LSTEP_CONTACT_OPEN && (*other)->heard_us < unanswered->asked_us &&
            lstep_same_key(&(*other)->key, &unanswered->key))
            lstep_contact_close(contacts, *other);
}

static bool is_stale(const lstep_contacts *contacts, const lstep_contact *contact)
{
    const uint64_t patience_us = lstep_redial_us(contacts);
    /* The round trip to a new address is unknown, so an old dial goes on beside the next. */
    if (contact->state == LSTEP_CONTACT_DIALLING)
        return contacts->context->now_us > contact->since_us + lstep_max(patience_us, DIAL_US);
    return contacts->context->now_us > contact->heard_us + IDLE_US + patience_us ||
           is_unanswered(contacts, contact);
}

bool lstep_contacts_sweep(lstep_contacts *contacts)
{
    if (!contacts->all.count || !lstep_every(contacts->context, &contacts->sweep_us, SWEEP_US))
        return false;
    size_t kept = 0;
    uint32_t longest_us = 0;
    LSTEP_EACH (each, contacts->all) {
        lstep_contact *contact = *each;
        if (contact->state == LSTEP_CONTACT_OPEN && is_unanswered(contacts, contact))
            close_silent_twins(contacts, contact);
        if (is_stale(contacts, contact))
            lstep_contact_close(contacts, contact);
        if (contact->state != LSTEP_CONTACT_OPEN)
            continue;

        if (contact->to_player &&
            contacts->context->now_us < contact->member_heard_us + 3 * (uint64_t)DIAL_US)
            longest_us = (uint32_t)lstep_max(longest_us, contact->round_trip_us);
    }
    contacts->round_trips.direct_us = longest_us;
    LSTEP_EACH (contact, contacts->all) {
        if ((*contact)->state == LSTEP_CONTACT_CLOSED)
            lstep_free(contacts->context->allocator, *contact);
        else
            contacts->all.items[kept++] = *contact;
    }
    contacts->all.count = kept;
    return true;
}

void lstep_contacts_free(lstep_contacts *contacts)
{
    LSTEP_EACH (contact, contacts->all)
        lstep_free(contacts->context->allocator, *contact);
    lstep_free(contacts->context->allocator, (void *)contacts->all.items);
    lstep_buffer_free(&contacts->packet_bytes);
    lstep_buffer_free(&contacts->compressed);
}

static void trust(lstep_contacts *contacts, lstep_contact *contact, size_t bytes)
{
    if (bytes <= contact->trusted_bytes)
        return;
    contact->trusted_bytes = bytes;
    contacts->context->ports.trust(contacts->context->ports.user, contact->link, bytes);
}

void lstep_trust_member(lstep_contacts *contacts, lstep_contact *contact)
{
    const lstep_limits *limits = &contacts->log->match.rules.limits;
    const size_t command =
        limits->command_bytes_max + (size_t)limits->command_refs_max * REF_BYTES_MAX;
    trust(contacts, contact,
          RUN_BYTES +
              lstep_max(command, lstep_max(limits->settings_bytes_max, limits->message_bytes_max)));
}

void lstep_trust_server(lstep_contacts *contacts, lstep_contact *contact)
{
    trust(contacts, contact, SERVER_BYTES_MAX);
}

void lstep_contact_heard(const lstep_contacts *contacts, lstep_contact *contact)
{
    contact->heard_us = contacts->context->now_us;
}

void lstep_contact_asked(const lstep_contacts *contacts, lstep_contact *contact)
{
    if (contact && !contact->asked_us)
        contact->asked_us = contacts->context->now_us;
}

void lstep_contact_answered(lstep_contact *contact)
{
    contact->asked_us = 0;
}

void lstep_contact_set_follower(lstep_contact *contact, lstep_peer peer)
{
    contact->follower = peer;
}

void lstep_contact_set_joiner(lstep_contact *contact, uint32_t claimed_round_trip_us)
{
    contact->joiner = true;
    contact->claimed_round_trip_us = claimed_round_trip_us;
}

bool lstep_contact_take_hint(const lstep_contacts *contacts, lstep_contact *contact,
                             uint64_t number)
{
    enum { HINT_COST_US = 1000, HINT_BURST_US = 500000 };
    const uint64_t now_us = contacts->context->now_us;
    if (number <= contact->last_hint ||
        lstep_allowance_due(&contact->hint_allowance, HINT_BURST_US) > now_us)
        return false;
    contact->last_hint = number;
    lstep_allowance_spend(&contact->hint_allowance, now_us, HINT_COST_US);
    return true;
}

void lstep_contact_use_token(lstep_contact *contact, uint32_t token)
{
    LSTEP_ASSERT(token > contact->last_token);
    contact->last_token = token;
}
