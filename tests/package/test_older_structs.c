/* A game built against another version's headers has shorter or longer structs than ours. */
#include <lockstep/lockstep.h>

#include <criterion/criterion.h>

#include <string.h>

enum { SIDE = LSTEP_PLAYER_PLAYABLE_MIN, JUNK = 0xFF, ROOM = 256 };

/* The start of a struct, followed by junk where the later fields would be. */
typedef struct {
    _Alignas(max_align_t) uint8_t bytes[ROOM];
} cut;

static cut cut_at(const void *whole, uint32_t size)
{
    cut result;
    memset(result.bytes, JUNK, ROOM);
    memcpy(result.bytes, whole, size);
    memcpy(result.bytes, &size, sizeof size);
    return result;
}

static const lstep_event *await(lstep_session *session, lstep_event_type type)
{
    for (int polls = 0; polls < 1000; polls++) {
        const lstep_event *event = lstep_poll(session);
        if (event && event->type == type)
            return event;
        if (!event)
            (void)lstep_wait(session, 10);
    }
    cr_assert_fail("event %d never came: %s", type, lstep_error(session));
    return NULL;
}

static lstep_session *start_with_short_structs(void)
{
    const cut limits =
        cut_at(&(lstep_limits){.command_bytes_max = 8}, offsetof(lstep_limits, command_refs_max));
    const cut config =
        cut_at(&(lstep_config){.flags = LSTEP_OFFLINE, .limits = (const void *)&limits},
               offsetof(lstep_config, allocator));
    const cut options = cut_at(&(lstep_start_options){.mode = LSTEP_MODE_WAIT},
                               offsetof(lstep_start_options, turn_us));
    lstep_session *session = NULL;
    cr_assert_eq(lstep_open((const void *)&config, &session), LSTEP_OK, "%s", lstep_error(session));
    cr_assert_eq(lstep_host(session), LSTEP_OK);
    cr_assert_eq(lstep_set_sides(session, &(lstep_side){SIDE, 0}, 1), LSTEP_OK);
    cr_assert_eq(lstep_ready(session, 1), LSTEP_OK);
    cr_assert_eq(lstep_start(session, (const void *)&options), LSTEP_OK);
    const lstep_start_info *start = await(session, LSTEP_EVENT_START)->start;
    cr_assert(start->turn_us == 0 && start->first_id == 1, "fields past the end take defaults");
    cr_assert_eq(lstep_loaded(session), LSTEP_OK);
    return session;
}

Test(older_structs, play_a_turn)
{
    lstep_session *session = start_with_short_structs();
    lstep_command whole = {.player = SIDE, .create_count = 1, .payload = "too long!"};
    whole.payload_size = 9;
    cut command = cut_at(&whole, offsetof(lstep_command, reserved));
    cr_assert_eq(lstep_submit(session, (const void *)&command, NULL), LSTEP_ERR_TOO_BIG);

    command = cut_at(&whole, offsetof(lstep_command, ref_count));
    const uint32_t receipt_size = offsetof(lstep_receipt, first_id);
    cut receipt = cut_at(&(lstep_receipt){0}, receipt_size);
    cr_assert_eq(lstep_submit(session, (const void *)&command, (void *)&receipt), LSTEP_OK);
    const cut expected = cut_at(&(lstep_receipt){.ticket = 1}, receipt_size);
    cr_assert_arr_eq(receipt.bytes, expected.bytes, ROOM);

    cr_assert_eq(lstep_end_turn(session, SIDE, 0), LSTEP_OK);
    const lstep_command *ran = lstep_turn_command(await(session, LSTEP_EVENT_TURN)->turn, 0);
    cr_assert(ran && ran->first_id == 1 && ran->ref_count == 0 && ran->payload_size == 0);
    lstep_close(session);
}

enum { GET_MATCH, GET_SIDE, GET_PEER, GET_STATS, QUERIES };

static cut query(lstep_session *session, int which, uint32_t size)
{
    cut answer;
    memset(answer.bytes, JUNK, ROOM);
    memcpy(answer.bytes, &size, sizeof size);
    void *info = &answer;
    const lstep_result result = which == GET_MATCH  ? lstep_get_match(session, info)
                                : which == GET_SIDE ? lstep_get_side(session, SIDE, info)
                                : which == GET_PEER
                                    ? lstep_get_peer(session, lstep_self(session), info)
                                    : lstep_get_stats(session, info);
    cr_assert_eq(result, LSTEP_OK, "%s", lstep_error(session));
    return answer;
}

Test(older_structs, queries_fill_as_far_as_the_size_goes)
{
    lstep_session *session = start_with_short_structs();
    for (int which = 0; which < QUERIES; which++) {
        const cut longest = query(session, which, ROOM);
        cr_assert_eq(longest.bytes[ROOM - 1], 0, "a field that we lack reads as zero");
        for (uint32_t size = 4; size < ROOM; size += 4)
            cr_assert_arr_eq(query(session, which, size).bytes, cut_at(&longest, size).bytes, ROOM,
                             "query %d with size %u", which, size);
    }
    lstep_close(session);
}

Test(newer_structs, are_refused_only_if_they_set_a_field_that_we_lack)
{
    struct {
        lstep_config config;
        uint64_t later_field;
    } newer = {.config = {.size = sizeof newer, .flags = LSTEP_OFFLINE}};
    lstep_session *session = NULL;
    cr_assert_eq(lstep_open(&newer.config, &session), LSTEP_OK);
    lstep_close(session);

    newer.later_field = 1;
    cr_assert_eq(lstep_open(&newer.config, &session), LSTEP_ERR_ARGUMENT);
    cr_assert_not_null(strstr(lstep_error(session), "lstep_config"));
    lstep_close(session);
}
