"""ClinicalTrials.gov's JSON, from its download button or from version 2 of its service."""

from collections.abc import Iterator

from picodesk.domain import REGISTER_ENTRY

from .._common.values import Fields
from .._contents import Entry, Skipped
from .._parsing.fields import Values, by_meaning, by_tag
from .._parsing.format import Format
from .._parsing.json_records import Json, json_entries, sign
from .._parsing.sources import Source
from .._vendors.clinicaltrials import remove_escapes

_PROTOCOL = {
    "title": ("identificationModule/briefTitle", "identificationModule/officialTitle"),
    "abstract": ("descriptionModule/briefSummary",),
    "other_abstract": ("descriptionModule/detailedDescription",),
    "year": (
        "statusModule/startDateStruct/date",
        "statusModule/studyFirstPostDateStruct/date",
        "statusModule/studyFirstSubmitDate",
    ),
    "keywords": (
        "conditionsModule/conditions",
        "conditionsModule/keywords",
        "armsInterventionsModule/interventions/name",
    ),
    "publication_types": ("designModule/studyType",),
    "identifiers": ("identificationModule/nctId",),
}
_PATHS = {meaning: [f"protocolSection/{path}" for path in paths] for meaning, paths in _PROTOCOL.items()}
# Tables of results can run to megabytes, and say nothing without their shape.
_LEFT_OUT = ("resultsSection",)


def _read(source: Source) -> Iterator[Entry | Skipped]:
    return json_entries(source, "ctgov-json", "studies", _interpret, _LEFT_OUT)


def _interpret(study: Json, fields: Fields) -> Values:
    meant = by_meaning(by_tag(fields), _PATHS)
    remove_escapes(meant)
    meant["publication_types"].append(REGISTER_ENTRY)
    meant["url"] = [f"https://clinicaltrials.gov/study/{number}" for number in meant["identifiers"]]
    return meant


CLINICALTRIALS_JSON = Format(
    "ctgov-json", sign(r'"protocolSection"\s*:'), _read, '"protocolSection"', database="ClinicalTrials.gov"
)
