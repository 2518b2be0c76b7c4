"""Bibliographic files in and out."""

from ._attachments import file_links as file_links
from ._citation import read_citation as read_citation
from ._common.encodings import ENCODINGS as ENCODINGS
from ._common.limits import MAX_REFERENCES
from ._common.names import split_authors as split_authors
from ._common.values import find_doi as find_doi
from ._common.values import find_pmid as find_pmid
from ._contents import Entry, FileContents, Skipped, TablePreview, UnknownColumns
from ._reading import preview_encodings as preview_encodings
from ._reading import preview_table, read_file
from ._reading import read_text as read_text
from ._tables.columns import MAPPABLE_FIELDS
from ._writers import write_records
from ._writers import write_table as write_table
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
