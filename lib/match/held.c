#include "match/held.h"

#include <lockstep/state.h>

#include <string.h>

lstep_bytes lstep_input_trim(lstep_bytes input)
{
    while (input.size && !input.data[input.size - 1])
        input.size--;
    return input;
}

static size_t position_of(lstep_held_list held, lstep_player player)
{
    size_t at = 0;
    LSTEP_BISECT(at, held.count, held.items[at].player < player);
    return at;
}

static const lstep_held_input *find(lstep_held_list held, lstep_player player)
{
    static const lstep_held_input nothing;
    const size_t at = position_of(held, player);
    return at < held.count && held.items[at].player == player ? &held.items[at] : &nothing;
}

lstep_bytes lstep_held_by(lstep_held_list held, lstep_player player)
{
    const lstep_held_input *input = find(held, player);
    return (lstep_bytes){input->bytes, input->size};
}

uint64_t lstep_held_generation(lstep_held_list held, lstep_player player)
{
    return find(held, player)->generation;
}

uint64_t lstep_held_digest(lstep_held_list held)
{
    const size_t head_bytes =
        offsetof(lstep_held_input, bytes) - offsetof(lstep_held_input, player);
    uint64_t digest = 0;
    for (size_t i = 0; i < held.count; i++)
        digest += lstep_hash((const uint8_t *)&held.items[i] + offsetof(lstep_held_input, player),
                             head_bytes + held.items[i].size);
    return digest;
}

bool lstep_held_set(const lstep_allocator *allocator, lstep_held_inputs *held, lstep_player player,
                    uint64_t generation, lstep_bytes input)
{
    const size_t at = position_of(lstep_held_list_of(held), player);
    const bool is_listed = at < held->count && held->items[at].player == player;
    input = lstep_input_trim(input);
    if (!input.size) {
        if (is_listed)
            LSTEP_REMOVE(*held, at);
        return true;
    }
    if (!is_listed) {
        if (!LSTEP_RESERVE(allocator, *held, held->count + 1))
            return false;
        LSTEP_OPEN_GAP(*held, at);
    }
    held->items[at] = (lstep_held_input){
        .generation = generation, .player = player, .size = (uint32_t)input.size};
    memcpy(held->items[at].bytes, input.data, input.size);
    return true;
}

bool lstep_held_assign(const lstep_allocator *allocator, lstep_held_inputs *held,
                       lstep_held_list from)
{
    if (!LSTEP_RESERVE(allocator, *held, from.count))
        return false;
    lstep_copy(held->items, from.items, from.count * sizeof *from.items);
    held->count = from.count;
    return true;
}
