#include "wire/state.h"

#include "match/content_list.h"
#include "wire/decoder.h"

/* Codes an array's length. When reading, gives the array that many zeroed items. */
#define CODE_ARRAY(codec, array, max)                                                              \
    code_array(codec, (void *)&(array).items, &(array).count, &(array).capacity,                   \
               sizeof *(array).items, max)

static void code_array(lstep_codec *codec, void *items_pointer, size_t *count, size_t *capacity,
                       size_t item_size, size_t max)
{
    const size_t length = lstep_code_length(codec, *count, max);
    if (codec->out || !length || !lstep_codec_sound(codec))
        return;
    void *items = lstep_alloc_zeroed(codec->in.parser->allocator, length * item_size);
    if (!lstep_code_allocated(codec, items != NULL))
        return;
    memcpy(items_pointer, (const void *)&items, sizeof items);
    *count = *capacity = length;
}

static void code_blob(lstep_codec *codec, lstep_blob **blob, size_t size_max)
{
    lstep_bytes bytes = lstep_blob_bytes(*blob);
    lstep_code_bytes(codec, &bytes, size_max);
    if (!codec->out && bytes.size) {
        *blob = lstep_blob_copy(codec->in.parser->allocator, bytes);
        (void)lstep_code_allocated(codec, *blob != NULL);
    }
}

static void code_rules(lstep_codec *codec, lstep_rules *rules)
{
    lstep_limits *limits = &rules->limits;
    uint32_t *const numbers[] = {
        &rules->flags,
        &rules->silence_ms,
        &rules->absence_ms,
        &rules->reservation_ms,
        &rules->snapshot_turns,
        &limits->peers_max,
        &limits->command_bytes_max,
        &limits->command_refs_max,
        &limits->command_creates_max,
        &limits->turn_commands_max,
        &limits->turn_bytes_max,
        &limits->pending_commands_max,
        &limits->pending_bytes_max,
        &limits->message_bytes_max,
        &limits->settings_bytes_max,
        &limits->snapshot_bytes_max,
        &limits->content_bytes_max,
        &limits->lag_turns_max,
    };
    lstep_code_text(codec, rules->game, sizeof rules->game);
    lstep_code_text(codec, rules->name, sizeof rules->name);
    for (size_t i = 0; i < LSTEP_COUNT_OF(numbers); i++)
        LSTEP_CODE_U32(codec, *numbers[i]);
    if (!codec->out)
        (void)lstep_code_require(codec, lstep_rules_settle(rules, NULL) == LSTEP_OK);
}

static void code_history(lstep_codec *codec, lstep_history *history)
{
    history->count = lstep_code_length(codec, history->count, LSTEP_EPOCHS_MAX);
    (void)lstep_code_require(codec, history->count > 0);
    for (lstep_epoch_start *era = history->epochs; era < history->epochs + history->count; era++) {
        LSTEP_CODE_U64(codec, era->epoch);
        LSTEP_CODE_COUNTER(codec, era->first_index);
        LSTEP_CODE_COUNTER(codec, era->first_turn);
        LSTEP_CODE_COUNTER(codec, era->first_id);
    }
}

static void code_progress(lstep_codec *codec, lstep_side_progress *progress)
{
    lstep_code_player(codec, &progress->player);
    LSTEP_CODE_COUNTER(codec, progress->last);
    CODE_ARRAY(codec, progress->creations, SIZE_MAX);
    LSTEP_EACH (creation, progress->creations) {
        LSTEP_CODE_COUNTER(codec, creation->ticket);
        LSTEP_CODE(codec, creation->first_id, LSTEP_ID_DERIVED_MIN);
        LSTEP_CODE(codec, creation->count, LSTEP_COMMAND_CREATES_CEILING);
    }
}

static void code_member(lstep_codec *codec, lstep_member *member)
{
    LSTEP_CODE_PEER(codec, member->peer);
    lstep_code_profile(codec, &member->profile);
    LSTEP_CODE_FLAG(codec, member->ready);
    LSTEP_CODE_FLAG(codec, member->loaded);
    LSTEP_CODE_FLAG(codec, member->silent);
    LSTEP_CODE_FLAG(codec, member->departed);
    LSTEP_CODE_FLAG(codec, member->dormant);
    LSTEP_CODE_FLAG(codec, member->may_pause);
    LSTEP_CODE_FLAG(codec, member->has_chosen);
    LSTEP_CODE(codec, member->votes, LSTEP_VOTES_NOW | LSTEP_VOTES_NEXT);
    LSTEP_CODE_RESULT(codec, member->end_reason);
    LSTEP_CODE(codec, member->seat_count, LSTEP_SIDES_MAX);
    LSTEP_CODE_COUNTER(codec, member->requests_done);
    LSTEP_CODE_COUNTER(codec, member->host_lost_index);
    LSTEP_CODE_COUNTER(codec, member->desync_index);
    LSTEP_CODE_COUNTER(codec, member->desync_turn);
    LSTEP_CODE_U32(codec, member->desync_repeats);
    LSTEP_CODE(codec, member->predicts, LSTEP_PREDICTS_WITH_HINTS);
    code_blob(codec, &member->addresses, LSTEP_PACKED_ADDRESSES_MAX);
    LSTEP_CODE_COUNTER(codec, member->addresses_index);
    LSTEP_CODE_U32(codec, member->unreached);
    code_blob(codec, &member->data, LSTEP_PEER_DATA_MAX);
    CODE_ARRAY(codec, member->progress, LSTEP_SIDES_MAX);
    LSTEP_EACH (progress, member->progress)
        code_progress(codec, progress);
}

static void code_seat(lstep_codec *codec, lstep_seat *seat)
{
    lstep_code_player(codec, &seat->shown.player);
    LSTEP_CODE(codec, seat->shown.flags, LSTEP_SIDE_FLAGS);
    LSTEP_CODE(codec, seat->shown.state, LSTEP_SIDE_AUTOMATIC);
    LSTEP_CODE(codec, seat->shown.reason, LSTEP_REASON_RESUMED);
    LSTEP_CODE_PEER(codec, seat->shown.peer);
    LSTEP_CODE(codec, seat->flags, LSTEP_SIDE_FLAGS);
    LSTEP_CODE_PEER(codec, seat->owner);
    LSTEP_CODE(codec, seat->reason, LSTEP_REASON_RESUMED);
    LSTEP_CODE_FLAG(codec, seat->changing);
    LSTEP_CODE_FLAG(codec, seat->kept);
    LSTEP_CODE_FLAG(codec, seat->hidden);
    LSTEP_CODE_FLAG(codec, seat->untold);
    LSTEP_CODE_FLAG(codec, seat->by_default);
    LSTEP_CODE_FLAG(codec, seat->reserved);
    LSTEP_CODE_PEER(codec, seat->last_holder);
    LSTEP_CODE_COUNTER(codec, seat->generation);
    LSTEP_CODE_U64(codec, seat->saved_holder.key_hash);
    lstep_code_text(codec, seat->saved_holder.name, sizeof seat->saved_holder.name);
    LSTEP_CODE_FLAG(codec, seat->saved_holder.left);
}

static void code_roster(lstep_codec *codec, lstep_match *match)
{
    lstep_peer *const roles[] = {&match->coordinator, &match->host,        &match->appointed,
                                 &match->successor,   &match->tie_breaker, &match->next_tie_breaker,
                                 &match->next_peer,   &match->paused_by};
    for (size_t i = 0; i < LSTEP_COUNT_OF(roles); i++)
        LSTEP_CODE_PEER(codec, *roles[i]);
    LSTEP_CODE_FLAG(codec, match->successor_replaces_leaver);
    LSTEP_CODE_FLAG(codec, match->successor_awaits_commands);
    LSTEP_CODE_FLAG(codec, match->closed);
    LSTEP_CODE_FLAG(codec, match->guests_may_pause);
    LSTEP_CODE_COUNTER(codec, match->ready_clearings);

    CODE_ARRAY(codec, match->members, LSTEP_MEMBERS_MAX);
    lstep_peer peer = LSTEP_PEER_NONE;
    LSTEP_EACH (member, match->members) {
        code_member(codec, member);
        (void)lstep_code_require(codec, member->peer > peer && member->peer < match->next_peer);
        peer = member->peer;
    }
    CODE_ARRAY(codec, match->seats, LSTEP_SIDES_MAX);
    lstep_player player = LSTEP_PLAYER_NONE;
    LSTEP_EACH (seat, match->seats) {
        code_seat(codec, seat);
        (void)lstep_code_require(codec, seat->shown.player > player);
        player = seat->shown.player;
    }
    CODE_ARRAY(codec, match->banned, LSTEP_BANNED_MAX);
    LSTEP_EACH (key, match->banned)
        lstep_code_key(codec, key);
    CODE_ARRAY(codec, match->former, LSTEP_FORMER_MAX);
    LSTEP_EACH (former, match->former) {
        lstep_code_key(codec, &former->key);
        LSTEP_CODE_FLAG(codec, former->may_pause);
    }
}

static void code_held(lstep_codec *codec, lstep_match *match)
{
    CODE_ARRAY(codec, match->held, LSTEP_SIDES_MAX);
    lstep_player player = LSTEP_PLAYER_NONE;
    LSTEP_EACH (input, match->held) {
        lstep_bytes bytes = {input->bytes, input->size};
        lstep_code_player(codec, &input->player);
        LSTEP_CODE_COUNTER(codec, input->generation);
        lstep_code_bytes(codec, &bytes, sizeof input->bytes);
        (void)lstep_code_require(codec, input->player > player && bytes.size &&
                                            bytes.data[bytes.size - 1]);
        player = input->player;
        if (!codec->out) {
            lstep_copy(input->bytes, bytes.data, bytes.size);
            input->size = (uint32_t)bytes.size;
        }
    }
}

static void code_round(lstep_codec *codec, lstep_match *match)
{
    code_blob(codec, &match->settings, LSTEP_SETTINGS_BYTES_CEILING);
    code_blob(codec, &match->content, LSTEP_CONTENT_LIST_BYTES_MAX);
    if (!codec->out)
        (void)lstep_code_require(
            codec, !lstep_content_list_check(lstep_blob_bytes(match->content),
                                             match->rules.limits.content_bytes_max, NULL));
    LSTEP_CODE(codec, match->phase, LSTEP_PHASE_RUNNING);
    LSTEP_CODE_U32(codec, match->round);
    LSTEP_CODE_U64(codec, match->start_id);
    LSTEP_CODE_COUNTER(codec, match->save_bytes);
    lstep_code_options(codec, &match->options);
    LSTEP_CODE_FLAG(codec, match->resumed);
    LSTEP_CODE_FLAG(codec, match->refereed);
    LSTEP_CODE_FLAG(codec, match->paused);
    LSTEP_CODE(codec, match->speed_percent, LSTEP_SPEED_MAX);
    LSTEP_CODE_COUNTER(codec, match->next_turn);
    LSTEP_CODE(codec, match->next_id, LSTEP_ID_DERIVED_MIN);
    LSTEP_CODE(codec, match->next_derived_id, LSTEP_ID_PROVISIONAL_MIN);
    LSTEP_CODE_COUNTER(codec, match->last_generation);
    (void)lstep_code_require(codec, match->phase != LSTEP_PHASE_NONE && match->speed_percent &&
                                        match->next_derived_id >= LSTEP_ID_DERIVED_MIN);
}

static void code_match(lstep_codec *codec, lstep_match *match)
{
    code_rules(codec, &match->rules);
    LSTEP_CODE_COUNTER(codec, match->index);
    code_history(codec, &match->history);
    LSTEP_CODE_U64(codec, match->match_id);
    LSTEP_CODE_U64(codec, match->lineage);
    LSTEP_CODE_U64(codec, match->parent_lineage);
    LSTEP_CODE_FLAG(codec, match->forked_by_itself);
    lstep_code_invite(codec, &match->invite);
    LSTEP_CODE_FLAG(codec, match->needs_invite);
    LSTEP_CODE_FLAG(codec, match->invite_is_spent);
    code_roster(codec, match);
    code_round(codec, match);
    code_held(codec, match);
}

lstep_blob *lstep_match_serialise(lstep_match *match)
{
    lstep_buffer bytes = {.allocator = match->allocator};
    lstep_codec codec = lstep_codec_writer(&bytes);
    code_match(&codec, match);
    lstep_blob *state = lstep_codec_finish(&codec)
                            ? lstep_blob_copy(match->allocator, lstep_buffer_bytes(&bytes))
                            : NULL;
    lstep_buffer_free(&bytes);
    return state;
}

lstep_result lstep_match_deserialise(lstep_match *match, lstep_bytes state)
{
    lstep_parser parser = {.allocator = match->allocator};
    lstep_match loaded = {.allocator = match->allocator};
    lstep_codec codec = lstep_codec_reader(&parser, state);
    code_match(&codec, &loaded);
    const lstep_result result = lstep_decoded(&codec);
    lstep_parser_free(&parser);
    lstep_match_free(result ? &loaded : match);
    if (!result)
        *match = loaded;
    return result;
}
