/* The calls that put a session in a live match. */
#include "rendezvous/invite_code.h"
#include "session/api/checks.h"
#include "session/files/reading.h"
#include "transport/address_text.h"
#include "transport/public_address.h"
#include "wire/state.h"

/* A member may have a link for following and one as a standby. */
enum { LINKS_FOR_A_PEER = 2, SPARE_LINKS = 16 };

static lstep_result open_net(lstep_session *session, bool loopback_alone)
{
    const lstep_setup *setup = &session->setup;
    const lstep_limits *limits = &setup->rules.limits;
    lstep_servers servers;
    const lstep_result result =
        setup->rendezvous ? lstep_servers_read(setup->rendezvous, &servers, &session->error)
                          : LSTEP_OK;
    if (result)
        return result;
    const lstep_net_options options = {
        .allocator = session->allocator,
        .credentials = &setup->credentials,
        .carrier = {.transport = setup->transport.size ? &setup->transport : NULL,
                    .bind_address = setup->bind_address[0] ? setup->bind_address : NULL,
                    .loopback_alone = loopback_alone && !setup->rendezvous,
                    .port = (uint16_t)setup->config.port},
        .servers = setup->rendezvous ? &servers : NULL,
        .is_relay_only = setup->config.flags & LSTEP_RELAY_ONLY,
        .links_max = LINKS_FOR_A_PEER * limits->peers_max + limits->handshakes_max + SPARE_LINKS,
        .handshakes_max = limits->handshakes_max,
        .handshakes_per_address_max = limits->handshakes_per_address_max,
        .delay_ms = setup->config.simulated_delay_ms,
        .jitter_ms = setup->config.simulated_jitter_ms,
        .loss_percent = setup->config.simulated_loss_percent};
    return lstep_pump_open_net(&session->pump, &options, &session->error);
}

static lstep_result open_pump(lstep_session *session, bool loopback_alone, lstep_profile *profile)
{
    const lstep_setup *setup = &session->setup;
    if (!(setup->config.flags & LSTEP_OFFLINE)) {
        const lstep_result result = open_net(session, loopback_alone);
        if (result)
            return result;
        session->setup.port = lstep_net_port(session->pump.net);
    }
    *profile = setup->profile;
    profile->own_port = session->setup.port;
    lstep_random(&profile->run, sizeof profile->run);
    if (!lstep_pump_open(&session->pump, session->allocator, profile, &session->large_snapshots))
        return lstep_fail_memory(&session->error);
    return LSTEP_OK;
}

/* Puts the session to use, or on a failure back as it was. */
static lstep_result finish(lstep_session *session, lstep_result result)
{

    if (!result && !(session->setup.config.flags & (LSTEP_NO_THREAD | LSTEP_OFFLINE)) &&
        !lstep_pump_start_thread(&session->pump))
        result = lstep_fail(&session->error, LSTEP_ERR_MEMORY, "cannot start the network thread");
    if (!result) {
        session->use = LSTEP_USE_LIVE;
        return LSTEP_OK;
    }
    lstep_pump_close(&session->pump);
    lstep_inbox_free(&session->inbox);
    lstep_view_free(&session->view);
    lstep_session_context_reset(session);
    session->setup.port = 0;
    return result;
}

/* The view takes the lobby at once, so that the lobby calls work before the first poll. */
static bool open_lobby(lstep_session *session, lstep_match *match, lstep_blob *save)
{
    const lstep_setup *setup = &session->setup;
    lstep_invite_key key = {0};
    if (setup->rendezvous) {
        lstep_invite_make(&match->invite, &key);
        match->needs_invite =
            !setup->credentials.has_password && !(setup->config.flags & LSTEP_ADMIT_BY_ADDRESS);
    }
    lstep_checkpoint lobby = {.index = match->index,
                              .state = lstep_match_serialise(match),
                              .world = lstep_blob_retain(save)};
    const bool made = lobby.state != NULL;
    if (made)
        lstep_core_host(session->pump.core, &lobby, &key);
    lstep_checkpoint_release(&lobby);
    if (!made)
        return false;
    lstep_pump_step(&session->pump);
    const lstep_entry *no_turn = NULL;
    uint64_t due_us = 0;
    return lstep_inbox_collect(session) && !session->inbox.outputs.status.ended &&
           lstep_view_advance(session, LSTEP_TURNS_HELD, &no_turn, &due_us) ==
               LSTEP_ADVANCE_MOVED &&
           !session->context.failure.result;
}

static lstep_result host(lstep_session *session, lstep_playback *playback)
{
    lstep_match match = {.allocator = session->allocator, .rules = session->setup.rules};
    lstep_blob *save = NULL;
    lstep_profile profile;
    lstep_random(&match.match_id, sizeof match.match_id);
    lstep_random(&match.lineage, sizeof match.lineage);
    match.match_id |= 1;
    match.lineage |= 1;
    lstep_result result = open_pump(session, false, &profile);
    if (!result && !lstep_match_found(&match, &profile))
        result = lstep_fail_memory(&session->error);
    if (!result && playback)
        result = lstep_take_save(session, &match, playback, &save);
    if (!result && !open_lobby(session, &match, save))
        result = lstep_fail_memory(&session->error);
    lstep_blob_release(save);
    lstep_match_free(&match);
    return finish(session, result);
}

lstep_result lstep_host(lstep_session *session)
{
    const lstep_result result = lstep_check_unused(session);
    return result ? result : host(session, NULL);
}

lstep_result lstep_resume(lstep_session *session, const char *path)
{
    lstep_playback *playback = NULL;
    lstep_result result = lstep_check_unused(session);
    if (!result)
        result = lstep_open_file(session, path, true, &playback);
    if (!result)
        result = host(session, playback);
    if (!result)
        lstep_mention_cut(session, playback, path);
    lstep_playback_close(playback);
    return result;
}

static lstep_result check_may_join(lstep_session *session, const void *address)
{
    const lstep_result result = lstep_check_unused(session);
    if (result)
        return result;
    if (!address)
        return lstep_fail(&session->error, LSTEP_ERR_ARGUMENT, "the address is null");
    if (session->setup.config.flags & LSTEP_OFFLINE)
        return lstep_fail(&session->error, LSTEP_ERR_STATE,
                          "an offline session cannot join a match");
    return LSTEP_OK;
}

static lstep_result join(lstep_session *session, const lstep_invite *invite,
                         const lstep_addresses *addresses)
{
    const lstep_setup *setup = &session->setup;
    bool is_loopback = addresses->count > 0;
    for (size_t i = 0; i < addresses->count; i++)
        is_loopback &= lstep_address_reach(&addresses->items[i]) == 1;
    lstep_profile profile;
    const lstep_result result = open_pump(session, is_loopback, &profile);
    if (!result)
        lstep_core_join(session->pump.core, invite, addresses, setup->rules.game,
                        setup->config.join_ms);
    return finish(session, result);
}

lstep_result lstep_join(lstep_session *session, const char *address)
{
    lstep_result result = check_may_join(session, address);
    if (result)
        return result;
    const lstep_setup *setup = &session->setup;
    if (setup->transport.size && !(setup->transport.flags & LSTEP_TRANSPORT_IP))
        return lstep_fail(
            &session->error, LSTEP_ERR_STATE,
            "this session's transport has addresses of its own; call lstep_join_address()");
    lstep_invite invite = {0};
    lstep_addresses found = {0};
    if (lstep_check_invite(address) == LSTEP_ERR_ARGUMENT)
        result = lstep_resolve_address(address, &found, &session->error);
    else
        result = lstep_invite_read(address, &invite, &session->error);
    if (!result && invite.secret && !setup->rendezvous)
        result =
            lstep_fail(&session->error, LSTEP_ERR_STATE,
                       "joining by an invite code needs a rendezvous service, and none is set");
    return result ? result : join(session, &invite, &found);
}

lstep_result lstep_join_address(lstep_session *session, const lstep_transport_address *address)
{
    const lstep_result result = check_may_join(session, address);
    if (result)
        return result;
    const lstep_transport *transport = &session->setup.transport;
    lstep_addresses given = {0};
    lstep_addresses_add(
        &given,
        lstep_address_import(address, !transport->size || transport->flags & LSTEP_TRANSPORT_IP));
    if (!given.count)
        return lstep_fail(&session->error, LSTEP_ERR_ARGUMENT,
                          "the address, of %u bytes, names no peer on this transport",
                          address->byte_count);
    return join(session, &(lstep_invite){0}, &given);
}
