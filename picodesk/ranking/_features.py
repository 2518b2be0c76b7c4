"""A library of references as blocks of features."""

import json
import zipfile
from collections.abc import Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import numpy as np
from scipy import sparse

from picodesk.domain import ELEMENT_NAMES, Progress, Reference, Span, UserError, no_progress, replacing

from ._bags import Texts, damped, weighted
from ._blocks import Block, BlockBuilder, terms
from ._presets import PRESETS, Preset, preset_named
from ._span_words import element_lemmas

# Raise this when a block is built differently, so that saved features are built again.
_VERSION = 2
_SPARSE_PARTS = ("data", "indices", "indptr")


@dataclass(eq=False)
class Features:
    """A row for each reference. Blocks go by the names that explanations show."""

    preset: Preset
    words: dict[str, int]
    # The two words of each column of "Phrases".
    pairs: np.ndarray
    rarities: np.ndarray
    blocks: dict[str, Block]
    designs: dict[str, np.ndarray] = field(default_factory=dict)

    def __len__(self) -> int:
        return self.blocks["Text"].shape[0]

    @property
    def scales(self) -> dict[str, float]:
        """Of the preset's blocks, those that are here."""
        return {name: scale for name, scale in self.preset.scales.items() if scale and name in self.blocks}

    @property
    def has_abstract(self) -> np.ndarray:
        """The paper's presets do not know, and take it that all have."""
        return self.blocks["Record"][:, 0] == 0 if "Record" in self.blocks else np.ones(len(self), dtype=bool)

    @classmethod
    def build(
        cls, references: Iterable[Reference], preset: str = "default", *, progress: Progress = no_progress
    ) -> Self:
        """Everything but the spans and designs, which can be added as they arrive."""
        chosen = preset_named(preset)
        builder = BlockBuilder(chosen)
        for row, reference in enumerate(references):
            if row % 200 == 0:
                progress(row, len(references) if isinstance(references, Sized) else 0)
            builder.read(reference)
        pairs, rarities, blocks = builder.build(progress)
        for name in ELEMENT_NAMES.values():
            blocks[name] = sparse.csr_array(blocks["Text"].shape, dtype=np.float32)
        return cls(chosen, builder.words, pairs, rarities, blocks)

    def counts(self, texts: Iterable[list[str]]) -> sparse.csr_array:
        """Lemmas that the library lacks are left out."""
        counted = (terms(text, self.preset) for text in texts)
        known = Texts([self.words[word] for word in text if word in self.words] for text in counted)
        return known.word_counts(len(self.words))

    def add_spans(self, tagged: Iterable[tuple[int, Reference, Sequence[Span]]]) -> None:
        lemmas = {row: element_lemmas(reference, spans) for row, reference, spans in tagged}
        sources = np.arange(len(self))
        sources[list(lemmas)] = len(self) + np.arange(len(lemmas))
        for element, name in ELEMENT_NAMES.items():
            new = weighted(self.counts(found[element] for found in lemmas.values()), None)
            new = damped(new, self.preset.few_span_words)
            self.blocks[name] = sparse.vstack([self.blocks[name], new], format="csr")[sources]

    def set_designs(self, rows: Mapping[int, Mapping[str, float]]) -> None:
        for row, chances in rows.items():
            for design, chance in chances.items():
                if design not in self.designs:
                    self.designs[design] = np.full(len(self), np.nan, dtype=np.float32)
                self.designs[design][row] = chance

    def save(self, path: Path) -> None:
        arrays = {"pairs": self.pairs, "rarities": self.rarities, **self.designs}
        shapes: dict[str, tuple[int, ...] | None] = {}
        for name, block in self.blocks.items():
            if isinstance(block, np.ndarray):
                arrays[name], shapes[name] = block, None
            else:
                arrays |= {name + part: getattr(block, part) for part in _SPARSE_PARTS}
                shapes[name] = block.shape
        header = [_VERSION, self.preset.name, list(self.words), shapes, list(self.designs)]
        arrays["header"] = np.frombuffer(json.dumps(header).encode(), np.uint8)
        with replacing(path) as draft, draft.open("wb") as file:
            np.savez(file, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            with path.open("rb") as file, np.load(file) as saved:
                version, preset, words, shapes, designs = json.loads(saved["header"].tobytes())
                if version != _VERSION:
                    raise ValueError("another version")
                blocks = {
                    name: sparse.csr_array(tuple(saved[name + part] for part in _SPARSE_PARTS), tuple(shape))
                    if shape
                    else saved[name]
                    for name, shape in shapes.items()
                }
                columns = {word: column for column, word in enumerate(words)}
                chances = {design: saved[design] for design in designs}
                return cls(PRESETS[preset], columns, saved["pairs"], saved["rarities"], blocks, chances)
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
            raise UserError(f"Cannot read the ranking features in {path}. Build them again.") from error
