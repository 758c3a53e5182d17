/* SplitMix64: the only source of chance in a world. */
#ifndef SIM_HARNESS_RANDOM_H
#define SIM_HARNESS_RANDOM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct sim_random {
    uint64_t state;
} sim_random;

static inline uint64_t sim_mix(uint64_t hash, uint64_t value)
{
    uint64_t bits = (hash ^ value) + UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

static inline uint64_t sim_draw(sim_random *random)
{
    random->state += UINT64_C(0x9E3779B97F4A7C15);
    return sim_mix(random->state, 0);
}

/* 0 if `end` is. */
static inline uint32_t sim_below(sim_random *random, size_t end)
{
    return (uint32_t)((sim_draw(random) >> 32) * end >> 32);
}

static inline uint32_t sim_between(sim_random *random, uint32_t least, uint32_t most)
{
    return least + sim_below(random, most - least + 1);
}

static inline bool sim_chance(sim_random *random, uint32_t percent)
{
    return percent && sim_below(random, 100) < percent;
}

static inline void sim_fill(sim_random *random, void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)sim_draw(random);
}

#endif
