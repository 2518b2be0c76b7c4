"""The names of journals and of conference proceedings, and whether two name the same thing."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import LCSseq

from ._titles import plain_words

_ASIDE = re.compile(r"\s[:=]\s|[(\[]|\. conference", re.IGNORECASE)
_FILLERS = frozenset({"the", "of", "and", "for", "in", "on", "de", "et", "fur", "und", "la", "d", "s"})
_EVENT = re.compile(r"\b(?:conf|conferences?|congress|meeting|symp|symposium|workshops?|proc|proceedings)\b")
# Some databases name the series of books in which the proceedings appeared, and others the conference.
_SERIES = re.compile(
    r"^(?:lect(?:ure)? notes|lncs|ceur|procedia|ifip adv|acm int\w* conf\w* proc|proc\w* (?:of )?spie"
    r"|commun\w* (?:in )?comput\w* (?:and )?inf|adv\w* (?:in )?intell\w* syst|smart innov|springer proc"
    r"|stud\w* (?:in )?(?:health technol|comput\w* intell)|front\w* (?:in )?artif\w* intell\w* (?:and )?appl"
    r"|ifmbe proc|aip conf|iop conf|leibniz int)|\b(?:conf\w*|proceedings?) ser|web of conferences"
)
_COUNTING = re.compile(
    r"\d+(?:st|nd|rd|th)?|first|second|third|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|\w+teen|\w+tie)th"
    r"|(?:twen|thir|for|fif|six)ty|annual|annu|proc|proceedings|vols?|pt|part|papers"
)
_YEAR_AFTER_NAME = re.compile(r"(?<=[a-z])\d{2,4}$")
_SPONSORS = frozenset({"acm", "ieee", "ifip", "aaai", "ais"})
_MEETING_WORDS = frozenset({"conference", "conf", "symposium", "symp", "congress", "meeting"})
# A poster or demonstration often has the title of the same year's paper, in a volume of its own.
_SIDE_VOLUMES = frozenset({"companion", "adjunct", "extended", "ea", "workshops", "posters", "doctoral"})
# Words in capitals that name no conference.
_NOT_ACRONYMS = _SPONSORS | {
    "usa",
    "iii",
    "vii",
    "viii",
    "xii",
    "xiii",
    "xiv",
    "lncs",
    "lnai",
    "ceur",
    "spie",
}
# A repository's name for the section that holds a paper.
_SECTION = re.compile(r"(?:all |completed )?(?:research|short|full)(?: in progress)? papers")
_ACRONYM = re.compile(r"\b[A-Z]{3,8}(?=\b|\d)")


@dataclass(frozen=True, slots=True)
class Venue:
    # Without a subtitle or a place of publication.
    words: tuple[str, ...]
    # For proceedings, the whole name less its year and number; otherwise empty.
    event: tuple[str, ...]
    acronyms: frozenset[str]
    series: bool


@lru_cache(maxsize=20_000)
def read_venue(name: str, *, of_conference: bool = False) -> Venue:
    whole = plain_words(name)
    text = " ".join(whole)
    if _SECTION.fullmatch(text):
        return read_venue("")
    series = bool(_SERIES.search(text))
    event: tuple[str, ...] = ()
    if of_conference or series or _EVENT.search(text):
        telling = (word for word in whole if word not in _FILLERS and not _COUNTING.fullmatch(word))
        event = tuple(_YEAR_AFTER_NAME.sub("", word) for word in telling if word not in _SPONSORS)
    # In a name that is all capitals, only a word on its own can be told for an acronym.
    capitals = _ACRONYM.findall(name) if len(event) == 1 or not name.isupper() else []
    words = tuple(word for word in plain_words(_ASIDE.split(name, maxsplit=1)[0]) if word not in _FILLERS)
    return Venue(words, event, frozenset(word.lower() for word in capitals) - _NOT_ACRONYMS, series)


@lru_cache(maxsize=50_000)
def same_venue(first: Venue, second: Venue) -> bool | None:
    """None if the names cannot tell."""
    if not (first.words or first.event) or not (second.words or second.event):
        return None
    as_journals = _same_journal(first.words, second.words)
    if as_journals or not (first.event or second.event):
        return as_journals
    if first.event and second.event:
        return None if first.series != second.series else _same_event(first, second)
    # A database may give no more than "ICIS".
    event, other = (first, second) if first.event else (second, first)
    return True if len(other.words) == 1 and other.words[0] in event.acronyms else as_journals


def _same_journal(first: tuple[str, ...], second: tuple[str, ...]) -> bool | None:
    if not first or not second:
        return None
    short, full = sorted((first, second), key=lambda words: len("".join(words)))
    if "".join(short) in ("".join(full), _initials(full)):
        return True
    if not all(_alike(*words) for words in zip(short, full, strict=False)):
        return False
    # A longer name may be a subtitle, or a sister journal: "Diabetes" and "Diabetes Care".
    return True if len(short) == len(full) else None


def _same_event(first: Venue, second: Venue) -> bool:
    if _SIDE_VOLUMES.isdisjoint(first.event) != _SIDE_VOLUMES.isdisjoint(second.event):
        return False
    if first.acronyms & second.acronyms or _spells_out(first, second) or _spells_out(second, first):
        return True
    short, full = sorted((set(venue.event) - _MEETING_WORDS for venue in (first, second)), key=len)
    return bool(short) and all(any(_alike(word, other) for other in full) for word in short)


def _spells_out(named: Venue, abbreviated: Venue) -> bool:
    """As "Americas Conference on Information Systems" does both ACIS and AMCIS."""
    initials = _initials(named.event)
    spellings = (initials, named.event[0][:2] + initials[1:])
    return any(acronym in spelling for acronym in abbreviated.acronyms for spelling in spellings)


def _initials(words: tuple[str, ...]) -> str:
    return "".join(word[0] for word in words)


def _alike(first: str, second: str) -> bool:
    """One abbreviates the other, as "j" does "journal", and "natl" does "national"."""
    short, full = sorted((first, second), key=len)
    return full.startswith(short) or (
        len(short) <= 5 and short[0] == full[0] and LCSseq.similarity(short, full) == len(short)
    )
