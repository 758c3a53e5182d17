#include "session/session.h"

void lstep_world_replace(lstep_session *session, uint64_t next_turn, lstep_id next_derived_id)
{
    LSTEP_ASSERT(!session->world.in_turn && next_derived_id >= LSTEP_ID_DERIVED_MIN);
    lstep_ids_unbind_all(&session->ids);
    session->world.first_turn = next_turn;
    session->world.next_derived_id = next_derived_id;
}

void lstep_world_begin_turn(lstep_world *world, const lstep_turn *turn, uint64_t due_us)
{
    /* Turns come in order and without a gap, from where the world was last replaced. */
    LSTEP_ASSERT(turn->number == world->first_turn || turn->number == world->turn + 1);
    LSTEP_ASSERT(!world->in_turn);
    world->in_turn = true;
    world->changed_sides = turn->change_count != 0;
    world->turn = turn->number;
    world->due_us = due_us;
}

lstep_id lstep_world_derive_id(lstep_world *world)
{
    if (!world->in_turn || world->next_derived_id >= LSTEP_ID_PROVISIONAL_MIN)
        return LSTEP_ID_NONE;
    return world->next_derived_id++;
}

static bool send_report(lstep_session *session)
{
    lstep_world *world = &session->world;
    const size_t kept = LSTEP_COUNT_OF(world->derived_counts);
    /* A peer that reports this late cannot be compared with those that do not. */
    if (lstep_next_turn(session) - world->report_turn > kept)
        return true;
    world->report.derived_count = world->derived_counts[world->report_turn % kept];
    return lstep_post_item(session, LSTEP_INPUT_ITEM,
                           &(lstep_item){.head = {.type = LSTEP_ITEM_REPORT,
                                                  .number = session->view.round,
                                                  .turn = world->report_turn},
                                         .report = &world->report});
}

static bool record_report(lstep_session *session)
{
    const lstep_report *report = &session->world.report;
    lstep_recorded_hash hashes[LSTEP_SECTIONS_MAX];
    for (size_t i = 0; i < report->section_count; i++)
        hashes[i] = (lstep_recorded_hash){report->sections[i].name, report->sections[i].hash};
    return lstep_journal_hashes(session->recording.journal, session->world.report_turn, hashes,
                                report->section_count);
}

void lstep_world_flush(lstep_session *session)
{
    lstep_world *world = &session->world;
    const bool is_live = session->use == LSTEP_USE_LIVE;
    if (world->in_turn)
        world->derived_counts[world->turn % LSTEP_COUNT_OF(world->derived_counts)] =
            world->next_derived_id - LSTEP_ID_DERIVED_MIN;
    lstep_recording_follow_view(session);
    if (is_live && world->in_turn && world->changed_sides)
        (void)lstep_session_allocated(session, lstep_recording_add_holders(session));
    if (!world->report.section_count)
        return;
    lstep_replay_compare(session, world->report_turn, &world->report);
    if (is_live)
        (void)lstep_session_allocated(
            session, record_report(session) && (session->replay.playback || send_report(session)));
    world->report.section_count = 0;
}

void lstep_world_end_event(lstep_session *session)
{
    lstep_world_flush(session);
    session->world.in_turn = false;
    lstep_world_retire_snapshots(session);
}

bool lstep_world_report(lstep_session *session, uint64_t turn, const char *section, uint64_t hash)
{
    lstep_world *world = &session->world;
    if (turn < world->first_turn)
        return true;
    if (turn != world->report_turn)
        lstep_world_flush(session);
    if (world->report.section_count == LSTEP_SECTIONS_MAX)
        return false;
    lstep_section *added = &world->report.sections[world->report.section_count++];
    memcpy(added->name, section, strlen(section) + 1);
    added->hash = hash;
    world->report_turn = turn;
    return true;
}

bool lstep_is_commandable(const lstep_session *session, const lstep_seat *seat)
{
    const lstep_view *view = &session->view;
    const lstep_own_side *side =
        &session->pending.sides[seat->shown.player - LSTEP_PLAYER_PLAYABLE_MIN];
    return view->round && !session->events.leaving && !lstep_is_behind_file(session) &&
           !lstep_start_awaits_content(session) && side->driven && !side->stale &&
           side->generation == seat->generation && !seat->changing &&
           view->match.next_turn >= view->high_turn;
}
