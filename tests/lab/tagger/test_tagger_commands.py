import json
import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from gensim.models import KeyedVectors
from typer.testing import CliRunner

from picodesk.domain import Element, Span, UserError, no_progress
from picodesk.lab.tagger import app
from picodesk.lab.tagger._corpus import read_corpus
from picodesk.lab.tagger._recipe import Recipe
from picodesk.lab.tagger._scores import fine_scores, mean_f1, nesting_scores, token_scores, word_bag_scores
from picodesk.lab.tagger._training import Training
from picodesk.lab.tagger._vectors import read_vectors, unlabelled_texts
from picodesk.tagger import Lexicon, Model, Tagger, standardised
from picodesk.text import tokens

ELEMENTS = ["P", "I", "O"]


def invented_row(pmid):
    chance = random.Random(pmid)
    drug, outcome = chance.choice(["aspirin", "heparin"]), chance.choice(["pain", "ache"])
    people = f"{chance.randrange(10, 99)} adults on {drug} therapy"
    text = f'Trial {pmid}\n\nWe saw {people} today. Their {outcome} was "µ" then.'

    def mark(phrase, label):
        return [text.index(phrase), text.index(phrase) + len(phrase), label]

    return {
        "pmid": str(pmid),
        "split": "test" if pmid > 1060 else "train",
        "text": text,
        "tokens": tokens(text),
        "spans": [mark(people, "P"), mark(drug, "I"), mark(outcome, "O")],
        "fine": [mark("adults", "P:Age"), mark(drug, "I:Pharmacological"), mark(outcome, "O:Pain")]
        if pmid % 4
        else [],
        "has": {"spans": ELEMENTS, "fine": ELEMENTS if pmid % 4 else []},
    }


ROWS = [invented_row(pmid) for pmid in range(1001, 1066)]


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture(scope="module")
def corpus_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "corpus.jsonl"
    path.write_text("\n".join(map(json.dumps, ROWS)))
    return path


@pytest.fixture(scope="module")
def vectors_path(corpus_path):
    words = sorted({row["text"][start:end] for row in ROWS for start, end in row["tokens"]})
    vectors = KeyedVectors(15)
    vectors.add_vectors(words, np.random.default_rng(0).normal(size=(len(words), 15)))
    vectors.save_word2vec_format(corpus_path.with_name("vectors.txt"))
    return corpus_path.with_name("vectors.txt")


@pytest.fixture(scope="module")
def lexicon(vectors_path):
    vectors = read_vectors(vectors_path)
    return Lexicon.from_vectors(vectors.index_to_key, vectors.vectors)


def test_importing_the_commands_is_cheap():
    code = "import sys, picodesk.lab.tagger; sys.exit(bool({'torch', 'gensim', 'scipy'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(("architecture", "epochs", "rate"), [("parallel", 4, 0.01), ("layered", 14, 0.015)])
def test_either_network_learns_nested_spans(corpus_path, vectors_path, tmp_path, architecture, epochs, rate):
    options = f"--architecture {architecture} --epochs {epochs} --patience 9 --learning-rate {rate}"
    run("train", corpus_path, vectors_path, tmp_path, *options.split(), "--batch-words", 50, "--dropout", 0)
    abstract = "We saw 42 adults on heparin therapy today. Their pain was gone."
    texts = [("Trial 1234", abstract), ("", "")]
    spans, nothing = Tagger.load(tmp_path, "cpu").tag(texts)
    assert nothing == ()
    assert {(span.element, span.type, abstract[span.start : span.end]) for span in spans} >= {
        ("P", None, "42 adults on heparin therapy"),
        ("P", "age", "adults"),
        ("I", None, "heparin"),
        ("I", "pharmacological", "heparin"),
        ("O", "pain", "pain"),
    }
    assert "| Mean | | | 1.000 | | | 1.000 |" in run("evaluate", corpus_path, "--model", tmp_path)
    on_development = run("evaluate", corpus_path, "--model", tmp_path, "--split", "development")
    assert "recall 1.000, and 1.000 with the outer" in on_development


def test_a_resumed_run_equals_an_unbroken_one(corpus_path, lexicon, tmp_path):
    corpus, recipe = read_corpus(corpus_path), Recipe(epochs=2, batch_words=500)
    unbroken = Training(corpus, lexicon, recipe, tmp_path / "unbroken", "cpu")
    for _ in range(2):
        unbroken.run_epoch(no_progress)
        Training(corpus, lexicon, recipe, tmp_path / "resumed", "cpu").run_epoch(no_progress)
    resumed = Training(corpus, lexicon, recipe, tmp_path / "resumed", "cpu")
    assert resumed.finished and resumed.scores == unbroken.scores
    for name, weight in unbroken._model.network.state_dict().items():
        assert weight.equal(resumed._model.network.state_dict()[name])
    with pytest.raises(UserError, match="other data or options"):
        Training(corpus, lexicon, replace(recipe, seed=1), tmp_path / "resumed", "cpu")


def test_training_stops_when_the_score_stalls(corpus_path, lexicon, tmp_path):
    recipe = Recipe(epochs=9, patience=2, learning_rate=0)
    training = Training(read_corpus(corpus_path), lexicon, recipe, tmp_path, "cpu")
    while not training.finished:
        training.run_epoch(no_progress)
    assert len(training.scores) == 3


def test_tuning_prints_options_that_train_accepts(corpus_path, vectors_path, tmp_path):
    pytest.importorskip("optuna")
    lines = run(
        "tune", corpus_path, vectors_path, "--trials", 3, "--epochs", 1, "--abstracts", 8
    ).splitlines()
    assert len(set(lines)) == 3 and lines == sorted(lines, key=lambda line: -float(line.split()[0]))
    run("train", corpus_path, vectors_path, tmp_path, "--epochs", 1, *lines[0].split()[1:])


def test_vectors_see_each_abstract_once_and_none_that_is_held_out(corpus_path, tmp_path):
    corpus = read_corpus(corpus_path)
    leak = "leaked " * 5
    (tmp_path / "more.csv").write_text(
        f"pmid,title,abstract\n1065,Other,{leak}\n,TRIAL 1064.,{leak}\n"
        f"{corpus.development[0].pmid},Dev,{leak}\n7,New,{'fresh ´ ' * 5}\n7,Again,{leak}\n",
        encoding="utf-8",
    )
    assert unlabelled_texts(corpus, [tmp_path]) == [f"New\n{'fresh ´ ' * 5}"]
    run("vectors", corpus_path, tmp_path / "out.bin", tmp_path / "more.csv", "--epochs", 1)
    vectors = read_vectors(tmp_path / "out.bin")
    assert vectors.vector_size == 200
    assert "fresh" in vectors and "00" in vectors and "leaked" not in vectors
    assert all(map(str.strip, vectors.index_to_key)) and abs(vectors.vectors).max() < 10


@pytest.mark.parametrize(("text_suffix", "ending", "separator"), [(".text", "_", ","), (".txt", ".", "\n")])
def test_the_official_layouts_read_like_ours(corpus_path, tmp_path, text_suffix, ending, separator):
    (tmp_path / "documents").mkdir()
    numbers = {"P:Age": 1, "I:Pharmacological": 3, "O:Pain": 2}
    for row in ROWS:
        document = tmp_path / "documents" / row["pmid"]
        document.with_suffix(text_suffix).write_text(row["text"], encoding="utf-8")
        words = [{'"': "``", "µ": "?"}.get(row["text"][a:b], row["text"][a:b]) for a, b in row["tokens"]]
        document.with_suffix(".tokens").write_text(separator.replace(",", " ").join(words))
        for level, key in (("starting_spans", "spans"), ("hierarchical_labels", "fine")):
            for name in ("participants", "interventions", "outcomes"):
                mine = [mark for mark in row[key] if mark[2][0] == name[0].upper()]
                labels = [
                    sum(numbers.get(k, 1) for a, b, k in mine if a <= at < b) for at, _ in row["tokens"]
                ]
                folder = tmp_path / "annotations/aggregated" / level / name
                folder /= "train" if row["split"] == "train" else "test/gold"
                folder.mkdir(parents=True, exist_ok=True)
                (folder / f"{row['pmid']}{ending}AGGREGATED.ann").write_text(separator.join(map(str, labels)))
    assert read_corpus(tmp_path).documents == read_corpus(corpus_path).documents


@pytest.mark.parametrize("content", [b"", b"\xff\x00", b'{"pmid": 1}', b"3 2\nword 1", b"1 2\nword 1 nan"])
@pytest.mark.parametrize("read", [read_corpus, read_vectors])
def test_bad_files_are_refused_by_name(tmp_path, read, content):
    (tmp_path / "bad.jsonl").write_bytes(content)
    with pytest.raises(UserError, match=r"bad\.jsonl"):
        read(tmp_path / "bad.jsonl")


def test_scores_match_a_count_by_hand(corpus_path):
    document = read_corpus(corpus_path).documents[0]
    at = document.abstract.index
    spans = [
        Span("abstract", at("saw"), at(" on"), Element.P),
        Span("abstract", at("saw"), at(" on"), Element.P, "age"),
        Span("abstract", at(" on") + 4, at(" therapy"), Element.I),
    ]
    tagged = [(document, spans)]
    by_token = token_scores(tagged)
    assert (by_token["P"].precision, by_token["P"].recall, by_token["P"].f1) == (2 / 3, 2 / 5, 0.5)
    assert mean_f1(by_token) == 0.5
    assert word_bag_scores(tagged)["P"].recall == 2 / 4
    assert fine_scores(tagged)["P", "age"].precision == 1 / 2
    assert [tally.recall for tally in nesting_scores(tagged)] == [1, 0]


def test_the_shipped_model_keeps_its_scores(shared_data):
    documents = [d for d in read_corpus(shared_data / "pico/ebm-nlp.jsonl.gz").test if d.labelled]
    spans = Tagger.load(device="cpu").tag([(document.title, document.abstract) for document in documents])
    tagged = list(zip(documents, spans, strict=True))
    assert len(tagged) == 191
    assert mean_f1(token_scores(tagged)) >= 0.75
    # The paper's scores, with a higher floor for intervention tokens.
    for scores, floors in ((token_scores, (0.70, 0.69, 0.70)), (word_bag_scores, (0.78, 0.64, 0.77))):
        assert all(tally.f1 > f1 for tally, f1 in zip(scores(tagged).values(), floors, strict=True))


def test_a_student_learns_from_its_teacher_what_the_corpus_lacks(corpus_path, vectors_path, tmp_path):
    options = ["--epochs", 4, "--learning-rate", 0.01, "--batch-words", 100, "--dropout", 0]
    run("train", corpus_path, vectors_path, tmp_path / "teacher", *options)
    bare = [row | {"spans": row["spans"][:2], "fine": row["fine"][:2]} for row in ROWS]
    (tmp_path / "bare.jsonl").write_text("\n".join(map(json.dumps, bare)))
    others = [invented_row(pmid)["text"].split("\n", 1) for pmid in range(2000, 2060)]
    (tmp_path / "more.jsonl").write_text(
        "\n".join(json.dumps({"title": title, "abstract": abstract}) for title, abstract in others)
    )
    teaching = ["--teacher", tmp_path / "teacher", "--unlabelled", tmp_path / "more.jsonl"]
    for name, more in (("alone", []), ("taught", teaching)):
        run("train", tmp_path / "bare.jsonl", vectors_path, tmp_path / name, *options, *more)
    alone, taught = (next(outcome_probabilities(tmp_path / name, *others[0])) for name in ("alone", "taught"))
    assert alone < 0.05 and taught > 0.25


def outcome_probabilities(folder, title, abstract):
    model = Model.load(folder)
    for passage in model.passages(title, abstract):
        inside, _ = model.network.probabilities(model.batch([passage]))
        yield inside[0, :, 2].max()


@pytest.fixture(scope="module")
def encoder_path(tmp_path_factory):
    transformers = pytest.importorskip("transformers")
    folder = tmp_path_factory.mktemp("encoder")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "aspirin", "pain"]
    (folder / "vocab.txt").write_text("\n".join(pieces))
    sizes = {"hidden_size": 104, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    transformers.BertModel(transformers.BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(folder)
    return folder


def test_widening_adds_what_the_encoder_makes_of_each_word(vectors_path, encoder_path, tmp_path):
    run("widen", vectors_path, tmp_path / "wide.bin", "--encoder", encoder_path)
    narrow, wide = read_vectors(vectors_path), read_vectors(tmp_path / "wide.bin")
    assert wide.index_to_key == narrow.index_to_key
    np.testing.assert_allclose(wide.vectors[:, :15], standardised(narrow.vectors), atol=1e-5)
    # This encoder knows the first word, and neither of the others.
    aspirin, heparin, ache = (wide[word][15:] for word in ("aspirin", "heparin", "ache"))
    assert len(aspirin) == 100
    assert np.allclose(heparin, ache, atol=1e-3) and not np.allclose(aspirin, ache, atol=0.1)


def test_the_benchmark_times_both_paths_over_every_reference(encoder_path, tmp_path):
    (tmp_path / "few.csv").write_text("title,abstract\n" + "Aspirin for pain,We gave aspirin.\n" * 9)
    printed = run("benchmark", tmp_path / "few.csv", "--encoder", encoder_path, "--threads", 1)
    assert printed.startswith("9 references, 1 threads")
    rates = [float(line.split("|")[-2]) for line in printed.splitlines() if "on cpu" in line]
    assert float(printed.split(" times")[0].split()[-1]) == pytest.approx(rates[0] / rates[1], abs=0.1)
