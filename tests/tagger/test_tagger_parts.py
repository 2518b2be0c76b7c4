from itertools import product

import numpy as np
import pytest
import torch
from torchcrf import CRF

from picodesk.domain import Element
from picodesk.tagger import Labels, Lexicon, Model, Settings, TokenSpan
from picodesk.tagger._bilstm import BiLstm
from picodesk.tagger._crfs import ElementCrfs
from picodesk.tagger._edges import tidy_spans
from picodesk.tagger._layered import _collapse, _levels, marginal_loss
from picodesk.tagger._passages import passages

P, I, O = Element


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def mask_of(*lengths):
    return torch.arange(max(lengths))[:, None] < torch.tensor(lengths)


def test_the_element_crfs_agree_with_listing_every_path():
    crfs, lengths = ElementCrfs(), (5, 3, 1)
    torch.nn.init.normal_(crfs.transitions)
    emissions, mask = torch.randn(5, 3, 3, 3), mask_of(*lengths)
    inside = torch.from_numpy(crfs.inside(emissions, mask))
    tags, expected_loss = torch.zeros(5, 3, 3, dtype=torch.long), 0
    for (row, length), element in product(enumerate(lengths), range(3)):
        runs = list(product([0, 1], repeat=length))
        paths = [[now * (1 + before) for before, now in zip((0, *run), run, strict=False)] for run in runs]
        scores = torch.stack(
            [
                crfs.transitions[element, [0, *path[:-1]], path].sum()
                + emissions[range(length), row, element, path].sum()
                for path in paths
            ]
        )
        torch.testing.assert_close(
            inside[:length, row, element], scores.softmax(0) @ torch.tensor(runs).float()
        )
        tags[:length, row, element] = torch.tensor(paths[-1])
        expected_loss -= scores.log_softmax(0)[-1]
    torch.testing.assert_close(crfs.loss(emissions, tags, mask), expected_loss)


def test_the_layered_loss_sums_pytorch_crfs_likelihood_over_unknown_tags():
    crf, emissions, mask = CRF(5), torch.randn(4, 2, 5), mask_of(4, 2)
    tags = torch.randint(5, (4, 2))
    allowed = torch.eye(5).bool()[tags]
    torch.testing.assert_close(marginal_loss(crf, emissions, allowed, mask), -crf(emissions, tags, mask))
    other = tags.clone()
    other[1] = (tags[1] + 1) % 5
    either = torch.logaddexp(*(crf(emissions, path, mask, reduction="none") for path in (tags, other)))
    allowed |= torch.eye(5).bool()[other]
    torch.testing.assert_close(marginal_loss(crf, emissions, allowed, mask), -either.sum())


def test_padding_does_not_reach_the_bilstm():
    lstm, inputs = BiLstm(4, 3), torch.randn(6, 2, 4)
    torch.testing.assert_close(lstm(inputs, mask_of(6, 2))[:2, 1:], lstm(inputs[:2, 1:], mask_of(2)))


def test_the_layered_network_has_the_papers_sizes():
    network = Model(Settings("layered"), Lexicon.from_vectors(["a", "b"], np.eye(2, 200))).network
    assert (network.characters.embedding_dim, network.spelling.forwards.hidden_size) == (28, 28)
    assert (network.lstm.forwards.input_size, network.lstm.forwards.hidden_size) == (256, 128)
    assert network.crf.num_tags == 41


def test_layers_run_from_the_inside_out_and_hold_crossing_spans():
    size, drug, named = TokenSpan(0, 1, P, "sample-size"), TokenSpan(3, 5, I), TokenSpan(3, 4, I, "other")
    levels = _levels(Labels([TokenSpan(0, 4, P), drug, size, named], []))
    assert levels == [[size, named], [drug], [TokenSpan(0, 5, P)]]


def test_a_span_collapses_to_its_mean_and_a_finished_sentence_leaves():
    states = torch.arange(8.0).view(4, 2, 1)
    words = [(0, 1), (1, 2), (2, 3), (3, 4)]
    inputs, units = _collapse(states, [words, words], [[], [TokenSpan(1, 3, O)]])
    assert inputs.flatten().tolist() == [1, 4, 7]
    assert units == [[(0, 1), (1, 3), (3, 4)]]


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("so | , pain relief . |", ["pain relief"]),
        ("| overall survival ( OS | ) rose", ["overall survival ( OS )"]),
        ("| pain ( visual | scale )", ["pain", "visual"]),
        ("x ( | OS ) and pain |", ["OS", "pain"]),
        ("| ( aspirin ) |", ["aspirin"]),
        ("| and rate of the | thing", ["rate"]),
        ("| vitamin A , |", ["vitamin A"]),
        ("| HER2+ | tumours", ["HER2+"]),
        ("| ; 😀 |", []),
        ("aged | 25.7 | years", []),
        ("took | oral | drugs", []),
        ("| patients with pain who | took it", ["patients with pain"]),
    ],
)
def test_edges_are_tidied(marked, expected):
    before, within, after = marked.split("|")
    text = " ".join((before + within + after).split())
    (passage,) = passages("", text, 100)
    start = len(before.split())
    spans = tidy_spans(passage, [TokenSpan(start, len(passage.words) - len(after.split()), O)])
    assert [text[span.start : span.end] for span in spans] == expected


@pytest.mark.parametrize(
    ("start", "end", "expected"),
    [(4, 6, "H. pylori infection"), (0, 3, "Cure of H. pylori"), (7, 9, "drug s.c"), (12, 13, "daily")],
)
def test_no_edge_splits_an_abbreviation(start, end, expected):
    text = "Cure of H. pylori infection by drug s.c.\ndaily"
    (passage,) = passages("", text, 100)
    (span,) = tidy_spans(passage, [TokenSpan(start, end, O)])
    assert text[span.start : span.end] == expected


def test_digits_are_zeroed_and_unknown_words_borrow_from_relatives():
    lexicon = Lexicon.from_vectors(["Atenolol", "IL-6", "pain", "free", "atenolol"], np.eye(5))
    atenolol, pain, free = (lexicon.entry(word).vector for word in ("atenolol", "PAIN", "free"))
    assert lexicon.words == ["atenolol", "il-0", "pain", "free"]
    assert passages("IL-6 in 25", "", 9)[0].words == ["IL-0", "in", "00"]
    assert not lexicon.entry("pindolol").known
    np.testing.assert_allclose(lexicon.entry("pindolol").vector, atenolol / 2)
    np.testing.assert_allclose(lexicon.entry("pain-free").vector, (pain + free) / 2)
    assert not lexicon.entry("zzz").vector.any()
