"""Where two citations really differ, as against being written differently."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

from picodesk.domain import Reference

from ._profiles import Profile, read_profile, without_copyright
from ._titles import plain_words
from ._venues import same_venue

_LONGEST_FIELD = 6000
_WORD = re.compile(r"[^\W_]+")
_SECTION_LABEL = re.compile(r"(?:^|(?<=[.!?]\s)|(?<=\n))[A-Z][A-Za-z&/,() -]{2,40}:")
_INITIALS = re.compile(r"[A-Z]{1,3}")
_NAME_ENDINGS = frozenset({"jr", "sr", "2nd", "3rd"})

Extents = tuple[tuple[int, int], ...]


class Side(NamedTuple):
    text: str
    # The stretches of the text that the other record contradicts, in code points.
    marks: Extents


class ComparedField(NamedTuple):
    name: str
    first: Side
    second: Side


def compare(first: Reference, second: Reference) -> list[ComparedField]:
    """The fields that either record has. One that only one of them has is no difference."""
    one, other = read_profile(first), read_profile(second)
    venues_agree = bool(same_venue(one.journal, other.journal))

    def whole(
        name: str, shown: Callable[[Reference], object], meant: Callable[[Profile], object]
    ) -> ComparedField:
        texts = [str(shown(reference) or "")[:_LONGEST_FIELD] for reference in (first, second)]
        values = [meant(one), meant(other)] if meant(one) and meant(other) else list(map(plain_words, texts))
        differs = all(texts) and values[0] != values[1]
        return ComparedField(name, *(Side(text, ((0, len(text)),) if differs else ()) for text in texts))

    pages = (one.pages, other.pages)
    # A record may give the first page alone.
    with_last = all(each and each.last > each.first for each in pages)
    fields = [
        _by_word("Title", first.title, second.title, agree=one.title.letters == other.title.letters)
        if one.title.signs == other.title.signs or one.title.letters != other.title.letters
        else whole("Title", lambda r: r.title, lambda p: p.title),
        _by_author(first.authors, second.authors),
        _by_word("Journal", first.journal, second.journal, agree=venues_agree),
        whole("Year", lambda r: r.year, lambda p: p.year),
        whole("Volume", lambda r: r.volume, lambda p: p.volume),
        whole("Issue", lambda r: r.issue, lambda p: p.issue),
        whole(
            "Pages",
            lambda r: r.pages,
            lambda p: p.pages and (p.pages if with_last else (p.pages.first, p.pages.supplement)),
        ),
        whole("DOI", lambda r: r.doi, lambda p: p.doi),
        whole("PMID", lambda r: r.pmid, lambda p: p.pmid),
        ComparedField("Trial number", *_trial_numbers(one, other)),
        _by_word("Abstract", first.abstract, second.abstract, ignoring=_without_furniture),
    ]
    return [field for field in fields if field.first.text or field.second.text]


def _trial_numbers(one: Profile, other: Profile) -> list[Side]:
    numbers = [one.registration, other.registration]
    differs = all(numbers) and numbers[0] != numbers[1]
    return [Side(number, ((0, len(number)),) if differs else ()) for number in numbers]


def _without_furniture(abstract: str) -> str:
    """With section labels blanked, so that the other words keep their places."""
    return _SECTION_LABEL.sub(lambda label: " " * len(label[0]), without_copyright(abstract))


def _by_word(
    name: str, first: str, second: str, *, agree: bool = False, ignoring: Callable[[str], str] = str
) -> ComparedField:
    texts = first[:_LONGEST_FIELD], second[:_LONGEST_FIELD]
    marks: tuple[list[tuple[int, int]], ...] = ([], [])
    if all(texts) and not agree:
        words = [list(_WORD.finditer(ignoring(text))) for text in texts]
        keys = [["".join(plain_words(word[0])) for word in each] for each in words]
        # "Follow-up" and "followup" are one spelling, and a label that only one record marks as such is none.
        labels = {"".join(plain_words(label)) for text in texts for label in _SECTION_LABEL.findall(text)}
        i = j = 0
        for block in Indel.editops(*keys).as_matching_blocks():
            stretches = (slice(i, block.a), slice(j, block.b))
            spelt = ["".join(each[stretch]) for each, stretch in zip(keys, stretches, strict=True)]
            if spelt[0] != spelt[1] and (ignoring is str or "".join(spelt) not in labels):
                for side, stretch in enumerate(stretches):
                    if changed := words[side][stretch]:
                        marks[side].append((changed[0].start(), changed[-1].end()))
            i, j = block.a + block.size, block.b + block.size
    return ComparedField(name, *(Side(text, tuple(each)) for text, each in zip(texts, marks, strict=True)))


class _Name(NamedTuple):
    words: frozenset[str]
    initials: frozenset[str]


def _read_name(name: str) -> _Name:
    parts = _WORD.findall(name)
    shouted = name.isupper()
    initials = [part for part in parts if len(part) == 1 and part.isupper()]
    initials += [part for part in parts[shouted:] if _INITIALS.fullmatch(part)]
    words = plain_words(" ".join(part for part in parts if part not in initials))
    return _Name(frozenset(words) - _NAME_ENDINGS, frozenset("".join(plain_words(" ".join(initials)))))


def _same_person(one: _Name, other: _Name) -> bool:
    """They share a name, and what is left of each, if anything, shares an initial with the other."""
    shared = {a for a in one.words for b in other.words if _same_name(a, b)}
    shared |= {b for b in other.words for a in shared if _same_name(a, b)}
    if not shared:
        return sorted("".join(one.words)) == sorted("".join(other.words))
    left = [name.words - shared for name in (one, other)]
    if all(left) and not (one.initials or other.initials):
        return False
    letters = [
        name.initials | {word[0] for word in rest} for name, rest in zip((one, other), left, strict=True)
    ]
    return not all(letters) or not letters[0].isdisjoint(letters[1])


def _same_name(first: str, second: str) -> bool:
    """Allows for an accent lost or spelt out: Muller, Mueller, Mller."""
    return first == second or (min(len(first), len(second)) >= 5 and Indel.distance(first, second) <= 1)


def _by_author(first: Sequence[str], second: Sequence[str]) -> ComparedField:
    sides = []
    for ours, theirs in ((first, second), (second, first)):
        others = [_read_name(name) for name in theirs[:200]]
        text, marks = "", []
        for name in ours[:200]:
            text += "; " if text else ""
            person = _read_name(name)
            if others and not any(_same_person(person, other) for other in others):
                marks.append((len(text), len(text) + len(name)))
            text += name
        sides.append(Side(text + ("; …" if len(ours) > 200 else ""), tuple(marks)))
    return ComparedField("Authors", *sides)
