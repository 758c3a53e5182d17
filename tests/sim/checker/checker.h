/* The checker. It builds a tree of every turn that any peer has run, and holds each peer, command
 * and ID to the library's promises along its own branch. */
#ifndef SIM_CHECKER_CHECKER_H
#define SIM_CHECKER_CHECKER_H

#include "sim/sim.h"

typedef struct sim_run sim_run;

/* A turn, together with all before it. A root is the start of a match. */
typedef struct sim_node sim_node;
struct sim_node {
    sim_node *root;
    sim_node *parent;
    sim_node *child;
    sim_node *sibling;
    sim_node *stretch; /* Where its branch left an older one. */
    uint64_t index;
    uint64_t next_turn;
    uint64_t digest;
    uint64_t first_run_us;
    int first_run_by;
    lstep_id next_id;
    /* As the first peer to run it found them. */
    uint64_t sides_hash;
    uint64_t taint;
    lstep_id last_derived;
    bool played;
    bool disputed; /* Two peers really had different states after it. */
};

typedef struct sim_execution {
    struct sim_execution *next;
    const sim_node *node;
    lstep_id first_id;
} sim_execution;

typedef struct sim_order sim_order;

typedef struct sim_reference {
    lstep_id id;
    sim_order *creator;   /* Of a provisional ID of the author's. */
    bool is_guess;        /* Of another peer's entity, which may never be made. */
    const sim_node *born; /* Of a global ID: the turn that issued it on the author's branch. */
} sim_reference;

/* A command that the model game has submitted. Its payload starts with its serial. */
struct sim_order {
    uint32_t serial;
    sim_run *author;
    lstep_peer author_id;
    uint32_t author_resets;
    uint32_t author_registry;
    const sim_node *root;
    lstep_player player;
    lstep_receipt receipt;
    uint32_t create_count;
    uint32_t ref_count;
    sim_reference *refs;
    uint64_t payload_hash;
    sim_order *next_of_side;
    sim_execution *executions;
    const sim_node *named_as_none; /* A turn in which a reference to it arrived as 0. */
    bool awaits_guess;
    bool bound;
    bool cancelled;
    uint64_t
        sent_us; /* When it left, with its turn in wait mode; 0 if it has not, or was reopened. */
    uint64_t ended_turn;
    bool automatic;
    bool given_up; /* Its IDs have resolved to none. */
    bool dropped;
    uint64_t dropped_match_id;
    uint64_t ran_match_id; /* As its author last ran it, or loaded a snapshot past it. */
    bool ran_in_finished_match;
};

typedef struct sim_history {
    LSTEP_ARRAY(sim_node *) nodes;
    LSTEP_ARRAY(sim_order *) orders; /* By serial, from 1. */
    uint64_t lost_turns;
    uint32_t inputs;
} sim_history;

/* What the checker knows of one run. */
typedef struct sim_audit {
    sim_node *position;        /* Null in a lobby, or after a snapshot that the test made. */
    const sim_node *standing;  /* The last turn that it ran and that no event has voided. */
    const sim_node *abandoned; /* Where it was when turns were voided. */
    uint64_t abandoned_match_id;
    const sim_node *finished; /* The root of the match that it last left for the lobby. */
    uint64_t match_id;
    uint32_t resets;
    uint64_t packets_dropped[LSTEP_DROP_REASONS_MAX]; /* That the timeline has shown. */
    uint64_t commit_lineage;
    uint64_t commit_index;
    uint64_t left_us;
    uint64_t crashed_us;
    uint64_t
        checked_index; /* As a coordinator: the end of its log when its members were checked. */
    bool dormant;      /* A coordinator has it down as timed out. */
    bool was_dormant;
    const sim_order *dropped; /* Since the last turn, which the next has to account for. */
    bool jumped;              /* It has had a START or a snapshot since the last turn. */
    bool cut_off;
    bool continued;
    bool coordinated;
    LSTEP_ARRAY(sim_order *) orders;
} sim_audit;

/* history.c */
void sim_history_free(sim_history *history);
void sim_audit_free(sim_audit *audit);
/* Whether `later` is `earlier` or comes after it. */
bool sim_leads_to(const sim_node *earlier, const sim_node *later);
bool sim_on_one_branch(const sim_node *a, const sim_node *b);
void sim_check_start(sim_run *run, const lstep_start_info *start);
void sim_check_snapshot(sim_run *run, const lstep_snapshot *snapshot);
void sim_check_turn(sim_run *run, const lstep_turn *turn);
void sim_leave_history(sim_run *run);

/* events.c. Before the game handles the event, and after it has run a turn. */
void sim_check_event(sim_run *run, const lstep_event *event);
void sim_check_board(sim_run *run);

/* commands.c */
/* 0 for a command that is not the model game's. */
uint32_t sim_serial_of(const lstep_command *command);
sim_order *sim_order_of(const sim *world, const lstep_command *command);
/* Writes the next serial to the first SIM_STAMP_BYTES of a payload. */
enum { SIM_STAMP_BYTES = 8 };
void sim_stamp(const sim *world, uint8_t *payload);
sim_order *sim_track(sim_run *run, const lstep_command *command, lstep_receipt receipt);
sim_order *sim_creator_of(const sim_run *run, lstep_id provisional);
/* Null unless the command ran at or before `node`, which may be null. */
const sim_execution *sim_execution_by(const sim_order *order, const sim_node *node);
void sim_check_new_turn(sim_run *run, sim_node *node, const lstep_turn *turn);
void sim_check_own_commands(sim_run *run, const lstep_turn *turn);
void sim_check_dropped(sim_run *run, const lstep_command *command);

/* names.c. `found` is what `source` makes of the `index`th entity of one of the run's commands. */
void sim_check_name(sim_run *run, sim_order *order, uint32_t index, lstep_id found,
                    const char *source);
void sim_check_names(sim_run *run);

/* settle.c. sim_settle(), with `attend` called every so often to do what people would. */
void sim_settle_attended(sim *world, void (*attend)(void *user), void *user);

/* inside.c. After each step: no committed entry is ever taken back. */
void sim_check_commits(sim_run *run);
/* After each step: no peer times out while its links are sound. */
void sim_check_absences(sim_run *run);
/* Puts the packets that the session has dropped since the last call in the timeline. */
void sim_note_drops(sim_run *run);
/* Whether the design promises that this peer, if cut off on a whole network, gets back
 * into its match without lstep_continue(). */
bool sim_can_recover(sim *world, int peer);
/* A game that has not had START cannot tell. */
bool sim_share_a_fork(const sim_run *a, const sim_run *b);
/* The load deadline, while a first turn waits for a peer that claimed a side after the start and is
 * gone; otherwise 0. No side shows that holder yet, so the model host does not release it. */
uint32_t sim_unseen_load_wait_ms(const sim *world);

#endif
