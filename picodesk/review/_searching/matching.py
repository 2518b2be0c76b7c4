"""Answers a parsed search with the references that match."""

from collections.abc import Callable, Mapping

from picodesk.domain import Progress, no_progress
from picodesk.query import SPAN_FIELDS, And, Node, Not, Or, Property, Range, Text, leaves, parse, query_words
from picodesk.store import Annotation
from picodesk.store._index import TEXT_VERSION
from picodesk.studytype import DESIGN_NAMES
from picodesk.text import fold

from .._state.attachments import all_attachments
from .._state.corrections import index_corrections
from .._state.ledger import Ledger
from .._state.notes import annotations
from .._state.pdf_index import unindexed_pdfs
from .._state.records import pages
from .._state.review import Review
from .._state.settings import Settings
from .._state.standing import UNSCREENED, State

# What a reference itself says, without its authors and journal.
OWN_TEXT = ("title", "abstract", "keyword")
_STATES = {
    "maybe": {State.MAYBE, State.CONFLICT},
    "exclude": {State.EXCLUDE, State.BULK},
    "undecided": UNSCREENED,
}
_DONE = {"spans": "tagged", "text": "indexed", "designs": "classified"}
_NARROWNESS_OF_OTHERS = 6


def parse_search(query: str) -> Node:
    return parse(query, DESIGN_NAMES)


def build_index(review: Review, *, progress: Progress = no_progress) -> None:
    """Indexes the words of every reference that is not yet indexed."""
    indexed = review.file.derived.done("text", TEXT_VERSION)
    for page in pages([id_ for id_ in review.ledger.outlines if id_ not in indexed], 50, progress):
        review.file.derived.save_text_index(TEXT_VERSION, review.file.library.references(page))


def uses_designs(tree: Node) -> bool:
    return any(isinstance(leaf, Range) and leaf.field == "design" for leaf in leaves(tree))


def uses_pdfs(tree: Node) -> bool:
    return any(isinstance(leaf, Text) and "fulltext" in leaf.fields for leaf in leaves(tree))


def unseen(review: Review, tree: Node) -> dict[str, int]:
    """How many references a search cannot see yet, by what they are not: tagged, indexed or classified."""
    unique, index = review.ledger.groups.unique_set, review.file.index
    parts = {part for leaf in leaves(tree) for part in _parts_needed(leaf)}
    counts = {_DONE[part]: len(unique - index.covered(part)) for part in parts}
    if uses_pdfs(tree):
        counts["read from their PDFs"] = len(unindexed_pdfs(review))
    return {what: count for what, count in sorted(counts.items()) if count}


def _parts_needed(leaf: Text | Range | Property) -> list[str]:
    match leaf:
        case Text(fields):
            return ["spans" if field in SPAN_FIELDS else "text" for field in fields if field != "fulltext"]
        case Range("n"):
            return ["spans"]
        case Range("design"):
            return ["designs"]
        case Property("has", "include-term" | "exclude-term"):
            return ["text"]
    return []


def matching(review: Review, tree: Node, known: Mapping[Text, set[int]] | None = None) -> set[int]:
    """One record for each group. Text is that of the record shown; ids and sources are any member's.

    `known` has the matches of terms that were looked up already.
    """
    ledger = review.ledger
    catch_up_with_corrections(review, tree)
    return _Search(review, ledger, known or {}).ids(tree, set(ledger.groups.unique_set))


def catch_up_with_corrections(review: Review, tree: Node) -> None:
    if any("spans" in _parts_needed(leaf) for leaf in leaves(tree)):
        index_corrections(review.file, review.ledger)


def _narrowness(node: Node) -> int:
    """A guess: long words are rare, and what is left by NOT is most of the library."""
    if isinstance(node, Text):
        return sum(len(word.text) for phrase in node.phrases for word in phrase)
    return 0 if isinstance(node, Not) else _NARROWNESS_OF_OTHERS


class _Search:
    def __init__(self, review: Review, ledger: Ledger, known: Mapping[Text, set[int]]) -> None:
        self._file, self._ledger, self._settings = review.file, ledger, review.settings
        self._known, self._lexicon = known, review.file.index.lexicon()

    def ids(self, node: Node, among: set[int]) -> set[int]:
        """Those of `among` that match. Each part of an AND looks only at what the parts before it left."""
        match node:
            case And(parts):
                for part in sorted(dict.fromkeys(parts), key=_narrowness, reverse=True):
                    among = among and self.ids(part, among)
                return among
            case Or(parts):
                found: set[int] = set()
                for part in dict.fromkeys(parts):
                    found |= self.ids(part, among)
                return found
            case Not(part):
                return among - self.ids(part, among)
            case Text() if node in self._known:
                return among & self._known[node]
            case Text():
                return self._file.index.matching(node, among, self._lexicon)
            case Range():
                return among.intersection(self._in_range(node))
            case Property("has", "include-term" | "exclude-term" as which):
                return self.ids(highlight_terms(self._settings, which), among)
        return among & self._with_property(node)

    def _in_range(self, leaf: Range) -> list[int]:
        if leaf.field == "design":
            return self._file.derived.ids_by_design(leaf.design, leaf.low, leaf.high)
        if leaf.field == "n":
            return self._file.derived.ids_by_sample_size(leaf.low, leaf.high)
        return self._file.library.ids_by_year(leaf.low, leaf.high)

    def _with_property(self, leaf: Property) -> set[int]:
        ledger, library = self._ledger, self._file.library
        part = fold(leaf.value).rstrip("*")
        match leaf.field, leaf.value:
            case "decision", name:
                return ledger.in_state(_STATES.get(name) or {State(name)})
            case "reason", _:
                with_reasons = ((id_, s) for id_, s in ledger.standings.items() if s.deciding)
                return {
                    id_
                    for id_, s in with_reasons
                    if any(part in fold(r) for d in s.deciding for r in d.reasons)
                }
            case "note", _:
                return self._annotated(lambda a: bool(a.note) and part in fold(a.note))
            case "tag", _:
                return self._annotated(lambda a: any(part in fold(tag) for tag in a.tags))
            case "source", _:
                sources = [s for s in ledger.sources if part in fold(s.database) or part in fold(s.file_name)]
                return ledger.heads(id_ for source in sources for id_ in library.ids_of_source(source.id))
            case "id", number:
                return ledger.heads([int(number)])
            case "has", "abstract":
                return {id_ for id_, outline in ledger.outlines.items() if outline.has_abstract}
            case "has", "note":
                return self._annotated(lambda a: bool(a.note))
            case "has", "pdf":
                return set(all_attachments(ledger))
            case "has", "duplicate":
                return {id_ for id_ in ledger.groups.members if ledger.copies(id_)}
        return ledger.heads(library.ids_by_identifier(leaf.field, leaf.value))

    def _annotated(self, wanted: Callable[[Annotation], bool]) -> set[int]:
        return {id_ for id_, annotation in annotations(self._ledger).items() if wanted(annotation)}


def highlight_terms(settings: Settings, which: str) -> Node:
    """`which` is "include-term" or "exclude-term"."""
    terms = settings.include_terms if which == "include-term" else settings.exclude_terms
    return Or(tuple(Text(("title", "abstract"), (words,)) for words in map(query_words, terms) if words))
