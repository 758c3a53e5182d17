/* The input that the sides hold in one turn. */
#ifndef LSTEP_MATCH_HELD_H
#define LSTEP_MATCH_HELD_H

#include "base/buffer.h"

#include <lockstep/turns.h>

typedef struct lstep_held_input {
    uint64_t generation; /* Of the ownership that gave it; 0 where that does not matter. */
    lstep_player player;
    uint32_t size; /* Without the zeros at its end. */
    uint8_t bytes[LSTEP_INPUT_BYTES_MAX];
} lstep_held_input;

/* By player. A side that holds only zeros is not listed. */
typedef LSTEP_ARRAY(lstep_held_input) lstep_held_inputs;

/* The same without the memory. */
typedef struct lstep_held_list {
    const lstep_held_input *items;
    size_t count;
} lstep_held_list;

static inline lstep_held_list lstep_held_list_of(const lstep_held_inputs *held)
{
    return (lstep_held_list){held->items, held->count};
}

static inline lstep_held_list lstep_held_in(const lstep_turn *turn)
{
    return (lstep_held_list){turn->inputs, turn->input_count};
}

static inline void lstep_held_show(lstep_held_list held, lstep_turn *turn)
{
    turn->inputs = held.items;
    turn->input_count = (uint32_t)held.count;
}

/* Takes the zeros off the end. */
lstep_bytes lstep_input_trim(lstep_bytes input);
/* Trimmed, and followed by zeros to the full size. */
lstep_bytes lstep_held_by(lstep_held_list held, lstep_player player);
uint64_t lstep_held_generation(lstep_held_list held, lstep_player player);
uint64_t lstep_held_digest(lstep_held_list held);

/* Both are false when memory runs out. */
bool lstep_held_set(const lstep_allocator *allocator, lstep_held_inputs *held, lstep_player player,
                    uint64_t generation, lstep_bytes input);
bool lstep_held_assign(const lstep_allocator *allocator, lstep_held_inputs *held,
                       lstep_held_list from);

#endif
