"""Finds the PDFs among what a reviewer has handed over, and the reference that each belongs to."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from picodesk.domain import Progress, Record, UserError, find_registrations, no_progress
from picodesk.formats import read_file
from picodesk.fulltext import SCAN_NOTICE, Match, Matcher, check_file
from picodesk.query import TRUNCATED, And, Text, Word, spellings

from .._searching.matching import matching
from .._state.attachments import Attachment, all_attachments, attachments, still_to_find
from .._state.pdf_folder import digest_of, holds, pdf_path
from .._state.records import pages
from .._state.review import Review
from .links import link_name, locate, pdf_links
from .reading import PdfFile, PdfReader

MAX_FILES = 20_000
# What Zotero, EndNote, Mendeley and JabRef export with links to their files.
_EXPORT_SUFFIXES = frozenset({".ris", ".xml", ".enw", ".bib", ".csv", ".txt"})
_FRONT_PAGES = 3
_LONGEST_STAMP = 300
_CITATION = ("title", "author", "journal")
_LONGEST_SEARCH = 300
_MOST_OFFERED = 300


class _Listed(NamedTuple):
    path: Path
    # The reference that an export links it to.
    linked: Match | None = None
    problem: str = ""


@dataclass(frozen=True)
class Incoming:
    """A file, and what would become of it. Nothing has been copied yet."""

    path: Path
    # None if it cannot be attached, and `remark` then says why.
    attachment: Attachment | None = None
    ref_id: int | None = None
    remark: str = ""
    suggestions: tuple[int, ...] = ()
    is_attached: bool = False
    size: int = 0

    @property
    def is_ready(self) -> bool:
        return bool(self.attachment and self.ref_id and not self.is_attached)

    @property
    def is_unplaced(self) -> bool:
        return bool(self.attachment and not self.ref_id)

    @property
    def warning(self) -> str:
        return (
            f"{self.attachment.name} {SCAN_NOTICE}"
            if self.attachment and not self.attachment.has_text
            else ""
        )


def likely_references(review: Review, file: Incoming, words: str = "") -> list[Record]:
    """For the reviewer to choose from: those with these words, or else the closest and those still sought."""
    sought = still_to_find(review.ledger)
    if typed := spellings(words[:_LONGEST_SEARCH]):
        found = matching(review, And(tuple(Text(_CITATION, ((Word(word, TRUNCATED),),)) for word in typed)))
        ids = sorted(found, key=lambda id_: (id_ not in sought, id_))
    else:
        ids = list(dict.fromkeys(filter(None, [file.ref_id, *file.suggestions, *sorted(sought)])))
    return list(review.records(ids[:_MOST_OFFERED]))


def matcher_for(review: Review) -> Matcher:
    ledger = review.ledger
    return Matcher(
        (ledger.head(id_), reference)
        for page in pages(list(ledger.outlines), 1000)
        for id_, reference in review.file.library.references(page).items()
    )


def find_pdfs(
    review: Review, paths: Sequence[Path], ref_id: int | None = None, *, progress: Progress = no_progress
) -> list[Incoming]:
    """`paths` are PDFs, folders, or exports that link to PDFs. With `ref_id`, all are for that reference."""
    if ref_id is not None:
        review.check_ids([ref_id])
    matcher = matcher_for(review) if ref_id is None else Matcher(())
    listed = list(islice((each for path in paths for each in _listed(path, matcher)), MAX_FILES + 1))
    if len(listed) > MAX_FILES:
        raise UserError(f"That is over the limit of {MAX_FILES:,} PDFs at once. Choose a smaller folder.")
    chosen = Match(review.ledger.head(ref_id), "Chosen by you") if ref_id else None
    owners = {file.digest: head for head, files in all_attachments(review.ledger).items() for file in files}
    found: dict[object, Incoming] = {}
    with closing(PdfReader()) as reader:
        for done, (path, linked, problem) in enumerate(listed):
            progress(done, len(listed))
            try:
                if problem:
                    raise UserError(problem)
                incoming = _inspected(review, path, chosen or linked, owners, reader, matcher)
            except UserError as error:
                incoming = Incoming(path, remark=str(error))
            # The same file under two names is listed once.
            found.setdefault(
                (incoming.attachment.digest, incoming.ref_id) if incoming.attachment else path, incoming
            )
    return list(found.values())


def _listed(path: Path, matcher: Matcher) -> Iterator[_Listed]:
    if not path.exists():
        raise UserError(f"{path} was not found. Check the name and the folder.")
    if path.is_dir():
        yield from map(_Listed, _pdfs_under(path))
    elif path.suffix.lower() in _EXPORT_SUFFIXES:
        yield from _linked_from(path, matcher)
    else:
        yield _Listed(path)


def _pdfs_under(folder: Path) -> Iterator[Path]:
    """Hidden files are left out: macOS puts a "._name.pdf" beside each file on a USB stick."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        wanted = (
            name for name in sorted(names) if name.lower().endswith(".pdf") and not name.startswith(".")
        )
        yield from (Path(parent, name) for name in wanted)


def _linked_from(export: Path, matcher: Matcher) -> Iterator[_Listed]:
    for entry in read_file(export).entries:
        for link in pdf_links(entry.reference):
            if path := locate(link, export):
                id_ = matcher.same_as(entry.reference)
                yield _Listed(path, Match(id_, f"Linked in {export.name}") if id_ else None)
            else:
                yield _Listed(
                    Path(link_name(link)),
                    problem=f"{link_name(link)} is not where {export.name} says. In Zotero, export with "
                    "“Export Files” ticked. In EndNote, save the export beside the library's .Data folder.",
                )


def _inspected(
    review: Review,
    path: Path,
    match: Match | None,
    owners: Mapping[str, int],
    reader: PdfReader,
    matcher: Matcher,
) -> Incoming:
    name = path.name.encode(errors="replace").decode()
    check_file(path, name)
    digest, size = digest_of(path), path.stat().st_size
    owner = match.id if match else owners.get(digest)
    for file in attachments(review.ledger, owner) if owner else ():
        if file.digest == digest:
            is_there = holds(pdf_path(review.path, digest), digest)
            remark = "Already attached" if is_there else "Was missing from the review's folder"
            return Incoming(path, file, owner, remark, is_attached=is_there, size=size)
    identity, texts = reader.inspect(PdfFile(path, name))
    match = match or matcher.match(identity)
    registrations = find_registrations(" ".join(texts[:_FRONT_PAGES]))
    attachment = Attachment(digest, name, len(texts), _has_text(texts), registrations)
    return Incoming(path, attachment, match.id, match.reason, match.suggestions, size=size)


def _has_text(pages: Sequence[str]) -> bool:
    """A scan often carries one line of real text on every page: the library's or the publisher's stamp."""
    distinct = {re.sub(r"[\W\d]", "", page) for page in pages}
    return any(distinct) and (
        len(pages) == 1 or sum(map(len, distinct)) > _LONGEST_STAMP or len(distinct) == len(pages)
    )
