/* Plays the game's rules with no session, numbering buildings as a coordinator would. */
#ifndef TESTS_GAME_TABLE_H
#define TESTS_GAME_TABLE_H

#include "rules/battle.h"
#include "rules/bot.h"

struct table {
    struct world world;
    struct forecast forecast;
    struct battle battle; /* The last one. */
    lstep_id next_id;
};

void table_set(struct table *table, uint64_t seed, int planets);

/* Fails the test if the rules refuse the order. */
lstep_id table_build(struct table *table, int planet, enum building_kind kind, int site);

/* Aims a gun so that, scatter aside, it meets `body` in this way. Gives the predicted flight. */
struct flight table_aim_at(struct table *table, int planet, int site, enum contact contact,
                           int body);

void table_let_bots_play(struct table *table);
void table_run_turn(struct table *table);

#endif
