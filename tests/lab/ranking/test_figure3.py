"""Figure 3, with a tiny untrained transformer, since only the pooling and the statistics are ours."""

from pathlib import Path

import numpy as np
import pytest
import torch
from transformers import AutoModel, BertConfig, BertModel, BertTokenizerFast

from picodesk.cli._app import run
from picodesk.domain import Element, Reference, Span
from picodesk.lab.ranking._collections import Collection
from picodesk.lab.ranking._figure3 import print_comparison
from picodesk.lab.ranking._transformer import Encoder
from tests.lab.ranking.test_simulate import WORDS, write

VOCABULARY = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "adults", "with", *" ".join(WORDS).split()]
WINDOW = 12


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    (folder / "vocab.txt").write_text("\n".join(VOCABULARY))
    BertTokenizerFast.from_pretrained(folder, model_max_length=WINDOW).save_pretrained(folder)
    torch.manual_seed(0)
    size = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 1}
    BertModel(BertConfig(vocab_size=len(VOCABULARY), max_position_embeddings=WINDOW, **size)).save_pretrained(
        folder
    )
    return str(folder)


def last_layer(model, words):
    ids = [VOCABULARY.index(word) for word in ("[CLS]", *words.split(), "[SEP]")]
    with torch.inference_mode():
        return AutoModel.from_pretrained(model)(torch.tensor([ids])).last_hidden_state[0, 1:-1].numpy()


def encoded(model, reference, spans):
    return Encoder(model).blocks(Collection(Path("one.csv"), [reference], [True], [0]), [spans])[:, 0]


def unit(vector):
    return pytest.approx(vector / np.linalg.norm(vector), abs=1e-5)


def test_an_element_is_the_mean_of_its_mentions_and_a_mention_the_mean_of_its_tokens(model):
    spans = [
        Span("title", 0, 8, Element.P),
        Span("abstract", 0, 16, Element.P),
        Span("abstract", 12, 16, Element.P, "condition"),
        Span("abstract", 17, 24, Element.I),
    ]
    text, population, intervention, outcome = encoded(
        model, Reference("Migraine", "Adults with aura triptan"), spans
    )
    tokens = last_layer(model, "migraine adults with aura triptan")
    assert text == unit(tokens.mean(axis=0))
    assert population == unit(tokens[0] + tokens[1:4].mean(axis=0))
    assert intervention == unit(tokens[4])
    assert not outcome.any()


def test_a_text_longer_than_the_model_is_read_to_its_end(model):
    abstract = "bone " * 10 + "aura"
    outcome = encoded(model, Reference("", abstract), [Span("abstract", 50, 54, Element.O)])[3]
    assert outcome == unit(last_layer(model, "aura")[0])


def test_ranks_wins_and_the_friedman_test(capsys):
    # Three collections that agree on the order give the largest statistic: 3 * (4 - 1).
    print_comparison(list("abc"), np.tile([[10.0, 40], [20, 40], [30, 40], [60, 40]], (3, 1, 1)))
    printed = capsys.readouterr().out
    assert "| Mean rank | 4.0 | 3.0 | 2.0 | 1.0 |" in printed
    assert "| Best in (% of runs) | 12 | 12 | 12 | 62 |" in printed
    assert "χ² = 9.00, p = 0.029" in printed


def test_the_command_prints_and_plots_all_four_representations(model, tmp_path, capsys):
    files = [str(write(tmp_path / name)) for name in ("triptans.csv", "adhd.csv")]
    plot = tmp_path / "figure3.svg"
    options = ["--label", "kept", "--model", model, "--runs", "2", "--jobs", "1", "--plot", str(plot)]
    assert run(["lab", "ranking", "figure3", *files, *options]) == 0
    printed = capsys.readouterr().out
    assert "| Words | Words + PICO | Transformer | Transformer + PICO |" in printed
    means = next(line for line in printed.splitlines() if line.startswith("| Mean |")).split("|")[2:6]
    assert min(map(float, means)) > 70
    assert "nan" not in printed
    assert "Transformer + PICO" in plot.read_text(encoding="utf-8")


def test_a_folder_with_no_model_is_refused(tmp_path, capsys):
    file = str(write(tmp_path / "triptans.csv"))
    assert run(["lab", "ranking", "figure3", file, "--label", "kept", "--model", str(tmp_path)]) == 1
    assert "Give --model" in capsys.readouterr().err
