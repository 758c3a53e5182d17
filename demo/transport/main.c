/* Two players in one program, on a transport of the game's own. The mailboxes stand in for a
 * platform's relay service, which names a player by an account number. */
#include <lockstep/lockstep.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PLAYERS = 2, MAIL_MAX = 256, LETTER_BYTES = 1170, TURNS = 10 };

typedef struct letter {
    uint8_t from;
    uint32_t size;
    uint8_t bytes[LETTER_BYTES];
} letter;

typedef struct mailbox {
    uint8_t account;
    size_t first, count;
    letter letters[MAIL_MAX];
} mailbox;

static mailbox mailboxes[PLAYERS];

static int send_datagram(void *user, const lstep_transport_datagram *datagram)
{
    const mailbox *own = user;
    if (datagram->remote.byte_count != 1 || datagram->remote.bytes[0] >= PLAYERS)
        return 1; /* Nobody has that address, so it is lost. */
    mailbox *to = &mailboxes[datagram->remote.bytes[0]];
    if (to->count == MAIL_MAX)
        return 0; /* The library will try again. */
    letter *sent = &to->letters[(to->first + to->count++) % MAIL_MAX];
    sent->from = own->account;
    sent->size = datagram->byte_count;
    memcpy(sent->bytes, datagram->bytes, datagram->byte_count);
    return 1;
}

static int receive_datagram(void *user, lstep_transport_datagram *datagram)
{
    mailbox *own = user;
    if (!own->count)
        return 0;
    const letter *got = &own->letters[own->first++ % MAIL_MAX];
    own->count--;
    datagram->remote = (lstep_transport_address){.byte_count = 1, .bytes = {got->from}};
    datagram->byte_count = got->size <= datagram->byte_count ? got->size : 0;
    memcpy(datagram->bytes, got->bytes, datagram->byte_count);
    return 1;
}

static void require(lstep_session *session, lstep_result result)
{
    if (result == LSTEP_OK)
        return;
    fprintf(stderr, "%s\n", lstep_error(session));
    exit(EXIT_FAILURE);
}

static lstep_session *open_session(uint8_t account)
{
    mailboxes[account].account = account;
    const lstep_transport transport = {.size = sizeof transport,
                                       .user = &mailboxes[account],
                                       .send = send_datagram,
                                       .receive = receive_datagram,
                                       .datagram_bytes_max = LETTER_BYTES};
    /* With no network thread the mailboxes need no lock. */
    const lstep_config config = {
        .size = sizeof config, .flags = LSTEP_NO_THREAD, .transport = &transport};
    lstep_session *session = NULL;
    const lstep_result result = lstep_open(&config, &session);
    require(session, result);
    return session;
}

/* Returns how many turns have run. */
static int play(lstep_session *session, lstep_player side)
{
    int turns = 0;
    lstep_match_info match = {.size = sizeof match};
    for (const lstep_event *event; (event = lstep_poll(session));) {
        if (event->type == LSTEP_EVENT_JOINED) {
            require(session, lstep_claim(session, side));
            require(session, lstep_ready(session, 1));
        } else if (event->type == LSTEP_EVENT_LOBBY) {
            require(session, lstep_get_match(session, &match));
            if (match.phase == LSTEP_PHASE_LOBBY && match.host == lstep_self(session) &&
                match.peer_count == PLAYERS && !match.unready_count)
                require(session, lstep_start(session, &(lstep_start_options){
                                                          .size = sizeof(lstep_start_options),
                                                          .mode = LSTEP_MODE_CLOCK,
                                                          .turn_us = 10000}));
        } else if (event->type == LSTEP_EVENT_START) {
            require(session, lstep_loaded(session));
        } else if (event->type == LSTEP_EVENT_ENDED) {
            fprintf(stderr, "%s\n", event->notice->text);
            exit(EXIT_FAILURE);
        }
        turns += event->type == LSTEP_EVENT_TURN;
    }
    return turns;
}

int main(void)
{
    lstep_session *host = open_session(0);
    lstep_session *guest = open_session(1);
    require(host, lstep_host(host));
    require(host, lstep_set_sides(host, (lstep_side[]){{128, 0}, {129, 0}}, PLAYERS));
    require(guest,
            lstep_join_address(guest, &(lstep_transport_address){.byte_count = 1, .bytes = {0}}));
    for (int turns = 0; turns < TURNS; turns += play(guest, 129)) {
        play(host, 128);
        lstep_wait(host, 1);
    }
    lstep_path_info path = {.size = sizeof path};
    require(guest, lstep_get_path(guest, lstep_coordinator(guest), &path));
    printf("played over %s to account %s\n", lstep_path_kind_name(path.kind), path.address);
    lstep_close(guest);
    lstep_close(host);
    return EXIT_SUCCESS;
}
