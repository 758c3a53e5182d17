/* From messages to datagrams. */
#ifndef LSTEP_NET_SEND_H
#define LSTEP_NET_SEND_H

#include "net/links.h"

enum { LSTEP_QUICK_SIZE_BYTES = 2 };

/* The engine's `wrap` hook; `owner` is the link. */
void lstep_wrap_frame(void *owner, lstep_bytes frame, lstep_datagram *datagram);

#endif
