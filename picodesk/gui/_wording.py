"""How a reference and its standing are put in a few words."""

import re
from contextlib import suppress
from datetime import datetime

from picodesk.domain import Record, Reference, Stage
from picodesk.query import LIKELY
from picodesk.review import State
from picodesk.studytype import OFFERED_DESIGNS

from ._kit.keyboard import key_name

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
_INITIALS = re.compile(r"(?:[A-Z]\.?-?){1,3}")
_PARTICLES = {
    "al",
    "da",
    "de",
    "del",
    "della",
    "den",
    "der",
    "di",
    "dos",
    "du",
    "el",
    "la",
    "le",
    "van",
    "von",
}
_GROUP = re.compile(
    r"\b(?:group|committee|collaborat|consorti|investigators|network|society|association|organi[sz]ation"
    r"|institut|universit|hospital|cent(?:er|re)s?\b|council|college|ministry|foundation|team\b|of\b|for\b)",
    re.IGNORECASE,
)
_REGISTER_ENTRY = "Register entry"


def verdict_name(verdict: str) -> str:
    return verdict.replace("-", " ").capitalize()


def local_time(logged: str) -> str:
    """Empty where the log has no time."""
    with suppress(ValueError, OverflowError, OSError):
        return f"{datetime.fromisoformat(logged).astimezone():%Y-%m-%d %H:%M}"
    return ""


def title_of(reference: Reference) -> str:
    return reference.title or "(No title)"


def undo_hint() -> str:
    return f"{key_name('Ctrl+Z')} undoes it."


def surname(author: str) -> str:
    """Of "Salonen, R.", "Salonen RA" and "Reijo Salonen" alike. A group keeps its whole name."""
    name, comma, _ = author.partition(",")
    words = name.split()
    if len(words) < 2 or _GROUP.search(name):
        return name.strip()
    if _INITIALS.fullmatch(words[-1]) and not (name.isupper() and (comma or "." in words[0])):
        return " ".join([words[0], *(word for word in words[1:] if not _INITIALS.fullmatch(word))])
    if comma:
        return name.strip()
    words = [word for word in words if word.rstrip(".") not in ("Jr", "Sr")] or words
    starts = (at for at, word in enumerate(words) if word.lower() in _PARTICLES and (at or word.islower()))
    return " ".join(words[next(starts, -1) :])


def byline(reference: Reference) -> str:
    author = surname(reference.authors[0]) if reference.authors else ""
    year, number = str(reference.year or ""), reference.registration
    who = (number, year) if number else (f"{author} {year}".strip(),)
    return " · ".join(filter(None, (*who, reference.journal)))


def citation(reference: Reference) -> str:
    authors = "; ".join(reference.authors[:_AUTHORS_NAMED])
    if len(reference.authors) > _AUTHORS_NAMED:
        authors += "; et al"
    issue = f"({reference.issue})" if reference.issue else ""
    place = ":".join(filter(None, (reference.volume + issue, reference.pages)))
    when = ";".join(filter(None, (str(reference.year or ""), place)))
    number = reference.registration
    # CENTRAL gives the number as the author.
    parts = (
        number,
        "" if authors.rstrip(",.").upper() == number.upper() else authors,
        reference.journal,
        when,
    )
    return ". ".join(part.rstrip(".") for part in parts if part)


def likely_designs(record: Record) -> list[tuple[str, float]]:
    """The likeliest first. A register's entry describes a study, so it is no review."""
    likely = [(key, p) for key, p in record.study_types.items() if key in OFFERED_DESIGNS and p >= LIKELY]
    if record.reference.registration:
        likely = [(key, p) for key, p in likely if key != "review"]
    return sorted(likely, key=lambda pair: -pair[1])


def badge(record: Record) -> str:
    if record.reference.registration:
        return _REGISTER_ENTRY
    for key, _ in likely_designs(record):
        return _BADGES.get(
            key, key.capitalize() if key.startswith("cross") else key.replace("-", " ").capitalize()
        )
    return ""
