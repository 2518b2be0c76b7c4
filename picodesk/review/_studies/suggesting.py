"""Which sought reports may be of one study. These are only ever suggestions."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from picodesk.domain import Record, Reference, Span, find_registrations
from picodesk.pico import sample_size
from picodesk.text import STOP_WORDS, spellings, stem

from .._state.attachments import attachments
from .._state.ledger import Ledger
from .._state.review import Review
from .._state.studies import kept_apart, reports_by_study
from .citing import surname_and_initial
from .listing import Report, read_reports

# A report that gives more numbers is about other people's trials.
_MOST_REGISTRATIONS = 3
# An author of more reports than this, or a name that many share, says nothing about any two of them.
_MOST_BY_ONE_AUTHOR = 40
_AUTHORS_COMPARED = 30
# Small samples are often of equal size by chance.
_TELLING_SIZE = 100
_LARGE_TEAM = 5
# Shares of the shorter list of authors.
_MOST_OF_A_TEAM = 0.5
_ONE_TEAM = 0.75
# Shares of the words of both titles.
_ALIKE_TITLES = 0.5
_RELATED_TITLES = 0.25
_OF_ANY_TRIAL = "randomized randomised controlled trial study double blind placebo clinical patients effect"
_COMMON = frozenset(map(stem, (*STOP_WORDS, *_OF_ANY_TRIAL.split())))


class Suggestion(NamedTuple):
    first: Report
    second: Report
    reason: str

    @property
    def ids(self) -> tuple[int, int]:
        return self.first.id, self.second.id


class _Clues(NamedTuple):
    registrations: frozenset[str]
    authors: frozenset[tuple[str, str]]
    size: int | None
    title: frozenset[str]


def suggested_links(review: Review) -> list[Suggestion]:
    """The surest first, and no more than would join the studies if each were accepted."""
    ledger = review.ledger
    clues = {record.id: _clues(ledger, record) for record in review.records(ledger.full_texts.candidates)}
    study_of = {id_: reports[0] for reports in reports_by_study(ledger) for id_ in reports}
    apart = {frozenset(map(study_of.get, pair)) for pair in kept_apart(ledger)}
    judged = sorted(
        (*found, first, second)
        for first, second in _pairs(clues)
        if frozenset((study_of[first], study_of[second])) not in apart
        and (found := _judge(clues[first], clues[second]))
    )
    joined: dict[int, int] = {}

    def root(study: int) -> int:
        while study in joined:
            study = joined[study]
        return study

    kept = []
    for _rank, reason, first, second in judged:
        if (one := root(study_of[first])) != (other := root(study_of[second])):
            joined[other] = one
            kept.append((first, second, reason))
    reports = read_reports(review, ledger, sorted({id_ for each in kept for id_ in each[:2]}))
    return [Suggestion(reports[first], reports[second], reason) for first, second, reason in kept]


def _clues(ledger: Ledger, record: Record) -> _Clues:
    printed = tuple(number for file in attachments(ledger, record.id) for number in file.registrations)
    return _clues_in(record.reference, record.spans, printed)


# The suggestions are made again after every link, and this is most of the work.
@lru_cache(maxsize=5000)
def _clues_in(reference: Reference, spans: tuple[Span, ...], printed: tuple[str, ...]) -> _Clues:
    texts = (reference.title, reference.abstract, *(value for _, value in reference.identifiers))
    numbers = {*find_registrations(" ".join(texts)), *printed}
    if own := reference.registration:
        numbers = {own, *numbers} if len(numbers) <= _MOST_REGISTRATIONS else {own}
    names = map(surname_and_initial, () if own else reference.authors[:_AUTHORS_COMPARED])
    return _Clues(
        frozenset(numbers if len(numbers) <= _MOST_REGISTRATIONS + bool(own) else ()),
        frozenset((_plain(surname), _plain(initial)) for surname, initial in names if initial),
        sample_size(reference, spans),
        frozenset(map(stem, spellings(reference.title))) - _COMMON,
    )


def _plain(name: str) -> str:
    return "".join(spellings(name))


def _pairs(clues: Mapping[int, _Clues]) -> set[tuple[int, int]]:
    """Those that share anything, without trying every pair."""
    pairs: set[tuple[int, int]] = set()
    for ids in _sharing({id_: each.registrations for id_, each in clues.items()}):
        pairs.update(
            combinations(ids, 2) if len(ids) <= _MOST_BY_ONE_AUTHOR else ((ids[0], i) for i in ids[1:])
        )
    by_author = _sharing({id_: each.authors for id_, each in clues.items()})
    shared = Counter(
        pair for ids in by_author if len(ids) <= _MOST_BY_ONE_AUTHOR for pair in combinations(ids, 2)
    )
    return pairs | shared.keys()


def _sharing(keys: Mapping[int, Iterable[Hashable]]) -> Iterator[list[int]]:
    bearers = defaultdict(list)
    for id_, own in sorted(keys.items()):
        for key in own:
            bearers[key].append(id_)
    return (ids for ids in bearers.values() if len(ids) > 1)


def _judge(one: _Clues, other: _Clues) -> tuple[int, str] | None:
    """A rank, least for the surest, and the reason."""
    if numbers := one.registrations & other.registrations:
        return 0, f"Both give the registration number {min(numbers)}."
    # A trial can be in two registers, but has one number in each.
    if {number[:3] for number in one.registrations} & {number[:3] for number in other.registrations}:
        return None
    shared = len(one.authors & other.authors)
    authors = f"They share {shared} author{'s' * (shared != 1)}"
    likeness = len(one.title & other.title) / max(1, len(one.title | other.title))
    if one.size and one.size == other.size:
        signs = (shared > 1) + (one.size >= _TELLING_SIZE) + (likeness >= _RELATED_TITLES)
        if signs > 1:
            return 1, f"{authors}, and both report {one.size:,} participants."
    of_the_fewer = shared / max(1, min(len(one.authors), len(other.authors)))
    if one.size and other.size and one.size != other.size:
        # A conference abstract often reports a study before it has finished recruiting.
        if shared > 1 and of_the_fewer >= _ONE_TEAM and likeness >= _ALIKE_TITLES:
            return (
                3,
                f"{authors} and have like titles, but report {one.size:,} and {other.size:,} participants.",
            )
    elif (shared > 1 and of_the_fewer >= _MOST_OF_A_TEAM and likeness >= _ALIKE_TITLES) or (
        shared >= _LARGE_TEAM and of_the_fewer >= _ONE_TEAM and likeness >= _RELATED_TITLES
    ):
        return 2, f"{authors}, and their titles are alike."
    return None
