#include "internet/support/mailbox.h"

#include <string.h>
#include <time.h>

enum { REFUSES_ONE_IN = 7, BILLION = 1000000000 };

static void expect(mailbox *own, bool is_kept, const char *otherwise)
{
    if (!is_kept)
        own->broken_promise = otherwise;
}

/* Relaxed, as any ordering here would hide the library's races. */
static mailbox *enter(void *user)
{
    mailbox *own = user;
    const mailbox_callers callers = atomic_load_explicit(&own->callers, memory_order_relaxed);
    const bool is_game = pthread_equal(pthread_self(), own->game_thread);
    expect(own, callers != MAILBOX_NOBODY, "a call outside the match");
    expect(own, callers != (is_game ? MAILBOX_OTHER_THREAD : MAILBOX_GAME_THREAD),
           "a call on the wrong thread");
    expect(own, !atomic_exchange_explicit(&own->is_in_call, true, memory_order_relaxed),
           "two calls at once");
    own->calls++;
    return own;
}

static int leave(mailbox *own, int result)
{
    atomic_store_explicit(&own->is_in_call, false, memory_order_relaxed);
    return result;
}

static void post(mailbox *to, const letter *sent)
{
    pthread_mutex_lock(&to->lock);
    if (to->count < MAILBOX_LETTERS_MAX)
        to->letters[(to->first + to->count++) % MAILBOX_LETTERS_MAX] = *sent;
    pthread_cond_signal(&to->changed);
    pthread_mutex_unlock(&to->lock);
}

static int send_letter(void *user, const lstep_transport_datagram *datagram)
{
    mailbox *own = enter(user);
    const lstep_transport_address *other = &own->other->address;
    expect(own, datagram->size == sizeof *datagram, "a datagram without its size");
    expect(own,
           datagram->remote.byte_count == other->byte_count &&
               memcmp(datagram->remote.bytes, other->bytes, other->byte_count) == 0,
           "a datagram to nobody");
    expect(own, datagram->byte_count <= MAILBOX_LETTER_BYTES, "a datagram over the limit");
    if (datagram->byte_count > MAILBOX_LETTER_BYTES)
        return leave(own, 1);
    letter sent = {.size = datagram->byte_count};
    memcpy(sent.bytes, datagram->bytes, sent.size);
    own->largest = sent.size > own->largest ? sent.size : own->largest;
    own->retries += memcmp(&sent, &own->refused, sizeof sent) == 0;
    if (++own->sends % REFUSES_ONE_IN == 0) {
        own->refused = sent;
        return leave(own, 0);
    }
    post(own->other, &sent);
    return leave(own, 1);
}

static int receive_letter(void *user, lstep_transport_datagram *datagram)
{
    mailbox *own = enter(user);
    expect(own, datagram->size == sizeof *datagram, "a datagram without its size");
    pthread_mutex_lock(&own->lock);
    const bool has_one = own->count > 0;
    if (has_one) {
        const letter *got = &own->letters[own->first++ % MAILBOX_LETTERS_MAX];
        own->count--;
        datagram->remote = own->other->address;
        datagram->byte_count = got->size <= datagram->byte_count ? got->size : 0;
        memcpy(datagram->bytes, got->bytes, datagram->byte_count);
    }
    pthread_mutex_unlock(&own->lock);
    return leave(own, has_one);
}

static void wait_for_letter(void *user, uint64_t timeout_us)
{
    mailbox *own = enter(user);
    struct timespec until;
    (void)timespec_get(&until, TIME_UTC);
    const uint64_t ns = (uint64_t)until.tv_nsec + timeout_us * 1000;
    until = (struct timespec){until.tv_sec + (time_t)(ns / BILLION), (long)(ns % BILLION)};
    own->waits++;
    pthread_mutex_lock(&own->lock);
    if (!own->count && !own->is_woken)
        (void)pthread_cond_timedwait(&own->changed, &own->lock, &until);
    own->is_woken = false;
    pthread_mutex_unlock(&own->lock);
    (void)leave(own, 0);
}

static void wake(void *user)
{
    mailbox *own = user;
    expect(own, own->callers != MAILBOX_NOBODY, "a wake outside the match");
    own->wakes++;
    pthread_mutex_lock(&own->lock);
    own->is_woken = true;
    pthread_cond_signal(&own->changed);
    pthread_mutex_unlock(&own->lock);
}

void mailboxes_open(mailbox boxes[2])
{
    memset(boxes, 0, 2 * sizeof *boxes);
    for (size_t i = 0; i < 2; i++) {
        boxes[i].other = &boxes[!i];
        boxes[i].game_thread = pthread_self();
        pthread_mutex_init(&boxes[i].lock, NULL);
        pthread_cond_init(&boxes[i].changed, NULL);
    }
    boxes[0].address = (lstep_transport_address){1, {0}};
    boxes[1].address = (lstep_transport_address){LSTEP_TRANSPORT_ADDRESS_MAX, {[31] = 0xFE}};
}

void mailboxes_close(mailbox boxes[2])
{
    for (size_t i = 0; i < 2; i++) {
        pthread_mutex_destroy(&boxes[i].lock);
        pthread_cond_destroy(&boxes[i].changed);
    }
}

lstep_transport mailbox_transport(mailbox *own)
{
    return (lstep_transport){.size = sizeof(lstep_transport),
                             .user = own,
                             .send = send_letter,
                             .receive = receive_letter,
                             .wait = wait_for_letter,
                             .wake = wake,
                             .datagram_bytes_max = MAILBOX_LETTER_BYTES};
}
