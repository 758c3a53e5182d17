/* The content that this peer has or is fetching. It follows the list as the game sees it, so that
 * the two never disagree on what has been answered. */
#ifndef LSTEP_PROTOCOL_REPLICATION_STOCK_H
#define LSTEP_PROTOCOL_REPLICATION_STOCK_H

#include "protocol/replication/owner.h"

typedef struct lstep_stock_item {
    lstep_content_input answer;
    lstep_content_state state;
} lstep_stock_item;

typedef struct lstep_stock {
    uint32_t list_id;
    uint64_t listed_bytes;
    LSTEP_ARRAY(lstep_stock_item) items;
    bool has_work;
} lstep_stock;

/* Both take their blob over. */
void lstep_stock_take_list(lstep_replication *replication, lstep_blob *list);
void lstep_stock_take(lstep_replication *replication, const lstep_content_input *answer);
uint32_t lstep_stock_missing_bytes(const lstep_replication *replication);
void lstep_stock_step(lstep_replication *replication);
void lstep_stock_free(lstep_replication *replication);

#endif
