"""Brings files into a review: all of them whole, or nothing."""

import hashlib
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from picodesk.domain import Decision, Progress, Reference, UserError, Verdict, no_progress
from picodesk.store import Link, NewReference, Source

from .._state.collecting import without_collecting
from .._state.records import pages
from .._state.review import Review
from .._state.typed import storable
from .adopting import Adoption
from .duplicates import doubtful_pairs
from .sources import checked

if TYPE_CHECKING:
    from picodesk.formats import Entry

_PAGE = 200


@dataclass(frozen=True)
class ReadFile:
    """A file that has been read but not yet imported. The user may change how `source` describes it."""

    path: Path
    source: Source
    with_decisions: int
    # What its text was read as; "" if it is no text file.
    encoding: str = ""
    # For a file that holds what another tool included, say, and does not mark its records so.
    verdict: Verdict | None = None


class ImportReport(NamedTuple):
    sources: list[Source]
    new: int
    duplicates: int
    doubtful: int
    adopted: int


class Importer:
    """Holds what it has read, so that the user can be asked about it before anything is written."""

    def __init__(self) -> None:
        self._entries: dict[Path, list[Entry]] = {}

    def read(
        self,
        path: Path,
        mapping: Mapping[str, str] | None = None,
        *,
        progress: Progress = no_progress,
        encoding: str = "",
    ) -> ReadFile:
        from picodesk.formats import read_file

        contents = read_file(path, mapping=mapping, progress=progress, encoding=encoding)
        self._entries[path] = entries = contents.entries
        check_size(sum(map(len, self._entries.values())))
        digest = hashlib.sha256()
        for entry in entries:
            digest.update(repr(entry.reference).encode())
        remarks = [*contents.warnings, *(f"Skipped at line {s.line}: {s.reason}" for s in contents.skipped)]
        source = Source(
            file_name=storable(path.name),
            digest=digest.hexdigest(),
            format=contents.format,
            database=contents.database,
            kind=contents.kind,
            search_date="",
            records=len(entries),
            without_abstract=sum(not entry.reference.abstract for entry in entries),
            remarks="\n".join(map(storable, remarks)),
        )
        return ReadFile(path, source, sum(bool(entry.votes) for entry in entries), contents.encoding)

    def references(self, path: Path) -> list[Reference]:
        """Of a file that has been read."""
        return [entry.reference for entry in self._entries[path]]

    def commit_to(
        self, path: Path, files: Sequence[ReadFile], keep_duplicates: bool, adopt: bool, *, progress: Progress
    ) -> ImportReport:
        """For a worker process, which opens the review for itself."""
        with Review(path) as review:
            return self.commit(review, files, keep_duplicates=keep_duplicates, adopt=adopt, progress=progress)

    @without_collecting()
    def commit(
        self,
        review: Review,
        files: Sequence[ReadFile],
        *,
        keep_duplicates: bool = False,
        adopt: bool = False,
        progress: Progress = no_progress,
    ) -> ImportReport:
        total = sum(file.source.records for file in files)
        log, sources = review.file.log, [checked(file.source) for file in files]
        with review.long_action():
            check_size(len(review.ledger.outlines) + total)
            before = review.ledger
            staging = _Staging(review, lambda done, _: progress(done, 2 * total))
            screened: dict[int, Entry] = {}
            for file, source in zip(files, sources, strict=True):
                entries = staging.add(source, self._entries[file.path])
                if file.verdict:
                    screened |= {id_: _with_verdict(e, file.verdict, adopt) for id_, e in entries.items()}
                elif adopt:
                    screened |= entries
            adoption = Adoption(review, screened)
            links = (
                []
                if keep_duplicates
                else staging.links(
                    adoption, lambda n, of: progress(total + total * n // max(of, 1), 2 * total)
                )
            )
            # These are an action of their own: they outlive the removal of any one import.
            findings = log.begin("Find duplicates and adopt decisions", undoable=False)
            log.extend(findings, adoption.decisions(links) if screened else (), links, adoption.notes())
            joined = {link.ref_id for link in links if link.kind == "join"}
            log.reveal([*staging.actions, findings], adds_references=len(joined) < total)
        new = len(review.ledger.groups.unique) - len(before.groups.unique)
        doubtful = max(0, len(doubtful_pairs(review.ledger)) - len(doubtful_pairs(before)))
        sources = [source for source in review.ledger.sources if source.action_id in staging.actions]
        adopted = sum(bool(entry.votes) for entry in screened.values())
        return ImportReport(sources, new, total - new, doubtful, adopted)


def _with_verdict(entry: "Entry", verdict: Verdict, adopt: bool) -> "Entry":
    """A record's own decisions, where they are adopted, come before the file's."""
    if adopt and entry.votes:
        return entry
    votes = (Decision(verdict),)
    return replace(entry if adopt else type(entry)(entry.reference), decisions=votes, votes=votes)


def import_files(
    review: Review, paths: Sequence[Path], *, keep_duplicates: bool = False, adopt: bool = False
) -> ImportReport:
    importer = Importer()
    files = [importer.read(path) for path in paths]
    return importer.commit(review, files, keep_duplicates=keep_duplicates, adopt=adopt)


def check_size(references: int) -> None:
    from picodesk.formats import MAX_REFERENCES

    if references > MAX_REFERENCES:
        raise UserError(f"A review holds at most {MAX_REFERENCES:,} references. Narrow the search.")


class _Staging:
    """Writes files under pending actions, in short transactions."""

    def __init__(self, review: Review, progress: Progress) -> None:
        self._review, self._progress = review, progress
        self._earlier = {source.digest: source for source in reversed(review.ledger.sources)}
        self._written = 0
        self._to_compare: dict[int, Reference] = {}
        self._repeats: list[Link] = []
        self.actions: list[int] = []

    def add(self, source: Source, entries: Sequence["Entry"]) -> dict[int, "Entry"]:
        """Returns the entries by their new ids."""
        file = self._review.file
        twin = self._earlier.get(source.digest)
        if twin:
            warning = f"These records were already imported, from {twin.file_name}."
            source = source._replace(remarks=f"{warning}\n{source.remarks}".strip())
        action = file.log.begin(f"Import {source.file_name}", undoable=False)
        self.actions.append(action)
        source = source._replace(id=file.library.add_source(source._replace(action_id=action)))
        ids: list[int] = []
        for page in pages(entries, _PAGE):
            self._progress(self._written, 0)
            ids += self._write(source.id, page)
            self._written += len(page)
        if twin:
            pairs = zip(ids, file.library.ids_of_source(twin.id), strict=True)
            self._repeats += [Link("join", new, old, "The same file") for new, old in pairs]
        else:
            self._earlier[source.digest] = source
            self._to_compare.update(zip(ids, (entry.reference for entry in entries), strict=True))
        return dict(zip(ids, entries, strict=True))

    def _write(self, source_id: int, entries: Sequence["Entry"]) -> list[int]:
        from picodesk.duplicates import completeness

        news = [NewReference(str(uuid.uuid4()), e.reference, completeness(e.reference)) for e in entries]
        return self._review.file.library.add(source_id, news)

    def links(self, adoption: Adoption, progress: Progress) -> list[Link]:
        """One join for each new record that repeats another, and the doubtful pairs."""
        if not self._to_compare:
            return self._repeats
        found = links_to_duplicates(self._review, self._to_compare, adoption, progress)
        return self._repeats + adoption.joins() + found


def links_to_duplicates(
    review: Review, new: Mapping[int, Reference], adoption: Adoption, progress: Progress
) -> list[Link]:
    from picodesk.duplicates import find_duplicates

    ledger = review.ledger
    known = review.file.library.references(list(ledger.outlines))
    ids = [*known, *new]
    references = [*known.values(), *(replace(r, original=()) for r in new.values())]
    matches = find_duplicates(references, known=len(known), progress=progress)
    links = [Link("suggest", ids[s.first], ids[s.second], s.reason) for s in matches.suggestions]
    for indexes in matches.groups:
        first, *others = sorted({adoption.first_of.get(ids[index], ids[index]) for index in indexes})
        origins = {adoption.origin(first)}
        for id_ in others:
            if id_ in known and ledger.head(id_) != ledger.head(first):
                # The reviewer may have kept these two apart on purpose.
                links.append(Link("suggest", id_, first, "A new record matches both"))
            elif id_ not in known and adoption.origin(id_) not in origins - {""}:
                links.append(Link("join", id_, first))
                origins.add(adoption.origin(id_))
    return links
