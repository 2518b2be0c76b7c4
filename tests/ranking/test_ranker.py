import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from scipy.special import logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from picodesk.domain import Criteria, Element, Reference, Span, UserError, Verdict
from picodesk.ranking import PRESETS, Features, explain, rank

SUBJECTS = (
    "migraine headache aura triptan photophobia nausea",
    "asthma wheeze inhaler airway spirometry cough",
    "fracture femur hip osteoporosis bone cast",
    "diabetes insulin glucose metformin pancreas obesity",
)
FILLER = "patient study result method group week hospital baseline"
WANTED = np.arange(120) % 4 == 0
FIRST_EIGHT = {row: Verdict.INCLUDE if WANTED[row] else Verdict.EXCLUDE for row in range(8)}


def invented(row):
    chance, words = random.Random(row), SUBJECTS[row % 4].split()
    abstract = chance.choices(words, k=6) + chance.choices(FILLER.split(), k=8)
    return Reference(" ".join(chance.sample(words, 2)), " ".join(abstract), year=chance.randint(1990, 2020))


LIBRARY = [invented(row) for row in range(120)]


@pytest.fixture
def features():
    return Features.build(LIBRARY)


def dense(block):
    return block.toarray() if sparse.issparse(block) else block


@pytest.mark.parametrize("preset", PRESETS)
def test_a_few_decisions_bring_the_includes_to_the_top(preset):
    ranking = rank(Features.build(LIBRARY, preset), FIRST_EIGHT)
    assert ranking.mode == "model"
    assert roc_auc_score(WANTED[8:], ranking.scores[8:]) > 0.9


@pytest.mark.parametrize("verdicts", [{}, {1: Verdict.EXCLUDE}])
@pytest.mark.parametrize("criteria", [Criteria(), Criteria("of the zebra", designs=("rct",))])
def test_with_nothing_to_go_on_the_seed_sets_the_order(features, verdicts, criteria):
    first, again, other = (rank(features, verdicts, criteria=criteria, seed=seed) for seed in (1, 1, 2))
    assert first.mode == "random"
    assert first.scores.tolist() == again.scores.tolist() != other.scores.tolist()


def test_the_papers_model_is_plain_logistic_regression_on_unit_binary_bags():
    features = Features.build(LIBRARY, "paper-pico")
    features.add_spans((row, r, [Span("title", 0, 3, Element.P)]) for row, r in enumerate(LIBRARY))
    blocks = {name: dense(features.blocks[name]) for name in features.preset.scales}
    assert list(blocks) == ["Title", "Text", "Topics", "Population", "Intervention", "Outcome"]
    assert blocks["Topics"].shape == (120, 300)
    for name in ("Title", "Text", "Topics", "Population"):
        assert np.linalg.norm(blocks[name], axis=1) == pytest.approx(1, abs=1e-5)
    assert len(set(blocks["Text"][0].tolist())) == 2
    matrix = np.hstack(list(blocks.values()))
    model = LogisticRegression(C=1, solver="liblinear", tol=1e-8).fit(matrix[:8], WANTED[:8])
    assert rank(features, FIRST_EIGHT).scores == pytest.approx(model.predict_proba(matrix)[:, 1], abs=0.01)


def test_spans_tell_apart_records_with_the_same_words():
    library = [Reference("pain in adults")] * 20
    features = Features.build(library)
    verdicts = {0: Verdict.INCLUDE, 1: Verdict.EXCLUDE}
    assert np.ptp(rank(features, verdicts).scores) < 1e-6
    spans = [[Span("title", 0, 14, Element.P if row % 2 else Element.O)] for row in range(20)]
    for rows in (range(10, 20), range(10)):
        features.add_spans((row, library[row], spans[row]) for row in rows)
    scores = rank(features, verdicts).scores
    assert scores[::2].min() > scores[1::2].max() + 0.01
    features.add_spans([(2, library[2], [])])
    assert features.blocks["Outcome"].sum(axis=1).nonzero()[0].tolist() == [0, *range(4, 20, 2)]


def test_identifiers_and_labels_are_not_features(features):
    marked = [
        replace(r, pmid=str(row), doi=f"10.1/{row}", original=(("label", "1"),)) if WANTED[row] else r
        for row, r in enumerate(LIBRARY)
    ]
    assert rank(Features.build(marked), FIRST_EIGHT).scores == pytest.approx(
        rank(features, FIRST_EIGHT).scores
    )


def test_a_files_order_gives_nothing_away():
    features = Features.build([Reference("Editorial")] * 200 + LIBRARY)
    scores = rank(features, {0: Verdict.INCLUDE, 1: Verdict.INCLUDE, 201: Verdict.EXCLUDE}).scores
    assert 0.35 < roc_auc_score(np.arange(2, 200) < 100, scores[2:200]) < 0.65


@pytest.mark.parametrize(
    "criteria",
    [Criteria(question="Do triptans help migraines?"), Criteria(population="People with headaches")],
)
def test_criteria_order_the_list_even_where_their_words_are_absent(features, criteria):
    ranking = rank(features, {}, criteria=criteria)
    assert ranking.mode == "criteria"
    assert roc_auc_score(WANTED, ranking.scores) > 0.99


def test_wrong_criteria_fade_and_the_decisions_win(features):
    def pull(decided):
        verdicts = {row: Verdict.INCLUDE if WANTED[row] else Verdict.EXCLUDE for row in range(decided)}
        misled = rank(features, verdicts, criteria=Criteria("asthma inhalers")).scores
        return (logit(misled) - logit(rank(features, verdicts).scores))[1::4].mean(), misled

    (early, _), (late, scores) = pull(4), pull(80)
    assert 0 < late < early / 3
    assert roc_auc_score(WANTED[80:], scores[80:]) == 1


@pytest.mark.parametrize("verdict", [Verdict.INCLUDE, Verdict.MAYBE])
def test_one_known_include_orders_the_list(features, verdict):
    ranking = rank(features, {0: verdict})
    assert ranking.mode == "criteria"
    assert roc_auc_score(WANTED, ranking.scores) > 0.99


def test_a_maybe_counts_for_a_record_but_less_than_an_include(features):
    scores = rank(features, {0: Verdict.INCLUDE, 1: Verdict.MAYBE, 2: Verdict.EXCLUDE}).scores
    assert scores[4::4].mean() > scores[5::4].mean() > scores[6::4].mean()


def test_wanted_designs_order_the_list_while_some_records_are_unclassified(features):
    features.set_designs({0: {"rct": 0.1, "dta": 0.1}, 1: {"rct": 0.9, "dta": 0}, 2: {"rct": 0, "dta": 0.8}})
    ranking = rank(features, {}, criteria=Criteria(designs=("rct", "dta")))
    order = np.argsort(-ranking.scores).tolist()
    assert (ranking.mode, order[:2], order[-1]) == ("criteria", [1, 2], 0)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("verdicts", [{}, {0: Verdict.INCLUDE}, FIRST_EIGHT])
def test_an_explanation_adds_up_to_the_score(preset, verdicts):
    features = Features.build(LIBRARY[:24], preset)
    features.set_designs({row: {"rct": row / 24} for row in range(20)})
    ranking = rank(features, verdicts, criteria=Criteria("migraine", outcome="nausea", designs=("rct",)))
    for row in (0, 9, 23):
        total = ranking.intercept + sum(odds for _, odds in explain(features, ranking, row).blocks)
        assert total == pytest.approx(logit(ranking.scores[row]), abs=1e-4)


def test_an_explanation_names_the_records_own_words_once_each():
    features = Features.build([*LIBRARY, Reference("Migraines and asthma", "Migraine with asthma.")])
    decided = {row: Verdict.INCLUDE if WANTED[row] else Verdict.EXCLUDE for row in range(60)}
    explanation = explain(features, rank(features, decided), 120)
    assert [term.term for term in explanation.terms_for] == ["migraine"]
    assert [term.term for term in explanation.terms_against] == ["asthma"]


def test_phrases_count_and_do_not_run_from_one_record_into_the_next():
    features = Features.build([Reference("blind double"), Reference(), Reference("double blind")] * 2)
    assert features.blocks["Phrases"].shape[1] == 2
    ranking = rank(features, {0: Verdict.EXCLUDE, 2: Verdict.INCLUDE})
    assert ranking.scores[5] > ranking.scores[3] + 0.001
    assert "double blind" in [term.term for term in explain(features, ranking, 5).terms_for]


def test_a_phrase_is_the_strongest_term_when_only_the_order_of_words_differs():
    titles = ["blind double", "double blind"] * 2
    # A word of its own keeps each title from forming a shared pair with the filler.
    features = Features.build(Reference(title, f"site{row} {FILLER}") for row, title in enumerate(titles))
    ranking = rank(features, {0: Verdict.EXCLUDE, 1: Verdict.INCLUDE})
    assert explain(features, ranking, 3).terms_for[0].term == "double blind"


@pytest.mark.parametrize("preset", ["default", "paper-pico"])
def test_saved_features_rank_the_same(preset, tmp_path):
    features = Features.build(LIBRARY[:24], preset)
    features.add_spans([(0, LIBRARY[0], [Span("title", 0, 5, Element.I)])])
    features.set_designs({3: {"rct": 0.9}, 4: {"rct": 0.1}})
    features.save(tmp_path / "features.npz")
    before, after = (
        rank(f, FIRST_EIGHT, criteria=Criteria("aura", designs=("rct",))).scores.tolist()
        for f in (features, Features.load(tmp_path / "features.npz"))
    )
    assert before == after


@pytest.mark.parametrize("kept", [0, 3, 1000, -10])
def test_a_cut_off_cache_is_refused(features, tmp_path, kept):
    path = tmp_path / "features.npz"
    features.save(path)
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(UserError, match="Build them again"):
        Features.load(path)


def test_an_unknown_preset_is_refused():
    with pytest.raises(UserError, match="paper-pico"):
        Features.build(LIBRARY, "best")


TEXTS = st.lists(st.sampled_from(["pain", "the", "dose", "头痛", "7", "[", "😀"]), max_size=5).map(" ".join)


@pytest.mark.filterwarnings("error")
@settings(max_examples=100)
@given(
    st.lists(st.tuples(TEXTS, TEXTS, st.none() | st.integers(0, 3000), st.none() | st.sampled_from(Verdict))),
    TEXTS,
)
def test_any_library_gets_scores(records, question):
    features = Features.build(Reference(title, abstract, year=year) for title, abstract, year, _ in records)
    verdicts = {row: record[3] for row, record in enumerate(records) if record[3]}
    ranking = rank(features, verdicts, criteria=Criteria(question, population=question))
    assert len(ranking.scores) == len(records)
    assert np.all((ranking.scores >= 0) & (ranking.scores <= 1))
    for row in range(len(records))[:1]:
        assert np.isfinite([odds for _, odds in explain(features, ranking, row).blocks]).all()


@pytest.mark.parametrize("verdicts", [{}, FIRST_EIGHT])
@pytest.mark.parametrize(
    "stricter",
    [
        Criteria("Do triptans help migraines?", exclusion=("Asthma", "Migraine with a fracture")),
        Criteria("Do triptans help migraines? No asthma inhalers"),
        Criteria("Do triptans help migraines?", inclusion=("Not asthma",)),
    ],
)
def test_an_exclusion_lowers_the_records_that_match_it_and_raises_none(features, verdicts, stricter):
    before = rank(features, verdicts, criteria=Criteria("Do triptans help migraines?")).scores
    change = rank(features, verdicts, criteria=stricter).scores - before
    assert change.max() < 1e-6
    assert change[1::4].mean() < -1e-3
    assert abs(change[WANTED]).max() < 1e-6
