/* Giving orders for the coming turn. They stay on this machine until the turn is ended. */
#ifndef GAME_MATCH_ORDERS_H
#define GAME_MATCH_ORDERS_H

#include "match/match.h"

/* The player has a planet standing, and no turn is being shown. */
bool orders_in_session(const struct match *match);
bool orders_are_open(const struct match *match);

/* Gives the new building's provisional ID, or none. */
lstep_id orders_build(struct match *match, enum building_kind kind, int site);
void orders_aim(struct match *match, lstep_id gun, int32_t angle, int32_t power);

/* Takes back the latest order about a building: its aim, or else the building itself. */
void orders_withdraw(struct match *match, lstep_id building);

/* Ends the turn, or takes that back. */
void orders_toggle_end(struct match *match);

/* Works match->plan out again from the commands that are pending. */
void orders_preview(struct match *match);

/* Plays the sides that no person here is playing: bots, autoplay and a fallen planet. */
void orders_play_unattended(struct match *match);

#endif
