/* What lstep_poll() gives next. An event, and all that it points to, lasts until the next poll. */
#ifndef LSTEP_SESSION_EVENTS_EVENTS_H
#define LSTEP_SESSION_EVENTS_EVENTS_H

#include "base/owners.h"
#include "protocol/io.h"
#include "record/contents.h"

#include <lockstep/lockstep.h>

typedef struct lstep_round_trip {
    lstep_peer peer;
    uint32_t time_us;
    uint32_t lag_turns;
    uint32_t content_list_id;
    uint32_t content_bytes_missing;
} lstep_round_trip;

typedef LSTEP_OWNED_BY_EVENTS struct lstep_events {
    bool holding;
    bool leaving;
    bool refusal_told;
    bool ending_told;
    bool passes_round; /* It ended before this peer had its content, so the game never sees it. */

    /* From the protocol's notices. */
    bool cut_off;
    lstep_invite_info invite; /* Its size is 0 until there is one. */
    lstep_wait_list wait_list;
    bool waiting_due;
    uint64_t waiting_us;
    LSTEP_ARRAY(lstep_round_trip) round_trips; /* By peer. */

    /* The last event. */
    lstep_event event;
    lstep_turn turn;
    lstep_start_info start;
    lstep_notice notice;
    lstep_waiting waiting;
    lstep_command dropped;
    lstep_message message;
    lstep_pause_info pause;
    lstep_roles roles;
    lstep_snapshot snapshot;
    lstep_content_info content;
    lstep_failure line;
    LSTEP_ARRAY(lstep_side) sides;
    LSTEP_ARRAY(lstep_player) players;
    lstep_buffer dropped_bytes;
} lstep_events;

/* poll.c */

/* Null if nothing is due. */
const lstep_event *lstep_events_poll(lstep_session *session);
void lstep_events_hold(lstep_session *session, bool hold);
void lstep_events_leave(lstep_session *session);
/* A replay goes on from another turn, even if it has ended or failed. */
void lstep_events_seek(lstep_session *session, uint64_t turn);

/* The rest are for this folder. Each gives null if there is no event, or the session has failed. */

/* event.c */

void lstep_events_init(lstep_events *events, const lstep_allocator *allocator);
void lstep_events_free(lstep_events *events);
/* An event with no details yet. */
lstep_event *lstep_event_plain(lstep_session *session, lstep_event_type type);
/* The same with a remap made of the swaps gathered since the last. */
lstep_event *lstep_event_remapping(lstep_session *session, lstep_event_type type);
const lstep_event *lstep_event_notice(lstep_session *session, lstep_event_type type,
                                      const lstep_failure *notice);

/* steps.c: the three events that change the game's world, whether the log or a file is their
 * source. */

const lstep_event *lstep_event_start(lstep_session *session, const lstep_start_info *start,
                                     lstep_id next_derived_id);
/* `owner` holds the world's bytes, or is null. With `first_lost_id`, the turns from `void_from` on
 * were lost. */
const lstep_event *lstep_event_snapshot(lstep_session *session,
                                        const lstep_recorded_snapshot *snapshot, lstep_blob *owner,
                                        uint64_t void_from, lstep_id first_lost_id);
const lstep_event *lstep_event_turn(lstep_session *session, const lstep_turn *turn,
                                    uint64_t due_us);

/* sources.c */

/* Advances the file that is played, or else the view. `*moved` is false if it has to wait. */
const lstep_event *lstep_event_advance(lstep_session *session, bool *moved);
const lstep_event *lstep_event_live_start(lstep_session *session);
const lstep_event *lstep_event_live_snapshot(lstep_session *session);

/* owed.c */

const lstep_event *lstep_event_due(lstep_session *session);
const lstep_event *lstep_event_dropped(lstep_session *session);

/* content.c */

const lstep_event *lstep_event_content_wanted(lstep_session *session);
const lstep_event *lstep_event_content_news(lstep_session *session, const lstep_content_news *news);
/* While it is, only notices and the end can be given. */
bool lstep_start_is_held(const lstep_session *session);
/* If the round that waits for content is over, takes a step through it. False if it has to wait. */
bool lstep_pass_over_round(lstep_session *session);

/* notices.c */

const lstep_event *lstep_event_of_notices(lstep_session *session);
const lstep_event *lstep_event_waiting(lstep_session *session);

#endif
