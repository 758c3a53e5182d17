#include "gateway.h"

#include "report.h"

#include "net/support/virtual.h"
#include "transport/udp.h"

#include <pthread.h>
#include <semaphore.h>
#include <sys/epoll.h>
#include <time.h>
#include <unistd.h>

/* The build gives the two sets of the platform's calls these names. */
#define BOTH(name) LSTEP_TYPEOF(lstep_##name) virtual_##name, real_##name
BOTH(socket_open);
BOTH(socket_close);
BOTH(socket_send);
BOTH(socket_receive);
BOTH(socket_send_batch);
BOTH(socket_receive_batch);
BOTH(waiter_open);
BOTH(waiter_close);
BOTH(waiter_wake);
BOTH(waiter_wait);

enum { PORT_TRIES = 100, EVENTS_MAX = 64, LONG_SLEEP_US = 60000000 };

typedef struct twins {
    lstep_socket real;
    lstep_socket virtual;
} twins;

static twins by_port[UINT16_MAX + 1];
static bool is_reserving;

static struct {
    twins *timed; /* Null while the gateway is stopped. */
    gateway_step *step;
    void *user;
    int poller;
    lstep_waiter alarm;
    pthread_t thread;
    sem_t asleep;
    sem_t awake;
    uint64_t wake_us; /* 0 stops the thread. */
    bool is_watching;
    gateway_cost cost;
} stage;

static _Thread_local bool is_timed_thread;

static double thread_cpu_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static void pass_outwards(void)
{
    struct epoll_event events[EVENTS_MAX];
    lstep_route from;
    lstep_datagram datagram;
    for (int count = 0; (count = epoll_wait(stage.poller, events, EVENTS_MAX, 0)) > 0;)
        for (const struct epoll_event *event = events; event < events + count; event++) {
            const lstep_socket *real = event->data.ptr;
            datagram.size = sizeof datagram.data;
            if (real_socket_receive(real, &from, datagram.data, &datagram.size))
                virtual_socket_send(&stage.timed->virtual, &(lstep_route){.address = real->address},
                                    lstep_datagram_bytes(&datagram));
        }
}

/* False if nothing had arrived. */
static bool pass_inwards(void)
{
    const lstep_route to = {.address = stage.timed->real.address};
    lstep_route from;
    lstep_datagram datagram = {.size = sizeof datagram.data};
    bool has_passed = false;
    while (virtual_socket_receive(&stage.timed->virtual, &from, datagram.data, &datagram.size)) {
        real_socket_send(&by_port[from.address.port].real, &to, lstep_datagram_bytes(&datagram));
        datagram.size = sizeof datagram.data;
        has_passed = true;
    }
    return has_passed;
}

static void *run_world(void *unused)
{
    while (sem_wait(&stage.asleep) == 0 && stage.wake_us) {
        bool is_woken = false;
        pass_outwards();
        while (!is_woken && virtual_now_us() < stage.wake_us) {
            stage.step(stage.user);
            is_woken = pass_inwards() && stage.is_watching;
        }
        if (!is_woken)
            real_waiter_wake(&stage.alarm);
        sem_post(&stage.awake);
    }
    return unused;
}

void gateway_reserve(bool is_on)
{
    is_reserving = is_on;
}

void gateway_start(uint16_t port, gateway_step *step, void *user)
{
    lstep_system_error error;
    stage.timed = &by_port[port];
    stage.step = step;
    stage.user = user;
    stage.poller = epoll_create1(0);
    for (twins *at = by_port; at < by_port + LSTEP_COUNT_OF(by_port); at++)
        if (at->real.is_open && at != stage.timed)
            epoll_ctl(stage.poller, EPOLL_CTL_ADD, (int)at->real.handle,
                      &(struct epoll_event){.events = EPOLLIN, .data.ptr = &at->real});
    if (stage.poller < 0 || !real_waiter_open(&stage.alarm, &error) ||
        sem_init(&stage.asleep, 0, 0) || sem_init(&stage.awake, 0, 0) ||
        pthread_create(&stage.thread, NULL, run_world, NULL))
        report_failure("cannot start the gateway");
    is_timed_thread = true;
    stage.cost = (gateway_cost){.cpu_ns = -thread_cpu_ns()};
}

gateway_cost gateway_stop(void)
{
    stage.cost.cpu_ns += thread_cpu_ns();
    is_timed_thread = false;
    stage.wake_us = 0;
    sem_post(&stage.asleep);
    pthread_join(stage.thread, NULL);
    real_waiter_close(&stage.alarm);
    close(stage.poller);
    return stage.cost;
}

/* The platform's calls, as the library sees them. */

bool lstep_socket_open(lstep_socket *made, lstep_address local, lstep_socket_use use,
                       lstep_system_error *error)
{
    if (!is_reserving)
        return virtual_socket_open(made, local, use, error);
    /* The virtual network knows a socket by its port alone, so no two may share one. */
    lstep_socket real;
    for (int tries = 0; tries < PORT_TRIES && real_socket_open(&real, local, use, error); tries++) {
        if (virtual_socket_open(made, real.address, use, error)) {
            by_port[real.address.port] = (twins){real, *made};
            return true;
        }
        real_socket_close(&real);
    }
    return false;
}

void lstep_socket_close(lstep_socket *closed)
{
    if (closed->is_open)
        real_socket_close(&by_port[closed->address.port].real);
    virtual_socket_close(closed);
}

void lstep_socket_set_hop_limit(const lstep_socket *limited, uint32_t hops)
{
    (void)limited, (void)hops;
}

bool lstep_socket_send(const lstep_socket *through, const lstep_route *to, lstep_bytes datagram)
{
    return is_timed_thread ? real_socket_send(&stage.timed->real, to, datagram)
                           : virtual_socket_send(through, to, datagram);
}

bool lstep_socket_receive(const lstep_socket *through, lstep_route *from, void *data, size_t *size)
{
    return is_timed_thread ? real_socket_receive(&stage.timed->real, from, data, size)
                           : virtual_socket_receive(through, from, data, size);
}

size_t lstep_socket_send_batch(lstep_socket *through, const lstep_parcel *parcels, size_t count)
{
    if (!is_timed_thread)
        return virtual_socket_send_batch(through, parcels, count);
    stage.cost.batches++;
    return real_socket_send_batch(&stage.timed->real, parcels, count);
}

size_t lstep_socket_receive_batch(const lstep_socket *through, lstep_parcel *parcels, size_t count)
{
    if (!is_timed_thread)
        return virtual_socket_receive_batch(through, parcels, count);
    stage.cost.batches++;
    return real_socket_receive_batch(&stage.timed->real, parcels, count);
}

bool lstep_waiter_open(lstep_waiter *waiter, lstep_system_error *error)
{
    return virtual_waiter_open(waiter, error);
}

void lstep_waiter_close(lstep_waiter *waiter)
{
    virtual_waiter_close(waiter);
}

void lstep_waiter_wake(const lstep_waiter *waiter)
{
    virtual_waiter_wake(waiter);
}

/* Handing over to the other thread and back is not the library's work, and is not counted. */
static void uncounted(int (*call)(sem_t *), sem_t *semaphore)
{
    stage.cost.cpu_ns += thread_cpu_ns();
    call(semaphore);
    stage.cost.cpu_ns -= thread_cpu_ns();
}

void lstep_waiter_wait(const lstep_waiter *waiter, const lstep_socket *const *sockets, size_t count,
                       uint64_t timeout_us)
{
    (void)waiter, (void)sockets;
    if (!is_timed_thread)
        return;
    const lstep_socket *watched = &stage.timed->real;
    stage.wake_us = virtual_now_us() + timeout_us;
    stage.is_watching = count > 0;
    stage.cost.sleeps++;
    uncounted(sem_post, &stage.asleep);
    real_waiter_wait(&stage.alarm, &watched, stage.is_watching, LONG_SLEEP_US);
    uncounted(sem_wait, &stage.awake);
}
