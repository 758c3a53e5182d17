/* Addresses and NATs. Every address ends in its machine's number, or that of its home's first. */
#include "sim/harness/world.h"

enum { MAPPING_US = 30000000, FIRST_RANDOM_PORT = 1024 };

static lstep_ip public_ip(const sim_peer *peer, uint8_t moves)
{
    return lstep_ipv4(UINT32_C(0xC6120000) | (uint32_t)moves << 8 | (uint8_t)(peer->index + 1));
}

static void give_address(sim_peer *peer)
{
    const uint8_t number = (uint8_t)(peer->index + 1);
    if (peer->home->nat == SIM_IPV6_ONLY)
        peer->ip = (lstep_ip){{0x20, 0x01, 0x0D, 0xB8, 0, peer->moves, 0, number, [15] = number}};
    else if (peer->home->nat == SIM_PUBLIC)
        peer->ip = public_ip(peer, peer->moves);
    else
        peer->ip = lstep_ipv4(SIM_FIRST_IP + ((uint32_t)peer->moves << 16) + (uint32_t)peer->index);
}

void sim_house(sim *world, sim_peer *peer)
{
    sim_nat nat = peer->index < SIM_DISTANCES ? world->config.homes[peer->index] : SIM_ON_LAN;
    sim_home *last = peer->index ? world->peers[peer->index - 1]->home : NULL;
    peer->home = &peer->own_home;
    if (nat == SIM_HOUSEMATE && last && last->nat >= SIM_PRESERVING)
        peer->home = last;
    else if (nat == SIM_ON_LAN)
        peer->home = &world->network.lan;
    else
        peer->own_home = (sim_home){.nat = nat == SIM_HOUSEMATE ? SIM_PRESERVING : nat,
                                    .ip = public_ip(peer, 0)};
    give_address(peer);
}

sim_peer *sim_owner_of(const sim *world, const lstep_address *address)
{
    const uint8_t *end = address->ip.bytes + sizeof address->ip;
    const int index = (lstep_ip_is_private(&address->ip) ? end[-2] << 8 : 0) + end[-1] - 1;
    return index >= 0 && index < world->peer_count ? world->peers[index] : NULL;
}

static sim_mapping *find_outer(const sim *world, const sim_home *home, uint16_t port,
                               const lstep_address *remote)
{
    LSTEP_EACH (mapping, home->mappings)
        if (mapping->outer_port == port && mapping->expires_us > world->now_us &&
            lstep_same_address(&mapping->remote, remote))
            return mapping;
    return NULL;
}

static sim_mapping *add_mapping(const sim *world, sim_home *home, sim_mapping added)
{
    added.expires_us = world->now_us + MAPPING_US;
    LSTEP_EACH (mapping, home->mappings)
        if (mapping->expires_us <= world->now_us) {
            *mapping = added;
            return mapping;
        }
    SIM_PUSH(home->mappings, added);
    return &home->mappings.items[home->mappings.count - 1];
}

static sim_mapping *map(sim *world, const sim_peer *sender, uint16_t port, const lstep_address *to)
{
    sim_home *home = sender->home;
    LSTEP_EACH (mapping, home->mappings)
        if (mapping->resident == sender->index && mapping->inner_port == port &&
            mapping->expires_us > world->now_us && lstep_same_address(&mapping->remote, to))
            return mapping;
    sim_mapping added = {sender->index, port, home->nat == SIM_SYMMETRIC ? 0 : port, *to, 0};
    while (!added.outer_port || find_outer(world, home, added.outer_port, to))
        added.outer_port =
            (uint16_t)sim_between(&world->network_random, FIRST_RANDOM_PORT, UINT16_MAX);
    return add_mapping(world, home, added);
}

bool sim_leave_home(sim *world, const sim_peer *sender, lstep_address *from,
                    const lstep_address *to)
{
    if (lstep_ip_is_private(&to->ip)) {
        const sim_peer *neighbour = sim_owner_of(world, to);
        return neighbour && neighbour->home == sender->home;
    }
    if (lstep_ip_is_v4(&to->ip) != lstep_ip_is_v4(&sender->ip))
        return false;
    if (sender->home->nat < SIM_PRESERVING)
        return true;
    /* No router here has a hairpin. */
    if (lstep_same_ip(&to->ip, &sender->home->ip))
        return false;
    sim_mapping *mapping = map(world, sender, from->port, to);
    mapping->expires_us = world->now_us + MAPPING_US;
    *from = lstep_ip_address(sender->home->ip, mapping->outer_port);
    return true;
}

sim_peer *sim_enter_home(sim *world, const lstep_address *from, lstep_address *to)
{
    sim_peer *owner = sim_owner_of(world, to);
    sim_home *home = owner->home;
    if (lstep_same_ip(&to->ip, &owner->ip))
        return owner;
    if (home->nat < SIM_PRESERVING || !lstep_same_ip(&to->ip, &home->ip))
        return NULL;
    sim_mapping *mapping = find_outer(world, home, to->port, from);
    if (!mapping && home->nat == SIM_NO_FIREWALL)
        mapping = add_mapping(world, home, (sim_mapping){SIM_NOBODY, 0, to->port, *from, 0});
    if (!mapping)
        return NULL;
    mapping->expires_us = world->now_us + MAPPING_US;
    to->port = mapping->inner_port;
    return mapping->resident == SIM_NOBODY ? NULL : world->peers[mapping->resident];
}

/* For a moment everyone in the home may seem lost. */
static void disturb(sim *world, const sim_peer *peer, bool is_whole_home)
{
    const uint64_t until_us =
        world->now_us + SIM_ROAMING_TIMEOUTS * UINT64_C(1000) * sim_timeout_ms(world);
    world->upsets++;
    for (int other = 0; other < world->peer_count; other++) {
        sim_peer *resident = world->peers[other];
        if (resident == peer || (is_whole_home && resident->home == peer->home))
            resident->troubled_until_us = lstep_max(resident->troubled_until_us, until_us);
    }
}

void sim_forget_mappings(sim *world, int peer)
{
    const sim_peer *resident = sim_peer_at(world, peer);
    if (resident->home->nat < SIM_PRESERVING)
        return;
    sim_note(world, peer, "HAS A ROUTER THAT FORGETS its mappings");
    resident->home->mappings.count = 0;
    disturb(world, resident, true);
}

bool sim_has_moved(const sim *world, int peer)
{
    return world->peers[peer]->moves || world->peers[peer]->home->moves;
}

void sim_move(sim *world, int peer)
{
    sim_peer *moved = sim_peer_at(world, peer);
    sim_home *home = moved->home;
    sim_note(world, peer, "GETS A NEW ADDRESS");
    if (home->nat >= SIM_PRESERVING) {
        home->ip.bytes[sizeof home->ip - 2] = ++home->moves;
        home->mappings.count = 0;
    } else {
        moved->moves++;
        give_address(moved);
    }
    disturb(world, moved, home->nat >= SIM_PRESERVING);
}

void sim_block(sim *world, int peer, int other)
{
    sim_note(world, peer, "CANNOT REACH peer%d but through a relay", other);
    sim_peer_at(world, peer)->routes[other].blocked = true;
    sim_peer_at(world, other)->routes[peer].blocked = true;
    disturb(world, world->peers[peer], false);
    disturb(world, world->peers[other], false);
}
