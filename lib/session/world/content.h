/* The match's content, as the game has been told of it and has answered. */
#ifndef LSTEP_SESSION_WORLD_CONTENT_H
#define LSTEP_SESSION_WORLD_CONTENT_H

#include "base/owners.h"
#include "protocol/io.h"

typedef struct lstep_content_item {
    lstep_content_info info;
    lstep_blob *bytes; /* Null until the game has answered. */
    uint64_t serial;   /* Of its answer. */
    bool is_told;
} lstep_content_item;

typedef LSTEP_OWNED_BY_WORLD struct lstep_content_view {
    lstep_blob *list;
    LSTEP_ARRAY(lstep_content_item) items;
    size_t told_count; /* The game has been told of all items before this. */
    uint64_t last_serial;
} lstep_content_view;

void lstep_content_free(lstep_session *session);
/* Takes in a change of the view's list. False when memory runs out. */
bool lstep_content_follow_view(lstep_session *session);
/* The next item that the game has not been told of; or null. */
const lstep_content_info *lstep_content_take_wanted(lstep_session *session);
/* Null if it is not listed. */
const lstep_content_item *lstep_content_find(const lstep_session *session,
                                             const lstep_content *content);
/* Gives a wanted item's bytes or, with null, has it fetched. False when memory runs out. */
bool lstep_content_answer(lstep_session *session, uint32_t index, const void *bytes);
/* The item that it is about; null if that is listed no more. */
const lstep_content_info *lstep_content_take_news(lstep_session *session,
                                                  const lstep_content_news *news);
uint64_t lstep_content_missing_bytes(const lstep_session *session);
bool lstep_start_awaits_content(const lstep_session *session);

#endif
