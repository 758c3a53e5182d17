/* What follows for the streams and the outbox when the log changes other than by growing. No
 * follower is served from a log that has been cut or replaced under it. */
#include "protocol/replication/replication.h"

void lstep_replication_commit(lstep_replication *replication)
{
    if (!lstep_log_apply_committed(replication->log))
        return;
    lstep_serving_trim_log(replication);
    lstep_outbox_sweep(replication);
}

/* They are places in a log that is gone. */
static void forget_checkpoints(lstep_replication *replication)
{
    lstep_leases_clear(replication);
    LSTEP_EACH (upload, replication->uploads)
        lstep_checkpoint_release(&upload->checkpoint);
    replication->lag = (lstep_lag){0};
}

void lstep_replication_cut(lstep_replication *replication, lstep_epoch_start start)
{
    lstep_replication_commit(replication);
    lstep_serving_stop(replication);
    if (lstep_log_cut(replication->log, start))
        lstep_outbox_forget_commands(replication);
    if (replication->log->blank)
        forget_checkpoints(replication);
}

void lstep_replication_install(lstep_replication *replication, const lstep_checkpoint *checkpoint)
{
    lstep_serving_stop(replication);
    forget_checkpoints(replication);
    lstep_keep_addresses(replication->contacts, replication->source.peer);
    lstep_log_install(replication->log, checkpoint);
}

void lstep_replication_offer_checkpoint(lstep_replication *replication, lstep_checkpoint checkpoint)
{
    lstep_log_offer_checkpoint(replication->log, checkpoint);
    lstep_serving_trim_log(replication);
}
