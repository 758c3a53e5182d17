/* A turn is a run of tokens, told apart by their MessagePack type: a negative number shows a side's
 * change, any other number names the player of the commands that follow, a binary is a command that
 * is only a payload, an array is any other command, and an extension is a change of input, with its
 * lateness for a type. So four bytes from a player take seven, as a command or as input. */
#include "wire/entries.h"

static void write_command(lstep_buffer *out, const lstep_command *command)
{
    const lstep_bytes payload = {command->payload, command->payload_size};
    if (lstep_command_is_input(command)) {
        lstep_pack_extension(out, command->ticket, payload);
        return;
    }
    if (lstep_command_is_cancelled(command)) {
        lstep_pack_array(out, 1);
        lstep_pack_uint(out, command->ticket);
        return;
    }
    const size_t fields = command->ref_count ? 4 : 2 + (command->create_count != 0);
    if (fields > 2 || command->ticket != 1) {
        lstep_pack_array(out, fields);
        lstep_pack_uint(out, command->ticket);
    }
    lstep_pack_bytes(out, payload);
    if (fields > 2)
        lstep_pack_uint(out, command->create_count);
    if (fields > 3)
        lstep_pack_ids(out, command->refs, command->ref_count);
}

void lstep_write_turn(lstep_codec *codec, const lstep_entry *turn)
{
    for (size_t i = 0; i < turn->shown_count; i++)
        lstep_pack_int(codec->out, LSTEP_PLAYER_PLAYABLE_MIN - 1 - turn->shown[i]);
    lstep_player player = LSTEP_PLAYER_NONE;
    for (size_t i = 0; i < turn->command_count; i++) {
        if (turn->commands[i].player != player) {
            player = turn->commands[i].player;
            lstep_code_player(codec, &player);
        }
        write_command(codec->out, &turn->commands[i]);
    }
    codec->count += turn->shown_count + turn->command_count;
}

static void read_payload(lstep_reader *in, lstep_command *command)
{
    const lstep_bytes payload = lstep_read_bytes(in, LSTEP_COMMAND_BYTES_CEILING);
    command->payload = payload.data;
    command->payload_size = (uint32_t)payload.size;
}

static void read_refs(lstep_reader in, lstep_decoder *decoder, lstep_command *command)
{
    if (!lstep_read_allocated(&in, LSTEP_RESERVE(decoder->parser.allocator, decoder->refs,
                                                 decoder->refs.count + in.left)))
        return;
    for (lstep_id id = 0; lstep_reader_more(&in); command->ref_count++) {
        id = lstep_read_id_after(&in, id, LSTEP_ID_PROVISIONAL_MIN);
        decoder->refs.items[decoder->refs.count++] = id;
    }
}

static void read_command(lstep_reader *in, lstep_decoder *decoder, lstep_player player)
{
    lstep_read_require(in, player != LSTEP_PLAYER_NONE);
    if (!lstep_read_allocated(in, LSTEP_RESERVE(decoder->parser.allocator, decoder->commands,
                                                decoder->commands.count + 1)))
        return;
    lstep_command *command = &decoder->commands.items[decoder->commands.count++];
    *command = (lstep_command){.size = sizeof *command, .player = player, .ticket = 1};
    if (lstep_reader_at_extension(in)) {
        const lstep_bytes input = lstep_read_extension(in, LSTEP_INPUT_BYTES_MAX, &command->ticket);
        command->reserved = LSTEP_COMMAND_INPUT;
        command->payload = input.data;
        command->payload_size = (uint32_t)input.size;
        return;
    }
    if (!lstep_reader_at_array(in)) {
        read_payload(in, command);
        return;
    }
    lstep_reader fields = lstep_read_array(in, 4);
    command->ticket = lstep_read_uint(&fields, LSTEP_ID_END);
    if (fields.left)
        read_payload(&fields, command);
    else
        command->reserved = LSTEP_COMMAND_CANCELLED;
    if (fields.left)
        command->create_count = (uint32_t)lstep_read_uint(&fields, LSTEP_COMMAND_CREATES_CEILING);
    if (fields.left)
        read_refs(lstep_read_array(&fields, LSTEP_COMMAND_REFS_CEILING), decoder, command);
}

/* Returns the player of the commands that follow. */
static lstep_player read_number(lstep_reader *in, lstep_decoder *decoder)
{
    const int64_t number = lstep_read_int(in);
    lstep_read_require(in, number >= -LSTEP_SIDES_MAX && number < LSTEP_SIDES_MAX);
    if (in->parser->bad)
        return LSTEP_PLAYER_NONE;
    if (number >= 0)
        return LSTEP_PLAYER_PLAYABLE_MIN + (lstep_player)number;
    lstep_read_require(in, !decoder->commands.count && decoder->players.count < LSTEP_SIDES_MAX);
    (void)lstep_read_allocated(in,
                               LSTEP_PUSH(decoder->parser.allocator, decoder->players,
                                          LSTEP_PLAYER_PLAYABLE_MIN - 1 - (lstep_player)number));
    return LSTEP_PLAYER_NONE;
}

void lstep_read_turn(lstep_reader *in, lstep_decoder *decoder, lstep_entry *turn)
{
    decoder->players.count = decoder->commands.count = decoder->refs.count = 0;
    for (lstep_player player = LSTEP_PLAYER_NONE; lstep_reader_more(in);) {
        if (lstep_reader_at_number(in))
            player = read_number(in, decoder);
        else
            read_command(in, decoder, player);
    }
    turn->shown = decoder->players.items;
    turn->shown_count = decoder->players.count;
    turn->commands = decoder->commands.items;
    turn->command_count = decoder->commands.count;

    /* The references have stopped moving. */
    size_t used = 0;
    LSTEP_EACH (command, decoder->commands) {
        command->refs = command->ref_count ? decoder->refs.items + used : NULL;
        used += command->ref_count;
    }
}
