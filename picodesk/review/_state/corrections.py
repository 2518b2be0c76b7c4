"""What the reviewers' corrections make of the tagger's spans. A group of duplicates shares them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from picodesk.domain import FINE_TYPES, Element, Reference, Span
from picodesk.pico import Correction, Edit, corrected
from picodesk.store import Event, ReviewFile

from .ledger import Ledger

CORRECTION = "span correction"
# Short reads and writes, so that a decision never waits for the file.
_READ_AT_ONCE, _PAGE = 200, 50


def as_event_data(corrections: Sequence[Correction]) -> dict[str, Any]:
    return {
        "corrections": [
            {
                "field": each.field,
                "quote": [each.before, each.phrase, each.after],
                "edits": [[is_added, s.start, s.end, s.element.value, s.type] for is_added, s in each.edits],
            }
            for each in corrections
        ]
    }


def _corrections_in(event: Event) -> Iterator[Correction]:
    """One that makes no sense stays in the log, and must not keep its reference from opening."""
    try:
        for each in event.data["corrections"]:
            before, phrase, after = map(str, each["quote"])
            edits = tuple(
                Edit(bool(is_added), Span(each["field"], int(start), int(end), Element(element), fine_type))
                for is_added, start, end, element, fine_type in each["edits"]
            )
            found = Correction(edits, phrase, before, after)
            if (
                edits
                and found.field in ("title", "abstract")
                and all(
                    len(before) <= s.start < s.end <= found.start + len(phrase)
                    and s.type in (None, *FINE_TYPES[s.element])
                    for _, s in edits
                )
            ):
                yield found
    except (LookupError, TypeError, ValueError):
        return


def with_corrections(
    ledger: Ledger, ref_id: int, reference: Reference, spans: Sequence[Span]
) -> tuple[Span, ...]:
    events = ledger.events.about(ledger.members(ref_id), CORRECTION)
    return corrected(reference, spans, (each for event in events for each in _corrections_in(event)))


def corrected_spans(
    file: ReviewFile, ledger: Ledger, references: Mapping[int, Reference]
) -> dict[int, tuple[Span, ...]]:
    """For those of the references that have been tagged."""
    ids = list(references)
    return {
        id_: with_corrections(ledger, id_, references[id_], spans)
        for start in range(0, len(ids), _READ_AT_ONCE)
        for id_, spans in file.derived.spans(ids[start : start + _READ_AT_ONCE]).items()
    }


def index_corrections(file: ReviewFile, ledger: Ledger) -> bool:
    """Brings the search index into line with the corrections that stand. Returns whether it had to."""
    wanted: dict[int, str] = {}
    for head in ledger.heads(id_ for id_ in ledger.events.subjects(CORRECTION) if id_ in ledger.outlines):
        if events := ledger.events.about(ledger.members(head), CORRECTION):
            wanted |= dict.fromkeys(ledger.members(head), ",".join(str(event.id) for event in events))
    indexed = file.derived.indexed_corrections()
    stale = sorted(id_ for id_ in wanted.keys() | indexed.keys() if wanted.get(id_) != indexed.get(id_))
    # Another process may have indexed later corrections than this ledger knows of.
    if not stale or file.log.revision() != ledger.revision:
        return False
    stale = sorted(file.derived.done("spans").intersection(stale))
    for start in range(0, len(stale), _PAGE):
        references = file.library.references(stale[start : start + _PAGE])
        file.derived.index_corrected(references, wanted, partial(with_corrections, ledger))
    return bool(stale)
