#include "options.h"

#include "common/flags.h"
#include "common/messages.h"
#include "rules/world.h"

#include <stdio.h>
#include <stdlib.h>

static const char usage[] =
    "Usage: lockstep-arena [--join [ADDR]] [OPTION...]\n"
    "A real-time shooter with prediction and rollback. Without --join it hosts a match.\n"
    "\n"
    "  --join [ADDR]      join HOST[:PORT] or an invite code, or choose from the LAN's list\n"
    "  --name NAME        your name (default: your login)\n"
    "  --ships N          host: 2-16 ships (default 6); bots fly the free ones\n"
    "  --silence-ms N     host: how long until a silent player counts as lost (default 500)\n"
    "  --service SERVICE  KEY@HOST:PORT: host and join over the internet, by invite code\n"
    "  --rendezvous SERVICE  the same\n"
    "  --bind ADDR        listen on this address alone\n"
    "  --port N           UDP port, 0 for any (default: 7777 for a host, if it is free)\n"
    "  --lag-ms N         add this much to your round trips, up to 400\n"
    "  --loss N           lose this percentage of your datagrams, up to 30\n"
    "  --delay N          hold your input back by up to 8 turns, for shallower rollbacks\n"
    "  --no-prediction    show only verified turns\n"
    "  --mute             start with no sound\n"
    "  --autoplay         let a bot press your keys\n"
    "  --screenshot FILE  save the last frame as a BMP\n"
    "  --verbose          log the state of the match to standard error\n"
    "  --check            check that the rules are deterministic, with no window, and exit\n";

/* A flag and the places that take it. */
struct flag {
    const char *name;
    bool *on;
    const char **text;
    uint32_t *number;
    uint32_t least, most;
};

static void take(const struct flag *flag, const char *value)
{
    uint64_t number = 0;
    if (flag->number && !parse_number_flag(flag->name, value, flag->least, flag->most, &number))
        exit(EXIT_USAGE);
    if (flag->number)
        *flag->number = (uint32_t)number;
    if (flag->on)
        *flag->on = true;
    if (flag->text)
        *flag->text = value;
}

void options_parse(struct options *options, char **argv)
{
    *options = (struct options){.ships = 6, .port = PORT_UNSET};
    bool help = false;
    const struct flag flags[] = {
        {"join", .on = &options->join, .text = &options->address},
        {"name", .text = &options->name},
        {"ships", .number = &options->ships, .least = SHIPS_MIN, .most = SHIPS_MAX},
        {"silence-ms", .number = &options->silence_ms, .least = 20, .most = 60000},
        {"service", .text = &options->service},
        {"rendezvous", .text = &options->service},
        {"bind", .text = &options->bind},
        {"port", .number = &options->port, .most = UINT16_MAX},
        {"lag-ms", .number = &options->lag_ms, .most = LAG_MS_MAX},
        {"loss", .number = &options->loss_percent, .most = LOSS_PERCENT_MAX},
        {"delay", .number = &options->delay_turns, .most = DELAY_TURNS_MAX},
        {"no-prediction", .on = &options->no_prediction},
        {"mute", .on = &options->mute},
        {"autoplay", .on = &options->autoplay},
        {"screenshot", .text = &options->screenshot},
        {"verbose", .on = &options->verbose},
        {"check", .on = &options->check},
        {"help", .on = &help}};
    enum { FLAGS = sizeof flags / sizeof *flags };
    flag_name known[FLAGS];
    for (int i = 0; i < FLAGS; i++) {
        const flag_value valued = flags[i].on ? OPTIONAL_VALUE : NEEDS_VALUE;
        known[i] = (flag_name){flags[i].name, flags[i].text || flags[i].number ? valued : NO_VALUE};
    }

    command_line line = flags_begin(argv);
    for (int index; (index = flags_next(&line, known, FLAGS)) != FLAGS_END;) {
        if (index == FLAGS_BAD)
            exit(EXIT_USAGE);
        take(&flags[index], line.value);
    }
    if (help) {
        fputs(usage, stdout);
        exit(EXIT_SUCCESS);
    }
    int used = 0;
    if (options->join && !options->address && line.operand_count)
        options->address = line.operands[used++];
    if (used < line.operand_count)
        give_up(EXIT_USAGE, "unexpected \"%s\"; try --help", line.operands[used]);
    if (options->check && options->join)
        give_up(EXIT_USAGE, "give only one of --check and --join");
}
