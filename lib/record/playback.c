#include "record/playback.h"

#include "record/contents_pack.h"
#include "record/frame.h"
#include "record/playback_state.h"

#include <string.h>

/* Room for the largest roster. */
enum { SNAPSHOT_HEAD_BYTES_MAX = 8 * 1024 * 1024 };

static lstep_result explain(const lstep_playback *playback, const lstep_block *block,
                            lstep_result result, lstep_failure *failure)
{
    return lstep_file_source_explain(&playback->source, block, result, "holds malformed data",
                                     failure);
}

/* Loads a block of turns, checks its header's counts, and counts the commands that stand. */
static lstep_result load_turns(lstep_playback *playback, const lstep_index_entry *entry,
                               uint64_t *standing, lstep_failure *failure)
{
    const lstep_block *block = &entry->block;
    const lstep_result result =
        lstep_file_source_load(&playback->source, block, &playback->plain, failure);
    if (result)
        return result;
    lstep_bytes rest = lstep_buffer_bytes(&playback->plain);
    uint64_t turn = block->turn;
    uint64_t total = *standing = 0;
    for (uint32_t count = 0; turn < lstep_block_end_turn(block) &&
                             lstep_contents_skip_turn(&rest, &count, &(bool){false});
         turn++) {
        total += count;
        *standing += turn < entry->end_turn ? count : 0;
    }
    const bool sound = turn == lstep_block_end_turn(block) && total == block->command_count;
    return explain(playback, block, sound ? LSTEP_OK : LSTEP_ERR_DAMAGED, failure);
}

static lstep_result describe(lstep_playback *playback, lstep_failure *failure)
{
    const lstep_index *index = &playback->index;
    const lstep_start_info *start = &playback->contents.opening.start;
    lstep_file_info *info = &playback->info;
    *info = (lstep_file_info){
        .size = sizeof *info,
        .format = playback->source.format,
        .match_id = start->match_id,
        .end_turn = lstep_index_end_turn(index),
        .cut_bytes = index->cut_bytes,
        .snapshot_count = (uint32_t)lstep_min(index->snapshots.count, UINT32_MAX),
        .side_count = start->side_count,
        .mode = start->mode,
        .turn_us = start->turn_us,
        .kind = lstep_file_mark_read(&index->opening).kind,
    };
    info->first_turn = index->turns.count ? index->turns.items[0].block.turn : info->end_turn;
    memcpy(info->game, playback->contents.game, sizeof info->game);
    for (size_t i = 0; i < index->turns.count; i++) {
        const lstep_index_entry *entry = &index->turns.items[i];
        uint64_t standing = entry->block.command_count;
        if (entry->end_turn < lstep_block_end_turn(&entry->block)) {
            const lstep_result result = load_turns(playback, entry, &standing, failure);
            if (result)
                return result;
        }
        info->command_count += standing;
    }
    return LSTEP_OK;
}

static const lstep_index_entry *last_snapshot_up_to(const lstep_playback *playback, uint64_t turn)
{
    const lstep_index_entries *snapshots = &playback->index.snapshots;
    const size_t after =
        lstep_index_entries_past(snapshots, lstep_min(turn, LSTEP_FILE_TURN_END) + 1);
    return after ? &snapshots->items[after - 1] : NULL;
}

/* The block with the next turn that the file has, or null. */
static const lstep_index_entry *next_block(const lstep_playback *playback)
{
    const lstep_index_entries *turns = &playback->index.turns;
    const size_t at = lstep_index_entries_past(turns, playback->next_turn);
    return at < turns->count ? &turns->items[at] : NULL;
}

/* Where the file lacks the next turn, the snapshot beyond the gap comes next. */
static void go_to(lstep_playback *playback, uint64_t turn)
{
    playback->next_turn = turn;
    playback->block = NULL;
    const lstep_index_entry *block = next_block(playback);
    const uint64_t beyond = block ? block->block.turn : playback->info.end_turn;
    playback->snapshot_due = beyond > turn ? last_snapshot_up_to(playback, beyond) : NULL;
}

static void go_past_block(lstep_playback *playback)
{
    go_to(playback, playback->next_turn);
    const lstep_index_entry *snapshot = last_snapshot_up_to(playback, playback->next_turn);
    if (!playback->snapshot_due && snapshot && snapshot->block.turn == playback->next_turn &&
        snapshot->block.flags & LSTEP_BLOCK_FORCED)
        playback->snapshot_due = snapshot;
}

static void go_to_beginning(lstep_playback *playback)
{
    playback->opening_due = true;
    go_to(playback, 0);
    const lstep_index_entry *snapshot = last_snapshot_up_to(playback, 0);
    if (!playback->snapshot_due && snapshot && snapshot->block.flags & LSTEP_BLOCK_LOADED)
        playback->snapshot_due = snapshot;
}

static lstep_result restore_opening(lstep_playback *playback, lstep_failure *failure)
{
    lstep_contents_reader *contents = &playback->contents;
    contents->held.count = 0;
    return lstep_roster_assign(&contents->roster, &contents->opening.roster)
               ? LSTEP_OK
               : lstep_fail_memory(failure);
}

static lstep_result read_holders(lstep_playback *playback, lstep_failure *failure)
{
    const lstep_block *block = &playback->index.holders;
    if (!block->kind)
        return LSTEP_OK;
    lstep_result result =
        lstep_file_source_load(&playback->source, block, &playback->plain, failure);
    if (result)
        return result;
    result = lstep_contents_read_holders(&playback->contents, lstep_buffer_bytes(&playback->plain));
    return explain(playback, block, result, failure);
}

static lstep_result read_file(lstep_playback *playback, const char *path, lstep_bytes memory,
                              lstep_failure *failure)
{
    const lstep_block *opening = &playback->index.opening;
    lstep_result result = lstep_file_source_open(&playback->source, path, memory, failure);
    if (!result)
        result = lstep_index_build(&playback->index, &playback->source, failure);
    if (!result)
        result = lstep_file_source_load(&playback->source, opening, &playback->opening, failure);
    if (result)
        return result;
    result =
        lstep_contents_read_opening(&playback->contents, lstep_buffer_bytes(&playback->opening));
    if (result)
        return explain(playback, opening, result, failure);
    result = read_holders(playback, failure);
    if (!result)
        result = describe(playback, failure);
    go_to_beginning(playback);
    return result ? result : restore_opening(playback, failure);
}

static lstep_result open_either(const lstep_allocator *allocator, const char *path,
                                lstep_bytes memory, size_t world_bytes_max, lstep_playback **opened,
                                lstep_failure *failure)
{
    *opened = NULL;
    lstep_playback *playback = lstep_alloc_zeroed(allocator, sizeof *playback);
    if (!playback)
        return lstep_fail_memory(failure);
    const lstep_buffer empty = {.allocator = allocator};
    const size_t bytes_max = lstep_max(
        lstep_min(world_bytes_max, UINT32_MAX - SNAPSHOT_HEAD_BYTES_MAX) + SNAPSHOT_HEAD_BYTES_MAX,
        LSTEP_BLOCK_TURN_BYTES_MAX);
    playback->allocator = playback->index.allocator = playback->finder.parser.allocator = allocator;
    playback->opening = playback->plain = playback->source.stored = playback->finder.plain = empty;
    playback->world_bytes_max = world_bytes_max;
    playback->source.plain_bytes_max = bytes_max;
    lstep_contents_reader_init(&playback->contents, allocator, bytes_max);
    const lstep_result result = read_file(playback, path, memory, failure);
    if (result)
        lstep_playback_close(playback);
    else
        *opened = playback;
    return result;
}

lstep_result lstep_playback_open(const lstep_allocator *allocator, const char *path,
                                 size_t world_bytes_max, lstep_playback **playback,
                                 lstep_failure *failure)
{
    *playback = NULL;
    if (!path)
        return lstep_fail(failure, LSTEP_ERR_ARGUMENT, "the path is null");
    return open_either(allocator, path, (lstep_bytes){0}, world_bytes_max, playback, failure);
}

lstep_result lstep_playback_open_bytes(const lstep_allocator *allocator, lstep_bytes file,
                                       size_t world_bytes_max, lstep_playback **playback,
                                       lstep_failure *failure)
{
    return open_either(allocator, NULL, file, world_bytes_max, playback, failure);
}

void lstep_playback_close(lstep_playback *playback)
{
    if (!playback)
        return;
    lstep_file_source_close(&playback->source);
    lstep_index_free(&playback->index);
    lstep_contents_reader_free(&playback->contents);
    lstep_hash_finder_free(&playback->finder);
    lstep_buffer_free(&playback->opening);
    lstep_buffer_free(&playback->plain);
    lstep_free(playback->allocator, playback);
}

const lstep_file_info *lstep_playback_info(const lstep_playback *playback)
{
    return &playback->info;
}

const lstep_opening *lstep_playback_opening(const lstep_playback *playback)
{
    return &playback->contents.opening;
}

const lstep_roster *lstep_playback_roster(const lstep_playback *playback)
{
    return &playback->contents.roster.view;
}

lstep_holders lstep_playback_holders(const lstep_playback *playback)
{
    return (lstep_holders){playback->contents.holders.items, playback->contents.holders.count};
}

lstep_step_type lstep_playback_peek(const lstep_playback *playback)
{
    if (playback->opening_due)
        return LSTEP_STEP_OPENING;
    if (playback->snapshot_due)
        return LSTEP_STEP_SNAPSHOT;
    /* A failure to read the last turns' hashes still needs a step to report it. */
    return playback->next_turn < playback->info.end_turn || playback->hash_failure.result
               ? LSTEP_STEP_TURN
               : LSTEP_STEP_END;
}

static lstep_result step_over_snapshot(lstep_playback *playback, lstep_recorded_snapshot *snapshot,
                                       lstep_failure *failure)
{
    const lstep_block *block = &playback->snapshot_due->block;
    lstep_result result =
        lstep_file_source_load(&playback->source, block, &playback->plain, failure);
    if (result)
        return result;
    result = lstep_contents_read_snapshot(&playback->contents, lstep_buffer_bytes(&playback->plain),
                                          snapshot);
    if (!result && snapshot->world.size > playback->world_bytes_max)
        result = LSTEP_ERR_TOO_BIG;
    if (result)
        return explain(playback, block, result, failure);
    snapshot->next_turn = block->turn;
    go_to(playback, block->turn);
    return LSTEP_OK;
}

lstep_result lstep_playback_load_turn(lstep_playback *playback, lstep_failure *failure)
{
    if (playback->block)
        return LSTEP_OK;
    const lstep_index_entry *entry = next_block(playback);
    uint64_t standing = 0;
    const lstep_result result = load_turns(playback, entry, &standing, failure);
    if (result)
        return result;
    playback->block = entry;
    playback->rest = lstep_buffer_bytes(&playback->plain);
    lstep_bytes skipped;
    for (uint64_t turn = entry->block.turn; turn < playback->next_turn; turn++)
        (void)lstep_frame_take(&playback->rest, &skipped);
    return LSTEP_OK;
}

lstep_result lstep_playback_packed_turn(lstep_playback *playback, uint64_t turn,
                                        lstep_bytes *packed, bool *found, lstep_failure *failure)
{
    if (!playback->block || turn != playback->next_turn || turn >= playback->block->end_turn)
        go_to(playback, turn);
    const lstep_index_entry *entry = next_block(playback);
    *found = entry && entry->block.turn <= turn;
    const lstep_result result = *found ? lstep_playback_load_turn(playback, failure) : LSTEP_OK;
    if (*found && !result) {
        (void)lstep_frame_take(&playback->rest, packed);
        playback->next_turn++;
    }
    return result;
}

static lstep_result step_over_turn(lstep_playback *playback, lstep_turn *turn,
                                   lstep_failure *failure)
{
    lstep_result result = lstep_playback_load_turn(playback, failure);
    if (result)
        return result;
    lstep_bytes rest = playback->rest;
    result = lstep_contents_read_turn(&playback->contents, &rest, turn);
    if (result)
        return explain(playback, &playback->block->block, result, failure);
    playback->rest = rest;
    turn->number = playback->next_turn++;
    if (playback->next_turn == playback->block->end_turn)
        go_past_block(playback);
    return LSTEP_OK;
}

lstep_result lstep_playback_step(lstep_playback *playback, lstep_step *step, lstep_failure *failure)
{
    *step = (lstep_step){.type = lstep_playback_peek(playback)};
    lstep_hash_finder_tidy(&playback->finder);
    const lstep_result deferred = playback->hash_failure.result;
    playback->hash_failure.result = LSTEP_OK;
    if (deferred)
        return lstep_fail(failure, deferred, "%s", playback->hash_failure.text);
    switch (step->type) {
    case LSTEP_STEP_OPENING:
        if (restore_opening(playback, failure))
            return LSTEP_ERR_MEMORY;
        playback->opening_due = false;
        playback->opened = true;
        return LSTEP_OK;
    case LSTEP_STEP_SNAPSHOT:
        return step_over_snapshot(playback, &step->snapshot, failure);
    case LSTEP_STEP_TURN:
        return step_over_turn(playback, &step->turn, failure);
    default:
        return LSTEP_OK;
    }
}

void lstep_playback_seek(lstep_playback *playback, uint64_t turn)
{
    go_to_beginning(playback);
    const lstep_index_entry *snapshot = last_snapshot_up_to(playback, turn);
    if (snapshot) {
        playback->snapshot_due = snapshot;
        playback->opening_due = !playback->opened;
    }
}

size_t lstep_playback_hashes(lstep_playback *playback, uint64_t turn,
                             lstep_recorded_hash hashes[LSTEP_SECTIONS_MAX])
{
    size_t count = 0;
    (void)lstep_hash_finder_find(&playback->finder, &playback->source, &playback->index, turn,
                                 hashes, &count, &playback->hash_failure);
    return count;
}
