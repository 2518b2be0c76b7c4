import json

import pytest

from picodesk import review as verbs
from picodesk.domain import RESOURCES, Element, Span, UserError
from picodesk.lab.tagger._brat import read_brat
from picodesk.lab.tagger._corpus import read_corpus
from picodesk.lab.tagger._scores import exact_scores, token_scores
from picodesk.review._tagging.correcting import correct_span
from picodesk.tagger import Tagger
from tests.lab.tagger.test_tagger_commands import ROWS, run

ABSTRACT = "We randomised 120 adults 😀 with migraine to sumatriptan or placebo.\nFunding came from Zorbex."
ZORBEX = Span("abstract", ABSTRACT.index("Zorbex"), len(ABSTRACT) - 1, Element.O)


def written(path, rows):
    path.write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    return path


def test_what_nobody_read_is_left_out_of_the_scores(tmp_path):
    row = ROWS[0]
    read = row["text"].index("Their")
    partly = row | {"annotated": [[read, len(row["text"])]], "spans": row["spans"][2:], "fine": []}
    (document,) = read_corpus(written(tmp_path / "expert.jsonl", [partly])).documents
    start, end = (at - document.offset("abstract") for at in row["spans"][2][:2])
    tagged = [(document, [Span("abstract", 1, 3, Element.O), Span("abstract", start, end, Element.O)])]
    assert token_scores(tagged)["O"].f1 == exact_scores(tagged)["O"].f1 == 1


def test_training_on_expert_corpora_gives_a_model_that_the_application_loads(tmp_path):
    outcomes_only = [
        row | {"spans": row["spans"][2:], "fine": [], "has": {"spans": ["O"], "fine": []}} for row in ROWS
    ]
    corpus, expert = written(tmp_path / "main.jsonl", ROWS), written(tmp_path / "o.jsonl", outcomes_only)
    options = ["--epochs", 2, "--batch-words", 250, "--learning-rate", 0.01, "--expert", expert]
    run("train", corpus, RESOURCES / "tagger", tmp_path / "model", *options)
    # The expert corpus marks no population, which must not teach that there is none.
    assert "| Mean | | | 1.000 |" in run("evaluate", corpus, "--model", tmp_path / "model")


def test_a_model_learns_the_corrections_in_a_brat_export(review_of, study, tmp_path):
    review = review_of([study(1, abstract=ABSTRACT), study(2)])
    verbs.tag_review(review, device="cpu")
    verbs.export_spans(review, tmp_path / "brat")
    with pytest.raises(UserError, match="Correct some"):
        run("finetune", tmp_path / "brat", tmp_path / "mine")
    correct_span(review, 1, None, ZORBEX)
    verbs.export_spans(review, tmp_path / "brat")
    assert "1 of 2 abstracts differ" in run("finetune", tmp_path / "brat", tmp_path / "mine")
    (spans,) = Tagger.load(tmp_path / "mine", "cpu").tag([(study(1).title, ABSTRACT)])
    assert ZORBEX in spans


@pytest.mark.parametrize("line", ["T1\tOutcome 0 4\tache", "T1\tColour 0 4\tPain", "T1\tOutcome x", "T1"])
def test_a_damaged_annotation_is_refused_by_name(tmp_path, line):
    (tmp_path / "7.txt").write_text("Pain\nRelief\n", encoding="utf-8")
    (tmp_path / "7.ann").write_text(line, encoding="utf-8")
    with pytest.raises(UserError, match=r"7\.ann"):
        read_brat(tmp_path)
