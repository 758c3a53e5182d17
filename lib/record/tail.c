/* Cuts a file down to what resuming it needs. */
#include "record/contents_pack.h"
#include "record/hash_log.h"
#include "record/playback_state.h"
#include "record/writer.h"

#include <string.h>

typedef struct copy {
    lstep_playback *playback;
    lstep_writer *writer;
    lstep_buffer scratch;
    lstep_id next_id;
    lstep_failure *failure;
} copy;

static lstep_result take_turn(copy *tail)
{
    lstep_playback *playback = tail->playback;
    lstep_step step;
    lstep_result result = lstep_playback_step(playback, &step, tail->failure);
    if (result)
        return result;
    const lstep_command *commands = step.turn.commands;
    for (uint32_t i = 0; i < step.turn.command_count; i++)
        tail->next_id = lstep_max(tail->next_id, commands[i].first_id + commands[i].create_count);
    lstep_recorded_hash hashes[LSTEP_SECTIONS_MAX];
    size_t count = 0;
    result = lstep_hash_finder_find(&playback->finder, &playback->source, &playback->index,
                                    step.turn.number, hashes, &count, tail->failure);
    if (!result && count && !lstep_hash_log_add(&tail->scratch, step.turn.number, hashes, count))
        return lstep_fail_memory(tail->failure);
    return result;
}

/* Steps over the rest of the next block, which checks its turns, and copies them and their hashes.
 */
static lstep_result copy_block(copy *tail)
{
    lstep_playback *playback = tail->playback;
    lstep_result result = lstep_playback_load_turn(playback, tail->failure);
    const uint64_t first_turn = playback->next_turn;
    const lstep_bytes turns = playback->rest;
    lstep_buffer_clear(&tail->scratch);
    while (!result && playback->block)
        result = take_turn(tail);
    if (result)
        return result;
    lstep_write_turns(tail->writer, first_turn,
                      (lstep_bytes){turns.data, turns.size - playback->rest.size});
    lstep_write_hashes(tail->writer, lstep_buffer_bytes(&tail->scratch));
    return LSTEP_OK;
}

static lstep_result copy_beginning(copy *tail)
{
    lstep_playback *playback = tail->playback;
    lstep_step step;
    lstep_playback_seek(playback, LSTEP_TURN_NONE);
    playback->opening_due = true;
    lstep_result result = lstep_playback_step(playback, &step, tail->failure);
    lstep_write_opening(tail->writer, lstep_buffer_bytes(&playback->opening));
    if (result || !playback->snapshot_due)
        return result;
    result = lstep_playback_step(playback, &step, tail->failure);
    if (result)
        return result;
    tail->next_id = step.snapshot.next_id;
    lstep_write_snapshot(tail->writer, step.snapshot.next_turn, LSTEP_BLOCK_LOADED,
                         lstep_buffer_bytes(&playback->plain), (lstep_bytes){0}, NULL);
    return LSTEP_OK;
}

/* Null unless the peer is listed and no other has its name. */
static const char *unique_name(const lstep_roster *roster, lstep_peer peer)
{
    const lstep_roster_member *member = lstep_roster_member_find(roster, peer);
    for (size_t i = 0; member && i < roster->peer_count; i++)
        if (roster->peers[i].peer != peer && !strcmp(roster->peers[i].name, member->name))
            return NULL;
    return member ? member->name : NULL;
}

/* Files of version 1.0.0 list no holders, but their rosters have the names. */
static bool find_holders_by_name(lstep_playback *playback)
{
    const lstep_roster *roster = lstep_playback_roster(playback);
    playback->contents.holders.count = 0;
    for (size_t i = 0; i < roster->side_count; i++) {
        const lstep_side_change *side = &roster->sides[i];
        const char *name = unique_name(roster, side->peer);
        if (side->state == LSTEP_SIDE_AUTOMATIC || !name || !*name)
            continue;
        lstep_side_holder holder = {.player = side->player};
        memcpy(holder.name, name, strlen(name) + 1);
        if (!LSTEP_PUSH(playback->allocator, playback->contents.holders, holder))
            return false;
    }
    return true;
}

static lstep_result copy_all(copy *tail)
{
    lstep_playback *playback = tail->playback;
    lstep_result result = copy_beginning(tail);
    while (!result && playback->next_turn < playback->info.end_turn)
        result = copy_block(tail);
    if (result)
        return result;
    if (!playback->index.holders.kind && !find_holders_by_name(playback))
        return lstep_fail_memory(tail->failure);
    lstep_buffer_clear(&tail->scratch);
    lstep_contents_pack_holders(&tail->scratch, lstep_playback_holders(playback));
    if (tail->scratch.failed)
        return lstep_fail_memory(tail->failure);
    lstep_write_holders(tail->writer, lstep_buffer_bytes(&tail->scratch));
    return lstep_writer_outcome(tail->writer, tail->failure);
}

lstep_result lstep_playback_tail(lstep_playback *playback, lstep_buffer *file, lstep_id *next_id,
                                 lstep_failure *failure)
{
    lstep_buffer_clear(file);
    copy tail = {.playback = playback,
                 .writer = lstep_writer_new(playback->allocator, NULL, NULL, file),
                 .scratch.allocator = playback->allocator,
                 .next_id = playback->contents.opening.start.first_id,
                 .failure = failure};
    const lstep_result result = tail.writer ? copy_all(&tail) : lstep_fail_memory(failure);
    *next_id = tail.next_id;
    lstep_writer_free(tail.writer);
    lstep_buffer_free(&tail.scratch);
    return result;
}
