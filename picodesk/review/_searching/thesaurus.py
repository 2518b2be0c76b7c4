"""What else a term is called: by the shipped vocabulary, by the reviewer, and by the library's own texts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import compress
from typing import NamedTuple

from picodesk.query import TRUNCATED, Text, Word, Words, query_words
from picodesk.store._glossary import Definition
from picodesk.store._lexicon import LONG_FORM
from picodesk.text import STOP_WORDS, is_same_noun, singular, spelling, spellings, stem
from picodesk.vocabulary import Kind, Names, names_of, respaced, respelled, shipped, short_key

from .._state.review import Review
from .matching import OWN_TEXT
from .synonyms import members_of

# An abbreviation is taken to have one meaning in a library if this share of its definitions agree.
_MOSTLY = 0.75
# "USA" does not mean unstable angina everywhere because one abstract says so.
_USES_FOR_A_DEFINITION = 8
# Two letters mean too many things for one definition to settle it.
_DEFINITIONS_OF_TWO_LETTERS = 3
_LONGEST_ABBREVIATION = 12

# A concept's number, or else the `name_key` of a term that names none.
Meaning = int | str


class Variant(NamedTuple):
    label: str
    words: Words
    kind: Kind
    # With an abbreviation in it, the references in which that has this meaning.
    only: frozenset[int] | None = None
    # Its number among the vocabulary's phrases, if its words are matched as that is.
    phrase: int | None = None


class Entry(NamedTuple):
    """The nearest names come first. Those that the library cannot hold are left out."""

    variants: list[Variant]
    # MeSH's abbreviations for it, each a `short_key`.
    abbreviations: frozenset[str] = frozenset()
    has_narrower: bool = False
    is_cut: bool = False
    # Of an abbreviation with no one meaning here: each long form, and how many references give it.
    senses: tuple[tuple[str, int], ...] = ()


def plain(words: Words) -> tuple[str, ...]:
    """Their spellings, or none if one has a wildcard."""
    return () if any(w.ending is not None for w in words) else tuple(spelling(w.typed) for w in words)


@lru_cache(maxsize=20_000)
def meaning_of(words: tuple[str, ...]) -> Meaning:
    return next(iter(shipped().named(words)), shipped().key(words))


def is_concept(words: Words) -> bool:
    return isinstance(meaning_of(plain(words)), int)


def _inflected(spelled: Iterable[str]) -> Words:
    return tuple(Word(stem(word), None, word) for word in spelled)


class Thesaurus:
    """For one search."""

    def __init__(self, review: Review) -> None:
        self._index, self._own = review.file.index, review.settings.synonyms
        self._unique = review.ledger.groups.unique_set
        self.lexicon, self.mentions = self._index.lexicon(), self._index.mentions.latest()
        self._long_forms: dict[Word, set[str]] = {}

    @cached_property
    def _groups(self) -> list[tuple[set[Meaning], list[Variant]]]:
        groups = [[Variant(term, query_words(term), Kind.OWN) for term in members_of(g)] for g in self._own]
        return [({meaning_of(w) for each in group if (w := plain(each.words))}, group) for group in groups]

    def longest_name(self, words: Words) -> int:
        """How many of the first words make one name. At least one."""
        for length in range(min(len(words), _LONGEST_ABBREVIATION), 1, -1):
            spelled = plain(words[:length])
            # Joined, "stat in" would be a name.
            if spelled and spelled[0] not in STOP_WORDS and self._is_name(words[0], spelled):
                return length
        return 1

    def _is_name(self, first: Word, spelled: tuple[str, ...]) -> bool:
        meaning = meaning_of(spelled)
        if isinstance(meaning, int):
            return spelled[-1] not in STOP_WORDS - {"a", "i"}
        if first not in self._long_forms:
            defined = self._index.glossary.holding([(first,)], self.lexicon, first=True)
            self._long_forms[first] = {shipped().key(spellings(each.long)) for each in defined}
        joined = [form for form in respaced(spelled) if len(form) == 1]
        return (
            meaning in self._long_forms[first]
            or any(meaning in meanings for meanings, _ in self._groups)
            or bool(self._present([Variant("", _inflected(form), Kind.SPELLING) for form in joined]))
        )

    def entry(self, words: Words, fields: Sequence[str]) -> Entry:
        if not (spelled := plain(words)):
            return Entry(self._present(self._respellings_of_start(words)))
        variants = list(_forms(spelled, Kind.SPELLING))
        long_form, senses = self._long_form(words)
        meant = [spelled, long_form] if long_form else [spelled]
        variants += _forms(long_form, Kind.SYNONYM)
        meanings = set(map(meaning_of, meant))
        own = [each for its, group in self._groups if not meanings.isdisjoint(its) for each in group]
        meant += filter(None, (plain(each.words) for each in own))
        numbers = tuple(dict.fromkeys(number for each in meant for number in shipped().named(each)))
        names = names_of(numbers) if numbers else Names()
        variants += own
        narrower = {name.lower() for name, _ in names.narrower} if self._groups else set()
        variants += [
            m for _, group in self._groups if any(m.label.lower() in narrower for m in group) for m in group
        ]
        variants = self._present(variants) + self._present_names(names, fields)
        return Entry(variants, names.abbreviations, bool(names.narrower), names.is_cut, senses)

    def _occurring(self, phrases: Sequence[int], fields: Sequence[str]) -> list[bool]:
        """Where the index has not noted its mentions, any of them may."""
        if phrases and self.mentions.covers(fields):
            return self.mentions.occurring(phrases, fields)
        return [True] * len(phrases)

    def _present_names(self, names: Names, fields: Sequence[str]) -> list[Variant]:
        """A concept can have thousands, so most are dropped before any more is done with them."""
        pairs = names.own + names.narrower
        # A name outside these fields can still give its meaning to an abbreviation inside them.
        occurring = self._occurring([phrase for _, phrase in pairs], [*fields, LONG_FORM])
        present = [
            (at, *pairs[at], tuple(spellings(pairs[at][0]))) for at in compress(range(len(pairs)), occurring)
        ]
        known = self.lexicon.inflections(stem(words[0]) for *_, words in present if len(words) == 1)
        variants = []
        for at, label, phrase, words in present:
            kind = (
                Kind.BRAND if not label.islower() else Kind.SYNONYM if at < len(names.own) else Kind.NARROWER
            )
            inflections = known[stem(words[0])] if len(words) == 1 else []
            nouns = [word for word in inflections if is_same_noun(words[0], word)]
            if nouns == inflections:
                variants.append(Variant(label, _inflected(words), kind, phrase=phrase))
            else:
                # Matched letter for letter, where the stem would find more: "aging" is not "age".
                variants += [Variant(label, (Word(noun, "", noun, is_exact=True),), kind) for noun in nouns]
        return variants

    def _present(self, variants: Sequence[Variant]) -> list[Variant]:
        known = self.lexicon.inflections(w.text for each in variants for w in each.words if w.ending is None)
        return [each for each in variants if all(w.ending is not None or known[w.text] for w in each.words)]

    def _respellings_of_start(self, words: Words) -> list[Variant]:
        if len(words) > 1 or words[0].ending != TRUNCATED:
            return []
        others = shipped().spellings.others_starting(words[0].text)
        return [Variant(other, _inflected([other]), Kind.SPELLING) for other in sorted(others, key=len)]

    def _long_form(self, words: Words) -> tuple[tuple[str, ...], tuple[tuple[str, int], ...]]:
        """What a typed abbreviation stands for here, or else the things that it may."""
        typed = " ".join(word.typed for word in words)
        letters = typed.replace(" ", "")
        if not 1 < len(letters) <= _LONGEST_ABBREVIATION:
            return (), ()
        has_capitals = not letters[1:].islower() and letters != letters.lower()
        keys = [short_key(typed)] + [short_key(typed.upper()[:-1])] * (not has_capitals and typed[-1] == "s")
        for short in filter(None, keys):
            rows, numbers = self._index.glossary.of(short), shipped().abbreviated(short)
            if (numbers or any(row.long for row in rows)) and (has_capitals or self._is_short(words, rows)):
                return _chosen_sense([row for row in rows if row.long], numbers)
        return (), ()

    def _is_short(self, words: Words, rows: Sequence[Definition]) -> bool:
        """Whether the library mostly writes it in capitals: "qol", but not "all" or "sham"."""
        if len(words) == 1 and words[0].typed.lower() in STOP_WORDS:
            return False
        in_capitals = {id_ for row in rows for id_ in row.ref_ids}
        anyhow = self._index.matching(Text(OWN_TEXT, (words,)), self._unique, self.lexicon)
        return len(anyhow & in_capitals) >= _MOSTLY * len(anyhow)

    def abbreviations(self, names: Sequence[Variant], entry: Entry, *, inner: bool) -> list[Variant]:
        """Those that stand for one of the names or for a kind of it, as HRQoL does for "quality of life".

        With `inner`, also those that only hold a name, as PID ("pain intensity difference") holds "pain",
        but only where they are defined.
        """
        phrases = [name.phrase for name in names if name.phrase is not None]
        absent = set(phrases).difference(compress(phrases, self._occurring(phrases, [LONG_FORM])))
        sought = [name.words for name in names if name.phrase not in absent and _can_be_long(name.label)]
        stems = {tuple(stem(spelling(word.typed)) for word in name) for name in sought}
        # Hundreds of long forms end in a word like "group" or "trial".
        has_kinds = entry.has_narrower or len(names[0].words) > 1
        defining: dict[str, set[int]] = {short: set() for short in sorted(entry.abbreviations)}
        holding: dict[str, set[int]] = {}
        for short, long, ids in self._index.glossary.holding(
            sought, self.lexicon, first=not (has_kinds or inner)
        ):
            if not stems.isdisjoint(_endings(long)[: None if has_kinds else 1]):
                defining.setdefault(short, set()).update(ids)
            elif inner:
                holding.setdefault(short, set()).update(ids)
        for short, (definitions, undefined_in) in self._index.glossary.usage(defining).items():
            ours = len(defining[short])
            is_attested = ours * _USES_FOR_A_DEFINITION >= len(undefined_in) and (
                len(short) > 2 or ours >= _DEFINITIONS_OF_TWO_LETTERS
            )
            if ours >= _MOSTLY * definitions and (short in entry.abbreviations or is_attested):
                defining[short].update(undefined_in)
        singulars, plurals = [], []
        for short in defining | holding:
            if only := frozenset(defining.get(short, set()) | holding.get(short, set())):
                label = short.replace(" ", "").upper()
                first, *more = (Variant(label, each, Kind.ABBREVIATION, only) for each in _with_plural(short))
                singulars.append(first)
                plurals += more
        return singulars + self._present(plurals)

    def meaning(self, term: str) -> Meaning:
        """The same for all the forms of one concept."""
        spelled = self._long_form(_inflected(spellings(term)))[0] or tuple(spellings(term))
        meaning = meaning_of(spelled)
        return next((min(its, key=str) for its, _ in self._groups if meaning in its), meaning)


def _can_be_long(name: str) -> bool:
    return sum(map(str.isalpha, name)) > 2 and name.lower() not in STOP_WORDS


def _forms(spelled: tuple[str, ...], kind: Kind) -> Iterator[Variant]:
    for words in respelled(spelled, shipped().spellings) if spelled else ():
        for form in (words, *respaced(words)):
            yield Variant(" ".join(form), _inflected(form), kind)


def _chosen_sense(
    definitions: Sequence[Definition], numbers: Sequence[int]
) -> tuple[tuple[str, ...], tuple[tuple[str, int], ...]]:
    """The library's usual sense, or else MeSH's unless the library never means that."""
    counts: Counter[Meaning] = Counter()
    wording: dict[Meaning, str] = {}
    for each in sorted(definitions, key=lambda each: -len(each.ref_ids)):
        meaning = meaning_of(tuple(spellings(each.long)))
        counts[meaning] += len(each.ref_ids)
        wording.setdefault(meaning, each.long.lower())
    for meaning, count in counts.most_common(1):
        if count >= _MOSTLY * counts.total():
            return tuple(spellings(wording[meaning])), ()
    if len(numbers) == 1 and (not counts or numbers[0] in counts):
        return tuple(spellings(shipped()[numbers[0]].names[0])), ()
    return (), tuple((wording[meaning], count) for meaning, count in counts.most_common())


@lru_cache(maxsize=20_000)
def _endings(long: str) -> tuple[tuple[str, ...], ...]:
    stems = tuple(map(stem, spellings(long)))
    return tuple(stems[start:] for start in range(len(stems)))


def _with_plural(short: str) -> list[Words]:
    """A word as short as "AEs" keeps its s in its stem."""
    *first, last = short.split()
    plural = f"{last}s"
    has_own_stem = last.isalpha() and singular(plural) == plural and plural not in STOP_WORDS
    start = tuple(Word(stem(word), None, word.upper()) for word in first)
    return [
        (*start, Word(stem(last + end), None, last.upper() + end)) for end in ("", "s")[: 1 + has_own_stem]
    ]
