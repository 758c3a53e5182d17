/* Walks two replays side by side. Either may begin later, end sooner or have gaps. */
#include "commands.h"
#include "common/messages.h"
#include "compare.h"
#include "print.h"

#include <inttypes.h>

typedef struct cursor {
    const lstep_event *event; /* A TURN, a SNAPSHOT at a gap, or null at the end. */
    uint64_t turn;            /* Of a gap, its first. */
    uint64_t next_turn;
} cursor;

typedef struct tally {
    uint64_t turns;
    uint64_t hashed_turns;
    uint64_t first_turn;
    uint64_t end_turn;
} tally;

static void advance(replay *file, cursor *at)
{
    do {
        at->event = replay_next(file);
        at->turn = at->next_turn;
        if (at->event)
            at->next_turn = at->event->turn ? at->turn + 1 : at->event->snapshot->next_turn;
    } while (at->event && at->next_turn == at->turn);
}

/* At a gap, the hashes are those of the first turn that was undone. */
static bool turns_differ(const replay files[2], const cursor at[2], tally *agreed)
{
    const bool both_have_it = at[0].event->turn && at[1].event->turn;
    bool hashed = false;
    if ((both_have_it && inputs_differ(files[0].session, at[0].event->turn, at[1].event->turn)) ||
        hashes_differ(files, at[0].turn, &hashed))
        return true;
    if (both_have_it) {
        agreed->first_turn = agreed->turns++ ? agreed->first_turn : at[0].turn;
        agreed->hashed_turns += hashed;
        agreed->end_turn = at[0].turn + 1;
    }
    return false;
}

static void mention_gap(const replay *file, const cursor *at)
{
    if (!at->event || !at->event->snapshot || at->next_turn <= file->info.first_turn)
        return;
    print_plain(stdout, file->path);
    printf(" has a snapshot in place of ");
    print_turn_range(at->turn, at->next_turn);
    printf(".\n");
}

static bool find_difference(replay files[2], tally *agreed)
{
    cursor at[2] = {0};
    advance(&files[0], &at[0]);
    advance(&files[1], &at[1]);
    while (at[0].event && at[1].event) {
        const bool behind[2] = {at[0].turn <= at[1].turn, at[1].turn <= at[0].turn};
        const bool differ = behind[0] && behind[1] && turns_differ(files, at, agreed);
        for (int side = 0; side < 2; side++) {
            if (behind[side])
                mention_gap(&files[side], &at[side]);
            if (behind[side] && !differ)
                advance(&files[side], &at[side]);
        }
        if (differ)
            return true;
    }
    return false;
}

static void mention_ranges(const replay files[2])
{
    if (files[0].info.first_turn == files[1].info.first_turn &&
        files[0].info.end_turn == files[1].info.end_turn)
        return;
    for (int side = 0; side < 2; side++) {
        print_plain(stdout, files[side].path);
        printf(" holds ");
        print_turn_range(files[side].info.first_turn, files[side].info.end_turn);
        printf(".\n");
    }
}

static int compare_files(replay files[2])
{
    const lstep_event *left = replay_next(&files[0]);
    const lstep_event *right = replay_next(&files[1]);
    if (!left || !right)
        return EXIT_TROUBLE;
    const bool other_start = starts_differ(files, left->start, right->start);
    mention_ranges(files);
    tally agreed = {0};
    if (find_difference(files, &agreed))
        return EXIT_FAULT;
    if (files[0].failed || files[1].failed)
        return EXIT_TROUBLE;
    if (!agreed.turns) {
        complain("the files have no turn in common");
        return EXIT_TROUBLE;
    }
    printf("The replays agree on what both hold of ");
    print_turn_range(agreed.first_turn, agreed.end_turn);
    printf(": %" PRIu64 " compared, %" PRIu64 " with hashes.\n", agreed.turns, agreed.hashed_turns);
    return other_start ? EXIT_FAULT : EXIT_FINE;
}

int run_diff(const char *left_path, const char *right_path)
{
    replay files[2];
    replay_open(&files[0], left_path);
    replay_open(&files[1], right_path);
    const int status = compare_files(files);
    replay_close(&files[0]);
    replay_close(&files[1]);
    return status;
}
