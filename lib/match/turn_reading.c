/* Reading a turn. */
#include "match/held.h"

const lstep_command *lstep_turn_command(const lstep_turn *turn, uint32_t index)
{
    if (!turn || index >= turn->command_count)
        return NULL;
    return (const lstep_command *)turn->commands + index;
}

const void *lstep_turn_input(const lstep_turn *turn, lstep_player player)
{
    return lstep_held_by(turn ? lstep_held_in(turn) : (lstep_held_list){0}, player).data;
}
