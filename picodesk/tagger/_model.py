"""A network with its word vectors, and the folder that holds them."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import NamedTuple, Self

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
_BATCH_WORDS = 4096
# The network starts on these while the next are cut into words.
_CUT_AT_ONCE = 128
# Rounding differs with a batch's shape, and moves a probability by far less than this.
_SAFE_MARGIN = 2e-5


class _Record(NamedTuple):
    place: int
    reference: Reference
    passages: list[Passage]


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
        spans = dict(self.as_ready(texts))
        return [spans[place] for place in range(len(texts))]

    def as_ready(self, texts: Sequence[tuple[str, str]]) -> Iterator[tuple[int, tuple[Span, ...]]]:
        """Each text's place and spans. On a CPU, the work goes on while the caller has them."""
        each = map_in_threads if next(self.network.parameters()).is_cpu else map
        return chain.from_iterable(each(self._tag_group, self._groups(texts)))

    def _groups(self, texts: Sequence[tuple[str, str]]) -> Iterator[list[_Record]]:
        """Records of like length. The longest go first, so that the threads finish together."""
        sizes = [len(title) + len(abstract) for title, abstract in texts]
        places = sorted(range(len(texts)), key=sizes.__getitem__, reverse=True)
        # The window asks for a few records at a time, beside other workers. Smaller batches need less memory.
        most_words = _BATCH_WORDS if len(texts) > _CUT_AT_ONCE else _BATCH_WORDS // 3
        for start in range(0, len(places), _CUT_AT_ONCE):
            records = [
                _Record(place, Reference(*texts[place]), self.passages(*texts[place]))
                for place in places[start : start + _CUT_AT_ONCE]
            ]
            lengths = [1 + sum(len(part.words) for part in record.passages) for record in records]
            groups = by_length(lengths, most_words if isinstance(self.network, ParallelNetwork) else 0)
            yield from ([records[index] for index in group] for group in reversed(groups))

    def _tag_group(self, records: Sequence[_Record]) -> list[tuple[int, tuple[Span, ...]]]:
        """A record's spans are those it gets when read alone: one with a close call is read again alone."""
        tagged = []
        for record, (spans, margin) in zip(records, self._read(records), strict=True):
            is_sure = margin > _SAFE_MARGIN or len(records) == 1
            alone = spans if is_sure else self._read([record])[0][0]
            tagged.append((record.place, with_comparators(record.reference, alone)))
        return tagged

    def _read(self, records: Sequence[_Record]) -> list[tuple[tuple[Span, ...], float]]:
        """Each record's spans, and its narrowest margin."""
        every = [part for record in records for part in record.passages]
        readings: dict[int, Reading] = {}
        for group in by_length([len(part.words) for part in every], _BATCH_WORDS):
            parts = [every[index] for index in group]
            readings.update(zip(map(id, parts), self.network.read(self.batch(parts)), strict=True))
        return [
            (
                tuple(
                    span for part in record.passages for span in tidy_spans(part, readings[id(part)].spans)
                ),
                min((readings[id(part)].margin for part in record.passages), default=1.0),
            )
            for record in records
        ]
