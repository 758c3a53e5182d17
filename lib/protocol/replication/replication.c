#include "protocol/replication/replication.h"

void lstep_replication_init(lstep_replication *replication, lstep_contacts *contacts)
{
    const lstep_allocator *allocator = contacts->context->allocator;
    *replication = (lstep_replication){.context = contacts->context,
                                       .log = contacts->log,
                                       .contacts = contacts,
                                       .upload_us = UINT64_MAX};
    replication->source.items = replication->outbox.items = replication->outbox.unsealed =
        replication->messages.undelivered = lstep_queue_make(allocator, 1);
    replication->hints.own = replication->hints.withheld = replication->reports =
        lstep_queue_make(allocator, 1);
    replication->scratch.allocator = replication->items.parser.allocator = allocator;
}

void lstep_replication_free(lstep_replication *replication)
{
    lstep_serving_stop(replication);
    lstep_outbox_free(replication);
    lstep_checkpoint_release(&replication->download.checkpoint);
    for (size_t cargo = 0; cargo < LSTEP_CARGOES; cargo++)
        lstep_blob_release(replication->pulls[cargo].assembly.blob);
    lstep_blob_release(replication->naming.blob);
    lstep_stock_free(replication);
    lstep_leases_clear(replication);
    lstep_free(replication->context->allocator, replication->leases.items);
    lstep_free(replication->context->allocator, replication->shunned.items);
    lstep_messages_free(replication);
    lstep_hints_free(replication);
    lstep_queue_free(&replication->reports);
    LSTEP_EACH (upload, replication->uploads)
        lstep_upload_release(upload);
    lstep_free(replication->context->allocator, replication->uploads.items);
    lstep_free(replication->context->allocator, (void *)replication->followers.items);
    lstep_queue_free(&replication->source.items);
    lstep_buffer_free(&replication->scratch);
    lstep_decoder_free(&replication->items);
}

void lstep_transfers_step(lstep_replication *replication)
{
    lstep_naming_step(replication);
    lstep_leases_step(replication);
    lstep_stock_step(replication);
    lstep_uploads_step(replication);
    lstep_status_step(replication);
}
