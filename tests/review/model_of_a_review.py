"""What a review's state should be, worked out slowly and with none of PicoDesk's code."""

from dataclasses import dataclass, field

KEPT = {"include", "maybe", "conflict"}


@dataclass(frozen=True, eq=False)
class Vote:
    record: int
    # "include", "maybe", "exclude" or "bulk".
    verdict: str
    saw: tuple = ()


@dataclass
class Step:
    votes: tuple = ()
    join: tuple = ()
    leave: int = 0
    undoable: bool = True


@dataclass
class Model:
    # The import that brought each record which is still there.
    present: dict = field(default_factory=dict)
    steps: list = field(default_factory=list)

    def group_of(self, record):
        """Records of a removed import stay in it."""
        groups = []
        for step in self.steps:
            if step.join:
                touched = [group for group in groups if group & set(step.join)]
                groups = [group for group in groups if group not in touched]
                groups.append(set(step.join).union(*touched))
            groups = [group - {step.leave} for group in groups]
        return next((group for group in groups if record in group), {record})

    def shown(self):
        return sorted({min(self.group_of(record) & self.present.keys()) for record in self.present})

    def votes(self):
        return [vote for step in self.steps for vote in step.votes]

    def live_votes(self, record):
        group = self.group_of(record)
        cast = [vote for vote in self.votes() if vote.record in group]
        return tuple(vote for vote in cast if not any(vote in other.saw for other in cast))

    def state(self, record):
        verdicts = {vote.verdict for vote in self.live_votes(record)}
        read = verdicts - {"bulk"}
        return "conflict" if len(read) > 1 else next(iter(read or verdicts), "undecided")

    def states(self):
        return {record: self.state(record) for record in self.shown()}

    def unread(self):
        return {record for record, state in self.states().items() if state == "undecided"}

    def decide(self, records, verdict):
        self.steps.append(Step(tuple(Vote(record, verdict, self.live_votes(record)) for record in records)))

    def undo(self):
        for step in [step for step in self.steps if step.undoable][-1:]:
            self.steps = [other for other in self.steps if other is not step]

    def counts(self):
        states = list(self.states().values())
        return {
            "records": len(self.present),
            "duplicates": len(self.present) - len(states),
            "included": states.count("include"),
            "maybe": states.count("maybe") + states.count("conflict"),
            "excluded": states.count("exclude") + states.count("bulk"),
            "undecided": states.count("undecided"),
            "conflicts": states.count("conflict"),
            "bulk_excluded": states.count("bulk"),
        }
