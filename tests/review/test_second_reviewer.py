import pytest

from picodesk import review as verbs
from picodesk.domain import Cancelled, UserError, Verdict
from picodesk.review import Review, State
from picodesk.store import Route

INCLUDE, MAYBE, EXCLUDE = Verdict.INCLUDE, Verdict.MAYBE, Verdict.EXCLUDE


@pytest.fixture
def colleague(small_review, tmp_path):
    path = tmp_path / "colleague.picodesk"
    verbs.save_blind_copy(small_review, path)
    with Review(path, "Reviewer B") as copy:
        yield copy


def theirs(copy, numbers):
    """The copy's ids for the studies with these numbers."""
    ids = {int(record.reference.volume): record.id for record in copy.records(list(copy.ledger.outlines))}
    return [ids[number] for number in numbers]


def they_decide(copy, numbers, verdict):
    verbs.decide(copy, theirs(copy, numbers), verdict, Route.QUEUE)


def test_a_blind_copy_is_shuffled_and_holds_no_trace_of_the_first_reviewer(review_of, study, tmp_path):
    review = review_of(map(study, range(1, 31)))
    review.configure(question="Does it work?", include_terms=("trial",), known_includes=("telltale-title",))
    verbs.decide(review, [1], INCLUDE, Route.QUEUE)
    verbs.decide(review, [2], EXCLUDE, Route.QUEUE, reasons=["telltale-reason"])
    verbs.annotate(review, 1, "telltale-note", ["telltale-tag"])
    verbs.rank_review(review)
    # A review that began from another's export must not pass its markers on either.
    verbs.export_records(review, tmp_path / "first.ris")
    second = review_of()
    verbs.import_files(second, [tmp_path / "first.ris"], adopt=True)
    path = tmp_path / "copy.picodesk"
    for source in (second, review):
        assert verbs.save_blind_copy(source, path) == 30
        assert not any(trace in path.read_bytes() for trace in (b"telltale", b"Reviewer A", b"PicoDesk:"))
    with Review(path) as copy:
        assert (copy.ledger.decisions, copy.scores.by_id) == ({}, {})
        assert (copy.settings.question, copy.settings.include_terms) == ("Does it work?", ("trial",))
        assert theirs(copy, range(1, 31)) != list(range(1, 31))


@pytest.mark.parametrize(
    ("scope", "share", "count", "among"),
    [("all", 0.3, 3, range(1, 11)), ("screened", 1, 6, range(1, 7)), ("excluded", 0.5, 2, range(3, 7))],
)
def test_a_blind_copy_can_hold_a_part(small_review, tmp_path, scope, share, count, among):
    verbs.decide(small_review, [1, 2], INCLUDE, Route.QUEUE)
    verbs.decide(small_review, range(3, 7), EXCLUDE, Route.QUEUE)
    verbs.save_blind_copy(small_review, tmp_path / "copy.picodesk", scope, share)
    with Review(tmp_path / "copy.picodesk") as copy:
        numbers = {int(record.reference.volume) for record in copy.records(list(copy.ledger.outlines))}
    assert len(numbers) == count
    assert numbers <= set(among)


def test_an_empty_copy_or_one_over_the_review_is_refused(small_review, tmp_path):
    with pytest.raises(UserError, match="would be empty"):
        verbs.save_blind_copy(small_review, tmp_path / "copy.picodesk", "excluded")
    with pytest.raises(UserError, match="this review itself"):
        verbs.save_blind_copy(small_review, tmp_path / "." / small_review.path.name)


def test_agreement_and_kappa_are_over_what_both_read_before_any_settlement(small_review, colleague):
    verbs.decide(small_review, [1, 2, 3], INCLUDE, Route.QUEUE)
    verbs.decide(small_review, range(4, 10), EXCLUDE, Route.QUEUE)
    they_decide(colleague, [1, 2, 4], INCLUDE)
    they_decide(colleague, [3, 5, 6, 7, 8, 10], EXCLUDE)
    assert verbs.merge(small_review, colleague.path) == (9, 0, 0, 2)
    verbs.decide(small_review, [4], INCLUDE, Route.FILTER)
    verbs.decide(small_review, [3], EXCLUDE, Route.FILTER)
    [agreement] = verbs.agreements(small_review.ledger)
    assert (agreement.first, agreement.second) == ("Reviewer A", "Reviewer B")
    assert agreement.two_by_two == (2, 1, 1, 4)
    # Observed 6/8; by chance (3·3 + 5·5)/64.
    assert agreement.kappa == pytest.approx((48 - 34) / (64 - 34))
    assert agreement.excludes_overturned == 1
    assert "kappa 0.47" in verbs.methods_paragraph(small_review)


def test_kappa_is_undefined_when_both_excluded_everything(small_review, colleague):
    colleague.reviewer = small_review.reviewer
    verbs.decide(small_review, [1, 2], EXCLUDE, Route.QUEUE)
    they_decide(colleague, [1, 2], EXCLUDE)
    verbs.merge(small_review, colleague.path)
    [agreement] = verbs.agreements(small_review.ledger)
    assert (agreement.observed, agreement.kappa) == (1, None)


def test_merging_twice_changes_neither_file(small_review, colleague):
    verbs.annotate(small_review, 1, "Ours")
    they_decide(colleague, [1, 2], INCLUDE)
    verbs.annotate(colleague, theirs(colleague, [1])[0], "Theirs\nand more", ["ask"])
    verbs.group(colleague, *theirs(colleague, [5, 6]))
    verbs.skip(colleague, theirs(colleague, [7])[0], Route.QUEUE)
    their_bytes = colleague.path.read_bytes()
    assert verbs.merge(small_review, colleague.path) == (2, 1, 0, 0)
    assert (small_review.record(1).note, small_review.record(1).tags) == ("Ours\nTheirs\nand more", ("ask",))
    assert [pair[:2] for pair in verbs.doubtful_pairs(small_review.ledger)] == [(5, 6)]
    assert small_review.ledger.standing(7).state is State.UNDECIDED
    our_bytes = small_review.path.read_bytes()
    assert verbs.merge(small_review, colleague.path) == (0, 0, 0, 0)
    assert (small_review.path.read_bytes(), colleague.path.read_bytes()) == (our_bytes, their_bytes)


def test_a_settlement_covers_the_verdicts_that_it_saw_and_no_others(small_review, colleague):
    verbs.decide(small_review, [1], INCLUDE, Route.QUEUE)
    they_decide(colleague, [1], EXCLUDE)
    verbs.merge(small_review, colleague.path)
    verbs.decide(small_review, [1], INCLUDE, Route.FILTER)
    assert verbs.merge(small_review, colleague.path).open_conflicts == 0
    assert small_review.record(1).verdict is INCLUDE
    they_decide(colleague, [1], MAYBE)
    assert verbs.merge(small_review, colleague.path).open_conflicts == 1


def test_a_colleagues_change_undo_and_redo_follow_them(small_review, colleague):
    def after_merging():
        verbs.merge(small_review, colleague.path)
        assert verbs.merge(small_review, colleague.path).decisions == 0
        return small_review.record(1).verdict

    they_decide(colleague, [1], INCLUDE)
    they_decide(colleague, [1], EXCLUDE)
    assert after_merging() is EXCLUDE
    for step, verdict in ((verbs.undo, INCLUDE), (verbs.undo, None), (verbs.redo, INCLUDE)):
        step(colleague)
        assert after_merging() is verdict
    assert len(verbs.history(small_review)) == 1


def test_a_merge_can_be_undone_or_cancelled(small_review, colleague):
    def cancel(done, total):
        if done:
            raise Cancelled

    they_decide(colleague, [1, 2], INCLUDE)
    with pytest.raises(Cancelled):
        verbs.merge(small_review, colleague.path, progress=cancel)
    small_review.sync()
    assert verbs.for_full_text(small_review) == []
    verbs.merge(small_review, colleague.path)
    assert sorted(verbs.undo(small_review)) == [1, 2]
    assert verbs.for_full_text(small_review) == []
    assert verbs.merge(small_review, colleague.path).decisions == 2


def test_a_merge_works_after_a_newer_search_has_replaced_the_first(small_review, colleague, study, export_of):
    they_decide(colleague, [1, 2], INCLUDE)
    verbs.import_files(small_review, [export_of([study(1), study(11)])])
    verbs.remove_source(small_review, small_review.ledger.sources[0].id)
    report = verbs.merge(small_review, colleague.path)
    assert (report.decisions, report.left_out) == (1, 1)
    assert verbs.for_full_text(small_review) == [11]


def test_a_plain_copy_cannot_overrule_us_or_bring_back_what_we_undid(small_review, tmp_path):
    verbs.decide(small_review, [1], INCLUDE, Route.QUEUE)
    verbs.decide(small_review, [2], INCLUDE, Route.QUEUE)
    small_review.save_copy(path := tmp_path / "plain.picodesk")
    verbs.undo(small_review)
    with Review(path, "Reviewer B") as copy:
        verbs.decide(copy, [1], EXCLUDE, Route.FILTER)
    verbs.merge(small_review, path)
    assert [small_review.ledger.standing(id_).state for id_ in (1, 2)] == [State.CONFLICT, State.UNDECIDED]


def test_another_review_is_refused_with_the_reason(small_review, review_of, study):
    other = review_of(map(study, range(1, 11)))
    with pytest.raises(UserError, match="belongs to another review"):
        verbs.merge(small_review, other.path)
    with pytest.raises(UserError, match="this review itself"):
        verbs.merge(small_review, small_review.path)
