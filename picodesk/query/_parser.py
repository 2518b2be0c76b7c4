"""The grammar of a search. NEAR and NEXT bind first; AND, OR and NOT go from left to right, as in PubMed."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from picodesk.text import SEARCH_WORD

from ._errors import QueryError
from ._fields import ANYWHERE, WORD_FIELDS, Fields, named_fields
from ._lexer import Token, tokens
from ._limits import bounded
from ._proximity import joined
from ._terms import leaf
from ._tree import And, Node, Not, Or, Property, Text, leaves

MAX_DEPTH = 32
MAX_TURNS = 100
MAX_TERMS = 2000

_TERMS = ("word", "phrase", "doi")
_STARTS_TERM = (*_TERMS, "compare", "exact", "field", "open", "NOT")
# PubMed's [tiab:~2] and [mh:noexp].
_SUFFIX = re.compile(r"(.*?)(?::~([0-9]{1,4})|:\s?noexp)?", re.IGNORECASE | re.DOTALL)
# As in PubMed, a pasted list of PMIDs means any of them.
_PMID_LIST = re.compile(r"\s*(?:pmid:\s*)?[0-9]{6,9}(?:[\s,;]+[0-9]{6,9})+[\s,;]*", re.IGNORECASE)


class _Scope(NamedTuple):
    fields: Fields = ANYWHERE
    depth: int = 0
    # Whether words side by side are a phrase, and not joined by AND.
    phrasing: bool = False
    is_exact: bool = False


def parse(query: str, designs: Collection[str]) -> Node:
    """Raises QueryError, which points at the mistake. `designs` are the keys that design: accepts."""
    parser = _Parser(query, designs)
    if _PMID_LIST.fullmatch(query):
        return Or(tuple(Property("pmid", pmid) for pmid in re.findall("[0-9]+", query)))
    return parser.search()


def _is_punctuation(token: Token) -> bool:
    return token.kind == "word" and "*" not in token.text and not SEARCH_WORD.search(token.text)


def _suffix(token: Token) -> tuple[Fields, int | None]:
    names, within = _SUFFIX.fullmatch(token.text).groups()  # type: ignore[union-attr]
    return named_fields(names, token.position), int(within) if within else None


class _Parser:
    def __init__(self, query: str, designs: Collection[str]) -> None:
        self._query, self._designs = query, designs
        self._tokens = [token for token in tokens(query) if not _is_punctuation(token)]
        self._at = self._turns = self._terms = 0

    def search(self) -> Node:
        tree = self._sequence(_Scope(phrasing=any(token.is_ovid for token in self._tokens)))
        if self._next.kind == "close":
            raise QueryError("This bracket closes nothing.", self._next.position)
        return tree

    @property
    def _next(self) -> Token:
        return self._tokens[self._at]

    def _take(self, *kinds: str) -> Token | None:
        if self._next.kind not in kinds:
            return None
        self._at += 1
        return self._tokens[self._at - 1]

    def _sequence(self, scope: _Scope) -> Node:
        parts = [self._negation(scope)]
        join: type[And | Or] = And
        while (operator := self._take("AND", "OR")) or self._next.kind in _STARTS_TERM:
            wanted = Or if operator and operator.kind == "OR" else And
            if wanted is not join and len(parts) > 1:
                # Each turn makes the tree one level deeper.
                self._turns += 1
                if self._turns > MAX_TURNS:
                    reason = f"A search can turn between AND and OR at most {MAX_TURNS} times."
                    raise QueryError(reason, (operator or self._next).position)
                parts = [join(tuple(parts))]
            join = wanted
            parts.append(self._negation(scope))
        if self._next.kind == "suffix":
            raise QueryError("A [field] goes after a word, a phrase or a bracket.", self._next.position)
        return join(tuple(parts)) if len(parts) > 1 else parts[0]

    def _negation(self, scope: _Scope) -> Node:
        negated = False
        while self._take("NOT"):
            negated = not negated
        start, before = self._next.position, self._terms
        node = self._term(scope)
        while operator := self._take("NEAR", "NEXT"):
            node = joined(node, self._term(scope), operator)
        self._terms = before + len(leaves(node))
        if self._terms > MAX_TERMS:
            raise QueryError(f"A search can have at most {MAX_TERMS:,} terms and NEAR pairs.", start)
        return Not(node) if negated else node

    def _term(self, scope: _Scope) -> Node:
        # Both =I:aspirin and I:=aspirin.
        before, field, after = self._take("exact"), self._take("field"), self._take("exact")
        scope = scope._replace(is_exact=scope.is_exact or bool(before or after))
        if field:
            scope = scope._replace(fields=named_fields(field.text, field.position))
        if self._next.kind == "open":
            return self._group(scope)
        if compared := self._take("compare"):
            name = "n" if compared.text[0] in "nN" else "year"
            return leaf(replace(compared, text=compared.text[len(name) :]), (name,), self._designs)
        token = self._take(*_TERMS) if field else self._words(scope)
        if not token:
            raise QueryError("A word or a phrase is missing here.", self._next.position)
        distance, suffix = self._take("distance"), self._take("suffix")
        fields, within = _suffix(suffix) if suffix else (scope.fields, None)
        within = int(distance.text) if distance else within
        if suffix and fields == ("keyword",):
            token = replace(token, text=_heading(token.text))
        node = leaf(replace(token, is_exact=scope.is_exact), fields, self._designs)
        if within is None or not isinstance(node, Text):
            return node
        # "a b c"~2, like PubMed's "a b c"[tiab:~2], counts only the words that are not in the phrase.
        words = node.phrases[0]
        apart = Text(fields, tuple((word,) for word in words), within + max(0, len(words) - 2))
        return bounded(apart, token.position)

    def _words(self, scope: _Scope) -> Token | None:
        """The next term. In `heart attack[tiab]`, as in PubMed, the field takes both words as a phrase."""
        if (
            self._next.text.lower() == "exp"
            and self._tokens[self._at + 1].kind == "phrase"
            and scope.phrasing
        ):
            self._at += 1
        end = self._at
        while self._tokens[end].kind == "word":
            end += 1
        after = self._tokens[end]
        fields = _suffix(after)[0] if after.kind == "suffix" else scope.fields if scope.phrasing else ()
        if end <= self._at + 1 or not fields or fields[0] not in WORD_FIELDS:
            return self._take(*_TERMS)
        first, last = self._next, self._tokens[end - 1]
        self._at = end
        return replace(first, text=self._query[first.position : last.position + len(last.text)])

    def _group(self, scope: _Scope) -> Node:
        opening = self._next
        if scope.depth == MAX_DEPTH:
            raise QueryError(f"Brackets can be nested at most {MAX_DEPTH} deep.", opening.position)
        level, closing = 0, self._at
        while level := level + {"open": 1, "close": -1}.get(self._tokens[closing].kind, 0):
            closing += 1
            if self._tokens[closing].kind == "end":
                raise QueryError("This bracket is never closed.", opening.position)
        if (suffix := self._tokens[closing + 1]).kind == "suffix":
            fields, within = _suffix(suffix)
            if within is not None:
                raise QueryError("A distance goes after a phrase, not after a bracket.", suffix.position)
            scope = scope._replace(fields=fields, phrasing=True)
        self._at += 1
        node = self._sequence(scope._replace(depth=scope.depth + 1))
        self._take("close")
        self._take("suffix")
        return node


def _heading(text: str) -> str:
    """A subject heading without Ovid's "exp" and "*" or a subheading, which exports give in many ways."""
    return re.sub(r"^(?i:exp\s+)?\*?|/[a-z][a-z &]+$", lambda found: " " * len(found[0]), text)
