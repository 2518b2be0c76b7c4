"""The map of the included studies, by the interventions and outcomes in their rows of the evidence table."""

import re
from functools import lru_cache

from picodesk import report
from picodesk.text import spellings, stem
from picodesk.vocabulary import concept_name

from .columns import INTERVENTION, OUTCOMES
from .evidence import EvidenceTable

_AMOUNT = r"\d[\d.,]{0,8}(?:(?: ?[-–/] ?|,? (?:or|and|to) |, )\d[\d.,]{0,8}){0,4}[ -]?"
_TIME = rf"{_AMOUNT}(?:min(?:ute)?|h(?:ou)?r?|day|week|month|year)s?"
# What differs between two mentions of one thing: an abbreviation, a dose, a route, a time point.
_INCIDENTAL = re.compile(
    r"\([^()]{0,80}\)"
    rf"|(?<![\w.-]){_AMOUNT}(?:[mµμnk]?g|mcg|micrograms?|ml|iu|units?)\b(?:/\w+)*"
    rf"|\b(?:(?:at|after|within|over|for) )?(?<![\w.-]){_TIME}\b(?: post-?dose)?"
    r"|\b(?:oral|intravenous|subcutaneous|intranasal)\b(?! (?:health|hygiene|contracept|rehydr|intake|fluid))"
    r"|\b(?:mg|tablets?|capsules?|(?:once|twice)[ -]daily|(?:incidence|rates?|frequency) of|mean|median)\b"
    r"|(?:(?<=response)|(?<=recurrence)|(?<=remission)|(?<=relapse)|(?<=mortality)|(?<=free)) rates?\b",
    re.IGNORECASE,
)
_SAYS_NOTHING = frozenset(map(stem, ("intervention", "treatment", "therapy", "outcome")))
_LONGEST_TERM = 300


def evidence_map(table: EvidenceTable) -> report.EvidenceMap:
    interventions, outcomes = ([row.cells[each] for row in table.rows] for each in (INTERVENTION, OUTCOMES))
    return report.evidence_map(interventions, outcomes, _topic)


@lru_cache(maxsize=20_000)
def _topic(term: str) -> tuple[str, str]:
    """Only a whole term is looked up: "exercise capacity" is not exercise."""
    words = _INCIDENTAL.sub(" ", term[:_LONGEST_TERM]).split()
    while words and (words[0].lower() in ("the", "of", "and", "or") or words[0].isdigit()):
        del words[0]
    name = " ".join(words).strip(" ,.-")
    stems = " ".join(map(stem, spellings(name)))
    # Nothing is left of a bare dose.
    return (concept_name(name) or stems, name) if stems and stems not in _SAYS_NOTHING else ("", "")
