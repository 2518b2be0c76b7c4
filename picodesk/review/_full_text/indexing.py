"""Keeps the text of the attached PDFs searchable."""

from collections.abc import Iterable
from contextlib import closing, suppress

from picodesk.domain import Progress, UserError, no_progress
from picodesk.store import INDEX_VERSION

from .._state.attachments import Attachment, all_attachments
from .._state.pdf_folder import pdf_path
from .._state.review import Review


def _stamp(files: Iterable[Attachment]) -> str:
    digests = sorted(file.digest[:16] for file in files)
    return " ".join([INDEX_VERSION, *digests]) if digests else ""


def unindexed_pdfs(review: Review) -> dict[int, list[Attachment]]:
    """Each reference whose entry is out of date, with the files to make it from.

    A file that has gone missing since it was indexed stays searchable.
    """
    attached, stamps = all_attachments(review.ledger), review.file.derived.stamps("fulltext")
    outdated = {}
    for id_ in sorted(attached.keys() | stamps.keys()):
        files, stamp = attached.get(id_, []), stamps.get(id_, "")
        if stamp != _stamp(files):
            present = [file for file in files if pdf_path(review.path, file.digest).is_file()]
            if stamp != _stamp(present):
                outdated[id_] = present
    return outdated


def index_pdfs(review: Review, *, progress: Progress = no_progress) -> int:
    """Returns for how many references it had anything to do."""
    if not (outdated := unindexed_pdfs(review)):
        return 0
    from .reading import PdfFile, PdfReader

    with closing(PdfReader()) as reader:
        for done, (id_, files) in enumerate(outdated.items()):
            progress(done, len(outdated))
            pages: list[str] = []
            for file in files:
                # The reader says what is wrong with a file when the reviewer opens it.
                with suppress(UserError):
                    pages += reader.texts(PdfFile(pdf_path(review.path, file.digest), file.name))
            review.file.derived.save_pdf_index(id_, _stamp(files), pages)
    return len(outdated)
