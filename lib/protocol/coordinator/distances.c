/* Bounds on the round trip between any two peers, which every peer's waits follow. */
#include "protocol/coordinator/median.h"
#include "protocol/coordinator/parts.h"

enum { ROUND_TRIP_US_USUAL_MAX = 1000000 };

/* The two longest of the coordinator's round trips. */
typedef struct longest_two {
    uint32_t first_us;
    uint32_t second_us;
} longest_two;

static void consider(longest_two *longest, uint32_t round_trip_us)
{
    longest->second_us =
        (uint32_t)lstep_max(longest->second_us, lstep_min(longest->first_us, round_trip_us));
    longest->first_us = (uint32_t)lstep_max(longest->first_us, round_trip_us);
}

/* Two peers are rarely further apart than by way of the coordinator. */
static uint32_t bound(const lstep_coordinator_state *coordinator, uint32_t last_us,
                      longest_two longest)
{
    const uint64_t sum_us = lstep_min((uint64_t)longest.first_us + longest.second_us,
                                      lstep_max(longest.first_us, ROUND_TRIP_US_USUAL_MAX));
    /* A new coordinator has yet to measure the peers that are furthest. */
    const bool is_new = coordinator->context->now_us <
                        coordinator->since_us + 4 * lstep_peer_timeout_us(coordinator->contacts);
    return (uint32_t)lstep_max(sum_us, is_new ? last_us : 0);
}

void lstep_measure_round_trips(lstep_coordinator_state *coordinator)
{
    longest_two players = {0};
    longest_two peers = {0};
    lstep_median median = {0};
    LSTEP_EACH (account, coordinator->accounts) {
        const lstep_member *member = lstep_match_member(&coordinator->log->match, (*account)->peer);
        if (!member || (member->departed && !member->votes))
            continue;
        if (member->seat_count && !member->silent && (*account)->follower->round_trip_us)
            lstep_median_add(&median, (*account)->follower->round_trip_us);
        consider(&peers, (*account)->follower->round_trip_us);
        if (member->votes || !member->profile.observer ||
            member->peer == coordinator->log->match.appointed)
            consider(&players, (*account)->follower->round_trip_us);
    }
    const lstep_round_trips *known = &coordinator->contacts->round_trips;
    /* A new coordinator has measured only its way to the last. */
    if (median.count || known->own_us || coordinator->accounts.count == 1)
        coordinator->median_us = median.count ? lstep_median_of(&median) : known->own_us;
    lstep_set_own_round_trip(coordinator->contacts, 0);
    lstep_set_round_trip_bounds(coordinator->contacts,
                                bound(coordinator, known->between_players_us, players),
                                known->between_peers_us);
    lstep_set_round_trip_bounds(coordinator->contacts, known->between_players_us,
                                bound(coordinator, known->between_peers_us, peers));
}
