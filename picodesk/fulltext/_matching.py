"""Which reference a PDF belongs to. A wrong match costs far more than one left to the reviewer."""

import html
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from picodesk.domain import Reference
from picodesk.text import STOP_WORDS

from ._identity import Identity, letters_of, plain_doi, words_of

_KEY_LETTERS = 20
_LONGEST_TITLE = 600
_SPECIFIC_LETTERS = 40
_MOST_RESPELT = 3
_AUTHORS_CHECKED = 4
_MOST_SUGGESTIONS = 5
_MARKUP = re.compile(r"</?(?:sup|sub|inf|i|b|em|italic)>")
# What a database adds at the end of a title: "[Review] [45 refs]", "[Erratum appears in ...]".
_REMARK = re.compile(r"(?<=\S)\s*\[[^\[\]]*\]\W*$")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_MEETING = re.compile(r"conference|congress|meeting|suppl|abstract|preprint|rxiv|regist", re.IGNORECASE)


class Match(NamedTuple):
    """`id` is None unless the match is sure. `reason` says how it was made, or why it was not."""

    id: int | None
    reason: str
    suggestions: tuple[int, ...] = ()


class _Known(NamedTuple):
    id: int
    # Its letters alone, and its words with a space between them.
    title: str
    words: str
    doi: str
    authors: tuple[str, ...]
    year: int | None
    journal: str
    numbers: tuple[str, ...]
    is_early_report: bool


class _Evidence(NamedTuple):
    id: int
    title: str
    is_sure: bool
    # Higher is better. The parts are in order of their weight.
    strength: tuple[float, ...]
    reason: str


class Matcher:
    def __init__(self, references: Iterable[tuple[int, Reference]]) -> None:
        """Duplicates share an id, so that what any of them holds can match."""
        self._by_doi: dict[str, list[_Known]] = defaultdict(list)
        self._by_title: dict[str, list[_Known]] = defaultdict(list)
        for id_, reference in references:
            known = _known(id_, reference)
            if known.doi:
                self._by_doi[known.doi].append(known)
            for key in {known.title[:_KEY_LETTERS], known.title[-_KEY_LETTERS:]} - {""}:
                self._by_title[key].append(known)

    def match(self, identity: Identity) -> Match:
        front, name = identity.front.replace(" ", ""), letters_of(identity.name)
        keys = {text[at : at + _KEY_LETTERS] for text in (front, name) for at in range(len(text))}
        keys |= {headline[:_KEY_LETTERS] for headline in identity.headlines}
        sharing = (known for key in keys for known in self._by_title.get(key, ()))
        candidates = {known for known in sharing if _is_worth_weighing(known, keys, identity)}
        candidates.update(known for doi in identity.dois for known in self._by_doi.get(doi, ()))
        weighed = filter(None, (_weigh(known, identity, front, name) for known in candidates))
        ranked = sorted(weighed, key=lambda each: (each.is_sure, each.strength, -each.id), reverse=True)
        if not ranked:
            return Match(None, "No reference has its DOI or title")
        best, ids = ranked[0], tuple(dict.fromkeys(each.id for each in ranked))[:_MOST_SUGGESTIONS]
        if not best.is_sure:
            return Match(None, best.reason, ids)
        if any(other.is_sure and other.id != best.id and _rivals(best, other) for other in ranked):
            return Match(None, "Several references fit", ids)
        return Match(best.id, best.reason, ids)

    def same_as(self, reference: Reference) -> int | None:
        """The one reference that this is a copy of, as when it comes back from a reference manager."""
        ids = self._copies_of(reference)
        return ids.pop() if len(ids) == 1 else None

    def knows(self, reference: Reference) -> bool:
        return bool(self._copies_of(reference))

    def _copies_of(self, reference: Reference) -> set[int]:
        sought = _known(0, reference)
        titled = [k for k in self._by_title.get(sought.title[:_KEY_LETTERS], ()) if k.title == sought.title]
        with_doi = self._by_doi.get(sought.doi, [])
        alike = [
            known
            for known in titled
            if not (known.doi and sought.doi)
            and (known.year == sought.year or None in (known.year, sought.year))
            and _surnames(known.authors[:1]) == _surnames(sought.authors[:1])
        ]
        # All the abstracts of a conference may share one DOI.
        same_doi = [known for known in with_doi if fuzz.partial_ratio(known.title, sought.title) >= 80]
        found = [known for known in with_doi if known in titled] or same_doi or alike
        return {known.id for known in found}


def _known(id_: int, reference: Reference) -> _Known:
    title = _MARKUP.sub("", html.unescape(reference.title[:_LONGEST_TITLE]))
    while (shorter := _REMARK.sub("", title)) != title:
        title = shorter
    words = words_of(title)
    return _Known(
        id_,
        "".join(words),
        " ".join(words),
        plain_doi(reference.doi or ""),
        reference.authors[:_AUTHORS_CHECKED],
        reference.year,
        reference.journal,
        (reference.volume, reference.pages.partition("-")[0]),
        bool(_MEETING.search(" ".join((*reference.publication_types, reference.issue, reference.journal)))),
    )


def _is_worth_weighing(known: _Known, keys: set[str], identity: Identity) -> bool:
    """Thousands of titles end in "a randomised controlled trial"."""
    title = known.title
    pieces = [title[at : at + _KEY_LETTERS] for at in range(0, len(title) - _KEY_LETTERS + 1, _KEY_LETTERS)]
    return 3 * sum(piece in keys for piece in pieces) > len(pieces) or any(
        _same_title(known, headline) for headline in identity.headlines
    )


def _weigh(known: _Known, identity: Identity, front: str, name: str) -> _Evidence | None:
    has_doi, is_own_doi = known.doi in identity.dois, known.doi in identity.own_dois
    is_headline = any(_same_title(known, headline) for headline in identity.headlines)
    likeness = 0.0
    if len(known.title) >= _KEY_LETTERS:
        texts = (text for text in (front, name, *identity.headlines) if len(text) >= _SPECIFIC_LETTERS)
        likeness = max((fuzz.partial_ratio(known.title, text, score_cutoff=85) for text in texts), default=0)
    if not (has_doi or is_headline or likeness):
        return None
    has_authors = _has_authors(known, identity.whole if is_headline else identity.front)
    has_journal = _has_journal(known.journal, identity.front)
    years = set(map(int, _YEAR.findall(identity.front)))
    if has_doi and is_headline:
        is_sure, reason = True, "By DOI and title"
    elif has_doi:
        is_sure = is_own_doi and (has_authors or not known.title or (likeness >= 95 and not known.authors))
        reason = "By DOI" if is_sure else "It mentions this DOI, but has another title"
    elif not is_headline:
        is_sure, reason = False, "The title is only similar, or only mentioned"
    elif known.doi and identity.own_dois:
        is_sure, reason = False, "Same title, but another DOI"
    elif known.year and years and not years & {known.year - 1, known.year, known.year + 1}:
        is_sure, reason = False, "Same title, but another year"
    elif known.is_early_report and not has_journal:
        is_sure, reason = False, "Same title, but published elsewhere"
    elif known.authors:
        is_sure, reason = has_authors, "By title and authors" if has_authors else "Same title, other authors"
    else:
        is_sure = len(known.title) >= _SPECIFIC_LETTERS
        reason = "By title" if is_sure else "Same title, but no authors to check"
    numbers = sum(f" {number} " in identity.front for number in known.numbers if number)
    strength = (has_doi and is_headline, is_own_doi, is_headline, has_authors, has_journal, numbers)
    return _Evidence(known.id, known.title, is_sure, (*strength, likeness), reason)


def _rivals(best: _Evidence, other: _Evidence) -> bool:
    """A page of letters or conference abstracts holds several articles, each as good a match."""
    if other.title in best.title or best.title in other.title:
        return other.strength == best.strength
    return other.strength[:3] == best.strength[:3]


def _same_title(known: _Known, headline: str) -> bool:
    """Allows a footnote's mark, and one letter inside a long word: two would let "hyper" pass for "hypo"."""
    title = known.title
    if len(title) < _SPECIFIC_LETTERS:
        return title == headline
    if headline[:-1] == title:
        return not title[-1].isdigit()
    if Levenshtein.distance(title, headline, score_cutoff=_MOST_RESPELT) > _MOST_RESPELT:
        return False
    words = known.words.split()
    starts = [0, *accumulate(map(len, words))]
    places = [edit.src_pos for edit in Levenshtein.editops(title, headline)]
    changed = [bisect_right(starts, place) - 1 for place in places]
    return (
        len(set(changed)) == len(changed)
        and not set(places) & set(starts)
        and all(len(words[at]) >= 5 and words[at].isalpha() for at in changed)
    )


def _surnames(authors: Iterable[str]) -> list[str]:
    """Each author's longest word before a comma. Without one, the last word that is not initials."""
    surnames = []
    for author in authors:
        family, comma, _ = author.partition(",")
        if comma:
            surnames += sorted(words_of(family), key=len)[-1:]
        else:
            names = [
                part for part in family.split() if not (part.isupper() and len(part.replace(".", "")) <= 3)
            ]
            surnames += words_of(" ".join(names))[-1:]
    return surnames


def _has_authors(known: _Known, words: str) -> bool:
    # An affiliation's number or letter often follows a name with no space.
    found = [bool(re.search(rf"\b{name}(?:[a-h]?\b|\d)", words)) for name in _surnames(known.authors)]
    return bool(found) and (sum(found) >= 0.75 * len(found) or (found[0] and 2 * sum(found) >= len(found)))


def _has_journal(journal: str, words: str) -> bool:
    """In full or abbreviated, on either side."""
    names = [word for word in words_of(journal) if word not in STOP_WORDS or len(word) == 1][:4]
    starts = ("j" if name == "journal" else name[:3] for name in names)
    return bool(names) and bool(re.search(r"\b" + r"\w* (?:(?:of|the|and|in|for) )*".join(starts), words))
