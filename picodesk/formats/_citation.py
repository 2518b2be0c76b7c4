"""One citation as a bibliography prints it, in the Vancouver, APA, Harvard or IEEE manner."""

import re
from dataclasses import replace

from picodesk.domain import Reference

from ._common.names import split_authors
from ._common.values import find_doi, find_pmid

_LONGEST_CITATION = 3000
_LIST_NUMBER = re.compile(r"^(?:\[\d{1,4}\]|\d{1,3}[.):]) ")
_PMID = re.compile(r"\b(?:PubMed )?PMID:? ?(\d{1,9})", re.IGNORECASE)
_LINK = re.compile(r"https?://\S+")
_AFTER_THE_CITATION = re.compile(
    r"\b(?:doi: ?)?10\.\d{4,9}/|https?://|\b(?:PubMed )?PMID\b|\bPMCID\b|\bEpub \d|\bAvailable (?:from|at):",
    re.IGNORECASE,
)
_YEAR = r"(?P<year>(?:1[6-9]|20)\d\d)"
_PAGES = r"(?P<pages>[A-Za-z]{0,4}\d+(?: ?[-–] ?[A-Za-z]{0,4}\d+)?)"
_ISSUE = r"(?: ?\((?P<issue>[^()]{1,30})\))?"
# The journal is what follows the last full stop that ends a word of the title.
_TITLE_AND_JOURNAL = r"(?P<title>.+[.?!]) (?P<journal>[^.?!]+?)"
_AUTHORS_AND_YEAR = rf"(?P<authors>[^()]+?),? \(?{_YEAR}[a-z]?(?:, [\w ]{{3,15}})?(?:\)[.:,]?|\.) "
_PLACE = rf"(?:[,.]? (?P<volume>\d{{1,4}}){_ISSUE})?(?:[,:] ?(?:pp?\. ?|Article )?{_PAGES})?"
_STYLES = tuple(
    map(
        re.compile,
        (
            # Writer A, Author B. Title. Journal. 2019 Mar;12(3):45-9
            rf"(?P<authors>[^.]{{2,}})\. {_TITLE_AND_JOURNAL}\.? {_YEAR}(?: [A-Za-z][\w -]{{2,14}})?"
            rf"(?:; ?(?P<volume>[^():;]{{0,20}}?){_ISSUE}(?:: ?{_PAGES})?)?",
            # A. Writer, "Title," Journal, vol. 12, no. 3, pp. 45-49, 2019
            r"(?P<authors>[^\"“]+), [\"“](?P<title>[^\"”]+)[\"”],? (?:in )?(?P<journal>.+?)"
            rf"(?:, vol\. (?P<volume>\w+))?(?:, no\. (?P<issue>\w+))?(?:, pp?\. {_PAGES})?"
            rf", (?:\w+\.? )?{_YEAR}",
            # Writer, A. (2019) 'Title', Journal, 12(3), pp. 45-49
            rf"{_AUTHORS_AND_YEAR}['‘](?P<title>.+)['’], (?P<journal>.+?){_PLACE}",
            # Writer, A., & Author, B. (2019). Title. Journal, 12(3), 45-49
            rf"{_AUTHORS_AND_YEAR}{_TITLE_AND_JOURNAL}{_PLACE}",
            rf"{_AUTHORS_AND_YEAR}(?P<title>.+)",
        ),
    )
)
_ET_AL = re.compile(r",? et al\.?$")


def read_citation(text: str) -> Reference:
    """A guess for the user to check. Text in no known manner is taken for a title."""
    line = _LIST_NUMBER.sub("", " ".join(text.split()))
    links = [link.rstrip(".,;") for link in _LINK.findall(line)]
    identified = Reference(
        doi=find_doi([line]),
        pmid=find_pmid([*_PMID.findall(line), line], links),
        url=next((link for link in links if "doi.org/" not in link), ""),
    )
    cited = _AFTER_THE_CITATION.split(line, maxsplit=1)[0].rstrip(" .,;")
    if cited == identified.pmid:
        return identified
    styles = _STYLES if len(cited) <= _LONGEST_CITATION else ()
    for found in filter(None, (style.fullmatch(cited) for style in styles)):
        parts = {name: value.strip() for name, value in found.groupdict(default="").items()}
        authors = _ET_AL.sub("", parts["authors"]).replace(", & ", " & ").replace(", and ", " and ")
        return replace(
            identified,
            title=parts["title"].rstrip(".,"),
            authors=tuple(split_authors(authors)),
            year=int(parts["year"]),
            journal=parts.get("journal", ""),
            volume=parts.get("volume", ""),
            issue=parts.get("issue", ""),
            pages=parts.get("pages", "").replace("–", "-").replace(" ", ""),
        )
    return replace(identified, title=cited)
