"""Did you mean: mends the words of a search that the library lacks, from those that it has."""

import re
from collections.abc import Collection
from itertools import islice
from string import ascii_lowercase

from picodesk.query import Node, Text, Word, leaves
from picodesk.store._lexicon import Lexicon
from picodesk.text import spelling, stem
from picodesk.vocabulary import shipped

from .._state.review import Review

_SHORTEST = 4
_LONGEST = 30
_ONE_SLIP_UP_TO = 6
_MOST_MENDED = 5
_CANDIDATES = 8
# A large library has slips of its own, so a word this rare is mended too, if to a far commoner one.
_RARE = 2
_FAR_COMMONER = 20


def did_you_mean(review: Review, query: str, tree: Node, understood: Collection[str]) -> str:
    """The mended search, or nothing. `understood` are the words for which other names were found."""
    lexicon = review.file.index.lexicon()
    words = {
        word: leaf.fields
        for leaf in leaves(tree)
        if isinstance(leaf, Text)
        for phrase in leaf.phrases
        for word in phrase
        if word.typed.isalpha() and _SHORTEST <= len(word.typed) <= _LONGEST and word.typed not in understood
    }
    index, mended = review.file.index, query
    doubtful = (word for word in words if not index.occurs_more(_RARE, _whole(word.typed), lexicon))
    for word in islice(doubtful, _MOST_MENDED):
        if better := _better(review, lexicon, word, words[word]):
            mended = re.sub(rf"(?<![^\W\d_]){word.typed}(?![^\W\d_]|[*?#$:])", better, mended)
    return mended if mended != query else ""


def _whole(typed: str) -> Word:
    return Word(stem(spelling(typed)))


def _better(review: Review, lexicon: Lexicon, word: Word, fields: tuple[str, ...]) -> str:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    typed, unique = spelling(word.typed), review.ledger.groups.unique_set

    def count(spelled: str) -> int:
        return len(review.file.index.matching(Text(fields, ((_whole(spelled),),)), unique, lexicon))

    if (own := count(typed)) > _RARE:
        return ""
    slips = 1 if own or len(typed) <= _ONE_SLIP_UP_TO else 2
    pool = lexicon.starting(typed[0], len(typed) - slips, len(typed) + slips)
    pool += [
        each for found in lexicon.inflections(map(stem, _other_starts(typed))).values() for each in found
    ]
    near = process.extract(typed, pool, scorer=OSA.distance, score_cutoff=slips, limit=_CANDIDATES)
    counts = {each: count(each) for each, _, _ in near if stem(each) != stem(typed)}
    # One more slip is allowed for a word that is far commoner.
    weights = {each: counts[each] / _FAR_COMMONER**distance for each, distance, _ in near if each in counts}
    best = max(weights, key=weights.__getitem__, default="")
    if not best or counts[best] <= own * _FAR_COMMONER:
        return ""
    # A library can lack "rats", which is no slip for "rates".
    return best if shipped().named([typed]) in ([], shipped().named([best])) else ""


def _other_starts(word: str) -> list[str]:
    changed = [letter + rest for letter in ascii_lowercase for rest in (word, word[1:])]
    return [word[1:], word[1:2] + word[0] + word[2:], *changed]
