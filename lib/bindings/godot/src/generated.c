/* Written by lib/bindings/generator/main.py. Do not edit. */
/* clang-format off */
#include "generated.h"

#include "session.h"

_Static_assert(ARGUMENTS_MAX >= 4, "a method has more arguments");

static const member notice_fields[] = {
    {.name = "result", .type = {.kind = KIND_ENUM, .group = "Result"}, INLINE(lstep_notice,
        result)},
    {.name = "text", .type = {.kind = KIND_TEXT}, POINTER(lstep_notice, text)},
};
const class_info notice_class = {
    .name = "LockstepNotice",
    .parent = "RefCounted",
    .struct_size = sizeof(lstep_notice),
    .is_sized = true,
    .fields = notice_fields,
    .field_count = 2,
};

static const member start_info_fields[] = {
    {.name = "mode", .type = {.kind = KIND_ENUM, .group = "Mode"}, INLINE(lstep_start_info, mode)},
    {.name = "turn_us", .type = {.kind = KIND_U32}, INLINE(lstep_start_info, turn_us)},
    {.name = "turn_deadline_ms", .type = {.kind = KIND_U32}, INLINE(lstep_start_info,
        turn_deadline_ms)},
    {.name = "match_id", .type = {.kind = KIND_I64}, INLINE(lstep_start_info, match_id)},
    {.name = "seed", .type = {.kind = KIND_I64}, INLINE(lstep_start_info, seed)},
    {.name = "first_id", .type = {.kind = KIND_I64}, INLINE(lstep_start_info, first_id)},
    {.name = "void_from", .type = {.kind = KIND_I64}, INLINE(lstep_start_info, void_from)},
    {.name = "settings", .type = {.kind = KIND_BYTES}, POINTER(lstep_start_info, settings),
        COUNT(lstep_start_info, settings_size)},
    {.name = "sides", .type = {.kind = KIND_OBJECTS, .of = &side_class}, POINTER(lstep_start_info,
        sides), COUNT(lstep_start_info, side_count)},
};
const class_info start_info_class = {
    .name = "LockstepStartInfo",
    .parent = "RefCounted",
    .struct_size = sizeof(lstep_start_info),
    .is_sized = true,
    .fields = start_info_fields,
    .field_count = 9,
};

static const member turn_fields[] = {
    {.name = "number", .type = {.kind = KIND_I64}, INLINE(lstep_turn, number)},
    {.name = "flags", .type = {.kind = KIND_FLAGS, .group = "TurnFlags"}, INLINE(lstep_turn,
        flags)},
    {.name = "changes", .type = {.kind = KIND_OBJECTS, .of = &side_change_class},
        POINTER(lstep_turn, changes), COUNT(lstep_turn, change_count)},
    {.name = "commands", .type = {.kind = KIND_OBJECTS, .of = &command_class}},
};
static const method turn_methods[] = {
    {.name = "get_input", .result = {.kind = KIND_BYTES}, .run = turn_get_input, .argument_count =
        1, .arguments = (const member[]){{.name = "player", .type = {.kind = KIND_I32}}}},
};
const class_info turn_class = {
    .name = "LockstepTurn",
    .parent = "RefCounted",
    .hooks = &turn_hooks,
    .struct_size = sizeof(lstep_turn),
    .is_sized = true,
    .fields = turn_fields,
    .field_count = 4,
    .methods = turn_methods,
    .method_count = 1,
};

static const member command_fields[] = {
    {.name = "player", .type = {.kind = KIND_I32}, INLINE(lstep_command, player)},
    {.name = "create_count", .type = {.kind = KIND_U32}, INLINE(lstep_command, create_count)},
    {.name = "first_id", .type = {.kind = KIND_I64}, INLINE(lstep_command, first_id)},
    {.name = "refs", .type = {.kind = KIND_INT64S}, POINTER(lstep_command, refs),
        COUNT(lstep_command, ref_count)},
    {.name = "payload", .type = {.kind = KIND_BYTES}, POINTER(lstep_command, payload),
        COUNT(lstep_command, payload_size)},
    {.name = "ticket", .type = {.kind = KIND_I64}, INLINE(lstep_command, ticket)},
};
const class_info command_class = {
    .name = "LockstepCommand",
    .parent = "RefCounted",
    .struct_size = sizeof(lstep_command),
    .is_sized = true,
    .fields = command_fields,
    .field_count = 6,
};

static const member receipt_fields[] = {
    {.name = "ticket", .type = {.kind = KIND_I64}, INLINE(lstep_receipt, ticket)},
    {.name = "first_id", .type = {.kind = KIND_I64}, INLINE(lstep_receipt, first_id)},
};
const class_info receipt_class = {
    .name = "LockstepReceipt",
    .parent = "RefCounted",
    .struct_size = sizeof(lstep_receipt),
    .is_sized = true,
    .fields = receipt_fields,
    .field_count = 2,
};

static const member side_change_fields[] = {
    {.name = "player", .type = {.kind = KIND_I32}, INLINE(lstep_side_change, player)},
    {.name = "flags", .type = {.kind = KIND_FLAGS, .group = "SideFlags"}, INLINE(lstep_side_change,
        flags)},
    {.name = "state", .type = {.kind = KIND_ENUM, .group = "SideState"}, INLINE(lstep_side_change,
        state)},
    {.name = "reason", .type = {.kind = KIND_ENUM, .group = "SideReason"}, INLINE(lstep_side_change,
        reason)},
    {.name = "peer", .type = {.kind = KIND_U32}, INLINE(lstep_side_change, peer)},
};
const class_info side_change_class = {
    .name = "LockstepSideChange",
    .parent = "RefCounted",
    .struct_size = sizeof(lstep_side_change),
    .fields = side_change_fields,
    .field_count = 5,
};

static const member world_copy_fields[] = {
    {.name = "from", .type = {.kind = KIND_U32}, INLINE(lstep_world_copy, from)},
    {.name = "to", .type = {.kind = KIND_U32}, INLINE(lstep_world_copy, to)},
};
const class_info world_copy_class = {
    .name = "LockstepWorldCopy",
    .parent = "RefCounted",
    .struct_size = sizeof(lstep_world_copy),
    .is_sized = true,
    .fields = world_copy_fields,
    .field_count = 2,
};

static const member waiting_fields[] = {
    {.name = "deadline_ms", .type = {.kind = KIND_U32}, INLINE(lstep_waiting, deadline_ms)},
    {.name = "turn", .type = {.kind = KIND_I64}, INLINE(lstep_waiting, turn)},
    {.name = "players", .type = {.kind = KIND_INT32S}, POINTER(lstep_waiting, players),
        COUNT(lstep_waiting, player_count)},
    {.name = "loading", .type = {.kind = KIND_BOOL}, INLINE(lstep_waiting, loading)},
};
const class_info waiting_class = {
    .name = "LockstepWaiting",
    .parent = "RefCounted",
    .struct_size = sizeof(lstep_waiting),
    .is_sized = true,
    .fields = waiting_fields,
    .field_count = 4,
};

static const member message_fields[] = {
    {.name = "from", .type = {.kind = KIND_U32}, INLINE(lstep_message, from)},
    {.name = "bytes", .type = {.kind = KIND_BYTES}, POINTER(lstep_message, bytes),
        COUNT(lstep_message, byte_count)},
};
const class_info message_class = {
    .name = "LockstepMessage",
    .parent = "RefCounted",
    .struct_size = sizeof(lstep_message),
    .is_sized = true,
    .fields = message_fields,
    .field_count = 2,
};

static const member missed_fields[] = {
    {.name = "from", .type = {.kind = KIND_U32}, INLINE(lstep_missed, from)},
    {.name = "count", .type = {.kind = KIND_I64}, INLINE(lstep_missed, count)},
};
const class_info missed_class = {
    .name = "LockstepMissed",
    .parent = "RefCounted",
    .struct_size = sizeof(lstep_missed),
    .is_sized = true,
    .fields = missed_fields,
    .field_count = 2,
};

static const member pause_info_fields[] = {
    {.name = "by", .type = {.kind = KIND_U32}, INLINE(lstep_pause_info, by)},
    {.name = "paused", .type = {.kind = KIND_BOOL}, INLINE(lstep_pause_info, paused)},
    {.name = "speed_percent", .type = {.kind = KIND_U32}, INLINE(lstep_pause_info, speed_percent)},
};
const class_info pause_info_class = {
    .name = "LockstepPauseInfo",
    .parent = "RefCounted",
    .struct_size = sizeof(lstep_pause_info),
    .is_sized = true,
    .fields = pause_info_fields,
    .field_count = 3,
};

static const member roles_fields[] = {
    {.name = "coordinator", .type = {.kind = KIND_U32}, INLINE(lstep_roles, coordinator)},
    {.name = "host", .type = {.kind = KIND_U32}, INLINE(lstep_roles, host)},
    {.name = "previous_coordinator", .type = {.kind = KIND_U32}, INLINE(lstep_roles,
        previous_coordinator)},
    {.name = "match_id", .type = {.kind = KIND_I64}, INLINE(lstep_roles, match_id)},
};
const class_info roles_class = {
    .name = "LockstepRoles",
    .parent = "RefCounted",
    .struct_size = sizeof(lstep_roles),
    .is_sized = true,
    .fields = roles_fields,
    .field_count = 4,
};

static const member snapshot_fields[] = {
    {.name = "bytes", .type = {.kind = KIND_BYTES}, POINTER(lstep_snapshot, bytes),
        COUNT(lstep_snapshot, byte_count)},
    {.name = "next_turn", .type = {.kind = KIND_I64}, INLINE(lstep_snapshot, next_turn)},
    {.name = "void_from", .type = {.kind = KIND_I64}, INLINE(lstep_snapshot, void_from)},
};
const class_info snapshot_class = {
    .name = "LockstepSnapshot",
    .parent = "RefCounted",
    .struct_size = sizeof(lstep_snapshot),
    .is_sized = true,
    .fields = snapshot_fields,
    .field_count = 3,
};

static const member progress_fields[] = {
    {.name = "from", .type = {.kind = KIND_U32}, INLINE(lstep_progress, from)},
    {.name = "done_bytes", .type = {.kind = KIND_I64}, INLINE(lstep_progress, done_bytes)},
    {.name = "total_bytes", .type = {.kind = KIND_I64}, INLINE(lstep_progress, total_bytes)},
};
const class_info progress_class = {
    .name = "LockstepProgress",
    .parent = "RefCounted",
    .struct_size = sizeof(lstep_progress),
    .is_sized = true,
    .fields = progress_fields,
    .field_count = 3,
};

static const member desync_fields[] = {
    {.name = "turn", .type = {.kind = KIND_I64}, INLINE(lstep_desync, turn)},
    {.name = "peers", .type = {.kind = KIND_INT32S}, POINTER(lstep_desync, peers),
        COUNT(lstep_desync, peer_count)},
    {.name = "section", .type = {.kind = KIND_TEXT}, POINTER(lstep_desync, section)},
    {.name = "right_hash", .type = {.kind = KIND_I64}, INLINE(lstep_desync, right_hash)},
    {.name = "wrong_hash", .type = {.kind = KIND_I64}, INLINE(lstep_desync, wrong_hash)},
};
const class_info desync_class = {
    .name = "LockstepDesync",
    .parent = "RefCounted",
    .struct_size = sizeof(lstep_desync),
    .is_sized = true,
    .fields = desync_fields,
    .field_count = 5,
};

static const member content_info_fields[] = {
    {.name = "index", .type = {.kind = KIND_U32}, INLINE(lstep_content_info, index)},
    {.name = "content", .type = {.kind = KIND_OBJECT, .of = &content_class},
        INLINE(lstep_content_info, content)},
    {.name = "state", .type = {.kind = KIND_ENUM, .group = "ContentState"},
        INLINE(lstep_content_info, state)},
    {.name = "from", .type = {.kind = KIND_U32}, INLINE(lstep_content_info, from)},
    {.name = "done_bytes", .type = {.kind = KIND_I64}, INLINE(lstep_content_info, done_bytes)},
    {.name = "bytes", .type = {.kind = KIND_BYTES}, POINTER(lstep_content_info, bytes),
        COUNT(lstep_content_info, content.byte_count)},
};
const class_info content_info_class = {
    .name = "LockstepContentInfo",
    .parent = "RefCounted",
    .struct_size = sizeof(lstep_content_info),
    .is_sized = true,
    .fields = content_info_fields,
    .field_count = 6,
};

static const member match_info_fields[] = {
    {.name = "phase", .type = {.kind = KIND_ENUM, .group = "Phase"}, INLINE(lstep_match_info,
        phase)},
    {.name = "match_id", .type = {.kind = KIND_I64}, INLINE(lstep_match_info, match_id)},
    {.name = "next_turn", .type = {.kind = KIND_I64}, INLINE(lstep_match_info, next_turn)},
    {.name = "settings", .type = {.kind = KIND_BYTES}, POINTER(lstep_match_info, settings),
        COUNT(lstep_match_info, settings_size)},
    {.name = "host", .type = {.kind = KIND_U32}, INLINE(lstep_match_info, host)},
    {.name = "resumed", .type = {.kind = KIND_BOOL}, INLINE(lstep_match_info, resumed)},
    {.name = "paused", .type = {.kind = KIND_BOOL}, INLINE(lstep_match_info, paused)},
    {.name = "speed_percent", .type = {.kind = KIND_U32}, INLINE(lstep_match_info, speed_percent)},
    {.name = "cut_off", .type = {.kind = KIND_BOOL}, INLINE(lstep_match_info, cut_off)},
    {.name = "peer_count", .type = {.kind = KIND_U32}, INLINE(lstep_match_info, peer_count)},
    {.name = "unready_count", .type = {.kind = KIND_U32}, INLINE(lstep_match_info, unready_count)},
    {.name = "joinable", .type = {.kind = KIND_BOOL}, INLINE(lstep_match_info, joinable)},
    {.name = "guests_may_pause", .type = {.kind = KIND_BOOL}, INLINE(lstep_match_info,
        guests_may_pause)},
};
const class_info match_info_class = {
    .name = "LockstepMatchInfo",
    .parent = "RefCounted",
    .struct_size = sizeof(lstep_match_info),
    .is_sized = true,
    .fields = match_info_fields,
    .field_count = 13,
};

static const member side_info_fields[] = {
    {.name = "player", .type = {.kind = KIND_I32}, INLINE(lstep_side_info, player)},
    {.name = "flags", .type = {.kind = KIND_FLAGS, .group = "SideFlags"}, INLINE(lstep_side_info,
        flags)},
    {.name = "state", .type = {.kind = KIND_ENUM, .group = "SideState"}, INLINE(lstep_side_info,
        state)},
    {.name = "peer", .type = {.kind = KIND_U32}, INLINE(lstep_side_info, peer)},
    {.name = "commandable", .type = {.kind = KIND_BOOL}, INLINE(lstep_side_info, commandable)},
    {.name = "open_turn", .type = {.kind = KIND_I64}, INLINE(lstep_side_info, open_turn)},
    {.name = "reserved_for", .type = {.kind = KIND_TEXT}, POINTER(lstep_side_info, reserved_for)},
    {.name = "reserved_key", .type = {.kind = KIND_BYTES}, INLINE(lstep_side_info, reserved_key),
        .length = 32},
};
const class_info side_info_class = {
    .name = "LockstepSideInfo",
    .parent = "RefCounted",
    .struct_size = sizeof(lstep_side_info),
    .is_sized = true,
    .fields = side_info_fields,
    .field_count = 8,
};

static const member peer_info_fields[] = {
    {.name = "peer", .type = {.kind = KIND_U32}, INLINE(lstep_peer_info, peer)},
    {.name = "flags", .type = {.kind = KIND_FLAGS, .group = "PeerFlags"}, INLINE(lstep_peer_info,
        flags)},
    {.name = "player", .type = {.kind = KIND_I32}, INLINE(lstep_peer_info, player)},
    {.name = "round_trip_us", .type = {.kind = KIND_U32}, INLINE(lstep_peer_info, round_trip_us)},
    {.name = "data", .type = {.kind = KIND_BYTES}, POINTER(lstep_peer_info, data),
        COUNT(lstep_peer_info, data_size)},
    {.name = "name", .type = {.kind = KIND_TEXT}, POINTER(lstep_peer_info, name)},
    {.name = "key", .type = {.kind = KIND_BYTES}, INLINE(lstep_peer_info, key), .length = 32},
    {.name = "lag_turns", .type = {.kind = KIND_U32}, INLINE(lstep_peer_info, lag_turns)},
    {.name = "content_bytes_missing", .type = {.kind = KIND_U32}, INLINE(lstep_peer_info,
        content_bytes_missing)},
};
const class_info peer_info_class = {
    .name = "LockstepPeerInfo",
    .parent = "RefCounted",
    .struct_size = sizeof(lstep_peer_info),
    .is_sized = true,
    .fields = peer_info_fields,
    .field_count = 9,
};

static const member stats_fields[] = {
    {.name = "round_trip_us", .type = {.kind = KIND_U32}, INLINE(lstep_stats, round_trip_us)},
    {.name = "loss_ppm", .type = {.kind = KIND_U32}, INLINE(lstep_stats, loss_ppm)},
    {.name = "turns_ready", .type = {.kind = KIND_U32}, INLINE(lstep_stats, turns_ready)},
    {.name = "lead_us", .type = {.kind = KIND_U32}, INLINE(lstep_stats, lead_us)},
    {.name = "buffer_us", .type = {.kind = KIND_U32}, INLINE(lstep_stats, buffer_us)},
    {.name = "bytes_sent", .type = {.kind = KIND_I64}, INLINE(lstep_stats, bytes_sent)},
    {.name = "packets_sent", .type = {.kind = KIND_I64}, INLINE(lstep_stats, packets_sent)},
    {.name = "bytes_received", .type = {.kind = KIND_I64}, INLINE(lstep_stats, bytes_received)},
    {.name = "packets_received", .type = {.kind = KIND_I64}, INLINE(lstep_stats, packets_received)},
    {.name = "packets_rejected", .type = {.kind = KIND_I64}, INLINE(lstep_stats, packets_rejected)},
    {.name = "packets_dropped", .type = {.kind = KIND_INT64S}, INLINE(lstep_stats, packets_dropped),
        .length = 16},
    {.name = "turns_ahead", .type = {.kind = KIND_U32}, INLINE(lstep_stats, turns_ahead)},
    {.name = "delay_turns", .type = {.kind = KIND_U32}, INLINE(lstep_stats, delay_turns)},
    {.name = "rewinds", .type = {.kind = KIND_I64}, INLINE(lstep_stats, rewinds)},
    {.name = "turns_rerun", .type = {.kind = KIND_I64}, INLINE(lstep_stats, turns_rerun)},
    {.name = "late_inputs", .type = {.kind = KIND_I64}, INLINE(lstep_stats, late_inputs)},
};
const class_info stats_class = {
    .name = "LockstepStats",
    .parent = "RefCounted",
    .struct_size = sizeof(lstep_stats),
    .is_sized = true,
    .fields = stats_fields,
    .field_count = 16,
};

static const member invite_info_fields[] = {
    {.name = "listed", .type = {.kind = KIND_BOOL}, INLINE(lstep_invite_info, listed)},
    {.name = "code", .type = {.kind = KIND_TEXT}, INLINE(lstep_invite_info, code), .length = 36},
};
const class_info invite_info_class = {
    .name = "LockstepInviteInfo",
    .parent = "RefCounted",
    .struct_size = sizeof(lstep_invite_info),
    .is_sized = true,
    .fields = invite_info_fields,
    .field_count = 2,
};

static const member path_info_fields[] = {
    {.name = "kind", .type = {.kind = KIND_ENUM, .group = "PathKind"}, INLINE(lstep_path_info,
        kind)},
    {.name = "address", .type = {.kind = KIND_TEXT}, INLINE(lstep_path_info, address), .length =
        72},
};
const class_info path_info_class = {
    .name = "LockstepPathInfo",
    .parent = "RefCounted",
    .struct_size = sizeof(lstep_path_info),
    .is_sized = true,
    .fields = path_info_fields,
    .field_count = 2,
};

static const member file_info_fields[] = {
    {.name = "format", .type = {.kind = KIND_U32}, INLINE(lstep_file_info, format)},
    {.name = "match_id", .type = {.kind = KIND_I64}, INLINE(lstep_file_info, match_id)},
    {.name = "first_turn", .type = {.kind = KIND_I64}, INLINE(lstep_file_info, first_turn)},
    {.name = "end_turn", .type = {.kind = KIND_I64}, INLINE(lstep_file_info, end_turn)},
    {.name = "command_count", .type = {.kind = KIND_I64}, INLINE(lstep_file_info, command_count)},
    {.name = "cut_bytes", .type = {.kind = KIND_I64}, INLINE(lstep_file_info, cut_bytes)},
    {.name = "snapshot_count", .type = {.kind = KIND_U32}, INLINE(lstep_file_info, snapshot_count)},
    {.name = "side_count", .type = {.kind = KIND_U32}, INLINE(lstep_file_info, side_count)},
    {.name = "mode", .type = {.kind = KIND_ENUM, .group = "Mode"}, INLINE(lstep_file_info, mode)},
    {.name = "turn_us", .type = {.kind = KIND_U32}, INLINE(lstep_file_info, turn_us)},
    {.name = "game", .type = {.kind = KIND_TEXT}, INLINE(lstep_file_info, game), .length = 64},
    {.name = "kind", .type = {.kind = KIND_ENUM, .group = "FileKind"}, INLINE(lstep_file_info,
        kind)},
};
const class_info file_info_class = {
    .name = "LockstepFileInfo",
    .parent = "RefCounted",
    .struct_size = sizeof(lstep_file_info),
    .is_sized = true,
    .fields = file_info_fields,
    .field_count = 12,
};

static void lockstep_get_version(method_call *call)
{
    make_text(&call->result, lstep_version());
}

static void lockstep_get_result_name(method_call *call)
{
    make_text(&call->result, lstep_result_name((lstep_result)call->arguments[0].number));
}

static void lockstep_get_drop_reason_name(method_call *call)
{
    make_text(&call->result, lstep_drop_reason_name((lstep_drop_reason)call->arguments[0].number));
}

static void lockstep_get_path_kind_name(method_call *call)
{
    make_text(&call->result, lstep_path_kind_name((lstep_path_kind)call->arguments[0].number));
}

static void lockstep_get_id_kind(method_call *call)
{
    make_int(&call->result, (int64_t)lstep_id_kind((lstep_id)call->arguments[0].number));
}

static void lockstep_get_player_class(method_call *call)
{
    make_int(&call->result, (int64_t)lstep_player_class((lstep_player)call->arguments[0].number));
}

static void lockstep_hash_bytes(method_call *call)
{
    make_int(&call->result, (int64_t)lstep_hash(call->arguments[0].items,
        call->arguments[0].count));
}

static void lockstep_check_invite(method_call *call)
{
    make_int(&call->result, (int64_t)lstep_check_invite(call->arguments[0].items));
}

static void lockstep_name_content(method_call *call)
{
    lstep_content filled = {0};
    if (lstep_name_content(call->arguments[0].items, call->arguments[0].count, &filled) == LSTEP_OK)
        return_struct(call, &filled);
}

static const method lockstep_methods[] = {
    {.name = "get_version", .result = {.kind = KIND_TEXT}, .run = lockstep_get_version, .is_static =
        true},
    {.name = "get_result_name", .result = {.kind = KIND_TEXT}, .run = lockstep_get_result_name,
        .is_static = true, .argument_count = 1, .arguments = (const member[]){{.name = "result",
        .type = {.kind = KIND_ENUM, .group = "Result"}}}},
    {.name = "get_drop_reason_name", .result = {.kind = KIND_TEXT}, .run =
        lockstep_get_drop_reason_name, .is_static = true, .argument_count = 1, .arguments = (const
        member[]){{.name = "reason", .type = {.kind = KIND_ENUM, .group = "DropReason"}}}},
    {.name = "get_path_kind_name", .result = {.kind = KIND_TEXT}, .run =
        lockstep_get_path_kind_name, .is_static = true, .argument_count = 1, .arguments = (const
        member[]){{.name = "kind", .type = {.kind = KIND_ENUM, .group = "PathKind"}}}},
    {.name = "get_id_kind", .result = {.kind = KIND_ENUM, .group = "Kind"}, .run =
        lockstep_get_id_kind, .is_static = true, .argument_count = 1, .arguments = (const
        member[]){{.name = "id", .type = {.kind = KIND_I64}}}},
    {.name = "get_player_class", .result = {.kind = KIND_ENUM, .group = "Class"}, .run =
        lockstep_get_player_class, .is_static = true, .argument_count = 1, .arguments = (const
        member[]){{.name = "player", .type = {.kind = KIND_I32}}}},
    {.name = "hash_bytes", .result = {.kind = KIND_I64}, .run = lockstep_hash_bytes, .is_static =
        true, .argument_count = 1, .arguments = (const member[]){{.name = "bytes", .type = {.kind =
        KIND_BYTES}}}},
    {.name = "check_invite", .result = {.kind = KIND_ENUM, .group = "Result"}, .run =
        lockstep_check_invite, .is_static = true, .argument_count = 1, .arguments = (const
        member[]){{.name = "text", .type = {.kind = KIND_TEXT}}}},
    {.name = "make_identity", .result = {.kind = KIND_BYTES}, .run = lockstep_make_identity,
        .is_static = true},
    {.name = "name_content", .result = {.kind = KIND_OBJECT, .of = &content_class}, .run =
        lockstep_name_content, .is_static = true, .argument_count = 1, .arguments = (const
        member[]){{.name = "bytes", .type = {.kind = KIND_BYTES}}}},
};
static const constant lockstep_constants[] = {
    {"OK", {.kind = KIND_ENUM, .group = "Result"}, (int64_t)LSTEP_OK},
    {"ERR_ARGUMENT", {.kind = KIND_ENUM, .group = "Result"}, (int64_t)LSTEP_ERR_ARGUMENT},
    {"ERR_STATE", {.kind = KIND_ENUM, .group = "Result"}, (int64_t)LSTEP_ERR_STATE},
    {"ERR_MEMORY", {.kind = KIND_ENUM, .group = "Result"}, (int64_t)LSTEP_ERR_MEMORY},
    {"ERR_TOO_BIG", {.kind = KIND_ENUM, .group = "Result"}, (int64_t)LSTEP_ERR_TOO_BIG},
    {"ERR_FULL", {.kind = KIND_ENUM, .group = "Result"}, (int64_t)LSTEP_ERR_FULL},
    {"ERR_NOT_FOUND", {.kind = KIND_ENUM, .group = "Result"}, (int64_t)LSTEP_ERR_NOT_FOUND},
    {"ERR_NOT_YOURS", {.kind = KIND_ENUM, .group = "Result"}, (int64_t)LSTEP_ERR_NOT_YOURS},
    {"ERR_NOT_HOST", {.kind = KIND_ENUM, .group = "Result"}, (int64_t)LSTEP_ERR_NOT_HOST},
    {"ERR_TAKEN", {.kind = KIND_ENUM, .group = "Result"}, (int64_t)LSTEP_ERR_TAKEN},
    {"ERR_NOT_READY", {.kind = KIND_ENUM, .group = "Result"}, (int64_t)LSTEP_ERR_NOT_READY},
    {"ERR_TOO_LATE", {.kind = KIND_ENUM, .group = "Result"}, (int64_t)LSTEP_ERR_TOO_LATE},
    {"ERR_NET", {.kind = KIND_ENUM, .group = "Result"}, (int64_t)LSTEP_ERR_NET},
    {"ERR_TIMEOUT", {.kind = KIND_ENUM, .group = "Result"}, (int64_t)LSTEP_ERR_TIMEOUT},
    {"ERR_PASSWORD", {.kind = KIND_ENUM, .group = "Result"}, (int64_t)LSTEP_ERR_PASSWORD},
    {"ERR_MATCH_FULL", {.kind = KIND_ENUM, .group = "Result"}, (int64_t)LSTEP_ERR_MATCH_FULL},
    {"ERR_GAME", {.kind = KIND_ENUM, .group = "Result"}, (int64_t)LSTEP_ERR_GAME},
    {"ERR_VERSION", {.kind = KIND_ENUM, .group = "Result"}, (int64_t)LSTEP_ERR_VERSION},
    {"ERR_KICKED", {.kind = KIND_ENUM, .group = "Result"}, (int64_t)LSTEP_ERR_KICKED},
    {"ERR_REPLACED", {.kind = KIND_ENUM, .group = "Result"}, (int64_t)LSTEP_ERR_REPLACED},
    {"ERR_CLOSED", {.kind = KIND_ENUM, .group = "Result"}, (int64_t)LSTEP_ERR_CLOSED},
    {"ERR_PROTOCOL", {.kind = KIND_ENUM, .group = "Result"}, (int64_t)LSTEP_ERR_PROTOCOL},
    {"ERR_FILE", {.kind = KIND_ENUM, .group = "Result"}, (int64_t)LSTEP_ERR_FILE},
    {"ERR_DAMAGED", {.kind = KIND_ENUM, .group = "Result"}, (int64_t)LSTEP_ERR_DAMAGED},
    {"ERR_NO_MATCH", {.kind = KIND_ENUM, .group = "Result"}, (int64_t)LSTEP_ERR_NO_MATCH},
    {"ERR_NO_SERVICE", {.kind = KIND_ENUM, .group = "Result"}, (int64_t)LSTEP_ERR_NO_SERVICE},
    {"ERR_NOT_INVITED", {.kind = KIND_ENUM, .group = "Result"}, (int64_t)LSTEP_ERR_NOT_INVITED},
    {"ERR_DESYNC", {.kind = KIND_ENUM, .group = "Result"}, (int64_t)LSTEP_ERR_DESYNC},
    {"MODE_WAIT", {.kind = KIND_ENUM, .group = "Mode"}, (int64_t)LSTEP_MODE_WAIT},
    {"MODE_CLOCK", {.kind = KIND_ENUM, .group = "Mode"}, (int64_t)LSTEP_MODE_CLOCK},
    {"PHASE_NONE", {.kind = KIND_ENUM, .group = "Phase"}, (int64_t)LSTEP_PHASE_NONE},
    {"PHASE_LOBBY", {.kind = KIND_ENUM, .group = "Phase"}, (int64_t)LSTEP_PHASE_LOBBY},
    {"PHASE_LOADING", {.kind = KIND_ENUM, .group = "Phase"}, (int64_t)LSTEP_PHASE_LOADING},
    {"PHASE_RUNNING", {.kind = KIND_ENUM, .group = "Phase"}, (int64_t)LSTEP_PHASE_RUNNING},
    {"KIND_NONE", {.kind = KIND_ENUM, .group = "Kind"}, (int64_t)LSTEP_KIND_NONE},
    {"KIND_GLOBAL", {.kind = KIND_ENUM, .group = "Kind"}, (int64_t)LSTEP_KIND_GLOBAL},
    {"KIND_DERIVED", {.kind = KIND_ENUM, .group = "Kind"}, (int64_t)LSTEP_KIND_DERIVED},
    {"KIND_PROVISIONAL", {.kind = KIND_ENUM, .group = "Kind"}, (int64_t)LSTEP_KIND_PROVISIONAL},
    {"KIND_INVALID", {.kind = KIND_ENUM, .group = "Kind"}, (int64_t)LSTEP_KIND_INVALID},
    {"CLASS_INVALID", {.kind = KIND_ENUM, .group = "Class"}, (int64_t)LSTEP_CLASS_INVALID},
    {"CLASS_NONE", {.kind = KIND_ENUM, .group = "Class"}, (int64_t)LSTEP_CLASS_NONE},
    {"CLASS_OBSERVER", {.kind = KIND_ENUM, .group = "Class"}, (int64_t)LSTEP_CLASS_OBSERVER},
    {"CLASS_PLAYABLE", {.kind = KIND_ENUM, .group = "Class"}, (int64_t)LSTEP_CLASS_PLAYABLE},
    {"CLASS_UNPLAYABLE", {.kind = KIND_ENUM, .group = "Class"}, (int64_t)LSTEP_CLASS_UNPLAYABLE},
    {"CLASS_RESERVED", {.kind = KIND_ENUM, .group = "Class"}, (int64_t)LSTEP_CLASS_RESERVED},
    {"SIDE_OPEN", {.kind = KIND_ENUM, .group = "SideState"}, (int64_t)LSTEP_SIDE_OPEN},
    {"SIDE_CONTROLLED", {.kind = KIND_ENUM, .group = "SideState"}, (int64_t)LSTEP_SIDE_CONTROLLED},
    {"SIDE_ABSENT", {.kind = KIND_ENUM, .group = "SideState"}, (int64_t)LSTEP_SIDE_ABSENT},
    {"SIDE_AUTOMATIC", {.kind = KIND_ENUM, .group = "SideState"}, (int64_t)LSTEP_SIDE_AUTOMATIC},
    {"REASON_NONE", {.kind = KIND_ENUM, .group = "SideReason"}, (int64_t)LSTEP_REASON_NONE},
    {"REASON_CLAIMED", {.kind = KIND_ENUM, .group = "SideReason"}, (int64_t)LSTEP_REASON_CLAIMED},
    {"REASON_RELEASED", {.kind = KIND_ENUM, .group = "SideReason"}, (int64_t)LSTEP_REASON_RELEASED},
    {"REASON_LEFT", {.kind = KIND_ENUM, .group = "SideReason"}, (int64_t)LSTEP_REASON_LEFT},
    {"REASON_KICKED", {.kind = KIND_ENUM, .group = "SideReason"}, (int64_t)LSTEP_REASON_KICKED},
    {"REASON_SILENT", {.kind = KIND_ENUM, .group = "SideReason"}, (int64_t)LSTEP_REASON_SILENT},
    {"REASON_RETURNED", {.kind = KIND_ENUM, .group = "SideReason"}, (int64_t)LSTEP_REASON_RETURNED},
    {"REASON_TIMED_OUT", {.kind = KIND_ENUM, .group = "SideReason"},
        (int64_t)LSTEP_REASON_TIMED_OUT},
    {"REASON_DECLARED", {.kind = KIND_ENUM, .group = "SideReason"}, (int64_t)LSTEP_REASON_DECLARED},
    {"REASON_RESUMED", {.kind = KIND_ENUM, .group = "SideReason"}, (int64_t)LSTEP_REASON_RESUMED},
    {"DROP_NONE", {.kind = KIND_ENUM, .group = "DropReason"}, (int64_t)LSTEP_DROP_NONE},
    {"DROP_MALFORMED", {.kind = KIND_ENUM, .group = "DropReason"}, (int64_t)LSTEP_DROP_MALFORMED},
    {"DROP_LINK_CLOSED", {.kind = KIND_ENUM, .group = "DropReason"},
        (int64_t)LSTEP_DROP_LINK_CLOSED},
    {"DROP_OTHER_MATCH", {.kind = KIND_ENUM, .group = "DropReason"},
        (int64_t)LSTEP_DROP_OTHER_MATCH},
    {"DROP_NOT_MEMBER", {.kind = KIND_ENUM, .group = "DropReason"}, (int64_t)LSTEP_DROP_NOT_MEMBER},
    {"DROP_NOT_ALLOWED", {.kind = KIND_ENUM, .group = "DropReason"},
        (int64_t)LSTEP_DROP_NOT_ALLOWED},
    {"DROP_OLD_EPOCH", {.kind = KIND_ENUM, .group = "DropReason"}, (int64_t)LSTEP_DROP_OLD_EPOCH},
    {"DROP_OLD_STREAM", {.kind = KIND_ENUM, .group = "DropReason"}, (int64_t)LSTEP_DROP_OLD_STREAM},
    {"DROP_UNEXPECTED", {.kind = KIND_ENUM, .group = "DropReason"}, (int64_t)LSTEP_DROP_UNEXPECTED},
    {"CONTENT_WANTED", {.kind = KIND_ENUM, .group = "ContentState"}, (int64_t)LSTEP_CONTENT_WANTED},
    {"CONTENT_CHECKING", {.kind = KIND_ENUM, .group = "ContentState"},
        (int64_t)LSTEP_CONTENT_CHECKING},
    {"CONTENT_FETCHING", {.kind = KIND_ENUM, .group = "ContentState"},
        (int64_t)LSTEP_CONTENT_FETCHING},
    {"CONTENT_READY", {.kind = KIND_ENUM, .group = "ContentState"}, (int64_t)LSTEP_CONTENT_READY},
    {"FILE_UNMARKED", {.kind = KIND_ENUM, .group = "FileKind"}, (int64_t)LSTEP_FILE_UNMARKED},
    {"FILE_RECORDING", {.kind = KIND_ENUM, .group = "FileKind"}, (int64_t)LSTEP_FILE_RECORDING},
    {"FILE_SAVE", {.kind = KIND_ENUM, .group = "FileKind"}, (int64_t)LSTEP_FILE_SAVE},
    {"PATH_NONE", {.kind = KIND_ENUM, .group = "PathKind"}, (int64_t)LSTEP_PATH_NONE},
    {"PATH_LAN", {.kind = KIND_ENUM, .group = "PathKind"}, (int64_t)LSTEP_PATH_LAN},
    {"PATH_IPV6", {.kind = KIND_ENUM, .group = "PathKind"}, (int64_t)LSTEP_PATH_IPV6},
    {"PATH_IPV4", {.kind = KIND_ENUM, .group = "PathKind"}, (int64_t)LSTEP_PATH_IPV4},
    {"PATH_RELAYED", {.kind = KIND_ENUM, .group = "PathKind"}, (int64_t)LSTEP_PATH_RELAYED},
    {"PATH_TRANSPORT", {.kind = KIND_ENUM, .group = "PathKind"}, (int64_t)LSTEP_PATH_TRANSPORT},
    {"NO_THREAD", {.kind = KIND_FLAGS, .group = "ConfigFlags"}, (int64_t)LSTEP_NO_THREAD},
    {"OBSERVER", {.kind = KIND_FLAGS, .group = "ConfigFlags"}, (int64_t)LSTEP_OBSERVER},
    {"SNAPSHOTS", {.kind = KIND_FLAGS, .group = "ConfigFlags"}, (int64_t)LSTEP_SNAPSHOTS},
    {"ANNOUNCE", {.kind = KIND_FLAGS, .group = "ConfigFlags"}, (int64_t)LSTEP_ANNOUNCE},
    {"DEDICATED", {.kind = KIND_FLAGS, .group = "ConfigFlags"}, (int64_t)LSTEP_DEDICATED},
    {"OFFLINE", {.kind = KIND_FLAGS, .group = "ConfigFlags"}, (int64_t)LSTEP_OFFLINE},
    {"TAKE_OVER", {.kind = KIND_FLAGS, .group = "ConfigFlags"}, (int64_t)LSTEP_TAKE_OVER},
    {"RELAY_ONLY", {.kind = KIND_FLAGS, .group = "ConfigFlags"}, (int64_t)LSTEP_RELAY_ONLY},
    {"ADMIT_BY_ADDRESS", {.kind = KIND_FLAGS, .group = "ConfigFlags"},
        (int64_t)LSTEP_ADMIT_BY_ADDRESS},
    {"SIDE_LOCKED", {.kind = KIND_FLAGS, .group = "SideFlags"}, (int64_t)LSTEP_SIDE_LOCKED},
    {"SIDE_AI", {.kind = KIND_FLAGS, .group = "SideFlags"}, (int64_t)LSTEP_SIDE_AI},
    {"SIDE_REFEREE", {.kind = KIND_FLAGS, .group = "SideFlags"}, (int64_t)LSTEP_SIDE_REFEREE},
    {"SIDE_STAND_IN", {.kind = KIND_FLAGS, .group = "SideFlags"}, (int64_t)LSTEP_SIDE_STAND_IN},
    {"PEER_OBSERVER", {.kind = KIND_FLAGS, .group = "PeerFlags"}, (int64_t)LSTEP_PEER_OBSERVER},
    {"PEER_READY", {.kind = KIND_FLAGS, .group = "PeerFlags"}, (int64_t)LSTEP_PEER_READY},
    {"PEER_LOADED", {.kind = KIND_FLAGS, .group = "PeerFlags"}, (int64_t)LSTEP_PEER_LOADED},
    {"PEER_SILENT", {.kind = KIND_FLAGS, .group = "PeerFlags"}, (int64_t)LSTEP_PEER_SILENT},
    {"PEER_VOTER", {.kind = KIND_FLAGS, .group = "PeerFlags"}, (int64_t)LSTEP_PEER_VOTER},
    {"PEER_HOST", {.kind = KIND_FLAGS, .group = "PeerFlags"}, (int64_t)LSTEP_PEER_HOST},
    {"PEER_COORDINATOR", {.kind = KIND_FLAGS, .group = "PeerFlags"},
        (int64_t)LSTEP_PEER_COORDINATOR},
    {"PEER_DESYNCED", {.kind = KIND_FLAGS, .group = "PeerFlags"}, (int64_t)LSTEP_PEER_DESYNCED},
    {"PEER_MAY_PAUSE", {.kind = KIND_FLAGS, .group = "PeerFlags"}, (int64_t)LSTEP_PEER_MAY_PAUSE},
    {"TURN_PREDICTED", {.kind = KIND_FLAGS, .group = "TurnFlags"}, (int64_t)LSTEP_TURN_PREDICTED},
    {"TURN_AGAIN", {.kind = KIND_FLAGS, .group = "TurnFlags"}, (int64_t)LSTEP_TURN_AGAIN},
    {"PREDICT_CHECK", {.kind = KIND_FLAGS, .group = "PredictFlags"}, (int64_t)LSTEP_PREDICT_CHECK},
    {"PREDICT_PARTIAL", {.kind = KIND_FLAGS, .group = "PredictFlags"},
        (int64_t)LSTEP_PREDICT_PARTIAL},
    {"TRANSPORT_IP", {.kind = KIND_FLAGS, .group = "TransportFlags"}, (int64_t)LSTEP_TRANSPORT_IP},
    {"FOREVER", {.kind = KIND_I64}, (int64_t)LSTEP_FOREVER},
    {"TURN_NONE", {.kind = KIND_I64}, (int64_t)LSTEP_TURN_NONE},
    {"ID_NONE", {.kind = KIND_I64}, (int64_t)LSTEP_ID_NONE},
    {"ID_GLOBAL_MIN", {.kind = KIND_I64}, (int64_t)LSTEP_ID_GLOBAL_MIN},
    {"ID_DERIVED_MIN", {.kind = KIND_I64}, (int64_t)LSTEP_ID_DERIVED_MIN},
    {"ID_PROVISIONAL_MIN", {.kind = KIND_I64}, (int64_t)LSTEP_ID_PROVISIONAL_MIN},
    {"ID_END", {.kind = KIND_I64}, (int64_t)LSTEP_ID_END},
    {"PLAYER_NONE", {.kind = KIND_I64}, (int64_t)LSTEP_PLAYER_NONE},
    {"PLAYER_OBSERVER", {.kind = KIND_I64}, (int64_t)LSTEP_PLAYER_OBSERVER},
    {"PLAYER_PLAYABLE_MIN", {.kind = KIND_I64}, (int64_t)LSTEP_PLAYER_PLAYABLE_MIN},
    {"PLAYER_NEUTRAL", {.kind = KIND_I64}, (int64_t)LSTEP_PLAYER_NEUTRAL},
    {"PLAYER_END", {.kind = KIND_I64}, (int64_t)LSTEP_PLAYER_END},
    {"PLAYER_ANY", {.kind = KIND_I64}, (int64_t)LSTEP_PLAYER_ANY},
    {"PEER_NONE", {.kind = KIND_I64}, (int64_t)LSTEP_PEER_NONE},
    {"WORLD_VERIFIED", {.kind = KIND_I64}, (int64_t)LSTEP_WORLD_VERIFIED},
    {"WORLD_PREDICTED", {.kind = KIND_I64}, (int64_t)LSTEP_WORLD_PREDICTED},
    {"SPEED_FLAT_OUT", {.kind = KIND_I64}, (int64_t)LSTEP_SPEED_FLAT_OUT},
    {"NAME_MAX", {.kind = KIND_I64}, (int64_t)LSTEP_NAME_MAX},
    {"ADDRESS_MAX", {.kind = KIND_I64}, (int64_t)LSTEP_ADDRESS_MAX},
    {"INVITE_MAX", {.kind = KIND_I64}, (int64_t)LSTEP_INVITE_MAX},
    {"KEY_BYTES", {.kind = KIND_I64}, (int64_t)LSTEP_KEY_BYTES},
    {"INPUT_BYTES_MAX", {.kind = KIND_I64}, (int64_t)LSTEP_INPUT_BYTES_MAX},
    {"PEER_DATA_MAX", {.kind = KIND_I64}, (int64_t)LSTEP_PEER_DATA_MAX},
    {"SECTIONS_MAX", {.kind = KIND_I64}, (int64_t)LSTEP_SECTIONS_MAX},
    {"SPARE_WORLDS_MAX", {.kind = KIND_I64}, (int64_t)LSTEP_SPARE_WORLDS_MAX},
    {"CONTENT_MAX", {.kind = KIND_I64}, (int64_t)LSTEP_CONTENT_MAX},
    {"CONTENT_HASH_BYTES", {.kind = KIND_I64}, (int64_t)LSTEP_CONTENT_HASH_BYTES},
    {"DROP_REASONS_MAX", {.kind = KIND_I64}, (int64_t)LSTEP_DROP_REASONS_MAX},
    {"TRANSPORT_ADDRESS_MAX", {.kind = KIND_I64}, (int64_t)LSTEP_TRANSPORT_ADDRESS_MAX},
};
const class_info lockstep_class = {
    .name = "Lockstep",
    .parent = "Object",
    .methods = lockstep_methods,
    .method_count = 10,
    .constants = lockstep_constants,
    .constant_count = 137,
};

static void session_wait(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    make_bool(&call->result, lstep_wait(session, (uint32_t)call->arguments[0].number));
}

static void session_host(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_host(session));
}

static void session_join(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_join(session, call->arguments[0].items));
}

static void session_leave(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_leave(session));
}

static void session_simulate_network(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_simulate_network(session, (uint32_t)call->arguments[0].number,
        (uint32_t)call->arguments[1].number, (uint32_t)call->arguments[2].number));
}

static void session_get_port(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    make_int(&call->result, (int64_t)lstep_port(session));
}

static void session_get_invite(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    lstep_invite_info filled = {.size = sizeof filled};
    if (session_check(call, lstep_get_invite(session, &filled)))
        return_struct(call, &filled);
}

static void session_renew_invite(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_renew_invite(session));
}

static void session_get_peer_path(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    lstep_path_info filled = {.size = sizeof filled};
    if (session_check(call, lstep_get_path(session, (lstep_peer)call->arguments[0].number,
        &filled)))
        return_struct(call, &filled);
}

static void session_get_stats(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    lstep_stats filled = {.size = sizeof filled};
    if (session_check(call, lstep_get_stats(session, &filled)))
        return_struct(call, &filled);
}

static void session_get_match(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    lstep_match_info filled = {.size = sizeof filled};
    if (session_check(call, lstep_get_match(session, &filled)))
        return_struct(call, &filled);
}

static void session_get_side(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    lstep_side_info filled = {.size = sizeof filled};
    if (session_check(call, lstep_get_side(session, (lstep_player)call->arguments[0].number,
        &filled)))
        return_struct(call, &filled);
}

static void session_get_peer(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    lstep_peer_info filled = {.size = sizeof filled};
    if (session_check(call, lstep_get_peer(session, (lstep_peer)call->arguments[0].number,
        &filled)))
        return_struct(call, &filled);
}

static void session_get_self(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    make_int(&call->result, (int64_t)lstep_self(session));
}

static void session_get_coordinator(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    make_int(&call->result, (int64_t)lstep_coordinator(session));
}

static void session_set_sides(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_set_sides(session, call->arguments[0].items,
        call->arguments[0].count));
}

static void session_claim(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_claim(session, (lstep_player)call->arguments[0].number));
}

static void session_release(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_release(session, (lstep_player)call->arguments[0].number));
}

static void session_set_settings(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_set_settings(session, call->arguments[0].items,
        call->arguments[0].count));
}

static void session_set_peer_data(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_set_peer_data(session, call->arguments[0].items,
        call->arguments[0].count));
}

static void session_set_ready(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_ready(session, (int)call->arguments[0].number));
}

static void session_clear_ready(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_clear_ready(session));
}

static void session_set_joinable(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_set_joinable(session, (int)call->arguments[0].number));
}

static void session_start(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_start(session, call->arguments[0].items));
}

static void session_loaded(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_loaded(session));
}

static void session_kick(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_kick(session, (lstep_peer)call->arguments[0].number));
}

static void session_finish(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_finish(session));
}

static void session_appoint(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_appoint(session, (lstep_peer)call->arguments[0].number));
}

static void session_transfer_host(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_transfer_host(session, (lstep_peer)call->arguments[0].number));
}

static void session_continue_alone(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_continue(session));
}

static void session_cancel(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_cancel(session, (uint64_t)call->arguments[0].number));
}

static void session_set_input(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_set_input(session, (lstep_player)call->arguments[0].number,
        call->arguments[1].items, call->arguments[1].count));
}

static void session_end_turn(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_end_turn(session, (lstep_player)call->arguments[0].number,
        (uint64_t)call->arguments[1].number));
}

static void session_reopen_turn(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_reopen_turn(session, (lstep_player)call->arguments[0].number,
        (uint64_t)call->arguments[1].number));
}

static void session_hold_turns(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_hold_turns(session, (int)call->arguments[0].number));
}

static void session_pause(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_pause(session, (int)call->arguments[0].number));
}

static void session_allow_pause(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_allow_pause(session, (lstep_peer)call->arguments[0].number,
        (int)call->arguments[1].number));
}

static void session_set_speed(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_set_speed(session, (uint32_t)call->arguments[0].number));
}

static void session_get_turn_fraction(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    make_float(&call->result, lstep_turn_fraction(session));
}

static void session_predict(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_predict(session, call->arguments[0].items));
}

static void session_get_shown_world(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    make_int(&call->result, (int64_t)lstep_shown_world(session));
}

static void session_first_time(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    make_bool(&call->result, lstep_first_time(session, (lstep_id)call->arguments[0].number,
        (uint64_t)call->arguments[1].number));
}

static void session_resolve(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    make_int(&call->result, (int64_t)lstep_resolve(session, (lstep_id)call->arguments[0].number));
}

static void session_get_lasting_id(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    make_int(&call->result, (int64_t)lstep_lasting_id(session,
        (lstep_id)call->arguments[0].number));
}

static void session_get_guessed_id(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    make_int(&call->result, (int64_t)lstep_guessed_id(session,
        (lstep_id)call->arguments[0].number));
}

static void session_bind_id(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_bind(session, (lstep_id)call->arguments[0].number,
        (uint64_t)call->arguments[1].number));
}

static void session_unbind_id(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_unbind(session, (lstep_id)call->arguments[0].number));
}

static void session_report_state(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_report_state(session, (uint64_t)call->arguments[0].number,
        call->arguments[1].items, (uint64_t)call->arguments[2].number));
}

static void session_give_snapshot(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_give_snapshot(session, (uint64_t)call->arguments[0].number,
        call->arguments[1].items, call->arguments[1].count));
}

static void session_set_content(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_set_content(session, call->arguments[0].items,
        call->arguments[0].count));
}

static void session_get_content(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    lstep_content_info filled = {.size = sizeof filled};
    if (session_check(call, lstep_get_content(session, (uint32_t)call->arguments[0].number,
        &filled)))
        return_struct(call, &filled);
}

static void session_give_content(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_give_content(session, call->arguments[0].items,
        call->arguments[1].items, call->arguments[1].count));
}

static void session_fetch_content(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_fetch_content(session, call->arguments[0].items));
}

static void session_record(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_record(session, call->arguments[0].items));
}

static void session_save(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_save(session, call->arguments[0].items));
}

static void session_save_in_background(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_save_in_background(session, call->arguments[0].items));
}

static void session_resume(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_resume(session, call->arguments[0].items));
}

static void session_play(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_play(session, call->arguments[0].items));
}

static void session_seek(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    session_check(call, lstep_seek(session, (uint64_t)call->arguments[0].number));
}

static void session_get_replay_info(method_call *call)
{
    lstep_session *session = session_of(call);
    if (!session)
        return;
    lstep_file_info filled = {.size = sizeof filled};
    if (session_check(call, lstep_replay_info(session, call->arguments[0].items, &filled)))
        return_struct(call, &filled);
}

static const member session_fields[] = {
    {.name = "auto_poll", .type = {.kind = KIND_BOOL}, .has_default = true, .default_number = 1},
    {.name = "turns_per_poll_max", .type = {.kind = KIND_U32}},
};
static const method session_methods[] = {
    {.name = "open", .result = {.kind = KIND_ENUM, .group = "Result"}, .run = session_open,
        .argument_count = 1, .arguments = (const member[]){{.name = "config", .type = {.kind =
        KIND_OBJECT, .of = &config_class}}}},
    {.name = "close", .result = {.kind = KIND_VOID}, .run = session_close},
    {.name = "is_open", .result = {.kind = KIND_BOOL}, .run = session_is_open},
    {.name = "get_error", .result = {.kind = KIND_TEXT}, .run = session_get_error},
    {.name = "get_error_code", .result = {.kind = KIND_ENUM, .group = "Result"}, .run =
        session_get_error_code},
    {.name = "poll", .result = {.kind = KIND_ENUM, .group = "Result"}, .run = session_poll},
    {.name = "_auto_poll", .result = {.kind = KIND_VOID}, .run = session_auto_poll},
    {.name = "wait", .result = {.kind = KIND_BOOL}, .run = session_wait, .argument_count = 1,
        .arguments = (const member[]){{.name = "timeout_ms", .type = {.kind = KIND_U32}}}},
    {.name = "host", .result = {.kind = KIND_ENUM, .group = "Result"}, .run = session_host},
    {.name = "join", .result = {.kind = KIND_ENUM, .group = "Result"}, .run = session_join,
        .argument_count = 1, .arguments = (const member[]){{.name = "address", .type = {.kind =
        KIND_TEXT}}}},
    {.name = "join_address", .result = {.kind = KIND_ENUM, .group = "Result"}, .run =
        session_join_address, .argument_count = 1, .arguments = (const member[]){{.name = "address",
        .type = {.kind = KIND_BYTES}}}},
    {.name = "leave", .result = {.kind = KIND_ENUM, .group = "Result"}, .run = session_leave},
    {.name = "simulate_network", .result = {.kind = KIND_ENUM, .group = "Result"}, .run =
        session_simulate_network, .argument_count = 3, .arguments = (const member[]){{.name =
        "delay_ms", .type = {.kind = KIND_U32}}, {.name = "jitter_ms", .type = {.kind = KIND_U32}},
        {.name = "loss_percent", .type = {.kind = KIND_U32}}}},
    {.name = "get_port", .result = {.kind = KIND_U32}, .run = session_get_port},
    {.name = "get_own_addresses", .result = {.kind = KIND_TEXTS}, .run = session_get_own_addresses},
    {.name = "get_invite", .result = {.kind = KIND_OBJECT, .of = &invite_info_class}, .run =
        session_get_invite},
    {.name = "renew_invite", .result = {.kind = KIND_ENUM, .group = "Result"}, .run =
        session_renew_invite},
    {.name = "get_peer_path", .result = {.kind = KIND_OBJECT, .of = &path_info_class}, .run =
        session_get_peer_path, .argument_count = 1, .arguments = (const member[]){{.name = "peer",
        .type = {.kind = KIND_U32}}}},
    {.name = "get_stats", .result = {.kind = KIND_OBJECT, .of = &stats_class}, .run =
        session_get_stats},
    {.name = "get_match", .result = {.kind = KIND_OBJECT, .of = &match_info_class}, .run =
        session_get_match},
    {.name = "get_sides", .result = {.kind = KIND_INT32S}, .run = session_get_sides},
    {.name = "get_side", .result = {.kind = KIND_OBJECT, .of = &side_info_class}, .run =
        session_get_side, .argument_count = 1, .arguments = (const member[]){{.name = "player",
        .type = {.kind = KIND_I32}}}},
    {.name = "get_peers", .result = {.kind = KIND_INT32S}, .run = session_get_peers},
    {.name = "get_peer", .result = {.kind = KIND_OBJECT, .of = &peer_info_class}, .run =
        session_get_peer, .argument_count = 1, .arguments = (const member[]){{.name = "peer", .type
        = {.kind = KIND_U32}}}},
    {.name = "get_self", .result = {.kind = KIND_U32}, .run = session_get_self},
    {.name = "get_coordinator", .result = {.kind = KIND_U32}, .run = session_get_coordinator},
    {.name = "set_sides", .result = {.kind = KIND_ENUM, .group = "Result"}, .run =
        session_set_sides, .argument_count = 1, .arguments = (const member[]){{.name = "sides",
        .type = {.kind = KIND_OBJECTS, .of = &side_class}}}},
    {.name = "claim", .result = {.kind = KIND_ENUM, .group = "Result"}, .run = session_claim,
        .argument_count = 1, .arguments = (const member[]){{.name = "player", .type = {.kind =
        KIND_I32}}}},
    {.name = "release", .result = {.kind = KIND_ENUM, .group = "Result"}, .run = session_release,
        .argument_count = 1, .arguments = (const member[]){{.name = "player", .type = {.kind =
        KIND_I32}}}},
    {.name = "set_settings", .result = {.kind = KIND_ENUM, .group = "Result"}, .run =
        session_set_settings, .argument_count = 1, .arguments = (const member[]){{.name = "bytes",
        .type = {.kind = KIND_BYTES}}}},
    {.name = "set_peer_data", .result = {.kind = KIND_ENUM, .group = "Result"}, .run =
        session_set_peer_data, .argument_count = 1, .arguments = (const member[]){{.name = "bytes",
        .type = {.kind = KIND_BYTES}}}},
    {.name = "set_ready", .result = {.kind = KIND_ENUM, .group = "Result"}, .run =
        session_set_ready, .argument_count = 1, .arguments = (const member[]){{.name = "ready",
        .type = {.kind = KIND_BOOL}}}},
    {.name = "clear_ready", .result = {.kind = KIND_ENUM, .group = "Result"}, .run =
        session_clear_ready},
    {.name = "set_joinable", .result = {.kind = KIND_ENUM, .group = "Result"}, .run =
        session_set_joinable, .argument_count = 1, .arguments = (const member[]){{.name =
        "joinable", .type = {.kind = KIND_BOOL}}}},
    {.name = "start", .result = {.kind = KIND_ENUM, .group = "Result"}, .run = session_start,
        .argument_count = 1, .arguments = (const member[]){{.name = "options", .type = {.kind =
        KIND_OBJECT, .of = &start_options_class}, .has_default = true}}},
    {.name = "loaded", .result = {.kind = KIND_ENUM, .group = "Result"}, .run = session_loaded},
    {.name = "kick", .result = {.kind = KIND_ENUM, .group = "Result"}, .run = session_kick,
        .argument_count = 1, .arguments = (const member[]){{.name = "peer", .type = {.kind =
        KIND_U32}}}},
    {.name = "finish", .result = {.kind = KIND_ENUM, .group = "Result"}, .run = session_finish},
    {.name = "send", .result = {.kind = KIND_ENUM, .group = "Result"}, .run = session_send,
        .argument_count = 2, .arguments = (const member[]){{.name = "bytes", .type = {.kind =
        KIND_BYTES}}, {.name = "to", .type = {.kind = KIND_INT32S}, .has_default = true,
        .default_number = EVERYONE}}},
    {.name = "appoint", .result = {.kind = KIND_ENUM, .group = "Result"}, .run = session_appoint,
        .argument_count = 1, .arguments = (const member[]){{.name = "peer", .type = {.kind =
        KIND_U32}}}},
    {.name = "transfer_host", .result = {.kind = KIND_ENUM, .group = "Result"}, .run =
        session_transfer_host, .argument_count = 1, .arguments = (const member[]){{.name = "peer",
        .type = {.kind = KIND_U32}}}},
    {.name = "continue_alone", .result = {.kind = KIND_ENUM, .group = "Result"}, .run =
        session_continue_alone},
    {.name = "submit", .result = {.kind = KIND_OBJECT, .of = &receipt_class}, .run = session_submit,
        .argument_count = 4, .arguments = (const member[]){{.name = "player", .type = {.kind =
        KIND_I32}}, {.name = "payload", .type = {.kind = KIND_BYTES}}, {.name = "create_count",
        .type = {.kind = KIND_U32}, .has_default = true}, {.name = "refs", .type = {.kind =
        KIND_INT64S}, .has_default = true}}},
    {.name = "cancel", .result = {.kind = KIND_ENUM, .group = "Result"}, .run = session_cancel,
        .argument_count = 1, .arguments = (const member[]){{.name = "ticket", .type = {.kind =
        KIND_I64}}}},
    {.name = "get_pending", .result = {.kind = KIND_OBJECTS, .of = &command_class}, .run =
        session_get_pending},
    {.name = "set_input", .result = {.kind = KIND_ENUM, .group = "Result"}, .run =
        session_set_input, .argument_count = 2, .arguments = (const member[]){{.name = "player",
        .type = {.kind = KIND_I32}}, {.name = "bytes", .type = {.kind = KIND_BYTES}}}},
    {.name = "end_turn", .result = {.kind = KIND_ENUM, .group = "Result"}, .run = session_end_turn,
        .argument_count = 2, .arguments = (const member[]){{.name = "player", .type = {.kind =
        KIND_I32}}, {.name = "turn", .type = {.kind = KIND_I64}}}},
    {.name = "reopen_turn", .result = {.kind = KIND_ENUM, .group = "Result"}, .run =
        session_reopen_turn, .argument_count = 2, .arguments = (const member[]){{.name = "player",
        .type = {.kind = KIND_I32}}, {.name = "turn", .type = {.kind = KIND_I64}}}},
    {.name = "hold_turns", .result = {.kind = KIND_ENUM, .group = "Result"}, .run =
        session_hold_turns, .argument_count = 1, .arguments = (const member[]){{.name = "hold",
        .type = {.kind = KIND_BOOL}}}},
    {.name = "pause", .result = {.kind = KIND_ENUM, .group = "Result"}, .run = session_pause,
        .argument_count = 1, .arguments = (const member[]){{.name = "paused", .type = {.kind =
        KIND_BOOL}}}},
    {.name = "allow_pause", .result = {.kind = KIND_ENUM, .group = "Result"}, .run =
        session_allow_pause, .argument_count = 2, .arguments = (const member[]){{.name = "peer",
        .type = {.kind = KIND_U32}}, {.name = "allowed", .type = {.kind = KIND_BOOL}}}},
    {.name = "set_speed", .result = {.kind = KIND_ENUM, .group = "Result"}, .run =
        session_set_speed, .argument_count = 1, .arguments = (const member[]){{.name = "percent",
        .type = {.kind = KIND_U32}}}},
    {.name = "get_turn_fraction", .result = {.kind = KIND_FLOAT}, .run = session_get_turn_fraction},
    {.name = "predict", .result = {.kind = KIND_ENUM, .group = "Result"}, .run = session_predict,
        .argument_count = 1, .arguments = (const member[]){{.name = "prediction", .type = {.kind =
        KIND_OBJECT, .of = &prediction_class}}}},
    {.name = "get_shown_world", .result = {.kind = KIND_U32}, .run = session_get_shown_world},
    {.name = "first_time", .result = {.kind = KIND_BOOL}, .run = session_first_time, .argument_count
        = 2, .arguments = (const member[]){{.name = "cause", .type = {.kind = KIND_I64}}, {.name =
        "tag", .type = {.kind = KIND_I64}}}},
    {.name = "resolve", .result = {.kind = KIND_I64}, .run = session_resolve, .argument_count = 1,
        .arguments = (const member[]){{.name = "id", .type = {.kind = KIND_I64}}}},
    {.name = "derive_id", .result = {.kind = KIND_I64}, .run = session_derive_id},
    {.name = "derive_id_for", .result = {.kind = KIND_I64}, .run = session_derive_id_for,
        .argument_count = 2, .arguments = (const member[]){{.name = "cause", .type = {.kind =
        KIND_I64}}, {.name = "tag", .type = {.kind = KIND_I64}}}},
    {.name = "get_lasting_id", .result = {.kind = KIND_I64}, .run = session_get_lasting_id,
        .argument_count = 1, .arguments = (const member[]){{.name = "id", .type = {.kind =
        KIND_I64}}}},
    {.name = "get_guessed_id", .result = {.kind = KIND_I64}, .run = session_get_guessed_id,
        .argument_count = 1, .arguments = (const member[]){{.name = "id", .type = {.kind =
        KIND_I64}}}},
    {.name = "bind_id", .result = {.kind = KIND_ENUM, .group = "Result"}, .run = session_bind_id,
        .argument_count = 2, .arguments = (const member[]){{.name = "id", .type = {.kind =
        KIND_I64}}, {.name = "handle", .type = {.kind = KIND_I64}}}},
    {.name = "find_id", .result = {.kind = KIND_I64}, .run = session_find_id, .argument_count = 2,
        .arguments = (const member[]){{.name = "id", .type = {.kind = KIND_I64}}, {.name =
        "default", .type = {.kind = KIND_I64}, .has_default = true}}},
    {.name = "unbind_id", .result = {.kind = KIND_ENUM, .group = "Result"}, .run =
        session_unbind_id, .argument_count = 1, .arguments = (const member[]){{.name = "id", .type =
        {.kind = KIND_I64}}}},
    {.name = "report_state", .result = {.kind = KIND_ENUM, .group = "Result"}, .run =
        session_report_state, .argument_count = 3, .arguments = (const member[]){{.name = "turn",
        .type = {.kind = KIND_I64}}, {.name = "section", .type = {.kind = KIND_TEXT}}, {.name =
        "hash", .type = {.kind = KIND_I64}}}},
    {.name = "give_snapshot", .result = {.kind = KIND_ENUM, .group = "Result"}, .run =
        session_give_snapshot, .argument_count = 2, .arguments = (const member[]){{.name =
        "next_turn", .type = {.kind = KIND_I64}}, {.name = "bytes", .type = {.kind = KIND_BYTES}}}},
    {.name = "reserve_snapshot", .result = {.kind = KIND_ENUM, .group = "Result"}, .run =
        session_reserve_snapshot, .argument_count = 1, .arguments = (const member[]){{.name =
        "capacity", .type = {.kind = KIND_U32}}}},
    {.name = "append_snapshot", .result = {.kind = KIND_ENUM, .group = "Result"}, .run =
        session_append_snapshot, .argument_count = 1, .arguments = (const member[]){{.name =
        "bytes", .type = {.kind = KIND_BYTES}}}},
    {.name = "commit_snapshot", .result = {.kind = KIND_ENUM, .group = "Result"}, .run =
        session_commit_snapshot, .argument_count = 1, .arguments = (const member[]){{.name =
        "next_turn", .type = {.kind = KIND_I64}}}},
    {.name = "set_content", .result = {.kind = KIND_ENUM, .group = "Result"}, .run =
        session_set_content, .argument_count = 1, .arguments = (const member[]){{.name = "items",
        .type = {.kind = KIND_OBJECTS, .of = &content_class}}}},
    {.name = "get_content", .result = {.kind = KIND_OBJECT, .of = &content_info_class}, .run =
        session_get_content, .argument_count = 1, .arguments = (const member[]){{.name = "index",
        .type = {.kind = KIND_U32}}}},
    {.name = "give_content", .result = {.kind = KIND_ENUM, .group = "Result"}, .run =
        session_give_content, .argument_count = 2, .arguments = (const member[]){{.name = "content",
        .type = {.kind = KIND_OBJECT, .of = &content_class}}, {.name = "bytes", .type = {.kind =
        KIND_BYTES}}}},
    {.name = "fetch_content", .result = {.kind = KIND_ENUM, .group = "Result"}, .run =
        session_fetch_content, .argument_count = 1, .arguments = (const member[]){{.name =
        "content", .type = {.kind = KIND_OBJECT, .of = &content_class}}}},
    {.name = "record", .result = {.kind = KIND_ENUM, .group = "Result"}, .run = session_record,
        .argument_count = 1, .arguments = (const member[]){{.name = "path", .type = {.kind =
        KIND_PATH}}}},
    {.name = "save", .result = {.kind = KIND_ENUM, .group = "Result"}, .run = session_save,
        .argument_count = 1, .arguments = (const member[]){{.name = "path", .type = {.kind =
        KIND_PATH}}}},
    {.name = "save_in_background", .result = {.kind = KIND_ENUM, .group = "Result"}, .run =
        session_save_in_background, .argument_count = 1, .arguments = (const member[]){{.name =
        "path", .type = {.kind = KIND_PATH}}}},
    {.name = "resume", .result = {.kind = KIND_ENUM, .group = "Result"}, .run = session_resume,
        .argument_count = 1, .arguments = (const member[]){{.name = "path", .type = {.kind =
        KIND_PATH}}}},
    {.name = "play", .result = {.kind = KIND_ENUM, .group = "Result"}, .run = session_play,
        .argument_count = 1, .arguments = (const member[]){{.name = "path", .type = {.kind =
        KIND_PATH}}}},
    {.name = "seek", .result = {.kind = KIND_ENUM, .group = "Result"}, .run = session_seek,
        .argument_count = 1, .arguments = (const member[]){{.name = "turn", .type = {.kind =
        KIND_I64}}}},
    {.name = "get_replay_info", .result = {.kind = KIND_OBJECT, .of = &file_info_class}, .run =
        session_get_replay_info, .argument_count = 1, .arguments = (const member[]){{.name = "path",
        .type = {.kind = KIND_PATH}}}},
    {.name = "get_recorded_sections", .result = {.kind = KIND_DICTIONARY}, .run =
        session_get_recorded_sections},
};
static const method session_signals[] = {
    {.name = "about_to_poll", .result = {.kind = KIND_VOID}},
    {.name = "ids_remapped", .result = {.kind = KIND_VOID}, .argument_count = 1, .arguments = (const
        member[]){{.name = "table", .type = {.kind = KIND_OBJECT, .of = &remap_class},
        POINTER(lstep_event, remap)}}},
    {.name = "joined", .result = {.kind = KIND_VOID}, .event = LSTEP_EVENT_JOINED},
    {.name = "refused", .result = {.kind = KIND_VOID}, .event = LSTEP_EVENT_REFUSED, .argument_count
        = 1, .arguments = (const member[]){{.name = "notice", .type = {.kind = KIND_OBJECT, .of =
        &notice_class}, POINTER(lstep_event, notice)}}},
    {.name = "lobby_changed", .result = {.kind = KIND_VOID}, .event = LSTEP_EVENT_LOBBY},
    {.name = "started", .result = {.kind = KIND_VOID}, .event = LSTEP_EVENT_START, .argument_count =
        1, .arguments = (const member[]){{.name = "start", .type = {.kind = KIND_OBJECT, .of =
        &start_info_class}, POINTER(lstep_event, start)}}},
    {.name = "turn_verified", .result = {.kind = KIND_VOID}, .event = LSTEP_EVENT_TURN,
        .argument_count = 1, .arguments = (const member[]){{.name = "turn", .type = {.kind =
        KIND_OBJECT, .of = &turn_class}, POINTER(lstep_event, turn)}}},
    {.name = "turn_predicted", .result = {.kind = KIND_VOID}, .event = LSTEP_EVENT_PREDICT,
        .argument_count = 1, .arguments = (const member[]){{.name = "turn", .type = {.kind =
        KIND_OBJECT, .of = &turn_class}, POINTER(lstep_event, turn)}}},
    {.name = "copy_wanted", .result = {.kind = KIND_VOID}, .event = LSTEP_EVENT_COPY,
        .argument_count = 1, .arguments = (const member[]){{.name = "copy", .type = {.kind =
        KIND_OBJECT, .of = &world_copy_class}, POINTER(lstep_event, copy)}}},
    {.name = "waiting_changed", .result = {.kind = KIND_VOID}, .event = LSTEP_EVENT_WAITING,
        .argument_count = 1, .arguments = (const member[]){{.name = "waiting", .type = {.kind =
        KIND_OBJECT, .of = &waiting_class}, POINTER(lstep_event, waiting)}}},
    {.name = "command_dropped", .result = {.kind = KIND_VOID}, .event = LSTEP_EVENT_DROPPED,
        .argument_count = 1, .arguments = (const member[]){{.name = "dropped", .type = {.kind =
        KIND_OBJECT, .of = &command_class}, POINTER(lstep_event, dropped)}}},
    {.name = "message_received", .result = {.kind = KIND_VOID}, .event = LSTEP_EVENT_MESSAGE,
        .argument_count = 1, .arguments = (const member[]){{.name = "message", .type = {.kind =
        KIND_OBJECT, .of = &message_class}, POINTER(lstep_event, message)}}},
    {.name = "messages_missed", .result = {.kind = KIND_VOID}, .event = LSTEP_EVENT_MISSED,
        .argument_count = 1, .arguments = (const member[]){{.name = "missed", .type = {.kind =
        KIND_OBJECT, .of = &missed_class}, POINTER(lstep_event, missed)}}},
    {.name = "pause_changed", .result = {.kind = KIND_VOID}, .event = LSTEP_EVENT_PAUSE,
        .argument_count = 1, .arguments = (const member[]){{.name = "pause", .type = {.kind =
        KIND_OBJECT, .of = &pause_info_class}, POINTER(lstep_event, pause)}}},
    {.name = "coordinator_changed", .result = {.kind = KIND_VOID}, .event = LSTEP_EVENT_COORDINATOR,
        .argument_count = 1, .arguments = (const member[]){{.name = "roles", .type = {.kind =
        KIND_OBJECT, .of = &roles_class}, POINTER(lstep_event, roles)}}},
    {.name = "cut_off", .result = {.kind = KIND_VOID}, .event = LSTEP_EVENT_CUT_OFF},
    {.name = "reconnected", .result = {.kind = KIND_VOID}, .event = LSTEP_EVENT_RECONNECTED},
    {.name = "snapshot_wanted", .result = {.kind = KIND_VOID}, .event = LSTEP_EVENT_SNAPSHOT_WANTED,
        .argument_count = 1, .arguments = (const member[]){{.name = "snapshot", .type = {.kind =
        KIND_OBJECT, .of = &snapshot_class}, POINTER(lstep_event, snapshot)}}},
    {.name = "snapshot_received", .result = {.kind = KIND_VOID}, .event = LSTEP_EVENT_SNAPSHOT,
        .argument_count = 1, .arguments = (const member[]){{.name = "snapshot", .type = {.kind =
        KIND_OBJECT, .of = &snapshot_class}, POINTER(lstep_event, snapshot)}}},
    {.name = "snapshot_progressed", .result = {.kind = KIND_VOID}, .event = LSTEP_EVENT_PROGRESS,
        .argument_count = 1, .arguments = (const member[]){{.name = "progress", .type = {.kind =
        KIND_OBJECT, .of = &progress_class}, POINTER(lstep_event, progress)}}},
    {.name = "desynced", .result = {.kind = KIND_VOID}, .event = LSTEP_EVENT_DESYNC, .argument_count
        = 1, .arguments = (const member[]){{.name = "desync", .type = {.kind = KIND_OBJECT, .of =
        &desync_class}, POINTER(lstep_event, desync)}}},
    {.name = "logged", .result = {.kind = KIND_VOID}, .event = LSTEP_EVENT_LOG, .argument_count = 1,
        .arguments = (const member[]){{.name = "notice", .type = {.kind = KIND_OBJECT, .of =
        &notice_class}, POINTER(lstep_event, notice)}}},
    {.name = "ended", .result = {.kind = KIND_VOID}, .event = LSTEP_EVENT_ENDED, .argument_count =
        1, .arguments = (const member[]){{.name = "notice", .type = {.kind = KIND_OBJECT, .of =
        &notice_class}, POINTER(lstep_event, notice)}}},
    {.name = "invite_changed", .result = {.kind = KIND_VOID}, .event = LSTEP_EVENT_INVITE},
    {.name = "saved", .result = {.kind = KIND_VOID}, .event = LSTEP_EVENT_SAVED, .argument_count =
        1, .arguments = (const member[]){{.name = "notice", .type = {.kind = KIND_OBJECT, .of =
        &notice_class}, POINTER(lstep_event, notice)}}},
    {.name = "content_wanted", .result = {.kind = KIND_VOID}, .event = LSTEP_EVENT_CONTENT_WANTED,
        .argument_count = 1, .arguments = (const member[]){{.name = "content", .type = {.kind =
        KIND_OBJECT, .of = &content_info_class}, POINTER(lstep_event, content)}}},
    {.name = "content_progressed", .result = {.kind = KIND_VOID}, .event =
        LSTEP_EVENT_CONTENT_PROGRESS, .argument_count = 1, .arguments = (const member[]){{.name =
        "content", .type = {.kind = KIND_OBJECT, .of = &content_info_class}, POINTER(lstep_event,
        content)}}},
    {.name = "content_received", .result = {.kind = KIND_VOID}, .event = LSTEP_EVENT_CONTENT,
        .argument_count = 1, .arguments = (const member[]){{.name = "content", .type = {.kind =
        KIND_OBJECT, .of = &content_info_class}, POINTER(lstep_event, content)}}},
};
const class_info session_class = {
    .name = "LockstepSession",
    .parent = "Node",
    .is_writable = true,
    .hooks = &session_hooks,
    .fields = session_fields,
    .field_count = 2,
    .methods = session_methods,
    .method_count = 81,
    .signals = session_signals,
    .signal_count = 28,
};

static const member config_fields[] = {
    {.name = "flags", .type = {.kind = KIND_FLAGS, .group = "ConfigFlags"}, INLINE(lstep_config,
        flags)},
    {.name = "game", .type = {.kind = KIND_TEXT}, POINTER(lstep_config, game)},
    {.name = "player_name", .type = {.kind = KIND_TEXT}, POINTER(lstep_config, name)},
    {.name = "bind_address", .type = {.kind = KIND_TEXT}, POINTER(lstep_config, bind_address)},
    {.name = "password", .type = {.kind = KIND_TEXT}, POINTER(lstep_config, password)},
    {.name = "identity", .type = {.kind = KIND_BYTES}, POINTER(lstep_config, identity), .length =
        32},
    {.name = "identity_file", .type = {.kind = KIND_PATH}, POINTER(lstep_config, identity_file)},
    {.name = "limits", .type = {.kind = KIND_OBJECT, .of = &limits_class}, POINTER(lstep_config,
        limits)},
    {.name = "port", .type = {.kind = KIND_U32}, INLINE(lstep_config, port)},
    {.name = "join_ms", .type = {.kind = KIND_U32}, INLINE(lstep_config, join_ms)},
    {.name = "silence_ms", .type = {.kind = KIND_U32}, INLINE(lstep_config, silence_ms)},
    {.name = "absence_ms", .type = {.kind = KIND_U32}, INLINE(lstep_config, absence_ms)},
    {.name = "snapshot_turns", .type = {.kind = KIND_U32}, INLINE(lstep_config, snapshot_turns)},
    {.name = "simulated_delay_ms", .type = {.kind = KIND_U32}, INLINE(lstep_config,
        simulated_delay_ms)},
    {.name = "simulated_jitter_ms", .type = {.kind = KIND_U32}, INLINE(lstep_config,
        simulated_jitter_ms)},
    {.name = "simulated_loss_percent", .type = {.kind = KIND_U32}, INLINE(lstep_config,
        simulated_loss_percent)},
    {.name = "reservation_ms", .type = {.kind = KIND_U32}, INLINE(lstep_config, reservation_ms)},
    {.name = "rendezvous", .type = {.kind = KIND_TEXT}, POINTER(lstep_config, rendezvous)},
    {.name = "transport", .type = {.kind = KIND_OBJECT, .of = &transport_class}},
};
const class_info config_class = {
    .name = "LockstepConfig",
    .parent = "Resource",
    .is_writable = true,
    .struct_size = sizeof(lstep_config),
    .is_sized = true,
    .fields = config_fields,
    .field_count = 19,
};

static const member limits_fields[] = {
    {.name = "peers_max", .type = {.kind = KIND_U32}, INLINE(lstep_limits, peers_max)},
    {.name = "command_bytes_max", .type = {.kind = KIND_U32}, INLINE(lstep_limits,
        command_bytes_max)},
    {.name = "command_refs_max", .type = {.kind = KIND_U32}, INLINE(lstep_limits,
        command_refs_max)},
    {.name = "command_creates_max", .type = {.kind = KIND_U32}, INLINE(lstep_limits,
        command_creates_max)},
    {.name = "turn_commands_max", .type = {.kind = KIND_U32}, INLINE(lstep_limits,
        turn_commands_max)},
    {.name = "turn_bytes_max", .type = {.kind = KIND_U32}, INLINE(lstep_limits, turn_bytes_max)},
    {.name = "pending_commands_max", .type = {.kind = KIND_U32}, INLINE(lstep_limits,
        pending_commands_max)},
    {.name = "pending_bytes_max", .type = {.kind = KIND_U32}, INLINE(lstep_limits,
        pending_bytes_max)},
    {.name = "message_bytes_max", .type = {.kind = KIND_U32}, INLINE(lstep_limits,
        message_bytes_max)},
    {.name = "settings_bytes_max", .type = {.kind = KIND_U32}, INLINE(lstep_limits,
        settings_bytes_max)},
    {.name = "snapshot_bytes_max", .type = {.kind = KIND_U32}, INLINE(lstep_limits,
        snapshot_bytes_max)},
    {.name = "handshakes_max", .type = {.kind = KIND_U32}, INLINE(lstep_limits, handshakes_max)},
    {.name = "handshakes_per_address_max", .type = {.kind = KIND_U32}, INLINE(lstep_limits,
        handshakes_per_address_max)},
    {.name = "content_bytes_max", .type = {.kind = KIND_U32}, INLINE(lstep_limits,
        content_bytes_max)},
    {.name = "lag_turns_max", .type = {.kind = KIND_U32}, INLINE(lstep_limits, lag_turns_max)},
};
const class_info limits_class = {
    .name = "LockstepLimits",
    .parent = "Resource",
    .is_writable = true,
    .struct_size = sizeof(lstep_limits),
    .is_sized = true,
    .fields = limits_fields,
    .field_count = 15,
};

static const member start_options_fields[] = {
    {.name = "mode", .type = {.kind = KIND_ENUM, .group = "Mode"}, INLINE(lstep_start_options,
        mode)},
    {.name = "turn_us", .type = {.kind = KIND_U32}, INLINE(lstep_start_options, turn_us)},
    {.name = "turn_deadline_ms", .type = {.kind = KIND_U32}, INLINE(lstep_start_options,
        turn_deadline_ms)},
    {.name = "first_id", .type = {.kind = KIND_I64}, INLINE(lstep_start_options, first_id)},
    {.name = "seed", .type = {.kind = KIND_I64}, INLINE(lstep_start_options, seed)},
    {.name = "load_deadline_ms", .type = {.kind = KIND_U32}, INLINE(lstep_start_options,
        load_deadline_ms)},
    {.name = "hint_peers_max", .type = {.kind = KIND_U32}, INLINE(lstep_start_options,
        hint_peers_max)},
};
const class_info start_options_class = {
    .name = "LockstepStartOptions",
    .parent = "Resource",
    .is_writable = true,
    .struct_size = sizeof(lstep_start_options),
    .is_sized = true,
    .fields = start_options_fields,
    .field_count = 7,
};

static const member prediction_fields[] = {
    {.name = "flags", .type = {.kind = KIND_FLAGS, .group = "PredictFlags"},
        INLINE(lstep_prediction, flags)},
    {.name = "window_ms", .type = {.kind = KIND_U32}, INLINE(lstep_prediction, window_ms)},
    {.name = "delay_turns", .type = {.kind = KIND_U32}, INLINE(lstep_prediction, delay_turns)},
    {.name = "spare_worlds", .type = {.kind = KIND_U32}, INLINE(lstep_prediction, spare_worlds)},
    {.name = "rewind_turns", .type = {.kind = KIND_U32}, INLINE(lstep_prediction, rewind_turns)},
};
const class_info prediction_class = {
    .name = "LockstepPrediction",
    .parent = "Resource",
    .is_writable = true,
    .struct_size = sizeof(lstep_prediction),
    .is_sized = true,
    .fields = prediction_fields,
    .field_count = 5,
};

static const member side_fields[] = {
    {.name = "player", .type = {.kind = KIND_I32}, INLINE(lstep_side, player)},
    {.name = "flags", .type = {.kind = KIND_FLAGS, .group = "SideFlags"}, INLINE(lstep_side,
        flags)},
};
static const method side_methods[] = {
    {.name = "create", .result = {.kind = KIND_OBJECT, .of = &side_class}, .run = side_create,
        .is_static = true, .argument_count = 2, .arguments = (const member[]){{.name = "player",
        .type = {.kind = KIND_I32}}, {.name = "flags", .type = {.kind = KIND_FLAGS, .group =
        "SideFlags"}, .has_default = true}}},
};
const class_info side_class = {
    .name = "LockstepSide",
    .parent = "Resource",
    .is_writable = true,
    .struct_size = sizeof(lstep_side),
    .fields = side_fields,
    .field_count = 2,
    .methods = side_methods,
    .method_count = 1,
};

static const member content_fields[] = {
    {.name = "hash", .type = {.kind = KIND_BYTES}, INLINE(lstep_content, hash), .length = 32},
    {.name = "byte_count", .type = {.kind = KIND_I64}, INLINE(lstep_content, byte_count)},
};
const class_info content_class = {
    .name = "LockstepContent",
    .parent = "RefCounted",
    .is_writable = true,
    .struct_size = sizeof(lstep_content),
    .fields = content_fields,
    .field_count = 2,
};

static const method remap_methods[] = {
    {.name = "create", .result = {.kind = KIND_OBJECT, .of = &remap_class}, .run = remap_create,
        .is_static = true, .argument_count = 1, .arguments = (const member[]){{.name = "ranges",
        .type = {.kind = KIND_OBJECTS, .of = &range_class}}}},
    {.name = "map", .result = {.kind = KIND_I64}, .run = remap_map, .argument_count = 1, .arguments
        = (const member[]){{.name = "id", .type = {.kind = KIND_I64}}}},
    {.name = "apply", .result = {.kind = KIND_VOID}, .run = remap_apply, .argument_count = 1,
        .arguments = (const member[]){{.name = "ids", .type = {.kind = KIND_MUTABLE_INT64S}}}},
    {.name = "apply_strided", .result = {.kind = KIND_ENUM, .group = "Result"}, .run =
        remap_apply_strided, .argument_count = 4, .arguments = (const member[]){{.name = "bytes",
        .type = {.kind = KIND_MUTABLE_BYTES}}, {.name = "offset", .type = {.kind = KIND_U32}},
        {.name = "stride", .type = {.kind = KIND_U32}}, {.name = "count", .type = {.kind =
        KIND_U32}}}},
    {.name = "get_ranges", .result = {.kind = KIND_OBJECTS, .of = &range_class}, .run =
        remap_get_ranges},
};
const class_info remap_class = {
    .name = "LockstepRemap",
    .parent = "RefCounted",
    .hooks = &remap_hooks,
    .methods = remap_methods,
    .method_count = 5,
};

static const member range_fields[] = {
    {.name = "from", .type = {.kind = KIND_I64}, INLINE(lstep_range, from)},
    {.name = "to", .type = {.kind = KIND_I64}, INLINE(lstep_range, to)},
    {.name = "count", .type = {.kind = KIND_I64}, INLINE(lstep_range, count)},
};
static const method range_methods[] = {
    {.name = "create", .result = {.kind = KIND_OBJECT, .of = &range_class}, .run = range_create,
        .is_static = true, .argument_count = 3, .arguments = (const member[]){{.name = "from", .type
        = {.kind = KIND_I64}}, {.name = "to", .type = {.kind = KIND_I64}}, {.name = "count", .type =
        {.kind = KIND_I64}}}},
};
const class_info range_class = {
    .name = "LockstepRange",
    .parent = "RefCounted",
    .is_writable = true,
    .struct_size = sizeof(lstep_range),
    .fields = range_fields,
    .field_count = 3,
    .methods = range_methods,
    .method_count = 1,
};

static const method browser_methods[] = {
    {.name = "open", .result = {.kind = KIND_ENUM, .group = "Result"}, .run = browser_open,
        .argument_count = 2, .arguments = (const member[]){{.name = "game", .type = {.kind =
        KIND_TEXT}, .has_default = true}, {.name = "address", .type = {.kind = KIND_TEXT},
        .has_default = true}}},
    {.name = "poll", .result = {.kind = KIND_OBJECTS, .of = &listing_class}, .run = browser_poll},
    {.name = "close", .result = {.kind = KIND_VOID}, .run = browser_close},
    {.name = "is_open", .result = {.kind = KIND_BOOL}, .run = browser_is_open},
};
const class_info browser_class = {
    .name = "LockstepBrowser",
    .parent = "RefCounted",
    .hooks = &browser_hooks,
    .methods = browser_methods,
    .method_count = 4,
};

static const member listing_fields[] = {
    {.name = "peer_count", .type = {.kind = KIND_U32}, INLINE(lstep_listing, peer_count)},
    {.name = "match_id", .type = {.kind = KIND_I64}, INLINE(lstep_listing, match_id)},
    {.name = "free_sides", .type = {.kind = KIND_U32}, INLINE(lstep_listing, free_sides)},
    {.name = "started", .type = {.kind = KIND_BOOL}, INLINE(lstep_listing, started)},
    {.name = "needs_password", .type = {.kind = KIND_BOOL}, INLINE(lstep_listing, needs_password)},
    {.name = "compatible", .type = {.kind = KIND_BOOL}, INLINE(lstep_listing, compatible)},
    {.name = "name", .type = {.kind = KIND_TEXT}, INLINE(lstep_listing, name), .length = 64},
    {.name = "game", .type = {.kind = KIND_TEXT}, INLINE(lstep_listing, game), .length = 64},
    {.name = "address", .type = {.kind = KIND_TEXT}, INLINE(lstep_listing, address), .length = 72},
    {.name = "needs_invite", .type = {.kind = KIND_BOOL}, INLINE(lstep_listing, needs_invite)},
};
const class_info listing_class = {
    .name = "LockstepListing",
    .parent = "RefCounted",
    .struct_size = sizeof(lstep_listing),
    .is_sized = true,
    .fields = listing_fields,
    .field_count = 10,
};

static const member transport_fields[] = {
    {.name = "flags", .type = {.kind = KIND_FLAGS, .group = "TransportFlags"},
        INLINE(lstep_transport, flags)},
    {.name = "datagram_bytes_max", .type = {.kind = KIND_U32}, INLINE(lstep_transport,
        datagram_bytes_max)},
};
static const method transport_methods[] = {
    {.name = "_send", .result = {.kind = KIND_BOOL}, .is_virtual = true, .argument_count = 1,
        .arguments = (const member[]){{.name = "datagram", .type = {.kind = KIND_OBJECT, .of =
        &datagram_class}}}},
    {.name = "_receive", .result = {.kind = KIND_OBJECT, .of = &datagram_class}, .is_virtual =
        true},
    {.name = "_list_addresses", .result = {.kind = KIND_ARRAY}, .is_virtual = true},
};
const class_info transport_class = {
    .name = "LockstepTransport",
    .parent = "RefCounted",
    .is_writable = true,
    .struct_size = sizeof(lstep_transport),
    .is_sized = true,
    .fields = transport_fields,
    .field_count = 2,
    .methods = transport_methods,
    .method_count = 3,
};

static const member datagram_fields[] = {
    {.name = "bytes", .type = {.kind = KIND_BYTES}, POINTER(lstep_transport_datagram, bytes),
        COUNT(lstep_transport_datagram, byte_count)},
    {.name = "remote", .type = {.kind = KIND_BYTES}, INLINE(lstep_transport_datagram, remote.bytes),
        COUNT(lstep_transport_datagram, remote.byte_count), .length = 32},
    {.name = "local", .type = {.kind = KIND_BYTES}, INLINE(lstep_transport_datagram, local.bytes),
        COUNT(lstep_transport_datagram, local.byte_count), .length = 32},
    {.name = "hop_limit", .type = {.kind = KIND_U32}, INLINE(lstep_transport_datagram, hop_limit)},
};
const class_info datagram_class = {
    .name = "LockstepDatagram",
    .parent = "RefCounted",
    .is_writable = true,
    .struct_size = sizeof(lstep_transport_datagram),
    .is_sized = true,
    .fields = datagram_fields,
    .field_count = 4,
};

const class_info *const all_classes[CLASS_COUNT] = {
    &lockstep_class,
    &notice_class,
    &start_info_class,
    &turn_class,
    &command_class,
    &receipt_class,
    &side_change_class,
    &world_copy_class,
    &waiting_class,
    &message_class,
    &missed_class,
    &pause_info_class,
    &roles_class,
    &snapshot_class,
    &progress_class,
    &desync_class,
    &content_info_class,
    &match_info_class,
    &side_info_class,
    &peer_info_class,
    &stats_class,
    &invite_info_class,
    &path_info_class,
    &file_info_class,
    &session_class,
    &config_class,
    &limits_class,
    &start_options_class,
    &prediction_class,
    &side_class,
    &content_class,
    &remap_class,
    &range_class,
    &browser_class,
    &listing_class,
    &transport_class,
    &datagram_class,
};
