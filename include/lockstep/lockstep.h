/** lockstep: peer-to-peer lockstep networking for games. Include this header alone.
 *
 *  Rules that hold for every call:
 *  - A struct that may grow starts with `size`: set it to sizeof the struct. Zero in any other
 *    field means the default. A `reserved` field must be zero.
 *  - A call that can fail returns lstep_result and changes nothing when it fails; if it takes a
 *    session, lstep_error() then names the cause.
 *  - Arguments are copied; the caller may reuse them on return.
 *  - Queries answer as of the last event polled. Pointers that the library hands out are valid
 *    until the next lstep_poll(). The game's own bytes (payloads, settings, snapshots) come back
 *    unaligned: copy them out, and do not cast them.
 *  - One thread at a time uses a session. The library calls the game only through the
 *    allocator and the transport that the game gives it.
 */
#ifndef LOCKSTEP_LOCKSTEP_H
#define LOCKSTEP_LOCKSTEP_H

#include <lockstep/content.h>
#include <lockstep/events.h>
#include <lockstep/files.h>
#include <lockstep/ids.h>
#include <lockstep/internet.h>
#include <lockstep/lan.h>
#include <lockstep/lobby.h>
#include <lockstep/players.h>
#include <lockstep/prediction.h>
#include <lockstep/roles.h>
#include <lockstep/session.h>
#include <lockstep/state.h>
#include <lockstep/transport.h>
#include <lockstep/turns.h>
#include <lockstep/types.h>

#endif
