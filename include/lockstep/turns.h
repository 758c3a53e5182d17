/** Giving commands, ending turns and reading them. */
#ifndef LOCKSTEP_TURNS_H
#define LOCKSTEP_TURNS_H

#include <lockstep/players.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lstep_command {
    uint32_t size;
    lstep_player player;
    uint32_t create_count; /**< How many entities it creates. */
    uint32_t ref_count;
    const lstep_id *refs; /**< The entities it refers to. Never put an ID in the payload. */
    const void *payload;
    uint32_t payload_size;
    uint32_t reserved;
    /** Set by the library: the first entity it creates, the others following; global in a turn,
     *  provisional in a pending or dropped command. */
    lstep_id first_id;
    uint64_t ticket; /**< Set by the library, on the command's sender alone. */
} lstep_command;

typedef struct lstep_receipt {
    uint32_t size;
    uint32_t reserved;
    uint64_t ticket;   /**< Counts up from 1. */
    lstep_id first_id; /**< Provisional; none if the command creates nothing. */
} lstep_receipt;

#define LSTEP_TURN_PREDICTED 1U /**< It comes with a PREDICT event. */
#define LSTEP_TURN_AGAIN 2U     /**< A turn of this number has been given before. */

typedef struct lstep_turn {
    uint32_t size;
    uint32_t command_count;
    uint64_t number;                  /**< From 0. */
    const lstep_side_change *changes; /**< These precede the commands. */
    const void *commands;             /**< Read with lstep_turn_command(). */
    uint32_t change_count;
    uint32_t flags;
    const void *inputs; /**< Read with lstep_turn_input(). */
    uint32_t input_count;
    uint32_t reserved;
} lstep_turn;

/** A turn's commands in execution order, with no provisional ID in them; null past the last. */
LSTEP_API const lstep_command *lstep_turn_command(const lstep_turn *turn, uint32_t index);

#define LSTEP_INPUT_BYTES_MAX 64

/** Sets what the side holds from now on, such as its buttons and its aim. Call it before polling.
 *  Only changes travel, and of several that are due in one turn the newest wins. In wait mode it
 *  goes with lstep_end_turn(). Never put an ID in it. It is zeroed when the side changes hands, and
 *  while the side is absent. Returns LSTEP_ERR_NOT_YOURS unless the side is commandable,
 *  LSTEP_ERR_TOO_BIG past LSTEP_INPUT_BYTES_MAX, and LSTEP_ERR_STATE during PREDICT. */
LSTEP_API lstep_result lstep_set_input(lstep_session *session, lstep_player player,
                                       const void *bytes, size_t size);

/** What the side holds in this turn, padded with zeros to LSTEP_INPUT_BYTES_MAX and aligned to 8
 *  bytes. Never null. */
LSTEP_API const void *lstep_turn_input(const lstep_turn *turn, lstep_player player);

/** Queues a command for a future turn, and names what it creates at once. It then either runs once
 *  on every peer or comes back in a DROPPED event, unless this peer leaves or gets ENDED first.
 *  `refs` may hold this peer's provisional IDs, swapped or not; one that resolves to none arrives
 *  as 0. `receipt` may be null.
 *  Returns LSTEP_ERR_NOT_YOURS unless the side is commandable (it is not while a peer catches up
 *  after a rejoin or reset), LSTEP_ERR_STATE while a PREDICT event is handled, LSTEP_ERR_TOO_BIG
 *  past a limit, or LSTEP_ERR_FULL. */
LSTEP_API lstep_result lstep_submit(lstep_session *session, const lstep_command *command,
                                    lstep_receipt *receipt);

/** Wait mode: withdraws a command whose turn this side has not ended; a DROPPED event follows.
 *  For one that lstep_reopen_turn() took back, that event comes only once the side has ended a turn
 *  again, and the command runs instead if its turn was sealed first.
 *  Returns LSTEP_ERR_TOO_LATE once the command has left. */
LSTEP_API lstep_result lstep_cancel(lstep_session *session, uint64_t ticket);

/** Wait mode: sends the side's commands and ends `turn`, which is its open_turn. A side may end up
 *  to 4,096 turns ahead. Returns LSTEP_ERR_TOO_LATE if a deadline has closed that turn; the
 *  commands then stay for the next. */
LSTEP_API lstep_result lstep_end_turn(lstep_session *session, lstep_player player, uint64_t turn);

/** Wait mode: takes back the side's last lstep_end_turn(), unless the turn is sealed first. */
LSTEP_API lstep_result lstep_reopen_turn(lstep_session *session, lstep_player player,
                                         uint64_t turn);

/** This peer's first command after `after_ticket` that has not run, or null; start from 0.
 *  Valid until the next lstep_pending(), or call on the session that is not a query. */
LSTEP_API const lstep_command *lstep_pending(lstep_session *session, uint64_t after_ticket);

/** While `hold` is nonzero, lstep_poll() keeps back turns and what follows them, and still gives
 *  messages and news of the link. */
LSTEP_API lstep_result lstep_hold_turns(lstep_session *session, int hold);

/** Stops or restarts the sealing of turns, for everyone, and a turn's deadline with it. The host
 *  may, and so may any peer with a side unless lstep_allow_pause() has said otherwise.
 *  In a replay it acts at once. lstep_finish() ends a pause, and sets the speed back to 100. */
LSTEP_API lstep_result lstep_pause(lstep_session *session, int paused);

/** Host: says whether a peer may call lstep_pause(); this stays with its identity. LSTEP_PEER_NONE
 *  means every peer, and those that join later. The host always may. */
LSTEP_API lstep_result lstep_allow_pause(lstep_session *session, lstep_peer peer, int allowed);

/** Replays only, and their default: no waiting between turns. */
#define LSTEP_SPEED_FLAT_OUT UINT32_MAX

/** Host, or in a replay: scales the turn rate; 100 is normal, 1 to 10,000. */
LSTEP_API lstep_result lstep_set_speed(lstep_session *session, uint32_t percent);

/** How far the present is from the shown world's last turn to its next, 0 to 1, for drawing
 *  between two states. It is 1 in wait mode. */
LSTEP_API double lstep_turn_fraction(const lstep_session *session);

#ifdef __cplusplus
}
#endif

#endif
