/* Advancing the view through the log. After a jump back the game runs old entries again; only new
 * ones may drop its commands or tell it of a desync. */
#include "match/seats.h"
#include "session/session.h"

static bool is_sound(lstep_session *session, lstep_result result)
{
    if (result && lstep_session_allocated(session, result != LSTEP_ERR_MEMORY))
        lstep_session_fail(session,
                           &(lstep_failure){result, "the log does not fit the last snapshot"});
    return !result;
}

static bool is_new(const lstep_view *view)
{
    return view->match.index > view->high_index;
}

static bool shows(const lstep_entry *turn, lstep_player player)
{
    for (size_t i = 0; i < turn->shown_count; i++)
        if (turn->shown[i] == player)
            return true;
    return false;
}

/* Before the turn is applied. It tells of a return even if it leaves the side's next change for
 * later, as the side's commands may run first. */
static bool choose_changes(lstep_session *session, const lstep_entry *turn)
{
    lstep_view *view = &session->view;
    view->changes.count = 0;
    LSTEP_EACH (seat, view->match.seats)
        if ((seat->untold || shows(turn, seat->shown.player)) &&
            !LSTEP_PUSH(session->allocator, view->changes, seat->shown))
            return false;
    return true;
}

static void list_changes(lstep_view *view, lstep_turn *turn)
{
    LSTEP_EACH (change, view->changes)
        *change = lstep_match_seat(&view->match, change->player)->shown;
    turn->changes = view->changes.items;
    turn->change_count = (uint32_t)view->changes.count;
}

/* Swaps this peer's IDs, and takes out what the game is not to see. */
static bool list_commands(lstep_session *session, const lstep_entry *entry, lstep_turn *turn)
{
    const lstep_match *match = &session->view.match;
    lstep_player player = LSTEP_PLAYER_NONE;
    bool own = false;
    uint32_t count = 0;
    for (size_t i = 0; i < entry->command_count; i++) {
        lstep_command *command = &entry->commands[i];
        if (command->player != player) {
            player = command->player;
            own = lstep_seat_driver(match, lstep_match_seat(match, player)) == session->view.self;
        }
        if (lstep_command_is_input(command)) {
            if (own && command->ticket && match->options.mode == LSTEP_MODE_CLOCK)
                lstep_input_count_late(session);
            continue;
        }
        if (!own)
            command->ticket = 0;
        if (lstep_command_is_cancelled(command)) {
            lstep_commands_drop(session, command->ticket);
            continue;
        }
        if (own && !lstep_command_ran(session, command->ticket, command->first_id))
            return false;
        if (count++ != i)
            entry->commands[count - 1] = *command;
    }
    turn->commands = entry->commands;
    turn->command_count = count;
    return true;
}

/* While a transfer or the disk holds on to an older large snapshot, a third is not asked for. */
static bool has_room_for_snapshot(lstep_session *session)
{
    const lstep_blob *reserved = session->world.reserved;
    return lstep_atomic_add(&session->large_snapshots, 0) - (reserved && reserved->tally) < 2;
}

bool lstep_view_show_turn(lstep_session *session, const lstep_entry *entry, lstep_turn *turn)
{
    lstep_view *view = &session->view;
    const lstep_rules *rules = &view->match.rules;
    LSTEP_ASSERT(view->round && !view->previewing);
    *turn = (lstep_turn){.number = view->match.next_turn - 1};
    view->high_turn = lstep_max(view->high_turn, view->match.next_turn);
    view->turns_read++;
    if (rules->flags & LSTEP_SNAPSHOTS && view->match.next_turn % rules->snapshot_turns == 0 &&
        has_room_for_snapshot(session))
        lstep_session_owe(session, LSTEP_DUE_SNAPSHOT_WANTED);
    lstep_held_show(lstep_held_list_of(&view->match.held), turn);
    list_changes(view, turn);
    return lstep_session_allocated(session, list_commands(session, entry, turn));
}

static void take_desync(lstep_session *session, const lstep_entry *entry)
{
    const lstep_view *view = &session->view;
    const lstep_member *self = lstep_match_member(&view->match, view->self);
    if (view->match.rules.flags & LSTEP_SNAPSHOTS && !(self && self->desync_index))
        lstep_session_owe(session, LSTEP_DUE_SNAPSHOT_WANTED);
    if (is_new(view))
        lstep_session_owe_desync(session, &(lstep_desync){.peer_count = (uint32_t)entry->peer_count,
                                                          .turn = entry->turn,
                                                          .section = entry->section,
                                                          .peers = entry->peers,
                                                          .right_hash = entry->right_hash,
                                                          .wrong_hash = entry->wrong_hash});
}

/* Finishing a round ends its pause and its speed. */
static bool pause_was_reset(const lstep_view *view)
{
    const lstep_pause_info *told = &view->pause_told;
    return told->size &&
           (told->paused != view->match.paused || told->speed_percent != view->match.speed_percent);
}

static void take_effects(lstep_session *session, unsigned changed)
{
    lstep_view *view = &session->view;
    if (changed & LSTEP_CHANGED_LOBBY)
        lstep_session_owe(session, LSTEP_DUE_LOBBY);
    if (changed & LSTEP_CHANGED_ROLES)
        lstep_session_owe(session, LSTEP_DUE_ROLES);
    if (changed & LSTEP_CHANGED_PAUSE) {
        lstep_session_owe(session, LSTEP_DUE_PAUSE);
        lstep_pacer_reset(&view->pacer);
    }
    if (changed & LSTEP_CHANGED_ROUND) {
        lstep_view_follow_round(session);
        if (pause_was_reset(view))
            lstep_session_owe(session, LSTEP_DUE_PAUSE);
    }
    if (changed & LSTEP_CHANGED_DESYNC_CLEARED && view->match.coordinator == view->self)
        lstep_session_owe(session, LSTEP_DUE_SNAPSHOT_WANTED);
}

/* A coordinator that is new, or has just been repaired, may be the only one that can repair others.
 */
static void offer_repair(lstep_session *session)
{
    const lstep_match *match = &session->view.match;
    const lstep_member *self = lstep_match_member(match, session->view.self);
    if (!self || self->desync_index || match->coordinator != self->peer ||
        !(match->rules.flags & LSTEP_SNAPSHOTS))
        return;
    LSTEP_EACH (member, match->members)
        if (member->desync_index && !member->departed)
            lstep_session_owe(session, LSTEP_DUE_SNAPSHOT_WANTED);
}

/* What an entry means to this peer, beyond its effects on the match. */
static void take_meaning(lstep_session *session, const lstep_entry *entry,
                         const lstep_effects *effects)
{
    lstep_view *view = &session->view;
    const lstep_match *match = &view->match;
    switch (entry->type) {
    case LSTEP_ENTRY_EPOCH:
        lstep_pacer_reset(&view->pacer);
        offer_repair(session);
        break;
    case LSTEP_ENTRY_DESYNC:
        take_desync(session, entry);
        break;
    case LSTEP_ENTRY_REQUEST:
        if (entry->peer == view->self)
            lstep_settle_requests(session, &effects->refusal);
        if (entry->peer == view->self && entry->request.type == LSTEP_REQUEST_REPAIRED)
            offer_repair(session);
        break;
    case LSTEP_ENTRY_ADMIT:
        /* So that the first joiner need not run the match from its start, whoever serves it. */
        if (match->phase == LSTEP_PHASE_RUNNING && match->rules.flags & LSTEP_SNAPSHOTS &&
            !view->has_snapshot)
            lstep_session_owe(session, LSTEP_DUE_SNAPSHOT_WANTED);
        break;
    case LSTEP_ENTRY_TURN:
    case LSTEP_ENTRY_TURN_WITH_IDS:
    case LSTEP_ENTRY_DEPART:
    case LSTEP_ENTRY_PRESENCE:
    case LSTEP_ENTRY_VOTERS:
    case LSTEP_ENTRY_VOTERS_DONE:
    case LSTEP_ENTRY_HANDOVER:
    case LSTEP_ENTRY_FLOOR:
    case LSTEP_ENTRY_READMIT:
    case LSTEP_ENTRY_RETURN:
    case LSTEP_ENTRY_LAPSE:
    case LSTEP_ENTRY_ADDRESSES:
    case LSTEP_ENTRY_REACH:
    case LSTEP_ENTRY_INVITE:
        break;
    }
}

/* Without an absent voter a coordinator may be a quorum alone, and get its turns a round trip
 * sooner. If it took up that slack, its game would stall for as long when the voter returned. */
static bool keeps_its_delay(const lstep_view *view)
{
    if (view->match.coordinator != view->self)
        return false;
    LSTEP_EACH (seat, view->match.seats)
        if (seat->shown.state == LSTEP_SIDE_ABSENT)
            return true;
    return false;
}

static bool must_wait(lstep_session *session, uint64_t arrived_us, uint64_t *due_us)
{
    const lstep_match *match = &session->view.match;
    if (keeps_its_delay(&session->view))
        arrived_us = lstep_max(arrived_us, lstep_pacer_beat(&session->view.pacer));
    if (!lstep_match_is_turn_based(match))
        *due_us = lstep_pacer_release(&session->view.pacer, match->next_turn, arrived_us,
                                      lstep_match_period_us(match));
    if (*due_us <= session->context.now_us)
        return false;
    lstep_session_wake_at(session, *due_us);
    return true;
}

/* The game hears of the commands that a turn drops before it hears of the turn. */
static void drop_ahead(lstep_session *session, const lstep_entry *turn)
{
    const lstep_view *view = &session->view;
    for (size_t i = 0; view->match.index >= view->high_index && i < turn->shown_count; i++) {
        const lstep_seat *seat = lstep_match_seat(&view->match, turn->shown[i]);
        if (seat && seat->changing)
            lstep_commands_drop_side(session, turn->shown[i]);
    }
}

/* `record` is the time of its arrival, and then the entry. */
static lstep_advance take_entry(lstep_session *session, uint64_t *record, const lstep_entry **turn)
{
    lstep_view *view = &session->view;
    lstep_entry *entry = lstep_flat_entry_open((lstep_flat_entry *)(record + 1));
    lstep_effects effects;
    drop_ahead(session, entry);
    if (session->pending.dropped ||
        (lstep_entry_is_turn(entry) &&
         !lstep_session_allocated(session, choose_changes(session, entry))) ||
        !is_sound(session, lstep_match_apply(&view->match, entry, &effects)))
        return LSTEP_ADVANCE_MOVED;
    if (effects.changed & LSTEP_CHANGED_OWNERSHIP && is_new(view))
        lstep_commands_follow_ownership(session);
    const bool gives_turn = lstep_entry_is_turn(entry);
    if (gives_turn) {
        *turn = entry;
    } else {
        take_effects(session, effects.changed);
        take_meaning(session, entry, &effects);
    }
    view->high_index = lstep_max(view->high_index, view->match.index);
    lstep_inbox_pop_ordered(&session->inbox, gives_turn);
    return gives_turn ? LSTEP_ADVANCE_TURN : LSTEP_ADVANCE_MOVED;
}

lstep_advance lstep_view_advance(lstep_session *session, lstep_turn_gate gate,
                                 const lstep_entry **turn, uint64_t *due_us)
{
    const lstep_inbox_output output = lstep_inbox_peek_ordered(&session->inbox);
    if (!output.record)
        return LSTEP_ADVANCE_WAITS;
    if (output.type != LSTEP_OUTPUT_JUMP &&
        session->inbox.read.ordered < session->inbox.outputs.status.skip_to) {
        session->view.turns_read += output.type == LSTEP_OUTPUT_TURN;
        lstep_inbox_pop_ordered(&session->inbox, false);
        return LSTEP_ADVANCE_MOVED;
    }
    switch (output.type) {
    case LSTEP_OUTPUT_TURN:
        *due_us = session->context.now_us;
        if (gate == LSTEP_TURNS_HELD ||
            (gate == LSTEP_TURNS_PACED &&
             must_wait(session, *(const uint64_t *)output.record, due_us)))
            return LSTEP_ADVANCE_WAITS;
        return take_entry(session, output.record, turn);
    case LSTEP_OUTPUT_ENTRY:
        return take_entry(session, output.record, turn);
    case LSTEP_OUTPUT_JUMP:
        lstep_view_jump(session, output.record);
        lstep_inbox_pop_ordered(&session->inbox, false);
        return LSTEP_ADVANCE_MOVED;
    case LSTEP_OUTPUT_MESSAGE:
    case LSTEP_OUTPUT_MISSED:
    case LSTEP_OUTPUT_WAITING:
    case LSTEP_OUTPUT_PINGS:
    case LSTEP_OUTPUT_CUT_OFF:
    case LSTEP_OUTPUT_RECONNECTED:
    case LSTEP_OUTPUT_PROGRESS:
    case LSTEP_OUTPUT_CONTENT:
    case LSTEP_OUTPUT_INVITE:
    case LSTEP_OUTPUT_HINT:
    case LSTEP_OUTPUT_LOG:
        break;
    }
    LSTEP_ASSERT(false); /* A notice is among the ordered outputs. */
    return LSTEP_ADVANCE_WAITS;
}
