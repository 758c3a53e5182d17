#include "record/writer.h"

#include "record/contents_pack.h"
#include "record/hash_log.h"

#include <inttypes.h>

static void submit(lstep_writer *writer, lstep_job job)
{
    if (writer->failure.result)
        return;
    job.sink = writer->sink;
    lstep_spool_submit(writer->spool, job);
    (void)lstep_writer_outcome(writer, NULL);
}

lstep_writer *lstep_writer_new(const lstep_allocator *allocator, lstep_spool *spool,
                               const char *path, lstep_buffer *memory)
{
    lstep_writer *writer = lstep_alloc_zeroed(allocator, sizeof *writer);
    lstep_sink *sink = writer ? lstep_sink_new(allocator, path, memory) : NULL;
    if (!sink) {
        lstep_free(allocator, writer);
        return NULL;
    }
    sink->syncs_as_it_goes = spool && spool->mode == LSTEP_SPOOL_SLICES;
    *writer = (lstep_writer){.spool = spool,
                             .sink = sink,
                             .format = LSTEP_FILE_FORMAT_WITHOUT_INPUT,
                             .plain.allocator = allocator,
                             .failure = sink->failure};
    return writer;
}

static void free_but_for_sink(lstep_writer *writer)
{
    lstep_buffer_free(&writer->plain);
    lstep_free(writer->plain.allocator, writer);
}

void lstep_writer_free(lstep_writer *writer)
{
    if (!writer)
        return;
    lstep_spool_submit(writer->spool, (lstep_job){.type = LSTEP_JOB_CLOSE, .sink = writer->sink});
    free_but_for_sink(writer);
}

void lstep_writer_follow(lstep_writer *writer, lstep_writer *first)
{
    writer->sink->prerequisite = first->sink;
    free_but_for_sink(first);
}

/* The tail is apart, so that a world need not be copied to join its head. */
static void write_parts(lstep_writer *writer, lstep_block block, lstep_bytes head, lstep_bytes tail,
                        lstep_blob *tail_owner)
{
    const uint64_t size = (uint64_t)head.size + tail.size;
    if (writer->failure.result)
        return;
    if (size > UINT32_MAX)
        lstep_describe(&writer->failure, LSTEP_ERR_TOO_BIG,
                       "turn %" PRIu64 " takes more than the 4 GiB that a file's block holds",
                       block.turn);
    else if (writer->plain.failed)
        (void)lstep_fail_memory(&writer->failure);
    block.plain_size = (uint32_t)size;
    submit(writer, (lstep_job){.type = LSTEP_JOB_BLOCK,
                               .block = block,
                               .head = head,
                               .tail = tail,
                               .tail_owner = tail_owner});
}

static void write_block(lstep_writer *writer, lstep_block block, lstep_bytes plain)
{
    write_parts(writer, block, plain, (lstep_bytes){0}, NULL);
}

void lstep_write_format(lstep_writer *writer, uint32_t format)
{
    if (format <= writer->format)
        return;
    writer->format = format;
    submit(writer, (lstep_job){.type = LSTEP_JOB_FORMAT, .format = format});
}

void lstep_write_opening(lstep_writer *writer, lstep_bytes plain)
{
    write_block(writer, (lstep_block){.kind = LSTEP_BLOCK_OPENING}, plain);
}

void lstep_write_copy(lstep_writer *writer, const lstep_disk_file *from, const lstep_block *opening,
                      uint64_t size)
{
    submit(writer,
           (lstep_job){.type = LSTEP_JOB_COPY, .block = *opening, .from = from, .copy_size = size});
}

void lstep_write_holders(lstep_writer *writer, lstep_bytes plain)
{
    const lstep_block block = {.kind = LSTEP_BLOCK_HOLDERS, .flags = LSTEP_BLOCK_OPTIONAL};
    if (plain.size)
        write_block(writer, block, plain);
}

void lstep_write_snapshot(lstep_writer *writer, uint64_t next_turn, uint8_t flags, lstep_bytes head,
                          lstep_bytes world, lstep_blob *owner)
{
    const lstep_block block = {.kind = LSTEP_BLOCK_SNAPSHOT, .turn = next_turn, .flags = flags};
    if (lstep_contents_head_has_input(head))
        lstep_write_format(writer, LSTEP_FILE_FORMAT);
    write_parts(writer, block, head, world, owner);
}

void lstep_write_void(lstep_writer *writer, uint64_t from_turn)
{
    const lstep_bytes none = {0};
    writer->first_new_turn = lstep_min(writer->first_new_turn, from_turn);
    write_block(writer, (lstep_block){.kind = LSTEP_BLOCK_VOID, .turn = from_turn}, none);
}

void lstep_write_turns(lstep_writer *writer, uint64_t first_turn, lstep_bytes turns)
{
    while (turns.size && !writer->failure.result) {
        lstep_block block = {.kind = LSTEP_BLOCK_TURNS, .turn = first_turn};
        lstep_bytes plain = {turns.data, 0};
        uint32_t command_count = 0;
        bool has_input = false;
        while (block.turn_count < LSTEP_BLOCK_TURNS_MAX && plain.size < LSTEP_BLOCK_TARGET_BYTES &&
               lstep_contents_skip_turn(&turns, &command_count, &has_input)) {
            if (has_input)
                lstep_write_format(writer, LSTEP_FILE_FORMAT);
            block.turn_count++;
            block.command_count += command_count;
            plain.size = (size_t)(turns.data - plain.data);
        }
        write_block(writer, block, plain);
        first_turn += block.turn_count;
    }
}

void lstep_write_hashes(lstep_writer *writer, lstep_bytes reports)
{
    lstep_hash_log_skip_to(&reports, writer->first_new_turn);
    while (reports.size && !writer->failure.result) {
        lstep_block block = {.kind = LSTEP_BLOCK_HASHES};
        lstep_buffer_clear(&writer->plain);
        lstep_hash_log_pack_block(&reports, &writer->plain, &block);
        write_block(writer, block, lstep_buffer_bytes(&writer->plain));
    }
}

void lstep_writer_commit(lstep_writer *writer)
{
    submit(writer, (lstep_job){.type = LSTEP_JOB_COMMIT, .kind = writer->kind});
}

lstep_result lstep_writer_outcome(lstep_writer *writer, lstep_failure *failure)
{
    if (!writer)
        return lstep_fail_memory(failure);
    const lstep_failure *of_sink = lstep_spool_failure_of(writer->spool, writer->sink);
    if (of_sink && !writer->failure.result)
        writer->failure = *of_sink;
    if (failure && writer->failure.result)
        *failure = writer->failure;
    return writer->failure.result;
}
