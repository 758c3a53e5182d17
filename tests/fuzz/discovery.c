/* The parsers of LAN discovery. */
#include "net/discovery.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static void require(bool condition)
{
    if (!condition)
        abort();
}

static bool is_good_name(const char *name)
{
    const size_t size = strnlen(name, LSTEP_NAME_MAX + 1);
    return size <= LSTEP_NAME_MAX && lstep_text_is_plain(name, size);
}

static void try_as_question(lstep_bytes input)
{
    lstep_listing longest = {0};
    lstep_datagram answer;
    uint64_t token = 0;
    if (!lstep_read_question(input, &token))
        return;
    memset(longest.name, 'n', sizeof longest.name);
    memset(longest.game, 'g', sizeof longest.game);
    lstep_write_answer(&answer, token, &longest);
    require(answer.size <= input.size);
    require(lstep_read_answer(lstep_datagram_bytes(&answer), token, &longest));
}

static void try_as_answer(lstep_bytes input)
{
    lstep_listing listing;
    lstep_listing again;
    lstep_datagram answer;
    if (!lstep_read_answer(input, 0, &listing))
        return;
    require(is_good_name(listing.name) && is_good_name(listing.game));
    lstep_write_answer(&answer, 0, &listing);
    require(lstep_read_answer(lstep_datagram_bytes(&answer), 0, &again));
    listing.compatible = 1;
    require(memcmp(&listing, &again, sizeof again) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_as_question((lstep_bytes){data, size});
    try_as_answer((lstep_bytes){data, size});
    return 0;
}
