#include "record/journal.h"

#include "record/continuation.h"
#include "record/hash_log.h"
#include "record/unfinished.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* What a crash may lose, against 36 bytes for each block's header. */
enum { FLUSH_US = 2000000 };
enum { NOTICES_MAX = 4 };

struct lstep_journal {
    lstep_spool spool;
    lstep_recent recent;
    bool in_match;
    lstep_match_identity match;
    uint64_t past_end_turn; /* These two are the opening's, until that much has been told. */
    bool past_has_snapshot;
    lstep_buffer awaited_path;        /* Of a recording that waits for a match, or for its past. */
    lstep_continuation *continuation; /* Of the file at that path, while the game is behind it. */
    /* The spool opens it, as that reads the whole file. Until it has done so many jobs, `opened`,
     * `awaited_path` and `match` are its thread's. */
    uint64_t reading_job_count;
    lstep_continuation *opened;
    bool has_read;
    lstep_writer *recording;
    uint64_t opening_job_count; /* The recording has its name once the spool has done so many. */
    lstep_unfinished ended_recording;
    lstep_unfinished save;
    uint64_t written_turn; /* The recording has all before this, and so much of each log. */
    size_t written_turn_bytes;
    size_t written_hash_bytes;
    uint64_t gapless_turn; /* The recording has every turn from this one on. */
    uint64_t
        rerun_end_turn; /* The game has gone back, and the recording has the turns up to this. */
    bool holders_wait;
    uint64_t flush_at_us; /* 0 while nothing waits. */
    lstep_failure notices[NOTICES_MAX];
    size_t notice_count;
};

static void finish_reading(lstep_journal *journal)
{
    if (!journal->reading_job_count)
        return;
    if (!lstep_spool_has_done(&journal->spool, journal->reading_job_count))
        lstep_spool_drain(&journal->spool);
    journal->continuation = journal->opened;
    journal->reading_job_count = 0;
}

static void stop_waiting(lstep_journal *journal)
{
    finish_reading(journal);
    journal->has_read = false;
    lstep_continuation_free(journal->continuation);
    journal->continuation = NULL;
    lstep_buffer_free(&journal->awaited_path);
}

lstep_journal *lstep_journal_new(const lstep_allocator *allocator)
{
    lstep_journal *journal = lstep_alloc_zeroed(allocator, sizeof *journal);
    if (!journal)
        return NULL;
    journal->spool.allocator = allocator;
    lstep_recent_init(&journal->recent, &journal->spool);
    return journal;
}

void lstep_journal_set_mode(lstep_journal *journal, lstep_spool_mode mode)
{
    journal->spool.mode = mode;
}

void lstep_journal_free(lstep_journal *journal)
{
    /* A fork may have caught the spool's thread in a job, so its memory is left as it is. */
    if (!journal || lstep_spool_is_inherited(&journal->spool))
        return;
    lstep_spool_drain(&journal->spool);
    journal->spool.mode = LSTEP_SPOOL_AT_ONCE;
    lstep_journal_end(journal);
    lstep_unfinished_settle(&journal->save);
    stop_waiting(journal);
    lstep_recent_free(&journal->recent);
    lstep_free(journal->recent.allocator, journal);
}

static lstep_bytes bytes_from(const lstep_buffer *buffer, size_t offset)
{
    return (lstep_bytes){offset ? buffer->data + offset : buffer->data, buffer->size - offset};
}

static void mark_written(lstep_journal *journal)
{
    journal->written_turn = journal->recent.next_turn;
    journal->written_turn_bytes = journal->recent.turns.size;
    journal->written_hash_bytes = journal->recent.hashes.size;
    journal->flush_at_us = 0;
}

static void write_what_waits(lstep_journal *journal)
{
    lstep_write_turns(journal->recording, journal->written_turn,
                      bytes_from(&journal->recent.turns, journal->written_turn_bytes));
    lstep_write_hashes(journal->recording,
                       bytes_from(&journal->recent.hashes, journal->written_hash_bytes));
    if (journal->holders_wait)
        lstep_write_holders(journal->recording, lstep_buffer_bytes(&journal->recent.holders));
    journal->holders_wait = false;
    mark_written(journal);
}

void lstep_journal_notify(lstep_journal *journal, const lstep_failure *notice)
{
    if (journal->notice_count < NOTICES_MAX)
        journal->notice_count++;
    journal->notices[journal->notice_count - 1] = *notice;
}

static void log_stop(lstep_journal *journal, const lstep_failure *cause)
{
    lstep_failure notice;
    lstep_describe(&notice, cause->result, "the recording has stopped: %s", cause->text);
    lstep_journal_notify(journal, &notice);
}

/* A background save may be waiting on it, and must not report success for jobs yet to be done. */
static void settle_save_in(lstep_journal *journal, lstep_writer *recording)
{
    if (journal->save.writer != recording)
        return;
    if (!lstep_writer_outcome(recording, NULL) &&
        !lstep_spool_has_done(&journal->spool, journal->save.job_count))
        lstep_spool_drain(&journal->spool);
    lstep_unfinished_settle(&journal->save);
}

static bool is_ending(lstep_journal *journal)
{
    lstep_unfinished *ended = &journal->ended_recording;
    lstep_failure outcome;
    if (!ended->is_awaited || !lstep_spool_has_done(&journal->spool, ended->job_count))
        return ended->is_awaited;
    settle_save_in(journal, ended->writer);
    if (lstep_unfinished_take(ended, &journal->spool, &outcome) && outcome.result)
        log_stop(journal, &outcome);
    return false;
}

static void drain(lstep_journal *journal)
{
    lstep_spool_drain(&journal->spool);
    (void)is_ending(journal);
}

static void stop_recording(lstep_journal *journal, const lstep_failure *cause)
{
    log_stop(journal, cause);
    settle_save_in(journal, journal->recording);
    lstep_writer_free(journal->recording);
    journal->recording = NULL;
}

static void flush(lstep_journal *journal)
{
    if (!journal->recording)
        return;
    write_what_waits(journal);
    if (lstep_writer_outcome(journal->recording, NULL))
        stop_recording(journal, &journal->recording->failure);
}

/* For when the recording would lack something. It keeps what came before. */
static void break_off(lstep_journal *journal, lstep_result result, const char *cause)
{
    lstep_failure failure;
    lstep_describe(&failure, result, "%s at turn %" PRIu64, cause, journal->recent.next_turn);
    flush(journal);
    if (journal->recording)
        stop_recording(journal, &failure);
}

static bool stop_unless_allocated(lstep_journal *journal, bool allocated)
{
    if (!allocated)
        break_off(journal, LSTEP_ERR_MEMORY, "out of memory");
    return allocated;
}

static lstep_result finish_recording(lstep_journal *journal, lstep_failure *failure)
{
    if (!journal->recording)
        return LSTEP_OK;
    write_what_waits(journal);
    lstep_writer_commit(journal->recording);
    const lstep_result result = lstep_writer_outcome(journal->recording, failure);
    settle_save_in(journal, journal->recording);
    lstep_writer_free(journal->recording);
    journal->recording = NULL;
    return result;
}

static void finish_and_log_failure(lstep_journal *journal)
{
    if (journal->recording) {
        if (is_ending(journal))
            drain(journal);
        write_what_waits(journal);
        lstep_writer_commit(journal->recording);
        lstep_unfinished_await(&journal->ended_recording, journal->recording, true);
        journal->recording = NULL;
    }
    (void)is_ending(journal);
}

static bool has_past_to_come(const lstep_journal *journal)
{
    return journal->past_end_turn || journal->past_has_snapshot;
}

/* Opens `*continuation` if the file at `path` is of this match. */
static lstep_result inspect(const lstep_journal *journal, const char *path,

                            lstep_continuation **continuation, lstep_failure *failure)
{
    const lstep_allocator *allocator = journal->recent.allocator;
    const lstep_match_identity *match = &journal->match;
    bool same_match = false;
    lstep_result result =
        lstep_target_check_for_recording(allocator, path, match, &same_match, failure);
    if (!result && same_match)
        result = lstep_continuation_open(allocator, path, match, continuation, failure);

    return result;
}

/* Writes a whole file. `damage`, if it is a failure, is that of the file which is there. */
static lstep_result write_file(lstep_journal *journal, const char *path, lstep_file_kind kind,
                               const lstep_failure *damage, lstep_writer **writer,
                               lstep_failure *failure)
{
    const lstep_recent *recent = &journal->recent;
    const lstep_result result = lstep_recent_begin_file(recent, path, kind, writer, failure);
    if (result)
        return result;
    /* Only now, when the draft has taken that file's mode and followed any link to it. */
    lstep_failure *outcome = &(*writer)->failure;
    lstep_failure notice;
    if (damage->result && !outcome->result &&
        !lstep_target_set_aside((*writer)->sink->file.path, damage, &notice, outcome))
        lstep_journal_notify(journal, &notice);
    return lstep_recent_write_rest(recent, recent->first_turn, writer, failure);
}

/* Passes a check's failure on, unless it is damage, which write_file() deals with. */
static lstep_result unless_damaged(const lstep_failure *found, lstep_failure *failure)
{
    if (!found->result || found->result == LSTEP_ERR_DAMAGED)
        return LSTEP_OK;
    if (failure)
        *failure = *found;
    return found->result;
}

/* Whether the file at `path` can be written now. It cannot while the game is behind it. */
static bool is_due(const lstep_journal *journal, const char *path,
                   lstep_continuation **continuation, lstep_failure *found)
{
    bool due = true;
    if (*continuation &&
        !lstep_continuation_compare(*continuation, &journal->recent, &due, found) && !due)
        return false;
    if (*continuation && !lstep_continuation_is_at(*continuation, path)) {
        lstep_continuation_free(*continuation); /* Another file has taken its place meanwhile. */
        *continuation = NULL;
        found->result = LSTEP_OK;
    }
    if (!*continuation && !inspect(journal, path, continuation, found) && *continuation)
        (void)lstep_continuation_compare(*continuation, &journal->recent, &due, found);
    return due;
}

/* Begins to record to `path`, if that is due. */
static lstep_result try_recording(lstep_journal *journal, const char *path,
                                  lstep_continuation **continuation, bool *began,
                                  lstep_failure *failure)
{
    const lstep_recent *recent = &journal->recent;
    lstep_failure found = {0};
    const bool due = is_due(journal, path, continuation, &found);
    lstep_result result = unless_damaged(&found, failure);
    if (result || !due)
        return result;
    lstep_writer *writer = NULL;
    lstep_failure notice = {0};
    result = *continuation && !found.result
                 ? lstep_continuation_write(*continuation, recent, &writer, &notice, failure)
                 : write_file(journal, path, LSTEP_FILE_RECORDING, &found, &writer, failure);
    if (result)
        return result;
    if (notice.text[0])
        lstep_journal_notify(journal, &notice);
    journal->opening_job_count = journal->spool.submitted;
    finish_and_log_failure(journal);
    journal->recording = writer;
    journal->match.recorded = true;
    journal->gapless_turn = recent->first_turn;
    journal->rerun_end_turn = 0;
    journal->holders_wait = false;
    mark_written(journal);
    *began = true;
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
    lstep_buffer copy = {.allocator = journal->recent.allocator};
    if (!lstep_buffer_append(&copy, path, strlen(path) + 1))
        return lstep_fail_memory(failure);
    stop_waiting(journal);
    journal->awaited_path = copy;
    return LSTEP_OK;
}

/* A file that is there stays until the game has a state to put in its place. */
static bool must_wait(const lstep_journal *journal, const char *path)
{
    return !journal->in_match || (has_past_to_come(journal) && !lstep_disk_is_missing(path));
}

/* A failure is found again, and dealt with, when the recording is tried. */
static void read_awaited(void *argument)
{
    lstep_journal *journal = argument;
    journal->opened = NULL;
    (void)inspect(journal, (const char *)journal->awaited_path.data, &journal->opened,
                  &(lstep_failure){0});
}

static void start_awaited(lstep_journal *journal)
{
    const char *path = (const char *)journal->awaited_path.data;
    if (!path || journal->reading_job_count || must_wait(journal, path))
        return;
    if (journal->spool.mode == LSTEP_SPOOL_THREAD && !journal->has_read && !journal->continuation &&
        lstep_disk_has_contents(path)) {
        lstep_spool_submit(
            &journal->spool,
            (lstep_job){.type = LSTEP_JOB_CALL, .call = read_awaited, .argument = journal});
        journal->reading_job_count = journal->spool.submitted;
        journal->has_read = true;
        return;
    }
    lstep_failure failure;
    bool began = false;
    const lstep_result result =
        try_recording(journal, path, &journal->continuation, &began, &failure);
    if (result)
        log_stop(journal, &failure);
    if (result || began)
        stop_waiting(journal);
}

/* Waits for the file if need be. */
static void take_awaited(lstep_journal *journal)
{
    if (!journal->reading_job_count)
        return;
    finish_reading(journal);
    start_awaited(journal);
}

bool lstep_journal_is_busy(lstep_journal *journal)
{
    if (journal->reading_job_count &&
        !lstep_spool_has_done(&journal->spool, journal->reading_job_count))
        return true;
    take_awaited(journal);
    return is_ending(journal);
}

static void rewind_comparison(lstep_journal *journal)
{
    if (journal->continuation)
        lstep_continuation_rewind(journal->continuation);
}

static void restart_at(lstep_journal *journal, uint64_t turn)
{
    lstep_recent_restart_at(&journal->recent, turn);
    rewind_comparison(journal);
}

static void follow_past(lstep_journal *journal)
{
    if (journal->recent.next_turn < journal->past_end_turn)
        return;
    journal->past_end_turn = 0;
    start_awaited(journal);
}

static bool is_recording_to(const lstep_journal *journal, const char *path)
{
    return journal->recording && lstep_disk_is_at(&journal->recording->sink->file, path);
}

/* A recording is a save too. A new file in its place would lack its beginning and all to come. */
static lstep_result sync_recording(lstep_journal *journal, lstep_failure *failure)
{
    write_what_waits(journal);
    lstep_writer_commit(journal->recording);
    const lstep_result result = lstep_writer_outcome(journal->recording, failure);
    if (result)
        stop_recording(journal, &journal->recording->failure);
    return result;
}

static lstep_result record_or_wait(lstep_journal *journal, const char *path, lstep_failure *failure)
{
    const bool waits = must_wait(journal, path);
    lstep_continuation *continuation = NULL;
    bool began = false;
    lstep_failure found = {0};
    if (waits)
        (void)inspect(journal, path, &continuation, &found);
    lstep_result result = waits ? unless_damaged(&found, failure)
                                : try_recording(journal, path, &continuation, &began, failure);
    if (began)
        stop_waiting(journal);
    else if (!result)
        result = await_match(journal, path, failure);
    if (began || result || waits)
        lstep_continuation_free(continuation);
    else
        journal->continuation = continuation;
    return result;
}

void lstep_journal_expect(lstep_journal *journal, const lstep_match_identity *match)
{
    if (!journal->in_match)
        journal->match = *match;
}

static lstep_result record(lstep_journal *journal, const char *path, lstep_failure *failure)
{
    if (path && !is_recording_to(journal, path))
        return record_or_wait(journal, path, failure);
    const lstep_result result =
        path ? sync_recording(journal, failure) : finish_recording(journal, failure);
    if (!path || !result)
        stop_waiting(journal);
    return result;
}

/* Gives the spool all of a save. `*writer` is the recording, if that is the file. */
static lstep_result begin_save(lstep_journal *journal, const char *path, lstep_writer **writer,
                               lstep_failure *failure)
{
    if (is_recording_to(journal, path)) {
        journal->recording->kind = LSTEP_FILE_SAVE;
        const lstep_result result = sync_recording(journal, failure);
        *writer = journal->recording;
        return result;
    }
    if (journal->continuation && lstep_continuation_is_at(journal->continuation, path))
        return lstep_fail(failure, LSTEP_ERR_STATE,
                          "cannot save to \"%.200s\" yet: it holds turns that the game has still "
                          "to poll",
                          path);
    lstep_failure found = {0};
    (void)lstep_target_check_for_save(path, &found);
    const lstep_result result = unless_damaged(&found, failure);
    return result ? result : write_file(journal, path, LSTEP_FILE_SAVE, &found, writer, failure);
}

static lstep_result save(lstep_journal *journal, const char *path, lstep_failure *failure)
{
    lstep_writer *writer = NULL;
    const lstep_result result = begin_save(journal, path, &writer, failure);
    if (writer != journal->recording)
        lstep_writer_free(writer);
    return result;
}

/* For the calls that return only with their outcome known. */
static lstep_result at_once(lstep_result (*call)(lstep_journal *, const char *, lstep_failure *),
                            lstep_journal *journal, const char *path, lstep_failure *failure)
{
    const lstep_spool_mode mode = journal->spool.mode;
    take_awaited(journal);
    drain(journal);
    journal->spool.mode = LSTEP_SPOOL_AT_ONCE;
    const lstep_result result = call(journal, path, failure);
    journal->spool.mode = mode;
    return result;
}

lstep_result lstep_journal_record(lstep_journal *journal, const char *path, lstep_failure *failure)
{
    return at_once(record, journal, path, failure);
}

lstep_result lstep_journal_save(lstep_journal *journal, const char *path, lstep_failure *failure)
{
    return at_once(save, journal, path, failure);
}

lstep_result lstep_journal_begin_save(lstep_journal *journal, const char *path,
                                      lstep_failure *failure)
{
    if (journal->save.is_awaited)
        return lstep_fail(failure, LSTEP_ERR_FULL, "a save is under way; poll until SAVED");
    take_awaited(journal);
    /* Until the recording has its name, nothing tells whether this path is its. */
    if (!lstep_spool_has_done(&journal->spool, journal->opening_job_count))
        drain(journal);
    lstep_writer *writer = NULL;
    const lstep_result result = begin_save(journal, path, &writer, failure);
    if (!result)
        lstep_unfinished_await(&journal->save, writer, writer != journal->recording);
    return result;
}

bool lstep_journal_is_saving(const lstep_journal *journal)
{
    return journal->save.is_awaited;
}

bool lstep_journal_take_saved(lstep_journal *journal, lstep_failure *outcome)
{
    return lstep_unfinished_take(&journal->save, &journal->spool, outcome);
}

bool lstep_journal_work(lstep_journal *journal)
{
    const bool more = lstep_spool_work(&journal->spool);
    if (journal->recording && lstep_writer_outcome(journal->recording, NULL))
        stop_recording(journal, &journal->recording->failure);
    return more;
}

bool lstep_journal_is_recording(const lstep_journal *journal)
{
    return journal->recording != NULL;
}

bool lstep_journal_is_writing(lstep_journal *journal)
{
    return journal->recording && !lstep_spool_has_done(&journal->spool, journal->spool.submitted);
}

static void release(void *blob)
{
    lstep_blob_release(blob);
}

void lstep_journal_release(lstep_journal *journal, lstep_blob *blob)
{
    lstep_spool_submit(&journal->spool,
                       (lstep_job){.type = LSTEP_JOB_CALL, .call = release, .argument = blob});
}

bool lstep_journal_take_failure(lstep_journal *journal, lstep_failure *failure)
{
    if (!journal->notice_count)
        return false;
    *failure = journal->notices[0];
    lstep_shift(journal->notices, sizeof *failure, 0, 1, --journal->notice_count);
    return true;
}

bool lstep_journal_begin(lstep_journal *journal, const lstep_opening *opening)
{
    lstep_journal_end(journal);
    lstep_recent_restart_at(&journal->recent, 0);
    if (!lstep_recent_set_opening(&journal->recent, opening))
        return false;
    journal->in_match = true;
    journal->match = (lstep_match_identity){.certainty = LSTEP_MATCH_KNOWN,
                                            .start_id = opening->start_id,
                                            .match_id = opening->start.match_id,
                                            .resumed = opening->resumed,
                                            .resumes = opening->resumes,
                                            .saved_end_turn = opening->past_end_turn};
    (void)snprintf(journal->match.game, sizeof journal->match.game, "%s",
                   opening->game ? opening->game : "");
    journal->past_end_turn = opening->past_end_turn;
    journal->past_has_snapshot = opening->past_has_snapshot;
    start_awaited(journal);
    return true;
}

void lstep_journal_end(lstep_journal *journal)
{
    take_awaited(journal);
    finish_and_log_failure(journal);
    if (journal->in_match)
        stop_waiting(journal);
    journal->in_match = false;
    journal->match = (lstep_match_identity){0};
}

bool lstep_journal_holders(lstep_journal *journal, lstep_holders holders)
{
    bool changed = false;
    const bool kept = lstep_recent_set_holders(&journal->recent, holders, &changed);
    journal->holders_wait |= changed;
    return stop_unless_allocated(journal, kept);
}

bool lstep_journal_introduce(lstep_journal *journal, const lstep_roster_member *member)
{
    return stop_unless_allocated(journal, lstep_recent_introduce(&journal->recent, member));
}

bool lstep_journal_turn(lstep_journal *journal, const lstep_turn *turn)
{
    lstep_recent *recent = &journal->recent;
    if (turn->number != recent->next_turn) {
        break_off(journal, LSTEP_ERR_STATE, "the turns break off");
        restart_at(journal, turn->number);
    }
    if (!stop_unless_allocated(journal, lstep_recent_add_turn(recent, turn))) {
        restart_at(journal, turn->number + 1);
        return false;
    }
    if (recent->next_turn <= journal->rerun_end_turn)
        mark_written(journal);
    if (recent->next_turn - journal->written_turn >= LSTEP_BLOCK_TURNS_MAX ||
        recent->turns.size - journal->written_turn_bytes >= LSTEP_BLOCK_TARGET_BYTES)
        flush(journal);
    follow_past(journal);
    return true;
}

bool lstep_journal_hashes(lstep_journal *journal, uint64_t turn, const lstep_recorded_hash *hashes,
                          size_t count)
{
    if (!count || turn >= journal->recent.next_turn)
        return true;
    return stop_unless_allocated(journal, lstep_hash_log_add(&journal->recent.hashes, turn, hashes,
                                                             lstep_min(count, LSTEP_SECTIONS_MAX)));
}

uint64_t lstep_journal_tick(lstep_journal *journal, uint64_t now_us)
{
    if (!journal->recording ||
        (journal->written_turn == journal->recent.next_turn &&
         journal->written_hash_bytes == journal->recent.hashes.size && !journal->holders_wait))
        return UINT64_MAX;
    if (!journal->flush_at_us)
        journal->flush_at_us = now_us + FLUSH_US;
    else if (now_us >= journal->flush_at_us)
        flush(journal);
    return journal->flush_at_us ? journal->flush_at_us : UINT64_MAX;
}

/* The recording must have all the turns so far. */
static bool set_snapshot(lstep_journal *journal, const lstep_recorded_snapshot *snapshot,
                         lstep_blob *owner, bool loaded)
{
    if (!stop_unless_allocated(journal,
                               lstep_recent_set_snapshot(&journal->recent, snapshot, owner)))
        return false;
    mark_written(journal);
    rewind_comparison(journal);
    if (journal->recording && snapshot->next_turn >= journal->rerun_end_turn)
        lstep_recent_write_snapshot(&journal->recent, journal->recording,
                                    loaded ? LSTEP_BLOCK_LOADED : 0);
    flush(journal);
    journal->past_has_snapshot = false;
    follow_past(journal);
    return true;
}

bool lstep_journal_snapshot(lstep_journal *journal, const lstep_recorded_snapshot *snapshot,
                            lstep_blob *owner)
{
    const lstep_recent *recent = &journal->recent;
    if (snapshot->next_turn < recent->first_turn || snapshot->next_turn > recent->next_turn)
        return true; /* A later snapshot or a jump has overtaken it. */
    take_awaited(journal);
    flush(journal);
    return set_snapshot(journal, snapshot, owner, false);
}

bool lstep_journal_jump(lstep_journal *journal, const lstep_recorded_snapshot *snapshot,
                        lstep_blob *owner, uint64_t void_from)
{
    const uint64_t next_turn = snapshot ? snapshot->next_turn : 0;
    const uint64_t end_turn = lstep_max(journal->recent.next_turn, journal->rerun_end_turn);
    const uint64_t standing_end = lstep_min(void_from, end_turn);
    /* Turns that stand stay in the file, in case the game stops before it has run them again. */
    const bool reruns = next_turn < standing_end && journal->gapless_turn <= standing_end;
    const uint64_t first_gone = reruns ? standing_end : lstep_min(void_from, next_turn);
    flush(journal);
    if (journal->recording && first_gone < end_turn)
        lstep_write_void(journal->recording, first_gone);
    if (journal->recording && reruns)
        journal->recording->first_new_turn = standing_end;
    if (!reruns)
        journal->gapless_turn = next_turn;
    journal->rerun_end_turn = reruns ? standing_end : 0;
    restart_at(journal, next_turn);
    mark_written(journal);
    flush(journal);
    return !snapshot || set_snapshot(journal, snapshot, owner, true);
}
