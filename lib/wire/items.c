#include "wire/items.h"

enum { FORWARD_FIELDS = 3 };

static void write_refs(lstep_codec *codec, const lstep_item *item)
{
    size_t forward = 0;
    lstep_id previous = 0;
    for (size_t i = 0; i < item->ref_count; i++) {
        if (forward < item->forward_count && item->forward_refs[forward].position == i) {
            const lstep_forward_ref *ref = &item->forward_refs[forward++];
            lstep_pack_array(codec->out, FORWARD_FIELDS);
            lstep_pack_uint(codec->out, (uint64_t)(ref->player - LSTEP_PLAYER_PLAYABLE_MIN));
            lstep_pack_uint(codec->out, item->head.number - ref->ticket);
            lstep_pack_uint(codec->out, ref->offset);
        } else {
            lstep_pack_int(codec->out, (int64_t)item->refs[i] - (int64_t)previous);
            previous = item->refs[i];
        }
    }
    codec->count += item->ref_count;
}

static void read_forward_ref(lstep_reader *in, lstep_decoder *decoder, uint64_t ticket)
{
    lstep_codec fields = {.in = lstep_read_array(in, FORWARD_FIELDS)};
    lstep_forward_ref ref = {.position = (uint32_t)decoder->refs.count};
    lstep_code_player(&fields, &ref.player);
    ref.ticket = ticket - lstep_code(&fields, 0, ticket);
    LSTEP_CODE(&fields, ref.offset, LSTEP_COMMAND_CREATES_CEILING);
    lstep_read_require(in, ref.ticket < ticket);
    (void)lstep_read_allocated(in,
                               LSTEP_PUSH(decoder->parser.allocator, decoder->forward_refs, ref));
}

static void read_refs(lstep_reader *in, lstep_decoder *decoder, lstep_item *item)
{
    decoder->refs.count = decoder->forward_refs.count = 0;
    lstep_read_require(in, in->left <= LSTEP_COMMAND_REFS_CEILING);
    if (!lstep_reader_more(in) || !lstep_read_allocated(in, LSTEP_RESERVE(decoder->parser.allocator,
                                                                          decoder->refs, in->left)))
        return;
    for (lstep_id previous = 0; lstep_reader_more(in);) {
        lstep_id id = LSTEP_ID_NONE;
        if (lstep_reader_at_array(in))
            read_forward_ref(in, decoder, item->head.number);
        else
            id = previous = lstep_read_id_after(in, previous, LSTEP_ID_PROVISIONAL_MIN);
        decoder->refs.items[decoder->refs.count++] = id;
    }
    item->refs = decoder->refs.items;
    item->ref_count = decoder->refs.count;
    item->forward_refs = decoder->forward_refs.items;
    item->forward_count = decoder->forward_refs.count;
}

static void code_for_side(lstep_codec *codec, lstep_decoder *decoder, lstep_item *item)
{
    lstep_item_head *head = &item->head;
    lstep_code_player(codec, &head->player);
    LSTEP_CODE_COUNTER(codec, head->generation);
    if (head->type != LSTEP_ITEM_END && head->type != LSTEP_ITEM_INPUT)
        LSTEP_CODE_COUNTER(codec, head->number);
    if (head->type != LSTEP_ITEM_CANCEL)
        LSTEP_CODE_COUNTER(codec, head->turn);
    if (head->type == LSTEP_ITEM_INPUT)
        lstep_code_bytes(codec, &item->bytes, LSTEP_INPUT_BYTES_MAX);
    if (head->type != LSTEP_ITEM_COMMAND)
        return;
    lstep_code_bytes(codec, &item->bytes, LSTEP_COMMAND_BYTES_CEILING);
    if (!lstep_code_more(codec, item->create_count || item->ref_count))
        return;
    LSTEP_CODE(codec, item->create_count, LSTEP_COMMAND_CREATES_CEILING);
    if (decoder)
        read_refs(&codec->in, decoder, item);
    else
        write_refs(codec, item);
}

static void code_report(lstep_codec *codec, lstep_item *item)
{
    lstep_report *report = item->report;
    LSTEP_CODE_U32(codec, item->head.number);
    LSTEP_CODE_COUNTER(codec, item->head.turn);
    LSTEP_CODE_COUNTER(codec, report->derived_count);
    report->section_count = lstep_code_length(codec, report->section_count, LSTEP_SECTIONS_MAX);
    for (size_t i = 0; i < report->section_count; i++) {
        lstep_code_text(codec, report->sections[i].name, sizeof report->sections[i].name);
        LSTEP_CODE_U64(codec, report->sections[i].hash);
    }
}

static void code_tally(lstep_codec *codec, lstep_decoder *decoder, lstep_item *item)
{
    LSTEP_CODE_COUNTER(codec, item->head.number);
    LSTEP_CODE_FLAG(codec, item->skipped);
    lstep_code_peers(codec, decoder, &item->receivers, &item->receiver_count);
    if (decoder) {
        if (!lstep_code_allocated(codec, LSTEP_RESERVE(decoder->parser.allocator, decoder->refs,
                                                       item->receiver_count)))
            item->receiver_count = 0;
        item->counts = decoder->refs.items;
    }
    for (size_t i = 0; i < item->receiver_count; i++) {
        uint64_t count = decoder ? 0 : item->counts[i];
        LSTEP_CODE_COUNTER(codec, count);
        if (decoder)
            decoder->refs.items[i] = count;
    }
}

static void code_item(lstep_codec *codec, lstep_decoder *decoder, lstep_item *item)
{
    LSTEP_CODE(codec, item->head.type, LSTEP_ITEM_TYPES - 1);
    switch (item->head.type) {
    case LSTEP_ITEM_REQUEST:
        LSTEP_CODE_COUNTER(codec, item->head.number);
        lstep_code_request(codec, decoder, &item->request);
        break;
    case LSTEP_ITEM_REPORT:
        (void)lstep_code_require(codec, item->report != NULL);
        if (item->report)
            code_report(codec, item);
        break;
    case LSTEP_ITEM_TALLY:
        code_tally(codec, decoder, item);
        break;
    case LSTEP_ITEM_UNSEALED:
        lstep_code_log_end(codec, &item->log_end);
        LSTEP_CODE_PEER(codec, item->author);
        lstep_code_bytes(codec, &item->bytes, SIZE_MAX);
        break;
    case LSTEP_ITEM_MESSAGE:
        LSTEP_CODE_COUNTER(codec, item->head.number);
        LSTEP_CODE_PEER(codec, item->peers_end);
        lstep_code_bytes(codec, &item->bytes, LSTEP_MESSAGE_BYTES_CEILING);
        lstep_code_peers(codec, decoder, &item->receivers, &item->receiver_count);
        break;
    case LSTEP_ITEM_FLOOR:
        LSTEP_CODE_COUNTER(codec, item->head.number);
        break;
    case LSTEP_ITEM_DIGEST:
        LSTEP_CODE_U32(codec, item->head.number);
        LSTEP_CODE_COUNTER(codec, item->head.turn);
        LSTEP_CODE_U32(codec, item->digest);
        break;
    case LSTEP_ITEM_PRESENT:
        LSTEP_CODE_COUNTER(codec, item->head.turn);
        break;
    case LSTEP_ITEM_INPUT:
    case LSTEP_ITEM_COMMAND:
    case LSTEP_ITEM_END:
    case LSTEP_ITEM_CANCEL:
        code_for_side(codec, decoder, item);
        break;
    }
}

bool lstep_item_encode(lstep_buffer *out, const lstep_item *item)
{
    lstep_item fields = *item;
    lstep_codec codec = lstep_codec_writer(out);
    code_item(&codec, NULL, &fields);
    return lstep_codec_finish(&codec);
}

lstep_result lstep_item_decode(lstep_decoder *decoder, lstep_bytes bytes, lstep_report *report,
                               lstep_item *item)
{
    *item = (lstep_item){.report = report};
    lstep_codec codec = lstep_codec_reader(&decoder->parser, bytes);
    code_item(&codec, decoder, item);
    return lstep_decoded(&codec);
}
