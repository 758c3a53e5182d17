#include "options.h"

#include "common/flags.h"
#include "rules/world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: lockstep-game [MATCH] [OPTION...]\n"
    "An artillery game among orbiting planets. With no MATCH it opens its menu.\n"
    "\n"
    "Match:\n"
    "  --solo             play against bots, with no network\n"
    "  --host             host a match and announce it on the LAN\n"
    "  --join [ADDR]      join HOST[:PORT], an invite code, or the only match on the LAN\n"
    "  --replay FILE      watch a replay\n"
    "  --resume FILE      with --solo or --host: go on from a save\n"
    "\n"
    "Options:\n"
    "  --name NAME        your name (default: your login)\n"
    "  --password TEXT    the match's password\n"
    "  --side N           ask for this side, 128-133\n"
    "  --observe          watch, with no planet\n"
    "  --take-over        join even if another copy is playing with your key, and put it out\n"
    "  --planets N        host: 2-6 planets (default 4); bots take the empty ones\n"
    "  --seed N           host: the map (default: a random one)\n"
    "  --silence-ms N     host: how long until a silent player counts as lost (default 1000)\n"
    "  --absence-ms N     host: how long to wait for a lost player (default 120000)\n"
    "  --rendezvous SERVICE  KEY@HOST:PORT: host and join over the internet, by invite code\n"
    "  --relay-only       with --rendezvous: hide your address from the other players\n"
    "  --bind ADDR        listen on this address alone\n"
    "  --port N           UDP port, 0 for any (default: 7777 for a host, if it is free)\n"
    "  --lag-ms N         add this much to every round trip\n"
    "  --data DIR         keep your key, saves and replays here\n"
    "  --record FILE      write the replay here\n"
    "  --screenshot FILE  save the last frame as a BMP\n"
    "  --verbose          log events to standard error\n"
    "\n"
    "Unattended play:\n"
    "  --autoplay         let a bot play for you, print the result and exit\n"
    "  --turns N          stop once N turns have been played\n"
    "  --players N        host: start once N players are in (default 2)\n"
    "  --animate          show every shot instead of running flat out\n"
    "  --save FILE        save the match on stopping\n"
    "  --stay             on stopping, hand over to you instead of exiting\n";

/* A flag and the one place that takes its value. */
struct flag {
    const char *name;
    bool *on;
    const char **text;
    uint32_t *number;
    uint32_t least, most;
    enum match_kind start;
};

static uint32_t read_number(const struct flag *flag, const char *text)
{
    uint64_t value = 0;
    if (!parse_number_flag(flag->name, text, flag->least, flag->most, &value))
        exit(EXIT_USAGE);
    return (uint32_t)value;
}

static void take(struct options *options, const struct flag *flag, const char *value)
{
    if (flag->start && options->start)
        give_up(EXIT_USAGE, "give only one of --solo, --host, --join and --replay");
    if (flag->start)
        options->start = flag->start;
    if (flag->on)
        *flag->on = true;
    if (flag->text)
        *flag->text = value;
    if (flag->number)
        *flag->number = read_number(flag, value);
}

static void check(const struct options *options, bool resuming)
{
    if (resuming && options->start != SOLO && options->start != HOST)
        give_up(EXIT_USAGE, "--resume needs --solo or --host");
    if (options->autoplay && !options->start)
        give_up(EXIT_USAGE, "--autoplay needs --solo, --host, --join or --replay");
    if (!options->autoplay && (options->turns || options->save || options->stay))
        give_up(EXIT_USAGE, "--turns, --save and --stay need --autoplay");
    if (options->start == HOST && !resuming && options->players > options->planets)
        give_up(EXIT_USAGE, "--players %u is more than --planets %u", options->players,
                options->planets);
    if (options->relay_only && !options->rendezvous)
        give_up(EXIT_USAGE, "--relay-only needs --rendezvous");
    if (options->side && options->observe)
        give_up(EXIT_USAGE, "give only one of --side and --observe");
    const bool lays_out = (options->start == SOLO || options->start == HOST) && !resuming;
    if (lays_out && options->side >= LSTEP_PLAYER_PLAYABLE_MIN + options->planets)
        give_up(EXIT_USAGE, "--side %u needs --planets %u", options->side,
                options->side - LSTEP_PLAYER_PLAYABLE_MIN + 1);
    if (options->password && strlen(options->password) > PASSWORD_BYTES_MAX)
        give_up(EXIT_USAGE, "--password takes at most %d bytes", PASSWORD_BYTES_MAX);
}

void options_parse(struct options *options, char **argv)
{
    *options = (struct options){.port = PORT_UNSET, .planets = 4, .players = 2, .silence_ms = 1000};
    const char *resume = NULL;
    bool help = false;
    const struct flag flags[] = {
        {"solo", .start = SOLO},
        {"host", .start = HOST},
        {"join", .start = JOIN, .text = &options->address},
        {"replay", .start = REPLAY, .text = &options->file},
        {"resume", .text = &resume},
        {"name", .text = &options->name},
        {"password", .text = &options->password},
        {"side", .number = &options->side, .least = 128, .most = 127 + PLANETS_MAX},
        {"observe", .on = &options->observe},
        {"take-over", .on = &options->take_over},
        {"planets", .number = &options->planets, .least = PLANETS_MIN, .most = PLANETS_MAX},
        {"seed", .number = &options->seed, .least = 1, .most = UINT32_MAX},
        {"silence-ms", .number = &options->silence_ms, .least = 20, .most = 60000},
        {"absence-ms", .number = &options->absence_ms, .least = 1, .most = UINT32_MAX},
        {"bind", .text = &options->bind},
        {"rendezvous", .text = &options->rendezvous},
        {"relay-only", .on = &options->relay_only},
        {"port", .number = &options->port, .most = UINT16_MAX},
        {"lag-ms", .number = &options->lag_ms, .most = 400},
        {"data", .text = &options->data},
        {"record", .text = &options->record},
        {"screenshot", .text = &options->screenshot},
        {"verbose", .on = &options->verbose},
        {"autoplay", .on = &options->autoplay},
        {"turns", .number = &options->turns, .least = 1, .most = UINT32_MAX},
        {"players", .number = &options->players, .most = PLANETS_MAX},
        {"animate", .on = &options->animate},
        {"save", .text = &options->save},
        {"stay", .on = &options->stay},
        {"help", .on = &help}};
    enum { FLAGS = sizeof flags / sizeof *flags };
    flag_name known[FLAGS];
    for (int i = 0; i < FLAGS; i++) {
        const flag_value valued = flags[i].text || flags[i].number ? NEEDS_VALUE : NO_VALUE;
        known[i] = (flag_name){flags[i].name, flags[i].start == JOIN ? OPTIONAL_VALUE : valued};
    }

    command_line line = flags_begin(argv);
    for (int index; (index = flags_next(&line, known, FLAGS)) != FLAGS_END;) {
        if (index == FLAGS_BAD)
            exit(EXIT_USAGE);
        take(options, &flags[index], line.value);
    }
    if (help) {
        fputs(usage, stdout);
        exit(EXIT_SUCCESS);
    }
    int used = 0;
    if (options->start == JOIN && !options->address && line.operand_count)
        options->address = line.operands[used++];
    if (used < line.operand_count)
        give_up(EXIT_USAGE, "unexpected \"%s\"; try --help", line.operands[used]);
    check(options, resume);
    if (resume)
        options->file = resume;
}
