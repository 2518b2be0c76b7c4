from dataclasses import replace

from picodesk.domain import Verdict
from picodesk.review import decide, include_known
from picodesk.review._screening.known_includes import known_includes_found
from picodesk.store import Route
from tests.gui.desk import click, field, texts

PROTOCOL = """Do triptans relieve migraine?
Population: adults with migraine
Comparator: placebo
Exclusion criteria:
- cluster headache
- children
"""


def test_a_pasted_protocol_fills_the_form_marks_the_abstract_and_gives_the_reasons(screening):
    screening.menu("Question and criteria")
    form = screening.dialog("Question and criteria")
    click(form, "Paste a protocol")
    pasting = screening.dialog("Paste a protocol")
    field(pasting, "The protocol's text").setPlainText(PROTOCOL)
    click(pasting, "Fill in")
    assert field(form, "Exclusion criteria").toPlainText() == "Cluster headache\nChildren"
    field(form, "Comparator").setPlainText("Placebo or aspirin")
    click(form, "Save")
    settings = screening.review.settings
    assert (settings.comparator, settings.reasons[:2]) == ("Placebo or aspirin", settings.exclusion)

    screening.until(lambda: screening.review.scores.mode == "criteria")
    screening.search('"cluster headache"')
    screening.press("C")
    panel, opened = screening.reading.panels["Criteria"], screening.open_id
    screening.until(lambda: "Mentions" in texts(panel))
    assert "cluster" in next(v for k, v in panel.found.items() if k.text == "Cluster headache").text().lower()
    click(panel, "Exclude for this")
    record = screening.on_disk(opened)
    assert (record.verdict, record.reasons) == (Verdict.EXCLUDE, ("Cluster headache",))


def test_insights_has_the_commonest_words_from_the_first_include(screening):
    screening.search("sumatriptan migraine")
    screening.press("I", "I")
    page = screening.page("Insights")
    screening.until(lambda: page.table.items)
    assert page.heading.text() == "Common in your includes"
    assert page.table.items[0].included == 2


def test_known_includes_are_counted_and_a_title_may_have_a_committee_after_it(review_of, study):
    title = "Treatment of migraine attacks with sumatriptan"
    review = review_of(
        [replace(study(1), title=f"{title}. The Subcutaneous Study Group."), study(2), study(3)]
    )
    review.configure(known_includes=(title, study(2).doi, "10.5555/absent"))
    assert include_known(review) == 2
    assert "2 of 3 found" in known_includes_found(review)
    assert "10.5555/absent" in known_includes_found(review)


def test_progress_leads_back_to_screening_and_times_only_what_was_read_here(screening):
    review = screening.review
    ids = sorted(review.ledger.groups.unique)
    decide(review, ids[:4], Verdict.INCLUDE, Route.COMMAND)
    decide(review, ids[4:44], Verdict.EXCLUDE, Route.COMMAND)
    for id_ in ids[44:54]:
        decide(review, [id_], Verdict.EXCLUDE, Route.QUEUE, seconds=60)
    page = screening.page("Progress")
    screening.until(lambda: "still unread" in page.forecast.text() and len(page.recall.series) == 4)
    assert page.figures["screened an hour"].text() == "60"
    assert "probably" in screening.space.status.forecast.text()
    assert (page.go_on.property("role"), page.finish.property("role")) == ("primary", "")
    click(page, "Go on screening")
    assert not page.isVisible()
