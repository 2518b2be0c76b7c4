"""Adds to each term of a search its other names that the library holds."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from picodesk.query import ANYWHERE, And, Node, Not, Or, Property, Text, Words, as_typed
from picodesk.text import stem
from picodesk.vocabulary import MOST_NARROWER, Kind

from .._state.review import Review
from .matching import OWN_TEXT, highlight_terms
from .synonyms import dropped_for
from .thesaurus import Thesaurus, Variant, is_concept

MOST_TRIED = 5000

Fields = tuple[str, ...]
_NO_SYNONYMS = {"author", "registration"}


class Added(NamedTuple):
    label: str
    kind: Kind
    # In the whole library, in the term's field.
    references: int
    is_dropped: bool


class Term(NamedTuple):
    """One word or phrase of a search, with what was added to it, the commonest first."""

    text: str
    fields: Fields
    added: tuple[Added, ...]
    # Of an abbreviation with no one meaning here: each long form, and how many references give it.
    senses: tuple[tuple[str, int], ...] = ()


class _Found(NamedTuple):
    variant: Variant
    # None where there was no need to look.
    ids: set[int] | None


class _Combined(NamedTuple):
    variants: tuple[Variant, ...] = ()
    # The references that hold every part, and so may hold them together.
    ids: set[int] | None = None


class Expander:
    """For one search. After `expand`, the attributes say what was done."""

    def __init__(self, review: Review) -> None:
        self._index, self._settings = review.file.index, review.settings
        self._unique = review.ledger.groups.unique_set
        self.thesaurus = Thesaurus(review)
        self._tries_left = MOST_TRIED
        self._added: dict[tuple[str, Fields], list[_Found]] = {}
        self._terms: dict[tuple[str, Fields], Term] = {}
        self.terms: dict[tuple[str, Fields], Term] = {}
        # What each added term matches.
        self.known: dict[Text, set[int]] = {}
        # A sentence for each limit that was reached.
        self.cuts: dict[str, None] = {}

    def expand(self, node: Node) -> Node:
        match node:
            case And(parts):
                return And(tuple(self._runs(parts)))
            case Or(parts):
                return _any_of(map(self.expand, parts))
            case Not(part):
                return Not(self.expand(part))
            case Property("has", "include-term" | "exclude-term" as which):
                terms = self.expand(highlight_terms(self._settings, which))
                return node if terms == Or(()) else terms
            case Text(fields, phrases) if not _NO_SYNONYMS.issuperset(fields):
                return _any_of(
                    [node, *(self._near(node) if phrases[1:] else self._leaves(phrases[0], fields))]
                )
        return node

    def _runs(self, parts: Sequence[Node]) -> Iterator[Node]:
        """As in PubMed, heart attack is taken for one name even without quotation marks."""
        at = 0
        while at < len(parts):
            words, fields = _leading_words(parts[at : at + 12])
            length = self.thesaurus.longest_name(words) if len(words) > 1 else 1
            each = tuple(map(self.expand, parts[at : at + length]))
            together = self._leaves(words[:length], fields) if length > 1 else []
            yield from [_any_of([And(each), *together])] if together else each
            at += length

    def _leaves(self, words: Words, fields: Fields) -> list[Text]:
        return [_leaf(found.variant, fields) for found in self._shown(words, fields)]

    def _near(self, leaf: Text) -> Iterator[Text]:
        others = [self._shown(words, leaf.fields) for words in leaf.phrases]
        if not any(others):
            return
        # Knowing where each side is as typed rules out most pairs.
        typed = (_as_it_is(words).variant for words in leaf.phrases)
        sides = [
            [_Found(each, self._references(each, leaf.fields)), *rest]
            for each, rest in zip(typed, others, strict=True)
        ]
        for variants in self._combined(sides, " NEAR ".join(map(as_typed, leaf.phrases))):
            phrases = tuple(variant.words for variant in variants)
            # In a chain, the words of the terms in the middle count towards the distance.
            longer = sum(map(len, phrases[1:-1])) - sum(map(len, leaf.phrases[1:-1]))
            fields = OWN_TEXT if leaf.fields == ANYWHERE else leaf.fields
            near = Text(fields, phrases, max(0, leaf.within + longer), _shared(variants))
            if self._matches(near):
                yield near

    def _shown(self, words: Words, fields: Fields) -> list[_Found]:
        """For a term as the reviewer typed it, and not for a part of one."""
        kept, key = self._kept(words, fields), _key(words, fields)
        if key in self._terms and (self._terms[key].added or self._terms[key].senses):
            self.terms[key] = self._terms[key]
        return kept

    def _kept(self, words: Words, fields: Fields) -> list[_Found]:
        """The other names that occur in these fields, less those that the reviewer has dropped."""
        if any(word.is_exact for word in words):
            return []
        if (key := _key(words, fields)) not in self._added:
            dropped = dropped_for(self._settings, as_typed(words))
            found, senses = self._look_up(words, fields, dropped)
            self._added[key] = [each for each in found if each.variant.label not in dropped]
            self._terms[key] = Term(as_typed(words), fields, _counted(found, dropped), senses)
        return self._added[key]

    def _look_up(
        self, words: Words, fields: Fields, dropped: set[str]
    ) -> tuple[list[_Found], tuple[tuple[str, int], ...]]:
        text = as_typed(words)
        if not self._tries_left:
            self._cut_at(text)
            return [], ()
        entry = self.thesaurus.entry(words, OWN_TEXT if fields == ANYWHERE else fields)
        if entry.is_cut:
            cut = f"“{text}” has over {MOST_NARROWER:,} narrower terms. Only the nearest were added."
            self.cuts[cut] = None
        for typed in [each for each in entry.variants if each.words == words and each.phrase is not None][:1]:
            # The quicker way to find the term itself.
            self._references(typed._replace(kind=Kind.SPELLING), fields)
        variants = _needed(entry.variants, words)
        if all(word.ending is None for word in words):
            names = [_as_it_is(words).variant, *(each for each in variants if each.label not in dropped)]
            # Where the abstract is searched, a long form that it gives is found in any case.
            shorts = self.thesaurus.abbreviations(names, entry, inner="abstract" not in fields)
            if set(fields) >= set(OWN_TEXT):
                # That is where the abbreviations were found, so there is no need to look for them.
                self.known |= {_leaf(each, fields): set(each.only or ()) & self._unique for each in shorts}
            variants += _needed(shorts, words, beside=[each.words for each in names])
        found = self._occurring(variants, fields, text)
        if len(words) > 1 and not is_concept(words):
            by_parts = _needed(list(self._by_parts(words, fields)), words, [each.words for each in variants])
            found += self._occurring(by_parts, fields, text)
        return found, entry.senses

    def _by_parts(self, words: Words, fields: Fields) -> Iterator[Variant]:
        """For a phrase that names no concept itself, as "oral Imigran" is not."""
        parts, at = [], 0
        while at < len(words):
            part = words[at : at + self.thesaurus.longest_name(words[at:] if at else words[:-1])]
            parts.append([_as_it_is(part), *self._kept(part, fields)])
            at += len(part)
        for variants in self._combined(parts, as_typed(words)):
            joined = tuple(word for variant in variants for word in variant.words)
            kind = max((variant.kind for variant in variants), key=list(Kind).index)
            yield Variant(" ".join(variant.label for variant in variants), joined, kind, _shared(variants))

    def _combined(self, parts: Sequence[Sequence[_Found]], text: str) -> list[tuple[Variant, ...]]:
        """One choice from each part in every way that some reference may hold, but for the way typed."""
        combined = [_Combined()]
        for choices in parts:
            longer = (
                _Combined((*so_far.variants, choice.variant), _both(so_far.ids, choice.ids))
                for so_far in combined
                for choice in choices
            )
            combined = list(islice((each for each in longer if each.ids != set()), self._tries_left + 1))
            if len(combined) > self._tries_left:
                self._cut_at(text)
        typed = tuple(choices[0].variant for choices in parts)
        return [each.variants for each in combined if each.variants != typed]

    def _occurring(self, variants: Sequence[Variant], fields: Fields, text: str) -> list[_Found]:
        if len(variants) > self._tries_left:
            self._cut_at(text)
        # One read, where each would make its own.
        self.thesaurus.lexicon.inflections(
            word.text for each in variants if each.only for word in each.words if word.ending is None
        )
        tried = [_Found(each, self._references(each, fields)) for each in variants[: self._tries_left]]
        return [each for each in tried if each.ids]

    def _references(self, variant: Variant, fields: Fields) -> set[int]:
        """The full-text index is asked only what is not known without it."""
        leaf, mentions = _leaf(variant, fields), self.thesaurus.mentions
        if variant.phrase is not None and mentions.covers(leaf.fields):
            self.known[leaf] = set(mentions.references(variant.phrase, leaf.fields)) & self._unique
        return self._matches(leaf)

    def _matches(self, leaf: Text) -> set[int]:
        self._tries_left = max(0, self._tries_left - 1)
        if leaf not in self.known:
            self.known[leaf] = self._index.matching(leaf, self._unique, self.thesaurus.lexicon)
        return self.known[leaf]

    def _cut_at(self, text: str) -> None:
        start = f"A search can try {MOST_TRIED:,} other names."
        if not any(cut.startswith(start) for cut in self.cuts):
            self.cuts[f"{start} Some for “{text}” and for any later terms were left out."] = None


def _key(words: Words, fields: Fields) -> tuple[str, Fields]:
    return "=" * any(word.is_exact for word in words) + as_typed(words), fields


def _as_it_is(words: Words) -> _Found:
    return _Found(Variant(as_typed(words).lower(), words, Kind.SPELLING), None)


def _leaf(variant: Variant, fields: Fields) -> Text:
    """With no field, other names are not sought among authors or journals, where Fox is no animal."""
    is_narrowed = fields == ANYWHERE and variant.kind is not Kind.SPELLING
    return Text(OWN_TEXT if is_narrowed else fields, (variant.words,), 0, variant.only)


def _leading_words(parts: Sequence[Node]) -> tuple[Words, Fields]:
    """The lone words with which these start. In `P:heart attack` the field is meant for both."""
    words: Words = ()
    fields: Fields = ()
    for part in parts:
        if not isinstance(part, Text) or len(part.phrases) > 1 or len(part.phrases[0]) > 1:
            break
        if (fields and part.fields not in (fields, ANYWHERE)) or _NO_SYNONYMS.issuperset(part.fields):
            break
        words, fields = words + part.phrases[0], fields or part.fields
    return words, fields


def _needed(variants: Sequence[Variant], typed: Words, beside: Iterable[Words] = ()) -> list[Variant]:
    """Without repeats, and without any that holds another or what was typed, since that finds it anyway."""

    def key(words: Words) -> tuple[str, ...]:
        return tuple(word.text + (word.ending or "") for word in words)

    present = {key(words) for words in (typed, *beside)}
    fresh: dict[tuple[tuple[str, ...], frozenset[int] | None], Variant] = {}
    for variant in variants:
        inflected = tuple(stem(w.text) if w.is_exact else w.text + (w.ending or "") for w in variant.words)
        if inflected not in present:
            fresh.setdefault((key(variant.words), variant.only), variant)
    present |= {words for words, only in fresh if only is None}
    return [variant for (words, _), variant in fresh.items() if not _holds_any(words, present)]


def _holds_any(words: tuple[str, ...], shorter: Container[tuple[str, ...]]) -> bool:
    return any(
        words[start : start + length] in shorter
        for length in range(1, len(words))
        for start in range(len(words) - length + 1)
    )


def _counted(found: Sequence[_Found], dropped: set[str]) -> tuple[Added, ...]:
    ids: dict[str, set[int]] = {}
    for each in found:
        ids.setdefault(each.variant.label, set()).update(each.ids or ())
    kinds = {each.variant.label: each.variant.kind for each in reversed(found)}
    added = (Added(label, kinds[label], len(ids[label]), label in dropped) for label in ids)
    return tuple(sorted(added, key=lambda each: -each.references))


def _both(first: set[int] | None, second: set[int] | None) -> set[int] | None:
    return second if first is None else first if second is None else first & second


def _shared(variants: Iterable[Variant]) -> frozenset[int] | None:
    limits = [variant.only for variant in variants if variant.only is not None]
    return frozenset.intersection(*limits) if limits else None


def _any_of(nodes: Iterable[Node]) -> Node:
    parts = tuple(part for node in nodes for part in (node.parts if isinstance(node, Or) else (node,)))
    return parts[0] if len(parts) == 1 else Or(parts)
