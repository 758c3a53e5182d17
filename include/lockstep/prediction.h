/** Prediction, also called rollback. The game runs a second world ahead of the sealed turns, on a
 *  guess of what the others do, so that a player's own input shows at once. When the guess proves
 *  wrong, the library has the game rewind that world and run the turns again. docs/prediction.md
 *  explains it. */
#ifndef LOCKSTEP_PREDICTION_H
#define LOCKSTEP_PREDICTION_H

#include <lockstep/types.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LSTEP_WORLD_VERIFIED 0U   /**< The world that runs TURN events. No guess reaches it. */
#define LSTEP_WORLD_PREDICTED 1U  /**< The world that runs PREDICT events. */
#define LSTEP_SPARE_WORLDS_MAX 32 /**< The most spare worlds. They are numbered from 2. */

/** Tests the game's determinism, offline or in a replay. The library rewinds in every frame, and
 *  gives a DESYNC event if a turn has other hashes when it runs again. */
#define LSTEP_PREDICT_CHECK 1U
/** The predicted world simulates only a part of the game, so every TURN rewinds it. */
#define LSTEP_PREDICT_PARTIAL 2U

/** The settings for lstep_predict(). */
typedef struct lstep_prediction {
    uint32_t size;
    uint32_t flags; /**< LSTEP_PREDICT_CHECK and LSTEP_PREDICT_PARTIAL. */
    /** How far prediction may run ahead of the verified world. Default 400; at most 2,000. */
    uint32_t window_ms;
    /** Holds this peer's input back by this many turns, which makes its rollbacks shorter. Default
     *  0; at most 256. */
    uint32_t delay_turns;
    /** How many more worlds the game has for copies of the latest predicted turns. A rewind can
     *  start from one of those, and so has fewer turns to run again. Default 0. */
    uint32_t spare_worlds;
    /** The least number of turns between two rewinds. Default 1; at most 256. */
    uint32_t rewind_turns;
} lstep_prediction;

/** Starts prediction for this peer or changes its settings, at any time. A null `prediction` stops
 *  it. Prediction has an effect only in clock mode. */
LSTEP_API lstep_result lstep_predict(lstep_session *session, const lstep_prediction *prediction);

/** Returns the number of the world to draw, once lstep_poll() has returned null. That is the
 *  verified world in wait mode, in a replay, and while this peer has no side to command. */
LSTEP_API uint32_t lstep_shown_world(const lstep_session *session);

/** Works like lstep_derive_id(), and also lets the library recognise the entity each time that its
 *  turn runs again. `cause` is the entity that creates it, and `tag` tells that entity's creations
 *  apart. Take the tag from the world, for example from a ship's count of shots. */
LSTEP_API lstep_id lstep_derive_id_for(lstep_session *session, lstep_id cause, uint64_t tag);

/** Returns an ID that is safe to keep outside the worlds, as in a selection or a sprite. An entity
 *  that is created in a predicted turn has a guessed ID, which a rewind may change. For a guessed
 *  ID this returns a provisional one, which survives rewinds and is later swapped by a remap. Any
 *  other ID is returned unchanged. */
LSTEP_API lstep_id lstep_lasting_id(lstep_session *session, lstep_id id);

/** The reverse of lstep_lasting_id(). Returns the ID that the entity has in the predicted world
 *  now, or LSTEP_ID_NONE if that world has not created it. */
LSTEP_API lstep_id lstep_guessed_id(const lstep_session *session, lstep_id id);

/** Lets a sound or an effect play only once, although its turn may run many times. Returns 1 unless
 *  the game has asked about the same `cause` and `tag` within the last window_ms. Call it in both
 *  worlds, and never let the answer change a world. */
LSTEP_API int lstep_first_time(lstep_session *session, lstep_id cause, uint64_t tag);

/** Asks the game to make the world numbered `to` the same as the world numbered `from`. */
typedef struct lstep_world_copy {
    uint32_t size;
    uint32_t from;
    uint32_t to; /**< This is never the verified world. */
    uint32_t reserved;
} lstep_world_copy;

#ifdef __cplusplus
}
#endif

#endif
