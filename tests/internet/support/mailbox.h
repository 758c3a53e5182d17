/* A game's own transport between two sessions, which keeps count of how the library calls it. */
#ifndef TESTS_INTERNET_MAILBOX_H
#define TESTS_INTERNET_MAILBOX_H

#include <lockstep/transport.h>

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

enum { MAILBOX_LETTERS_MAX = 256, MAILBOX_LETTER_BYTES = 1024 };

typedef struct letter {
    uint32_t size;
    uint8_t bytes[MAILBOX_LETTER_BYTES];
} letter;

typedef enum mailbox_callers {
    MAILBOX_NOBODY,
    MAILBOX_ANYBODY,
    MAILBOX_GAME_THREAD,
    MAILBOX_OTHER_THREAD /* Any thread may still call `wake`. */
} mailbox_callers;

typedef struct mailbox {
    lstep_transport_address address;
    struct mailbox *other;
    pthread_t game_thread;
    _Atomic mailbox_callers callers;
    _Atomic(const char *) broken_promise;
    atomic_bool is_in_call;
    atomic_uint wakes;

    /* No lock guards these, so ThreadSanitizer sees calls that are not kept apart. */
    unsigned calls;
    unsigned sends;
    unsigned waits;
    unsigned retries;
    uint32_t largest;
    letter refused; /* Some sends find no room. */

    pthread_mutex_t lock;
    pthread_cond_t changed;
    bool is_woken;
    size_t first;
    size_t count;
    letter letters[MAILBOX_LETTERS_MAX];
} mailbox;

/* On the game's thread. One address is as short as can be, and the other as long. */
void mailboxes_open(mailbox boxes[2]);
void mailboxes_close(mailbox boxes[2]);
lstep_transport mailbox_transport(mailbox *own);

#endif
