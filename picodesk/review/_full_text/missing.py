"""The attached PDFs that are not in the review's folder, as when the review was moved without it."""

from collections.abc import Sequence

from .._state.attachments import Attachment, all_attachments
from .._state.pdf_folder import pdf_folder, pdf_path
from .._state.review import Review


def is_missing(review: Review, file: Attachment) -> bool:
    return not pdf_path(review.path, file.digest).is_file()


def missing_files(review: Review) -> list[tuple[int, Attachment]]:
    """With the reference of each."""
    attached = all_attachments(review.ledger).items()
    return [(head, file) for head, files in attached for file in files if is_missing(review, file)]


def missing_notice(review: Review, files: Sequence[Attachment]) -> str:
    which = f"{files[0].name} is" if len(files) == 1 else f"{len(files):,} attached PDFs are"
    return (
        f"{which} missing from the folder {pdf_folder(review.path).name}, which belongs beside the review. "
        "Decisions and quotations are unaffected."
    )
