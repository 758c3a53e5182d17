/* Copies of the events that each session has given. */
#include "sim/harness/world.h"

#include <stdlib.h>
#include <string.h>

#define KEEP(world, pointer) sim_keep_copy(world, pointer, sizeof *(pointer))
#define KEEP_ARRAY(world, pointer, count) sim_keep_copy(world, pointer, (count) * sizeof *(pointer))

static void keep_command_parts(sim *world, lstep_command *command)
{
    command->refs = KEEP_ARRAY(world, command->refs, command->ref_count);
    command->payload = sim_keep_copy(world, command->payload, command->payload_size);
}

static const lstep_turn *keep_turn(sim *world, const lstep_turn *original)
{
    lstep_turn *turn = KEEP(world, original);
    lstep_command *commands =
        KEEP_ARRAY(world, lstep_turn_command(original, 0), original->command_count);
    for (uint32_t i = 0; i < turn->command_count; i++)
        keep_command_parts(world, &commands[i]);
    turn->commands = commands;
    turn->changes = KEEP_ARRAY(world, turn->changes, turn->change_count);
    turn->inputs = KEEP_ARRAY(world, lstep_held_in(original).items, turn->input_count);
    return turn;
}

static const lstep_remap *copy_remap(const lstep_remap *original)
{
    LSTEP_ARRAY(lstep_range) ranges = {0};
    for (const lstep_range *range; (range = lstep_remap_range(original, ranges.count));)
        SIM_PUSH(ranges, *range);
    lstep_remap *remap = NULL;
    SIM_NEED_MEMORY(lstep_remap_create(ranges.items, ranges.count, &remap) == LSTEP_OK);
    free(ranges.items);
    return remap;
}

static void keep_match_details(sim *world, lstep_event *event)
{
    if (event->remap)
        event->remap = copy_remap(event->remap);
    if (event->turn)
        event->turn = keep_turn(world, event->turn);
    if (event->start) {
        lstep_start_info *start = KEEP(world, event->start);
        start->settings = sim_keep_copy(world, start->settings, start->settings_size);
        start->sides = KEEP_ARRAY(world, start->sides, start->side_count);
        event->start = start;
    }
    if (event->dropped) {
        lstep_command *dropped = KEEP(world, event->dropped);
        keep_command_parts(world, dropped);
        event->dropped = dropped;
    }
    if (event->snapshot) {
        lstep_snapshot *snapshot = KEEP(world, event->snapshot);
        snapshot->bytes = sim_keep_copy(world, snapshot->bytes, snapshot->byte_count);
        event->snapshot = snapshot;
    }
}

static void keep_news_details(sim *world, lstep_event *event)
{
    event->copy = KEEP(world, event->copy);
    event->pause = KEEP(world, event->pause);
    event->roles = KEEP(world, event->roles);
    event->missed = KEEP(world, event->missed);
    event->progress = KEEP(world, event->progress);
    if (event->content) {
        lstep_content_info *content = KEEP(world, event->content);
        content->bytes = sim_keep_copy(world, content->bytes, content->content.byte_count);
        event->content = content;
    }
    if (event->notice) {
        lstep_notice *notice = KEEP(world, event->notice);
        notice->text = KEEP_ARRAY(world, notice->text, strlen(notice->text) + 1);
        event->notice = notice;
    }
    if (event->waiting) {
        lstep_waiting *waiting = KEEP(world, event->waiting);
        waiting->players = KEEP_ARRAY(world, waiting->players, waiting->player_count);
        event->waiting = waiting;
    }
    if (event->message) {
        lstep_message *message = KEEP(world, event->message);
        message->bytes = sim_keep_copy(world, message->bytes, message->byte_count);
        event->message = message;
    }
    if (event->desync) {
        lstep_desync *desync = KEEP(world, event->desync);
        desync->peers = KEEP_ARRAY(world, desync->peers, desync->peer_count);
        desync->section = KEEP_ARRAY(world, desync->section, strlen(desync->section) + 1);
        event->desync = desync;
    }
}

void sim_record_event(sim_run *run, const lstep_event *event)
{
    sim *world = run->world;
    run->counts[event->type]++;
    if (world->config.unwatched)
        return;
    lstep_event *copy = KEEP(world, event);
    keep_match_details(world, copy);
    keep_news_details(world, copy);
    SIM_PUSH(run->records, ((sim_record){world->now_us, copy}));
}

void sim_records_free(sim_run *run)
{
    for (size_t i = 0; i < run->records.count; i++)
        lstep_remap_destroy((lstep_remap *)run->records.items[i].event->remap);
    free(run->records.items);
}

size_t sim_event_count(const sim *world, int peer)
{
    return sim_peer_at(world, peer)->run->records.count;
}

const lstep_event *sim_event(const sim *world, int peer, size_t index)
{
    const sim_run *run = sim_peer_at(world, peer)->run;
    return index < run->records.count ? run->records.items[index].event : NULL;
}

uint64_t sim_event_time_us(const sim *world, int peer, size_t index)
{
    const sim_run *run = sim_peer_at(world, peer)->run;
    return index < run->records.count ? run->records.items[index].time_us : SIM_NEVER;
}

size_t sim_count(const sim *world, int peer, lstep_event_type type)
{
    return sim_peer_at(world, peer)->run->counts[type];
}

const lstep_event *sim_nth(const sim *world, int peer, lstep_event_type type, size_t index)
{
    size_t seen = 0;
    for (size_t i = 0; i < sim_event_count(world, peer); i++)
        if (sim_event(world, peer, i)->type == type && seen++ == index)
            return sim_event(world, peer, i);
    return NULL;
}

const lstep_event *sim_last(const sim *world, int peer, lstep_event_type type)
{
    for (size_t i = sim_event_count(world, peer); i-- > 0;)
        if (sim_event(world, peer, i)->type == type)
            return sim_event(world, peer, i);
    return NULL;
}

const lstep_event *sim_await(sim *world, int peer, lstep_event_type type, uint32_t timeout_ms)
{
    const size_t before = sim_count(world, peer, type);
    SIM_RUN_UNTIL(world, sim_count(world, peer, type) > before, timeout_ms);
    return sim_nth(world, peer, type, before);
}
