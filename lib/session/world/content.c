#include "match/content_list.h"
#include "session/session.h"

void lstep_content_free(lstep_session *session)
{
    LSTEP_EACH (item, session->content.items)
        lstep_blob_release(item->bytes);
    lstep_free(session->allocator, session->content.items.items);
    lstep_blob_release(session->content.list);
}

const lstep_content_item *lstep_content_find(const lstep_session *session,
                                             const lstep_content *content)
{
    LSTEP_EACH (item, session->content.items)
        if (lstep_same_content(&item->info.content, content))
            return item;
    return NULL;
}

static bool replace_list(lstep_session *session, lstep_blob *list)
{
    const lstep_bytes packed = lstep_blob_bytes(list);
    lstep_content_view next = {.list = lstep_blob_retain(list),
                               .last_serial = session->content.last_serial};
    if (!LSTEP_RESERVE(session->allocator, next.items, lstep_content_count(packed)) ||
        !lstep_pump_post(&session->pump, LSTEP_INPUT_CONTENT_LIST, (const void *)&list,
                         sizeof(lstep_blob *), (lstep_bytes){0}, true)) {
        lstep_free(session->allocator, next.items.items);
        lstep_blob_release(list);
        return false;
    }
    lstep_blob_retain(list);
    for (uint32_t index = 0; index < lstep_content_count(packed); index++) {
        const lstep_content content = lstep_content_at(packed, index);
        const lstep_content_item *kept = lstep_content_find(session, &content);
        lstep_content_item item =
            kept ? *kept
                 : (lstep_content_item){.info = {.size = sizeof item.info, .content = content}};
        item.info.index = index;
        lstep_blob_retain(item.bytes);
        next.items.items[next.items.count++] = item;
    }
    lstep_content_free(session);
    session->content = next;
    return true;
}

bool lstep_content_follow_view(lstep_session *session)
{
    lstep_blob *list = session->view.match.content;
    if (list == session->content.list)
        return true;
    if (!lstep_same_bytes(lstep_blob_bytes(list), lstep_blob_bytes(session->content.list)))
        return replace_list(session, list);
    lstep_blob_release(session->content.list);
    session->content.list = lstep_blob_retain(list);
    return true;
}

const lstep_content_info *lstep_content_take_wanted(lstep_session *session)
{
    lstep_content_view *content = &session->content;
    while (content->told_count < content->items.count) {
        lstep_content_item *item = &content->items.items[content->told_count++];
        const bool is_new = !item->is_told && !item->bytes;
        item->is_told = true;
        if (is_new)
            return &item->info;
    }
    return NULL;
}

bool lstep_content_answer(lstep_session *session, uint32_t index, const void *bytes)
{
    lstep_content_item *item = &session->content.items.items[index];
    lstep_blob *blob = lstep_blob_new(session->allocator, item->info.content.byte_count);
    if (!blob)
        return false;
    if (bytes)
        memcpy(blob->data, bytes, blob->size);
    const lstep_content_input input = {lstep_blob_retain(blob), item->info.content,
                                       ++session->content.last_serial, bytes != NULL};
    if (!lstep_pump_post(&session->pump, LSTEP_INPUT_CONTENT, &input, sizeof input,
                         (lstep_bytes){0}, true)) {
        lstep_blob_release(input.bytes);
        lstep_blob_release(blob);
        return false;
    }
    lstep_blob_release(item->bytes);
    item->bytes = blob;
    item->info.done_bytes = item->info.from = 0;
    item->serial = input.serial;
    item->info.state = bytes ? LSTEP_CONTENT_CHECKING : LSTEP_CONTENT_FETCHING;
    return true;
}

const lstep_content_info *lstep_content_take_news(lstep_session *session,
                                                  const lstep_content_news *news)
{
    LSTEP_EACH (item, session->content.items) {
        if (item->serial != news->serial)
            continue;
        item->info.state = news->state;
        item->info.from = news->from;
        item->info.done_bytes = news->done_bytes;
        item->info.bytes = news->state == LSTEP_CONTENT_READY ? item->bytes->data : NULL;
        return &item->info;
    }
    return NULL;
}

uint64_t lstep_content_missing_bytes(const lstep_session *session)
{
    uint64_t missing = 0;
    LSTEP_EACH (item, session->content.items)
        missing += item->info.content.byte_count - item->info.done_bytes;
    return missing;
}

bool lstep_start_awaits_content(const lstep_session *session)
{
    if (!(session->context.due & LSTEP_DUE_START))
        return false;
    LSTEP_EACH (item, session->content.items)
        if (item->info.state != LSTEP_CONTENT_READY)
            return true;
    return false;
}
