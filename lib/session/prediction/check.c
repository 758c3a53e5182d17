/* The determinism check. The verified world trails the true turns. For each new one, the predicted
 * world runs them all with wrong input and shifted IDs, rewinds, and runs them truly. Every true
 * run of a turn must give the same hashes. */
#include "session/files/reading.h"
#include "session/prediction/parts.h"

/* A record of the turns ahead. Its input follows it, and then an lstep_flat_entry. */
typedef struct true_turn {
    bool has_run;
    size_t input_count;
    lstep_report report; /* Of its first true run. */
} true_turn;

static true_turn *turn_at(const lstep_determinism_check *check, uint64_t number)
{
    return number >= check->turns.first && number < lstep_queue_end(&check->turns)
               ? lstep_queue_at(&check->turns, number)
               : NULL;
}

static lstep_held_input *input_of(true_turn *turn)
{
    return (lstep_held_input *)(turn + 1);
}

static lstep_flat_entry *flat_of(true_turn *turn)
{
    return (lstep_flat_entry *)(input_of(turn) + turn->input_count);
}

void lstep_check_reset(lstep_session *session)
{
    lstep_determinism_check *check = &session->predictor.check;
    lstep_queue_restart(&check->turns, session->predictor.verified);
    check->is_in_place = check->runs_wrong = check->has_found = false;
    check->barrier = LSTEP_TURN_NONE;
    check->report.section_count = 0;
}

void lstep_check_free(lstep_session *session)
{
    lstep_determinism_check *check = &session->predictor.check;
    lstep_queue_free(&check->turns);
    lstep_free(session->allocator, check->held.items);
    lstep_playback_close(check->playback);
}

static bool add_turn(lstep_session *session, const lstep_entry *entry, lstep_held_list held)
{
    const size_t input_bytes = held.count * sizeof *held.items;
    true_turn *turn = lstep_queue_add(&session->predictor.check.turns, 0,
                                      sizeof *turn + input_bytes + lstep_flat_entry_size(entry));
    if (!turn)
        return lstep_session_allocated(session, false);
    *turn = (true_turn){.input_count = held.count};
    lstep_copy(input_of(turn), held.items, input_bytes);
    (void)lstep_flat_entry_fill(flat_of(turn), entry);
    return true;
}

/* These two add the next turn, if it is there and changes no side. */

static bool read_from_inbox(lstep_session *session)
{
    lstep_determinism_check *check = &session->predictor.check;
    const lstep_queue *outputs = &session->inbox.outputs.ordered;
    const uint64_t ahead = lstep_queue_end(&check->turns) - session->predictor.verified;
    check->barrier = LSTEP_TURN_NONE;
    if (ahead >= lstep_queue_count(outputs))
        return false;
    uint64_t *record = lstep_queue_at(outputs, outputs->first + ahead);
    const lstep_entry *entry =
        lstep_queue_slot(outputs, outputs->first + ahead)->tag == LSTEP_OUTPUT_TURN
            ? lstep_flat_entry_open((lstep_flat_entry *)(record + 1))
            : NULL;
    if (!entry || entry->shown_count || !entry->numbered) {
        check->barrier = lstep_queue_end(&check->turns);
        return false;
    }
    bool has_room = ahead || lstep_held_assign(session->allocator, &check->held,
                                               lstep_held_list_of(&session->view.match.held));
    for (size_t i = 0; has_room && i < entry->command_count; i++)
        if (lstep_command_is_input(&entry->commands[i]))
            has_room = lstep_held_set(session->allocator, &check->held, entry->commands[i].player,
                                      0, lstep_command_payload(&entry->commands[i]));
    return lstep_session_allocated(session, has_room) &&
           add_turn(session, entry, lstep_held_list_of(&check->held));
}

static bool read_from_file(lstep_session *session)
{
    lstep_determinism_check *check = &session->predictor.check;
    const uint64_t wanted = lstep_queue_end(&check->turns);
    lstep_failure failure;
    lstep_step step = {0};
    if (check->barrier != LSTEP_TURN_NONE && check->barrier >= session->predictor.verified)
        return false;
    if (!check->playback && lstep_open_file(session, (const char *)session->replay.path.data, false,
                                            &check->playback)) {
        lstep_session_fail(session, &session->error);
        return false;
    }
    if (!check->is_in_place)
        lstep_playback_seek(check->playback, wanted);
    check->barrier = wanted;
    /* Damage is reported when the verified world gets to it. */
    do {
        if (lstep_playback_step(check->playback, &step, &failure) || step.type == LSTEP_STEP_END ||
            (check->is_in_place && step.type != LSTEP_STEP_TURN))
            return false;
    } while (step.type != LSTEP_STEP_TURN || step.turn.number < wanted);
    check->is_in_place = true;
    if (step.turn.number != wanted || step.turn.change_count)
        return false;
    check->barrier = LSTEP_TURN_NONE;
    const lstep_entry entry = {.commands = (lstep_command *)lstep_turn_command(&step.turn, 0),
                               .command_count = step.turn.command_count};
    return add_turn(session, &entry, lstep_held_in(&step.turn));
}

uint64_t lstep_check_wanted(lstep_session *session)
{
    const uint64_t verified = session->predictor.verified;
    lstep_queue *turns = &session->predictor.check.turns;
    if (lstep_queue_end(turns) <= verified)
        lstep_queue_restart(turns, verified);
    lstep_queue_drop_before(turns, verified);
    while (lstep_queue_count(turns) <= LSTEP_CHECK_TURNS &&
           (session->use == LSTEP_USE_REPLAY ? read_from_file(session) : read_from_inbox(session)))
        continue;
    return lstep_min(lstep_queue_end(turns), verified + LSTEP_CHECK_TURNS);
}

bool lstep_check_holds_turn(lstep_session *session)
{
    const lstep_determinism_check *check = &session->predictor.check;
    return lstep_check_wanted(session) == lstep_queue_end(&check->turns) &&
           check->barrier == LSTEP_TURN_NONE;
}

static bool copy_refs(lstep_session *session, const lstep_command *command)
{
    lstep_predictor *predictor = &session->predictor;
    for (uint32_t i = 0; i < command->ref_count; i++) {
        const lstep_id id = command->refs[i];
        const bool is_guess = id >= (id < LSTEP_ID_DERIVED_MIN ? predictor->verified_next_id
                                                               : session->world.next_derived_id);
        if (!LSTEP_PUSH(session->allocator, predictor->refs,
                        id + (is_guess && predictor->check.runs_wrong)))
            return false;
    }
    return true;
}

bool lstep_check_compose_turn(lstep_session *session)
{
    lstep_predictor *predictor = &session->predictor;
    const lstep_determinism_check *check = &predictor->check;
    const uint64_t number = predictor->turn.number;
    const lstep_entry *entry = lstep_flat_entry_open(flat_of(turn_at(check, number)));
    true_turn *giver = turn_at(
        check, check->runs_wrong ? predictor->high - 1 - (number - predictor->verified) : number);
    for (size_t i = 0; i < entry->command_count; i++) {
        lstep_command command = entry->commands[i];
        const lstep_pending_command *own = lstep_pending_at(&session->pending, command.ticket);
        if (command.reserved)
            continue;
        const uint64_t key = session->use == LSTEP_USE_REPLAY
                                 ? lstep_key_of(command.create_count, number, i)
                                 : lstep_key_of(command.create_count, 0, command.ticket);
        if (!copy_refs(session, &command) ||
            !lstep_guess_creations(session, &command, own ? own->base : LSTEP_ID_NONE, key) ||
            !LSTEP_PUSH(session->allocator, predictor->commands, command))
            return false;
    }
    return lstep_held_assign(session->allocator, &predictor->held,
                             (lstep_held_list){input_of(giver), giver->input_count});
}

bool lstep_predictor_report(lstep_session *session, uint64_t turn, const char *section,
                            uint64_t hash)
{
    lstep_report *report = &session->predictor.check.report;
    if (!lstep_predictor_checks(session) || turn != session->predictor.turn.number)
        return true;
    if (report->section_count == LSTEP_SECTIONS_MAX)
        return false;
    lstep_section *added = &report->sections[report->section_count++];
    memcpy(added->name, section, strlen(section) + 1);
    added->hash = hash;
    return true;
}

static void compare(lstep_session *session, uint64_t number, const lstep_report *first,
                    const lstep_report *later)
{
    lstep_desync desync = {.turn = number,
                           .section = "lockstep",
                           .right_hash = first->derived_count,
                           .wrong_hash = later->derived_count};
    for (size_t i = 0; i < lstep_min(first->section_count, later->section_count); i++)
        if (first->sections[i].hash != later->sections[i].hash) {
            desync = (lstep_desync){.turn = number,
                                    .section = first->sections[i].name,
                                    .right_hash = first->sections[i].hash,
                                    .wrong_hash = later->sections[i].hash};
            break;
        }
    if (desync.right_hash == desync.wrong_hash || session->predictor.check.has_found)
        return;
    session->predictor.check.has_found = true;
    lstep_session_owe_desync(session, &desync);
}

void lstep_check_end_event(lstep_session *session)
{
    const lstep_predictor *predictor = &session->predictor;
    const lstep_world *world = &session->world;
    lstep_determinism_check *check = &session->predictor.check;
    lstep_report *report = &check->report;
    const uint64_t number = predictor->in_turn ? predictor->turn.number : world->turn;
    true_turn *turn =
        (predictor->in_turn ? !check->runs_wrong : world->in_turn) ? turn_at(check, number) : NULL;
    if (turn && world->in_turn && world->report_turn == number)
        *report = world->report;
    report->derived_count =
        (predictor->in_turn ? predictor->counters.next_derived_id : world->next_derived_id) -
        LSTEP_ID_DERIVED_MIN;
    if (turn && turn->has_run) {
        compare(session, number, &turn->report, report);
    } else if (turn) {
        turn->report = *report;
        turn->has_run = true;
    }
    report->section_count = 0;
}
