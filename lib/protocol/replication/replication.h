/* Keeping this peer's log like its source's, and others' like its own.
 *
 * The struct has the two ends of that: the source that this peer follows, with the outbox of what
 * it sends there, and the followers that it serves. A checkpoint stands in for entries that are
 * gone. */
#ifndef LSTEP_PROTOCOL_REPLICATION_REPLICATION_H
#define LSTEP_PROTOCOL_REPLICATION_REPLICATION_H

#include "protocol/replication/deadlines.h"
#include "protocol/replication/hints.h"
#include "protocol/replication/lag.h"
#include "protocol/replication/leases.h"
#include "protocol/replication/messages.h"
#include "protocol/replication/naming.h"
#include "protocol/replication/outbox.h"
#include "protocol/replication/peer_status.h"
#include "protocol/replication/pull.h"
#include "protocol/replication/reports.h"
#include "protocol/replication/serving.h"
#include "protocol/replication/source.h"
#include "protocol/replication/stock.h"
#include "protocol/replication/transfer.h"
#include "protocol/replication/turn_timer.h"

struct lstep_replication {
    lstep_context *context;
    lstep_log *log;
    lstep_contacts *contacts;

    lstep_source source;
    lstep_outbox outbox;
    lstep_messages messages;
    lstep_download download;
    lstep_pull pulls[LSTEP_CARGOES];
    LSTEP_ARRAY(lstep_key) shunned; /* Peers that have served wrong bytes. */
    lstep_stock stock;
    lstep_naming naming;
    lstep_lag lag;
    lstep_turn_timer turn_timer;
    lstep_status_packet status_told;
    uint64_t status_told_us;
    uint64_t status_us;
    lstep_deadlines deadlines;
    lstep_hints hints;
    lstep_queue reports; /* By turn. */

    LSTEP_ARRAY(lstep_follower *) followers; /* By peer. */
    uint64_t serve_us;
    uint64_t served_index;
    uint64_t served_commit_index;
    LSTEP_ARRAY(lstep_upload) uploads; /* One for each link that has had a transfer. */
    uint64_t upload_us;
    LSTEP_ARRAY(lstep_lease) leases;

    lstep_buffer scratch;
    lstep_decoder items;
};

void lstep_replication_init(lstep_replication *replication, lstep_contacts *contacts);
void lstep_replication_free(lstep_replication *replication);

/* All that moves checkpoints and content, but for lstep_download_step(). */
void lstep_transfers_step(lstep_replication *replication);

/* Applies what is committed, and lets go of what that makes needless. */
void lstep_replication_commit(lstep_replication *replication);
/* These three are the log's calls of those names, with what follows from them for the streams. */
void lstep_replication_cut(lstep_replication *replication, lstep_epoch_start start);
void lstep_replication_install(lstep_replication *replication, const lstep_checkpoint *checkpoint);
void lstep_replication_offer_checkpoint(lstep_replication *replication,
                                        lstep_checkpoint checkpoint);

/* Ends the streams and transfers on links that have closed. */
void lstep_replication_reap(lstep_replication *replication);
/* Closes a link, and reaps. */
void lstep_hang_up(lstep_replication *replication, lstep_contact *contact);
/* Tells the follower on a link that it is out of the match, and reaps. Accepts null. */
void lstep_remove_follower_on(lstep_replication *replication, lstep_contact *contact,
                              lstep_result end_reason);

#endif
