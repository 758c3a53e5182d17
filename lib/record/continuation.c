#include "record/continuation.h"

#include "record/contents_pack.h"
#include "record/frame.h"
#include "record/playback_state.h"

#include <inttypes.h>
#include <string.h>

struct lstep_continuation {
    const lstep_match_identity *match;
    lstep_playback *file;
    uint64_t compared_turns; /* Counted from the first in `recent`. */
    size_t compared_bytes;
    uint64_t differing_turn; /* LSTEP_TURN_NONE while all agree. */
};

lstep_result lstep_continuation_open(const lstep_allocator *allocator, const char *path,
                                     const lstep_match_identity *match, lstep_continuation **opened,
                                     lstep_failure *failure)
{
    lstep_continuation *made = *opened = lstep_alloc_zeroed(allocator, sizeof *made);
    if (!made)
        return lstep_fail_memory(failure);
    *made = (lstep_continuation){.match = match, .differing_turn = LSTEP_TURN_NONE};
    /* Its snapshots are copied and never unpacked, so they need no room. */
    const lstep_result result = lstep_playback_open(allocator, path, 0, &made->file, failure);
    if (result) {
        lstep_free(allocator, made);
        *opened = NULL;
        return result;
    }
    /* What the file has beyond the save was played before this resume. */
    if (match->resumes && !match->recorded && match->saved_end_turn < made->file->info.end_turn)
        made->differing_turn = match->saved_end_turn;
    return LSTEP_OK;
}

void lstep_continuation_free(lstep_continuation *continuation)
{
    if (!continuation)
        return;
    const lstep_allocator *allocator = continuation->file->allocator;
    lstep_playback_close(continuation->file);
    lstep_free(allocator, continuation);
}

bool lstep_continuation_is_at(const lstep_continuation *continuation, const char *path)
{
    return lstep_disk_is_at(&continuation->file->source.file, path);
}

void lstep_continuation_rewind(lstep_continuation *continuation)
{
    continuation->compared_turns = continuation->compared_bytes = 0;
}

lstep_result lstep_continuation_compare(lstep_continuation *continuation,
                                        const lstep_recent *recent, bool *due,
                                        lstep_failure *failure)
{
    const uint64_t end_turn =
        lstep_min(continuation->file->info.end_turn, continuation->differing_turn);
    for (uint64_t turn = recent->first_turn + continuation->compared_turns;
         turn < lstep_min(recent->next_turn, end_turn); turn++) {
        lstep_bytes rest = {recent->turns.data + continuation->compared_bytes,
                            recent->turns.size - continuation->compared_bytes};
        lstep_bytes played;
        lstep_bytes recorded;
        bool found = false;
        (void)lstep_frame_take(&rest, &played);
        const lstep_result result =
            lstep_playback_packed_turn(continuation->file, turn, &recorded, &found, failure);
        if (result)
            return result;
        if (found && !lstep_contents_same_turn(played, recorded)) {

            continuation->differing_turn = turn;
            break;
        }
        continuation->compared_turns++;
        continuation->compared_bytes = recent->turns.size - rest.size;
    }
    *due = recent->next_turn >= end_turn || continuation->differing_turn != LSTEP_TURN_NONE;
    return LSTEP_OK;
}

/* Null when memory runs out. */
static lstep_writer *begin_draft(const lstep_playback *file, lstep_spool *spool)
{
    return lstep_writer_new(file->allocator, spool, file->source.file.path, NULL);
}

/* Gives a draft the file's whole blocks, and so none of a cut tail. */
static void copy_file(const lstep_playback *file, lstep_writer *writer)
{
    writer->kind = file->info.kind == LSTEP_FILE_SAVE ? LSTEP_FILE_SAVE : LSTEP_FILE_RECORDING;
    const lstep_index_entries *hashes = &file->index.hashes;
    writer->first_new_turn =
        hashes->count ? lstep_min(hashes->items[hashes->count - 1].reach, file->info.end_turn) : 0;
    lstep_write_format(writer, file->source.format);
    lstep_write_copy(writer, &file->source.file, &file->index.opening, file->index.whole_bytes);
}

/* `writer` replaces the file only if this copy of it has been made. */
static void keep_undone_turns(const lstep_continuation *continuation, lstep_writer *writer,
                              lstep_failure *notice)
{
    lstep_writer *copy = begin_draft(continuation->file, writer->spool);
    if (copy) {
        if (!copy->failure.result)
            (void)lstep_disk_add_suffix(copy->sink->file.path, "fork", &copy->failure);
        copy_file(continuation->file, copy);
        lstep_writer_commit(copy);
        lstep_describe(notice, LSTEP_OK,
                       "the match went another way than its recording at turn %" PRIu64
                       "; the recording follows it, and what it held is kept as \"%.200s\"",
                       continuation->differing_turn, copy->sink->file.path);
    }
    if (lstep_writer_outcome(copy, &writer->failure))
        lstep_writer_free(copy);
    else
        lstep_writer_follow(writer, copy);
}

/* False too if the file's cannot be read, which only costs the file another snapshot. */
static bool has_same_snapshot(lstep_playback *file, const lstep_recent *recent)
{
    const lstep_index_entries *snapshots = &file->index.snapshots;
    const size_t at = lstep_index_entries_past(snapshots, recent->first_turn);
    const lstep_block *block = at < snapshots->count ? &snapshots->items[at].block : NULL;
    const lstep_bytes head = lstep_buffer_bytes(&recent->snapshot_head);
    const lstep_bytes world = recent->world;
    if (!block || block->turn != recent->first_turn || block->plain_size != head.size + world.size)
        return false;
    lstep_buffer plain = {.allocator = file->allocator};
    file->source.plain_bytes_max = lstep_max(file->source.plain_bytes_max, block->plain_size);
    const bool same = !lstep_file_source_load(&file->source, block, &plain, NULL) &&
                      !memcmp(plain.data, head.data, head.size) &&
                      (!world.size || !memcmp(plain.data + head.size, world.data, world.size));
    lstep_buffer_free(&plain);
    return same;
}

/* Whether the file's turns before the game's snapshot may not be those that led to it. A resume
 * keeps the match ID, though its save may be of any earlier turn, or of another resume. */
static bool may_have_forked(const lstep_continuation *continuation, const lstep_recent *recent,
                            uint64_t agreed_end)
{
    lstep_playback *file = continuation->file;
    if (file->info.match_id != continuation->match->match_id)
        return true;
    if (continuation->match->resumed)
        return !has_same_snapshot(file, recent);
    return agreed_end < file->info.end_turn;
}

/* Writes what must come between the file and the game's turns, and gives the first of those. */
static uint64_t join(const lstep_continuation *continuation, const lstep_recent *recent,
                     lstep_writer *writer)
{
    const lstep_playback *file = continuation->file;
    const uint64_t snapshot_turn = recent->first_turn;
    const uint64_t agreed_end = lstep_min(file->info.end_turn, continuation->differing_turn);
    if (snapshot_turn > agreed_end) {
        if (agreed_end < file->info.end_turn)
            lstep_write_void(writer, agreed_end);
        lstep_recent_write_snapshot(recent, writer, LSTEP_BLOCK_LOADED);
        return snapshot_turn;
    }
    if (recent->snapshot_head.size && may_have_forked(continuation, recent, agreed_end)) {
        lstep_write_void(writer, snapshot_turn);
        lstep_recent_write_snapshot(recent, writer, LSTEP_BLOCK_LOADED | LSTEP_BLOCK_FORCED);
        return snapshot_turn;
    }
    if (agreed_end < file->info.end_turn)
        lstep_write_void(writer, agreed_end);
    else if (lstep_index_entries_past(&file->index.snapshots, snapshot_turn) ==
             file->index.snapshots.count)
        lstep_recent_write_snapshot(recent, writer, 0);
    return agreed_end;
}

lstep_result lstep_continuation_write(lstep_continuation *continuation, const lstep_recent *recent,
                                      lstep_writer **writer, lstep_failure *notice,
                                      lstep_failure *failure)
{
    *writer = NULL;
    notice->text[0] = '\0';
    const lstep_result result = lstep_recent_check(recent, failure);
    if (result)
        return result;
    *writer = begin_draft(continuation->file, recent->spool);
    if (!*writer)
        return lstep_fail_memory(failure);
    if (continuation->differing_turn != LSTEP_TURN_NONE && !(*writer)->failure.result)
        keep_undone_turns(continuation, *writer, notice);
    copy_file(continuation->file, *writer);
    return lstep_recent_write_rest(recent, join(continuation, recent, *writer), writer, failure);
}
