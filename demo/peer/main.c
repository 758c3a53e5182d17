/* lockstep-peer: plays sides of a recorded match and logs what it sees. See docs/peer.md. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/messages.h"
#include "common/process.h"
#include "enter.h"
#include "lan.h"
#include "play.h"

static bool load_trace(const options *given, trace *match)
{
    if (given->shared_traces && given->verb == VERB_JOIN)
        return true;
    if (!given->trace)
        trace_invent(match, given->seed);
    else if (!trace_read(match, given->trace))
        return false;
    for (int side = 0; side < SIDE_COUNT; side++)
        if (given->sides[side] && match->sides[side].count == 0)
            return complain("--as: side %d is not in %s", (int)player_of(side),
                            given->trace ? given->trace : "the built-in match, of 128 to 131");
    return true;
}

static int print_trace(const trace *match)
{
    trace_print(match, stdout);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return EXIT_SUCCESS;
    complain("cannot print the trace: %s", strerror(errno));
    return EXIT_FAILURE;
}

static int take_part(const options *given, trace *match)
{
    catch_interrupts();
    lstep_session *session = NULL;
    int status = enter_match(given, match, &session);
    fflush(stdout); /* Scripts wait for the line that gives the port. */
    if (status == EXIT_SUCCESS)
        status = play_match(session, given, match);
    lstep_close(session);
    return status;
}

static int use_trace(const options *given)
{
    trace match = {0};
    int status = EXIT_USAGE;
    if (load_trace(given, &match))
        status = given->verb == VERB_TRACE ? print_trace(&match) : take_part(given, &match);
    trace_free(&match);
    return status;
}

int main(int argc, char **argv)
{
    (void)argc;
    options given;
    if (!options_parse(&given, start_program("lockstep-peer", argv)))
        return EXIT_USAGE;
    switch (given.verb) {
    case VERB_HELP:
        options_print_help(stdout);
        return EXIT_SUCCESS;
    case VERB_VERSION:
        printf("lockstep-peer %s\n", lstep_version());
        return EXIT_SUCCESS;
    case VERB_LIST:
        return lan_list(given.operand);
    default:
        return use_trace(&given);
    }
}
