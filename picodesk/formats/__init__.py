"""Bibliographic files in and out."""

from ._common.limits import MAX_REFERENCES
from ._contents import Entry, FileContents, Skipped, TablePreview, UnknownColumns
from ._reading import preview_table, read_file
from ._tables.columns import MAPPABLE_FIELDS
from ._writers import write_records
from ._writers.brat import write_brat
from ._writers.json_lines import record_json

__all__ = [
    "MAPPABLE_FIELDS",
    "MAX_REFERENCES",
    "Entry",
    "FileContents",
    "Skipped",
    "TablePreview",
    "UnknownColumns",
    "preview_table",
    "read_file",
    "record_json",
    "write_brat",
    "write_records",
]
