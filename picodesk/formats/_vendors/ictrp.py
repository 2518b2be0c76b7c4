"""The WHO's trial search portal, whose XML and CSV name their fields alike."""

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


def trial_values(field: Callable[[str], str]) -> Values:
    """`field` gives a field's text by the `column_key` of its name."""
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
