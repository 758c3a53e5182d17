/* A real match on loopback, whose joiners reach the host through relays that spoil its traffic. */
#include "crypto/greeting.h"
#include "net/support/damage.h"
#include "net/support/stranger.h"
#include "platform/clock.h"

#include <lockstep/lockstep.h>

#include <criterion/criterion.h>

enum {
    PEERS = 3,
    BAD_DATAGRAMS = 20000,
    BAD_FOR_EACH_GOOD = 8,
    TAPE_LENGTH = 64,
    TURNS_AFTER = 20,
    TURNS_MAX = 20000,
    PATIENCE_US = 120000000
};

typedef struct recording {
    lstep_address to;
    lstep_datagram datagram;
} recording;

typedef struct relay {
    lstep_socket socket;
    lstep_address host;
    lstep_address joiner;
    uint64_t seed;
    uint64_t passed;
    uint64_t spoiled;
    recording tape[TAPE_LENGTH];
} relay;

typedef struct peer {
    lstep_session *session;
    lstep_player side;
    uint64_t turns;
    uint64_t commands;
    uint64_t world;
} peer;

static void pass_on(relay *through, bool spoils)
{
    recording heard;
    lstep_route from;
    while (lstep_udp_receive(&through->socket, &from, &heard.datagram)) {
        const lstep_bytes good = lstep_datagram_bytes(&heard.datagram);
        uint8_t damaged[DAMAGED_BYTES_MAX];
        heard.to =
            lstep_same_address(&from.address, &through->host) ? through->joiner : through->host;
        for (int i = 1; spoils && i < BAD_FOR_EACH_GOOD; i++) {
            const lstep_bytes bad = damage(good, &through->seed, damaged);
            send_to(&through->socket, heard.to, bad);
            /* Noise of an unencrypted kind is now and then taken in, to no effect. */
            through->spoiled +=
                bad.size < LSTEP_HEAD_BYTES || lstep_head_kind(bad.data) >= LSTEP_DATAGRAM_QUICK;
        }
        send_to(&through->socket, heard.to, good);
        through->tape[through->passed++ % TAPE_LENGTH] = heard;
        if (!spoils)
            continue;
        const recording *old =
            &through->tape[through->seed % lstep_min(through->passed, TAPE_LENGTH)];
        send_to(&through->socket, old->to, lstep_datagram_bytes(&old->datagram));
        through->spoiled++;
    }
}

static void require(const peer *caller, lstep_result result)
{
    if (result != LSTEP_OK)
        cr_assert_fail("side %d: %s", caller->side, lstep_error(caller->session));
}

static void play(peer *player)
{
    const lstep_command command = {.size = sizeof command,
                                   .player = player->side,
                                   .create_count = 1,
                                   .payload = &player->world,
                                   .payload_size = sizeof player->world};
    require(player, lstep_submit(player->session, &command, NULL));
    require(player, lstep_end_turn(player->session, player->side, player->turns));
}

static void run_turn(peer *player, const lstep_turn *turn)
{
    if (turn->number != player->turns++ || turn->change_count)
        cr_assert_fail("turn %u is out of order or changes a side", (unsigned)turn->number);
    for (uint32_t i = 0; i < turn->command_count; i++, player->commands++) {
        const lstep_command *command = lstep_turn_command(turn, i);
        player->world = player->world * 31 + command->first_id * (uint64_t)command->player +
                        lstep_hash(command->payload, command->payload_size);
    }
}

static void poll_all(peer *player, uint64_t last_turn)
{
    for (const lstep_event *event = NULL; (event = lstep_poll(player->session));) {
        if (event->type == LSTEP_EVENT_JOINED) {
            require(player, lstep_claim(player->session, player->side));
            require(player, lstep_ready(player->session, 1));
        } else if (event->type == LSTEP_EVENT_START) {
            require(player, lstep_loaded(player->session));
            play(player);
        } else if (event->type == LSTEP_EVENT_TURN) {
            run_turn(player, event->turn);
            if (player->turns < last_turn)
                play(player);
        } else if (event->type != LSTEP_EVENT_LOBBY && event->type != LSTEP_EVENT_WAITING &&
                   event->type != LSTEP_EVENT_LOG) {
            cr_assert_fail("side %d got event %d", player->side, event->type);
        }
    }
}

static lstep_address address_of(const peer *player)
{
    return loopback(lstep_port(player->session));
}

static void join_through(relay *through, const peer *host, peer *joiner)
{
    char address[LSTEP_ADDRESS_TEXT_BYTES];
    through->socket = stranger_open(LSTEP_LOOPBACK_IPV4);
    lstep_address_text(&through->socket.address, address);
    require(joiner, lstep_join(joiner->session, address));
    through->host = address_of(host);
    through->joiner = address_of(joiner);
    through->seed = (uint64_t)joiner->side;
}

static void open_all(peer *peers, relay *relays)
{
    const lstep_side sides[PEERS] = {{128, 0}, {129, 0}, {130, 0}};
    /* No pause of a busy machine is to count as silence. */
    const lstep_config config = {.size = sizeof config,
                                 .flags = LSTEP_NO_THREAD,
                                 .bind_address = "127.0.0.1",
                                 .silence_ms = 60000};
    for (size_t i = 0; i < PEERS; i++) {
        peers[i].side = sides[i].player;
        require(&peers[i], lstep_open(&config, &peers[i].session));
    }
    require(peers, lstep_host(peers->session));
    require(peers, lstep_set_sides(peers->session, sides, PEERS));
    for (size_t i = 1; i < PEERS; i++)
        join_through(&relays[i], peers, &peers[i]);
}

static bool is_lobby_full(const peer *host)
{
    size_t count = 0;
    for (lstep_peer at = 0; (at = lstep_next_peer(host->session, at));)
        count++;
    return count == PEERS;
}

Test(match, twenty_thousand_bad_datagrams_change_nothing)
{
    static relay relays[PEERS];
    peer peers[PEERS] = {{0}};
    uint64_t last_turn = TURNS_MAX;
    uint64_t spoiled = 0;
    bool has_started = false;
    open_all(peers, relays);
    for (const uint64_t end_us = lstep_clock_us() + PATIENCE_US;
         lstep_min(lstep_min(peers[0].turns, peers[1].turns), peers[2].turns) < last_turn &&
         lstep_clock_us() < end_us;) {
        for (size_t i = 0; i < PEERS; i++)
            poll_all(&peers[i], last_turn);
        for (size_t i = 1; i < PEERS; i++)
            pass_on(&relays[i], peers[i].turns > 0 && last_turn == TURNS_MAX);
        has_started =
            has_started || (is_lobby_full(peers) && lstep_start(peers->session, NULL) == LSTEP_OK);
        spoiled = relays[1].spoiled + relays[2].spoiled;
        if (spoiled >= BAD_DATAGRAMS && last_turn == TURNS_MAX)
            last_turn = peers->turns + TURNS_AFTER;
        lstep_clock_sleep(100);
    }

    uint64_t rejected = 0;
    for (size_t i = 0; i < PEERS; i++) {
        lstep_stats stats = {.size = sizeof stats};
        require(&peers[i], lstep_get_stats(peers[i].session, &stats));
        rejected += stats.packets_rejected;
        cr_assert(peers[i].turns == last_turn && peers[i].commands == PEERS * last_turn);
        cr_assert_eq(peers[i].world, peers->world);
        lstep_close(peers[i].session);
        if (i > 0)
            lstep_socket_close(&relays[i].socket);
    }
    cr_assert_geq(spoiled, BAD_DATAGRAMS);
    cr_assert_geq(rejected, spoiled, "%u of %u", (unsigned)rejected, (unsigned)spoiled);
}
