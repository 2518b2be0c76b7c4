import copy
import json
import random
import shutil
from itertools import pairwise

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from picodesk.domain import FINE_TYPES, RESOURCES, UserError
from picodesk.tagger import Model, ParallelNetwork, Tagger, _model, choose_device

TITLE = "Sumatriptan versus placebo for pain relief in adults with migraine: a randomised trial"
SECTIONS = [
    ("Background", "Migraine is common, and its treatment often fails."),
    ("Participants", "We enrolled 120 women aged 18 to 65 years with acute migraine."),
    ("Interventions", "They were randomly assigned to oral sumatriptan (50 mg) or placebo."),
    ("Main outcome measures", "Pain intensity, nausea and adverse events were recorded."),
    ("Results", "Mortality was similar in both groups, and headache recurrence was lower with sumatriptan."),
]
ABSTRACT = "\n".join(f"{heading.upper()}: {body}" for heading, body in SECTIONS)
WORDS = [
    *ABSTRACT.split(" "),
    "(",
    ")",
    "[",
    "β-blockers",
    "😀",
    "\x00",
    "\ud800",
    "%",
    "\n",
    "and",
    "",
    "H.",
    "s.c.",
]


@pytest.fixture(scope="module")
def tagger():
    return Tagger.load(device="cpu")


def phrases(tagger, title, abstract):
    texts = {"title": title, "abstract": abstract}
    return [(s.element, s.type, texts[s.field][s.start : s.end]) for s in tagger.tag([(title, abstract)])[0]]


@pytest.mark.parametrize(
    "expected",
    [
        ("P", None, "120 women"),
        ("P", "sample-size", "120"),
        ("P", "condition", "migraine"),
        ("I", "pharmacological", "sumatriptan"),
        ("I", "control", "placebo"),
        ("O", None, "Pain intensity"),
        ("O", "mortality", "Mortality"),
    ],
)
def test_a_plain_trial_is_understood(tagger, expected):
    assert any(
        found[:2] == expected[:2] and expected[2] in found[2] for found in phrases(tagger, TITLE, ABSTRACT)
    )


def test_one_element_can_lie_inside_another(tagger):
    abstract = (
        "We studied 60 patients with breast cancer receiving tamoxifen. They took tamoxifen for a year."
    )
    top = [s for s in tagger.tag([("Tamoxifen in breast cancer", abstract)])[0] if s.type is None]
    assert any(
        (outer.element, inner.element, outer.field) == ("P", "I", inner.field)
        and outer.start < inner.start < inner.end <= outer.end
        for outer in top
        for inner in top
    )


def test_a_title_in_capitals_is_read_as_words(tagger):
    shouted = tagger.tag([(TITLE.upper(), ABSTRACT)])
    assert shouted == tagger.tag([(TITLE.lower(), ABSTRACT)])
    assert {span.element for span in shouted[0] if span.field == "title"} >= {"P", "I"}


def test_the_style_of_headings_changes_nothing_and_none_is_tagged(tagger):
    found = phrases(tagger, TITLE, ABSTRACT)
    assert found == phrases(tagger, TITLE, " ".join(f"{heading}: {body}" for heading, body in SECTIONS))
    assert all(any(text in body for body in (TITLE, *dict(SECTIONS).values())) for *_, text in found)


def test_an_unseen_drug_is_found_and_offsets_count_code_points(tagger):
    abstract = "😀😀 Patients were randomly assigned to β-zorvatinib or placebo."
    assert ("I", "pharmacological", "β-zorvatinib") in phrases(tagger, "", abstract)


def test_nothing_to_read_gives_no_spans(tagger):
    assert tagger.tag([]) == []
    assert tagger.tag([("", ""), (" ", "\n"), ("", "METHODS:"), ("...", "😀")]) == [()] * 4


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=40).map(" ".join))
def test_spans_are_well_formed(tagger, text):
    (spans,) = tagger.tag([(text, text)])
    top = [span for span in spans if span.type is None]
    for span in spans:
        phrase = text[span.start : span.end]
        assert 0 <= span.start < span.end <= len(text)
        assert phrase[0].isalnum() and phrase[-1] not in " .,;:([" and "\n" not in phrase
        assert phrase.count("(") == phrase.count(")")
        assert span.type in (None, *FINE_TYPES[span.element])
        assert any(
            (t.field, t.element) == (span.field, span.element) and t.start <= span.start and span.end <= t.end
            for t in top
        )
    for earlier, later in pairwise(sorted(top, key=lambda s: (s.field, s.element, s.start))):
        assert (earlier.field, earlier.element) != (later.field, later.element) or earlier.end <= later.start


@pytest.fixture(scope="module")
def mixed_texts():
    chance = random.Random(0)
    return [(TITLE, " ".join(chance.choices(WORDS, k=chance.randrange(150)))) for _ in range(24)]


def test_spans_do_not_depend_on_the_batch(tagger, mixed_texts):
    assert tagger.tag(mixed_texts) == [tagger.tag([text])[0] for text in mixed_texts]


def test_batches_side_by_side_give_the_same_spans_and_leave_the_threads_as_set(
    tagger, mixed_texts, monkeypatch
):
    expected, threads = tagger.tag(mixed_texts), torch.get_num_threads()
    monkeypatch.setattr(_model, "_BATCH_WORDS", 500)
    try:
        assert Tagger.load(device="cpu", threads=2).tag(mixed_texts) == expected
        assert torch.get_num_threads() == 2
    finally:
        torch.set_num_threads(threads)


def test_a_batch_moves_probabilities_by_much_less_than_the_safe_margin(mixed_texts):
    model = Model.load(RESOURCES / "tagger")
    passages = [model.passages(*text)[0] for text in mixed_texts]
    together, _ = model.network.probabilities(model.batch(passages))
    for row, passage in zip(together, passages, strict=True):
        (alone,), _ = model.network.probabilities(model.batch([passage]))
        assert abs(row[: len(alone)] - alone).max() < _model._SAFE_MARGIN / 4


def test_a_close_call_is_settled_as_if_the_record_were_alone(tagger, mixed_texts, monkeypatch):
    real = ParallelNetwork.probabilities

    def on_the_threshold(network, batch):
        inside, fine = real(network, batch)
        inside[:, 0] = network.settings.thresholds
        inside[:, 0] += 1e-6 if len(inside) > 1 else -1e-6
        return inside, fine

    monkeypatch.setattr(ParallelNetwork, "probabilities", on_the_threshold)
    assert tagger.tag(mixed_texts[:3]) == [tagger.tag([text])[0] for text in mixed_texts[:3]]


@pytest.mark.parametrize("filler", [ABSTRACT + " ", "pain ", "x" * 5000 + " ", "(a"], ids=len)
def test_a_huge_abstract_is_read_to_its_end_in_bounded_batches(tagger, filler, monkeypatch):
    sizes, real = [], ParallelNetwork.read
    monkeypatch.setattr(ParallelNetwork, "read", lambda n, b: sizes.append(b.mask.numel()) or real(n, b))
    abstract = (filler * 100_000)[: 100_000 if len(filler) > 5 else 20_000] + "\n" + ABSTRACT
    (spans,) = tagger.tag([(TITLE, abstract)])
    assert spans[-1].start > len(abstract) - len(ABSTRACT)
    assert max(sizes) <= 4096


def rewrite_settings(folder, **changes):
    described = json.loads((folder / "settings.json").read_text())
    described["settings"] |= changes
    (folder / "settings.json").write_text(json.dumps(described))


@pytest.mark.parametrize(
    "damage",
    [
        shutil.rmtree,
        lambda folder: (folder / "network.safetensors").write_bytes(b"not a model"),
        lambda folder: (folder / "vectors.safetensors").unlink(),
        lambda folder: (folder / "words.json").write_text('["one"]'),
        lambda folder: (folder / "settings.json").write_text("[]"),
        lambda folder: (folder / "settings.json").write_text('{"format": 99}'),
        lambda folder: rewrite_settings(folder, architecture="other"),
        lambda folder: rewrite_settings(folder, first_hidden=10**6),
        lambda folder: rewrite_settings(folder, thresholds=[0.5]),
    ],
)
def test_a_damaged_model_is_refused_by_name(tmp_path, damage):
    folder = shutil.copytree(RESOURCES / "tagger", tmp_path / "mine", copy_function=shutil.copy)
    damage(folder)
    with pytest.raises(UserError, match=r"tagging model in .*mine"):
        Tagger.load(folder)


def pretend(monkeypatch, cuda, mps):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: cuda)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: mps)


@pytest.mark.parametrize(("cuda", "mps", "chosen"), [(1, 1, "cuda"), (0, 1, "cpu"), (0, 0, "cpu")])
def test_auto_takes_cuda_or_the_cpu(monkeypatch, cuda, mps, chosen):
    pretend(monkeypatch, cuda, mps)
    assert choose_device("auto") == chosen


@pytest.mark.parametrize("device", ["cuda", "mps", "abacus"])
def test_an_absent_device_is_refused(monkeypatch, device):
    pretend(monkeypatch, cuda=False, mps=False)
    with pytest.raises(UserError, match=f"(?i){device}"):
        Tagger.load(device=device)


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a GPU that does not work")
def test_a_broken_driver_falls_back_with_one_notice(tagger, monkeypatch):
    pretend(monkeypatch, cuda=True, mps=False)
    fallen = Tagger.load()
    assert fallen.device == "cpu"
    assert "continues on the CPU" in fallen.take_notices()[0]
    assert fallen.take_notices() == []
    assert fallen.tag([(TITLE, ABSTRACT)]) == tagger.tag([(TITLE, ABSTRACT)])


def test_running_out_of_gpu_memory_loses_no_record(tagger, monkeypatch):
    def exhausted(batch):
        raise torch.OutOfMemoryError("CUDA out of memory.")

    def to_full_gpu(network, device):
        moved = copy.copy(network)
        moved.read = exhausted
        return moved

    pretend(monkeypatch, cuda=True, mps=False)
    monkeypatch.setattr(ParallelNetwork, "to", to_full_gpu)
    on_gpu = Tagger.load()
    assert on_gpu.device == "cuda"
    assert on_gpu.tag([(TITLE, ABSTRACT)]) == tagger.tag([(TITLE, ABSTRACT)])
    assert on_gpu.device == "cpu"
    assert "ran out of memory" in on_gpu.take_notices()[0]


@pytest.mark.skipif(choose_device("auto") == "cpu", reason="needs a GPU")
def test_a_gpu_agrees_with_the_cpu(tagger):
    on_gpu = Tagger.load()
    assert on_gpu.tag([(TITLE, ABSTRACT)]) == tagger.tag([(TITLE, ABSTRACT)])
    assert on_gpu.take_notices() == []
