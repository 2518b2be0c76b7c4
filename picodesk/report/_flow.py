"""The counts of the PRISMA 2020 diagram, which refuse to exist unless they add up."""

from dataclasses import dataclass
from enum import StrEnum


class SourceKind(StrEnum):
    DATABASE = "database"
    REGISTER = "register"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class FlowSource:
    name: str
    count: int
    kind: SourceKind = SourceKind.DATABASE
    # As the user wrote them; empty if unknown.
    searched: str = ""
    platform: str = ""
    strategy: str = ""
    limits: str = ""
    # Not so for the records that an update takes over, unread, from the previous version.
    is_search: bool = True


@dataclass(frozen=True, slots=True)
class FullTexts:
    """What became of the reports sought. The rest of them have no verdict yet."""

    not_retrieved: int = 0
    # (main reason, count). The empty reason means that none was given.
    excluded_by_reason: tuple[tuple[str, int], ...] = ()
    awaiting: int = 0
    ongoing: int = 0
    included: int = 0
    conflicts: int = 0

    @property
    def excluded(self) -> int:
        return sum(count for _reason, count in self.excluded_by_reason)

    @property
    def assessed(self) -> int:
        return self.excluded + self.awaiting + self.ongoing + self.included + self.conflicts

    @property
    def decided(self) -> int:
        return self.not_retrieved + self.assessed


@dataclass(frozen=True, slots=True)
class PreviousVersion:
    """What the review that is being updated included."""

    # None if its full texts were assessed elsewhere, and nobody has given the numbers.
    studies: int | None
    reports: int | None
    # Reports that the update included and that belong to those studies.
    new_reports: int = 0
    # The studies and reports that its searches now give, if verdicts on them have changed that.
    reassessed: tuple[int, int] | None = None
    sources: tuple[FlowSource, ...] = ()

    @property
    def standing(self) -> tuple[int | None, int | None]:
        """The studies and reports that the updated review keeps."""
        return self.reassessed or (self.studies, self.reports)


@dataclass(frozen=True, slots=True)
class Flow:
    """identified = duplicates + seen before + bulk exclusions + unscreened + screened, and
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
    full_texts: FullTexts = FullTexts()
    # The studies that the included reports make up, less any that the previous version included.
    studies: int = 0
    # Only for an update, whose other counts are those of the new searches.
    previous: PreviousVersion | None = None
    # Found again, having been decided for the previous version.
    seen_before: int = 0
    # The same counts in two parts: what databases and registers found, and what only other methods did.
    by_route: "tuple[Flow, Flow] | None" = None

    def __post_init__(self) -> None:
        texts = self.full_texts
        counts = [
            self.duplicates,
            self.seen_before,
            self.unscreened,
            self.included,
            self.maybe,
            self.conflicts,
        ]
        counts += [texts.not_retrieved, texts.awaiting, texts.ongoing, texts.conflicts, self.studies]
        counts += [source.count for source in self.sources]
        named = (*self.bulk_exclusions, *self.excluded_by_reason, *texts.excluded_by_reason)
        if min(*counts, *(count for _name, count in named)) < 0:
            raise ValueError("A count of records is negative.")
        accounted = self.removed + self.unscreened + self.screened
        if accounted != self.identified:
            raise ValueError(f"{self.identified} records were identified, but {accounted} are accounted for.")
        if (decided := self.excluded + self.sought) != self.screened:
            raise ValueError(f"{self.screened} records were screened, but {decided} have a decision.")
        if self.unassessed < 0:
            raise ValueError(f"{self.sought} reports were sought, but {texts.decided} have a decision.")
        if self.studies > texts.included:
            raise ValueError(f"{texts.included} included reports cannot make {self.studies} studies.")
        if self.by_route:
            together = [sum(pair) for pair in zip(*(part._totals() for part in self.by_route), strict=True)]
            if together != self._totals():
                raise ValueError("The two routes do not add up to the whole.")

    def _totals(self) -> list[int]:
        texts = self.full_texts
        return [self.identified, self.removed, self.screened, self.sought, texts.assessed, texts.included]

    @property
    def identified(self) -> int:
        return sum(source.count for source in self.sources)

    @property
    def bulk_excluded(self) -> int:
        return sum(count for _query, count in self.bulk_exclusions)

    @property
    def removed(self) -> int:
        """Before screening."""
        return self.duplicates + self.seen_before + self.bulk_excluded

    @property
    def excluded(self) -> int:
        return sum(count for _reason, count in self.excluded_by_reason)

    @property
    def sought(self) -> int:
        """The records that go on to full text."""
        return self.included + self.maybe + self.conflicts

    @property
    def unassessed(self) -> int:
        return self.sought - self.full_texts.decided

    @property
    def all_studies(self) -> int | None:
        earlier = self.previous.standing[0] if self.previous else 0
        return None if earlier is None else earlier + self.studies

    @property
    def all_reports(self) -> int | None:
        earlier = self.previous.standing[1] if self.previous else 0
        return None if earlier is None else earlier + self.full_texts.included
