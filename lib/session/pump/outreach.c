#include "session/pump/outreach.h"

#include "rendezvous/invite_code.h"

enum { ANNOUNCE_US = 100000, ANNOUNCE_RETRY_US = 5000000, PRESENCE_US = 20000 };

static void log_once(lstep_core *core, bool *has_failed, lstep_result result,
                     const lstep_failure *failure)
{
    if (result && !*has_failed)
        lstep_core_log(core, failure);
    *has_failed = result != LSTEP_OK;
}

static void announce(lstep_outreach *outreach, lstep_core *core, lstep_net *net, uint64_t now_us)
{
    lstep_listing listing;
    lstep_failure failure;
    const bool is_listed = lstep_core_listing(core, &listing);
    log_once(core, &outreach->announce_failed,
             lstep_net_announce(net, is_listed ? &listing : NULL, &failure), &failure);
    outreach->announce_us = now_us + (outreach->announce_failed ? ANNOUNCE_RETRY_US : ANNOUNCE_US);
}

static void tell_invite(lstep_outreach *outreach, lstep_core *core, const lstep_net *net)
{
    const lstep_invite *invite = lstep_core_invite(core);
    lstep_invite_info info = {.size = sizeof info, .listed = lstep_net_is_listed(net)};
    if (!invite || !invite->secret ||
        (lstep_same_invite_id(&invite->id, &outreach->invite.id) &&
         info.listed == outreach->is_listed))
        return;
    outreach->invite = *invite;
    outreach->is_listed = info.listed;
    lstep_invite_write(invite, info.code);
    lstep_core_tell_invite(core, &info);
}

static void show_presence(lstep_outreach *outreach, lstep_core *core, lstep_net *net)
{
    lstep_presence presence;
    lstep_failure failure;
    lstep_core_presence(core, &presence);
    lstep_net_set_presence(net, &presence);
    lstep_core_set_addresses(core, lstep_net_own_addresses(net));
    outreach->is_in_match = !presence.is_joining;
    if (outreach->is_in_match) {
        tell_invite(outreach, core, net);
        log_once(core, &outreach->service_failed, lstep_net_check_service(net, &failure), &failure);
        log_once(core, &outreach->relay_failed, lstep_net_check_relay(net, &failure), &failure);
    } else if (lstep_net_look_up(net)) {
        lstep_core_take_lookup(core, lstep_net_look_up(net));
    }
}

void lstep_outreach_step(lstep_outreach *outreach, lstep_core *core, lstep_net *net,
                         uint64_t now_us)
{
    if (now_us >= outreach->announce_us)
        announce(outreach, core, net, now_us);
    if (!outreach->has_ended && (!outreach->is_in_match || now_us >= outreach->presence_us)) {
        outreach->presence_us = now_us + PRESENCE_US;
        show_presence(outreach, core, net);
    }
}

void lstep_outreach_end(lstep_outreach *outreach, lstep_net *net)
{
    if (!outreach->has_ended)
        lstep_net_withdraw(net);
    outreach->has_ended = true;
}
