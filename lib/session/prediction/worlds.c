/* Keeping the worlds in step: when a TURN may be given, where to rewind to, and the COPY and
 * PREDICT events of a run. */
#include "session/prediction/parts.h"

static lstep_predicted_turn *history_at(const lstep_predictor *predictor, uint64_t turn)
{
    return lstep_queue_at(&predictor->history, turn);
}

/* Undoes the turns from this one on. */
static void go_back(lstep_session *session, uint64_t turn)
{
    lstep_predictor *predictor = &session->predictor;
    lstep_guesses_rewind(session, turn);
    lstep_sides_rewind(predictor, turn);
    for (size_t i = 0; i < LSTEP_SPARE_WORLDS_MAX; i++)
        if (predictor->spares[i] > turn)
            predictor->spares[i] = 0;
    predictor->wrong_from = LSTEP_TURN_NONE;
}

void lstep_worlds_unsettle(lstep_session *session)
{
    lstep_predictor *predictor = &session->predictor;
    go_back(session, 0);
    lstep_queue_restart(&predictor->history, predictor->verified);
    predictor->is_sound = predictor->is_running = predictor->owes_copy = predictor->awaits_derived =
        false;
}

static bool was_predicted(const lstep_predictor *predictor, uint64_t turn, uint64_t digest)
{
    return predictor->is_sound && turn < lstep_predicted_end(predictor) &&
           history_at(predictor, turn)->digest == digest &&
           !(predictor->options.flags & LSTEP_PREDICT_PARTIAL);
}

void lstep_worlds_verify(lstep_session *session, uint64_t digest, bool changes_sides)
{
    lstep_predictor *predictor = &session->predictor;
    const uint64_t turn = predictor->verified - 1;
    if (changes_sides || !was_predicted(predictor, turn, digest)) {
        lstep_worlds_unsettle(session);
        return;
    }
    predictor->awaits_derived = true;
    predictor->expected_derived_id = history_at(predictor, turn)->next_derived_id;
    lstep_queue_drop_before(&predictor->history, turn + 1);
}

/* For a turn that has not been applied. */
static bool is_as_predicted(lstep_session *session, const lstep_entry *turn)
{
    lstep_predictor *predictor = &session->predictor;
    lstep_held_inputs *held = &predictor->scratch_held;
    bool has_room =
        lstep_held_assign(session->allocator, held, lstep_held_list_of(&session->view.match.held));
    for (size_t i = 0; has_room && i < turn->command_count; i++)
        if (lstep_command_is_input(&turn->commands[i]))
            has_room = lstep_held_set(session->allocator, held, turn->commands[i].player, 0,
                                      lstep_command_payload(&turn->commands[i]));
    return lstep_session_allocated(session, has_room) && !turn->shown_count &&
           was_predicted(
               predictor, predictor->verified,
               lstep_turn_digest(turn->commands, turn->command_count, lstep_held_list_of(held)));
}

static bool may_rewind(const lstep_predictor *predictor, uint64_t wanted)
{
    return wanted > predictor->ticked_high &&
           wanted - predictor->rewound_at >= predictor->options.rewind_turns;
}

static bool waits_until(lstep_session *session, int64_t time_us)
{
    if (time_us <= (int64_t)session->context.now_us)
        return false;
    lstep_session_wake_at(session, (uint64_t)time_us);
    return true;
}

bool lstep_predictor_holds_turn(lstep_session *session)
{
    const lstep_predictor *predictor = &session->predictor;
    const lstep_schedule *schedule = &session->inbox.outputs.status.schedule;
    const lstep_inbox_output next = lstep_inbox_peek_ordered(&session->inbox);
    if (!next.record || next.type != LSTEP_OUTPUT_TURN)
        return false;
    if (lstep_predictor_checks(session))
        return lstep_check_holds_turn(session);
    const uint64_t wanted = lstep_timing_wanted(session);
    const uint64_t period_us = predictor->clock.period_us;
    uint64_t *record = next.record;
    /* The clock may have no tick to come, as after a pause. */
    const uint64_t patience_us =
        (predictor->options.rewind_turns + lstep_predictor_delay(predictor) + UINT64_C(2)) *
            period_us +
        schedule->withheld_us;
    const int64_t latest_us = (int64_t)(*record + patience_us);
    const int64_t shown_us =
        schedule->origin_us + (int64_t)(predictor->verified * period_us + schedule->withheld_us);
    if (!period_us)
        return false;
    if (schedule->withheld_us && waits_until(session, shown_us < latest_us ? shown_us : latest_us))
        return true;
    const bool fits =
        predictor->verified < wanted &&
        (!predictor->is_sound || may_rewind(predictor, wanted) ||
         is_as_predicted(session, lstep_flat_entry_open((lstep_flat_entry *)(record + 1))));
    return !fits && waits_until(session, latest_us);
}

static uint32_t spare_for(const lstep_predictor *predictor, uint64_t next_turn)
{
    return (uint32_t)(next_turn % predictor->options.spare_worlds);
}

static void owe_copy(lstep_predictor *predictor, uint32_t from, uint32_t to)
{
    predictor->copy = (lstep_world_copy){sizeof predictor->copy, from, to, 0};
    predictor->owes_copy = true;
}

/* To the newest spare from before the first wrong turn, or else to the verified world. */
static void rewind_world(lstep_session *session)
{
    lstep_predictor *predictor = &session->predictor;
    uint64_t turn = predictor->is_sound ? lstep_max(predictor->wrong_from, predictor->verified)
                                        : predictor->verified;
    while (turn > predictor->verified && !(predictor->options.spare_worlds &&
                                           predictor->spares[spare_for(predictor, turn)] == turn))
        turn--;
    go_back(session, turn);
    lstep_queue_drop_from(&predictor->history, turn);
    if (turn > predictor->verified) {
        predictor->counters = *history_at(predictor, turn - 1);
        owe_copy(predictor, LSTEP_WORLD_PREDICTED + 1 + spare_for(predictor, turn),
                 LSTEP_WORLD_PREDICTED);
    } else {
        const lstep_id shift = predictor->check.runs_wrong;
        predictor->counters = (lstep_predicted_turn){0, predictor->verified_next_id + shift,
                                                     session->world.next_derived_id + shift};
        owe_copy(predictor, LSTEP_WORLD_VERIFIED, LSTEP_WORLD_PREDICTED);
    }
    (void)lstep_session_allocated(session,
                                  lstep_held_assign(session->allocator, &predictor->held,
                                                    lstep_held_list_of(&session->view.match.held)));
    predictor->rewinds += turn < predictor->first_new_turn;
    predictor->is_sound = true;
}

static void begin_check(lstep_session *session, bool is_drained)
{
    lstep_predictor *predictor = &session->predictor;
    const uint64_t wanted = lstep_check_wanted(session);
    if (wanted <= predictor->high && (predictor->is_sound || !is_drained))
        return;
    lstep_worlds_unsettle(session);
    predictor->check.runs_wrong = wanted > predictor->high;
    predictor->first_new_turn = predictor->high;
    predictor->high = wanted;
    rewind_world(session);
    predictor->is_running = true;
}

void lstep_predictor_begin(lstep_session *session, bool is_drained)
{
    lstep_predictor *predictor = &session->predictor;
    if (!predictor->is_running && lstep_predictor_checks(session))
        begin_check(session, is_drained);
    if (predictor->is_running || !is_drained || !lstep_predictor_leads(session))
        return;
    if (!lstep_sides_follow(session))
        lstep_worlds_unsettle(session);
    const uint64_t wanted = lstep_timing_wanted(session);
    const bool ticks = wanted > predictor->ticked_high && predictor->clock.period_us &&
                       !predictor->clock.has_ticked;
    const bool rewinds =
        !predictor->is_sound ||
        (may_rewind(predictor, wanted) &&
         lstep_max(predictor->wrong_from, predictor->verified) < lstep_predicted_end(predictor));
    predictor->first_new_turn = predictor->high;
    if (ticks) {
        const uint64_t last_high = predictor->ticked_high;
        predictor->high = lstep_max(
            predictor->high, lstep_min(wanted, predictor->verified + lstep_window_turns(session)));
        predictor->ticked_high = predictor->high;
        lstep_timing_tick(session, predictor->high < wanted,
                          predictor->high - lstep_min(predictor->high, last_high));
    }
    if (rewinds) {
        predictor->rewound_at = wanted;
        rewind_world(session);
    } else if (predictor->wrong_from >= lstep_predicted_end(predictor) ||
               predictor->verified == lstep_predicted_end(predictor)) {
        predictor->wrong_from = LSTEP_TURN_NONE;
    }
    predictor->is_running = rewinds || lstep_predicted_end(predictor) < predictor->high;
}

/* Done last, as the references move while their array grows. Others' tickets are not shown. */
static void finish_commands(lstep_session *session)
{
    lstep_predictor *predictor = &session->predictor;
    size_t used = 0;
    LSTEP_EACH (command, predictor->commands) {
        command->refs = command->ref_count ? predictor->refs.items + used : NULL;
        used += command->ref_count;
    }
    predictor->counters.digest = lstep_turn_digest(
        predictor->commands.items, predictor->commands.count, lstep_held_list_of(&predictor->held));
    LSTEP_EACH (command, predictor->commands)
        if (!lstep_own_side_of(&session->pending, command->player)->driven)
            command->ticket = 0;
}

static bool run_turn(lstep_session *session)
{
    lstep_predictor *predictor = &session->predictor;
    const uint64_t number = lstep_predicted_end(predictor);
    predictor->turn = (lstep_turn){.size = sizeof predictor->turn,
                                   .number = number,
                                   .flags = LSTEP_TURN_PREDICTED |
                                            (number < predictor->given_end ? LSTEP_TURN_AGAIN : 0)};
    predictor->commands.count = predictor->refs.count = predictor->guesses.position = 0;
    predictor->in_turn = true;
    if (!(lstep_predictor_checks(session) ? lstep_check_compose_turn(session)
                                          : lstep_compose_turn(session)))
        return false;
    finish_commands(session);
    predictor->turn.commands = predictor->commands.items;
    predictor->turn.command_count = (uint32_t)predictor->commands.count;
    lstep_held_show(lstep_held_list_of(&predictor->held), &predictor->turn);
    predictor->turns_rerun += number < predictor->first_new_turn;
    predictor->given_end = lstep_max(predictor->given_end, number + 1);
    if (number + 1 + predictor->options.spare_worlds > predictor->high &&
        !lstep_predictor_checks(session)) {
        predictor->spares[spare_for(predictor, number + 1)] = number + 1;
        owe_copy(predictor, LSTEP_WORLD_PREDICTED,
                 LSTEP_WORLD_PREDICTED + 1 + spare_for(predictor, number + 1));
    }
    return lstep_queue_push(&predictor->history, 0, &predictor->counters,
                            sizeof predictor->counters, (lstep_bytes){0});
}

lstep_event_type lstep_predictor_step(lstep_session *session)
{
    lstep_predictor *predictor = &session->predictor;
    if (predictor->is_running && predictor->check.runs_wrong &&
        lstep_predicted_end(predictor) == predictor->high) {
        predictor->check.runs_wrong = false;
        predictor->first_new_turn = predictor->high;
        lstep_worlds_unsettle(session);
        rewind_world(session);
        predictor->is_running = true;
    }
    if (predictor->owes_copy) {
        predictor->owes_copy = false;
        return LSTEP_EVENT_COPY;
    }
    predictor->is_running =
        predictor->is_running && lstep_predicted_end(predictor) < predictor->high;
    return predictor->is_running && lstep_session_allocated(session, run_turn(session))
               ? LSTEP_EVENT_PREDICT
               : 0;
}
