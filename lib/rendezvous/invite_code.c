#include "rendezvous/invite_code.h"

#include "base/text.h"
#include "crypto/primitives.h"

enum {
    SYMBOLS = 30,
    GROUP = 5,
    SYMBOL_BITS = 5,
    VERSION = 0,
    VERSION_BITS = 2,
    CHECK_BITS = 12,
    CHECK_AT = SYMBOLS * SYMBOL_BITS - CHECK_BITS,
    /* CRC-12. It finds every wrong letter and every swap of two neighbours. */
    POLYNOMIAL = 0x80F,
    /* Shorter text is taken for a host's name. */
    MEANT_AS_CODE = 20,
    TYPED_BYTES_MAX = 1023
};

static const char alphabet[] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/* One bit to a byte, the highest first. */
typedef struct bits {
    uint8_t each[SYMBOLS * SYMBOL_BITS];
    size_t at;
} bits;

static void put(bits *all, uint64_t value, unsigned count)
{
    while (count--)
        all->each[all->at++] = value >> count & 1;
}

static uint64_t take(bits *all, unsigned count)
{
    uint64_t value = 0;
    while (count--)
        value = value << 1 | all->each[all->at++];
    return value;
}

static unsigned checksum(const bits *all)
{
    const unsigned mask = (1U << CHECK_BITS) - 1;
    unsigned sum = mask;
    for (size_t i = 0; i < CHECK_AT; i++)
        sum = (sum << 1 & mask) ^ (sum >> (CHECK_BITS - 1) != all->each[i] ? POLYNOMIAL : 0);
    return sum;
}

lstep_invite_id lstep_invite_id_of(const lstep_key *signing_key)
{
    lstep_key digest;
    lstep_invite_id id;
    lstep_sha256(&digest, lstep_key_bytes(signing_key), (lstep_bytes){0});
    memcpy(&id, &digest, sizeof id);
    return id;
}

void lstep_invite_make(lstep_invite *invite, lstep_invite_key *key)
{
    lstep_key signing_key;
    lstep_random(&key->seed, sizeof key->seed);
    lstep_signing_public(&signing_key, &key->seed);
    invite->id = key->id = lstep_invite_id_of(&signing_key);
    lstep_random(&invite->secret, sizeof invite->secret);
    invite->secret = invite->secret % ((UINT64_C(1) << LSTEP_INVITE_SECRET_BITS) - 1) + 1;
}

void lstep_invite_write(const lstep_invite *invite, char code[LSTEP_INVITE_MAX + 1])
{
    bits all = {0};
    put(&all, VERSION, VERSION_BITS);
    for (size_t i = 0; i < sizeof invite->id.bytes; i++)
        put(&all, invite->id.bytes[i], 8);
    put(&all, invite->secret, LSTEP_INVITE_SECRET_BITS);
    put(&all, checksum(&all), CHECK_BITS);
    all.at = 0;
    memset(code, '-', LSTEP_INVITE_MAX);
    for (size_t i = 0; i < SYMBOLS; i++)
        code[i + i / GROUP] = alphabet[take(&all, SYMBOL_BITS)];
    code[LSTEP_INVITE_MAX] = '\0';
}

/* Chat programs and word processors put in dashes of their own. */
static bool is_dash(uint32_t character)
{
    return character == '-' || character == '_' || (character >= 0x2010 && character <= 0x2015) ||
           character == 0x2212 || character == 0x30FC;
}

/* The ASCII that a character looks like, in upper case; or itself. */
static uint32_t plain_form(uint32_t character)
{
    static const struct {
        uint16_t character;
        char plain;
    } alike[] = {{'O', '0'},
                 {'I', '1'},
                 {'L', '1'},
                 {'|', '1'},
                 {'U', 'V'},
                 /* Cyrillic, then Greek. */
                 {0x405, 'S'},
                 {0x406, '1'},
                 {0x408, 'J'},
                 {0x410, 'A'},
                 {0x412, 'B'},
                 {0x415, 'E'},
                 {0x417, '3'},
                 {0x41A, 'K'},
                 {0x41C, 'M'},
                 {0x41D, 'H'},
                 {0x41E, '0'},
                 {0x420, 'P'},
                 {0x421, 'C'},
                 {0x422, 'T'},
                 {0x423, 'Y'},
                 {0x425, 'X'},
                 {0x391, 'A'},
                 {0x392, 'B'},
                 {0x395, 'E'},
                 {0x396, 'Z'},
                 {0x397, 'H'},
                 {0x399, '1'},
                 {0x39A, 'K'},
                 {0x39C, 'M'},
                 {0x39D, 'N'},
                 {0x39F, '0'},
                 {0x3A1, 'P'},
                 {0x3A4, 'T'},
                 {0x3A5, 'Y'},
                 {0x3A7, 'X'}};
    enum { FULL_WIDTH = 0xFF01, FULL_WIDTH_END = 0xFF5F, CASE_STEP = 0x20 };
    if (character >= FULL_WIDTH && character < FULL_WIDTH_END)
        character -= FULL_WIDTH - '!';
    if ((character >= 'a' && character <= 'z') || (character >= 0x430 && character <= 0x44F) ||
        (character >= 0x3B1 && character <= 0x3C9))
        character -= CASE_STEP;
    else if (character >= 0x450 && character <= 0x45F) /* The rest of the small Cyrillic ones. */
        character -= 0x50;
    for (size_t i = 0; i < LSTEP_COUNT_OF(alike); i++)
        if (alike[i].character == character)
            return (uint32_t)alike[i].plain;
    return character;
}

typedef struct reading {
    bits all;
    size_t symbols;
    size_t first_stray; /* The position, from 1, of a character that no code has. */
    bool is_address;
} reading;

static void read_symbols(const char *text, size_t size, reading *read)
{
    for (size_t at = 0; at < size;) {
        uint32_t character = 0;
        const size_t length = lstep_text_decode(text + at, size - at, &character);
        at += lstep_max(length, 1);
        character = length ? plain_form(character) : '?';
        /* A code at the end of a sentence may bring the full stop along. */
        if (lstep_is_blank(character) || is_dash(character) || (character == '.' && at == size))
            continue;
        const char *symbol = character < 0x80 ? strchr(alphabet, (int)character) : NULL;
        read->symbols++;
        read->is_address |= character == ':' || character == '.';
        if (!symbol && !read->first_stray)
            read->first_stray = read->symbols;
        if (symbol && read->symbols <= SYMBOLS)
            put(&read->all, (uint64_t)(symbol - alphabet), SYMBOL_BITS);
    }
}

lstep_result lstep_invite_read(const char *text, lstep_invite *invite, lstep_failure *failure)
{
    reading read = {0};
    size_t size = 0;
    const char *start = lstep_text_trim(text, &size);
    if (size <= TYPED_BYTES_MAX)
        read_symbols(start, size, &read);
    if (read.is_address || read.symbols < MEANT_AS_CODE)
        return lstep_fail(failure, LSTEP_ERR_ARGUMENT, "\"%.100s\" is not an invite code", start);
    if (read.first_stray)
        return lstep_fail(
            failure, LSTEP_ERR_DAMAGED,
            "the invite code is mistyped: character %zu, dashes aside, is no letter or digit",
            read.first_stray);
    if (read.symbols != SYMBOLS)
        return lstep_fail(failure, LSTEP_ERR_DAMAGED,
                          "the invite code is mistyped: it has %zu letters and digits, not %d",
                          read.symbols, SYMBOLS);
    read.all.at = 0;
    const uint64_t version = take(&read.all, VERSION_BITS);
    for (size_t i = 0; i < sizeof invite->id.bytes; i++)
        invite->id.bytes[i] = (uint8_t)take(&read.all, 8);
    invite->secret = take(&read.all, LSTEP_INVITE_SECRET_BITS);
    if (take(&read.all, CHECK_BITS) != checksum(&read.all) || !invite->secret ||
        !lstep_invite_id_is_set(&invite->id))
        return lstep_fail(failure, LSTEP_ERR_DAMAGED,
                          "the invite code is mistyped: a letter or digit is wrong");
    if (version != VERSION)
        return lstep_fail(failure, LSTEP_ERR_VERSION,
                          "the invite code is from a later version of the library");
    return LSTEP_OK;
}

lstep_result lstep_check_invite(const char *text)
{
    lstep_invite invite;
    return lstep_invite_read(text, &invite, NULL);
}
