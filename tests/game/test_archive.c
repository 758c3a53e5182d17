#include "game/table.h"
#include "rules/archive.h"

#include <criterion/criterion.h>
#include <string.h>

static struct table table;
static struct table copy;
static struct archive archive;

static void play_three_turns(void)
{
    table_set(&table, 3, 3);
    for (int turn = 0; turn < 3; turn++) {
        table_let_bots_play(&table);
        table_run_turn(&table);
    }
    archive_world(&archive, &table.world);
}

TestSuite(archive, .init = play_three_turns);

Test(archive, a_restored_world_plays_on_alike)
{
    copy = table;
    world_create(&copy.world, 99, 2);
    cr_assert(restore_world(&copy.world, archive.bytes, archive.size));
    for (int turn = 0; turn < 3; turn++) {
        table_let_bots_play(&table);
        table_run_turn(&table);
        table_let_bots_play(&copy);
        table_run_turn(&copy);
        cr_assert_eq(world_hash(&copy.world), world_hash(&table.world));
    }
}

Test(archive, any_other_length_is_refused)
{
    for (size_t size = 0; size <= archive.size + 1; size++)
        cr_assert_eq(restore_world(&copy.world, archive.bytes, size), size == archive.size, "%zu",
                     size);
}

/* The sanitizers watch the turn. */
Test(archive, a_damaged_world_is_refused_or_playable)
{
    int refused = 0;
    table_let_bots_play(&table);
    archive_world(&archive, &table.world);
    for (size_t at = 0; at < archive.size; at += 5) {
        archive.bytes[at] ^= 0xC1;
        if (restore_world(&copy.world, archive.bytes, archive.size))
            table_run_turn(&copy);
        else
            refused++;
        archive.bytes[at] ^= 0xC1;
    }
    cr_assert_gt(refused, 100);
}

Test(archive, a_difference_shows_in_its_own_section)
{
    struct archive other;
    table.world.planets[1].sites[2].health ^= 1;
    archive_world(&other, &table.world);
    for (int i = 0; i < SECTIONS; i++)
        cr_assert_eq(section_hash(&archive, i) != section_hash(&other, i),
                     !strcmp(section_name(i), "buildings"));
}
