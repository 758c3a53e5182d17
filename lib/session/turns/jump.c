/* Moving the view to a checkpoint: on joining, and after an outage, lost turns or a desync. */
#include "session/session.h"
#include "wire/state.h"

static void void_turns(lstep_view *view, uint64_t first)
{
    if (view->round && view->high_turn > first)
        view->void_from = lstep_min(view->void_from, first);
}

static void take_loss(lstep_session *session, const lstep_jump *jump)
{
    lstep_view *view = &session->view;
    LSTEP_ASSERT(jump->resets > view->resets);
    view->resets = jump->resets;
    void_turns(view, jump->loss.first_turn);
    /* A loss of the whole log names no ID. */
    view->first_lost_id = lstep_max(jump->loss.first_id, view->match.options.first_id);
    view->high_turn = lstep_min(view->high_turn, jump->loss.first_turn);
    view->high_index = lstep_min(view->high_index, jump->loss.first_index - 1);
    view->loaded_told = false;
    lstep_commands_lose_turns(session, &jump->loss);
    (void)lstep_session_allocated(
        session, lstep_post_request(session, &(lstep_request){.type = LSTEP_REQUEST_RESET}));
}

/* A checkpoint that lists this peer as desynced is another's, since it makes none meanwhile. */
static void take_repair(lstep_session *session)
{
    lstep_view *view = &session->view;
    const lstep_member *self = lstep_match_member(&view->match, view->self);
    if (!self || !self->desync_index || self->desync_index == view->repaired_index)
        return;
    view->repaired_index = self->desync_index;
    void_turns(view, self->desync_turn);
    const lstep_request repaired = {.type = LSTEP_REQUEST_REPAIRED, .value = self->desync_index};
    (void)lstep_session_allocated(session, lstep_post_request(session, &repaired));
}

static void go_on_from_checkpoint(lstep_session *session)
{
    lstep_view *view = &session->view;
    const bool has_world = view->match.phase == LSTEP_PHASE_RUNNING;
    if (has_world)
        take_repair(session);
    if (view->match.index > view->high_index) {
        if (!lstep_session_allocated(session, lstep_commands_settle_skipped(session)))
            return;
        lstep_commands_follow_ownership(session);
        view->high_index = view->match.index;
    }
    const uint32_t round_before = view->round;
    lstep_view_follow_round(session);
    view->high_turn = lstep_max(view->high_turn, view->match.next_turn);
    view->starts_again = view->round && view->round == round_before && !has_world;
    view->has_snapshot = has_world;
    lstep_session_owe(session, (view->starts_again ? LSTEP_DUE_START : 0) |
                                   (has_world ? LSTEP_DUE_SNAPSHOT : 0));
    if (!has_world || view->round != round_before)
        lstep_ids_discard_swaps(&session->ids);
    lstep_match_free(&view->wanted);
    lstep_pacer_reset(&view->pacer);
}

void lstep_view_jump(lstep_session *session, const lstep_jump *jump)
{
    lstep_view *view = &session->view;
    const lstep_match before = view->match;
    const bool first = !view->self || view->previewing;
    lstep_checkpoint_release(&view->loaded);
    view->loaded = jump->checkpoint;
    view->void_from = LSTEP_TURN_NONE;
    view->first_lost_id = LSTEP_ID_NONE;
    if (jump->resets != view->resets)
        take_loss(session, jump);
    if (!lstep_session_allocated(
            session, !lstep_match_deserialise(&view->match, lstep_blob_bytes(view->loaded.state))))
        return;
    const lstep_match *match = &view->match;
    lstep_session_owe(session, LSTEP_DUE_LOBBY | (view->self ? 0 : LSTEP_DUE_JOINED));
    view->self = jump->self;
    view->previewing = jump->preview;
    lstep_settle_requests(session, NULL);
    if (first)
        view->coordinator_told = match->coordinator;
    else if (match->coordinator != before.coordinator || match->host != before.host ||
             match->match_id != before.match_id)
        lstep_session_owe(session, LSTEP_DUE_ROLES);
    if (jump->preview)
        return;
    if (first ? match->paused || match->speed_percent != LSTEP_SPEED_NORMAL
              : match->paused != before.paused || match->speed_percent != before.speed_percent)
        lstep_session_owe(session, LSTEP_DUE_PAUSE);
    go_on_from_checkpoint(session);
}
