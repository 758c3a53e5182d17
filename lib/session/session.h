/* A session, on the game's thread. Each folder alone writes its own part, may read any other, and
 * calls only the folders before it here: context.c, pump, commands, turns, files, world,
 * prediction, events, api. */
#ifndef LSTEP_SESSION_SESSION_H
#define LSTEP_SESSION_SESSION_H

#include "base/assert.h"
#include "session/api/setup.h"
#include "session/commands/commands.h"
#include "session/commands/ids.h"
#include "session/commands/input.h"
#include "session/commands/names.h"
#include "session/commands/outgoing.h"
#include "session/context.h"
#include "session/events/events.h"
#include "session/files/recording.h"
#include "session/files/replay.h"
#include "session/prediction/predictor.h"
#include "session/pump/inbox.h"
#include "session/pump/pump.h"
#include "session/turns/view.h"
#include "session/world/content.h"
#include "session/world/world.h"

struct lstep_session {
    lstep_entity_ids ids;
    const lstep_allocator *allocator;
    lstep_failure error;     /* Of the last public call that failed, in whichever folder. */
    int64_t large_snapshots; /* How many it holds. Any thread changes it, atomically. */
    lstep_session_use use;
    lstep_setup setup;
    lstep_session_context context;
    lstep_pump pump;
    lstep_inbox inbox;
    lstep_pending_list pending;
    lstep_names names;
    lstep_own_input input;
    lstep_outgoing_items outgoing;
    lstep_view view;
    lstep_recording recording;
    lstep_replay replay;
    lstep_world world;
    lstep_content_view content;
    lstep_predictor predictor;
    lstep_events events;
};

/* In a replay; in a resumed match, until the save's last event is handed over. */
static inline bool lstep_is_behind_file(const lstep_session *session)
{
    const lstep_playback *playback = session->replay.playback;
    return playback &&
           (session->use == LSTEP_USE_REPLAY || lstep_playback_peek(playback) != LSTEP_STEP_END);
}

static inline uint64_t lstep_next_turn(const lstep_session *session)
{
    return session->replay.playback ? session->replay.next_turn : session->view.match.next_turn;
}

#endif
