"""What a report is made from."""

from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise

from picodesk.domain import Criteria, Stage

from ._flow import Flow
from ._studies import Evidence, EvidenceMap, LeftOut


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
    stage: Stage = Stage.ABSTRACT
    # The part of `both_included` whose verdicts differed, as Include and Maybe do.
    kept_differently: int = 0
    # Further full texts, which the other of them could not retrieve.
    retrieved_by_one: int = 0

    @property
    def compared(self) -> int:
        return self.both_included + self.only_first_included + self.only_second_included + self.both_excluded


@dataclass(frozen=True, slots=True)
class CalibratedRule:
    # Why the strict test stood in for it, as a sentence; empty if it did not.
    fallback: str = ""
    # The relevant records left unread: the estimate, and the ends of a range with probability `level`.
    left: tuple[int, int, int] | None = None
    level: float = 0.9


@dataclass(frozen=True, slots=True)
class Assessors:
    """Who decided on the full texts: in PicoDesk, and in the imported decisions on `imported` reports."""

    reviewers: tuple[str, ...] = ()
    imported: int = 0
    imported_reviewers: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Expansion:
    """A search that removed `count` records unread, as typed and as run with its synonyms."""

    query: str
    # Empty if no synonym was added.
    expanded: str
    count: int
    # Matches that were left in to be screened.
    spared: int = 0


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
    # Of every pair of reviewers, at both stages. With these, `agreement` is ignored.
    agreements: tuple[Agreement, ...] = ()
    assessors: Assessors = Assessors()
    expansions: tuple[Expansion, ...] = ()
    # Only if the review chose that rule. `rule_met` is of the rule in force, and `p` of the strict test.
    calibrated: CalibratedRule | None = None
    # Screened records and assessed reports on which no two reviewers gave a verdict independently.
    screened_once: int = 0
    assessed_once: int = 0
    # Full texts that two reviewers excluded for different main reasons, and have not settled.
    differing_reasons: int = 0

    @property
    def all_samples(self) -> tuple[RandomSample, ...]:
        return self.samples or ((self.sample,) if self.sample else ())

    @property
    def all_agreements(self) -> tuple[Agreement, ...]:
        pairs = self.agreements or ((self.agreement,) if self.agreement else ())
        return tuple(pair for pair in pairs if pair.compared)


@dataclass(frozen=True, slots=True)
class Summary:
    title: str
    question: str
    flow: Flow
    course: Course
    methods: Methods
    criteria: Criteria = field(default_factory=Criteria)
    evidence: Evidence = field(default_factory=Evidence)
    evidence_map: EvidenceMap = field(default_factory=EvidenceMap)
    left_out: tuple[LeftOut, ...] = ()
