"""Whatever a reviewer does, in any order, the review agrees with a simple model and its report is true."""

import itertools
import random
from contextlib import ExitStack

import pytest

from picodesk import review as verbs
from picodesk.domain import Verdict
from picodesk.review import Review, Route, View
from picodesk.review._handing_in.reporting import flow
from tests.review.model_of_a_review import KEPT, Model, Step, Vote


class Run:
    """Does each thing to both the review and the model."""

    def __init__(self, seed, review_of, export_of, study, stack):
        self.chance, self.model = random.Random(seed), Model()
        self.review_of, self.export_of, self.study, self.stack = review_of, export_of, study, stack
        self.review, self.numbers = review_of(), itertools.count(1)
        self.studies, self.copies = {}, []
        self.states_at_finish = self.frame = None

    def a_file(self, suffix):
        return self.review.path.with_name(f"file-{next(self.numbers)}{suffix}")

    def a_shown_record(self):
        return self.chance.choice(self.model.shown())

    def import_(self):
        model, studies = self.model, list(self.studies.values())
        never_copied = [id_ for id_ in model.present if studies.count(self.studies[id_]) == 1]
        twins = self.chance.sample(never_copied, min(1, len(never_copied)))
        numbers = [*(self.studies[id_] for id_ in twins), *itertools.islice(self.numbers, 4)]
        [source] = verbs.import_files(self.review, [self.export_of(map(self.study, numbers))]).sources
        ids = list(self.review.ledger.outlines)[-len(numbers) :]
        self.studies |= zip(ids, numbers, strict=True)
        model.present |= dict.fromkeys(ids, source.id)
        model.steps += [Step(join=(twin, ids[0]), undoable=False) for twin in twins]

    def decide(self):
        record, verdict = self.a_shown_record(), self.chance.choice(list(Verdict))
        verbs.decide(self.review, [record], verdict, self.chance.choice([Route.QUEUE, Route.SEARCH]))
        self.model.decide([record], verdict.value)

    def group(self):
        if (pair := (self.a_shown_record(), self.a_shown_record()))[0] != pair[1]:
            verbs.group(self.review, *pair)
            self.model.steps.append(Step(join=pair))

    def ungroup(self):
        model = self.model
        if grouped := [id_ for id_ in model.present if len(model.group_of(id_) & model.present.keys()) > 1]:
            verbs.ungroup(self.review, record := self.chance.choice(grouped))
            model.steps.append(Step(leave=record))

    def exclude_in_bulk(self):
        found = {self.a_shown_record() for _ in range(3)}
        verbs.decide_in_bulk(self.review, sorted(found), Verdict.EXCLUDE, "rats")
        if unread := found & self.model.unread():
            self.model.decide(unread, "bulk")

    def sample(self):
        if unread := self.model.unread():
            verbs.draw_sample(self.review, 2)
            self.frame, drawn = unread, verbs.listing(self.review, View.SAMPLE).ids
            assert set(drawn) <= unread
            verbs.decide(self.review, drawn, Verdict.EXCLUDE, Route.SAMPLE)
            self.model.decide(drawn, "exclude")

    def finish(self):
        verbs.finish(self.review, verbs.advise(self.review))
        self.states_at_finish = self.model.states()

    def copy(self):
        verbs.save_blind_copy(self.review, path := self.a_file(".picodesk"))
        copy = self.stack.enter_context(Review(path, "Reviewer B"))
        ours = {key: id_ for id_, key in self.review.file.library.uuids().items()}
        unread = [(id_, ours[key]) for id_, key in copy.file.library.uuids().items()]
        self.copies.append((copy, sorted(unread, key=lambda pair: pair[1]), []))

    def merge(self):
        if not self.copies:
            self.copy()
        (copy, unread, votes), model = self.chance.choice(self.copies), self.model
        for _ in range(min(2, len(unread))):
            theirs, ours = unread.pop(self.chance.randrange(len(unread)))
            verbs.decide(copy, [theirs], verdict := self.chance.choice(list(Verdict)), Route.QUEUE)
            votes.append(Vote(ours, verdict.value))
        verbs.merge(self.review, copy.path)
        new = [v for v in votes if v not in model.votes() and model.group_of(v.record) & model.present.keys()]
        model.steps += [Step(tuple(new))] * bool(new)

    def remove(self):
        if len(sources := sorted(set(self.model.present.values()))) > 1:
            verbs.remove_source(self.review, gone := self.chance.choice(sources))
            self.model.present = {id_: source for id_, source in self.model.present.items() if source != gone}

    def undo(self):
        verbs.undo(self.review)
        self.model.undo()

    def export_and_adopt(self):
        verbs.export_records(self.review, path := self.a_file(self.chance.choice([".ris", ".csv", ".jsonl"])))
        verbs.import_files(other := self.review_of(), [path], adopt=True)
        assert [other.ledger.standing(id_).state for id_ in other.ledger.outlines] == [
            self.model.state(id_) for id_ in self.model.present
        ]
        assert self.model.counts().items() <= verbs.status(other).items()

    def check(self):
        review, model = self.review, self.model
        states, counts = model.states(), model.counts()
        assert {id_: review.ledger.standing(id_).state for id_ in review.ledger.groups.unique} == states
        assert counts.items() <= verbs.status(review).items()

        sought = verbs.for_full_text(review)
        assert sought == [id_ for id_, state in states.items() if state in KEPT]
        assert all(id_ in sought for id_ in states for v in model.live_votes(id_) if v.verdict == "include")

        drawn = flow(review.ledger)
        removed = drawn.duplicates + sum(count for _, count in drawn.bulk_exclusions)
        assert counts["records"] == removed + drawn.unscreened + drawn.screened
        assert drawn.screened == sum(count for _, count in drawn.excluded_by_reason) + len(sought)

        assert bool(verbs.finished_on(review)) == (states == self.states_at_finish)
        if (sample := verbs.advise(review).sample) and sample.missed_at_most is not None:
            assert all(model.group_of(id_) & self.frame for id_ in model.unread())

    def check_the_methods(self):
        methods, counts = verbs.methods_paragraph(self.review), self.model.counts()
        assert f"identified {counts['records']} records" in methods
        assert "When screening ended" not in methods or self.model.states() == self.states_at_finish
        assert "rule was met" not in methods or verbs.advise(self.review).met


WEIGHTS = {
    Run.import_: 2,
    Run.decide: 6,
    Run.group: 3,
    Run.ungroup: 2,
    Run.exclude_in_bulk: 1,
    Run.sample: 1,
    Run.finish: 2,
    Run.copy: 1,
    Run.merge: 3,
    Run.remove: 1,
    Run.undo: 4,
    Run.export_and_adopt: 1,
}


@pytest.mark.parametrize("seed", range(8))
def test_no_include_is_hidden_the_counts_add_up_and_no_claim_outlives_its_grounds(
    seed, review_of, export_of, study
):
    with ExitStack() as stack:
        run = Run(seed, review_of, export_of, study, stack)
        for act in [Run.import_, *run.chance.choices(list(WEIGHTS), list(WEIGHTS.values()), k=40)]:
            print(act.__name__)
            act(run)
            run.check()
            if run.states_at_finish:
                run.check_the_methods()
        run.review = stack.enter_context(Review(run.review.path))
        run.check()
