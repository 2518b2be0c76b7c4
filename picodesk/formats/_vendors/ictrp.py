"""The WHO's trial search portal, whose XML and CSV name their fields alike."""

import re
from collections.abc import Callable

from picodesk.domain import REGISTER_ENTRY

from .._common.lists import split_on
from .._common.markup import without_markup
from .._common.values import is_placeholder, plain_line
from .._parsing.fields import Values

_SECTIONS = {
    "scientifictitle": "Scientific title",
    "studydesign": "Study design",
    "condition": "Condition",
    "intervention": "Intervention",
    "primaryoutcome": "Primary outcome",
    "secondaryoutcome": "Secondary outcome",
    "targetsize": "Target size",
    "inclusioncriteria": "Inclusion criteria",
    "exclusioncriteria": "Exclusion criteria",
}
# The whole database's download has other names than a search's.
_ALSO_NAMED = {
    "condition": "conditions",
    "intervention": "interventions",
    "secondaryoutcome": "secondaryoutcomes",
    "webaddress": "url",
}
# The columns of a search's CSV, as far as every version has the same.
_OF_A_SEARCH = (
    "TrialID,Last Refreshed on,Public title,Scientific title,Acronym,Primary sponsor,Date registration,"
    "Date registration3,Export date,Source Register,web address,Recruitment Status,other records,"
    "Inclusion agemin,Inclusion agemax,Inclusion gender,Date enrollement,Target size,Study type,Study design,"
    "Phase,Countries,Contact Firstname,Contact Lastname,Contact Address,Contact Email,Contact Tel,"
    "Contact Affiliation,Inclusion Criteria,Exclusion Criteria,Condition,Intervention,Primary outcome"
)
# The whole database, since May 2020. It comes without a header.
_OF_THE_DATABASE = (
    "TrialID,Last Refreshed on,SecondaryIDs,Public title,Scientific title,url,,,,,,,,,,,,,Study type,"
    "Study design,Phase,Date registration,Date enrollement,Target size,Recruitment status,Primary sponsor,"
    "Secondary sponsors,Source Support,Countries,Conditions,Interventions,Agemin,Agemax,Gender,"
    "Inclusion Criteria,Exclusion Criteria,Primary outcome,Secondary outcomes"
)
_DATABASE_WIDTH = 63
_TRIAL_ID = re.compile(r"[A-Z][\w/-]{2,30}\d[\w/-]{0,20}")


def columns_of(row: list[str]) -> list[str]:
    """The header that is missing above this row, if it is surely one of the portal's."""
    for listed in (_OF_A_SEARCH, _OF_THE_DATABASE):
        names = listed.split(",")
        if len(row) < len(names) or not _TRIAL_ID.fullmatch(row[0].strip()):
            continue
        cells = dict(zip(names, map(str.strip, row), strict=False))
        fits = len(row) == _DATABASE_WIDTH if "url" in cells else cells["Date registration3"].isdigit()
        if fits and cells.get("url", cells.get("web address", "")).startswith("http"):
            return names + [""] * (len(row) - len(names))
    return []


def trial_values(named: Callable[[str], str]) -> Values:
    """`named` gives a field's text by the `column_key` of its name."""

    def field(key: str) -> str:
        text = named(key) or (named(_ALSO_NAMED[key]) if key in _ALSO_NAMED else "")
        return "" if is_placeholder(text.strip()) else text

    return {
        "title": [field("publictitle"), field("scientifictitle")],
        "abstract": [_abstract(field)],
        "year": [field("dateregistration3"), field("dateregistration"), field("dateenrollement")],
        "url": [field("webaddress")],
        "keywords": split_on("[;\n]", without_markup(field("condition"))),
        "publication_types": [field("studytype"), REGISTER_ENTRY],
        "registration": [field("trialid")],
    }


def _abstract(field: Callable[[str], str]) -> str:
    """An entry has none, so one is made of what a reviewer screens by."""
    sections = []
    for key, heading in _SECTIONS.items():
        text = plain_line(field(key))
        if not is_placeholder(text) and text != plain_line(field("publictitle")):
            sections.append(text if text.lower().startswith(heading.lower()) else f"{heading}: {text}")
    return "\n".join(sections)
