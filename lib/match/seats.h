/* Who drives each side, and how a change of hands reaches the game. */
#ifndef LSTEP_MATCH_SEATS_H
#define LSTEP_MATCH_SEATS_H

#include "match/match.h"

/* Whether no peer can claim it. */
static inline bool lstep_side_is_automatic(lstep_player player, uint32_t flags)
{
    return flags & ~LSTEP_SIDE_STAND_IN || player >= LSTEP_PLAYER_NEUTRAL;
}

/* The peer whose commands the side takes, or none. */
static inline lstep_peer lstep_seat_driver(const lstep_match *match, const lstep_seat *seat)
{
    return seat->shown.state == LSTEP_SIDE_AUTOMATIC ? match->coordinator : seat->shown.peer;
}

static inline bool lstep_seat_holds_input(const lstep_seat *seat)
{
    return seat->shown.state == LSTEP_SIDE_CONTROLLED || seat->shown.state == LSTEP_SIDE_AUTOMATIC;
}

static inline bool lstep_seat_has_saved_holder(const lstep_seat *seat)
{
    return seat->saved_holder.key_hash || seat->saved_holder.name[0];
}

static inline void lstep_seat_forget_holder(lstep_seat *seat)
{
    seat->last_holder = LSTEP_PEER_NONE;
    seat->reserved = false;
}

/* Whether the side's commands wait for it to end a turn. */
bool lstep_seat_ends_turns(const lstep_match *match, const lstep_seat *seat);

/* The first turn from `turn` on that the side takes part in: with a referee, every other one. */
uint64_t lstep_seat_turn_from(const lstep_match *match, const lstep_seat *seat, uint64_t turn);

bool lstep_seat_is_loading(const lstep_match *match, const lstep_seat *seat);
/* Whether the first turn waits for a side's peer to load. */
bool lstep_match_is_loading(const lstep_match *match);
/* Whether it is a dedicated match with no player, in which time stands still. */
bool lstep_match_stands_empty(const lstep_match *match);

/* Whether the next turn needs the side to end it. A side that changes hands sits that turn out,
 * since its new driver learns of it only from the turn. */
bool lstep_seat_is_awaited(const lstep_match *match, const lstep_seat *seat);

/* Whether the next turn has a change to show. */
bool lstep_seat_is_due(const lstep_match *match, const lstep_seat *seat);
void lstep_seat_show(lstep_match *match, lstep_seat *seat);

/* Whether a returning player can have the side back at once, and so play the open turn. */
bool lstep_seat_can_return(const lstep_match *match, const lstep_seat *seat);

/* In the lobby these three show at once. The last needs room for one more seat. */
void lstep_seat_give(lstep_match *match, lstep_seat *seat, lstep_peer owner,
                     lstep_side_reason reason);
void lstep_seat_set_flags(lstep_match *match, lstep_seat *seat, uint32_t flags);
void lstep_seat_declare(lstep_match *match, lstep_side side);

/* The next turn gives a peer that has just loaded the sides that stand-ins played meanwhile. */
void lstep_seats_relieve_stand_ins(lstep_match *match, lstep_peer loaded);

/* Shows every side as it stands, in a new generation. */
void lstep_seats_renew(lstep_match *match);

#endif
