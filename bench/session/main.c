/* bench-session: look-ups, messages, turns and replays. bench/run formats its JSON Lines. */
#include "session/cases.h"

int main(int argc, char **argv)
{
    const bench_options options = bench_parse_options(argc, argv);
    bench_registry(&options);
    bench_resolving(&options);
    bench_wire(&options);
    bench_turns(&options);
    bench_seeking(&options);
    return 0;
}
