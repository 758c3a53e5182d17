/* The model game's snapshots: its board, noise that does not compress, and a checksum. */
#include "sim/harness/world.h"

#include <stdlib.h>
#include <string.h>

void sim_give_snapshot(sim_run *run)
{
    sim_game *game = &run->game;
    const size_t noise_bytes = run->world->config.snapshot_bytes;
    const size_t size = sizeof game->owed + noise_bytes;
    void *reserved = NULL;
    if (game->owed.next_turn % 2)
        sim_expect_ok(run, "lstep_reserve_snapshot",
                      lstep_reserve_snapshot(run->session, size + 2 * sizeof(uint64_t), &reserved));
    uint8_t *bytes = reserved ? reserved : sim_alloc(size + sizeof(uint64_t));
    memcpy(bytes, &game->owed, sizeof game->owed);
    sim_fill(&(sim_random){game->owed.turns_hash}, bytes + sizeof game->owed, noise_bytes);
    const uint64_t checksum = lstep_hash(bytes, size);
    memcpy(bytes + size, &checksum, sizeof checksum);
    game->owes_snapshot = false;
    if (reserved) {
        sim_expect_ok(
            run, "lstep_commit_snapshot",
            lstep_commit_snapshot(run->session, game->owed.next_turn, size + sizeof checksum));
        return;
    }
    sim_expect_ok(
        run, "lstep_give_snapshot",
        lstep_give_snapshot(run->session, game->owed.next_turn, bytes, size + sizeof checksum));
    free(bytes);
}

bool sim_read_snapshot(sim_run *run, const lstep_snapshot *snapshot, sim_board *board)
{
    uint64_t checksum = 0;
    if (snapshot->byte_count < sizeof *board + sizeof checksum)
        return false;
    memcpy(board, snapshot->bytes, sizeof *board);
    if (board->world_tag != sim_mix(run->world->config.seed, 1))
        return false;
    const size_t size = snapshot->byte_count - sizeof checksum;
    memcpy(&checksum, (const uint8_t *)snapshot->bytes + size, sizeof checksum);
    SIM_REQUIRE(run, checksum == lstep_hash(snapshot->bytes, size), "snapshot: it is damaged");
    return true;
}
