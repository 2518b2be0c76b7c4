"""Whatever a reviewer does, in any order, the numbers that the diagram prints add up."""

import itertools
import random
from contextlib import suppress

import pytest

from picodesk import review as verbs
from picodesk.domain import FullTextVerdict, Stage, UserError, Verdict
from picodesk.report._stages import Row, columns
from picodesk.review import Review, State
from picodesk.review._handing_in.counting import flow
from picodesk.review._handing_in.reporting import summary
from picodesk.review._library.updating import start_update
from picodesk.review._studies.linking import link_reports, unlink_report


class Run:
    def __init__(self, seed, review, export_of, study):
        self.chance, self.review, self.export_of, self.study = random.Random(seed), review, export_of, study
        self.numbers = itertools.count(1)
        self.seen = []

    def some(self, ids, count=1):
        if len(ids) < count:
            raise UserError("Too few")
        return self.chance.sample(sorted(ids), count)

    def records(self, count=1):
        return self.some(self.review.ledger.groups.unique, count)

    def reports(self, count=1):
        return self.some(self.review.ledger.full_texts.candidates, count)

    def reasons(self):
        return self.chance.sample(["Design", "Population"], self.chance.randrange(3))

    def search(self):
        numbers = [*self.chance.sample(self.seen, min(2, len(self.seen))), *itertools.islice(self.numbers, 4)]
        self.seen += numbers[-4:]
        [source] = verbs.import_files(self.review, [self.export_of(map(self.study, numbers))]).sources
        kind = self.chance.choice(["database", "register", "other"])
        verbs.describe_source(self.review, source.id, f"A {kind}", kind, "")

    def screen(self):
        verdict = self.chance.choice([Verdict.INCLUDE, *Verdict])
        verbs.decide(self.review, self.records(2), verdict, reasons=self.reasons())

    def assess(self):
        verdict = self.chance.choice([*[FullTextVerdict.INCLUDE] * 4, *FullTextVerdict])
        verbs.decide(self.review, self.reports(), verdict, reasons=self.reasons(), stage=Stage.FULL_TEXT)

    def exclude_unread(self):
        verbs.decide_in_bulk(self.review, self.records(2), Verdict.EXCLUDE, "rats")

    def link(self):
        link_reports(self.review, self.reports(2))

    def unlink(self):
        unlink_report(self.review, *self.reports())

    def group(self):
        verbs.group(self.review, *self.records(2))

    def ungroup(self):
        ledger = self.review.ledger
        verbs.ungroup(self.review, *self.some(ledger.groups.head_of.keys() & ledger.outlines.keys()))

    def remove(self):
        verbs.remove_source(self.review, *self.some([source.id for source in self.review.ledger.sources[1:]]))

    def update(self):
        start_update(self.review, previous_studies=self.chance.choice([None, None, 3]))
        self.search()

    def merge(self):
        path = self.review.path.with_name(f"copy-{next(self.numbers)}.picodesk")
        verbs.save_blind_copy(self.review, path, stage=(stage := self.chance.choice(list(Stage))))
        with Review(path, "Reviewer B") as copy:
            verbs.decide(copy, self.some(copy.ledger.at(stage).candidates), Verdict.EXCLUDE, stage=stage)
        verbs.merge(self.review, path)

    def undo(self):
        verbs.undo(self.review)


WEIGHTS = {Run.screen: 9, Run.assess: 12, Run.link: 4, Run.undo: 3, Run.search: 2, Run.group: 2}
WEIGHTS |= dict.fromkeys((Run.exclude_unread, Run.unlink, Run.ungroup, Run.remove, Run.update, Run.merge), 1)


def total(entries):
    return sum(entry.count for entry in entries if not entry.depth)


def check_parts(entries):
    for at, entry in enumerate(entries):
        below = itertools.takewhile(lambda other, depth=entry.depth: other.depth > depth, entries[at + 1 :])
        if parts := [other.count for other in below if other.depth == entry.depth + 1]:
            assert sum(parts) == entry.count, entry


def check_diagram(review):
    """By the printed numbers alone: a box less what leaves it is the next box."""
    ledger, drawn = review.ledger, columns(flow(review.ledger), blanks=False)
    previous = drawn.pop(0).stages if drawn[0].heading == "Previous studies" else None
    included = 0
    for column in drawn:
        stages = [stage for row, stage in column.stages.items() if row < Row.INCLUDED]
        for stage in stages:
            check_parts(stage.kept)
            check_parts(stage.left)
        for stage, following in itertools.pairwise(stages):
            assert total(stage.kept) - total(stage.left) == total(following.kept)
        included += total(stages[-1].kept) - total(stages[-1].left)
    studies, *reports = (entry.count for entry in drawn[0].stages[Row.INCLUDED].kept)
    assert sum(reports) == included
    assert studies <= reports[0]
    assert bool(studies) == bool(reports[0])
    if previous:
        before = [entry.count for entry in previous[max(previous)].kept]
        totals = [None, None] if None in before else [before[0] + studies, before[1] + included]
        assert [entry.count for entry in drawn[0].stages[Row.TOTAL].kept] == totals
    else:
        assert included == ledger.full_texts.counts[State.INCLUDE]
        assert sum(total(column.stages[Row.IDENTIFIED].kept) for column in drawn) == len(ledger.outlines)


def check_tables(review):
    made = summary(review)
    counts, texts = made.flow, made.flow.full_texts
    assert sum(not report.is_earlier for report in made.left_out) == texts.decided - texts.included
    assert len({row.study for row in made.evidence.rows}) == len(made.evidence.rows)
    if not counts.previous or (counts.previous.studies != 3 and counts.all_studies is not None):
        assert len(made.evidence.rows) == counts.all_studies
        assert sum(len(row.citations) for row in made.evidence.rows) == counts.all_reports
    assert "None" not in verbs.methods_paragraph(review)


@pytest.mark.parametrize("seed", range(6))
def test_the_diagram_adds_up_in_every_state_and_the_tables_agree_with_it(seed, review_of, export_of, study):
    run = Run(seed, review_of(), export_of, study)
    check_diagram(run.review)
    acts = [Run.search, Run.search, *run.chance.choices(list(WEIGHTS), list(WEIGHTS.values()), k=60)]
    for number, act in enumerate(acts, 1):
        with suppress(UserError):
            act(run)
        check_diagram(run.review)
        if number % 20 == 0:
            check_tables(run.review)
