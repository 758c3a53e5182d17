/* The parts of a LockstepTurn that C reads through functions. */
#include "generated.h"
#include "instances.h"
#include "values.h"

#include <stdlib.h>
#include <string.h>

typedef struct input {
    lstep_player player;
    uint8_t bytes[LSTEP_INPUT_BYTES_MAX];
} input;

/* It has only the inputs that are not all zeros. */
typedef struct turn_state {
    input *inputs;
    size_t count;
} turn_state;

static const uint8_t no_input[LSTEP_INPUT_BYTES_MAX] = {0};

static void read_turn(instance *self, const void *source)
{
    const lstep_turn *turn = source;
    turn_state *state = self->state;
    variant *commands = field_named(self, "commands");
    for (uint32_t i = 0; i < turn->command_count; i++)
        append_struct(commands, &command_class, lstep_turn_command(turn, i));

    state->inputs = turn->input_count ? malloc(turn->input_count * sizeof(input)) : NULL;
    for (lstep_player player = LSTEP_PLAYER_PLAYABLE_MIN;
         state->inputs && state->count < turn->input_count && player < LSTEP_PLAYER_END; player++) {
        const void *bytes = lstep_turn_input(turn, player);
        if (memcmp(bytes, no_input, sizeof no_input)) {
            state->inputs[state->count].player = player;
            memcpy(state->inputs[state->count++].bytes, bytes, sizeof no_input);
        }
    }
}

static void destroy(instance *self)
{
    free(((turn_state *)self->state)->inputs);
}

const class_hooks turn_hooks = {
    .state_size = sizeof(turn_state), .read = read_turn, .destroy = destroy};

void turn_get_input(method_call *call)
{
    const turn_state *state = call->self->state;
    const uint8_t *bytes = no_input;
    for (size_t i = 0; i < state->count; i++)
        if (state->inputs[i].player == call->arguments[0].number)
            bytes = state->inputs[i].bytes;
    make_packed(&call->result, TYPE(PACKED_BYTE_ARRAY), bytes, sizeof no_input);
}
