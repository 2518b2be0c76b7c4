"""A bibliographic reference, and what a review knows about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ._decisions import Decision, FullTextVerdict, Verdict
from ._registrations import REGISTER_ENTRY, find_registrations
from ._spans import Span, TextField


@dataclass(frozen=True, slots=True)
class Reference:
    title: str = ""
    abstract: str = ""
    authors: tuple[str, ...] = ()
    year: int | None = None
    journal: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""
    doi: str | None = None
    pmid: str | None = None
    keywords: tuple[str, ...] = ()
    publication_types: tuple[str, ...] = ()
    language: str = ""
    url: str = ""
    # Other identifiers as (scheme, value), such as ("nct", "NCT01234567") or ("issn", "0140-6736").
    identifiers: tuple[tuple[str, str], ...] = ()
    # Every field of the imported record as (tag or column, value), less any decision markers.
    original: tuple[tuple[str, str], ...] = ()
    original_format: str = ""

    def text(self, name: TextField) -> str:
        return self.title if name == "title" else self.abstract

    @property
    def registration(self) -> str:
        """The trial's number, if this is its entry in a register. A paper that cites the number has none."""
        if stated := next((value for scheme, value in self.identifiers if scheme == "registration"), ""):
            return stated
        # CENTRAL gives a register's entry its number as the author and its address as the journal.
        places = [self.journal, *self.authors[:1]]
        is_entry = REGISTER_ENTRY in self.publication_types or self.journal.lower() == "clinicaltrials.gov"
        if is_entry or not (self.pmid or self.volume or self.pages):
            places.append(self.url)
            if is_entry or not (self.journal or self.doi):
                places += [value for _, value in self.identifiers]
        return next(iter(find_registrations(" ".join(places))), "")


@dataclass(frozen=True, slots=True)
class Record:
    """A reference with its duplicate group's standing in the review: what is shown and exported."""

    id: int
    reference: Reference
    source: str = ""
    duplicate_of: int | None = None
    # None while undecided; Maybe while a conflict is open.
    verdict: Verdict | None = None
    # The differing decisions of an open conflict; otherwise empty.
    conflict: tuple[Decision, ...] = ()
    reasons: tuple[str, ...] = ()
    note: str = ""
    tags: tuple[str, ...] = ()
    reviewer: str = ""
    decided_at: str = ""
    score: float | None = None
    study_types: Mapping[str, float] = field(default_factory=dict)
    spans: tuple[Span, ...] = ()
    tagged: bool = False
    # The group's votes at both stages. A settlement outranks the votes of its stage that come before it.
    votes: tuple[Decision, ...] = ()
    # None while undecided, while a conflict is open, and while the report is not sought.
    full_text: FullTextVerdict | None = None
    full_text_reason: str = ""
    full_text_conflict: bool = False
    # What the records of one review, one duplicate group and one study share. Unlike ids, these mean the same
    # outside the review.
    review_key: str = ""
    group_key: str = ""
    study_key: str = ""
    # The original names of the attached files.
    files: tuple[str, ...] = ()
