/* Everything that changes the world: the start, snapshots and sealed turns. */
#ifndef GAME_MATCH_TURN_H
#define GAME_MATCH_TURN_H

#include "match/match.h"

/* False if that failed the match. */
bool turn_load_map(struct match *match, const lstep_start_info *start);
void turn_load_snapshot(struct match *match, const lstep_snapshot *snapshot);
lstep_result turn_give_snapshot(struct match *match);
void turn_run(struct match *match, const lstep_turn *turn);

#endif
