from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from picodesk.review import State, listing
from tests.gui.desk import choose, click, field, texts


def marked(desk, kind):
    record = desk.browser.record
    return {
        record.reference.text(name)[mark.start : mark.end].lower()
        for name, text in desk.reading.reader.texts.items()
        for mark in text._marks
        if mark.kind == kind
    }


def test_results_come_as_you_type_with_hits_marked(screening):
    everything = len(screening.browser.ids)
    QTest.keyClicks(screening.lists.search, "I:placebo")
    screening.until(lambda: screening.browser.shown.query == "I:placebo")
    assert 0 < len(screening.browser.ids) < everything
    assert marked(screening, "hit") == {"placebo"}


def test_a_mistake_is_pointed_at_and_the_list_stays(screening):
    before = list(screening.browser.ids)
    screening.search("migraine titel:pain")
    assert "title" in screening.lists.problem.text()
    assert "migraine ▸titel" in screening.lists.problem.text()
    assert screening.browser.ids == before


def test_the_form_writes_the_search(screening):
    screening.press("Ctrl+Shift+F")
    QTest.keyClicks(field(screening.lists, "Population"), "migraine")
    QTest.keyClicks(field(screening.lists, "Outcome"), "pain relief, nausea")
    screening.until(lambda: screening.browser.shown.query == 'P:migraine O:("pain relief" OR nausea)')
    assert screening.browser.ids


def test_completion_offers_the_librarys_spans_with_counts(screening):
    box = screening.lists.search
    screening.press("Ctrl+F")
    QTest.keyClicks(box, "I:plac")
    screening.until(box.popup.isVisible)
    offer = box.popup.model().index(0, 0).data()
    QTest.keyClick(box.popup, Qt.Key_Down)
    QTest.keyClick(box.popup, Qt.Key_Return)
    screening.until(lambda: screening.browser.shown.query == "I:placebo ")
    assert offer == f"I: placebo   ({len(screening.browser.ids)})"


def test_a_picked_span_is_searched_in_its_element_and_stays_on_the_reference(screening):
    screening.search("I:placebo")
    record = screening.browser.record
    span = next(span for span in record.spans if span.element == "O")
    screening.reading.reader.texts[span.field].pick(span)
    click(screening.reading.span_bar, "Search")
    screening.settle()
    assert screening.lists.search.text().startswith("O:")
    assert screening.open_id == record.id


def test_a_facet_narrows_the_list_to_its_count(screening):
    screening.press("F")
    facets = screening.lists.facets
    screening.until(facets.topLevelItemCount)
    item = facets.topLevelItem(1).child(0)
    count = int(item.text(1))
    facets.itemClicked.emit(item, 0)
    screening.settle()
    assert len(screening.browser.ids) == count


def test_matches_outside_the_list_are_offered(screening):
    screening.search("placebo")
    found = len(screening.browser.ids)
    screening.press("I")
    screening.search("placebo*")
    click(screening.lists, "Show 1 more")
    screening.settle()
    assert len(screening.browser.ids) == found


def test_a_saved_search_runs_from_the_sidebar(screening):
    screening.search("rats OR mice")
    found = set(screening.browser.ids)
    click(screening.lists, "Save search")
    dialog = screening.dialog("Save this search")
    field(dialog, "Name").setText("Animals")
    click(dialog, "Save")
    screening.show_list("maybe")
    screening.show_list("saved:Animals")
    assert set(screening.browser.ids) == found != set()


def test_a_bulk_exclusion_is_confirmed_and_undone_at_once(screening):
    screening.search("NOT placebo")
    count = len(screening.browser.ids)
    bare = sum(not screening.review.ledger.outlines[id_].has_abstract for id_ in screening.browser.ids)
    click(screening.lists, "Decide on all")
    dialog = screening.dialog("Decide on all")
    assert f"{bare} without an abstract" in texts(dialog)
    click(dialog, f"Decide on {count}")
    screening.settle()
    assert screening.review.ledger.counts[State.BULK] == count
    assert screening.browser.ids == []
    screening.press("Ctrl+Z")
    screening.settle()
    assert (screening.review.ledger.counts[State.BULK], len(screening.browser.ids)) == (0, count)


def test_own_terms_are_marked_until_switched_off(screening):
    screening.menu("Words to highlight")
    dialog = screening.dialog("Words to highlight")
    field(dialog, "Words for including").setPlainText("plac*")
    click(dialog, "Save")
    screening.search("placebo")
    assert marked(screening, "include-term") == {"placebo"}
    screening.press("T")
    assert not marked(screening, "include-term")


def test_the_list_sorts_by_year(screening):
    choose(screening.lists.order, "Newest")
    screening.settle()
    years = [record.reference.year or 0 for record in screening.review.records(screening.browser.ids)]
    assert years == sorted(years, reverse=True)


def test_a_design_cut_off_counts_what_its_search_finds_and_decides_nothing(screening):
    page = screening.page("Designs")
    page.cutoff.setValue(30)
    screening.until(lambda: "Below 30%" in page.effect.text())
    below = len(listing(screening.review, "all", "design:rct<0.3").ids)
    assert page.effect.text().startswith(f"Below 30%: {below} of")
    choose(page.design, "Diagnostic")
    screening.until(lambda: "would have lost" in page.effect.text())
    choose(page.design, "Randomised")
    click(page, "List the unscreened")
    screening.settle()
    assert len(screening.browser.ids) == below > 0
    assert not screening.review.ledger.standings


def test_added_terms_are_shown_marked_and_dropped(screening):
    screening.search("I:imigran")
    assert screening.browser.ids and "sumatriptan" in marked(screening, "hit")
    click(screening.lists, f"sumatriptan ({len(screening.browser.ids)})")
    screening.until(lambda: not screening.browser.ids)
    click(screening.lists, "Edit")
    dialog = screening.dialog("Synonyms")
    field(dialog, "Added terms").topLevelItem(0).setCheckState(0, Qt.Checked)
    field(dialog, "Your own synonyms").setPlainText("dummy pill, placebo")
    click(dialog, "Save")
    screening.until(lambda: screening.browser.ids)
    assert screening.review.settings.synonyms == ("dummy pill, placebo",)
    click(screening.lists, "Synonyms")
    screening.until(lambda: not screening.browser.ids)


def test_a_search_saved_without_synonyms_stays_without(screening):
    screening.review.configure(saved_searches={"Old": "imigran"})
    screening.show_list("saved:Old")
    assert not screening.browser.ids and not screening.lists.terms.switch.isChecked()
    screening.search("imitrex")
    click(screening.lists, "Save search")
    click(screening.dialog("Save this search"), "Save")
    screening.show_list("saved:Old")
    screening.show_list("saved:imitrex")
    assert screening.browser.ids and screening.lists.terms.switch.isChecked()


def test_a_misspelt_word_is_mended_with_one_click(screening):
    screening.search("sumatriptin")
    assert "Did you mean sumatriptan?" in texts(screening.reading)
    click(screening.lists, "Did you mean sumatriptan")
    screening.until(lambda: screening.browser.ids)
    assert screening.lists.search.text() == "sumatriptan"


def test_highlight_terms_gain_their_synonyms(screening):
    screening.review.configure(include_terms=("imigran",))
    screening.search("sumatriptan")
    screening.until(lambda: "sumatriptan" in marked(screening, "include-term"))


def test_a_bulk_exclusion_leaves_out_those_with_the_words_outside_the_span(screening):
    screening.search("NOT P:placebo")
    rash = set(screening.browser.ids) & set(listing(screening.review, query="tw:placebo", synonyms=True).ids)
    count = len(screening.browser.ids)
    click(screening.lists, "Decide on all")
    dialog = screening.dialog("Decide on all")
    assert f"{len(rash)} with the words that you ruled out" in texts(dialog)
    click(dialog, f"Decide on {count - len(rash)}")
    screening.settle()
    assert set(screening.browser.ids) == rash != set()


def test_a_match_that_is_decided_is_offered_in_the_reading_pane(screening):
    decided = screening.open_id
    screening.press("I")
    screening.search(f"id:{decided}")
    assert "1 reference matches elsewhere" in texts(screening.reading)
    click(screening.reading, "Show it")
    screening.settle()
    assert screening.open_id == decided


def test_escape_clears_the_search_from_the_list_and_the_menus_work_from_the_box(screening):
    screening.search("placebo")
    screening.press("Esc")
    screening.settle()
    assert screening.lists.search.text() == screening.browser.shown.query == ""
    screening.press("Ctrl+F", "Ctrl+E")
    screening.dialog("Export").reject()


def test_the_box_grows_to_show_a_long_search(screening):
    box = screening.lists.search
    one_line = box.height()
    box.setText(" OR ".join(["migraine"] * 10))
    screening.until(lambda: box.height() > 2 * one_line - 20)
    assert box.verticalScrollBar().maximum() == 0
