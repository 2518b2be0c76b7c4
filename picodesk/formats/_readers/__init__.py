"""One module a format. Importing its `Format` here registers it."""

from .._parsing.format import ArchiveFormat, Format
from .asreview import ASREVIEW as ASREVIEW
from .bibtex import BIBTEX as BIBTEX
from .clinicaltrials_classic_json import CLINICALTRIALS_CLASSIC_JSON as CLINICALTRIALS_CLASSIC_JSON
from .clinicaltrials_json import CLINICALTRIALS_JSON as CLINICALTRIALS_JSON
from .cnki_text import CNKI_TEXT as CNKI_TEXT
from .cnki_xml import CNKI_XML as CNKI_XML
from .cochrane_text import COCHRANE_TEXT as COCHRANE_TEXT
from .csl_json import CSL_JSON as CSL_JSON
from .ebsco_xml import EBSCO_XML as EBSCO_XML
from .embase_text import EMBASE_TEXT as EMBASE_TEXT
from .endnote_tagged import ENDNOTE_TAGGED as ENDNOTE_TAGGED
from .endnote_xml import ENDNOTE_XML as ENDNOTE_XML
from .ictrp_xml import ICTRP_XML as ICTRP_XML
from .json_lines import JSON_LINES as JSON_LINES
from .json_lines import JSON_LIST as JSON_LIST
from .medline import MEDLINE as MEDLINE
from .noteexpress import NOTEEXPRESS as NOTEEXPRESS
from .openalex_json import OPENALEX_JSON as OPENALEX_JSON
from .ovid_labelled import OVID_LABELLED as OVID_LABELLED
from .ovid_tagged import OVID_TAGGED as OVID_TAGGED
from .publish_or_perish import PUBLISH_OR_PERISH as PUBLISH_OR_PERISH
from .pubmed_abstracts import PUBMED_ABSTRACTS as PUBMED_ABSTRACTS
from .pubmed_summary import PUBMED_SUMMARY as PUBMED_SUMMARY
from .pubmed_xml import PUBMED_XML as PUBMED_XML
from .refworks import REFWORKS as REFWORKS
from .ris import RIS as RIS
from .scopus_text import SCOPUS_TEXT as SCOPUS_TEXT
from .web_of_science import WEB_OF_SCIENCE as WEB_OF_SCIENCE

_REGISTERED = list(globals().values())
FORMATS = [value for value in _REGISTERED if isinstance(value, Format)]
ARCHIVE_FORMATS = [value for value in _REGISTERED if isinstance(value, ArchiveFormat)]
