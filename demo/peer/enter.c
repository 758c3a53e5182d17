#include "enter.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/address.h"
#include "common/messages.h"
#include "lan.h"
#include "lobby.h"
#include "sharing.h"

enum { DEFAULT_JOIN_MS = 10000 };

const char *enter_hint(lstep_result result)
{
    return result == LSTEP_ERR_GAME
               ? " (a match needs the same --trace, or --shared-traces, everywhere)"
               : "";
}

static int status_of(const lstep_session *session, lstep_result result)
{
    if (result == LSTEP_OK)
        return EXIT_SUCCESS;
    complain("%s%s", lstep_error(session), enter_hint(result));
    return result == LSTEP_ERR_ARGUMENT ? EXIT_USAGE : EXIT_FAILURE;
}

static const char *bind_address(const options *given)
{
    if (given->bind || given->verb != VERB_HOST)
        return given->bind;
    return given->rendezvous ? "::" : "127.0.0.1";
}

static lstep_result open_session(const options *given, const trace *match, lstep_session **session)
{
    /* With the trace in the game's name, the library turns away peers and files of other traces. */
    char game[LSTEP_NAME_MAX + 1];
    snprintf(game, sizeof game, GAME_NAME ", trace %016" PRIx64, match->shape);
    if (given->shared_traces)
        snprintf(game, sizeof game, GAME_NAME ", shared trace");
    lstep_config config = {.size = sizeof config,
                           .flags = LSTEP_SNAPSHOTS | (given->plays ? 0 : LSTEP_OBSERVER) |
                                    (given->take_over ? LSTEP_TAKE_OVER : 0) |
                                    (given->relay_only ? LSTEP_RELAY_ONLY : 0) |
                                    (given->admit_by_address ? LSTEP_ADMIT_BY_ADDRESS : 0),
                           .game = game,
                           .name = given->name,
                           .bind_address = bind_address(given),
                           .password = given->password,
                           .rendezvous = given->rendezvous,
                           .identity_file = given->identity,
                           .join_ms = (uint32_t)given->join_ms,
                           .silence_ms = (uint32_t)given->silence_ms,
                           .snapshot_turns = (uint32_t)given->snapshot_turns,
                           .simulated_delay_ms = (uint32_t)given->delay_ms,
                           .simulated_jitter_ms = (uint32_t)given->jitter_ms,
                           .simulated_loss_percent = (uint32_t)given->loss_percent};
    if (given->verb == VERB_HOST) {
        config.flags |= LSTEP_ANNOUNCE;
        config.port = DEFAULT_PORT;
    }
    if (given->port != UNSET)
        config.port = (uint32_t)given->port;
    if (given->absence_ms != UNSET) /* To the library, 0 would mean its default. */
        config.absence_ms = given->absence_ms ? (uint32_t)given->absence_ms : 1;
    return lstep_open(&config, session);
}

static int resume(const options *given, lstep_session *session, rules *chosen)
{
    lstep_file_info file = {.size = sizeof file};
    lstep_result result = lstep_replay_info(session, given->resume, &file);
    if (result == LSTEP_OK && given->turns <= file.end_turn) {
        complain("--turns %" PRIu64 " leaves nothing to play: %s goes on from turn %" PRIu64,
                 given->turns, given->resume, file.end_turn);
        return EXIT_USAGE;
    }
    if (result == LSTEP_OK)
        result = lstep_resume(session, given->resume);
    if (result != LSTEP_OK)
        return status_of(session, result);
    rules saved;
    if (!rules_fetch(&saved, session)) {
        complain("%s does not have the settings of lockstep-peer", given->resume);
        return EXIT_FAILURE;
    }
    return rules_choose(chosen, given, &saved) ? EXIT_SUCCESS : EXIT_USAGE;
}

static int host(const options *given, const trace *match, lstep_session *session)
{
    rules chosen;
    if (!given->resume && !rules_choose(&chosen, given, NULL))
        return EXIT_USAGE;
    const int status =
        given->resume ? resume(given, session, &chosen) : status_of(session, lstep_host(session));
    if (status != EXIT_SUCCESS)
        return status;
    if (given->shared_traces && !sharing_offer(session, given))
        return EXIT_FAILURE;
    /* Its own sides first, before anyone can learn the port. */
    if (!lobby_declare(session, match, &chosen) || !lobby_take_sides(session, given, &(seating){0}))
        return EXIT_FAILURE;
    const char *bound = bind_address(given);
    printf(strchr(bound, ':') && !strchr(bound, '[') ? "hosting on [%s]:%u\n"
                                                     : "hosting on %s:%u\n",
           bound, (unsigned)lstep_port(session));
    return EXIT_SUCCESS;
}

static int join(const options *given, lstep_session *session)
{
    lstep_listing found = {0};
    if (!given->operand &&
        !lan_find_only_match(given->join_ms ? given->join_ms : DEFAULT_JOIN_MS, &found))
        return EXIT_FAILURE;
    char address[ADDRESS_BYTES];
    complete_address(given->operand ? given->operand : found.address, given->rendezvous, address);
    if (!given->rendezvous && lstep_check_invite(address) == LSTEP_OK) {
        complain("joining by an invite code needs --rendezvous");
        return EXIT_USAGE;
    }
    const lstep_result result = lstep_join(session, address);
    if (result == LSTEP_OK)
        printf("joining %s from port %u\n", address, (unsigned)lstep_port(session));
    return status_of(session, result);
}

int enter_match(const options *given, const trace *match, lstep_session **session)
{
    const lstep_result opened = open_session(given, match, session);
    if (opened != LSTEP_OK)
        return status_of(*session, opened);
    if (given->verb == VERB_HOST)
        return host(given, match, *session);
    if (given->verb == VERB_JOIN)
        return join(given, *session);
    return status_of(*session, lstep_play(*session, given->operand));
}
