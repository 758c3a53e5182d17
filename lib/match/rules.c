#include "match/rules.h"

#include "base/memory.h"

#include <lockstep/ids.h>

#include <inttypes.h>

typedef struct setting {
    uint32_t *value;
    const char *name;
    uint32_t usual;
    uint32_t least;
    uint32_t most;
} setting;

static lstep_result settle(const setting *settings, size_t count, lstep_failure *failure)
{
    for (const setting *s = settings; s < settings + count; s++) {
        if (!*s->value)
            *s->value = s->usual;
        else if (*s->value < s->least || *s->value > s->most)
            return lstep_fail(failure, LSTEP_ERR_ARGUMENT, "%s is %u; it must be from %u to %u",
                              s->name, *s->value, s->least, s->most);
    }
    return LSTEP_OK;
}

lstep_result lstep_rules_settle(lstep_rules *rules, lstep_failure *failure)
{
#define LIMIT(field, usual, most)                                                                  \
    {                                                                                              \
        &rules->limits.field, "lstep_limits." #field, usual, 1, most                               \
    }
    const setting settings[] = {
        {&rules->silence_ms, "silence_ms", 500, 20, LSTEP_SILENCE_MS_MAX},
        {&rules->reservation_ms, "reservation_ms", 600000, 1, LSTEP_FOREVER},
        {&rules->snapshot_turns, "snapshot_turns", 1000, 1, UINT32_MAX},
        LIMIT(peers_max, 512, LSTEP_PEERS_CEILING),
        LIMIT(command_bytes_max, 16 << 10, LSTEP_COMMAND_BYTES_CEILING),
        LIMIT(command_refs_max, 4096, LSTEP_COMMAND_REFS_CEILING),
        LIMIT(command_creates_max, 1 << 16, LSTEP_COMMAND_CREATES_CEILING),
        LIMIT(turn_commands_max, 1 << 14, 1 << 20),
        LIMIT(turn_bytes_max, 0, 2 << 20),
        LIMIT(pending_commands_max, 1 << 16, 1 << 22),
        LIMIT(pending_bytes_max, 4 << 20, 256 << 20),
        LIMIT(message_bytes_max, 4 << 10, LSTEP_MESSAGE_BYTES_CEILING),
        LIMIT(settings_bytes_max, 64 << 10, LSTEP_SETTINGS_BYTES_CEILING),
        LIMIT(snapshot_bytes_max, 256 << 20, 1U << 31),
        LIMIT(content_bytes_max, 256 << 20, 1U << 31),
        LIMIT(lag_turns_max, 300, UINT32_MAX),
        LIMIT(handshakes_max, 64, 1024),
        LIMIT(handshakes_per_address_max, 16, 1024),
    };
#undef LIMIT
    return settle(settings, LSTEP_COUNT_OF(settings), failure);
}

lstep_result lstep_options_settle(lstep_start_options *options, lstep_failure *failure)
{
    if (options->mode != LSTEP_MODE_WAIT && options->mode != LSTEP_MODE_CLOCK)
        return lstep_fail(failure, LSTEP_ERR_ARGUMENT, "%d is no lstep_mode", (int)options->mode);
    if (options->first_id >= LSTEP_ID_DERIVED_MIN / 2)
        return lstep_fail(failure, LSTEP_ERR_ARGUMENT,
                          "first_id is %" PRIu64 "; it must be below 2^50", options->first_id);
    options->first_id = lstep_max(options->first_id, LSTEP_ID_GLOBAL_MIN);
    if (options->turn_deadline_ms == LSTEP_FOREVER)
        options->turn_deadline_ms = 0;
    const setting settings[] = {
        {&options->turn_us, "turn_us", options->mode == LSTEP_MODE_CLOCK ? 50000 : 0, 1,
         UINT32_MAX},
        {&options->load_deadline_ms, "load_deadline_ms", 300000, 1, LSTEP_FOREVER},
        {&options->hint_peers_max, "hint_peers_max", 16, 1,
         LSTEP_PLAYER_NEUTRAL - LSTEP_PLAYER_PLAYABLE_MIN},
    };
    return settle(settings, LSTEP_COUNT_OF(settings), failure);
}

lstep_result lstep_command_fits(const lstep_limits *limits, size_t payload_size, size_t ref_count,
                                size_t create_count, lstep_failure *failure)
{
    if (payload_size > limits->command_bytes_max)
        return lstep_fail(failure, LSTEP_ERR_TOO_BIG,
                          "a payload of %zu bytes is over command_bytes_max, %u", payload_size,
                          limits->command_bytes_max);
    if (ref_count > limits->command_refs_max)
        return lstep_fail(failure, LSTEP_ERR_TOO_BIG,
                          "%zu references are over command_refs_max, %u", ref_count,
                          limits->command_refs_max);
    if (create_count > limits->command_creates_max)
        return lstep_fail(failure, LSTEP_ERR_TOO_BIG,
                          "%zu creations are over command_creates_max, %u", create_count,
                          limits->command_creates_max);
    return LSTEP_OK;
}
