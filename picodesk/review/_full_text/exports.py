"""Which of the files being imported link to PDFs, as an export from Zotero or EndNote does."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from picodesk.domain import Reference

from .._library.importing import Importer
from .._state.review import Review
from .links import locate, pdf_links


class PdfExports(NamedTuple):
    # Those whose PDFs are to be offered.
    linking: list[Path]
    # Those among them that are the review's own reports, back with their PDFs. They are no new search, so
    # importing their records would raise the count of those identified.
    returning: list[Path]


def exports_with_pdfs(importer: Importer, review_path: Path, paths: Sequence[Path]) -> PdfExports:
    """`importer` has read the `paths`."""
    found = PdfExports([], [])
    for path in paths:
        references = importer.references(path)
        links = [link for reference in references for link in pdf_links(reference)]
        if links and _are_known(review_path, references):
            found.returning.append(path)
        # A colleague's export often links to files on their own computer, and that is no fault.
        if path in found.returning or any(locate(link, path) for link in links):
            found.linking.append(path)
    return found


def _are_known(review_path: Path, references: Sequence[Reference]) -> bool:
    from .finding import matcher_for

    if not review_path.exists():
        return False
    with Review(review_path) as review:
        return all(map(matcher_for(review).knows, references))
