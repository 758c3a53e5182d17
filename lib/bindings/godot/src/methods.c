/* The methods of LockstepSession whose signatures differ from those of their C functions. */
#include "generated.h"
#include "session.h"

#include <string.h>

void session_join_address(method_call *call)
{
    lstep_session *session = session_of(call);
    const native *given = &call->arguments[0];
    lstep_transport_address address = {.byte_count = (uint32_t)given->count};
    if (!session)
        return;
    if (!given->count || given->count > sizeof address.bytes) {
        refuse(call, LSTEP_ERR_ARGUMENT, "address has %zu bytes, and must have 1 to %zu",
               given->count, sizeof address.bytes);
        return;
    }
    memcpy(address.bytes, given->items, given->count);
    session_check(call, lstep_join_address(session, &address));
}

void session_get_own_addresses(method_call *call)
{
    lstep_session *session = session_of(call);
    const char *address;
    variant item;
    make_default(&call->result, TYPE(PACKED_STRING_ARRAY));
    for (uint32_t i = 0; session && (address = lstep_own_address(session, i)); i++) {
        make_text(&item, address);
        append(&call->result, &item);
    }
}

static void append_number(variant *array, int64_t number)
{
    variant item;
    make_int(&item, number);
    append(array, &item);
}

void session_get_sides(method_call *call)
{
    const lstep_session *session = session_of(call);
    make_default(&call->result, TYPE(PACKED_INT32_ARRAY));
    for (lstep_player side = 0; session && (side = lstep_next_side(session, side));)
        append_number(&call->result, side);
}

void session_get_peers(method_call *call)
{
    const lstep_session *session = session_of(call);
    make_default(&call->result, TYPE(PACKED_INT32_ARRAY));
    for (lstep_peer peer = 0; session && (peer = lstep_next_peer(session, peer));)
        append_number(&call->result, peer);
}

void session_send(method_call *call)
{
    lstep_session *session = session_of(call);
    const native *bytes = &call->arguments[0], *to = &call->arguments[1];
    /* In C a count of 0 means everyone, and a lone player's team chat must not become that. */
    if (!session || !to->count)
        return;
    const bool is_to_all = to->count == 1 && *(const int32_t *)to->items == EVERYONE;
    const size_t count = is_to_all ? 0 : to->count;
    session_check(call, lstep_send(session, to->items, count, bytes->items, bytes->count));
}

static void return_derived(method_call *call, lstep_id id)
{
    if (id)
        make_int(&call->result, (int64_t)id);
    else
        refuse(call, LSTEP_ERR_STATE,
               "IDs can be derived only in a handler of turn_verified or turn_predicted");
}

void session_derive_id(method_call *call)
{
    lstep_session *session = session_of(call);
    if (session)
        return_derived(call, lstep_derive_id(session));
}

void session_derive_id_for(method_call *call)
{
    lstep_session *session = session_of(call);
    const lstep_id cause = (lstep_id)call->arguments[0].number;
    const uint64_t tag = (uint64_t)call->arguments[1].number;
    if (session)
        return_derived(call, lstep_derive_id_for(session, cause, tag));
}

void session_submit(method_call *call)
{
    lstep_session *session = session_of(call);
    const native *payload = &call->arguments[1], *refs = &call->arguments[3];
    const lstep_command command = {.size = sizeof command,
                                   .player = (lstep_player)call->arguments[0].number,
                                   .create_count = (uint32_t)call->arguments[2].number,
                                   .ref_count = (uint32_t)refs->count,
                                   .refs = refs->items,
                                   .payload = payload->items,
                                   .payload_size = (uint32_t)payload->count};
    lstep_receipt receipt = {.size = sizeof receipt};
    if (!session)
        return;
    if (command.payload_size != payload->count || command.ref_count != refs->count)
        refuse(call, LSTEP_ERR_TOO_BIG, "the command has more than 2^32 bytes or references");
    else if (session_check(call, lstep_submit(session, &command, &receipt)))
        return_struct(call, &receipt);
}

void session_get_pending(method_call *call)
{
    lstep_session *session = session_of(call);
    const lstep_command *command = session ? lstep_pending(session, 0) : NULL;
    make_objects(&call->result, &command_class);
    for (; command; command = lstep_pending(session, command->ticket))
        append_struct(&call->result, &command_class, command);
}

void session_find_id(method_call *call)
{
    const lstep_session *session = session_of(call);
    uint64_t handle;
    if (session && lstep_find(session, (lstep_id)call->arguments[0].number, &handle) == LSTEP_OK)
        make_int(&call->result, (int64_t)handle);
    else
        make_int(&call->result, call->arguments[1].number);
}

void session_get_recorded_sections(method_call *call)
{
    const lstep_session *session = session_of(call);
    const char *section;
    uint64_t hash;
    variant key;
    make_default(&call->result, TYPE(DICTIONARY));
    for (uint32_t i = 0; session && (section = lstep_recorded_section(session, i, &hash)); i++) {
        make_text(&key, section);
        make_int(godot.dictionary_operator_index(data_of(&call->result), &key), (int64_t)hash);
        clear(&key);
    }
}

/* A script can only append to the reserved bytes, so no unwritten memory reaches other peers. */
void session_reserve_snapshot(method_call *call)
{
    session_state *state = call->self->state;
    const size_t capacity = (size_t)call->arguments[0].number;
    void *bytes = NULL;
    if (!session_of(call) ||
        !session_check(call, lstep_reserve_snapshot(state->session, capacity, &bytes)))
        return;
    state->snapshot = capacity ? bytes : NULL;
    state->snapshot_capacity = capacity;
    state->snapshot_size = 0;
}

static bool has_reserved(method_call *call)
{
    const session_state *state = call->self->state;
    return session_of(call) &&
           (state->snapshot || refuse(call, LSTEP_ERR_STATE, "call reserve_snapshot() first"));
}

void session_append_snapshot(method_call *call)
{
    session_state *state = call->self->state;
    const native *bytes = &call->arguments[0];
    if (!has_reserved(call) || !bytes->count)
        return;
    if (bytes->count > state->snapshot_capacity - state->snapshot_size) {
        refuse(call, LSTEP_ERR_TOO_BIG, "%zu more bytes do not fit: %zu of %zu are used",
               bytes->count, state->snapshot_size, state->snapshot_capacity);
        return;
    }
    memcpy(state->snapshot + state->snapshot_size, bytes->items, bytes->count);
    state->snapshot_size += bytes->count;
}

void session_commit_snapshot(method_call *call)
{
    session_state *state = call->self->state;
    const uint64_t next_turn = (uint64_t)call->arguments[0].number;
    if (has_reserved(call) &&
        session_check(call, lstep_commit_snapshot(state->session, next_turn, state->snapshot_size)))
        state->snapshot = NULL;
}
