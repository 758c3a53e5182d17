/* The predictor's life, and how it follows the verified world. */
#include "match/seats.h"
#include "session/prediction/parts.h"

void lstep_predictor_init(lstep_predictor *predictor, const lstep_allocator *allocator)
{
    predictor->history = predictor->check.turns = lstep_queue_make(allocator, 0);
    predictor->wrong_from = predictor->check.barrier = LSTEP_TURN_NONE;
    predictor->hints.parser.allocator = allocator;
    lstep_guesses_init(&predictor->guesses, allocator);
}

void lstep_predictor_free(lstep_session *session)
{
    lstep_predictor *predictor = &session->predictor;
    lstep_queue_free(&predictor->history);
    lstep_free(session->allocator, predictor->held.items);
    lstep_free(session->allocator, predictor->scratch_held.items);
    lstep_free(session->allocator, predictor->commands.items);
    lstep_free(session->allocator, predictor->refs.items);
    lstep_sides_free(session);
    lstep_guesses_free(&predictor->guesses);
    lstep_check_free(session);
}

static void stop(lstep_session *session)
{
    lstep_predictor *predictor = &session->predictor;
    lstep_worlds_unsettle(session);
    lstep_sides_clear(session);
    lstep_check_reset(session);
    predictor->high = predictor->ticked_high = predictor->verified;
    predictor->clock.period_us = predictor->clock.added_delay = 0;
}

void lstep_predictor_configure(lstep_session *session, const lstep_prediction *options)
{
    session->predictor.next_options = *options;
    session->predictor.has_next_options = true;
    lstep_session_wake_at(session, 0);
}

/* At a poll, as the last event may be of the predicted world. */
static void take_options(lstep_session *session)
{
    lstep_predictor *predictor = &session->predictor;
    const lstep_prediction *options = &predictor->next_options;
    if (!options->size || options->flags != predictor->options.flags)
        stop(session);
    else if (options->spare_worlds != predictor->options.spare_worlds)
        lstep_worlds_unsettle(session);
    predictor->options = *options;
    predictor->has_next_options = false;
}

static void send_waiting_input(lstep_session *session)
{
    if (session->input.sides.count && !lstep_predictor_leads(session) && !session->events.leaving &&
        !session->events.ending_told)
        (void)lstep_session_allocated(session, lstep_input_send_unpredicted(session));
}

void lstep_predictor_end_event(lstep_session *session)
{
    lstep_predictor *predictor = &session->predictor;
    if (lstep_predictor_checks(session))
        lstep_check_end_event(session);
    if (predictor->in_turn && lstep_queue_count(&predictor->history))
        *(lstep_predicted_turn *)lstep_queue_at(&predictor->history, predictor->turn.number) =
            predictor->counters;
    if (predictor->awaits_derived &&
        predictor->expected_derived_id != session->world.next_derived_id)
        lstep_worlds_unsettle(session);
    /* The commands that waited for a guess to be settled, or voided. */
    if (session->world.in_turn && session->pending.released)
        (void)lstep_session_allocated(session, lstep_send_released(session));
    predictor->in_turn = predictor->awaits_derived = false;
    if (predictor->has_next_options)
        take_options(session);
    if (predictor->options.size)
        lstep_timing_note_poll(session);
    send_waiting_input(session);
}

/* So that the others know whom to send hints to. A fork can undo it. */
static void tell_match(lstep_session *session)
{
    const lstep_member *self = lstep_match_present(&session->view.match, session->view.self);
    lstep_predicting predicts = LSTEP_PREDICTS_NOT;
    if (session->predictor.options.size && !lstep_is_offline(session))
        predicts = session->setup.config.flags & LSTEP_RELAY_ONLY ? LSTEP_PREDICTS_UNHINTED
                                                                  : LSTEP_PREDICTS_WITH_HINTS;
    if (!self || self->predicts == predicts || self->profile.observer ||
        lstep_queue_count(&session->outgoing.requests) || session->events.leaving)
        return;
    (void)lstep_session_allocated(
        session, lstep_post_request(
                     session, &(lstep_request){.type = LSTEP_REQUEST_PREDICT, .value = predicts}));
    lstep_session_wake_at(session, 0);
}

void lstep_predictor_rest(lstep_session *session)
{
    lstep_predictor *predictor = &session->predictor;
    predictor->clock.is_polling = predictor->clock.has_ticked = false;
    if (lstep_predictor_leads(session))
        lstep_timing_rest(session);
    else if (!lstep_predictor_checks(session) &&
             (predictor->is_sound || predictor->sides_generation))
        stop(session);
    if (session->use != LSTEP_USE_LIVE || session->events.ending_told)
        return;
    tell_match(session);
    send_waiting_input(session);
}

void lstep_predictor_forget_effects(lstep_session *session)
{
    lstep_guesses *guesses = &session->predictor.guesses;
    lstep_registry_free(&guesses->asked);
    guesses->asked = (lstep_registry){.allocator = session->allocator};
    lstep_queue_restart(&guesses->asked_order, 0);
}

void lstep_predictor_replace_world(lstep_session *session, uint64_t next_turn, lstep_id next_id,
                                   bool is_start)
{
    lstep_predictor *predictor = &session->predictor;
    predictor->verified = next_turn;
    predictor->verified_next_id = next_id;
    predictor->given_end = is_start ? 0 : predictor->given_end;
    predictor->checked_index = predictor->clock.last_aim = 0;
    stop(session);
    lstep_guesses_void(session);
    if (is_start)
        lstep_predictor_forget_effects(session);
}

static bool has_guesses(const lstep_session *session)
{
    const lstep_guesses *guesses = &session->predictor.guesses;
    return session->predictor.options.size || lstep_queue_count(&session->names.list) ||
           lstep_queue_count(&guesses->verified[0]) || lstep_queue_count(&guesses->verified[1]);
}

static void advance(lstep_session *session, uint64_t number, const lstep_command *commands,
                    size_t count, lstep_held_list held, bool changes_sides)
{
    lstep_predictor *predictor = &session->predictor;
    predictor->verified = number + 1;
    predictor->high = lstep_max(predictor->high, predictor->verified);
    predictor->guesses.position = 0;
    if (!has_guesses(session)) {
        lstep_queue_restart(&predictor->history, predictor->verified);
        return;
    }
    lstep_worlds_verify(session, lstep_turn_digest(commands, count, held), changes_sides);
    lstep_guesses_expire(session);
}

void lstep_predictor_take_entry(lstep_session *session, const lstep_entry *turn)
{
    const lstep_match *match = &session->view.match;
    advance(session, match->next_turn - 1, turn->commands, turn->command_count,
            lstep_held_list_of(&match->held), session->view.changes.count);
    session->predictor.verified_next_id = match->next_id;
    if (!has_guesses(session))
        return;
    lstep_sides_take_turn(session, turn);
    for (size_t i = 0; i < turn->command_count; i++) {
        const lstep_command *command = &turn->commands[i];
        const lstep_seat *seat =
            command->create_count ? lstep_match_seat(match, command->player) : NULL;
        const lstep_pending_command *own =
            seat && lstep_seat_driver(match, seat) == session->view.self
                ? lstep_pending_at(&session->pending, command->ticket)
                : NULL;
        if (seat)
            (void)lstep_session_allocated(
                session, lstep_verify_creations(session, command, own ? own->base : LSTEP_ID_NONE,
                                                lstep_key_of(command->create_count,
                                                             seat->generation, command->ticket)));
    }
}

static void take_recorded_turn(lstep_session *session, const lstep_turn *turn)
{
    advance(session, turn->number, turn->commands, turn->command_count, lstep_held_in(turn),
            turn->change_count);
    for (uint32_t i = 0; i < turn->command_count; i++) {
        const lstep_command *command = lstep_turn_command(turn, i);
        if (!command->create_count)
            continue;
        session->predictor.verified_next_id = command->first_id + command->create_count;
        if (has_guesses(session))
            (void)lstep_session_allocated(
                session,
                lstep_verify_creations(session, command, LSTEP_ID_NONE,
                                       lstep_key_of(command->create_count, turn->number, i)));
    }
}

void lstep_predictor_take_turn(lstep_session *session, lstep_turn *turn)
{
    lstep_predictor *predictor = &session->predictor;
    if (session->replay.playback)
        take_recorded_turn(session, turn);
    turn->flags = turn->number < predictor->given_end ? LSTEP_TURN_AGAIN : 0;
    predictor->given_end = lstep_max(predictor->given_end, turn->number + 1);
}
