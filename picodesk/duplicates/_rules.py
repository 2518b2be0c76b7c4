"""The rules that judge one pair. docs/duplicates.md gives them in words."""

from collections.abc import Iterable
from dataclasses import dataclass

from ._evidence import Evidence, gather
from ._profiles import Profile
from ._titles import Likeness, compare_titles, lacks_subtitle, names_a_version, only_garbled, spelt_alike


@dataclass(frozen=True, slots=True)
class Sure:
    # A record that matches two different publications joins the one with the stronger match.
    strength: int


@dataclass(frozen=True, slots=True)
class Doubtful:
    reason: str


# None: nothing suggests that they are the same publication.
Judgement = Sure | Doubtful | None


def judge(first: Profile, second: Profile) -> Judgement:
    if first.registration or second.registration:
        return _judge_registration(first, second)
    title = compare_titles(first.title, second.title)
    if title is Likeness.UNRELATED and not _linked(first, second):
        return None
    pair = gather(first, second, title)
    if pair.pmid:
        return _judge_same_pmid(pair)
    if first.title.notice != second.title.notice:
        if pair.same_place and pair.authors and title >= Likeness.REWORDED:
            return Doubtful("Same authors and page, but one may be a correction, comment or reply")
        return None
    if title is not Likeness.SAME:
        return _judge_different_titles(pair)
    if first.title.specific and second.title.specific and not first.title.notice:
        return _judge_same_title(pair)
    return _judge_generic_title(pair)


def contradict(pairs: Iterable[tuple[Profile, Profile]]) -> bool:
    """Whether two groups must stay apart though two of their records match, given the pairs between them."""
    agreeing: set[str] = set()
    differing: set[str] = set()
    for first, second in pairs:
        pair = gather(first, second, compare_titles(first.title, second.title))
        fields = {
            "authors": pair.authors,
            "journals": pair.journal,
            "volumes": pair.volume,
            "pages": pair.pages,
            "year": pair.year,
            "abstract": pair.abstract,
        }
        agreeing.update(name for name, agrees in fields.items() if agrees)
        if isinstance(judge(first, second), Sure):
            continue
        if (
            first.title.notice != second.title.notice
            or first.registration != second.registration
            or pair.title is Likeness.SIBLING
            or (pair.journal is None and not pair.doi and _two_versions(pair))
            or (pair.title < Likeness.SAME and pair.abstract is False and not pair.same_article_pages)
        ):
            return True
        differing.update(
            _differences(pair), (n for n in ("authors", "year", "abstract") if fields[n] is False)
        )
    # A group may know its proceedings under two names: a record need only agree with one of them.
    return bool(differing - agreeing)


def _linked(first: Profile, second: Profile) -> bool:
    """Whether anything but the title ties the two together; cheap, as most candidates end here."""
    return bool(
        (first.pmid and first.pmid == second.pmid)
        or (first.doi and first.doi == second.doi)
        or (first.pages and second.pages and first.pages.first == second.pages.first)
        or (first.opening and first.opening == second.opening)
    )


def _sure(pair: Evidence) -> Sure:
    details = (pair.authors, pair.year, pair.journal, pair.volume, pair.pages, pair.title is Likeness.SAME)
    return Sure(8 * bool(pair.pmid) + 3 * bool(pair.doi) + sum(map(bool, details)))


def _differences(pair: Evidence) -> list[str]:
    """The parts of the citation that point to different publications."""
    fields = {"PMIDs": pair.pmid, "DOIs": pair.doi, "pages": pair.pages}
    if not pair.same_place:
        fields |= {"journals": pair.journal, "volumes": pair.volume, "years": pair.years_apart < 2}
        if not pair.doi:
            fields["issues"] = pair.issue
    return [name for name, agrees in fields.items() if agrees is False]


def _but(agreement: str, differences: list[str]) -> Doubtful:
    *others, last = differences
    return Doubtful(f"{agreement}, but the {', '.join(others) + ' and ' if others else ''}{last} differ")


def _judge_registration(first: Profile, second: Profile) -> Judgement:
    if first.registration == second.registration:
        return Sure(8)
    other = second if first.registration else first
    if other.registration or other.journal.words or other.doi or other.pmid or not other.title.specific:
        return None
    if compare_titles(first.title, second.title) is Likeness.SAME:
        return Doubtful("Same title, but one is an entry in a trial register")
    return None


def _judge_same_pmid(pair: Evidence) -> Judgement:
    """Some exports put other numbers in the PMID field, so it needs a second witness."""
    untitled = not (pair.first.title.letters and pair.second.title.letters)
    if pair.title is Likeness.SAME or pair.doi:
        return _sure(pair)
    if pair.title is not Likeness.SIBLING and pair.first.title.notice == pair.second.title.notice:
        alike = untitled or pair.title >= Likeness.REWORDED or (pair.authors and pair.year)
        if pair.same_place or pair.abstract or (alike and not _differences(pair)):
            return _sure(pair)
    return Doubtful("Same PMID, but the titles differ")


def _judge_same_title(pair: Evidence) -> Judgement:
    differences = _differences(pair)
    if pair.authors is False and not _credited_differently(pair):
        # Letters about one paper share its title, and often a page and a DOI.
        return None if differences and not pair.doi else _but("Same title", ["authors", *differences])
    if differences:
        return _judge_different_citations(pair, differences)
    if pair.doi:
        return _sure(pair)
    abstract = pair.abstract
    if not (spelt_alike(pair.first.title, pair.second.title) or abstract or _own_page(pair)):
        return Doubtful("The titles differ by a letter or a sign, with too little else to compare")
    if pair.same_place:
        # A regular column can keep its title, author and page from one issue to the next.
        column = pair.another_issue and not (pair.same_run and pair.authors and abstract is not False)
        return _but("Same title", ["issues"]) if column else _sure(pair)
    if pair.telling_pages and pair.authors:
        return _sure(pair)
    if pair.year is False and not pair.same_edition and not (abstract and _ahead_of_print(pair)):
        return _but("Same title", ["years"])
    # Some databases write their own abstracts.
    one_issue = pair.authors and pair.journal and pair.volume and pair.issue and pair.year
    if abstract is False and (not one_issue or pair.meeting or pair.conference):
        return _but("Same title", ["abstracts"])
    if versions := _two_versions(pair):
        return Doubtful(f"Same title, but one may be {versions}")
    if abstract or (pair.authors and (pair.year or pair.volume)) or (pair.journal and pair.volume):
        return _sure(pair)
    return Doubtful("Same title, with too little else to compare")


def _own_page(pair: Evidence) -> bool:
    return bool(pair.pages) and not pair.from_page_one


def _credited_differently(pair: Evidence) -> bool:
    """Whether it is one paper all the same, as when one database names a study group and one its members."""
    if (pair.doi or pair.same_place) and pair.abstract:
        return True
    return pair.same_article_pages and pair.first.by_group != pair.second.by_group and not pair.meeting


def _ahead_of_print(pair: Evidence) -> bool:
    placed = [bool(p.volume or p.issue) for p in (pair.first, pair.second)]
    return bool(
        pair.journal and pair.authors and placed[0] != placed[1] and not (pair.conference or pair.meeting)
    )


def _two_versions(pair: Evidence) -> str:
    """What else a pair with no shared DOI or page may be, if the kinds of publication differ."""
    first, second = pair.first, pair.second
    if pair.volume and pair.journal:
        return ""
    if first.meeting != second.meeting and not pair.abstract:
        return "a conference abstract and the other its paper"
    if pair.journal:
        return ""
    for one, other in ((first, second), (second, first)):
        if other.journal.words or other.volume:
            if one.early_version and not other.early_version:
                return "a thesis or preprint and the other its paper"
            if one.conference and not (other.conference or other.meeting or pair.volume):
                return "a conference paper and the other its journal version"
    return ""


def _judge_different_citations(pair: Evidence, differences: list[str]) -> Judgement:
    if _cited_differently(pair, differences):
        return _sure(pair)
    elsewhere = pair.journal is False and False in (pair.pages, pair.volume) and not pair.same_run
    if pair.doi or (not elsewhere and (pair.authors or pair.abstract)):
        return _but("Same title", differences)
    return None


def _cited_differently(pair: Evidence, differences: list[str]) -> bool:
    """Whether, with one title, the differences can be put down to the databases."""
    if pair.pmid is not None:
        return False
    if pair.doi is False:
        # A publisher, or an archive such as JSTOR, can issue a second DOI.
        witness = pair.abstract or (pair.abstract is None and pair.same_article_pages and pair.journal)
        return bool(differences == ["DOIs"] and pair.same_place and pair.authors and witness)
    if pair.doi and len(differences) == 1 and not pair.meeting:
        return bool(pair.authors or pair.abstract or (pair.authors is None and pair.same_run))
    if pair.doi and pair.authors and pair.abstract and not pair.meeting:
        return True
    if pair.years_apart > 1 or not (pair.authors or (pair.doi and (pair.abstract or pair.same_run))):
        return False
    if pair.doi:
        # Proceedings go by many names and volume numbers, and each database pages them in its own way.
        return pair.pages is True or (
            (pair.conference or bool(pair.abstract))
            and (pair.pages is None or not pair.meeting)
            and pair.abstract is not False
        )
    if pair.telling_pages:
        return True
    if pair.volume and pair.year and not pair.meeting and not pair.another_issue:
        if differences == ["journals"]:
            return bool(pair.abstract or (pair.issue and pair.abstract is None))
        return bool(differences == ["pages"] and pair.journal and pair.abstract and pair.full_paper)
    return False


def _judge_generic_title(pair: Evidence) -> Judgement:
    """A title like "Editorial" or "Asthma" says little, so the rest must identify the publication."""
    differences = _differences(pair)
    titles = pair.first.title, pair.second.title
    titled = not (pair.first.title.heading or pair.first.title.notice)
    if differences and pair.authors and (pair.doi or titled) and _cited_differently(pair, differences):
        return _sure(pair)
    if pair.authors is False:
        differences.append("authors")
    if not pair.doi:
        # An editorial has the same author and pages in issue after issue.
        recurring = {"issues": not pair.another_issue, "years": None if pair.same_edition else pair.year}
        differences += [name for name, same in recurring.items() if same is False and name not in differences]
    if differences:
        likely = pair.doi or (pair.authors and pair.volume and pair.journal and len(differences) == 1)
        return _but("Same short title", differences) if likely or (titled and pair.abstract) else None
    abstract = pair.abstract
    if pair.same_article_pages or (abstract and pair.year is not False and not _two_versions(pair)):
        return _sure(pair)
    if pair.doi and (pair.authors or abstract is not False):
        return _sure(pair)
    if pair.authors and abstract is not False:
        one_conference = pair.journal and pair.year and pair.first.conference and pair.second.conference
        # Each issue may begin with a page 1.
        one_page = pair.same_place and (_own_page(pair) or pair.issue)
        if one_page or (titled and one_conference and not pair.meeting and spelt_alike(*titles)):
            return _sure(pair)
    if pair.doi or pair.same_place or abstract or (pair.authors and pair.year):
        return Doubtful("Same short title, with too little else to be sure")
    return None


def _judge_different_titles(pair: Evidence) -> Judgement:
    first, second = pair.first.title, pair.second.title
    untitled = not (first.letters and second.letters)
    if differences := _differences(pair):
        shortened = pair.title is Likeness.EXTENDED or _garbled(pair)
        identified = pair.authors and (pair.doi or pair.same_run) and pair.full_paper
        if shortened and identified and pair.abstract is not False and _cited_differently(pair, differences):
            return _sure(pair)
        slip = len(differences) == 1 and pair.journal is not False
        if pair.title >= Likeness.REWORDED and pair.authors and (pair.doi or pair.same_run or slip):
            return _but("Similar titles and the same authors", differences)
        return None
    if pair.authors is False:
        if pair.same_article_pages and pair.title >= Likeness.REWORDED:
            return _but("Similar titles and the same pages", ["authors"])
        return None
    if pair.title is Likeness.SIBLING:
        return _but("Same pages", ["numbers in the titles"]) if pair.same_article_pages else None
    if _title_variant(pair, untitled):
        return _sure(pair)
    if pair.abstract:
        return _but("Same abstract", ["titles"])
    if pair.title >= Likeness.REWORDED and (pair.doi or pair.same_place or (pair.authors and pair.year)):
        return Doubtful("Similar titles, and nothing in the citations differs")
    if pair.same_article_pages or (pair.same_place and pair.authors and not pair.meeting):
        return _but("Same journal and page", ["titles"])
    if pair.doi and not pair.meeting and (untitled or pair.authors) and pair.abstract is None:
        return _but("Same DOI", ["titles"])
    return None


def _title_variant(pair: Evidence, untitled: bool) -> bool:
    """Whether the rest is strong enough to put a difference in the titles down to the databases."""
    identified = pair.same_article_pages or (pair.doi and not pair.meeting)
    if untitled:
        return bool(pair.doi and (pair.abstract or (pair.authors and pair.same_place and not pair.meeting)))
    if not pair.authors:
        return False
    if pair.first.title.notice == "correction":
        # Each database words a correction's title in its own way.
        return bool(pair.doi and pair.same_place)
    if pair.title is Likeness.EXTENDED or _garbled(pair):
        return _shortened_or_mistyped(pair, bool(identified))
    if not identified or pair.meeting:
        return False
    # Each database makes its own translation.
    if pair.first.title.translated or pair.second.title.translated:
        return True
    # A database can give one article's abstract to another, so unrelated titles need the DOI as well.
    if pair.title is Likeness.UNRELATED:
        return bool(pair.doi and pair.abstract)
    return bool(pair.abstract or (pair.doi and pair.same_article_pages and pair.abstract is None))


def _shortened_or_mistyped(pair: Evidence, identified: bool) -> bool:
    """One team's papers can have titles of which one holds the other, so the rest must rule that out."""
    titles = pair.first.title, pair.second.title
    if pair.abstract is False:
        return pair.pinpointed
    if pair.same_article_pages or (identified and pair.full_paper):
        return True
    if names_a_version(*titles):
        return False
    if pair.abstract is None:
        # A DOI can be that of a whole volume, or of a page of letters.
        is_one_page = any(p.pages and not p.pages.run for p in (pair.first, pair.second))
        return identified and pair.title is Likeness.EXTENDED and lacks_subtitle(*titles) and not is_one_page
    together = pair.doi or pair.same_place or (pair.journal and pair.year and not pair.meeting)
    return bool(together and not pair.another_issue and (pair.doi or pair.same_figures))


def _garbled(pair: Evidence) -> bool:
    return pair.title is Likeness.REWORDED and only_garbled(pair.first.title, pair.second.title)
