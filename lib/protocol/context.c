#include "protocol/context.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

enum { UNREAD_BYTES_MAX = 4 << 20 };

void lstep_context_init(lstep_context *context, const lstep_allocator *allocator,
                        const lstep_ports *ports, const lstep_profile *profile, uint64_t seed,
                        uint64_t now_us)
{
    *context = (lstep_context){.allocator = allocator,
                               .ports = *ports,
                               .profile = *profile,
                               .random = seed,
                               .now_us = now_us};
    context->out.ordered = context->out.notices = lstep_queue_make(allocator, 1);
}

void lstep_context_free(lstep_context *context)
{
    lstep_ordered_outputs_free(&context->out.ordered);
    lstep_queue_free(&context->out.notices);
}

uint64_t lstep_context_begin(lstep_context *context, uint64_t now_us, lstep_game_position game)
{
    LSTEP_ASSERT(game.read.ordered <= context->posted.ordered &&
                 game.read.notices <= context->posted.notices);
    const uint64_t gap_us = now_us - lstep_min(now_us, context->now_us);
    context->now_us += gap_us;
    context->game = game;
    context->due_us = UINT64_MAX;
    if (context->silence_us && gap_us > context->silence_us)
        context->woke_us = now_us;
    return gap_us;
}

void lstep_context_set_self(lstep_context *context, lstep_peer self)
{
    LSTEP_ASSERT(self && !context->self);
    context->self = self;
}

void lstep_context_set_role(lstep_context *context, lstep_role role)
{
    LSTEP_ASSERT(role == LSTEP_ROLE_FOLLOWER || role == LSTEP_ROLE_COORDINATOR);
    if (lstep_is_alive(context))
        context->role = role;
}

void lstep_context_set_silence(lstep_context *context, uint32_t silence_ms)
{
    context->silence_us = (uint64_t)silence_ms * 1000;
}

void lstep_context_set_addresses(lstep_context *context, const lstep_addresses *own)
{
    (void)lstep_addresses_pack(own->items, own->count, &context->own_addresses);
}

void lstep_context_set_invite_key(lstep_context *context, const lstep_invite_key *key)
{
    context->invite_key = *key;
}

void lstep_context_begin_leaving(lstep_context *context)
{
    context->leaving_us = context->now_us;
}

void lstep_context_set_status(lstep_context *context, const lstep_status *status)
{
    context->out.status = *status;
}

lstep_outputs *lstep_context_outputs(lstep_context *context)
{
    return &context->out;
}

bool lstep_is_due(lstep_context *context, uint64_t at_us)
{
    if (context->now_us >= at_us)
        return true;
    context->due_us = lstep_min(context->due_us, at_us);
    return false;
}

void lstep_wake_at(lstep_context *context, uint64_t at_us)
{
    context->due_us = lstep_min(context->due_us, at_us);
}

bool lstep_every(lstep_context *context, uint64_t *timer_us, uint64_t interval_us)
{
    if (!lstep_is_due(context, *timer_us))
        return false;
    *timer_us = context->now_us + interval_us;
    lstep_wake_at(context, *timer_us);
    return true;
}

uint64_t lstep_draw(lstep_context *context)
{
    /* Hashed, so that a public draw (a match ID) does not give away a private one (a lineage). */
    const uint64_t state[2] = {context->random++, context->profile.run};
    return lstep_hash(state, sizeof state);
}

uint32_t lstep_new_token(lstep_context *context)
{
    return ++context->last_token;
}

void lstep_end(lstep_context *context, lstep_result result, const char *format, ...)
{
    if (!lstep_is_alive(context))
        return;
    lstep_failure *ending = &context->out.ending;
    context->role = LSTEP_ROLE_ENDED;
    ending->result = result;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(ending->text, sizeof ending->text, format, arguments);
    va_end(arguments);
    lstep_text_make_plain(ending->text);
}

void lstep_end_departed(lstep_context *context, lstep_result end_reason)
{
    if (context->leaving_us)
        lstep_end(context, LSTEP_OK, "this peer has left the match");
    else if (end_reason == LSTEP_ERR_KICKED)
        lstep_end(context, end_reason, "the host has kicked this peer");
    else if (end_reason == LSTEP_ERR_REPLACED)
        lstep_end(context, end_reason,
                  "a later run with the same identity has taken this peer's place");
    else if (end_reason == LSTEP_ERR_CLOSED)
        lstep_end(context, end_reason,
                  "the match has closed: the last peer to coordinate it has left");
    else if (end_reason == LSTEP_ERR_MATCH_FULL)
        lstep_end(context, end_reason, "the match has filled up while this peer was away");
    else if (end_reason == LSTEP_ERR_DESYNC)
        lstep_end(context, end_reason,
                  "this peer's game state kept differing from the other players', though it was "
                  "repaired each time");
    else if (end_reason == LSTEP_ERR_PROTOCOL)
        lstep_end(context, end_reason,
                  "the coordinator has dropped this peer for breaking the protocol");
    else
        lstep_end(context, LSTEP_ERR_TIMEOUT,
                  "the match has dropped this peer, which was silent or loading for too long");
}

bool lstep_outputs_are_full(const lstep_context *context)
{
    return context->posted.ordered - context->game.read.ordered > UNREAD_BYTES_MAX;
}

void *lstep_output_ordered(lstep_context *context, lstep_output_type type, size_t size)
{
    LSTEP_ASSERT(type <= LSTEP_OUTPUT_JUMP);
    void *record = lstep_queue_add(&context->out.ordered, type, size);
    if (lstep_allocated(context, record != NULL))
        context->posted.ordered += lstep_output_weight(size);
    return record;
}

bool lstep_output_notice(lstep_context *context, lstep_output_type type, const void *header,
                         size_t header_size, lstep_bytes body)
{
    /* Hints are soon worthless, and must leave room for messages. */
    const uint64_t unread_max =
        type == LSTEP_OUTPUT_HINT ? UNREAD_BYTES_MAX / 16 : UNREAD_BYTES_MAX;
    if (context->posted.notices - context->game.read.notices > unread_max &&
        type != LSTEP_OUTPUT_CUT_OFF && type != LSTEP_OUTPUT_RECONNECTED &&
        type != LSTEP_OUTPUT_INVITE && type != LSTEP_OUTPUT_CONTENT)
        return false;
    context->posted.notices += lstep_output_weight(header_size + body.size);
    return lstep_allocated(
        context, lstep_queue_push(&context->out.notices, type, header, header_size, body));
}

void lstep_output_line(lstep_context *context, lstep_result result, const char *format, ...)
{
    lstep_failure line = {.result = result};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    lstep_text_make_plain(line.text);
    lstep_output_notice(context, LSTEP_OUTPUT_LOG, &line, sizeof line, (lstep_bytes){0});
}
