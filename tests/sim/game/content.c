/* The model game's content: noise, made from an item's size alone, so that any peer can check it.
 */
#include "sim/harness/world.h"

#include <stdlib.h>

enum { GIVES_PERCENT = 25, SPOILS_PERCENT = 20 };

static uint8_t *make_bytes(size_t size)
{
    uint8_t *bytes = sim_alloc(size);
    sim_fill(&(sim_random){size}, bytes, size);
    return bytes;
}

lstep_result sim_set_content(sim *world, int peer, const uint32_t *sizes, size_t count)
{
    lstep_content items[LSTEP_CONTENT_MAX];
    for (size_t i = 0; i < count; i++) {
        uint8_t *bytes = make_bytes(sizes[i]);
        (void)lstep_name_content(bytes, sizes[i], &items[i]);
        free(bytes);
    }
    sim_note(world, peer, "lists %zu items of content", count);
    return lstep_set_content(sim_session(world, peer), items, count);
}

static void answer(sim_run *run, const lstep_content *content)
{
    lstep_match_info match = {.size = sizeof match};
    (void)lstep_get_match(run->session, &match);
    /* In a random match any peer may have it installed, and a copy may be damaged. */
    const bool is_host = match.host == run->id;
    const bool by_chance = run->world->strict && sim_chance(&run->game.random, GIVES_PERCENT);
    if (!is_host && !by_chance && !run->peer->has_content) {
        sim_expect_ok(run, "lstep_fetch_content", lstep_fetch_content(run->session, content));
        return;
    }
    uint8_t *bytes = make_bytes(content->byte_count);
    bytes[0] ^= by_chance && !is_host && !run->peer->has_content &&
                sim_chance(&run->game.random, SPOILS_PERCENT);
    sim_expect_ok(run, "lstep_give_content",
                  lstep_give_content(run->session, content, bytes, content->byte_count));
    free(bytes);
}

static void check_bytes(sim_run *run, const lstep_content_info *info)
{
    const size_t size = info->content.byte_count;
    uint8_t *right = make_bytes(size);
    SIM_REQUIRE(
        run, info->state == LSTEP_CONTENT_READY && info->bytes && !memcmp(info->bytes, right, size),
        "content: item %u is missing or wrong", info->index);
    free(right);
}

void sim_handle_content(sim_run *run, const lstep_event *event)
{
    lstep_content_info info = {.size = sizeof info};
    if (run->peer->by_hand & SIM_CONTENT)
        return;
    if (event->type == LSTEP_EVENT_CONTENT_WANTED)
        answer(run, &event->content->content);
    if (event->type == LSTEP_EVENT_CONTENT)
        check_bytes(run, event->content);
    for (uint32_t i = 0; event->start && !lstep_get_content(run->session, i, &info); i++)
        check_bytes(run, &info);
}

static bool is_to_be_had(sim_run *run, const lstep_content *content)
{
    sim *world = run->world;
    bool found = false;
    for (int peer = 0; peer < world->peer_count; peer++) {
        lstep_content_info info = {.size = sizeof info};
        lstep_session *other = world->peers[peer]->run->session;
        if (!sim_in_match(world, peer) || !sim_share_a_fork(run, world->peers[peer]->run))
            continue;
        for (uint32_t i = 0; !lstep_get_content(other, i, &info); i++)
            found |=
                info.state == LSTEP_CONTENT_READY && info.content.byte_count == content->byte_count;
    }
    return found;
}

void sim_find_lost_content(sim_run *run)
{
    lstep_content_info info = {.size = sizeof info};
    for (uint32_t i = 0; !lstep_get_content(run->session, i, &info); i++) {
        if (info.state != LSTEP_CONTENT_FETCHING || is_to_be_had(run, &info.content))
            continue;
        uint8_t *bytes = make_bytes(info.content.byte_count);
        sim_note(run->world, run->peer->index, "finds item %u elsewhere", i);
        sim_expect_ok(
            run, "lstep_give_content",
            lstep_give_content(run->session, &info.content, bytes, info.content.byte_count));
        free(bytes);
    }
}

void sim_install_content(sim *world, int peer)
{
    sim_peer_at(world, peer)->has_content = true;
}
