#!/usr/bin/env python3
"""Homes over longer times, and every mix with the host's leave before the crash."""

from homes import WATCHFUL, HomesTest, for_each_mix, main


class Idle(HomesTest):
    def test_a_lobby_outlives_a_30_s_mapping_timeout(self):
        machines = self.settle("PPSS") + self.settle("P")
        for machine in machines:
            machine.home.expire_after(30)
        self.use_chains(range(128, 133), turns=100, across_sides=False)
        self.host_on(machines[0], **WATCHFUL)
        for side in (129, 130, 131):
            self.join_on(machines[side - 128], [side])
        self.wait(70)
        self.join_on(machines[4], [132])
        self.play_on()
        self.kill_coordinator()
        self.finish_together()

    def test_relayed_play_outlives_many_credentials_and_nonces(self):
        self.serve("--turn-life-s", 4)
        self.servers.restart_relay(extra="stale-nonce=5")
        peers = self.seat(self.settle("SSS"), strides=3, **WATCHFUL)
        paths = [peer.paths() for peer in peers]
        self.wait(40)
        self.play_on()
        self.assertEqual([peer.paths()[1] for peer in peers[1:]], [each[1] for each in paths[1:]])
        peers[0].machine.home.renumber()
        self.play_on()
        self.admit_newcomer("S")
        self.finish_together()


def leave_then_crash(test, mix):
    test.seat(test.settle(mix), **WATCHFUL)
    test.let_coordinator_leave()
    test.admit_newcomer("P")
    test.kill_coordinator()
    test.finish_together()


@for_each_mix(leave_then_crash)
class Mixes(HomesTest):
    pass


if __name__ == "__main__":
    main()
