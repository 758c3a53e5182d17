#include "record/recent.h"

#include "record/contents_pack.h"
#include "record/frame.h"
#include "record/hash_log.h"

#include <inttypes.h>
#include <string.h>

void lstep_recent_init(lstep_recent *recent, lstep_spool *spool)
{
    const lstep_buffer empty = {.allocator = spool->allocator};
    *recent = (lstep_recent){.allocator = spool->allocator, .spool = spool};
    recent->opening = recent->snapshot_head = recent->turns = recent->hashes = empty;
    recent->holders = recent->newcomers = empty;
}

static void drop_snapshot(lstep_recent *recent)
{
    lstep_blob_release(recent->world_owner);
    recent->world_owner = NULL;
    lstep_buffer_free(&recent->snapshot_head);
}

void lstep_recent_free(lstep_recent *recent)
{
    drop_snapshot(recent);
    lstep_buffer_free(&recent->opening);
    lstep_buffer_free(&recent->turns);
    lstep_buffer_free(&recent->hashes);
    lstep_buffer_free(&recent->holders);
    lstep_buffer_free(&recent->newcomers);
    lstep_free(recent->allocator, recent->held.items);
}

void lstep_recent_restart_at(lstep_recent *recent, uint64_t turn)
{
    drop_snapshot(recent);
    lstep_buffer_clear(&recent->turns);
    lstep_buffer_clear(&recent->hashes);
    lstep_buffer_clear(&recent->newcomers);
    recent->held.count = 0;
    recent->first_turn = recent->next_turn = turn;
}

static bool keep_or_undo(lstep_buffer *buffer, size_t size_before)
{
    if (!buffer->failed)
        return true;
    buffer->size = size_before;
    buffer->failed = false;
    return false;
}

bool lstep_recent_set_opening(lstep_recent *recent, const lstep_opening *opening)
{
    lstep_buffer_clear(&recent->opening);
    lstep_buffer_clear(&recent->holders);
    lstep_contents_pack_opening(&recent->opening, opening);
    return keep_or_undo(&recent->opening, 0);
}

bool lstep_recent_set_holders(lstep_recent *recent, lstep_holders holders, bool *changed)
{
    lstep_buffer *kept = &recent->holders;
    const size_t old_size = kept->size;
    lstep_contents_pack_holders(kept, holders);
    *changed = false;
    if (!keep_or_undo(kept, old_size))
        return false;
    kept->size -= old_size;
    *changed = kept->size != old_size || memcmp(kept->data, kept->data + old_size, old_size) != 0;
    memmove(kept->data, kept->data + old_size, kept->size);
    return true;
}

bool lstep_recent_introduce(lstep_recent *recent, const lstep_roster_member *member)
{
    const size_t size_before = recent->newcomers.size;
    lstep_contents_pack_member(&recent->newcomers, member);
    return keep_or_undo(&recent->newcomers, size_before);
}

bool lstep_recent_add_turn(lstep_recent *recent, const lstep_turn *turn)
{
    const size_t size_before = recent->turns.size;
    lstep_contents_pack_turn(&recent->turns, turn, lstep_buffer_bytes(&recent->newcomers),
                             lstep_held_list_of(&recent->held));
    lstep_buffer_clear(&recent->newcomers);
    recent->turns.failed =
        recent->turns.failed ||
        !lstep_held_assign(recent->allocator, &recent->held, lstep_held_in(turn));
    if (!keep_or_undo(&recent->turns, size_before))
        return false;
    recent->next_turn++;
    return true;
}

lstep_bytes lstep_recent_turns_from(const lstep_recent *recent, uint64_t turn)
{
    lstep_bytes rest = lstep_buffer_bytes(&recent->turns);
    lstep_bytes skipped;
    for (uint64_t at = recent->first_turn; at < turn; at++)
        (void)lstep_frame_take(&rest, &skipped);
    return rest;
}

static void drop_turns_before(lstep_recent *recent, uint64_t turn)
{
    const lstep_bytes rest = lstep_recent_turns_from(recent, turn);
    recent->first_turn = turn;
    if (rest.size)
        memmove(recent->turns.data, rest.data, rest.size);
    recent->turns.size = rest.size;
    lstep_hash_log_drop_before(&recent->hashes, turn);
}

bool lstep_recent_set_snapshot(lstep_recent *recent, const lstep_recorded_snapshot *snapshot,
                               lstep_blob *owner)
{
    lstep_buffer head = {.allocator = recent->allocator};
    lstep_recorded_snapshot packed = *snapshot;
    const bool is_loaded = !recent->turns.size && !recent->snapshot_head.size;
    if (is_loaded && !lstep_held_assign(recent->allocator, &recent->held, snapshot->held))
        return false;
    /* The next turn lists its changes from this. A resumed match has forgotten the save's. */
    if (snapshot->next_turn == recent->next_turn)
        packed.held = lstep_held_list_of(&recent->held);
    lstep_contents_pack_snapshot_head(&head, &packed);
    lstep_blob *kept =
        owner ? lstep_blob_retain(owner) : lstep_blob_new(recent->allocator, snapshot->world.size);
    if (head.failed || !kept) {
        lstep_buffer_free(&head);
        lstep_blob_release(kept);
        return false;
    }
    if (!owner)
        lstep_copy(kept->data, snapshot->world.data, snapshot->world.size);
    drop_snapshot(recent);
    recent->snapshot_head = head;
    recent->world_owner = kept;
    recent->world = (lstep_bytes){owner ? snapshot->world.data : kept->data, snapshot->world.size};
    drop_turns_before(recent, snapshot->next_turn);
    return true;
}

void lstep_recent_write_snapshot(const lstep_recent *recent, lstep_writer *writer, uint8_t flags)
{
    if (recent->snapshot_head.size)
        lstep_write_snapshot(writer, recent->first_turn, flags,
                             lstep_buffer_bytes(&recent->snapshot_head), recent->world,
                             recent->world_owner);
}

lstep_result lstep_recent_check(const lstep_recent *recent, lstep_failure *failure)
{
    if (!recent->opening.size)
        return lstep_fail(failure, LSTEP_ERR_STATE, "there is no match to write before START");
    if (recent->first_turn && !recent->snapshot_head.size)
        return lstep_fail(failure, LSTEP_ERR_STATE,
                          "the match before turn %" PRIu64 " could not be kept in memory, so it "
                          "cannot be written until the game gives a snapshot",
                          recent->first_turn);
    return LSTEP_OK;
}

lstep_result lstep_recent_write_rest(const lstep_recent *recent, uint64_t turn,
                                     lstep_writer **writer, lstep_failure *failure)
{
    lstep_write_turns(*writer, turn, lstep_recent_turns_from(recent, turn));
    lstep_write_hashes(*writer, lstep_buffer_bytes(&recent->hashes));
    lstep_write_holders(*writer, lstep_buffer_bytes(&recent->holders));
    lstep_writer_commit(*writer);
    const lstep_result result = lstep_writer_outcome(*writer, failure);
    if (result) {
        lstep_writer_free(*writer);
        *writer = NULL;
    }
    return result;
}

lstep_result lstep_recent_begin_file(const lstep_recent *recent, const char *path,
                                     lstep_file_kind kind, lstep_writer **writer,
                                     lstep_failure *failure)
{
    *writer = NULL;
    const lstep_result result = lstep_recent_check(recent, failure);
    if (result)
        return result;
    *writer = lstep_writer_new(recent->allocator, recent->spool, path, NULL);
    if (!*writer)
        return lstep_fail_memory(failure);
    (*writer)->kind = kind;
    lstep_write_opening(*writer, lstep_buffer_bytes(&recent->opening));
    lstep_recent_write_snapshot(recent, *writer, LSTEP_BLOCK_LOADED);
    return LSTEP_OK;
}
