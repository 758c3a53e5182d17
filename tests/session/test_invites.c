/* Invite codes: who gets in by them, how long they last, and what a failed join says. */
#include "session/homes.h"

#include <string.h>

static lstep_invite_info open_lobby(sim_config config)
{
    world = sim_lobby(&config);
    SOON(invite_at(0).listed);
    return invite_at(0);
}

SCENARIOS(invites, a_friend_joins_within_two_seconds, MIXES)
{
    sim_config config = homes_in_mix(variant);
    config.peers = 1;
    config.spare_sides = HOMES;
    const lstep_invite_info invite = open_lobby(config);
    for (int peer = 1; peer < HOMES; peer++)
        check_joins_by(invite.code);
    for (int peer = 1; peer < HOMES; peer++)
        CHECK(strcmp(invite_at(peer).code, invite.code) == 0);
}

SCENARIO(invites, an_idle_lobby_keeps_its_mappings)
{
    const lstep_invite_info invite = open_lobby(homes_in_mix(1));
    run_ms(200000);
    check_joins_by(invite.code);
    for (int peer = 0; peer < HOMES; peer++)
        CHECK(!latest(peer, LSTEP_EVENT_CUT_OFF));
}

SCENARIO(invites, a_match_with_no_service_has_no_code)
{
    IN_LOBBY(.peers = 2);
    lstep_invite_info info = {.size = sizeof info};
    GIVES(lstep_get_invite(at(0), &info), LSTEP_ERR_NOT_FOUND);
}

SCENARIO(invites, a_mistyped_code_is_refused_at_once)
{
    lstep_invite_info invite = open_lobby(homes_of(SIM_PRESERVING));
    invite.code[8] = invite.code[8] == 'A' ? 'B' : 'A';
    GIVES(sim_join_at(world, sim_add_peer(world), invite.code), LSTEP_ERR_DAMAGED);
}

SCENARIO(invites, a_code_goes_with_its_match)
{
    const lstep_invite_info invite = open_lobby(homes_of(SIM_PRESERVING));
    for (int peer = HOMES - 1; peer >= 0; peer--)
        OK(sim_leave(world, peer));
    run_ms(5000);
    const int late = dial_code(invite.code);
    WITHIN(30000, latest(late, LSTEP_EVENT_ENDED));
    ENDS(late, LSTEP_ERR_NO_MATCH, "code");
}

SCENARIO(invites, a_silent_service_has_its_own_error)
{
    const lstep_invite_info invite = open_lobby(homes_of(SIM_PRESERVING));
    sim_stop_service(world);
    const int late = dial_code(invite.code);
    WITHIN(30000, latest(late, LSTEP_EVENT_ENDED));
    ENDS(late, LSTEP_ERR_NO_SERVICE, "service");
}

SCENARIO(invites, with_no_path_the_error_says_what_was_tried)
{
    sim_config config = homes_of(SIM_SYMMETRIC);
    config.servers = SIM_SERVICE_ALONE;
    config.peers = 1;
    const int friend = dial_code(open_lobby(config).code);
    WITHIN(30000, latest(friend, LSTEP_EVENT_ENDED));
    ENDS(friend, LSTEP_ERR_TIMEOUT, "relay");
}

SCENARIOS(invites, an_address_alone_admits_nobody_unless_the_host_says_so, 3)
{
    enum { BY_DEFAULT, BY_CHOICE, WITH_PASSWORD };
    sim_config config = homes_of(SIM_PUBLIC);
    config.session.flags = variant == BY_CHOICE ? LSTEP_ADMIT_BY_ADDRESS : 0;
    config.session.password = variant == WITH_PASSWORD ? "tin whistle" : NULL;
    open_lobby(config);
    const int stranger = dial_code(sim_address(world, 0));
    if (variant == BY_DEFAULT)
        ENDS(stranger, LSTEP_ERR_NOT_INVITED, "code");
    else
        SOON(sim_in_match(world, stranger));
}

SCENARIOS(invites, a_kick_or_the_host_changes_the_code, 2)
{
    const lstep_invite_info old = open_lobby(homes_of(SIM_PRESERVING));
    GIVES(lstep_renew_invite(at(1)), LSTEP_ERR_NOT_HOST);
    OK(variant ? lstep_renew_invite(at(0)) : lstep_kick(at(0), id_of(3)));
    SOON(strcmp(invite_at(1).code, old.code) != 0 && invite_at(0).listed);
    const int again = dial_code(old.code);
    WITHIN(30000, latest(again, LSTEP_EVENT_ENDED));
    CHECK(!latest(again, LSTEP_EVENT_JOINED));
    check_joins_by(invite_at(1).code);
}

SCENARIOS(invites, the_crashed_host_of_a_duel_returns_by_its_code, 2)
{
    sim_config config = homes_of(variant ? SIM_SYMMETRIC : SIM_PRESERVING);
    config.peers = 2;
    const lstep_invite_info invite = open_lobby(config);
    sim_begin(world);
    run_ms(3000);
    sim_crash(world, 0);
    run_ms(3000);
    OK(sim_join_at(world, 0, invite.code));
    WITHIN(10000, sim_in_match(world, 0));
    sim_settle(world);
    CHECK(strcmp(invite_at(0).code, invite.code) == 0);
}

SCENARIO(invites, a_crashed_host_hosts_again_on_the_same_port)
{
    sim_config config = homes_of(SIM_PRESERVING);
    config.peers = 1;
    config.relay_only = 1;
    config.session.port = 7777;
    open_lobby(config);
    sim_crash(world, 0);
    OK(sim_host(world, 0));
    WITHIN(3000, invite_at(0).listed);
}
