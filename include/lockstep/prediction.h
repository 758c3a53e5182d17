/** Prediction: a second world, which runs ahead of the turns so that a player's own input shows at
 *  once. docs/prediction.md explains it. */
#ifndef LOCKSTEP_PREDICTION_H
#define LOCKSTEP_PREDICTION_H

#include <lockstep/types.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LSTEP_WORLD_VERIFIED 0U  /**< Runs TURN events, and never meets a guess. */
#define LSTEP_WORLD_PREDICTED 1U /**< Runs PREDICT events. Spare worlds are numbered from 2. */
#define LSTEP_SPARE_WORLDS_MAX 32

/** Offline or in a replay: rewinds in every frame, and gives DESYNC if a rerun has other hashes. */
#define LSTEP_PREDICT_CHECK 1U
/** The predicted world simulates only a part of the game, so every TURN rewinds it. */
#define LSTEP_PREDICT_PARTIAL 2U

typedef struct lstep_prediction {
    uint32_t size;
    uint32_t flags;
    /** How far it may run ahead of the verified world. Default 400; at most 2,000. */
    uint32_t window_ms;
    /** Holds this peer's input back, for shallower rollbacks. Default 0; at most 256. */
    uint32_t delay_turns;
    /** Copies of the latest predicted turns, which shorten reruns. Default 0. */
    uint32_t spare_worlds;
    /** The least number of turns between two rewinds. Default 1; at most 256. */
    uint32_t rewind_turns;
} lstep_prediction;

/** Starts or changes prediction, at any time; null stops it. It takes effect in clock mode. */
LSTEP_API lstep_result lstep_predict(lstep_session *session, const lstep_prediction *prediction);

/** The world to draw once lstep_poll() has given null. It is the verified one in wait mode, in a
 *  replay, and while this peer has no side to command. */
LSTEP_API uint32_t lstep_shown_world(const lstep_session *session);

/** As lstep_derive_id(), but it names the entity for every run of the turn. `tag` tells one cause's
 *  creations apart, and comes from the world: a ship's count of shots, for example. */
LSTEP_API lstep_id lstep_derive_id_for(lstep_session *session, lstep_id cause, uint64_t tag);

/** The ID to keep outside the worlds. For a guessed ID it is a provisional one, which survives
 *  rewinds and is swapped by a remap. For any other it is `id`. */
LSTEP_API lstep_id lstep_lasting_id(lstep_session *session, lstep_id id);

/** The reverse: what the predicted world calls the entity now, or none if it has not made it. */
LSTEP_API lstep_id lstep_guessed_id(const lstep_session *session, lstep_id id);

/** 1 unless the same was asked within the last window. Ask it in both worlds before a sound or a
 *  spark, and never base state on it. */
LSTEP_API int lstep_first_time(lstep_session *session, lstep_id cause, uint64_t tag);

typedef struct lstep_world_copy {
    uint32_t size;
    uint32_t from;
    uint32_t to; /**< Never the verified world. */
    uint32_t reserved;
} lstep_world_copy;

#ifdef __cplusplus
}
#endif

#endif
