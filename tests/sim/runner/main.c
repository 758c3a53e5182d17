/* lockstep-sim: plays a range of seeds in worker processes, so that a crash names its seed too. */
#include "sim/runner/chaos.h"

#include <getopt.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { JOBS_MAX = 256, SEED_CPU_SECONDS_MAX = 10, EXIT_USAGE = 2 };

static const char usage[] =
    "usage: lockstep-sim [--jobs N] [--verbose] [--stop] [--brief] [--predicting] FIRST[-LAST]\n"
    "Plays one random faulty match for each seed, and checks the library's promises.\n"
    "  -j, --jobs N      worker processes (default 1)\n"
    "  -v, --verbose     print each match's whole timeline, in this process\n"
    "  -s, --stop        stop at the first violation\n"
    "  -b, --brief       leave out the timeline of the lowest failing seed\n"
    "  -p, --predicting  skip the seeds whose peers do not begin by predicting\n";

typedef struct options {
    uint64_t first;
    uint64_t last;
    uint64_t jobs;
    bool verbose;
    bool stop;
    bool brief;
    bool predicting;
} options;

typedef struct worker {
    pid_t pid;
    uint64_t seed;
    uint64_t played;
    uint64_t failures;
    uint64_t lowest_failure;
    chaos_tally tally;
} worker;

/* Shared between the processes. */
typedef struct crew {
    _Atomic uint64_t next_seed;
    worker workers[JOBS_MAX];
} crew;

static const char *parse_number(const char *text, uint64_t *number)
{
    char *end = NULL;
    *number = strtoull(text, &end, 10);
    return *text >= '0' && *text <= '9' && *number < INT64_MAX ? end : "?";
}

static bool parse(int count, char **arguments, options *out)
{
    static const struct option names[] = {
        {"jobs", required_argument, NULL, 'j'}, {"verbose", no_argument, NULL, 'v'},
        {"stop", no_argument, NULL, 's'},       {"brief", no_argument, NULL, 'b'},
        {"predicting", no_argument, NULL, 'p'}, {0}};
    for (int letter; (letter = getopt_long(count, arguments, "j:vsbp", names, NULL)) != -1;) {
        if (letter == '?' || (letter == 'j' && *parse_number(optarg, &out->jobs)))
            return false;
        out->verbose |= letter == 'v';
        out->stop |= letter == 's';
        out->brief |= letter == 'b';
        out->predicting |= letter == 'p';
    }
    if (optind + 1 != count)
        return false;
    const char *rest = parse_number(arguments[optind], &out->first);
    out->last = out->first;
    if (*rest == '-')
        rest = parse_number(rest + 1, &out->last);
    return !*rest && out->first <= out->last && out->jobs >= 1 && out->jobs <= JOBS_MAX;
}

static void fail(const options *chosen, crew *all, worker *self, const char *verdict)
{
    printf("seed %" PRIu64 ": %s\n", self->seed, verdict);
    if (self->failures++ == 0)
        self->lowest_failure = self->seed;
    if (chosen->stop)
        all->next_seed = chosen->last + 1;
}

static void work(const options *chosen, crew *all, worker *self)
{
    char verdict[SIM_VERDICT_BYTES];
    while ((self->seed = all->next_seed++) <= chosen->last) {
        if (chosen->predicting && !chaos_predicts(self->seed))
            continue;
        setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = SEED_CPU_SECONDS_MAX},
                  NULL);
        self->played++;
        if (!chaos_play(self->seed, chosen->verbose ? CHAOS_VERBOSE : CHAOS_QUIET, &self->tally,
                        verdict))
            fail(chosen, all, self, verdict);
    }
}

static pid_t fork_or_exit(void)
{
    const pid_t pid = fork();
    if (pid < 0) {
        perror("lockstep-sim: fork");
        exit(EXIT_FAILURE);
    }
    return pid;
}

static void hire(const options *chosen, crew *all, worker *self)
{
    const pid_t pid = fork_or_exit();
    if (pid == 0) {
        work(chosen, all, self);
        exit(EXIT_SUCCESS);
    }
    self->pid = pid;
}

static void supervise(const options *chosen, crew *all)
{
    for (uint64_t i = 0; i < chosen->jobs; i++)
        hire(chosen, all, &all->workers[i]);
    int status = 0;
    for (pid_t pid; (pid = wait(&status)) > 0;)
        for (worker *self = all->workers; status && self < all->workers + chosen->jobs; self++) {
            if (self->pid != pid)
                continue;
            fail(chosen, all, self,
                 WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "the worker failed");
            if (self->seed <= chosen->last)
                hire(chosen, all, self);
        }
}

static void show_failure(uint64_t seed)
{
    printf("the end of the timeline of seed %" PRIu64 ":\n", seed);
    if (fork_or_exit() == 0) {
        char verdict[SIM_VERDICT_BYTES];
        setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = SEED_CPU_SECONDS_MAX},
                  NULL);
        exit(!chaos_play(seed, CHAOS_SHOW_FAILURE, &(chaos_tally){0}, verdict));
    }
    wait(NULL);
}

static worker add_up(const options *chosen, const crew *all)
{
    worker total = {.lowest_failure = UINT64_MAX};
    for (const worker *one = all->workers; one < all->workers + chosen->jobs; one++) {
        total.played += one->played;
        total.failures += one->failures;
        if (one->failures)
            total.lowest_failure = lstep_min(total.lowest_failure, one->lowest_failure);
        for (int count = 0; count < CHAOS_COUNTS; count++)
            total.tally.counts[count] += one->tally.counts[count];
    }
    return total;
}

static void print_total(const worker *total)
{
    static const char *const names[CHAOS_COUNTS] = {"virtual seconds", "incidents",
                                                    "turns",           "commands",
                                                    "DROPPED events",  "COORDINATOR events",
                                                    "CUT_OFF events",  "calls of lstep_continue",
                                                    "resets",          "lost turns",
                                                    "SNAPSHOT events", "DESYNC events",
                                                    "kB relayed",      "matches with prediction",
                                                    "PREDICT events"};
    for (int count = 0; count < CHAOS_COUNTS; count++)
        printf("%12" PRIu64 " %s\n", total->tally.counts[count], names[count]);
    printf("%" PRIu64 " matches, %" PRIu64 " with a violation\n", total->played, total->failures);
    if (total->failures)
        printf("replay with: lockstep-sim --verbose %" PRIu64 "\n", total->lowest_failure);
}

int main(int count, char **arguments)
{
    options chosen = {.jobs = 1};
    if (!parse(count, arguments, &chosen)) {
        (void)fputs(usage, stderr);
        return EXIT_USAGE;
    }
    (void)setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    (void)setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    crew *all = mmap(NULL, sizeof *all, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    SIM_NEED_MEMORY(all != MAP_FAILED);
    all->next_seed = chosen.first;
    if (chosen.verbose)
        work(&chosen, all, all->workers);
    else
        supervise(&chosen, all);
    const worker total = add_up(&chosen, all);
    if (total.failures && !chosen.verbose && !chosen.brief)
        show_failure(total.lowest_failure);
    print_total(&total);
    return total.failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
