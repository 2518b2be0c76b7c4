"""Times searches, facets and completion, through the calls that the window makes."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from picodesk.query import QueryError, search_hits
from picodesk.review import Facets, Review, listing, parse_search
from picodesk.review._searching.searching import load_synonyms

_PAGE = 50
QUERIES = (
    "migraine",
    "patients",
    "hypertension diabetes",
    "random*",
    "anti*",
    '"quality of life"',
    '"risk of death"',
    '"blood pressure" AND (reduc* OR lower*)',
    "O:reduce",
    "O:pain",
    "P:patients",
    "P:children I:methylphenidate",
    "I:(sumatriptan OR zolmitriptan OR rizatriptan OR naratriptan)",
    'P:"heart failure" I:(enalapril OR captopril OR carvedilol) O:(mortality OR death)',
    "C:placebo",
    "O.mortality:surviv*",
    'P.condition:"type 2 diabetes"',
    "n>=100 C:placebo",
    "NOT animal*",
    "NOT (rat OR mouse OR mice)",
    "year:2000..2010 stroke",
    "title:trial",
    "author:smith",
    "journal:lancet",
    'keyword:"double-blind method"',
    "pain NEAR/3 relief",
    "(pain OR headache*) adj3 (relie* OR reduc*)",
    "decision:undecided O:pain",
    "pmid:10067807",
    "5-HT1B/1D",
    "p<0.05",
    "Crohn's",
    "wom?n randomi#ed",
    '(migraine[tiab] OR headache*[tiab]) AND (triptan*[tiab] OR "serotonin agonists"[mh])',
    "(randomized[tiab] OR placebo[tiab] OR randomly[tiab] OR trial[tiab] OR groups[tiab]) "
    "NOT (animals[mh] NOT humans[mh])",
    "I:triptans",
    "I:NSAID",
    "I:antidepressants",
    "cancer",
    'O:"side effects"',
    "O:QoL",
    "heart attack",
    "statins NEAR/5 stroke",
    "*triptan",
    "sumatriptin",
    "Efficacy and safety of omeprazole in the treatment of reflux oesophagitis",
)
_TYPED = (
    "pain in children",
    'P:hypertension O:"blood pressure"',
    "I:(morphine OR oxycodone) NOT title:review",
)
_COMPLETED = (("P", "hypertension"), ("I", "placebo"), ("O", "pain relief"), ("", "diabetes"))


class Timing(NamedTuple):
    what: str
    milliseconds: float


def percentile(timings: list[Timing], share: float) -> Timing:
    """By nearest rank."""
    return sorted(timings, key=lambda timing: timing.milliseconds)[math.ceil(share * len(timings)) - 1]


def measure(review: Review, clock: Callable[[], float], *, synonyms: bool = False) -> dict[str, list[Timing]]:
    """Each thing once, so that no cache of its own has been warmed."""

    def timed(what: str, work: Callable[[], object]) -> Timing:
        start = clock()
        work()
        return Timing(what, 1000 * (clock() - start))

    facets, first_page = Facets(review), partial(_first_page, review, synonyms)
    loading = {"Loading the synonyms, once": [timed("", partial(load_synonyms, review))]} if synonyms else {}
    return loading | {
        "First page and count": [timed(query, partial(first_page, query)) for query in QUERIES],
        "The same, at each key press": [timed(q, partial(first_page, q)) for q in _while_typing()],
        "Loading the facet terms, once": [timed("", facets.catch_up)],
        "Facets": [
            timed(query, partial(facets.of, listing(review, query=query).ids, synonyms=synonyms))
            for query in ("", *QUERIES)
        ],
        "Completion": [
            timed(f"{field}:{term[:end]}", partial(facets.completions, field, term[:end], synonyms=synonyms))
            for field, term in _COMPLETED
            for end in range(1, len(term) + 1)
        ],
    }


def _while_typing() -> Iterator[str]:
    """Less the unfinished searches that are refused at once."""
    for query in _TYPED:
        for end in range(1, len(query) + 1):
            with suppress(QueryError):
                parse_search(query[:end])
                yield query[:end]


def _first_page(review: Review, synonyms: bool, query: str) -> None:
    """The count, a page of records, and the hits in the first abstract."""
    found = listing(review, query=query, synonyms=synonyms)
    records = list(review.records(found.ids[:_PAGE]))
    if records and found.tree:
        search_hits(found.tree, records[0].reference, records[0].spans, "abstract", records[0].id)
