/* The match: everything that the game needs to do to play through the library. */
#ifndef ARENA_NETWORK_H
#define ARENA_NETWORK_H

#include "show.h"

#define ARENA_GAME "lockstep arena 1"

enum { SPARE_WORLDS = 6, NO_SHIP = -1, FAILURE_BYTES = 256, CHECKED_TURNS = 20 * TURNS_A_SECOND };

struct match {
    lstep_session *session;
    struct world worlds[2 + SPARE_WORLDS]; /* Verified, predicted, and the spares. */
    struct show show;
    int ships_to_host; /* 0 for a guest. */
    int ship;          /* This player's, or NO_SHIP. */
    bool checking;     /* Set it before match_open(). */
    bool started, ended;
    uint32_t desyncs;
    char failure[FAILURE_BYTES]; /* Why it ended, unless by leaving. */
};

static inline lstep_player side_of(int ship)
{
    return LSTEP_PLAYER_PLAYABLE_MIN + ship;
}

/* Joins an address or an invite code, or with null hosts. `match` starts as zeros, apart from what
 * is said above. A failure sets `ended`. */
void match_open(struct match *match, lstep_config config, const char *address);

void match_predict(struct match *match, bool predicts, uint32_t delay_turns);

/* Call it once a frame, and then draw match_shown(). */
void match_update(struct match *match, struct controls held);

static inline const struct world *match_shown(const struct match *match)
{
    return &match->worlds[lstep_shown_world(match->session)];
}

#endif
