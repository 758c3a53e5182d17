/* What becomes of this peer's commands. Each runs once or is dropped once, never both. Calls that
 * return bool are false when memory runs out. */
#ifndef LSTEP_SESSION_COMMANDS_COMMANDS_H
#define LSTEP_SESSION_COMMANDS_COMMANDS_H

#include "match/history.h"
#include "session/commands/pending.h"

/* submitting.c: the game's calls, once they are checked. A failure changes nothing. */

bool lstep_commands_submit(lstep_session *session, lstep_command *command, bool held, uint64_t aim);
/* For a command that has been sent. */
bool lstep_commands_cancel(lstep_session *session, uint64_t ticket);
bool lstep_commands_end_turn(lstep_session *session, lstep_player player, uint64_t turn);
bool lstep_commands_reopen_turn(lstep_session *session, lstep_player player, uint64_t turn);

/* sending.c */

/* Sends a command if nothing holds it. */
bool lstep_send_if_free(lstep_session *session, uint64_t ticket, uint64_t now_us);
/* Sends every released command that nothing holds. */
bool lstep_send_released(lstep_session *session);
/* Rewrites the references of those that wait for a lasting ID to be settled. */
void lstep_commands_follow_swap(lstep_session *session, lstep_range swap);

/* outcomes.c */

/* A command ran, with these IDs: adds its swap to the next remap. */
bool lstep_command_ran(lstep_session *session, uint64_t ticket, lstep_id first_id);
void lstep_commands_drop(lstep_session *session, uint64_t ticket);
void lstep_commands_drop_side(lstep_session *session, lstep_player player);
/* Takes the next dropped command, which is valid until the list changes. */
const lstep_command *lstep_commands_take_dropped(lstep_session *session);
/* Drops the commands of ownership generations that the view has seen end. */
void lstep_commands_follow_ownership(lstep_session *session);
/* After a jump forward: finds out which commands ran in the turns skipped. */
bool lstep_commands_settle_skipped(lstep_session *session);
void lstep_commands_lose_turns(lstep_session *session, const lstep_epoch_start *loss);
/* Forgets what is committed, and lets the match forget it too. */
bool lstep_commands_retire(lstep_session *session);

#endif
