"""A transformer's last layer, averaged over each record and over each of its PICO elements."""

from collections.abc import Sequence
from contextlib import suppress
from zipfile import BadZipFile

import numpy as np

from picodesk.domain import Element, Reference, Span, UserError, replacing

from ._caches import Tags, cache_file
from ._collections import Collection
from ._terminal import tracked

_LONGEST_WINDOW = 512


class Encoder:
    def __init__(self, name: str) -> None:
        try:
            from transformers import AutoModel, AutoTokenizer
        except ImportError as error:
            raise UserError(
                "This needs an extra. In PicoDesk's folder, run: pip install '.[transformers]'."
            ) from error
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(name)
            self._model = AutoModel.from_pretrained(name).eval()
        except (OSError, ValueError) as error:
            raise UserError(
                f"Could not load the model {name}: {str(error).splitlines()[0]} "
                "Give --model a Hugging Face name or a folder."
            ) from error
        self._name = name

    def blocks(self, collection: Collection, tags: Tags) -> np.ndarray:
        """Unit vectors of each record's whole text, then of its P, I and O: (4, records, width)."""
        records = list(zip(collection.references, tags, strict=True))
        path = cache_file("vectors.npz", [self._name, *((r.title, r.abstract, repr(s)) for r, s in records)])
        with suppress(OSError, ValueError, EOFError, BadZipFile), np.load(path) as saved:
            return saved["vectors"]
        progress = tracked(records, f"Reading {collection.name}", len(records))
        vectors = np.stack([self._averages(reference, spans) for reference, spans in progress], axis=1)
        vectors /= np.maximum(np.linalg.norm(vectors, axis=2, keepdims=True), 1e-9)
        with replacing(path) as draft:
            np.savez(draft, vectors=vectors)
        return vectors

    def _averages(self, reference: Reference, spans: Sequence[Span]) -> np.ndarray:
        tokens, starts, ends = self._read(f"{reference.title}\n{reference.abstract}")
        averages = np.zeros((1 + len(Element), tokens.shape[1]), dtype=np.float32)
        averages[0] = tokens.sum(axis=0)
        for span in spans:
            shift = len(reference.title) + 1 if span.field == "abstract" else 0
            covered = (starts < span.end + shift) & (ends > span.start + shift)
            if span.type is None and covered.any():
                averages[1 + list(Element).index(span.element)] += tokens[covered].mean(axis=0)
        return averages

    def _read(self, text: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each token's vector, start and end. A long text is read in several windows."""
        import torch

        windows = self._tokenizer(
            text,
            truncation=True,
            max_length=min(self._tokenizer.model_max_length, _LONGEST_WINDOW),
            return_overflowing_tokens=True,
            return_offsets_mapping=True,
        )
        with torch.inference_mode():
            states = [self._model(torch.tensor([ids])).last_hidden_state[0] for ids in windows["input_ids"]]
        starts, ends = np.concatenate(windows["offset_mapping"]).T
        real = ends > starts
        return torch.cat(states).float().numpy()[real], starts[real], ends[real]
