#include "match/content_list.h"
#include "protocol/replication/replication.h"

enum { POLL_US = 1000, ROUNDS_BEFORE_TELLING = 6 };

static void drop(lstep_replication *replication, size_t at)
{
    lstep_blob *bytes = replication->stock.items.items[at].answer.bytes;
    if (replication->pulls[LSTEP_CARGO_CONTENT].assembly.blob == bytes)
        lstep_pull_end(replication, LSTEP_CARGO_CONTENT);
    lstep_blob_release(bytes);
    LSTEP_REMOVE(replication->stock.items, at);
}

void lstep_stock_take_list(lstep_replication *replication, lstep_blob *list)
{
    lstep_stock *stock = &replication->stock;
    const lstep_bytes packed = lstep_blob_bytes(list);
    for (size_t at = stock->items.count; at--;)
        if (!lstep_content_is_listed(packed, &stock->items.items[at].answer.content))
            drop(replication, at);
    stock->list_id = lstep_content_list_id(packed);
    stock->listed_bytes = lstep_content_total(packed);
    lstep_blob_release(list);
}

void lstep_stock_take(lstep_replication *replication, const lstep_content_input *answer)
{
    const lstep_stock_item item = {*answer, answer->is_given ? LSTEP_CONTENT_CHECKING
                                                             : LSTEP_CONTENT_FETCHING};
    for (size_t at = replication->stock.items.count; at--;)
        if (lstep_same_content(&replication->stock.items.items[at].answer.content,
                               &answer->content))
            drop(replication, at);
    replication->stock.has_work = true;
    if (!lstep_allocated(replication->context, LSTEP_PUSH(replication->context->allocator,
                                                          replication->stock.items, item)))
        lstep_blob_release(answer->bytes);
}

uint32_t lstep_stock_missing_bytes(const lstep_replication *replication)
{
    uint64_t held = replication->pulls[LSTEP_CARGO_CONTENT].assembly.offset;
    LSTEP_EACH (item, replication->stock.items)
        held += item->state == LSTEP_CONTENT_READY ? item->answer.content.byte_count : 0;
    return (uint32_t)(replication->stock.listed_bytes -
                      lstep_min(held, replication->stock.listed_bytes));
}

static void tell(lstep_replication *replication, const lstep_stock_item *item, lstep_peer from,
                 uint64_t done_bytes)
{
    const lstep_content_news news = {item->answer.serial, item->state, from, done_bytes};
    lstep_output_notice(replication->context, LSTEP_OUTPUT_CONTENT, &news, sizeof news,
                        (lstep_bytes){0});
}

static lstep_digest digest_of(const lstep_stock_item *item)
{
    lstep_digest digest;
    memcpy(digest.bytes, item->answer.content.hash, sizeof digest.bytes);
    return digest;
}

static void check(lstep_replication *replication, lstep_stock_item *item)
{
    lstep_blob *bytes = item->answer.bytes;
    const lstep_digest digest = digest_of(item);
    lstep_wake_at(replication->context, replication->context->now_us + POLL_US);
    if (!lstep_name(replication, bytes))
        return;
    bytes->has_digest = lstep_same_digest(&bytes->digest, &digest);
    item->state = bytes->has_digest ? LSTEP_CONTENT_READY : LSTEP_CONTENT_FETCHING;
    if (!bytes->has_digest)
        lstep_output_line(replication->context, LSTEP_ERR_DAMAGED,
                          "the game's copy of content %02x%02x%02x%02x does not match that hash, "
                          "so it is fetched",
                          digest.bytes[0], digest.bytes[1], digest.bytes[2], digest.bytes[3]);
    tell(replication, item, LSTEP_PEER_NONE, bytes->has_digest ? bytes->size : 0);
}

static void fetch(lstep_replication *replication, lstep_stock_item *item)
{
    const lstep_pull *pull = &replication->pulls[LSTEP_CARGO_CONTENT];
    const lstep_digest digest = digest_of(item);
    const lstep_peer coordinator = lstep_source_leads(&replication->source)
                                       ? replication->source.peer
                                       : replication->log->match.coordinator;
    if (!pull->assembly.blob)
        lstep_pull_begin(replication, LSTEP_CARGO_CONTENT, lstep_blob_retain(item->answer.bytes),
                         &digest);
    if (pull->preferred != coordinator)
        lstep_pull_prefer(replication, LSTEP_CARGO_CONTENT, coordinator);
    if (!lstep_pull_step(replication, LSTEP_CARGO_CONTENT) &&
        pull->failed_rounds == ROUNDS_BEFORE_TELLING)
        lstep_output_line(replication->context, LSTEP_ERR_NOT_FOUND,
                          "no peer serves content %02x%02x%02x%02x so far; this peer keeps asking",
                          digest.bytes[0], digest.bytes[1], digest.bytes[2], digest.bytes[3]);
    const bool is_whole = lstep_assembly_is_whole(&pull->assembly);
    /* A game which has stopped polling can do without all progress but the last. */
    if (is_whole || (lstep_pull_has_news(replication, LSTEP_CARGO_CONTENT) &&
                     pull->assembly.offset && lstep_messages_have_room(replication)))
        tell(replication, item, pull->last_server, pull->assembly.offset);
    if (!is_whole)
        return;
    item->state = LSTEP_CONTENT_READY;
    tell(replication, item, pull->last_server, pull->assembly.offset);
    lstep_pull_end(replication, LSTEP_CARGO_CONTENT);
    lstep_wake_at(replication->context, replication->context->now_us);
}

void lstep_stock_step(lstep_replication *replication)
{
    lstep_stock *stock = &replication->stock;
    if (!stock->has_work)
        return;
    const lstep_blob *pulled = replication->pulls[LSTEP_CARGO_CONTENT].assembly.blob;
    lstep_stock_item *checked = NULL;
    lstep_stock_item *fetched = NULL;
    LSTEP_EACH (item, stock->items) {
        if (item->state == LSTEP_CONTENT_CHECKING && !checked)
            checked = item;
        if (item->state == LSTEP_CONTENT_FETCHING && (!fetched || item->answer.bytes == pulled))
            fetched = item;
    }
    stock->has_work = checked || fetched;
    if (checked)
        check(replication, checked);
    if (fetched)
        fetch(replication, fetched);
}

void lstep_stock_free(lstep_replication *replication)
{
    LSTEP_EACH (item, replication->stock.items)
        lstep_blob_release(item->answer.bytes);
    lstep_free(replication->context->allocator, replication->stock.items.items);
}
