/* This peer's reports of its state. Only a digest of each is sent; the sections are kept in case
 * the coordinator asks for them. */
#ifndef LSTEP_PROTOCOL_REPLICATION_REPORTS_H
#define LSTEP_PROTOCOL_REPLICATION_REPORTS_H

#include "protocol/replication/owner.h"

/* Keeps a REPORT, and gives its DIGEST, which is in the scratch buffer. */
lstep_bytes lstep_reports_keep(lstep_replication *replication, const lstep_item_head *head,
                               lstep_bytes report);
/* Empty if it is no longer kept. */
lstep_bytes lstep_reports_find(const lstep_replication *replication, uint64_t turn);
void lstep_receive_report_wanted(lstep_replication *replication, uint64_t turn);

#endif
