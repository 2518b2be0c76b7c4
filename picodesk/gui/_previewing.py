"""What the import dialog's worker holds. It is apart from the dialog so that the worker need not load Qt."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from picodesk.domain import Progress
from picodesk.review import Importer, ReadFile

if TYPE_CHECKING:
    from picodesk.formats import TablePreview


class PreviewingImporter(Importer):
    def read_as(
        self, path: Path, mapping: Mapping[str, str] | None, encoding: str, *, progress: Progress
    ) -> ReadFile:
        return self.read(path, mapping, progress=progress, encoding=encoding)

    def preview(self, path: Path, encoding: str) -> "TablePreview":
        from picodesk.formats import preview_table

        return preview_table(path, encoding=encoding)

    def encodings(self, path: Path) -> dict[str, str]:
        from picodesk.formats import preview_encodings

        return preview_encodings(path)
