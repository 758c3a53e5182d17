#include "options.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/flags.h"
#include "common/messages.h"
#include "service/service.h"

enum { DEFAULT_PORT = 7780, YEAR_S = 365 * 86400 };

static const char usage[] =
    "Usage: lockstep-rendezvous --key-file FILE [FLAGS]\n"
    "Lets players find a match by its invite code, and reach it through their routers.\n"
    "It prints \"key KEY\". Games name the service as KEY@HOST:PORT.\n"
    "\n"
    "  --key-file FILE          the service's secret key, made if missing\n"
    "  --port N                 UDP port (7780)\n"
    "  --bind ADDR              listen on this address alone\n"
    "  --turn HOST:PORT         the TURN server, as players reach it\n"
    "  --turn-secret-file FILE  holds that server's static-auth-secret\n"
    "  --turn-life-s N          how long TURN credentials last at most (86400)\n"
    "  --clients-max N          peers at once; a match has up to three that stay (400000)\n"
    "  --per-address-max N      of those, from one IPv4 address or IPv6 /64 (256)\n"
    "  --help, --version\n"
    "\n"
    "Exit status: 0 it was asked to stop; 1 it could not start; 2 bad usage.\n";

void options_parse(options *given, char **argv)
{
    *given = (options){.port = DEFAULT_PORT,
                       .turn_life_s = LSTEP_ACCOUNT_LIFE_S_DEFAULT,
                       .clients_max = LSTEP_SERVICE_CLIENTS_DEFAULT,
                       .per_address_max = LSTEP_SERVICE_PER_ADDRESS_DEFAULT};
    const struct {
        const char *name;
        const char **text;
        uint64_t *number;
        uint64_t least, most;
    } flags[] = {
        {"key-file", .text = &given->key_file},
        {"bind", .text = &given->bind},
        {"turn", .text = &given->turn},
        {"turn-secret-file", .text = &given->turn_secret_file},
        {"port", .number = &given->port, .most = UINT16_MAX},
        {"turn-life-s", .number = &given->turn_life_s, .least = 4, .most = YEAR_S},
        {"clients-max", .number = &given->clients_max, .least = 1, .most = 100000000},
        {"per-address-max", .number = &given->per_address_max, .least = 1, .most = 100000000}};
    enum { HELP = sizeof flags / sizeof *flags, VERSION, KNOWN };
    flag_name known[KNOWN] = {[HELP] = {"help", NO_VALUE}, [VERSION] = {"version", NO_VALUE}};
    for (int i = 0; i < HELP; i++)
        known[i] = (flag_name){flags[i].name, NEEDS_VALUE};

    command_line line = flags_begin(argv);
    for (int index; (index = flags_next(&line, known, KNOWN)) != FLAGS_END;) {
        if (index >= HELP) {
            (void)fputs(index == HELP ? usage : "lockstep-rendezvous " LSTEP_VERSION "\n", stdout);
            exit(EXIT_SUCCESS);
        }
        if (index == FLAGS_BAD)
            exit(EXIT_USAGE);
        if (flags[index].text)
            *flags[index].text = line.value;
        else if (!parse_number_flag(flags[index].name, line.value, flags[index].least,
                                    flags[index].most, flags[index].number))
            exit(EXIT_USAGE);
    }
    if (line.operand_count)
        give_up(EXIT_USAGE, "unexpected \"%s\"; try --help", line.operands[0]);
    if (!given->key_file)
        give_up(EXIT_USAGE, "--key-file is needed; try --help");
    if (!given->turn != !given->turn_secret_file)
        give_up(EXIT_USAGE, "give both --turn and --turn-secret-file, or neither");
}
