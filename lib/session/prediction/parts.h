/* The calls between the files of this folder. */
#ifndef LSTEP_SESSION_PREDICTION_PARTS_H
#define LSTEP_SESSION_PREDICTION_PARTS_H

#include "session/session.h"

/* A record of a side's commands. Its references, forward references and payload follow it. */
typedef struct lstep_expected_command {
    uint64_t ticket;
    uint64_t aim;
    uint64_t ran_turn; /* In the predicted world, if it is before the cursor. */
    lstep_id guess;    /* The same. */
    lstep_id lasting;  /* Its receipt's, if it is this peer's. */
    uint32_t create_count;
    uint32_t ref_count;
    uint32_t forward_count;
    uint32_t payload_size;
} lstep_expected_command;

static inline lstep_id *lstep_expected_refs(lstep_expected_command *command)
{
    return (lstep_id *)(command + 1);
}

static inline lstep_forward_ref *lstep_expected_forwards(lstep_expected_command *command)
{
    return (lstep_forward_ref *)(lstep_expected_refs(command) + command->ref_count);
}

static inline uint8_t *lstep_expected_payload(lstep_expected_command *command)
{
    return (uint8_t *)(lstep_expected_forwards(command) + command->forward_count);
}

/* How far the verified world trails in the determinism check. */
enum { LSTEP_CHECK_TURNS = 8 };
enum { LSTEP_WINDOW_TURNS_MAX = 1024 };

/* The predicted world's next turn. */
static inline uint64_t lstep_predicted_end(const lstep_predictor *predictor)
{
    return lstep_queue_end(&predictor->history);
}

/* Something better is known of a turn. */
static inline void lstep_predictor_doubt(lstep_predictor *predictor, uint64_t turn)
{
    predictor->wrong_from = lstep_min(predictor->wrong_from, turn);
}

/* Never 0. */
static inline uint64_t lstep_key_of(uint64_t kind, uint64_t first, uint64_t second)
{
    const uint64_t parts[] = {kind, first, second};
    return lstep_hash(parts, sizeof parts) | 1;
}

/* A command's kind is its count of creations, so these lie above all of those. */
#define LSTEP_KEY_CAUSE (UINT64_C(1) << 32)
#define LSTEP_KEY_POSITION (UINT64_C(2) << 32)
#define LSTEP_KEY_REPEAT (UINT64_C(3) << 32)

/* modes.c */
bool lstep_is_offline(const lstep_session *session);
uint64_t lstep_window_turns(const lstep_session *session);

/* timing.c */
void lstep_timing_note_poll(lstep_session *session);
/* What `high` should be by now, the window aside. */
uint64_t lstep_timing_wanted(lstep_session *session);
/* Sends the input and the word that go with a new `high`. */
void lstep_timing_tick(lstep_session *session, bool is_stalled, uint64_t new_turns);
/* Sets the session to wake for the next tick. */
void lstep_timing_rest(lstep_session *session);

/* sides.c */
void lstep_sides_clear(lstep_session *session);
void lstep_sides_free(lstep_session *session);
/* Follows changes of ownership, and takes in this peer's new commands. False if a side is no longer
 * this peer's, whose commands must go from the picture at once. */
bool lstep_sides_follow(lstep_session *session);
void lstep_sides_take_turn(lstep_session *session, const lstep_entry *turn);
void lstep_sides_rewind(lstep_predictor *predictor, uint64_t turn);

/* turn.c */
/* Tells two turns apart, given that the same came before. Changes of input are skipped. */
uint64_t lstep_turn_digest(const lstep_command *commands, size_t count, lstep_held_list held);
/* Fills the predictor's commands and input with the best that is known of its turn. */
bool lstep_compose_turn(lstep_session *session);

/* guesses.c */
void lstep_guesses_init(lstep_guesses *guesses, const lstep_allocator *allocator);
void lstep_guesses_free(lstep_guesses *guesses);
/* Gives a predicted command its IDs. Their lasting ID is `lasting`, or else is found by the key. */
bool lstep_guess_creations(lstep_session *session, lstep_command *command, lstep_id lasting,
                           uint64_t key);
/* The same for one of a verified turn. */
bool lstep_verify_creations(lstep_session *session, const lstep_command *command, lstep_id lasting,
                            uint64_t key);
/* Forgets the guesses of the turns from `turn` on, or of those before the verified world's next. */
void lstep_guesses_rewind(lstep_session *session, uint64_t turn);
void lstep_guesses_expire(lstep_session *session);
void lstep_guesses_void(lstep_session *session);
/* The keys that a cause and a tag have now, and had while the cause was a guess; or 0. */
void lstep_keys_for(const lstep_session *session, lstep_id cause, uint64_t tag, uint64_t keys[2]);

/* worlds.c */
void lstep_worlds_unsettle(lstep_session *session);
/* Compares a turn that has been applied with what was predicted of it. */
void lstep_worlds_verify(lstep_session *session, uint64_t digest, bool changes_sides);

/* check.c */
void lstep_check_reset(lstep_session *session);
void lstep_check_free(lstep_session *session);
/* Reads the true turns ahead, and gives what `high` should be. */
uint64_t lstep_check_wanted(lstep_session *session);
bool lstep_check_holds_turn(lstep_session *session);
bool lstep_check_compose_turn(lstep_session *session);
/* Compares what the game has reported of the last TURN or PREDICT with that turn's first run. */
void lstep_check_end_event(lstep_session *session);

#endif
