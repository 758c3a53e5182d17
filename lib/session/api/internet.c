/* The calls that tell of the invite code, the paths and this peer's addresses. */
#include "base/sized.h"
#include "rendezvous/invite_code.h"
#include "session/session.h"
#include "transport/address_text.h"

lstep_result lstep_get_invite(lstep_session *session, lstep_invite_info *info)
{
    if (!session)
        return LSTEP_ERR_ARGUMENT;
    lstep_invite_info found = session->events.invite;
    /* Before the first INVITE event, the lobby that this peer was given has it. */
    if (!found.size && session->view.match.invite.secret)
        lstep_invite_write(&session->view.match.invite, found.code);
    else if (!found.size)
        return lstep_fail(
            &session->error, LSTEP_ERR_NOT_FOUND, "%s",
            session->view.self
                ? "the match has no invite code, as its host named no rendezvous service"
                : "this peer has not joined a match");
    return lstep_sized_write(info, &found, sizeof found, "lstep_invite_info", &session->error);
}

lstep_result lstep_get_path(lstep_session *session, lstep_peer peer, lstep_path_info *info)
{
    if (!session)
        return LSTEP_ERR_ARGUMENT;
    const lstep_member *member = lstep_match_member(&session->view.match, peer);
    if (!member)
        return lstep_fail(&session->error, LSTEP_ERR_NOT_FOUND, "peer %u is not in the match",
                          peer);
    const lstep_link_path path = lstep_pump_path_to(&session->pump, &member->profile.key);
    lstep_path_info found = {.kind = path.kind};
    (void)lstep_address_text(&path.address, found.address);
    return lstep_sized_write(info, &found, sizeof found, "lstep_path_info", &session->error);
}

const char *lstep_own_address(lstep_session *session, uint32_t index)
{
    if (!session)
        return NULL;
    const lstep_addresses own = lstep_pump_own_addresses(&session->pump);
    for (size_t i = 0; i < own.count; i++)
        if (own.items[i].kind == LSTEP_ADDRESS_LOCAL && !index--)
            return lstep_address_text(&own.items[i], session->setup.address_text);
    return NULL;
}
