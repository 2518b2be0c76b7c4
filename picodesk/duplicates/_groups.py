"""From judged pairs to groups, and to the doubtful pairs between groups."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product

from picodesk.domain import Progress, Reference, no_progress

from ._candidates import KEYS, candidates
from ._profiles import Profile, read_profile
from ._rules import Doubtful, Sure, contradict, judge

_REPORT_EVERY = 2000
# How many differing citations stand for a group when it is checked against another.
_WITNESSES = 16


@dataclass(frozen=True, slots=True)
class Suggestion:
    first: int
    second: int
    reason: str


@dataclass(frozen=True, slots=True)
class Matches:
    """Indexes into the references. A group is in ascending order; two groups get one suggestion at most."""

    groups: list[tuple[int, ...]]
    suggestions: list[Suggestion]


def completeness(reference: Reference) -> tuple:
    """A sort key: the greatest of a group is the record to show."""
    r = reference
    citation = (r.authors, r.year, r.journal, r.volume, r.issue, r.pages, r.doi, r.pmid, r.keywords)
    # Counted coarsely, so that a whole abstract beats a cut one but a copyright line decides nothing.
    length = len(r.abstract).bit_length()
    return bool(r.abstract), bool(r.title), length, sum(map(bool, citation)), len(r.abstract), len(r.authors)


def find_duplicates(
    references: Sequence[Reference], *, known: int = 0, progress: Progress = no_progress
) -> Matches:
    """Group sure matches and suggest doubtful ones, leaving out those wholly among the first `known`."""
    count = len(references)
    total = 2 * count
    profiles: dict[int, Profile] = {}
    copies: dict[Reference, list[int]] = defaultdict(list)
    for index, reference in enumerate(references):
        if index % _REPORT_EVERY == 0:
            progress(index, total)
        copies[reference].append(index)
        if len(copies[reference]) == 1:
            profiles[index] = read_profile(reference)

    groups = _Groups(profiles)
    doubts = [doubt for indexes in copies.values() for doubt in _settle_copies(indexes, groups)]
    sure: list[tuple[int, int, int]] = []
    seen: set[int] = set()
    for step, key in enumerate(KEYS):
        for number, (first, second) in enumerate(candidates(profiles, key)):
            if number % _REPORT_EVERY == 0:
                progress(count + count * step // len(KEYS), total)
            if (code := first * count + second) in seen:
                continue
            seen.add(code)
            match judge(profiles[first], profiles[second]):
                case Sure(strength):
                    sure.append((strength, first, second))
                case Doubtful(reason):
                    doubts.append(Suggestion(first, second, reason))

    # Known pairs go first, so that a new record cannot break up an earlier group.
    for _, first, second in sorted(sure, key=lambda link: (link[2] >= known, -link[0], link[1:])):
        if not groups.join(first, second):
            doubts.append(Suggestion(first, second, "They match, but other records of their groups differ"))
    progress(total, total)
    return Matches(
        sorted(group for group in groups.all() if group[-1] >= known),
        [doubt for doubt in _one_between_groups(doubts, groups) if doubt.second >= known],
    )


class _Groups:
    """Disjoint sets that refuse a union if it would put contradicting records together."""

    def __init__(self, profiles: dict[int, Profile]) -> None:
        self.profiles = profiles
        self._leader: dict[int, int] = {}
        self._members: dict[int, list[int]] = {}
        self._witnesses: dict[int, dict[tuple, Profile]] = {}

    def leader(self, index: int) -> int:
        return self._leader.get(index, index)

    def all(self) -> list[tuple[int, ...]]:
        return [tuple(sorted(members)) for members in self._members.values()]

    def add_copies(self, indexes: list[int]) -> None:
        self._members[indexes[0]] = list(indexes)
        self._leader.update(dict.fromkeys(indexes, indexes[0]))

    def join(self, first: int, second: int) -> bool:
        """Join the groups of a sure pair. False if they must stay apart."""
        small, large = sorted(map(self.leader, (first, second)), key=lambda i: len(self._members.get(i, ())))
        if small == large:
            return True
        ours, theirs = self._witnesses_of(small), self._witnesses_of(large)
        # A citation that both groups hold has been checked against the rest of each.
        pairs = product(ours.keys() - theirs, theirs.keys() - ours)
        if contradict((ours[one], theirs[other]) for one, other in pairs):
            return False
        moved = self._members.pop(small, [small])
        self._members.setdefault(large, [large]).extend(moved)
        self._leader.update(dict.fromkeys(moved, large))
        self._witnesses.pop(small, None)
        self._witnesses[large] = dict(islice((theirs | ours).items(), _WITNESSES))
        return True

    def _witnesses_of(self, leader: int) -> dict[tuple, Profile]:
        """One member for each distinct citation in the group."""
        if leader in self._witnesses:
            return self._witnesses[leader]
        p = self.profiles[leader]
        place = (p.journal, p.year, p.volume, p.issue, p.pages, p.conference, p.early_version)
        return {(p.pmid, p.doi, p.registration, p.title, p.names, p.opening, place): p}


def _settle_copies(indexes: list[int], groups: _Groups) -> Iterator[Suggestion]:
    """Records identical in every field are grouped, unless they say too little to name a publication."""
    if len(indexes) == 1:
        return
    p = groups.profiles[indexes[0]]
    who, when = bool(p.names or p.pages), bool(p.year or p.volume)
    cited = (who or when) if p.title.specific else (p.title.letters and who and when)
    if p.doi or p.pmid or p.registration or cited or p.abstract:
        groups.add_copies(indexes)
    elif p.title.letters or p.names or p.raw_abstract:
        for index in indexes[1:]:
            yield Suggestion(indexes[0], index, "Identical, but with too little in them to be sure")


def _one_between_groups(doubts: list[Suggestion], groups: _Groups) -> list[Suggestion]:
    """The earliest pair stands for the rest, so another copy of a known record raises no new question."""
    chosen: dict[frozenset[int], Suggestion] = {}
    for doubt in sorted(doubts, key=lambda doubt: (doubt.second, doubt.first)):
        chosen.setdefault(frozenset((groups.leader(doubt.first), groups.leader(doubt.second))), doubt)
    return [doubt for leaders, doubt in chosen.items() if len(leaders) == 2]
