"""Whether the search index has the text of each reference's PDFs."""

from collections.abc import Iterable

from picodesk.store import INDEX_VERSION

from .attachments import Attachment, all_attachments
from .pdf_folder import pdf_path
from .review import Review


def stamp_of(files: Iterable[Attachment]) -> str:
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
        if stamp != stamp_of(files):
            present = [file for file in files if pdf_path(review.path, file.digest).is_file()]
            if stamp != stamp_of(present):
                outdated[id_] = present
    return outdated
