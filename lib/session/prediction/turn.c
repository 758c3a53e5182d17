/* Making a predicted turn, as the coordinator's sealer would if nothing were late. */
#include "match/aimed.h"
#include "session/prediction/parts.h"

uint64_t lstep_turn_digest(const lstep_command *commands, size_t count, lstep_held_list held)
{
    uint64_t digest = lstep_held_digest(held);
    for (const lstep_command *command = commands; count--; command++) {
        if (lstep_command_is_input(command))
            continue;
        const uint64_t parts[] = {
            digest, (uint64_t)command->player << 32 | command->create_count, command->ticket,
            lstep_hash(command->refs, command->ref_count * sizeof *command->refs),
            lstep_hash(command->payload, command->payload_size)};
        digest = lstep_hash(parts, sizeof parts);
    }
    return digest;
}

static bool hold_input(lstep_session *session, const lstep_predicted_side *side)
{
    lstep_predictor *predictor = &session->predictor;
    const lstep_queue *changes = side->driver == session->view.self
                                     ? lstep_input_sent(session, side->player)
                                     : &side->inputs;
    uint64_t number = 0;
    return !changes || !lstep_queue_count(changes) ||
           !lstep_aimed_find(changes, predictor->turn.number, &number) ||
           lstep_held_set(session->allocator, &predictor->held, side->player, 0,
                          lstep_aimed_bytes(changes, number));
}

/* Both are false if the entity is still to be made. */

static bool resolve_own(const lstep_session *session, lstep_id *id)
{
    const lstep_id lasting = *id;
    *id = lstep_lasting_to_guess(session, lasting);
    return *id || !lasting || !lstep_ids_resolve(session, lasting);
}

static bool resolve_hinted(const lstep_session *session, lstep_peer sender,
                           const lstep_forward_ref *ref, lstep_id *id)
{
    const lstep_match *match = &session->view.match;
    const lstep_creation *creation = lstep_progress_find(
        lstep_member_progress(lstep_match_member(match, sender), ref->player), ref->ticket);
    if (creation) {
        *id = creation->first_id && ref->offset < creation->count ? creation->first_id + ref->offset
                                                                  : LSTEP_ID_NONE;
        return true;
    }
    LSTEP_EACH (side, session->predictor.sides) {
        for (uint64_t number = side->cursor; side->player == ref->player &&
                                             side->driver == sender &&
                                             number-- > side->commands.first;) {
            const lstep_expected_command *creator = lstep_queue_at(&side->commands, number);
            if (creator->ticket == ref->ticket) {
                *id = ref->offset < creator->create_count ? creator->guess + ref->offset
                                                          : LSTEP_ID_NONE;
                return true;
            }
        }
    }
    return false;
}

/* Leaves them after the end of the predictor's references. */
static bool resolve_refs(lstep_session *session, const lstep_predicted_side *side,
                         lstep_expected_command *expected)
{
    lstep_predictor *predictor = &session->predictor;
    if (!expected->ref_count)
        return true;
    if (!lstep_session_allocated(session,
                                 LSTEP_RESERVE(session->allocator, predictor->refs,
                                               predictor->refs.count + expected->ref_count)))
        return false;
    lstep_id *refs = predictor->refs.items + predictor->refs.count;
    lstep_copy(refs, lstep_expected_refs(expected), expected->ref_count * sizeof *refs);
    for (uint32_t i = 0; i < expected->ref_count; i++)
        if (refs[i] >= LSTEP_ID_PROVISIONAL_MIN && !resolve_own(session, &refs[i]))
            return false;
    for (uint32_t i = 0; i < expected->forward_count; i++) {
        const lstep_forward_ref *ref = &lstep_expected_forwards(expected)[i];
        if (!resolve_hinted(session, side->driver, ref, &refs[ref->position]))
            return false;
    }
    return true;
}

/* Takes what it can of a side's commands. True if the rest wait for another side's. */
static bool take_side(lstep_session *session, lstep_predicted_side *side)
{
    lstep_predictor *predictor = &session->predictor;
    for (; side->cursor < lstep_queue_end(&side->commands); side->cursor++) {
        lstep_expected_command *expected = lstep_queue_at(&side->commands, side->cursor);
        if (expected->aim > predictor->turn.number ||
            expected->create_count > LSTEP_ID_DERIVED_MIN - predictor->counters.next_id)
            return false;
        if (!resolve_refs(session, side, expected))
            return true;
        lstep_command command = {.size = sizeof command,
                                 .player = side->player,
                                 .create_count = expected->create_count,
                                 .ref_count = expected->ref_count,
                                 .payload = lstep_expected_payload(expected),
                                 .payload_size = expected->payload_size,
                                 .ticket = expected->ticket};
        if (!lstep_session_allocated(
                session, lstep_guess_creations(session, &command, expected->lasting,
                                               lstep_key_of(command.create_count, side->generation,
                                                            command.ticket)) &&
                             LSTEP_PUSH(session->allocator, predictor->commands, command)))
            return false;
        predictor->refs.count += command.ref_count;
        expected->ran_turn = predictor->turn.number;
        expected->guess = command.first_id;
    }
    return false;
}

static void take_commands(lstep_session *session)
{
    lstep_predictor *predictor = &session->predictor;
    const lstep_match *match = &session->view.match;
    const lstep_player first =
        match->seats.items[predictor->turn.number % match->seats.count].shown.player;
    size_t start = 0;
    LSTEP_BISECT(start, predictor->sides.count, predictor->sides.items[start].player < first);
    bool any_waits = true;
    for (size_t taken = SIZE_MAX; any_waits && taken != predictor->commands.count;) {
        taken = predictor->commands.count;
        any_waits = false;
        for (size_t i = 0; i < predictor->sides.count; i++)
            any_waits |=
                take_side(session, &predictor->sides.items[(start + i) % predictor->sides.count]);
    }
}

bool lstep_compose_turn(lstep_session *session)
{
    lstep_predictor *predictor = &session->predictor;
    LSTEP_EACH (side, predictor->sides)
        if (!hold_input(session, side))
            return false;
    take_commands(session);
    return true;
}
