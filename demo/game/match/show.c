#include "match/show.h"

#include <string.h>

#define STEPS_PER_SECOND 80.0F
#define HURRY 3.5F /* Once nothing is in flight. */
#define LAST_LOOK_SECONDS 0.5F
#define LONG_AGO 100.0F

void show_clear(struct show *show)
{
    memset(show, 0, sizeof *show);
    for (int i = 0; i < PLANETS_MAX; i++)
        show->fall_age[i] = LONG_AGO;
}

void show_begin(struct show *show, const struct battle *battle)
{
    show_clear(show);
    show->battle = *battle;
    show->playing = true;
    for (int i = 0; i < battle->shot_count; i++) {
        show->trails[i][0] = battle->shots[i].flight.position;
        show->shot_age[i] = -1;
    }
    for (int i = 0; i < PLANETS_MAX; i++)
        if (battle->world.planets[i].hull > 0)
            show->fall_age[i] = -1;
}

static bool take_step(struct show *show)
{
    if (!battle_step(&show->battle))
        return false;
    for (int i = 0; i < show->battle.shot_count; i++) {
        const struct flight *flight = &show->battle.shots[i].flight;
        show->trails[i][flight->steps] = flight->position;
    }
    return true;
}

static void grow_older(float *age, bool happened, float seconds)
{
    if (happened)
        *age = (*age < 0 ? 0 : *age) + seconds;
}

static void pass_time(struct show *show, float seconds)
{
    const struct battle *battle = &show->battle;
    for (int i = 0; i < battle->shot_count; i++)
        grow_older(&show->shot_age[i], battle->shots[i].flight.contact != IN_FLIGHT, seconds);
    for (int i = 0; i < PLANETS_MAX; i++)
        grow_older(&show->fall_age[i], battle->world.planets[i].hull == 0, seconds);
    if (battle->step == TURN_STEPS)
        show->rest += seconds;
    if (show->rest > LAST_LOOK_SECONDS)
        show->playing = false;
}

void show_advance(struct show *show, float seconds)
{
    bool flying = false;
    for (int i = 0; i < show->battle.shot_count; i++)
        flying |= show->shot_age[i] < 0.3F;
    if (show->playing)
        show->steps_due += seconds * STEPS_PER_SECOND * (flying ? 1 : HURRY);
    while (show->steps_due >= 1 && take_step(show))
        show->steps_due--;
    pass_time(show, seconds);
}

void show_skip(struct show *show)
{
    while (show->playing && take_step(show))
        continue;
    pass_time(show, LONG_AGO);
}
