#!/usr/bin/env python3
"""Every mix of homes joins by a code, and outlives a killed host and one that leaves."""

from homes import WATCHFUL, HomesTest, for_each_mix, main


def lose_two_coordinators(test, mix):
    test.seat(test.settle(mix), **WATCHFUL)
    test.kill_coordinator()
    test.admit_newcomer("S")
    test.let_coordinator_leave()
    test.admit_newcomer("6")
    test.finish_together()


@for_each_mix(lose_two_coordinators)
class Mixes(HomesTest):
    pass


if __name__ == "__main__":
    main()
