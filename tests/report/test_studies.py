"""Studies, their evidence table and its map, and what the report makes of them."""

import csv
import json
from dataclasses import replace

import pytest
from python_calamine import CalamineWorkbook

from picodesk import cli
from picodesk import review as verbs
from picodesk.domain import Element, Reference, Span, Stage, UserError, Verdict
from picodesk.report import Cell
from picodesk.review import Review
from picodesk.review._handing_in.counting import flow
from picodesk.review._handing_in.exporting import export_evidence
from picodesk.review._library.sources import save_description
from picodesk.review._library.updating import start_update
from picodesk.review._studies import columns, linking
from picodesk.review._studies.citing import short_name
from picodesk.review._studies.evidence import confirm_cells, evidence_table, reset_cells, row_of, write_cells
from picodesk.review._studies.listing import studies
from picodesk.review._studies.mapping import evidence_map
from picodesk.review._studies.suggesting import suggested_links
from picodesk.review._tagging.correcting import correct_span

ABSTRACT = "We randomised 240 adults with migraine to sumatriptan or placebo, and measured pain relief."
MARKED = {
    "240 adults with migraine": (Element.P, None),
    "240": (Element.P, "sample-size"),
    "sumatriptan": (Element.I, None),
    "placebo": (Element.I, "control"),
    "pain relief": (Element.O, None),
}
TEAM = ("Okafor, N.", "Lindqvist, B.", "Moreau, C.")


def span(words):
    return Span("abstract", ABSTRACT.index(words), ABSTRACT.index(words) + len(words), *MARKED[words])


def tag(review, *ids):
    references = review.file.library.references(ids)
    review.file.derived.save_spans("a test", references, dict.fromkeys(ids, tuple(map(span, MARKED))))


def assess(review, ids, verdict="include", *reasons):
    verbs.decide(review, ids, "include")
    verbs.decide(review, ids, verdict, reasons=reasons, stage=Stage.FULL_TEXT)


def linked(review):
    return sorted(sorted(study.ids) for study in studies(review) if len(study.ids) > 1)


def html_of(review):
    verbs.write_report(review, path := review.path.with_suffix(".html"))
    return path.read_text(encoding="utf-8")


@pytest.fixture
def review(review_of, study):
    """Six reports, of which 1 to 4 are included, and the first is tagged."""
    made = review_of([study(1, abstract=ABSTRACT), *map(study, range(2, 8))])
    assess(made, [1, 2, 3, 4])
    assess(made, [5, 6], "exclude", "Wrong population")
    tag(made, 1)
    return made


def test_linked_reports_are_one_study_which_is_included_if_any_of_them_is(review):
    linking.link_reports(review, [1, 2])
    linking.link_reports(review, [5, 2])
    assert linked(review) == [[1, 2, 5]]
    assert (flow(review.ledger).studies, flow(review.ledger).full_texts.included) == (3, 4)
    page = html_of(review)
    assert "The 4 included reports describe 3 studies." in page
    assert page.count("Wrong population (another report of this study is included)") == 1
    verbs.undo(review)
    assert linked(review) == [[1, 2]]
    with pytest.raises(UserError, match="First include it"):
        linking.link_reports(review, [1, 7])


def test_unlinking_the_report_that_joined_two_studies_leaves_the_rest_together(review):
    for pair in ([1, 2], [3, 4], [2, 3]):
        linking.link_reports(review, pair)
    linking.unlink_report(review, 3)
    assert linked(review) == [[1, 2, 4]]
    verbs.decide(review, [2], "exclude")
    assert linked(review) == [[1, 4]]


def test_links_survive_an_export_and_come_back_from_a_colleague(review, review_of, tmp_path):
    linking.link_reports(review, [1, 2])
    verbs.export_records(review, tmp_path / "all.ris")
    verbs.import_files(other := review_of(), [tmp_path / "all.ris"], adopt=True)
    assert linked(other) == [[1, 2]]
    review.save_copy(tmp_path / "copy.picodesk")
    with Review(tmp_path / "copy.picodesk", "Reviewer B") as copy:
        linking.link_reports(copy, [3, 2])
        write_cells(copy, row_of(copy, 4).study, {columns.add_column(copy, "Country"): "Peru"})
    write_cells(
        review, row_of(review, 4).study, {(country := columns.add_column(review, "Country")): "Chile"}
    )
    verbs.merge(review, tmp_path / "copy.picodesk")
    assert linked(review) == [[1, 2, 3]]
    assert columns.columns(review.ledger)[6:] == [country]
    assert row_of(review, 4).cells[country] == Cell("Chile\nPeru", checked=False, differs=True)


def test_a_study_is_named_after_its_earliest_paper_unless_another_is_chosen(review_of, study):
    abstract = study(1, authors=("Early, A.",), year=2001, publication_types=("Conference Abstract",))
    papers = [study(number, authors=("Paper, B.",), year=2003) for number in (2, 3)]
    assess(review := review_of([abstract, *papers]), [1, 2, 3])
    linking.link_reports(review, [1, 2])
    assert [each.name for each in studies(review)] == ["Paper 2003a", "Paper 2003b"]
    linking.make_main_report(review, 1)
    assert [(each.name, each.ids) for each in studies(review)] == [
        ("Early 2001", (1, 2)),
        ("Paper 2003", (3,)),
    ]


@pytest.mark.parametrize(
    "author", ["van Dijk, Anna", "van Dijk AB", "A. B. van Dijk", "Anna B van Dijk", "Anna van Dijk"]
)
def test_the_surname_is_found_however_it_is_written(author):
    assert short_name(Reference(authors=(author,), year=2020)) == "van Dijk 2020"


def test_links_are_suggested_from_registrations_authors_and_sample_sizes(review_of, study):
    def citing(number, registration, **changes):
        return replace(made := study(number, **changes), abstract=f"{made.abstract} {registration}.")

    references = [
        citing(1, "NCT01234567"),
        Reference(title="A register's entry", identifiers=(("registration", "NCT01234567"),)),
        study(3, authors=TEAM, abstract=ABSTRACT),
        study(
            4, authors=("Okafor N", "Lindqvist B"), abstract=f"{ABSTRACT} A year later, half had relapsed."
        ),
        # One team and one title, but two trials.
        citing(5, "NCT07654321", authors=("Ito, K.", "Shah, R."), title="Ginger for nausea in pregnancy"),
        citing(6, "NCT07654322", authors=("Ito, K.", "Shah, R."), title="Ginger for nausea after pregnancy"),
        citing(7, "NCT01234567, NCT07654321, NCT07654322 and NCT00000001 were pooled"),
    ]
    verbs.decide(review := review_of(references, keep_duplicates=True), range(1, 8), "include")
    tag(review, 3, 4)
    assert [(*each.ids, each.reason) for each in suggested_links(review)] == [
        (1, 2, "Both give the registration number NCT01234567."),
        (3, 4, "They share 2 authors, and both report 240 participants."),
    ]
    linking.link_reports(review, [1, 2])
    linking.keep_studies_apart(review, 3, 4)
    assert not suggested_links(review)
    linking.unlink_report(review, 2)
    assert not suggested_links(review)


def test_cells_follow_the_spans_until_they_are_confirmed(review):
    row = row_of(review, 1)
    assert [*row.unchecked.values()][1:] == [
        "240",
        "240 adults with migraine",
        "sumatriptan",
        "placebo",
        "pain relief",
    ]
    confirm_cells(review, row, [columns.INTERVENTION])
    for words in ("sumatriptan", "pain relief"):
        correct_span(review, 1, span(words), None)
    cells = row_of(review, 1).cells
    assert (cells[columns.INTERVENTION], cells[columns.OUTCOMES]) == (Cell("sumatriptan"), Cell("", False))
    reset_cells(review, row.study, [columns.INTERVENTION])
    assert row_of(review, 1).cells[columns.INTERVENTION] == Cell("", checked=False)
    verbs.undo(review)
    assert row_of(review, 1).cells[columns.INTERVENTION] == Cell("sumatriptan")


def test_a_removed_column_comes_back_only_by_undo(review):
    country, funding = (columns.add_column(review, name) for name in ("Country", "Funding"))
    write_cells(review, row_of(review, 1).study, {country: "Chile"})
    columns.rename_column(review, country, "Setting")
    assert [column.name for column in columns.columns(review.ledger)[6:]] == ["Setting", "Funding"]
    columns.remove_column(review, columns.column_named(review.ledger, "setting"))
    again = columns.add_column(review, "Country")
    assert row_of(review, 1).cells[again] == Cell("")
    verbs.undo(review)
    verbs.undo(review)
    assert [cell.text for cell in row_of(review, 1).cells.values()][6:] == ["Chile", ""]
    for refused in ("", "design", " Funding ", "Study", "x" * 101):
        with pytest.raises(UserError):
            columns.add_column(review, refused)
    with pytest.raises(UserError, match="not a column of your own"):
        columns.remove_column(review, columns.DESIGN)
    with pytest.raises(UserError, match="at most 10,000"):
        write_cells(review, row_of(review, 1).study, {funding: "x" * 10_001})


def test_the_table_is_exported_and_reported_as_text(review, tmp_path):
    own = columns.add_column(review, "=Dose <b>")
    write_cells(review, (row := row_of(review, 1)).study, {own: "=1+1 <i>", columns.SIZE: "007"})
    assert export_evidence(review, tmp_path / "e.xlsx") == export_evidence(review, tmp_path / "e.csv") == 4
    headings, *rows = CalamineWorkbook.from_path(tmp_path / "e.xlsx").get_sheet_by_index(0).to_python()
    [found] = [dict(zip(headings, each, strict=True)) for each in rows if each[0] == row.study.name]
    assert (found["=Dose <b>"], found["Sample size"]) == ("=1+1 <i>", "007")
    assert found["Unchecked"] == "Design; Population; Intervention; Comparator; Outcomes"
    with (tmp_path / "e.csv").open(encoding="utf-8-sig", newline="") as file:
        assert "'=1+1 <i>" in [each["'=Dose <b>"] for each in csv.DictReader(file)]
    page = html_of(review)
    assert "=1+1 &lt;i&gt;" in page
    assert "sumatriptan\u00a0†" in page
    assert "not confirmed by a reviewer (23 cells)" in page


def test_the_map_joins_the_forms_of_one_thing_and_no_others(review):
    arms = {1: "sumatriptan", 2: "oral Sumatriptan 50 mg; 100 mg", 3: "Imigran", 4: "exercise; treatment"}
    outcomes = {1: "pain relief", 2: "Pain relief at 2 hours\nheart rate", 3: "pain", 4: "exercise capacity"}
    for id_, arm in arms.items():
        texts = {columns.INTERVENTION: arm, columns.OUTCOMES: outcomes[id_]}
        write_cells(review, row_of(review, id_).study, texts)
    found = evidence_map(table := evidence_table(review))
    assert list(found.interventions) == ["Sumatriptan", "Exercise"]
    assert list(found.outcomes) == ["Pain relief", "Exercise capacity", "Pain", "Heart rate"]
    assert {table.rows[at].study.id for at in found.studies("Sumatriptan", "Pain relief")} == {1, 2}
    assert not found.unchecked


def test_what_both_routes_found_counts_under_the_searches_which_are_listed(review, export_of, study):
    [cited] = verbs.import_files(review, [export_of([study(2), study(20)])]).sources
    save_description(review, cited._replace(database="Citation searching", kind="other"))
    described = {
        "database": "MEDLINE",
        "platform": "Ovid",
        "strategy": "1. exp Migraine/",
        "limits": "Humans",
    }
    save_description(review, review.ledger.sources[0]._replace(**described))
    assess(review, [9])
    searched, other = flow(review.ledger).by_route
    assert (searched.identified, searched.duplicates, searched.full_texts.included) == (7, 0, 4)
    assert (other.identified, other.duplicates, other.full_texts.included) == (2, 1, 1)
    page = html_of(review)
    assert all(text in page for text in ("MEDLINE via Ovid (n = 7)", "1. exp Migraine/", "Limits: Humans"))


def test_an_update_counts_the_previous_version_apart(review, export_of, study):
    start_update(review)
    verbs.import_files(review, [export_of(map(study, [2, 20, 21]))])
    assess(review, [9, 10, 7])
    linking.link_reports(review, [1, 9])
    methods = verbs.methods_paragraph(review)
    assert "an update of a review that included 4 studies in 4 reports" in methods
    assert "and took up 1 record that the previous version had left unread" in methods
    assert "we removed 1 record already decided for the previous version, leaving 3" in methods
    assert "add 2 new studies, so the review now includes 6 studies in 7 reports" in methods
    assess(review, [3], "exclude")
    methods = verbs.methods_paragraph(review)
    assert "4 studies in 4 reports. After later assessment, its searches contribute 3 studies" in methods
    assert "now includes 5 studies in 6 reports" in methods


def test_an_update_claims_no_previous_count_that_nobody_gave(small_review, export_of, study):
    verbs.decide(small_review, [1, 2], "include")
    start_update(small_review)
    verbs.import_files(small_review, [export_of([study(20)])])
    assess(small_review, [11])
    page = html_of(small_review)
    assert "whose included studies were not recorded in PicoDesk" in page
    assert "adds 1 new study." in page
    assert "It holds only the 1 study with a full text included in PicoDesk." in page


def test_the_commands(review, capsys, tmp_path):
    def run(command, *arguments, status=0):
        assert cli.run([command, str(review.path), *map(str, arguments)]) == status
        return capsys.readouterr()

    run("link", 1, 2, 3)
    run("unlink", 3)
    assert [1, 2] in [json.loads(line)["reports"] for line in run("studies", "--json").out.splitlines()]
    assert json.loads(run("status", "--json").out)["full_text"]["studies_included"] == 3
    run("column", "Dose=mg")
    assert "Sample size (unchecked): 240" in run("extract", 2, "--set", "dose=mg=50").out
    confirmed = run("extract", 1, "--confirm").out
    assert "Dose=mg: 50" in confirmed
    assert "unchecked" not in confirmed
    assert "no column “Dosage”" in run("extract", 1, "--set", "Dosage=5", status=1).err
    assert "not a report of an included study" in run("extract", 5, status=1).err
    assert "Wrote 3 studies" in run("evidence", tmp_path / "e.csv").err


def test_wildcards_are_expanded_in_paths(export_of, study, tmp_path, capsys):
    for number, name in enumerate(["a [1].ris", "b [1].ris", "c.ris"], 1):
        export_of([study(number)], name)
    assert cli.run(["import", str(tmp_path / "r.picodesk"), str(tmp_path / "? [1].r*")]) == 0
    with Review(tmp_path / "r.picodesk") as review:
        assert [source.file_name for source in review.ledger.sources] == ["a [1].ris", "b [1].ris"]
    assert cli.run(["import", str(tmp_path / "r.picodesk"), str(tmp_path / "*.nbib")]) == 1
    assert "*.nbib" in capsys.readouterr().err


def test_a_bulk_exclusion_is_reported_as_it_was_run(small_review, export_of, study):
    verbs.decide_in_bulk(small_review, [1, 2], Verdict.EXCLUDE, "rats", expanded="rats OR rattus", spared=1)
    page = html_of(small_review)
    assert (
        "2 unread records matching the search “rats” (run with synonyms; 1 other match was left in)" in page
    )
    assert "rats OR rattus" in page
    small_review.reviewer = "Reviewer B"
    verbs.decide_in_bulk(small_review, [3], Verdict.EXCLUDE, "rats")
    assert "“rats” (run with synonyms for 2 of them)" in verbs.methods_paragraph(small_review)
    start_update(small_review)
    verbs.import_files(small_review, [export_of([study(20)])])
    assert "rats" not in html_of(small_review)


def test_agreement_is_given_for_each_stage_and_says_what_it_counts(review, tmp_path):
    for stage, verdict in ((Stage.ABSTRACT, "include"), (Stage.FULL_TEXT, "ongoing")):
        verbs.save_blind_copy(review, path := tmp_path / f"{stage}.picodesk", stage=stage)
        with Review(path, "Reviewer B") as copy:
            verbs.decide(copy, copy.ledger.at(stage).candidates, verdict, stage=stage)
        verbs.merge(review, path)
    methods = verbs.methods_paragraph(review)
    assert "each screened 6 records and agreed on 6" in methods
    assert (
        "each assessed 6 reports and gave the same verdict on 0. Counting any verdict but Exclude as kept, "
        "they agreed on 4 (Cohen's kappa 0.00)"
    ) in methods
