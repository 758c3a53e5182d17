#include "check.h"

#include "common/messages.h"
#include "network.h"
#include "rules/bot.h"

#include <inttypes.h>
#include <stdio.h>

enum { SPEED_PERCENT = 1000 };

bool check_determinism(int ships)
{
    static struct match match;
    const struct world *verified = &match.worlds[LSTEP_WORLD_VERIFIED];
    match.ships_to_host = ships;
    match.checking = true;
    match_open(&match, (lstep_config){.size = sizeof(lstep_config), .flags = LSTEP_OFFLINE}, NULL);
    match_predict(&match, true, 0);
    bool hurried = false;
    while (!match.ended && !match.desyncs) {
        match_update(&match, bot_controls(match_shown(&match), 0));
        if (!hurried && verified->turn)
            hurried = lstep_set_speed(match.session, SPEED_PERCENT) == LSTEP_OK;
        lstep_wait(match.session, 10);
    }
    lstep_stats stats = {.size = sizeof stats};
    (void)lstep_get_stats(match.session, &stats);
    lstep_close(match.session);
    if (*match.failure)
        return complain("%s", match.failure);
    if (match.desyncs)
        return complain("a rerun gave another state by turn %" PRIu64, verified->turn);
    printf("deterministic: %" PRIu64 " turns, %" PRIu64 " rollbacks\n", verified->turn,
           stats.rewinds);
    return true;
}
