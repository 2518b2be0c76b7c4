from dataclasses import replace
from itertools import permutations
from pathlib import Path

import pytest

from picodesk.domain import Reference
from picodesk.duplicates import find_duplicates
from picodesk.formats import read_file

TITLE = "Quiet corners: designing rest for couriers who never log off"
ABSTRACT = (
    "We followed forty invented couriers through a winter and asked where they rest between orders. "
    "Most named doorways. We describe a map of quiet corners, and what the couriers made of it."
)
PAPER = Reference(
    title=TITLE,
    authors=("Fennimoor, Ida", "Galbrook, Rurik"),
    year=2019,
    journal="Proceedings of the 40th International Conference on Imaginary Systems",
    pages="152-160",
    doi="10.1000/123.456",
    publication_types=("Conference Paper",),
)
NO_DOI = replace(PAPER, doi=None)
UNPAGED = replace(NO_DOI, pages="")
COLUMN = Reference(authors=("Editor, Ed",), year=2019, journal="Harbour Medicine", volume="11", pages="1-4")


def outcome(first, second):
    matches = find_duplicates([first, second])
    return "grouped" if matches.groups else "suggested" if matches.suggestions else "apart"


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).with_name("files").glob("*.ris")), ids=lambda path: path.stem
)
def test_exports_that_once_went_wrong(path):
    matches = find_duplicates([entry.reference for entry in read_file(path).entries])
    assert matches.groups == ([] if path.stem.startswith("distinct") else [(0, 1)])


@pytest.mark.parametrize(
    ("base", "changes"),
    [
        (PAPER, {"journal": "Sound and Speech", "volume": "2019-May", "pages": "1-9"}),
        (PAPER, {"journal": "Sound and Speech", "pages": "12:1-12:9", "year": 2020}),
        (PAPER, {"journal": "Lecture Notes in Computer Science", "volume": "11566 LNCS", "pages": ""}),
        (replace(PAPER, volume="1"), {"journal": "Sound and Speech", "volume": "27"}),
        (PAPER, {"title": "Quiet Corners", "journal": "Sound and Speech"}),
        (PAPER, {"title": TITLE.replace("rest", "rest (TM)").replace("couriers", "couriers&#x2026;")}),
        (PAPER, {"title": TITLE.replace("designing", "design"), "journal": "Sound and Speech"}),
        (replace(PAPER, title="Rest for couriers"), {"journal": "Sound and Speech", "pages": ""}),
        (NO_DOI, {"journal": "Sound and Speech", "volume": "27", "year": 2020}),
        (NO_DOI, {"year": 2020}),
        (NO_DOI, {"journal": "Sound and Speech", "pages": "152"}),
        (replace(PAPER, volume="1", pages=""), {"volume": "27"}),
        (NO_DOI, {"pages": "pp. 152-+", "journal": "ICIS 2019: Fortieth Conference"}),
        (UNPAGED, {"journal": "ICIS 2019 Proceedings"}),
        (UNPAGED, {"journal": "Int. Conf. Imag. Syst."}),
        (UNPAGED, {"journal": f"{PAPER.journal}, ICIS 2019", "year": 2020}),
        (UNPAGED, {"journal": "Research Papers"}),
        (UNPAGED, {"title": f"{TITLE} Completed Research Paper"}),
        (UNPAGED, {"title": TITLE.replace("couriers", "courier")}),
        (replace(PAPER, pages="1-27"), {"pages": "158"}),
        (PAPER, {"authors": (), "journal": "Sound and Speech"}),
        (UNPAGED, {"journal": "2019 IEEE International Conference on Imaginary Systems (ICIS)"}),
        (UNPAGED, {"journal": "ACM International Conference Proceeding Series", "volume": "Part F1481"}),
        (UNPAGED, {"journal": "", "publication_types": ()}),
        (replace(UNPAGED, title="Rest for couriers"), {"journal": "ICIS 2019 Proceedings"}),
        (replace(UNPAGED, abstract=f"{ABSTRACT} © 2019 The Imaginary Society."), {"abstract": ABSTRACT[:90]}),
    ],
    ids=lambda value: str(value) if isinstance(value, dict) else "",
)
def test_databases_cite_one_conference_paper_differently(base, changes):
    assert outcome(base, replace(base, **changes)) == "grouped"


@pytest.mark.parametrize(
    ("base", "changes"),
    [
        (UNPAGED, {"journal": "European Conference on Imaginary Systems"}),
        (UNPAGED, {"journal": "Companion of the International Conference on Imaginary Systems"}),
        (UNPAGED, {"journal": PAPER.journal.replace("40th", "41st"), "year": 2020}),
        (UNPAGED, {"journal": "Imaginary Systems Journal", "volume": "7", "publication_types": ()}),
        (replace(UNPAGED, journal=""), {"journal": "Work Studies", "publication_types": ("Article",)}),
        (replace(NO_DOI, pages="1-9"), {"journal": "Work Studies", "volume": "7", "publication_types": ()}),
        (PAPER, {"doi": "10.1000/789", "journal": "Work Studies"}),
        (PAPER, {"title": "Loud corners: where dispatchers take their calls", "pages": "161-170"}),
        (
            replace(UNPAGED, journal="", publication_types=("Thesis",)),
            {"journal": "Work", "publication_types": ()},
        ),
    ],
    ids=lambda value: str(value) if isinstance(value, dict) else "",
)
def test_another_version_of_a_paper_is_never_grouped_with_it(base, changes):
    base = replace(base, abstract=ABSTRACT)
    assert outcome(base, replace(base, **changes)) != "grouped"


FROM_ONE = replace(NO_DOI, pages="1-6")
IN_JOURNAL = replace(COLUMN, title=TITLE, issue="2", pages="")
LONGER = f"{TITLE} in winter"
OTHER_ABSTRACT = (
    "Ferries carry radios that nobody patches. We train a small network on their traffic and show that "
    "it finds nine in ten attacks, at a cost that a harbour master can bear for years."
)
TOLD, TOLD_OTHERWISE = {"abstract": ABSTRACT}, {"abstract": OTHER_ABSTRACT}
# One team's papers, as a base and what each of two changes in it.
SIBLINGS = {
    "every paper starts at page 1": (FROM_ONE, {}, {"title": LONGER}),
    "page 1 and a word put in": (FROM_ONE, {}, {"title": TITLE.replace("rest", "paid rest")}),
    "page 1 of two conferences": (FROM_ONE, TOLD, TOLD_OTHERWISE | {"journal": ""}),
    "page 1 of a journal": (replace(IN_JOURNAL, pages="1-12"), {}, {"title": "[A study of ferries]"}),
    "a book's first chapter": (
        replace(NO_DOI, pages="3-14", journal="Lecture Notes in Computer Science"),
        {"volume": "111"},
        {"volume": "122", "year": 2020},
    ),
    "volume 1 of each year": (replace(UNPAGED, volume="1"), {}, {"year": 2020}),
    "same pages, no issue": (
        replace(IN_JOURNAL, pages="42-47"),
        TOLD | {"issue": ""},
        TOLD_OTHERWISE | {"title": LONGER},
    ),
    "one letter": (UNPAGED, {"title": f"{TITLE} in Ireland"}, {"title": f"{TITLE} in Iceland"}),
    "one letter of a short title": (UNPAGED, {"title": "Rest in Ireland"}, {"title": "Rest in Iceland"}),
    "a sign": (UNPAGED, {"title": f"{TITLE} in C++"}, {"title": f"{TITLE} in C#"}),
    "a decimal point": (UNPAGED, {"title": f"{TITLE} at 2.5 GHz"}, {"title": f"{TITLE} at 25 GHz"}),
    "a poster": (UNPAGED, TOLD, TOLD | {"title": f"Poster: {TITLE}"}),
    "a replication": (UNPAGED, TOLD, TOLD | {"title": f"{TITLE}: a replication"}),
    "lettered parts": (UNPAGED, TOLD | {"title": f"{TITLE}, part A"}, TOLD | {"title": f"{TITLE}, part B"}),
    "the volume's DOI": (replace(PAPER, pages=""), {}, {"title": LONGER}),
    "one template": (
        UNPAGED,
        {"abstract": f"{ABSTRACT} {OTHER_ABSTRACT} Of 40, 12 slept."},
        {"abstract": f"{ABSTRACT} {OTHER_ABSTRACT} Of 52, 31 slept.", "title": LONGER},
    ),
    "one country": (UNPAGED, {"journal": "Conference on Boats, USA"}, {"journal": "Symposium on Nets, USA"}),
    "a column's page 1": (replace(COLUMN, title="Editorial"), {"issue": "1"}, {}),
}


@pytest.mark.parametrize(("base", "one", "other"), SIBLINGS.values(), ids=SIBLINGS)
def test_one_teams_papers_are_never_grouped(base, one, other):
    assert outcome(replace(base, **one), replace(base, **other)) != "grouped"


@pytest.mark.parametrize(
    ("one", "other", "sparse"),
    [
        (TOLD, TOLD_OTHERWISE, {}),
        (TOLD, TOLD | {"year": 2020}, TOLD | {"year": None}),
        (
            TOLD | {"journal": "", "publication_types": ("Thesis",)},
            TOLD,
            TOLD | {"journal": "", "publication_types": ()},
        ),
    ],
)
def test_a_sparse_record_does_not_chain_two_papers_together(one, other, sparse):
    papers = [replace(UNPAGED, **changes) for changes in (one, other, sparse)]
    for order in permutations(range(3)):
        groups = find_duplicates([papers[at] for at in order]).groups
        assert not any({order.index(0), order.index(1)} <= set(group) for group in groups)


@pytest.mark.parametrize("title", ["Editorial", "Message from the editors of Harbour Medicine"])
def test_a_regular_column_is_not_grouped_across_issues(title):
    column = replace(COLUMN, title=title, abstract=ABSTRACT, issue="1")
    assert outcome(column, replace(column, issue="2")) != "grouped"
    assert outcome(column, replace(column, journal="Harb Med")) == "grouped"


@pytest.mark.parametrize("issue", ["", "1", "2"])
def test_a_misplaced_abstract_does_not_join_two_titles(issue):
    article = replace(COLUMN, title=TITLE, abstract=ABSTRACT, issue="1", pages="42-47")
    assert (
        outcome(article, replace(article, title="Shift rotas on island routes", issue=issue)) == "suggested"
    )


def test_a_record_joins_a_group_that_knows_its_proceedings_under_two_names():
    other_name = replace(PAPER, journal="Conference on Sound and Speech")
    for references in permutations([PAPER, other_name, UNPAGED]):
        assert find_duplicates(references).groups == [(0, 1, 2)]
