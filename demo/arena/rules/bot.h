/* Bots are part of the rules: every peer works their moves out, so they cost no traffic. */
#ifndef ARENA_RULES_BOT_H
#define ARENA_RULES_BOT_H

#include "rules/step.h"

struct controls bot_controls(const struct world *world, int ship);

#endif
