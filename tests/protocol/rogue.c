#include "protocol/rogue.h"

#include "match/apply.h"
#include "wire/entries.h"
#include "wire/state.h"

#include <stdlib.h>

enum { STEP_MS = 20, JOIN_STEPS = 100 };

static void need(bool allocated)
{
    if (!allocated)
        abort();
}

rogue rogue_make(sim *world)
{
    return (rogue){.world = world,
                   .identity = sim_options(world, sim_add_peer(world))->identity,
                   .items = lstep_queue_make(NULL, 1)};
}

void rogue_free(rogue *self)
{
    lstep_match_free(&self->match);
    lstep_queue_free(&self->items);
    lstep_buffer_free(&self->bytes);
    lstep_parser_free(&self->parser);
    lstep_decoder_free(&self->decoder);
}

void rogue_send_bytes(rogue *self, int to, lstep_bytes bytes)
{
    rogue_link *link = &self->links[to];
    if (!link->raw || !link->raw->connected) {
        /* A machine has one link by hand, so each comes from another, under the same key. */
        const int machine = link->raw ? link->raw->peer : sim_add_peer(self->world);
        sim_options(self->world, machine)->identity = self->identity;
        *link = (rogue_link){sim_raw_dial(self->world, machine, to), 0};
    }
    sim_raw_send(self->world, link->raw, LSTEP_LANE_RELIABLE, bytes);
}

void rogue_send(rogue *self, int to, lstep_packet packet)
{
    lstep_envelope *envelope = &packet.envelope;
    envelope->lineage = envelope->lineage ? envelope->lineage : self->match.lineage;
    envelope->from = envelope->from ? envelope->from : self->self;
    envelope->to = envelope->to ? envelope->to : sim_id(self->world, to);
    need(lstep_packet_encode(&self->bytes, &packet));
    rogue_send_bytes(self, to, lstep_buffer_bytes(&self->bytes));
}

void rogue_send_entry(rogue *self, int to, uint32_t token, const lstep_entry *entry)
{
    lstep_queue log = lstep_queue_make(NULL, self->match.index + 1);
    need(lstep_entry_encode(&self->bytes, entry) &&
         lstep_queue_push(&log, 0, NULL, 0, lstep_buffer_bytes(&self->bytes)));
    const lstep_flow flow = {
        .token = token, .commit_index = log.first, .first = log.first, .count = 1, .source = &log};
    rogue_send(self, to, (lstep_packet){.type = LSTEP_PACKET_DOWN, .flow = flow});
    lstep_queue_free(&log);
}

static void send_up(rogue *self, size_t count)
{
    const lstep_flow flow = {.token = self->token,
                             .serial = ++self->serial,
                             .stamp_us = (uint32_t)sim_now_us(self->world) | 1,
                             .echo_us = self->stamp_heard,
                             .ack = self->match.index,
                             .first = lstep_queue_end(&self->items) - count,
                             .count = count,
                             .source = &self->items};
    rogue_send(self, self->source, (lstep_packet){.type = LSTEP_PACKET_UP, .flow = flow});
    lstep_queue_drop_before(&self->items, lstep_queue_end(&self->items));
}

void rogue_post_bytes(rogue *self, lstep_bytes item)
{
    need(lstep_queue_push(&self->items, 0, NULL, 0, item));
    send_up(self, 1);
}

void rogue_post(rogue *self, const lstep_item *item)
{
    need(lstep_item_encode(&self->bytes, item));
    rogue_post_bytes(self, lstep_buffer_bytes(&self->bytes));
}

void rogue_request(rogue *self, lstep_request request)
{
    rogue_post(self, &(lstep_item){.head = {.type = LSTEP_ITEM_REQUEST, .number = ++self->requests},
                                   .request = request});
}

lstep_item_head rogue_head(rogue *self, lstep_item_type type, lstep_player player)
{
    const lstep_seat *seat = lstep_match_seat(&self->match, player);
    return (lstep_item_head){type, player, seat ? seat->generation : 0, ++self->tickets,
                             self->match.next_turn + (type == LSTEP_ITEM_END)};
}

void rogue_follow(rogue *self)
{
    const lstep_log_end end = lstep_match_log_end(&self->match);
    lstep_queue_restart(&self->items, 1);
    rogue_send(self, self->source,
               (lstep_packet){.type = LSTEP_PACKET_FOLLOW,
                              .follow = {++self->token, end.epoch, end, false}});
}

static void take_entries(rogue *self, lstep_flow *flow)
{
    self->stamp_heard = flow->serial ? flow->stamp_us : self->stamp_heard;
    for (uint64_t index = flow->first; self->self && index < flow->first + flow->count; index++) {
        const lstep_bytes bytes = lstep_flow_next(flow);
        lstep_entry entry;
        lstep_effects effects;
        if (index == self->match.index + 1 && !lstep_entry_decode(&self->decoder, bytes, &entry))
            (void)lstep_match_apply(&self->match, &entry, &effects);
    }
}

static void take(rogue *self, lstep_bytes bytes)
{
    lstep_packet packet;
    need(lstep_packet_decode(&self->parser, bytes, &packet) == LSTEP_OK);
    self->heard[packet.type]++;
    if (packet.type == LSTEP_PACKET_FOLLOW)
        self->last_token = packet.follow.token;
    else if (packet.type == LSTEP_PACKET_PRE_VOTE)
        self->last_token = packet.pre_vote.token;
    else if (packet.type == LSTEP_PACKET_FETCH)
        self->last_token = packet.fetch.token;
    if (packet.type == LSTEP_PACKET_DOWN) {
        take_entries(self, &packet.flow);
    } else if (packet.type == LSTEP_PACKET_WELCOME) {
        need(lstep_match_deserialise(&self->match, packet.welcome.state) == LSTEP_OK);
        self->self = packet.welcome.peer;
        self->requests = lstep_match_member(&self->match, self->self)->requests_done;
        self->refusal.result = LSTEP_OK;
    } else if (packet.type == LSTEP_PACKET_REFUSE) {
        lstep_describe(&self->refusal, packet.refuse.result, "%.*s", (int)packet.refuse.text.size,
                       (const char *)packet.refuse.text.data);
    } else if (packet.type == LSTEP_PACKET_REMOVED) {
        self->refusal = (lstep_failure){.result = packet.removed.end_reason};
    }
}

void rogue_run_ms(rogue *self, uint32_t duration_ms)
{
    for (uint32_t passed_ms = 0; passed_ms < duration_ms; passed_ms += STEP_MS) {
        sim_run_ms(self->world, (uint32_t)lstep_min(STEP_MS, duration_ms - passed_ms));
        for (rogue_link *link = self->links; link < self->links + ROGUE_LINKS; link++)
            while (link->raw && link->read < link->raw->received.count)
                take(self, link->raw->received.items[link->read++]);
        const sim_raw *source = self->links[self->source].raw;
        if (self->token && source && source->connected)
            send_up(self, 0);
    }
}

bool rogue_knock(rogue *self, lstep_join_packet join)
{
    const size_t answers = self->heard[LSTEP_PACKET_WELCOME] + self->heard[LSTEP_PACKET_REFUSE];
    self->self = LSTEP_PEER_NONE;
    join.profile.run = sim_now_us(self->world);
    join.profile.address = lstep_ipv4_address(LSTEP_LOOPBACK_IPV4, 1);
    rogue_send(self, self->source, (lstep_packet){.type = LSTEP_PACKET_JOIN, .join = join});
    for (int step = 0; step < JOIN_STEPS && answers == self->heard[LSTEP_PACKET_WELCOME] +
                                                           self->heard[LSTEP_PACKET_REFUSE];
         step++)
        rogue_run_ms(self, STEP_MS);
    if (self->self)
        rogue_follow(self);
    return self->self != LSTEP_PEER_NONE;
}

bool rogue_join(rogue *self, bool observer)
{
    return rogue_knock(self,
                       (lstep_join_packet){.version = LSTEP_PROTOCOL_VERSION,
                                           .profile = {.observer = observer, .name = "rogue"}});
}

void rogue_take_side(rogue *self, lstep_player player)
{
    rogue_request(self, (lstep_request){.type = LSTEP_REQUEST_CLAIM, .value = (uint64_t)player});
    rogue_request(self, (lstep_request){.type = LSTEP_REQUEST_READY, .value = 1});
    rogue_request(self, (lstep_request){.type = LSTEP_REQUEST_LOADED, .value = self->match.round});
    rogue_run_ms(self, 400);
}

void rogue_hint(rogue *self, int to, const lstep_item *item)
{
    lstep_buffer bytes = {0};
    lstep_queue items = lstep_queue_make(NULL, ++self->hints);
    if (lstep_item_encode(&bytes, item) &&
        lstep_queue_push(&items, 0, NULL, 0, lstep_buffer_bytes(&bytes)))
        rogue_send(self, to,
                   (lstep_packet){.type = LSTEP_PACKET_HINT,
                                  .flow = {.first = self->hints, .count = 1, .source = &items}});
    lstep_queue_free(&items);
    lstep_buffer_free(&bytes);
}
