"""What a report is made from."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from itertools import pairwise


class SourceKind(StrEnum):
    DATABASE = "database"
    REGISTER = "register"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class FlowSource:
    name: str
    count: int
    kind: SourceKind = SourceKind.DATABASE
    # As the user wrote it; empty if unknown.
    searched: str = ""


@dataclass(frozen=True, slots=True)
class Flow:
    """identified = duplicates + bulk exclusions + unscreened + screened, and
    screened = excluded + included + maybe + conflicts. Counts that do not add up raise ValueError."""

    sources: tuple[FlowSource, ...] = ()
    duplicates: int = 0
    # (query, count): excluded unread, so removed before screening. The query is empty if it is unknown.
    bulk_exclusions: tuple[tuple[str, int], ...] = ()
    unscreened: int = 0
    screened: int = 0
    # (reason, count), each record under one reason. The empty reason means that none was given.
    excluded_by_reason: tuple[tuple[str, int], ...] = ()
    included: int = 0
    # Without the open conflicts.
    maybe: int = 0
    conflicts: int = 0

    def __post_init__(self) -> None:
        counts = [self.duplicates, self.unscreened, self.included, self.maybe, self.conflicts]
        counts += [source.count for source in self.sources]
        counts += [count for _name, count in (*self.bulk_exclusions, *self.excluded_by_reason)]
        if min(counts) < 0:
            raise ValueError("A count of records is negative.")
        accounted = self.duplicates + self.bulk_excluded + self.unscreened + self.screened
        if accounted != self.identified:
            raise ValueError(f"{self.identified} records were identified, but {accounted} are accounted for.")
        if (decided := self.excluded + self.sought) != self.screened:
            raise ValueError(f"{self.screened} records were screened, but {decided} have a decision.")

    @property
    def identified(self) -> int:
        return sum(source.count for source in self.sources)

    @property
    def bulk_excluded(self) -> int:
        return sum(count for _query, count in self.bulk_exclusions)

    @property
    def excluded(self) -> int:
        return sum(count for _reason, count in self.excluded_by_reason)

    @property
    def sought(self) -> int:
        """The records that go on to full text."""
        return self.included + self.maybe + self.conflicts


@dataclass(frozen=True, slots=True)
class Course:
    """How screening went, in the order of the decisions."""

    population: int = 0
    # True where the record goes on to full text: an include, a Maybe or an open conflict.
    found: tuple[bool, ...] = ()
    batch_size: int = 25
    # (screened, p) after each batch.
    stopping: tuple[tuple[int, float], ...] = ()
    # (screened, minutes spent so far).
    pace: tuple[tuple[int, float], ...] = ()
    confidence: float = 0.95
    # How many of the screened records had their reading timed. If None, `pace` is taken to show it.
    timed: int | None = None

    @property
    def minutes(self) -> float:
        return self.pace[-1][1] if self.pace else 0.0

    @property
    def records_timed(self) -> int:
        if self.timed is not None:
            return self.timed
        steps = pairwise([(0, 0.0), *self.pace])
        return sum(count - before for (before, earlier), (count, now) in steps if now > earlier)

    @property
    def per_hour(self) -> float | None:
        """Of the timed records alone. None until a minute has been spent."""
        return self.records_timed / self.minutes * 60 if self.minutes >= 1 else None


@dataclass(frozen=True, slots=True)
class RandomSample:
    """A random sample of the unscreened records, and its upper bound on the includes among the rest."""

    size: int
    found: int
    most_missed: int
    confidence: float = 0.95
    # How many records it was drawn from; 0 if unknown.
    drawn_from: int = 0
    # With either of these the sample gives no bound, and `most_missed` is ignored: how many of it are still
    # to be read, and whether a record that it could not have drawn is now unscreened.
    unread: int = 0
    withdrawn: bool = False


@dataclass(frozen=True, slots=True)
class Agreement:
    """Two reviewers' own verdicts on the records that both saw. Maybe counts as an include."""

    both_included: int
    only_first_included: int
    only_second_included: int
    both_excluded: int
    # None where it is undefined, as when both excluded everything.
    kappa: float | None
    excludes_overturned: int = 0
    # Empty if unknown.
    first: str = ""
    second: str = ""
    # Whether any of the compared verdicts came with an imported file, which cannot show that they were blind.
    imported: bool = False

    @property
    def compared(self) -> int:
        return self.both_included + self.only_first_included + self.only_second_included + self.both_excluded


@dataclass(frozen=True, slots=True)
class Methods:
    version: str
    # Noun phrases, such as "a BiLSTM-CRF trained on EBM-NLP". Empty if that model was not used.
    tagger: str = ""
    ranker: str = ""
    batch_sizes: tuple[int, ...] = ()
    recall_target: float = 0.95
    confidence: float = 0.95
    # None if the stopping test could not be run.
    p: float | None = None
    rule_met: bool = False
    finished: date | None = None
    # Those who screened in PicoDesk.
    reviewers: tuple[str, ...] = ()
    sample: RandomSample | None = None
    agreement: Agreement | None = None
    # Every sample, in the order drawn. With these, `sample` is ignored.
    samples: tuple[RandomSample, ...] = ()
    # Screened records that nobody read in PicoDesk, and whom the imported files name for their decisions.
    imported: int = 0
    imported_reviewers: tuple[str, ...] = ()
    # Screened records that were first read from the queue while `ranker` ordered it. None stands for all.
    prioritised: int | None = None
    # When screening was declared finished, if the records or decisions have changed since.
    lapsed: date | None = None
    # Unscreened records that were skipped, which hold back the stopping rule.
    skipped: int = 0


@dataclass(frozen=True, slots=True)
class Summary:
    title: str
    question: str
    flow: Flow
    course: Course
    methods: Methods
