"""How far two reviewers agreed, on the references that both read independently."""

from collections import Counter, defaultdict
from collections.abc import Container
from dataclasses import dataclass
from itertools import combinations

from picodesk.domain import FullTextVerdict, Stage, Verdict
from picodesk.store import Logged, Route

from .._state.ledger import Ledger
from .._state.standing import State
from .._state.votes import own_verdicts

# Whether they screened in another file, and their name.
_Person = tuple[bool, str]


@dataclass(frozen=True)
class Agreement:
    first: str
    second: str
    # Counts by the first reviewer's verdict and the second's.
    table: Counter[tuple[str, str]]
    # Excluded by one of the two, and settled as an include or a Maybe.
    excludes_overturned: int
    stage: Stage = Stage.ABSTRACT
    # Some of the verdicts came with an imported file, which cannot show that they were blind.
    imported: bool = False
    # These open a conflict, but are no difference of opinion.
    retrieved_by_one: int = 0
    # The references on which each of them gave a verdict.
    references: frozenset[int] = frozenset()

    def __str__(self) -> str:
        read = f"{self.both_read:,} {'abstract' if self.stage is Stage.ABSTRACT else 'full text'}"
        read += "s" * (self.both_read != 1)
        if self.is_one_person:
            return (
                f"{self.first} screened {read} both here and in a copy. Under one name that is not a second "
                "opinion, so the report gives no agreement."
            )
        differing = sum(count for (one, two), count in self.table.items() if one != two)
        same = 1 - differing / self.both_read
        text = f"{self.first} and {self.second} agreed on {_percent(same)} of the {read} that both read"
        text += f", and differed on {differing:,}." if differing else "."
        if self.retrieved_by_one:
            text += f" Only one of them could retrieve {self.retrieved_by_one:,} more."
        if _percent(same) != _percent(self.observed):
            text += f" Counting any verdict but Exclude as kept, they agreed on {_percent(self.observed)}."
        kappa = "undefined" if self.kappa is None else f"{self.kappa:.2f}"
        return f"{text} Cohen's kappa: {kappa}. Excludes overturned: {self.excludes_overturned:,}."

    @property
    def is_one_person(self) -> bool:
        return plain_name(self.first) == plain_name(self.second)

    @property
    def both_read(self) -> int:
        return self.table.total()

    @property
    def two_by_two(self) -> tuple[int, int, int, int]:
        """Kept by both, by the first alone, by the second alone, by neither. A Maybe is kept."""
        kept: Counter[tuple[bool, bool]] = Counter()
        for (one, two), count in self.table.items():
            kept[one != Verdict.EXCLUDE, two != Verdict.EXCLUDE] += count
        return kept[True, True], kept[True, False], kept[False, True], kept[False, False]

    @property
    def observed(self) -> float:
        both, _, _, neither = self.two_by_two
        return (both + neither) / self.both_read

    @property
    def kappa(self) -> float | None:
        """Cohen's. Undefined where both kept everything, or both excluded everything."""
        both, first, second, neither = self.two_by_two
        by_chance = (
            (both + first) * (both + second) + (neither + first) * (neither + second)
        ) / self.both_read**2
        return (self.observed - by_chance) / (1 - by_chance) if by_chance < 1 else None


def agreements(
    ledger: Ledger, stage: Stage = Stage.ABSTRACT, without: Container[int] = ()
) -> list[Agreement]:
    """One for each two reviewers, those with the most in common first. `without` leaves references out."""
    screening = ledger.at(stage)
    own_names = {
        plain_name(d.reviewer)
        for decisions in screening.decisions.values()
        for d in decisions
        if not d.merged and d.route != Route.IMPORT
    }

    def person_of(decision: Logged) -> _Person:
        name = plain_name(decision.reviewer)
        return bool(decision.merged) or name not in own_names, name

    pairs: dict[tuple[_Person, _Person], dict[int, tuple[Logged, Logged, State]]] = defaultdict(dict)
    for head, standing in screening.standings.items():
        if head not in without and len(history := screening.history(head)) > 1:
            verdicts = sorted(
                item for item in own_verdicts(history, person_of).items() if _is_signed(item[1])
            )
            for (first, one), (second, two) in combinations(verdicts, 2):
                pairs[first, second][head] = one, two, standing.state
    found = [_agreement(compared, stage) for compared in pairs.values()]
    return sorted((each for each in found if each.both_read), key=lambda each: -each.both_read)


def plain_name(name: str) -> str:
    return " ".join(name.casefold().split())


def _percent(share: float) -> str:
    """Never rounded up to all."""
    return "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"


def _is_signed(decision: Logged) -> bool:
    """An imported verdict with no name may be anyone's."""
    return bool(decision.reviewer) or decision.route != Route.IMPORT


def _agreement(by_reference: dict[int, tuple[Logged, Logged, State]], stage: Stage) -> Agreement:
    pairs = list(by_reference.values())
    not_retrieved = [(one.verdict, two.verdict).count(FullTextVerdict.NOT_RETRIEVED) for one, two, _ in pairs]
    compared = [pair for pair, count in zip(pairs, not_retrieved, strict=True) if not count]
    return Agreement(
        first=pairs[0][0].reviewer or "Unnamed",
        second=pairs[0][1].reviewer or "Unnamed",
        table=Counter((one.verdict, two.verdict) for one, two, _ in compared),
        excludes_overturned=sum(
            Verdict.EXCLUDE in (one.verdict, two.verdict) and state in (State.INCLUDE, State.MAYBE)
            for one, two, state in compared
        ),
        stage=stage,
        imported=any(Route.IMPORT in (one.route, two.route) for one, two, _ in compared),
        retrieved_by_one=not_retrieved.count(1),
        references=frozenset(by_reference),
    )
