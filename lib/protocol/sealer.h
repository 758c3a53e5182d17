/* Making one turn out of the sides' queues. */
#ifndef LSTEP_PROTOCOL_SEALER_H
#define LSTEP_PROTOCOL_SEALER_H

#include "protocol/core.h"

/* Whether the next turn would hold a change or a command. */
bool lstep_turn_has_content(const lstep_core *core);

void lstep_seal_turn(lstep_core *core);

#endif
