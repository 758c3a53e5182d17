"""Decides from the peers' logs alone whether a match was played as its trace says.

It shares no code with the library or with lockstep-peer. The formats are in docs/peer.md.
"""

from collections import defaultdict, deque, namedtuple

Verdict = namedtuple("Verdict", "turns commands objects early_refs")


class Foul(AssertionError):
    """The logs show a broken promise."""


def insist(condition, complaint):
    if not condition:
        raise Foul(complaint)


def is_provisional(entity):
    return entity >> 52 == 1


class Witness:
    """Follows one peer's log, checking what can be checked without the other logs."""

    def __init__(self, name, trace, events, resets):
        insist(events and events[0]["event"] == "start", f"{name} does not begin with start")
        self.name, self.trace, self.resets = name, trace, resets
        self.slice_ms, self.sides = events[0]["slice_ms"], events[0]["players"]
        self.turns = {}
        self.next_turn = 0
        self.why = None
        self.submitted = set()
        self.pending = {}  # line -> its provisional IDs
        self.known_as = {}  # label -> provisional ID, until the swap
        self.meaning = {}  # provisional ID -> the global one, or None while it has none
        self.reloaded = False
        self.early_refs = 0
        for event in events[1:]:
            insist(self.why is None, f"{name} goes on after its end")
            getattr(self, "on_" + event["event"])(event)

    def on_submit(self, event):
        number, ids = event["line"], event["creates"]
        line, where = self.trace[number], f"{self.name} submits line {number}"
        insist(line.player in self.sides, f"{where}, which is another's")
        insist(self.reloaded or number not in self.submitted, f"{where} twice")
        insist(len(ids) == len(line.creates), f"{where} with {len(ids)} IDs")
        for label, ref in zip(line.refs, event["refs"], strict=True):
            if label in self.known_as:
                insist(ref == self.known_as[label], f"{where} without the provisional ID")
                self.early_refs += 1
        for label, entity in zip(line.creates, ids, strict=True):
            insist(is_provisional(entity) and entity not in self.meaning, f"{where}: stale ID")
            self.meaning[entity] = None
            self.known_as[label] = entity
        self.submitted.add(number)
        self.pending[number] = ids

    def on_turn(self, event):
        number = event["turn"]
        insist(number == self.next_turn, f"{self.name} runs turn {number}, not {self.next_turn}")
        self.next_turn += 1
        outcome = (event["commands"], event["state"])
        insist(self.turns.setdefault(number, outcome) == outcome, f"{self.name} redoes {number}")

        owed = {}
        for command in event["commands"]:
            if command["line"] in self.pending:
                owed.update(zip(self.pending.pop(command["line"]), command["creates"], strict=True))
                for label in self.trace[command["line"]].creates:
                    self.known_as.pop(label, None)
        news = [
            (old, new)
            for old, new in event["remap"]
            if not (self.reloaded and self.meaning.get(old) == new)
        ]
        insist(sorted(news) == sorted(owed.items()), f"{self.name} misswaps in turn {number}")
        self.meaning.update(owed)

    def on_snapshot(self, event):
        self.next_turn = event["next_turn"]
        self.known_as.clear()
        self.reloaded = True
        if "void_from" in event:
            insist(self.resets, f"{self.name} loses its turns from {event['void_from']}")
            self.turns = {n: turn for n, turn in self.turns.items() if n < event["void_from"]}

    def on_desync(self, event):
        insist(self.resets, f"{self.name} sees a desync in turn {event['turn']}")

    def on_coordinator(self, event):
        insist(event["peer"] > 0, f"{self.name} follows no peer")

    def on_end(self, event):
        self.why = event["why"]


def common_story(witnesses):
    story = {}
    for witness in witnesses:
        for number, outcome in witness.turns.items():
            agrees = story.setdefault(number, outcome) == outcome
            insist(agrees, f"{witness.name} disagrees on turn {number}")
    insist(story and max(story) == len(story) - 1, "a turn is in no log")
    endings = {witness.next_turn for witness in witnesses if witness.why == "finished"}
    insist(endings == {len(story)}, f"peers finish after {endings} of {len(story)} turns")
    return [story[number] for number in range(len(story))]


def replay_story(trace, story, slice_ms, gone):
    """Runs the agreed turns against the trace. Returns the lines that ran, and the last ID."""
    queues = defaultdict(deque)
    for number, line in trace.items():
        queues[line.player].append(number)
    ids, orphans, ran, last_state = {}, set(), set(), None
    for turn, (commands, state) in enumerate(story):
        insist(not commands or state != last_state, f"turn {turn} leaves the state as it was")
        last_state = state
        for command in commands:
            number, queue = command["line"], queues[command["player"]]
            where = f"line {number} in turn {turn}"
            insist(queue and queue.popleft() == number, f"{where} is out of order")
            line = trace[number]
            insist(line.time_ms // slice_ms <= turn, f"{where} is early")
            insist(command["payload"] == line.payload, f"{where} has another payload")
            wanted = [ids.get(label, 0) for label in line.refs]
            insist(command["refs"] == wanted, f"{where} refers to other objects")
            orphans.update(label for label in line.refs if label not in ids)
            for label in line.creates:
                ids[label] = len(ids) + 1
            given = [ids[label] for label in line.creates]
            insist(command["creates"] == given, f"{where} has other IDs than {given}")
            ran.add(number)
    insist(orphans.isdisjoint(ids), "a line did not wait for an object")
    stuck = {player for player, queue in queues.items() if queue}
    insist(stuck <= set(gone), f"sides {stuck - set(gone)} have lines that never ran")
    insist(gone or story[-1][0], "the match goes on after its last line")
    return ran, len(ids)


def judge(trace, logs, gone=(), resets=False):
    """`logs` maps names to lists of events. Raises Foul, or returns the match's figures.

    `gone` are sides that may stop early; `resets` allows desyncs and lost turns.
    """
    witnesses = [Witness(name, trace, events, resets) for name, events in logs.items()]
    slices = {witness.slice_ms for witness in witnesses}
    insist(len(slices) == 1, f"peers use the slices {slices}")
    story = common_story(witnesses)
    ran, objects = replay_story(trace, story, slices.pop(), gone)

    # A killed peer may have sent a line that it had no time to log, and a gone one may have no log.
    excused = set(gone).difference(*(witness.sides for witness in witnesses))
    excused.update(*(witness.sides for witness in witnesses if witness.why is None))
    for number in ran.difference(*(witness.submitted for witness in witnesses)):
        insist(trace[number].player in excused, f"no peer submits line {number}")
    return Verdict(len(story), len(ran), objects, sum(w.early_refs for w in witnesses))
