"""Attaching PDFs, removing them, and keeping passages of them."""

from collections.abc import Sequence

from picodesk.domain import Progress, UserError, no_progress

from .._state.attachments import FILE, QUOTATION, Attachment, Quotation, attachments, quotation_data
from .._state.pdf_folder import keep_pdf, pdf_path
from .._state.review import Review
from .._state.typed import storable
from .finding import Incoming
from .reading import PdfFile

MAX_QUOTATION_CHARACTERS = 10_000


def attach(review: Review, files: Sequence[Incoming], *, progress: Progress = no_progress) -> int:
    """Those that have a reference, as one action. Returns how many.

    The files are on the disk before the log names them, so a kill leaves at worst a file that nothing uses.
    """
    ready = [(each.path, each.attachment, each.ref_id) for each in files if each.is_ready]
    events = {}
    for done, (path, attachment, ref_id) in enumerate(ready):
        progress(done, len(ready))
        assert attachment and ref_id
        review.check_ids([ref_id])
        keep_pdf(review.path, path, attachment.digest)
        if all(file.digest != attachment.digest for file in attachments(review.ledger, ref_id)):
            events[ref_id, attachment.digest] = review.event(FILE, attachment._asdict(), ref_id)
    if events:
        what = f"a PDF to #{next(iter(events))[0]}" if len(events) == 1 else f"{len(events):,} PDFs"
        review.commit(f"Attach {what}", events=list(events.values()))
    return len(ready)


def detach(review: Review, ref_id: int, digest: str) -> None:
    """The file stays in the folder, for undo and for backups."""
    ledger = review.ledger
    removals = [
        review.event(FILE, {}, event.ref_id, replacing=[event])
        for event in ledger.events.about(ledger.members(ref_id), FILE)
        if event.data.get("digest") == digest
    ]
    if removals:
        review.commit(f"Remove a PDF from #{ref_id}", events=removals)


def file_of(review: Review, attachment: Attachment) -> PdfFile:
    return PdfFile(pdf_path(review.path, attachment.digest), attachment.name)


def quote(
    review: Review, ref_id: int, file: Attachment, text: str, start: tuple[int, int], end: tuple[int, int]
) -> None:
    text = " ".join(text.split())
    if len(text) > MAX_QUOTATION_CHARACTERS:
        raise UserError(
            f"A quotation can have at most {MAX_QUOTATION_CHARACTERS:,} characters. Select a shorter passage."
        )
    data = quotation_data(file, storable(text), start, end)
    review.commit(f"Quote from #{ref_id}", events=[review.event(QUOTATION, data, ref_id)])


def forget_quotation(review: Review, quotation: Quotation) -> None:
    event = quotation.event
    removal = review.event(QUOTATION, {}, event.ref_id, replacing=[event])
    review.commit(f"Remove a quotation from #{event.ref_id}", events=[removal])
