"""A reference's fields in the form in which they are compared."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import unquote

from rapidfuzz.utils import default_process

from picodesk.domain import Reference, find_registrations

from ._titles import Title, plain_words, read_title
from ._venues import Venue, read_venue

_LONGEST_FIELD = 250
_LONGEST_ABSTRACT = 5000
_SHORTEST_ABSTRACT = 50
_NUMBER = re.compile(r"\d{1,9}")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_PAGES = re.compile(
    r"\W*(?:pp?\. |pages? )?([a-z]{0,4})\.?(\d{1,9})([a-z]?)(?:\s*[-‐–—]+\s*[a-z]{0,4}(\d{1,9}))?"
)
# What Excel makes of "3-4".
_DATE = re.compile(r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec")
_INITIALS = re.compile(r"\b[A-Z]{1,3}\b")
_NOT_NAMES = frozenset({"and", "et", "al", "jr", "de", "van", "von", "der", "anonymous", "anon", "unknown"})
_NO_AUTHOR = re.compile(r"no authors? (?:name|listed)", re.IGNORECASE)
_GROUP_AUTHOR = re.compile(r"\b(?:group|study|trial|committee|consortium|investigators|collabora\w+)\b")
# A letter lost to an encoding, or TeX's way of writing an accent.
_BROKEN_ACCENT = re.compile(r"[?\ufffd{}]|\\[^a-zA-Z]")
_MEETING_ABSTRACT = re.compile(r"suppl|(?:conference|meeting) ?abstract|\. conference")
_CONFERENCE_TYPE = re.compile(r"conf|congress|meeting|proceedings|cpaper")
_EARLY_VERSION = re.compile(r"\bthes(?:is)?\b|dissertation|(?:phd|masters)thesis|preprint|rxiv|\bssrn\b")
_COPYRIGHT = re.compile(r"©|\([cC]\) ?(?:19|20)\d\d|\bCopyright\b|\[ABSTRACT FROM|\(Psyc\w+ Database")
_SECTION_LABELS = re.compile(
    r"^(?:(?:abstract|background|introduction|context|importance|objectives?|aims?|purpose|and) +)+"
)
_CORRECTION_TYPES = frozenset({"erratum", "published erratum", "correction", "retraction of publication"})


@dataclass(frozen=True, slots=True)
class Pages:
    first: int
    last: int
    # "S12" and "102A" are pages of a supplement.
    supplement: bool

    @property
    def run(self) -> bool:
        """Several pages, as an article has and a letter or a conference abstract has not."""
        return 2 <= self.last - self.first <= 60

    @property
    def article_number(self) -> bool:
        return self.first == self.last >= 10_000


@dataclass(frozen=True)
class Profile:
    title: Title
    # The words of the first authors' names, less initials.
    names: tuple[str, ...]
    year: int | None
    # The year in a conference's name. Its proceedings may be dated the next.
    held: int | None
    journal: Venue
    volume: int | None
    issue: int | None
    pages: Pages | None
    doi: str
    pmid: str
    # The trial's number, if this is its entry in a register. A paper that cites the number has none.
    registration: str
    # A conference abstract, as against a full paper in a conference's proceedings.
    meeting: bool
    # Either of those.
    conference: bool
    # A thesis or a preprint, whose title a paper often takes over.
    early_version: bool
    # The first letters of the abstract.
    opening: str
    raw_abstract: str

    @cached_property
    def abstract(self) -> str:
        """Worked out on demand: most pairs are settled without it."""
        return _letters(default_process(without_copyright(self.raw_abstract[:_LONGEST_ABSTRACT])))

    @property
    def by_group(self) -> bool:
        return bool(_GROUP_AUTHOR.search(" ".join(self.names)))


def without_copyright(abstract: str) -> str:
    notice = _COPYRIGHT.search(abstract, len(abstract) // 3)
    return abstract[: notice.start()] if notice else abstract


def _letters(words: str) -> str:
    letters = words.replace(" ", "")
    return letters if len(letters) >= _SHORTEST_ABSTRACT else ""


def read_profile(reference: Reference) -> Profile:
    title = read_title(reference.title)
    types = [name.lower() for name in reference.publication_types]
    if not _CORRECTION_TYPES.isdisjoint(types):
        title = replace(title, notice="correction")
    pages = _pages(reference.pages[:_LONGEST_FIELD].lower())
    venue = " ".join((reference.journal, reference.volume, reference.issue, *types)).lower()
    typed = any(map(_CONFERENCE_TYPE.search, types))
    journal = read_venue(reference.journal[:_LONGEST_FIELD], of_conference=typed)
    conference = typed or bool(journal.event)
    volume, issue = _leading_number(reference.volume), _leading_number(reference.issue)
    brief = not pages.run if pages else bool(volume and not journal.series)
    opening = _SECTION_LABELS.sub("", default_process(reference.abstract[:160]))
    return Profile(
        title=title,
        names=_names(reference.authors),
        year=reference.year,
        held=_year_held(reference) if conference else None,
        journal=journal,
        volume=volume,
        # Larger values are as often article numbers as issues.
        issue=issue if issue and issue <= 53 else None,
        pages=pages,
        doi="".join(plain_words(unquote(reference.doi or "").partition("10.")[2])),
        pmid=reference.pmid or "",
        registration=_registration(reference),
        meeting=bool(
            _MEETING_ABSTRACT.search(venue) or (pages and pages.supplement) or (conference and brief)
        ),
        conference=conference,
        early_version=bool(_EARLY_VERSION.search(venue)),
        opening=_letters(opening)[:_SHORTEST_ABSTRACT],
        raw_abstract=reference.abstract,
    )


def _year_held(reference: Reference) -> int | None:
    named = map(int, _YEAR.findall(reference.journal[:_LONGEST_FIELD]))
    return next((year for year in named if reference.year and 0 <= reference.year - year <= 1), None)


def _names(authors: tuple[str, ...]) -> tuple[str, ...]:
    """Exports order, punctuate and run together names in too many ways to tell surnames from given names."""
    text = _BROKEN_ACCENT.sub("", " ".join(authors[:8])[:_LONGEST_FIELD])
    if _NO_AUTHOR.search(text):
        return ()
    words = plain_words(text if text.isupper() else _INITIALS.sub("", text))
    return tuple(word for word in words if (len(word) > 1 or not word.isascii()) and word not in _NOT_NAMES)


def _leading_number(text: str) -> int | None:
    text = text[:_LONGEST_FIELD].lower()
    # "1)" is the tail of "53 (Suppl. 1)".
    if _DATE.search(text) or text.count(")") > text.count("(") or text.startswith(("suppl", "part f")):
        return None
    number = _NUMBER.search(text)
    return int(number[0]) if number else None


def _pages(text: str) -> Pages | None:
    found = _PAGES.match(text)
    # ACM's "12:1-12:20" are the pages of article 12.
    if not found or _DATE.search(text) or text[found.end() :].startswith(":1"):
        return None
    prefix, first, suffix, last = found.groups(default="")
    # MEDLINE writes 1256-9 for 1256-1259.
    last = first[: max(len(first) - len(last), 0)] + last
    return Pages(int(first), max(int(first), int(last)), prefix in ("s", "a") or suffix in ("s", "a"))


def _registration(reference: Reference) -> str:
    """In one spelling: the WHO's portal adds prefixes and countries to a register's numbers."""
    number = reference.registration
    return number and next(iter(find_registrations(number)), number)
