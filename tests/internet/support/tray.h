/* An outlet whose datagrams stay in memory until they are taken. */
#ifndef TESTS_INTERNET_TRAY_H
#define TESTS_INTERNET_TRAY_H

#include "transport/outlet.h"

enum { TRAY_SLIPS_MAX = 32 };

typedef struct slip {
    lstep_address to;
    lstep_datagram datagram;
} slip;

/* It must not move once it is open. What finds no room is lost. */
typedef struct tray {
    lstep_carrier carrier;
    lstep_outlet outlet;
    size_t first;
    size_t count;
    slip slips[TRAY_SLIPS_MAX];
} tray;

void tray_open(tray *opened, uint64_t now_us);
/* The oldest; false if there is none. */
bool tray_take(tray *from, slip *taken);

#endif
