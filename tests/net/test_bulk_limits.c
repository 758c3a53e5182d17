/* What the two halves of the bulk lane do with a peer that breaks the rules. */
#include "net/bulk/receiver.h"
#include "net/bulk/sender.h"

#include <criterion/criterion.h>

static const uint8_t filler[LSTEP_SEGMENT_BYTES_MAX];

static lstep_bytes take(lstep_bulk_receiver *receiver, uint32_t number, bool is_trusted)
{
    const lstep_segment segment = {.number = number, .bytes = {filler, 1 + number % 7}};
    lstep_bytes ready;
    if (!lstep_bulk_receiver_take(receiver, &segment, is_trusted, 1, &ready))
        cr_assert_fail("out of memory");
    return ready;
}

static void withhold_the_first(lstep_bulk_receiver *receiver, bool is_trusted)
{
    for (uint32_t number = 1; number < 2 * LSTEP_SEGMENTS_AHEAD_MAX; number++)
        take(receiver, number, is_trusted);
}

Test(bulk_limits, a_stranger_can_tie_up_only_a_few_segments)
{
    lstep_reassembly shared = {0};
    lstep_bulk_receiver receiver;
    lstep_bulk_receiver_start(&receiver, &shared);
    withhold_the_first(&receiver, false);
    cr_assert_eq(shared.held_count, LSTEP_SEGMENTS_AHEAD_MIN - 1);
    lstep_bulk_receiver_free(&receiver);
    cr_assert_eq(shared.held_count, 0);
}

Test(bulk_limits, all_links_together_hold_a_bounded_number_and_each_can_still_go_on)
{
    enum { LINKS = 6 };
    lstep_reassembly shared = {0};
    lstep_bulk_receiver receivers[LINKS];
    for (size_t i = 0; i < LINKS; i++) {
        lstep_bulk_receiver_start(&receivers[i], &shared);
        withhold_the_first(&receivers[i], true);
    }
    cr_assert_eq(receivers[0].held.count, LSTEP_SEGMENTS_AHEAD_MAX - 1);
    cr_assert_leq(shared.held_count, LSTEP_SEGMENTS_HELD_MAX + LINKS * LSTEP_SEGMENTS_AHEAD_MIN);

    lstep_bulk_receiver *last = &receivers[LINKS - 1];
    lstep_bytes ready = take(last, 0, true);
    uint32_t count = 1;
    for (; lstep_bulk_receiver_next(last, &ready); count++)
        cr_assert_eq(ready.size, 1 + count % 7);
    cr_assert_eq(count, LSTEP_SEGMENTS_AHEAD_MIN);
    for (size_t i = 0; i < LINKS; i++)
        lstep_bulk_receiver_free(&receivers[i]);
}

Test(bulk_limits, an_acknowledgement_of_what_was_never_sent_is_refused)
{
    lstep_budget budget = {0};
    lstep_bulk_sender sender;
    lstep_bytes unsent = {filler, 10};
    lstep_segment segment;
    lstep_bulk_sender_start(&sender, NULL, &budget, LSTEP_PLAIN_BYTES_MAX);
    cr_assert_eq(lstep_bulk_sender_next(&sender, &unsent, 1, &segment), LSTEP_OK);
    cr_assert_not(lstep_bulk_sender_take_ack(&sender, &(lstep_bulk_ack){.next = 2}, 2));
    cr_assert_not(lstep_bulk_sender_take_ack(&sender, &(lstep_bulk_ack){.next = UINT32_MAX}, 2));
    cr_assert_eq(lstep_bulk_sender_unacked(&sender), 10);
    cr_assert(lstep_bulk_sender_take_ack(&sender, &(lstep_bulk_ack){.next = 1}, 2));
    cr_assert_eq(lstep_bulk_sender_unacked(&sender), 0);
    lstep_bulk_sender_free(&sender);
}

Test(bulk_limits, numbers_and_stamps_wrap)
{
    const uint64_t first = UINT32_MAX - 20;
    lstep_budget budget = {0};
    lstep_reassembly shared = {0};
    lstep_bulk_sender sender;
    lstep_bulk_receiver receiver;
    lstep_bulk_sender_start(&sender, NULL, &budget, LSTEP_SEGMENT_HEADER_BYTES + 10);
    lstep_bulk_receiver_start(&receiver, &shared);
    sender.segments.first = receiver.next = first;
    lstep_bytes unsent = {filler, 1000};
    size_t received = 0;
    unsigned tries = 0;
    for (uint64_t now_us = UINT32_MAX - 5000; now_us < UINT32_MAX + UINT64_C(2000000);
         now_us += 1000) {
        lstep_segment segment;
        lstep_bulk_ack ack;
        lstep_bytes ready;
        while (!lstep_bulk_sender_next(&sender, &unsent, now_us, &segment)) {
            if (++tries % 5 == 0)
                continue;
            cr_assert(lstep_bulk_receiver_take(&receiver, &segment, true, now_us, &ready));
            do
                received += ready.size;
            while (lstep_bulk_receiver_next(&receiver, &ready));
        }
        if (lstep_bulk_receiver_ack(&receiver, now_us, &ack))
            cr_assert(lstep_bulk_sender_take_ack(&sender, &ack, now_us));
    }
    cr_assert(received == 1000 && !lstep_bulk_sender_unacked(&sender));
    lstep_bulk_sender_free(&sender);
    lstep_bulk_receiver_free(&receiver);
}
