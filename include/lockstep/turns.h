/** Submitting commands and input, ending turns, and reading the turns that come back. */
#ifndef LOCKSTEP_TURNS_H
#define LOCKSTEP_TURNS_H

#include <lockstep/players.h>

#ifdef __cplusplus
extern "C" {
#endif

/** One order for one side. The game fills one in for lstep_submit(), and reads them from turns. */
typedef struct lstep_command {
    uint32_t size;
    lstep_player player;   /**< The side that gives the command. */
    uint32_t create_count; /**< How many entities it creates. */
    uint32_t ref_count;
    /** The entities that it refers to. The library translates these IDs, and cannot translate one
     *  in the payload, so never put an ID there. */
    const lstep_id *refs;
    const void *payload; /**< The game's own bytes, which say what the command does. */
    uint32_t payload_size;
    uint32_t reserved;
    /** Set by the library: the ID of the first entity that the command creates. The others have the
     *  IDs that follow. It is a global ID in a turn, and a provisional one in a pending or dropped
     *  command. */
    lstep_id first_id;
    /** Set by the library, only on the peer that submitted the command: the receipt's ticket. */
    uint64_t ticket;
} lstep_command;

/** What lstep_submit() tells the game about the command that it has queued. */
typedef struct lstep_receipt {
    uint32_t size;
    uint32_t reserved;
    uint64_t ticket; /**< The command's number among this peer's, counting up from 1. */
    /** The provisional ID of the first entity that it creates, or else LSTEP_ID_NONE. */
    lstep_id first_id;
} lstep_receipt;

#define LSTEP_TURN_PREDICTED 1U /**< The turn is a guess, and comes with a PREDICT event. */
#define LSTEP_TURN_AGAIN 2U     /**< A turn of this number has been given before. */

/** One step of the game. Apply its side changes, run its commands, and then advance the world. */
typedef struct lstep_turn {
    uint32_t size;
    uint32_t command_count;
    uint64_t number;                  /**< Turns count up from 0. */
    const lstep_side_change *changes; /**< The sides whose state changes with this turn. */
    const void *commands;             /**< Read these with lstep_turn_command(). */
    uint32_t change_count;
    uint32_t flags;     /**< LSTEP_TURN_PREDICTED and LSTEP_TURN_AGAIN. */
    const void *inputs; /**< Read these with lstep_turn_input(). */
    uint32_t input_count;
    uint32_t reserved;
} lstep_turn;

/** Returns a turn's command by its place in the order of execution, or null if `index` is past the
 *  last. A command in a turn never holds a provisional ID. */
LSTEP_API const lstep_command *lstep_turn_command(const lstep_turn *turn, uint32_t index);

#define LSTEP_INPUT_BYTES_MAX 64 /**< The largest input that a side can hold. */

/** Sets the input that a side holds from now on, such as its buttons and its aim. Call it in each
 *  frame before polling. Only changes are sent, and if several are due in one turn, the newest
 *  wins. In wait mode the input is sent by lstep_end_turn(). It becomes zeros when the side changes
 *  hands, and while the side is absent. Never put an ID in it.
 *
 *  Returns LSTEP_ERR_NOT_YOURS unless the side is commandable (see lstep_side_info),
 *  LSTEP_ERR_TOO_BIG above LSTEP_INPUT_BYTES_MAX, and LSTEP_ERR_STATE while the game is handling a
 *  PREDICT event. */
LSTEP_API lstep_result lstep_set_input(lstep_session *session, lstep_player player,
                                       const void *bytes, size_t size);

/** Returns the input that a side holds in this turn, padded with zeros to LSTEP_INPUT_BYTES_MAX and
 *  aligned to 8 bytes. It never returns null. */
LSTEP_API const void *lstep_turn_input(const lstep_turn *turn, lstep_player player);

/** Queues a command for a future turn. The entities that it creates get provisional IDs at once, in
 *  `receipt`, which may be null. The command then either runs once on every peer or comes back in a
 *  DROPPED event, unless this peer leaves or gets ENDED first.
 *
 *  `refs` may hold this peer's provisional IDs, even ones that have since been swapped for global
 *  IDs. One whose entity never came to exist arrives as 0.
 *
 *  Returns LSTEP_ERR_NOT_YOURS unless the side is commandable, which it is not while this peer
 *  catches up after a rejoin or a reset. Returns LSTEP_ERR_STATE while the game is handling a
 *  PREDICT event, LSTEP_ERR_TOO_BIG if the command is over a limit, and LSTEP_ERR_FULL if too many
 *  commands are pending. */
LSTEP_API lstep_result lstep_submit(lstep_session *session, const lstep_command *command,
                                    lstep_receipt *receipt);

/** In wait mode, withdraws a command whose turn its side has not yet ended. A DROPPED event
 *  follows. Returns LSTEP_ERR_TOO_LATE if the command has already been sent.
 *
 *  A command can also be cancelled after lstep_reopen_turn() has taken it back. The DROPPED event
 *  then comes only once the side has ended a turn again, and if the reopened turn was sealed first,
 *  the command runs after all. */
LSTEP_API lstep_result lstep_cancel(lstep_session *session, uint64_t ticket);

/** In wait mode, sends the side's commands and says that the side has finished `turn`, which must
 *  be its lstep_side_info.open_turn. Returns LSTEP_ERR_TOO_LATE if that turn was closed without the
 *  side, as by a deadline; the commands then wait for the next turn. A side may end up to 4,096
 *  turns in advance, and beyond that the call returns LSTEP_ERR_FULL. */
LSTEP_API lstep_result lstep_end_turn(lstep_session *session, lstep_player player, uint64_t turn);

/** In wait mode, takes back the side's last lstep_end_turn(). This has no effect if the coordinator
 *  seals the turn before it hears of it. Returns LSTEP_ERR_TOO_LATE if `turn` has run, and
 *  LSTEP_ERR_STATE if it is not the last turn that the side ended. */
LSTEP_API lstep_result lstep_reopen_turn(lstep_session *session, lstep_player player,
                                         uint64_t turn);

/** Lists this peer's commands that have not run yet, so that the game can draw them as plans.
 *  Returns the first one whose ticket is above `after_ticket`, or null; start from 0. The command
 *  is valid until the next lstep_pending(), or the next call on the session that is not a query. */
LSTEP_API const lstep_command *lstep_pending(lstep_session *session, uint64_t after_ticket);

/** Lets this game put turns off, as during an animation. While `hold` is nonzero, lstep_poll()
 *  keeps back turns and the events that follow them. It still returns messages and events about the
 *  connection. */
LSTEP_API lstep_result lstep_hold_turns(lstep_session *session, int hold);

/** Pauses or unpauses a started match for everyone. During a pause no turn is sealed, and a turn's
 *  deadline stands still. The host may call this, and so may any peer that has a side, unless
 *  lstep_allow_pause() forbids it. It is a request (see lobby.h), which takes effect with a PAUSE
 *  event; in a replay it acts at once. lstep_finish() ends a pause and sets the speed back to
 *  100. */
LSTEP_API lstep_result lstep_pause(lstep_session *session, int paused);

/** Host only. Says whether a peer may call lstep_pause(). The choice stays with that peer's
 *  identity if it rejoins. LSTEP_PEER_NONE means every peer, including those that join later. The
 *  host itself may always pause. */
LSTEP_API lstep_result lstep_allow_pause(lstep_session *session, lstep_peer peer, int allowed);

/** A speed with no waiting between turns. It is only for replays, and is their default. */
#define LSTEP_SPEED_FLAT_OUT UINT32_MAX

/** Sets how fast turns come, from 1 to 10,000 percent of the normal rate. In a live match only the
 *  host may call it, after the start. Any game may call it in a replay. */
LSTEP_API lstep_result lstep_set_speed(lstep_session *session, uint32_t percent);

/** Returns how much of the time between the shown world's last turn and its next has passed, from 0
 *  to 1. Use it to draw smoothly between two states of the world. It is always 1 in wait mode. */
LSTEP_API double lstep_turn_fraction(const lstep_session *session);

#ifdef __cplusplus
}
#endif

#endif
