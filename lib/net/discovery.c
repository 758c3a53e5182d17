#include "net/discovery.h"

#include "base/text.h"

#include <string.h>

enum {
    MAGIC_BYTES = 4,
    TOKEN_AT = MAGIC_BYTES,
    VERSION_AT = TOKEN_AT + 8,
    MATCH_AT = VERSION_AT + 2,
    PEERS_AT = MATCH_AT + 8,
    FREE_SIDES_AT = PEERS_AT + 2,
    FLAGS_AT = FREE_SIDES_AT + 2,
    NAMES_AT = FLAGS_AT + 1,
    QUESTION_BYTES = NAMES_AT + 2 * (1 + LSTEP_NAME_MAX),
    FLAG_STARTED = 1,
    FLAG_PASSWORD = 2,
    FLAG_INVITE = 4
};

static const uint8_t question_magic[MAGIC_BYTES] = {'L', 'S', 'T', '?'};
static const uint8_t answer_magic[MAGIC_BYTES] = {'L', 'S', 'T', '!'};

void lstep_write_question(lstep_datagram *question, uint64_t token)
{
    question->size = QUESTION_BYTES;
    memset(question->data, 0, QUESTION_BYTES);
    memcpy(question->data, question_magic, MAGIC_BYTES);
    lstep_put_be(question->data + TOKEN_AT, token, 8);
}

bool lstep_read_question(lstep_bytes question, uint64_t *token)
{
    if (question.size < QUESTION_BYTES || memcmp(question.data, question_magic, MAGIC_BYTES) != 0)
        return false;
    *token = lstep_get_be(question.data + TOKEN_AT, 8);
    return true;
}

static void write_name(lstep_datagram *answer, const char *name)
{
    const size_t size = strnlen(name, LSTEP_NAME_MAX);
    answer->data[answer->size++] = (uint8_t)size;
    memcpy(answer->data + answer->size, name, size);
    answer->size += size;
}

void lstep_write_answer(lstep_datagram *answer, uint64_t token, const lstep_listing *listing)
{
    uint8_t *data = answer->data;
    memcpy(data, answer_magic, MAGIC_BYTES);
    lstep_put_be(data + TOKEN_AT, token, 8);
    lstep_put_be(data + VERSION_AT, LSTEP_PROTOCOL_VERSION, 2);
    lstep_put_be(data + MATCH_AT, listing->match_id, 8);
    lstep_put_be(data + PEERS_AT, listing->peer_count, 2);
    lstep_put_be(data + FREE_SIDES_AT, listing->free_sides, 2);
    data[FLAGS_AT] = (uint8_t)((listing->started ? FLAG_STARTED : 0) |
                               (listing->needs_password ? FLAG_PASSWORD : 0) |
                               (listing->needs_invite ? FLAG_INVITE : 0));
    answer->size = NAMES_AT;
    write_name(answer, listing->name);
    write_name(answer, listing->game);
}

static bool read_name(lstep_bytes answer, size_t *at, char name[LSTEP_NAME_MAX + 1])
{
    if (*at == answer.size)
        return false;
    const size_t size = answer.data[(*at)++];
    if (size > LSTEP_NAME_MAX || size > answer.size - *at)
        return false;
    memcpy(name, answer.data + *at, size);
    *at += size;
    return lstep_text_is_plain(name, size);
}

bool lstep_read_answer(lstep_bytes answer, uint64_t token, lstep_listing *listing)
{
    const uint8_t *data = answer.data;
    if (answer.size < NAMES_AT || memcmp(data, answer_magic, MAGIC_BYTES) != 0 ||
        lstep_get_be(data + TOKEN_AT, 8) != token)
        return false;
    *listing =
        (lstep_listing){.size = sizeof *listing,
                        .peer_count = (uint32_t)lstep_get_be(data + PEERS_AT, 2),
                        .match_id = lstep_get_be(data + MATCH_AT, 8),
                        .free_sides = (uint32_t)lstep_get_be(data + FREE_SIDES_AT, 2),
                        .started = (data[FLAGS_AT] & FLAG_STARTED) != 0,
                        .needs_password = (data[FLAGS_AT] & FLAG_PASSWORD) != 0,
                        .needs_invite = (data[FLAGS_AT] & FLAG_INVITE) != 0,
                        .compatible = lstep_get_be(data + VERSION_AT, 2) == LSTEP_PROTOCOL_VERSION};
    /* Whatever follows the names is a later version's. */
    size_t at = NAMES_AT;
    return read_name(answer, &at, listing->name) && read_name(answer, &at, listing->game);
}
