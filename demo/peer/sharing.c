#include "sharing.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/files.h"
#include "common/memory.h"
#include "common/messages.h"

enum { PIECE_BYTES = 1 << 16 };

/* The name is made from the hash alone, so a host cannot choose where a file goes. */
static void path_of(const options *given, const lstep_content *content, char path[PATH_BYTES])
{
    char name[2 * LSTEP_CONTENT_HASH_BYTES + 1];
    for (size_t i = 0; i < LSTEP_CONTENT_HASH_BYTES; i++)
        snprintf(name + 2 * i, sizeof name - 2 * i, "%02x", content->hash[i]);
    snprintf(path, PATH_BYTES, "%.4000s/%s.tsv", given->shared_traces, name);
}

/* Null if it cannot be read. The caller frees it. */
static uint8_t *read_whole(const char *path, size_t *size)
{
    FILE *file = open_file(path, "rb");
    if (!file)
        return NULL;
    uint8_t *bytes = NULL;
    size_t capacity = 0;
    *size = 0;
    for (size_t got = PIECE_BYTES; got == PIECE_BYTES; *size += got) {
        bytes = reserve(bytes, &capacity, *size + PIECE_BYTES, 1);
        got = fread(bytes + *size, 1, PIECE_BYTES, file);
    }
    fclose(file);
    return bytes;
}

static bool store(const options *given, const lstep_content *content, const void *bytes)
{
    char path[PATH_BYTES];
    path_of(given, content, path);
    FILE *file = make_folder(given->shared_traces) ? open_file(path, "wb") : NULL;
    const bool written = file && fwrite(bytes, 1, content->byte_count, file) == content->byte_count;
    return (file && fclose(file) == 0 && written) ||
           complain("cannot store the trace as %s: %s", path, strerror(errno));
}

bool sharing_offer(lstep_session *session, const options *given)
{
    size_t size = 0;
    uint8_t *bytes = read_whole(given->trace, &size);
    if (!bytes)
        return complain("cannot read the trace %s: %s", given->trace, strerror(errno));
    lstep_content content;
    lstep_name_content(bytes, size, &content);
    free(bytes);
    return lstep_set_content(session, &content, 1) == LSTEP_OK ||
           complain("%s", lstep_error(session));
}

static bool answer(lstep_session *session, const options *given, const lstep_content *content)
{
    char path[PATH_BYTES];
    path_of(given, content, path);
    size_t size = 0;
    uint8_t *bytes = read_whole(given->verb == VERB_HOST ? given->trace : path, &size);
    const bool gave = bytes && lstep_give_content(session, content, bytes, size) == LSTEP_OK;
    free(bytes);
    return gave || lstep_fetch_content(session, content) == LSTEP_OK ||
           complain("%s", lstep_error(session));
}

bool sharing_on_event(lstep_session *session, const options *given, const lstep_event *event)
{
    const lstep_content_info *info = event->content;
    if (!given->shared_traces)
        return complain("the host shares content, which needs --shared-traces");
    if (event->type == LSTEP_EVENT_CONTENT_WANTED)
        return answer(session, given, &info->content);
    printf("fetched the trace, %" PRIu64 " bytes, from peer %u\n", info->content.byte_count,
           (unsigned)info->from);
    return store(given, &info->content, info->bytes);
}

bool sharing_load(lstep_session *session, const options *given, trace *match)
{
    lstep_content_info info = {.size = sizeof info};
    if (lstep_get_content(session, 0, &info) != LSTEP_OK)
        return complain("the host has shared no trace");
    char path[PATH_BYTES];
    path_of(given, &info.content, path);
    trace_free(match);
    *match = (trace){0};
    return trace_read(match, path);
}
