/* The calls on content, but for lstep_set_content(), which is a request. */
#include "base/sized.h"
#include "crypto/digest.h"
#include "session/api/checks.h"

#include <inttypes.h>

lstep_result lstep_name_content(const void *bytes, size_t size, lstep_content *content)
{
    if (!content || (size && !bytes))
        return LSTEP_ERR_ARGUMENT;
    /* It only chooses the fastest code, so the hash is right even if it fails. */
    (void)lstep_crypto_start();
    lstep_digest digest;
    lstep_digest_add(&(lstep_hasher){0}, (lstep_bytes){bytes, size}, &digest);
    memcpy(content->hash, digest.bytes, sizeof content->hash);
    content->byte_count = size;
    return LSTEP_OK;
}

lstep_result lstep_get_content(lstep_session *session, uint32_t index, lstep_content_info *info)
{
    if (!session)
        return LSTEP_ERR_ARGUMENT;
    if (index >= session->content.items.count)
        return lstep_fail(&session->error, LSTEP_ERR_NOT_FOUND,
                          "the match has %zu items of content, and so no item %u",
                          session->content.items.count, index);
    return lstep_sized_write(info, &session->content.items.items[index].info, sizeof *info,
                             "lstep_content_info", &session->error);
}

/* With null `bytes`, it is fetched. */
static lstep_result answer(lstep_session *session, const lstep_content *content, const void *bytes,
                           size_t size)
{
    const lstep_result result = lstep_check_joined(session);
    if (result)
        return result;
    lstep_failure *error = &session->error;
    if (!content)
        return lstep_fail(error, LSTEP_ERR_ARGUMENT, "the content is null");
    const lstep_content_item *item = lstep_content_find(session, content);
    if (!item)
        return lstep_fail(error, LSTEP_ERR_NOT_FOUND,
                          "that content is not listed; answer a CONTENT_WANTED event");
    if (item->bytes && !(bytes && item->info.state == LSTEP_CONTENT_FETCHING))
        return lstep_fail(error, LSTEP_ERR_STATE, "item %u of the content has been answered",
                          item->info.index);
    if (bytes && size != content->byte_count)
        return lstep_fail(error, LSTEP_ERR_DAMAGED,
                          "item %u of the content has %" PRIu64
                          " bytes, and not %zu; fetch it instead",
                          item->info.index, content->byte_count, size);
    lstep_session_wake_at(session, 0);
    return lstep_content_answer(session, item->info.index, bytes) ? LSTEP_OK
                                                                  : lstep_fail_memory(error);
}

lstep_result lstep_give_content(lstep_session *session, const lstep_content *content,
                                const void *bytes, size_t size)
{
    if (session && !bytes)
        return lstep_fail(&session->error, LSTEP_ERR_ARGUMENT, "the content's bytes are null");
    return answer(session, content, bytes, size);
}

lstep_result lstep_fetch_content(lstep_session *session, const lstep_content *content)
{
    return answer(session, content, NULL, 0);
}
