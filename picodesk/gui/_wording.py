"""How a reference and its standing are put in a few words."""

import re
from contextlib import suppress
from datetime import datetime

from picodesk.domain import Record, Reference, Stage
from picodesk.query import LIKELY
from picodesk.review import State
from picodesk.studytype import OFFERED_DESIGNS

STAGES = {Stage.ABSTRACT.value: "Titles and abstracts", Stage.FULL_TEXT.value: "Full texts"}
# Each with the verdict whose colour it takes.
STATES = {
    State.INCLUDE: ("Included", "include"),
    State.MAYBE: ("Maybe", "maybe"),
    State.EXCLUDE: ("Excluded", "exclude"),
    State.CONFLICT: ("Conflict", "maybe"),
    State.BULK: ("Excluded unread", "exclude"),
    State.SKIPPED: ("Skipped", "muted"),
    State.UNDECIDED: ("", "muted"),
    State.AWAITING: ("Awaiting classification", "maybe"),
    State.ONGOING: ("Ongoing", "maybe"),
    State.NOT_RETRIEVED: ("Not retrieved", "muted"),
}
_BADGES = {"dta": "DTA", "rct": "RCT"}
_AUTHORS_NAMED = 6
_INITIALS = re.compile(r"(?:[A-Z]\.?-?){1,2}")


def verdict_name(verdict: str) -> str:
    return verdict.replace("-", " ").capitalize()


def local_time(logged: str) -> str:
    """Empty where the log has no time."""
    with suppress(ValueError, OverflowError, OSError):
        return f"{datetime.fromisoformat(logged).astimezone():%Y-%m-%d %H:%M}"
    return ""


def title_of(reference: Reference) -> str:
    return reference.title or "(No title)"


def byline(reference: Reference) -> str:
    name = reference.authors[0].split(",")[0] if reference.authors else ""
    author = " ".join(part for part in name.split() if not _INITIALS.fullmatch(part)) or name
    return " · ".join(filter(None, (f"{author} {reference.year or ''}".strip(), reference.journal)))


def citation(reference: Reference) -> str:
    authors = "; ".join(reference.authors[:_AUTHORS_NAMED])
    if len(reference.authors) > _AUTHORS_NAMED:
        authors += "; et al"
    issue = f"({reference.issue})" if reference.issue else ""
    place = ":".join(filter(None, (reference.volume + issue, reference.pages)))
    when = ";".join(filter(None, (str(reference.year or ""), place)))
    return ". ".join(part.rstrip(".") for part in (authors, reference.journal, when) if part)


def likely_designs(record: Record) -> list[tuple[str, float]]:
    """The likeliest first."""
    likely = [(key, p) for key, p in record.study_types.items() if key in OFFERED_DESIGNS and p >= LIKELY]
    return sorted(likely, key=lambda pair: -pair[1])


def badge(record: Record) -> str:
    for key, _ in likely_designs(record):
        return _BADGES.get(
            key, key.capitalize() if key.startswith("cross") else key.replace("-", " ").capitalize()
        )
    return ""
