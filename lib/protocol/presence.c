/* What the match and the network tell each other of where peers are. */
#include "protocol/parts.h"

enum { STRANDED_JOINING_US = 2000000 };

void lstep_core_set_addresses(lstep_core *core, const lstep_addresses *own)
{
    lstep_context_set_addresses(&core->context, own);
}

void lstep_core_moved(lstep_core *core, lstep_link link, lstep_address address)
{
    lstep_contact_moved(&core->contacts, link, address);
}

void lstep_presence_step(lstep_core *core)
{
    const lstep_source *source = &core->replication.source;
    const lstep_member *self = lstep_match_present(&core->log.match, core->context.self);
    const lstep_bytes own = lstep_own_addresses(&core->context);
    lstep_tell_new_addresses(&core->contacts);
    if (!self || !lstep_source_leads(source) || core->context.now_us < core->addresses_us ||
        lstep_same_bytes(lstep_blob_bytes(self->addresses), own))
        return;
    core->addresses_us = core->context.now_us + lstep_timeout_us(&core->contacts) / 2;
    lstep_transmit(&core->contacts, source->stream.link, LSTEP_LANE_QUICK,
                   &(lstep_packet){.type = LSTEP_PACKET_ADDRESSES, .addresses = own});
}

void lstep_core_introduce(lstep_core *core, const lstep_key *to,
                          const lstep_introduction *introduction)
{
    const lstep_member *member = lstep_match_keyholder(&core->log.match, to);
    lstep_account *self = lstep_account_of(&core->coordinator, core->context.self);
    if (!member)
        return;
    lstep_packet packet = {.type = LSTEP_PACKET_INTRODUCE,
                           .introduce = {member->peer, *introduction}};
    if (self)
        (void)lstep_forward_introduction(&core->coordinator, self, &packet.introduce);
    else if (lstep_source_leads(&core->replication.source))
        lstep_transmit(&core->contacts, core->replication.source.stream.link, LSTEP_LANE_QUICK,
                       &packet);
}

void lstep_receive_introduce(lstep_core *core, lstep_account *from,
                             const lstep_introduce_packet *introduce)
{
    const lstep_ports *ports = &core->context.ports;
    lstep_peer_address where;
    lstep_addresses known = {0};
    if ((from && !lstep_forward_introduction(&core->coordinator, from, introduce)) ||
        !lstep_locate(&core->contacts, from ? from->peer : introduce->peer, &where))
        return;
    lstep_addresses_of(&core->contacts, &where, &known);
    ports->introduce(ports->user, &where.key, &introduce->introduction, &known);
}

/* It may come from a coordinator that has just handed over to this peer. */
lstep_drop_reason lstep_receive_invite_key(lstep_core *core, const lstep_packet *packet)
{
    const lstep_invite_id *id = &core->log.match.invite.id;
    const bool is_awaited = lstep_coordinates(&core->context) &&
                            packet->envelope.from == core->coordinator.predecessor &&
                            lstep_same_invite_id(&packet->invite_key.id, id);
    if (packet->envelope.from != core->replication.source.peer && !is_awaited)
        return LSTEP_DROP_NOT_ALLOWED;
    lstep_context_set_invite_key(&core->context, &packet->invite_key);
    return LSTEP_DROP_NONE;
}

/* A peer that is catching up passes through invites that are long spent. */
const lstep_invite *lstep_core_invite(const lstep_core *core)
{
    return core->context.out.status.caught_up ? &core->log.committed.invite : NULL;
}

void lstep_core_tell_invite(lstep_core *core, const lstep_invite_info *info)
{
    (void)lstep_output_notice(&core->context, LSTEP_OUTPUT_INVITE, info, sizeof *info,
                              (lstep_bytes){0});
}

void lstep_core_presence(const lstep_core *core, lstep_presence *presence)
{
    const lstep_context *context = &core->context;
    const lstep_match *match = &core->log.match;
    const lstep_joining *joining = &core->joining;
    if (context->role == LSTEP_ROLE_JOINING) {
        *presence = (lstep_presence){.id = joining->invite.id,
                                     .is_joining = true,
                                     .is_stranded =
                                         joining->lookup.count && !joining->answered &&
                                         context->now_us > joining->since_us + STRANDED_JOINING_US};
        return;
    }
    const lstep_member *self = lstep_match_member(match, context->self);
    *presence = (lstep_presence){
        .id = core->log.committed.invite.id,
        .key = context->invite_key,
        .epoch = lstep_match_log_end(match).epoch,
        .seen = self ? self->profile.address : (lstep_address){0},
        .round_trip_us = (uint32_t)lstep_round_trip_us(&core->contacts),
        .is_led = lstep_coordinates(context) ||
                  (lstep_is_led(&core->election) && lstep_source_leads(&core->replication.source)),
        .coordinates = lstep_coordinates(context),
        .is_standby = lstep_match_is_standby(match, context->self),
        .is_stranded = core->election.cut_off};
}
