/* Checking a configuration, and filling in its defaults. */
#include "base/sized.h"
#include "base/text.h"
#include "record/identity_file.h"
#include "session/session.h"

enum {
    MATCH_FLAGS = LSTEP_SNAPSHOTS | LSTEP_ANNOUNCE | LSTEP_DEDICATED,
    ALL_FLAGS = MATCH_FLAGS | LSTEP_NO_THREAD | LSTEP_OBSERVER | LSTEP_OFFLINE | LSTEP_TAKE_OVER |
                LSTEP_RELAY_ONLY | LSTEP_ADMIT_BY_ADDRESS,
    JOIN_DEFAULT_MS = 10000,
    SIMULATED_MS_MAX = 10000
};

static lstep_result copy_name(char to[LSTEP_NAME_MAX + 1], const char *from, const char *field,
                              lstep_failure *error)
{
    const size_t length = from ? strnlen(from, LSTEP_NAME_MAX + 1) : 0;
    if (length > LSTEP_NAME_MAX)
        return lstep_fail(error, LSTEP_ERR_TOO_BIG,
                          "lstep_config.%s is over LSTEP_NAME_MAX, %d bytes", field,
                          LSTEP_NAME_MAX);
    if (length && !lstep_text_is_plain(from, length))
        return lstep_fail(error, LSTEP_ERR_ARGUMENT,
                          "lstep_config.%s, \"%s\", has a control character or is not UTF-8", field,
                          from);
    lstep_copy(to, from, length);
    return LSTEP_OK;
}

static lstep_result copy_bind_address(char to[LSTEP_NAME_MAX + 1], const char *from,
                                      lstep_failure *error)
{
    char trimmed[LSTEP_NAME_MAX + 2] = "";
    size_t size = 0;
    const char *start = lstep_text_trim(from, &size);
    /* Not taken for "all addresses": that would open the match to everyone. */
    if (from && *from && !size)
        return lstep_fail(error, LSTEP_ERR_ARGUMENT, "lstep_config.bind_address is only blanks");
    lstep_copy(trimmed, start, lstep_min(size, LSTEP_NAME_MAX + 1));
    return copy_name(to, trimmed, "bind_address", error);
}

static lstep_result check_numbers(const lstep_config *config, lstep_failure *error)
{
    if (config->flags & ~(uint32_t)ALL_FLAGS)
        return lstep_fail(error, LSTEP_ERR_ARGUMENT, "lstep_config.flags has unknown bits, 0x%x",
                          config->flags & ~(uint32_t)ALL_FLAGS);
    if (config->port > UINT16_MAX)
        return lstep_fail(error, LSTEP_ERR_ARGUMENT, "port %u is over 65535", config->port);
    if (config->simulated_loss_percent > 100)
        return lstep_fail(error, LSTEP_ERR_ARGUMENT, "simulated_loss_percent is %u, over 100",
                          config->simulated_loss_percent);
    if (config->simulated_delay_ms > SIMULATED_MS_MAX ||
        config->simulated_jitter_ms > SIMULATED_MS_MAX)
        return lstep_fail(
            error, LSTEP_ERR_ARGUMENT, "a simulated delay of %u ms or jitter of %u ms is over %d",
            config->simulated_delay_ms, config->simulated_jitter_ms, SIMULATED_MS_MAX);
    if (config->identity && config->identity_file)
        return lstep_fail(error, LSTEP_ERR_ARGUMENT, "set identity or identity_file, not both");
    return lstep_sized_check_reserved(config->reserved, "lstep_config", error);
}

static lstep_result take_transport(lstep_setup *setup, const lstep_config *config,
                                   lstep_failure *error)
{
    if (config->bind_address || config->port || config->flags & LSTEP_ANNOUNCE)
        return lstep_fail(
            error, LSTEP_ERR_ARGUMENT,
            "bind_address, port and LSTEP_ANNOUNCE are for UDP, and this session has a transport");
    return lstep_transport_take(&setup->transport, config->transport, error);
}

static lstep_result take_rendezvous(lstep_session *session, const lstep_config *config)
{
    lstep_setup *setup = &session->setup;
    lstep_failure *error = &session->error;
    if (!config->rendezvous || !*config->rendezvous)
        return config->flags & LSTEP_RELAY_ONLY
                   ? lstep_fail(
                         error, LSTEP_ERR_ARGUMENT,
                         "LSTEP_RELAY_ONLY needs lstep_config.rendezvous, which gives the relay")
                   : LSTEP_OK;
    if (config->transport && !(setup->transport.flags & LSTEP_TRANSPORT_IP))
        return lstep_fail(error, LSTEP_ERR_ARGUMENT,
                          "a rendezvous service needs UDP, or a transport with LSTEP_TRANSPORT_IP");
    const lstep_result result = lstep_servers_read(config->rendezvous, NULL, error);
    if (result || config->flags & LSTEP_OFFLINE)
        return result;
    const size_t size = strlen(config->rendezvous) + 1;
    setup->rendezvous = lstep_realloc(session->allocator, NULL, size);
    if (!setup->rendezvous)
        return lstep_fail_memory(error);
    memcpy(setup->rendezvous, config->rendezvous, size);
    return LSTEP_OK;
}

static lstep_result make_credentials(lstep_session *session, const lstep_config *config)
{
    lstep_identity stored;
    lstep_failure line;
    lstep_result result = LSTEP_OK;
    if (config->identity_file) {
        result = lstep_make_identity(&stored);
        if (result)
            return lstep_fail(&session->error, result, "the system gives no random numbers");
        result = lstep_identity_file_load(config->identity_file, &stored, &session->error);
        if (!result && !lstep_identity_file_protect(config->identity_file, &line))
            lstep_session_owe_line(session, &line);
    }
    if (!result)
        result = lstep_credentials_make(
            &session->setup.credentials, config->identity_file ? &stored : config->identity,
            config->flags & LSTEP_OFFLINE ? NULL : config->password, &session->error);
    lstep_wipe(&stored, sizeof stored);
    return result;
}

lstep_result lstep_setup_take(lstep_session *session, const lstep_config *config)
{
    lstep_setup *setup = &session->setup;
    lstep_failure *error = &session->error;
    lstep_rules *rules = &setup->rules;
    *rules = (lstep_rules){.flags = config->flags & MATCH_FLAGS,
                           .silence_ms = config->silence_ms,
                           .absence_ms = config->absence_ms,
                           .reservation_ms = config->reservation_ms,
                           .snapshot_turns = config->snapshot_turns};
    setup->config = (lstep_config){.flags = config->flags,
                                   .port = config->port,
                                   .join_ms = config->join_ms ? config->join_ms : JOIN_DEFAULT_MS,
                                   .simulated_delay_ms = config->simulated_delay_ms,
                                   .simulated_jitter_ms = config->simulated_jitter_ms,
                                   .simulated_loss_percent = config->simulated_loss_percent};
    lstep_result result = check_numbers(config, error);
    if (!result && config->limits)
        result = lstep_sized_read(&rules->limits, sizeof rules->limits, config->limits,
                                  "lstep_limits", error);
    if (!result)
        result = lstep_rules_settle(rules, error);
    if (!result)
        result = copy_name(rules->game, config->game, "game", error);
    if (!result)
        result = copy_name(rules->name, config->name, "name", error);
    if (!result)
        result = copy_bind_address(setup->bind_address, config->bind_address, error);
    if (!result && config->transport)
        result = take_transport(setup, config, error);
    if (!result)
        result = take_rendezvous(session, config);
    if (!result && !(config->flags & LSTEP_OFFLINE))
        result = lstep_net_check(error);
    if (!result)
        result = make_credentials(session, config);
    setup->profile = (lstep_profile){.key = setup->credentials.public_key,
                                     .observer = config->flags & LSTEP_OBSERVER,
                                     .keeps_identity = config->identity || config->identity_file,
                                     .takes_over = config->flags & LSTEP_TAKE_OVER};
    memcpy(setup->profile.name, rules->name, sizeof rules->name);
    return result;
}

lstep_result lstep_simulate_network(lstep_session *session, uint32_t delay_ms, uint32_t jitter_ms,
                                    uint32_t loss_percent)
{
    if (!session)
        return LSTEP_ERR_ARGUMENT;
    if (session->use == LSTEP_USE_BROKEN)
        return LSTEP_ERR_STATE;
    const lstep_config simulated = {.simulated_delay_ms = delay_ms,
                                    .simulated_jitter_ms = jitter_ms,
                                    .simulated_loss_percent = loss_percent};
    const lstep_result result = check_numbers(&simulated, &session->error);
    if (result)
        return result;
    session->setup.config.simulated_delay_ms = delay_ms;
    session->setup.config.simulated_jitter_ms = jitter_ms;
    session->setup.config.simulated_loss_percent = loss_percent;
    if (session->use == LSTEP_USE_LIVE)
        lstep_pump_simulate(&session->pump, &simulated);
    return LSTEP_OK;
}
