"""Fills the sample: its references, their invented PDFs, and a few reports already at the second stage."""

import tempfile
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from picodesk.domain import Reference, Stage, find_registrations
from picodesk.store import Event, Logged, Route

from .._screening.deciding import new_decision
from .._state.attachments import FILE, QUOTATION, Attachment, quotation_data
from .._state.pdf_folder import digest_of, keep_pdf
from .._state.review import Review
from .importing import import_files
from .sample_review import SAMPLE_LIBRARY

_ARTICLES = SAMPLE_LIBRARY.with_name("full_texts.toml")


def is_filled(review: Review) -> bool:
    return bool(review.ledger.outlines and review.ledger.events.subjects(FILE))


def fill_sample(review: Review) -> None:
    """A sample that someone has worked in gains the PDFs, and keeps their decisions alone."""
    if not review.ledger.outlines:
        import_files(review, [SAMPLE_LIBRARY])
    book = tomllib.loads(_ARTICLES.read_text(encoding="utf-8"))
    references = review.file.library.references(review.ledger.groups.unique)
    decisions: list[Logged] = []
    events: list[Event] = []
    for article in book["articles"]:
        if ref_id := next((id_ for id_, each in references.items() if _is_of(article, each)), None):
            decisions += () if review.ledger.decisions else _decisions(review, ref_id, article)
            events += _pdf_events(review, ref_id, article, book) if "methods" in article else ()
    review.commit("Fill the sample", decisions, events=events, undoable=False)


def _is_of(article: Mapping[str, Any], reference: Reference) -> bool:
    has_title = reference.title.lower().rstrip(".") == article["title"].lower()
    return bool(has_title and article.get("year", reference.year) == reference.year)


def _decisions(review: Review, ref_id: int, article: Mapping[str, Any]) -> Iterator[Logged]:
    if "abstract" in article:
        yield new_decision(review, ref_id, article["abstract"], Route.COMMAND)
    if "full_text" in article:
        reasons = [article["reason"]] if "reason" in article else []
        yield new_decision(review, ref_id, article["full_text"], Route.COMMAND, reasons, Stage.FULL_TEXT)


def _pdf_events(
    review: Review, ref_id: int, article: Mapping[str, Any], book: Mapping[str, Any]
) -> Iterator[Event]:
    from picodesk.fulltext import Pdf, find_all

    from .sample_pdfs import write_article

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"invented-{ref_id}.pdf")
        write_article(path, review.record(ref_id).reference, article, book)
        with closing(Pdf(path)) as pdf:
            texts = [page.text for page in pdf.contents()]
        file = Attachment(digest_of(path), path.name, len(texts), True, find_registrations(" ".join(texts)))
        keep_pdf(review.path, path, file.digest)
    yield review.event(FILE, file._asdict(), ref_id)
    quoted = article.get("quotation", "")
    places = [(page, *found) for page, text in enumerate(texts) for found in find_all(quoted, text)]
    # The last, since the abstract may have the same sentence.
    for page, start, end in places[-1:]:
        yield review.event(QUOTATION, quotation_data(file, quoted, (page, start), (page, end)), ref_id)
