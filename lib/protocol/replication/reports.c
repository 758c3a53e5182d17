#include "match/aimed.h"
#include "protocol/replication/replication.h"

enum { KEPT_MIN = 64, KEPT_S = 10, KEPT_BYTES_MAX = 1 << 20 };

/* Each is tagged with the second in which it was made. */
static bool is_spent(const lstep_queue *kept, uint32_t now_s)
{
    return lstep_queue_weight(kept) > KEPT_BYTES_MAX ||
           (lstep_queue_count(kept) > KEPT_MIN &&
            now_s - lstep_queue_slot(kept, kept->first)->tag > KEPT_S);
}

lstep_bytes lstep_reports_keep(lstep_replication *replication, const lstep_item_head *head,
                               lstep_bytes report)
{
    lstep_queue *kept = &replication->reports;
    lstep_item digest = {.head = *head, .digest = lstep_report_digest(report)};
    digest.head.type = LSTEP_ITEM_DIGEST;
    const uint32_t now_s = (uint32_t)(replication->context->now_us / 1000000);
    while (is_spent(kept, now_s))
        lstep_queue_drop_before(kept, kept->first + 1);
    if (!lstep_allocated(replication->context,
                         lstep_aimed_add(kept, head->turn, report) &&
                             lstep_item_encode(&replication->scratch, &digest)))
        return (lstep_bytes){0};
    lstep_queue_slot(kept, lstep_queue_end(kept) - 1)->tag = now_s;
    return lstep_buffer_bytes(&replication->scratch);
}

lstep_bytes lstep_reports_find(const lstep_replication *replication, uint64_t turn)
{
    const lstep_queue *kept = &replication->reports;
    uint64_t number = 0;
    return lstep_aimed_find(kept, turn, &number) && lstep_aim_at(kept, number) == turn
               ? lstep_aimed_bytes(kept, number)
               : (lstep_bytes){0};
}

void lstep_receive_report_wanted(lstep_replication *replication, uint64_t turn)
{
    const lstep_bytes report = lstep_reports_find(replication, turn);
    if (report.size)
        lstep_outbox_enqueue(replication, &(lstep_item_head){.type = LSTEP_ITEM_REPORT}, report);
}
