// A small refereed game in C++20, for two peers in one process. Both sides fire a shell; then the
// coordinator alone works out the flight, in floating point, and publishes the damage.
#include <lockstep/lockstep.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace
{

constexpr lstep_player red = 128, blue = 129, referee = LSTEP_PLAYER_NEUTRAL;

struct Shell {
    lstep_id id = LSTEP_ID_NONE;
    int degrees = 0;
};

struct World {
    Shell shells[2];
    int health[2] = {100, 100};
    uint64_t next_turn = 0;

    bool over() const
    {
        return health[0] <= 0 || health[1] <= 0;
    }
};

class Peer
{
  public:
    World world;

    explicit Peer(lstep_player own_side) : side(own_side)
    {
        lstep_config config{};
        config.size = sizeof config;
        config.game = "duel";
        config.bind_address = "127.0.0.1";
        config.silence_ms = 60000;
        must(lstep_open(&config, &session));
    }

    Peer(const Peer &) = delete;

    ~Peer()
    {
        lstep_close(session);
    }

    void host()
    {
        const lstep_side sides[] = {{red, 0}, {blue, 0}, {referee, LSTEP_SIDE_REFEREE}};
        must(lstep_host(session));
        must(lstep_set_sides(session, sides, 3));
    }

    void join(const Peer &other)
    {
        char address[32];
        std::snprintf(address, sizeof address, "127.0.0.1:%d", lstep_port(other.session));
        must(lstep_join(session, address));
    }

    bool start_when_all_are_ready()
    {
        lstep_match_info match{};
        match.size = sizeof match;
        must(lstep_get_match(session, &match));
        if (match.peer_count < 2 || match.unready_count > 0)
            return false;
        must(lstep_start(session, nullptr));
        return true;
    }

    void run_frame()
    {
        lstep_wait(session, 1);
        while (const lstep_event *event = lstep_poll(session))
            handle(*event);
    }

  private:
    lstep_session *session = nullptr;
    lstep_player side;

    void must(lstep_result result) const
    {
        if (result) {
            std::fprintf(stderr, "%s: %s\n", lstep_result_name(result), lstep_error(session));
            std::exit(1);
        }
    }

    lstep_side_info side_info(lstep_player player) const
    {
        lstep_side_info info{};
        info.size = sizeof info;
        must(lstep_get_side(session, player, &info));
        return info;
    }

    // A player's command makes a shell; the referee's names one.
    void submit(lstep_player player, uint8_t value, const lstep_id *shell)
    {
        lstep_command command{};
        command.size = sizeof command;
        command.player = player;
        command.create_count = shell ? 0 : 1;
        command.ref_count = shell ? 1 : 0;
        command.refs = shell;
        command.payload = &value;
        command.payload_size = 1;
        must(lstep_submit(session, &command, nullptr));
    }

    void play()
    {
        if (world.next_turn % 2 == 0) {
            submit(side, side == red ? 45 : 15, nullptr);
            must(lstep_end_turn(session, side, world.next_turn));
        } else if (side_info(referee).commandable) {
            for (const Shell &shell : world.shells) {
                const double damage = 40.5 * std::sin(shell.degrees * std::acos(-1) / 90);
                submit(referee, static_cast<uint8_t>(damage), &shell.id);
            }
            must(lstep_end_turn(session, referee, world.next_turn));
        }
    }

    void run(const lstep_turn &turn)
    {
        for (uint32_t i = 0; const lstep_command *command = lstep_turn_command(&turn, i); i++) {
            const int value = *static_cast<const uint8_t *>(command->payload);
            if (command->player == referee)
                world.health[command->refs[0] == world.shells[0].id ? 1 : 0] -= value;
            else
                world.shells[command->player - red] = {command->first_id, value};
        }
        world.next_turn = turn.number + 1;
    }

    void handle(const lstep_event &event)
    {
        if (event.type == LSTEP_EVENT_JOINED) {
            must(lstep_claim(session, side));
            must(lstep_ready(session, 1));
        } else if (event.type == LSTEP_EVENT_START) {
            must(lstep_loaded(session));
            play();
        } else if (event.type == LSTEP_EVENT_TURN) {
            run(*event.turn);
            if (!world.over())
                play();
        } else if (event.type == LSTEP_EVENT_REFUSED || event.type == LSTEP_EVENT_ENDED) {
            std::fprintf(stderr, "%s\n", event.notice->text);
            std::exit(1);
        }
    }
};

// Red's shells do 40 and blue's 20, so three rounds of two turns decide it.
bool red_won(const World &world)
{
    return world.health[0] == 40 && world.health[1] == -20 && world.next_turn == 6;
}

} // namespace

int main()
{
    Peer host(red), guest(blue);
    host.host();
    guest.join(host);
    for (bool started = false; !host.world.over() || !guest.world.over();) {
        host.run_frame();
        guest.run_frame();
        started = started || host.start_when_all_are_ready();
    }
    const bool agreed = red_won(host.world) && red_won(guest.world);
    std::puts(agreed ? "duel: the peers agree" : "duel: THE PEERS DIFFER");
    return !agreed;
}
