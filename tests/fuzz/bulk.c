/* The bulk lane's parsers, and a sender and a receiver joined by a network that the input runs. It
 * loses, repeats and reorders their datagrams, and may forge others. Unless it has forged one,
 * every byte must arrive once and in order. */
#include "fuzz/script.h"
#include "net/bulk/receiver.h"
#include "net/bulk/sender.h"

enum { STREAM_BYTES = 20000, PLAIN_BYTES = 100, FLYING_MAX = 64, LAST_STEPS_MAX = 20000 };

typedef struct flying {
    bool is_ack;
    lstep_datagram plain;
} flying;

typedef struct stage {
    lstep_bytes script;
    uint64_t now_us;
    bool has_forged;
    lstep_budget budget;
    lstep_reassembly reassembly;
    lstep_bulk_sender sender;
    lstep_bulk_receiver receiver;
    lstep_bytes unsent;
    size_t received;
    size_t flying_count;
} stage;

static uint8_t stream[STREAM_BYTES];
static flying network[FLYING_MAX];

static void give_segment(stage *on, lstep_bytes plain)
{
    lstep_segment segment;
    lstep_datagram again;
    lstep_bytes ready;
    if (!lstep_segment_read(plain, &segment))
        return;
    lstep_segment_write(&segment, &again);
    require(lstep_same_bytes(plain, lstep_datagram_bytes(&again)));
    require(lstep_bulk_receiver_take(&on->receiver, &segment, true, on->now_us, &ready));
    do {
        require(on->has_forged ||
                (ready.size <= STREAM_BYTES - on->received &&
                 lstep_same_bytes(ready, (lstep_bytes){stream + on->received, ready.size})));
        on->received += ready.size;
    } while (lstep_bulk_receiver_next(&on->receiver, &ready));
    require(on->reassembly.held_count < LSTEP_SEGMENTS_AHEAD_MAX);
}

static void give_ack(stage *on, lstep_bytes plain)
{
    lstep_bulk_ack ack;
    lstep_datagram again;
    if (!lstep_bulk_ack_read(plain, &ack))
        return;
    lstep_bulk_ack_write(&ack, &again);
    require(lstep_same_bytes(plain, lstep_datagram_bytes(&again)));
    require(lstep_bulk_sender_take_ack(&on->sender, &ack, on->now_us) || on->has_forged);
}

static void give(stage *on, bool is_ack, lstep_bytes plain)
{
    (is_ack ? give_ack : give_segment)(on, plain);
}

/* A full network loses its last datagram. */
static lstep_datagram *launch(stage *on, bool is_ack)
{
    on->flying_count += on->flying_count < FLYING_MAX;
    network[on->flying_count - 1].is_ack = is_ack;
    return &network[on->flying_count - 1].plain;
}

static void flush(stage *on)
{
    lstep_segment segment;
    lstep_bulk_ack ack;
    if (lstep_bulk_receiver_ack(&on->receiver, on->now_us, &ack))
        lstep_bulk_ack_write(&ack, launch(on, true));
    while (!lstep_bulk_sender_next(&on->sender, &on->unsent, on->now_us, &segment))
        lstep_segment_write(&segment, launch(on, false));
    require(on->sender.due_us > on->now_us);
    require(on->sender.due_us != UINT64_MAX ||
            (!on->unsent.size && !lstep_bulk_sender_unacked(&on->sender)));
}

static void act(stage *on)
{
    enum { WAIT, SLEEP, DELIVER, REPEAT, LOSE, DAMAGE, FORGE, MOVE, ACTIONS };
    const unsigned action = take_byte(&on->script) % ACTIONS;
    const size_t amount = take_byte(&on->script);
    flying *chosen = on->flying_count ? &network[amount % on->flying_count] : NULL;
    on->has_forged |= action == DAMAGE || action == FORGE;
    if (action == WAIT || action == SLEEP)
        on->now_us += amount * (action == WAIT ? 200 : 400000);
    else if (action == MOVE)
        lstep_bulk_sender_set_path(&on->sender, amount * 1000, on->now_us);
    else if (action == FORGE)
        give(on, amount % 2, take(&on->script, amount / 2 * (1U + take_byte(&on->script) % 10)));
    else if (chosen && action == DAMAGE)
        chosen->plain.data[take_byte(&on->script) % chosen->plain.size] += (uint8_t)amount;
    else if (chosen && action != LOSE)
        give(on, chosen->is_ack, lstep_datagram_bytes(&chosen->plain));
    if (chosen && (action == DELIVER || action == LOSE))
        *chosen = network[--on->flying_count];
}

static void finish_on_a_sound_network(stage *on)
{
    for (unsigned steps = 0; on->sender.due_us != UINT64_MAX; steps++) {
        require(steps < LAST_STEPS_MAX);
        for (size_t i = 0; i < on->flying_count; i++)
            give(on, network[i].is_ack, lstep_datagram_bytes(&network[i].plain));
        on->flying_count = 0;
        flush(on);
        if (!on->flying_count && on->sender.due_us != UINT64_MAX)
            on->now_us = lstep_min(on->sender.due_us, on->receiver.ack_due_us);
    }
    require(on->received == STREAM_BYTES);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (size_t i = stream[1] ? STREAM_BYTES : 0; i < STREAM_BYTES; i++)
        stream[i] = (uint8_t)(i % 251);
    stage on = {
        .script = {data, size}, .now_us = UINT32_MAX - 100000, .unsent = {stream, STREAM_BYTES}};
    lstep_bulk_sender_start(&on.sender, NULL, &on.budget, PLAIN_BYTES);
    lstep_bulk_sender_set_path(&on.sender, 10000, on.now_us);
    lstep_bulk_receiver_start(&on.receiver, &on.reassembly);
    for (flush(&on); on.script.size; flush(&on))
        act(&on);
    if (!on.has_forged)
        finish_on_a_sound_network(&on);
    lstep_bulk_sender_free(&on.sender);
    lstep_bulk_receiver_free(&on.receiver);
    lstep_blob_release(on.reassembly.given);
    require(!on.reassembly.held_count && !on.budget.uploads && !on.budget.bytes_per_second);
    return 0;
}
