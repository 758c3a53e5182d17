#include "options.h"

#include <stdlib.h>
#include <string.h>

#include "common/files.h"
#include "common/flags.h"
#include "common/messages.h"

enum {
    HOST = 1 << VERB_HOST,
    JOIN = 1 << VERB_JOIN,
    REPLAY = 1 << VERB_REPLAY,
    LIVE = HOST | JOIN,
    MATCH = LIVE | REPLAY,
    TRACED = MATCH | 1 << VERB_TRACE,
    HOUR_MS = 3600000
};

static const char *const verb_names[] = {"host", "join", "replay", "list", "trace", "help"};

typedef struct flag flag;
struct flag {
    const char *name;
    const char *value_name; /* Null for a switch. */
    unsigned verbs;
    bool (*parse)(const flag *self, const char *text, void *field);
    size_t offset;
    uint64_t least, most;
    const char *help;
};

static bool parse_switch(const flag *self, const char *text, void *field)
{
    (void)self;
    (void)text;
    *(bool *)field = true;
    return true;
}

static bool parse_text(const flag *self, const char *text, void *field)
{
    (void)self;
    *(const char **)field = text;
    return true;
}

static bool parse_whole(const flag *self, const char *text, void *field)
{
    return parse_number_flag(self->name, text, self->least, self->most, field);
}

static bool parse_ms_as_us(const flag *self, const char *text, void *field)
{
    char *end = NULL;
    const double ms = strtod(text, &end);
    if (end == text || *end || !(ms == 0 || (ms >= 0.001 && ms <= HOUR_MS)))
        return complain("--%s takes 0 or a number from 0.001 to %d, not \"%s\"", self->name,
                        HOUR_MS, text);
    const double rounded_us = ms * 1000 + 0.5;
    *(uint64_t *)field = (uint64_t)rounded_us;
    return true;
}

static bool parse_mode(const flag *self, const char *text, void *field)
{
    const bool clock = strcmp(text, "clock") == 0;
    *(uint64_t *)field = clock ? LSTEP_MODE_CLOCK : LSTEP_MODE_WAIT;
    return clock || strcmp(text, "wait") == 0 ||
           complain("--%s is wait or clock, not \"%s\"", self->name, text);
}

static bool parse_sides(const flag *self, const char *text, void *field)
{
    bool *sides = field;
    for (const char *at = text;; at++) {
        const int size = (int)strcspn(at, ",");
        char item[24];
        snprintf(item, sizeof item, "%.*s", size, at);
        uint64_t player = 0;
        if (!parse_number(item, self->least, self->most, &player))
            return complain("--%s: \"%s\" is not a playable side, 128 to 255", self->name, item);
        if (sides[side_of((lstep_player)player)])
            return complain("--%s names side %s twice", self->name, item);
        sides[side_of((lstep_player)player)] = true;
        at += size;
        if (!*at)
            return true;
    }
}

#define TEXT(field) parse_text, offsetof(options, field), 0, 0
#define WHOLE(field, least, most) parse_whole, offsetof(options, field), least, most
#define OTHER(parse, field) parse, offsetof(options, field), 0, 0

static const flag flags[] = {
    {"trace", "FILE", TRACED, TEXT(trace), "the match to play (default: a built-in one)"},
    {"shared-traces", "FOLDER", MATCH, TEXT(shared_traces),
     "joiners fetch the host's trace, and keep it here"},
    {"seed", "N", TRACED, WHOLE(seed, 0, UINT64_MAX), "picks the built-in match (1)"},
    {"log", "FILE", MATCH, TEXT(log), "write every event as JSON Lines"},
    {"status", NULL, MATCH, OTHER(parse_switch, status), "show progress even without a terminal"},
    {"corrupt-at", "TURN", MATCH, WHOLE(corrupt_at, 0, LSTEP_ID_END),
     "damage this peer's world once, to show a desync"},

    {"as", "IDS", LIVE, parse_sides, offsetof(options, sides), LSTEP_PLAYER_PLAYABLE_MIN,
     LSTEP_PLAYER_NEUTRAL - 1, "sides to control, as in 128,129 (default: observe)"},
    {"ahead", "N", LIVE, WHOLE(ahead, 0, 4095), "in wait mode, end this many turns ahead (0)"},
    {"bind", "ADDR", LIVE, TEXT(bind), "where to listen (host: 127.0.0.1; every address: ::)"},
    {"rendezvous", "SERVICE", LIVE, TEXT(rendezvous), "KEY@HOST:PORT; gives a host an invite code"},
    {"relay-only", NULL, LIVE, OTHER(parse_switch, relay_only),
     "hide this peer's address behind the relay"},
    {"paths", NULL, LIVE, OTHER(parse_switch, paths), "print each link's path when it changes"},
    {"port", "N", LIVE, WHOLE(port, 0, UINT16_MAX), "UDP port, 0 for any (host: 7777; join: 0)"},
    {"name", "TEXT", LIVE, TEXT(name), "this peer's name; a host's also names the match"},
    {"password", "TEXT", LIVE, TEXT(password), "the match's password"},
    {"identity", "FILE", LIVE, TEXT(identity), "key file, made if missing; keeps this peer's seat"},
    {"record", "FILE", LIVE, TEXT(record), "write a replay"},
    {"continue-after-ms", "N", LIVE, WHOLE(continue_after_ms, 0, UINT32_MAX),
     "cut off this long, fork (default: fail after 30 s)"},
    {"delay-ms", "N", LIVE, WHOLE(delay_ms, 0, 10000), "add this to this peer's round trips"},
    {"jitter-ms", "N", LIVE, WHOLE(jitter_ms, 0, 10000), "vary that delay by this much"},
    {"loss-percent", "N", LIVE, WHOLE(loss_percent, 0, 100), "lose this share of its datagrams"},

    {"mode", "wait|clock", HOST, OTHER(parse_mode, mode), "how turns are sealed (wait)"},
    {"slice-ms", "N", HOST, WHOLE(slice_ms, 1, HOUR_MS), "trace time covered by a turn (200)"},
    {"turn-ms", "N", HOST, OTHER(parse_ms_as_us, turn_us),
     "real time for a turn (wait: 0; clock: the slice)"},
    {"turns", "N", HOST, WHOLE(turns, 1, LSTEP_ID_END), "stop after turn N - 1"},
    {"admit-by-address", NULL, HOST, OTHER(parse_switch, admit_by_address),
     "admit players that lack the invite code"},
    {"resume", "FILE", HOST, TEXT(resume), "go on from the end of a replay or save"},
    {"silence-ms", "N", HOST, WHOLE(silence_ms, 20, 60000), "a peer this silent is lost (500)"},
    {"absence-ms", "N", HOST, WHOLE(absence_ms, 0, UINT32_MAX),
     "keep its sides this long (120000; paced or clock: 10000)"},
    {"snapshot-turns", "N", HOST, WHOLE(snapshot_turns, 1, 1000), "turns between snapshots (1000)"},

    {"join-ms", "N", JOIN, WHOLE(join_ms, 1, HOUR_MS), "keep trying for this long (10000)"},
    {"take-over", NULL, JOIN, OTHER(parse_switch, take_over),
     "replace a live peer of the same --identity"},

    {"from", "TURN", REPLAY, WHOLE(from, 0, LSTEP_ID_END),
     "start at the last snapshot at or before that turn"},
};

enum { FLAG_COUNT = sizeof flags / sizeof *flags, HELP = FLAG_COUNT, VERSION, KNOWN_COUNT };

static void print_flags(FILE *file, const char *title, unsigned verbs)
{
    fprintf(file, "\n%s:\n", title);
    for (const flag *each = flags; each < flags + FLAG_COUNT; each++)
        if ((each->verbs & MATCH) == verbs)
            fprintf(file, "  --%s %-*s %s\n", each->name, 20 - (int)strlen(each->name),
                    each->value_name ? each->value_name : "", each->help);
}

void options_print_help(FILE *file)
{
    fputs("Plays sides of a recorded match through the lockstep library, and logs what it sees.\n\n"
          "Usage:\n"
          "  lockstep-peer host [FLAGS]            start once every side is claimed\n"
          "  lockstep-peer join [ADDRESS] [FLAGS]  HOST[:PORT], a code, or the LAN's only match\n"
          "  lockstep-peer replay FILE [FLAGS]     run a recording flat out\n"
          "  lockstep-peer list [ADDRESS]          print the matches on the LAN, or at one IP\n"
          "  lockstep-peer trace [--trace FILE]    check a trace and print it\n"
          "  lockstep-peer --help | --version\n",
          file);
    print_flags(file, "Flags for host, join and replay", MATCH);
    print_flags(file, "For host and join", LIVE);
    print_flags(file, "For host; they hold for the whole match", HOST);
    print_flags(file, "For join", JOIN);
    print_flags(file, "For replay", REPLAY);
    fputs("\nExit status: 0 the match ended or this peer left; 1 it failed or was refused;\n"
          "2 bad usage or a bad trace.\n",
          file);
}

static bool parse_flags(options *given, bool seen[FLAG_COUNT], command_line *line)
{
    flag_name known[KNOWN_COUNT] = {[HELP] = {"help", NO_VALUE}, [VERSION] = {"version", NO_VALUE}};
    for (int i = 0; i < FLAG_COUNT; i++)
        known[i] = (flag_name){flags[i].name, flags[i].value_name ? NEEDS_VALUE : NO_VALUE};

    for (int index = 0; (index = flags_next(line, known, KNOWN_COUNT)) != FLAGS_END;) {
        if (index == FLAGS_BAD)
            return false;
        if (index >= FLAG_COUNT) {
            given->verb = index == HELP ? VERB_HELP : VERB_VERSION;
            return true;
        }
        const flag *found = &flags[index];
        seen[index] = true;
        if (!found->parse(found, line->value, (char *)given + found->offset))
            return false;
    }
    return true;
}

static bool parse_words(options *given, int count, char **words)
{
    if (count == 0)
        return complain("say host, join, replay, list or trace; --help tells more");
    while (given->verb <= VERB_HELP && strcmp(words[0], verb_names[given->verb]) != 0)
        given->verb++;
    if (given->verb > VERB_HELP)
        return complain("unknown command \"%s\"; --help lists them", words[0]);
    const int most = given->verb == VERB_HOST || given->verb == VERB_TRACE ? 1 : 2;
    if (count > most)
        return complain("%s does not take the argument \"%s\"", words[0], words[most]);
    given->operand = count == 2 ? words[1] : NULL;
    return given->operand || given->verb != VERB_REPLAY || complain("replay needs a FILE");
}

static bool spares(const char *input, const char *name, const char *output)
{
    return !same_file(output, input) ||
           complain("--%s would overwrite %s, which this peer reads", name, input);
}

/* --record may name the file of --resume, as the library then continues it. */
static bool spares_inputs(const options *given)
{
    const char *replay = given->verb == VERB_REPLAY ? given->operand : given->resume;
    return spares(given->trace, "log", given->log) && spares(given->identity, "log", given->log) &&
           spares(replay, "log", given->log) && spares(given->trace, "record", given->record) &&
           spares(given->identity, "record", given->record);
}

bool options_parse(options *given, char **argv)
{
    *given = (options){.seed = 1,
                       .port = UNSET,
                       .continue_after_ms = UNSET,
                       .corrupt_at = UNSET,
                       .from = UNSET,
                       .mode = UNSET,
                       .slice_ms = UNSET,
                       .turn_us = UNSET,
                       .turns = UNSET,
                       .absence_ms = UNSET};
    bool seen[FLAG_COUNT] = {0};
    command_line line = flags_begin(argv);
    if (!parse_flags(given, seen, &line))
        return false;
    if (given->verb >= VERB_HELP)
        return true;
    if (!parse_words(given, line.operand_count, line.operands))
        return false;
    for (int i = 0; i < FLAG_COUNT; i++)
        if (seen[i] && !(flags[i].verbs & 1U << given->verb))
            return complain("--%s is not a flag of %s", flags[i].name, verb_names[given->verb]);
    for (int side = 0; side < SIDE_COUNT; side++)
        given->plays |= given->sides[side];
    if (given->log && given->record &&
        (strcmp(given->log, given->record) == 0 || same_file(given->log, given->record)))
        return complain("--log and --record both name %s", given->log);
    if (given->shared_traces && (given->verb == VERB_JOIN) == (given->trace != NULL))
        return complain("with --shared-traces, host and replay need --trace, and join takes none");
    if (given->relay_only && !given->rendezvous)
        return complain("--relay-only needs --rendezvous");
    return spares_inputs(given);
}
