/* Motion within a turn: where the bodies are, how a shot curves, and what it meets. */
#ifndef GAME_RULES_FLIGHT_H
#define GAME_RULES_FLIGHT_H

#include "rules/world.h"

enum { TURN_STEPS = 400 };

/* Where every body is at one step. The sun is at the origin. */
struct sky {
    vector planets[PLANETS_MAX];
    int32_t spins[PLANETS_MAX];
    vector asteroids[ASTEROIDS];
};

/* Every step of the coming turn, for trying many shots cheaply. */
struct forecast {
    struct sky steps[TURN_STEPS + 1];
};

enum contact { IN_FLIGHT, MET_SUN, MET_ASTEROID, MET_SHIELD, MET_PLANET };

struct flight {
    vector position;
    vector velocity;
    int shooter;
    int steps;
    enum contact contact;
    int body;      /* The planet or asteroid that it met. */
    vector offset; /* From that planet's centre. */
    int site;      /* Where it landed, or the shield that stopped it. */
};

void sky_at(struct sky *sky, const struct world *world, int step);
void forecast_make(struct forecast *forecast, const struct world *world);

/* `angle` counts from straight up at the site. */
struct flight flight_launch(const struct sky *sky, int shooter, int site, int32_t angle,
                            int32_t power);

/* Moves a shot by one step, into `sky`, and notes what it meets. */
void flight_step(struct flight *flight, const struct world *world, const struct sky *sky);

/* Flies a shot to its end as if it were the only one. `path`, if not null, gets steps + 1 points.
 */
void flight_predict(struct flight *flight, const struct world *world,
                    const struct forecast *forecast, vector *path);

#endif
