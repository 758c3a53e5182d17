#include <lockstep/turns.h>

const lstep_command *lstep_turn_command(const lstep_turn *turn, uint32_t index)
{
    if (!turn || index >= turn->command_count)
        return NULL;
    return (const lstep_command *)turn->commands + index;
}
