import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from picodesk import review as verbs
from picodesk.domain import Criteria, UserError, Verdict
from picodesk.review import Review, State, View
from picodesk.review._handing_in.reporting import flow
from picodesk.store import Route

INCLUDE, MAYBE, EXCLUDE = Verdict.INCLUDE, Verdict.MAYBE, Verdict.EXCLUDE


def test_a_decision_is_in_the_file_when_decide_returns(small_review):
    verbs.decide(small_review, [2], EXCLUDE, Route.QUEUE, reasons=["Wrong outcome", " ", "Wrong outcome"])
    with Review(small_review.path) as again:
        record = again.record(2)
    assert (record.verdict, record.reasons, record.reviewer) == (EXCLUDE, ("Wrong outcome",), "Reviewer A")
    assert record.decided_at.endswith("+00:00")


def test_one_unknown_id_saves_none(small_review):
    with pytest.raises(UserError, match="no record with the id 99"):
        verbs.decide(small_review, [1, 99], INCLUDE, Route.COMMAND)
    assert verbs.history(small_review) == []


def test_undo_and_redo_walk_the_changes_and_name_them(small_review):
    log = small_review.file.log
    verbs.decide(small_review, [1], INCLUDE, Route.QUEUE)
    verbs.decide(small_review, [1], EXCLUDE, Route.FILTER)
    assert log.last_done().label == "Exclude #1"
    assert verbs.undo(small_review) == (1,)
    assert small_review.record(1).verdict is INCLUDE
    verbs.undo(small_review)
    assert small_review.record(1).verdict is None
    assert verbs.undo(small_review) == ()
    assert len(small_review.ledger.outlines) == 10
    assert log.last_undone().label == "Include #1"
    assert (verbs.redo(small_review), verbs.redo(small_review), verbs.redo(small_review)) == ((1,), (1,), ())
    assert small_review.record(1).verdict is EXCLUDE


def test_a_new_decision_ends_the_redo(small_review):
    verbs.decide(small_review, [1], INCLUDE, Route.QUEUE)
    verbs.undo(small_review)
    verbs.decide(small_review, [2], INCLUDE, Route.QUEUE)
    assert verbs.redo(small_review) == ()
    verbs.undo(small_review)
    assert (verbs.redo(small_review), verbs.redo(small_review)) == ((2,), ())


def test_a_bulk_exclusion_is_undone_whole_even_after_a_restart(small_review):
    verbs.decide_in_bulk(small_review, range(1, 8), EXCLUDE, "rats")
    with Review(small_review.path) as again:
        assert len(verbs.undo(again)) == 7
        assert again.ledger.counts[State.UNDECIDED] == 10


def test_two_programs_that_disagree_unawares_make_a_conflict(small_review):
    with Review(small_review.path, "Reviewer B") as other:
        verbs.decide(other, [1], INCLUDE, Route.COMMAND)
    assert small_review.is_behind()
    verbs.decide(small_review, [1], EXCLUDE, Route.QUEUE)
    small_review.sync()
    assert not small_review.is_behind()
    assert small_review.ledger.standing(1).state is State.CONFLICT


def test_typed_text_is_kept_as_text(small_review):
    note = "=1+1 <b>'\"; DROP TABLE refs; 統計 🙂\nsecond line"
    verbs.annotate(small_review, 1, note, ["to ask", " to ask ", ""])
    assert (small_review.record(1).note, small_review.record(1).tags) == (note, ("to ask",))


def test_text_in_another_encoding_does_not_cost_the_decision(small_review, tmp_path):
    small_review.reviewer = "M\udcfcller"
    verbs.decide(small_review, [1], EXCLUDE, Route.COMMAND, reasons=["K\udcf6ln\0"])
    assert (small_review.record(1).reviewer, small_review.record(1).reasons) == ("M?ller", ("K?ln",))
    with pytest.raises(UserError, match="at most"):
        verbs.annotate(small_review, 1, "x" * 1_000_001)


def test_settings_are_kept_within_their_limits(small_review):
    small_review.configure(batch_size=100, question="Does it work?", designs=("rct",))
    with pytest.raises(UserError, match="batch size must be from 1 to 100"):
        small_review.configure(batch_size=0)
    with Review(small_review.path) as again:
        assert again.settings.batch_size == 100
        assert again.settings.criteria == Criteria("Does it work?", designs=("rct",))


def test_known_includes_are_found_now_or_after_a_later_import(small_review, study, export_of):
    lines = ("https://doi.org/10.5555/STUDY.2.", study(3).title.upper(), "PMID: 123456")
    small_review.configure(known_includes=lines)
    assert verbs.include_known(small_review) == 2
    verbs.import_files(small_review, [export_of([study(11, pmid="123456")])])
    assert verbs.include_known(small_review) == 1
    assert (verbs.for_full_text(small_review), small_review.settings.known_includes) == ([2, 3, 11], ())


def test_the_queue_is_shuffled_but_the_same_each_time(review_of, study):
    review = review_of(map(study, range(1, 41)))
    queue = verbs.listing(review, View.QUEUE).ids
    assert queue != sorted(queue) == list(range(1, 41))
    verbs.decide(review, queue[:1], INCLUDE, Route.QUEUE)
    with Review(review.path) as again:
        assert verbs.listing(again, View.QUEUE).ids == queue[1:]


def test_lists_can_be_ordered(review_of, study):
    review = review_of([study(1, title="[Zinc]", year=None), study(2, title="élan"), study(3, title="Fever")])
    assert verbs.listing(review, order="title").ids == [2, 3, 1]
    assert verbs.listing(review, order="year").ids == [3, 2, 1]
    assert verbs.listing(review, order="import").ids == [1, 2, 3]


def test_unread_records_with_little_text_are_offered(review_of, study):
    review = review_of(
        [study(1), study(2, abstract=""), study(3, journal="ClinicalTrials.gov"), study(4, abstract="")]
    )
    verbs.build_index(review)
    verbs.decide(review, [4], EXCLUDE, Route.QUEUE)
    assert sorted(verbs.listing(review, View.LITTLE_TEXT).ids) == [2, 3]


STEPS = ("decide", "skip", "bulk", "group", "ungroup", "paste", "undo", "redo", "import", "remove")


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.tuples(st.sampled_from(STEPS), st.integers(0, 9), st.integers(0, 9), st.sampled_from(Verdict)),
        min_size=8,
        max_size=20,
    )
)
def test_whatever_is_done_the_counts_add_up_and_survive_reopening(review_of, export_of, study, script):
    review = review_of([study(1), study(2, abstract=""), study(3), study(1, abstract="")])
    for step, one, two, verdict in script:
        ids = list(review.ledger.outlines)
        first, second = ids[one % len(ids)], ids[two % len(ids)]
        match step:
            case "decide":
                verbs.decide(review, [first], verdict, Route.QUEUE)
            case "skip":
                verbs.skip(review, first, Route.QUEUE)
            case "bulk":
                verbs.decide_in_bulk(review, [first, second], verdict, "a search")
            case "group":
                verbs.group(review, first, second)
            case "ungroup":
                verbs.ungroup(review, first)
            case "paste":
                verbs.paste_abstract(review, first, "A pasted abstract.")
            case "import":
                verbs.import_files(review, [export_of([study(1 + one % 5), study(1 + two % 5)])])
            case "remove" if len(sources := review.ledger.sources) > 1:
                verbs.remove_source(review, sources[one % len(sources)].id)
            case "undo" | "redo":
                assert set(getattr(verbs, step)(review)) <= set(review.ledger.groups.unique)
        # Flow refuses counts that do not add up.
        assert flow(review.ledger).identified == len(review.ledger.outlines)
    with Review(review.path) as again:
        assert again.ledger.groups == review.ledger.groups
        assert again.ledger.standings == review.ledger.standings
    assert 0 <= verbs.advise(review).p <= 1
    review.close()
