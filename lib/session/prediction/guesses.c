/* Guessed IDs, and the lasting IDs that follow their entities from one run of a turn to the next.
 */
#include "session/prediction/parts.h"

/* A game that uses one cause and tag for several entities has them told apart by their order. */
enum { REPEATS_MAX = 8 };

typedef struct named_range {
    lstep_id first;
    lstep_id lasting;
    uint64_t turn;
    uint64_t count;
} named_range;

void lstep_guesses_init(lstep_guesses *guesses, const lstep_allocator *allocator)
{
    const lstep_queue empty = lstep_queue_make(allocator, 0);
    *guesses = (lstep_guesses){.made = {empty, empty},
                               .verified = {empty, empty},
                               .asked.allocator = allocator,
                               .asked_order = empty};
}

void lstep_guesses_free(lstep_guesses *guesses)
{
    for (size_t kind = 0; kind < 2; kind++) {
        lstep_queue_free(&guesses->made[kind]);
        lstep_queue_free(&guesses->verified[kind]);
    }
    lstep_registry_free(&guesses->asked);
    lstep_queue_free(&guesses->asked_order);
}

static const named_range *range_at(const lstep_queue *ranges, uint64_t number)
{
    return lstep_queue_at(ranges, number);
}

static bool add_range(lstep_queue ranges[2], named_range range)
{
    return lstep_queue_push(&ranges[range.first >= LSTEP_ID_DERIVED_MIN], 0, &range, sizeof range,
                            (lstep_bytes){0});
}

/* None if the ID is in no range. */
static lstep_id lasting_in(const lstep_queue ranges[2], lstep_id id)
{
    const lstep_queue *list = &ranges[id >= LSTEP_ID_DERIVED_MIN];
    size_t at = 0;
    LSTEP_BISECT(at, lstep_queue_count(list), range_at(list, list->first + at)->first <= id);
    const named_range *range = at ? range_at(list, list->first + at - 1) : NULL;
    return range && id - range->first < range->count ? range->lasting + (id - range->first)
                                                     : LSTEP_ID_NONE;
}

lstep_id lstep_guess_to_lasting(const lstep_session *session, lstep_id id)
{
    const bool is_verified = id < session->predictor.verified_next_id ||
                             (id >= LSTEP_ID_DERIVED_MIN && id < session->world.next_derived_id);
    const lstep_id lasting =
        is_verified ? LSTEP_ID_NONE : lasting_in(session->predictor.guesses.made, id);
    return lasting ? lasting : id;
}

lstep_id lstep_lasting_to_guess(const lstep_session *session, lstep_id id)
{
    const lstep_id resolved = id < LSTEP_ID_PROVISIONAL_MIN ? id : lstep_ids_resolve(session, id);
    if (resolved < LSTEP_ID_PROVISIONAL_MIN)
        return resolved;
    const lstep_entity_name *name = lstep_name_of(&session->names, id);
    if (name)
        return name->guess ? name->guess + (id - name->first) : LSTEP_ID_NONE;
    const lstep_queue *made = &session->predictor.guesses.made[0];
    for (uint64_t number = lstep_queue_end(made); number-- > made->first;) {
        const named_range *range = range_at(made, number);
        if (id - range->lasting < range->count)
            return range->first + (id - range->lasting);
    }
    return LSTEP_ID_NONE;
}

void lstep_keys_for(const lstep_session *session, lstep_id cause, uint64_t tag, uint64_t keys[2])
{
    const lstep_id resolved = cause < LSTEP_ID_PROVISIONAL_MIN
                                  ? lstep_guess_to_lasting(session, cause)
                                  : lstep_ids_resolve(session, cause);
    const lstep_id former = lasting_in(session->predictor.guesses.verified, resolved);
    keys[0] = lstep_key_of(LSTEP_KEY_CAUSE, resolved, tag);
    keys[1] = former ? lstep_key_of(LSTEP_KEY_CAUSE, former, tag) : 0;
}

/* The first name under a key that this world has yet to use. Otherwise null, and `*key` becomes one
 * for a new name. */
static lstep_entity_name *find_unused(const lstep_session *session, uint64_t *key)
{
    for (unsigned repeats = 0; *key && repeats < REPEATS_MAX; repeats++) {
        lstep_entity_name *name = lstep_name_by_key(&session->names, *key);
        if (!name || (!name->is_settled && !(session->predictor.in_turn && name->guess)))
            return name;
        *key = lstep_key_of(LSTEP_KEY_REPEAT, *key, 0);
    }
    return NULL;
}

static lstep_entity_name *find_name(const lstep_session *session, uint64_t keys[2])
{
    lstep_entity_name *name = find_unused(session, &keys[1]);
    return name ? name : find_unused(session, &keys[0]);
}

static bool guess(lstep_session *session, named_range range, uint64_t keys[2])
{
    lstep_predictor *predictor = &session->predictor;
    if (!range.lasting) {
        lstep_entity_name *name = find_name(session, keys);
        if (!name)
            name = lstep_name_add(&session->names, keys[0], (uint32_t)range.count,
                                  predictor->verified);
        if (!name)
            return false;
        lstep_name_set_guess(name, range.first);
        range.lasting = name->first;
    }
    range.turn = predictor->turn.number;
    return add_range(predictor->guesses.made, range);
}

static bool verify(lstep_session *session, named_range range, uint64_t keys[2])
{
    lstep_predictor *predictor = &session->predictor;
    lstep_entity_name *name =
        range.lasting || !lstep_queue_count(&session->names.list) ? NULL : find_name(session, keys);
    if (name && !lstep_name_settle(session, name, range.first, predictor->verified))
        return false;
    range.lasting = name ? name->first : range.lasting;
    range.turn = predictor->verified;
    return !range.lasting || add_range(predictor->guesses.verified, range);
}

bool lstep_guess_creations(lstep_session *session, lstep_command *command, lstep_id lasting,
                           uint64_t key)
{
    lstep_predicted_turn *counters = &session->predictor.counters;
    command->first_id = command->create_count ? counters->next_id : LSTEP_ID_NONE;
    counters->next_id += command->create_count;
    return !command->create_count || guess(session,
                                           (named_range){.first = command->first_id,
                                                         .lasting = lasting,
                                                         .count = command->create_count},
                                           (uint64_t[]){key, 0});
}

bool lstep_verify_creations(lstep_session *session, const lstep_command *command, lstep_id lasting,
                            uint64_t key)
{
    return verify(session,
                  (named_range){.first = command->first_id,
                                .lasting = lasting,
                                .count = command->create_count},
                  (uint64_t[]){key, 0});
}

lstep_id lstep_predictor_derive(lstep_session *session, lstep_id cause, const uint64_t *tag)
{
    lstep_predictor *predictor = &session->predictor;
    const bool guesses =
        predictor->in_turn && predictor->counters.next_derived_id < LSTEP_ID_PROVISIONAL_MIN;
    const named_range range = {.first = guesses ? predictor->counters.next_derived_id++
                                                : lstep_world_derive_id(&session->world),
                               .count = 1};
    if (!guesses && (!range.first || !lstep_queue_count(&session->names.list)))
        return range.first;
    uint64_t keys[2] = {0};
    if (tag)
        lstep_keys_for(session, cause, *tag, keys);
    else
        keys[0] =
            lstep_key_of(LSTEP_KEY_POSITION, guesses ? predictor->turn.number : session->world.turn,
                         predictor->guesses.position++);
    (void)lstep_session_allocated(session, guesses ? guess(session, range, keys)
                                                   : verify(session, range, keys));
    return range.first;
}

static void unmake(lstep_session *session, const named_range *range)
{
    lstep_entity_name *name = lstep_name_of(&session->names, range->lasting);
    if (name)
        lstep_name_set_guess(name, LSTEP_ID_NONE);
}

void lstep_guesses_rewind(lstep_session *session, uint64_t turn)
{
    for (size_t kind = 0; kind < 2; kind++) {
        lstep_queue *made = &session->predictor.guesses.made[kind];
        uint64_t end = lstep_queue_end(made);
        for (; end > made->first && range_at(made, end - 1)->turn >= turn; end--)
            unmake(session, range_at(made, end - 1));
        lstep_queue_drop_from(made, end);
    }
}

void lstep_guesses_expire(lstep_session *session)
{
    lstep_guesses *guesses = &session->predictor.guesses;
    const uint64_t turn = session->predictor.verified;
    const uint64_t window = lstep_window_turns(session) + LSTEP_CHECK_TURNS;
    for (size_t kind = 0; kind < 2; kind++) {
        lstep_queue *made = &guesses->made[kind];
        lstep_queue *verified = &guesses->verified[kind];
        for (; lstep_queue_count(made) && range_at(made, made->first)->turn < turn;
             lstep_queue_drop_before(made, made->first + 1))
            unmake(session, range_at(made, made->first));
        while (lstep_queue_count(verified) &&
               range_at(verified, verified->first)->turn + 2 * window < turn)
            lstep_queue_drop_before(verified, verified->first + 1);
    }
    (void)lstep_session_allocated(session, lstep_names_expire(session, turn, window));
}

void lstep_guesses_void(lstep_session *session)
{
    lstep_guesses *guesses = &session->predictor.guesses;
    for (size_t kind = 0; kind < 2; kind++) {
        lstep_queue_restart(&guesses->made[kind], 0);
        lstep_queue_restart(&guesses->verified[kind], 0);
    }
    guesses->position = 0;
    (void)lstep_session_allocated(session, lstep_names_void(session));
}
