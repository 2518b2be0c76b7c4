"""Keeps the text of the attached PDFs searchable."""

from contextlib import closing, suppress

from picodesk.domain import Progress, UserError, no_progress

from .._state.pdf_folder import pdf_path
from .._state.pdf_index import stamp_of, unindexed_pdfs
from .._state.review import Review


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
            review.file.derived.save_pdf_index(id_, stamp_of(files), pages)
    return len(outdated)
