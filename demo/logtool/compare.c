#include "compare.h"

#include "print.h"

#include <inttypes.h>
#include <string.h>

static bool bytes_differ(const void *left, size_t left_size, const void *right, size_t right_size)
{
    return left_size != right_size || (left_size && memcmp(left, right, left_size) != 0);
}

bool starts_differ(const replay files[2], const lstep_start_info *left,
                   const lstep_start_info *right)
{
    const struct {
        const char *name;
        bool differs;
    } parts[] = {
        {"game", strcmp(files[0].info.game, files[1].info.game) != 0},
        {"seed", left->seed != right->seed},
        {"mode", left->mode != right->mode},
        {"first ID", left->first_id != right->first_id},
        {"settings",
         bytes_differ(left->settings, left->settings_size, right->settings, right->settings_size)},
    };
    bool differ = false;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        if (parts[i].differs)
            printf("%s%s", differ ? ", " : "The starts differ: ", parts[i].name);
        differ |= parts[i].differs;
    }
    if (differ)
        printf(".\n");
    return differ;
}

static bool changes_differ(const lstep_turn *left, const lstep_turn *right)
{
    if (left->change_count != right->change_count)
        return true;
    for (uint32_t i = 0; i < left->change_count; i++) {
        const lstep_side_change *a = &left->changes[i];
        const lstep_side_change *b = &right->changes[i];
        if (a->player != b->player || a->flags != b->flags || a->state != b->state ||
            a->reason != b->reason)
            return true;
    }
    return false;
}

/* How two commands differ, or null. */
static const char *command_difference(const lstep_command *a, const lstep_command *b)
{
    if (!a || !b)
        return a ? "is in the first file alone" : "is in the second file alone";
    if (a->player != b->player)
        return "is another player's";
    if (a->create_count != b->create_count || a->first_id != b->first_id)
        return "creates other entities";
    if (bytes_differ(a->refs, a->ref_count * sizeof *a->refs, b->refs,
                     b->ref_count * sizeof *b->refs))
        return "refers to other entities";
    if (bytes_differ(a->payload, a->payload_size, b->payload, b->payload_size))
        return "has another payload";
    return NULL;
}

bool inputs_differ(const lstep_session *session, const lstep_turn *left, const lstep_turn *right)
{
    if (changes_differ(left, right)) {
        printf("The replays part at turn %" PRIu64 ": the side changes differ.\n", left->number);
        return true;
    }
    for (lstep_player side = 0;
         left->input_count + right->input_count && (side = lstep_next_side(session, side));)
        if (memcmp(lstep_turn_input(left, side), lstep_turn_input(right, side),
                   LSTEP_INPUT_BYTES_MAX) != 0) {
            printf("The replays part at turn %" PRIu64 ": side %" PRId32 " holds another input.\n",
                   left->number, side);
            return true;
        }
    for (uint32_t i = 0; i < left->command_count || i < right->command_count; i++) {
        const char *difference =
            command_difference(lstep_turn_command(left, i), lstep_turn_command(right, i));
        if (difference) {
            printf("The replays part at turn %" PRIu64 ": command %" PRIu32 " %s.\n", left->number,
                   i, difference);
            return true;
        }
    }
    return false;
}

static bool find_section(const replay *file, const char *wanted, uint64_t *hash)
{
    const char *section = NULL;
    for (uint32_t i = 0; (section = lstep_recorded_section(file->session, i, hash)); i++)
        if (!strcmp(section, wanted))
            return true;
    return false;
}

bool hashes_differ(const replay files[2], uint64_t turn, bool *compared)
{
    uint64_t hashes[2] = {0};
    const char *section = NULL;
    for (uint32_t i = 0; (section = lstep_recorded_section(files[0].session, i, &hashes[0])); i++) {
        if (!find_section(&files[1], section, &hashes[1]))
            continue;
        *compared = true;
        if (hashes[0] == hashes[1])
            continue;
        printf("The replays part at turn %" PRIu64 ", section \"%s\":\n", turn, section);
        for (int side = 0; side < 2; side++) {
            printf("  %016" PRIx64 "  ", hashes[side]);
            print_plain(stdout, files[side].path);
            printf("\n");
        }
        return true;
    }
    return false;
}
