#include "session/session.h"

void lstep_names_init(lstep_names *names, const lstep_allocator *allocator)
{
    *names = (lstep_names){.list = lstep_queue_make(allocator, 0),
                           .by_key.allocator = allocator,
                           .next_id = LSTEP_NAME_ID_MIN};
}

void lstep_names_free(lstep_names *names)
{
    lstep_queue_free(&names->list);
    lstep_registry_free(&names->by_key);
}

static lstep_entity_name *name_at(const lstep_names *names, uint64_t number)
{
    return lstep_queue_at(&names->list, number);
}

lstep_entity_name *lstep_name_by_key(const lstep_names *names, uint64_t key)
{
    uint64_t number = 0;
    return lstep_registry_get(&names->by_key, key, &number) ? name_at(names, number) : NULL;
}

lstep_entity_name *lstep_name_of(const lstep_names *names, lstep_id id)
{
    size_t at = 0;
    LSTEP_BISECT(at, lstep_queue_count(&names->list),
                 name_at(names, names->list.first + at)->first <= id);
    lstep_entity_name *name = at ? name_at(names, names->list.first + at - 1) : NULL;
    return name && id - name->first < name->count ? name : NULL;
}

lstep_entity_name *lstep_name_add(lstep_names *names, uint64_t key, uint32_t count, uint64_t turn)
{
    const uint64_t number = lstep_queue_end(&names->list);
    lstep_entity_name *name = count < LSTEP_ID_END - names->next_id
                                  ? lstep_queue_add(&names->list, 0, sizeof *name)
                                  : NULL;
    if (!name || !lstep_registry_put(&names->by_key, key, number)) {
        lstep_queue_drop_from(&names->list, number);
        return NULL;
    }
    *name =
        (lstep_entity_name){.first = names->next_id, .key = key, .used_turn = turn, .count = count};
    names->next_id += count;
    return name;
}

lstep_id lstep_names_resolve(const lstep_names *names, lstep_id id)
{
    const lstep_entity_name *name = lstep_name_of(names, id);
    if (name && !name->is_settled)
        return id;
    return name && name->id ? name->id + (id - name->first) : LSTEP_ID_NONE;
}

void lstep_name_set_guess(lstep_entity_name *name, lstep_id guess)
{
    name->guess = guess;
}

bool lstep_name_settle(lstep_session *session, lstep_entity_name *name, lstep_id id, uint64_t turn)
{
    const lstep_range swap = {name->first, id, name->count};
    name->is_settled = true;
    name->id = id;
    name->used_turn = turn;
    lstep_commands_follow_swap(session, swap);
    return lstep_ids_add_swap(session, swap, name->bound);
}

static void forget_oldest(lstep_names *names)
{
    const uint64_t key = name_at(names, names->list.first)->key;
    if (lstep_name_by_key(names, key) == name_at(names, names->list.first))
        (void)lstep_registry_remove(&names->by_key, key);
    lstep_queue_drop_before(&names->list, names->list.first + 1);
}

bool lstep_names_expire(lstep_session *session, uint64_t turn, uint64_t window)
{
    lstep_names *names = &session->names;
    for (uint64_t number = names->list.first; number < lstep_queue_end(&names->list); number++) {
        lstep_entity_name *name = name_at(names, number);
        if (name->guess)
            name->used_turn = turn;
        else if (turn <= name->used_turn + window)
            continue;
        else if (!name->is_settled && !lstep_name_settle(session, name, LSTEP_ID_NONE, turn))
            return false;
    }
    while (lstep_queue_count(&names->list) && name_at(names, names->list.first)->is_settled &&
           turn > name_at(names, names->list.first)->used_turn + window)
        forget_oldest(names);
    return true;
}

bool lstep_names_void(lstep_session *session)
{
    lstep_names *names = &session->names;
    LSTEP_EACH (swap, session->ids.swaps)
        if (swap->from >= LSTEP_NAME_ID_MIN)
            swap->to = LSTEP_ID_NONE;
    for (; lstep_queue_count(&names->list); forget_oldest(names)) {
        lstep_entity_name *name = name_at(names, names->list.first);
        if (!name->is_settled && !lstep_name_settle(session, name, LSTEP_ID_NONE, 0))
            return false;
    }
    return true;
}
