/* Each folder of lib/protocol and lib/session alone writes its own struct, which it declares as
 * `typedef LSTEP_OWNED_BY_FOLDER struct name {...} name;`. In a build these marks are nothing.
 * tests/lint/owners.py compiles each file with the marks of all other folders defined as `const`,
 * so that a write from outside fails. */
#ifndef LSTEP_BASE_OWNERS_H
#define LSTEP_BASE_OWNERS_H

#ifndef LSTEP_CHECK_OWNERS

/* lib/protocol */
#define LSTEP_OWNED_BY_CONTEXT
#define LSTEP_OWNED_BY_LOG
#define LSTEP_OWNED_BY_LINK
#define LSTEP_OWNED_BY_REPLICATION
#define LSTEP_OWNED_BY_ELECTION
#define LSTEP_OWNED_BY_COORDINATOR

/* lib/session */
#define LSTEP_OWNED_BY_PUMP
#define LSTEP_OWNED_BY_COMMANDS
#define LSTEP_OWNED_BY_TURNS
#define LSTEP_OWNED_BY_FILES
#define LSTEP_OWNED_BY_WORLD
#define LSTEP_OWNED_BY_PREDICTION
#define LSTEP_OWNED_BY_EVENTS
#define LSTEP_OWNED_BY_API

#endif

#endif
