/* The game's whole state between two turns, and the numbers that balance it. */
#ifndef GAME_RULES_WORLD_H
#define GAME_RULES_WORLD_H

#include "rules/geometry.h"

#include <lockstep/lockstep.h>
#include <stdbool.h>

enum {
    PLANETS_MIN = 2,
    PLANETS_MAX = 6,
    ASTEROIDS = 12,
    SITES = 10, /* Places for a building around a planet. */
    NO_PLANET = -1,
    TURN_SWEEP = FULL_CIRCLE / 12, /* How far every body goes in a turn. */
    /* The map numbers its planets and asteroids itself; buildings get the IDs from here on. */
    FIRST_BUILDING_ID = 100
};

/* In map units. */
enum {
    SUN_RADIUS = 42,
    PLANET_RADIUS = 30,
    MUZZLE_RADIUS = 41,
    SHIELD_RADIUS = 55,
    ASTEROID_RADIUS_MAX = 12,
    PLANET_ORBIT = 250,
    ORBIT_MAX = 320, /* The mean radius of any orbit. */
    SWING = 70       /* How far an orbit strays from its mean radius. */
};

enum {
    HULL_MAX = 100,
    ENERGY_AT_START = 16,
    ENERGY_MAX = 40,
    BASE_INCOME = 4,
    PLANT_INCOME = 2,
    ASTEROID_BOUNTY = 6,
    SHOT_COST = 2,
    SHOT_DAMAGE = 9,
    BUILDING_HEALTH = 3,
    SHIELD_CHARGES = 2, /* Shots that one shield stops in a turn. */
    POWER_MAX = 100,
    FIELD_OF_FIRE = FULL_CIRCLE * 5 / 18, /* To each side of straight up. */
    CALM_TURNS = 15, /* Then the sun flares, harder each turn, so that every match ends. */
    FLARE_DAMAGE = 3
};

enum building_kind { NOTHING, PLANT, GUN, SHIELD, BUILDING_KINDS };

struct building {
    lstep_id id;
    int32_t kind;
    int32_t health;
    int32_t charges; /* A shield's. */
    int32_t angle;   /* A gun's, from straight up. */
    int32_t power;   /* A gun's; 0 unless it fires this turn. */
};

/* Every body circles the sun at the same rate, so none ever meet, on an off-centre orbit of its
 * own, so the lines of fire between them change each turn. */
struct orbit {
    int32_t radius;
    int32_t angle;    /* At the start of the turn. */
    int32_t aphelion; /* The angle at which it is furthest from the sun. */
};

struct planet {
    lstep_id id;
    struct orbit orbit;
    int32_t hull; /* 0 once it has fallen. */
    int32_t energy;
    struct building sites[SITES];
};

struct asteroid {
    lstep_id id;
    lstep_player owner;
    struct orbit orbit;
    int32_t radius; /* 0 once it is mined. */
};

struct world {
    uint64_t turn; /* The next to be played. */
    uint64_t dice;
    int32_t planet_count;
    struct planet planets[PLANETS_MAX];
    struct asteroid asteroids[ASTEROIDS];
};

void world_create(struct world *world, uint64_t seed, int planet_count);

/* Planet n is player 128 + n in every match, save and replay. */
lstep_player planet_player(int index);
/* NO_PLANET if the player has none in this world. */
int world_planet_of(const struct world *world, lstep_player player);

int world_standing(const struct world *world);
bool world_is_over(const struct world *world);
/* The standing planet with the most hull, or NO_PLANET if none stands. */
int world_leader(const struct world *world);
/* What the sun takes from every planet at the end of a turn, counted from 0. */
int32_t flare_in_turn(uint64_t turn);

int planet_count_of(const struct planet *planet, enum building_kind kind);
int32_t planet_income(const struct planet *planet);
/* The site of the building with this ID, or -1. */
int planet_site_of(const struct planet *planet, lstep_id id);

vector orbit_point(const struct orbit *orbit, int32_t angle);

/* A planet keeps one face to the sun. `spin` is its angle in orbit, and site 0 faces outwards. */
int32_t site_angle(int32_t spin, int site);
/* The site that lies most nearly in this direction from a planet's centre. */
int site_facing(int32_t spin, vector direction);
int32_t building_cost(enum building_kind kind);

#endif
