"""A group's note and tags. Each part of a note is an event, with its own record and author."""

from typing import NamedTuple

from picodesk.store import NOTE, TAG, Annotation, Event

from .ledger import Ledger


class NotePart(NamedTuple):
    event: Event
    # None if the parts before it have said it all.
    text: str | None


def note_parts(ledger: Ledger, ref_id: int) -> list[NotePart]:
    """Duplicates and colleagues' files can bring the same lines again, and those are shown once."""
    parts = []
    first_in: dict[str, int] = {}
    for event in ledger.events.about(ledger.members(ref_id), NOTE):
        lines = event.data["text"].split("\n")
        new = [
            line
            for line in lines
            if line not in first_in
            or not line.strip()
            or (first_in[line] == event.ref_id and not event.merged)
        ]
        parts.append(NotePart(event, "\n".join(new) if "".join(new).strip() else None))
        for line in lines:
            first_in.setdefault(line, event.ref_id)
    return parts


def signed_note(ledger: Ledger, ref_id: int, reader: str | None = None) -> str:
    """With each part's author, unless the `reader` wrote them all."""
    parts = [(part.event.author, part.text) for part in note_parts(ledger, ref_id) if part.text is not None]
    is_own = all(author in ("", reader) for author, _ in parts)
    return "\n".join(f"{author}: {text}" if author and not is_own else text for author, text in parts)


def annotation(ledger: Ledger, ref_id: int) -> Annotation:
    note = "\n".join(part.text for part in note_parts(ledger, ref_id) if part.text is not None)
    tags = ledger.events.about(ledger.members(ref_id), TAG)
    return Annotation(note, tuple(dict.fromkeys(event.data["name"] for event in tags)))


def annotations(ledger: Ledger) -> dict[int, Annotation]:
    """By the record shown, for each group that has a note or a tag."""
    heads = ledger.heads((*ledger.events.subjects(NOTE), *ledger.events.subjects(TAG)))
    return {head: found for head in heads if any(found := annotation(ledger, head))}
