/* JSON Lines. Numbers that may pass 2^53 (hashes, the seed, the match ID) go as hex strings. */
#include "commands.h"
#include "print.h"
#include "replay.h"

#include <inttypes.h>

static const char *comma_after(uint64_t items)
{
    return items ? "," : "";
}

/* The library's text is valid UTF-8 with no control characters, which leaves two to escape. */
static void dump_text(const char *text)
{
    putchar('"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            putchar('\\');
        putchar(*text);
    }
    putchar('"');
}

static void dump_bytes(const char *key, const void *bytes, size_t size)
{
    static const char digits[] = "0123456789abcdef";
    printf(",\"%s\":\"", key);
    for (size_t i = 0; i < size; i++) {
        const uint8_t byte = ((const uint8_t *)bytes)[i];
        putchar(digits[byte >> 4]);
        putchar(digits[byte & 15]);
    }
    putchar('"');
}

/* Leaves the object open. */
static void dump_side(lstep_player player, uint32_t flags, lstep_side_state state, lstep_peer peer)
{
    printf("{\"player\":%" PRId32 ",\"flags\":[", player);
    for (uint32_t flag = 1; flag; flag <<= 1)
        if (flags & flag)
            printf("%s\"%s\"", comma_after(flags & (flag - 1)), side_flag_name(flag));
    printf("],\"state\":\"%s\",\"peer\":%" PRIu32, state_name(state), peer);
}

static void dump_cast(lstep_session *session)
{
    printf(",\"sides\":[");
    lstep_side_info side = {.size = sizeof side};
    for (uint32_t i = 0; !lstep_get_side(session, lstep_next_side(session, side.player), &side);
         i++) {
        printf("%s", comma_after(i));
        dump_side(side.player, side.flags, side.state, side.peer);
        putchar('}');
    }
    printf("],\"peers\":[");
    lstep_peer_info peer = {.size = sizeof peer};
    for (uint32_t i = 0; !lstep_get_peer(session, lstep_next_peer(session, peer.peer), &peer);
         i++) {
        printf("%s{\"peer\":%" PRIu32 ",\"name\":", comma_after(i), peer.peer);
        dump_text(peer.name);
        printf(",\"observer\":%s", peer.flags & LSTEP_PEER_OBSERVER ? "true" : "false");
        dump_bytes("data", peer.data, peer.data_size);
        putchar('}');
    }
    putchar(']');
}

static void dump_hashes(const char *key, const lstep_session *session)
{
    printf(",\"%s\":{", key);
    uint64_t hash = 0;
    const char *section = NULL;
    for (uint32_t i = 0; (section = lstep_recorded_section(session, i, &hash)); i++) {
        printf("%s", comma_after(i));
        dump_text(section);
        printf(":\"%016" PRIx64 "\"", hash);
    }
    putchar('}');
}

static void dump_start(const replay *file, const lstep_start_info *start)
{
    printf("{\"event\":\"start\",\"format\":%" PRIu32 ",\"game\":", file->info.format);
    dump_text(file->info.game);
    printf(",\"match\":\"%016" PRIx64 "\",\"seed\":\"%016" PRIx64 "\",\"mode\":\"%s\"",
           start->match_id, start->seed, mode_name(start->mode));
    printf(",\"turn_us\":%" PRIu32 ",\"turn_deadline_ms\":%" PRIu32 ",\"first_id\":%" PRIu64,
           start->turn_us, start->turn_deadline_ms, start->first_id);
    dump_bytes("settings", start->settings, start->settings_size);
    dump_cast(file->session);
    puts("}");
}

static void dump_snapshot(const replay *file, const lstep_snapshot *snapshot)
{
    printf("{\"event\":\"snapshot\",\"next_turn\":%" PRIu64 ",\"size\":%" PRIu32
           ",\"hash\":\"%016" PRIx64 "\"",
           snapshot->next_turn, snapshot->byte_count,
           lstep_hash(snapshot->bytes, snapshot->byte_count));
    dump_cast(file->session);
    dump_hashes("undone_hashes", file->session);
    puts("}");
}

static void dump_command(const lstep_command *command)
{
    printf("{\"player\":%" PRId32 ",\"create_count\":%" PRIu32 ",\"first_id\":%" PRIu64
           ",\"refs\":[",
           command->player, command->create_count, command->first_id);
    for (uint32_t i = 0; i < command->ref_count; i++)
        printf("%s%" PRIu64, comma_after(i), command->refs[i]);
    putchar(']');
    dump_bytes("payload", command->payload, command->payload_size);
    putchar('}');
}

static void dump_change(lstep_session *session, const lstep_side_change *change)
{
    dump_side(change->player, change->flags, change->state, change->peer);
    printf(",\"reason\":\"%s\"", reason_name(change->reason));
    lstep_peer_info peer = {.size = sizeof peer};
    if (!lstep_get_peer(session, change->peer, &peer)) {
        printf(",\"name\":");
        dump_text(peer.name);
    }
    putchar('}');
}

/* Each input is shown without the zeros that pad it. */
static void dump_inputs(const lstep_session *session, const lstep_turn *turn)
{
    uint32_t count = 0;
    printf(",\"inputs\":[");
    for (lstep_player side = 0; (side = lstep_next_side(session, side));) {
        const uint8_t *input = lstep_turn_input(turn, side);
        size_t size = LSTEP_INPUT_BYTES_MAX;
        while (size && !input[size - 1])
            size--;
        if (!size)
            continue;
        printf("%s{\"player\":%" PRId32, comma_after(count++), side);
        dump_bytes("input", input, size);
        putchar('}');
    }
    putchar(']');
}

static void dump_turn(const replay *file, const lstep_turn *turn)
{
    printf("{\"event\":\"turn\",\"turn\":%" PRIu64 ",\"changes\":[", turn->number);
    for (uint32_t i = 0; i < turn->change_count; i++) {
        printf("%s", comma_after(i));
        dump_change(file->session, &turn->changes[i]);
    }
    printf("],\"commands\":[");
    for (uint32_t i = 0; i < turn->command_count; i++) {
        printf("%s", comma_after(i));
        dump_command(lstep_turn_command(turn, i));
    }
    putchar(']');
    if (turn->input_count)
        dump_inputs(file->session, turn);
    dump_hashes("hashes", file->session);
    puts("}");
}

int run_dump(const char *path, uint64_t from_turn, uint64_t to_turn)
{
    replay file;
    replay_open(&file, path);
    const lstep_event *event = replay_next(&file);
    if (event)
        dump_start(&file, event->start);
    if (from_turn > file.info.first_turn)
        replay_seek(&file, from_turn - 1); /* A snapshot that is only a way there stays unseen. */
    while (!ferror(stdout) && (event = replay_next(&file))) {
        if (event->start)
            continue;
        const uint64_t turn = event->turn ? event->turn->number : event->snapshot->next_turn;
        if (turn > to_turn)
            break;
        if (turn >= from_turn && event->turn)
            dump_turn(&file, event->turn);
        else if (turn >= from_turn)
            dump_snapshot(&file, event->snapshot);
    }
    if (!file.failed)
        printf("{\"event\":\"end\",\"end_turn\":%" PRIu64 ",\"cut_bytes\":%" PRIu64 "}\n",
               file.info.end_turn, file.info.cut_bytes);
    replay_close(&file);
    return file.failed ? EXIT_FAULT : EXIT_FINE;
}
