#include "rendezvous/messages.h"

static void code_visit(lstep_codec *codec, lstep_visit *visit)
{
    LSTEP_CODE_U32(codec, visit->serial);
    lstep_code_exactly(codec, &visit->id, sizeof visit->id);
    LSTEP_CODE_FLAG(codec, visit->wants_records);
    LSTEP_CODE_FLAG(codec, visit->wants_account);
    lstep_code_bytes(codec, &visit->record, LSTEP_RECORD_BYTES_MAX);
}

static void code_reply(lstep_codec *codec, lstep_visit_reply *reply)
{
    LSTEP_CODE_U32(codec, reply->serial);
    lstep_code_address(codec, &reply->observed);
    LSTEP_CODE_FLAG(codec, reply->is_listed);
    LSTEP_CODE_FLAG(codec, reply->is_starting);
    LSTEP_CODE_FLAG(codec, reply->has_account);
    if (reply->has_account) {
        lstep_relay_account *account = &reply->account;
        lstep_code_address(codec, &account->servers[0]);
        lstep_code_address(codec, &account->servers[1]);
        lstep_code_text(codec, account->user, sizeof account->user);
        lstep_code_text(codec, account->password, sizeof account->password);
        LSTEP_CODE_U32(codec, account->seconds_left);
    }
    reply->record_count = lstep_code_length(codec, reply->record_count, LSTEP_LISTED_MAX);
    for (size_t i = 0; i < reply->record_count; i++)
        lstep_code_bytes(codec, &reply->records[i], LSTEP_RECORD_BYTES_MAX);
}

static bool code_message(lstep_codec *codec, lstep_service_message *message)
{
    LSTEP_CODE(codec, message->type, LSTEP_SERVICE_GOODBYE);
    switch (message->type) {
    case LSTEP_SERVICE_VISIT:
        code_visit(codec, &message->visit);
        break;
    case LSTEP_SERVICE_REPLY:
        code_reply(codec, &message->reply);
        break;
    case LSTEP_SERVICE_INTRODUCE:
        lstep_code_key(codec, &message->key);
        lstep_code_introduction(codec, &message->introduction);
        lstep_code_exactly(codec, &message->former_id, sizeof message->former_id);
        break;
    case LSTEP_SERVICE_GOODBYE:
        break;
    }
    codec->in.left = 0;
    return lstep_codec_finish(codec);
}

bool lstep_service_message_seal(lstep_service_codec *codec, lstep_encryption *encryption,
                                lstep_service_message *message, lstep_datagram *datagram)
{
    lstep_codec writer = lstep_codec_writer(&codec->out);
    if (!code_message(&writer, message))
        return false;
    lstep_encrypt_datagram(encryption, LSTEP_DATAGRAM_QUICK, lstep_buffer_bytes(&codec->out),
                           datagram);
    return true;
}

bool lstep_service_message_open(lstep_service_codec *codec, lstep_encryption *encryption,
                                lstep_bytes datagram, lstep_service_message *message)
{
    if (!lstep_decrypt_datagram(encryption, datagram, &codec->plain))
        return false;
    lstep_codec reader = lstep_codec_reader(&codec->parser, lstep_datagram_bytes(&codec->plain));
    *message = (lstep_service_message){0};
    return code_message(&reader, message);
}

void lstep_service_codec_free(lstep_service_codec *codec)
{
    lstep_buffer_free(&codec->out);
    lstep_parser_free(&codec->parser);
}
