import pytest

from picodesk import review as verbs
from picodesk.domain import Cancelled, Decision, Record, UserError, Verdict
from picodesk.review import Review, State, View
from picodesk.review._handing_in.reporting import flow
from picodesk.store import NotSaved, Route, backups_of

INCLUDE, MAYBE, EXCLUDE = Verdict.INCLUDE, Verdict.MAYBE, Verdict.EXCLUDE


def everything(review):
    return list(review.records(list(review.ledger.outlines), with_original=True))


def test_the_report_counts_each_file(review_of, study, export_of):
    files = [export_of([study(1), study(2, abstract="")], "a.ris"), export_of([study(1), study(3)], "b.csv")]
    report = verbs.import_files(review_of(), files)
    assert [(s.file_name, s.records, s.without_abstract) for s in report.sources] == [
        ("a.ris", 2, 1),
        ("b.csv", 2, 0),
    ]
    assert (report.new, report.duplicates) == (3, 1)


@pytest.mark.parametrize("content", [b"", b"\x89PNG\r\n\x1a\n\0\0\0" * 50, b"Dear colleague,\nhere it is.\n"])
def test_one_bad_file_leaves_the_review_as_it_was(small_review, study, export_of, tmp_path, content):
    (bad := tmp_path / "bad.ris").write_bytes(content)
    before = small_review.path.read_bytes()
    with pytest.raises(UserError, match=r"bad\.ris"):
        verbs.import_files(small_review, [export_of([study(11)]), bad])
    assert small_review.path.read_bytes() == before


@pytest.mark.parametrize("share", [0.1, 0.9])
def test_a_cancelled_import_leaves_nothing_and_its_ids_are_not_reused(small_review, study, export_of, share):
    def cancel(done, total):
        if done > share * total:
            raise Cancelled

    before, importer = everything(small_review), verbs.Importer()
    file = importer.read(export_of(Record(n, study(n), verdict=INCLUDE, note="Seen") for n in range(11, 261)))
    with pytest.raises(Cancelled):
        importer.commit(small_review, [file], adopt=True, progress=cancel)
    with Review(small_review.path) as again:
        assert everything(again) == before
        assert not again.file.library.has_leftovers()
        assert again.file.log.events(range(100)) == []
    verbs.import_files(small_review, [export_of([study(300)])])
    assert max(small_review.ledger.outlines) > 210


def test_a_decision_during_an_import_is_saved_at_once(small_review, study, export_of):
    def decide_meanwhile(done, total):
        if done == 200:
            verbs.decide(small_review, [1], INCLUDE, Route.QUEUE)
            with Review(small_review.path) as witness:
                witness.sweep()
                seen.append((witness.record(1).verdict, len(witness.ledger.outlines)))

    seen, importer = [], verbs.Importer()
    file = importer.read(export_of(map(study, range(11, 261))))
    importer.commit_to(small_review.path, [file], False, False, progress=decide_meanwhile)
    small_review.sync()
    assert seen == [(INCLUDE, 10)]
    assert (small_review.record(1).verdict, len(small_review.ledger.outlines)) == (INCLUDE, 260)


@pytest.mark.parametrize("share", [0.1, 0.9])
def test_an_import_swept_away_from_another_computer_fails_whole(small_review, study, export_of, share):
    def sweep_without_the_lock(done, total):
        if done > share * total:
            with Review(small_review.path) as elsewhere:
                elsewhere.file.library.sweep()

    importer = verbs.Importer()
    file = importer.read(export_of(map(study, range(11, 261))))
    with pytest.raises(NotSaved, match="opened elsewhere"):
        importer.commit(small_review, [file], progress=sweep_without_the_lock)
    small_review.sync()
    assert len(small_review.ledger.outlines) == len(small_review.file.library.uuids()) == 10


def test_a_review_past_the_limit_is_refused(small_review, study, export_of, monkeypatch):
    monkeypatch.setattr("picodesk.formats.MAX_REFERENCES", 11)
    with pytest.raises(UserError, match="at most 11 references"):
        verbs.import_files(small_review, [export_of([study(11), study(12)])])


def test_an_updated_search_leaves_only_what_is_new_to_screen(small_review, study, export_of):
    verbs.decide(small_review, range(1, 11), EXCLUDE, Route.QUEUE)
    report = verbs.import_files(small_review, [export_of(study(n, keywords=("New",)) for n in range(6, 13))])
    assert (report.new, report.duplicates) == (2, 5)
    queue = small_review.records(verbs.listing(small_review, View.QUEUE).ids)
    assert {record.reference.title for record in queue} == {study(11).title, study(12).title}


def test_the_same_file_again_adds_nothing_to_screen(review_of, study, export_of):
    # Too bare for duplicate detection to be sure of.
    bare = study(1, title="Editorial", abstract="", authors=(), doi=None, volume="", pages="")
    review, file = review_of(), export_of([bare, study(2)])
    verbs.import_files(review, [file])
    report = verbs.import_files(review, [file])
    assert (report.new, report.duplicates) == (0, 2)
    assert "already imported" in report.sources[0].remarks


def test_decisions_are_adopted_only_when_asked_and_conflicts_stay_open(review_of, study):
    sides = (Decision(INCLUDE, "B"), Decision(EXCLUDE, "C"))
    records = [
        Record(1, study(1), verdict=EXCLUDE, reasons=("Wrong outcome",), note="Ask", reviewer="B"),
        Record(2, study(2), verdict=MAYBE, conflict=sides),
    ]
    assert [(r.verdict, r.note) for r in everything(review_of(records))] == [(None, "")] * 2
    review = review_of(records, adopt=True)
    first, second = everything(review)
    assert (first.verdict, first.reasons, first.note, first.reviewer) == (
        EXCLUDE,
        ("Wrong outcome",),
        "Ask",
        "B",
    )
    assert second.conflict == sides
    assert verbs.advise(review).in_windows == 0


def test_an_adopted_decision_does_not_overrule_ours(small_review, study, export_of):
    verbs.decide(small_review, [1], INCLUDE, Route.QUEUE)
    verbs.import_files(small_review, [export_of([Record(1, study(1), verdict=EXCLUDE)])], adopt=True)
    assert small_review.ledger.standing(1).state is State.CONFLICT


def test_an_import_can_be_described(small_review):
    source = small_review.ledger.sources[0]
    verbs.describe_source(small_review, source.id, "ICTRP", "register", "2025-03-01")
    [described] = flow(small_review.ledger).sources
    assert (described.name, described.kind, described.searched) == ("ICTRP", "register", "2025-03-01")
    with pytest.raises(UserError, match="kind"):
        verbs.describe_source(small_review, source.id, "ICTRP", "website", "")


def test_removing_an_import_keeps_shared_verdicts_and_a_backup(small_review, study, export_of):
    verbs.decide(small_review, [1, 2], INCLUDE, Route.QUEUE)
    verbs.annotate(small_review, 1, "Key trial")
    verbs.import_files(small_review, [export_of([study(1), study(11)])])
    first = small_review.ledger.sources[0].id
    assert verbs.decided_in_source(small_review, first) == 2
    verbs.remove_source(small_review, first)
    with Review(small_review.path) as again:
        kept = [(r.id, r.verdict, r.note, r.duplicate_of) for r in everything(again)]
        assert kept == [(11, INCLUDE, "Key trial", None), (12, None, "", None)]
        assert (flow(again.ledger).identified, flow(again.ledger).duplicates) == (2, 0)
    with Review(backups_of(small_review.path)[0].path) as backup:
        assert verbs.for_full_text(backup) == [1, 2]
    assert verbs.undo(small_review) == (11,)
