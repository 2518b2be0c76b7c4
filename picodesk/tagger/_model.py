"""A network with its word vectors, and the folder that holds them."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Self

import safetensors.torch
import torch

from picodesk.domain import Reference, Span, UserError, replacing
from picodesk.pico import with_comparators

from ._batches import Batch, by_length, make_batch
from ._decoding import Reading
from ._edges import tidy_spans
from ._layered import LayeredNetwork
from ._lexicon import Lexicon
from ._parallel import ParallelNetwork
from ._passages import Passage, passages
from ._settings import Settings
from ._threads import map_in_threads

_FORMAT = 1
_NETWORKS: dict[str, type[ParallelNetwork | LayeredNetwork]] = {
    "parallel": ParallelNetwork,
    "layered": LayeredNetwork,
}
_LEAST_BATCH_WORDS, _BATCH_WORDS = 1024, 4096
# Rounding differs with a batch's shape, and moves a probability by far less than this.
_SAFE_MARGIN = 2e-5


class Model:
    def __init__(self, settings: Settings, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.network = _NETWORKS[settings.architecture](settings, lexicon.width).eval()

    @classmethod
    def load(cls, folder: Path) -> Self:
        try:
            described = json.loads((folder / "settings.json").read_bytes())
            if described["format"] != _FORMAT:
                raise ValueError("it was made by another version of PicoDesk")
            settings = Settings(**described["settings"])
            table = safetensors.torch.load((folder / "vectors.safetensors").read_bytes())["vectors"]
            lexicon = Lexicon(json.loads((folder / "words.json").read_bytes()), table.numpy())
            weights = safetensors.torch.load((folder / "network.safetensors").read_bytes())
            if not all(tensor.isfinite().all() for tensor in weights.values()):
                raise ValueError("some weights are not numbers")
            model = cls(settings, lexicon)
            model.network.load_state_dict(weights)
        except (
            OSError,
            ValueError,
            LookupError,
            TypeError,
            RuntimeError,
            safetensors.SafetensorError,
        ) as error:
            reason = f"{error} is missing or unknown" if isinstance(error, KeyError) else str(error)
            raise UserError(
                f"Could not load the tagging model in {folder}: {' '.join(reason.split())[:300]}. "
                "Choose a folder written by `picodesk lab tagger train`, or reinstall PicoDesk."
            ) from error
        return model

    def save(self, folder: Path) -> None:
        weights = {name: tensor.cpu().clone() for name, tensor in self.network.state_dict().items()}
        described = {"format": _FORMAT, "settings": asdict(self.network.settings)}
        for name, content in {
            "words.json": json.dumps(self.lexicon.words, indent=0).encode() + b"\n",
            "vectors.safetensors": safetensors.torch.save({"vectors": torch.from_numpy(self.lexicon.table)}),
            "network.safetensors": safetensors.torch.save(weights),
            "settings.json": json.dumps(described, indent=2).encode() + b"\n",
        }.items():
            with replacing(folder / name) as draft:
                draft.write_bytes(content)

    def passages(self, title: str, abstract: str) -> list[Passage]:
        return passages(title, abstract, self.network.longest_passage)

    def batch(self, group: Sequence[Passage]) -> Batch:
        return make_batch(group, self.lexicon, next(self.network.parameters()).device)

    def tag(self, texts: Sequence[tuple[str, str]]) -> list[tuple[Span, ...]]:
        """A record's spans are those it gets when read alone: one with a close call is read again alone."""
        records = [self.passages(title, abstract) for title, abstract in texts]
        if len(records) > 1 and isinstance(self.network, ParallelNetwork):
            together = self._read(records)
        else:
            together = [((), 0.0)] * len(records)
        return [
            with_comparators(Reference(*text), spans if margin > _SAFE_MARGIN else self._read([record])[0][0])
            for text, record, (spans, margin) in zip(texts, records, together, strict=True)
        ]

    def _read(self, records: Sequence[Sequence[Passage]]) -> list[tuple[tuple[Span, ...], float]]:
        """Each record's spans, and its narrowest margin."""
        every = [passage for record in records for passage in record]
        lengths = [len(passage.words) for passage in every]
        # The window asks for a few records at a time, beside other workers. Smaller batches need less memory.
        groups = by_length(lengths, min(_BATCH_WORDS, max(_LEAST_BATCH_WORDS, sum(lengths) // 5)))
        # The longest go first, so that the threads finish together.
        jobs = [[every[index] for index in group] for group in reversed(groups)]
        each = map_in_threads if next(self.network.parameters()).is_cpu else map
        spans: dict[int, list[Span]] = {}
        margins: dict[int, float] = {}
        for job, readings in zip(jobs, each(self._readings, jobs), strict=True):
            for part, reading in zip(job, readings, strict=True):
                spans[id(part)], margins[id(part)] = tidy_spans(part, reading.spans), reading.margin
        return [
            (
                tuple(span for part in record for span in spans[id(part)]),
                min((margins[id(part)] for part in record), default=1.0),
            )
            for record in records
        ]

    def _readings(self, group: Sequence[Passage]) -> list[Reading]:
        return self.network.read(self.batch(group))
