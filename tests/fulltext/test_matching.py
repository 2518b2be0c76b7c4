import csv
import json
import lzma
from dataclasses import replace
from itertools import islice

import pytest

from picodesk.domain import Reference
from picodesk.fulltext import Matcher, Pdf, identify
from tests.fulltext.articles import FILLER, first_page, write_pdf

TRIAL = Reference(
    title="Walking against stretching for hypertension in older adults: a randomised trial at 2 years",
    authors=("Müller, Ana", "Okafor, Ben", "van der Berg, Cas"),
    year=2019,
    journal="Journal of Invented Medicine",
    volume="12",
    pages="101-109",
    doi="10.5555/walk-2019.12",
)
NO_DOI = replace(TRIAL, doi=None)


def identity_of(path):
    pdf = Pdf(path)
    return identify(path.name, pdf.metadata(), [pdf.content(at) for at in range(pdf.page_count)])


@pytest.fixture
def match(tmp_path):
    def run(library, *pages, name="a.pdf"):
        path = write_pdf(tmp_path / name, *(pages or [first_page(TRIAL)]))
        return Matcher(enumerate(library, 1)).match(identity_of(path))

    return run


@pytest.mark.parametrize(
    "reference",
    [
        TRIAL,
        NO_DOI,
        Reference(doi="10.5555/WALK-2019.12"),
        replace(TRIAL, title="[Gehen oder Dehnen]"),
        replace(NO_DOI, title=TRIAL.title.upper().replace("ISED", "IZED") + ". [Review] [12 refs]"),
        replace(NO_DOI, authors=("Muller A", "Okafor BC", "van der Berg C"), year=2020),
        replace(NO_DOI, authors=()),
    ],
)
def test_a_reference_matches_however_a_database_wrote_it(match, study, reference):
    assert match([study(1), reference]).id == 2


@pytest.mark.parametrize(
    "other",
    [
        replace(NO_DOI, title=TRIAL.title.replace("2 years", "5 years")),
        replace(NO_DOI, title=TRIAL.title.replace("hyper", "hypo")),
        replace(NO_DOI, title=TRIAL.title.replace("Walking", "Talking")),
        replace(NO_DOI, title=TRIAL.title + ": study protocol"),
        replace(NO_DOI, title="Correction: " + TRIAL.title),
        replace(NO_DOI, title=TRIAL.title.partition(":")[0]),
        replace(NO_DOI, authors=("Smith, J.",)),
        replace(NO_DOI, year=2012),
        replace(NO_DOI, journal="Heart Meetings", publication_types=("Conference Abstract",)),
        replace(TRIAL, doi="10.5555/walk-2019.1"),
    ],
)
def test_a_near_twin_is_only_suggested_and_never_beats_the_article(match, other):
    assert match([other])[::2] == (None, (1,))
    assert match([other, NO_DOI]).id == match([other, TRIAL]).id == 2


def test_a_cited_article_is_no_match(match, study):
    cited = (8, f"Müller A, Okafor B, van der Berg C.\n{TRIAL.title}\n2019. doi:{TRIAL.doi}")
    assert match([TRIAL], first_page(study(1), cited)).id is None
    assert match([TRIAL], first_page(study(1, doi=None), (12, "References"), cited)).id is None
    assert match([TRIAL, study(1)], first_page(study(1), cited)).id == 2


def test_a_manuscript_in_one_size_of_type_matches(match):
    assert match([NO_DOI], [(12, TRIAL.title), (12, "Ana Müller, Ben Okafor"), (12, FILLER * 9)]).id == 1


def test_two_articles_on_a_page_or_two_equal_references_are_left_to_the_reviewer(match, study):
    assert match([TRIAL, study(1)], first_page(TRIAL) + first_page(study(1))).id is None
    assert match([NO_DOI, NO_DOI]) == (None, "Several references fit", (1, 2))


def test_a_scan_is_suggested_by_its_file_name(match):
    assert match([TRIAL], [], name=f"Müller - 2019 - {TRIAL.title[:50]}.pdf")[::2] == (None, (1,))


def test_a_reference_that_comes_back_is_recognised(study):
    matcher = Matcher([(1, TRIAL), (2, study(2, doi=TRIAL.doi)), (3, study(3, doi=None))])
    assert matcher.same_as(replace(TRIAL, title=TRIAL.title + ".")) == matcher.same_as(NO_DOI) == 1
    assert matcher.same_as(study(3)) == 3
    assert matcher.same_as(study(4, doi=TRIAL.doi)) is None


def test_real_articles_among_thousands(shared_data):
    with (shared_data / "pdfs" / "index.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    with lzma.open(shared_data / "medline" / "medline-01.jsonl.xz", "rt", encoding="utf-8") as file:
        others = [
            (0, Reference(r["title"], authors=tuple(r["authors"])))
            for r in map(json.loads, islice(file, 5000))
        ]
    identities = [identity_of(shared_data / "pdfs" / row["file"]) for row in rows]
    for has_dois in (True, False):
        own = [
            Reference(
                r["title"], "", tuple(r["authors"].split("; ")), int(r["year"]), doi=r["doi"] * has_dois
            )
            for r in rows
        ]
        matcher = Matcher([*others, *enumerate(own, 1)])
        assert [matcher.match(identity).id for identity in identities] == list(range(1, 21))
    strangers = Matcher(others)
    assert {strangers.match(identity).id for identity in identities} == {None}
