/* LockstepSession's state, and what all its methods share. */
#ifndef GODOT_SESSION_H
#define GODOT_SESSION_H

#include "calls.h"
#include "values.h"

/* The one item of send()'s default list. It is not 0, as that is the peer of an open side. */
enum { EVERYONE = -1 };

typedef struct session_state {
    lstep_session *session; /* Null while it is closed. */
    failure failure;
    variant transport;
    bool is_polling, is_in_transport;
    unsigned closings; /* Tells a poll that a handler has closed its session. */
    uint8_t *snapshot;
    size_t snapshot_size, snapshot_capacity;
} session_state;

/* Null, having refused the call, unless the library may be called now. */
lstep_session *session_of(method_call *call);
/* Refuses the call with the library's sentence, unless the result is LSTEP_OK. */
bool session_check(method_call *call, lstep_result result);

/* Keeps the script, and points the callbacks at it. False, having refused the call, if it lacks a
 * method. */
bool connect_transport(method_call *call, const variant *script, lstep_transport *transport);
/* Starts and stops the automatic polls as the node enters and leaves the tree. */
void follow_tree(instance *node, int32_t notification);

#endif
