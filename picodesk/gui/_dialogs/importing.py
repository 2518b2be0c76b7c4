"""An import: read each file, ask about them, write them all, and report."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from picodesk.domain import UserError, Verdict
from picodesk.review import ImportReport, ReadFile
from picodesk.review._library.updating import may_be_new_search, summary

from .._attaching.bringing_in import bring_in
from .._jobs import Helper
from .._kit.dialog import Dialog, ask, choose_files, tell
from .._kit.widgets import button, choice, counted, label, tooltip
from .._previewing import PreviewingImporter
from .._session import Session
from .columns import ask_for_columns
from .criteria import include_known_studies
from .encoding import ask_for_encoding
from .source_card import SourceCard, stack_of, tally

if TYPE_CHECKING:
    from picodesk.formats import TablePreview
    from picodesk.review._full_text.exports import PdfExports

_KINDS = (
    "Reference exports (*.ris *.txt *.nbib *.xml *.enw *.bib *.ciw *.ovd *.net "
    "*.csv *.tsv *.xls *.xlsx *.json *.jsonl *.asreview *.zip *.gz);;"
    "All files (*)"
)
_TABLES = ("csv", "xlsx", "html-table")
# What reading a file again changes. The rest is the user's description of it.
_AS_READ = ("digest", "format", "records", "without_abstract", "remarks")
_WIDTH = 700
_SCREENED = {
    "": "To be screened",
    Verdict.INCLUDE.value: "All included already",
    Verdict.MAYBE.value: "All Maybe already",
    Verdict.EXCLUDE.value: "All excluded already",
}
_Next = Callable[[], object]


class _Choices(NamedTuple):
    """What the user has said about how to read a file."""

    mapping: Mapping[str, str] | None = None
    encoding: str = ""


def choose_and_import(parent: QWidget, session: Session, with_decisions: _Next | None = None) -> None:
    """`with_decisions` follows an import whose purpose is to bring earlier decisions in."""
    start = partial(Import, parent, session, with_decisions=with_decisions)
    choose_files(parent, "Import references", _KINDS, start)


def _screening_choice(file: ReadFile) -> QComboBox:
    names = _SCREENED | ({"": "As the file marks them"} if file.with_decisions else {})
    box = choice("Screened already", names, str(file.verdict or ""))
    box.setProperty("role", "flat")
    box.setToolTip(tooltip("For a file that another tool exported as its includes, or as its excludes"))
    return box


class Import:
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        paths: Sequence[Path],
        *,
        asking: bool = True,
        with_decisions: _Next | None = None,
    ) -> None:
        self._parent, self._session, self._asking = parent, session, asking
        self._with_decisions = with_decisions
        self._helper = Helper(session.jobs, "Importing", PreviewingImporter)
        self._unread = list(dict.fromkeys(paths))
        self._files: dict[Path, ReadFile] = {}
        self._choices: dict[Path, _Choices] = {}
        self._refusals: dict[Path, str] = {}
        self._with_pdfs: list[Path] | None = None
        self._read_next()

    def _read_next(self) -> None:
        if self._unread:
            self._read(self._unread.pop(0), _Choices())
        elif self._files and self._with_pdfs is None and self._asking:
            self._look_for_pdfs()
        elif self._with_pdfs and not self._files:
            self._helper.close()
            self._offer_pdfs()
        elif not self._files:
            self._helper.close()
            tell(self._parent, "Nothing was imported", "\n\n".join(self._refusals.values()))
        elif self._asking:
            self._confirm()
        else:
            self._write(list(self._files.values()), keep_duplicates=False, adopt=False)

    def _look_for_pdfs(self) -> None:
        from picodesk.review._full_text.exports import exports_with_pdfs

        def take(found: "PdfExports") -> None:
            self._with_pdfs = found.linking
            for path in () if self._with_decisions else found.returning:
                del self._files[path]
            self._read_next()

        self._helper.call(exports_with_pdfs, self._session.review.path, list(self._files), then=take)

    def _take_only_pdfs(self, path: Path, choices: _Choices) -> None:
        del self._files[path]
        self._read_next()

    def _offer_pdfs(self) -> None:
        if self._with_pdfs:
            bring_in(self._parent, self._session, self._with_pdfs)

    def _read(self, path: Path, choices: _Choices) -> None:
        keep, refused = partial(self._keep, choices), partial(self._ask_or_refuse, path, choices)
        self._helper.call(PreviewingImporter.read_as, path, *choices, then=keep, refused=refused)

    def _keep(self, choices: _Choices, file: ReadFile) -> None:
        if earlier := self._files.get(file.path):
            as_read = {name: getattr(file.source, name) for name in _AS_READ}
            file = replace(file, source=earlier.source._replace(**as_read), verdict=earlier.verdict)
        self._files[file.path], self._choices[file.path] = file, choices
        self._refusals.pop(file.path, None)
        self._read_next()

    def _ask_or_refuse(self, path: Path, choices: _Choices, error: UserError) -> None:
        from picodesk.formats import UnknownColumns

        if isinstance(error, UnknownColumns):
            if path not in self._files:
                self._refusals[path] = f"{path.name} was left out: its columns were not matched."
            self._match_columns(path, choices)
        else:
            self._refuse(path, error)

    def _refuse(self, path: Path, error: UserError) -> None:
        self._refusals[path] = (
            f"{error} It stays as it was read before." if path in self._files else str(error)
        )
        self._read_next()

    def _match_columns(self, path: Path, choices: _Choices) -> None:
        def show(preview: "TablePreview") -> None:
            dialog = ask_for_columns(
                self._parent,
                path.name,
                preview,
                lambda mapping: self._read(path, choices._replace(mapping=mapping)),
            )
            dialog.rejected.connect(lambda: self._read_next())

        refused = partial(self._refuse, path)
        self._helper.call(PreviewingImporter.preview, path, choices.encoding, then=show, refused=refused)

    def _choose_encoding(self, path: Path, choices: _Choices) -> None:
        def show(samples: dict[str, str]) -> None:
            dialog = ask_for_encoding(
                self._parent,
                path.name,
                samples,
                self._files[path].encoding,
                lambda encoding: self._read(path, choices._replace(encoding=encoding)),
            )
            dialog.rejected.connect(lambda: self._read_next())

        self._helper.call(PreviewingImporter.encodings, path, then=show, refused=partial(self._refuse, path))

    def _confirm(self) -> None:
        def described() -> list[ReadFile]:
            verdicts = {path: Verdict(v) for path, box in screened.items() if (v := box.currentData())}
            return [
                replace(self._files[path], source=card.described(), verdict=verdicts.get(path))
                for path, card in cards.items()
            ]

        def leave_for(question: Callable[[Path, _Choices], None], path: Path) -> None:
            self._files = {file.path: file for file in described()}
            dialog.done(Dialog.DialogCode.Accepted)
            question(path, self._choices[path])

        def buttons(file: ReadFile) -> Iterator[QWidget]:
            if any(name in file.source.format for name in _TABLES):
                match = partial(leave_for, self._match_columns, file.path)
                yield button("Columns…", match, tip="Say which column holds what")
            if file.path in (self._with_pdfs or ()):
                only = partial(leave_for, self._take_only_pdfs, file.path)
                yield button(
                    "Only its PDFs", only, tip="Attach the PDFs that it links to, and import no records"
                )
            if file.encoding:
                choose = partial(leave_for, self._choose_encoding, file.path)
                yield button("Encoding…", choose, tip="If accents or other letters look wrong")

        cards = {path: SourceCard(file.source, *buttons(file)) for path, file in self._files.items()}
        screened = {path: _screening_choice(file) for path, file in self._files.items()}
        for path, card in cards.items():
            card.last_row.addWidget(screened[path])
        refusals = [label(text, "error", selectable=True) for text in self._refusals.values()]
        decided = sum(file.with_decisions for file in self._files.values())
        grouping = QCheckBox("Group sure duplicates, keeping every original record")
        grouping.setChecked(True)
        adopting = QCheckBox(f"Adopt the decisions, reasons and notes found on {counted(decided, 'record')}")
        adopting.setChecked(bool(self._with_decisions))
        advice = "Where a file holds only what was included, or only what was excluded, say so on its card."
        total = sum(file.source.records for file in self._files.values())
        dialog = Dialog(
            self._parent,
            "Import references",
            *([label(advice, "muted")] if self._with_decisions else []),
            (stack_of([*refusals, *cards.values()], _WIDTH - 60), 1),
            grouping,
            *([adopting] if decided else []),
            yes=f"Import {counted(total, 'record')}",
            then=lambda: self._write(described(), not grouping.isChecked(), adopting.isChecked()),
            width=_WIDTH,
        )
        dialog.rejected.connect(lambda: self._helper.close())

    def _write(self, files: list[ReadFile], keep_duplicates: bool, adopt: bool) -> None:
        arguments = (self._session.review.path, files, keep_duplicates, adopt)
        self._helper.call(PreviewingImporter.commit_to, *arguments, then=self._report, last=True)

    def _report(self, report: ImportReport) -> None:
        session, lines = self._session, [f"{source.file_name}: {tally(source)}." for source in report.sources]
        lines.append(
            f"\n{counted(report.new, 'reference')} new, {counted(report.duplicates, 'duplicate')} grouped."
        )
        if report.doubtful:
            lines.append(f"Doubtful pairs for you to judge on the Duplicates page: {report.doubtful:,}.")
        if report.adopted:
            lines.append(f"Decisions adopted on {counted(report.adopted, 'record')}.")
        if any(source.remarks for source in report.sources):
            lines.append("Warnings and skipped records stay listed under File ▸ Sources.")
        if of_update := summary(session.review.ledger):
            lines.append(f"\n{of_update}")
        if may_be_new_search(session.review.ledger, report.sources):
            lines.append("\nIf this search updates the finished review, choose Review ▸ Start an update.")

        def show(known: str) -> None:
            text = "\n".join(lines) + f"\n\n{known}" * bool(known)
            if self._with_decisions and report.adopted:
                ask(self._parent, "Imported", text, "Go on to the update…", self._with_decisions)
                self._offer_pdfs()
            elif self._asking:
                tell(self._parent, "Imported", text).finished.connect(lambda: self._offer_pdfs())

        include_known_studies(session, show)
