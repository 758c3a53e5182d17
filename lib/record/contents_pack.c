#include "record/contents_pack.h"

#include "record/frame.h"
#include "wire/packer.h"

#include <string.h>

static void pack_side_states(lstep_buffer *out, const lstep_side_change *sides, size_t count,
                             bool with_reasons)
{
    const size_t record = lstep_record_begin(out, 1);
    lstep_pack_array(out, count);
    for (size_t i = 0; i < count; i++) {
        lstep_pack_array(out, 5);
        lstep_pack_int(out, sides[i].player);
        lstep_pack_uint(out, sides[i].flags);
        lstep_pack_uint(out, sides[i].state);
        lstep_pack_uint(out, with_reasons ? sides[i].reason : LSTEP_REASON_NONE);
        lstep_pack_uint(out, sides[i].peer);
    }
    lstep_frame_end(out, record);
}

void lstep_contents_pack_member(lstep_buffer *out, const lstep_roster_member *member)
{
    const size_t record = lstep_record_begin(out, 4);
    lstep_pack_uint(out, member->peer);
    lstep_pack_uint(out, member->observer);
    lstep_pack_text(out, member->name ? member->name : "");
    lstep_pack_bytes(out, member->data);
    lstep_frame_end(out, record);
}

static void pack_roster(lstep_buffer *out, const lstep_roster *roster)
{
    const size_t frame = lstep_frame_begin(out);
    pack_side_states(out, roster->sides, roster->side_count, false);
    for (size_t i = 0; i < roster->peer_count; i++)
        lstep_contents_pack_member(out, &roster->peers[i]);
    lstep_frame_end(out, frame);
}

void lstep_contents_pack_opening(lstep_buffer *out, const lstep_opening *opening)
{
    const lstep_start_info *start = &opening->start;
    const size_t record = lstep_record_begin(out, 10);
    lstep_pack_text(out, opening->game ? opening->game : "");
    lstep_pack_uint(out, start->match_id);
    lstep_pack_uint(out, start->seed);
    lstep_pack_uint(out, start->mode);
    lstep_pack_uint(out, start->turn_us);
    lstep_pack_uint(out, start->turn_deadline_ms);
    lstep_pack_uint(out, start->first_id);
    lstep_pack_bytes(out, (lstep_bytes){start->settings, start->settings_size});
    lstep_pack_array(out, start->side_count);
    for (size_t i = 0; i < start->side_count; i++) {
        lstep_pack_array(out, 2);
        lstep_pack_int(out, start->sides[i].player);
        lstep_pack_uint(out, start->sides[i].flags);
    }
    lstep_pack_uint(out, opening->start_id);
    lstep_frame_end(out, record);
    pack_roster(out, &opening->roster);
}

void lstep_contents_pack_holders(lstep_buffer *out, lstep_holders holders)
{
    const size_t record = lstep_record_begin(out, 1);
    lstep_pack_array(out, holders.count);
    for (size_t i = 0; i < holders.count; i++) {
        lstep_pack_array(out, 3);
        lstep_pack_int(out, holders.items[i].player);
        lstep_pack_uint(out, holders.items[i].key_hash);
        lstep_pack_text(out, holders.items[i].name);
    }
    lstep_frame_end(out, record);
}

/* MessagePack's tag for an array of one field, and of three. */
enum { INPUT_RECORD_TAG = 0x91, HEAD_WITH_INPUT_TAG = 0x93 };

/* Counts the sides whose input differs, and packs each with its new one unless `out` is null. */
static size_t pack_differences(lstep_buffer *out, lstep_held_list before, lstep_held_list after)
{
    size_t count = 0;
    for (size_t i = 0; i < before.count + after.count; i++) {
        const bool is_old = i < before.count;
        const lstep_player player =
            is_old ? before.items[i].player : after.items[i - before.count].player;
        const lstep_bytes input = lstep_held_by(after, player);
        if (is_old ? input.size > 0 : lstep_same_bytes(input, lstep_held_by(before, player)))
            continue;
        count++;
        if (out) {
            lstep_pack_int(out, player);
            lstep_pack_bytes(out, input);
        }
    }
    return count;
}

static void pack_input(lstep_buffer *out, lstep_held_list before, lstep_held_list after)
{
    lstep_pack_array(out, 2 * pack_differences(NULL, before, after));
    (void)pack_differences(out, before, after);
}

bool lstep_contents_head_has_input(lstep_bytes head)
{
    lstep_bytes record;
    return lstep_frame_take(&head, &record) && record.size && record.data[0] == HEAD_WITH_INPUT_TAG;
}

void lstep_contents_pack_snapshot_head(lstep_buffer *out, const lstep_recorded_snapshot *snapshot)
{
    const size_t record = lstep_record_begin(out, 2 + (snapshot->held.count > 0));
    lstep_pack_uint(out, snapshot->next_id);
    lstep_pack_uint(out, snapshot->next_derived_id);
    if (snapshot->held.count)
        pack_input(out, (lstep_held_list){0}, snapshot->held);
    lstep_frame_end(out, record);
    pack_roster(out, &snapshot->roster);
    lstep_frame_length(out, snapshot->world.size);
}

static void pack_command(lstep_buffer *out, const lstep_command *command)
{
    const bool creates = command->create_count > 0;
    const size_t field_count = creates ? 5 : 2 + (size_t)(command->ref_count > 0);
    const size_t record = lstep_record_begin(out, field_count);
    lstep_pack_int(out, command->player);
    lstep_pack_bytes(out, (lstep_bytes){command->payload, command->payload_size});
    if (field_count > 2)
        lstep_pack_ids(out, command->refs, command->ref_count);
    if (creates) {
        lstep_pack_uint(out, command->create_count);
        lstep_pack_uint(out, command->first_id);
    }
    lstep_frame_end(out, record);
}

void lstep_contents_pack_turn(lstep_buffer *out, const lstep_turn *turn, lstep_bytes newcomers,
                              lstep_held_list held_before)
{
    const bool has_input = pack_differences(NULL, held_before, lstep_held_in(turn)) > 0;
    const bool has_news = turn->change_count || newcomers.size;
    const size_t frame = lstep_frame_begin(out);
    if (has_news || has_input || turn->command_count) {
        const size_t roster_changes = lstep_frame_begin(out);
        if (has_news) {
            pack_side_states(out, turn->changes, turn->change_count, true);
            lstep_buffer_append(out, newcomers.data, newcomers.size);
        }
        lstep_frame_end(out, roster_changes);
    }
    if (has_input) {
        const size_t record = lstep_record_begin(out, 1);
        pack_input(out, held_before, lstep_held_in(turn));
        lstep_frame_end(out, record);
    }
    const lstep_command *commands = turn->commands;
    for (uint32_t i = 0; i < turn->command_count; i++)
        pack_command(out, &commands[i]);
    lstep_frame_end(out, frame);
}

bool lstep_contents_is_at_input(lstep_bytes parts)
{
    lstep_bytes record;
    return lstep_frame_take(&parts, &record) && record.size && record.data[0] == INPUT_RECORD_TAG;
}

bool lstep_contents_skip_turn(lstep_bytes *rest, uint32_t *command_count, bool *has_input)
{
    lstep_bytes turn;
    lstep_bytes part;
    const bool found = lstep_frame_take(rest, &turn);
    (void)lstep_frame_take(&turn, &part); /* Its changes to the roster. */
    *has_input = lstep_contents_is_at_input(turn) && lstep_frame_take(&turn, &part);
    for (*command_count = 0; lstep_frame_take(&turn, &part);)
        ++*command_count;
    return found;
}

static bool same_bytes(lstep_bytes a, lstep_bytes b)
{
    return a.size == b.size && (!a.size || !memcmp(a.data, b.data, a.size));
}

/* Leaves the turn's commands in `turn`. */
static lstep_bytes take_side_changes(lstep_bytes *turn)
{
    lstep_bytes roster_changes;
    lstep_bytes changes;
    (void)lstep_frame_take(turn, &roster_changes);
    (void)lstep_frame_take(&roster_changes, &changes);
    return changes;
}

bool lstep_contents_same_turn(lstep_bytes a, lstep_bytes b)
{
    return same_bytes(take_side_changes(&a), take_side_changes(&b)) && same_bytes(a, b);
}
