"""What each field says about a pair: True if it agrees, False if it differs, None if it cannot tell."""

import re
from dataclasses import dataclass

from rapidfuzz.distance import Indel, LCSseq

from ._profiles import Profile
from ._titles import Likeness
from ._venues import same_venue

_LONGEST_ISSUE = 200
_FAR_INTO_A_VOLUME = 20
# A book's first chapter begins here.
_OPENING_PAGE = 3
_MOST_VOLUMES = 10
_FIGURE = re.compile(r"\d+")


@dataclass(slots=True)
class Evidence:
    first: Profile
    second: Profile
    title: Likeness
    pmid: bool | None
    doi: bool | None
    authors: bool | None
    year: bool | None
    journal: bool | None
    volume: bool | None
    issue: bool | None
    pages: bool | None

    @property
    def abstract(self) -> bool | None:
        shorter, longer = sorted((self.first.abstract, self.second.abstract), key=len)
        if not shorter:
            return None
        shared = LCSseq.similarity(shorter, longer, score_cutoff=int(0.93 * len(shorter)))
        if len(shorter) < 0.6 * len(longer):
            # Search engines keep only the first lines.
            return None if longer.startswith(shorter[:-10]) else False
        # Leaves room for section labels or a cut-off ending, but not for rewriting.
        return True if shared >= int(0.97 * len(shorter)) else None if shared else False

    @property
    def same_figures(self) -> bool:
        """Two abstracts written from one template differ in little else."""
        shorter, longer = sorted((self.first.abstract, self.second.abstract), key=len)
        return all(figure in longer for figure in _FIGURE.findall(shorter))

    @property
    def same_edition(self) -> bool:
        """The same volume, unless it is the "volume 1" that proceedings have every year."""
        return bool(self.volume) and not (self.conference and (self.first.volume or 0) < _MOST_VOLUMES)

    @property
    def same_place(self) -> bool:
        """The same page of the same volume. Either the volume or the journal's name may be garbled."""
        if not self.pages or (self.from_page_one and self.journal is False):
            return False
        if self.volume:
            return self.year is not False or self.journal is not False
        return self.year is not False and (bool(self.journal) or (self.journal, self.volume) == (None, None))

    @property
    def from_page_one(self) -> bool:
        """As is every article of many journals."""
        return any(p.pages and p.pages.first == 1 for p in (self.first, self.second))

    @property
    def same_run(self) -> bool:
        """The same first and last of several pages, whatever they are pages of."""
        pages = self.first.pages
        return bool(self.pages and pages and pages == self.second.pages and pages.run)

    @property
    def another_issue(self) -> bool:
        """Some journals begin each issue at page 1. Further on in a volume, another issue is only a slip."""
        pages = self.first.pages or self.second.pages
        return self.issue is False and not (pages and self.pages and pages.first > _LONGEST_ISSUE)

    @property
    def same_article_pages(self) -> bool:
        """The same run of several pages, which two articles cannot share as letters and abstracts do."""
        is_own = not self.from_page_one or bool(self.doi)
        return self.same_place and self.same_run and is_own and not self.another_issue

    @property
    def pinpointed(self) -> bool:
        """Surely one place in one volume, so that even abstracts that differ are the databases' doing."""
        return self.same_article_pages and bool(self.doi or (self.journal and self.volume and self.issue))

    @property
    def telling_pages(self) -> bool:
        """Pages on which a reprint or a journal version of the paper would not fall as well."""
        pages = self.first.pages
        if not (pages and self.pages) or pages.first <= _OPENING_PAGE or self.another_issue:
            return False
        # Some exports give a conference paper's first page alone.
        return self.same_run or bool(self.conference and self.year and pages.first >= _FAR_INTO_A_VOLUME)

    @property
    def conference(self) -> bool:
        return self.first.conference or self.second.conference

    @property
    def full_paper(self) -> bool:
        """Whether the DOI can be taken for one paper's own, and not for that of a page of abstracts."""
        return not self.meeting and any(p.pages and p.pages.run for p in (self.first, self.second))

    @property
    def meeting(self) -> bool:
        """Conference abstracts share pages and DOIs, and one team often presents several alike."""
        if self.doi and any(p.conference and not p.meeting and p.pages for p in (self.first, self.second)):
            # The other gives a full paper's number, or its first page alone.
            return False
        return self.first.meeting or self.second.meeting

    @property
    def years_apart(self) -> int:
        return abs(self.first.year - self.second.year) if self.first.year and self.second.year else 0


def gather(first: Profile, second: Profile, title: Likeness) -> Evidence:
    return Evidence(
        first,
        second,
        title,
        pmid=_equal(first.pmid, second.pmid),
        doi=_equal(first.doi, second.doi),
        authors=_same_authors(first.names, second.names),
        year=_same_year(first, second),
        journal=same_venue(first.journal, second.journal),
        volume=_equal(first.volume, second.volume),
        issue=_equal(first.issue, second.issue),
        pages=_same_pages(first, second),
    )


def _equal(first: object, second: object) -> bool | None:
    return first == second if first and second else None


def _same_year(first: Profile, second: Profile) -> bool | None:
    if first.held and second.held:
        return first.held == second.held
    return _equal(first.year, second.year) or _equal(first.held or first.year, second.held or second.year)


def _same_authors(first: tuple[str, ...], second: tuple[str, ...]) -> bool | None:
    if not first or not second:
        return None
    if first == second:
        return True
    fewer, more = sorted((set(first), set(second)), key=len)
    shared = sum(name in more or any(_respelt(name, other) for other in more) for name in fewer)
    if shared > len(fewer) / 2:
        return True
    # Accents are lost or spelt out: Muller, Mueller, Mller.
    if Indel.normalized_similarity("".join(first), "".join(second)) >= 0.85:
        return True
    same_lead = Indel.normalized_similarity(first[0], second[0]) >= 0.85
    return None if same_lead or shared >= 3 else False


def _respelt(name: str, other: str) -> bool:
    return len(name) >= 5 and Indel.normalized_similarity(name, other) >= 0.85


def _same_pages(first: Profile, second: Profile) -> bool | None:
    one, other = first.pages, second.pages
    if one is None or other is None:
        return None
    if one.first == other.first:
        # In many proceedings, every paper begins at page 1.
        return None if one.first == 1 and (first.conference or second.conference) else True
    if max(one.first, other.first) <= min(one.last, other.last) or one.article_number != other.article_number:
        return None
    # Articles in press, and those with a number instead of pages, are often given as starting on page 1.
    return None if 1 in (one.first, other.first) and first.meeting == second.meeting else False
