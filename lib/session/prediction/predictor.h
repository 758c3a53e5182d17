/* Prediction. The verified world has run the turns before `verified`. The predicted world is sound
 * if it has run those, and then the turns in `history`. Each tick of its clock raises `high`, and
 * brings it up to that, after a rewind if something better has become known. */
#ifndef LSTEP_SESSION_PREDICTION_PREDICTOR_H
#define LSTEP_SESSION_PREDICTION_PREDICTOR_H

#include "base/owners.h"
#include "ids/registry.h"
#include "match/flat_entry.h"
#include "record/playback.h"
#include "wire/items.h"

enum { LSTEP_WINDOW_MS = 400 };

/* What the predicted world has run of one turn. */
typedef struct lstep_predicted_turn {
    uint64_t digest;
    lstep_id next_id;
    lstep_id next_derived_id;
} lstep_predicted_turn;

/* What is known of one side's turns to come. */
typedef LSTEP_OWNED_BY_PREDICTION struct lstep_predicted_side {
    lstep_player player;
    lstep_peer driver;
    uint64_t generation;
    lstep_queue inputs;   /* Hinted; see match/aimed.h. */
    uint64_t logged_end;  /* The log has shown the input that was aimed before this. */
    lstep_queue commands; /* See prediction/parts.h. */
    uint64_t cursor;      /* The first that the predicted world has not run. */
} lstep_predicted_side;

typedef LSTEP_OWNED_BY_PREDICTION struct lstep_predicted_clock {
    uint64_t period_us; /* 0 while it stands still. */
    int64_t origin_us;  /* The last moment at which to send for turn 0. */
    uint32_t added_delay;
    uint64_t last_aim;
    uint64_t ticked_us;
    uint64_t frame_us; /* The longest recent time between two runs of polls. */
    uint64_t polled_us;
    bool is_polling;
    bool has_ticked; /* Once is enough in a run of polls, or a slow game would never get to draw. */
} lstep_predicted_clock;

/* Ranges of IDs and their lasting IDs, ascending: global ones, and derived ones. */
typedef LSTEP_OWNED_BY_PREDICTION struct lstep_guesses {
    lstep_queue made[2];     /* In the predicted world. */
    lstep_queue verified[2]; /* Lately. Keys may still be made of their lasting IDs. */
    uint32_t position;       /* Calls of lstep_derive_id() in this turn. */
    lstep_registry asked;    /* When lstep_first_time() was last asked, by key. */
    lstep_queue asked_order;
} lstep_guesses;

typedef LSTEP_OWNED_BY_PREDICTION struct lstep_determinism_check {
    lstep_queue turns; /* The true ones after the verified world, by number. */
    lstep_held_inputs held;
    lstep_playback *playback; /* Reads a replay ahead. */
    bool is_in_place;
    uint64_t barrier; /* The first turn that cannot be run ahead; or LSTEP_TURN_NONE. */
    bool runs_wrong;
    bool has_found;
    lstep_report report;
} lstep_determinism_check;

typedef LSTEP_OWNED_BY_PREDICTION struct lstep_predictor {
    lstep_prediction options; /* Its size is 0 while prediction is off. */
    lstep_prediction next_options;
    bool has_next_options;
    uint64_t checked_index;
    bool has_side;

    uint64_t verified;
    lstep_id verified_next_id;
    uint64_t high;
    uint64_t ticked_high; /* As the last tick left it. TURN events raise `high` too. */
    uint64_t given_end;   /* No turn from this one on has been given. */
    bool is_sound;
    lstep_queue history; /* Of lstep_predicted_turn, by turn. */
    uint64_t wrong_from; /* The first turn of it that is not the best known; or LSTEP_TURN_NONE. */
    uint64_t spares[LSTEP_SPARE_WORLDS_MAX]; /* The next turn of each; 0 for one of no use. */
    uint64_t rewound_at;
    uint64_t rewinds;
    uint64_t turns_rerun;

    /* The run that is under way, and its last event. */
    bool is_running;
    bool owes_copy;
    bool in_turn;
    uint64_t first_new_turn;
    lstep_world_copy copy;
    lstep_turn turn;
    lstep_predicted_turn counters;
    lstep_held_inputs held;
    LSTEP_ARRAY(lstep_command) commands;
    LSTEP_ARRAY(lstep_id) refs;

    bool awaits_derived; /* The last TURN was as predicted, if it derives as many IDs. */
    lstep_id expected_derived_id;
    lstep_held_inputs scratch_held;

    LSTEP_ARRAY(lstep_predicted_side) sides; /* By player. */
    uint64_t sides_generation;
    uint64_t own_end; /* This peer's commands before this ticket are in `sides`. */
    LSTEP_ARRAY(lstep_peer) unheard;
    lstep_decoder hints;

    lstep_predicted_clock clock;
    lstep_guesses guesses;
    lstep_determinism_check check;
} lstep_predictor;

/* predictor.c: its life, and following the verified world. */

void lstep_predictor_init(lstep_predictor *predictor, const lstep_allocator *allocator);
void lstep_predictor_free(lstep_session *session);
/* `options` are checked, and have their defaults. */
void lstep_predictor_configure(lstep_session *session, const lstep_prediction *options);

/* At the start of each poll, before the world's last event ends; and when a poll gives null. */
void lstep_predictor_end_event(lstep_session *session);
void lstep_predictor_rest(lstep_session *session);

/* Before START and SNAPSHOT. */
void lstep_predictor_replace_world(lstep_session *session, uint64_t next_turn, lstep_id next_id,
                                   bool is_start);
/* For when IDs will come to mean other entities. */
void lstep_predictor_forget_effects(lstep_session *session);
/* A live turn that the view has applied, and then any turn as the game is given it. */
void lstep_predictor_take_entry(lstep_session *session, const lstep_entry *turn);
void lstep_predictor_take_turn(lstep_session *session, lstep_turn *turn);

/* modes.c */

/* Whether turns are being predicted from this peer's own input. */
bool lstep_predictor_leads(lstep_session *session);
bool lstep_predictor_checks(const lstep_session *session);

/* worlds.c */

/* Whether the view's next turn has to wait for the predicted world. */
bool lstep_predictor_holds_turn(lstep_session *session);
/* Begins a run if one is due. `is_drained` if the verified world has had all that it can for now.
 */
void lstep_predictor_begin(lstep_session *session, bool is_drained);
/* The run's next event, COPY or PREDICT; or 0. */
lstep_event_type lstep_predictor_step(lstep_session *session);

/* timing.c */

/* The turn for a command that is submitted now. */
uint64_t lstep_predictor_aim(lstep_session *session);
uint32_t lstep_predictor_delay(const lstep_predictor *predictor);

/* sides.c */

void lstep_predictor_take_hint(lstep_session *session, lstep_peer from, lstep_bytes bytes);

/* guesses.c */

lstep_id lstep_guess_to_lasting(const lstep_session *session, lstep_id id);
lstep_id lstep_lasting_to_guess(const lstep_session *session, lstep_id id);
/* In either world. With no `tag` the entity is known by its position in the turn. */
lstep_id lstep_predictor_derive(lstep_session *session, lstep_id cause, const uint64_t *tag);

/* first_time.c */

bool lstep_predictor_is_first_time(lstep_session *session, lstep_id cause, uint64_t tag);

/* check.c: a section reported while a PREDICT event is handled. False if the turn has too many. */
bool lstep_predictor_report(lstep_session *session, uint64_t turn, const char *section,
                            uint64_t hash);

#endif
