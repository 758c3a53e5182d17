#include "record/journal.h"

#include "record/frame.h"
#include "record/hash_log.h"
#include "record/story_pack.h"
#include "record/writer.h"

#include <inttypes.h>
#include <string.h>

/* What a crash may lose, against 36 bytes for each block's header. */
enum { FLUSH_US = 2000000 };

struct lstep_journal {
    const lstep_allocator *allocator;
    bool in_match;
    bool has_hole; /* A turn or scene is missing, so nothing can be written until the next scene. */
    lstep_buffer opening;
    lstep_buffer scene_head; /* Empty if the turns follow the opening. */
    lstep_blob *world_owner;
    lstep_bytes world;
    uint64_t first_turn;
    uint64_t next_turn;
    lstep_buffer turns;
    lstep_buffer hashes;
    lstep_buffer newcomers;

    lstep_buffer awaited_path; /* Of a recording that waits for a match. */
    lstep_writer *recording;
    uint64_t written_turn; /* The recording has all before this, and so much of each log. */
    size_t written_turn_bytes;
    size_t written_hash_bytes;
    uint64_t flush_at_us; /* 0 while nothing waits. */
    lstep_failure stopped;
};

lstep_journal *lstep_journal_new(const lstep_allocator *allocator)
{
    lstep_journal *journal = lstep_alloc_zeroed(allocator, sizeof *journal);
    if (!journal)
        return NULL;
    const lstep_buffer empty = {.allocator = allocator};
    journal->allocator = allocator;
    journal->opening = journal->scene_head = journal->turns = journal->hashes = empty;
    journal->newcomers = journal->awaited_path = empty;
    return journal;
}

static lstep_bytes bytes_from(const lstep_buffer *buffer, size_t offset)
{
    return (lstep_bytes){offset ? buffer->data + offset : buffer->data, buffer->size - offset};
}

static void mark_written(lstep_journal *journal)
{
    journal->written_turn = journal->next_turn;
    journal->written_turn_bytes = journal->turns.size;
    journal->written_hash_bytes = journal->hashes.size;
    journal->flush_at_us = 0;
}

static void stop_recording(lstep_journal *journal, const lstep_failure *cause)
{
    lstep_describe(&journal->stopped, cause->result, "the recording has stopped: %s", cause->text);
    lstep_writer_free(journal->recording);
    journal->recording = NULL;
}

static void write_what_waits(lstep_journal *journal)
{
    lstep_write_turns(journal->recording, journal->written_turn,
                      bytes_from(&journal->turns, journal->written_turn_bytes));
    lstep_write_hashes(journal->recording,
                       bytes_from(&journal->hashes, journal->written_hash_bytes));
    mark_written(journal);
}

static void flush(lstep_journal *journal)
{
    if (!journal->recording)
        return;
    write_what_waits(journal);
    if (journal->recording->failure.result)
        stop_recording(journal, &journal->recording->failure);
}

static lstep_result finish_recording(lstep_journal *journal, lstep_failure *failure)
{
    if (!journal->recording)
        return LSTEP_OK;
    write_what_waits(journal);
    lstep_writer_commit(journal->recording);
    const lstep_result result = lstep_writer_outcome(journal->recording, failure);
    lstep_writer_free(journal->recording);
    journal->recording = NULL;
    return result;
}

static void drop_scene(lstep_journal *journal)
{
    lstep_blob_release(journal->world_owner);
    journal->world_owner = NULL;
    lstep_buffer_clear(&journal->scene_head);
}

static void restart_at(lstep_journal *journal, uint64_t turn)
{
    drop_scene(journal);
    lstep_buffer_clear(&journal->turns);
    lstep_buffer_clear(&journal->hashes);
    lstep_buffer_clear(&journal->newcomers);
    journal->first_turn = journal->next_turn = turn;
    journal->has_hole = false;
    mark_written(journal);
}

/* The recording keeps what came before the loss. */
static void lose(lstep_journal *journal, lstep_result result, const char *cause)
{
    lstep_failure failure;
    lstep_describe(&failure, result, "%s at turn %" PRIu64, cause, journal->next_turn);
    flush(journal);
    if (journal->recording)
        stop_recording(journal, &failure);
}

static bool lose_memory(lstep_journal *journal)
{
    lose(journal, LSTEP_ERR_MEMORY, "out of memory");
    return false;
}

static void leave_hole_before(lstep_journal *journal, uint64_t turn)
{
    restart_at(journal, turn);
    journal->has_hole = true;
}

/* Writes all that is in memory to a new file. The writer is the caller's, also on a failure. */
static lstep_result write_all(const lstep_journal *journal, const char *path, lstep_writer **made,
                              lstep_failure *failure)
{
    *made = NULL;
    if (!journal->opening.size)
        return lstep_fail(failure, LSTEP_ERR_STATE, "there is no match to write before START");
    if (journal->has_hole)
        return lstep_fail(failure, LSTEP_ERR_STATE,
                          "the match before turn %" PRIu64 " could not be kept in memory, so it "
                          "cannot be written until the game gives a snapshot",
                          journal->first_turn);
    lstep_writer *writer = *made = lstep_writer_new(journal->allocator, path, NULL);
    if (!writer)
        return lstep_fail_memory(failure);
    lstep_write_opening(writer, lstep_buffer_bytes(&journal->opening));
    if (journal->scene_head.size)
        lstep_write_scene(writer, journal->first_turn, true,
                          lstep_buffer_bytes(&journal->scene_head), journal->world);
    lstep_write_turns(writer, journal->first_turn, lstep_buffer_bytes(&journal->turns));
    lstep_write_hashes(writer, lstep_buffer_bytes(&journal->hashes));
    lstep_writer_commit(writer);
    return lstep_writer_outcome(writer, failure);
}

static void finish_quietly(lstep_journal *journal)
{
    lstep_failure failure;
    if (finish_recording(journal, &failure))
        stop_recording(journal, &failure);
}

static lstep_result start_recording(lstep_journal *journal, const char *path,
                                    lstep_failure *failure)
{
    lstep_writer *writer = NULL;
    const lstep_result result = write_all(journal, path, &writer, failure);
    if (result) {
        lstep_writer_free(writer);
        return result;
    }
    finish_quietly(journal);
    journal->recording = writer;
    mark_written(journal);
    return LSTEP_OK;
}

/* Tries the path now, so that the caller hears of a bad one, and leaves any file there alone. */
static lstep_result await_match(lstep_journal *journal, const char *path, lstep_failure *failure)
{
    lstep_disk_file trial;
    const lstep_result result = lstep_disk_create(&trial, path, LSTEP_DISK_REPLACE, failure);
    lstep_disk_close(&trial);
    if (result)
        return result;
    lstep_buffer copy = {.allocator = journal->allocator};
    if (!lstep_buffer_append(&copy, path, strlen(path) + 1))
        return lstep_fail_memory(failure);
    lstep_buffer_free(&journal->awaited_path);
    journal->awaited_path = copy;
    return LSTEP_OK;
}

lstep_result lstep_journal_record(lstep_journal *journal, const char *path, lstep_failure *failure)
{
    if (path)
        return journal->in_match ? start_recording(journal, path, failure)
                                 : await_match(journal, path, failure);
    lstep_buffer_free(&journal->awaited_path);
    return finish_recording(journal, failure);
}

lstep_result lstep_journal_save(lstep_journal *journal, const char *path, lstep_failure *failure)
{
    lstep_writer *writer = NULL;
    const lstep_result result = write_all(journal, path, &writer, failure);
    lstep_writer_free(writer);
    return result;
}

void lstep_journal_end(lstep_journal *journal)
{
    finish_quietly(journal);
    journal->in_match = false;
}

void lstep_journal_free(lstep_journal *journal)
{
    if (!journal)
        return;
    lstep_journal_end(journal);
    drop_scene(journal);
    lstep_buffer_free(&journal->opening);
    lstep_buffer_free(&journal->scene_head);
    lstep_buffer_free(&journal->turns);
    lstep_buffer_free(&journal->hashes);
    lstep_buffer_free(&journal->newcomers);
    lstep_buffer_free(&journal->awaited_path);
    lstep_free(journal->allocator, journal);
}

bool lstep_journal_begin(lstep_journal *journal, const lstep_opening *opening)
{
    lstep_journal_end(journal);
    restart_at(journal, 0);
    lstep_buffer_clear(&journal->opening);
    lstep_story_pack_opening(&journal->opening, opening);
    if (journal->opening.failed) {
        lstep_buffer_clear(&journal->opening);
        return false;
    }
    journal->in_match = true;
    lstep_failure failure;
    if (journal->awaited_path.size &&
        start_recording(journal, (const char *)journal->awaited_path.data, &failure))
        stop_recording(journal, &failure);
    lstep_buffer_free(&journal->awaited_path);
    return true;
}

bool lstep_journal_introduce(lstep_journal *journal, const lstep_cast_member *member)
{
    lstep_story_pack_member(&journal->newcomers, member);
    return !journal->newcomers.failed || lose_memory(journal);
}

bool lstep_journal_turn(lstep_journal *journal, const lstep_turn *turn)
{
    if (turn->number != journal->next_turn) {
        lose(journal, LSTEP_ERR_STATE, "the turns break off");
        leave_hole_before(journal, turn->number);
    }
    const size_t size_before = journal->turns.size;
    if (journal->newcomers.failed)
        lstep_buffer_clear(&journal->newcomers);
    lstep_story_pack_turn(&journal->turns, turn, lstep_buffer_bytes(&journal->newcomers));
    lstep_buffer_clear(&journal->newcomers);
    if (journal->turns.failed) {
        journal->turns.size = size_before;
        (void)lose_memory(journal);
        leave_hole_before(journal, turn->number + 1);
        return false;
    }
    journal->next_turn++;
    if (journal->next_turn - journal->written_turn >= LSTEP_BLOCK_TURNS_MAX ||
        journal->turns.size - journal->written_turn_bytes >= LSTEP_BLOCK_TARGET_BYTES)
        flush(journal);
    return true;
}

bool lstep_journal_hashes(lstep_journal *journal, uint64_t turn, const lstep_recorded_hash *hashes,
                          size_t count)
{
    if (!count || turn >= journal->next_turn)
        return true;
    return lstep_hash_log_add(&journal->hashes, turn, hashes,
                              lstep_min(count, LSTEP_SECTIONS_MAX)) ||
           lose_memory(journal);
}

void lstep_journal_tick(lstep_journal *journal, uint64_t now_us)
{
    if (!journal->recording || (journal->written_turn == journal->next_turn &&
                                journal->written_hash_bytes == journal->hashes.size))
        return;
    if (!journal->flush_at_us)
        journal->flush_at_us = now_us + FLUSH_US;
    else if (now_us >= journal->flush_at_us)
        flush(journal);
}

/* False, with the last scene still in place, when memory runs out. */
static bool keep_scene(lstep_journal *journal, const lstep_scene *scene, lstep_blob *owner)
{
    lstep_buffer head = {.allocator = journal->allocator};
    lstep_story_pack_scene_head(&head, scene);
    lstep_blob *kept =
        owner ? lstep_blob_retain(owner) : lstep_blob_new(journal->allocator, scene->world.size);
    if (head.failed || !kept) {
        lstep_buffer_free(&head);
        lstep_blob_release(kept);
        return false;
    }
    if (!owner)
        lstep_copy(kept->data, scene->world.data, scene->world.size);
    drop_scene(journal);
    lstep_buffer_free(&journal->scene_head);
    journal->scene_head = head;
    journal->world_owner = kept;
    journal->world = (lstep_bytes){owner ? scene->world.data : kept->data, scene->world.size};
    journal->has_hole = false;
    return true;
}

static void record_scene(lstep_journal *journal, bool loaded)
{
    if (journal->recording)
        lstep_write_scene(journal->recording, journal->first_turn, loaded,
                          lstep_buffer_bytes(&journal->scene_head), journal->world);
    flush(journal);
}

static void drop_turns_before(lstep_journal *journal, uint64_t turn)
{
    lstep_bytes rest = lstep_buffer_bytes(&journal->turns);
    for (lstep_bytes dropped; journal->first_turn < turn; journal->first_turn++)
        (void)lstep_frame_take(&rest, &dropped);
    if (rest.size)
        memmove(journal->turns.data, rest.data, rest.size);
    journal->turns.size = rest.size;
    lstep_hash_log_drop_before(&journal->hashes, turn);
    mark_written(journal);
}

bool lstep_journal_scene(lstep_journal *journal, const lstep_scene *scene, lstep_blob *owner)
{
    /* A later scene or a jump has overtaken it. */
    if (scene->next_turn < journal->first_turn || scene->next_turn > journal->next_turn)
        return true;
    flush(journal);
    if (!keep_scene(journal, scene, owner))
        return lose_memory(journal);
    drop_turns_before(journal, scene->next_turn);
    record_scene(journal, false);
    return true;
}

bool lstep_journal_jump(lstep_journal *journal, const lstep_scene *scene, lstep_blob *owner,
                        uint64_t void_from)
{
    const uint64_t next_turn = scene ? scene->next_turn : 0;
    /* Turns after the scene go too: they are about to come again. */
    const uint64_t first_gone = lstep_min(void_from, next_turn);
    flush(journal);
    if (journal->recording && first_gone < journal->next_turn)
        lstep_write_void(journal->recording, first_gone);
    restart_at(journal, next_turn);
    if (!scene) {
        flush(journal);
        return true;
    }
    journal->has_hole = true;
    if (!keep_scene(journal, scene, owner))
        return lose_memory(journal);
    record_scene(journal, true);
    return true;
}

bool lstep_journal_take_failure(lstep_journal *journal, lstep_failure *failure)
{
    if (!journal->stopped.result)
        return false;
    *failure = journal->stopped;
    journal->stopped.result = LSTEP_OK;
    return true;
}
