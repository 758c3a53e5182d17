#include "shootout.h"

#include "report.h"

#include "net/support/virtual.h"

#include <stdlib.h>

enum { SET_UP_MS_MAX = 60000, WARM_UP_MS = 12000, JOINERS_AT_ONCE = 32 };

void shootout_run_ms(shootout *running, uint64_t duration_ms)
{
    for (uint64_t ms = 0; ms < duration_ms; ms++) {
        for (size_t i = 0; i < running->count; i++)
            shooter_run(&running->games[i]);
        virtual_advance(1000);
    }
}

static void await_join(shootout *match, const shooter *game)
{
    for (unsigned ms = 0; !game->has_joined; ms++) {
        if (ms == SET_UP_MS_MAX)
            report_failure("a peer never joined");
        shootout_run_ms(match, 1);
    }
}

static shooter *add_game(shootout *to)
{
    shooter_open(&to->games[to->count], &to->rules, to->count, to->count ? to->games : NULL);
    return &to->games[to->count++];
}

void shootout_add_player(shootout *joined)
{
    const shooter *game = add_game(joined);
    await_join(joined, game);
    shooter_check(game, lstep_claim(game->session, LSTEP_PLAYER_ANY));
}

static void fill_lobby(shootout *filled, size_t count)
{
    lstep_side sides[SHOOTERS_MAX] = {{0}};
    for (size_t i = 0; i < filled->rules.players; i++)
        sides[i].player = LSTEP_PLAYER_PLAYABLE_MIN + (lstep_player)i;
    const shooter *host = add_game(filled);
    shooter_check(host, lstep_set_sides(host->session, sides, filled->rules.players));
    while (filled->count < count) {
        const shooter *game = add_game(filled);
        if (filled->count % JOINERS_AT_ONCE == 0)
            await_join(filled, game);
    }
    for (const shooter *game = filled->games; game < filled->games + count; game++) {
        await_join(filled, game);
        shooter_check(game, lstep_ready(game->session, 1));
    }
}

shootout *shootout_start(const shooter_rules *rules, size_t spare_sides, uint64_t seed)
{
    virtual_reset(seed);
    virtual_set_core((virtual_path){.delay_us = 50000, .jitter_us = 5000, .loss_percent = 5});
    shootout *started = calloc(1, sizeof *started + rules->players * sizeof *started->games);
    if (!started)
        report_failure("out of memory");
    started->rules = *rules;
    fill_lobby(started, rules->players - spare_sides);
    const lstep_start_options options = {.size = sizeof options,
                                         .mode = rules->ahead_turns ? LSTEP_MODE_WAIT
                                                                    : LSTEP_MODE_CLOCK,
                                         .turn_us = SHOOTER_TURN_US,
                                         .first_id = SHOOTERS_MAX + 1,
                                         .hint_peers_max = rules->hint_peers_max};
    lstep_result result = LSTEP_ERR_NOT_READY;
    for (unsigned ms = 0; result == LSTEP_ERR_NOT_READY && ms < SET_UP_MS_MAX; ms += 10) {
        shootout_run_ms(started, 10);
        result = lstep_start(started->games->session, &options);
    }
    shooter_check(started->games, result);
    shootout_run_ms(started, rules->players == SHOOTERS_MAX ? WARM_UP_MS / 3 : WARM_UP_MS);
    shootout_mark(started);
    return started;
}

void shootout_end(shootout *ended)
{
    for (size_t i = 0; i < ended->count; i++)
        shooter_close(&ended->games[i]);
    free(ended);
}

void shootout_mark(shootout *marked)
{
    for (size_t i = 0; i < marked->count; i++)
        shooter_mark(&marked->games[i]);
}

void shootout_add_up(const shootout *of, size_t first, size_t end, shooter_tally *sum)
{
    for (const shooter *game = of->games + first; game < of->games + end; game++) {
        const shooter_tally *tally = &game->tally;
#define ADD(field) sum->field += tally->field
        ADD(frames), ADD(stalled_frames), ADD(allocating_frames), ADD(cpu_ns), ADD(changes),
            ADD(changes_unshown), ADD(turns), ADD(turns_without_input), ADD(hitches), ADD(reruns),
            ADD(copies), ADD(entities), ADD(sprites_wrong), ADD(sprites_remade), ADD(sounds_lost),
            ADD(sounds_repeated), ADD(withdrawn), ADD(desyncs);
#undef ADD
        sum->most_turns_in_a_frame =
            lstep_max(sum->most_turns_in_a_frame, tally->most_turns_in_a_frame);
        sum->longest_freeze_us = lstep_max(
            sum->longest_freeze_us,
            game->session ? lstep_max(tally->longest_freeze_us, virtual_now_us() - game->moved_us)
                          : 0);
        LSTEP_EACH (sample, tally->seen)
            samples_add(&sum->seen, *sample);
        LSTEP_EACH (sample, tally->depths)
            samples_add(&sum->depths, *sample);
    }
}

lstep_stats shootout_stats(const shootout *of, size_t game)
{
    lstep_stats stats = {.size = sizeof stats};
    shooter_check(&of->games[game], lstep_get_stats(of->games[game].session, &stats));
    return stats;
}
