#include "record/sink.h"

#include "base/xxh.h"

#include <lockstep/state.h>

#include <zstd.h>

/* Worlds can be large, so speed counts for more there. */
enum { SNAPSHOT_LEVEL = 1, TURNS_LEVEL = 3 };
enum { KEPT_BUFFER_BYTES = 4 * LSTEP_BLOCK_TARGET_BYTES, SYNC_BYTES = 4 * LSTEP_SLICE_BYTES };
enum { CHECKSUM_ALIGNMENT = 64 };

static void put(lstep_sink *sink, lstep_bytes bytes)
{
    const bool syncs = sink->syncs_as_it_goes && sink->file.draft_path[0] &&
                       sink->size / SYNC_BYTES != (sink->size + bytes.size) / SYNC_BYTES;
    if (sink->failure.result)
        return;
    if (sink->memory && !lstep_buffer_append(sink->memory, bytes.data, bytes.size))
        (void)lstep_fail_memory(&sink->failure);
    if (!sink->memory && !lstep_disk_append(&sink->file, bytes, &sink->failure) && syncs)
        (void)lstep_disk_sync(&sink->file, &sink->failure);
    sink->size += bytes.size;
}

lstep_sink *lstep_sink_new(const lstep_allocator *allocator, const char *path, lstep_buffer *memory)
{
    lstep_sink *sink = lstep_alloc_zeroed(allocator, sizeof *sink);
    if (!sink)
        return NULL;
    sink->memory = memory;
    sink->stored.allocator = allocator;
    uint8_t header[LSTEP_FILE_HEADER_BYTES];
    lstep_file_header_write(header, LSTEP_FILE_FORMAT_WITHOUT_INPUT);
    if (memory || !lstep_disk_create(&sink->file, path, LSTEP_DISK_REPLACE, &sink->failure))
        put(sink, (lstep_bytes){header, sizeof header});
    sink->has_failed = sink->failure.result != LSTEP_OK;
    return sink;
}

static void close_sink(lstep_sink *sink)
{
    for (lstep_sink *next; sink; sink = next) {
        const lstep_allocator *allocator = sink->stored.allocator;
        next = sink->prerequisite;
        lstep_disk_close(&sink->file);
        ZSTD_freeCCtx(sink->compressor);
        lstep_buffer_free(&sink->stored);
        lstep_free(allocator, sink->checksum_room);
        lstep_free(allocator, sink);
    }
}

/* Null, with the sink failed, when memory runs out. */
static uint8_t *scratch(lstep_sink *sink, size_t size)
{
    lstep_buffer_clear(&sink->stored);
    uint8_t *room = lstep_buffer_extend(&sink->stored, size);
    if (!room)
        (void)lstep_fail_memory(&sink->failure);
    return room;
}

/* Makes one zstd frame, and returns its size; 0 if it does not fit, or zstd has no memory. */
static size_t compress(const lstep_job *job, lstep_bytes part, uint8_t *out, size_t room)
{
    lstep_sink *sink = job->sink;
    if (!sink->compressor)
        sink->compressor = ZSTD_createCCtx();
    if (!sink->compressor)
        return 0;
    const size_t size =
        ZSTD_compressCCtx(sink->compressor, out, room, part.data, part.size,
                          job->block.kind == LSTEP_BLOCK_SNAPSHOT ? SNAPSHOT_LEVEL : TURNS_LEVEL);
    return ZSTD_isError(size) ? 0 : size;
}

/* False if the body would grow past its plain size. */
static bool add_frame(lstep_job *job, lstep_bytes part, uint8_t *body)
{
    lstep_block *block = &job->block;
    const size_t size = part.size ? compress(job, part, body + block->stored_size,
                                             block->plain_size - block->stored_size)
                                  : 0;
    block->stored_size += (uint32_t)size;
    return size || !part.size;
}

static void make_header(lstep_job *job, uint8_t header[LSTEP_BLOCK_HEADER_BYTES])
{
    job->block.offset = job->sink->size;
    lstep_block_header_write(header, &job->block);
    if (job->block.kind == LSTEP_BLOCK_OPENING)
        job->sink->opening = job->block;
}

static void write_small_block(lstep_job *job)
{
    lstep_block *block = &job->block;
    uint8_t *header = scratch(job->sink, LSTEP_BLOCK_HEADER_BYTES + (size_t)block->plain_size);
    if (!header)
        return;
    uint8_t *body = header + LSTEP_BLOCK_HEADER_BYTES;
    if (add_frame(job, job->head, body) && add_frame(job, job->tail, body) &&
        block->stored_size < block->plain_size) {
        block->flags |= LSTEP_BLOCK_COMPRESSED;
    } else {
        lstep_copy(body, job->head.data, job->head.size);
        lstep_copy(body + job->head.size, job->tail.data, job->tail.size);
        block->stored_size = block->plain_size;
    }
    block->checksum = lstep_hash(body, block->stored_size);
    make_header(job, header);
    put(job->sink, (lstep_bytes){header, LSTEP_BLOCK_HEADER_BYTES + (size_t)block->stored_size});
}

/* The next slice as it is stored; empty if that failed. */
static lstep_bytes take_slice(lstep_job *job, bool compressed)
{
    const bool in_head = job->done < job->head.size;
    const lstep_bytes part = in_head ? job->head : job->tail;
    const size_t offset = job->done - (in_head ? 0 : job->head.size);
    const lstep_bytes plain = {part.data + offset,
                               lstep_min(part.size - offset, LSTEP_SLICE_BYTES)};
    job->done += plain.size;
    if (!compressed)
        return plain;
    const size_t room = ZSTD_compressBound(plain.size);
    uint8_t *frame = scratch(job->sink, room);
    const size_t size = frame ? compress(job, plain, frame, room) : 0;
    if (!size)
        (void)lstep_fail_memory(&job->sink->failure);
    return (lstep_bytes){frame, size};
}

/* It needs more alignment than an allocator gives. */
static XXH3_state_t *checksum_state(lstep_sink *sink)
{
    if (!sink->checksum_room)
        sink->checksum_room =
            lstep_alloc_zeroed(sink->stored.allocator, sizeof(XXH3_state_t) + CHECKSUM_ALIGNMENT);
    uint8_t *room = sink->checksum_room;
    return room ? (void *)(room + CHECKSUM_ALIGNMENT - (uintptr_t)room % CHECKSUM_ALIGNMENT) : NULL;
}

/* Finds the stored size and the checksum: of the frames, or else of the plain bytes. */
static void measure_slice(lstep_job *job)
{
    lstep_block *block = &job->block;
    const bool compresses = job->pass == LSTEP_PASS_MEASURE;
    XXH3_state_t *checksum = checksum_state(job->sink);
    if (!checksum) {
        (void)lstep_fail_memory(&job->sink->failure);
        return;
    }
    if (!job->done)
        (void)XXH3_64bits_reset(checksum);
    const lstep_bytes slice = take_slice(job, compresses);
    (void)XXH3_64bits_update(checksum, slice.data, slice.size);
    if (compresses && slice.size >= block->plain_size - block->stored_size) {
        job->pass = LSTEP_PASS_CHECKSUM;
        job->done = block->stored_size = 0;
        return;
    }
    block->stored_size += (uint32_t)slice.size;
    if (job->done < block->plain_size)
        return;
    block->flags |= compresses ? LSTEP_BLOCK_COMPRESSED : 0;
    block->checksum = XXH3_64bits_digest(checksum);
    job->pass = LSTEP_PASS_APPEND;
    job->done = 0;
}

static bool append_slice(lstep_job *job)
{
    lstep_sink *sink = job->sink;
    if (!job->done) {
        uint8_t header[LSTEP_BLOCK_HEADER_BYTES];
        make_header(job, header);
        put(sink, (lstep_bytes){header, sizeof header});
    }
    put(sink, take_slice(job, job->block.flags & LSTEP_BLOCK_COMPRESSED));
    if (sink->failure.result)
        lstep_disk_truncate(&sink->file, job->block.offset);
    return job->done == job->block.plain_size;
}

static bool step_block(lstep_job *job)
{
    bool done = job->block.plain_size <= LSTEP_SLICE_BYTES;
    if (done)
        write_small_block(job);
    else if (job->pass == LSTEP_PASS_APPEND)
        done = append_slice(job);
    else
        measure_slice(job);
    if (done && job->sink->stored.capacity > KEPT_BUFFER_BYTES)
        lstep_buffer_free(&job->sink->stored);
    return done;
}

static bool step_copy(const lstep_job *job)
{
    lstep_sink *sink = job->sink;
    const size_t size = lstep_min(job->copy_size - sink->size, LSTEP_BLOCK_TARGET_BYTES);
    uint8_t *piece = scratch(sink, size);
    sink->opening = job->block;
    if (piece && !lstep_disk_read(job->from, sink->size, piece, size, &sink->failure))
        put(sink, (lstep_bytes){piece, size});
    return sink->size >= job->copy_size;
}

static void commit(lstep_sink *sink, lstep_file_kind kind)
{
    lstep_disk_file *file = &sink->file;
    lstep_failure *failure = &sink->failure;
    /* The mark must not reach the disk before the bytes that it counts. Nobody reads a draft. */
    if (!file->draft_path[0] && lstep_disk_sync(file, failure))
        return;
    uint8_t header[LSTEP_BLOCK_HEADER_BYTES];
    lstep_file_mark_write(&sink->opening, (lstep_file_mark){sink->size, kind});
    lstep_block_header_write(header, &sink->opening);
    if (!lstep_disk_overwrite(file, sink->opening.offset, (lstep_bytes){header, sizeof header},
                              failure))
        (void)lstep_disk_publish(file, LSTEP_DISK_REPLACE, failure);
}

static void rewrite_header(lstep_sink *sink, uint32_t format)
{
    uint8_t header[LSTEP_FILE_HEADER_BYTES];
    lstep_file_header_write(header, format);
    if (sink->memory)
        lstep_copy(sink->memory->data, header, sizeof header);
    else
        (void)lstep_disk_overwrite(&sink->file, 0, (lstep_bytes){header, sizeof header},
                                   &sink->failure);
}

uint64_t lstep_job_size(const lstep_job *job)
{
    return job->head.size + job->tail.size + job->copy_size;
}

bool lstep_job_step(lstep_job *job)
{
    lstep_sink *sink = job->sink;
    if (job->type == LSTEP_JOB_CALL) {
        job->call(job->argument);
        return true;
    }
    if (sink->prerequisite && !sink->failure.result) {
        sink->failure = sink->prerequisite->failure;
        close_sink(sink->prerequisite);
        sink->prerequisite = NULL;
    }
    if (sink->failure.result && job->type != LSTEP_JOB_CLOSE)
        return true;
    switch (job->type) {
    case LSTEP_JOB_BLOCK:
        return step_block(job);
    case LSTEP_JOB_COPY:
        return step_copy(job);
    case LSTEP_JOB_FORMAT:
        rewrite_header(sink, job->format);
        break;
    case LSTEP_JOB_COMMIT:
        commit(sink, job->kind);
        break;
    case LSTEP_JOB_CLOSE:
        close_sink(sink);
        break;
    case LSTEP_JOB_CALL:
        break;
    }
    return true;
}
