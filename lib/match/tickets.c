#include "match/tickets.h"

static size_t position_of(const lstep_tickets *tickets, uint64_t ticket)
{
    size_t at = 0;
    LSTEP_BISECT(at, tickets->creations.count, tickets->creations.items[at].ticket < ticket);
    return at;
}

const lstep_creation *lstep_tickets_find(const lstep_tickets *tickets, uint64_t ticket)
{
    if (!tickets)
        return NULL;
    const size_t at = position_of(tickets, ticket);
    if (at == tickets->creations.count || tickets->creations.items[at].ticket != ticket)
        return NULL;
    return &tickets->creations.items[at];
}

void lstep_tickets_forget(lstep_tickets *tickets, uint64_t floor)
{
    const size_t forgotten = position_of(tickets, floor);
    if (!forgotten)
        return;
    tickets->creations.count -= forgotten;
    lstep_shift(tickets->creations.items, sizeof(lstep_creation), 0, forgotten,
                tickets->creations.count);
}
