/* Moving a checkpoint or content between peers, on the bulk lane. A peer that is trusted with the
 * log names a checkpoint, in an OFFER; its world is then pulled by its digest, from any peer. */
#ifndef LSTEP_PROTOCOL_REPLICATION_TRANSFER_H
#define LSTEP_PROTOCOL_REPLICATION_TRANSFER_H

#include "protocol/replication/owner.h"

typedef struct lstep_shipment {
    lstep_pull_packet pull; /* Its token is 0 when there is nothing to do. */
    lstep_blob *blob;       /* Null until it has been found. */
} lstep_shipment;

typedef struct lstep_upload {
    lstep_link link;
    lstep_peer to;
    lstep_fetch_packet fetch; /* Its token is 0 when there is nothing to do. */
    uint64_t asked_us;
    lstep_checkpoint checkpoint; /* To offer, once it has its digest. */
    lstep_shipment shipments[LSTEP_CARGOES];

    /* The receiver of a welcome or a checkpoint sees nothing until a message is whole, so the
     * sender tells it of the progress; no deadline runs while there is some. */
    size_t left; /* Of the link's backlog; 0 when the transfer is through. */
    size_t backlog;
    bool moved;
    bool is_hashing;
} lstep_upload;

typedef struct lstep_download {
    lstep_peer from; /* Who names it. None while it rests; what has arrived is kept. */
    bool repairing;
    bool skipping;
    bool offered;
    uint32_t token;
    lstep_link link;
    uint64_t least_index;
    uint64_t active_us;
    lstep_checkpoint checkpoint;
} lstep_download;

/* upload.c */

/* Null if the link has had no transfer. */
lstep_upload *lstep_upload_on(const lstep_replication *replication, lstep_link link);
void lstep_upload_release(lstep_upload *upload);
void lstep_receive_fetch(lstep_replication *replication, const lstep_contact *contact,
                         const lstep_packet *packet);
void lstep_receive_pull(lstep_replication *replication, const lstep_contact *contact,
                        const lstep_packet *packet);
void lstep_receive_stop(lstep_replication *replication, const lstep_contact *contact,
                        uint32_t token);
/* After a welcome has been queued on a link. */
void lstep_upload_note_welcome(lstep_replication *replication, lstep_link link, lstep_peer to);
void lstep_uploads_step(lstep_replication *replication);
/* Sends PROGRESS on the links where there has been some since the last call. */
void lstep_uploads_watch(lstep_replication *replication);

/* download.c */

/* Fetches the checkpoint that the source says this peer needs. */
void lstep_download_begin(lstep_replication *replication, lstep_peer from);
void lstep_download_free(lstep_replication *replication);
/* Frees one that will not be used, and tells the game that no SNAPSHOT follows its PROGRESS. */
void lstep_download_call_off(lstep_replication *replication);
lstep_drop_reason lstep_receive_offer(lstep_replication *replication, lstep_contact *contact,
                                      const lstep_offer_packet *offer);
/* Also begins a repair, when this peer is named in a desync, and a laggard's skip. */
void lstep_download_step(lstep_replication *replication);

#endif
