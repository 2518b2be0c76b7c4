"""ClinicalTrials.gov's JSON from the classic service, which closed in 2024. Older reviews still hold it."""

from collections.abc import Iterator

from picodesk.domain import REGISTER_ENTRY

from .._common.values import Fields
from .._contents import Entry, Skipped
from .._parsing.fields import Values, by_meaning, by_tag
from .._parsing.format import Format
from .._parsing.json_records import Json, json_entries, sign
from .._parsing.sources import Source

# Each name is unique in a study, so its path is not needed.
_NAMES = {
    "title": ("BriefTitle", "OfficialTitle"),
    "abstract": ("BriefSummary",),
    "other_abstract": ("DetailedDescription",),
    "year": ("StartDate", "StudyFirstPostDate"),
    "keywords": ("Condition", "Keyword", "InterventionName"),
    "publication_types": ("StudyType",),
    "identifiers": ("NCTId",),
}


def _read(source: Source) -> Iterator[Entry | Skipped]:
    return json_entries(source, "ctgov-classic-json", "(?:FullStudies|StudyFields)", _interpret)


def _interpret(study: Json, fields: Fields) -> Values:
    meant = by_meaning(by_tag([(path.rpartition("/")[2], text) for path, text in fields]), _NAMES)
    meant["publication_types"].append(REGISTER_ENTRY)
    meant["url"] = [f"https://clinicaltrials.gov/study/{number}" for number in meant["identifiers"]]
    return meant


CLINICALTRIALS_CLASSIC_JSON = Format(
    "ctgov-classic-json", sign(r'"NCTId"\s*:'), _read, r'"NCTId"\s*:', database="ClinicalTrials.gov"
)
