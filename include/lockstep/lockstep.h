/** lockstep: peer-to-peer lockstep networking for games. A game needs to include only this header.
 *
 *  The headers use these words:
 *  - A peer is one running copy of the game in a match. It uses the library through a session.
 *  - A side, also called a player, is one of the parties in the game, such as the red army. A peer
 *    may control several sides or none.
 *  - The host is the peer that sets the match up, starts it and may kick others. The other peers
 *    are guests.
 *  - The world is the game's simulated state. Every peer has its own copy, and changes it only by
 *    running turns. A snapshot is the world written out as bytes.
 *  - A command is an order that a side gives. A turn is a numbered list of commands, and every peer
 *    runs the same turns in the same order. If their worlds still come to differ, that is a desync.
 *  - The coordinator is the peer that collects the commands and seals each turn, which means that
 *    it fixes what the turn holds and sends it to everyone. At first the host is the coordinator.
 *  - A peer is silent when it has not been heard for lstep_config.silence_ms. If the coordinator
 *    goes silent, the voters elect another, which is a failover. The voters are the coordinator and
 *    the peers that have loaded and control a side.
 *  - A peer that was cut off together with the coordinator may have run turns that the others never
 *    saw. When it comes back it is reset: it replaces its world and runs the true turns.
 *  - A fork is a part of a match that goes on by itself under a new match ID; see lstep_continue().
 *  - A name in capitals with no prefix, such as START, is an event: here LSTEP_EVENT_START.
 *
 *  These rules hold for every call:
 *  - A struct that may grow in later versions starts with `size`. Set that to sizeof the struct.
 *    Zero in any other field selects its default, and a field named `reserved` must be zero.
 *  - A call that can fail returns an lstep_result, and changes nothing when it fails. If the call
 *    takes a session, lstep_error() then describes the cause.
 *  - The library copies arguments, so the caller may reuse them as soon as the call returns.
 *  - A query, such as lstep_get_side(), describes the match as of the last event polled.
 *  - Pointers that the library returns are valid until the next lstep_poll(). The game's own bytes
 *    (payloads, settings and snapshots) come back unaligned, so copy them out and do not cast them.
 *  - Only one thread at a time may use a session. The library calls the game only through the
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
