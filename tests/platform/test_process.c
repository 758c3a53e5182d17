/* Living in a game's process on Linux: its signals, its forks and its machine's sleep. */
#undef _GNU_SOURCE
#define _GNU_SOURCE /* For unshare(). */

#include "duel.h"
#include "platform/clock.h"
#include "platform/thread.h"
#include "session/session.h"

#include <criterion/criterion.h>
#include <dirent.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_S = 60, SKIPPED = 77 };

static int exit_status_of(pid_t child)
{
    int status = 0;
    cr_assert_eq(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

static void *read_mask(void *mask)
{
    (void)pthread_sigmask(SIG_SETMASK, NULL, mask);
    return NULL;
}

Test(process, the_thread_takes_its_own_faults_and_none_of_the_games_signals)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS, SIGABRT};
    static const int others[] = {SIGINT, SIGTERM, SIGALRM, SIGCHLD, SIGPIPE, SIGUSR1, SIGPROF};
    lstep_thread thread = {0};
    sigset_t mask;
    cr_assert(lstep_thread_start(&thread, read_mask, &mask));
    lstep_thread_join(&thread);
    for (size_t i = 0; i < LSTEP_COUNT_OF(faults); i++)
        cr_assert_not(sigismember(&mask, faults[i]), "signal %d", faults[i]);
    for (size_t i = 0; i < LSTEP_COUNT_OF(others); i++)
        cr_assert(sigismember(&mask, others[i]), "signal %d", others[i]);
    read_mask(&mask);
    cr_assert_not(sigismember(&mask, SIGINT));
}

Test(process, the_thread_takes_a_garbage_collectors_signals_unless_the_game_blocks_them)
{
    lstep_thread thread = {0};
    sigset_t mask;
    (void)sigemptyset(&mask);
    (void)sigaddset(&mask, SIGRTMIN + 5);
    (void)pthread_sigmask(SIG_SETMASK, &mask, NULL);
    cr_assert(lstep_thread_start(&thread, read_mask, &mask));
    lstep_thread_join(&thread);
    cr_assert_not(sigismember(&mask, SIGPWR) || sigismember(&mask, SIGRTMIN + 1));
    cr_assert(sigismember(&mask, SIGRTMIN + 5));
}

static int count_descriptors(void)
{
    DIR *listing = opendir("/proc/self/fd");
    int count = 0;
    while (listing && readdir(listing))
        count++;
    if (listing)
        (void)closedir(listing);
    return count;
}

static void close_in_a_child(uint32_t flags)
{
    const int descriptors = count_descriptors();
    duel match;
    cr_assert(duel_open(&match, duel_config(flags)) && duel_play(&match, 3));
    cr_assert_gt(count_descriptors(), descriptors);
    /* Closing would send this, under the lock. */
    cr_assert_eq(lstep_report_state(match.guest.session, match.guest.turns - 1, "map", 1),
                 LSTEP_OK);

    /* As if the fork had caught both threads with their locks. */
    lstep_thread *threads[] = {&match.host.session->pump.thread, &match.guest.session->pump.thread};
    lstep_thread_lock(threads[0]);
    lstep_thread_lock(threads[1]);
    const pid_t child = fork();
    if (!child) {
        (void)alarm(PATIENCE_S);
        duel_close(&match);
        _exit(count_descriptors() != descriptors);
    }
    lstep_thread_unlock(threads[1]);
    lstep_thread_unlock(threads[0]);
    cr_assert_eq(exit_status_of(child), 0);
    cr_assert(duel_play(&match, 10));
    duel_close(&match);
    cr_assert_eq(count_descriptors(), descriptors);
}

Test(process, a_forked_child_closes_its_copy_and_the_match_goes_on)
{
    close_in_a_child(0);
    close_in_a_child(LSTEP_NO_THREAD);
}

/* A time namespace can put the clock that counts sleep ahead of the one that does not, just as a
 * sleep does. */
static int wake_after(long seconds)
{
    const uint64_t before_us = lstep_clock_us();
    FILE *offsets = unshare(CLONE_NEWUSER | CLONE_NEWTIME) == 0
                        ? fopen("/proc/self/timens_offsets", "w")
                        : NULL;
    if (!offsets || fprintf(offsets, "boottime %ld 0\n", seconds) < 0 || fclose(offsets) != 0)
        return SKIPPED;
    const pid_t woken = fork();
    if (!woken)
        _exit(lstep_clock_us() - before_us < (uint64_t)seconds * 1000000);
    int status = 1;
    return waitpid(woken, &status, 0) != woken || status != 0;
}

Test(process, the_clock_counts_the_time_that_the_machine_slept)
{
    const pid_t child = fork();
    if (!child)
        _exit(wake_after(86400));
    const int status = exit_status_of(child);
    if (status == SKIPPED)
        cr_skip_test("this system gives no time namespace");
    cr_assert_eq(status, 0);
}
