#!/usr/bin/env python3
"""The judge must refuse a real match's logs after each kind of tampering."""

import copy

import traces
from harness import MatchTest, main
from judge import Foul, judge


def turn_with(log, key):
    return next(e for e in log if e["event"] == "turn" and any(c[key] for c in e["commands"]))


def command_with(log, key):
    return next(command for command in turn_with(log, key)["commands"] if command[key])


def first_with(log, kind, key):
    return next(event for event in log if event["event"] == kind and event[key])


def bump(ids):
    ids[0] += 1


def repeat_command(log):
    turn_with(log, "line")["commands"].append(command_with(log, "line"))


def drop_last_turn(log):
    log.remove([event for event in log if event["event"] == "turn"][-1])


def drop_submit(log):
    log.remove(next(e for e in log if e["event"] == "submit" and not e["creates"]))


def name_globally(log):
    early = next(e for e in log if e["event"] == "submit" and max([0, *e["refs"]]) >> 52)
    early["refs"] = [1] * len(early["refs"])


# What the judge must say of a change to one log, and of the same change to every log.
IN_ONE = {
    "disagrees": lambda log: turn_with(log, "line").update(state="0"),
    "runs turn": lambda log: log.remove(turn_with(log, "line")),
    "finish after": drop_last_turn,
    "misswaps": lambda log: bump(first_with(log, "turn", "remap")["remap"][0]),
    "stale ID": lambda log: first_with(log, "submit", "creates")["creates"].__setitem__(0, 5),
    "without the provisional": name_globally,
    "no peer submits": drop_submit,
    "desync": lambda log: log.insert(1, {"event": "desync", "turn": 0}),
    "loses": lambda log: log.insert(1, {"event": "snapshot", "next_turn": 0, "void_from": 0}),
}
IN_ALL = {
    "out of order": repeat_command,
    "never ran": drop_last_turn,
    "another payload": lambda log: command_with(log, "payload").update(payload=""),
    "other objects": lambda log: bump(command_with(log, "refs")["refs"]),
    "early": lambda log: log[0].update(slice_ms=1),
}


class Judge(MatchTest):
    def test_tampering_is_caught(self):
        self.use_chains([128, 129], turns=30, per_turn=8)
        self.play(2)
        trace = traces.read(self.trace)
        for changes, log_count in ((IN_ONE, 1), (IN_ALL, 2)):
            for complaint, change in changes.items():
                logs = {peer.name: copy.deepcopy(peer.events()) for peer in self.peers}
                for log in list(logs.values())[:log_count]:
                    change(log)
                with self.subTest(complaint), self.assertRaisesRegex(Foul, complaint):
                    judge(trace, logs)


if __name__ == "__main__":
    main()
