#include "record/contents_read.h"

#include "record/block.h"
#include "record/contents_pack.h"
#include "record/frame.h"

enum {
    SIDE_FLAGS = LSTEP_SIDE_LOCKED | LSTEP_SIDE_AI | LSTEP_SIDE_REFEREE | LSTEP_SIDE_STAND_IN,
    /* The most that lstep_limits may allow. */
    SETTINGS_BYTES_MAX = 1 << 20,
    PAYLOAD_BYTES_MAX = 1 << 20,
    REFS_MAX = 1 << 16,
    CREATES_MAX = 1 << 24
};

void lstep_contents_reader_init(lstep_contents_reader *contents, const lstep_allocator *allocator,
                                size_t turn_bytes_max)
{
    *contents = (lstep_contents_reader){
        .parser.allocator = allocator,
        .turn_bytes_max = turn_bytes_max,
        .first_roster.allocator = allocator,
        .roster.allocator = allocator,
    };
}

void lstep_contents_reader_free(lstep_contents_reader *contents)
{
    lstep_parser_free(&contents->parser);
    lstep_roster_free(&contents->first_roster);
    lstep_roster_free(&contents->roster);
    lstep_free(contents->parser.allocator, contents->held.items);
    lstep_free(contents->parser.allocator, contents->holders.items);
    lstep_free(contents->parser.allocator, contents->changes.items);
    lstep_free(contents->parser.allocator, contents->commands.items);
    lstep_free(contents->parser.allocator, contents->refs.items);
}

static uint64_t read_between(lstep_reader *fields, uint64_t min, uint64_t max)
{
    const uint64_t value = lstep_read_uint(fields, max);
    lstep_read_require(fields, value >= min);
    return value;
}

static lstep_player read_player(lstep_reader *fields)
{
    return (lstep_player)read_between(fields, LSTEP_PLAYER_PLAYABLE_MIN, LSTEP_PLAYER_END - 1);
}

static lstep_bytes take_frame(lstep_contents_reader *contents, lstep_bytes *rest)
{
    lstep_bytes frame;
    if (!lstep_frame_take(rest, &frame))
        contents->parser.bad = true;
    return frame;
}

static lstep_side_change read_side_state(lstep_reader *list)
{
    lstep_reader fields = lstep_read_array(list, SIZE_MAX);
    lstep_side_change side;
    side.player = read_player(&fields);
    side.flags = (uint32_t)lstep_read_uint(&fields, SIDE_FLAGS);
    side.state = (lstep_side_state)lstep_read_uint(&fields, LSTEP_SIDE_AUTOMATIC);
    const uint32_t reason = lstep_read_u32(&fields);
    side.reason = reason <= LSTEP_REASON_RESUMED ? (lstep_side_reason)reason : LSTEP_REASON_NONE;
    side.peer = lstep_read_u32(&fields);
    return side;
}

static void read_member(lstep_contents_reader *contents, lstep_bytes *rest,
                        lstep_kept_roster *roster)
{
    lstep_reader fields = lstep_record_take(&contents->parser, rest);
    char name[LSTEP_NAME_MAX + 1];
    lstep_roster_member member = {.name = name};
    member.peer = (lstep_peer)read_between(&fields, 1, UINT32_MAX);
    member.observer = lstep_read_flag(&fields);
    lstep_read_text(&fields, name, sizeof name);
    member.data = lstep_read_bytes(&fields, LSTEP_PEER_DATA_MAX);
    if (!contents->parser.bad)
        lstep_read_allocated(&fields, lstep_roster_set_member(roster, &member));
}

/* A whole roster or one turn's changes to it. It is applied to `roster`, and its sides are left in
 * `changes`. */
static void read_roster(lstep_contents_reader *contents, lstep_bytes *rest,
                        lstep_kept_roster *roster)
{
    lstep_bytes records = take_frame(contents, rest);
    contents->changes.count = 0;
    if (!records.size)
        return;
    lstep_reader fields = lstep_record_take(&contents->parser, &records);
    for (lstep_reader list = lstep_read_array(&fields, SIZE_MAX); lstep_reader_more(&list);) {
        const lstep_side_change side = read_side_state(&list);
        if (!contents->parser.bad)
            lstep_read_allocated(&list, LSTEP_PUSH(roster->allocator, contents->changes, side) &&
                                            lstep_roster_set_side(roster, &side));
    }
    while (records.size && !contents->parser.bad)
        read_member(contents, &records, roster);
}

static void read_declared_sides(lstep_contents_reader *contents, lstep_reader list)
{
    lstep_start_info *start = &contents->opening.start;
    start->sides = contents->sides;
    for (lstep_player previous = LSTEP_PLAYER_NONE; lstep_reader_more(&list);) {
        lstep_reader fields = lstep_read_array(&list, SIZE_MAX);
        lstep_side *side = &contents->sides[start->side_count++];
        side->player = read_player(&fields);
        side->flags = (uint32_t)lstep_read_uint(&fields, SIDE_FLAGS);
        lstep_read_require(&fields, side->player > previous);
        previous = side->player;
    }
}

/* For files of version 1.0.0. It uses only what resuming a match leaves as it was. */
static uint64_t derive_start_id(const lstep_start_info *start)
{
    const uint64_t parts[] = {start->match_id, start->seed, start->first_id, start->mode};
    uint8_t bytes[sizeof parts];
    for (size_t i = 0; i < LSTEP_COUNT_OF(parts); i++)
        lstep_put_little(bytes + i * sizeof *parts, sizeof *parts, parts[i]);
    return lstep_hash(bytes, sizeof bytes) ^ lstep_hash(start->settings, start->settings_size);
}

lstep_result lstep_contents_read_opening(lstep_contents_reader *contents, lstep_bytes plain)
{
    lstep_reader fields = lstep_record_take(&contents->parser, &plain);
    lstep_start_info *start = &contents->opening.start;
    *start = (lstep_start_info){.size = sizeof *start, .void_from = LSTEP_TURN_NONE};
    lstep_read_text(&fields, contents->game, sizeof contents->game);
    start->match_id = lstep_read_uint(&fields, UINT64_MAX);
    start->seed = lstep_read_uint(&fields, UINT64_MAX);
    start->mode = (lstep_mode)lstep_read_uint(&fields, LSTEP_MODE_CLOCK);
    start->turn_us = (uint32_t)read_between(&fields, start->mode == LSTEP_MODE_CLOCK, UINT32_MAX);
    start->turn_deadline_ms = lstep_read_u32(&fields);
    start->first_id = read_between(&fields, LSTEP_ID_GLOBAL_MIN, LSTEP_ID_DERIVED_MIN);
    const lstep_bytes settings = lstep_read_bytes(&fields, SETTINGS_BYTES_MAX);
    start->settings = settings.data;
    start->settings_size = (uint32_t)settings.size;
    read_declared_sides(contents, lstep_read_array(&fields, LSTEP_ROSTER_SIDES_MAX));
    contents->opening.start_id = lstep_reader_at_number(&fields)
                                     ? lstep_read_uint(&fields, UINT64_MAX)
                                     : derive_start_id(start);
    read_roster(contents, &plain, &contents->first_roster);
    contents->opening.game = contents->game;
    contents->opening.roster = contents->first_roster.view;
    return lstep_record_verdict(&contents->parser);
}

lstep_result lstep_contents_read_holders(lstep_contents_reader *contents, lstep_bytes plain)
{
    lstep_reader record = lstep_record_take(&contents->parser, &plain);
    lstep_reader list = lstep_read_array(&record, LSTEP_ROSTER_SIDES_MAX);
    contents->holders.count = 0;
    for (lstep_player previous = LSTEP_PLAYER_NONE; lstep_reader_more(&list);) {
        lstep_reader fields = lstep_read_array(&list, SIZE_MAX);
        lstep_side_holder holder = {.player = read_player(&fields)};
        holder.key_hash = lstep_read_uint(&fields, UINT64_MAX);
        lstep_read_text(&fields, holder.name, sizeof holder.name);
        lstep_read_require(&fields, holder.player > previous);
        previous = holder.player;
        if (!contents->parser.bad)
            lstep_read_allocated(&list,
                                 LSTEP_PUSH(contents->parser.allocator, contents->holders, holder));
    }
    return lstep_record_verdict(&contents->parser);
}

static void read_input(lstep_contents_reader *contents, lstep_reader *record)
{
    for (lstep_reader list = lstep_read_array(record, SIZE_MAX); lstep_reader_more(&list);) {
        const lstep_player player = read_player(&list);
        const lstep_bytes input = lstep_read_bytes(&list, LSTEP_INPUT_BYTES_MAX);
        if (!contents->parser.bad)
            lstep_read_allocated(&list, lstep_held_set(contents->parser.allocator, &contents->held,
                                                       player, 0, input));
    }
}

lstep_result lstep_contents_read_snapshot(lstep_contents_reader *contents, lstep_bytes plain,
                                          lstep_recorded_snapshot *snapshot)
{
    lstep_reader fields = lstep_record_take(&contents->parser, &plain);
    snapshot->next_id = read_between(&fields, LSTEP_ID_GLOBAL_MIN, LSTEP_ID_DERIVED_MIN);
    snapshot->next_derived_id =
        read_between(&fields, LSTEP_ID_DERIVED_MIN, LSTEP_ID_PROVISIONAL_MIN);
    contents->held.count = 0;
    if (lstep_reader_at_array(&fields))
        read_input(contents, &fields);
    snapshot->held = lstep_held_list_of(&contents->held);
    lstep_roster_clear(&contents->roster);
    read_roster(contents, &plain, &contents->roster);
    snapshot->roster = contents->roster.view;
    snapshot->world = take_frame(contents, &plain);
    return lstep_record_verdict(&contents->parser);
}

static uint32_t read_refs(lstep_contents_reader *contents, lstep_reader list)
{
    const size_t count = list.left;
    if (!lstep_read_allocated(&list, LSTEP_RESERVE(contents->parser.allocator, contents->refs,
                                                   contents->refs.count + count)))
        return 0;
    for (lstep_id id = LSTEP_ID_NONE; lstep_reader_more(&list);) {
        id = lstep_read_id_after(&list, id, LSTEP_ID_PROVISIONAL_MIN);
        contents->refs.items[contents->refs.count++] = id;
    }
    return (uint32_t)count;
}

static void read_command(lstep_contents_reader *contents, lstep_bytes *rest)
{
    lstep_reader fields = lstep_record_take(&contents->parser, rest);
    lstep_command command = {.size = sizeof command, .player = read_player(&fields)};
    const lstep_bytes payload = lstep_read_bytes(&fields, PAYLOAD_BYTES_MAX);
    command.payload = payload.data;
    command.payload_size = (uint32_t)payload.size;
    if (fields.left)
        command.ref_count = read_refs(contents, lstep_read_array(&fields, REFS_MAX));
    if (fields.left) {
        command.create_count = (uint32_t)lstep_read_uint(&fields, CREATES_MAX);
        command.first_id = lstep_read_uint(&fields, LSTEP_ID_DERIVED_MIN - command.create_count);
        lstep_read_require(&fields, !command.first_id == !command.create_count);
    }
    lstep_read_allocated(&fields,
                         LSTEP_PUSH(contents->parser.allocator, contents->commands, command));
}

/* Done last, because the references move while their array grows. */
static void point_at_refs(lstep_contents_reader *contents)
{
    size_t at = 0;
    for (size_t i = 0; i < contents->commands.count; i++) {
        lstep_command *command = &contents->commands.items[i];
        command->refs = command->ref_count ? contents->refs.items + at : NULL;
        at += command->ref_count;
    }
}

lstep_result lstep_contents_read_turn(lstep_contents_reader *contents, lstep_bytes *rest,
                                      lstep_turn *turn)
{
    lstep_bytes parts = take_frame(contents, rest);
    contents->changes.count = contents->commands.count = contents->refs.count = 0;
    if (parts.size)
        read_roster(contents, &parts, &contents->roster);
    if (lstep_contents_is_at_input(parts) && !contents->parser.bad) {
        lstep_reader record = lstep_record_take(&contents->parser, &parts);
        read_input(contents, &record);
    }
    while (parts.size && !contents->parser.bad) {
        if (contents->commands.count * sizeof(lstep_command) +
                contents->refs.count * sizeof(lstep_id) >
            contents->turn_bytes_max)
            return LSTEP_ERR_TOO_BIG;
        read_command(contents, &parts);
    }
    if (!contents->parser.bad)
        point_at_refs(contents);
    *turn = (lstep_turn){
        .size = sizeof *turn,
        .changes = contents->changes.items,
        .change_count = (uint32_t)contents->changes.count,
        .commands = contents->commands.items,
        .command_count = (uint32_t)contents->commands.count,
    };
    lstep_held_show(lstep_held_list_of(&contents->held), turn);
    return lstep_record_verdict(&contents->parser);
}
