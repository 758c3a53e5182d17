#include "reach.h"

#include <string.h>

#include "common/process.h"

enum { LOOK_MS = 50 };

void reach_show_invite(reach_lines *shown, lstep_session *session, bool service_is_down)
{
    lstep_invite_info invite = {.size = sizeof invite};
    if (lstep_get_invite(session, &invite) != LSTEP_OK || strcmp(invite.code, shown->code) == 0 ||
        (!invite.listed && !service_is_down && lstep_coordinator(session) == lstep_self(session)))
        return;
    memcpy(shown->code, invite.code, sizeof shown->code);
    printf("invite %s\n", invite.code);
    fflush(stdout);
}

static bool is_shown(const reach_lines *shown, const shown_path *now)
{
    for (const shown_path *old = shown->paths; old < shown->paths + shown->path_count; old++)
        if (old->peer == now->peer)
            return old->path.kind == now->path.kind &&
                   strcmp(old->path.address, now->path.address) == 0;
    return false;
}

void reach_show_paths(reach_lines *shown, lstep_session *session)
{
    static const char *const kinds[] = {"none", "lan", "ipv6", "ipv4", "relayed", "transport"};
    shown_path paths[PATHS_MAX];
    size_t count = 0;
    if (now_ms() < shown->due_ms)
        return;
    shown->due_ms = now_ms() + LOOK_MS;
    for (lstep_peer peer = 0; count < PATHS_MAX && (peer = lstep_next_peer(session, peer));) {
        shown_path now = {peer, {.size = sizeof now.path}};
        if (lstep_get_path(session, peer, &now.path) != LSTEP_OK || !now.path.kind)
            continue;
        if (!is_shown(shown, &now))
            printf("path %u %s %s\n", (unsigned)peer, kinds[now.path.kind], now.path.address);
        paths[count++] = now;
    }
    memcpy(shown->paths, paths, count * sizeof *paths);
    shown->path_count = count;
    fflush(stdout);
}
