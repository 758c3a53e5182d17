/* Short words for scenarios whose peers live behind routers. */
#ifndef SESSION_HOMES_H
#define SESSION_HOMES_H

#include "session/scenario.h"

#include <lockstep/internet.h>

enum { HOMES = 4, MIXES = 12 };

/* A 30 ms round trip, 50 ms turns, and a service with a relay. */
sim_config homes_in_mix(unsigned mix);
sim_config homes_of(sim_nat nat);

lstep_invite_info invite_at(int peer);
lstep_path_kind path_between(int viewer, int peer);
/* The longest wait for a turn at any peer in the match, since that time. */
uint64_t longest_pause_ms(uint64_t since_ms);
/* Adds a peer that dials this code. */
int dial_code(const char *code);
void check_joins_by(const char *code);
void check_nobody_missed(int first, int last);

#endif
