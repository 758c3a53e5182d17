/* The game's snapshots. A desynced peer's are not kept, as they would spread its state. */
#include "session/session.h"
#include "wire/state.h"

static bool is_desynced(const lstep_match *match, lstep_peer peer)
{
    const lstep_member *member = lstep_match_member(match, peer);
    return member && member->desync_index;
}

static bool post_checkpoint(lstep_session *session, lstep_match *match, lstep_blob *world)
{
    lstep_checkpoint_input input = {{.index = match->index,
                                     .next_turn = match->next_turn,
                                     .state = lstep_match_serialise(match),
                                     .world = lstep_blob_retain(world)},
                                    session->view.resets};
    if (input.checkpoint.state && lstep_pump_post(&session->pump, LSTEP_INPUT_CHECKPOINT, &input,
                                                  sizeof input, (lstep_bytes){0}, true))
        return true;
    lstep_checkpoint_release(&input.checkpoint);
    return false;
}

static lstep_blob *copy_of(lstep_session *session, lstep_bytes bytes)
{
    lstep_blob *world =
        lstep_blob_for_snapshot(session->allocator, bytes.size, &session->large_snapshots);
    if (world)
        lstep_copy(world->data, bytes.data, bytes.size);
    return world;
}

static bool keep_snapshot(lstep_session *session, lstep_match *match, lstep_bytes bytes)
{
    lstep_blob *world =
        bytes.data ? copy_of(session, bytes) : lstep_blob_retain(session->world.reserved);
    if (!world)
        return false;
    const size_t capacity = world->size;
    world->size = bytes.size;
    lstep_recorded_snapshot snapshot = {.next_turn = match->next_turn,
                                        .next_id = match->next_id,
                                        .next_derived_id = match->next_derived_id,
                                        .held = lstep_held_list_of(&match->held),
                                        .world = lstep_blob_bytes(world)};
    const bool shared =
        lstep_roster_of(session, match, &snapshot.roster) &&
        (match->phase != LSTEP_PHASE_RUNNING || post_checkpoint(session, match, world));
    if (!shared)
        world->size = capacity;
    /* Reserved bytes cannot go back to the game once the protocol has them. The journal has logged
     * its failure, and keeps the snapshot before. */
    const bool kept =
        shared &&
        (lstep_journal_snapshot(session->recording.journal, &snapshot, world) || !bytes.data);
    if (shared)
        lstep_world_hold_snapshot(session, world);
    lstep_blob_release(world);
    return kept;
}

bool lstep_world_reserve_snapshot(lstep_session *session, size_t capacity)
{
    lstep_blob *reserved =
        capacity ? lstep_blob_for_snapshot(session->allocator, capacity, &session->large_snapshots)
                 : NULL;
    if (capacity && !reserved)
        return false;
    lstep_blob_release(session->world.reserved);
    session->world.reserved = reserved;
    return true;
}

bool lstep_world_keep_snapshot(lstep_session *session, const lstep_match *match, lstep_bytes bytes)
{
    const lstep_view *view = &session->view;
    if (is_desynced(match, view->self) || is_desynced(&view->match, view->self))
        return true;
    lstep_match borrowed = *match;
    if (match == &view->match)
        borrowed.next_derived_id = session->world.next_derived_id;
    return keep_snapshot(session, &borrowed, bytes);
}

void lstep_world_hold_snapshot(lstep_session *session, lstep_blob *world)
{
    if (!world || !world->tally || !session->pump.thread.started)
        return;
    LSTEP_EACH (held, session->world.large)
        if (*held == world)
            return;
    if (LSTEP_PUSH(session->allocator, session->world.large, world))
        lstep_blob_retain(world);
}

void lstep_world_retire_snapshots(lstep_session *session)
{
    for (size_t at = session->world.large.count; at--;) {
        lstep_blob *world = session->world.large.items[at];
        if (lstep_atomic_add(&world->references, 0) > 1)
            continue;
        LSTEP_REMOVE(session->world.large, at);
        lstep_journal_release(session->recording.journal, world);
    }
}

void lstep_world_free_snapshots(lstep_session *session)
{
    LSTEP_EACH (held, session->world.large)
        lstep_blob_release(*held);
    lstep_free(session->allocator, (void *)session->world.large.items);
    lstep_blob_release(session->world.reserved);
}
