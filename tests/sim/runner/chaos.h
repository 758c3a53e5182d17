/* One random faulty match. */
#ifndef SIM_RUNNER_CHAOS_H
#define SIM_RUNNER_CHAOS_H

#include "sim/harness/world.h"

enum { CHAOS_PEERS_MAX = 9, CHAOS_SIDES_MAX = 16 };

/* What the matches went through, to show that the faults bite. */
typedef enum chaos_count {
    CHAOS_SECONDS,
    CHAOS_INCIDENTS,
    CHAOS_TURNS,
    CHAOS_COMMANDS,
    CHAOS_DROPPED,
    CHAOS_ROLE_CHANGES,
    CHAOS_CUT_OFFS,
    CHAOS_CONTINUES,
    CHAOS_RESETS,
    CHAOS_LOST_TURNS,
    CHAOS_SNAPSHOTS,
    CHAOS_DESYNCS,
    CHAOS_RELAYED_KB,
    CHAOS_PREDICTING,
    CHAOS_PREDICTED_TURNS,
    CHAOS_COUNTS
} chaos_count;

typedef struct chaos_tally {
    uint64_t counts[CHAOS_COUNTS];
} chaos_tally;

typedef struct chaos_person {
    bool kicked;
    uint64_t hold_until_us;    /* 0 unless its turns are held. */
    uint64_t cut_off_since_us; /* 0 unless it is cut off on a whole network. */
    uint64_t next_request_us;
    const sim_run *listener; /* The run that has had these. */
    uint32_t last_chat[CHAOS_PEERS_MAX];
} chaos_person;

/* A message, and the runs that it is for. */
typedef struct chaos_line {
    const sim_run *from;
    const sim_run *owed[CHAOS_PEERS_MAX]; /* Null once it has arrived. */
} chaos_line;

typedef struct chaos {
    sim *world;
    sim_random random;
    sim_config config;
    lstep_limits limits;
    lstep_side sides[CHAOS_SIDES_MAX];
    sim_path path;
    uint32_t silence_ms;
    uint32_t timeout_ms;    /* The library's unit of waiting, at this match's usual round trips. */
    uint32_t round_trip_ms; /* The longest of those. */
    bool one_at_a_time;     /* The match recovers between incidents. */
    bool ending;
    uint64_t heal_us; /* 0 while the network is whole. */
    uint64_t unpause_us;
    LSTEP_ARRAY(chaos_line) lines; /* By their numbers, from 1. */
    bool closed;                   /* A host has closed the match to new keys, at some time. */
    uint32_t continues;
    bool forked;
    chaos_person people[CHAOS_PEERS_MAX];
    /* The last peers that called lstep_continue() together, each knowing all the others. */
    LSTEP_ARRAY(const sim_run *) companions;
    chaos_tally *tally;
} chaos;

typedef enum chaos_watch { CHAOS_QUIET, CHAOS_VERBOSE, CHAOS_SHOW_FAILURE } chaos_watch;

/* match.c. False, with the violation in `verdict`, if a promise was broken. Under
 * CHAOS_SHOW_FAILURE a violation prints the end of the timeline and aborts instead. */
bool chaos_play(uint64_t seed, chaos_watch watch, chaos_tally *tally,
                char verdict[SIM_VERDICT_BYTES]);
/* Lets time pass, with the people at their machines. */
void chaos_wait(chaos *match, uint32_t duration_ms);

/* setting.c */
void chaos_choose_setting(chaos *match, uint64_t seed);
bool chaos_predicts(uint64_t seed);
void chaos_change_prediction(chaos *match, int peer);
void chaos_vary_paths(chaos *match);

/* roster.c. Each gives SIM_NOBODY if no peer fits. */
int chaos_anyone(chaos *match);
int chaos_other_than(chaos *match, int peer);
int chaos_with_flag(chaos *match, uint32_t peer_flag);
int chaos_coordinator(chaos *match);
int chaos_follower(chaos *match);
/* In the match, and not frozen. */
bool chaos_can_act(const chaos *match, int peer);
/* Its LSTEP_PEER_ flags as it sees them. */
uint32_t chaos_flags(chaos *match, int peer);
lstep_match_info chaos_match_info(chaos *match, int peer);
/* One of the sides in this state as the peer sees them, or none. */
lstep_player chaos_side_in(chaos *match, int peer, lstep_side_state state);
void chaos_note_call(chaos *match, int peer, const char *call, uint32_t argument,
                     lstep_result result);

/* faults.c and requests.c */
typedef void chaos_incident(chaos *match);
chaos_incident chaos_blow_to_coordinator, chaos_blow_to_anyone, chaos_crash_follower,
    chaos_deafen_follower, chaos_cut_one_way, chaos_partition, chaos_strand_coordinator,
    chaos_fade_coordinator, chaos_storm, chaos_restart, chaos_revive, chaos_twin, chaos_corrupt,
    chaos_sleep, chaos_move, chaos_forget, chaos_block_pair, chaos_restart_server;
chaos_incident chaos_leave, chaos_coordinator_leaves, chaos_kick, chaos_appoint,
    chaos_appoint_newest, chaos_transfer_host, chaos_claim, chaos_release, chaos_followers_release,
    chaos_declare_side, chaos_pause, chaos_speed, chaos_hold, chaos_predict, chaos_finish,
    chaos_join, chaos_continue, chaos_set_policy;
/* Joins through any peer. */
void chaos_enter(chaos *match, int peer);
/* So that the end of that peer has a cause. */
void chaos_note_kick(chaos *match, lstep_peer id);
void chaos_fork(chaos *match, int peer);

/* chat.c. Messages arrive in order and once, between any two peers that stay in the match. */
chaos_incident chaos_chat;
sim_listener chaos_hear_chat;
void chaos_check_chat(chaos *match);

/* transfers.c */
chaos_incident chaos_list_content, chaos_rematch_with_other_content, chaos_slow_game;

/* incidents.c */
void chaos_strike(chaos *match);

/* people.c. What those at the machines do to keep the match going. */
void chaos_attend(void *user);
void chaos_check_companions(chaos *match);

#endif
