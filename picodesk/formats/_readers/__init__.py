"""One module a format. Importing its `Format` here registers it."""

from .._parsing.format import Format
from .bibtex import BIBTEX as BIBTEX
from .endnote_tagged import ENDNOTE_TAGGED as ENDNOTE_TAGGED
from .endnote_xml import ENDNOTE_XML as ENDNOTE_XML
from .json_lines import JSON_LINES as JSON_LINES
from .medline import MEDLINE as MEDLINE
from .ovid_tagged import OVID_TAGGED as OVID_TAGGED
from .pubmed_summary import PUBMED_SUMMARY as PUBMED_SUMMARY
from .pubmed_xml import PUBMED_XML as PUBMED_XML
from .ris import RIS as RIS
from .web_of_science import WEB_OF_SCIENCE as WEB_OF_SCIENCE

FORMATS = [value for value in list(globals().values()) if isinstance(value, Format)]
