/* From a peer number to a key and an address, and from those to a link. The committed roster is
 * believed first: an admission that is not committed may be lost, and its number be reused. */
#include "protocol/link/contacts.h"

/* The network lets a relay's permissions lapse unless it is told again. */
enum { RETELL_US = 120000000 };

void lstep_contacts_set_entry(lstep_contacts *contacts, lstep_peer_address entry)
{
    contacts->entry = entry;
}

/* A loopback address means the machine that this peer joined through, and a link-local one is on
 * the same network as that. */
void lstep_add_heard_address(const lstep_contacts *contacts, lstep_addresses *list,
                             lstep_address address)
{
    const lstep_address *entry = &contacts->entry.address;
    if (lstep_address_reach(&address) == 1 && lstep_address_reach(entry) > 1 &&
        lstep_address_is_ip(entry))
        address.ip = entry->ip;
    if (lstep_address_is_ip(&address) && lstep_ip_is_link_local(&address.ip) && !address.scope) {
        address.scope = entry->scope;
        LSTEP_EACH (contact, contacts->all)
            if (!address.scope && lstep_address_is_ip(&(*contact)->address))
                address.scope = (*contact)->address.scope;
    }
    lstep_addresses_add(list, address);
}

static const lstep_peer_address *newcomer_of(const lstep_contacts *contacts, lstep_peer peer)
{
    for (size_t i = 0; peer && i < LSTEP_NEWCOMERS_MAX; i++)
        if (contacts->newcomers[i].peer == peer)
            return &contacts->newcomers[i];
    return NULL;
}

static void keep_newcomer(lstep_contacts *contacts, lstep_peer_address newcomer)
{
    if (!newcomer_of(contacts, newcomer.peer))
        contacts->newcomers[contacts->newcomers_added++ % LSTEP_NEWCOMERS_MAX] = newcomer;
}

void lstep_add_newcomer(lstep_contacts *contacts, lstep_peer_address newcomer)
{
    if (!lstep_match_member(&contacts->log->committed, newcomer.peer))
        keep_newcomer(contacts, newcomer);
}

static void keep_players(lstep_contacts *contacts, bool voters)
{
    LSTEP_EACH (member, contacts->log->committed.members)
        if (voters ? member->votes
                   : !member->votes && !member->departed && !member->profile.observer)
            keep_newcomer(contacts, (lstep_peer_address){member->peer, member->profile.key,
                                                         member->profile.address});
}

/* The later ones push the earlier out, if there is no room for all. */
void lstep_keep_addresses(lstep_contacts *contacts, lstep_peer source)
{
    lstep_peer_address where;
    const bool has_source = lstep_locate(contacts, source, &where);
    keep_players(contacts, false);
    keep_players(contacts, true);
    if (has_source)
        keep_newcomer(contacts, where);
}

bool lstep_locate(const lstep_contacts *contacts, lstep_peer peer, lstep_peer_address *where)
{
    /* An admission that is not committed may be lost, and its number be another's by now. */
    const lstep_member *member = lstep_match_member(&contacts->log->committed, peer);
    const lstep_peer_address *newcomer = member ? NULL : newcomer_of(contacts, peer);
    const lstep_member *latest = lstep_match_member(&contacts->log->match, peer);
    member = latest ? latest : member;
    if (newcomer)
        *where = *newcomer;
    else if (member)
        *where = (lstep_peer_address){peer, member->profile.key, member->profile.address};
    return newcomer || member;
}

static lstep_contact *best_for(const lstep_contacts *contacts, const lstep_key *key, bool *any)
{
    lstep_contact *best = NULL;
    LSTEP_EACH (each, contacts->all) {
        lstep_contact *contact = *each;
        if (!lstep_same_key(&contact->key, key) || contact->state == LSTEP_CONTACT_REMOVING ||
            contact->joiner)
            continue;
        *any |= contact->state != LSTEP_CONTACT_DIALLING ||
                contacts->context->now_us < contact->since_us + lstep_redial_us(contacts);
        if (contact->state == LSTEP_CONTACT_OPEN && (!best || contact->heard_us >= best->heard_us))
            best = contact;
    }
    return best;
}

lstep_contact *lstep_contact_of(const lstep_contacts *contacts, lstep_peer peer)
{
    lstep_peer_address where;
    bool any = false;
    return lstep_locate(contacts, peer, &where) ? best_for(contacts, &where.key, &any) : NULL;
}

bool lstep_has_contact_with(const lstep_contacts *contacts, lstep_peer peer)
{
    lstep_peer_address where;
    if (!lstep_locate(contacts, peer, &where))
        return false;
    LSTEP_EACH (contact, contacts->all)
        if ((*contact)->state <= LSTEP_CONTACT_OPEN && !(*contact)->joiner &&
            lstep_same_key(&(*contact)->key, &where.key))
            return true;
    return false;
}

/* With no service a peer does not know its NAT's address, so these are guesses: that its port is
 * kept or forwarded, and that one seen on a LAN lives with the peer that this one joined through.
 */
static void add_guesses(const lstep_contacts *contacts, lstep_address seen, uint16_t own_port,
                        lstep_addresses *list)
{
    seen.port = own_port;
    lstep_add_heard_address(contacts, list, seen);
    if (lstep_address_is_public(&seen) || !lstep_address_is_public(&contacts->entry.address))
        return;
    seen.ip = contacts->entry.address.ip;
    lstep_addresses_add(list, lstep_address_as_seen(seen));
}

void lstep_addresses_of(const lstep_contacts *contacts, const lstep_peer_address *where,
                        lstep_addresses *list)
{
    const lstep_member *member = lstep_match_member(&contacts->log->match, where->peer);
    lstep_addresses own = {0};
    if (member && !lstep_same_key(&member->profile.key, &where->key))
        member = NULL;
    if (member)
        (void)lstep_addresses_unpack(lstep_blob_bytes(member->addresses), &own);
    for (size_t i = 0; i < own.count; i++)
        lstep_addresses_add(list, own.items[i]);
    const lstep_address seen = lstep_address_as_seen(where->address);
    lstep_add_heard_address(contacts, list, seen);
    if (member && lstep_address_is_ip(&seen) && !lstep_addresses_have(&own, LSTEP_ADDRESS_MAPPED) &&
        !lstep_addresses_have(&own, LSTEP_ADDRESS_RELAYED))
        add_guesses(contacts, seen, member->profile.own_port, list);
}

void lstep_tell_addresses(const lstep_contacts *contacts, lstep_peer peer)
{
    const lstep_ports *ports = &contacts->context->ports;
    lstep_peer_address where;
    lstep_addresses addresses = {0};
    if (peer == contacts->context->self || !lstep_locate(contacts, peer, &where))
        return;
    lstep_addresses_of(contacts, &where, &addresses);
    ports->learn(ports->user, &where.key, &addresses);
}

void lstep_tell_new_addresses(lstep_contacts *contacts)
{
    const lstep_match *match = &contacts->log->match;
    if (match->index < contacts->told_index || contacts->context->now_us >= contacts->retell_us) {
        contacts->told_index = 0;
        contacts->retell_us = contacts->context->now_us + RETELL_US;
    }
    LSTEP_EACH (member, match->members)
        if (member->addresses_index > contacts->told_index &&
            (!member->departed || member->dormant || member->votes))
            lstep_tell_addresses(contacts, member->peer);
    contacts->told_index = match->index;
}

static void dial_peer(lstep_contacts *contacts, const lstep_peer_address *where)
{
    const lstep_peer_address *entry = &contacts->entry;
    lstep_destination destination = {.key = where->key};
    if (lstep_same_key(&where->key, &entry->key) && where->peer == entry->peer)
        lstep_addresses_add(&destination.addresses, entry->address);
    destination.given_count = destination.addresses.count;
    lstep_addresses_of(contacts, where, &destination.addresses);
    for (size_t i = 0; i < LSTEP_MOVES_MAX; i++)
        if (lstep_same_key(&contacts->moves[i].key, &where->key))
            lstep_addresses_add(&destination.addresses,
                                lstep_address_as_seen(contacts->moves[i].address));
    if (destination.addresses.count)
        (void)lstep_contact_dial(contacts, &destination);
}

lstep_contact *lstep_reach(lstep_contacts *contacts, lstep_peer peer)
{
    lstep_peer_address where;
    if (peer == contacts->context->self || !lstep_locate(contacts, peer, &where) ||
        lstep_same_key(&where.key, &contacts->context->profile.key))
        return NULL;
    bool any = false;
    lstep_contact *contact = best_for(contacts, &where.key, &any);
    if (!any)
        dial_peer(contacts, &where);
    lstep_contact_asked(contacts, contact);
    return contact;
}
