"""A group's attached PDFs, and the passages quoted from them."""

from typing import Any, NamedTuple

from picodesk.store import Event

from .ledger import Ledger
from .standing import UNSCREENED

FILE = "file"
QUOTATION = "quotation"


class Attachment(NamedTuple):
    digest: str
    name: str
    pages: int
    has_text: bool
    # The trial registration numbers that its first pages print.
    registrations: tuple[str, ...] = ()


class Quotation(NamedTuple):
    event: Event
    digest: str
    file_name: str
    text: str
    # Each is a page of the file, counted from 0, and an offset in its text.
    start: tuple[int, int]
    end: tuple[int, int]

    @property
    def pages(self) -> str:
        first, last = self.start[0] + 1, self.end[0] + 1
        return f"p. {first}" if first == last else f"pp. {first}–{last}"


def attachments(ledger: Ledger, ref_id: int) -> list[Attachment]:
    """Oldest first. Two duplicates, or two reviewers, may have attached the same file."""
    found: dict[str, Attachment] = {}
    for event in ledger.events.about(ledger.members(ref_id), FILE):
        match event.data:
            case {"digest": str(digest), "name": str(name), "pages": int(pages), "registrations": [*numbers]}:
                has_text = bool(event.data.get("has_text"))
                found.setdefault(digest, Attachment(digest, name, pages, has_text, tuple(map(str, numbers))))
    return list(found.values())


def all_attachments(ledger: Ledger) -> dict[int, list[Attachment]]:
    """By the record shown, for each group that has any."""
    heads = sorted(ledger.heads(ledger.events.subjects(FILE)))
    return {head: found for head in heads if (found := attachments(ledger, head))}


def logged_digests(ledger: Ledger) -> set[str]:
    """With those of files since removed, which undo or ungrouping can bring back."""
    files = (event.data for event in ledger.events.logged() if event.kind == FILE)
    return {str(data["digest"]) for data in files if "digest" in data}


def still_to_find(ledger: Ledger) -> set[int]:
    """The reports that are sought, and have neither a file nor a verdict."""
    return {id_ for id_ in ledger.full_texts.in_state(UNSCREENED) if not attachments(ledger, id_)}


def quotation_data(
    file: Attachment, text: str, start: tuple[int, int], end: tuple[int, int]
) -> dict[str, Any]:
    return {"digest": file.digest, "file": file.name, "text": text, "start": [*start], "end": [*end]}


def quotations(ledger: Ledger, ref_id: int) -> list[Quotation]:
    """In the order of the text."""
    found = []
    for event in ledger.events.about(ledger.members(ref_id), QUOTATION):
        match [event.data.get(key) for key in ("digest", "file", "text", "start", "end")]:
            case [str(digest), str(name), str(text), [int(first), int(start)], [int(last), int(end)]]:
                found.append(Quotation(event, digest, name, text, (first, start), (last, end)))
    return sorted(found, key=lambda quotation: (quotation.file_name, quotation.start))
